"""Chess against python-chess and pgn-extract."""

import io
import os
import random
import shutil
import subprocess

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import pytest

FILES = {
    "games": ["ecc2018", "lichess-2025-05", "morphy-bom-crlf"],
    "awkward": [
        "anastasian-lewis",
        "castling-zeros",
        "chessbase-empty-line",
        "cutechess-fischerrandom",
        "lichess-clk-eval",
        "odds-latin1",
        "rav_alternative",
        "uci-moves",
        "utf8-bom",
    ],
}


def decode(line):
    """One of the files mixes encodings."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("latin-1")


def read_games(path):
    text = io.StringIO("\n".join(map(decode, path.read_bytes().splitlines())))
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert games and not any(game.errors for game in games)
    return games


def assert_holds(ours, theirs):
    """Every move, comment and glyph of their tree is in ours."""
    pairs = [(ours, theirs)]
    while pairs:
        ours, theirs = pairs.pop()
        assert ours.move == theirs.move and ours.nags >= theirs.nags
        assert " ".join(theirs.comment.replace("{", "(").split()) in ours.comment
        assert len(ours.variations) >= len(theirs.variations)
        pairs.extend(zip(ours.variations, theirs.variations, strict=False))


def assert_pgn_extract_agrees(path):
    program = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games")
    assert program, "pgn-extract is not installed"
    copy = path.with_name("extracted.pgn")
    # Without -C it leaves an empty line after a first comment, where python-chess ends the game.
    command = [program, "-s", "-C", "--allownullmoves", "-o", copy, path]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
    ours, theirs = ([list(game.mainline_moves()) for game in read_games(p)] for p in (path, copy))
    assert ours == theirs


@pytest.mark.parametrize("seed", range(40))
def test_random_games_have_the_same_positions_moves_and_ends(plyworks, seed):
    dice, number = random.Random(seed), seed * 23 if seed % 2 else None
    board = chess.Board() if number is None else chess.Board.from_chess960_pos(number)
    game, moves, over = "chess" if number is None else f"chess:chess960={number}", [], False
    while not over:
        moves.append(board.san_and_push(dice.choice(list(board.legal_moves))))
        over = board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
        if over or board.ep_square or len(moves) % 25 == 0:
            winner = ["first", "second"][board.turn] if board.is_checkmate() else "draw"
            [shown] = plyworks("show", game, "--moves", " ".join(moves))
            assert (shown["position"], shown["outcome"]) == (board.fen(), winner if over else None)
            assert over or sorted(shown["moves"]) == sorted(map(board.uci, board.legal_moves))


@pytest.mark.parametrize("name", [f"{kind}/{name}" for kind in FILES for name in FILES[kind]])
def test_real_games_are_read_and_written_whole(plyworks, data, tmp_path, name):
    source, written = data / f"chess/{name}.pgn", tmp_path / "notes.pgn"
    plyworks("review", source, "--player", "alphabeta", "--depth", 1, "--out", written)
    for ours, theirs in zip(read_games(written), read_games(source), strict=True):
        assert ours.board() == theirs.board()
        assert list(ours.mainline_moves()) == list(theirs.mainline_moves())
        assert_holds(ours, theirs)
        for tag in set(theirs.headers) - {"Variant", "FEN", "SetUp"}:
            assert ours.headers[tag] == theirs.headers[tag]
    assert_pgn_extract_agrees(written)


@pytest.mark.parametrize("game", ["chess", "chess:chess960=77"])
def test_a_match_is_written_in_standard_notation(plyworks, tmp_path, game):
    path = tmp_path / "match.pgn"
    plyworks("match", game, "pvs", "random", "--games", 40, "--nodes", 50, "--out", path)
    words = iter(path.read_text().split())
    for played in read_games(path):
        assert played.end().board().result(claim_draw=True) == played.headers["Result"]
        assert all(node.san() in words for node in played.mainline())
    assert_pgn_extract_agrees(path)


@pytest.mark.parametrize("board", [chess.Board(), chess.Board.from_chess960_pos(3)])
def test_the_engine_plays_and_analyses_under_python_chess(plyworks, board, caplog):
    with chess.engine.SimpleEngine.popen_uci(plyworks.path) as engine:
        engine.configure({"Hash": 4, "Threads": 2, "Move Overhead": 5})
        lines = engine.analyse(board, chess.engine.Limit(depth=5), multipv=3)
        assert len({line["pv"][0] for line in lines}) == 3
        while not board.is_game_over():
            limit = chess.engine.Limit(white_clock=0.2, black_clock=0.2)
            board.push(engine.play(board, limit, ponder=True, info=chess.engine.INFO_ALL).move)
    assert not caplog.records


def test_the_book_is_read_as_python_chess_reads_it(plyworks, data):
    path, board, found = data / "chess/lasker-trap.bin", chess.Board(), 0
    line = "d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2 fxg1=N+"
    with chess.polyglot.open_reader(path) as book:
        for move in line.split():
            player = f'pvs:depth=1,book="{path}"'
            [report] = plyworks("best", "chess", "--from", board.fen(), "--player", player)
            listed = [entry.move.uci() for entry in book.find_all(board)]
            assert (report["source"] == "book") == bool(listed)
            assert not listed or report["move"] in listed
            found += bool(listed)
            board.push_san(move)
    assert found == 7
