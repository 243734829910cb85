"""Results that cannot be written to, such as a backup."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.conftest import Vouched
from tests.stored import released

# Permissions bind root only once it has given up the capability to override them.
AS_ANY_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
pytestmark = [
    pytest.mark.database,
    pytest.mark.skipif(bool(AS_ANY_USER) and not shutil.which("setpriv"), reason="root needs setpriv"),
]
IN_TURN = """
import json, sys
from typer.testing import CliRunner
from vouched.cli import app
ended = [CliRunner().invoke(app, arguments, catch_exceptions=False) for arguments in json.load(sys.stdin)]
json.dump([{"returncode": one.exit_code, "stdout": one.stdout, "stderr": one.stderr} for one in ended], sys.stdout)
"""


def commands(*each):
    """In one process, since each takes seconds to start."""
    python = [*AS_ANY_USER, sys.executable, "-c", IN_TURN]
    done = subprocess.run(python, input=json.dumps(each, default=str), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return [SimpleNamespace(**one) for one in json.loads(done.stdout)]


def contents(folder):
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in [folder, *folder.rglob("*")]}


@pytest.fixture
def read_only(folder):
    """Makes results with an edited letter read-only, and checks afterwards that they have not changed."""
    results, before = released("0.2.0", folder), {}

    def make(*, has_locks):
        Vouched(folder).command("report", "--out", results)
        Vouched(folder).file("letter.md").write_text("My own words.\n")
        for lock in [] if has_locks else list(results.glob(".*lock")):
            lock.unlink()
        subprocess.run(["chmod", "-R", "a-w", results], check=True)
        before.update(contents(results))
        return results

    yield make
    after = contents(results)
    subprocess.run(["chmod", "-R", "u+w", results], check=True)
    assert after == before


@pytest.mark.parametrize("has_locks", [True, False])
def test_they_can_be_queried_and_handed_over(read_only, tmp_path, has_locks):
    results = read_only(has_locks=has_locks)

    query, handed = commands(
        ("sql", "select count(*) as n from calls", "--out", results, "--format", "csv"),
        ("report", "--out", results, "--for", "Ada*", "--to", tmp_path / "ada"),
    )

    assert (query.returncode, query.stdout, query.stderr) == (0, "n\n21\n", "")
    assert (handed.returncode, handed.stderr) == (0, "")
    assert [file.read_text() for file in tmp_path.glob("ada/applications/*/letter.md")] == ["My own words.\n"]


def test_commands_that_write_say_that_they_cannot(read_only, folder):
    results = read_only(has_locks=False)

    for refused in commands(
        ("run", folder),
        ("report", "--out", results),
        ("forget", "Ada*", "--yes", "--out", results),
        ("render", Vouched(folder).file("letter.md")),
    ):
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1), refused.stderr
        assert "is read-only, and this command has to write there" in refused.stderr
