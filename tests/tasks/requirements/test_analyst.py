from tests.samples import POSTING, brief_from, id_of
from vouched.tasks.requirements.analyst import Analysis, apply_analysis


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
