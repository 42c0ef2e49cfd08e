"""Running shards on Ray, which schedules them and retries those that a lost node had."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

_SHARDS_PER_CORE = 4


def without_api_server() -> AbstractContextManager[object]:
    """Keeps a new head node from starting its API server.

    With the dashboard and the usage statistics off, all that this does is ask the cloud providers'
    metadata services where it runs. Ray has no switch for that.
    """
    from unittest import mock

    return mock.patch("ray._private.node.Node.start_api_server")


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
        if self.address is None:
            # Despite its name, this keeps a new Ray on the loopback address on any system.
            os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        try:
            import ray
        except ImportError as error:
            raise ImportError("a cluster needs Ray: install plyworks[ray]") from error
        if not ray.is_initialized():
            with without_api_server():
                ray.init(self.address or "local", include_dashboard=False, log_to_driver=False)
        return ray

    def _shard_count(self) -> int:
        if self.shards is not None and (not isinstance(self.shards, int) or self.shards < 1):
            raise ValueError(f"shards must be a whole number above zero, not {self.shards!r}")
        cores = int(self._connect().cluster_resources().get("CPU", 1))
        return self.shards or _SHARDS_PER_CORE * max(cores, 1)

    def _run(
        self, play: Callable[..., list[str]], job: object, shards: Sequence[Any], cores: int
    ) -> Generator[list[str], None, None]:
        """Yields each shard's records as it ends."""
        ray = self._connect()
        task, job = ray.remote(num_cpus=cores, max_retries=-1)(play), ray.put(job)
        pending = [task.remote(job, shard) for shard in shards]
        try:
            while pending:
                done, pending = ray.wait(pending, timeout=0.05)
                for shard in done:
                    yield ray.get(shard)
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error
        finally:
            for shard in pending:
                ray.cancel(shard)
