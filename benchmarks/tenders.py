"""Compare the survey of real tenders with their truth: python benchmarks/tenders.py TRUTH PACKAGES [--model NAME]

TRUTH holds a NAME.json for each folder NAME in PACKAGES. It has `buyer` and `deadline`; `obligations`, `borderline`,
`gates` and `checklist` as lists of {"quote"}; `criteria` as {"name", "weight"}; and `headings` as {"heading"}. An
obligation's `kind` is response, work or terms. Borderline ones count neither as missed nor as noise.
"""

import argparse
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from vouched.schemas.analyses import Survey
from vouched.schemas.briefs import Brief
from vouched.schemas.settings import Settings
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.match import with_model
from vouched.tasks.understand.package import read_package
from vouched.tasks.understand.tender.corrections import in_agreement
from vouched.tasks.understand.tender.survey import survey

TIMEOUT = 1800
"""In seconds. Relayed answers take long."""
RUN = 4
"""Two texts are compared by their runs of this many words."""


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


def runs(text: str) -> set[tuple[str, ...]]:
    found = words(text)
    return {tuple(found[at : at + RUN]) for at in range(max(1, len(found) - RUN + 1))} if found else set()


class Passages:
    """Texts to look a passage up in. Two match if they share two thirds of the shorter one's runs of words."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.runs = [runs(text) for text in texts]

    def __contains__(self, text: str) -> bool:
        own = runs(text)
        return any(own & other and 3 * len(own & other) >= 2 * min(len(own), len(other)) for other in self.runs)


def is_same_name(first: str, second: str) -> bool:
    one, other = ({word[:5] for word in words(name) if len(word) > 3} or set(words(name)) for name in (first, second))
    return bool(one & other) and 3 * len(one & other) >= 2 * min(len(one), len(other))


def compare(truth: dict[str, Any], brief: Brief, found: Survey) -> dict[str, tuple[list[str], int]]:
    """For each measure, what went wrong, and out of how many."""

    def quotes(*keys: str) -> list[str]:
        return [item["quote"] for key in keys for item in truth.get(key, ())]

    def absent(texts: list[str], among: Iterable[str]) -> tuple[list[str], int]:
        passages = Passages(among)
        return [text for text in texts if text not in passages], len(texts)

    rows = [item.source.text for item in found.obligations]
    own = [item["quote"] for item in truth["obligations"] if item["kind"] != "terms"]
    in_view = [item.source.text for item in found.obligations if not item.is_standard_term]
    knockouts = [item.source.text for item in brief.requirements if item.priority == "knockout"]
    criteria = [
        item["name"]
        for item in truth["criteria"]
        if not any(
            is_same_name(item["name"], criterion.name) and _number(item["weight"]) in (None, criterion.weight)
            for criterion in found.criteria
        )
    ]
    headings = [item["heading"] for item in truth["headings"]]
    parts = [part.heading for part in found.outline]
    return {
        "obligations missed": absent(quotes("obligations"), rows),
        "  without terms": absent(own, rows),
        "  without terms, or folded away": absent(own, in_view),
        "rows that are noise": absent(rows, quotes("obligations", "borderline")),
        "criteria missed": (criteria, len(truth["criteria"])),
        "false criteria": _unnamed(
            [item.name for item in found.criteria], [item["name"] for item in truth["criteria"]]
        ),
        "headings missed": _unnamed(headings, parts),
        "false headings": _unnamed(parts, headings),
        "gates missed": absent(quotes("gates"), knockouts),
        "false gates": absent(knockouts, quotes("gates")),
        "checklist missed": absent(quotes("checklist"), (item.source.text for item in found.checklist)),
    }


def _unnamed(names: list[str], among: list[str]) -> tuple[list[str], int]:
    return [name for name in names if not any(is_same_name(name, other) for other in among)], len(names)


def _number(weight: object) -> float | None:
    return float(figure[0]) if (figure := re.search(r"\d+(?:\.\d+)?", str(weight))) else None


def surveyed(package: Path, model: str | None, cache: Path | None) -> tuple[Brief, Survey]:
    brief = read_package([package])[0]
    if not model:
        return brief, survey(brief)
    gateway = Gateway(Settings(model=model, timeout=TIMEOUT), cache, CallLog())
    analysis = gateway.run(with_model.surveyed(brief, gateway))
    print(*analysis.not_analysed, sep="\n", end="")
    return in_agreement(brief, analysis.survey), analysis.survey


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("truth", type=Path)
    parser.add_argument("packages", type=Path)
    parser.add_argument("--model", help="The model that corrects code's survey.")
    parser.add_argument("--cache", type=Path, help="A folder that keeps the model's answers.")
    parser.add_argument("--list", action="store_true", help="Print each miss and each false row.")
    given = parser.parse_args()
    for file in sorted(given.truth.glob("*.json")):
        truth = json.loads(file.read_text(encoding="utf-8"))
        brief, found = surveyed(given.packages / file.stem, given.model, given.cache)
        print(f"\n{file.stem}\nbuyer: {found.buyer} (truth: {truth['buyer']})")
        print(f"deadline: {brief.deadline} (truth: {truth['deadline']})")
        for name, (wrong, total) in compare(truth, brief, found).items():
            share = len(wrong) / (total or 1)
            figure = f"recall {1 - share:.0%}" if "missed" in name or "without" in name else f"{share:.0%}"
            print(f"{name:32}{len(wrong):4} of {total:<5}{figure if total else ''}")
            for text in wrong if given.list and not name.startswith(" ") else ():
                print(f"      {text[:160]}")


if __name__ == "__main__":
    main()
