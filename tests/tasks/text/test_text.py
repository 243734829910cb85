from datetime import date

import pytest

from vouched.tasks.text.dates import calendar_dates, months_of
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.quantities import quantities
from vouched.tasks.text.skills import skill_names
from vouched.tasks.text.words import terms


@pytest.mark.parametrize(
    "spellings",
    [
        ("45", "forty-five", "Forty five"),
        ("$1.2M", "$1,200,000", "1.2 million dollars"),
        ("40%", "40 percent", "forty per cent"),
        ("2.4", "2,4"),
        ("250,000", "a quarter of a million", "two hundred and fifty thousand"),
        ("25%", "by a quarter", "25 Prozent"),
        ("1,5 Mio. €", "EUR 1,500,000"),
        ("10 years", "a decade"),
        ("9,000", "nine thousand", "9k"),
    ],
)
def test_spellings_of_one_quantity_are_equal(spellings):
    assert len({tuple(quantities(spelling)) for spelling in spellings}) == 1
    assert len(quantities(spellings[0])) == 1


def test_one_as_a_pronoun_is_no_quantity():
    assert quantities("It was one of the things no one wanted") == {}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("C#, k8s, R&D, go-to-market", {"C#", "Kubernetes"}),
        ("C++, .NET, Go and R", {"C++", ".NET", "Go", "R"}),
        ("Go the extra mile and excel with a Class C license", set()),
        ("Daniel R. Whitcombe", set()),
        ("熟悉Python和Java", {"Python", "Java"}),
    ],
)
def test_skills_have_real_word_boundaries(text, names):
    assert skill_names(text) == names


def test_forms_of_a_word_are_one_term():
    assert terms("nursing teacher with Postgres") == terms("Nurses, teaching, PostgreSQL") != frozenset()


@pytest.mark.parametrize(
    ("text", "months"),
    [
        ("Mar. 2019 – Mar. 2021", 24),
        ("07/2025 - present", 18),
        ("2019-08 to 2020-02", 6),
        ("seit 01.2026", 12),
        ("2019", 0),
    ],
)
def test_periods(text, months):
    assert len(months_of(text, date(2027, 1, 15))) == months


@pytest.mark.parametrize(
    "text", ["MARCH 14, 2027", "14th of March 2027", "2027-03-14", "14.03.2027", "3/14/27", "14-Mar-2027"]
)
def test_date_spellings(text):
    assert calendar_dates(f"by {text}.") == [[date(2027, 3, 14)]]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Managed e-commerce campaigns. Set up die casting presses at Del Taco, Los Angeles.", "en"),
        ("Tool & die repair, B.Com", None),
        ("Planung der Touren für die Kunden", "de"),
        ("Yoğun bakım hastalarının bakımını yaptım ve ilaç uyguladım.", "other"),
        ("熟悉Python和Java，有三年经验", "other"),
    ],
)
def test_languages(text, language):
    assert language_of(text) == language


def test_a_title_is_one_term_for_any_gender():
    assert terms("policewoman, waitress, Kauffrau") == terms("policeman, waiter, Kaufmann")
