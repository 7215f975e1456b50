import shutil
import subprocess
import tempfile
import zipfile
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from novelmem import Book, InputError
from novelmem.export import manuscripts
from novelmem.export.marks import runs_of
from novelmem.folder.chapter_files import read_chapters
from novelmem.folder.contents import list_chapters
from novelmem.folder.files import write_file
from novelmem.folder.founding import lay_out, load_manuscript
from novelmem.folder.layout import Folder
from novelmem.manuscript import Section, read_document
from novelmem.manuscript.emphasis import Run, emphasised
from novels import CHINESE, ENGLISH, add, file_of, files_in, imported, saved

MAKERS = {"md": manuscripts.as_markdown, "docx": manuscripts.as_word, "epub": manuscripts.as_epub}
WORDING = {
    "en": SimpleNamespace(
        phrases=["the tide", "Mara", "“not now,”", "salt & <b>tar</b>", "it’s late", "5 > 3", "(a bell)"],
        sentence="She said {} and left.",
        space=" ",
        titles=["Salt", "The Long Night", "Fish & <Chips>", "Who Rang?", "Mara’s Debt"],
        numbered=["Chapter {n}", "Chapter {n}: {title}", "{n}. {title}", "{title}"],
        named=["Prologue", "Interlude", "Epilogue: After"],
        parts=["Part {n}", "Book {n}: 1806 - 07", "Winter {title}"],
        verse="Down by the water\n*Under the stone*\nMara’s daughter",
    ),
    "zh": SimpleNamespace(
        phrases=["潮水", "林晚", "“不行。”", "<b>盐</b>", "《河图》", "三更，"],
        sentence="她说了{}便走了。",
        space="",
        titles=["夜潮", "渡口的灯", "谁在敲钟", "旧债", "风雪 归人"],
        numbered=["第{n}章", "第{n}章 {title}", "第{n}回 {title}", "{title}"],
        named=["楔子", "番外 旧事", "尾声"],
        parts=["第{n}卷", "第{n}卷 {title}"],
        verse="月落河头\n*灯在船尾*\n人未归",
    ),
}


@st.composite
def bodies(draw, words):
    def paragraph():
        styled = st.builds(Run, st.sampled_from(words.phrases), st.booleans(), st.booleans())
        runs = [each for run in draw(st.lists(styled, max_size=4)) for each in (run, Run(words.space))]
        return words.sentence.format(emphasised(runs).strip() or words.phrases[0])

    between = draw(st.lists(st.sampled_from([None, "* * *", words.verse]), max_size=3))
    return "\n\n".join([paragraph(), *(text for gap in between for text in (gap, paragraph()) if text)])


@st.composite
def novels(draw):
    language = draw(st.sampled_from(list(WORDING)))
    words = WORDING[language]
    heading, part = draw(st.sampled_from(words.numbered)), draw(st.sampled_from([None, *words.parts]))
    restarts, count, headings = part and draw(st.booleans()), 0, []
    for number, size in enumerate(draw(st.lists(st.integers(2, 3), min_size=2, max_size=3))):
        name, count = (part or "").format(n=number + 1, title=words.titles[number]), 0 if restarts else count
        for _ in range(size):
            count += 1
            headings.append((heading.format(n=count, title=draw(st.sampled_from(words.titles))), name))
    opening, middle, closing = ([(name,)] * draw(st.booleans()) for name in words.named)
    headings[1:1] = [(*each, headings[0][1]) for each in middle]
    headings = [*((*each, "") for each in opening), *headings, *((*each, name) for each in closing)]
    # With no number to go by, only their length tells chapters in parts from scenes in chapters.
    filler = (
        "\n\n" + words.space.join([words.sentence.format("…")] * 350) if part and "{n}" not in heading else ""
    )
    return language, [Section(heading, draw(bodies(words)) + filler, part) for heading, part in headings]


def shelved(home, sections, language):
    """A book's files and chapters, without the index, which would take seconds for each example."""
    folder = Folder(home)
    for name, text in lay_out(sections).items():
        write_file(folder.chapters / name, text)
    files = read_chapters(folder)
    chapters = list_chapters(files, [file.path for file in files], [0] * len(files), "Low Water", language)
    told = [(c.number, c.kind, c.title, c.part, file.body) for c, file in zip(chapters, files, strict=True)]
    return folder, chapters, told


@pytest.mark.parametrize("format", MAKERS)
@settings(derandomize=True, deadline=None, max_examples=20, phases=[Phase.generate])
@given(novel=novels())
def test_any_novel_comes_back_with_its_chapters_italics_and_scene_breaks(format, novel):
    language, sections = novel
    with tempfile.TemporaryDirectory() as scratch:
        folder, chapters, told = shelved(Path(scratch, "first"), sections, language)
        snapshot = SimpleNamespace(settings=SimpleNamespace(title="Low Water"))
        view = SimpleNamespace(chapters=chapters, language=language, snapshot=snapshot)
        (path := Path(scratch, f"out.{format}")).write_bytes(MAKERS[format](folder, view))
        manuscript, code = load_manuscript(path, None, None)
        assert (manuscript.title, code) == ("Low Water", language)
        assert shelved(Path(scratch, "second"), manuscript.sections, code)[2] == told


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("他说*“不行。”*便走", [("他说", 0, 0), ("“不行。”", 1, 0), ("便走", 0, 0)]),
        ("*a **b** c*", [("a ", 1, 0), ("b", 1, 1), (" c", 1, 0)]),
        ("*on the *Gnat* now*", [("on the ", 1, 0), ("Gnat", 0, 0), (" now", 1, 0)]),
        ("**甲*乙*丙**", [("甲", 0, 1), ("乙", 1, 1), ("丙", 0, 1)]),
        ("Prince B*** paid 2 * 3 *roubles", [("Prince B*** paid 2 * 3 *roubles", 0, 0)]),
        (r"\*not\* C:\tide", [(r"*not* C:\tide", 0, 0)]),
    ],
)
def test_stars_are_emphasis_only_in_pairs(text, runs):
    assert runs_of(text) == runs


