"""Matches and self-play, on this machine or on a cluster."""

from __future__ import annotations

import itertools
import json
import os
import pathlib
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from . import _native
from ._cluster import Cluster
from ._digest import code_digest
from ._game import Game, OwnGame, for_keeping
from ._keeper import Keeper
from ._players import AnyPlayer, Player, seat
from ._rules import Rules
from ._settings import Path, Row, limit_settings, quote, settings


@dataclass(frozen=True)
class MatchResult:
    """A match's report. Each of its lists goes straight into `pandas.DataFrame`.

    With two players, `wins` to `elo_error` are the first's; with more they are None.
    """

    games: int
    forfeits: int
    repeated_pairs: int
    """The pairs of games that only repeated another. `score` and the ratings leave them out."""
    wins: int | None
    draws: int | None
    losses: int | None
    score: float | None
    elo: float | None
    elo_error: float | None
    """Half of a 95% interval."""
    points: float | None
    """In a game with points and seats: the first's mean lead a seat, above zero when it does better."""
    points_error: float | None
    players: list[Row] = field(repr=False)
    pairings: list[Row] = field(repr=False)
    sweep: list[Row] | None = field(repr=False)
    sprt: Row | None = field(repr=False)
    _files: Sequence[Path] = field(repr=False, compare=False)
    _folder: object = field(repr=False, compare=False)

    @cached_property
    def records(self) -> list[Row]:
        """Every game with its moves, by its number."""
        lines = itertools.chain.from_iterable(map(_native.match_records, self._files))
        records = {record["match"]["number"]: record for record in map(json.loads, lines)}
        return [records[number] for number in sorted(records)]


def _result(text: str, files: Sequence[Path], folder: object = None) -> MatchResult:
    fields = json.loads(text)
    fields["sweep"] = fields.get("sweep", {}).get("points")
    names = [name for name in MatchResult.__dataclass_fields__ if not name.startswith("_")]
    return MatchResult(**{name: fields.get(name) for name in names}, _files=files, _folder=folder)


@dataclass(frozen=True)
class _Job:
    """All that decides some games, in a form that can travel to another machine."""

    game: Game
    players: list[AnyPlayer]
    settings: dict[str, str]
    openings: tuple[str, bytes] | None
    sweep: tuple[str, list[str]] | None = None

    @classmethod
    def of(
        cls,
        game: str | Game | Rules,
        players: Iterable[AnyPlayer],
        openings: Path | Iterable[str] | None,
        given: dict[str, str],
    ) -> _Job:
        game, players = _as_in(given.get("out"), for_keeping(game)), list(players)
        functions = [each.evaluate if isinstance(each, Player) else each for each in players]
        rules = [game.state] if isinstance(game, OwnGame) else []
        given = given | settings(code=code_digest([*filter(callable, functions), *rules]))
        if openings is None and (game._start() or game._played()):
            openings = [game.position]
        if isinstance(openings, str | os.PathLike):
            file = pathlib.Path(openings)
            if any(file.resolve() == pathlib.Path(given.get(key, "")).resolve() for key in _FILES):
                raise ValueError(f"{file} holds the openings, so it cannot be written")
            return cls(game, players, given, (file.name, file.read_bytes()))
        lines = None if openings is None else ("openings", "\n".join(openings).encode())
        return cls(game, players, given, lines)

    @contextmanager
    def unpacked(self, **more: object) -> Iterator[dict[str, str]]:
        with tempfile.TemporaryDirectory() as folder:
            if self.openings:
                more["openings"] = file = pathlib.Path(folder, self.openings[0])
                file.write_bytes(self.openings[1])
            yield self.settings | settings(**more)

    def for_a_node(self) -> tuple[_Job, int]:
        """The job without the driver's files, and the cores that it keeps busy."""
        kept = {key: value for key, value in self.settings.items() if key not in _FILES}
        cores = int(kept.get("concurrency", 1)) * int(kept.get("threads", 1))
        return replace(self, settings=kept), cores

    def play_match(self, elsewhere: Any = None, **more: object) -> str:
        specs, functions = seat(self.players, self.game)
        keeper = Keeper(self.settings["db"], [self.game]) if "db" in self.settings else None
        with self.unpacked(**more) as given:
            seated = specs, functions
            return _native.play_match(self.game, seated, given, keeper, self.sweep, elsewhere)

    def play_alone(self, **more: object) -> list[str]:
        [spec], functions = seat(self.players, self.game)
        with self.unpacked(**more) as given:
            return _native.self_play(self.game, spec, functions, given)


_FILES = ("out", "db")


def _as_in(out: str | None, game: Game) -> Game:
    """Version 1's records call every game in Python `python`. Such a file goes on under that name."""
    if not isinstance(game, OwnGame) or out is None or not os.path.isfile(out):
        return game
    old = game.named("python", ("rules", type(game.state).__qualname__))
    return old if _native.first_game(out) == old.spec else game


