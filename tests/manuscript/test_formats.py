import textwrap
import zipfile

import pytest
from pypdf import PdfWriter

from manuscript.samples import (
    PARAGRAPH,
    WORD,
    archive,
    docx,
    epub,
    headings,
    numbers,
    paragraph,
    pdf,
    read,
    run,
)
from novelmem.errors import InputError
from novelmem.manuscript import MAX_CHAPTERS, MAX_CHARACTERS, read_document, read_manuscript

TEXT = paragraph(PARAGRAPH) * 3
PAGE = f"<p>{PARAGRAPH}</p>" * 3


def test_word_changes_are_accepted_and_comments_left_out(tmp_path):
    edited = (
        run("Her ")
        + "<w:del><w:r><w:delText>sword</w:delText></w:r></w:del>"
        + f"<w:ins>{run('spear')}</w:ins>"
    )
    path = docx(
        tmp_path / "a.docx",
        paragraph(edited + f"<w:moveFrom>{run(' moved')}</w:moveFrom>", settings="<w:rPr><w:del/></w:rPr>"),
        paragraph(f"<w:moveTo>{run(' broke.')}</w:moveTo><w:r><w:instrText>PAGE</w:instrText></w:r>"),
        comments=paragraph("Too sudden?"),
        footnotes=paragraph("A boar spear."),
    )
    manuscript = read_manuscript(path)
    assert manuscript.sections[0].body == "Her spear broke."
    assert manuscript.back_matter == "A boar spear."


def test_word_emphasis_and_breaks(tmp_path):
    runs = (
        run("It was ")
        + run("he", "<w:i/>")
        + run("rs ", "<w:i/>")
        + run("alone", "<w:b/>")
        + run(".", '<w:i w:val="0"/>')
    )
    path = docx(tmp_path / "a.docx", TEXT, paragraph(runs), paragraph(""), paragraph("#1 fan."), TEXT)
    assert "It was *hers* **alone**.\n\n* * *\n\n\\#1 fan." in read_document(path)


@pytest.mark.parametrize(
    "heading",
    [
        lambda title: paragraph(title, "Heading1"),
        lambda title: paragraph(title, "Mine"),
        lambda title: paragraph(run(title, "<w:b/>")),
        lambda title: paragraph(title, settings='<w:jc w:val="center"/>'),
        lambda title: paragraph('<w:r><w:br w:type="page"/></w:r>' + run(title)),
    ],
)
def test_word_headings_by_style_or_by_look(tmp_path, heading):
    styles = (
        '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="1"/></w:style>'
    )
    path = docx(tmp_path / "a.docx", heading("Salt"), TEXT, heading("Tar"), TEXT, styles=styles)
    assert headings(read_manuscript(path)) == ["Salt", "Tar"]


def test_word_automatic_numbers_are_read(tmp_path):
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="upperRoman"/>'
        '<w:lvlText w:val="Chapter %1"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    counted = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    first, second = paragraph("Salt", "Heading1", counted), paragraph("", "Heading1", counted)
    path = docx(tmp_path / "a.docx", first, TEXT, second, TEXT, numbering=numbering)
    assert headings(read_manuscript(path)) == ["Chapter I Salt", "Chapter II"]


def test_epub_follows_the_spine_and_keeps_emphasis(tmp_path):
    pages = {
        "z.xhtml": '<h2>Chapter 1<br/>Salt</h2><p>It was <span class="c">hers</span>&hellip;</p>'
        "<hr/><p>A\n b.</p>",
        "a.xhtml": "<h2>Chapter 2</h2><p>Not <b>closed.<p>夜潮。<br>归舟。",
    }
    manuscript = read_manuscript(epub(tmp_path / "a.epub", pages, css=".c { font-style: italic }"))
    assert (manuscript.title, headings(manuscript)) == ("Wrack", ["Chapter 1 Salt", "Chapter 2"])
    assert manuscript.sections[0].body == "It was *hers*…\n\n* * *\n\nA b."
    assert "归舟" in manuscript.sections[1].body