def told(book):
    return [(c.number, c.kind, c.title, c.part, book.get(c.id).text) for c in book.chapters()]


@pytest.fixture(scope="module", params=["en", "zh"])
def in_parts(request, tmp_path_factory):
    words, chapters = WORDING[request.param], {"en": ENGLISH, "zh": CHINESE}[request.param]
    lines = [f"## {words.named[0]}", chapters[0], "* * *", words.verse]
    for at, text in enumerate(chapters[1:5]):
        lines += [] if at % 2 else [f"# {words.parts[0].format(n=at // 2 + 1)}"]
        lines += [f"## {words.numbered[1].format(n=at % 2 + 1, title=words.titles[at])}", text]
    lines += ["### Dusk", words.sentence.format(f"*{words.phrases[2]}*{words.space}**{words.phrases[3]}**")]
    return imported(tmp_path_factory.mktemp("parts"), "\n\n".join(lines))


@pytest.mark.parametrize("format", MAKERS)
def test_a_book_in_parts_is_exported_and_imported_by_its_commands(in_parts, format, tmp_path, command):
    assert command("export", format, "--to", tmp_path, "--book", in_parts.path).returncode == 0
    again = Book.import_manuscript(tmp_path / f"Saltmarsh.{format}", tmp_path / "again")
    assert told(again) == told(in_parts)
    assert [chapter.address for chapter in again.chapters()] == ["prologue", "1:1", "1:2", "2:1", "2:2"]


@pytest.mark.parametrize("format", MAKERS)
def test_private_text_comments_drafts_and_later_chapters_stay_out(book, format, tmp_path):
    add(file_of(book, 1), "Gulls <private>ZEBRA</private>cried.\x0b <!-- OKAPI -->\n\n<private>\nTAPIR")
    saved(file_of(book, 2), "# Chapter 2: Steel<private> LEMUR</private>\n\nIt _rained_ all day.")
    saved(book.path / "drafts" / "0007.md", "# Chapter 7\n\nThe HYRAX came.")
    text = read_document(Path(book.export(format, tmp_path).path))
    assert "Gulls cried." in text and "*rained*" in text and "Orsolya" in text
    assert not [word for word in ("ZEBRA", "OKAPI", "TAPIR", "LEMUR", "HYRAX", "private") if word in text]
    assert "Orsolya" not in read_document(Path(book.export(format, tmp_path, as_of=5).path))


def test_a_file_with_no_heading_is_given_one(book):
    saved(book.path / "chapters" / "0007-The-Thaw.txt", "The ice went out.")
    saved(book.path / "chapters" / "0008-epilogue.txt", "It was over.")
    ending = "# Chapter 7: The Thaw\n\nThe ice went out.\n\n# epilogue\n\nIt was over.\n"
    assert book.export("md").content.decode().endswith(ending)


def test_without_a_place_nothing_is_saved(book):
    before = files_in(book.path)
    made = book.export("epub")
    assert (made.name, made.media_type, made.path) == ("Saltmarsh.epub", "application/epub+zip", None)
    assert zipfile.ZipFile(BytesIO(made.content)).namelist()[0] == "mimetype"
    assert files_in(book.path) == before


def test_a_bad_request_names_its_cause_and_changes_nothing(book, tmp_path):
    source = saved(tmp_path / "Saltmarsh.md", "My only copy.")
    before = files_in(tmp_path)
    for arguments, cause in (
        (["pdf"], "Give one of md, docx"),
        (["epub", tmp_path / "book.docx"], "End it in .epub"),
        (["md", source.parent], "may hold work of yours"),
        (["md", book.path / "chapters"], "part of the book"),
    ):
        with pytest.raises(InputError, match=cause):
            book.export(*arguments)
    assert files_in(tmp_path) == before
    with pytest.raises(InputError, match="no chapter to export"):
        Book.create(tmp_path / "new", "A ferryman finds a bell.").export("docx")


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck isn't installed")
@pytest.mark.parametrize("in_parts", ["zh"], indirect=True)
def test_the_epub_passes_epubcheck(in_parts, tmp_path):
    # Debian's epubcheck is a link to the jar.
    program = Path(shutil.which("epubcheck")).resolve()
    start = ["java", "-jar", program] if program.suffix == ".jar" else [program]
    path = in_parts.export("epub", tmp_path).path
    checked = subprocess.run([*start, "--failonwarnings", path], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
