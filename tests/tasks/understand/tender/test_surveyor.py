from datetime import date

from tests.scripted_agents import line
from tests.tasks.understand.tender.samples import ADDENDUM, COVER, HELP_DESK, tender
from vouched.tasks.understand.tender.corrections import corrected, in_agreement
from vouched.tasks.understand.tender.survey import as_survey, mark_up, survey
from vouched.tasks.understand.tender.surveyor import Corrections, parts_of, surveyor_question

TEXT = f"""{COVER}\
The work is for Marlow Depot Services. The box is emptied for the last time on March 9, 2027.

## Eligibility

- Bidders must hold a licence.

## Other matters

The field is restricted to local garages. Fuel logs are part of the job.

Method counts for 60 of the marks.

Your story, told within a ceiling of 400 words.
"""


def answered(brief, answer, most_tokens=60_000):
    """`answer` makes the corrections of a part from a function that finds a line's id by its words."""
    markup, answers = mark_up(brief), []
    for part in parts_of(markup, most_tokens):
        prompt = surveyor_question(part, markup).prompt
        answers.append((part, Corrections.model_validate(answer(lambda words, prompt=prompt: line(prompt, words)))))
    return as_survey(corrected(markup, answers))


def test_an_empty_answer_changes_nothing(tmp_path):
    brief = tender(tmp_path, HELP_DESK, addendum=ADDENDUM)
    assert answered(brief, lambda _: {}, 40) == survey(brief)
    assert in_agreement(brief, survey(brief)) == brief


def test_the_answer_replaces_codes_reading_in_the_survey_and_the_brief(tmp_path):
    brief = tender(tmp_path, TEXT)
    found = answered(
        brief,
        lambda at: {
            "buyer": "marlow depot services",
            "marks": [
                {"mark": "gate", "lines": [at("local garages")]},
                {"mark": "work", "lines": [at("Fuel logs")]},
                {"mark": "none", "lines": [at("hold a licence")]},
            ],
            "dates": [{"line": at("The box"), "date": "2027-03-09", "kind": "deadline"}],
            "criteria": [{"line": at("Method"), "name": "Method", "weight": 60}],
            "outline": [
                {
                    "line": at("story"),
                    "heading": "Your story",
                    "limit": {"line": at("story"), "most": 400, "unit": "words"},
                }
            ],
        },
    )
    agreed = in_agreement(brief, found)

    assert (agreed.organisation, agreed.deadline) == ("Marlow Depot Services", date(2027, 3, 9))
    assert [(item.text, item.priority) for item in agreed.requirements] == [
        ("The field is restricted to local garages.", "knockout")
    ]
    assert [item.source.text[:9] for item in found.obligations] == ["Proposals", "The field", "Fuel logs"]
    assert [(item.name, item.weight) for item in found.criteria] == [("Method", 60)]
    assert [(part.heading, str(part.limit)) for part in found.outline] == [("Your story", "400 words")]


def test_what_the_cited_line_does_not_state_is_dropped(tmp_path):
    brief = tender(tmp_path, TEXT)
    found = answered(
        brief,
        lambda at: {
            "buyer": "Zebrawood Council",
            "marks": [{"mark": "gate", "lines": ["B999"]}],
            "dates": [{"line": at("The box"), "date": "2027-04-01", "kind": "deadline"}],
            "criteria": [{"line": at("Method"), "name": "Zebrawood", "weight": 75}],
            "outline": [{"line": at("story"), "heading": "Zebrawood"}],
            "limit": {"line": at("story"), "most": 400, "unit": "pages"},
            "changes": [{"line": at("Fuel"), "kind": "deletes", "supersedes": [at("hold a licence")]}],
        },
    )
    assert "Zebrawood" not in found.model_dump_json()
    assert (found.deadline.date, found.criteria[0].weight, found.limit) == (date(2027, 3, 4), None, None)
    assert (found.gates, found.changes) == (survey(brief).gates, ())


def test_an_amendment_is_read_beside_the_lines_that_it_may_change(tmp_path):
    alone = mark_up(tender(tmp_path, HELP_DESK))
    amended = mark_up(tender(tmp_path, HELP_DESK, addendum="# Addendum 1\n\nA technician on site can be spared."))
    (original,), (first, second) = parts_of(alone, 60_000), parts_of(amended, 60_000)
    prompt = surveyor_question(second, amended).prompt
    change = {"line": line(prompt, "spared"), "kind": "deletes", "supersedes": [line(prompt, "keep one technician")]}
    found = as_survey(corrected(amended, [(second, Corrections(changes=[change]))]))

    assert [item.source.text[:3] for item in found.obligations if item.is_superseded] == ["3.2"]
    assert surveyor_question(first, amended).prompt == surveyor_question(original, alone).prompt
