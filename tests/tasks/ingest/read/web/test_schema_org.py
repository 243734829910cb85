import json

import pytest

from tests.samples import brief_from


def page_with(folder, **data):
    job = {"@type": "JobPosting", "title": "Depot Manager", "description": f"<p>{'The depot is busy. ' * 12}</p>"}
    return brief_from(folder, f'<script type="application/ld+json">{json.dumps(job | data)}</script>', "job.html")


def test_remote_work_every_place_and_months_of_experience_are_kept(tmp_path):
    places = [{"address": {"addressLocality": town, "addressRegion": "OH"}} for town in ("Akron", "Dayton")]
    months = {"@type": "OccupationalExperienceRequirements", "monthsOfExperience": 36}

    brief = page_with(tmp_path, jobLocationType="TELECOMMUTE", jobLocation=places, experienceRequirements=months)

    assert (brief.work_mode, [town.name for town in brief.towns]) == ("remote", ["Akron", "Dayton"])
    assert [(item.text, item.years) for item in brief.requirements] == [("3 years of experience", 3)]


@pytest.mark.parametrize(
    ("salary", "pay"),
    [
        (85000, (85_000, 85_000, "year")),
        ({"value": 4000, "unitText": "MONTH"}, (4_000, 4_000, "month")),
        ({"value": {"minValue": 18.5, "maxValue": 21, "unitText": "HOUR"}}, (18.5, 21, "hour")),
    ],
)
def test_a_salary_is_kept_in_each_of_its_shapes(tmp_path, salary, pay):
    found = page_with(tmp_path, baseSalary=salary, salaryCurrency="EUR").pay_range
    assert (found.low, found.high, found.period, found.currency) == (*pay, "EUR")
