"""OpenSpiel's games in Plyworks, and ours in PettingZoo and Gymnasium."""

import pickle
import random

import gymnasium
import plyworks
import plyworks.gymnasium
import plyworks.pettingzoo
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from own_games import Gravity
from pettingzoo.test import api_test, seed_test
from plyworks import Game, Player, from_open_spiel

NAMES = [game["name"] for game in plyworks.games()]


@pytest.mark.parametrize(
    "name",
    [
        "tic_tac_toe",
        "pig(winscore=10,players=3)",
        "catch",
        "kuhn_poker",
        "leduc_poker",
        "oh_hell(num_tricks_fixed=2)",
    ],
)
def test_a_game_of_open_spiel_keeps_its_rules(name):
    start, rules, rng = from_open_spiel(name), pyspiel.load_game(name), random.Random(1)
    for _ in range(3):
        game, state = Game(start), rules.new_initial_state()
        while not state.is_terminal():
            assert game.moves() == state.legal_actions()
            if state.is_chance_node():
                assert game.odds() == pytest.approx([odds for _, odds in state.chance_outcomes()])
                move = rng.choice(game.moves())
            else:
                move = Player("mcts").think(game, nodes=10).move
            game.play(move)
            state.apply_action(move)
        low, high = rules.min_utility(), rules.max_utility()
        assert game.rewards == pytest.approx([(it - low) / (high - low) for it in state.returns()])
    assert pickle.loads(pickle.dumps(game)).played == state.history()
    assert plyworks.match(start, "level:4", "random", games=4).forfeits == 0


@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker", "oh_hell(num_tricks_fixed=2)"])
def test_a_game_of_cards_passes_the_check(name):
    plyworks.check(from_open_spiel(name), 200)


def test_it_is_searched_well_and_never_by_a_secret():
    assert (
        Player("pvs").think(Game(from_open_spiel("tic_tac_toe"), moves=[0, 4, 1]), depth=3).move
        == 2
    )
    poker = from_open_spiel(pyspiel.load_game("kuhn_poker"))
    one, other = (Player().think(Game(poker, moves=[1, card]), nodes=300) for card in (0, 2))
    assert one.candidates == other.candidates
    view = Game(poker, moves=[1, 2]).seen_by(0)
    assert view.played[1] == "?" and str(view) == "1"
    assert Player().think(Game(poker, moves=[0, 2, 1]), nodes=100).move == 1


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("phantom_ttt", "phantom_ttt hides something"),
        ("matrix_rps", "not played in turns"),
        ("nope", "no game"),
    ],
)
def test_a_game_that_cannot_be_searched_is_refused_by_name(name, complaint):
    with pytest.raises(ValueError, match=complaint):
        from_open_spiel(name)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", [*NAMES, Gravity()], ids=str)
def test_the_libraries_own_tests_pass(game):
    api_test(plyworks.pettingzoo.env(game), num_cycles=30)
    seed_test(lambda: plyworks.pettingzoo.env(game), num_cycles=10)
    if game in NAMES:
        check_env(gymnasium.make(f"plyworks/{game}-v0", opponent="level:1").unwrapped)
    else:
        check_env(plyworks.gymnasium.Env(game, "level:1", seat=1))


@pytest.mark.parametrize("name", NAMES)
def test_an_action_is_one_move(name):
    env, rng, meanings = plyworks.pettingzoo.env(name), random.Random(0), {}
    env.reset(seed=0)
    while not env.terminations[env.agent_selection]:
        actions, moves = env.encoding.legal(env.game), env.game.moves()
        assert env.observe(env.agent_selection)["action_mask"].sum() == len(moves)
        if name in ("connect4", "blokus", "blokus-classic", "hearts"):
            assert all(meanings.setdefault(a, m) == m for a, m in zip(actions, moves, strict=True))
        env.step(action := rng.choice(actions))
        assert moves[actions.index(action)] in env.game.played
    assert list(env.rewards.values()) == [2 * it - 1 for it in env.game.rewards]


def test_an_agent_sees_no_other_hand_and_pays_for_an_illegal_move():
    env = plyworks.pettingzoo.env("hearts")
    env.reset(seed=1)
    assert (env.observe("player_0")["observation"][:-3].any(axis=0)).sum() <= 13 + 1
    env = plyworks.gymnasium.Env("chess")
    env.reset(seed=0)
    assert env.step(0)[1:3] == (-1, True)
