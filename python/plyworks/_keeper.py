"""A process that opens a database on this one's behalf.

The system ties file locks to a process. With Python's SQLite and ours in the same one, neither would
see the other's locks, and either would drop them by closing the file. So ours runs in a child.
"""

import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from . import _native
from ._game import Game, OwnGame

_SERVE = "import sys; sys.path.append(sys.argv[1]); from plyworks._keeper import serve; serve()"


class Keeper:
    """Passes calls to the `_native.Store` of a path. Its process starts with the first call."""

    def __init__(self, path: str, games: Iterable[Game] = ()) -> None:
        self._path, self._lock = os.path.abspath(path), threading.Lock()
        self._child: _Child | None = None
        self.games: dict[str, OwnGame] = {}
        """The games in Python whose rules it has, by their names."""
        for game in games:
            self.teach(game)

    def teach(self, game: Game) -> None:
        if isinstance(game, OwnGame):
            self.games = self.games | {game._book.name: game}

    def call(self, method: str, *args: object) -> Any:
        with self._lock:
            if self._child is None or self._child.parent != os.getpid():
                self._child = _Child(self._path)
            try:
                result, error, trace = self._child.ask(self.games, (os.getcwd(), method, args))
            except BaseException:
                self._child.abandon()
                self._child = None
                raise
        if error is not None:
            raise error from (_ChildTraceback(trace) if trace else None)
        return result

    def close(self) -> None:
        with self._lock:
            if self._child is not None:
                self._child.close()
            self._child = None


class _ChildTraceback(Exception):
    """Where a game's own code raised an exception in the child."""


def _pickler(games: object) -> Any:
    """Unlike `pickle`, `cloudpickle` can send a class that a script or a notebook defines."""
    return importlib.import_module("cloudpickle") if games else pickle


class _Child:
    def __init__(self, path: str) -> None:
        packages = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        self.parent, self._path = os.getpid(), path
        self._games: dict[str, OwnGame] = {}
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-c", _SERVE, packages, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the parent to act on.
        )
        self.close = weakref.finalize(self, _end, self._process, self.parent)

    def ask(self, games: dict[str, OwnGame], request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        news = list(games.values()) if games and games is not self._games else None
        # The child needs the path before it can load the rest.
        message = pickle.dumps(
            (sys.path if games else None, _pickler(games).dumps((news, request)))
        )
        self._games = games
        try:
            self._process.stdin.write(message)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, BrokenPipeError) as error:
            raise OSError(f"the process that kept {self._path} has ended") from error

    def abandon(self) -> None:
        """Stops the call that is under way, without waiting for the database to close."""
        self._process.terminate()
        threading.Thread(target=self.close).start()


def _end(process: "subprocess.Popen[bytes]", parent: int) -> None:
    if os.getpid() == parent:
        # A fork may hold the pipe open, so its end is not enough of a sign.
        with suppress(OSError):
            process.communicate(pickle.dumps(None))


_shared: "weakref.WeakValueDictionary[object, Keeper]" = weakref.WeakValueDictionary()


def shared(path: str) -> Keeper:
    """One keeper for all the players that learn from a database."""
    file = os.stat(path).st_ino if os.path.exists(path) else None
    keeper = _shared.setdefault((os.getpid(), os.path.abspath(path), file), Keeper(path))
    keeper.call("open")
    return keeper


def serve() -> None:
    """The child's side: answers calls until there are no more."""
    store, requests, answers = _native.Store(sys.argv[2], []), sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A game may print.
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError):
        while message := pickle.load(requests):
            path, request = message
            sys.path = path or sys.path
            answer: tuple[object, Exception | None, str]
            try:
                games, (folder, method, args) = pickle.loads(request)
                os.chdir(folder)
                if games:
                    store = _native.Store(sys.argv[2], [game._book for game in games])
                # A reader can be ended at any moment, but a writer should close the file first.
                handler = signal.default_int_handler if method.startswith("add") else signal.SIG_DFL
                signal.signal(signal.SIGTERM, handler)
                answer = getattr(store, method)(*args), None, ""
            except Exception as error:  # noqa: BLE001 (the parent raises it)
                is_games = len(traceback.extract_tb(error.__traceback__)) > 1
                answer = None, error, traceback.format_exc() if is_games else ""
            answers.write(_pickler(path).dumps(answer))
            answers.flush()
