"""Read a web page's schema.org JobPosting data."""

import json
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup

from vouched.schemas.documents import Posting
from vouched.tasks.ingest.read.web.postings import pay_range

SECTIONS = {
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "skills": "Skills",
    "experienceRequirements": "Experience",
    "educationRequirements": "Education",
}


def job_postings(page: BeautifulSoup) -> list[Posting]:
    found: list[Posting] = []
    for script in page.select('script[type*="ld+json"]'):
        try:
            data = json.loads(script.string or "", strict=False)
        except ValueError:  # The page's visible text is still there to be read.
            continue
        found += map(_posting, _of_type_job(data))
    return list(dict.fromkeys(found))


def _of_type_job(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and "JobPosting" in str(data.get("@type")):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _of_type_job(item)


def _posting(data: dict[str, Any]) -> Posting:
    description = _text(data.get("description"))
    for key, heading in SECTIONS.items():
        values = data.get(key)
        texts = [text for text in (values if isinstance(values, list) else [values]) if isinstance(text, str)]
        if texts := [text for text in texts if text.strip() and text[:60] not in description]:
            is_html = "</" in description or "&lt;" in description
            items = "".join(f"<li>{text}</li>" if is_html else f"- {text}\n" for text in texts)
            description += f"<h2>{heading}</h2><ul>{items}</ul>" if is_html else f"\n\n## {heading}\n\n{items}"
    address = _first(data.get("jobLocation")).get("address")
    parts = (_text(_first(address).get(key)) for key in ("addressLocality", "addressRegion", "addressCountry"))
    salary = _first(data.get("baseSalary"))
    amount = _first(salary.get("value")) or {"value": salary.get("value")}
    period = amount.get("unitText") and f"per {amount['unitText']}"
    return Posting(
        title=_text(data.get("title") or data.get("name")),
        organisation=_text(data.get("hiringOrganization")),
        place=", ".join(filter(None, parts)) or _text(address),
        pay=pay_range(
            amount.get("minValue") or amount.get("value"), amount.get("maxValue"), salary.get("currency"), period
        ),
        deadline=_text(data.get("validThrough"))[:10],
        description=description,
    )


def _first(value: Any) -> dict[str, Any]:
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    """Any property may be text, or a thing that has a name."""
    value = _first(value).get("name", value)
    return value.strip() if isinstance(value, str) else ""
