"""Time all formats of one application, and its report: `uv run python benchmarks/rendering.py`."""

import statistics
import tempfile
import time
from pathlib import Path

from vouched.schemas.results import Application
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.publish.pages import publish_application
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.folder.pairing import discover

EXAMPLE = Path(__file__).parent.parent / "data" / "example"


def applications() -> list[Application]:
    made = []
    for pair in discover(EXAMPLE).pairs:
        applicant, brief = read_applicant(EXAMPLE, pair.applicant), read_brief(EXAMPLE, pair.brief)
        made.append(
            Application(
                application_id=pair.id_from_paths(),
                run_id="benchmark",
                arrived_in="benchmark",
                applicant=applicant.path,
                brief=brief.path,
                setting="job",
                status="tailored",
                drafts=write_without_model(applicant, brief, ()),
            )
        )
    return made


def seconds(application: Application, results: Path) -> float:
    start = time.perf_counter()
    publish_application(application, [], results, PageStyle())
    return time.perf_counter() - start


if __name__ == "__main__":
    all_pairs = applications()
    with tempfile.TemporaryDirectory() as folder:
        first, *others = (seconds(application, Path(folder)) for application in all_pairs)
        again = [seconds(application, Path(folder)) for application in all_pairs]
    print(f"The first, which loads fonts and templates: {first:.2f} s")
    print(f"The other {len(others)}: median {statistics.median(others):.2f} s, slowest {max(others):.2f} s")
    print(f"Unchanged: median {statistics.median(again):.2f} s")
