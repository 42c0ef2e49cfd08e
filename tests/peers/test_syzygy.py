"""Tablebases, against python-chess's reading of the same files."""

import random
import shutil
import subprocess

import chess
import chess.engine
import chess.pgn
import chess.syzygy
import pytest

ONE_NODE = chess.engine.Limit(nodes=1)


@pytest.fixture
def folder(data):
    return data / "chess/syzygy"


@pytest.fixture
def tables(folder):
    with chess.syzygy.open_tablebase(folder) as tables:
        yield tables


@pytest.fixture
def engine(plyworks, folder):
    with chess.engine.SimpleEngine.popen_uci(plyworks.path) as engine:
        engine.configure({"SyzygyPath": str(folder), "UCI_ShowWDL": True, "Hash": 1})
        yield engine


def random_board(name, rng):
    """Half of them have their men near a long diagonal, where a table's mirroring has most cases."""
    while True:
        board, first = chess.Board(None), rng.choice(chess.COLORS)
        men = [(man, first == (side == 0)) for side in (0, 1) for man in name.split("v")[side]]
        squares = rng.choice([range(64), [*range(0, 64, 9), 7, 14, 10, 17, 33, 51]])
        for square, (man, colour) in zip(rng.sample(squares, len(men)), men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man if colour else man.lower()))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            return board


def dtz_after(tables, board, move):
    after = board.copy()
    after.push(move)
    if after.is_checkmate():
        return 1
    if board.is_zeroing(move):
        return -tables.probe_wdl(after) // 2
    dtz = -tables.probe_dtz(after)
    return dtz + (dtz > 0) - (dtz < 0)


def test_each_move_has_the_result_and_distance_that_python_chess_reads(engine, tables, folder):
    rng, compared = random.Random(1), 0
    names = sorted(path.stem for path in folder.glob("*.rtbw") if path.stat().st_size > 80)
    for name in names * 15:
        board = random_board(name, rng)
        move = rng.choice(list(board.legal_moves))
        try:
            dtz = dtz_after(tables, board, move)
        except chess.syzygy.MissingTableError:
            continue
        score = engine.analyse(board, ONE_NODE, root_moves=[move])["score"].relative
        expected = (20_000 if dtz > 0 else -20_000) - dtz if dtz else 0
        assert score.score(mate_score=20_000) == expected, (board.fen(), move)
        compared += 1
    assert compared > 150


@pytest.mark.parametrize("name", ["KRvK", "KPvK", "KQvKR", "KRvKN"])
def test_a_win_is_converted_within_fifty_moves_with_hardly_a_search(engine, tables, name):
    rng = random.Random(2)
    board = max((random_board(name, rng) for _ in range(200)), key=tables.probe_dtz)
    winner, board.halfmove_clock = board.turn, 95 - tables.probe_dtz(board)
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        board.push(engine.play(board, chess.engine.Limit(depth=1)).move)
    assert board.is_checkmate()
    assert board.outcome().winner == winner


def test_a_win_that_comes_too_late_is_a_draw(engine):
    board = chess.Board("8/8/8/3k4/8/8/1R6/1K6 w - - 0 1")
    assert engine.analyse(board, ONE_NODE)["wdl"].relative == chess.engine.Wdl(1000, 0, 0)
    board.halfmove_clock = 85
    assert engine.analyse(board, ONE_NODE)["wdl"].relative == chess.engine.Wdl(0, 1000, 0)


def test_the_search_sees_a_capture_that_leads_into_the_tables(engine):
    info = engine.analyse(
        chess.Board("1r2k3/8/8/3n4/8/8/8/K2Q4 w - - 0 1"), chess.engine.Limit(depth=3)
    )
    assert (info["pv"][0].uci(), info["score"].relative.score()) == ("d1d5", 19_999)
    assert info["tbhits"] > 0


def cut(data):
    return data[: len(data) // 128 * 64 + 16]


def flip(data):
    return data[:5000] + bytes([data[5000] ^ 1]) + data[5001:]


@pytest.mark.parametrize("file", ["KRvKP.rtbw", "KRvKP.rtbz"])
@pytest.mark.parametrize("damage", [None, cut, flip, lambda _: b"", lambda it: bytes(len(it))])
def test_a_missing_or_damaged_table_is_named_and_play_goes_on(
    plyworks, folder, tmp_path, file, damage
):
    shutil.copytree(folder, tmp_path / "a", ignore=lambda *_: [file], copy_function=shutil.copyfile)
    (tmp_path / "b").mkdir()
    if damage:
        (tmp_path / "b" / file).write_bytes(damage((folder / file).read_bytes()))
    position = "8/8/8/8/4k3/3p4/8/1K5R w - - 3 9"
    commands = f"setoption name SyzygyPath value a:b\nposition fen {position}\ngo nodes 200\n"
    run = subprocess.run(
        [plyworks.path], input=commands, capture_output=True, text=True, check=True, cwd=tmp_path
    )
    assert (f"{file} is damaged" in run.stdout) == bool(damage)
    assert f"{file} is missing or damaged" in run.stdout
    assert chess.Board(position).parse_uci(run.stdout.split("bestmove ")[1].split()[0])


def test_a_match_ends_as_the_tables_say(plyworks, tables, folder, tmp_path):
    rng = random.Random(3)
    boards = [random_board(name, rng) for name in ["KPvK", "KRvKB", "KQvKR", "KRvKR"] * 10]
    (tmp_path / "starts.epd").write_text("".join(board.fen() + "\n" for board in boards))
    match = ["match", "chess", "random", "random", "--games", 80, "--syzygy", folder]
    plyworks(*match, "--openings", tmp_path / "starts.epd", "--out", tmp_path / "games.pgn")
    with open(tmp_path / "games.pgn", encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    results = [game.headers["Result"] for game in games]
    ends = [game.end().board() for game in games]
    for_white = [tables.probe_wdl(end) * (1 if end.turn else -1) for end in ends]
    assert results == [{2: "1-0", 0: "1/2-1/2", -2: "0-1"}[wdl] for wdl in for_white]
    assert len(set(results)) == 3
    assert not any(game.variations for game in games)
