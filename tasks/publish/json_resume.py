"""A CV as JSON Resume 1.0. What has no field of its own goes into a free one, so that no line is lost."""

import json
import re
from collections import defaultdict
from itertools import groupby
from typing import Any

from vouched.reports.links import LIVE
from vouched.schemas.applicants import Applicant, CvLine
from vouched.schemas.documents import Link
from vouched.schemas.drafts import Draft
from vouched.tasks.publish.structure import structure_of
from vouched.tasks.text.dates import PERIOD, YearMonth, period_ends
from vouched.tasks.understand.cv.contact import ADDRESS, EMAIL, PHONE, WEB_ADDRESS, find_email
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.cv.skills import ITEM_BREAK

# The sections whose items are one line each: a word of the heading, the section's key and the field for the line.
SIMPLE_SECTIONS = (
    ("award|honou?r|prize", "awards", "title"),
    ("publication", "publications", "name"),
    ("^languages?$|^sprachen$", "languages", "language"),
    ("interest|hobb", "interests", "name"),
    ("^refer", "references", "reference"),
)
CONTACT_BREAK = re.compile(r"\s+[|·•/]\s+")
PIECE_BREAK = re.compile(r"(?:,\s+|\s+[|·–—]\s+)(?![^()]*\))")
SCHOOL = re.compile("universit|college|school|institut|academy|schule", re.IGNORECASE)
Item = dict[str, Any]


def render_json_resume(cv: Draft) -> str:
    person = structure_of(cv.having(blocks=tuple(block for block in cv.blocks if block.kind != "headline")))
    headline = [block.text for block in cv.blocks if block.kind == "headline"]
    resume: dict[str, list[Item]] = defaultdict(list)
    roles = {role.heading: role for role in find_roles(person)}
    summary = []
    for heading, items in _sections(person):
        kind = items[0].section
        simple = next((entry for entry in SIMPLE_SECTIONS if re.search(entry[0], heading, re.IGNORECASE)), None)
        if kind == "summary" or (kind == "other" and not heading):
            summary += [item.line.text for item in items]
        elif simple or kind == "credentials":
            _, key, field = simple or ("", "certificates", "name")
            resume[key] += [_tidy({field: item.line.text, "url": _url([item])}) for item in items]
        elif kind == "skills":
            resume["skills"] += map(_skill, items)
        else:
            for entry in _entries(items):
                role = roles.get(tuple(item.line for item in entry if item.part == "entry"))
                if role:
                    resume["work"].append(_work(entry, role.title, role.organisation))
                elif kind == "education":
                    resume["education"].append(_education(entry))
                else:
                    resume["projects"].append(_project(entry, heading))
    return json.dumps({"basics": _basics(person, headline, summary), **resume}, ensure_ascii=False, indent=2) + "\n"


def _sections(person: Applicant) -> list[tuple[str, list[CvLine]]]:
    sections: list[tuple[str, list[CvLine]]] = [("", [])]
    for item in person.cv:
        if item.part == "section":
            sections.append((item.line.text, []))
        elif item.section != "contact":
            if sections[-1][1] and sections[-1][1][0].section != item.section:
                sections.append(("", []))
            sections[-1][1].append(item)
    return [section for section in sections if section[1]]


def _entries(items: list[CvLine]) -> list[list[CvLine]]:
    """A line that stands under no entry is one by itself."""
    runs = ((entry, list(run)) for entry, run in groupby(items, lambda item: item.entry))
    return [found for entry, run in runs for found in ([[item] for item in run] if entry is None else [run])]


