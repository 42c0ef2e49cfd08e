"""A game's moves and positions as numbers, for reinforcement learning."""

import functools
import random
from collections.abc import Iterator

import numpy
from gymnasium import spaces
from numpy.typing import NDArray

from ._game import Game, OwnGame
from ._rules import Rules

_POSITIONS_SURVEYED = 12_000
_MOST = 127

Array = NDArray[numpy.int8]


def _pieces(view: Game) -> Iterator[tuple[int, str]]:
    """Each piece with its site. The trays are counted from the end."""
    contents = view._contents()
    if contents is None:
        raise ValueError(f"{view.spec} has no picture to observe")
    places, trays = contents
    for site, pieces in [*enumerate(places), *((-1 - at, tray) for at, tray in enumerate(trays))]:
        for piece in pieces:
            yield site, piece


class Encoding:
    """An observation has a row for each place of the board and each tray, which counts each kind of
    piece there. Three more rows have the observer's seat, the seat to move, and the seats' points."""

    def __init__(self, start: Game) -> None:
        self.start, self._numbers = start, None
        self.actions = start._actions()[0]
        if isinstance(start, OwnGame) and hasattr(start.state, "ACTIONS"):
            self._numbers = {move: number for number, move in enumerate(start.state.ACTIONS)}
            self.actions = len(self._numbers)
        if not self.actions:
            raise ValueError(
                f"give {start.spec} ACTIONS, a list of every move that a seat can have"
            )
        found = self._survey()
        self.kinds = sorted({piece for _, piece in found})
        """The piece that each column counts, as a diagram writes it."""
        self._columns = {kind: column for column, kind in enumerate(self.kinds)}
        sites = {0, *(site for site, _ in found)}
        self._places = max(max(sites) + 1, len((start._contents() or [[]])[0]))
        self._trays = -min(sites)
        self._shape = self._places + self._trays + 3, max(len(self.kinds), start.seats)

    def _survey(self) -> set[tuple[int, str]]:
        game, rng, found = self.start.copy(), random.Random(0), set[tuple[int, str]]()
        for _ in range(_POSITIONS_SURVEYED):
            game.roll(rng)
            found.update(_pieces(game.seen_by(rng.randrange(game.seats))))
            if game.rewards is None:
                game._play_place(rng.randrange(len(game._actions()[1])))
            else:
                game = self.start.copy()
        return found

    def legal(self, game: Game) -> list[int]:
        """The action of each legal move."""
        if self._numbers is None:
            return game._actions()[1]
        return [self._numbers[move] for move in game.moves()]

    def observe(self, game: Game, seat: int) -> dict[str, Array]:
        view, mover = game.seen_by(seat), game._mover()
        rows, mask = numpy.zeros(self._shape, numpy.int8), numpy.zeros(self.actions, numpy.int8)
        board = rows[:-3]
        for site, piece in _pieces(view):
            if piece in self._columns and -self._trays <= site < self._places:
                board[site, self._columns[piece]] += board[site, self._columns[piece]] < _MOST
        rows[-3, seat] = 1
        if mover is not None:
            rows[-2, mover] = 1
        rows[-1, : game.seats] = numpy.clip(view.points or 0, -_MOST, _MOST)
        if mover == seat:
            mask[self.legal(game)] = 1
        return {"observation": rows, "action_mask": mask}

    def observation_space(self) -> spaces.Dict:
        rows = spaces.Box(-_MOST, _MOST, self._shape, numpy.int8)
        mask = spaces.Box(0, 1, (self.actions,), numpy.int8)
        return spaces.Dict({"observation": rows, "action_mask": mask})

    def step(self, game: Game, action: int, rng: random.Random) -> list[float] | None:
        """Plays an action and any rolls. Gives the rewards, from -1 to 1, if that ends the game.

        An illegal action ends it too, and costs its seat 1.
        """
        legal = self.legal(game)
        if action not in legal:
            return [-1.0 if seat == game._mover() else 0.0 for seat in range(game.seats)]
        game._play_place(legal.index(action))
        game.roll(rng)
        return signed(game)


def signed(game: Game) -> list[float] | None:
    return None if game.rewards is None else [2 * reward - 1 for reward in game.rewards]


@functools.cache
def _named(spec: str) -> Encoding:
    return Encoding(Game(spec))


def encoding_of(game: str | Game | Rules) -> Encoding:
    return _named(game) if isinstance(game, str) else Encoding(Game(game))
