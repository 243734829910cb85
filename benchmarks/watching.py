"""A first night with thousands of watched postings, against a later night on which a few are new.

Run: uv run python benchmarks/watching.py [--postings 5000] [--new 50] [--unwanted 0.5] [--keep FOLDER]

Each night is the whole command, with no model, from the start of its process to its end. The boards are on loopback,
in the formats of Greenhouse, Lever, Ashby and Workable. On the second night as many postings close as arrive, on all
the boards, so that none can say that nothing has changed. On the third, nothing has.
"""

import argparse
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from folders import CASES, documents_in, varied
from scripted_runs import query

from tests.job_boards import Board, JobBoards

TARGET = 0.1
VENDORS = ("greenhouse", "lever", "ashby", "workable")
BOARDS = 20
HOME, FAR_AWAY = "Detroit, MI", "Lisbon, Portugal"
POSTINGS = [file.read_text(encoding="utf-8") for file in documents_in([CASES / "postings"])]


def post(board: Board, number: int, unwanted: float) -> None:
    dice = random.Random(number)
    title, _, text = varied(dice.choice(POSTINGS), dice, is_cv=False).strip().partition("\n")
    markdown = text.replace("\n", "\n\n")  # A plain text's lines must not run together.
    board.post(title.strip("# "), markdown, place=FAR_AWAY if dice.random() < unwanted else HOME)


def night(name: str, folder: Path, server: JobBoards) -> tuple[float, float]:
    """Returns the seconds on the clock, and those of the processor."""
    command = [sys.executable, "-m", "vouched", "run", str(folder), "--allow-private", server.host]
    server.requests.clear()
    started, used = time.perf_counter(), processor_seconds()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started, processor_seconds() - used
    if run.returncode:
        raise SystemExit(run.stdout + run.stderr)
    statuses = dict(query(folder / "results", "SELECT status, count(*) FROM applications GROUP BY ALL ORDER BY 1"))
    print(
        f"{name:14} {seconds[0]:6.1f} s {seconds[1]:6.1f} s CPU  {len(server.requests)} requests  {statuses}",
        flush=True,
    )
    return seconds


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postings", type=int, default=5000)
    parser.add_argument("--new", type=int, default=50)
    parser.add_argument("--unwanted", type=float, default=0.5, help="the share of postings that are too far away")
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is not deleted")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, JobBoards() as server:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        boards = [server.add(VENDORS[number % len(VENDORS)], f"company-{number}") for number in range(BOARDS)]
        cv = documents_in([CASES / "cvs"])[0]
        shutil.copy(cv, folder / f"cv{cv.suffix}")
        watch = json.dumps([board.url for board in boards])
        (folder / "search.toml").write_text(f'places = ["{HOME}"]\nwatch = {watch}\n', encoding="utf-8")

        for number in range(options.postings):
            post(boards[number % BOARDS], number, options.unwanted)
        first = night("first night", folder, server)
        for number in range(options.postings, options.postings + options.new):
            board = boards[number % BOARDS]
            board.close(board.jobs[0])
            post(board, number, options.unwanted)
        later = night(f"{options.new} new", folder, server)
        night("nothing new", folder, server)
    shares = [part / whole for part, whole in zip(later, first, strict=True)]
    print(f"{options.new} new against the first night: {shares[0]:.3f}, {shares[1]:.3f} CPU (at most {TARGET})")


if __name__ == "__main__":
    main()
