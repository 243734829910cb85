from datetime import date

import pytest

from tests.samples import CV, applicant_from, brief_from
from vouched.tasks.screen.pairs import match_all
from vouched.tasks.screen.profile import build_profile
from vouched.tasks.screen.score import score


def screened(folder, wanted, cv=CV):
    brief = brief_from(folder, "# Engineer\n\n## Requirements\n\n" + "".join(f"- {text}\n" for text in wanted))
    profile = build_profile(applicant_from(folder, cv), date(2027, 1, 1))
    matches = match_all(brief, profile)
    return [match.status for match in matches], score(matches, brief, profile)


@pytest.mark.parametrize(
    ("wanted", "status"),
    [
        ("Python or Java", "met"),
        ("Python and Java", "partial"),
        ("Java", "missing"),
        ("3+ years of Python", "met"),
        ("Eight years of Python", "unclear"),
        ("Bachelor's degree in computer science", "met"),
        ("Bachelor's degree in nursing", "unclear"),
        ("MBA", "partial"),
        ("PhD", "missing"),
        ("Good communication", "unclear"),
    ],
)
def test_code_decides_only_what_it_can_prove(tmp_path, wanted, status):
    assert screened(tmp_path, [wanted])[0] == [status]


def test_lookalikes_are_not_skills(tmp_path):
    statuses, _ = screened(
        tmp_path, ["C++", "C#", ".NET", "Go", "R", "Kubernetes"], "Al Bo\n\nC#, k8s, R&D, go-to-market"
    )
    assert statuses == ["missing", "met", "missing", "missing", "missing", "met"]


def test_a_knockout_fails_only_when_the_cv_speaks_against_it(tmp_path):
    wanted = ["Active CPA license"]
    silent, candidate, licensed = (
        screened(tmp_path, wanted, f"{CV}\n## Licenses\n\n- {line}\n")
        for line in ("First aid", "CPA candidate, not yet licensed", "CPA, active")
    )
    assert (silent[0], silent[1].verdict != "ineligible") == (["unclear"], True)
    assert (candidate[0], candidate[1].verdict) == (["missing"], "ineligible")
    assert licensed[0] == ["met"]


def test_the_score_is_the_sum_of_its_working_and_ignores_who_the_applicant_is(tmp_path):
    _, result = screened(tmp_path, ["Python", "Java"])
    assert result.total == round(sum(part.value * part.weight for part in result.parts), 1)
    assert screened(tmp_path, ["Python", "Java"], CV.replace("Ada Quill", "Java Engineer"))[1] == result


def test_a_brief_without_requirements_is_not_scored(tmp_path):
    assert screened(tmp_path, []) == ([], None)


def test_a_qualifier_in_brackets_reaches_only_the_skill_before_it(tmp_path):
    cv = f"{CV}\n## Licenses\n\n- RN license (active), BLS, PALS (expired 2021)\n- ACLS, Heart Association (expired)\n"
    assert screened(tmp_path, ["Current RN license", "BLS", "PALS", "ACLS"], cv)[0] == [
        "met",
        "met",
        "partial",
        "partial",
    ]
