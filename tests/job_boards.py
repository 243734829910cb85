"""Job boards and feeds on loopback, in each vendor's format. Every employer and job here is fictional.

with JobBoards() as boards:
    harbor = boards.add("greenhouse", "harbor")    # Watch harbor.url, and run with --allow-private boards.host.
    job = harbor.post("Backend Engineer", text, place="Leeds")
    harbor.repost(job)
"""

import json
import zlib
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from markdown_it import MarkdownIt

from tests.web_server import LoopbackServer, QuietHandler

PATHS = {
    "greenhouse": "/v1/boards/{}/jobs",
    "lever": "/v0/postings/{}",
    "ashby": "/posting-api/job-board/{}",
    "workable": "/api/v1/widget/accounts/{}",
    "personio": "/xml",
    "rss": "/{}.rss",
    "atom": "/{}.atom",
}
MARKDOWN = MarkdownIt()


@dataclass(eq=False)
class Job:
    """Change a field, and the board's next reply has the change."""

    id: int
    url: str
    title: str
    html: str
    place: str = ""
    is_remote: bool = False
    pay: tuple[int, int] | None = None
    """US dollars a year. Only Lever, Ashby and Personio give it."""

    @property
    def published(self):
        return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=self.id)


@dataclass
class Board:
    server: "JobBoards"
    vendor: str
    name: str
    jobs: list[Job] = field(default_factory=list)
    failure: tuple[int, bytes, dict] | None = None
    """A status, a body and headers to answer with instead."""

    @property
    def url(self):
        return self.server.url + PATHS[self.vendor].format(self.name)

    def post(self, title, text, **facts):
        """`text` is Markdown or HTML."""
        number = next(self.server.ids)
        self.jobs.append(Job(number, f"{self.server.url}/job/{number}", title, MARKDOWN.render(text), **facts))
        return self.jobs[-1]

    def close(self, job):
        self.jobs.remove(job)

    def repost(self, job, **changes):
        """The same job under a new id. The old one goes, if it is still there."""
        number = next(self.server.ids)
        new = replace(job, id=number, url=f"{self.server.url}/job/{number}", **changes)
        self.jobs = [*(other for other in self.jobs if other is not job), new]
        return new

    def body(self, skip=0, limit=None):
        jobs = self.jobs[int(skip) :][: limit and int(limit)]
        content = FORMATS[self.vendor](self.name.title(), jobs)
        return (content if isinstance(content, str) else json.dumps(content)).encode()


