from tests.samples import brief_from
from vouched.schemas.analyses import Survey
from vouched.tasks.advise.specialists.chunks import chunks_of
from vouched.tasks.advise.specialists.reading import AnalysedBrief
from vouched.tasks.llm.views import PublicView


def test_a_part_sees_a_distant_line_about_the_same_thing_and_not_the_rest(tmp_path):
    def section(name, line):
        return f"## {name}\n\n- {line}\n" + "".join(f"- Inspect and log {name} unit {n} daily.\n" for n in range(50))

    text = section("Pumps", "There is no network at Gullholm.") + section("Gates", "Stream video from Gullholm.")

    first, second = chunks_of(AnalysedBrief(PublicView.whole(brief_from(tmp_path, text)), Survey()), 700)

    assert "Stream video" in first.text
    assert "no network" in second.text
    assert "Gates unit 7" not in first.text
