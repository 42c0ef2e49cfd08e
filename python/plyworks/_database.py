"""Files and databases of games."""

import json
import os
from dataclasses import dataclass

from . import _native
from ._game import Game, OwnGame
from ._keeper import Keeper
from ._settings import Path, Row, settings


def _existing(path: Path) -> str:
    os.stat(path)
    return os.fspath(path)


def read_games(path: Path, *, letters: str = "english") -> list[Row]:
    """The games in a file of our records, PGN or SGF, each with its players, moves and result.

    `letters` is the language of the pieces' letters in PGN.
    """
    return list(map(json.loads, _native.read_records(_existing(path), letters)))


@dataclass(frozen=True)
class Imported:
    """What became of the games that were offered to a database."""

    imported: int
    duplicates: int
    rejected: list[str]
    """The file, line and cause of each game that was left out."""


class Database:
    """One SQLite file of past games. Each list that it gives goes straight into pandas.

    The file is made if need be. A player learns from it with the option `db=`.
    """

    def __init__(self, path: Path) -> None:
        self.path = os.path.abspath(path)
        self._keeper = Keeper(self.path)
        if not os.path.exists(self.path):
            self.add()
        self._keeper.call("open")

    def close(self) -> None:
        """Lets go of the file, until the next call."""
        self._keeper.close()

    def add(self, *files: Path, letters: str = "english") -> Imported:
        """Imports files and folders of records, PGN and SGF, leaving out the games that it has."""
        return Imported(*self._keeper.call("add_files", list(map(_existing, files)), letters))

    def explore(self, game: Game | str) -> list[Row]:
        """The moves that were played in a position, with their results for the side to move."""
        game = Game(game)
        if isinstance(game, OwnGame):
            return []
        return list(json.loads(self._keeper.call("explore", game)))

    def stats(self) -> list[Row]:
        """What it holds of each game."""
        return list(json.loads(self._keeper.call("holdings")))

    def records(self, game: str | None = None) -> list[Row]:
        """Its games, or those of one name, oldest first."""
        return list(map(json.loads, self._keeper.call("records", game)))

    def patterns(
        self, game: str, *, size: int = 3, support: int | None = None, top: int = 10
    ) -> list[Row]:
        """The sets of pieces on squares whose games' results depart most from the average."""
        given = settings(size=size, support=support, top=top)
        return list(json.loads(self._keeper.call("patterns", game, given)))

    def __repr__(self) -> str:
        return f"Database({self.path!r})"
