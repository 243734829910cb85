from vouched.reports.markdown import render_markdown
from vouched.schemas.drafts import Block, Draft
from vouched.tasks.workspace.markdown_edits import MarkdownFile


def text_of(*blocks):
    return render_markdown(Draft(document="response", blocks=blocks))


def test_a_table_stays_a_table():
    head, first, second, new = (
        Block(kind="row", fixed=text) for text in ("Who | When", "A | May", "B | June", "C | Now")
    )
    file = MarkdownFile(text_of(head, first, second), [head, first, second])

    assert file.replaced(1, new) == text_of(head, new, second)
    assert file.deleted(2) == text_of(head, first)
    assert file.inserted(0, new) == text_of(head, new, first, second)
