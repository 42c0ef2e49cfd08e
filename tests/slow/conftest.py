"""The binary that PLYWORKS names, run in a folder of its own and under a cap on memory."""

import json
import os
import resource
import subprocess

import pytest

CAP = 2 << 30


class Plyworks:
    path = os.environ["PLYWORKS"]

    def __init__(self, folder):
        self.folder = folder

    def start(self, command):
        """Starts a line for the shell, in which `plyworks` is the binary."""
        return subprocess.Popen(
            ["bash", "-c", command],
            cwd=self.folder,
            env={**os.environ, "PATH": f"{os.path.dirname(self.path)}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),  # noqa: PLW1509
        )

    def run(self, command, patience=600):
        """Its status, output and errors. If it is still running by then, it is killed."""
        process = self.start(command)
        try:
            out, err = process.communicate(timeout=patience)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, 9)
            return None, *process.communicate()
        return process.returncode, out, err

    def json(self, args, patience=600, program="plyworks"):
        status, out, err = self.run(f"{program} {args} --json", patience)
        assert (status, err) == (0, ""), args
        return json.loads(out.splitlines()[-1])


@pytest.fixture
def plyworks(tmp_path):
    return Plyworks(tmp_path)
