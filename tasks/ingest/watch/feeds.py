"""Read the jobs in an RSS or Atom feed."""

import io
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from html import escape
from typing import Any

import feedparser

from vouched.schemas.boards import ListedJob
from vouched.schemas.documents import Posting
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.fetch.client import Reply
from vouched.tasks.text.links import web_address

FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
TAG = re.compile(r"<[^<>]*>")
NUMBERED_CHARACTER = re.compile(rb"&#(?:(5\d{4})|[xX]([dD][0-9a-fA-F]{3}));")
SURROGATES = range(0xD800, 0xE000)


def jobs_in_feed(reply: Reply) -> list[ListedJob] | None:
    """None if the reply is no feed."""
    body = NUMBERED_CHARACTER.sub(_unless_half_a_character, reply.body)
    feed = feedparser.parse(
        io.BytesIO(body),  # Given bytes or text, feedparser would try them as a file's name or an address.
        response_headers={"content-type": reply.headers.get("content-type", ""), "content-location": str(reply.url)},
        sanitize_html=False,  # It would take away the styles that tell hidden text from visible text.
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        return None
    # Many feeds have small mistakes in their XML, which feedparser gets past. It gets past a missing end too.
    if feed.bozo and not FEED_END.search(reply.body.replace(b"\0", b"")):
        raise UnreadableDocument("the feed is cut short")
    jobs = [job for item in feed.entries if (job := _job(item)).id]
    # Items with no id of their own may all link to one page.
    titles = Counter(key for key, _ in {(job.id, job.posting.title) for job in jobs})
    return [job.having(id=f"{job.id} {job.posting.title}") if titles[job.id] > 1 else job for job in jobs]


def _unless_half_a_character(found: re.Match[bytes]) -> bytes:
    """Some feeds write an emoji as its two UTF-16 halves, on which feedparser raises."""
    return b"" if (int(found[1]) if found[1] else int(found[2], 16)) in SURROGATES else found[0]


def _job(item: Any) -> ListedJob:
    texts = [*item.get("content", []), item.get("summary_detail") or {}]
    longest = max(texts, key=lambda text: len(text.get("value", "")))
    title = item.get("title", "")
    is_markup = "html" in item.get("title_detail", {}).get("type", "")
    posting = Posting(
        title=TAG.sub("", title) if is_markup else escape(title, quote=False),
        organisation=_extension(item, "company"),
        place=_extension(item, "location"),
        pay=_extension(item, "salary"),
        description=longest.get("value", ""),
    )
    url = web_address(item.get("link")) or ""
    return ListedJob(id=item.get("id") or url or title, url=url, published=_published(item), posting=posting)


def _extension(item: Any, name: str) -> str:
    """Job feeds add elements such as `<location>` or `<job_listing:company>`, with no standard for their prefix."""
    values = (value for key, value in item.items() if key.rpartition("_")[2] == name and isinstance(value, str))
    return next(values, "")


def _published(item: Any) -> datetime | None:
    with suppress(ValueError):
        if parts := item.get("published_parsed") or dict(item).get("updated_parsed"):
            return datetime(*parts[:6]).replace(tzinfo=UTC)
    return None
