"""Read a web page's schema.org JobPosting data."""

import json
import re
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
        texts = list(map(_section_item, _all(data.get(key))))
        if texts := [text for text in texts if text.strip() and text[:60] not in description]:
            is_html = "</" in description or "&lt;" in description
            items = "".join(f"<li>{text}</li>" if is_html else f"- {text}\n" for text in texts)
            description += f"<h2>{heading}</h2><ul>{items}</ul>" if is_html else f"\n\n## {heading}\n\n{items}"
    return Posting(
        title=_text(data.get("title") or data.get("name")),
        organisation=_text(data.get("hiringOrganization")),
        place=_place(data),
        pay=_pay(data),
        deadline=_text(data.get("validThrough"))[:10],
        description=description,
    )


def _section_item(value: Any) -> str:
    """Experience may be given as a count of months, and education as a kind of credential."""
    months = str(_first(value).get("monthsOfExperience", ""))
    if re.fullmatch(r"[1-9]\d{0,2}(?:\.0+)?", months):
        years, rest = divmod(int(float(months)), 12)
        length = f"{years * 12 + rest} months" if rest else f"{years} year{'s' * (years > 1)}"
        return f"{length} of experience"
    return _text(_first(value).get("credentialCategory") or _first(value).get("description") or value)


def _place(data: dict[str, Any]) -> str:
    places = []
    if "TELECOMMUTE" in str(data.get("jobLocationType")).upper():
        within = ", ".join(filter(None, map(_text, _all(data.get("applicantLocationRequirements")))))
        places.append(f"Remote ({within})" if within else "Remote")
    for location in _all(data.get("jobLocation")):
        for address in _all(_first(location).get("address") or location):
            parts = (_text(_first(address).get(key)) for key in ("addressLocality", "addressRegion", "addressCountry"))
            places.append(", ".join(filter(None, parts)) or _text(address))
    return "; ".join(dict.fromkeys(filter(None, places)))


def _pay(data: dict[str, Any]) -> str:
    """The salary may be a number, an amount of money, or an amount whose value is a range."""
    salary = _first(data.get("baseSalary")) or {"value": data.get("baseSalary")}
    amount = salary | _first(salary.get("value"))
    value = None if isinstance(amount.get("value"), dict | list) else amount.get("value")
    period = amount.get("unitText") and f"per {amount['unitText']}"
    currency = salary.get("currency") or data.get("salaryCurrency")
    return pay_range(amount.get("minValue") or value, amount.get("maxValue"), currency, period)


def _all(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _first(value: Any) -> dict[str, Any]:
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    """Any property may be text, or a thing that has a name."""
    value = _first(value).get("name", value)
    return value.strip() if isinstance(value, str) else ""
