"""Find a web page's main content, without the site's menus and banners."""

import re
import warnings
from collections import Counter

from bs4 import Tag

from vouched.tasks.text.lists import label_of, pattern

with warnings.catch_warnings(action="ignore"):  # It warns of a proxy library that is not needed.
    import trafilatura

CHROME = (
    "nav, dialog, select, input, textarea, button, label, [role=navigation], [role=dialog], [role=alertdialog], "
    "[role=contentinfo], [role=search], body > footer"
)
CHROME_NAME = re.compile(
    r"cookie|consent|modal|popup|newsletter|gdpr|breadcrumb|navbar|footer|(?:related|similar|recommended)[-_]*(?:job|post)",
    re.I,
)
CONTAINERS = ("div", "main", "article", "section", "form", "table", "tbody", "tr", "td", "span", "center")
MOST_OF_IT = 0.85


def remove_chrome(body: Tag) -> None:
    """An element's name can mislead ("has-footer" on a wrapper), so one that holds part of a posting stays."""
    named = [
        element
        for element in body.find_all(True)
        if CHROME_NAME.search(" ".join([*element.get_attribute_list("class"), str(element.get("id", ""))]))
        and not (element.select_one("main") or _job_sections(element))
    ]
    for element in [*body.select(CHROME), *named]:
        element.extract()
    for text in body.find_all(string=lambda text: bool(pattern("other_jobs").fullmatch(text.strip(" :\n\t")))):
        if heading := text.find_parent(["h2", "h3", "h4", "h5", "p", "div"]):
            for node in [*heading.next_siblings, heading]:
                node.extract()


def main_element(body: Tag) -> Tag:
    """The smallest element that holds what trafilatura takes for the main text.

    Trafilatura's own output loses headings and short list items, which are what a posting is made of.
    """
    # What the page itself marks as its main content rules out the rest, unless part of the posting is outside it.
    marked = body.select_one("main, [role=main]")
    if marked and _job_sections(marked) == _job_sections(body) > 0:
        body = marked
    extracted = trafilatura.extract(
        f"<html><body>{body.decode_contents()}</body></html>", favor_recall=True, include_comments=False
    )
    main_text = "".join((extracted or "").split())
    weights: Counter[int] = Counter()
    for node in body.find_all(string=True):
        if len(text := "".join(node.split())) >= 25 and text in main_text:
            weights.update(dict.fromkeys(map(id, node.parents), len(text)))
    element = body
    while children := element.find_all(True, recursive=False):
        heaviest = max(children, key=lambda child: weights[id(child)])
        is_enough = heaviest.name in CONTAINERS and weights[id(heaviest)] > MOST_OF_IT * weights[id(body)]
        if not is_enough or any(_job_sections(child) for child in children if child is not heaviest):
            break
        element = heaviest
    return element


def _job_sections(element: Tag) -> int:
    """How many headings of a posting it holds. A menu's "Overview" is a link, and does not count."""
    texts = (
        text.strip().strip(":")
        for text in element.find_all(string=True)
        if len(text) < 80 and not text.find_parent("a")
    )
    return sum(label_of("brief_sections", text, whole=True) in ("must", "nice", "work") for text in texts)
