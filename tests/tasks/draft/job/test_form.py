"""Whatever the writer answers, and though the fact-checker approves of it all, nothing invented is sent."""

import random
import re

import pytest

from tests.samples import applicant_from, brief_from
from tests.written import documents, unchanged_cv
from vouched.reports.comparison import compare
from vouched.tasks.draft.job.original import OriginalCv

NUMBERS = ["{n}", "{n}%", "${n}M", "{n},000", "€{n}", "{n}x", "{n} years", "ninety-three", "seventy", "８３", "{n}+"]
NAMES = ["{name}", "{name} Corp", "at {name}", "{upper}", "{name}DB", "with {name}'s", "Dr {name}", "Rust", "北京"]
LINKS = ["https://{lower}.example/x", "{lower}.io", "me@{lower}.org", "www.{lower}.com"]
FILLERS = ["I would like to talk. []", "I am applying for the role. []"]
MARKERS = ["- ", "- ", "- ", "- ", "", "", "### ", "## ", "# ", "- **Work:** "]


def invention(rng):
    name = rng.choice("BDGKVZ") + "".join(rng.choices("aeiouxqz", k=5))
    form = rng.choice(rng.choice([NUMBERS, NAMES, LINKS]))
    return form.format(n=rng.randint(61, 99), name=name, upper=name.upper(), lower=name.lower())


def random_answer(rng, applicant, brief, invented):
    evidence, original = applicant.evidence, OriginalCv(applicant)
    ids = [*evidence, *brief.relevant, "C1", "C2", "C999", "N1"]

    def cited(main, opening=""):
        text = evidence[main].text
        words = (opening + text[0].lower() + text[1:] if opening else f"{text.rstrip('.')} too").split()
        if rng.random() < 0.5:
            invented.append(invention(rng))
            words.insert(rng.randrange(len(words) + 1), invented[-1])
        cites = [main] * (rng.random() < 0.9) + rng.sample(ids, rng.choice([0, 0, 0, 1, 2]))
        return f"{' '.join(words).rstrip('.')}. [{' '.join(cites)}]"

    def row(near):
        main = rng.choice(near if rng.random() < 0.7 else list(evidence))
        return rng.choice(MARKERS) + rng.choice([main, rng.choice(ids), cited(main), cited(main)])

    def sentence():
        opening = rng.choice(["I ", "I ", "I would like to say I ", "You see, I "])
        return rng.choice(FILLERS) if rng.random() < 0.3 else cited(rng.choice(list(evidence)), opening)

    cv = [row(list(evidence)) for _ in range(4)]
    for entry in rng.choices(original.entries, k=3):
        cv += [f"### {rng.choice(entry.heading)}", *(row(entry.body) for _ in range(4))]
    invented.append(invention(rng))
    letter = [" ".join(sentence() for _ in range(4)) for _ in range(3)]
    return {"cv": cv, "letter": letter, "addressee": invented[-1]}


def headings_of_entries(cv):
    blocks = (block for block in cv.blocks if block.part in ("name", "entry") or block.section == "contact")
    return [part for block in blocks for part in re.split(r", | \| ", block.text)]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_invented_is_sent_and_every_role_and_degree_stands(tmp_path, seed):
    rng, applicant, brief = random.Random(seed), applicant_from(tmp_path), brief_from(tmp_path)
    unchanged, new_claims = unchanged_cv(OriginalCv(applicant)), 0
    role_of = {item.line.quote(): item.entry for item in applicant.cv if item.entry is not None}
    for _ in range(20):
        invented = []

        cv, letter = documents(applicant, brief, **random_answer(rng, applicant, brief, invented))

        sent = f"{cv.text}\n{letter.text}"
        assert [item for item in invented if item.lower() in sent.lower()] == []
        assert not re.search(r"\b[BCN]\d+\b|\*\*", sent)
        assert sorted(headings_of_entries(cv)) == sorted(headings_of_entries(unchanged))
        assert "BSc in Computer Science, Aire University, 2015" in cv.text
        assert all("in progress" in line for line in cv.text.splitlines() if "MBA" in line)
        under = None
        for block in cv.blocks:
            under = block.entry if block.part in ("entry", "section") else under
            cited = {role_of.get(quote, under) for claim in block.claims for quote in claim.evidence}
            assert under is None or cited == {under}
        assert [row.block for row in compare(cv) if not row.is_gone] == list(cv.blocks)
        new_claims += sum(claim.status == "checked" for it in (cv, letter) for b in it.blocks for claim in b.claims)
    assert new_claims > 20, "the property would hold of a gate that lets nothing through"
