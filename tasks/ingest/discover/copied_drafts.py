"""Recognise Markdown and JSON that was copied out of the results, and perhaps edited afterwards.

Likeness proves nothing, since a tailored CV is nearly the user's own. A copy is known by what Vouched *changed*: the
runs of words that a draft has and that the lines it was made from lack.
"""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from vouched.schemas.drafts import Draft
from vouched.schemas.errors import VouchedError
from vouched.tasks.ingest.discover.file_cache import until_file_changes
from vouched.tasks.text.words import word_runs, words

SUFFIXES = (".md", ".markdown", ".txt", ".json")
MOST_BYTES = 500_000
SHORTEST_TELLING_ROW = 30
FEWEST_CHANGES_AS_PROOF = 30
LINK_TARGET = re.compile(r"\]\([^\s()]*\)")
DRAFTS = TypeAdapter(tuple[Draft, ...])


class _Written(NamedTuple):
    """One recorded draft, as the three-word phrases that a copy is recognised by."""

    runs: frozenset[str]
    changes: frozenset[str]
    made_from: str | None
    """The path of the CV that was tailored. None for a letter or a bid."""
    name: frozenset[str]
    """The words of a CV's first line, which tell it from a colleague's with the same wording."""


class CopiedDrafts:
    """Compares files of the user's folder with the drafts in its results. The record is opened only for a suspect."""

    def __init__(self, root: Path, results: Path) -> None:
        self.root, self.results = root, results
        self._drafts: dict[frozenset[str], list[_Written]] = {}

    def is_copy(self, file: Path) -> bool:
        if file.suffix.lower() not in SUFFIXES or not self._outputs_by_row:
            return False
        outputs = {output for row in _telling_rows(file) for output in self._outputs_by_row.get(row, ())}
        path = file.relative_to(self.root).as_posix()
        if not outputs or path in self._applicants:
            return False
        text = _text(file)
        identical = [output for output in outputs if _telling_rows(output) == _telling_rows(file)]
        identical = [output for output in identical if _text(output).split() == text.split()]
        if any(not output.name.startswith(("cv.", "resume.")) for output in identical):
            return True
        drafts = self._drafts_of(frozenset(output.parent.name for output in identical or outputs))
        if any(draft.made_from == path for draft in drafts):
            return False
        runs, vocabulary = word_runs(LINK_TARGET.sub("", text)), set(words(text))
        return any(self._stems_from(draft, runs, bool(identical)) for draft in drafts if draft.name <= vocabulary)

    def _stems_from(self, draft: _Written, runs: frozenset[str], is_identical: bool) -> bool:
        is_alike = 2 * len(runs & draft.runs) >= len(draft.runs) and 3 * len(runs & draft.runs) >= len(runs)
        has_the_changes = is_alike and 2 * len(runs & draft.changes) >= len(draft.changes) > 0
        if draft.made_from is None:
            return has_the_changes
        if (self.root / draft.made_from).is_file():
            return has_the_changes or is_identical
        # The CV has gone, so this may be it under a new name. A bullet that both have dropped is then too little proof.
        return has_the_changes and (is_identical or len(draft.changes) >= FEWEST_CHANGES_AS_PROOF)

    @cached_property
    def _outputs_by_row(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for output in self.results.glob("applications/*/[!.]*"):
            for row in _telling_rows(output) if output.suffix in SUFFIXES else ():
                found.setdefault(row, []).append(output)
        return found

    @cached_property
    def _applicants(self) -> set[str]:
        """The CVs of the last run. They stay CVs, whatever the user has pasted into them since."""
        return set(self._column("SELECT DISTINCT applicant FROM record.current_results"))

    def _drafts_of(self, ids: frozenset[str]) -> list[_Written]:
        """Earlier drafts too, since an application may have been written again after the copy was made."""
        if ids not in self._drafts:
            query = "SELECT DISTINCT drafts FROM record.applications WHERE application_id IN (SELECT unnest(?))"
            drafts = (draft for row in self._column(query, list(ids)) for draft in DRAFTS.validate_json(row))
            self._drafts[ids] = [_written(draft) for draft in drafts if draft.shipped and draft.blocks]
        return self._drafts[ids]

    def _column(self, query: str, *parameters: object) -> list[str]:
        import duckdb

        from vouched.tasks.store.database import open_record

        # What is wrong with a record is reported by the commands that need it.
        with suppress(VouchedError, duckdb.Error, OSError), open_record(self.results, public=False) as record:
            return [value for (value,) in record.execute(query, parameters).fetchall() if value]
        return []


def _written(draft: Draft) -> _Written:
    cited = (quote for block in draft.blocks for claim in block.claims for quote in claim.evidence)
    runs = word_runs(draft.text)
    changes = runs - word_runs(" ".join(quote.text for quote in draft.original or cited))
    if not draft.original:
        return _Written(runs, changes, None, frozenset())
    return _Written(runs, changes, draft.original[0].document, frozenset(words(draft.blocks[0].text)))


@until_file_changes
def _telling_rows(file: Path) -> frozenset[str]:
    """The title and the long rows, which two texts seldom share by chance."""
    rows = map(str.strip, _text(file).splitlines())
    return frozenset(row for row in rows if len(row) >= SHORTEST_TELLING_ROW or row.startswith("# "))


def _text(file: Path) -> str:
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(MOST_BYTES).decode("utf-8-sig", errors="replace")
    return ""
