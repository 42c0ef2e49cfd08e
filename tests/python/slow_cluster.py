"""Two Ray nodes on this machine's loopback. `cargo xtask full` runs this."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

# Ray reads these as it is imported. The second keeps it from looking for this machine's address.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
os.environ["PYTHONPATH"] = os.pathsep.join(
    [str(Path(__file__).parent), os.getenv("PYTHONPATH", "")]
)

import plyworks
import ray
from own_games import Nim, Tricks, dice
from plyworks import Cluster
from plyworks._cluster import without_api_server
from ray.cluster_utils import Cluster as Nodes

NODE = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 100 << 20}


@pytest.fixture
def nodes():
    with without_api_server():
        nodes = Nodes(initialize_head=True, head_node_args=NODE | {"include_dashboard": False})
    nodes.add_node(**NODE)
    yield nodes
    ray.shutdown()
    nodes.shutdown()


def timeless(records):
    return [
        record | {"moves": [move | {"seconds": 0} for move in record["moves"]]}
        for record in records
    ]


def test_a_node_dies_in_mid_match(nodes, tmp_path):
    out, settings = tmp_path / "games.jsonl", {"games": 240, "nodes": 30_000, "seed": 5}
    at_death = []

    def kill():
        while not out.exists() or out.read_text().count("\n") < 40:
            time.sleep(0.05)
        # A shard has just ended, so wait until both nodes are at work again.
        while ray.available_resources().get("CPU", 0) > 0:
            time.sleep(0.01)
        nodes.remove_node(next(iter(nodes.worker_nodes)), allow_graceful=False)
        at_death.append(out.read_text().count("\n"))

    threading.Thread(target=kill, daemon=True).start()
    cluster = Cluster(nodes.address, shards=12)
    there = plyworks.match("connect4", "pvs", "mcts", **settings, out=out, cluster=cluster)
    here = plyworks.match("connect4", "pvs", "mcts", **settings, concurrency=2)
    [games_then] = at_death
    assert games_then < 200
    assert out.read_text().count("\n") == 240
    assert timeless(there.records) == timeless(here.records) and there.pairings == here.pairings


def test_a_training_survives_the_loss_of_a_worker(nodes, tmp_path):
    driver, mark = os.getpid(), tmp_path / "a worker has died"

    class Mortal(Tricks):
        def outcome(self):
            if os.getpid() != driver and not mark.exists():
                mark.touch()
                os._exit(1)
            return super().outcome()

    settings = {"games": 100, "rounds": 2, "match_games": 2, "match_time": 0.001, "time": 60}
    trained = plyworks.train(Mortal(), out=tmp_path, cluster=Cluster(nodes.address), **settings)
    first, second = (each["positions"] for each in trained.rounds)
    assert mark.exists() and 0 < first < 0.6 * second


def test_sweeps_self_play_and_python_games_are_the_same(nodes, tmp_path):
    cluster = Cluster(nodes.address, shards=3)
    sweep = {"sweep": {"nodes": [5, 50]}, "games": 8, "openings": ["1 2", "3"]}
    there, here = (
        plyworks.match(Nim(15), "mcts", dice, **sweep, cluster=at) for at in (cluster, None)
    )
    assert timeless(there.records) == timeless(here.records) and there.sweep == here.sweep

    out = tmp_path / "games.jsonl"
    plyworks.self_play("chess", games=2, nodes=100, out=out)
    there = plyworks.self_play("chess", games=9, nodes=100, out=out, cluster=cluster)
    assert timeless(there) == timeless(plyworks.self_play("chess", games=9, nodes=100))
    assert plyworks.read_games(out) == there

    with pytest.raises(ZeroDivisionError):
        plyworks.match("connect4", lambda game: 1 / 0, "random", cluster=cluster)


def test_without_an_address_ray_starts_here():
    try:
        result = plyworks.match("connect4", "pvs", "random", games=4, depth=2, cluster=Cluster())
        assert result.games == 4
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    finally:
        ray.shutdown()


def test_it_stays_on_loopback_even_if_ray_was_imported_first():
    # The look for this machine's address is replaced, so that a failure asks no network either.
    script = """
import ray, plyworks
assert ray._private.ray_constants.ENABLE_RAY_CLUSTER
def look(*_):
    raise AssertionError("Ray looked for the network's address")
ray._private.services.node_ip_address_from_perspective = look
plyworks.match("connect4", "random", "random", games=2, cluster=plyworks.Cluster())
print(*[node["NodeManagerAddress"] for node in ray.nodes()])
"""
    environment = os.environ | {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1"}
    command = [sys.executable, "-c", script]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert run.stdout.split() == ["127.0.0.1"], run.stderr


def test_a_shard_that_kills_its_worker_gets_four_tries(nodes, tmp_path):
    tries = tmp_path / "tries"

    def fatal(game):
        with tries.open("a") as file:
            file.write("x")
        os._exit(1)

    with pytest.raises(RuntimeError, match="lost its worker 4 times"):
        plyworks.match("connect4", fatal, "random", games=2, cluster=Cluster(nodes.address))
    assert tries.read_text() == "xxxx"
