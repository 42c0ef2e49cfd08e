"""Games and players as a user would write them."""

import random
from dataclasses import dataclass

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Nim:
    """Take 1 to 3 stones, and move again after 3. The last stone wins."""

    stones: int = 10
    side: int = 0
    winner: int | None = None

    def turn(self):
        return self.side

    def moves(self):
        return range(1, min(3, self.stones) + 1)

    def play(self, take):
        winner = self.side if take == self.stones else None
        return type(self)(self.stones - take, self.side if take == 3 else 1 - self.side, winner)

    def outcome(self):
        return self.winner


class Noughts:
    """It changes in place, and its moves are tuples."""

    def __init__(self):
        self.cells = [""] * 9

    def turn(self):
        return "first" if self.cells.count("") % 2 else "second"

    def moves(self):
        return [divmod(cell, 3) for cell in range(9) if not self.cells[cell]]

    def play(self, move):
        self.cells[3 * move[0] + move[1]] = self.turn()

    def outcome(self):
        for a, b, c in LINES:
            if self.cells[a] and self.cells[a] == self.cells[b] == self.cells[c]:
                return self.cells[a]
        return None if "" in self.cells else "draw"


def dice(game, limits):
    return random.Random(f"{limits.seed} {game.position}").choice(game.moves())
