from datetime import date

import pytest

from tests.tasks.understand.tender.samples import ADDENDUM, COVER, HELP_DESK, tender
from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.profile import build_profile
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.tender.grammar import is_imperative
from vouched.tasks.understand.tender.survey import survey


def surveyed(folder, text, **others):
    return survey(tender(folder, COVER + text, **others))


def statuses(folder, text, profile):
    (folder / "profile.md").write_text(f"# Newleaf Staffing LLC\n\n{profile}\n")
    applicant = read_applicant(folder, ApplicantFiles(path="profile.md", cv="profile.md"))
    matches = match_all(tender(folder, COVER + text), build_profile(applicant, date(2027, 1, 1)))
    return [match.status for match in matches if match.priority == "knockout"]


def test_orders_and_listed_items_are_obligations_and_the_buyers_lists_are_not(tmp_path):
    text = (
        "## Background\n\n- Forty vehicles in three depots\n\n"
        "## Scope of Work\n\nTasks and deliverables:\n\n- Inspect every town vehicle.\n- A five-year plan\n\n"
        "The Town will provide:\n\n- Access to the depots\n\n"
        "| Deliverable | Due |\n|---|---|\n| Report on each depot | Monthly |\n\n"
        "## Proposal Requirements\n\nThe following information will be included in the proposal:\n\n"
        "- A sample report from a previous client\n- A proposed timeline\n\n"
        "## Staffing\n\na. List the names of the team.\nb. Give the address of the office.\n\n"
        "Bidders are to complete Form W-9. The aim is to save paper."
    )
    found = surveyed(tmp_path, text)
    assert [(item.source.text, item.kind, item.needs_answer) for item in found.obligations[1:]] == [
        ("Inspect every town vehicle.", "delivery", False),
        ("A five-year plan", "delivery", False),
        ("Report on each depot | Monthly", "delivery", False),
        ("A sample report from a previous client", "submission", True),
        ("A proposed timeline", "submission", True),
        ("List the names of the team.", "submission", True),
        ("Give the address of the office.", "submission", True),
        ("Bidders are to complete Form W-9.", "submission", False),
    ]
    assert [item.kind for item in found.checklist] == ["deadline", "form"]


@pytest.mark.parametrize(
    ("text", "is_order"),
    [
        ("Task 1: Review the literature.", True),
        ("Briefly describe how your team will work.", True),
        ("Supply the depot with fuel.", True),
        ("Travel will be billed separately.", False),
        ("Section 3.2 is deleted.", False),
        ("Date of submission", False),
        ("See the second annex.", False),
    ],
)
def test_an_order_is_told_by_its_form(text, is_order):
    assert is_imperative(text) == is_order


@pytest.mark.parametrize(
    ("text", "criteria"),
    [
        (
            "9. FORMAT. Send one copy.\n10. EVALUATION CRITERIA Evaluation will be based on the criteria below.\n"
            "    - Approach 30 Points\n    - Fee 25 Points\n    - Experience 45 Points",
            {"Approach": 30, "Fee": 25, "Experience": 45},
        ),
        (
            "## 9. Proposal Evaluation Process\n\nA total of one hundred percent (100%) is a perfect score.\n\n"
            "| | Maximum points |\n|---|---|\n| A. Responsiveness. | 20 |\n| B. Experience. | 50 |\n"
            "| C. Price. | 30 |\n| Total | 100 |\n\n| Score | Meaning |\n|---|---|\n| 5 | Very strong |",
            {"Responsiveness": 20, "Experience": 50, "Price": 30},
        ),
        (
            "**8. Basis of Award and Evaluation Criteria**\n\nThe Town will evaluate the following factors, which are "
            "of equal importance:\n\n- **Approach:** The Town will read it.\n- **Staffing Plan:** And the team.",
            {"Approach": None, "Staffing Plan": None},
        ),
        ("## Award\n\nBids are assessed on 70% quality and 30% price.", {"quality": 70, "price": 30}),
        ("## Review\n\n### Criterion 1: Need\n\n15 points\n\n### Criterion 2: Plan", {"Need": 15, "Plan": None}),
        ("## Scoring\n\n- Quality: 70%\n- Plan: 50%\n- Team: 20%\n- Price: 30%", {"Plan": 50, "Team": 20, "Price": 30}),
        ("## Scope\n\n- Uptime: 99%\n- Calls answered: 95%", {}),
    ],
)
def test_criteria_have_their_names_and_weights(tmp_path, text, criteria):
    assert {item.name: item.weight for item in surveyed(tmp_path, text).criteria} == criteria


