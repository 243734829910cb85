"""Whatever the writer answers, and though the fact-checker approves of it all, nothing invented is sent."""

import random
import re

import pytest

from tests.samples import TODAY, applicant_from, brief_from
from vouched.tasks.draft.common.attempts import Attempt
from vouched.tasks.draft.job.layout import Edits, assemble_cv
from vouched.tasks.draft.job.letter import without_orphans
from vouched.tasks.draft.job.with_model import assemble
from vouched.tasks.draft.job.writer import Writing, proposals
from vouched.tasks.llm.views import WriterView
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import ClaimChecker, Verdicts

NUMBERS = ["{n}", "{n}%", "${n}M", "{n},000", "€{n}", "{n}x", "{n} years", "ninety-three", "seventy", "８３", "{n}+"]
NAMES = ["{name}", "{name} Corp", "at {name}", "{upper}", "{name}DB", "with {name}'s", "Dr {name}", "Rust", "北京"]
LINKS = ["https://{lower}.example/x", "{lower}.io", "me@{lower}.org", "www.{lower}.com"]
FILLERS = ["I would like to talk.", "I am applying for the role.", "You move parcels for small shops."]


def invention(rng):
    name = rng.choice("BDGKVZ") + "".join(rng.choices("aeiouxqz", k=5))
    form = rng.choice(rng.choice([NUMBERS, NAMES, LINKS]))
    return form.format(n=rng.randint(61, 99), name=name, upper=name.upper(), lower=name.lower())


def random_writing(rng, view, invented):
    ids = [*view.evidence, *view.brief.lines, "C999"]
    cv_ids = [key for key in ids if key.startswith("C")]

    def text_from(line_id, opening=""):
        line = view.evidence.get(line_id)
        words = (opening + line.text[0].lower() + line.text[1:] if opening else line.text).split() if line else ["Led"]
        if rng.random() < 0.6:
            invented.append(invention(rng))
            words.insert(rng.randrange(len(words) + 1), invented[-1])
        return " ".join(words).rstrip(".") + "."

    def sentence():
        cited = rng.sample(ids, rng.randint(0, 2))
        main = rng.choice(cv_ids)
        text = text_from(main, rng.choice(["I ", "I ", "I would like to say I ", "You see, I "]))
        kind = rng.choice(["fact", "fact", "fact", "brief", "intent"])
        if rng.random() < 0.3:
            text, kind = rng.choice(FILLERS), "intent"
        return {"kind": kind, "lines": [main, *cited], "text": text}

    return Writing(
        order=rng.sample(cv_ids, 8),
        leave_out=rng.sample(cv_ids, 8),
        reword=[{"line": key, "text": text_from(key)} for key in rng.sample(cv_ids, 8)],
        summary=[{"lines": [key], "text": text_from(key, "Engineer who ")} for key in rng.sample(cv_ids, 2)],
        letter=[{"sentences": [sentence() for _ in range(8)]} for _ in range(3)],
    )


def skeleton(cv):
    """All but the summary and the roles' bullets."""
    blocks, section = [], ""
    for block in cv.blocks:
        section = block.text if block.kind == "heading" else section
        if (section, block.kind) not in (("Summary", "paragraph"), ("Experience", "bullet")):
            blocks.append(block.text)
    return blocks


@pytest.mark.parametrize("seed", range(4))
def test_nothing_invented_is_sent_and_the_skeleton_stands(tmp_path, seed):
    rng, applicant, brief = random.Random(seed), applicant_from(tmp_path), brief_from(tmp_path)
    view, new_claims = WriterView.of(applicant, brief, 1000), 0
    checker = ClaimChecker(Sources(applicant, view.brief, TODAY))
    for _ in range(25):
        invented = []
        writing = random_writing(rng, view, invented)
        proposed = proposals(view, writing)
        waiting = checker.in_code(proposed)
        yes = [f"K{number + 1}" for number in range(len(waiting))]
        checker.settle(waiting, Verdicts(supported=yes, unsupported=[]))

        cv, letter = assemble(applicant, brief, (), [Attempt(writing, without_orphans(checker.claims(proposed)))])

        sent = f"{cv.text}\n{letter.text}"
        assert [item for item in invented if item.lower() in sent.lower()] == []
        assert not re.search(r"\b[BC]\d+\b", sent)
        assert skeleton(cv) == skeleton(assemble_cv(applicant, Edits()))
        new_claims += sum(
            claim.status == "checked" for draft in (cv, letter) for b in draft.blocks for claim in b.claims
        )
    assert new_claims > 20, "the property would hold of a gate that lets nothing through"
