import json

import pytest

from tests.samples import applicant_from
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.understand.cv.roles import find_roles

JSON_RESUME = {
    "basics": {"name": "Bo Lind", "email": "bo@example.com", "profiles": [{"network": "GitHub", "username": "bo"}]},
    "work": [
        {
            "name": "Chef Ltd",
            "position": "Night Owl",
            "startDate": "2020-03",
            "highlights": ["Baked", "Iced"],
            "ovens": 4,
        }
    ],
    "pets": [{"name": "Rye", "keywords": ["cat"]}],
}
RENDERCV = """\
cv:
  name: Bo Lind
  email: bo@example.com
  social_networks: [{network: GitHub, username: bo}]
  sections:
    experience:
      - {company: Chef Ltd, position: Night Owl, start_date: 2020-03, end_date: present, ovens: 4,
         highlights: ["**Baked**", Iced]}
    pets:
      - {label: Rye, details: cat}
design: {theme: classic}
"""


@pytest.mark.parametrize(("name", "content"), [("resume.json", json.dumps(JSON_RESUME)), ("cv.yaml", RENDERCV)])
def test_both_formats_give_the_same_cv_and_keep_unknown_fields(tmp_path, name, content):
    applicant = applicant_from(tmp_path, content, name)
    assert [item.line.text for item in applicant.cv] == [
        *("Bo Lind", "bo@example.com", "GitHub: bo"),
        *("Experience", "Night Owl", "Chef Ltd", "2020-03 – present", "Ovens: 4", "Baked", "Iced"),
        *("Pets", "Rye: cat"),
    ]
    assert applicant.cv[2].line.links[0].url == "https://github.com/bo"
    assert [(role.title, role.organisation) for role in find_roles(applicant)] == [("Night Owl", "Chef Ltd")]


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{\n"basics": }', "at line 2"), ("name: Bo", "neither a JSON Resume"), (ALIASES, "limit of 50,000 values")],
    ids=["broken", "other", "endless"],
)
def test_other_data_is_refused(tmp_path, content, cause):
    with pytest.raises(UnreadableDocument) as error:
        applicant_from(tmp_path, content, "cv.yaml")
    assert cause in error.value.message
