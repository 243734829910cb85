"""Folders of any size for the benchmarks, made of a few documents.

Every copy after the first has other details in its lines, so that no cache of lines or of files can take one
document for another.
"""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from vouched.tasks.text.skills import known_skills

CASES = Path(__file__).parents[1] / "data" / "cases"
SKILLS = sorted(known_skills())
BULLET = re.compile(r"\s*(?:[-*+•]|\d+\.) ")
SHORTEST_SENTENCE = 60


def documents_in(folders: Sequence[Path]) -> list[Path]:
    return [file for folder in folders for file in sorted(folder.iterdir()) if file.suffix in (".md", ".txt")]


def build_folder(folder: Path, cvs: list[Path], applicants: int, postings: list[Path], briefs: int) -> Path:
    for name, originals, count in (("cvs", cvs, applicants), ("jobs", postings, briefs)):
        (folder / name).mkdir(parents=True)
        for number in range(count):
            original = originals[number % len(originals)]
            text = original.read_text(encoding="utf-8")
            if number >= len(originals):
                text = varied(text, random.Random(f"{name} {number}"), is_cv=name == "cvs")
            (folder / name / f"{number:05}-{original.name}").write_text(text, encoding="utf-8")
    return folder


def varied(text: str, dice: random.Random, *, is_cv: bool) -> str:
    def with_detail(line: str) -> str:
        """A CV's short lines are titles and dates. A posting's are requirements, but for its headings."""
        is_prose = len(line) >= SHORTEST_SENTENCE and line.endswith(".")
        is_listed = not is_cv and line not in lines[:3] and re.fullmatch(r"\w\S*(?: \S+){2,}(?<!:)", line)
        if not (BULLET.match(line) or is_prose or is_listed):
            return line
        return " ".join(
            f"{sentence.rstrip('. ')}, {detail()}." for sentence in re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", line)
        )

    def detail() -> str:
        if dice.random() < 0.25:
            return f"with {dice.choice(SKILLS)}"
        return f"{dice.choice(['in', 'for', 'across'])} {dice.choice(words)} {dice.choice(words)}"

    lines, words = text.splitlines(), re.findall(r"\b[a-z]{6,}\b", text)
    return "\n".join(map(with_detail, lines)) + "\n"
