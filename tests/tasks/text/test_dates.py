import pytest

from vouched.tasks.text.dates import PERIOD, period_ends


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("1 March 2019 – 31 March 2024", (2019, 3), (2024, 3)),
        ("March 1, 2019 – March 31st, 2024", (2019, 3), (2024, 3)),
        ("01/03/2019 – 31/03/2024", (2019, 3), (2024, 3)),
        ("11/05/2018 - 12/20/2019", (2018, 11), (2019, 12)),
        ("04-Jan-2016 through 22-Dec-2017", (2016, 1), (2017, 12)),
        ("2019-08-01 to 2021-02-28", (2019, 8), (2021, 2)),
        ("Jan 2018 – till date", (2018, 1), None),
        ("January 2021 onwards", (2021, 1), None),
        ("2015–17", (2015, None), (2017, None)),
        ("1998-02 - 2001-11", (1998, 2), (2001, 11)),
        ("Jan '98 - Feb 22", (1998, 1), (2022, 2)),
        ("07/12 - 01/13", (2012, 7), (2013, 1)),
        ("May – August 2022", (2022, 5), (2022, 8)),
        ("Nov – Feb 2022", (2021, 11), (2022, 2)),
        ("summer 2021 to the present", (2021, None), None),
        ("1. Okt. 2014 bis heute", (2014, 10), None),
        ("juil. 2020 à aujourd’hui", (2020, 7), None),
        ("depuis juin 2021", (2021, 6), None),
        ("ago. 2015 hasta diciembre de 2019", (2015, 8), (2019, 12)),
    ],
)
def test_a_period_is_read_whole(text, start, end):
    period = PERIOD.search(f"Baker, Crumb ({text})")
    assert (period[0], *period_ends(period)) == (text, start, end)


@pytest.mark.parametrize("text", ["2019-08", "2019-08-15", "555-2015-1700", "In 2019 - 40% more", "2019 - 12 staff"])
def test_what_is_no_period(text):
    assert not PERIOD.search(text)
