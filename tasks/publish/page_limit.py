"""Fit a document to its pages: first by setting it tighter, and only then by leaving out the least relevant bullets."""

from bisect import bisect_left
from itertools import groupby

from vouched.reports.pdf import render_pdf
from vouched.reports.styles import LAST_RESORT, TIGHT, design_for
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.sheets import PageStyle, Sheet
from vouched.tasks.publish.read_back import page_texts, text_heights
from vouched.tasks.publish.sheet import lay_out

STRAY_SHARE = 1 / 3
"""A last page whose text is less than this share as tall as the first page's holds only stray lines."""


def page_limit(draft: Draft, look: PageStyle) -> int | None:
    """The user's limit for a CV, or else the pages of its original."""
    if draft.document != "cv":
        return None
    return draft.original_pages if look.pages is None else look.pages or None


def tightened(sheet: Sheet, limit: int | None) -> Sheet:
    """The loosest setting that meets the limit and leaves no stray lines, or else that comes closest."""
    if sheet.document not in ("cv", "letter"):  # A bid's type size may be prescribed.
        return sheet

    def faults(tightness: int) -> tuple[int, bool]:
        setting = sheet.having(tightness=tightness)
        heights = text_heights(render_pdf(setting), design_for(setting).margin)
        return max(0, len(heights) - (limit or len(heights))), heights[-1] < STRAY_SHARE * heights[0]

    tried = {}
    for tightness in range(TIGHT + 1):
        tried[tightness] = faults(tightness)
        if not any(tried[tightness]):
            break
    if all(excess for excess, _ in tried.values()):
        tried[LAST_RESORT] = faults(LAST_RESORT)
    return sheet.having(tightness=min(tried, key=tried.__getitem__))


def fitted(cv: Draft, look: PageStyle) -> tuple[Draft, tuple[Quote, ...]]:
    """The CV, and the lines that had to go. If the limit cannot be met, it has the fewest pages that it can."""
    if not (wanted := page_limit(cv, look)):
        return cv, ()
    order = order_of_leaving(cv)

    def without(count: int) -> Draft:
        return cv.having(blocks=tuple(block for at, block in enumerate(cv.blocks) if at not in order[:count]))

    def pages(count: int, tightness: int) -> int:
        return len(page_texts(render_pdf(lay_out(without(count), look).having(tightness=tightness))))

    if pages(0, 0) <= wanted or pages(0, TIGHT) <= wanted:
        return cv, ()
    tightness = TIGHT if pages(len(order), TIGHT) <= wanted else LAST_RESORT
    limit = max(wanted, pages(len(order), tightness))
    count = bisect_left(range(len(order)), True, key=lambda count: pages(count, tightness) <= limit)
    cut = tuple(quote for at in sorted(order[:count]) for claim in cv.blocks[at].claims for quote in claim.evidence[:1])
    return without(count).having(left_out=(*cv.left_out, *cut)), cut


def order_of_leaving(cv: Draft) -> list[int]:
    """The places of the bullets that may go. Every role keeps its best, and of equals the older goes first."""
    ranked = []
    for is_bullet, run in groupby(enumerate(cv.blocks), lambda item: item[1].kind == "bullet"):
        bullets = list(run) if is_bullet else []
        optional = sorted((block.relevance, -at) for at, block in bullets if block.relevance is not None)
        ranked += optional[:-1] if len(optional) == len(bullets) else optional
    return [-at for _, at in sorted(ranked)]