@pytest.mark.parametrize(
    ("text", "outline", "whole"),
    [
        (
            "## Application questions\n\n1. What need will you address? (300 words)\n2. Budget (200 words)",
            [("What need will you address?", "300 words"), ("Budget", "200 words")],
            "None",
        ),
        (
            "## Method Statements\n\n### Q1 Delivery (30%)\n\nDescribe your service.\n\nWord limit: 1,000\n\n"
            "### Q2 Safeguarding (20%)\n\nHow will you keep clients safe?\n\nMaximum 750 words.",
            [("Delivery", "1,000 words"), ("Safeguarding", "750 words")],
            "None",
        ),
        (
            "## Proposal Content\n\n### Format\n\nProposals are limited to twenty (20) pages.\n\n### Approach\n\n"
            "Describe your method.\n\n### Team\n\nExplain who does what. Resumes must not exceed 2 pages.\n\n### Cost",
            [("Approach", "None"), ("Team", "None"), ("Cost", "None")],
            "20 pages",
        ),
        ("Proposals shall contain the following forms:\n\n- Form A\n- Form B", [], "None"),
    ],
)
def test_the_outline_has_each_part_with_its_own_limit(tmp_path, text, outline, whole):
    found = surveyed(tmp_path, text)
    assert ([(part.heading, str(part.limit)) for part in found.outline], str(found.limit)) == (outline, whole)


def test_the_buyer_is_who_invites_and_has_a_reference(tmp_path):
    text = (
        "RIVERBEND LAKE TRIBE\n\n# Request for Proposal: Website\n\nRFP No. 27-014\n\nThe Riverbend Lake Tribe (RLT) "
        "is seeking proposals. The lands to the north are governed by the Lake Council of Northvale."
    )
    found = survey(tender(tmp_path, text))
    assert (found.buyer, found.reference) == ("Riverbend Lake Tribe", "27-014")


@pytest.mark.parametrize(
    "text",
    [
        "## Attachment A: Worked Example\n\nThe local bidder's bid must be under $5,500 to be eligible for the award.",
        "## Who can apply\n\nYou can apply if you are:\n\n- a registered charity\n- a community interest company",
        "## Eligibility\n\nYou are not eligible to apply if you:\n\n- are an individual",
        "Applicants must have experience with low-income families.",
        "## Eligibility\n\nLate proposals will not be considered.",
    ],
)
def test_an_example_an_alternative_and_a_rule_of_bidding_are_no_gates(tmp_path, text):
    assert surveyed(tmp_path, text).gates == ()


def test_a_threshold_and_a_proof_that_disqualifies_are_gates(tmp_path):
    text = (
        "## Scope of Services\n\nThe successful bidder must have a minimum of three (3) years of business in temporary "
        "staffing at the bid due date.\n\n## Insurance\n\nProof of $1,000,000 general liability insurance must be "
        "submitted with the proposal; failure to do so will lead to disqualification."
    )
    profile = (
        "## Summary\n\nWe are a temporary staffing firm, in business for one year. We hold no liability insurance."
    )
    assert statuses(tmp_path, text, profile) == ["missing", "missing"]


