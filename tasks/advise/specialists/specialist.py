"""The specialist agents: each reads a tender for technical, risk, cost or timeline problems.

Only the end of their prompts differs, so that a provider can cache all that goes before it.
"""

import re
from importlib.resources import files

from pydantic import BaseModel, Field

from vouched.schemas.findings import Domain, Finding, Severity
from vouched.tasks.advise.specialists.chunks import Chunk
from vouched.tasks.advise.specialists.grounds import CitedLines
from vouched.tasks.advise.specialists.reading import AnalysedBrief
from vouched.tasks.llm.question import BriefId, Phrase, Question, Sentence, unknown_ids

ASPECTS: dict[Domain, tuple[str, ...]] = {
    "technical": ("questions",),
    "risk": ("likelihood", "impact", "mitigation"),
    "cost": ("cost_type", "estimated_impact", "questions"),
    "timeline": ("dependencies", "schedule_impact"),
}
CUT_OFF = re.compile(
    r"\b(?:document|text|excerpt|extract|RFP|tender|section) (?:is|was|appears|seems)(?: to be)? "
    r"(?:truncated|cut off|cut short)|\b(?:in|from) (?:this|the provided) (?:excerpt|chunk)\b",
    re.IGNORECASE,
)


class Observation(BaseModel):
    lines: list[BriefId] = Field(max_length=20)
    category: Phrase
    summary: str = Field(max_length=1200)
    severity: Severity
    is_uncertain: bool = False
    likelihood: Sentence = ""
    impact: Sentence = ""
    mitigation: Sentence = ""
    cost_type: Sentence = ""
    estimated_impact: Sentence = ""
    questions: list[Sentence] = Field(default=[], max_length=6)
    dependencies: Sentence = ""
    schedule_impact: Sentence = ""


class Observations(BaseModel):
    findings: list[Observation] = Field(max_length=40)


def specialist_question(domain: Domain, chunk: Chunk) -> Question[Observations]:
    def problems(answer: Observations) -> list[str]:
        return unknown_ids((key for found in answer.findings for key in found.lines), chunk.citable)

    assignment = files(__package__).joinpath(f"{domain}.txt").read_text(encoding="utf-8")
    return Question(
        domain,
        "strong",
        __package__,
        f"{chunk.text}\n\n{assignment}",
        Observations,
        problems,
        chunk.citable,
        {"findings": len(chunk.citable)},
        shared_instructions="specialist",
    )


def to_findings(domain: Domain, chunk: Chunk, reading: AnalysedBrief, answer: Observations) -> list[Finding]:
    """Those with valid lines and a summary that the lines bear out. They get their ids once they are merged."""
    findings = []
    headings = {*reading.sections.values(), *(line.text.partition(" ")[0] for line in reading.lines.values())}
    for found in answer.findings:
        ids = [key for key in found.lines if key in chunk.citable]
        grounds = CitedLines((reading.lines[key].text for key in ids), (reading.sections[key] for key in ids), headings)
        summary = grounds.kept(found.summary)
        if ids and summary and (chunk.is_whole or not CUT_OFF.search(summary)):
            finding = Finding(
                finding_id="",
                source=domain,
                severity=found.severity,
                summary=summary,
                evidence=reading.quotes(ids),
                category=grounds.kept(found.category.replace("_", " ")).lower() or "other",
                aspects=_aspects(domain, found, grounds),
                is_uncertain=found.is_uncertain,
            )
            findings.append(finding)
    return findings


def _aspects(domain: Domain, found: Observation, grounds: CitedLines) -> dict[str, str]:
    written = found.model_dump() | {"questions": " ".join(found.questions)}
    kept = {name.replace("_", " ").capitalize(): grounds.kept(written[name]) for name in ASPECTS[domain]}
    return {label: text for label, text in kept.items() if text}
