"""Each long job is killed three times in mid-run, and must end as if it never had been."""

import time

import pytest

MATCH = "pvs mcts --nodes 1000 --concurrency 2"
MANY_GAMES = "match chess random random --games 20000 --max-plies 80 --concurrency 2 --out all.pgn"
# The job, in which KEPT is the file that it resumes from, and the fields that must agree.
JOBS = [
    (f"match connect4 {MATCH} --games 1500 --out KEPT.jsonl", "pairings distinct_games"),
    (f"match blokus {MATCH} --games 30 --out KEPT.blksgf", "pairings"),
    ("match chess pvs level:5 --nodes 2000 --games 100 --out KEPT.pgn", "pairings"),
    ("fit connect4 --games 1000 --keep KEPT", "weights positions"),
    ("tune connect4 mcts --generations 12 --confirm 20 --checkpoint KEPT", "player wins"),
    ("towers evolve --evaluations 40k --checkpoint KEPT", "plan evaluations"),
]


def timed(plyworks, args):
    start = time.monotonic()
    return plyworks.json(args), time.monotonic() - start


def kill(plyworks, args, seconds, shares=(0.1, 0.2, 0.3)):
    for share in shares:
        assert plyworks.run(f"plyworks {args}", patience=share * seconds)[0] is None


@pytest.mark.parametrize(("job", "fields"), JOBS)
def test_a_job_ends_as_one_that_was_never_killed(plyworks, job, fields):
    whole, seconds = timed(plyworks, job.replace("KEPT", "whole"))
    kill(plyworks, job, seconds)
    assert any(file.stat().st_size for file in plyworks.folder.glob("KEPT*"))
    resumed = plyworks.json(job)
    assert all(resumed[field] == whole[field] for field in fields.split())


def test_a_database_gets_each_game_once(plyworks):
    plyworks.json(MANY_GAMES)
    for job in [
        "db import KEPT.db all.pgn",
        f"match connect4 {MATCH} --games 1000 --out KEPT --db KEPT.db",
    ]:
        kill(plyworks, job, timed(plyworks, job.replace("KEPT", "whole"))[1])
        plyworks.run(f"plyworks {job}")
    for query in ["stats {}.db", "explore {}.db chess", "explore {}.db connect4"]:
        whole, resumed = (plyworks.json("db " + query.format(name)) for name in ["whole", "KEPT"])
        assert {**whole, "bytes": 0} == {**resumed, "bytes": 0}


def test_a_training_keeps_its_games_whichever_stage_is_killed(plyworks):
    job, positions = "train connect4 --player pvs:net=off --rounds 1 --time 6s --out kept", 0
    for share in [0.3, 0.76, 0.9]:
        kill(plyworks, job, 6, [share])
        [learned] = plyworks.json(f"{job} --games 0 --epochs 1 --match-games 2")["rounds"]
        assert learned["positions"] > positions
        positions = learned["positions"]


def test_a_job_that_cannot_resume_leaves_the_old_file(plyworks):
    plyworks.json(MANY_GAMES)
    plyworks.json("db import games.db all.pgn")
    (plyworks.folder / "old.pgn").write_text("1. e4 *")
    for job in ["db export games.db", "export all.pgn"]:
        kill(plyworks, f"{job} old.pgn --force", 0.5)
        assert (plyworks.folder / "old.pgn").read_text() == "1. e4 *"


def test_a_review_has_each_game_once(plyworks):
    plyworks.json("match chess random random --games 60 --max-plies 80 --out all.pgn")
    job = "review all.pgn --nodes 1000 --out KEPT.pgn"
    start = time.monotonic()
    plyworks.run("plyworks " + job.replace("KEPT", "whole"))
    kill(plyworks, job, time.monotonic() - start)
    assert plyworks.run(f"plyworks {job}")[0] == 0
    whole, resumed = ((plyworks.folder / name).read_text() for name in ["whole.pgn", "KEPT.pgn"])
    assert whole == resumed
