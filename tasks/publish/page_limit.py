"""Meet a page limit by leaving out the least relevant bullets."""

from bisect import bisect_left
from itertools import groupby

from vouched.reports.pdf import render_pdf
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.read_back import page_texts
from vouched.tasks.publish.sheet import lay_out


def fitted(cv: Draft, look: PageStyle) -> tuple[Draft, tuple[Quote, ...]]:
    """The CV, and the lines that had to go. If the limit cannot be met, it has the fewest pages that it can."""
    if not look.pages:
        return cv, ()
    order = order_of_leaving(cv)

    def without(count: int) -> Draft:
        return cv.having(blocks=tuple(block for at, block in enumerate(cv.blocks) if at not in order[:count]))

    def pages(count: int) -> int:
        return len(page_texts(render_pdf(lay_out(without(count), look))))

    if pages(0) <= look.pages:
        return cv, ()
    limit = max(look.pages, pages(len(order)))
    count = bisect_left(range(len(order)), True, key=lambda count: pages(count) <= limit)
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
