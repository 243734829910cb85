"""Reading and screening postings for one CV, against embedding them alone.

Run: uv run python benchmarks/reading_and_screening.py [--briefs 2000] [--postings FOLDER ...]

Both run in this process on one core, without Prefect, the record or the reports: `screening.py` times whole commands.
Each posting is read, embedded and screened in turn, so a busy machine slows all three alike. Loading the word lists and
the gazetteer counts as reading. Loading the embedding model is left out.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from folders import CASES, build_folder, documents_in

from vouched.schemas.folder import ApplicantFiles, BriefFiles, Pair
from vouched.tasks.match.screen.library import DocumentLibrary, meaning_of
from vouched.tasks.match.screen.meaning import load_embedder
from vouched.tasks.match.screen.pairs import screen
from vouched.tasks.understand.inputs import UnreadableInput, read_input

TARGET = 1.6
wall: Counter[str] = Counter()
cpu: Counter[str] = Counter()


@contextmanager
def timed(step: str) -> Iterator[None]:
    started, used = time.perf_counter(), time.process_time()
    yield
    wall[step] += time.perf_counter() - started
    cpu[step] += time.process_time() - used


def run(folder: Path) -> int:
    """Returns how many pairs got a score."""
    embedder, library, today, scored = load_embedder(None), DocumentLibrary(), date.today(), 0
    cv, *jobs = (file.relative_to(folder).as_posix() for file in sorted(folder.glob("*/*")))
    applicant = ApplicantFiles(path=cv, cv=cv)
    for files in (applicant, *(BriefFiles(path=job, public=(job,)) for job in jobs)):
        with timed("reading"):
            read = read_input(folder, files, {}, None)
        if isinstance(read, UnreadableInput):
            raise SystemExit(read.error)
        with timed("embedding"):
            meaning = meaning_of(read, embedder)
        with timed("screening"):
            library.add(read, meaning, today)
            if isinstance(files, BriefFiles):
                scored += screen(Pair(applicant=applicant, brief=files), library, "run", today).score is not None
    return scored


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--briefs", type=int, default=2000)
    parser.add_argument("--postings", type=Path, nargs="+", default=[CASES / "postings"], help="folders of postings")
    options = parser.parse_args()
    cvs, postings = documents_in([CASES / "cvs"]), documents_in(options.postings)
    with tempfile.TemporaryDirectory() as scratch:
        scored = run(build_folder(Path(scratch), cvs, 1, postings, options.briefs))
    print(f"{scored:,} of {options.briefs:,} postings were scored")
    for step in wall:
        print(f"{step:10} {wall[step]:7.1f} s {cpu[step]:7.1f} s CPU")
    ratios = [times.total() / times["embedding"] for times in (wall, cpu)]
    print(f"all against embedding alone: {ratios[0]:.2f} x, {ratios[1]:.2f} x CPU (at most {TARGET})")


if __name__ == "__main__":
    main()
