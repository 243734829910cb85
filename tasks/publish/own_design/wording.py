"""Change the words of a paragraph as tracked changes, and keep its fonts, its bold lead-in and its links."""

import re
from collections import Counter
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from docx.oxml.ns import qn

from vouched.reports.links import linked_parts
from vouched.schemas.drafts import Block
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.markup import LINKS, Element, new, remove, runs_of, text_of
from vouched.tasks.publish.own_design.places import Place
from vouched.tasks.publish.own_design.revisions import track_run

TOKEN = re.compile(r"\s*\|\s*|\s+|\w+(?:[.,'’-]\w+)*|.")
LEAD_IN = re.compile(r"[^:.]{2,40}?(?::| [–—-])(?= )")
LONGEST_LEAD_IN = 60
SHORTEST_SHARED = 4
"""In characters. Less than this between two changes is chance, and would only break them up."""
EMPHASIS = "w:rPr/*[self::w:b or self::w:i or self::w:u or self::w:color or self::w:rStyle or self::w:caps]"


class Wording(NamedTuple):
    """What a paragraph is to say."""

    text: str
    label: str = ""
    links: tuple[tuple[str, str], ...] = ()
    """Linked words, each with its address."""

    @classmethod
    def of(cls, block: Block) -> "Wording":
        links = tuple((text, url) for claim in block.claims for text, url in linked_parts(claim) if url)
        return cls(block.text, block.label, links)


class _Token(NamedTuple):
    """A word, a space, or all the words of a link."""

    text: str
    start: int
    kind: Literal["lead-in", "body", "link"]


def reword(place: Place, wording: Wording, *, is_new: bool = False) -> None:
    """Words that stay keep their formatting. If `is_new`, the old words only show how the new ones should look."""
    paragraph, start, end = place
    runs = _runs_between(paragraph, start, end)
    old = "".join(run.text for run in runs)
    plain = [run for run in runs if run.getparent().tag not in LINKS]
    lead_in = _lead_in(plain, old)
    usual = _usual(plain[len(lead_in) :] or plain)
    old_links = {text_of(link): link for run in runs if (link := run.getparent()).tag in LINKS and not is_new}
    links = {text: _link_to(url) for text, url in wording.links} | {
        text: deepcopy(link) for text, link in old_links.items() if text.strip()
    }
    old_lead_in = "".join(run.text for run in lead_in).rstrip()
    before = _tokens(old, len(old_lead_in), list(old_links))
    after = _tokens(wording.text, _lead_in_length(wording, old_lead_in, is_new), list(links))
    looks = {"lead-in": deepcopy(lead_in[0]) if lead_in else _bold(usual), "body": usual}
    for old_from, old_to, tokens in reversed([(0, len(old), after)] if is_new else _changes(before, after, len(old))):
        _insert(paragraph, start + old_to, _runs_for(tokens, looks, links))
        strike(Place(paragraph, start + old_from, start + old_to))


def strike(place: Place) -> None:
    for run in _runs_between(*place):
        track_run(run, "w:del")


def split_runs(paragraph: Element, *offsets: int) -> None:
    """So that each run holds one thing, and one run ends at each offset."""
    for run in list(runs_of(paragraph)):
        for child in reversed(find(run, "*[not(self::w:rPr)]")[1:]):
            run.addnext(alone := _run_like(run))
            alone.append(child)
    for offset in offsets:
        at = 0
        for run in runs_of(paragraph):
            text = run.text
            if at < offset < at + len(text):
                run.addnext(_run_like(run, text[offset - at :]))
                run.text = text[: offset - at]
                break
            at += len(text)


def _runs_between(paragraph: Element, start: int, end: int) -> list[Element]:
    """Only those with text, so a picture in the line is never touched."""
    split_runs(paragraph, start, end)
    found, at = [], 0
    for run in runs_of(paragraph):
        found += [run] if run.text and start <= at < end else []
        at += len(run.text)
    return found


def _emphasis(run: Element) -> str:
    return str([(it.tag, it.get(qn("w:val"))) for it in find(run, EMPHASIS)])


def _lead_in(runs: list[Element], text: str) -> list[Element]:
    """The first runs, if they are set off from the rest of the line."""
    others = (at for at, run in enumerate(runs) if run.text.strip() and _emphasis(run) != _emphasis(runs[0]))
    first = runs[: next(others, 0)]
    words = "".join(run.text for run in first)
    is_set_off = first and find(first[0], EMPHASIS) and text.startswith(words) and len(words) <= LONGEST_LEAD_IN
    is_label = ":" in text[: len(words) + 1]
    return first if is_set_off and (is_label or 2 * len(words) < len(text)) else []


