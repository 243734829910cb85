"""Render a draft as Markdown, escaping whatever would be read as markup."""

import re
from urllib.parse import quote

from vouched.reports.links import linked_parts
from vouched.schemas.drafts import CELL_BREAK, Block, Claim, Draft

PREFIXES = {
    "title": "# ",
    "headline": "",
    "heading": "## ",
    "subheading": "### ",
    "bullet": "- ",
    "paragraph": "",
    "row": "| ",
    "note": "> ",
}
# Only what would change the meaning is escaped, since people read and edit this file as it is.
INLINE_MARKUP = re.compile(r"[\\`*]|~(?=~)|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])|&(?=#?\w+;)|\](?=[(:\[])|!$")
BLOCK_MARKUP = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[#>]|[-+=]+(?:\s|$)))")


def render_markdown(draft: Draft) -> str:
    text = ""
    previous = None
    for block in draft.blocks:
        gap = "\n" if previous == block.kind and block.kind in ("bullet", "row") else "\n\n"
        indent = "  " * (block.level - 1) if previous == block.kind == "bullet" else ""
        text += f"{gap}{indent}{PREFIXES[block.kind]}{block_content(block)}"
        if block.kind == "row":
            text += " |" if previous == "row" else f" |\n|{'---|' * len(block.text.split(CELL_BREAK))}"
        previous = block.kind
    return text.lstrip() + "\n"


def block_content(block: Block) -> str:
    content = " ".join(filter(None, [_escaped(block.fixed), *map(_claim, block.claims)]))
    if block.kind == "row":
        return content
    bold = content if block.kind == "headline" else _escaped(block.label, also="[")
    if bold and content.startswith(bold):
        # Markdown sees no end of bold in "**Tools:**Excel".
        rest = content.removeprefix(bold)
        content = content if rest[:1].isalnum() else f"**{bold}**{rest}"
    content = BLOCK_MARKUP.sub(lambda found: found[0] + "\\", content)
    return re.sub(r"(?<= )#(?=#*$)", r"\\#", content)


def _claim(claim: Claim) -> str:
    return "".join(
        f"[{_escaped(text, also='[]')}]({quote(url, safe=':/?#@!$&+,;=%~')})" if url else _escaped(text, also="[")
        for text, url in linked_parts(claim)
    )


def _escaped(text: str, also: str = "") -> str:
    markup = "|".join([INLINE_MARKUP.pattern, *map(re.escape, also)])
    return re.sub(markup, lambda found: "\\" + found[0], text)
