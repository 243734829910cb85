"""Read HTML that someone wrote as a document, such as a CV: all of its visible text counts."""

from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.web.visibility import visible_page
from vouched.tasks.ingest.read.web.walk import element_lines


def read_html(data: bytes) -> Extracted:
    return read_markup(decode(data))


def read_markup(markup: str) -> Extracted:
    page = visible_page(markup)
    return Extracted(element_lines(page.body), invisible=page.hidden, asides=page.asides, raw=page.body.get_text())
