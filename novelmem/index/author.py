"""The origins outside the manuscript: notes, the outline, recipes, the voice and research."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from novelmem.errors import InputError
from novelmem.folder import notes
from novelmem.folder.contents import Contents
from novelmem.folder.files import read_text, visible_files
from novelmem.folder.layout import Folder
from novelmem.folder.markdown import lines_of
from novelmem.folder.outline import read_outline
from novelmem.folder.private import without_comments, without_private
from novelmem.index.claims import claim_entries
from novelmem.index.entries import Built, Entry, Origin
from novelmem.index.naming import Naming
from novelmem.index.toolkit import Toolkit
from novelmem.language.interface import language
from novelmem.language.phrases import PACKAGES, phrase
from novelmem.manuscript import SUFFIXES, read_document
from novelmem.reading import stages
from novelmem.reading.passages import cohesion, cut_passages, make_units
from novelmem.reading.rulings import VERBS, Ruling
from novelmem.reading.sentences import split_sentences
from novelmem.records import SCENE_KINDS, Store
from novelmem.stores.router import is_secret, route
from novelmem.text import bare, digest, language_of
from novelmem.vectors import pooled

_CHAPTER_FIELDS = ("from", "until", "reveal")


def note_point(note: notes.Entry, name: str, contents: Contents) -> float | None:
    """Where a note's `from`, `until` or `reveal` lies. One that can't be placed lies past every chapter."""
    typed = "".join(note.values(name)[:1]).rstrip(".。")
    if not typed:
        return None
    pinned = contents.find(note.pins[typed]) if typed in note.pins else None
    point = contents.find(typed) if pinned is None else pinned
    return math.inf if point is None else point


def note_doubts(written: list[notes.Entry], contents: Contents) -> list[str]:
    return [
        f"MEMORY.md:{note.line}: “{name}: {note.fields[name]}” names no chapter, so it counts as never."
        for note in written
        for name in _CHAPTER_FIELDS
        if not note.retired and note_point(note, name, contents) == math.inf
    ]


def rulings_in(written: list[notes.Entry], contents: Contents) -> list[Ruling]:
    return [
        Ruling(verb, tuple(note.values(verb)), math.ceil(min(note_point(note, "from", contents) or 0, 1e9)))
        for note in written
        for verb in VERBS
        if not note.retired and note.values(verb)
    ]


def note_origins(
    written: list[notes.Entry], contents: Contents, naming: Naming, toolkit: Toolkit
) -> Iterator[Origin]:
    for note in written:
        if note.retired or note.is_ruling:
            continue
        heading = "".join(note.headings[-1:]).strip(":：")
        if heading in naming.known_in(heading).names and not naming.known_in(note.text).names:
            note = replace(note, text=phrase(toolkit.language, "labelled", label=heading, text=note.text))
        known, stores = naming.known_in(note.text), route(note)
        version = digest(note.text, note.fields, stores, known, toolkit.ladders)
        origin = Origin(
            note.id, "note", note.path, version, note.text, partial(_note, note, known, toolkit), note.line
        )
        first, last, reveal = (note_point(note, name, contents) for name in _CHAPTER_FIELDS)
        yield replace(
            origin,
            first=origin.first if first is None else first,
            last=origin.last if last is None else last,
            reveal=reveal if reveal is not None else math.inf if is_secret(note) else origin.reveal,
        )


def _note(note: notes.Entry, known: stages.Known, toolkit: Toolkit) -> Built:
    (vector,) = toolkit.vectors([note.text])
    data = {
        "tags": note.values("tags"),
        "keys": note.values("keys"),
        "known_by": note.values("known by"),
        "names": list(known.names),
    }
    terms = " ".join([note.text, *data["tags"], *data["keys"]])
    entries = [
        Entry(note.id, store, "note", note.text, 0, len(note.text), terms, vector, importance=1.0, data=data)
        for store in route(note)
    ]
    if not {entry.store for entry in entries} & {"semantic", "vault"}:
        return Built(entries)
    leaf = stages.leaf_of(note.text, known, toolkit.language, toolkit.ladders)
    if not data["keys"]:
        facts = claim_entries(
            note.id, leaf.claims, note.text, known.names, toolkit.language, lambda _: vector
        )
        entries += [replace(fact, terms=None, importance=1.0) for fact in facts if fact.kind == "fact"]
    return Built(entries, leaf=leaf.packed())


def block_origins(folder: Folder, toolkit: Toolkit) -> Iterator[Origin]:
    """The premise and the themes, the author's own voice profile, and the scene recipes."""
    blocks: list[tuple[Path, Store, str, str, int, str]] = [
        (folder.outline, "core", block.kind, block.kind, block.line, block.text)
        for block in read_outline(folder).blocks
        if block.kind in ("premise", "themes")
    ]
    voice = "\n".join(text for *_, text in _sections(folder.voice))
    blocks.append((folder.voice, "core", "voice", "own voice", 1, voice))
    names = {bare(phrase(code, kind)): kind for code in PACKAGES for kind in SCENE_KINDS}
    for heading, line, text in _sections(folder.recipes):
        if scene := next((kind for name, kind in names.items() if bare(heading).startswith(name)), None):
            blocks.append((folder.recipes, "procedural", f"recipe-{scene}", "recipe", line, text))
    taken = set()
    for path, store, key, kind, line, text in blocks:
        if text.strip():
            key = f"{key}-{line}" if key in taken else key
            taken.add(key)
            build = partial(
                _block, Entry(key, store, kind, text, 0, len(text), text, importance=1.0), toolkit
            )
            yield Origin(key, "block", folder.relative(path), digest(text), text, build, line)


