"""Games and players as a user would write them."""

import random
from dataclasses import dataclass, replace

from plyworks import Board, Piece, deal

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


@dataclass(frozen=True)
class Pig:
    """Roll, or hold to bank the rolls; a 1 loses them, and is twice as likely as any other face."""

    banked: tuple = (0, 0)
    at_stake: int = 0
    seat: int = 0
    is_rolling: bool = False

    @property
    def seats(self):
        return len(self.banked)

    def turn(self):
        return "chance" if self.is_rolling else self.seat

    def moves(self):
        return range(1, 7) if self.is_rolling else ["roll", "hold"][: 1 + bool(self.at_stake)]

    def weight(self, pips):
        return 2 if pips == 1 else 1

    def play(self, move):
        if move == "roll":
            return replace(self, is_rolling=True)
        if move not in (1, "hold"):
            return replace(self, at_stake=self.at_stake + move, is_rolling=False)
        banked = list(self.banked)
        banked[self.seat] += self.at_stake * (move == "hold")
        return Pig(tuple(banked), 0, (self.seat + 1) % self.seats)

    def points_of(self, seat):
        return self.banked[seat]

    def outcome(self):
        return next((seat for seat, points in enumerate(self.banked) if points >= 20), None)


class Tricks:
    """Three tricks for two, from eight cards in two suits. It changes in place, and holds sets of text."""

    PACK = tuple(rank + suit for suit in "SH" for rank in "2345")
    seats = 2

    def __init__(self):
        self.hands, self.sizes, self.voids = [set(), set()], [0, 0], [set(), set()]
        self.played, self.led, self.taken, self.next = set(), None, [0, 0], 0

    def is_dealing(self):
        return sum(self.sizes) + len(self.played) < 6

    def unseen(self):
        return sorted(set(self.PACK) - self.played - self.hands[0] - self.hands[1])

    def turn(self):
        return "chance" if self.is_dealing() else self.next

    def moves(self):
        hand = self.unseen() if self.is_dealing() else sorted(self.hands[self.next])
        return [card for card in hand if self.led and card[1] == self.led[1]] or hand

    def play(self, card):
        seat, is_dealt = self.next, self.is_dealing()
        self.next = 1 - seat
        self.hands[seat] ^= {card}
        self.sizes[seat] += 1 if is_dealt else -1
        if is_dealt:
            return
        self.played.add(card)
        if self.led is None:
            self.led = card
            return
        self.voids[seat] |= {self.led[1]} - {card[1]}
        self.next = seat if card[1] == self.led[1] and card > self.led else 1 - seat
        self.taken[self.next] += 1
        self.led = None

    def outcome(self):
        return [taken / 3 for taken in self.taken] if sum(self.taken) == 3 else None

    def sees(self, seat, card):
        return seat == self.next or not self.is_dealing()

    def view(self, seat):
        self.hands[1 - seat] = set()

    def redeal(self, seat, rng):
        unseen, size, voids = self.unseen(), self.sizes[1 - seat], self.voids[1 - seat]
        piles = deal(
            unseen, [size, len(unseen) - size], rng, lambda at, it: at or it[1] not in voids
        )
        self.hands[1 - seat] = set(piles[0])

    def picture(self):
        board = Board()
        board.tray("Led", [Piece.card(self.led)] if self.led else [])
        for hand, size in zip(self.hands, self.sizes, strict=True):
            cards = [(card, Piece.card(card)) for card in sorted(hand)]
            board.tray("A hand", cards + [Piece.face_down()] * (size - len(hand)))
        return board


@dataclass(frozen=True)
class Gravity:
    """Three in a row on four columns of four."""

    columns: tuple = ("",) * 4
    ACTIONS = (0, 1, 2, 3)

    def turn(self):
        return sum(map(len, self.columns)) % 2

    def moves(self):
        return [at for at, column in enumerate(self.columns) if len(column) < 4]

    def write_move(self, at):
        return f"{'abcd'[at]}{len(self.columns[at]) + 1}"

    def play(self, at):
        columns = list(self.columns)
        columns[at] += "XO"[self.turn()]
        return type(self)(tuple(columns))

    def outcome(self):
        cells, three = "".join(it.ljust(5) for it in self.columns), "OX"[self.turn()] * 3
        if any(three in cells[first::step] for step in (1, 4, 5, 6) for first in range(step)):
            return 1 - self.turn()
        return None if self.moves() else "draw"

    def picture(self):
        return ["".join(it.ljust(4)[row] for it in self.columns) for row in (3, 2, 1, 0)]
