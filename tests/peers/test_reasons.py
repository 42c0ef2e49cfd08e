"""python-chess replays what the reasons of chess claim."""

import re
from collections import Counter

import chess

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}


def name(board, square):
    return chess.piece_name(board.piece_type_at(square))


def balance(board, side):
    men = board.piece_map().items()
    return sum(VALUES[name(board, at)] * (1 if man.color == side else -1) for at, man in men)


def worth(words):
    men = re.findall(r"(a|\d) (pawn|knight|bishop|rook|queen)", words)
    return sum(VALUES[man] * (1 if count == "a" else int(count)) for count, man in men)


def check(board, line, reason):
    """`board` stands before the line of the side that does it."""
    side, text, boards = board.turn, reason["text"], [board]
    squares = list(map(chess.parse_square, reason["squares"]))
    for move in line:
        boards.append(boards[-1].copy())
        boards[-1].push_uci(move)
    after_own, end = boards[1::2], boards[-1]
    gain = balance(end, side) - balance(board, side)
    assert end.is_checkmate() or gain > 0 or reason["kind"] == "recapture"

    def attacks(it, man, targets):
        return it.color_at(man) == side and all(
            target in it.attacks(man) and it.color_at(target) == (not side) for target in targets
        )

    match reason["kind"]:
        case "material":
            won, _, given = text.rpartition(" wins ")[2].partition(" for ")
            is_recapture = board.peek().to_square == boards[1].peek().to_square
            claim = worth(won) - worth(given)
            return won == "material." or claim == gain or (is_recapture and 0 < claim < gain)
        case "hanging":
            is_free = not boards[1].is_attacked_by(not side, squares[0])
            return is_free and text.endswith(f" {name(board, squares[0])}.")
        case "fork":
            return len(squares) > 2 and any(
                attacks(it, squares[0], squares[1:]) for it in after_own
            )
        case "pin":
            return any(
                it.is_pinned(not side, squares[1]) and attacks(it, squares[0], squares[1:2])
                for it in after_own
            )
        case "skewer":
            man, front, back = squares
            is_between = front in chess.SquareSet(chess.between(man, back))
            is_taken = chess.Move(man, back).uci() in line
            return is_between and is_taken and any(attacks(it, man, [front]) for it in after_own)
        case "discovered-attack":
            return any(
                attacks(it, squares[0], squares[1:])
                and it.peek().from_square in chess.SquareSet(chess.between(*squares))
                for it in after_own
            )
        case "back-rank":
            rank = 7 if side == chess.WHITE else 0
            is_along = {chess.square_rank(square) for square in squares} == {rank}
            return end.is_checkmate() and is_along and squares[0] in end.checkers()
        case "recapture":
            return board.peek().to_square == squares[0] == boards[1].peek().to_square


def test_every_tactic_is_on_the_board(plyworks, tmp_path):
    path, kinds = tmp_path / "games.jsonl", Counter()
    players = ["level:1", "level:2"]
    plyworks("match", "chess", *players, "--games", 40, "--random-plies", 0, "--out", path)
    for game in plyworks("review", path, "--nodes", 1500):
        board = chess.Board()
        for move in game["moves"]:
            before = board.copy()
            board.push_uci(move["move"])
            for reason in move["reasons"]:
                if reason["kind"] in ("allows-win", "misses-win", "terms", "chance"):
                    continue
                is_missed = " misses " in reason["text"]
                start, line = (before, reason["line"]) if is_missed else (board, reason["line"][1:])
                assert check(start, line, reason), (before.fen(), reason)
                kinds[reason["kind"]] += 1
    assert {"material", "hanging", "fork", "pin", "skewer", "discovered-attack"} <= kinds.keys()
