from zipfile import ZipFile

import pytest

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.files import read_document

NAMESPACES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "table", "style", "fo", "xlink"))
STYLES = """<style:style style:name="White"><style:text-properties fo:color="#ffffff"/></style:style>
<style:style style:name="Gone"><style:text-properties text:display="none"/></style:style>
<style:style style:name="Own" style:parent-style-name="White"/>
<style:master-page><style:header><text:p>Bo Lind</text:p></style:header></style:master-page>"""


def odt(folder, body, manifest=""):
    with ZipFile(folder / "cv.odt", "w") as archive:
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("styles.xml", f"<office:styles {NAMESPACES}>{STYLES}</office:styles>")
        archive.writestr("content.xml", f"<office:all {NAMESPACES}><office:body>{body}</office:body></office:all>")
    return read_document(folder, "cv.odt")


def rtf(folder, body):
    (folder / "cv.rtf").write_text(r"{\rtf1\ansi\ansicpg1252{\colortbl;\red255\green255\blue255;}" + body + "}")
    return read_document(folder, "cv.rtf")


def seen(document):
    return [(line.kind, line.text) for line in document.lines], [warning.code for warning in document.warnings]


def test_an_odt_gives_its_header_tables_lists_and_links(tmp_path):
    cells = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in ("2020", "Baker"))
    document = odt(
        tmp_path,
        f"<text:h>Work</text:h><table:table><table:table-row>{cells}</table:table-row></table:table>"
        '<text:list><text:list-item><text:p>Made <text:a xlink:href="https://example.org">&lt;b&gt; rye</text:a>'
        "<office:annotation><text:p>Reword</text:p></office:annotation></text:p></text:list-item></text:list>",
    )
    lines = [("text", "Bo Lind"), ("heading", "Work"), ("row", "2020 | Baker"), ("bullet", "Made <b> rye")]
    assert (seen(document), document.lines[-1].links[0].url) == ((lines, []), "https://example.org")


def test_an_rtf_gives_its_header_tables_and_bullets(tmp_path):
    body = r"{\header Zo\'eb \u321?ukas\par}\trowd 2020\cell Baker\cell\row{\pntext\'b7\tab}Made rye\par"
    assert seen(rtf(tmp_path, body)) == ([("text", "Zoë Łukas"), ("row", "2020 | Baker"), ("bullet", "Made rye")], [])


@pytest.mark.parametrize("style", ["Own", "Gone"])
def test_hidden_text_in_an_odt_is_not_used(tmp_path, style):
    document = odt(tmp_path, f'<text:p>Baker<text:span text:style-name="{style}"> and surgeon</text:span></text:p>')
    assert seen(document) == ([("text", "Bo Lind"), ("text", "Baker")], ["hidden_content"])


@pytest.mark.parametrize("look", [r"\v", r"\cf1", r"\fs2"])
def test_hidden_text_in_an_rtf_is_not_used(tmp_path, look):
    document = rtf(tmp_path, f"Baker{{{look} and surgeon}}, Leeds")
    assert seen(document) == (
        [("text", "Baker, Leeds")],
        ["hidden_content"],
    )


def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path):
    with pytest.raises(UnreadableDocument) as locked:
        odt(tmp_path, "", "<manifest:encryption-data/>")
    with pytest.raises(UnreadableDocument) as boxed:
        rtf(tmp_path, r"Baker{\shp{\*\shpinst{\shptxt Bo Lind}}}")
    assert ("password" in locked.value.message, "text boxes" in boxed.value.message) == (True, True)
