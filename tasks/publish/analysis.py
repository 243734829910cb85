"""Write an analysis: its page and its spreadsheet."""

from functools import partial
from pathlib import Path

from vouched.reports.analysis_page import render_analysis
from vouched.reports.matrix import render_matrix
from vouched.schemas.analyses import Analysis, Subject
from vouched.schemas.results import Call
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.store.outputs import write_page

PAGE = "analysis.html"


def publish_analysis(
    subject: Subject, analysis: Analysis, calls: list[Call], folder: Path, shown_as: Path
) -> list[str]:
    """Returns what the user should be told."""
    formats = FormatWriter(folder, shown_as)
    matrix = formats.write("matrix.xlsx", analysis.survey.model_dump_json(), partial(render_matrix, analysis.survey))
    write_page(folder / PAGE, render_analysis(subject, analysis, calls, matrix.name))
    return formats.notices
