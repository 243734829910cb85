"""How long a large ranking page takes to render, open and search, and how big it is.

Run: uv run python benchmarks/batch_page.py [APPLICANTS POSTINGS [FOLDER]]

The default is 40 applicants and 250 postings. The postings' texts are the .txt and .md files of FOLDER, by default the
labelled cases, used in turn. Repeats lie too far apart to compress better than different texts would.
"""

import random
import shutil
import sys
import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from vouched.schemas.documents import Line, Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match, ScorePart
from vouched.schemas.posting_texts import PostingText
from vouched.schemas.results import Application, Batch, Run
from vouched.tasks.ingest.fetch.browser import NAMES, NO_NETWORK
from vouched.tasks.publish.ranking import index_page
from vouched.tasks.store.posting_texts import write_posting_text
from vouched.tasks.text.skills import known_skills

APPLICANTS, POSTINGS = map(int, sys.argv[1:3] or (40, 250))
TEXTS = Path(sys.argv[3]) if sys.argv[3:] else Path(__file__).parent.parent / "data/cases/postings"
REQUIREMENTS, CV_LINES, WRITTEN = 12, 40, 400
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
        brief_id=str(posting),
        setting="job",
        title=f"Senior {SKILLS[posting % len(SKILLS)]} Specialist",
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


def keep_texts(results: Path) -> None:
    texts = [file.read_text(encoding="utf-8") for file in sorted(TEXTS.iterdir()) if file.suffix in (".txt", ".md")]
    for number in range(POSTINGS):
        lines = tuple(Line(text=line) for line in texts[number % len(texts)].splitlines() if line)
        write_posting_text(results, str(number), PostingText.of(lines))


def time_in_browser(program: str, file: Path) -> None:
    painted = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=NO_NETWORK) as browser,
    ):
        page = browser.new_page()
        page.goto(file.as_uri())
        print(f"rows shown   {page.evaluate(painted) / 1000:6.2f} s")
        page.locator(".opener").first.click()
        page.locator(".text summary").click()
        page.locator(".posting-text").wait_for()
        print(f"a text read  {page.evaluate(painted) / 1000:6.2f} s")
        search = "filters.search.value = '{}'; filters.dispatchEvent(new Event('input'))"
        actions = {
            "sort": "document.querySelector('[data-sort=title] button').click()",
            "mark": "ranking.setStage(ranking.selected(), 'saved')",
            "first search": search.format("python remote"),
            "next search": search.format("employer 12"),
        }
        for name, action in actions.items():
            took = page.evaluate(
                f"async () => {{ const start = performance.now(); {action}; return await {painted} - start }}"
            )
            print(f"{name:12} {took / 1000:6.2f} s")


def main() -> None:
    batch = large_batch()
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder)
        keep_texts(results)
        start = time.process_time()
        content = index_page(batch, results).encode()
        print(f"pairs        {len(batch.applications):6,}")
        print(f"render       {time.process_time() - start:6.2f} s of processor time")
        print(f"file         {len(content) / 1e6:6.2f} MB")
        (results / "index.html").write_bytes(content)
        if program := next(filter(None, map(shutil.which, NAMES)), None):
            time_in_browser(program, results / "index.html")
        else:
            print("No Chromium or Chrome is on PATH, so opening is not timed.")


if __name__ == "__main__":
    main()
