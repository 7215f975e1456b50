import json
import shutil
import subprocess
import zipfile
from io import BytesIO

import docx
import lxml.html
import pytest
from docx.oxml.ns import qn
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from novelmem import InputError
from novelmem.export.marks import literal
from novelmem.manuscript import read_document
from novelmem_pipelines import Report, check, report_bytes, save_report
from novels import add, edit, file_of, files_in, saved

SLIPS = {
    "en": ("Tobin Hale walked into the kitchen and laughed.", "Tobin Hale died that night."),
    "zh": ("周衡走进屋来，笑了一声。", "周衡死了。"),
}


def slipped(book, slip=None):
    add(file_of(book, 6), slip or SLIPS[book.status().language][0])
    return check(book)


def page_of(book, report, format):
    text = report_bytes(book, report, format).decode()
    return lxml.html.fromstring(text if format == "html" else MarkdownIt().render(text))


def comments_in(content):
    """Each comment's text, the words that it is on, and their paragraph."""
    document, found = docx.Document(BytesIO(content)), []
    for start in document.element.iter(qn("w:commentRangeStart")):
        key, words = start.get(qn("w:id")), ""
        for element in start.itersiblings():
            if element.tag == qn("w:commentRangeEnd") and element.get(qn("w:id")) == key:
                break
            words += element.text or ""
        found.append((document.comments.get(int(key)).text, words, start.getparent().text))
    return found


@pytest.mark.parametrize(("language", "heading"), [("en", "What wasn't checked"), ("zh", "没查什么")])
def test_every_format_holds_both_quotes_in_the_books_language(copy_of, language, heading, tmp_path, command):
    book, (slip, evidence) = copy_of(language), SLIPS[language]
    report = slipped(book)
    (finding,) = report.findings
    flags = [
        flag for suffix in ("md", "html", "json", "docx") for flag in ("--report", tmp_path / f"r.{suffix}")
    ]
    assert command("check", "--book", book.path, *flags).returncode == 1
    for name in ("r.md", "r.html"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        text = lxml.html.fromstring(text).text_content() if name == "r.html" else text
        assert all(words in text for words in (slip, evidence, finding.message, finding.id, heading))
    assert Report(**json.loads((tmp_path / "r.json").read_bytes())) == report
    overview, (comment, words, _) = comments_in((tmp_path / "r.docx").read_bytes())
    assert heading in overview[0]
    assert words == slip and evidence in comment and finding.message in comment
    assert read_document(tmp_path / "r.docx") == read_document(tmp_path / book.export("docx", tmp_path).name)


def test_a_clean_result_says_what_was_and_was_not_checked(book):
    report = check(book)
    text = page_of(book, report, "html").text_content()
    assert "No contradiction found in 6 chapters" in text and "incomplete" not in text
    assert "Looked for: life and death" in text and "Not looked for: dormant threads" in text
    assert "No model judged" in text
    cut = report.model_copy(update={"model": "m", "unchecked": {"ch. 4": "http://my-server timed out"}})
    text = page_of(book, cut, "md").text_content()
    assert "incomplete" in text and "in full: ch. 4" in text
    assert "No model judged" not in text and "my-server" not in text


def test_markup_stays_text_and_the_page_loads_nothing(book):
    report = slipped(book)
    marked = "</blockquote><script>x</script> ![a](b.png) &amp; {{ 6 * 7 }} `c`"
    finding = report.findings[0]
    at = finding.at.model_copy(update={"quote": marked, "label": marked, "path": marked})
    finding = finding.model_copy(update={"message": marked + "\x0b", "at": at, "recurs": [at] * 12})
    report = report.model_copy(update={"title": marked, "findings": [finding]})
    for format in ("html", "md"):
        page = page_of(book, report, format)
        assert marked in [quote.text_content().strip() for quote in page.xpath("//blockquote")]
        assert "And 2 more." in page.text_content()
        assert not page.xpath("//script | //code | //*[@src] | //*[@href][not(starts-with(@href, '#'))]")
    assert marked in comments_in(report_bytes(book, report, "docx"))[1][0]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("\\`*_[]()<>!#&;+-=~|.:1a 潮\n", min_size=1, max_size=12).filter(str.strip))
