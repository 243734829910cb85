"""Write an analysis: its page and its spreadsheet."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from vouched.reports.analysis_page import render_analysis
from vouched.reports.coverage import where_answered
from vouched.reports.matrix import render_matrix
from vouched.schemas.analyses import Analysis, Subject, Survey
from vouched.schemas.drafts import Draft
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.results import Call
from vouched.tasks.ingest.read.excel.workbook import Workbook
from vouched.tasks.ingest.read.files import naming, read_bytes
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.team_entries import team_entries
from vouched.tasks.store.outputs import write_page

PAGE = "analysis.html"


def publish_analysis(
    subject: Subject,
    analysis: Analysis,
    calls: list[Call],
    folder: Path,
    shown_as: Path,
    drafts: Sequence[Draft] = (),
    earlier: Iterable[Path] = (),
) -> list[str]:
    """Returns what the user should be told. `earlier` has folders that may hold an analysis of the same tender."""
    formats = FormatWriter(folder, shown_as)
    answered = where_answered(analysis.survey, drafts)

    def render() -> bytes:
        same = (other for other in earlier if _is_of_the_same_tender(other, analysis.survey))
        team, problems = team_entries(file for home in (*same, folder) for file in _matrices_in(home))
        formats.notices += (f"Your entries are not carried over from {problem}" for problem in problems)
        return render_matrix(analysis.survey, answered, team)

    source = analysis.survey.model_dump_json() + "".join(map(" ".join, answered.items()))
    matrix = formats.write("matrix.xlsx", source, render)
    write_page(folder / PAGE, render_analysis(subject, analysis, calls, matrix.name))
    return formats.notices


def _matrices_in(folder: Path) -> list[Path]:
    return [*folder.glob("matrix.xlsx"), *folder.glob("matrix.v[0-9]*.xlsx")]


def _is_of_the_same_tender(folder: Path, survey: Survey) -> bool:
    """Two tenders may share a title and their standard terms, but not most of their other obligations."""
    texts = {item.source.text for item in survey.obligations}
    for file in _matrices_in(folder):
        with suppress(UnreadableDocument), naming(file.name):
            rows = Workbook(read_bytes(file)).sheets[0].rows.values()
            if 2 * sum(any(cell.text in texts for cell in row.values()) for row in rows) > len(rows):
                return True
    return False
