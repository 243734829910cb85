"""Markdown, read through its HTML."""

import re
from html import escape

from markdown_it import MarkdownIt

from vouched.tasks.read.extracted import Extracted
from vouched.tasks.read.plain import decode
from vouched.tasks.read.web.document import read_markup

# People lay a CV out with these. Any other tag is something that they wrote about, such as `<script>`.
LAYOUT_TAG = re.compile(
    r"<!--|</?(?:a|b|br|center|div|em|font|h[1-6]|hr|i|img|li|ol|p|small|span|strong|style|sub|sup|table|tbody"
    r"|td|th|thead|tr|u|ul)(?=[\s/>])",
    re.I,
)
# Pandoc starts a definition this way, and its CV templates are full of them.
DEFINITION_MARK = re.compile(r"^: +", re.MULTILINE)


def read_markdown(data: bytes) -> Extracted:
    return read_markup(markdown_to_html(decode(data)))


def markdown_to_html(text: str) -> str:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    tokens = parser.parse(DEFINITION_MARK.sub("", text))
    for token in [*tokens, *(child for block in tokens for child in block.children or [])]:
        if token.type in ("html_block", "html_inline") and not LAYOUT_TAG.match(token.content.lstrip()):
            shown = escape(token.content)
            token.content = f"<p>{shown}</p>" if token.type == "html_block" else shown
    return str(parser.renderer.render(tokens, parser.options, {}))
