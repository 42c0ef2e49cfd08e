"""A game that is written in Python: which of the optional parts it has."""

import copy
import random
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from . import _native

_NEEDED = ("turn", "moves", "play", "outcome")
_FOR_ANY = ("key", "write_move", "picture", "picks", "points_of")
_FOR_SEATS = ("weight", "team_of")
_FOR_SECRETS = ("view", "redeal", "sees")
_MOST_PILES = 12

Card = TypeVar("Card")


class Rules(Protocol):
    """A position of your own game. Its optional methods are listed in docs/python.md.

    A game with chance, hidden information, or other than two players also has `seats`, their number.
    """

    def turn(self) -> str | int:
        """Who moves now: a seat from 0, its name such as "first", or "chance"."""

    def moves(self) -> Iterable[Any]:
        """The legal moves, at least one, always in one order. A pass is a move."""

    def play(self, move: Any, /) -> Any:
        """Returns the next position, or changes this one and returns None."""

    def outcome(self) -> str | int | Sequence[float] | None:
        """None while the game goes on; else the winner, "draw", or each seat's reward from 0 to 1."""


def name_of(move: object) -> str:
    """A move as text, which has no spaces."""
    return "".join(str(move).split())


def deal(
    cards: Iterable[Card],
    sizes: Sequence[int],
    rng: random.Random,
    may_hold: Callable[[int, Card], bool] | None = None,
) -> list[list[Card]]:
    """Deals cards at random into piles of some sizes, for a game's `redeal`.

    `may_hold(pile, card)` rules out what is known not to be so. A deal is found if any fits.

    >>> deal(["AH", "2C"], [1, 1], random.Random(), lambda pile, card: pile == 1 or card != "AH")
    [['2C'], ['AH']]
    """
    cards, piles = list(cards), range(len(sizes))
    if len(cards) != sum(sizes) or len(sizes) > _MOST_PILES:
        raise ValueError(
            f"there are {len(cards)} cards for piles of {list(sizes)}; "
            f"they must fill at most {_MOST_PILES} piles exactly"
        )
    allowed = [sum(1 << it for it in piles if not may_hold or may_hold(it, card)) for card in cards]
    dealt: list[list[Card]] = [[] for _ in sizes]
    for pile, place in _native.deal(allowed, sizes, rng.getrandbits(64)):
        dealt[pile].append(cards[place])
    return dealt


def _has(value: object, method: str) -> bool:
    return callable(getattr(value, method, None))


def _name(start: object) -> str:
    name = getattr(start, "NAME", None)
    if not isinstance(name, str):
        name = re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", type(start).__name__)
    return re.sub("[^a-z0-9_]+", "-", name.lower()).strip("-") or "game"


def _diagram(state: object) -> str | None:
    """None leaves it to the board. The default of `str` would hold an address, and say nothing."""
    kind = type(state)
    if kind.__str__ is not object.__str__:
        return str(state)
    if _has(state, "picture"):
        return None
    return repr(getattr(state, "__dict__", state) if kind.__repr__ is object.__repr__ else state)


class Book:
    """What holds for all the positions of one game. The engine reads these attributes."""

    def __init__(self, start: Any, evaluate: Callable[[Any], float] | None = None) -> None:
        kind = type(start)
        if isinstance(start, type):
            raise TypeError(f"give a position, such as {start.__name__}(), and not its class")
        if missing := [name for name in _NEEDED if not _has(start, name)]:
            raise TypeError(
                f"a game is a name, or an object with the methods {', '.join(_NEEDED)}; "
                f"this {kind.__name__} lacks {', '.join(missing)}"
            )
        seats = self._seats(start)
        optional = _FOR_ANY + (() if seats is None else _FOR_SEATS + _FOR_SECRETS)
        self.methods = [name for name in optional if _has(start, name)]
        self._check_secrets(start, seats)
        self.copy: Callable[[Any], Any] = getattr(kind, "copy", copy.deepcopy)
        self.start, self.name, self.diagram = self.copy(start), _name(start), _diagram
        self.variant: tuple[str, str] | None = None
        self.about = str(getattr(start, "ABOUT", ""))
        sides = getattr(start, "SIDES", ())
        self.sides = list(map(str, sides))[: seats or 2] if isinstance(sides, tuple | list) else []
        self.fewer_points_win = bool(getattr(start, "FEWER_POINTS_WIN", False))
        self.random = random.Random
        self.teams: list[int] | None = None
        self.evaluate: Callable[..., float] | None = evaluate or getattr(kind, "evaluate", None)
        if seats is not None:
            if evaluate is not None:
                raise ValueError("evaluate= needs a game for two sides without chance or secrets")
            team = start.team_of if "team_of" in self.methods else int
            self.teams = [team(seat) for seat in range(seats)]
            self.evaluate = getattr(kind, "estimate", None)

    @staticmethod
    def _seats(start: Any) -> int | None:
        if isinstance(start, _native.Position):
            return None if start._is_two_sided() else start.seats
        seats = getattr(start, "seats", None)
        seats = seats() if callable(seats) else seats
        return seats if isinstance(seats, int) else None

    @staticmethod
    def _check_secrets(start: object, seats: int | None) -> None:
        missing = [name for name in _FOR_SECRETS if not _has(start, name)]
        lacks = ["seats"] * (seats is None) + missing
        # In a game for two sides, a `view` alone may be there for another purpose.
        if lacks and len(missing) < len(_FOR_SECRETS) - (seats is None):
            raise TypeError(
                f"a game that hides something has seats, {', '.join(_FOR_SECRETS)}; "
                f"this {type(start).__name__} lacks {', '.join(lacks)}"
            )
