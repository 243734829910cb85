"""A sentence that cites the brief, a note or nothing should not carry a fact about the applicant."""

from vouched.schemas.drafts import ClaimKind
from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.skills import find_skills
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.letters import FIRST_PERSON, is_personal
from vouched.tasks.verify.claims.names import has_name


def kind_of(sentence: str) -> ClaimKind:
    """For a sentence that came with no label."""
    if pattern("self_assertions").search(sentence):
        return "fact"
    if pattern("intentions").search(sentence):
        return "intent"
    addressed = pattern("addresses_reader").search(sentence)
    return "brief" if addressed and (addressed.start() == 0 or not FIRST_PERSON.search(sentence)) else "fact"


def stays_in_role(sentence: str) -> bool:
    """Whether it is about the role of the sentence before it, as "There I…" is."""
    return bool(labelled_patterns("leanings")["role"].match(sentence))


def uncited_fact(case: ClaimInContext) -> str | None:
    for found in pattern("self_assertions").finditer(case.text):
        if not (case.notes_at(found.start()) or (case.lines and is_personal(case.text, found.start()))):
            return "It seems to say what the applicant has or did, and rests on no line of theirs."
    return None


def borrowed_from_posting(case: ClaimInContext) -> str | None:
    """The sentence says the skill of the employer, but beside a fact a reader may take it for the applicant's."""
    skills = [part[skill.start : skill.end] for part in case.of_employer for skill in find_skills(part)]
    own = [line.text for line in case.sources.evidence.values()]
    borrowed = [name for name in skills if not any(has_name(line, name) for line in own)]
    admits_a_gap = labelled_patterns("letter_wording")["lacks"].search(case.text)
    if borrowed and pattern("self_assertions").search(case.text) and not admits_a_gap:
        return f"It may suggest that the applicant has {quoted(borrowed)}, which their documents do not show."
    return None
