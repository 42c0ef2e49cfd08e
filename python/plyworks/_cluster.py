"""Running shards on Ray, and playing again those whose worker or node was lost."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

_SHARDS_PER_CORE = 4
_TRIES = 4

_Played = TypeVar("_Played")


def without_api_server() -> AbstractContextManager[object]:
    """Keeps a new head node from starting its API server.

    With the dashboard and the usage statistics off, all that this does is ask the cloud providers'
    metadata services where it runs. Ray has no switch for that.
    """
    from unittest import mock

    return mock.patch("ray._private.node.Node.start_api_server")


@contextmanager
def _on_loopback() -> Iterator[None]:
    """Keeps a new Ray on the loopback address, where no other machine can give it work.

    Despite its name, the variable does so on any system. Ray's own processes read it as they
    start, but this one has read it already, when it imported Ray.
    """
    from unittest import mock

    with (
        mock.patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
    ):
        yield


@dataclass(frozen=True)
class Cluster:
    """Where games are played. It needs the extra `plyworks[ray]`, on every node.

    If this process has already called `ray.init`, that cluster is used.
    """

    address: str | None = None
    """The head node, as `ray.init` takes it. Without one, Ray is started on this machine."""
    shards: int | None = None
    """The parts into which the work is cut; by default, four for each core."""

    def _connect(self) -> Any:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        try:
            import ray
        except ImportError as error:
            raise ImportError("a cluster needs Ray: install plyworks[ray]") from error
        if not ray.is_initialized():
            address = self.address or "local"
            with without_api_server(), _on_loopback() if address == "local" else nullcontext():
                ray.init(address, include_dashboard=False, log_to_driver=False)
        return ray

    def _cores(self) -> int:
        return max(int(self._connect().cluster_resources().get("CPU", 1)), 1)

    def _shard_count(self) -> int:
        if self.shards is not None and (not isinstance(self.shards, int) or self.shards < 1):
            raise ValueError(f"shards must be a whole number above zero, not {self.shards!r}")
        return self.shards or _SHARDS_PER_CORE * self._cores()

    def _run(
        self, play: Callable[..., _Played], job: object, shards: Sequence[Any], cores: int
    ) -> Generator[_Played, None, None]:
        """Yields each shard's games as it ends."""
        ray = self._connect()
        # Whatever its limit, Ray's own retries never end for a task that runs out of memory.
        task, job = ray.remote(num_cpus=cores, max_retries=0)(play), ray.put(job)
        pending = {task.remote(job, shard): (shard, 1) for shard in shards}
        try:
            while pending:
                for done in ray.wait(list(pending), timeout=0.05)[0]:
                    shard, tries = pending.pop(done)
                    try:
                        yield ray.get(done)
                    except ray.exceptions.RayTaskError as error:
                        raise error.cause from error
                    except ray.exceptions.RayError as error:
                        if tries == _TRIES:
                            cause = f"shard {shard} lost its worker {tries} times: {error}"
                            raise RuntimeError(cause) from error
                        pending[task.remote(job, shard)] = (shard, tries + 1)
        finally:
            for unfinished in pending:
                ray.cancel(unfinished)
