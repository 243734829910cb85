"""Write an analysis: its page and its spreadsheet."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from vouched.reports.analysis_page import render_analysis
from vouched.reports.coverage import where_answered
from vouched.reports.matrix import render_matrix
from vouched.schemas.analyses import Analysis, Subject
from vouched.schemas.drafts import Draft
from vouched.schemas.results import Call
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.store.outputs import write_page

PAGE = "analysis.html"


def publish_analysis(
    subject: Subject, analysis: Analysis, calls: list[Call], folder: Path, shown_as: Path, drafts: Sequence[Draft] = ()
) -> list[str]:
    """Returns what the user should be told."""
    formats = FormatWriter(folder, shown_as)
    answered = where_answered(analysis.survey, drafts)
    source = analysis.survey.model_dump_json() + "".join(map(" ".join, answered.items()))
    matrix = formats.write("matrix.xlsx", source, partial(render_matrix, analysis.survey, answered))
    write_page(folder / PAGE, render_analysis(subject, analysis, calls, matrix.name))
    return formats.notices
