"""Change one paragraph or bullet of a Markdown file, and leave every other line of it as the user has it."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt

from vouched.reports.markdown import PREFIXES, block_content
from vouched.schemas.drafts import Block
from vouched.schemas.errors import CannotRun

LINE_START = re.compile(r"\s*(?:>\s*)?(?:#{1,6}\s+|[-*+]\s+|\d+[.)]\s+)?")
PARSER = MarkdownIt("commonmark")
NOT_FOUND = "This sentence has formatting that cannot be edited here. Change it in the Markdown file itself."


class MarkdownFile:
    """`text` is the file's, and `blocks` are what was read from it."""

    def __init__(self, text: str, blocks: Sequence[Block]) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines, self._blocks = text.replace("\r\n", "\n").split("\n"), blocks
        self._spans = _spans(self._lines, blocks)

    def replaced(self, at: int, block: Block) -> str:
        start, end = self._span(at)
        if block.kind == "row":
            return self._with(start, end, [f"| {block_content(block)} |"])
        opening = LINE_START.match(self._lines[start])
        return self._with(start, end, [(opening[0] if opening else "") + block_content(block)])

    def deleted(self, at: int) -> str:
        start, end = self._span(at)
        leaves_two_gaps = self._is_blank(start - 1) and self._is_blank(end)
        return self._with(start - 1, end, []) if leaves_two_gaps and start else self._with(start, end, [])

    def inserted(self, after: int, block: Block) -> str:
        """`after` is -1 for the top."""
        if block.kind == "row" and after >= 0 and self._blocks[after].kind == "row":
            end = self._span(after)[1]
            end += not self._is_blank(end) and not _letters(self._lines[end])  # The rule under a table's head.
            return self._with(end, end, [f"| {block_content(block)} |"])
        is_bullet = [0 <= at < len(self._blocks) and self._blocks[at].kind == "bullet" for at in (after, after + 1)]
        joins_above, joins_below = (block.kind == "bullet" and it for it in is_bullet)
        line = "  " * (block.level - 1) * joins_above + PREFIXES[block.kind] + block_content(block)
        if after < 0 or (joins_below and not joins_above):
            start = self._span(after + 1)[0]
            return self._with(start, start, [line, *[""] * (not joins_below)])
        end = self._span(after)[1]
        gap_below = not (joins_below or self._is_blank(end))
        return self._with(end, end, [*[""] * (not joins_above), line, *[""] * gap_below])

    def _span(self, at: int) -> tuple[int, int]:
        if at not in self._spans:
            raise CannotRun(NOT_FOUND)
        return self._spans[at]

    def _is_blank(self, number: int) -> bool:
        return not (0 <= number < len(self._lines) and self._lines[number].strip())

    def _with(self, start: int, end: int, lines: list[str]) -> str:
        return self._newline.join([*self._lines[:start], *lines, *self._lines[end:]])


def letters_of(block: Block) -> str:
    """Its letters and digits as a reader sees them, which tell whether two texts are the same whatever their markup."""
    return _letters(block_content(block))


def _spans(lines: list[str], blocks: Sequence[Block]) -> dict[int, tuple[int, int]]:
    """The lines of each block that can be found, from the first to the one after the last."""
    letters = [_letters(LINE_START.sub("", line, count=1)) for line in lines]
    spans, reached = {}, 0
    for at, block in enumerate(blocks):
        wanted = letters_of(block)
        for start in range(reached, len(lines)):
            end, found = start, ""
            while end < len(lines) and letters[end] and found != wanted and wanted.startswith(found + letters[end]):
                end, found = end + 1, found + letters[end]
            if wanted and found == wanted:
                spans[at], reached = (start, end), end
                break
    return spans


def _letters(markdown: str) -> str:
    (inline,) = PARSER.parseInline(markdown)
    text = "".join(token.content for token in inline.children or [] if token.type in ("text", "code_inline"))
    return "".join(filter(str.isalnum, text))
