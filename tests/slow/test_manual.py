"""Runs the `plyworks` commands of each page and of the help, in their order."""

import os
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# A command that is still at work by then has understood its arguments, and opened its files.
PATIENCE = 75
PEERS = ["stockfish", "pentobi-gtp", "/dev/ttyACM0", "target/firmware/simulator"]
BOT = re.search(r"```python\n(.*?)```", (ROOT / "docs/matches.md").read_text(), re.DOTALL)[1]


@pytest.fixture
def reader(plyworks):
    """With the files that a reader is taken to have."""
    plyworks.json("match chess random random --games 4 --max-plies 44 --out lichess.pgn.zst.pgn")
    plyworks.run(
        "mkdir my-games; mv lichess.pgn.zst.pgn lichess.pgn.zst; cp lichess.pgn.zst my-games/a.pgn"
    )
    files = {
        "positions.epd": "6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#;",
        "positions.txt": "4455",
        "plan.txt": "# plyworks-plan 1\nslammer@13,11",
        "bot.py": BOT,
    }
    for name, text in files.items():
        (plyworks.folder / name).write_text(text)
    (plyworks.folder / "target").symlink_to(Path(plyworks.path).parents[1])
    (plyworks.folder / "tables").symlink_to(Path(os.environ["PLYWORKS_TEST_DATA"], "chess/syzygy"))
    return plyworks


def run_all(reader, commands):
    for command in commands:
        if any(
            peer in command and not shutil.which(peer) and not (reader.folder / peer).exists()
            for peer in PEERS
        ):
            print(f"left out for lack of its peer: {command}")
            continue
        is_server = " serve" in command
        status, _, err = reader.run(f"BROWSER=true {command}", 2 if is_server else PATIENCE)
        assert status in (0, None) and "error" not in err, f"{command}: {err}"
        if status is None and not is_server:
            print(f"still at work: {command}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(reader, page):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)).replace(
        "\\\n", " "
    )
    commands = re.findall(
        r"^(?:plyworks|othello|tabletop) .*",
        blocks.replace("cargo run --release --", "plyworks"),
        re.MULTILINE,
    )
    if not any("--out games.pgn" in command for command in commands):
        shutil.copy(reader.folder / "lichess.pgn.zst", reader.folder / "games.pgn")
    # `cargo xtask full templates` tries those that need a crate.
    run_all(reader, [it for it in commands if not re.search(r"my-game\b| site", it)])


def test_the_help(reader):
    names = re.findall(r"^  ([a-z]+)  ", reader.run("plyworks --help")[1], re.MULTILINE)
    pages = "".join(reader.run(f"plyworks {name} --help")[1] for name in names if name != "help")
    examples = re.findall(r"^  (plyworks .*)", pages, re.MULTILINE)
    assert len(examples) > len(names)
    run_all(reader, [example for example in examples if " site" not in example])
