"""Take out of a Word file all that its pages do not show, and the lines that are marked "Private:"."""

from docx.oxml.ns import qn
from lxml import etree

from vouched.schemas.documents import Line
from vouched.tasks.ingest.read.private import without_private
from vouched.tasks.ingest.read.word.document import FALLBACK, read_docx
from vouched.tasks.ingest.read.word.visibility import WordStyles, find, is_on
from vouched.tasks.publish.own_design.archive import WordFile
from vouched.tasks.publish.own_design.markup import (
    PARAGRAPH,
    Element,
    new,
    remove,
    runs_of,
    text_of,
    unwrap,
)
from vouched.tasks.publish.own_design.places import CannotKeepDesign, Place, locate
from vouched.tasks.publish.own_design.removal import delete_emptied, delete_paragraph
from vouched.tasks.publish.own_design.revisions import accept_changes
from vouched.tasks.publish.own_design.wording import split_runs, strike

UNSEEN = (
    ".//w:commentReference | .//w:proofErr | .//w:permStart | .//w:permEnd | .//w:lastRenderedPageBreak"
    " | .//w:sdtPr | .//w:sdtEndPr | .//w:smartTagPr | .//w:customXmlPr | .//w:tblCaption | .//w:tblDescription"
    " | .//w:printerSettings"
)
WRAPPERS = ".//w:sdt | .//w:sdtContent | .//w:smartTag | .//w:customXml"
"""Word would fill a content control again from the file's properties, so each becomes ordinary text."""
UNSEEN_ATTRIBUTES = ("descr", "title", "alt", "tooltip", "paraId", "textId", "gfxdata")
PRIVATE_SETTINGS = (
    "w:attachedTemplate | w:docVars | w:rsids | w:mailMerge | w:trackRevisions | w:documentProtection"
    " | w:writeProtection | *[local-name() = 'docId']"
)


def cleaned(data: bytes) -> bytes:
    """A DOCX that looks and reads as `data` does, with its tracked changes accepted."""
    file = WordFile(data)
    if find(file.main.root, ".//w:altChunk | .//w:subDoc"):
        raise CannotKeepDesign("it has another document embedded in it")
    styles = WordStyles(file.roots("styles"), file.stories)
    for story in file.stories:
        _remove_hidden_text(story, styles)
    for story in file.stories:
        remove(*(it for it in story.iter(FALLBACK) if find(it, ".//w:txbxContent")), *find(story, UNSEEN))
        for wrapper in find(story, WRAPPERS):
            unwrap(wrapper)
        accept_changes(story)
        _remove_labels(story)
        for paragraph in find(story, ".//w:p[w:r/w:instrText[contains(., 'HYPERLINK')]]"):
            _simplify_links(paragraph)
    for settings in file.roots("settings"):
        remove(*find(settings, PRIVATE_SETTINGS))
    _remove_private_lines(file)
    accept_all(file)
    return file.save()


def accept_all(file: WordFile) -> None:
    """A footnote goes with the line that referred to it."""
    for story in file.stories:
        accept_changes(story)
    for kind in ("footnote", "endnote"):
        used = find(file.main.root, f".//w:{kind}Reference/@w:id")
        notes = (note for root in file.roots(f"{kind}s") for note in find(root, f"w:{kind}[not(@w:type)]"))
        remove(*(note for note in notes if note.get(qn("w:id")) not in used))


def _remove_hidden_text(story: Element, styles: WordStyles) -> None:
    for paragraph in list(story.iter(PARAGRAPH)):
        looks = [(run, styles.of_run(run, paragraph)) for run in runs_of(paragraph)]
        hidden = [
            run
            for run, look in looks
            if (run.text.strip() and styles.is_hidden(look, paragraph)) or is_on(look, "vanish")
        ]
        for run in hidden:
            remove(*find(run, "*[not(self::w:rPr or self::w:fldChar or self::w:instrText)]"))
        if (
            hidden
            and not text_of(paragraph)
            and is_on(styles.of_run(paragraph.pPr, paragraph) if paragraph.pPr is not None else {}, "vanish")
        ):
            delete_paragraph(paragraph)


def _remove_labels(story: Element) -> None:
    """Descriptions of pictures, the marks of editing sessions, and bookmarks that nothing refers to."""
    for element in story.iter(etree.Element):
        for key in list(element.attrib):
            if (name := etree.QName(key).localname) in UNSEEN_ATTRIBUTES or name.startswith("rsid"):
                del element.attrib[key]
    references = " ".join(find(story, ".//w:instrText/text() | .//@w:instr | .//w:hyperlink/@w:anchor"))
    unused = {it.get(qn("w:id")) for it in find(story, ".//w:bookmarkStart") if it.get(qn("w:name")) not in references}
    remove(*(it for it in find(story, ".//w:bookmarkStart | .//w:bookmarkEnd") if it.get(qn("w:id")) in unused))


def _simplify_links(paragraph: Element) -> None:
    """A link that is spread over several runs becomes one element, so that its address goes when its words do."""
    split_runs(paragraph)
    field: list[Element] = []
    for run in find(paragraph, "w:r"):
        edge = find(run, "w:fldChar/@w:fldCharType")
        field = [run] if edge == ["begin"] else [*field, run] if field else []
        code = "".join(text for it in field for text in find(it, "w:instrText/text()"))
        if edge == ["end"] and code.strip().startswith("HYPERLINK"):
            run.addnext(link := new("w:fldSimple", instr=code))
            link.extend(field)
            remove(*find(link, "w:r[w:fldChar or w:instrText]"))
        field = [] if edge == ["end"] else field


def _remove_private_lines(file: WordFile) -> None:
    lines = [line.having(page=at) for at, line in enumerate(read_docx(file.save()).lines)]  # To know each one again.
    shown = {line.page: line.text for line in without_private(lines)}
    private, read = [], set()
    for line, places in zip(lines, locate(file, [line.text for line in lines]), strict=True):
        read |= {place.paragraph for place in places}
        if line.page not in shown:
            private += places
        elif shown[line.page] != line.text:
            private += _from_the_mark(places)
    for paragraph in (it for story in file.stories for it in story.iter(PARAGRAPH) if it not in read):
        private += _from_the_mark([Place(paragraph, 0, len(text_of(paragraph)))])  # Such as a later page's header.
    for place in sorted(private, key=lambda place: -place.start):
        strike(place)
    for paragraph in dict.fromkeys(place.paragraph for place in private):
        if not any(character.isalpha() for character in text_of(paragraph)):
            delete_paragraph(paragraph)
    for story in file.stories:
        delete_emptied(story)


def _from_the_mark(places: list[Place]) -> list[Place]:
    for at, (paragraph, start, end) in enumerate(places):
        text = text_of(paragraph)[start:end]
        kept = "".join(line.text for line in without_private([Line(text=text)]))
        if kept != text:
            return [Place(paragraph, start + len(text) - len(text.lstrip()) + len(kept), end), *places[at + 1 :]]
    return []