class BoardHandler(QuietHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        status, body, headers = self.server.pages.get(self.path, (404, b"", {}))
        if self.path not in self.server.pages and (board := self.server.boards.get(address.path)):
            paging = {name: value for name, value in parse_qsl(address.query) if name in ("skip", "limit")}
            status, body, headers = board.failure or (200, board.body(**paging), {})
        if status == 200:
            headers = {"ETag": f'"{zlib.crc32(body)}"', **headers}
            if self.headers["If-None-Match"] == headers["ETag"]:
                status, body = 304, b""
        self.server.requests.append((address.path, status))
        self.server.last_headers = self.headers
        self.reply(status, body, headers)


class JobBoards(LoopbackServer):
    """`requests` has the path and the status of each request."""

    def __init__(self):
        super().__init__(BoardHandler)
        self.boards, self.pages, self.ids = {}, {}, count(1001)

    def add(self, vendor, name):
        board = self.boards[PATHS[vendor].format(name)] = Board(self, vendor, name)
        return board

    def serve(self, path, content="", status=200, **headers):
        """Any other page, such as a careers page or robots.txt. Returns its address."""
        self.pages[path] = (status, content.encode(), {"Content-Type": "text/html", **headers})
        return self.url + path


def _greenhouse(employer, jobs):
    rows = [
        {
            "id": job.id,
            "absolute_url": job.url,
            "title": job.title,
            "company_name": employer,
            "location": {"name": f"Remote - {job.place}" if job.is_remote else job.place},
            "first_published": job.published.isoformat(),
            "content": escape(job.html),
        }
        for job in jobs
    ]
    return {"jobs": rows, "meta": {"total": len(rows)}}


def _lever(_, jobs):
    return [
        {
            "id": f"{job.id:08}-0000-4000-8000-000000000000",
            "hostedUrl": job.url,
            "text": job.title,
            "categories": {"location": job.place, "allLocations": job.place.split("; ")},
            "workplaceType": "remote" if job.is_remote else "unspecified",
            "createdAt": int(job.published.timestamp() * 1000),
            "salaryRange": job.pay
            and {"min": job.pay[0], "max": job.pay[1], "currency": "USD", "interval": "per-year-salary"},
            "description": job.html,
            "lists": [],
        }
        for job in jobs
    ]


def _ashby(_, jobs):
    rows = [
        {
            "id": f"{job.id:08}-0000-4000-8000-000000000000",
            "jobUrl": job.url,
            "title": job.title,
            "location": job.place.split("; ")[0],
            "secondaryLocations": [{"location": place} for place in job.place.split("; ")[1:]],
            "isListed": True,
            "isRemote": job.is_remote,
            "publishedAt": job.published.isoformat(),
            "compensation": {"scrapeableCompensationSalarySummary": job.pay and "${:,} - ${:,}".format(*job.pay)},
            "descriptionHtml": job.html,
        }
        for job in jobs
    ]
    return {"apiVersion": "1", "jobs": rows}


def _workable(employer, jobs):
    rows = [
        {
            "shortcode": f"{job.id:010X}",
            "url": job.url,
            "title": job.title,
            "city": place,
            "telecommuting": job.is_remote,
            "published_on": job.published.date().isoformat(),
            "description": job.html,
        }
        for job in jobs
        for place in job.place.split("; ")
    ]
    return {"name": employer, "jobs": rows}


def _personio(employer, jobs):
    def position(job):
        pay = "<min>{}.00</min><max>{}.00</max><currencyCode>USD</currencyCode><type>yearly</type>"
        office, *others = job.place.split("; ")
        return (
            f"<position><id>{job.id}</id><subcompany>{employer}</subcompany><name>{escape(job.title)}</name>"
            f"<office>{office}</office>"
            f"<additionalOffices>{''.join(map('<office>{}</office>'.format, others))}</additionalOffices>"
            f"<jobDescriptions><jobDescription><name>The job</name><value><![CDATA[{job.html}]]></value>"
            f"</jobDescription></jobDescriptions><createdAt>{job.published.isoformat()}</createdAt>"
            f"<salaryInformation>{pay.format(*job.pay) if job.pay else ''}</salaryInformation></position>"
        )

    return f'<?xml version="1.0" encoding="UTF-8"?><workzag-jobs>{"".join(map(position, jobs))}</workzag-jobs>'


def _rss(employer, jobs):
    items = (
        f"<item><guid>{job.url}</guid><link>{job.url}</link><title>{escape(job.title)}</title>"
        f"<pubDate>{format_datetime(job.published)}</pubDate><description>{escape(job.html)}</description>"
        f"<job:company>{employer}</job:company><job:location>{job.place}</job:location></item>"
        for job in reversed(jobs)
    )
    return f'<rss version="2.0" xmlns:job="urn:example:job"><channel>{"".join(items)}</channel></rss>'


def _atom(employer, jobs):
    entries = (
        f'<entry><id>urn:job:{job.id}</id><link href="{job.url}"/><title>{escape(job.title)}</title>'
        f'<updated>{job.published.isoformat()}</updated><content type="html">{escape(job.html)}</content>'
        f"<job:company>{employer}</job:company><job:location>{job.place}</job:location></entry>"
        for job in reversed(jobs)
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:job="urn:example:job">{"".join(entries)}</feed>'


FORMATS = dict(zip(PATHS, [_greenhouse, _lever, _ashby, _workable, _personio, _rss, _atom], strict=True))
