"""Turn a posting that came as data, such as a spreadsheet's row, into lines."""

import html
import re

from vouched.schemas.documents import Line, Posting
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.web.document import read_markup
from vouched.tasks.ingest.read.web.markdown import markdown_to_html
from vouched.tasks.text.cleaning import clean

BLOCK_TAG = r"(?:p|div|ul|ol|li|br|h[1-6])"


def read_posting(posting: Posting) -> Extracted:
    found = read_markup(_as_html(posting.description))
    found.lines = with_heading(posting, found.lines)
    found.raw += posting.title
    return found


def with_heading(posting: Posting, body: list[Line]) -> list[Line]:
    title, organisation = (clean(html.unescape(text)) for text in (posting.title, posting.organisation))
    heading = [
        Line(text=title, kind="heading", level=1, states="title"),
        Line(text=organisation, states="organisation"),
        Line(text=posting.place and clean(f"Location: {posting.place}")),
        Line(text=posting.pay and clean(f"Salary: {posting.pay}")),
        Line(text=posting.deadline and clean(f"Deadline: {posting.deadline}"), states="deadline"),
    ]
    return [line for line in heading if line.text] + [line for line in body if line.text not in (title, organisation)]


def pay_range(low: object, high: object, currency: object, period: object) -> str:
    amounts = dict.fromkeys(re.sub(r"\.0+$", "", str(amount)) for amount in (low, high) if amount)
    return (
        " ".join(filter(None, [" to ".join(amounts), str(currency or ""), str(period or "").lower()]))
        if amounts
        else ""
    )


def _as_html(description: str) -> str:
    """Job boards give HTML, HTML with its tags escaped, Markdown or plain text. Some escape its line breaks twice."""
    if re.search(rf"&lt;{BLOCK_TAG}\b", description):
        description = html.unescape(description)
    is_html = re.search(rf"<{BLOCK_TAG}[\s/>]", description)
    return description.replace("\\n", " ") if is_html else markdown_to_html(description)
