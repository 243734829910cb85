"""Merge the specialists' findings into one numbered list without duplicates."""

from collections.abc import Iterable, Iterator
from typing import get_args

from vouched.schemas.findings import Domain, Finding, Severity
from vouched.tasks.advise.specialists.reading import AnalysedBrief
from vouched.tasks.text.quantities import CURRENCIES
from vouched.tasks.text.words import content_words
from vouched.tasks.verify.claims.arithmetic import figures_in

PREFIXES: dict[Domain, str] = {"technical": "TECH", "risk": "RISK", "cost": "COST", "timeline": "TIME"}
OVERRIDDEN = "overridden"
ALIKE_ON_THE_SAME_LINES, ALIKE_ON_SHARED_LINES, ALIKE_ON_OTHER_LINES = 0.25, 0.5, 0.85


def consolidated(findings: Iterable[Finding], reading: AnalysedBrief) -> tuple[Finding, ...]:
    """Two domains' views of one line both stay: that is how the coordinator sees what spans domains."""
    merged = _merged([_as_amended(finding, reading) for finding in findings])
    merged = sorted([*merged, *_uncited_conflicts(merged, reading)], key=gravity, reverse=True)
    return tuple(
        finding.having(
            finding_id=f"{prefix}-{number:03}",
            details="\n".join(f"{label}: {text}" for label, text in finding.aspects.items()),
        )
        for domain, prefix in PREFIXES.items()
        for number, finding in enumerate((finding for finding in merged if finding.source == domain), 1)
    )


def gravity(finding: Finding) -> int:
    return get_args(Severity).index(finding.severity)


def _as_amended(finding: Finding, reading: AnalysedBrief) -> Finding:
    """It is marked and not dropped, since the amendment may leave the rest of its line in force."""
    cited = reading.ids_of(*finding.evidence)
    statements = [key for key in cited if reading.lines[key].kind != "heading"] or cited
    amending = [other for key in cited for other in reading.overridden.get(key, [])]
    finding = finding.having(evidence=tuple(dict.fromkeys([*finding.evidence, *reading.quotes(amending)])))
    if not all(key in reading.overridden for key in statements):
        return finding
    summary = f"An amendment overrides the statement that this rests on. {finding.summary}"
    return finding.having(summary=summary, severity="low", category=OVERRIDDEN, is_uncertain=True)


def _merged(findings: list[Finding]) -> list[Finding]:
    kept: list[tuple[Finding, set[str]]] = []
    for finding in sorted(findings, key=gravity, reverse=True):
        words = set(content_words(finding.summary))
        for index, (other, its_words) in enumerate(kept):
            if _is_duplicate(finding, other, len(words & its_words) / (len(words | its_words) or 1)):
                joined = other.having(
                    evidence=tuple(dict.fromkeys([*other.evidence, *finding.evidence])),
                    aspects=finding.aspects | other.aspects,
                    is_uncertain=finding.is_uncertain and other.is_uncertain,
                )
                kept[index] = (joined, its_words)
                break
        else:
            kept.append((finding, words))
    return [finding for finding, _ in kept]


def _is_duplicate(one: Finding, other: Finding, likeness: float) -> bool:
    if one.source != other.source or (one.category == OVERRIDDEN) != (other.category == OVERRIDDEN):
        return False
    if shared := set(one.evidence) & set(other.evidence):
        is_same_case = len(shared) > 1 and 2 * len(shared) >= len({*one.evidence, *other.evidence})
        return likeness >= (ALIKE_ON_THE_SAME_LINES if is_same_case else ALIKE_ON_SHARED_LINES)
    figures, other_figures = ({found.value for found in figures_in(each.summary)} for each in (one, other))
    return likeness >= ALIKE_ON_OTHER_LINES and figures == other_figures


def _uncited_conflicts(findings: list[Finding], reading: AnalysedBrief) -> Iterator[Finding]:
    """A specialist has seen a conflict only if one finding cites more than one side of it."""
    dated = {key for _, key in reading.dates}
    for conflict, ids in reading.conflicts:
        statements = reading.quotes(ids)
        if conflict.prevails or any(len(set(statements) & set(finding.evidence)) > 1 for finding in findings):
            continue
        is_money = all(any(found.unit in CURRENCIES for found in figures_in(quote.text)) for quote in statements)
        yield Finding(
            finding_id="",
            source="timeline" if dated.issuperset(ids) else "cost" if is_money else "risk",
            severity="medium",
            summary=f"These statements seem to disagree, and no amendment settles it: {conflict.subject}.",
            evidence=statements,
            category="conflict",
            aspects={"Questions": "Which of these statements applies?"},
            is_uncertain=True,
        )
