"""The terminal's games, on a real pseudo-terminal whose screen pyte keeps."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time

import pyte
import pytest

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


class Terminal:
    def __init__(self, command):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream, self.written = pyte.ByteStream(self.screen), b""
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color"},
        )

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def read(self, seconds):
        if select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 1 << 16)
            self.written += data
            self.stream.feed(data)

    def expect(self, text, after=""):
        os.write(self.master, after.encode())
        deadline = time.monotonic() + 30
        while text not in "\n".join(self.screen.display):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read(0.1)

    def assert_restored(self):
        while self.process.poll() is None:
            self.read(0.1)
        self.read(0.1)
        assert (self.process.returncode, termios.tcgetattr(self.slave)) == (0, self.modes)
        assert self.written.rfind(b"\x1b[?1049l") > self.written.rfind(b"\x1b[?1049h")


@pytest.fixture
def terminal(plyworks):
    started = []
    yield lambda *args: started.append(Terminal([plyworks.path, *args])) or started[-1]
    for each in started:
        each.process.kill()


def test_a_game_by_cursor_and_typing_is_saved_and_replayed(terminal, plyworks, tmp_path):
    game = terminal("play", "chess", "--second", "human")
    game.expect("White to move")
    game.expect("1. f3", after="f3\r")
    game.expect("f3  e5", after=UP * 5 + "\r" + DOWN * 2 + "\r")
    game.expect("error:", after="e5\r")
    game.expect("2. g4", after="g4\r")
    game.expect("Hint: There is a forced win.", after="?")
    game.expect("Hint: Look at d8.", after="?")
    game.expect("Hint: Qh4#", after="?")
    game.expect("Black wins", after="Qh4\r")
    game.expect("Saved", after=f"save {tmp_path}/game.pgn\r")
    os.write(game.master, b"quit\r")
    game.assert_restored()

    again = terminal("play", "chess", "--second", "human", "--load", tmp_path / "game.pgn")
    again.expect("Black wins")
    again.expect("Black to move", after="<")
    again.expect("Black wins", after=">")
    [review] = plyworks("review", tmp_path / "game.pgn", "--depth", 3)
    assert [move["move"] for move in review["moves"]] == ["f2f3", "e7e5", "g2g4", "d8h4"]


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("connect4", RIGHT + "\r"),
        ("blokus", "\t \r"),
        ("bacteria:width=26,height=26", "\r"),
        ("inverse", "\r\t\r\r"),
    ],
)
def test_each_game_takes_the_cursor_and_survives_a_resize(terminal, game, keys):
    screen = terminal("play", game, "--level", 1, "--seed", 1)
    screen.expect("to move")
    screen.expect(" plays ", after=keys)
    for size in [(1, 1), (20, 5), (200, 60), (80, 24)]:
        screen.resize(*size)
        time.sleep(0.1)
        screen.read(0)
    screen.expect("take back your last move", after="help\r")
    os.write(screen.master, b"\x03")
    screen.assert_restored()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal_while_players_are_watched(terminal, number):
    screen = terminal("play", "connect4", "--first", "level:2", "--second", "mcts:time=50s")
    screen.expect("thinks of")
    screen.process.send_signal(number)
    screen.assert_restored()


def test_a_plan_of_towers_is_replayed(terminal):
    screen = terminal("towers", "replay", "slammer@13,5")
    screen.expect("[SL]")
    screen.expect("the end", after="++++")
    os.write(screen.master, b"q")
    screen.assert_restored()


def test_a_game_without_a_grid_offers_its_moves_in_turn(plyworks):
    sticks = os.path.join(os.path.dirname(plyworks.path), "examples/sticks")
    game = Terminal([sticks, "play", "sticks", "--second", "human"])
    game.expect("Enter plays take-1")
    game.expect("Enter plays take-3", after=RIGHT + UP)
    game.expect("| 18", after="\r")
    game.expect("| 16", after="TAKE2\r")
    os.write(game.master, b"quit\r")
    game.assert_restored()


def test_backgammon_is_played_a_man_at_a_time(terminal):
    start = "4HPwATDgc/ABMA:MAEmAAAAAAAE"
    game = terminal("play", "backgammon", "--from", start, "--second", "human")
    game.expect("Enter moves 24/20")
    game.expect("White 163,", after="\r")
    game.expect("White 167,", after="\x7f")
    game.expect("White 166,", after="6/5\r")
    game.expect("Enter plays 13/9,6/5", after="13/9\r")
    game.expect("Black to move", after="\r")


def test_a_whole_hand_and_both_pip_counts_fit_the_screen(terminal):
    deal = "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83"
    hearts = terminal("play", "hearts", "--from", deal)
    for card in ["AS", "KS", "TS", "KH", "7H", "5H", "JD", "4D", "AC", "7C", "6C", "5C", "2C"]:
        hearts.expect(card)
    backgammon = terminal("play", "backgammon:gammons=on", "--second", "human")
    backgammon.expect("Black 167")
    terminal("play", "hearts").expect("chance: the deal")
