import pytest

from vouched.tasks.text.towns import UnknownTown, distance_km, find_town, towns_in


@pytest.mark.parametrize(
    ("text", "town"),
    [
        ("Ferndale, MI", "Ferndale, MI, US"),
        ("ferndale, washington", "Ferndale, WA, US"),
        ("Ferndale MI 48220", "Ferndale, MI, US"),
        ("Leeds", "Leeds, GB"),
        ("London, Ontario", "London, ON, CA"),
        ("Perth, WA", "Perth, WA, AU"),
        ("Berlin, DE", "Berlin, DE"),
        ("Grayling, MI", "Grayling, MI, US"),
        ("Evry, France", "Évry, FR"),
        ("München", "Munich, DE"),
        ("Saint Louis, MO", "St. Louis, MO, US"),
        ("New York", "New York City, NY, US"),
    ],
)
def test_a_town_is_found_however_it_is_written(text, town):
    assert str(find_town(text)) == town
    assert find_town(town) == find_town(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [("Springfield", "could be 'Springfield, MO, US' or"), ("Leeds, MI", "No town called"), ("", "No town called")],
)
def test_an_ambiguous_or_unknown_town_is_not_guessed(text, message):
    with pytest.raises(UnknownTown) as error:
        find_town(text)
    assert message in error.value.message


@pytest.mark.parametrize(
    ("place", "names"),
    [
        ("Akron, OH; Dayton, OH (hybrid)", ["Akron", "Dayton"]),
        ("Akron, OH, Dayton, OH", ["Akron", "Dayton"]),
        ("London, Manchester or Leeds", ["London", "Manchester", "Leeds"]),
        ("Canterbury, Kent, UK", ["Canterbury"]),
        ("12 Mill Road, Austin, TX 78701", ["Austin"]),
        ("Florida, United States", []),
        ("Washington, United States", []),
        ("Washington, DC", ["Washington"]),
        ("Remote", []),
        ("Midtown", []),
        ("Springfield", []),
    ],
)
def test_a_list_of_places_gives_its_towns(place, names):
    assert [town.name for town in towns_in(place)] == names


def test_distance_is_in_a_straight_line():
    assert distance_km(find_town("London"), find_town("Paris")) == pytest.approx(344, abs=2)
