"""The checks in code. Each gives the reason to reject a claim, or None.

Passing them is not enough: a new claim ships only once the fact-checker supports it too.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from vouched.schemas.documents import Line
from vouched.tasks.check.novelty import ADDRESS, new_links, new_names, new_numbers, proper_names
from vouched.tasks.check.proposals import Proposal, Sources
from vouched.tasks.language.lists import labelled_patterns, pattern
from vouched.tasks.language.qualifiers import split_by_reservation
from vouched.tasks.language.words import content_words, share, terms

LEAST_GROUNDED = 0.5
LEAST_KEPT = 0.4
FIRST_PERSON = re.compile(r"\bI\b|\b[Mm][ye]\b")
MARKUP = re.compile(r"[\[\]{}<>|`#*]")


def first_objection(proposal: Proposal, sources: Sources) -> str | None:
    support = list(sources.support(proposal).values())
    if unknown := sources.unknown(proposal):
        return f"It cites {len(unknown)} line(s) that do not exist."
    if not support and proposal.kind != "intent":
        return f"It cites no line of the {'applicant' if proposal.kind == 'fact' else 'brief'}."
    checks: list[Callable[[Proposal, list[Line], Sources], str | None]] = [_nothing_new, _nothing_private, _well_formed]
    checks += {"fact": [_grounded, _no_stronger], "brief": [_about_brief, _grounded], "intent": [_intent]}[
        proposal.kind
    ]
    if proposal.place == "bullet":
        checks.append(_keeps_the_bullet)
    return next(filter(None, (check(proposal, support, sources) for check in checks)), None)


def _nothing_new(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    # "I would bring my Kubernetes skills" must not borrow the name from the brief.
    lines = [] if proposal.kind != "fact" and re.search(r"\bmy\b", proposal.text, re.IGNORECASE) else support
    texts = [line.text for line in lines]
    if proposal.kind != "fact":
        texts.append(sources.brief.heading)
    everything = (sources.applicant.evidence | sources.brief.lines).values()
    found = {
        "link": new_links(proposal.text, [*texts, *(link.url for line in lines for link in line.links)]),
        "name": new_names(proposal.text, texts, proper_names(line.text for line in everything)),
        "number": new_numbers(proposal.text, texts),
    }
    lacking = [f"the {kind} {_listed(items)}" for kind, items in found.items() if items]
    return f"The cited lines lack {' and '.join(lacking)}." if lacking else None


def _nothing_private(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    cues = pattern("private_notes")
    private = {term for note in sources.notes if cues.search(note.text) for term in terms(cues.sub(" ", note.text))}
    public = {term for line in (sources.applicant.evidence | sources.brief.lines).values() for term in terms(line.text)}
    return "It draws on a note that is marked as private." if terms(proposal.text) & (private - public) else None


def _well_formed(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    text = proposal.text
    if set(MARKUP.findall(text)) - set(" ".join([sources.brief.heading, *(line.text for line in support)])):
        return "It holds markup or a placeholder."
    if proposal.place == "bullet":
        return None
    if len(text.split()) < 3 or not text.rstrip('"”’)').endswith((".", "!", "?")):
        return "It is not a whole sentence."
    copied = any(text.rstrip(".") in line.text for line in (sources.applicant.evidence | sources.brief.lines).values())
    if copied and not (proposal.kind == "fact" and FIRST_PERSON.search(text)):
        return "It is a line copied out of its place."
    return None


def _grounded(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    texts = [line.text for line in support] + ([] if proposal.kind == "fact" else [sources.brief.heading])
    words = ADDRESS.sub(" ", proposal.text)
    said = terms(words) or frozenset(content_words(words))
    if share(said, frozenset(word for text in texts for word in content_words(text))) < LEAST_GROUNDED:
        return "Most of what it says is not in the cited lines."
    return None


def _no_stronger(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    for ownership in labelled_patterns("ownership").values():
        if (found := ownership.search(proposal.text)) and not any(ownership.search(line.text) for line in support):
            return f"“{found[0]}” claims more than the cited lines do."
    qualifiers = pattern("qualifiers")
    if not qualifiers.search(proposal.text):
        for clause in _clauses_drawn_on(proposal, sources):
            if found := qualifiers.search(clause):
                return f"It drops the qualifier “{found[0]}”."
    return None


def _clauses_drawn_on(proposal: Proposal, sources: Sources) -> Iterator[str]:
    """A remark after a semicolon in a role's bullet, or one item of a list, can be left out whole."""
    for line_id, line in sources.support(proposal).items():
        main, *remarks = line.text.split(";") if sources.applicant.section(line_id) == "experience" else [line.text]
        held, reserved = split_by_reservation(main)
        yield from [] if held else [main]
        yield from (part for part in [*remarks, reserved] if (terms(part) - terms(held)) & terms(proposal.text))


def _keeps_the_bullet(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    original = support[0]
    if lost := [link.anchor for link in original.links if link.anchor not in proposal.text]:
        return f"It drops the linked words {_listed(lost)}."
    if share(frozenset(content_words(original.text)), frozenset(content_words(proposal.text))) < LEAST_KEPT:
        return "It leaves out most of the line that it rewords."
    return None


def _about_brief(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    text = proposal.text
    if pattern("self_assertions").search(text):
        return "It says something about the applicant, so it needs the applicant's lines."
    names_employer = bool(terms(sources.brief.organisation or "") & terms(text))
    if not (names_employer or pattern("addresses_reader").search(text)) or re.search(r"\b(?:[Ww]e|[Oo]ur)\b", text):
        return "It repeats the brief without speaking to the employer."
    return None


def _intent(proposal: Proposal, support: list[Line], sources: Sources) -> str | None:
    if pattern("self_assertions").search(proposal.text):
        return "It says something about the applicant, so it needs the applicant's lines."
    if not pattern("intentions").search(proposal.text):
        return "It is labelled as intent, but states no wish, plan or courtesy."
    return None


def _listed(items: Iterable[str]) -> str:
    return ", ".join(f"“{item}”" for item in dict.fromkeys(items))
