"""Markdown, read through its HTML."""

import re
from html import escape

from markdown_it import MarkdownIt

from vouched.schemas.documents import Line
from vouched.tasks.read.html import html_lines
from vouched.tasks.read.plain import decode

# People lay a CV out with these. Any other tag is something that they wrote about, such as `<script>`.
LAYOUT_TAG = re.compile(
    r"<!--|</?(?:a|b|br|center|div|em|font|h[1-6]|hr|i|img|li|ol|p|small|span|strong|sub|sup|table|tbody"
    r"|td|th|thead|tr|u|ul)(?=[\s/>])",
    re.I,
)


def read_markdown(data: bytes) -> list[Line]:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    tokens = parser.parse(decode(data))
    for token in [*tokens, *(child for block in tokens for child in block.children or [])]:
        if token.type in ("html_block", "html_inline") and not LAYOUT_TAG.match(token.content.lstrip()):
            text = escape(token.content)
            token.content = f"<p>{text}</p>" if token.type == "html_block" else text
    return html_lines(parser.renderer.render(tokens, parser.options, {}))
