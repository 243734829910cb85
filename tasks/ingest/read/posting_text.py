"""Read a posting in a `.txt` file, which is often Markdown that a scraper or a chat assistant wrote."""

import re

from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.plain import decode, plain_lines
from vouched.tasks.ingest.read.web.document import read_markup
from vouched.tasks.ingest.read.web.markdown import markdown_to_html

# A heading, or bold text that opens a line.
MARKDOWN = re.compile(r"^(?:#{1,6} +[A-Z*]|(?:[-*] +)?(\*\*|__)\w[^*\n]{0,100}\1(?!\*))", re.MULTILINE)


def read_posting_text(data: bytes) -> Extracted:
    text = decode(data)
    return read_markup(markdown_to_html(text)) if MARKDOWN.search(text) else Extracted(plain_lines(text), raw=text)
