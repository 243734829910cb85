"""The words of a letter that code supplies, in the applicant's language."""

from typing import NamedTuple

from vouched.schemas.applicants import Applicant
from vouched.tasks.text.languages import language_of


class Courtesies(NamedTuple):
    """One language's standard phrases. Where one is empty, code supplies nothing."""

    language: str
    date: str
    greeting: str = ""
    named_greeting: str = ""
    opening: str = ""
    close: str = ""
    farewell: str = ""


COURTESIES = {
    "en": Courtesies(
        *("English", "{date.day} {date:%B %Y}", "Dear Hiring Manager,", "Dear {name},"),
        *("I am writing to apply for the position of {title}.", "Thank you for considering my application."),
        "Sincerely,",
    ),
    "de": Courtesies(
        *("German", "{date:%d.%m.%Y}", "Sehr geehrte Damen und Herren,", "Guten Tag {name},"),
        *("Ich bewerbe mich als {title}.", "Über eine Einladung zum Gespräch freue ich mich."),
        "Mit freundlichen Grüßen",
    ),
    "fr": Courtesies("French", "{date:%d/%m/%Y}", "Madame, Monsieur,", "Bonjour {name},", farewell="Cordialement,"),
    "es": Courtesies("Spanish", "{date:%d/%m/%Y}", "Buenos días:", "Buenos días, {name}:", farewell="Atentamente,"),
    "it": Courtesies("Italian", "{date:%d/%m/%Y}", "Buongiorno,", "Gentile {name},", farewell="Cordiali saluti,"),
    "pt": Courtesies("Portuguese", "{date:%d/%m/%Y}", "Bom dia,", "Bom dia, {name},", farewell="Atenciosamente,"),
    "nl": Courtesies(
        "Dutch", "{date:%d-%m-%Y}", "Geachte heer, mevrouw,", "Beste {name},", farewell="Met vriendelijke groet,"
    ),
    "pl": Courtesies("Polish", "{date:%d.%m.%Y}", "Szanowni Państwo,", farewell="Z poważaniem"),
    "sv": Courtesies("Swedish", "{date}", "Hej,", "Hej {name},", farewell="Med vänliga hälsningar"),
    "other": Courtesies("The language of the applicant's lines. Write the greeting and the farewell too.", "{date}"),
}
AMERICAN_DATE = "{date:%B} {date.day}, {date.year}"


def courtesies_for(applicant: Applicant) -> Courtesies:
    """Documents are in their CV's language, since the checks compare their words with the CV's."""
    return COURTESIES[language_of(" ".join(item.line.text for item in applicant.cv)) or "en"]
