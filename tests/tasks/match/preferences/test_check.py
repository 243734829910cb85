import pytest

from vouched.schemas.preferences import JobFacts
from vouched.tasks.ingest.read.preferences import parse_preferences
from vouched.tasks.match.preferences.check import check_preferences
from vouched.tasks.text.pay import parse_pay


def checked(toml, **facts):
    return check_preferences(parse_preferences(toml, "search.toml"), JobFacts(**facts))


def outcome(toml, **facts):
    found = checked(toml, **facts)
    return "unwanted" if found.unwanted else "marked" if found.unconfirmed else "wanted"


@pytest.mark.parametrize(
    ("place", "work_mode", "text", "ok", "only", "no"),
    [
        ("Detroit, MI", "hybrid", "", "wanted", "unwanted", "wanted"),
        ("Dallas, TX", "hybrid", "", "unwanted", "unwanted", "unwanted"),
        ("Dallas, TX", None, "", "unwanted", "marked", "unwanted"),
        ("Dallas, TX; Detroit, MI", None, "", "wanted", "marked", "wanted"),
        ("US, MI, Dearborn", "on-site", "", "wanted", "unwanted", "wanted"),
        ("Dallas, TX or Xyzzy", "on-site", "", "marked", "unwanted", "marked"),
        ("Birmingham", "on-site", "", "marked", "unwanted", "marked"),
        ("Texas", "on-site", "", "marked", "unwanted", "marked"),
        ("Canada", "on-site", "", "marked", "unwanted", "marked"),
        ("Germany", "on-site", "", "unwanted", "unwanted", "unwanted"),
        ("", None, "", "marked", "marked", "marked"),
        ("Dallas, TX", None, "Some of us work remotely.", "marked", "marked", "unwanted"),
        ("Dallas, TX", "hybrid", "You may be fully remote.", "marked", "marked", "unwanted"),
        ("Dallas, TX", "remote", "", "wanted", "wanted", "unwanted"),
        ("Detroit, MI or Remote", "remote", "", "wanted", "wanted", "wanted"),
        ("Remote", None, "", "marked", "marked", "unwanted"),
        ("Remote (US or Canada)", None, "", "wanted", "wanted", "unwanted"),
        ("Remote - Europe", None, "", "unwanted", "unwanted", "unwanted"),
        ("Remote (CA, TX)", None, "", "unwanted", "unwanted", "unwanted"),
        ("Remote (except CA, TX)", None, "", "marked", "marked", "unwanted"),
        ("Berlin, Germany", "remote", "", "unwanted", "unwanted", "unwanted"),
        ("Berlin, Germany", "remote", "Work remotely from anywhere.", "marked", "marked", "unwanted"),
        ("Remote, US", None, "You must live in Ohio or Texas.", "unwanted", "unwanted", "unwanted"),
        ("Remote, US", None, "You must live in Ohio or Michigan.", "wanted", "wanted", "unwanted"),
        ("Remote, US", None, "This pay is only for those living in Ohio.", "wanted", "wanted", "unwanted"),
    ],
)
def test_where_the_work_is_done(place, work_mode, text, ok, only, no):
    wishes = (f'places = ["Ferndale, MI"]\nremote = "{wish}"' for wish in ("ok", "only", "no"))
    assert [outcome(toml, place=place, work_mode=work_mode, text=text) for toml in wishes] == [ok, only, no]


def test_any_of_several_places_will_do_and_the_reason_names_the_nearest():
    toml = 'places = ["Leeds", "Texas"]\nwithin_km = 20'
    assert [outcome(toml, place=place) for place in ("Dallas, TX", "Texas", "Bradford")] == ["wanted"] * 3
    assert checked(toml, place="London or Leicester").unwanted == "places: Leicester, GB is 132 km from Leeds"


@pytest.mark.parametrize(
    ("pay", "text", "expected"),
    [
        ("$80,000 - $100,000", "", "wanted"),
        ("$46 an hour", "", "wanted"),
        ("$45 an hour", "", "unwanted"),
        ("up to $90,000", "A $5,000 bonus. We manage $900,000.", "unwanted"),
        ("from $60,000", "", "marked"),
        ("$60,000", "Starting at $60,000.", "marked"),
        ("$60,000", "$60,000 plus commission.", "marked"),
        ("$60,000 - $80,000", "Level two: $85,000 - $105,000.", "marked"),
        ("£30,000", "", "marked"),
        ("", "", "marked"),
    ],
)
def test_pay(pay, text, expected):
    assert outcome('min_pay = "95000 USD"', pay=parse_pay(pay), text=text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Visa sponsorship is available.", "wanted"),
        ("We are unable to sponsor visas.", "unwanted"),
        ("You must be a US citizen.", "unwanted"),
        ("No US citizenship required.", "marked"),
        ("You must be a good corporate citizen.", "marked"),
        ("We sponsor a football club. We hire regardless of citizenship.", "marked"),
    ],
)
def test_sponsorship(text, expected):
    assert (outcome("needs_sponsorship = true", text=text), outcome("", text=text)) == (expected, "wanted")


@pytest.mark.parametrize(
    ("phrase", "employer", "text", "expected"),
    [
        ("Acme Inc.", "ACME Tools", "", "unwanted"),
        ("Macy's", "Macys", "", "unwanted"),
        ("Acme", "Acmeville Dairy", "", "wanted"),
        ("Acme", "Globex", "Our customers include Acme.", "marked"),
        ("acme", "Globex", "Our customers include Acme.", "marked"),
        ("Acme", "", "Acme is hiring a clerk.", "unwanted"),
        ("Acme", "Globex", "Our client Globex, a supplier to Acme, is hiring.", "marked"),
        ("Target", "Globex", "You will beat your target.", "wanted"),
        ("commission only", "", "Pay: Commission-Only", "unwanted"),
        ("Commission Only", "", "This job is commission only.", "unwanted"),
        ("commission only", "", "This is not a commission only job.", "wanted"),
        ("commission only", "", "There is no salary, it is commission only.", "unwanted"),
        ("night shifts", "", "No weekends, holidays or night shifts.", "wanted"),
        ("night shifts", "", "A night shift is not required.", "wanted"),
        ("night shifts", "", "No experience needed for this night shift.", "unwanted"),
        ("C++", "", "Code in C and C#.", "wanted"),
    ],
)
def test_avoid(phrase, employer, text, expected):
    assert outcome(f'avoid = ["{phrase}"]', employer=employer, text=text) == expected


def test_a_title_is_found_in_any_order_and_rules_nothing_out():
    found = [checked('titles = ["Finance Manager"]', title=title) for title in ("Manager of Finance", "Manager")]
    assert [(one.wanted_title, one.unwanted) for one in found] == [("Finance Manager", None), (None, None)]
