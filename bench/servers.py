"""Lets peers that are slow to start play as `pipe` players, whose process lasts only one game.

`servers.py openspiel` or `servers.py gnubg PROGRAM HOME` prints a port, and serves until its input
ends. `relay.py PORT` is then the player.
"""

import asyncio
import atexit
import base64
import json
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

Request = dict[str, Any]
RANKS, SUITS = "23456789TJQKA", "CDHS"
PACK = [rank + suit for rank in RANKS for suit in SUITS]
PENALTIES = {card for card in PACK if card[1] == "H" or card == "QS"}


def fibs_board(position_id: str, roll: str) -> str:
    """A match to one point, as the FIBS server shows it to the side on roll."""
    bits = "".join(f"{byte:08b}"[::-1] for byte in base64.b64decode(position_id + "=="))
    counts = [len(men) for men in bits.split("0")]
    other, own = counts[:25], counts[25:50]
    points = [-other[24], *(own[at] - other[23 - at] for at in range(24)), own[24]]
    turn, cube, way = [1, *roll, 0, 0], [1, 1, 1, 0], [1, -1, 0, 25]
    men = [15 - sum(own), 15 - sum(other), own[24], other[24]]
    fields = ["board", "own", "other", 1, 0, 0, *points, *turn, *cube, *way, *men, 2, 0, 0, 0]
    return ":".join(map(str, fields))


def gnubg_player(program: str, home: str) -> Callable[[Request], str]:
    """GNU Backgammon, judging each play by its network alone."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    commands = f"set evaluation chequerplay evaluation plies 0\nexternal {host}:{port}\n"
    command, pipe = [program, "-t", "-q", "-r"], subprocess.PIPE
    gnubg = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env={"HOME": home})
    assert gnubg.stdin and gnubg.stdout
    print(commands, file=gnubg.stdin, flush=True)
    atexit.register(gnubg.kill)
    next(line for line in gnubg.stdout if "Waiting for a connection" in line)
    stream = socket.create_connection((host, port)).makefile("rw")

    def move(request: Request) -> str:
        board = fibs_board(request["position"].split(":")[0], request["played"][-1])
        print(board, file=stream, flush=True)
        return ",".join(stream.readline().strip("\0").split())

    return move


def follow(plays: list[str]) -> tuple[list[int], list[set[str]]]:
    """Who played each card of Hearts and who is next, from the first leader; and what each lacks."""
    seats, lacks = [0], [set[str]() for _ in range(4)]
    for ply, card in enumerate(plays):
        trick, seat = plays[ply - ply % 4 : ply + 1], seats[ply]
        if card[1] != trick[0][1]:
            lacks[seat] |= {other for other in PACK if other[1] == trick[0][1]}
        if ply < 4 and card in PENALTIES:
            lacks[seat] |= set(PACK) - PENALTIES
        if len(trick) == 1 and card[1] == "H" and not PENALTIES & set(plays[:ply]):
            lacks[seat] |= {other for other in PACK if other[1] != "H"}
        best = max((other for other in trick if other[1] == trick[0][1]), key=PACK.index)
        seats.append(seats[ply - 3 + trick.index(best)] if len(trick) == 4 else (seat + 1) % 4)
    return seats, lacks


def some_deal(own: list[str], plays: list[str]) -> list[list[str]]:
    """Four hands that fit what the seat to move has seen."""
    seats, lacks = follow(plays)
    unseen = [card for card in PACK if card not in own + plays]
    unseen.sort(key=lambda card: -sum(card in cards for cards in lacks))
    while True:
        hands = [
            [card for ply, card in enumerate(plays) if seats[ply] == seat] for seat in range(4)
        ]
        hands[seats[-1]] = own
        for card in unseen:
            room = [(13 - len(hands[seat])) * (card not in lacks[seat]) for seat in range(4)]
            if not any(room):
                break
            random.choices(hands, room)[0].append(card)
        else:
            return hands


def openspiel_player() -> Callable[[Request], str]:
    """OpenSpiel's ISMCTS at Hearts without a pass. It has no clock, so it is given the simulations
    that fitted the time when last so many cards had been played."""
    import pyspiel

    game, rates = pyspiel.load_game("hearts"), dict[int, float]()
    # Our rewards span 1, so the constant that suits them is scaled to its own.
    exploration = 0.7 * (game.max_utility() - game.min_utility())

    def move(request: Request) -> str:
        dealt, plays = request["played"][:52], request["played"][52:]
        hands = some_deal([card for card in dealt if card != "?"], plays)
        state = game.new_initial_state()
        state.apply_action(0)
        for card in [card for cards in zip(*hands, strict=True) for card in cards] + plays:
            state.apply_action(PACK.index(card))
        count, seed = max(int(rates.get(len(plays), 1e4) * request["time"]), 20), request["seed"]
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed % 2**31)
        start = time.perf_counter()
        action = pyspiel.ISMCTSBot(seed % 2**31, rollouts, exploration, count).step(state)
        rates[len(plays)] = count / (time.perf_counter() - start)
        return PACK[int(action)]

    return move


async def serve(move: Callable[[Request], str]) -> None:
    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async for line in reader:
            request = json.loads(line)
            if request["ask"] == "ready":
                answer = "ready"
            else:
                moves = request["moves"]
                answer = f"move {moves[0] if len(moves) == 1 else move(request)}"
            writer.write(f"{answer}\n".encode())
        writer.close()

    server = await asyncio.start_server(talk, "127.0.0.1", 0, limit=1 << 20)
    print("port", server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(
        serve(gnubg_player(*sys.argv[2:]) if sys.argv[1] == "gnubg" else openspiel_player())
    )
