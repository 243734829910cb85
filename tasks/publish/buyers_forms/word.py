"""Fill a DOCX by adding text to its answer cells and content controls. The sources go into comments."""

import posixpath
from copy import deepcopy
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree

from vouched.schemas.answer_cells import SOURCES_HEADER
from vouched.tasks.ingest.read.word.document import MAX_UNPACKED_MEGABYTES
from vouched.tasks.ingest.read.word.form import addresses
from vouched.tasks.ingest.read.word.package import Part, main_part
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.buyers_forms.filling import Filling, saved

NO_RELATIONS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'


def filled_docx(data: bytes, fillings: list[Filling], *, with_sources: bool) -> bytes:
    main = main_part(data, "DOCX", MAX_UNPACKED_MEGABYTES)
    places, comments = addresses(main.root), _comment_parts(main) if with_sources else []
    for filling in fillings:
        place = places[filling.cell.address]
        if filling.answer:
            _write(place, filling.answer)
        if comments and filling.sources:
            _comment(place, filling.sources, comments[0].root)
    return saved(main.archive, [main, *comments])


def _write(place: Any, paragraphs: list[str]) -> None:
    """The answer takes the place of any prompt, and the style of its paragraph."""
    control = next(iter(find(place, "descendant-or-self::w:sdt[not(.//w:sdt)]")), None)
    home = place if control is None else find(control, "w:sdtContent")[0]
    paragraph = next(iter(find(home, ".//w:p")), home)
    look = "w:pPr/w:rPr" if control is None else "../w:sdtPr/w:rPr"
    run: Any = OxmlElement("w:r")
    run.extend(map(deepcopy, find(paragraph if control is None else home, look)[:1]))
    _remove(find(run, "w:rPr/w:ins | w:rPr/w:del | w:rPr/w:vanish"))
    is_one_line = control is not None and find(control, "w:sdtPr/w:text[not(@w:multiLine)]")
    run.text = (" " if is_one_line else "\n").join(paragraphs)
    if control is not None:  # Word would show the bound value again, and would take the answer for a prompt.
        _remove(find(control, "w:sdtPr/w:showingPlcHdr | w:sdtPr/w:dataBinding"))
    prompts = find(home, ".//w:r[w:t]")
    if prompts and find(home, ".//w:textInput"):  # An old form field shows the runs between its marks.
        prompts[0].addprevious(run)
    else:
        paragraph.append(run)
    _remove(prompts)


def _comment(place: Any, sources: list[str], comments: Any) -> None:
    number = str(max(map(int, find(comments, "w:comment/@w:id")), default=-1) + 1)
    comments.append(comment := OxmlElement("w:comment", {qn("w:id"): number, qn("w:author"): SOURCES_HEADER}))
    for text in sources:
        paragraph: Any = OxmlElement("w:p")
        paragraph.add_r().text = text
        comment.append(paragraph)
    reference = OxmlElement("w:r")
    reference.append(OxmlElement("w:commentReference", {qn("w:id"): number}))
    (anchor, *_) = find(place, ".//w:p") or find(place, "ancestor::w:p[1]")
    anchor.insert(len(find(anchor, "w:pPr")), OxmlElement("w:commentRangeStart", {qn("w:id"): number}))
    anchor.extend([OxmlElement("w:commentRangeEnd", {qn("w:id"): number}), reference])


def _comment_parts(main: Part) -> list[Part]:
    """The part with the comments and, if it is new, the two that must name it."""
    if existing := main.related("comments"):
        return existing
    folder, file = posixpath.split(main.name)
    comments = Part(main.archive, posixpath.join(folder, "comments.xml"))
    comments.root = parse_xml(f"<w:comments {nsdecls('w')}/>")
    relations = Part(main.archive, posixpath.join(folder, "_rels", f"{file}.rels"))
    if relations.name not in main.archive.NameToInfo:
        relations.root = parse_xml(NO_RELATIONS)
    types = Part(main.archive, "[Content_Types].xml")
    about = {"Id": "sources", "Type": RELATIONSHIP_TYPE.COMMENTS, "Target": "comments.xml"}
    etree.SubElement(relations.root, relations.root.tag.removesuffix("s"), about)
    about = {"PartName": f"/{comments.name}", "ContentType": CONTENT_TYPE.WML_COMMENTS}
    etree.SubElement(types.root, types.root.tag.replace("}Types", "}Override"), about)
    return [comments, relations, types]


def _remove(elements: list[Any]) -> None:
    for element in elements:
        element.getparent().remove(element)
