"""Runs the peers that are Python packages, for the benchmarks."""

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


def openspiel(simulations: int) -> None:
    """Prints the seconds that OpenSpiel's C++ MCTS takes from the empty board."""
    import pyspiel

    game = pyspiel.load_game("connect_four")
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    # Its rewards span 2 where ours span 1, so its constant is doubled.
    exploration, megabytes, solve, seed, verbose = 2 * 2**0.5, 1000, True, 1, False
    bot = pyspiel.MCTSBot(game, rollouts, exploration, simulations, megabytes, solve, seed, verbose)
    start = time.perf_counter()
    bot.step(game.new_initial_state())
    print(time.perf_counter() - start)


if __name__ == "__main__":
    if sys.argv[1] == "bitbully":
        bitbully()
    else:
        openspiel(int(sys.argv[2]))
