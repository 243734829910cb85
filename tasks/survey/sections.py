"""The heading that each line stands under."""

from vouched.schemas.documents import Lines


def sections_of(lines: Lines) -> list[str]:
    found, section, document = [], "", ""
    for line in lines:
        if line.document != document:
            section, document = "", line.document
        if line.kind == "heading" and not line.is_flagged:
            section = line.text
        found.append(section)
    return found
