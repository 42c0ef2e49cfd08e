"""Lets specialists play the bare games as `pipe` players: `bridges.py GAME PROGRAM`."""

import json
import subprocess
import sys


class Engine:
    """A program that answers lines."""

    def __init__(self, *command: str) -> None:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def ask(self, request: str, *answers: str) -> list[str]:
        """The words of the first line that begins as one of the answers."""
        print(request, file=self.input, flush=True)
        return next(line for line in self.output if line.startswith(answers)).split()


class Rhino(Engine):
    """gtp-rhino at level 4."""

    def __init__(self, program: str) -> None:
        super().__init__(program, "--level=4")

    def move(self, played: list[str], _seconds: float) -> str:
        self.ask("clear_board", "=")
        colours = ("black", "white")
        for ply, move in enumerate(played):
            if move != "pass":
                assert self.ask(f"play {colours[ply % 2]} {move}", "=", "?") == ["="]
        return self.ask(f"genmove {colours[len(played) % 2]}", "=", "?")[1].lower()


class Fairy(Engine):
    """Fairy-Stockfish at Breakthrough."""

    def __init__(self, program: str) -> None:
        super().__init__(program)
        self.ask("uci", "uciok")
        self.ask("setoption name UCI_Variant value breakthrough\nisready", "readyok")

    def move(self, played: list[str], seconds: float) -> str:
        position = f"position startpos moves {' '.join(played)}"
        return self.ask(f"{position}\ngo movetime {round(1000 * seconds)}", "bestmove")[1]


if __name__ == "__main__":
    engine = Rhino(sys.argv[2]) if sys.argv[1] == "othello" else Fairy(sys.argv[2])
    for line in sys.stdin:
        request = json.loads(line)
        if request["ask"] == "ready":
            print("ready", flush=True)
        elif len(request["moves"]) == 1:
            print("move", request["moves"][0], flush=True)
        else:
            print("move", engine.move(request["played"], request["time"]), flush=True)
