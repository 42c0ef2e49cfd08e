"""The page and the command line, for games of your own."""

import contextlib
import os
import signal
import sys
import webbrowser
from typing import NoReturn

from . import _native
from ._game import Game, OwnGame
from ._rules import Book, Rules


def _books(games: tuple[Game | Rules, ...]) -> list[Book]:
    books = []
    for game in map(Game, games):
        if not isinstance(game, OwnGame):
            raise TypeError("give the positions of your own games, or none for those of Plyworks")
        books.append(Book(game._book.start))
    return books


def serve(*games: Game | Rules, port: int | None = None, open_browser: bool = True) -> None:
    """Plays some games of your own in the browser, or with none those of Plyworks, until Ctrl-C.

    The port is 7597, or any if that is taken. An exception in a game's code ends the server.
    """

    def announce(address: str) -> None:
        print(f"Plyworks is at {address} (Ctrl-C ends it)", flush=True)
        if open_browser:
            webbrowser.open(address)

    with contextlib.suppress(KeyboardInterrupt):
        _native.serve(_books(games), port, announce)


def run(program: str, books: list[Book]) -> int:
    # Python would keep Ctrl-C to itself until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command([program, *sys.argv[1:]], books)


def main(*games: Game | Rules) -> NoReturn:
    """Makes your script the `plyworks` command for some games of your own, and exits."""
    sys.exit(run(os.path.basename(sys.argv[0]), _books(games)))
