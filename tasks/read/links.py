"""Files that hold links to postings and nothing else."""

import re

SHORTCUT = re.compile(r"^URL\s*=\s*(\S+)", re.IGNORECASE | re.MULTILINE)
LISTED = re.compile(
    r"(?:[-*•]|\d+[.)])?\s*(?:\[[^\]]*\]\((https?://\S+)\)|<?(https?://[^\s>]+)>?)(?:\s.{0,80})?", re.IGNORECASE
)
LONGEST_TITLE = 6


def listed_links(text: str) -> list[str]:
    """The addresses in an internet shortcut or a list of links. Empty for any other text."""
    if "[internetshortcut]" in text.lower():
        return SHORTCUT.findall(text)[:1]
    rows = [row for row in map(str.strip, text.splitlines()) if row and not row.startswith("#")]
    found = [LISTED.fullmatch(row) for row in rows]
    has_title = bool(rows) and len(rows[0].split()) <= LONGEST_TITLE and not rows[0].endswith(".")
    return list(dict.fromkeys(match[1] or match[2] for match in found if match)) if all(found[has_title:]) else []
