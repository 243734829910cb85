from tests.ranked import pair
from tests.samples import POSTING, TODAY, applicant_from, brief_from
from vouched.tasks.advise.gaps import common_gaps
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.profile import build_profile


def test_gaps_are_grouped_by_the_thing_lacked_among_plausible_pairs(tmp_path):
    profile = build_profile(applicant_from(tmp_path), TODAY)

    def screened(score, requirement):
        brief = brief_from(tmp_path, POSTING.replace("Terraform", requirement))
        return pair("Ada", f"Job {score}", score, requirements=match_all(brief, profile))

    gaps = common_gaps(
        [
            screened(80, "Terraform\n- Node.js or Django"),
            screened(70, "Experience with Python and Terraform"),
            screened(60, "A PhD"),
            screened(55, "A doctorate is required"),
            screened(20, "Terraform"),
        ]
    )
    assert {gap.thing: len(gap.application_ids) for gap in gaps["cvs/Ada.md"]} == {
        "Terraform": 2,
        "A doctorate": 2,
        "Node.js, Django": 1,
    }
