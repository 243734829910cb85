"""A CV in the applicant's own design, fitted to its pages, with its PDF and what the report should say of it."""

from dataclasses import dataclass

from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.own_design.libreoffice import ConversionFailed, find_libreoffice, to_pdfs
from vouched.tasks.publish.own_design.look import risks_of
from vouched.tasks.publish.own_design.tailoring import Tailored, missing_from, tailor
from vouched.tasks.publish.page_limit import fitted, order_of_leaving
from vouched.tasks.publish.read_back import page_texts

COUNTS_TRIED = (1, 2, 3, 4, 5, 6, 8, 11, 15, 20)
"""How many bullets to leave out. All are tried in one call of LibreOffice."""
PLAIN_PDF = "The PDF is in one of Vouched's styles, not in your design: {}. To have yours, save the Word file as a PDF."


@dataclass(frozen=True)
class OwnCv:
    """The files of a CV in its own design."""

    draft: Draft
    tailored: Tailored
    pdf: bytes | None = None
    cut: tuple[Quote, ...] = ()
    remarks: tuple[str, ...] = ()
    """For the report."""
    notices: tuple[str, ...] = ()
    """For the terminal too."""


def print_cv(original: bytes, draft: Draft, page_style: PageStyle) -> OwnCv:
    if not (program := find_libreoffice()):
        draft, cut = fitted(draft, page_style)
        whole = tailor(original, draft)
        remarks = [PLAIN_PDF.format("that needs LibreOffice, which was not found"), *whole.remarks]
        if page_style.pages or len(" ".join(whole.written)) > len(" ".join(quote.text for quote in draft.original)):
            remarks.append("The Word file's pages could not be counted without LibreOffice. Look at its length.")
        return OwnCv(draft, whole, cut=cut, remarks=tuple(remarks))
    whole = tailor(original, draft)
    try:
        return _fitted(program, original, draft, whole, page_style)
    except ConversionFailed as error:
        return OwnCv(draft, whole, remarks=whole.remarks, notices=(PLAIN_PDF.format(error),))


def advice_on_tracking_systems(original: bytes) -> str:
    if risks := risks_of(original):
        return (
            f"Your design has {' and '.join(risks)}, which some tracking systems misread. The plain CV is the safer "
            "one for a form that fills itself in from the file. Send your own design to a person."
        )
    return "Your design is one column of ordinary text, so it is as safe for a tracking system as the plain CV."


def _fitted(program: str, original: bytes, draft: Draft, whole: Tailored, page_style: PageStyle) -> OwnCv:
    """Leaves out the least relevant bullets, as for any page limit, until it has no more pages than the original."""
    pdf, before = to_pdfs(program, [whole.docx, original])
    limit = _pages(before) if page_style.pages is None else page_style.pages or _pages(pdf)
    order, tries = order_of_leaving(draft), [(0, whole, pdf)]

    def without(count: int) -> Draft:
        return draft.having(blocks=tuple(block for at, block in enumerate(draft.blocks) if at not in order[:count]))

    if _pages(pdf) > limit and order:
        counts = [*(count for count in COUNTS_TRIED if count < len(order)), len(order)]
        shorter = [tailor(original, without(count)) for count in counts]
        tries += zip(counts, shorter, to_pdfs(program, [it.docx for it in shorter]), strict=True)
    count, tailored, pdf = min(tries, key=lambda it: max(limit, _pages(it[2])))
    cut = tuple(quote for at in sorted(order[:count]) for it in draft.blocks[at].claims for quote in it.evidence[:1])
    remarks = list(tailored.remarks)
    if _pages(pdf) > limit:
        whose = "the limit of" if page_style.pages else "your original's"
        remarks.append(f"The CV has {_pages(pdf)} pages, past {whose} {limit}. Shorten it by hand.")
    if lost := _cut_off(tailored, pdf, before, draft):
        remarks.append(f"The PDF lacks the word “{lost[0]}”. Look whether a box of your design has cut it off.")
    return OwnCv(without(count).having(left_out=(*draft.left_out, *cut)), tailored, pdf, cut, tuple(remarks))


def _cut_off(tailored: Tailored, pdf: bytes, before: bytes, draft: Draft) -> list[str]:
    """Words that the PDF lacks, unless the original's PDF lacks them too, as with a script that it cannot give back."""
    unreadable = missing_from(" ".join(page_texts(before)), [word for it in draft.original for word in it.text.split()])
    words = [word for text in tailored.written for word in text.split() if word not in unreadable]
    return missing_from(" ".join(page_texts(pdf)), words)


def _pages(pdf: bytes) -> int:
    return len(page_texts(pdf))
