"""Games in progress."""

from __future__ import annotations

import inspect
import json
import random
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from . import _native
from ._rules import Book, Rules, name_of
from ._settings import with_options

SEATS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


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
            self = OwnGame.of(Book(game))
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

    def roll(self, rng: random.Random | None = None) -> None:
        """Makes chance's moves, by their odds, until a seat is to move or the game is over."""
        while odds := self.odds():
            self._play_place((rng or random).choices(range(len(odds)), odds)[0])

    def seen_by(self, seat: int | str) -> Game:
        """The game as a seat sees it. If it hides anything, no move can be played in this view."""
        return self._like(self._seen_by(seat))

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

    def _mover(self) -> int | None:
        """The seat to move, from 0."""
        turn = self.turn()
        return SEATS.index(turn) if turn in SEATS and self.rewards is None else None

    def _name(self, move: object) -> str:
        return name_of(move)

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
    def of(cls, book: Book) -> OwnGame:
        spec = with_options(book.name, dict([book.variant] if book.variant else []))
        game = _native.Position.__new__(cls, spec, book)
        game._book = book
        return game

    def named(self, name: str, variant: tuple[str, str] | None) -> OwnGame:
        """The same game under another spec."""
        return _restored(self._book.start, name, variant, self._start(), self._played())

    def for_keeping(self) -> OwnGame:
        """The same game, whose spec says if it does not open as a new object of its class does."""
        start = self._book.start
        if self._book.variant is not None:
            return self
        variant = getattr(start, "VARIANT", None)
        if variant is None:
            key, parameters = Game(start).key(), inspect.signature(type(start)).parameters.values()
            is_plain = all(it.default is not it.empty for it in parameters)
            variant = "" if is_plain and Game(type(start)()).key() == key else key.hex()[:8]
        return self.named(self._book.name, ("variant", str(variant))) if variant else self

    @property
    def state(self) -> Any:
        return self._state()

    @property
    def played(self) -> list[Any]:
        start = self.copy()
        while start.take_back():
            pass
        # A seat's view has no earlier positions.
        return self._played() if start._played() else start._objects(self._played())

    def moves(self) -> list[Any]:
        return self._moves()

    def play(self, move: object, /) -> None:
        super().play(self._name(move))

    def show(self, line: Iterable[object]) -> list[str]:
        if "write_move" not in self._book.methods:
            return [str(move) for move in line]
        game, names, moves = self.copy(), list[str](), list(line)
        for move in moves:
            names.append(game._name(move))
            # No move can be played in a view, whose lines have only one.
            if len(names) < len(moves):
                game.play(move)
        return names

    def _name(self, move: object) -> str:
        if "write_move" in self._book.methods and move in (moves := self.moves()):
            return str(super().moves()[moves.index(move)])
        return name_of(move)

    def _like(self, position: _native.Position) -> Game:
        game = _native.Position.__new__(OwnGame, position)
        game._book = self._book
        return game

    def _objects(self, line: Sequence[str]) -> list[Any]:
        moves = self._line(line)
        return moves + list(line[len(moves) :])

    def __reduce__(self) -> tuple[Any, ...]:
        book = self._book
        return _restored, (book.start, book.name, book.variant, self._start(), self._played())


def _restored(
    start: Rules, name: str, variant: tuple[str, str] | None, position: str | None, moves: list[str]
) -> OwnGame:
    book = Book(start)
    book.name, book.variant = name, variant
    game = OwnGame.of(book)
    game._set(position or "")
    game._play_all(" ".join(moves))
    return game


def for_keeping(game: str | Game | Rules) -> Game:
    """A game whose spec is fit for records."""
    game = Game(game)
    return game.for_keeping() if isinstance(game, OwnGame) else game
