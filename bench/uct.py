"""Our MCTS beside a plain UCT, on games that are written in Python."""

from __future__ import annotations

import math
import random
import time
from statistics import median
from typing import Any

import plyworks

ROUNDS = 9
SIMULATIONS = 4000


class ConnectFour:
    """It never changes, and keeps each side's stones as bits."""

    __slots__ = ("filled", "last", "plies")

    def __init__(self, last: int = 0, filled: int = 0, plies: int = 0) -> None:
        self.last, self.filled, self.plies = last, filled, plies

    def turn(self) -> int:
        return self.plies % 2

    def moves(self) -> list[int]:
        return [column for column in range(7) if not self.filled >> 7 * column + 5 & 1]

    def play(self, column: int) -> ConnectFour:
        filled = self.filled | self.filled + (1 << 7 * column)
        return ConnectFour(filled ^ self.last, filled, self.plies + 1)

    def outcome(self) -> int | str | None:
        for step in (1, 6, 7, 8):
            pairs = self.last & self.last >> step
            if pairs & pairs >> 2 * step:
                return 1 - self.turn()
        return "draw" if self.plies == 42 else None


class Gomoku:
    """It changes in place, and its moves are tuples."""

    def __init__(self) -> None:
        self.stones: dict[tuple[int, int], int] = {}
        self.empty = [(x, y) for x in range(9) for y in range(9)]
        self.winner: int | None = None

    def copy(self) -> Gomoku:
        other = Gomoku.__new__(Gomoku)
        other.stones, other.empty, other.winner = self.stones.copy(), self.empty[:], self.winner
        return other

    def turn(self) -> int:
        return len(self.stones) % 2

    def moves(self) -> list[tuple[int, int]]:
        return self.empty

    def play(self, move: tuple[int, int]) -> None:
        side = self.turn()
        self.stones[move] = side
        self.empty.remove(move)
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            length = 1
            for way in (1, -1):
                x, y = move
                while self.stones.get((x := x + way * right, y := y + way * up)) == side:
                    length += 1
            if length >= 5:
                self.winner = side

    def outcome(self) -> int | str | None:
        return self.winner if self.empty or self.winner is not None else "draw"


class Node:
    """It keeps its position, so the way down the tree calls the game for nothing."""

    __slots__ = ("children", "mover", "rewards", "state", "untried", "visits")

    def __init__(self, state: Any, mover: int) -> None:
        self.state, self.mover, self.rewards, self.visits = state, mover, 0.0, 0
        self.children: list[Node] = []
        self.untried = list(state.moves()) if state.outcome() is None else []


def uct(start: Any) -> int:
    root, in_place = Node(start, 1), hasattr(start, "copy")
    for _ in range(SIMULATIONS):
        path = [node := root]
        while not node.untried and node.children:
            rate = 2 * math.log(node.visits)
            node = max(
                node.children, key=lambda it: it.rewards / it.visits + math.sqrt(rate / it.visits)
            )
            path.append(node)
        if node.untried:
            move = node.untried.pop(random.randrange(len(node.untried)))
            state = node.state.copy() if in_place else node.state
            node.children.append(Node(state.play(move) or state, node.state.turn()))
            path.append(node := node.children[-1])
        state = node.state.copy() if in_place else node.state
        while (outcome := state.outcome()) is None:
            state = state.play(random.choice(state.moves())) or state
        for node in path:
            node.visits += 1
            node.rewards += 0.5 if outcome == "draw" else outcome == node.mover
    return SIMULATIONS


def ours(start: Any) -> int:
    return plyworks.Player("mcts").think(start, nodes=SIMULATIONS).nodes


def main() -> None:
    print("| game | our simulations a second | the plain UCT's | ours is |\n|---|---|---|---|")
    for start in (ConnectFour(), Gomoku()):
        rates: list[list[float]] = [[], []]
        for _ in range(ROUNDS):
            for rate, search in zip(rates, (ours, uct), strict=True):
                begun = time.perf_counter()
                rate.append(search(start) / (time.perf_counter() - begun))
        own, plain = map(median, rates)
        print(f"| {type(start).__name__} | {own:.0f} | {plain:.0f} | {own / plain:.2f}× |")


if __name__ == "__main__":
    main()
