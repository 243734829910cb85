"""Time and memory of `vouched run` with no model. Run: uv run python benchmarks/screening.py [ratio scale unchanged]

Each figure is of one real command. CPU time and memory include Prefect's temporary server. With PREFECT_API_URL
set, the commands use that server, whose own time and memory are then left out.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from folders import CASES, build_folder, documents_in

Build = Callable[[int, int], Path]
SECONDS_BETWEEN_SAMPLES = 0.1
EMPTY_FLOW = "import vouched.flows, prefect; prefect.flow(lambda: None, name='empty')()"
# The command itself, with the clock of the flow put forward.
LATER = """
import datetime, sys, vouched.cli, vouched.flows.run
class Later(datetime.date):
    @classmethod
    def today(cls):
        return datetime.date.fromisoformat("{day}")
vouched.flows.run.date = Later
vouched.cli.app()
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(name: str, *arguments: str | Path) -> Cost:
    """The peak is that of the sum over the command and its child processes."""
    start, peak, cpu = time.perf_counter(), 0, {}
    with tempfile.TemporaryFile() as output:
        command = psutil.Popen([sys.executable, *arguments], stdout=output, stderr=subprocess.STDOUT)
        while command.poll() is None:
            with suppress(psutil.Error):
                family = [command, *command.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
                cpu |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
            with suppress(psutil.TimeoutExpired):
                command.wait(SECONDS_BETWEEN_SAMPLES)
        output.seek(0)
        text = output.read().decode()
    # Status 1 is also that of a run in which some posting could not be read.
    if command.returncode and "Report: " not in text:
        sys.exit(f"{name} failed:\n{text}")
    cost = Cost(time.perf_counter() - start, sum(cpu.values()), peak / 1e6)
    print(f"{name:44} {cost.wall:7.1f} s {cost.cpu:7.1f} s CPU {cost.megabytes:6.0f} MB", flush=True)
    return cost


def run(name: str, folder: Path, *flags: str) -> Cost:
    return measure(name, "-m", "vouched", "run", folder, *flags)


def compare(name: str, one: Cost, other: Cost, target: str) -> None:
    print(f"  {name:42} {one.wall / other.wall:7.2f} x {one.cpu / other.cpu:7.2f} x CPU   ({target})", flush=True)


def ratio(build: Build, options: argparse.Namespace) -> None:
    one, forty = (run(f"{cvs} x 250, --top 0", build(cvs, 250), "--top", "0") for cvs in (1, 40))
    compare("40 CVs against 1", forty, one, "at most 3")


def scale(build: Build, options: argparse.Namespace) -> None:
    costs = []
    for cvs in (options.applicants // 10, options.applicants):
        folder, name = build(cvs, options.briefs), f"{cvs} x {options.briefs:,}, --top 0"
        costs.append([run(f"{name}, {which}", folder, "--top", "0") for which in ("first", "repeat")])
    for which, small, large in zip(("first", "repeat"), *costs, strict=True):
        compare(f"ten times the pairs, {which}", large, small, "at most 10, and under 1,500 MB")


def unchanged(build: Build, options: argparse.Namespace) -> None:
    today = time.localtime()
    days = {
        "another day": f"{today.tm_year}-{today.tm_mon:02}-{27 if today.tm_mday == 28 else 28}",
        "a new month": f"{today.tm_year + today.tm_mon // 12}-{today.tm_mon % 12 + 1:02}-01",
    }
    for cvs, briefs in ((4, 250), (1, 1000)):
        folder, name = build(cvs, briefs), f"{cvs} x {briefs:,}"
        run(f"{name}, first", folder)
        empty = measure("an empty flow", "-c", EMPTY_FLOW)
        compare("against an empty flow", run(f"{name}, unchanged", folder), empty, "at most 2")
        for which, day in days.items():
            later = measure(f"{name}, unchanged, {which}", "-c", LATER.format(day=day), "run", folder)
            compare("against an empty flow", later, empty, "at most 2")


def startup(build: Build, options: argparse.Namespace) -> None:
    folder = build(1, 10)
    run("1 x 10", folder)
    measure("--help", "-m", "vouched", "--help")
    measure("sql", "-m", "vouched", "sql", "select count(*) from applications", "--out", folder / "results")
    for kind, name in (("cv", "cvs"), ("brief", "jobs")):
        measure(f"read --as {kind}", "-m", "vouched", "read", min((folder / name).iterdir()), "--as", kind)


PARTS = {part.__name__: part for part in (ratio, scale, unchanged, startup)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--cvs", type=Path, nargs="+", default=[CASES / "cvs"], help="folders of .md or .txt CVs")
    parser.add_argument("--postings", type=Path, nargs="+", default=[CASES / "postings"], help="likewise")
    parser.add_argument("--applicants", type=int, default=100, help="in the largest folder of `scale`")
    parser.add_argument("--briefs", type=int, default=1000, help="likewise")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}")
    cvs, postings = documents_in(options.cvs), documents_in(options.postings)

    with tempfile.TemporaryDirectory() as scratch:

        def build(applicants: int, briefs: int) -> Path:
            return build_folder(Path(tempfile.mkdtemp(dir=scratch)), cvs, applicants, postings, briefs)

        os.environ.setdefault("PREFECT_HOME", str(Path(scratch) / "prefect"))
        measure("an empty flow, which sets Prefect up", "-c", EMPTY_FLOW)
        for name in options.parts or PARTS:
            PARTS[name](build, options)


if __name__ == "__main__":
    main()