def _match_shard(job: _Job, shard: tuple[int, int]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        out = pathlib.Path(folder, "games.jsonl")
        job.play_match(out=out, shard=shard[0], shards=shard[1])
        return _native.match_records(out)


def _self_play_shard(job: _Job, numbers: range) -> list[str]:
    return [str(numbers.start), *job.play_alone(first=numbers.start, games=len(numbers))]


def match(
    game: str | Game | Rules,
    *players: AnyPlayer,
    games: int | None = None,
    sweep: Mapping[str, Iterable[object]] | None = None,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    openings: Path | Iterable[str] | None = None,
    opening_plies: int | None = None,
    shuffle_openings: bool = False,
    random_plies: int | None = None,
    balance: int | None = None,
    resign: tuple[int, ...] | None = None,
    draw: tuple[int, ...] | None = None,
    max_plies: int | None = None,
    syzygy: Path | None = None,
    concurrency: int = 1,
    out: Path | None = None,
    db: Path | None = None,
    force: bool = False,
    cluster: Cluster | None = None,
    **limits: Any,
) -> MatchResult:
    """Plays and rates games between two players or more. The keywords are `plyworks match`'s flags.

    >>> match("connect4", "pvs", "random", games=20, nodes=1000).score > 0.9
    True

    A player is a spec, a `Player`, or a function that is given a `Game` and returns a move. If it has
    a parameter `limits`, it is also given those. `sweep={"c": [0.5, 1, 2]}` varies an option of the
    first player. The games that `out` or `db` already has are not played again. With `force`, an
    `out` that cannot be resumed is replaced.
    """
    given = limit_settings(limits) | settings(
        games=games,
        gauntlet=gauntlet,
        sprt=sprt,
        opening_plies=opening_plies,
        shuffle_openings=shuffle_openings,
        random_plies=random_plies,
        balance=balance,
        resign=resign,
        draw=draw,
        max_plies=max_plies,
        syzygy=syzygy,
        concurrency=concurrency,
        out=out,
        db=db,
        force=force,
    )
    job = _Job.of(game, players, openings, given)
    if sweep is not None:
        if len(sweep) != 1 or gauntlet:
            raise ValueError("a sweep varies just one option, and is not a gauntlet")
        [(key, values)] = sweep.items()
        texts = [value if isinstance(value, str) else quote(value) for value in values]
        job = replace(job, sweep=(key, texts))
    # The folder lasts as long as the result, which reads its records from there.
    folder = tempfile.TemporaryDirectory() if out is None else None
    file = os.path.abspath(out or os.path.join(getattr(folder, "name", ""), "games.jsonl"))
    if cluster is None:
        return _result(job.play_match(out=file), [file], folder)

    def elsewhere(shards: list[tuple[int, int]]) -> Iterator[str]:
        remote, cores = job.for_a_node()
        with closing(cluster._run(_match_shard, remote, shards, cores)) as batches:
            for batch in batches:
                yield from batch

    text = job.play_match(elsewhere, out=file, shards=cluster._shard_count())
    return _result(text, [file], folder)


def report(*files: Path, sprt: tuple[float, float] | None = None) -> MatchResult:
    """The report on the files that a match or its shards have written.

    A game that cannot be read is named in a warning, and left out.
    """
    text, damaged = _native.report(files, settings(sprt=sprt))
    for error in damaged:
        warnings.warn(error, stacklevel=2)
    return _result(text, files)


def self_play(
    game: str | Game | Rules,
    player: AnyPlayer = "strong",
    *,
    games: int = 100,
    openings: Path | Iterable[str] | None = None,
    random_plies: int | None = None,
    concurrency: int = 1,
    out: Path | None = None,
    force: bool = False,
    cluster: Cluster | None = None,
    **limits: Any,
) -> list[Row]:
    """The records of a player's games against itself, each from its own start.

    Without a limit a move has 5,000 nodes. Games that are plainly won or dead are ended early.
    The games that `out` already has count, and are not played again. With `force`, an `out` that
    cannot be resumed is replaced.
    """
    more = settings(games=games, random_plies=random_plies, concurrency=concurrency)
    more |= settings(out=out, force=force)
    job = _Job.of(game, [player], openings, limit_settings(limits) | more)
    if cluster is None:
        return list(map(json.loads, job.play_alone()))

    # Asked for no games, it checks the settings and reads those that the file has.
    lines = job.play_alone(games=0)
    size = max(1, -(-(games - len(lines)) // cluster._shard_count()))
    shards = [range(first, min(first + size, games)) for first in range(len(lines), games, size)]
    remote, cores = job.for_a_node()
    waiting: dict[int, list[str]] = {}
    with closing(cluster._run(_self_play_shard, remote, shards, cores)) as batches:
        for first, *batch in batches:
            waiting[int(first)] = batch
            while len(lines) in waiting:
                batch = waiting.pop(len(lines))
                lines += batch
                if out is not None:
                    _native.append_records(out, batch, afresh=force and len(lines) == len(batch))
    return list(map(json.loads, lines))
