"""Players, and their reports."""

from __future__ import annotations

import inspect
import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._game import Game, OwnGame
from ._rules import Book, Rules
from ._settings import Limits, Row, limit_settings, with_options


@dataclass(frozen=True)
class Proof:
    """A result that the side to move can force."""

    outcome: Literal["win", "loss", "draw"]
    plies: int


@dataclass(frozen=True)
class Candidate:
    """A move that was weighed. A list of them goes straight into `pandas.DataFrame`."""

    move: Any
    score: int
    bound: Literal["exact", "lower", "upper"]
    proven: Proof | None
    visits: int | None
    line: list[Any]


@dataclass(frozen=True)
class Reason:
    """One thing that speaks for a move, or against it."""

    kind: str
    """Such as "win", "threat" or "fork"."""
    text: str
    squares: list[str]
    """The names of the places to mark."""
    line: list[Any]
    """The moves that show it."""

    def __str__(self) -> str:
        return self.text


def _read_reasons(reasons: list[dict[str, Any]], game: Game) -> list[Reason]:
    return [
        Reason(it["kind"], it["text"], it["squares"], game._objects(it["line"])) for it in reasons
    ]


@dataclass(frozen=True)
class Report:
    """A player's move with its reasons. Scores are for the side that moves."""

    move: Any
    score: int
    """An estimate, or 30,000 less the plies to a win."""
    chances: float
    """The reward that the score promises, from 0 to 1."""
    proven: Proof | None
    source: str
    """Where the move came from, such as "search" or "book"."""
    note: str | None
    line: list[Any]
    candidates: list[Candidate]
    terms: dict[str, int]
    """The named parts of the evaluation."""
    depth: int
    nodes: int
    seconds: float
    reasons: list[Reason] = field(default_factory=list)
    """Why it chose the move, the most important first."""


def _read_report(text: str, game: Game) -> Report:
    def read(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {
            "move": game._objects([fields["move"]])[0],
            "line": game._objects(fields["line"]),
            "proven": fields["proven"] and Proof(**fields["proven"]),
        }

    fields = read(json.loads(text))
    fields["candidates"] = [Candidate(**read(each)) for each in fields["candidates"]]
    fields["terms"] = {term["name"]: term["value"] for term in fields["terms"]}
    fields["reasons"] = _read_reasons(fields["reasons"], game)
    return Report(**fields)


def _as_known(position: Game | Rules) -> Game:
    """A bare position is measured by random games, so one with secrets is first dealt afresh."""
    game = position if isinstance(position, Game) else Game(position)
    if game is position or not isinstance(game, OwnGame) or "view" not in game._book.methods:
        return game
    seat = game._mover()
    if seat is None:
        return game
    view = game.seen_by(seat).state
    dealt = view.redeal(seat, random.Random(0))
    return Game(view if dealt is None else dealt)


class Player:
    """One of the engine's players, by its spec; options may also be keywords.

    >>> Player("mcts", c=1.0, nodes=50_000)
    Player('mcts:c=1,nodes=50000')

    It remembers one search to speed up the next. With `evaluate`, a search judges positions by that
    function, which is given a `Game` or your own position and scores it for the side to move.
    """

    def __init__(
        self,
        spec: str = "strong",
        /,
        *,
        evaluate: Callable[[Any], float] | None = None,
        **options: object,
    ) -> None:
        if evaluate is not None and not callable(evaluate):
            raise TypeError("evaluate must be a function of a position")
        self.spec, self.evaluate = with_options(spec, options), evaluate
        self._thinker: tuple[object, _native.Thinker] | None = None

    def think(self, game: Game | Rules, **limits: Any) -> Report:
        """Chooses a move within some `Limits`, without playing it. The spec's own override them."""
        return self._think(_as_known(game), limits, explains=True)

    def _think(self, game: Game, limits: dict[str, Any], *, explains: bool) -> Report:
        searched = game if self.evaluate is None else OwnGame.of(Book(game.state, self.evaluate))
        # What was learned under other rules would mislead it.
        rules = searched._book if isinstance(searched, OwnGame) else searched.spec
        if self._thinker is None or self._thinker[0] != rules:
            self._thinker = rules, _native.Thinker(searched, self.spec)
        return _read_report(
            self._thinker[1].think(searched, limit_settings(limits), explains), searched
        )

    def forget(self) -> None:
        """Forgets earlier searches, so that the next gives what a new player's would."""
        self._thinker = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_thinker": None}

    def __repr__(self) -> str:
        return f"Player({self.spec!r})"


def review(game: Game, player: str = "strong", **limits: Any) -> list[Row]:
    """A verdict on each move that has been played, with the reasons against each error.

    Each search gets the `Limits`, or else 0.1 seconds. The list goes straight into pandas.
    """
    given = limit_settings(limits, default_time=0.1)
    rows = list(map(json.loads, _native.review(game, player, given)))
    earlier = game.copy()
    for row in reversed(rows):
        while len(earlier._played()) >= row["ply"]:
            earlier.take_back()
        after = earlier.after(row["move"])
        row["refutation"] = row["refutation"] and after._objects(row["refutation"])
        row["move"], row["line"] = earlier._objects([row["move"]])[0], earlier._objects(row["line"])
        row["best"], row["reasons"] = row["line"][0], _read_reasons(row["reasons"], earlier)
    return rows


AnyPlayer = str | Player | Callable[..., Any]


class Function:
    """A player in Python, as the referee calls it."""

    def __init__(self, player: Player | Callable[..., Any], game: Game) -> None:
        self.player, self.game = player, game
        self.name = getattr(player, "name", None) or getattr(player, "__name__", None)
        if isinstance(player, Player):
            self.name = f"{player.spec} with {getattr(player.evaluate, '__name__', 'an evaluator')}"
        elif not callable(player):
            raise TypeError(f"a player is a spec, a Player or a function, not {player!r}")
        self.takes_limits = callable(player) and "limits" in inspect.signature(player).parameters

    def new_game(self) -> None:
        getattr(self.player, "new_game", lambda: None)()

    def __call__(self, position: _native.Position, text: str) -> tuple[str, int | None, int]:
        game, limits = self.game._like(position), json.loads(text)
        limits["clock"] = limits["clock"] and tuple(limits["clock"])
        if isinstance(self.player, Player):
            # Each game that runs at once needs a player of its own.
            answer: Any = Player(self.player.spec, evaluate=self.player.evaluate)._think(
                game, limits, explains=False
            )
        elif self.takes_limits:
            answer = self.player(game, limits=Limits(**limits))
        else:
            answer = self.player(game)
        if isinstance(answer, Report):
            return game._name(answer.move), answer.score, answer.nodes
        return game._name(answer), None, 0


def seat(players: list[AnyPlayer], game: Game) -> tuple[list[str], list[Function]]:
    """The players' specs, and the functions that some of them stand for."""
    specs: list[str] = []
    functions: list[Function] = []
    for player in players:
        if isinstance(player, str):
            specs.append(player)
        elif isinstance(player, Player) and player.evaluate is None:
            specs.append(player.spec)
        else:
            function = Function(player, game)
            name = function.name or type(player).__name__
            specs.append(with_options(f"python:{len(functions)}", {"name": name}))
            functions.append(function)
    return specs, functions
