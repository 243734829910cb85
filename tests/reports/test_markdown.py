import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from vouched.reports.markdown import render_markdown
from vouched.schemas.documents import Link
from vouched.schemas.drafts import Block, Claim, Draft


def rendered(text, kind="paragraph", links=()):
    block = Block(kind=kind, claims=(Claim(text=text, status="verbatim", links=links),))
    html = (
        MarkdownIt("commonmark").enable("strikethrough").render(render_markdown(Draft(document="cv", blocks=(block,))))
    )
    return BeautifulSoup(html, "lxml")


@pytest.mark.parametrize("kind", ["paragraph", "bullet", "heading"])
@pytest.mark.parametrize(
    "text",
    [
        "<1%, A* and B*, $2M, C#, a_b@x.org, <script>alert(1)</script>",
        "![x](https://example.com/x.png) [y]: z `code` _a_ ~~b~~ &amp; \\",
        *("# One", "2019. A year", "- dash", "> quote", "---", "Ranked #"),
    ],
)
def test_text_stays_text(text, kind):
    assert rendered(text, kind).get_text().strip() == text


def test_only_web_mail_and_phone_links_are_live():
    links = (
        Link(anchor="site", url="https://example.com/a b(c)"),
        Link(anchor="trap", url="file:///etc/passwd"),
        Link(anchor="", url="mailto:a@example.com"),
    )
    page = rendered("My site and a trap", links=links)
    assert [(link.get_text(), link["href"]) for link in page.select("a")] == [
        ("site", "https://example.com/a%20b%28c%29"),
        ("mailto:a@example.com", "mailto:a@example.com"),
    ]
