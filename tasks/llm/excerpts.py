"""Narrow long sources to the lines that matter for a brief. The CV is always shown whole."""

import math
from collections import Counter
from collections.abc import Iterable

from vouched.schemas.applicants import Applicant, cv_index
from vouched.schemas.documents import Line
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.text.words import terms


def narrowed_evidence(applicant: Applicant, wanted: Iterable[str], most_tokens: int) -> dict[str, Line]:
    """Lines keep their ids and their order. Each of the `wanted` texts in turn takes its best remaining line, so
    that one subject cannot fill the room."""
    evidence = applicant.evidence
    sources = {key: line for key, line in evidence.items() if cv_index(key) >= len(applicant.cv)}
    if tokens_in(line.text for line in sources.values()) <= most_tokens:
        return evidence
    holding: dict[str, list[str]] = {}
    for line_id, line in sources.items():
        for term in terms(line.text):
            holding.setdefault(term, []).append(line_id)

    turns: list[tuple[int, float, str]] = []
    for text in wanted:
        points: Counter[str] = Counter()
        for term in sorted(terms(text) & holding.keys()):
            points.update(dict.fromkeys(holding[term], round(100 * math.log(1 + len(sources) / len(holding[term])))))
        turns += [
            (turn, -score, line_id) for turn, (line_id, score) in enumerate(points.most_common(most_tokens // 10))
        ]

    kept = set()
    for line_id in dict.fromkeys(line_id for _, _, line_id in sorted(turns)):
        if (size := tokens_in([sources[line_id].text])) <= most_tokens:
            kept.add(line_id)
            most_tokens -= size
    return {key: line for key, line in evidence.items() if key in kept or key not in sources}
