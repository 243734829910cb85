"""The words of a letter that code supplies, in the applicant's language."""

from typing import NamedTuple

from vouched.schemas.applicants import Applicant
from vouched.tasks.text.languages import language_of


class Courtesies(NamedTuple):
    language: str
    greeting: str
    opening: str
    close: str
    farewell: str


ENGLISH = Courtesies(
    "English",
    "Dear Hiring Manager,",
    "I am writing to apply for the position of {title}.",
    "Thank you for considering my application.",
    "Sincerely,",
)


GERMAN = Courtesies(
    "German",
    "Sehr geehrte Damen und Herren,",
    "Ich bewerbe mich als {title}.",
    "Über eine Einladung zum Gespräch freue ich mich.",
    "Mit freundlichen Grüßen",
)


def courtesies_for(applicant: Applicant) -> Courtesies:
    """A letter is in its CV's language where the checks know that language, since they compare words."""
    return GERMAN if language_of(" ".join(item.line.text for item in applicant.cv)) == "de" else ENGLISH
