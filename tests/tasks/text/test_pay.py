import pytest

from vouched.tasks.text.pay import parse_pay


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("95000 USD", (95_000, 95_000, "USD", "year")),
        ("$50-70k", (50_000, 70_000, "USD", "year")),
        ("£12.50 to £14 an hour", (12.5, 14, "GBP", "hour")),
        ("between 52.000 € and 61.000 € gross per year", (52_000, 61_000, "EUR", "year")),
        ("3 200,50 EUR pro Monat", (3_200.5, 3_200.5, "EUR", "month")),
        ("CHF 110'000 – 125'000", (110_000, 125_000, "CHF", "year")),
        ("₹12,00,000 p.a.", (1_200_000, 1_200_000, "INR", "year")),
        ("$80K/yr - $115K/yr CAD", (80_000, 115_000, "CAD", "year")),
        ("up to £450 per day", (None, 450, "GBP", "day")),
        ("$200,000+", (200_000, None, "USD", "year")),
        ("$60,000, paid monthly", (60_000, 60_000, "USD", "year")),
        ("$50,000 - 40 hours", (50_000, 50_000, "USD", "year")),
        ("$4,200", (4_200, 4_200, "USD", None)),
        ("450000 JPY", (450_000, 450_000, "JPY", None)),
    ],
)
def test_pay_is_read_as_amounts_with_a_currency_and_a_period(text, expected):
    pay = parse_pay(text)
    assert (pay.low, pay.high, pay.currency, pay.period) == expected


def test_a_year_is_of_full_time_work_and_unknown_without_a_period():
    pay = parse_pay("$20 - $25 per hour")
    assert (pay.yearly_low, pay.yearly_high) == (41_600, 52_000)
    assert parse_pay("$4,200").yearly_low is None


def test_a_dollar_sign_is_the_local_dollar():
    assert [parse_pay("$90,000", country=country).currency for country in ("CA", "GB")] == ["CAD", "USD"]


@pytest.mark.parametrize("text", ["Competitive", "", "$5 million", "10%"])
def test_a_text_with_no_amount_is_no_pay(text):
    assert parse_pay(text) is None
