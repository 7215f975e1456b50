"""Brings a new export of the manuscript, or its next volume, into a book that exists."""

import tempfile
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path, PurePosixPath

from novelmem.errors import InputError
from novelmem.folder.chapter_files import (
    ChapterFile,
    chapter_text,
    check_size,
    name_between,
    parse_chapter,
    read_chapters,
    stem_for,
)
from novelmem.folder.files import read_text, unused, visible_files, write_file
from novelmem.folder.founding import lay_out, matter_of
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Entry, Ledger
from novelmem.folder.matching import pair_alike, pair_equal
from novelmem.folder.placing import Places
from novelmem.manuscript import Manuscript
from novelmem.progress import Progress
from novelmem.records import Changes, Conflict
from novelmem.text import digest


def _current(folder: Folder) -> tuple[Ledger, dict[str, ChapterFile]]:
    """Every chapter by id, in reading order, with its present version safely kept."""
    ledger, files = Ledger(folder), read_chapters(folder)
    ids = ledger.identify(files)
    ledger.record(files, ids)
    return ledger, dict(zip(ids, files, strict=True))


def _new_matter(folder: Folder, manuscript: Manuscript) -> dict[str, str]:
    kept = {read_text(path) for path in visible_files(folder.matter) if path.suffix == ".md"}
    fresh = {name: text for name, text in matter_of(manuscript).items() if text not in kept}
    return {folder.relative(unused(folder.matter / f"{name}.md")): text for name, text in fresh.items()}


def append_volume(folder: Folder, manuscript: Manuscript, title: str) -> Changes:
    with folder.locked(), tempfile.TemporaryDirectory(dir=folder.derived) as scratch:
        ledger, ours = _current(folder)
        texts = lay_out(manuscript.sections)
        last = PurePosixPath(list(ours.values())[-1].path).parts[1] if ours else None
        home = folder.chapters / name_between(last, None, stem_for(title), suffix="")
        theirs = [parse_chapter(folder.relative(home / name), text) for name, text in texts.items()]
        everything = [*ours.values(), *theirs]
        check_size(len(everything), sum(len(file.body) for file in everything))
        held = {file.body_digest for file in ours.values()}
        if 2 * sum(file.body_digest in held for file in theirs) > len(theirs):
            raise InputError("Most of those chapters are in the book already. Use `import --update` instead.")
        for name, text in texts.items():
            write_file(Path(scratch, "volume", name), text)
        for name, text in _new_matter(folder, manuscript).items():
            write_file(folder.root / name, text)
        # The ledger goes first. If the rename never comes, it only notes chapters that aren't there.
        volume = 1 + max((entry.volume or 1 for entry in ledger.entries.values()), default=0)
        ids = ledger.identify(everything)
        ledger.record(everything, ids)
        ledger.mark_imported(ids[len(ours) :], volume)
        Path(scratch, "volume").rename(home)
    return Changes(added=[file.path for file in theirs])


