"""One fictional CV in several Word designs, and random edits to any CV."""

from io import BytesIO

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor
from PIL import Image

from vouched.schemas.drafts import Claim
from vouched.tasks.draft.job.layout import Item, Section, copied_section, cv_draft
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.verify.claims.proposals import Proposal

CONTACT = ["Leeds, UK", "ada@example.com", "0113 496 0123"]
SUMMARY = "Backend engineer who likes billing systems. Known for calm releases and clear notes."
ROLES = {
    ("Senior Engineer, Tallow Systems", "March 2019 – March 2024"): [
        "Culture: organised the office book club.",
        "Billing: built the invoicing service in Python, cutting failed runs by 40%.",
        "Platform: contributed to the migration of 17 services to k8s.",
        "Training: trained 20 staff on the runbook for night shifts.",
    ],
    ("Developer, Birch Retail", "2015 – 2019"): [
        "Reports: wrote stock reports in SQL for 12 shops.",
        "Kiosk: hired an agency to build the kiosk.",
    ],
}
LISTS = {
    "Skills": ["Languages: Python, SQL, Go", "Tools: Postgres, Docker, Grafana"],
    "Education": ["BSc in Computer Science, Aire University, 2015"],
    "Awards": ["Regional chess champion", "Best talk at the Aire meetup"],
}
RUNBOOK = "https://example.com/runbook"
W = nsdecls("w")
BOX = f"""<w:r {nsdecls("w", "wp", "a")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
 xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" xmlns:v="urn:schemas-microsoft-com:vml">
<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>
<wp:anchor simplePos="0" relativeHeight="1" behindDoc="0" locked="0" layoutInCell="1" allowOverlap="1">
<wp:simplePos x="0" y="0"/><wp:positionH relativeFrom="page"><wp:posOffset>5400000</wp:posOffset></wp:positionH>
<wp:positionV relativeFrom="page"><wp:posOffset>900000</wp:posOffset></wp:positionV>
<wp:extent cx="2100000" cy="4500000"/><wp:wrapNone/><wp:docPr id="7" name="Box"/><a:graphic>
<a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><wps:wsp><wps:cNvSpPr txBox="1"/>
<wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="2100000" cy="4500000"/></a:xfrm><a:prstGeom prst="rect"/>
<a:solidFill><a:srgbClr val="FBE9D0"/></a:solidFill></wps:spPr><wps:txbx><w:txbxContent/></wps:txbx><wps:bodyPr/>
</wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice><mc:Fallback><w:pict><v:rect><v:textbox>
<w:txbxContent/></v:textbox></v:rect></w:pict></mc:Fallback></mc:AlternateContent></w:r>"""


def line(place, text, style=None, colour=None, size=None, bold=None):
    """With its lead-in in bold, and the word "runbook" as a link."""
    paragraph = place.add_paragraph(style=style)
    label, colon, rest = text.partition(":")
    before, linked, after = (rest if colon else text).partition("runbook")
    for words in filter(None, [label + colon if colon else "", before, linked, after]):
        run = paragraph.add_run(words)
        run.bold, run.font.size = words.endswith(":") or bold, size and Pt(size)
        if colour:
            run.font.color.rgb = RGBColor.from_string(colour)
        if words == linked:
            run.underline, address = (
                True,
                paragraph.part.relate_to(RUNBOOK, RELATIONSHIP_TYPE.HYPERLINK, True),
            )
            paragraph._p.append(link := parse_xml(f'<w:hyperlink {nsdecls("w", "r")} r:id="{address}"/>'))
            link.append(run._r)
    return paragraph


def heading(place, text, colour="9C2A00"):
    return line(place, text.upper(), colour=colour, size=13, bold=True)


def letterhead(place):
    line(place, "Ada Quill", colour="9C2A00", size=26)
    line(place, "Software Engineer", size=13)
    line(place, " | ".join(CONTACT), size=9)


def roles(place, width=420):
    for (title, dates), bullets in ROLES.items():
        line(place, f"{title}\t{dates}", bold=True).paragraph_format.tab_stops.add_tab_stop(Pt(width), 2)
        for text in bullets:
            line(place, text, "List Bullet").paragraph_format.space_after = Pt(14 if text == bullets[-1] else 0)


def main_column(place, width):
    heading(place, "Summary")
    line(place, SUMMARY)
    heading(place, "Experience")
    roles(place, width)


def lists(place, colour=None):
    for title, texts in LISTS.items():
        heading(place, title, colour or "9C2A00")
        for text in texts:
            line(place, text, colour=colour)


def one_column(document):
    """With the name in the page's header."""
    letterhead(document.sections[0].header)
    main_column(document, 420)
    lists(document)


