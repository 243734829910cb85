from tests.samples import POSTING, brief_from, id_of
from tests.scripted_bids import example
from vouched.tasks.understand.posting.analyst import Analysis, apply_analysis


def test_the_analyst_can_use_only_the_briefs_words_and_cannot_lose_a_knockout(tmp_path):
    brief = brief_from(tmp_path, POSTING.replace("- Terraform", "- A valid forklift license"))
    line = id_of(brief.numbered, "Python")
    found = [{"line": line, "quote": quote, "priority": "knockout"} for quote in ("postgresql", "Fortran", "e")]
    answer = Analysis(
        requirements=found, key_terms=["R", "parcels"], organisation="", place="Mars", pay="", deadline=None, chrome=[]
    )

    analysed = apply_analysis(brief, answer)

    assert [item.text for item in analysed.requirements] == [
        "PostgreSQL",
        "Python and PostgreSQL",
        "A valid forklift license",
    ]
    assert (analysed.key_terms, analysed.place) == (("parcels",), None)
    assert [item.priority for item in analysed.requirements] == ["must", "must", "knockout"]


def test_the_analyst_cannot_demote_a_gate_of_a_tender():
    _, brief = example("procurement")
    found = [{"line": id_of(brief.numbered, "liability insurance"), "quote": "", "priority": "must"}]
    answer = Analysis(requirements=found, key_terms=[], organisation="", place="", pay="", deadline=None, chrome=[])

    assert {item.priority for item in apply_analysis(brief, answer).requirements} == {"knockout"}
