"""Read Markdown, by converting it to HTML."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt

from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.web.document import read_markup

# People lay a CV out with these, and with any tag that has attributes. Any other is something that they wrote
# about, such as `<script>`.
LAYOUT_TAG = re.compile(
    r"<!--|<(?!script)\w+\s[^>]*(?:style|hidden|class)|</?(?:a|abbr|article|aside|b|big|blockquote|br|center|code|del"
    r"|details|div|em|font|footer|h[1-6]|header|hr|i|img|ins|li|mark|ol|p|s|section|small|span|strong|style|sub|summary"
    r"|sup|table|tbody|td|th|thead|tr|u|ul)(?=[\s/>])",
    re.IGNORECASE,
)
# Pandoc starts a definition this way, and its CV templates are full of them.
DEFINITION_MARK = re.compile(r"^: +", re.MULTILINE)
# A no-break space looks like a space, but Markdown takes a mark that it follows for text.
MARK_AND_ODD_SPACE = re.compile(r"^( *(?:#{1,6}|[-*+]|\d+\.))[\xa0\u2000-\u200a\u202f\u3000]", re.MULTILINE)


def read_markdown(data: bytes) -> Extracted:
    return read_markup(markdown_to_html(decode(data)))


def markdown_to_html(text: str) -> str:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    found: dict[str, Any] = {}
    tokens = parser.parse(MARK_AND_ODD_SPACE.sub(r"\1 ", DEFINITION_MARK.sub("", text.replace("\0", ""))), found)
    for token in [*tokens, *(child for block in tokens for child in block.children or [])]:
        if token.type in ("html_block", "html_inline") and not LAYOUT_TAG.match(token.content.lstrip()):
            shown = escape(token.content)
            token.content = f"<p>{shown}</p>" if token.type == "html_block" else shown
    # A link definition that nothing refers to is how people write a comment in Markdown.
    definitions = [*found.get("references", {}).values(), *found.get("duplicate_refs", [])]
    comments = "".join(f"<!-- {escape(definition['title'])} -->" for definition in definitions)
    return str(parser.renderer.render(tokens, parser.options, {})) + comments
