"""The applicant's town and region: the only part of the contact details that is evidence."""

import re
from itertools import pairwise

from vouched.schemas.applicants import Applicant, cv_id
from vouched.schemas.documents import Line
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.text.places import places

PART_BREAK = re.compile(r"\s*[|•·;◦⋄]\s*|\s[–—-]\s|(?<=\w{3})\.(?:\s|$)|^\w+:\s")
TOWN = re.compile(r"(?:(?:St|Ft|Mt)\. )?[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2}")
POSTCODE = re.compile(r"^\d{4,5} (?=\D+$)| (?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d\w? \d[A-Z]{2})$")
STREET = re.compile(r"\w (?:st|street|r(?:oa)?d|ave(?:nue)?|lane|ln|dr(?:ive)?|way|court|ct|blvd|place|close)\b", re.I)


def find_town(applicant: Applicant) -> dict[str, Line]:
    """A town is known by the state or country after it. Where there are two, as with a referee's, there is none."""
    found = {
        town: {cv_id(index): Line(text=town, document=item.line.document, page=item.line.page)}
        for index, item in enumerate(applicant.cv)
        if item.section == "contact" and not item.line.is_flagged
        for part in PART_BREAK.split(item.line.text)
        if (town := _town_in(part, applicant.name or ""))
    }
    return next(iter(found.values())) if len(found) == 1 else {}


def _town_in(part: str, name: str) -> str | None:
    pieces = [POSTCODE.sub("", piece.strip()) for piece in part.split(",")]
    if set(pieces[0].lower().split()) & set(name.lower().split()) and not re.search(r"\d", part):
        return None  # "Jo Marsh, MD" lives nowhere.
    for town, region in pairwise(pieces):
        is_region = region in places() or region in places().values() or label_of("countries", region, whole=True)
        is_other = STREET.search(town) or pattern("job_titles").search(town) or town.isupper() > region.isupper()
        if is_region and TOWN.fullmatch(town) and all(word[0].isupper() for word in town.split()) and not is_other:
            return f"{town}, {region}"
    return None
