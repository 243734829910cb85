"""A tender's or a call's title, and who issues it."""

import re

from vouched.schemas.documents import Lines
from vouched.tasks.understand.tender.wording import says, wording

TOP = 25
TITLE = re.compile(r"(?:(?:project|opportunity|tender|contract|call) (?:title|name)|title)\s*[:|]\s*(.{4,})", re.I)
ISSUER = re.compile(r"(?:issued by|buyer|funder|(?:contracting )?authority|agency|organi[sz]ation)\s*[:|]\s*(.*)", re.I)
WORK = re.compile(r"(?:performance work statement|statement of (?:work|objectives))(?: \(\w+\))?(?: for|:) (.+)", re.I)
NAME = re.compile(r"[A-Z][\w.&'’-]{0,60}(?: (?:(?:of|and|for|&) )?[A-Z][\w.&'’-]*)+")
ISSUED_BY = re.compile(rf"Issued\b.{{0,25}} by (?:the )?({NAME.pattern})\.?$")
INVITES = re.compile(
    rf"(?:The )?({NAME.pattern})(?: \([^)]*\))?,? (?:is |hereby )?(?:seek|invit|solicit|request)(?:s|es|ing)\b"
)
REFERENCE = re.compile(
    r"(?:\b(?:RF[PQI]|ITT|IFB|ref(?:erence)?)\b\.?(?: no\b\.?| number)?"
    r"|\b(?:solicitation|tender|bid|opportunity|contract|call|proposals?|quot\w+) (?:no\b\.?|number|id\b|(?=#)))"
    r"[ :#|]*(?!20\d\d\b(?![/-]))((?-i:[A-Z\d])[\w/.-]*\w)",
    re.IGNORECASE,
)


def title_of(lines: Lines) -> str:
    """A title that says only "Request for Proposals" gets the subject that stands beside it."""
    top = [line.text.strip("#* ") for line in lines[:TOP]]
    if labelled := next(filter(None, map(TITLE.match, top)), None):
        return labelled[1]
    at = next((at for at, text in enumerate(top[:8]) if _is_short(text) and says("solicitation", text)), None)
    if at is None:
        return next((text for text, line in zip(top[:3], lines, strict=False) if line.kind == "heading"), top[0])
    rest = wording("solicitation").split(top[at])[-1]
    if len(re.findall(r"[A-Za-z]{3,}", rest)) >= 2:
        return top[at]
    beside = (*top[at + 1 : at + 3], *top[max(0, at - 1) : at])
    subjects = (
        text for text in beside if _is_short(text) and not re.search(r":|\d{3}", text) and not says("body", text)
    )
    return ": ".join(filter(None, [top[at], next(subjects, "") or _subject_of_the_work(lines)]))


def _subject_of_the_work(lines: Lines) -> str:
    """From the title of a statement of work in the same package."""
    titles = (WORK.fullmatch(line.text.strip("#* ")) for line in lines if line.kind == "heading")
    return next((title[1] for title in titles if title and _is_short(title[1])), "")


def issuer_of(lines: Lines) -> str | None:
    top = [line.text.strip("#* ") for line in lines[:TOP]]
    for text, following in zip(top, [*top[1:], ""], strict=True):
        if (labelled := ISSUER.match(text)) and _is_short(name := labelled[1] or following):
            return name.rstrip(".")
    if issued := next(filter(None, map(ISSUED_BY.match, top)), None):
        return issued[1].rstrip(".")
    if inviting := next((name for text in top if (name := _inviting(text))), None):
        return inviting
    whole = (name for text in top[:8] if (name := _body(text)) and len(name) >= len(text) - 4)
    title = title_of(lines)
    bare = (
        text
        for text in top[1:3]
        if "|" not in text and NAME.fullmatch(text) and text not in title and not text.isupper()
    )
    return next(whole, None) or next(filter(None, map(_body, top)), None) or next(bare, None)


def reference_of(lines: Lines) -> str | None:
    """The buyer's number for the tender, as its first lines label it."""
    found = (REFERENCE.search(line.text) for line in lines[:TOP])
    return next((match[1] for match in found if match and len(re.findall(r"\d", match[1])) > 1), None)


def _inviting(text: str) -> str | None:
    """As in "The Riverbend Lake Tribe (RLT) is seeking proposals"."""
    invites = INVITES.match(text)
    return invites[1] if invites and not says("solicitation", invites[1]) and invites[1][:4] != "The " else None


def _body(text: str) -> str | None:
    names = NAME.findall(wording("solicitation").sub("|", text))
    names = [name.removeprefix("The ").rstrip(".") for name in names]
    return next((name for name in names if " " in name and says("body", name)), None)


def _is_short(text: str) -> bool:
    return 0 < len(text.split()) <= 14 and not re.search(r"\b(?:is|are|will|must|shall)\b", text)
