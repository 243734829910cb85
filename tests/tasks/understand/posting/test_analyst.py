from datetime import date

from tests.samples import POSTING, brief_from, id_of
from tests.scripted_bids import example
from vouched.tasks.llm.views import PublicView
from vouched.tasks.understand.posting.analyst import Analysis, analyst_question, apply_analysis


def analysed(brief, **said):
    nothing = dict.fromkeys(["knockout", "nice", "must", "key_terms", "chrome"], ())
    nothing |= {"organisation": "", "place": "", "pay": "", "deadline": None}
    return apply_analysis(brief, Analysis(**nothing | said))


def asked(brief):
    return [(item.priority, item.text) for item in brief.requirements]


def test_the_analyst_can_use_only_the_briefs_words_and_cannot_lose_a_knockout(tmp_path):
    brief = brief_from(tmp_path, POSTING.replace("- Terraform", "- A valid forklift license"))

    brief = analysed(brief, knockout=[id_of(brief.numbered, "Python")], key_terms=["R", "parcels"], place="Mars")

    assert asked(brief) == [("must", "Python and PostgreSQL"), ("knockout", "A valid forklift license")]
    assert (brief.key_terms, brief.place) == (("parcels",), None)


def test_code_splits_the_lines_that_the_analyst_points_at_and_keeps_alternatives_together(tmp_path):
    text = "# Clerk\n\n## Requirements\n\n- A degree; or\n- Four years in payroll\n- Excel\n\n"
    brief = brief_from(tmp_path, f"{text}## Notes\n\nLedgers, Sage preferred")
    must = [id_of(brief.numbered, words) for words in ("degree", "Four", "Ledgers")]

    assert asked(analysed(brief, must=must, nice=[id_of(brief.numbered, "Excel")])) == [
        ("must", "A degree; or Four years in payroll"),
        ("nice", "Excel"),
        ("must", "Ledgers"),
        ("nice", "Sage preferred"),
    ]


def test_amounts_towns_and_the_deadline_follow_the_analysts_corrections(tmp_path):
    lines = ["# Clerk", "Location: Akron, OH", "Salary: $40,000", "Deadline: 01/02/2031"]
    lines += ["We have moved to Toronto, ON, and now offer $30 an hour.", "The new last day is 5 May 2031."]
    brief = brief_from(tmp_path, "\n\n".join(lines))

    brief = analysed(brief, place="Toronto, ON", pay="$30 an hour", deadline=id_of(brief.numbered, "last day"))

    assert [town.name for town in brief.towns] == ["Toronto"]
    assert (brief.pay_range.yearly_low, brief.pay_range.currency) == (62_400, "CAD")
    assert (brief.deadline, brief.warnings) == (date(2031, 5, 5), ())


def test_the_request_for_a_posting_of_4000_characters_fits_its_budget(tmp_path):
    items = "".join(f"- {number} {'years of work with ledgers, ' * 3}and payroll\n" for number in range(10, 50))
    text = f"# Clerk\n\n## Requirements\n\n{items}"
    assert len(text) > 4000
    assert analyst_question(PublicView.whole(brief_from(tmp_path, text))).tokens <= 1600


def test_the_analyst_cannot_demote_a_gate_of_a_tender():
    _, brief = example("procurement")
    brief = analysed(brief, must=[id_of(brief.numbered, "liability insurance")])

    assert {item.priority for item in brief.requirements} == {"knockout"}
