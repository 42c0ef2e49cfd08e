"""Training a network, and tuning a player."""

import json
import os
import pathlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._cluster import Cluster
from ._evolution import evolution_settings
from ._game import Game, OwnGame, for_keeping
from ._rules import Rules
from ._settings import Path, Row, Time, limit_settings, settings, with_options

# A search of rules in Python needs longer to show what a network is worth.
_SLOW_MATCH_TIME = 0.02


@dataclass(frozen=True)
class Trained:
    """What a training has left."""

    player: str
    """The spec of `strong` with the champion."""
    champion: pathlib.Path
    plot: pathlib.Path
    rounds: list[Row] = field(repr=False)
    """This run's rounds, for `pandas.DataFrame`."""


@dataclass(frozen=True)
class Tuned:
    """The best options that a tuning found, and how they did in fresh games."""

    player: str
    values: dict[str, float]
    games: int
    elo: float
    elo_error: float
    confirmed: bool
    """Whether the lead is larger than its error."""


def _cores_for(game: Game) -> int:
    """Rules in Python run on one core, however many threads call them."""
    return 1 if isinstance(game, OwnGame) else os.cpu_count() or 1


def _play_part(job: tuple[Game, bytes], part: tuple[int, int]) -> bytes:
    return _native.play_part(*job, part)


def train(
    game: str | Game | Rules,
    *files: Path,
    out: Path | None = None,
    time: Time = 600,
    rounds: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    nodes: int | None = None,
    games: int | None = None,
    player: str | None = None,
    weigh_luck: bool = False,
    hidden: int | None = None,
    second: int | None = None,
    buckets: int | None = None,
    epochs: int | None = None,
    foresight: float | None = None,
    rate: float | None = None,
    margin: float | None = None,
    memory: str | None = None,
    match_time: Time | None = None,
    match_games: int | None = None,
    force: bool = False,
    cluster: Cluster | None = None,
    progress: Callable[[Row], object] | None = None,
) -> Trained:
    """Trains a network by self-play. The keywords are `plyworks train`'s flags.

    It goes on from what the folder `out` holds. `files` are more games to learn from. `progress` is
    given each round as it ends. With a `cluster`, self-play runs on all of its cores.
    """
    start = for_keeping(game)
    if match_time is None and isinstance(start, OwnGame):
        match_time = _SLOW_MATCH_TIME
    given = settings(out=out, time=time, rounds=rounds, seed=seed, force=force)
    given |= settings(threads=threads or _cores_for(start), nodes=nodes, games=games, player=player)
    given |= settings(hidden=hidden, second=second, buckets=buckets, epochs=epochs, memory=memory)
    given |= settings(foresight=foresight, rate=rate, margin=margin, weigh_luck=weigh_luck)
    given |= settings(match_time=match_time, match_games=match_games)
    done: list[Row] = []

    def finished(text: str) -> None:
        done.append(json.loads(text))
        if progress is not None:
            progress(done[-1])

    def elsewhere(parcel: bytes, parts: int) -> Iterator[bytes]:
        assert cluster is not None
        shards = [(part, parts) for part in range(parts)]
        with closing(cluster._run(_play_part, (start, parcel), shards, 1)) as batches:
            yield from batches

    workers = None if cluster is None else (cluster._cores(), elsewhere)
    champion, plot = _native.train(start, files, given, finished, workers)
    return Trained(with_options("strong", {"net": champion}), champion, plot, done)


def tune(
    game: str | Game | Rules,
    player: str,
    *,
    vary: Mapping[str, tuple[float, float]] | Sequence[str] = (),
    against: str | None = None,
    games: int = 20,
    confirm: int = 400,
    generations: int = 20,
    concurrency: int | None = None,
    checkpoint: Path | None = None,
    population: int | None = None,
    force: bool = False,
    **limits: Any,
) -> Tuned:
    """Evolves a player's numeric options by matches. The keywords are `plyworks tune`'s flags.

    `vary` names options, or maps them to ranges; by default it is all that the player offers. Ends
    that are both `int` make an option a whole number. Without a limit a move has 500 nodes.
    """
    start, trial = for_keeping(game), limit_settings(limits)
    if not trial.keys() & {"time", "clock", "depth", "nodes"}:
        trial |= settings(nodes=500)
    trial |= settings(games=games, confirm=confirm)
    if isinstance(vary, Mapping):
        vary = [f"{key}={low}..{high}" for key, (low, high) in vary.items()]
    breeding = {"generations": generations, "population": population, "seed": limits.get("seed")}
    breeding |= {"threads": concurrency or _cores_for(start), "checkpoint": checkpoint}
    evolving = evolution_settings(breeding | {"force": force})
    keys = [vary] if isinstance(vary, str) else vary
    return Tuned(
        **json.loads(_native.tune(start, (player, against or player), keys, trial, evolving))
    )
