"""Read the posting in a web page: its schema.org data if it has any, else its main content."""

import re
from itertools import pairwise

from bs4 import BeautifulSoup, Tag

from vouched.schemas.documents import Line, Posting
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common import walls
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.web.content import main_element, remove_chrome
from vouched.tasks.ingest.read.web.postings import read_posting, with_heading
from vouched.tasks.ingest.read.web.schema_org import job_postings
from vouched.tasks.ingest.read.web.visibility import visible_page
from vouched.tasks.ingest.read.web.walk import element_lines
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.links import web_address
from vouched.tasks.text.lists import pattern

SEPARATOR = re.compile(r"\s+[|–—·-]\s+|\s+(?:at|bei|hiring|@)\s+")
FEWEST_WORDS_IN_DATA = 40
"""Some sites put only a teaser in their data."""


def read_posting_page(data: bytes) -> Extracted:
    markup = decode(data)
    source, page = BeautifulSoup(markup, "lxml"), visible_page(markup)
    page_title = _page_title(source)
    everything = " ".join([page.body.get_text(" "), *(element.get_text(" ") for element in source.select("noscript"))])
    headings = [clean(element.get_text(" ")) for element in page.body.select("h1, h2")]
    remove_chrome(page.body)
    page_lines = element_lines(page.body)
    is_closed = walls.says_closed(page_lines)

    postings = job_postings(source)
    if len(postings) > 1:
        postings = [posting for posting in postings if posting.title and posting.title in page_title] or postings
    if len({posting.title for posting in postings}) > 1:
        walls.refuse("job_list")
    found = read_posting(postings[0]) if postings else Extracted()
    if _word_count(found.lines) < FEWEST_WORDS_IN_DATA:
        body = _body_lines(page.body)
        if not (is_closed or postings):
            walls.refuse_page(body, everything)
        if not postings or _word_count(body) > _word_count(found.lines):
            beside = {
                name: _labelled(label, page_lines, body)
                for name, label in (("place", "location"), ("pay", "salary(?: range)?"))
            }
            found.lines = with_heading(postings[0] if postings else _named(page_title, headings).having(**beside), body)
            found.raw = page.body.get_text()
    found.asides += [*page.hidden, *page.asides]
    found.url = _own_address(source, markup)
    if is_closed:
        found.warnings.append("closed")
    return found


def _body_lines(body: Tag) -> list[Line]:
    return [line for line in element_lines(main_element(body)) if not pattern("site_chrome").fullmatch(line.text)]


def _labelled(label: str, page: list[Line], body: list[Line]) -> str:
    """A fact from the box beside the main content, with its label before it or above it."""
    for line, below in pairwise(page):
        name, _, value = line.text.partition(":")
        if re.fullmatch(label, name, re.IGNORECASE) and line not in body:
            return (value.strip() or below.text)[:100]
    return ""


def _word_count(lines: list[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


def _page_title(source: BeautifulSoup) -> str:
    return _meta(source, "og:title") or clean(source.title.get_text() if source.title else "")


def _own_address(source: BeautifulSoup, markup: str) -> str | None:
    """Its canonical link, or else what it tells social sites, or the note that a browser adds on saving it."""
    canonical = [str(link["href"]) for link in source.select('link[rel~="canonical" i][href]')]
    saved_from = re.findall(r"<!-- saved from url=\(\d+\)(\S+)", markup[:2000])
    return next(filter(None, map(web_address, [*canonical, _meta(source, "og:url"), *saved_from])), None)


def _meta(source: BeautifulSoup, name: str) -> str:
    element = source.select_one(f'meta[property="{name}"]')
    return clean(str(element.get("content", ""))) if element else ""


def _named(page_title: str, headings: list[str]) -> Posting:
    """The job is what the page's title and a heading share. The rest of the first names the employer."""
    parts = [part for part in SEPARATOR.split(page_title) if part and not pattern("site_names").fullmatch(part)]
    shared = [heading for heading in headings if heading and heading in page_title]
    candidates = [*sorted(shared, key=len, reverse=True), *parts, *headings[:3]]
    titles = (text for text in candidates if pattern("job_titles").search(text))
    title = next(titles, None) or next(iter(shared or headings[:1] or parts), "")
    others = [part for part in parts if title not in part and part not in title]
    return Posting(
        title=title, organisation=re.sub(r" (?:careers|jobs|in [A-Z]\w+)$", "", others[0], flags=re.I) if others else ""
    )
