"""A folder of files: each file a chapter, each subfolder a part."""

import re
from collections import Counter
from dataclasses import replace
from os.path import commonpath
from pathlib import Path

from novelmem.errors import InputError
from novelmem.manuscript.cuts import MATTER, SECTION, one_line
from novelmem.manuscript.formats import open_document, unreadable
from novelmem.manuscript.headings import Label, parse_heading, read_label
from novelmem.manuscript.names import NaturalKey, natural_key
from novelmem.manuscript.prose import is_title
from novelmem.manuscript.records import SCENE_BREAK, SUFFIXES, Section, check_chapters, check_length
from novelmem.manuscript.split import Division, Survey, body_of
from novelmem.manuscript.text import HeadingTest
from novelmem.manuscript.wording import HAN, is_matter, plain_key
from novelmem.manuscript.words import LISTS

_SYSTEM_FILES = frozenset({"thumbs.db", "desktop.ini", "__macosx", "icon\r"})
# Where a file named only for its kind belongs, whatever the alphabet says.
_PLACES = {"preface": -3, "prologue": -2, "letter": -1, "epilogue": 1, "extra": 2, "afterword": 3}
_LONGEST_CHAPTER = 150_000  # bytes
_DEEPEST = 20


def read_folder(folder: Path, is_heading: HeadingTest | None) -> tuple[Division, bool]:
    """The folder's sections, and whether any line matched the author's pattern."""
    if folder.suffix.lower() == ".scriv":
        raise InputError(f"{folder.name} is a Scrivener project. Use File > Compile, and import the .docx.")
    reader = _FolderReader(folder, is_heading)
    return reader.read(), reader.matched


class _FolderReader:
    def __init__(self, folder: Path, is_heading: HeadingTest | None) -> None:
        self.matched = False
        self._folder, self._is_heading = folder, is_heading
        self._division = Division()
        self._seen: set[Path] = set()
        self._skipped: list[str] = []
        self._characters = 0

    def read(self) -> Division:
        files = self._files(self._folder, 0)
        check_chapters(len(files), self._folder.name)
        if not files:
            raise InputError(
                f"{self._folder} holds no manuscript files. It needs some of: {', '.join(sorted(SUFFIXES))}."
            )
        self._note_skipped(files)
        # A folder that holds the whole story, such as "Manuscript", is no part.
        root = Path(
            commonpath([path.parent for path in files if not _is_matter_file(path)] or [self._folder])
        )
        if root != self._folder and parse_heading(_spaced(root.name)):
            root = root.parent
        last_folder = None
        for path in files:
            folders = path.relative_to(root).parts[:-1] if root in path.parents else ()
            if self._add(path, folders, path.parent == last_folder, len(files) == 1):
                last_folder = path.parent
        return self._division

    def _files(self, folder: Path, depth: int) -> list[Path]:
        try:
            if depth > _DEEPEST or folder.resolve() in self._seen:
                return []  # a link that leads back up
            self._seen.add(folder.resolve())
            files = []
            for path in sorted(filter(_is_visible, folder.iterdir()), key=_order):
                if path.is_dir():
                    files += self._files(path, depth + 1)
                elif path.suffix.lower() in SUFFIXES and path.is_file():
                    files.append(path)
                else:
                    self._skipped.append(str(path.relative_to(self._folder)))
        except OSError as error:
            raise unreadable(folder, error) from error
        return files

    def _note_skipped(self, files: list[Path]) -> None:
        doubts = self._division.doubts
        if self._skipped:
            more = f" and {len(self._skipped) - 10:,} more" if len(self._skipped) > 10 else ""
            doubts.append(
                f"Skipped, as no format that novelmem reads: {', '.join(self._skipped[:10])}{more}."
            )
        twins = [
            path.name for path, count in Counter(path.with_suffix("") for path in files).items() if count > 1
        ]
        if twins:
            doubts.append(
                f"Some files are there in two formats, and both were read: {', '.join(twins[:10])}."
            )

    def _add(self, path: Path, folders: tuple[str, ...], same_folder: bool, only_file: bool) -> bool:
        division = self._division
        document = open_document(path, self._is_heading)
        self._characters += sum(len(block.text) for block in document.blocks)
        check_length(self._characters, self._folder.name)
        chosen = any(block.chosen for block in document.blocks)
        self.matched = self.matched or chosen
        if not document.blocks or any(map(is_matter, folders)) or (_is_matter_file(path) and not only_file):
            (division.back if division.sections else division.front).extend(
                document.front + document.blocks + document.back
            )
            why = (
                "isn't story, by its name, and was kept apart"
                if document.blocks
                else "is empty, and was skipped"
            )
            division.doubts.append(f"{path.name} {why}.")
            return False
        survey = Survey(document, path.name, by_pattern=self._is_heading is not None)
        # Scrivener and its like keep a chapter as a folder of scenes.
        chapter_folder = _from_name(folders[-1], False) if folders and _names_chapter(folders[-1]) else ""
        part = ", ".join(_part_name(name) for name in (folders[:-1] if chapter_folder else folders))
        if not chapter_folder and (chosen or _holds_sequence(survey, only_file)):
            self._add_several(survey.divide(), path, part)
        else:
            self._add_one(
                survey, path, Section(chapter_folder, "", part), bool(chapter_folder) and same_folder
            )
        return True

    def _add_one(self, survey: Survey, path: Path, place: Section, continues: bool) -> None:
        division, blocks = self._division, survey.layout.blocks
        division.front += survey.front
        division.back += survey.back
        division.doubts += survey.document.doubts
        if continues:
            scenes = f"{division.sections[-1].body}\n\n{SCENE_BREAK}\n\n{body_of(blocks)}"
            division.sections[-1] = replace(place, body=scenes)
            return
        heading, start, end = (place.heading, 0, 0) if place.heading else _own_heading(survey, path)
        division.front += blocks[:start]
        division.sections.append(Section(heading, body_of(blocks[end:]), place.part))

    def _add_several(self, found: Division, path: Path, part: str) -> None:
        division = self._division
        label = read_label(_without_order(_spaced(path.stem)))
        if label and label.kind == "part" and not any(section.part for section in found.sections):
            part = ", ".join(filter(None, (part, _part_name(path.stem))))
        for section in found.sections:
            division.sections.append(replace(section, part=", ".join(filter(None, (part, section.part)))))
        division.front += found.front
        division.back += found.back
        division.doubts += found.doubts


