"""Games, evaluators and players that are written in Python."""

import functools
import pickle

import plyworks
import pytest
from own_games import Nim, Noughts, dice
from plyworks import Game, Player

SEARCHES = ["minimax", "alphabeta", "pvs", "mcts", "strong", "level:10"]


@functools.cache
def wins(nim):
    if nim.outcome() is not None:
        return nim.outcome() == nim.turn()
    nexts = map(nim.play, nim.moves())
    return any(wins(after) == (after.turn() == nim.turn()) for after in nexts)


@pytest.mark.parametrize("spec", SEARCHES)
@pytest.mark.parametrize("stones", range(1, 9))
def test_every_search_finds_the_true_result(spec, stones):
    report = Player(spec).think(Nim(stones), nodes=20_000)
    assert report.proven.outcome == ("win" if wins(Nim(stones)) else "loss")
    assert report.move in Nim(stones).moves()


def test_a_game_that_changes_in_place_is_copied():
    start = Noughts()
    game = Game(start, moves=[(0, 0), (1, 1), (0, 1)])
    assert Player("pvs").think(game, depth=6).move == (0, 2)
    assert start.cells == [""] * 9 and game.state.cells[4] == "second"
    again = pickle.loads(pickle.dumps(game))
    assert again.played == [(0, 0), (1, 1), (0, 1)] and again.moves() == game.moves()
    assert game.key() == Game(start, moves=[(0, 1), (1, 1), (0, 0)]).key() != Game(start).key()


def test_levels_play_matches():
    result = plyworks.match(Noughts(), "level:5", dice, games=10, random_plies=0)
    assert result.score > 0.7 and result.forfeits == 0
    assert [player["name"] for player in result.players] == ["level:5", "dice"]


def test_a_method_or_a_function_evaluates():
    class Greedy(Nim):
        def evaluate(self):
            return 100 * (self.stones == 18)

    assert Player("pvs").think(Greedy(21), depth=1).score == 100
    left = Player("alphabeta", evaluate=lambda game: -100 * game.position.endswith("1"))
    assert left.think(Game("connect4", moves="44"), depth=1).move == "1"
    result = plyworks.match("connect4", left, "random", games=10, depth=2, concurrency=2)
    assert result.score > 0.7 and result.forfeits == 0


class Surprise(Exception):
    pass


@pytest.mark.parametrize("method", ["turn", "moves", "play", "outcome", "evaluate", "key"])
@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_comes_back_as_itself(method, threads, capfd, tmp_path):
    surprise = Surprise()

    def faulty(self, *args):
        if self.stones < 17:
            raise surprise
        return getattr(Nim, method, lambda self: self.stones)(self, *args)

    start, out = type("Faulty", (Nim,), {method: faulty})(30), tmp_path / "games.jsonl"
    for call in [
        lambda: Player("pvs").think(start, depth=20, threads=threads),
        lambda: plyworks.match(start, "pvs", "pvs", depth=2, concurrency=threads, out=out),
    ]:
        with pytest.raises(Surprise) as caught:
            call()
        assert caught.value is surprise
    assert not out.exists() and capfd.readouterr().err == ""


def test_a_players_exception_ends_the_match_and_its_illegal_move_the_game():
    with pytest.raises(ZeroDivisionError):
        plyworks.match("connect4", lambda game: 1 / 0, "random", games=10**6, concurrency=2)
    assert plyworks.match("connect4", lambda game: 9, "random", games=2).forfeits == 2


@pytest.mark.parametrize(
    ("methods", "complaint"),
    [
        ({"turn": lambda self: "X"}, "turn.. returned 'X'"),
        ({"outcome": lambda self: []}, "outcome.. returned"),
        ({"moves": lambda self: []}, "offer a pass"),
        ({"moves": lambda self: [1, 1]}, "a text of its own"),
        ({"evaluate": lambda self: float("nan")}, "not a number"),
    ],
)
def test_a_mistake_in_the_rules_is_named(methods, complaint):
    with pytest.raises(ValueError, match=complaint):
        Player("pvs").think(type("Wrong", (Nim,), methods)(), depth=2)
