"""A game that is written in Python, as the engine asks about it."""

import copy
import hashlib
import io
import math
import pickle
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any, Protocol

_SIDES: dict[object, int] = {"first": 0, "second": 1, 0: 0, 1: 1}
_OUTCOMES: dict[object, int | None] = {**_SIDES, "draw": 2, None: None}
_MOST_SCORE = 20_000


class Rules(Protocol):
    """A position of your own game, for two sides, without chance or hidden information.

    It may also have:

    - `evaluate()`: how good it is for the side to move; 100 is a small edge, 1,000 nearly a win.
    - `key()`: a value that is equal for equal positions alone. By default all its attributes are.
    - `copy()`: if `play` changes it in place; the default is `copy.deepcopy`.
    - `__str__()`: a picture of it.
    """

    def turn(self) -> str | int:
        """Who moves now: "first" or 0, "second" or 1. A side may move twice running."""

    def moves(self) -> Iterable[Any]:
        """The legal moves, at least one, always in one order. A pass is a move."""

    def play(self, move: Any, /) -> Any:
        """Returns the next position, or changes this one and returns None."""

    def outcome(self) -> str | int | None:
        """None while the game goes on; else the winner, or "draw"."""


class _ByValue(pickle.Pickler):
    """Writes equal values as equal bytes in every process, which `hash` would not."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        self.fast = True

    def reducer_override(self, value: object) -> Any:
        is_code = isinstance(value, type | FunctionType)
        if is_code and value.__module__ not in ("builtins", "copyreg"):
            return str, (getattr(value, "__qualname__", ""),)
        return NotImplemented


def _check(value: object, known: dict[object, Any], state: object, method: str) -> Any:
    try:
        return known[value]
    except (KeyError, TypeError):
        choices = ", ".join(map(repr, known))
        name = f"{type(state).__name__}.{method}()"
        raise ValueError(f"{name} returned {value!r}, and not one of {choices}") from None


def name_of(move: object) -> str:
    """A move as text, which has no spaces."""
    return "".join(str(move).split())


class Book:
    """What holds for all the positions of one game."""

    def __init__(self, start: Rules, evaluate: Callable[[Any], float] | None = None) -> None:
        methods = ("turn", "moves", "play", "outcome")
        if isinstance(start, type):
            raise TypeError(f"give a position, such as {start.__name__}(), and not its class")
        if missing := [name for name in methods if not callable(getattr(start, name, None))]:
            raise TypeError(
                f"a game is a name, or an object with the methods {', '.join(methods)}; "
                f"this {type(start).__name__} lacks {', '.join(missing)}"
            )
        self.copy: Callable[[Any], Any] = getattr(type(start), "copy", copy.deepcopy)
        self.evaluate = evaluate or getattr(type(start), "evaluate", None)
        self.plays_in_place = True
        self.root = Node(self, self.copy(start))


class Node:
    """A position, which never changes."""

    __slots__ = ("_moves", "book", "state", "status")

    def __init__(self, book: Book, state: Any) -> None:
        self.book, self.state = book, state
        self._moves: list[Any] | None = None
        self.status = (
            _check(state.turn(), _SIDES, state, "turn"),
            _check(state.outcome(), _OUTCOMES, state, "outcome"),
        )

    @property
    def has_evaluator(self) -> bool:
        return self.book.evaluate is not None

    def moves(self) -> list[Any]:
        if self._moves is None:
            is_over = self.status[1] is not None
            moves = [] if is_over else list(self.state.moves())
            if not moves and not is_over:
                raise ValueError(
                    f"{type(self.state).__name__}.moves() is empty in a game that has no outcome; "
                    "end the game, or offer a pass"
                )
            self._moves = moves
        return self._moves

    def count(self) -> int:
        return len(self.moves())

    def names(self) -> list[str]:
        names = [name_of(move) for move in self.moves()]
        if len(set(names)) < len(names) or "" in names:
            raise ValueError(f"each move needs a str() of its own, but these are {names}")
        return names

    def after(self, place: int) -> "Node":
        book, moves = self.book, self.moves()
        if place >= len(moves):
            raise ValueError("equal positions have other moves; check moves() and key()")
        state = book.copy(self.state) if book.plays_in_place else self.state
        result = state.play(moves[place])
        if result is None and state is self.state:
            raise TypeError("play() must always return the next position, or never")
        if result is not state and hasattr(result, "outcome"):
            book.plays_in_place, state = False, result
        return Node(book, state)

    def identity(self) -> bytes:
        key, file = getattr(self.state, "key", None), io.BytesIO()
        try:
            _ByValue(file).dump((self.status, key() if callable(key) else self.state))
        except (pickle.PicklingError, RecursionError, ValueError) as error:
            raise TypeError(f"give {type(self.state).__name__} a key() method: {error}") from error
        return hashlib.blake2b(file.getvalue(), digest_size=16).digest()

    def evaluate(self) -> int:
        assert self.book.evaluate is not None
        value = self.book.evaluate(self.state)
        if math.isnan(value):
            raise ValueError("the evaluation is not a number")
        return round(max(-_MOST_SCORE, min(_MOST_SCORE, value)))

    def diagram(self) -> str:
        return str(self.state)
