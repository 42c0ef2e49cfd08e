"""OpenSpiel's games, as games of one's own."""

from __future__ import annotations

import random
import re
from collections import Counter
from typing import Any

from ._rules import Rules

_MOST_SEATS = 8
_CHANCE = -1
_TRIES = 10


class _Position:
    """A state of a game for two sides, without chance or secrets. A move is an action's number."""

    __slots__ = ("_names", "state", "table")

    def __init__(self, state: Any, table: _Table) -> None:
        self.state, self.table = state, table
        self._names: dict[int, str] | None = None

    @property
    def NAME(self) -> str:
        return self.table.name

    @property
    def ABOUT(self) -> str:
        return self.table.about

    @property
    def VARIANT(self) -> str:
        return self.table.variant

    def copy(self) -> _Position:
        return type(self)(self.state.clone(), self.table)

    def turn(self) -> int | str:
        return max(int(self.state.current_player()), 0)

    def moves(self) -> list[int]:
        return self.state.legal_actions()  # type: ignore[no-any-return]

    def play(self, action: int) -> None:
        self.state.apply_action(action)
        self._names = None

    def outcome(self) -> Any:
        if not self.state.is_terminal():
            return None
        first, second = self.state.returns()
        return "draw" if first == second else int(second > first)

    def key(self) -> object:
        # What a state prints may leave out what its past decides, such as a ko.
        return self.state.history()

    def write_move(self, action: int) -> str:
        if self._names is None:
            names = {it: "_".join(self.state.action_to_string(it).split()) for it in self.moves()}
            counts = Counter(names.values()) + Counter(["", "?"])
            self._names = {
                it: f"{name}#{it}" if counts[name] > 1 else name for it, name in names.items()
            }
        return self._names[action]

    def __str__(self) -> str:
        return str(self.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (str(self.table.game), self.state.history())


class _Seated(_Position):
    """The same with chance, other numbers of players, or other results than a win."""

    __slots__ = ("_odds",)

    def __init__(self, state: Any, table: _Table) -> None:
        super().__init__(state, table)
        self._odds: dict[int, float] | None = None

    @property
    def seats(self) -> int:
        return self.table.seats

    def turn(self) -> int | str:
        player = int(self.state.current_player())
        return "chance" if player == _CHANCE else player

    def moves(self) -> list[int]:
        if not self.state.is_chance_node():
            return super().moves()
        self._odds = {action: odds for action, odds in self.state.chance_outcomes() if odds > 0}
        return list(self._odds)

    def weight(self, action: int) -> float:
        assert self._odds is not None
        return self._odds[action]

    def outcome(self) -> Any:
        if not self.state.is_terminal():
            return None
        low, span = self.table.low, self.table.span
        return [min(max((value - low) / span, 0), 1) for value in self.state.returns()]


class _Hidden(_Seated):
    """The same with secrets. A view prints only what its seat has seen."""

    __slots__ = ("_sights", "seat")

    def __init__(self, state: Any, table: _Table, seat: int | None = None) -> None:
        super().__init__(state, table)
        self.seat = seat
        self._sights: dict[tuple[int, int], str] = {}

    def copy(self) -> _Hidden:
        return _Hidden(self.state.clone(), self.table, self.seat)

    def play(self, action: int) -> None:
        super().play(action)
        self._sights = {}

    def view(self, seat: int) -> None:
        # Only the seat to move is given to a player, which must find no true secret in it.
        if self.seat is None and self.state.current_player() == seat:
            self.state = self.table.dealt(self.state, seat, 0)
        self.seat = seat

    def redeal(self, seat: int, rng: random.Random) -> None:
        if self.state.is_chance_node():
            self.state = self.table.dealt_midway(self.state, seat, rng)
        elif not self.state.is_terminal():
            self.state = self.table.dealt(self.state, seat, rng.getrandbits(31))
        self.seat = None

    def sees(self, seat: int, action: int) -> bool:
        """Whether what the seat then knows tells this action from the others."""
        state = self.state
        if state.current_player() == seat:
            return True
        actions = state.legal_actions()
        if len(actions) == 1:
            word = state.action_to_string(action).split()[-1]
            return self._after(seat, action).count(word) > self.table.sight(state, seat).count(word)
        if not state.is_chance_node():
            return self._after(seat, actions[0]) != self._after(seat, actions[-1])
        sight = self._after(seat, action)
        return all(it == action or self._after(seat, it) != sight for it in actions)

    def _after(self, seat: int, action: int) -> str:
        if (seat, action) not in self._sights:
            self._sights[seat, action] = self.table.sight(self.state.child(action), seat)
        return self._sights[seat, action]

    def key(self) -> object:
        return super().key() if self.seat is None else (self.seat, str(self))

    def __str__(self) -> str:
        return str(self.state) if self.seat is None else self.table.sight(self.state, self.seat)


class _Table:
    """What holds for all the states of a game."""

    def __init__(self, game: Any) -> None:
        import pyspiel

        kinds, kind = pyspiel.GameType, game.get_type()
        self.game, self.seats = game, int(game.num_players())
        self.name, self.about = str(kind.short_name), str(kind.long_name)
        self.variant = re.sub(r"^\w+\(?|\)$", "", str(game))
        self.low, self.span = game.min_utility(), game.max_utility() - game.min_utility() or 1
        self._has_recall = kind.provides_information_state_string
        self._sampler = pyspiel.UniformProbabilitySampler
        if kind.dynamics != kinds.Dynamics.SEQUENTIAL:
            raise ValueError(f"{self.name} is not played in turns")
        if self.seats > _MOST_SEATS:
            raise ValueError(f"{self.name} has {self.seats} players, and the most is {_MOST_SEATS}")
        is_plain = kind.utility == kinds.Utility.ZERO_SUM and game.max_utility() == 1
        self.kind: type[_Position] = _Seated
        if kind.information != kinds.Information.PERFECT_INFORMATION:
            self.kind = _Hidden
            self._check_deals(pyspiel.SpielError)
        elif kind.chance_mode == kinds.ChanceMode.DETERMINISTIC and self.seats == 2 and is_plain:
            self.kind = _Position

    def _check_deals(self, refusal: type[Exception]) -> None:
        state, rng = self.game.new_initial_state(), random.Random(0)
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        try:
            self.dealt(state, max(state.current_player(), 0), 0)
        except (refusal, AttributeError, NotImplementedError) as error:
            raise ValueError(
                f"{self.name} hides something, and cannot deal it afresh (resample_from_infostate), "
                "so a search could only cheat"
            ) from error

    def dealt(self, state: Any, seat: int, seed: int) -> Any:
        return state.resample_from_infostate(seat, self._sampler(seed, 0.0, 1.0))

    def dealt_midway(self, state: Any, seat: int, rng: random.Random) -> Any:
        """Few games can deal afresh on chance's turn, so this goes on from the last turn of a seat."""

        def look(state: Any) -> tuple[int, str]:
            return state.current_player(), self.sight(state, seat)

        history = state.full_history()
        turns = [ply for ply, it in enumerate(history) if it.player != _CHANCE]
        first, last = turns[-1] if turns else 0, self.game.new_initial_state()
        for it in history[:first]:
            last.apply_action(it.action)
        past, steps = last, []
        for it in history[first:]:
            others = [action for action in past.legal_actions() if action != it.action]
            other, past = past.child(others[0] if others else it.action), past.child(it.action)
            steps.append((look(past), None if look(other) == look(past) else it.action))
        # A card that the seat sees later is not given to another before.
        shown = {action for _, action in steps}
        for _ in range(_TRIES):
            fresh = self.dealt(last, seat, rng.getrandbits(31)) if turns else last
            for sight, seen in steps:
                actions = fresh.legal_actions()
                rng.shuffle(actions)
                actions.sort(key=lambda it: (it != seen, it in shown))
                fresh = next((it for it in map(fresh.child, actions) if look(it) == sight), None)
                if fresh is None:
                    break
            else:
                return fresh
        return state

    def sight(self, state: Any, seat: int) -> str:
        read = state.information_state_string if self._has_recall else state.observation_string
        return str(read(seat))


def _replayed(game: str, actions: list[int]) -> Rules:
    position = from_open_spiel(game)
    for action in actions:
        position.play(action)
    return position


def from_open_spiel(game: Any) -> Rules:
    """The opening position of a turn-based game of OpenSpiel, which is a game of your own from then on.

    `game` is what `pyspiel.load_game` takes or gives; a state gives that position instead. Moves are
    the actions' numbers. It needs the extra `plyworks[open-spiel]`.
    """
    try:
        import pyspiel
    except ImportError as error:
        raise ImportError("this needs OpenSpiel: install plyworks[open-spiel]") from error
    if isinstance(game, pyspiel.State):
        table = _Table(game.get_game())
        return table.kind(game.clone(), table)
    if isinstance(game, str):
        if game.partition("(")[0] not in pyspiel.registered_names():
            raise ValueError(f"OpenSpiel has no game {game!r}")
        game = pyspiel.load_game(game)
    if not isinstance(game, pyspiel.Game):
        raise TypeError(f"give a game of OpenSpiel or its name, not a {type(game).__name__}")
    table = _Table(game)
    return table.kind(game.new_initial_state(), table)
