"""Read the list of jobs that each vendor's API gives."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from html import escape
from typing import Any

from babel import Locale
from lxml import etree

from vouched.schemas.boards import Board, ListedJob
from vouched.schemas.documents import Posting
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.fetch.boards import ashby_posting, employer_from, greenhouse_posting, lever_posting
from vouched.tasks.ingest.read.web.postings import pay_range
from vouched.tasks.text.links import web_address

WORK_MODES = {"remote": "remote", "hybrid": "hybrid", "onsite": "on-site", "on-site": "on-site"}
PERSONIO_ROOT = "workzag-jobs"


def jobs_in(board: Board, body: bytes) -> list[ListedJob]:
    """A reply that is not wholly in the vendor's format raises, so that it closes nothing."""
    try:
        if board.vendor == "personio":
            return list(_personio(board, body))
        read = {"greenhouse": _greenhouse, "lever": _lever, "ashby": _ashby, "workable": _workable}[board.vendor]
        return list(read(employer_from(board.name), json.loads(body)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, etree.XMLSyntaxError):
        raise UnreadableDocument(f"its reply is cut short, or is not {board.vendor.title()}'s list of jobs") from None


def _greenhouse(employer: str, reply: Any) -> Iterator[ListedJob]:
    jobs = _list(reply["jobs"])
    if len(jobs) < (total := (reply.get("meta") or {}).get("total") or 0):
        raise UnreadableDocument(f"its reply is cut short: it lists {len(jobs):,} of {total:,} jobs")
    for job in jobs:
        posting = greenhouse_posting(employer, job | {"content": job.get("content") or ""})
        yield _listed(job["id"], job.get("absolute_url"), job.get("first_published"), posting)


def _lever(employer: str, reply: Any) -> Iterator[ListedJob]:
    for job in _list(reply):
        posting = lever_posting(employer, job)
        places = (job.get("categories") or {}).get("allLocations") or [posting.place]
        country = Locale("en").territories.get(job.get("country") or "")
        if country and len(places) == 1 and places[0] and "," not in places[0] and country not in places[0]:
            places = [f"{places[0]}, {country}"]
        posting = posting.having(place=_place(places, job.get("workplaceType")))
        yield _listed(job["id"], job.get("hostedUrl"), job.get("createdAt"), posting)


def _ashby(employer: str, reply: Any) -> Iterator[ListedJob]:
    for job in _list(reply["jobs"]):
        if job.get("isListed") is False:
            continue
        posting = ashby_posting(employer, job | {"descriptionPlain": job.get("descriptionPlain") or ""})
        places = map(_ashby_place, [job, *(job.get("secondaryLocations") or [])])
        # `isRemote` is true of hybrid jobs too.
        mode = job.get("workplaceType") or ("remote" if job.get("isRemote") else None)
        pay = posting.pay or (job.get("compensation") or {}).get("compensationTierSummary") or ""
        posting = posting.having(place=_place(places, mode), pay=pay.partition("•")[0].strip())
        yield _listed(job["id"], job.get("jobUrl"), job.get("publishedAt"), posting)


def _ashby_place(location: Any) -> str:
    """Its label, or its address if the label is only the town."""
    label, address = location.get("location") or "", (location.get("address") or {}).get("postalAddress") or {}
    parts = [address.get(f"address{part}") for part in ("Locality", "Region", "Country")]
    return _joined(parts) if label in ("", parts[0]) else label


def _workable(employer: str, reply: Any) -> Iterator[ListedJob]:
    """A job is listed once for each of its places."""
    by_code: dict[str, list[Any]] = {}
    for job in _list(reply["jobs"]):
        by_code.setdefault(job["shortcode"], []).append(job)
    for code, rows in by_code.items():
        job = rows[0]
        places = [
            _joined([place.get("city"), place.get("region") or place.get("state"), place.get("country")])
            for row in rows
            for place in row.get("locations") or [row]
            if not place.get("hidden")
        ]
        posting = Posting(
            title=job["title"],
            organisation=reply.get("name") or employer,
            place=_place(sorted(places), "remote" if job.get("telecommuting") else None),
            description=job.get("description") or "",
        )
        yield _listed(code, job.get("url"), job.get("published_on"), posting)


def _personio(board: Board, body: bytes) -> Iterator[ListedJob]:
    root: Any = etree.fromstring(body.strip(), etree.XMLParser(resolve_entities=False))
    if root.tag != PERSONIO_ROOT:
        raise ValueError(root.tag)
    employer = "" if "." in board.name else employer_from(board.name)  # A host's name is no employer's.
    for job in root.iterfind("position"):
        sections = [
            f"<h2>{escape(_text(section, 'name'))}</h2><div>{text}</div>"
            for section in job.iterfind("jobDescriptions/jobDescription")
            if (text := _text(section, "value"))
        ]
        offices = [_text(job, "office"), *(office.text for office in job.iterfind("additionalOffices/office"))]
        posting = Posting(
            title=_text(job, "name"),
            organisation=_text(job, "subcompany") or employer,
            place=_place(offices, None),
            pay=pay_range(
                *(_text(job, f"salaryInformation/{part}") for part in ("min", "max", "currencyCode", "type"))
            ),
            description="".join(sections),
        )
        url = f"{board.api.rpartition('/xml')[0]}/job/{_text(job, 'id')}"
        yield _listed(_text(job, "id"), url, _text(job, "createdAt"), posting)


def _text(element: Any, path: str) -> str:
    return str(element.findtext(path) or "").strip()


def _list(jobs: object) -> list[Any]:
    if not isinstance(jobs, list):
        raise TypeError(type(jobs))
    return jobs


def _joined(parts: Iterable[str | None]) -> str:
    return ", ".join(dict.fromkeys(filter(None, parts)))


def _place(places: Iterable[str | None], mode: str | None) -> str:
    """As a posting would word it, such as "Leeds; York (hybrid)", since a posting's facts are read from its lines."""
    text = "; ".join(dict.fromkeys(place.strip() for place in places if place and place.strip()))
    mode = WORK_MODES.get((mode or "").lower())
    if not mode or text.lower().startswith(mode):
        return text
    return f"{text} ({mode})" if text else mode.capitalize()


def _listed(job_id: object, url: str | None, published: object, posting: Posting) -> ListedJob:
    if not job_id:
        raise ValueError("a job has no id")
    posting = posting.having(**{name: _whole(text) for name, text in posting if isinstance(text, str)})
    url = web_address(_whole(url or "")) or ""
    return ListedJob(id=_whole(str(job_id)), url=url, published=_time(published), posting=posting)


def _whole(text: str) -> str:
    """Without half of an emoji, which JSON can hold where a text was cut, and which could not be stored."""
    return text.encode(errors="ignore").decode()


def _time(value: object) -> datetime | None:
    """Lever counts milliseconds, and the others use ISO 8601."""
    try:
        time = (
            datetime.fromtimestamp(value / 1000, UTC) if isinstance(value, int) else datetime.fromisoformat(str(value))
        )
    except (ValueError, OverflowError, OSError):
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
