"""Find a CV's name and contact details."""

import re

from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.lists import label_of, pattern

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
WEB_ADDRESS = re.compile(r"\b(?:https?://|www\.|(?:linkedin|github|gitlab)\.com/)[^\s|]*[\w/]")
PHONE = re.compile(
    r"(?<![\d,.$])(?:\(?\+\d[\d ()./-]{7}|\(\d{3}\) ?\d{3}|\d{3}[-. ]\d{3}[-. ]\d{4}|\b0\d{2,4}[ /-]\d{3})"
)
ADDRESS = re.compile(
    r", (?-i:[A-Z]{2})\b|\b\d{5}\b|www\.|https?://|\.com/|\b(?:street|road|avenue|date of birth|nationality)\b", re.I
)
CV_TITLE = re.compile(
    r"^(?:curriculum vitae|cv|r[eé]sum[eé]|lebenslauf|(?:full )?name)\b(?:[\s:–—|-]|of\b)*", re.IGNORECASE
)
TOP = 15


def find_name(lines: Lines) -> tuple[int, str] | None:
    """The document's title if that is a name, else the first line at the top that is one."""
    top = list(enumerate(lines[:TOP]))
    titles = [(index, line) for index, line in top if line.kind == "heading" and line.level == 1]
    for index, line in [*titles[:1], *top[:5]]:
        name = re.split(r"\s*[,|•·]\s*|\s[–—-]\s", CV_TITLE.sub("", line.text))[0]
        if _is_name(name, is_title=(index, line) in titles) and line.kind != "bullet" and not line.states:
            return index, name
    return None


def find_email(lines: Lines) -> str | None:
    texts = [
        *(line.text for line in lines),
        *(link.url for line in lines for link in line.links if "mailto:" in link.url),
    ]
    return next((found[0] for text in texts if (found := EMAIL.search(text))), None)


def is_contact(line: Line) -> bool:
    return bool(EMAIL.search(line.text) or PHONE.search(line.text))


def is_address(line: Line) -> bool:
    return bool(line.links or ADDRESS.search(line.text))


def _is_name(text: str, is_title: bool) -> bool:
    words = text.split()
    return (
        0 < len(words) <= 5
        and not re.search(r"[\d@:/]", text)
        and not label_of("cv_sections", text, whole=True)
        and (is_title or not (pattern("job_titles").search(" ".join(words[1:] or words)) and len(words) > 2))
        and (is_title or not text[0].islower())
    )
