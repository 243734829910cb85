import pytest

from tests.samples import write_files
from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings, load_settings


def test_flags_override_variables_which_override_the_file(tmp_path, monkeypatch):
    write_files(tmp_path, {"vouched.toml": "\ufefftop = 1\nconcurrency = 1\ntimeout = 1"})
    monkeypatch.setenv("VOUCHED_TOP", "2")
    monkeypatch.setenv("VOUCHED_CONCURRENCY", "2")
    settings = load_settings(tmp_path, top=0, concurrency=None)
    assert (settings.top, settings.concurrency, settings.timeout) == (0, 2, 1)


@pytest.mark.parametrize("name", ["model", "fast_model", "out", "base_url", "price", "cluster"])
def test_a_folder_cannot_say_where_documents_or_results_go(tmp_path, name):
    with pytest.raises(CannotRun) as error:
        load_settings(write_files(tmp_path, {"vouched.toml": f'{name} = "x"'}))
    assert f"cannot set {name}" in error.value.message


@pytest.mark.parametrize("budget", ["5.01", '"50"', "inf"])
def test_a_folder_may_lower_the_budget_and_never_raise_it(tmp_path, budget):
    assert load_settings(write_files(tmp_path, {"vouched.toml": 'budget = "2.5"'})).budget == 2.5
    with pytest.raises(CannotRun) as error:
        load_settings(write_files(tmp_path, {"vouched.toml": f"budget = {budget}"}))
    assert "may only lower the budget" in error.value.message


@pytest.mark.parametrize("price", ["3", "3,-15", "0,5,1,5", "$3,$15", "nan,1"])
def test_a_price_is_two_or_three_plain_numbers(price):
    with pytest.raises(CannotRun) as error:
        load_settings(None, price=price)
    assert "write it like 3,15" in error.value.message


@pytest.mark.parametrize("name", ["Vouched.toml", "VOUCHED.TOML", "vouched.toml.txt"])
def test_the_file_is_read_in_any_letter_case_and_as_notepad_names_it(tmp_path, name):
    assert load_settings(write_files(tmp_path, {name: "budget = 0.5"})).budget == 0.5


def test_two_settings_files_are_an_error_that_names_both(tmp_path):
    with pytest.raises(CannotRun) as error:
        load_settings(write_files(tmp_path, {"Vouched.toml": "top = 1", "vouched.toml.txt": "top = 2"}))
    assert "Vouched.toml and vouched.toml.txt" in error.value.message


@pytest.mark.parametrize(
    ("stored", "flags", "is_same"),
    [
        (None, {}, True),
        (None, {"threshold": 85}, True),
        (None, {"threshold": 90}, False),
        ("rounds=2", {"rounds": 2}, True),
        ("rounds=2", {}, False),
        ("threshold=75", {}, True),
        ("threshold=75", {"threshold": 85}, False),
    ],
)
def test_a_new_default_threshold_alone_has_nothing_written_again(stored, flags, is_same):
    assert Settings(model="openai-chat:small", **flags).has_loop(stored) == is_same
