"""Each limit of docs/limits.md: ten times the usual size works, and one past the limit is refused."""

import pytest

KIB, MIB = 1 << 10, 1 << 20
IMPORT = "db import games.db file"
FEN = "4k3/8/8/8/8/8/8/R3K3 w - -"
SGF = "(;GM[Blokus Duo]"
RECORD = (
    '{"format":"plyworks-game","version":1,"game":"connect4","start":null,"players":["a","b"],'
    '"moves":[],"result":"draw","reason":"rules","detail":"%s"}'
)
OPENINGS = "match connect4 random random --games 2 --openings file"


def padded(text, size):
    return text + " " * (size - len(text))


def comments(opening, closing, size):
    return (opening + "x" * (KIB - 4) + closing + "\n") * (size // KIB + size // MIB * 4 + 1)


# For a size, the arguments or else the contents of `file`; then the usual size and the limit.
ARGUMENTS = {
    "spec": (
        lambda n: "best connect4 --nodes 9 --player " + "pvs:name=".ljust(n, "x"),
        200,
        16 * KIB,
    ),
    "memory": (lambda n: f"best connect4 --nodes 9 --player pvs:memory={n}MiB", 16, 2048),
    "threads": (lambda n: f"best chess --nodes 50k --threads {n}", 4, 256),
    "lines": (lambda n: f"best blokus --depth 1 --lines {n}", 5, 1000),
    "depth": (lambda n: f"best chess --nodes 50k --depth {n}", 10, 100),
    "rollouts": (lambda n: f"best connect4 --nodes 50 --player mcts:rollouts={n}", 16, 10_000),
    "players": (lambda n: "match connect4 --games 2 " + "random " * n, 6, 64),
    "games": (lambda n: f"match connect4 random random --games {n}", 1000, 100_000_000),
    "plies": (lambda n: f"match chess random random --games 2 --max-plies {n}", 400, 100_000),
    "population": (lambda n: f"towers evolve --generations 2 --population {n}", 50, 100_000),
    "sums": (
        lambda n: f"train connect4 --rounds 1 --games 100 --match-games 2 --hidden {n}",
        16,
        1024,
    ),
    "board": (lambda n: f"best bacteria:width={n},height={n} --nodes 999", 2.6, 26),
    "bacteria's plies": (
        lambda n: f"best bacteria --from '<<<u/<<<^/^^^^/D>>v g {n}' --nodes 999",
        240,
        10_000,
    ),
    "un-moves": (lambda n: f"best inverse:moves={n} --nodes 999", 80, 10_000),
}
FILES = {
    "PGN tag": (IMPORT, lambda n: f'[Event "{"x" * n}"]\n1. e4 *', 8000, MIB),
    "PGN tags": (
        IMPORT,
        lambda n: "".join(f'[T{i} "x"]\n' for i in range(n)) + "1. e4 *",
        20,
        1000,
    ),
    "PGN comment": (IMPORT, lambda n: "1. e4 {" + "x" * n + "} *", 2000, MIB),
    "PGN nesting": (IMPORT, lambda n: "1. e4 " + "(1. d4 " * n + ")" * n + " *", 10, 200),
    "PGN parts": (IMPORT, lambda n: "Nf3 Nf6 Ng1 Ng8\n" * (n // 4 + 1) + "*", 500, 1_000_000),
    "PGN game": (IMPORT, lambda n: "1. e4 " + comments("{", "}", n) + "*", 50 * KIB, 32 * MIB),
    "SGF value": (IMPORT, lambda n: f"{SGF}C[{'x' * n}])", 2000, MIB),
    "SGF nesting": (IMPORT, lambda n: SGF + "(;C[x]" * n + ")" * (n + 1), 10, 200),
    "SGF parts": (IMPORT, lambda n: SGF + ";\n" * n + ")", 500, 1_000_000),
    "SGF game": (IMPORT, lambda n: SGF + comments(";C[", "]", n) + ")", 50 * KIB, 32 * MIB),
    "record": (IMPORT, lambda n: RECORD % ("x" * (n - len(RECORD) + 2)), 20 * KIB, 32 * MIB),
    "openings": (OPENINGS, lambda n: "4453\n" * n, 50_000, 1_000_000),
    "opening": (OPENINGS, lambda n: padded("4453", n), 100, MIB),
    "tests": ("suite file", lambda n: f"{FEN} D1 15;\n" * n, 1500, 200_000),
    "test": ("suite file", lambda n: padded(f"{FEN} D1 15;", n), 200, 64 * KIB),
    "position to solve": ("solve connect4 file", lambda n: padded("4455", n), 50, 64 * KIB),
    "towers": ("towers score file", lambda n: "slammer@13,11\n" * n, 50, 100_000),
    "plan": ("towers score file", lambda n: padded("slammer@13,11", n), KIB, 16 * MIB),
    "weights": (
        "best connect4 --nodes 9 --player pvs:weights=file",
        lambda n: padded("plyworks-weights 1 connect4\nthreats: 90", n),
        20 * KIB,
        16 * MIB,
    ),
    "book": ("best chess --nodes 9 --player pvs:book=file", int, 16 * MIB, 2000 * MIB),
    "inverse chess's PGN": (
        "show inverse:pgn=file",
        lambda n: padded("1. e4 d5 *\n", n),
        MIB,
        256 * MIB,
    ),
    "network": ("best connect4 --player pvs:net=file", int, None, 32 * MIB),
    "checkpoint": (
        "towers evolve --checkpoint file",
        lambda n: ("plyworks-checkpoint 1\n", n),
        None,
        1024 * MIB,
    ),
}


def write(path, contents):
    """A number stands for so many zeros, and a pair for a text that zeros pad to that length."""
    if isinstance(contents, int):
        contents = "", contents
    text, length = contents if isinstance(contents, tuple) else (contents, None)
    with path.open("w") as file:
        file.write(text)
        file.truncate(length)


def assert_refused(plyworks, args, limit):
    status, _, err = plyworks.run(f"plyworks {args}", patience=20)
    numbers = [limit, limit // KIB, limit // MIB, f"{limit / KIB:.1f}"]
    assert status == 2 and len(err) < 1000, err[:1000]
    assert any(str(number) in err.replace(",", "") for number in numbers if number), err


@pytest.mark.parametrize("name", ARGUMENTS)
def test_an_argument(plyworks, name):
    args, usual, limit = ARGUMENTS[name]
    plyworks.json(args(round(10 * usual)))
    assert_refused(plyworks, args(limit + 1), limit)


@pytest.mark.parametrize("name", FILES)
def test_a_file(plyworks, name):
    args, contents, usual, limit = FILES[name]
    if usual:
        write(plyworks.folder / "file", contents(10 * usual))
        plyworks.json(args)
    write(plyworks.folder / "file", contents(limit + 1))
    assert_refused(plyworks, args, limit)


@pytest.mark.parametrize(
    ("program", "line", "answer", "limit"),
    [
        ("uci", "isready", "readyok", MIB),
        ("gtp", "name", "= Plyworks", MIB),
        ("play connect4 --second human", "moves", "4 3 5 2 6 1 7", 64 * KIB),
    ],
)
def test_a_line_that_is_too_long_spoils_only_itself(plyworks, program, line, answer, limit):
    write(plyworks.folder / "file", "".join(padded(line, n) + "\n" for n in [20_000, limit + 1, 9]))
    _, out, err = plyworks.run(f"plyworks {program} < file", patience=20)
    assert out.count(answer) == 2 and f"longer than {limit} bytes" in out + err


@pytest.mark.parametrize(
    "command", [IMPORT, "review file", "suite file", "solve connect4 file", OPENINGS]
)
def test_a_small_file_that_unpacks_to_gigabytes_is_refused(plyworks, command):
    plyworks.run(
        "head -c 16M /dev/zero | tr '\\0' 1 | gzip > part; for _ in {1..200}; do cat part; done > file"
    )
    assert plyworks.run(f"plyworks {command}", patience=60)[0] == 2
