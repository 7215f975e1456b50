"""The later sentences that rely on what an edit, or a proposed change, makes different. No model is used."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from novelmem.continuity.reliance.edits import Change, Edit
from novelmem.continuity.reliance.lines import Line, Words, lines_of
from novelmem.continuity.reliance.shifts import Shifts
from novelmem.continuity.reliance.wishes import Reading, Wish
from novelmem.continuity.review import loose_file
from novelmem.continuity.shelf import Loose, observe, story_in
from novelmem.continuity.story import Story
from novelmem.continuity.vocabulary import WORDS
from novelmem.errors import InputError
from novelmem.folder.chapter_files import ChapterFile, order_key, parse_chapter
from novelmem.folder.files import read_text
from novelmem.folder.history import versions_of
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.records import Address, Reliance
from novelmem.stores.view import View

_MOST, _MOST_IN_CHAPTER = 60, 3
_FADE = 0.02  # with each chapter that has already relied on the same thing


def impact_of(
    view: View,
    folder: Folder,
    chapter: Address | None,
    change: str | None,
    draft: str | os.PathLike[str] | None,
    version: int | None,
) -> list[Reliance]:
    if sum(given is not None for given in (change, draft, version)) > 1:
        raise InputError("Give only one of --change, --draft and --version.")
    if change is not None:
        return impact_of_change(view, change, chapter)
    if chapter is None:
        raise InputError("Name the chapter that you edited, or describe a change with --change.")
    if draft is not None:
        return impact_of_text(view, chapter, loose_file(folder, Path(draft), view.language))
    return impact_of_edit(view, folder, chapter, version)


def impact_of_edit(view: View, folder: Folder, chapter: Address, version: int | None) -> list[Reliance]:
    """The chapter as it stands against a kept version: by default, the last whose story text differs."""
    ledger, contents = Ledger(folder), view.snapshot.contents
    versions = versions_of(ledger, contents, chapter)
    key, path = versions[0].chapter_id, versions[0].path
    point = next((at for at, each in enumerate(view.chapters) if each.id == key), None)
    now = "" if point is None else view.text(key)
    wanted = [each for each in reversed(versions) if version in (None, each.version)]
    if not wanted:
        kept = ", ".join(str(each.version) for each in versions)
        raise InputError(f"That chapter has no version {version}. Its versions are: {kept}.")
    bodies = (parse_chapter(path, read_text(folder.root / each.file)).body for each in wanted)
    was = next((body for body in bodies if body != now or version is not None), None)
    if was is None:
        raise InputError(
            f"Chapter {chapter} has no earlier text to compare with. Edit it first, or describe the change."
        )
    if point is None:  # deleted, so it stood where its file's name sorts
        point = sum(order_key(each.path) < order_key(path) for each in view.chapters)
        return _of_texts(view, was, now, point, point)
    return _of_texts(view, was, now, point, point + 1)


def impact_of_text(view: View, chapter: Address, proposed: ChapterFile) -> list[Reliance]:
    """The chapter as it stands against a proposed text."""
    found = view.snapshot.contents.chapter(chapter)
    point = view.chapters.index(found)
    return _of_texts(view, view.text(found.id), proposed.body, point, point + 1)


def impact_of_change(view: View, change: str, chapter: Address | None) -> list[Reliance]:
    """A change in words, from that chapter on, or else from where the book establishes what it changes."""
    words, story = Words(change, view.language), _story(view)
    people = [each.name for each in view.cast.in_text(change) if each.kind == "person"]
    reading = Wish(Shifts(story), words, people).reading() if words.words or people else Reading([], None)
    if not reading.shifts:
        raise InputError(
            "Say who or what changes, as in “the sword becomes a spear”, in the book's own words."
        )
    first = 0 if chapter is None else view.chapters.index(view.snapshot.contents.chapter(chapter))
    keys = [each.id for each in view.chapters[first:]]
    if chapter is None and not reading.establishes:
        raise InputError(f"Name the chapter in which this would happen: “{words.text}”.")
    source = _established(view, story, reading, keys if chapter is None else keys[:1])
    if chapter is None and not source:
        raise InputError(
            f"Nothing in the book was found that “{words.text}” would change. "
            "Use the book's own words for it, or name the chapter."
        )
    changes = [Change(source[1].text if source else "", words.text, shift) for shift in reading.shifts]
    if source:
        return _relying(view, story, changes, keys[keys.index(source[0]) :], source[1].end)
    return _relying(view, story, changes, keys)


def _story(view: View, *texts: str) -> Story:
    loose = [Loose("", ChapterFile(str(at), text, "", text, 1)) for at, text in enumerate(texts)]
    story = story_in(view, [], loose)
    observe(view, story, [WORDS])
    return story


def _of_texts(view: View, was: str, now: str, earlier: int, later: int) -> list[Reliance]:
    # Both texts are read afresh and alike, so that only their wording can make them differ.
    both = _story(view, was, now)
    old, new = (lines_of(both, part.load()) for part in both.parts[-2:])
    story, keys = replace(both, parts=both.parts[:-2]), [each.id for each in view.chapters]
    before = Words("\n".join(map(view.text, keys[:earlier])), view.language)
    return _relying(view, story, list(Edit(Shifts(story), old, new, before).changes()), keys[later:])


def _established(view: View, story: Story, reading: Reading, keys: Iterable[str]) -> tuple[str, Line] | None:
    """The first of the sentences that fit best."""
    best, found = 0.0, None
    for key in keys if reading.establishes else ():
        text = Words(view.text(key), view.language)
        if reading.establishes and any(shift.may_hold(text) for shift in reading.shifts):
            for line in lines_of(story, story.leaf(key)):
                if (fit := reading.establishes(line)) > best:
                    best, found = fit, (key, line)
    return found


def _relying(
    view: View, story: Story, changes: Sequence[Change], keys: Sequence[str], offset: int = 0
) -> list[Reliance]:
    """In these chapters, and in the first of them from the offset on."""
    found: list[Reliance] = []
    listed: Counter[str] = Counter()
    chapters: Counter[str] = Counter()
    for key in keys:
        text = Words(view.text(key), view.language)
        live = [c for c in changes if listed[c.shift.reason] < c.shift.most and c.shift.may_hold(text)]
        lines = lines_of(story, story.leaf(key)) if live else []
        here: Counter[str] = Counter()
        for strength, line, change in _weighed(live, [each for each in lines if each.start >= offset]):
            reason = change.shift.reason
            if here[reason] < _MOST_IN_CHAPTER and listed[reason] < change.shift.most:
                here[reason] += 1
                listed[reason] += 1
                found.append(
                    Reliance(
                        at=view.cite(key, line.start, line.end),
                        before=change.before,
                        after=change.after,
                        reason=reason,
                        strength=round(strength - _FADE * chapters[reason], 2),
                    )
                )
        chapters.update(here.keys())
        offset = 0
    return sorted(found, key=lambda each: -each.strength)[:_MOST]


def _weighed(changes: Sequence[Change], lines: Iterable[Line]) -> list[tuple[float, Line, Change]]:
    """Each sentence with the change that it rests on most, strongest first."""

    def resting() -> Iterator[tuple[float, Line, Change]]:
        for line in lines:
            weights = [change.shift.weigh(line) for change in changes]
            if (weight := max(weights)) > 0:
                yield weight, line, changes[weights.index(weight)]

    return sorted(resting(), key=lambda each: -each[0])