@dataclass
class _Update:
    """A three-way merge of the last import, the book as it is, and the new export."""

    folder: Folder
    ledger: Ledger
    ours: dict[str, ChapterFile]
    theirs: list[ChapterFile]
    parts: list[str]
    source: str
    progress: Progress
    pairs: dict[int, str] = field(default_factory=dict)
    writes: dict[str, str] = field(default_factory=dict)
    moves: dict[str, str] = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    added: dict[int, str] = field(default_factory=dict)

    def match(self) -> int:
        """Pairs each exported chapter with its id, and returns the volume that was exported."""
        entries = self.ledger.entries
        imported = {key: self.ledger.version(key, e.imported) for key, e in entries.items() if e.imported}
        bases = {key: file for key, file in imported.items() if file}
        new = dict(enumerate(self.theirs))
        for old in (bases, self.ours):
            pair_equal(
                self.pairs, {k: f.digest for k, f in old.items()}, {n: f.digest for n, f in new.items()}
            )
            pair_equal(self.pairs, {k: f.body for k, f in old.items()}, {n: f.body for n, f in new.items()})
        for old in (bases, self.ours):
            bodies = {key: partial(str, file.body) for key, file in old.items()}
            pair_alike(self.pairs, bodies, {n: f.body for n, f in new.items()})
        if not self.pairs and len(self.ours) > 1:
            raise InputError(
                f"{self.source} shares no chapter with this book, and nothing was changed. "
                "For the next volume use `import --append`; for another book, another --book."
            )
        volumes = Counter(entries[key].volume for key in self.pairs.values() if entries[key].volume)
        volume = next((number for number, _ in volumes.most_common(1)), None) or 1
        rest = {
            k: bases.get(k, f).heading for k, f in self.ours.items() if entries[k].volume in (volume, None)
        }
        pair_equal(self.pairs, rest, {n: f.heading for n, f in new.items()})
        return volume

    def drop_missing(self, volume: int) -> None:
        entries, matched = self.ledger.entries, set(self.pairs.values())
        own = [key for key in self.ours if entries[key].volume == volume and entries[key].imported]
        missing = [key for key in own if key not in matched]
        if 2 * len(missing) > len(own):
            self.progress.notice(
                f"{self.source} lacks {len(missing)} of the {len(own)} chapters, so it was taken as a partial "
                "export and they were kept. Delete their files if they are cut."
            )
            return
        for key in missing:
            if self.ours[key].digest == entries[key].imported:
                self.removals.append(self.ours.pop(key).path)
            else:
                self.progress.notice(
                    f"{self.ours[key].path} is gone from {self.source} but was edited here: kept."
                )

    def merge(self) -> None:
        settled, places = self._settled(), Places([file.path for file in self.ours.values()])
        homes = self._homes()
        anchor = next((self.ours[key].path for _, key in sorted(self.pairs.items()) if key in settled), None)
        previous: str | None = None
        for at, new in enumerate(self.theirs):
            key = self.pairs.get(at, "")
            old = self.ours.get(key)
            unchanged = bool(key) and self.ledger.entries[key].imported == new.digest
            if old is None and unchanged:
                continue  # deleted here on purpose
            if old and key in settled:
                path = old.path
            else:
                path = places.insert(previous, anchor, homes, self.parts[at], stem_for(new.heading))
            previous = path
            if old is None:
                self.writes[path], self.added[at] = new.text, path
                continue
            if path != old.path:
                self.moves[old.path] = path
            if not unchanged and old.digest != new.digest:
                self._replace(key, path, new)

    def _replace(self, key: str, path: str, new: ChapterFile) -> None:
        old, imported = self.ours[key], self.ledger.entries[key].imported
        base = self.ledger.version(key, imported) if imported else None
        if old.digest == imported:
            self.writes[path] = new.text
        elif (
            base and _story(base) == _story(new) and old.heading == base.heading and base.heading in old.text
        ):
            # Only renumbered in the export, which is no reason to set the two against each other.
            self.writes[path] = old.text.replace(base.heading, new.heading, 1)
        else:
            name = f"{PurePosixPath(path).stem}.from-{stem_for(PurePosixPath(self.source).stem)}.md"
            theirs = self.folder.relative(unused(self.folder.conflicts / name))
            self.writes[theirs] = new.text
            self.conflicts.append(Conflict(ours=path, theirs=theirs))

    def _settled(self) -> set[str]:
        """The chapters that stay where they are: all but those that the export moved."""
        exported = [key for _, key in sorted(self.pairs.items()) if key in self.ours]
        entries, kept = self.ledger.entries, set(exported)
        ranks = [entries[key].rank for key in exported]
        if None not in ranks and ranks == sorted(rank or 0 for rank in ranks):
            return kept  # if the orders differ, it is the book's files that were moved
        here = [key for key in self.ours if key in kept]
        blocks = SequenceMatcher(None, here, exported, autojunk=False).get_matching_blocks()
        return {key for start, _, size in blocks for key in here[start : start + size]}

    def _homes(self) -> dict[str, str]:
        """The folder that each part of the export has in the book."""
        votes = Counter(
            (self.parts[at], str(PurePosixPath(self.ours[key].path).parent))
            for at, key in self.pairs.items()
            if key in self.ours
        )
        return {part: home for (part, home), _ in reversed(votes.most_common())}

    def _enter(self, at: int, volume: int) -> None:
        """Notes in the ledger what an exported chapter was, and what its file is about to be."""
        new = self.theirs[at]
        key = self.pairs.get(at) or self.ledger.new_id(new, self.ledger.entries)
        entry = self.ledger.entries.setdefault(key, Entry(path="", digest="", body=""))
        if entry.imported != new.digest:
            self.ledger.keep(key, new)
        entry.imported, entry.volume, entry.rank = new.digest, entry.volume or volume, at
        path = self.added.get(at) or self.moves.get(entry.path, entry.path)
        if at in self.added or key in self.ours:
            self.ledger.place(key, parse_chapter(path, self.writes.get(path) or self.ours[key].text))

    def apply(self, volume: int, matter: dict[str, str]) -> Changes:
        """All new text is on disk before any file is touched, so a full disk leaves the book as it was."""
        root = self.folder.root
        with tempfile.TemporaryDirectory(dir=self.folder.derived) as scratch:
            staged = {path: Path(scratch, digest(path)) for path in self.writes | matter}
            for path, text in (self.writes | matter).items():
                write_file(staged[path], text)
            for at in range(len(self.theirs)):
                self._enter(at, volume)
            ledger = Path(scratch, "ledger")
            write_file(ledger, self.ledger.serialised())
            for path in self.removals:  # first, since another chapter may take its name
                (root / path).unlink()
            for old, new_path in [
                *((root / a, b) for a, b in self.moves.items()),
                *((f, p) for p, f in staged.items()),
            ]:
                (root / new_path).parent.mkdir(parents=True, exist_ok=True)
                old.replace(root / new_path)
            ledger.replace(self.folder.ledger)
        added = list(self.added.values())
        changed = [path for path in self.writes if path.startswith("chapters/") and path not in added]
        return Changes(
            added=added,
            changed=changed,
            moved=list(self.moves.values()),
            removed=self.removals,
            conflicts=self.conflicts,
        )


def _story(file: ChapterFile) -> str:
    """All but the heading, private text included."""
    return file.text.partition("\n")[2].strip()


def update_chapters(folder: Folder, manuscript: Manuscript, source: str, progress: Progress) -> Changes:
    theirs = [parse_chapter("", chapter_text(s.heading, s.body)) for s in manuscript.sections]
    with folder.locked():
        ledger, ours = _current(folder)
        update = _Update(
            folder, ledger, ours, theirs, [s.part for s in manuscript.sections], source, progress
        )
        volume = update.match()
        update.drop_missing(volume)
        update.merge()
        everything = [*ours.values(), *(theirs[at] for at in update.added)]
        check_size(len(everything), sum(len(file.body) for file in everything))
        return update.apply(volume, _new_matter(folder, manuscript))
