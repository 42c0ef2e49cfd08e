"""Files and databases of games."""

import json
import os
from dataclasses import dataclass
from typing import Any

from . import _native
from ._game import Game, OwnGame, for_keeping
from ._keeper import Keeper
from ._rules import Rules
from ._settings import Path, Row, limit_settings, settings

_Named = Game | Rules | str | None
_FILTERS = ("player", "colour", "result", "since", "until")


def _existing(path: Path) -> str:
    os.stat(path)
    return os.fspath(path)


def read_games(path: Path, *, letters: str = "english") -> list[Row]:
    """The games in a file of our records, PGN or SGF, each with its players, moves and result.

    `letters` is the language of the pieces' letters in PGN.
    """
    return list(map(json.loads, _native.read_records(_existing(path), letters)))


def _filters(filters: dict[str, object]) -> dict[str, str]:
    if "color" in filters:
        filters["colour"] = filters.pop("color")
    if unknown := filters.keys() - set(_FILTERS):
        raise TypeError(f"{min(unknown)!r} is no filter; choose from {', '.join(_FILTERS)}")
    return settings(**filters)


@dataclass(frozen=True)
class Imported:
    """What became of the games that were offered to a database."""

    imported: int
    duplicates: int
    rejected: list[str]
    """The file, line and cause of each game that was left out."""


class Database:
    """One SQLite file of past games. Each list that it gives goes straight into pandas.

    The file is made if need be. A player learns from it with the option `db=`. The filters are
    `player`, `colour`, `result`, `since` and `until`, as on the command line. `games` are the
    opening positions of games of your own, which it needs to import or review those.
    """

    def __init__(self, path: Path, *games: Game | Rules) -> None:
        self.path = os.path.abspath(path)
        self._keeper = Keeper(self.path, map(for_keeping, games))
        if not os.path.exists(self.path):
            self.add()
        self._keeper.call("open")

    def close(self) -> None:
        """Lets go of the file, until the next call."""
        self._keeper.close()

    def add(self, *files: Path, letters: str = "english") -> Imported:
        """Imports files and folders of records, PGN and SGF, leaving out the games that it has."""
        return Imported(*self._keeper.call("add_files", list(map(_existing, files)), letters))

    def explore(self, game: Game | Rules | str, **filters: object) -> list[Row]:
        """The moves that were played in a position, with their results for the side to move."""
        game = Game(game)
        self._meet(game)
        return list(json.loads(self._keeper.call("explore", game, _filters(filters))))

    def stats(self) -> list[Row]:
        """What it holds of each game."""
        return list(json.loads(self._keeper.call("holdings")))

    def records(
        self, game: _Named = None, *, position: Game | None = None, **filters: object
    ) -> list[Row]:
        """Its games, or those of one name or that reach a position, oldest first."""
        given = _filters(filters) | settings(game=self._name(game, position))
        return list(map(json.loads, self._keeper.call("records", given, position)))

    def player(
        self,
        name: str,
        game: _Named = None,
        *,
        position: Game | None = None,
        reviews: int = 20,
        limits: dict[str, Any] | None = None,
        **filters: object,
    ) -> Row:
        """Sums up a player: `openings`, and from the last games the errors' `phases` and `errors`."""
        given = _filters(filters) | settings(player=name, reviews=reviews)
        given |= settings(game=self._name(game, position))
        searches = limit_settings(limits or {}, default_time=0.01)
        return dict(json.loads(self._keeper.call("summary", given, position, searches)))

    def patterns(
        self, game: Game | Rules | str, *, size: int = 3, support: int | None = None, top: int = 10
    ) -> list[Row]:
        """The sets of pieces on squares whose games' results depart most from the average."""
        given = settings(size=size, support=support, top=top)
        return list(json.loads(self._keeper.call("patterns", self._name(game), given)))

    def _meet(self, game: Game | None) -> None:
        """Takes a game's own opening for that of its kind, unless one has been given."""
        if isinstance(game, OwnGame) and game._book.name not in self._keeper.games:
            self._keeper.teach(game.for_keeping())

    def _name(self, game: _Named, position: Game | None = None) -> str | None:
        if game is not None and not isinstance(game, str):
            game = for_keeping(game)
            self._keeper.teach(game)
        self._meet(position)
        return game.spec.partition(":")[0] if isinstance(game, Game) else game

    def __repr__(self) -> str:
        return f"Database({self.path!r})"
