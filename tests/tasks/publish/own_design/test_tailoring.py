import re
from collections import Counter
from io import BytesIO
from random import Random
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml

from tests.samples import applicant_from, brief_from
from tests.tasks.publish.own_design.designs import (
    DESIGNS,
    RUNBOOK,
    W,
    dark_sidebar,
    one_column,
    randomly_edited,
    text_box,
    word_file,
)
from tests.written import documents, unchanged_cv
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.ingest.discover.own_output import is_own_output
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.cleaning import cleaned
from vouched.tasks.publish.own_design.source import lines_in
from vouched.tasks.publish.own_design.tailoring import tailor


def parts(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def stories(data):
    return [parse_xml(xml) for name, xml in sorted(parts(data).items()) if re.match("word/(document|header)", name)]


def words(texts):
    return Counter(re.findall(r"\w+", " ".join(texts).lower()))


def paragraphs_without(data, change):
    """Their texts and their number, once all insertions are rejected (`ins`), or all deletions are accepted (`del`)."""
    text = ""
    for paragraph in (
        it for story in stories(data) for it in find(story, f".//w:p[not(ancestor::w:tr/w:trPr/w:{change})]")
    ):
        if not find(paragraph, "ancestor::*[local-name() = 'Fallback']"):
            runs = find(paragraph, f"(. | w:hyperlink | w:fldSimple)/descendant-or-self::*[not(self::w:{change})]/w:r")
            own = (run for run in runs if find(run, "ancestor::w:p[1]") == [paragraph])
            text += "".join(it.text or "\n" for run in own for it in find(run, "w:t | w:delText | w:br"))
            text += "" if find(paragraph, f"w:pPr/w:rPr/w:{change}") else "\n"
    return [*filter(None, text.splitlines())], text.count("\n")


def check_is_valid(data):
    docx.Document(BytesIO(data))
    for story in stories(data):
        assert not find(story, ".//w:tc[not(*[last()][self::w:p])] | .//w:tbl[not(w:tr)] | .//w:txbxContent[not(w:p)]")
        assert not find(story, ".//w:p/w:p | .//w:tbl/w:p | .//w:body/w:tr | .//w:tc/w:tr | .//w:del/w:r/w:t")
        assert not find(story, ".//w:pPr[preceding-sibling::*] | .//w:delText[not(ancestor::w:del)]")
    ids = [it for story in stories(data) for it in find(story, ".//w:ins/@w:id | .//w:del/@w:id")]
    assert len(ids) == len(set(ids))


def tailored(tmp_path, design, cv):
    data = word_file(design)
    draft, _ = documents(applicant_from(tmp_path, data, "cv.docx"), brief_from(tmp_path), cv)
    return tailor(cleaned(data), draft)


@pytest.mark.parametrize("design", DESIGNS)
def test_random_edits_read_back_as_the_draft_and_can_be_rejected(tmp_path, design):
    data = word_file(DESIGNS[design])
    applicant, original = applicant_from(tmp_path, data, "cv.docx"), cleaned(data)
    unchanged = tailor(original, unchanged_cv(OriginalCv(applicant)))
    assert (unchanged.with_changes, unchanged.remarks) == (unchanged.docx, ())

    for seed in range(5):
        draft = randomly_edited(applicant, Random(seed))
        result = tailor(original, draft)
        check_is_valid(result.docx)
        check_is_valid(result.with_changes)
        assert paragraphs_without(result.with_changes, "ins") == paragraphs_without(data, "ins")
        assert paragraphs_without(result.with_changes, "del") == paragraphs_without(result.docx, "ins")
        assert not any(find(story, ".//w:ins | .//w:del") for story in stories(result.docx))
        if design == "text_box" and result.remarks:
            continue
        assert result.remarks == ()
        read = [line.text for line in lines_in(result.docx)]
        assert words(read) == words(block.text for block in draft.blocks)
        roles = [block.text for block in draft.blocks if block.entry is not None and block.section == "experience"]
        assert " ".join(roles) in " ".join(read)
        if design not in ("dark_sidebar", "text_box"):  # In one column, all of it is in the draft's order.
            body = [block.text for block in draft.blocks if block.section != "contact" and block.kind != "headline"]
            assert re.sub(r"\W", "", "".join(read).lower()).endswith(re.sub(r"\W", "", "".join(body).lower()))
        has_link = any(claim.links for block in draft.blocks for claim in block.claims)
        assert any(RUNBOOK.encode() in xml for xml in parts(result.docx).values()) == has_link


def test_a_reworded_bullet_keeps_its_lead_in_its_link_and_its_list(tmp_path):
    cv = ["## Experience", "[{Senior Engineer}]", "- Runbook training: on the runbook, trained 20 staff. [{20 staff}]"]
    body = stories(tailored(tmp_path, dark_sidebar, cv).docx)[0]

    (bullet,) = find(body, ".//w:p[contains(., '20 staff')]")
    assert bullet.text == "Runbook training: on the runbook, trained 20 staff."
    assert "".join(find(bullet, "w:r[w:rPr/w:b]/w:t/text()")) == "Runbook training:"
    assert find(bullet, "w:hyperlink//w:t/text()") == ["runbook"]
    assert (bullet.style, bullet.pPr.spacing_after.pt) == ("ListBullet", 14)  # It is now the last of its role.


def test_what_a_box_has_no_room_for_stays_as_it_was_and_is_reported(tmp_path):
    longer = "Languages and tools for billing systems: Python, SQL, Go, Postgres, Docker, Grafana"
    cv = ["## Experience", "[{Senior Engineer}]", "## Skills", f"{longer} [{{Languages}} {{Tools}}]", "[{Tools}]"]
    result = tailored(tmp_path, text_box, cv)

    assert any(longer in remark and "fixed size" in remark for remark in result.remarks)
    assert [line.text for line in lines_in(result.docx) if "Go" in line.text] == ["Languages: Python, SQL, Go"]


def test_a_role_is_never_put_under_a_heading_that_was_written_for_another(tmp_path):
    cv = ["## Billing Experience", "[{Senior Engineer}]", "## Retail Experience", "[{Developer}]"]
    result = tailored(tmp_path, one_column, cv)

    assert [line.text for line in lines_in(result.docx) if "EXPERIENCE" in line.text] == ["EXPERIENCE"]
    assert any("Developer, Birch Retail" in remark for remark in result.remarks)


def test_a_cv_never_has_two_headlines(tmp_path):
    def with_tagline(document):
        dark_sidebar(document)
        document.paragraphs[1].add_run(" | Billing, reports and training")

    cv = ["# Senior Engineer [{Senior Engineer}]", "## Experience", "[{Senior Engineer}]"]
    replaced, kept = (lines_in(tailored(tmp_path, design, cv).docx) for design in (dark_sidebar, with_tagline))

    assert (replaced[1].text, replaced[2].text[:5]) == ("Senior Engineer", "Leeds")
    assert kept[2].text.startswith("Leeds")


def test_nothing_unseen_rides_along(tmp_path):
    def secrets(document):
        last = document.add_paragraph()
        document.add_comment(last.add_run("Pianist"), "SECRET comment", author="SECRET")
        last.add_run(" SECRET hidden").font.hidden = True
        last._p.append(parse_xml(f'<w:del {W} w:author="SECRET"><w:r><w:delText>SECRET</w:delText></w:r></w:del>'))
        last._p.append(parse_xml(f'<w:ins {W} w:author="SECRET"><w:r><w:t> and singer</w:t></w:r></w:ins>'))
        document.add_paragraph("Cyclist. Private: SECRET salary")
        document.add_paragraph("Private: SECRET reasons")
        document.add_paragraph("SECRET under the mark", "List Bullet")
        document.sections[0].even_page_header.paragraphs[0].text = "Private: SECRET header"
        document.core_properties.keywords = document.core_properties.last_modified_by = "SECRET"
        find(document.element, ".//wp:docPr")[0].set("descr", "SECRET description")

    data = word_file(text_box, secrets)
    result = tailor(cleaned(data), unchanged_cv(OriginalCv(applicant_from(tmp_path, data, "cv.docx"))))

    for file in (cleaned(data), result.docx, result.with_changes):
        check_is_valid(file)
        assert not [name for name, xml in parts(file).items() if b"SECRET" in xml or "thumbnail" in name]
        assert parts(file)["word/document.xml"].count(b"Regional chess") == 1
        assert [line.text for line in lines_in(file)][-2:] == ["Pianist and singer", "Cyclist."]


def test_a_template_gives_a_document_that_is_known_as_vouched_s_own(tmp_path):
    with ZipFile(template := BytesIO(), "w") as archive:
        for name, xml in parts(word_file(one_column)).items():
            archive.writestr(name, xml.replace(b"document.main+xml", b"template.main+xml"))
    applicant = applicant_from(tmp_path, template.getvalue(), "cv.dotx")
    result = tailor(cleaned(template.getvalue()), unchanged_cv(OriginalCv(applicant)))
    docx.Document(BytesIO(result.docx)).save(tmp_path / "saved again.docx")

    assert is_own_output(tmp_path / "saved again.docx")
    assert not is_own_output(tmp_path / "cv.dotx")
