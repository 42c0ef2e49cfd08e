"""The contest's protocol over a terminal pair, and the real firmware in simavr."""

import json
import os
import subprocess
import sys
import tty
from pathlib import Path

import pytest
from conftest import TARGET

FIRMWARE = TARGET / "firmware"
CONTEST = "blokus:rules=contest"
# The Mega 2560's stock bootloader, from Debian's arduino-core-avr.
BOOTLOADER = Path(
    "/usr/share/arduino/hardware/arduino/avr/bootloaders/stk500v2/stk500boot_v2_mega2560.hex"
)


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


def simulated(image):
    """The spec of a simulated Mega, which starts from reset in its bootloader."""
    assert BOOTLOADER.exists(), "arduino-core-avr is not installed"
    return f'serial:cmd="{FIRMWARE / "simulator"}",arg="{FIRMWARE / image}",arg={BOOTLOADER}'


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
    player, out = board(sys.executable, "-c", script) + ",square=5,boot=1ms", tmp_path / "out.jsonl"
    [result] = plyworks("match", CONTEST, player, "corners", "--games", 2, "--out", out)
    assert result["forfeits"] == 2
    assert records(out)[0]["reason"] == reason
    assert detail in records(out)[0]["detail"]


def test_a_port_is_left_silent_each_time_that_it_is_opened(plyworks, board, tmp_path):
    script = """
import os
while byte := os.read(0, 1):
    os.write(1, {b"0": b"1XY", b"2": b"zzzz", b"3": b"zzzz"}.get(byte, b""))
    if byte in b"23":
        os.read(0, 1 if byte == b"2" else 5)
"""
    player, log = board(sys.executable, "-c", script), tmp_path / "log.txt"
    [result] = plyworks("match", CONTEST, player, "corners", "--games", 2, "--log", log)
    assert result["forfeits"] == 2
    lines = [line.split() for line in log.read_text().splitlines()]
    # The port is opened at the start, and again after the forfeit.
    opened = [0.0, next(float(line[0]) for line in lines if line[2:] == ["<", "zzzz"])]
    sent = [float(line[0]) for line in lines if line[2] == ">"]
    assert all(min(time for time in sent if time > start) > start + 1.5 for start in opened)


def test_a_port_that_is_in_use_is_an_error_and_no_forfeit(plyworks, board):
    player = board(plyworks.path, "serial", "--player", "corners")
    command = [plyworks.path, "match", CONTEST, player, "random", "--concurrency", "2"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (run.returncode, run.stdout) == (2, "") and "cannot open the serial port" in run.stderr


@pytest.mark.parametrize(
    ("image", "game"), [("blokus.elf", CONTEST), ("blokus.elf", "blokus"), ("greedy.elf", CONTEST)]
)
def test_the_firmware_plays_in_time_and_memory(plyworks, tmp_path, image, game):
    out, log = tmp_path / "out.jsonl", tmp_path / "log.txt"
    match = ["match", game, simulated(image), "random", "--games", 2, "--concurrency", 2]
    [result] = plyworks(*match, "--out", out, "--log", log)
    assert (result["wins"], result["forfeits"]) == (2, 0)
    seconds = [move.get("seconds", 0) for game in records(out) for move in game["moves"]]
    assert 0.9 < max(seconds) < 0.95
    answers = [line.split(" < ")[1] for line in log.read_text().splitlines() if " < " in line]
    assert 1000 < max(int(answer.split()[1]) for answer in answers) < 6 * 1024


def test_a_bootloader_that_was_spoken_to_is_outwaited(plyworks):
    chip = simulated("blokus.elf") + ",boot=1ms"
    match = ["match", CONTEST, chip, "random", "--games", 2, "--max-plies", 2]
    assert plyworks(*match)[0]["forfeits"] == 0
    # Greeted without a long enough pause, it never leaves.
    match[2] += ",startup=4s"
    assert plyworks(*match)[0]["forfeits"] == 2


def test_the_firmware_starts_again_after_each_forfeit(plyworks, tmp_path):
    chip, out = simulated("blokus.elf") + ",limit=100ms,startup=1s", tmp_path / "out.jsonl"
    plyworks("match", CONTEST, chip, "random", "--games", 4, "--out", out)
    # Each time it is greeted and asked for a move, which it cannot find so soon.
    assert [game["detail"] for game in records(out)] == [
        "it had sent 0 of 4 bytes after 100.0ms"
    ] * 4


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
