"""The contest's protocol over a terminal pair, and the real firmware in simavr."""

import json
import os
import subprocess
import sys
import tty

import pytest
from conftest import TARGET

FIRMWARE = TARGET / "firmware"
CONTEST = "blokus:rules=contest"


@pytest.fixture
def port():
    """A serial port's name, and its other end."""
    far, near = os.openpty()
    tty.setraw(near)
    yield os.ttyname(near), far
    os.close(far)
    os.close(near)


@pytest.fixture
def board(port):
    """Starts a program at the far end of a port, and gives the spec that plays it."""
    started = []

    def start(*command):
        started.append(subprocess.Popen(command, stdin=port[1], stdout=port[1]))
        return f"serial:port={port[0]}"

    yield start
    for program in started:
        program.kill()
        program.wait()


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_desktop_plays_both_ends(plyworks, board):
    player = board(plyworks.path, "serial", "--nodes", "2000") + ",limit=20s"
    [result] = plyworks("match", CONTEST, player, "random", "--games", 6)
    assert (result["wins"], result["forfeits"]) == (6, 0)


def test_the_desktop_answers_on_a_port(plyworks, port):
    command = [plyworks.path, "serial", "--port", port[0], "--player", "corners"]
    with subprocess.Popen(command) as program:
        os.write(port[1], b"2A")
        reply = b""
        while len(reply) < 4:
            reply += os.read(port[1], 4)
        program.kill()
    assert reply == b"abu0"


@pytest.mark.parametrize(
    ("reply", "reason", "detail"),
    [
        ("56", "time", "2 of 4 bytes"),
        ("zzzz", "illegal", "not a move's code"),
        ("abu0", "illegal", "does not cover its square"),
        ("56u0", "illegal", "overlaps"),
    ],
)
def test_a_bad_reply_forfeits(plyworks, board, tmp_path, reply, reason, detail):
    script = f"""
import os
while byte := os.read(0, 1):
    if byte in b"234":
        os.read(0, {{b"2": 1, b"3": 5, b"4": 4}}[byte])
        os.write(1, b"{reply}\\r\\n")
    elif byte == b"0":
        os.write(1, b"1XY")
"""
    player, out = board(sys.executable, "-c", script) + ",square=5", tmp_path / "out.jsonl"
    [result] = plyworks("match", CONTEST, player, "corners", "--games", 2, "--out", out)
    assert result["forfeits"] == 2
    assert records(out)[0]["reason"] == reason
    assert detail in records(out)[0]["detail"]


@pytest.mark.parametrize(
    ("image", "game"), [("blokus.elf", CONTEST), ("blokus.elf", "blokus"), ("greedy.elf", CONTEST)]
)
def test_the_firmware_plays_in_time_and_memory(plyworks, tmp_path, image, game):
    out, log = tmp_path / "out.jsonl", tmp_path / "log.txt"
    chip = f'serial:cmd="{FIRMWARE / "simulator"}",arg="{FIRMWARE / image}"'
    match = ["match", game, chip, "random", "--games", 2, "--concurrency", 2]
    [result] = plyworks(*match, "--out", out, "--log", log)
    assert (result["wins"], result["forfeits"]) == (2, 0)
    seconds = [move.get("seconds", 0) for game in records(out) for move in game["moves"]]
    assert 0.9 < max(seconds) < 0.95
    answers = [line.split(" < ")[1] for line in log.read_text().splitlines() if " < " in line]
    assert 1000 < max(int(answer.split()[1]) for answer in answers) < 6 * 1024


def test_the_firmware_outlives_noise():
    def replies(*steps):
        lines = "".join(f"{count} 1000000 {sent.hex()}\n" for count, sent in [(0, b""), *steps])
        command = [FIRMWARE / "simulator", FIRMWARE / "blokus.elf"]
        run = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
        return [bytes.fromhex("".join(line.split()[2:])) for line in run.stdout.splitlines()]

    noise = bytes(range(256)) + b"25" + bytes(range(255, 0, -1)) + b"3A11j0" + b"2A456u"
    [*_, name, first, second] = replies((0, noise), (0, b""), (3, b"0"), (4, b"25"), (4, b"455a0"))
    assert [name, first, second] == replies((3, b"0"), (4, b"25"), (4, b"40000"))[1:]
    assert (name, len(first), len(second)) == (b"1PW", 4, 4)
