"""Decide the conditions that a tender puts on an organisation: its years in business and its insurance."""

import re

from vouched.tasks.match.screen.outcome import Proof
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.quantities import plain_digits

SUBJECT = re.compile(r"^(?:[\d.]+ )?(?:\w+ ){1,3}(?:must|shall) (?:hold|have|possess) (?:an? )?", re.IGNORECASE)
YEARS_ASKED = re.compile(
    r"(\d+)\)? years (?:of|in) (?:business|trading|operation)\b|\b(?:in business|trading) for \D{0,20}(\d+)\D{0,6}years"
)
YEARS_STATED = re.compile(r"\b(?:in business|trading) for (?:only )?(\d+|one|a) years?\b", re.IGNORECASE)
UNINSURED = re.compile(r"\b(?:(?:hold|have|carry) no|not (?:hold|have|carry)(?: any)?) ((?:\w+ ){0,3}insurance)\W*$")


def what_is_asked(requirement: str) -> str:
    """Without "Bidders must hold", which no profile repeats."""
    return SUBJECT.sub("", requirement)


def ruled_out(requirement: str, profile: Profile) -> Proof | None:
    """Only where the profile itself says that the condition is not met."""
    asked = YEARS_ASKED.search(plain_digits(requirement))
    for quote in dict.fromkeys(line.quote for line in profile.evidence):
        stated = asked and YEARS_STATED.search(plain_digits(quote.text))
        if asked and stated and (int(stated[1]) if stated[1].isdigit() else 1) < int(asked[1] or asked[2]):
            return Proof("missing", (quote,), "The profile states fewer years in business.")
        if (denied := UNINSURED.search(quote.text)) and denied[1].lower() in requirement.lower():
            return Proof("missing", (quote,), "The profile says that it is not held.")
    return None
