import re

from vouched.tasks.llm.narrowing import narrowed
from vouched.tasks.match.screen.matcher import Judgements


def test_a_schema_admits_only_the_questions_ids_and_as_many_answers_as_were_asked():
    lines = [f"C{number}" for number in (*range(3, 25), 100)]

    schema = narrowed(Judgements.model_json_schema(), [*lines, "R1", "R2"], {"judgements": 2})

    fields = schema["$defs"]["Judgement"]["properties"]
    candidates = [f"{letter}{number}" for letter in "CR" for number in range(200)]
    assert [key for key in candidates if re.match(fields["lines"]["items"]["pattern"], key)] == lines
    assert [key for key in candidates if re.match(fields["requirement"]["pattern"], key)] == ["R1", "R2"]
    assert (schema["properties"]["judgements"]["maxItems"], fields["lines"]["maxItems"]) == (2, 5)
