"""Read Greenhouse, Lever and Ashby postings from their JSON, which is cleaner than their pages."""

import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any, NamedTuple
from urllib.parse import unquote

from vouched.schemas.documents import Posting
from vouched.tasks.ingest.read.web.postings import pay_range

APIS = {
    "greenhouse": "https://boards-api.greenhouse.io/v1/boards/{board}/jobs/{job}",
    "lever": "https://api.{region}lever.co/v0/postings/{board}/{job}",
    "ashby": "https://api.ashbyhq.com/posting-api/job-board/{board}?includeCompensation=true",
}
BOARD, UUID = r"(?P<board>[\w%-][\w.%-]*)", r"(?P<job>[0-9a-f-]{36})"
LINKS = [
    ("greenhouse", rf"(?:job-)?boards\.(?:eu\.)?greenhouse\.io/{BOARD}/jobs/(?P<job>\d+)"),
    (
        "greenhouse",
        rf"(?:job-)?boards\.(?:eu\.)?greenhouse\.io/embed/job_app\?(?=.*\bfor={BOARD})(?=.*\btoken=(?P<job>\d+))",
    ),
    ("lever", rf"jobs\.(?P<region>(?:eu\.)?)lever\.co/{BOARD}/{UUID}"),
    ("ashby", rf"jobs\.ashbyhq\.com/{BOARD}/{UUID}"),
]


class BoardLink(NamedTuple):
    """Where a job board publishes a posting as JSON, and how to read it."""

    api: str
    posting_in: Callable[[Any], Posting | None]
    """Finds the posting in the API's reply. None means that the board no longer lists it."""


def board_link(url: str) -> BoardLink | None:
    for name, expression in LINKS:
        if found := re.match(f"https?://{expression}", url, re.IGNORECASE):
            employer = employer_from(found["board"])
            read: dict[str, Callable[[str, Any], Posting | None]] = {
                "greenhouse": greenhouse_posting,
                "lever": lever_posting,
                "ashby": partial(_on_ashby, found["job"]),
            }
            return BoardLink(APIS[name].format(**found.groupdict()), partial(read[name], employer))
    return None


def employer_from(board_name: str) -> str:
    """For the boards whose replies do not name the employer."""
    return unquote(board_name).replace("-", " ").title()


def greenhouse_posting(employer: str, job: Any) -> Posting:
    return Posting(
        title=job["title"],
        organisation=job.get("company_name") or employer,
        place=(job.get("location") or {}).get("name") or "",
        deadline=(job.get("application_deadline") or "")[:10],
        description=job["content"],
    )


def lever_posting(employer: str, job: Any) -> Posting:
    lists = (f"<h2>{escape(part['text'])}</h2><ul>{part['content']}</ul>" for part in job.get("lists") or [])
    opening, closing = (job.get(key) or _paragraphs(job.get(f"{key}Plain")) for key in ("description", "additional"))
    salary = job.get("salaryRange") or {}
    period = " ".join((salary.get("interval") or "").split("-")[:2])
    return Posting(
        title=job["text"],
        organisation=employer,
        place=(job.get("categories") or {}).get("location") or "",
        pay=pay_range(salary.get("min"), salary.get("max"), salary.get("currency"), period),
        description="".join([opening, *lists, closing]),
    )


def _on_ashby(job_id: str, employer: str, board: Any) -> Posting | None:
    job = next((job for job in board["jobs"] if job["id"] == job_id), None)
    return ashby_posting(employer, job) if job else None


def ashby_posting(employer: str, job: Any) -> Posting:
    return Posting(
        title=job["title"],
        organisation=employer,
        place=job.get("location") or "",
        pay=(job.get("compensation") or {}).get("scrapeableCompensationSalarySummary") or "",
        description=job.get("descriptionHtml") or job["descriptionPlain"],
    )


def _paragraphs(text: str | None) -> str:
    return "".join(f"<p>{escape(row)}</p>" for row in (text or "").splitlines())
