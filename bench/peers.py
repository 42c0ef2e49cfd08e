"""Runs the peers that are Python packages, for the benchmarks."""

import random
import sys
import time


def bitbully() -> None:
    """Solves the positions on standard input, and answers as `plyworks solve` does."""
    from bitbully import BitBully, Board

    solver = BitBully(opening_book=None)
    for line in sys.stdin:
        moves = line.split()[0]
        columns = [int(digit) - 1 for digit in moves.strip("-")]
        print(moves, solver.mtdf(Board(columns) if columns else Board()))


def openspiel(name: str, simulations: int) -> None:
    """Prints the seconds that OpenSpiel's C++ MCTS takes at a game's first move."""
    import pyspiel

    game = pyspiel.load_game(name)
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    # Our rewards span 1, so its constant is scaled to its own.
    exploration = (game.max_utility() - game.min_utility()) * 2**0.5
    megabytes, solve, seed, verbose = 1000, True, 1, False
    if game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION:
        bot = pyspiel.MCTSBot(
            game, rollouts, exploration, simulations, megabytes, solve, seed, verbose
        )
    else:
        bot = pyspiel.ISMCTSBot(seed, rollouts, exploration, simulations)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    start = time.perf_counter()
    bot.step(state)
    print(time.perf_counter() - start)


GAMES = {
    "openspiel": "connect_four",
    "pig": "pig",
    "oh-hell": "oh_hell(players=4,num_tricks_fixed=7)",
}

if __name__ == "__main__":
    if sys.argv[1] == "bitbully":
        bitbully()
    else:
        openspiel(GAMES[sys.argv[1]], int(sys.argv[2]))