def test_epub_contents_name_chapters_that_have_no_heading(tmp_path):
    pages = {"0": "<p>All rights reserved.</p>", "1": PAGE, "1b": PAGE + '<p id="t">Tar</p>' + PAGE}
    manuscript = read_manuscript(
        epub(tmp_path / "a.epub", pages, {"0": "Copyright", "1": "Salt", "1b#t": "Tar"})
    )
    assert headings(manuscript) == ["Salt", "Tar"]
    assert [section.body.count(PARAGRAPH) for section in manuscript.sections] == [6, 3]


def typeset(path):
    """Three chapters of three pages, with paragraphs that run over the page ends."""
    pages = []
    for chapter in (1, 2, 3):
        lines = [
            (72 if index else 96, text)
            for _ in range(6)
            for index, text in enumerate(textwrap.wrap(PARAGRAPH.replace("lantern", "lan- tern"), 52))
        ]
        for start in range(0, len(lines), 9):
            top = (250, 750, 9, "A. WRITER / WRACK") if start else (250, 700, 18, f"Chapter {chapter}")
            body = [(x, 660 - 14 * row, 11, text) for row, (x, text) in enumerate(lines[start : start + 9])]
            pages.append([top, *body, (300, 40, 9, str(len(pages) + 1))])
    return pdf(path, pages)


def test_pdf_drops_running_heads_and_page_numbers(tmp_path):
    manuscript = read_manuscript(typeset(tmp_path / "a.pdf"))
    assert numbers(manuscript) == [1, 2, 3]
    assert {section.body for section in manuscript.sections} == {"\n\n".join([PARAGRAPH] * 6)}


def locked_pdf(path):
    writer = PdfWriter(clone_from=typeset(path))
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(path)


def inflating(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file,
        file.open("word/document.xml", "w") as member,
    ):
        for _ in range(80):
            member.write(b" " * 1_000_000)


def with_entity(path):
    xml = f'<!DOCTYPE d [<!ENTITY e "text">]><w:document {WORD}>{paragraph("&e;")}</w:document>'
    archive(path, {"word/document.xml": xml})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda path: None, "No such file"),
        ("a.txt", lambda path: path.write_bytes(b" \n"), "no text"),
        ("a.rtf", lambda path: path.write_bytes(b"{\\rtf1}"), "export it as"),
        ("a.docx", lambda path: path.write_bytes(b"words"), "damaged"),
        ("a.docx", lambda path: path.write_bytes(docx(path, TEXT).read_bytes()[:-40]), "damaged"),
        ("a.docx", lambda path: docx(path, "<w:p>"), "damaged"),
        ("a.docx", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "password"),
        ("a.docx", inflating, "expands past"),
        ("a.docx", lambda path: docx(path, "<w:p/>" * 2_000_001), "2,000,000 paragraphs"),
        ("a.docx", with_entity, "entities"),
        ("a.epub", lambda path: archive(path, {"mimetype": ""}), "damaged"),
        ("a.epub", lambda path: epub(path, {"1": PAGE}, encryption='<CipherReference URI="O/1"/>'), "DRM"),
        ("a.pdf", lambda path: path.write_bytes(b"%PDF-1.4\nbroken"), "damaged"),
        ("a.pdf", lambda path: pdf(path, [[], []]), "scan"),
        ("a.pdf", locked_pdf, "password"),
        ("a.txt", lambda path: path.write_bytes(b"a" * (MAX_CHARACTERS + 1)), "20,000,000"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(InputError, match=cause):
        read_manuscript(tmp_path / name)


def test_too_many_chapters_are_refused(tmp_path):
    with pytest.raises(InputError, match="10,000"):
        read(tmp_path, "".join(f"Chapter {n}\n\nShe ran.\n\n" for n in range(1, MAX_CHAPTERS + 2)))


@pytest.mark.parametrize("piece", ["word ", "潮", "_a ", "<!-- ", "* ", "第一"])
def test_one_huge_line_is_read_whole(tmp_path, piece):
    line = piece * 300_000 + "end."
    assert read(tmp_path, f"Chapter 1\n\n{line}", "a.md").sections[0].body == line
