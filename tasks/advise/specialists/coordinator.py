"""The specialists' coordinator agent: turns their findings into a recommendation on whether to bid."""

from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from vouched.schemas.analyses import Recommendation
from vouched.schemas.findings import Advice, Concern, Finding
from vouched.schemas.matches import Match
from vouched.tasks.advise.specialists.grounds import CitedLines
from vouched.tasks.advise.specialists.merging import OVERRIDDEN, gravity
from vouched.tasks.advise.specialists.reading import AnalysedBrief
from vouched.tasks.llm.question import Question, Sentence, tagged, tokens_in, unknown_ids

MOST_CONCERNS = 7
MOST_QUOTES, LONGEST_QUOTE, MOST_FACTS, OPENING_LINES = 4, 400, 30, 15
LEAST_TOKENS = 8000


class TopConcern(BaseModel):
    findings: list[Annotated[str, Field(pattern=r"^[A-Z]+-[0-9]+$")]] = Field(max_length=15)
    text: str = Field(max_length=1000)
    is_uncertain: bool = False


class Decision(BaseModel):
    concerns: list[TopConcern] = Field(max_length=10)
    recommendation: Recommendation
    assessment: str = Field(max_length=2000)
    next_steps: list[Sentence] = Field(max_length=10)


class Dossier(NamedTuple):
    """All that the coordinator may see."""

    reading: AnalysedBrief
    findings: tuple[Finding, ...]
    gates: tuple[Match, ...]
    unread: tuple[str, ...]

    @property
    def current(self) -> dict[str, Finding]:
        return {finding.finding_id: finding for finding in self.findings if finding.category != OVERRIDDEN}


def coordinator_question(dossier: Dossier, most_tokens: int) -> Question[Decision]:
    known = dossier.current

    def problems(answer: Decision) -> list[str]:
        return unknown_ids((cited for concern in answer.concerns for cited in concern.findings), known)

    prompt = tagged(
        **_facts(dossier),
        findings=_finding_rows(dossier, max(most_tokens, LEAST_TOKENS)),
        not_analysed=dossier.unread,
    )
    return Question("coordinator", "strong", __package__, prompt, Decision, problems, known)


def to_page(dossier: Dossier, answer: Decision) -> tuple[Advice, Recommendation]:
    """A concern answers to the findings that it cites, and the rest of the page to all that the model was given."""
    known, headings = dossier.current, set(dossier.reading.sections.values())
    concerns = [concern for raised in answer.concerns if (concern := _concern(raised, known, headings))]
    concerns = concerns[:MOST_CONCERNS]
    concerns.sort(key=lambda concern: len({known[key].source for key in concern.findings}) == 1)
    stated = [
        *(row for rows in _facts(dossier).values() for row in rows),
        *(concern.text for concern in concerns),
        *(text for finding in known.values() for text in (finding.summary, finding.details)),
        *(quote.text for finding in known.values() for quote in finding.evidence),
    ]
    milestones = [
        str(date.date) for date, _ in dossier.reading.dates if date.kind != "other" and not date.is_superseded
    ]
    grounds = CitedLines(milestones, stated, headings)
    recommendation, reason = _within_gates(answer.recommendation, dossier.gates)
    advice = Advice(
        # An assessment that argues for another recommendation would contradict this one.
        assessment=reason or grounds.kept(answer.assessment, known),
        concerns=tuple(concerns),
        next_steps=tuple(filter(None, (grounds.kept(step, known) for step in answer.next_steps))),
    )
    return advice, recommendation


def _concern(raised: TopConcern, known: dict[str, Finding], headings: set[str]) -> Concern | None:
    if not raised.findings or unknown_ids(raised.findings, known):
        return None
    cited = {key: known[key] for key in raised.findings}
    grounds = CitedLines(
        (quote.text for finding in cited.values() for quote in finding.evidence),
        (text for finding in cited.values() for text in (finding.summary, finding.details)),
        headings,
    )
    if not (text := grounds.kept(raised.text, known)):
        return None
    is_uncertain = raised.is_uncertain or all(finding.is_uncertain for finding in cited.values())
    label = "Uncertain: " if is_uncertain and not text.startswith("Uncertain") else ""
    return Concern(text=label + text, findings=tuple(cited))


def _within_gates(recommendation: Recommendation, gates: tuple[Match, ...]) -> tuple[Recommendation, str]:
    unmet = [gate for gate in gates if gate.priority == "knockout" and gate.status != "met"]
    failed = [gate for gate in unmet if gate.status == "missing"]
    if failed and recommendation != "no-bid":
        return "no-bid", f"Whatever its other merits, this condition of eligibility is not met: “{failed[0].text}”"
    if recommendation != "bid" or not unmet:
        return recommendation, ""
    return "clarify", f"First confirm this condition of eligibility, which is not shown to be met: “{unmet[0].text}”"


def _facts(dossier: Dossier) -> dict[str, list[str]]:
    reading, survey = dossier.reading, dossier.reading.survey

    def said(ids: list[str]) -> list[str]:
        return [f"“{reading.lines[key].text[:LONGEST_QUOTE]}”" for key in ids]

    def current(ids: list[str]) -> list[str]:
        return said([key for key in ids if key not in reading.overridden])

    dates = sorted((item for item in reading.dates if not item[0].is_superseded), key=lambda it: it[0].kind == "other")
    clauses = ((clause.kind, current(reading.ids_of(*clause.evidence))) for clause in survey.clauses)
    return {
        "title": [reading.view.heading],
        "opening": current(list(reading.lines)[:OPENING_LINES]),
        "eligibility": [f"{gate.status} ({gate.priority}): {gate.text}" for gate in dossier.gates]
        or current(reading.ids_of(*(gate.source for gate in survey.gates))),
        "current_dates": [f"{date.date} ({date.kind}) {said([key])[0]}" for date, key in dates[:MOST_FACTS]],
        "amounts_limits_and_criteria": current(reading.ids_of(*(term.source for term in survey.terms)))[:MOST_FACTS],
        "clauses": [f"{kind}: {quotes[0]}" for kind, quotes in clauses if quotes][:MOST_FACTS],
        "conflicts": [
            f"{conflict.subject}, as amended: {' '.join(current(ids))}"
            if conflict.prevails
            else f"{conflict.subject}, unresolved: {' against '.join(said(ids[:MOST_QUOTES]))}"
            for conflict, ids in reading.conflicts[:MOST_FACTS]
        ],
    }


def _finding_rows(dossier: Dossier, room: int) -> list[str]:
    """The gravest come first. Where room is short, a finding goes without its aspects and quotes."""
    findings = sorted(dossier.current.values(), key=gravity, reverse=True)
    rows = [
        f"{finding.finding_id} ({finding.severity}{', uncertain' * finding.is_uncertain}) {finding.summary}"
        for finding in findings
    ]
    room -= tokens_in(rows)
    for index, finding in enumerate(findings):
        more = [f"  {label}: {text}" for label, text in finding.aspects.items()]
        more += [f"  Evidence: “{quote.text[:LONGEST_QUOTE]}”" for quote in finding.evidence[:MOST_QUOTES]]
        if (room := room - tokens_in(more)) >= 0:
            rows[index] = "\n".join([rows[index], *more])
    return rows
