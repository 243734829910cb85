"""How long the batch report of 10,000 pairs takes to render and open. Run: uv run python benchmarks/batch_page.py"""

import random
import shutil
import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match, ScorePart
from vouched.schemas.results import Application, Batch, Run
from vouched.tasks.ingest.fetch.browser import NAMES, NO_NETWORK
from vouched.tasks.publish.ranking import index_page
from vouched.tasks.text.skills import known_skills

APPLICANTS, POSTINGS, REQUIREMENTS, CV_LINES, WRITTEN = 40, 250, 12, 40, 400
SKILLS = sorted(known_skills())
dice = random.Random(0)


def sentence(opening: str) -> str:
    return f"{opening} {', '.join(dice.sample(SKILLS, 7))} and the like."


def match(asked: Quote, cv: list[Quote]) -> Match:
    (status,) = dice.choices(["unclear", "met", "missing"], [7, 2, 1])
    evidence = () if status == "missing" else tuple(dice.sample(cv, dice.randint(status == "met", 2)))
    lacks = (dice.choice(SKILLS[:60]),) if status == "missing" else ()
    return Match(
        text=asked.text, priority="must", source=asked, status=status, evidence=evidence, lacks=lacks, credit=0.5
    )


def pair(applicant: int, cv: list[Quote], posting: int, asked: list[Quote]) -> Application:
    score = round(dice.triangular(5, 90, 20), 1)
    parts = {"Requirements": 40, "Key terms": 10, "Field": 50}
    return Application(
        application_id=f"cv-{applicant}--job-{posting}--{dice.getrandbits(32):08x}",
        run_id="run",
        arrived_in="run",
        applicant=cv[0].document,
        applicant_name=f"Applicant Number {applicant}",
        brief=asked[0].document,
        setting="job",
        title=f"Senior {SKILLS[posting]} Specialist",
        organisation=f"Employer {posting}",
        deadline=date.today() + timedelta(days=posting % 60),
        status="screened",
        score=score,
        verdict="strong" if score >= 75 else "partial" if score >= 50 else "weak",
        requirements=tuple(match(line, cv) for line in asked),
        working=tuple(
            ScorePart(name=name, value=score / 100, weight=weight, working=", ".join(dice.sample(SKILLS, 4)))
            for name, weight in parts.items()
        ),
    )


def large_batch() -> Batch:
    """Evidence and working are drawn at random, so less of them is shared than in a real batch."""
    cvs = [
        [Quote(document=f"cvs/{number}.pdf", page=1, text=sentence("Worked with")) for _ in range(CV_LINES)]
        for number in range(APPLICANTS)
    ]
    postings = [
        [Quote(document=f"jobs/{number}.md", text=sentence("Experience of")) for _ in range(REQUIREMENTS)]
        for number in range(POSTINGS)
    ]
    pairs = [pair(*cv, *posting) for cv in enumerate(cvs) for posting in enumerate(postings)]
    pairs.sort(key=lambda item: -(item.score or 0))
    drafts = (Draft(document="cv", blocks=()),)
    pairs[:WRITTEN] = [item.having(status="tailored", drafts=drafts) for item in pairs[:WRITTEN]]
    return Batch(run=Run(run_id="run", started_at=datetime.now(UTC), version="0"), applications=tuple(pairs), calls=())


def time_in_browser(program: str, file: Path) -> None:
    painted = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=NO_NETWORK) as browser,
    ):
        page = browser.new_page()
        page.goto(file.as_uri())
        print(f"rows shown   {page.evaluate(painted) / 1000:6.2f} s")
        actions = {
            "sort": "document.querySelector('[data-sort=title] button').click()",
            "search": "controls.search.value = 'employer 12'; controls.dispatchEvent(new Event('input'))",
        }
        for name, action in actions.items():
            took = page.evaluate(
                f"async () => {{ const start = performance.now(); {action}; return await {painted} - start }}"
            )
            print(f"{name:12} {took / 1000:6.2f} s")


def main() -> None:
    batch = large_batch()
    start = time.perf_counter()
    content = index_page(batch).encode()
    print(f"pairs        {len(batch.applications):6,}")
    print(f"render       {time.perf_counter() - start:6.2f} s")
    print(f"file         {len(content) / 1e6:6.2f} MB")
    if not (program := next(filter(None, map(shutil.which, NAMES)), None)):
        print("No Chromium or Chrome is on PATH, so opening is not timed.")
        return
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "index.html"
        file.write_bytes(content)
        time_in_browser(program, file)


if __name__ == "__main__":
    main()
