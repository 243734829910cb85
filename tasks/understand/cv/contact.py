"""Find a CV's contact details."""

import re

from vouched.schemas.documents import Line, Lines

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
WEB_ADDRESS = re.compile(r"\b(?:https?://|www\.|(?:linkedin|github|gitlab)\.com/)[^\s|]*[\w/]")
PHONE = re.compile(
    r"(?<![\d,.$])(?:\(?\+\d[\d ()./-]{7}|\(\d{3}\) ?\d{3}|\d{3}[-. ]\d{3}[-. ]\d{4}|\b0\d{2,4}[ /-]\d{3}"
    r"|\b0\d(?:[ .]\d\d){4}\b)"
)
ADDRESS = re.compile(
    r", (?-i:[A-Z]{2})\b|\b\d{5}\b|www\.|https?://|\.com/|\b(?:street|road|avenue|date of birth|nationality)\b", re.I
)
TOP = 15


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
