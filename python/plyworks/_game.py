"""Games in progress."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

from . import _native
from ._rules import Book, Node, Rules, name_of
from ._settings import with_options


def games() -> list[dict[str, Any]]:
    """The games that Plyworks ships, each with its name, its sides and its players."""
    return list(json.loads(_native.games()))


class Game(_native.Position):
    """A game in progress, with its history. A call that fails changes nothing.

    >>> game = Game("chess", moves="e4 e5")
    >>> game.play("Nf3")
    >>> game.turn(), game.played
    ('second', ['e2e4', 'e7e5', 'g1f3'])

    `game` is a name such as "bacteria:width=8", whose options may also be keywords, or the opening
    position of a game of your own (see `Rules`). `position` is text such as a FEN.
    """

    def __new__(  # noqa: PYI034 (a game of your own is of a subclass)
        cls,
        game: str | Rules,
        position: str | None = None,
        moves: str | Iterable[object] = (),
        **options: object,
    ) -> Game:
        if isinstance(game, Game) and not options:
            self = game.copy()
        elif isinstance(game, str):
            self = _native.Position.__new__(cls, with_options(game, options))
        elif options:
            raise TypeError(f"only a game that is named takes options, such as {min(options)!r}")
        else:
            self = OwnGame.start(game)
        if position is not None:
            self._set(position)
        if isinstance(moves, str):
            self._play_all(moves)
        else:
            for move in moves:
                self.play(move)
        return self

    @property
    def played(self) -> list[Any]:
        """The moves since the start."""
        return self._played()

    def copy(self) -> Game:
        """The same game with its history, to be changed apart from this one."""
        return self._like(self)

    def after(self, move: object) -> Game:
        """A copy in which a move has been played."""
        game = self.copy()
        game.play(move)
        return game

    def show(self, line: Iterable[object]) -> list[str]:
        """Moves from here as people like to read them, such as in SAN."""
        return self._show([str(move) for move in line])

    def key(self) -> bytes:
        """Bytes that are equal for equal positions alone, however they were reached."""
        return self._key()

    @property
    def state(self) -> Any:
        """In a game of your own, a copy of your object as it stands now; else this game."""
        return self

    def _like(self, position: _native.Position) -> Game:
        """Another position of this game, as an object of this kind."""
        return _native.Position.__new__(type(self), position)

    def _objects(self, line: Sequence[str]) -> list[Any]:
        """The moves that some names from here stand for."""
        return list(line)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.spec, self._start(), self._played())

    def __repr__(self) -> str:
        return f"<Game {self.spec} at {self.position!r}>"

    def _repr_html_(self) -> str:
        status = f"outcome: {self.outcome()}" if self.outcome() else f"{self.turn()} to move"
        picture = self.svg() or f"<pre>{escape(str(self))}</pre>"
        return f"{picture}<div>{escape(self.spec)}; {status}</div>"


class OwnGame(Game):
    """A game whose rules are in Python. The engine knows its moves by their names."""

    _book: Book

    @classmethod
    def start(cls, rules: Rules, evaluate: Callable[[Any], float] | None = None) -> OwnGame:
        book = Book(rules, evaluate)
        spec = with_options("python", {"rules": type(rules).__qualname__})
        game = _native.Position.__new__(cls, spec, book.root)
        game._book = book
        return game

    def _walk(self, node: Node, line: Iterable[str]) -> tuple[Node, list[Any]]:
        moves = []
        for name in line:
            place = node.names().index(name)
            moves.append(node.moves()[place])
            node = node.after(place)
        return node, moves

    def _node(self) -> Node:
        return self._walk(self._book.root, self.position.split())[0]

    @property
    def state(self) -> Any:
        return self._book.copy(self._node().state)

    @property
    def played(self) -> list[Any]:
        start = self._walk(self._book.root, (self._start() or "").split())[0]
        return self._walk(start, self._played())[1]

    def moves(self) -> list[Any]:
        return list(self._node().moves())

    def play(self, move: object, /) -> None:
        super().play(name_of(move))

    def show(self, line: Iterable[object]) -> list[str]:
        return [str(move) for move in line]

    def key(self) -> bytes:
        return self._node().identity()

    def _like(self, position: _native.Position) -> Game:
        game = _native.Position.__new__(OwnGame, position)
        game._book = self._book
        return game

    def _objects(self, line: Sequence[str]) -> list[Any]:
        return self._walk(self._node(), line)[1]

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._book.root.state, self._start(), self._played())