def test_any_text_is_shown_as_it_is_in_markdown(text):
    (_, inline, _) = MarkdownIt("commonmark").enable("strikethrough").parse(literal(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", " ".join(text.split()))]


def test_a_comment_is_on_its_own_sentence_through_italics_and_repeats(book):
    slip = "Tobin Hale walked into the *kitchen* and laughed."
    report = slipped(
        book, f"It was dusk. {slip} Nobody spoke.\n\n<private>ZEBRA</private>\n\n{slip} It was dawn."
    )
    content = report_bytes(book, report, "docx")
    _, first, second = comments_in(content)
    assert first[1] == second[1] == slip.replace("*", "")
    assert "dusk" in first[2] and "dawn" in second[2] and "The same slip as in ch. 6" in second[0]
    assert b"ZEBRA" not in zipfile.ZipFile(BytesIO(content)).read("word/document.xml")


def test_a_sentence_that_was_edited_since_has_its_comment_on_the_heading(book):
    report = slipped(book)
    edit(file_of(book, 6), "Tobin Hale walked", "Edith walked")
    _, (comment, words, _) = comments_in(report_bytes(book, report, "docx"))
    assert words == "Chapter 6" and SLIPS["en"][0] in comment


def test_the_copy_of_a_draft_is_the_draft(book, tmp_path):
    draft = saved(tmp_path / "next.md", f"# Thaw\n\nIt rained. {SLIPS['en'][0]}")
    content = report_bytes(book, check(book, draft=draft), "docx")
    assert [paragraph.text for paragraph in docx.Document(BytesIO(content)).paragraphs[:2]] == [
        "Saltmarsh",
        "Thaw",
    ]
    assert comments_in(content)[1][1] == SLIPS["en"][0]


def test_a_bad_place_is_refused_before_a_model_is_called(book, model, command, tmp_path):
    (tmp_path / "link.md").symlink_to(file_of(book, 1))
    (tmp_path / "folder.html").mkdir()
    mine = saved(tmp_path / "novel.docx", "My only copy.")
    before = files_in(tmp_path)
    for path, cause in (
        (tmp_path / "r.pdf", "End its name in"),
        (book.path / "chapters" / "r.md", "part of the book"),
        (book.path / "drafts" / ".." / "Outline.md", "part of the book"),
        (tmp_path / "link.md", "part of the book"),
        (tmp_path / "folder.html", "exists"),
        (mine, "may hold work of yours"),
        (mine / "r.md", "isn't a folder"),
    ):
        ended = command("check", "--book", book.path, "--report", path)
        assert ended.returncode == 2 and cause in ended.stderr
    assert not model.asked and files_in(tmp_path) == before


def test_an_earlier_report_is_replaced_until_the_author_edits_it(book, tmp_path):
    path = save_report(book, check(book), tmp_path / "new" / "r.md")
    report = slipped(book)
    assert SLIPS["en"][0] in save_report(book, report, path).read_text(encoding="utf-8")
    add(path, "Ask Ann about this one.")
    with pytest.raises(InputError, match="Give another name"):
        save_report(book, report, path)
    assert "Ask Ann" in path.read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice isn't installed")
def test_libreoffice_opens_the_copy_with_its_comments(chinese, tmp_path):
    path = save_report(chinese, slipped(chinese), tmp_path / "r.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "fodt", path], cwd=tmp_path, check=True)
    opened = lxml.etree.parse(tmp_path / "r.fodt")
    _, comment = opened.iter("{*}annotation")
    assert SLIPS["zh"][1] in "".join(comment.itertext())
    assert [heading.xpath("string()") for heading in opened.iter("{*}h")] == [f"第{n}章" for n in range(1, 7)]