def _sections(path: Path) -> list[tuple[str, int, str]]:
    """The heading, line and text of each section of a Markdown file."""
    sections: list[tuple[str, int, list[str]]] = [("", 1, [])]
    for line in lines_of(without_comments(without_private(read_text(path)))):
        if line.kind == "heading":
            sections.append((line.text, line.number, []))
        elif line.text:
            sections[-1][2].append(line.text)
    return [(heading, number, "\n".join(lines)) for heading, number, lines in sections if lines]


def _block(entry: Entry, toolkit: Toolkit) -> Built:
    return Built([replace(entry, vector=toolkit.vectors([entry.text])[0])])


def research_paths(folder: Folder) -> list[Path]:
    return [path for path in visible_files(folder.resources) if path.suffix.lower() in SUFFIXES]


def research_origins(folder: Folder, digests: Mapping[str, str], toolkit: Toolkit) -> Iterator[Origin]:
    for path in research_paths(folder):
        name = folder.relative(path)
        key = f"r{digest(name)[:8]}"
        yield Origin(key, "research", name, digests.get(name, ""), "", partial(_research, key, path, toolkit))


def _research(key: str, path: Path, toolkit: Toolkit) -> Built:
    try:
        # A text file is read as it lies, so that line numbers point into it.
        text = without_private(
            read_text(path) if path.suffix.lower() in (".md", ".txt") else read_document(path)
        )
    except InputError as error:
        return Built([], problem=f"Research left out: {error}")
    units = make_units(text, split_sentences(text, language(language_of(text)).sentence_ends))
    vectors = toolkit.vectors([text[unit.start : unit.end] for unit in units])
    entries = []
    for number, passage in enumerate(cut_passages(units, cohesion(units, vectors)), 1):
        start, end, around = units[passage.start].start, units[passage.stop - 1].end, f"{key}/p{number}"
        vector = pooled(vectors[passage.start : passage.stop])
        entries.append(Entry(around, "resource", "passage", text[start:end], start, end, vector=vector))
        for at in passage:
            words = text[units[at].start : units[at].end]
            entry = Entry(
                f"{key}/u{at + 1}", "resource", "research", words, units[at].start, units[at].end, words
            )
            entries.append(replace(entry, vector=vectors[at], passage=around))
    return Built(entries, text=text)
