import random

import pytest

from tests.samples import CV, applicant_from
from vouched.reports.markdown import render_markdown
from vouched.schemas.drafts import Claim
from vouched.tasks.draft.job.layout import Edits, assemble_cv


def under_headings(draft):
    """Each bullet with the last line above it that is not one."""
    found, above = set(), None
    for block in draft.blocks:
        if block.kind == "bullet":
            found.add((above, block.text))
        else:
            above = block.text
    return found


def test_without_edits_nothing_is_lost(tmp_path):
    assert render_markdown(assemble_cv(applicant_from(tmp_path), Edits())).split() == CV.split()


def test_a_summary_alone_changes_only_the_summary(tmp_path):
    draft = assemble_cv(applicant_from(tmp_path), Edits(summary=(Claim(text="New words.", status="checked"),)))
    assert (
        render_markdown(draft).split()
        == CV.replace("Backend engineer who likes billing systems.", "New words.").split()
    )
    assert [quote.text for quote in draft.left_out] == ["Backend engineer who likes billing systems."]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_edits_only_bullets_move_and_only_within_their_role(tmp_path, seed):
    applicant, dice = applicant_from(tmp_path), random.Random(seed)
    ids = [f"C{number}" for number in range(1, 30)]
    original = assemble_cv(applicant, Edits())

    draft = assemble_cv(applicant, Edits(tuple(dice.choices(ids, k=20)), frozenset(dice.sample(ids, 22))))

    assert [block for block in draft.blocks if block.kind != "bullet"] == [
        block for block in original.blocks if block.kind != "bullet"
    ]
    assert under_headings(draft) <= under_headings(original)
    assert len(under_headings(draft)) + len(draft.left_out) == len(under_headings(original))
    for kept in ("runbook", "MBA", "chess", "stock reports", "kiosk"):
        assert kept in draft.text
