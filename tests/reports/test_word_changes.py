import pytest

from vouched.reports.word_changes import word_changes

BRACKETS = {"same": "{}", "removed": "[-{}]", "added": "[+{}]"}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Built the service.", "Built the service.", "Built the service."),
        ("Built the service.", "Built the billing service.", "Built the [+billing] service."),
        ("Built the service in Go.", "Built the service.", "Built the service [-in Go] ."),
        ("Took 1.8 seconds", "Took 1.9 seconds", "Took [-1.8] [+1.9] seconds"),
        ("Wrote C++ daily", "Wrote C# daily", "Wrote [-C++] [+C#] daily"),
        ("Ran tests of parts", "Led audits of plants", "[-Ran tests of parts] [+Led audits of plants]"),
        ("负责支付系统", "负责结算系统", "负责 [-支付] [+结算] 系统"),
        ("", "All new.", "[+All new.]"),
    ],
)
def test_only_the_words_that_differ_are_marked(before, after, expected):
    changes = word_changes(before, after)

    assert " ".join(BRACKETS[change].format(text.strip()) for change, text in changes) == expected
    assert "".join(text for change, text in changes if change != "removed").strip() == after
