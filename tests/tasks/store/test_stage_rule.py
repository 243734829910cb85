from datetime import UTC, datetime, timedelta

import pytest

from vouched.schemas.marks import Mark
from vouched.tasks.store.stage_rule import marks_in_force


@pytest.mark.parametrize(
    ("history", "first", "repost"),
    [
        ("first:saved first:applied", "applied", "applied"),
        ("repost:dismissed", "dismissed", "dismissed"),
        ("first:applied first:none", None, None),
        ("first:applied repost:dismissed", "applied", "dismissed"),
        ("first:saved repost:applied", "applied", "applied"),
        ("first:applied repost:interview", "interview", "interview"),
        ("first:rejected repost:applied", "rejected", "applied"),
        ("first:rejected repost:none", "rejected", None),
        ("first:rejected repost:saved", "rejected", "saved"),
        ("repost:none first:applied", "applied", "applied"),
    ],
)
def test_the_stages_of_a_posting_and_its_repost(history, first, repost):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    marks = [
        Mark(application_id=key, stage=stage, marked_at=start + timedelta(days=day))
        for day, (key, stage) in enumerate(step.split(":") for step in history.split())
    ]
    found = {key: mark.stage for key, mark in marks_in_force(marks, {"repost": "first", "other": "another"}).items()}
    assert found == {key: stage for key, stage in {"first": first, "repost": repost}.items() if stage}
