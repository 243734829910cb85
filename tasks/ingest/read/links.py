"""Tell a list of links to postings from a posting that merely contains links."""

import re

from vouched.tasks.text.lists import label_of

SHORTCUT = re.compile(r"^URL\s*=\s*(\S+)", re.IGNORECASE | re.MULTILINE)
# An address may hold brackets in pairs. One that it does not open belongs to the text around it.
ADDRESS = re.compile(r"https?://(?:[^\s<>\"“”|()\[\]]|\([^\s()]{0,200}\)|\[[^\s\[\]]{0,200}\])+", re.IGNORECASE)
COMMENTED_OUT = re.compile(r"#(?!.*\]\()")
MARKS = "#*-•>: \t"
LONGEST_HEADING = 60
# The most that a list has beside its links.
ROWS_BETWEEN_LINKS, WORDS_FOR_A_LINK, WORDS_IN_A_TITLE = 5, 40, 6


def listed_links(text: str) -> list[str]:
    """The addresses in an internet shortcut or in a list of links with any labels. Empty for any other text."""
    if "[internetshortcut]" in text.lower():
        return SHORTCUT.findall(text)[:1]
    urls: list[str] = []
    gaps: list[list[str]] = [[]]  # The rows before the first link, between each two, and after the last.
    labels: list[str] = []  # The rows that have a link, with a line break in its place.
    for row in map(str.strip, text.splitlines()):
        found = [url.rstrip(".,;:!?*`'’") for url in ADDRESS.findall(row)]
        if found and not COMMENTED_OUT.match(row):
            urls += found
            labels.append(ADDRESS.sub("\n", row))
            gaps.append([])
        elif not found and any(map(str.isalnum, row)):
            gaps[-1].append(row)
    urls = list(dict.fromkeys(urls))
    return urls if urls and _are_only_labels(gaps, labels, len(urls)) else []


def _are_only_labels(gaps: list[list[str]], labels: list[str], link_count: int) -> bool:
    """A list spreads a little text evenly over its links. A posting has a body: a run of rows that asks something."""
    if any(_asks(row) for gap in gaps for row in gap[:-1] if row.startswith("#")):  # Such as "## Requirements".
        return False
    gaps = [[row for row in gap if not row.startswith("#")] for gap in gaps]
    rows = [row for gap in gaps for row in gap]
    if max(map(_word_count, [*labels, *map(" ".join, gaps)])) > 2 * WORDS_FOR_A_LINK:
        return False
    if max(map(len, gaps)) > ROWS_BETWEEN_LINKS or sum(map(_word_count, rows + labels)) > WORDS_FOR_A_LINK * link_count:
        return False
    if link_count == 1:
        is_titled = all(_word_count(row) <= WORDS_IN_A_TITLE and not row.endswith(".") for row in gaps[0])
        return is_titled and len(rows) <= 2 and not any(map(_asks, [*rows, labels[0].partition("\n")[0]]))
    # One remark such as "needs five years' experience" may follow a link, but none stands above the first.
    return not any(map(_asks, gaps[0])) and all(sum(map(_asks, gap)) <= 1 for gap in gaps)


def _asks(row: str) -> bool:
    """Whether a row asks something of a candidate, or heads a posting's requirements or duties."""
    row = row.strip(MARKS)
    is_heading = len(row) < LONGEST_HEADING and label_of("brief_sections", row, whole=True) in ("must", "nice", "work")
    return is_heading or label_of("requirement_cues", row) in ("strong", "plain")


def _word_count(text: str) -> int:
    """Text in a script without spaces counts by its length."""
    return max(len(text.split()), len(text.encode()) // 8)
