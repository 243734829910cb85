"""Read a JSON Resume or RenderCV file. A field that neither format names is kept as a line too."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from vouched.schemas.documents import Link
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.web.document import read_markup
from vouched.tasks.ingest.read.web.markdown import markdown_to_html

NOT_CONTENT = ("$schema", "meta", "image", "photo", "sort_entries", "fontawesome_icon")
SECTION_NAMES = {"work": "Experience", "volunteer": "Volunteer Experience"}
TITLES = ("position", "title", "studyType", "degree", "name", "label", "language")
ORGANISATIONS = ("company", "organization", "institution", "name")
PROSE = ("summary", "description", "authors")
LISTS = ("highlights", "courses")
PROFILE_ADDRESSES = {
    "linkedin": "https://linkedin.com/in/",
    "github": "https://github.com/",
    "gitlab": "https://gitlab.com/",
}
MAX_VALUES = 50_000


def read_data_cv(data: bytes) -> Extracted:
    text = decode(data)
    try:
        # The base loader keeps every value as it was typed, so that a phone number does not become an integer.
        content = json.loads(text) if text.lstrip().startswith("{") else yaml.load(text, yaml.BaseLoader)
    except (ValueError, yaml.YAMLError) as error:
        line = getattr(error, "lineno", None) or getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise UnreadableDocument(f"it is not valid JSON or YAML, at line {line}.") from None
    if next((True for count, _ in enumerate(_values(content)) if count > MAX_VALUES), False):
        raise UnreadableDocument(f"it has more than the limit of {MAX_VALUES:,} values.")
    if isinstance(content, dict) and isinstance(content.get("cv"), dict):
        person = content["cv"]
        sections = person.pop("sections", None) or {}
    elif isinstance(content, dict) and isinstance(content.get("basics"), dict):
        person, sections = content.pop("basics"), content
        sections = {"summary": [person.pop("summary", "")], **sections}
    else:
        raise UnreadableDocument("it is neither a JSON Resume (with `basics`) nor a RenderCV file (with `cv`).")

    writer = _Writer(Extracted(raw=text), nests_by_dash="cv" in content)
    writer.person(person)
    for key, entries in sections.items():
        if key not in NOT_CONTENT and any(_values(entries)):
            name = SECTION_NAMES.get(key) or (key.replace("_", " ").title() if key.islower() else key)
            writer.add(name, kind="heading", level=2)
            for entry in entries if isinstance(entries, list) else [entries]:
                writer.entry(entry)
    return writer.found


@dataclass
class _Writer:
    """Turns a CV's fields into lines."""

    found: Extracted
    nests_by_dash: bool
    """RenderCV nests a bullet by a dash within its text."""

    def add(self, value: Any, url: str = "", **shape: Any) -> None:
        """Both formats allow Markdown in their text."""
        inner = read_markup(markdown_to_html(re.sub(r"^([\d]+)([.)])", r"\1\\\2", _joined(value))))
        self.found.invisible += inner.invisible
        self.found.asides += inner.asides
        for line in inner.lines:
            links = (*line.links, Link(anchor=line.text, url=url)) if url else line.links
            self.found.lines.append(line.having(links=links, **shape))

    def person(self, person: dict[str, Any]) -> None:
        self.add(person.pop("name", ""), kind="heading", level=1, states="name")
        for key, value in person.items():
            if key in ("profiles", "social_networks"):
                for profile in value or []:
                    network, user = str(profile.get("network", "")), str(profile.get("username", ""))
                    base = PROFILE_ADDRESSES.get(network.lower())
                    self.add(f"{network}: {user}", profile.get("url") or (f"{base}{user}" if base else ""))
            elif key not in NOT_CONTENT:
                self.add(value, _joined(value) if key in ("url", "website") else "")

    def entry(self, entry: Any) -> None:
        if not isinstance(entry, dict):
            self.add(entry)
            return
        fields = {key: value for key, value in entry.items() if any(_values(value)) and key not in NOT_CONTENT}

        def take(*keys: str) -> str:
            return next((_joined(fields.pop(key)) for key in keys if key in fields), "")

        if text := take("bullet", "number", "reversed_number"):
            self.add(text, kind="bullet", level=1)
        title, url = take(*TITLES), take("url", "website")
        start, end = take("start_date", "startDate"), take("end_date", "endDate")
        dates = take("date", "releaseDate") or (f"{start} – {end or 'present'}" if start else end)
        organisation = take(*ORGANISATIONS)
        if dates or organisation or fields.keys() & LISTS:
            self.add(
                ", ".join(filter(None, [title, take("area")])),
                "" if organisation else url,
                kind="heading",
                level=3,
                states="title",
            )
            self.add(organisation, url, states="organisation")
            self.add(" | ".join(filter(None, [dates, take("location")])))
        else:
            self.add(": ".join(filter(None, [title, _joined(list(fields.values()))])), url, kind="bullet", level=1)
            return
        bullets = [text for key in LISTS for text in _values(fields.pop(key, ""))]
        for key, value in fields.items():
            self.add(value if key in PROSE else f"{key.capitalize()}: {_joined(value)}")
        for bullet in bullets:
            for depth, text in enumerate(bullet.split(" - ") if self.nests_by_dash else [bullet]):
                self.add(text, kind="bullet", level=2 if depth else 1)


def _values(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _values(item)
    else:
        yield "" if value in (None, "null") else str(value).strip()


def _joined(value: Any) -> str:
    return ", ".join(filter(None, _values(value)))