def dark_sidebar(document):
    letterhead(document)
    side, main = document.add_table(1, 2).rows[0].cells
    document.tables[0].autofit = False
    for column, cell, width in zip(document.tables[0].columns, (side, main), (130, 320), strict=True):
        column.width = cell.width = Pt(width)
    side._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {W} w:val="clear" w:fill="20303C"/>'))
    Image.new("RGB", (60, 60), "orange").save(photo := BytesIO(), "PNG")
    side.paragraphs[0].add_run().add_picture(photo, Pt(60))
    lists(side, "FFFFFF")
    main_column(main, 305)


def text_box(document):
    document.sections[0].right_margin = Pt(200)
    letterhead(document)
    main_column(document, 320)
    count = len(document.paragraphs)
    lists(document)
    inside = [paragraph._p for paragraph in document.paragraphs[count:]]
    document.paragraphs[count - 1]._p.addnext(anchor := parse_xml(f"<w:p {W}/>"))
    anchor.append(parse_xml(BOX))
    box, fallback = anchor.xpath(".//w:txbxContent")
    box.extend(inside)
    fallback.extend(parse_xml(paragraph.xml) for paragraph in inside)


def margin_headings(document):
    letterhead(document)
    table = document.add_table(0, 2)
    table.autofit, table.columns[0].width, table.columns[1].width = False, Pt(110), Pt(330)
    for title, texts in {"Summary": [SUMMARY], "Experience": [], **LISTS}.items():
        left, right = table.add_row().cells
        heading(left, title)
        for text in texts:
            line(right, text)
        if not texts:
            roles(right, 315)
        for cell in (left, right):
            cell._tc.remove(cell.paragraphs[0]._p)


def typed_by_hand(document):
    """Line breaks, typed bullet signs, blank lines between sections, and the skills as a table."""
    document.styles["Normal"].font.name = "Georgia"
    letterhead(document)
    heading(document, "Summary")
    line(document, SUMMARY)
    document.add_paragraph()
    heading(document, "Experience")
    for (title, dates), bullets in ROLES.items():
        line(document, f"{title}\n{dates}", bold=True).add_run("".join(f"\n• {text}" for text in bullets))
    for title, texts in LISTS.items():
        document.add_paragraph()
        heading(document, title)
        table = document.add_table(0, 2, "Light Grid Accent 2") if title == "Skills" else None
        for text in texts:
            if not table:
                line(document, text)
                continue
            for cell, words in zip(table.add_row().cells, text.split(": "), strict=True):
                cell.text = words


DESIGNS = {it.__name__: it for it in (one_column, dark_sidebar, text_box, margin_headings, typed_by_hand)}


def word_file(*steps):
    document, saved = docx.Document(), BytesIO()
    for step in steps:
        step(document)
    document.save(saved)
    return saved.getvalue()


def randomly_edited(applicant, random):
    """A draft with lines reworded, dropped, added and shuffled, and sections renamed, dropped, added and shuffled."""
    original, claims = OriginalCv(applicant), {}

    def written(text, *cites):
        lines = [original.lines[key].line for key in cites]
        links = tuple(link for it in lines for link in it.links if link.anchor in text)
        proposal = Proposal("line", "fact", text, cites)
        claims[proposal] = Claim(text=text, status="checked", evidence=tuple(it.quote() for it in lines), links=links)
        return proposal

    def word():
        return "".join(random.choices("bdfgklmnprst", k=3)) + "ing"

    def edited(items):
        kept = [item for item in items if random.random() < 0.75] or items[:1]
        for item in kept:
            if random.random() < 0.5:
                words = original.text(item.parts[0]).split()
                at = random.randrange(len(words)) + 1
                words[at : at + random.randrange(2)] = [word()]
                item.parts[0] = written(" ".join(words), item.parts[0])
        if items and random.random() < 0.3:
            kept.append(Item(items[0].kind, [written(f"Extra: {word()} & <{word()}>")]))
        return random.sample(kept, len(kept))

    sections = [copied_section(original, section) for section in original.sections]
    sections = [it for it in sections if it.entries or random.random() < 0.85]
    for section in sections:
        section.items = edited(section.items)
        section.entries = {entry: edited(items) for entry, items in section.entries.items()}
        if section.heading and random.random() < 0.2:
            section.heading = written(f"More {word()}", section.heading)
    if random.random() < 0.5:
        items = [Item("bullet", [written(f"Highlight {word()} {word()}")]) for _ in range(2)]
        sections.append(Section(written("Highlights"), "other", items))
    sections.sort(key=lambda it: random.random() if it.heading else 0)
    if random.random() < 0.6:
        sections.insert(0, Section(None, "summary", [Item("headline", [written(f"Engineer of {word()}")])]))
    return cv_draft(original, sections, claims)