def _is_visible(path: Path) -> bool:
    return (
        not path.name.startswith((".", "~"))
        and path.name.lower() not in _SYSTEM_FILES
        and path.name[-1] != "~"
    )


def _is_matter_file(path: Path) -> bool:
    return (
        is_matter(_spaced(path.stem))
        or plain_key(_without_order(_spaced(path.stem))) in LISTS["matter_files"]
    )


def _order(path: Path) -> tuple[int, NaturalKey]:
    label = read_label(_spaced(path.name if path.is_dir() else path.stem))
    return _PLACES.get(label.kind, 0) if label else 0, natural_key(path.name)


def _spaced(stem: str) -> str:
    return " ".join(
        (stem if " " in stem else re.sub(r"(?<=[^\W\d])-|-(?=[^\W\d])", " ", stem)).replace("_", " ").split()
    )


def _without_order(name: str) -> str:
    """ "02 Chapter 1" without the 02, which only keeps the files in order."""
    return re.sub(r"^\d{1,5}[ .、-]+(?=\D)", "", name)


def _names_chapter(name: str) -> bool:
    label = read_label(_without_order(_spaced(name)))
    is_range = bool(re.search(r"\d ?[-–~] ?\d", name))
    return label is not None and label.kind == "chapter" and not label.numeral and not is_range


def _part_name(name: str) -> str:
    rest = _without_order(_spaced(name))
    return rest if parse_heading(rest) else name


def _from_name(stem: str, chinese: bool) -> str:
    name = _spaced(stem)
    rest = _without_order(name)
    inner = read_label(rest)
    # The book's name may come first: "my novel ch 3".
    counted = re.search(r"(?i)\b(?:chapter|chap|ch)[ .]?\d.*", name)
    label = inner if inner and not inner.numeral else read_label(counted[0] if counted else name)
    if (
        label is None
        or label.number is None
        or label.kind != "chapter"
        or HAN.search(label.family + rest[:1])
    ):
        if label and not label.numeral:
            return rest[0].upper() + rest[1:] if inner else name
        if label is None or not label.numeral:
            return name
    if label.family.startswith("word:") or not (
        label.sure or (label.family == "arabic" and (label.number or 0) < 1500)
    ):
        return name
    if chinese:
        return f"第{label.number}章 {label.title}".strip()
    return f"Chapter {label.number}: {label.title}" if label.title else f"Chapter {label.number}"


def _holds_sequence(survey: Survey, only_file: bool) -> bool:
    """Whether the file is several chapters, and not one chapter with headings for its scenes."""
    layout, family = survey.layout, survey.family
    cuts = [cut for cut in survey.cuts if cut.role == SECTION]
    if len(cuts) < 2:
        return False
    labels = [layout.labels[cut.start] for cut in cuts if cut.start in layout.labels]
    if only_file or layout.total > _LONGEST_CHAPTER or sum(not label.numeral for label in labels) > 1:
        return not family or family.evidence != "word" or layout.before(family.members[0]) < 100 or only_file
    if family is None or not layout.level_of(family.members):
        return False
    has_own_heading = any(cut.role == MATTER for cut in survey.cuts[:1]) or layout.before(cuts[0].start) > 0
    return not has_own_heading and (
        layout.level_of(family.members) == 1 or (all(_is_titled(x) for x in labels) and bool(labels))
    )


def _is_titled(label: Label) -> bool:
    return bool(label.title)


def _own_heading(survey: Survey, path: Path) -> tuple[str, int, int]:
    """The file's heading and the blocks that it takes; where it has none, one made from its name."""
    layout, blocks = survey.layout, survey.layout.blocks
    sample = "".join(block.text[:200] for block in blocks[:5])
    named = _from_name(path.stem, len(HAN.findall(sample)) > 0.2 * len(sample))
    for cut in survey.cuts:
        label = layout.labels.get(cut.start)
        on_top = cut.start <= 3 and all(is_title(b.text) or b.level for b in blocks[: cut.start])
        if cut.role == SECTION and on_top and label and not label.numeral:
            return cut.heading, cut.start, cut.end
    if not blocks:
        return named, 0, 0
    first, label, by_name = one_line(blocks[0].text), layout.labels.get(0), read_label(named)
    if label and label.numeral and not (label.title and label.sure and blocks[0].level):
        # A number alone is the first scene's, unless it is the one in the file's name.
        is_own = by_name is not None and by_name.number == label.number and len(layout.labels) == 1
        return (
            (first, 0, 1)
            if (is_own or (label.title and label.sure)) and parse_heading(first)
            else (named, 0, 0)
        )
    if blocks[0].level and not layout.has_sibling(0):
        return first, 0, 1
    if is_title(first) and plain_key(first) == plain_key(by_name.title if by_name else named):
        return (named[: -len(first)] + first if named.casefold().endswith(first.casefold()) else named), 0, 1
    return named, 0, 0
