import pytest

from vouched.schemas.briefs import Area
from vouched.schemas.preferences import BrokenPreferences, Preferences
from vouched.tasks.ingest.read.preferences import parse_preferences, read_preferences

CLEAN = """\
# What I want
places = ["Leeds"]
min_pay = "£40,000"   # a year
avoid = [
    "Macy’s",
    "Note: nights",
]
"""


def mistakes(text):
    with pytest.raises(BrokenPreferences) as raised:
        parse_preferences(text, "search.toml")
    return raised.value.message.splitlines()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace('"Leeds"', "“Leeds”").replace('"Macy’s"', '"Macy’s”').replace(" = ", "\xa0= ").encode(),
        CLEAN.replace('["Leeds"]', "‘leeds’").replace("min_pay", "Min-Pay").encode(),
    ],
    ids=["BOM", "UTF-16", "Windows", "curly quotes", "a text for a list"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "search.toml").write_bytes(saved)
    read = read_preferences(tmp_path, "search.toml")
    assert read == parse_preferences(CLEAN, "search.toml")
    assert (str(read.places[0]), read.min_pay.low, read.avoid) == ("Leeds, GB", 40_000, ("Macy’s", "Note: nights"))


def test_an_empty_file_rules_nothing_out_and_two_files_are_a_mistake(tmp_path):
    (tmp_path / "search.toml").touch()
    assert read_preferences(tmp_path, "search.toml") == Preferences()
    (tmp_path / "search.toml.txt").touch()
    with pytest.raises(BrokenPreferences) as raised:
        read_preferences(tmp_path, "search.toml")
    assert "Keep one" in raised.value.message


def test_all_mistakes_are_shown_together_with_their_lines():
    text = 'titels = []\nplaces = [\n "Springfield",\n "Xyzzy",\n]\nmin_pay = 95,000\nremote = true\nremote = "no"\n'
    assert mistakes(text + 'avoid = "Acme, Globex"\nwatch = ["file:///jobs"]\nwithin_km = -1') == [
        "search.toml, line 1: there is no key 'titels'. Did you mean titles?",
        "search.toml, line 3: 'Springfield' could be 'Springfield, MO, US' or 'Springfield, MA, US' or "
        "'Springfield, IL, US' or 'Springfield, OR, US'. Add its state or country.",
        "search.toml, line 4: No town called 'Xyzzy' is known. Check the spelling, or name a larger town nearby.",
        'search.toml, line 6: min_pay cannot be read. Write it like min_pay = "95000 USD" or "18 GBP an hour".',
        'search.toml, line 7: remote cannot be read. Write it like remote = "only", "ok" or "no".',
        "search.toml, line 8: remote is already set in line 7. Keep one.",
        'search.toml, line 9: avoid cannot be read. Write it like avoid = ["Acme", "commission only"].',
        "search.toml, line 10: each item of watch is one address that starts with https://, with no password in it.",
        "search.toml, line 11: within_km cannot be read. Write it like within_km = 60.",
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"95k usd"', (95_000, "USD")),
        ('"$45 an hour"', (93_600, "CAD")),
        ("80000", (80_000, "CAD")),
        ('"4.000 EUR per month"', (48_000, "EUR")),
    ],
)
def test_pay_takes_its_currency_from_the_places(written, meant):
    read = parse_preferences(f'min_pay = {written}\nplaces = ["Ontario, Canada"]', "search.toml")
    assert (read.min_pay.yearly_low, read.min_pay.currency) == meant
    assert read.places == (Area(country="CA", region="ON"),)


@pytest.mark.parametrize("written", ["95000", '"95 USD"', '"90-100k USD"', '"-5 USD"', '"50000 pounds"', '"lots"'])
def test_pay_that_would_have_to_be_guessed_is_a_mistake(written):
    assert mistakes(f"min_pay = {written}")[0].startswith("search.toml, line 1: min_pay")