def test_a_certificate_that_the_profile_lists_meets_its_gate(tmp_path):
    text = "## Eligibility\n\n- Bidders must hold a Cyber Essentials certificate."
    assert statuses(tmp_path, text, "## Certifications\n\n- Cyber Essentials certificate") == ["met"]


def test_standard_terms_are_set_apart_and_insurance_is_found_in_any_words(tmp_path):
    terms = [
        "The Provider shall maintain professional indemnity cover.",
        "The Provider is required to insure all vehicles.",
        "Certificates are to be sent to the Town each year.",
    ]
    found = surveyed(tmp_path, "## Conditions of Contract\n\n" + " ".join(terms))
    assert [item.source.text for item in found.obligations if item.is_standard_term] == terms
    assert [(clause.kind, [line.text for line in clause.evidence]) for clause in found.clauses] == [
        ("insurance", terms)
    ]


def test_the_day_of_the_answers_is_no_second_deadline_for_questions(tmp_path):
    table = (
        "| Event | Date |\n|---|---|\n| Deadline to submit questions | February 10, 2027 |\n"
        "| Deadline to respond to questions | February 15, 2027 |\n| Deadline for submission | March 4, 2027 |"
    )
    found = survey(tender(tmp_path, f"# Request for Proposals: Fleet Review\n\n{table}"))
    assert (found.conflicts, found.buyer) == ((), None)


def test_a_date_is_counted_back_from_the_deadline(tmp_path):
    found = surveyed(
        tmp_path, "Questions are to be submitted no later than five (5) calendar days prior to the due date."
    )
    assert {day.kind: day.date for day in found.dates}["questions"] == date(2027, 2, 27)


def test_an_amendment_supersedes_and_adds_and_no_id_shifts(tmp_path):
    before = survey(tender(tmp_path, HELP_DESK))
    after = survey(tender(tmp_path, HELP_DESK, annex="The Contractor shall wear badges.", addendum=ADDENDUM))

    ids = [{item.obligation_id: item.source for item in found.obligations} for found in (before, after)]
    assert ids[0].items() < ids[1].items()
    assert [item.source.text[:18] for item in after.obligations if item.is_superseded] == [
        "Proposals are due ",
        "Proposals shall no",
        "3.2 The Contractor",
        "3.3 The Contractor",
    ]
    assert [change.kind for change in after.changes] == ["replaces", "deletes", "replaces", "replaces", "adds"]
    assert "Saturday" in after.obligations[-1].source.text
    assert (str(after.limit), after.deadline.date) == ("15 pages", date(2027, 3, 18))
    assert "11:00" in after.checklist[0].text


@pytest.mark.parametrize(
    "change", ["The last sentence of Section 3 is deleted.", "Section 3.2 is not deleted.", "Section 3.21 is deleted."]
)
def test_an_amendment_strikes_out_no_more_than_it_names(tmp_path, change):
    found = survey(tender(tmp_path, HELP_DESK, addendum=f"# Addendum 1\n\n{change}"))
    assert not any(item.is_superseded for item in found.obligations)


def test_a_gate_that_an_amendment_deletes_rules_nobody_out(tmp_path):
    text = f"{COVER}## 2. Eligibility\n\n2.1 Bidders must hold a licence.\n\n2.2 Bidders must be registered."
    brief = tender(tmp_path, text, addendum="# Addendum 1\n\nSection 2.1 is deleted.")
    assert [item.text for item in brief.requirements] == ["2.2 Bidders must be registered."]


def test_the_route_stays_on_the_checklist_when_its_date_is_moved(tmp_path):
    text = "# Fleet Review\n\nTenders must be submitted via the portal by 4 March 2027."
    found = survey(tender(tmp_path, text, addendum="# Addendum 1\n\nTenders are now due on 18 March 2027."))
    assert [(item.kind, "amendment changes" in item.text) for item in found.checklist] == [
        ("deadline", False),
        ("route", True),
    ]