def _basics(person: Applicant, headline: list[str], summary: list[str]) -> Item:
    lines = tuple(item.line for item in person.cv if item.section == "contact" and item.part not in ("section", "name"))
    named = "".join(item.line.text for item in person.cv if item.part == "name")
    letters = named.replace(person.name or "", "").strip(" ,:|–—-")
    links = dict.fromkeys(link for line in lines for link in line.links if link.url.lower().startswith("http"))
    email = find_email(lines)
    known = {person.name, email, *(link.anchor for link in links)}
    parts = [part for line in lines for part in CONTACT_BREAK.split(line.text) if part not in known]
    bare = [part for part in parts if WEB_ADDRESS.fullmatch(part)]
    links |= dict.fromkeys(Link(anchor="", url=part if "://" in part else f"https://{part}") for part in bare)
    phone = next((part for part in parts if PHONE.search(part) and not EMAIL.search(part)), None)
    place = next((part for part in parts if part != phone and ADDRESS.search(part) and "/" not in part), None)
    return _tidy(
        {
            "name": person.name,
            "label": " | ".join(part for part in [*headline, letters, *parts] if part not in (phone, place, "", *bare)),
            "email": email,
            "phone": phone,
            "location": place and {"address": place},
            "summary": "\n".join(summary),
            "profiles": [_tidy({"network": link.anchor, "url": link.url}) for link in links],
        }
    )


def _work(entry: list[CvLine], title: str | None, organisation: str | None) -> Item:
    heading = _texts(entry, "entry", " | ")
    rest = PERIOD.sub("", heading, count=1).replace(title or "", "", 1).replace(organisation or "", "", 1)
    description = re.sub(r"(?:\s*(?:[|·•,–—]|\(\))\s*){2,}", " | ", rest).strip(" |·•,–—-")
    fields = {"name": organisation, "position": title, "description": description, **_dates(heading)}
    return _tidy(fields | {"url": _url(entry), "summary": _texts(entry, "text"), "highlights": _bullets(entry)})


def _education(entry: list[CvLine]) -> Item:
    """What stands before the school is the degree, and what follows it the area."""
    heading = _texts(entry, "entry", " | ") or entry[0].line.text
    pieces = [piece for part in PIECE_BREAK.split(PERIOD.sub("", heading, count=1)) if (piece := part.strip(" ,|·–—"))]
    school = next((piece for piece in pieces if SCHOOL.search(piece)), None)
    degree, *rest = [piece for piece in pieces if piece != school] or [""]
    fields = {"institution": school, "studyType": degree, "area": ", ".join(rest), **_dates(heading)}
    notes = [item.line.text for item in entry[1:] if item.part != "entry"]
    score = next((note for note in notes if re.match(r"(?:GPA|Score|Grade)\b", note)), None)
    return _tidy(fields | {"url": _url(entry), "score": score, "courses": [note for note in notes if note != score]})


def _project(entry: list[CvLine], heading: str) -> Item:
    first, *rest = entry
    description = "\n".join(item.line.text for item in rest if item.part != "bullet")
    fields = {"name": first.line.text, "type": heading, **_dates(_texts(entry, "entry", " | "))}
    return _tidy(fields | {"url": _url(entry), "description": description, "highlights": _bullets(rest)})


def _skill(item: CvLine) -> Item:
    name, _, keywords = item.line.text.rpartition(": ")
    return _tidy({"name": name, "keywords": ITEM_BREAK.split(keywords), "url": _url([item])})


def _dates(text: str) -> Item:
    if not (period := PERIOD.search(text)):
        return {}
    start, end = period_ends(period)
    return {"startDate": _iso(start), "endDate": end and _iso(end)}


def _iso(when: YearMonth) -> str:
    return f"{when.year}-{when.month:02}" if when.month else str(when.year)


def _texts(entry: list[CvLine], part: str, between: str = "\n") -> str:
    return between.join(item.line.text for item in entry if item.part == part)


def _bullets(entry: list[CvLine]) -> list[str]:
    return [" ".join([item.line.text, *_urls([item])]) for item in entry if item.part == "bullet"]


def _urls(entry: list[CvLine]) -> list[str]:
    return [link.url for item in entry for link in item.line.links if LIVE.match(link.url)]


def _url(entry: list[CvLine]) -> str | None:
    return next(iter(_urls([entry[0], *(item for item in entry if item.part != "bullet")])), None)


def _tidy(fields: Item) -> Item:
    return {name: value for name, value in fields.items() if value}
