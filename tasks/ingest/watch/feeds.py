"""Read the jobs in an RSS or Atom feed."""

import io
import re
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


def jobs_in_feed(reply: Reply) -> list[ListedJob] | None:
    """None if the reply is no feed."""
    feed = feedparser.parse(
        io.BytesIO(reply.body),  # Given bytes or text, feedparser would try them as a file's name or an address.
        response_headers={"content-type": reply.headers.get("content-type", ""), "content-location": str(reply.url)},
        sanitize_html=False,  # It would take away the styles that tell hidden text from visible text.
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        return None
    # Many feeds have small mistakes in their XML, which feedparser gets past. It gets past a missing end too.
    if feed.bozo and not FEED_END.search(reply.body.replace(b"\0", b"")):
        raise UnreadableDocument("the feed is cut short")
    return [job for item in feed.entries if (job := _job(item)).id]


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