def _lead_in_length(wording: Wording, old: str, is_new: bool) -> int:
    """A label gets a lead-in's formatting where the paragraph has one, and is made bold only in a new paragraph."""
    if wording.label and (old or is_new):
        return len(wording.label)
    if old and (found := LEAD_IN.match(wording.text)):
        return len(old) if found[0].rstrip(":–—- ") == old else found.end()
    return len(old) if old and re.match(rf"{re.escape(old)}(?!\w)", wording.text) else 0


def _usual(runs: list[Element]) -> Element:
    """A run with the formatting that most of the text has."""
    lengths: Counter[str] = Counter()
    for run in runs:
        lengths[_emphasis(run)] += len(run.text)
    return _run_like(max(runs, key=lambda run: (lengths[_emphasis(run)], len(run.text)))) if runs else new("w:r")


def _tokens(text: str, lead_in: int, anchors: list[str]) -> list[_Token]:
    linked = (
        rf"(?<!\w){re.escape(anchor)}(?!\w)" for anchor in sorted(anchors, key=len, reverse=True) if anchor.strip()
    )
    return [
        _Token(it[0], it.start(), "link" if it[0] in anchors else "lead-in" if it.start() < lead_in else "body")
        for it in re.finditer("|".join([*linked, TOKEN.pattern]), text)
    ]


def _changes(before: list[_Token], after: list[_Token], length: int) -> list[tuple[int, int, list[_Token]]]:
    """Each stretch of the old text that goes, with what takes its place."""

    def keys(tokens: list[_Token]) -> list[tuple[str, str]]:
        """A tab stop was read as a bar, unless it follows a label."""
        found: list[tuple[str, str]] = []
        for token in tokens:
            is_bar = "\t" in token.text and not (found and found[-1][0] in (":", "."))
            found.append((token.text.strip() or "|" * is_bar, token.kind))
        return found

    starts = [*(token.start for token in before), length]
    changes, old_at, new_at = [], 0, 0
    for old_from, new_from, size in SequenceMatcher(None, keys(before), keys(after), False).get_matching_blocks():
        shared = "".join(token.text for token in before[old_from : old_from + size])
        is_at_edge = old_from == new_from == 0 or (old_from + size, new_from + size) == (len(before), len(after))
        if is_at_edge or "\t" in shared or len(shared.strip()) >= SHORTEST_SHARED:
            changes += [(starts[old_at], starts[old_from], after[new_at:new_from])]
            old_at, new_at = old_from + size, new_from + size
    return [change for change in changes if change[0] < change[1] or change[2]]


def _runs_for(tokens: list[_Token], looks: dict[str, Element], links: dict[str, Element]) -> list[Element]:
    joined: list[_Token] = []
    for token in tokens:
        if joined and joined[-1].kind == token.kind != "link":
            joined[-1] = joined[-1]._replace(text=joined[-1].text + token.text)
        else:
            joined.append(token)
    made = []
    for text, _, kind in joined:
        if kind == "link":
            link = deepcopy(links[text])
            run = _run_like(next(runs_of(link), looks["body"]), text)
            if not len(link):
                run.get_or_add_rPr().u_val = True
            link[:] = [track_run(run, "w:ins")]
            made.append(link)
        else:
            made.append(track_run(_run_like(looks[kind], text), "w:ins"))
    return made


def _insert(paragraph: Element, offset: int, elements: list[Element]) -> None:
    """Never inside a link."""
    before = _runs_between(paragraph, 0, offset)
    neighbour = before[-1] if before else next(run for run in runs_of(paragraph) if run.text)
    while neighbour.getparent() is not paragraph:
        neighbour = neighbour.getparent()
    at = paragraph.index(neighbour) + bool(before)
    paragraph[at:at] = elements


def _run_like(model: Element, text: str = "") -> Element:
    run = new("w:r")
    run.extend(deepcopy(properties) for properties in find(model, "w:rPr"))
    if text:
        run.text = text
    return run


def _bold(model: Element) -> Element:
    run = _run_like(model)
    remove(*find(run, "w:rPr/w:b"))
    run.get_or_add_rPr().get_or_add_b()
    return run


def _link_to(url: str) -> Element:
    return new("w:fldSimple", instr=' HYPERLINK "{}" '.format(url.replace('"', "%22")))
