"""Adds a note to MEMORY.md, merges it with a near twin, and finds what it clashes with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from novelmem.errors import InputError
from novelmem.folder.contents import Contents
from novelmem.folder.credentials import looks_like_credential
from novelmem.folder.files import read_text
from novelmem.folder.finding_rulings import withdraw
from novelmem.folder.layout import Folder
from novelmem.folder.notebook import editing_notes
from novelmem.folder.notes import Entry, parse_notes
from novelmem.folder.private import without_private
from novelmem.index.terms import terms_of
from novelmem.language.wordlists import cues
from novelmem.records import STORES, Address, Note, Remembered, Source
from novelmem.stores.router import prefix_for, route
from novelmem.stores.semantic import interval_of, intervals
from novelmem.stores.vault import is_unrevealed
from novelmem.stores.view import Row, View
from novelmem.text import bare

LONGEST_NOTE = 20_000
_BOUNDS = ("from", "until", "reveal")


@dataclass(frozen=True)
class Wish:
    """A note as the author gave it."""

    text: str
    chapters: dict[str, Address | None]  # from, until, reveal
    lists: dict[str, Sequence[str]]  # known by, tags, stores


def note_of(entry: Entry) -> Note:
    since, until, reveal = (entry.fields.get(name) for name in _BOUNDS)
    return Note(
        id=entry.id,
        text=entry.text,
        line=entry.line,
        stores=["semantic"] if entry.is_ruling else route(entry),
        tags=entry.values("tags"),
        keys=entry.values("keys"),
        since=since,
        until=until,
        reveal=reveal,
        known_by=entry.values("known by"),
        retired=entry.retired,
    )


def list_notes(folder: Folder) -> list[Note]:
    return [note_of(entry) for entry in parse_notes(read_text(folder.notes))]


def chapter_fields(
    contents: Contents, chapters: dict[str, Address | None]
) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The fields that name chapters, and the ids of those that are written, which outlast a renumbering."""
    fields, pins, points = {}, {}, {}
    for name, address in chapters.items():
        if address is None:
            continue
        point = contents.find(address)
        if point is None:
            raise InputError(
                f"“{name} {address}” names no chapter. Give a number, or an address from `novelmem chapters`."
            )
        points[name], fields[name] = point, [str(address).strip()]
        if point == int(point) and point < len(contents.chapters):
            chapter = contents.chapters[int(point)]
            fields[name], pins[chapter.address] = [chapter.address], chapter.id
    if points.get("from", 0) > points.get("until", float("inf")):
        raise InputError("The note would end before it begins. Make --until the later chapter.")
    return fields, pins


def write_note(folder: Folder, contents: Contents, wish: Wish) -> tuple[str, bool]:
    """The note's id, and whether it was merged into an entry that was there."""
    _check(wish)
    fields, pins = chapter_fields(contents, wish.chapters)
    fields |= {name: list(values) for name, values in wish.lists.items() if values}
    draft = Entry(
        0, 0, (), text=without_private(wish.text).strip(), fields={k: ", ".join(v) for k, v in fields.items()}
    )
    stores = route(draft)
    with editing_notes(folder) as notebook:
        twin = next((entry for entry in notebook.entries if _is_twin(entry, draft)), None)
        if twin is None or draft.text != wish.text.strip():
            return notebook.add(prefix_for(stores), wish.text, fields | {"stores": stores}, pins), False
        news = {}
        for name, values in fields.items():
            if unknown := [value for value in values if value not in twin.values(name)]:
                news[name] = [*twin.values(name), *unknown] if name in ("known by", "stores") else unknown
        notebook.amend(twin, news, pins if news else {})
        return twin.id, True


def _check(wish: Wish) -> None:
    if not bare(without_private(wish.text)):
        raise InputError("The note has no words outside <private> tags, so there is nothing to remember.")
    if len(wish.text) > LONGEST_NOTE:
        raise InputError(f"A note holds at most {LONGEST_NOTE:,} characters. Put a long text in resources/.")
    if any(
        map(
            looks_like_credential, [wish.text, *(value for values in wish.lists.values() for value in values)]
        )
    ):
        raise InputError(
            "That looks like a key or a password, so it wasn't saved. "
            "If it belongs to the story, type it into MEMORY.md yourself."
        )
    if unknown := [store for store in wish.lists.get("stores", ()) if store not in STORES]:
        raise InputError(f"There is no store “{unknown[0]}”. The stores are {', '.join(STORES)}.")


def _is_twin(old: Entry, new: Entry) -> bool:
    """The same words but for those that carry no meaning. One changed name, figure or “not” makes a new note."""
    # A reveal may be added, or the old entry would go on telling the secret.
    bounds = [name for name in _BOUNDS if name in new.fields and (name in old.fields or name != "reveal")]
    bounds_differ = any(old.fields.get(name) != new.fields[name] for name in bounds)
    if old.retired or bounds_differ or old.is_ruling:
        return False
    return _gist(old.text) == _gist(new.text)


def _gist(text: str) -> tuple[str, list[str]]:
    figures = re.findall(r"[-−$£€¥]*\d[\d.,:/]*(?<=\d)%?|\ba (?:few|little)\b", text.casefold())
    return bare(cues("note_filler").sub("", text)), figures


def clashes_of(view: View, key: str) -> list[Source]:
    """The entries and sentences that say otherwise than a note, within the chapters that it holds for."""
    origin = view.snapshot.generation.origins.get(key)
    if origin is None or origin.first > origin.last:
        return []
    view = View(view.snapshot, max(origin.first, min(origin.last, view.point)), secrets=True)
    own = [interval_of(view, row) for row in view.entries("fact", origin=[key])]
    found = [
        view.source(other.row)
        for other in intervals(view)
        if other.row.origin != key
        and (other.current or (other.until is not None and other.until.origin == key))
        and any(fact.excludes(other) for fact in own)
        # A note that holds from a later chapter tells of a change.
        and not (other.changeable and view.origins[other.row.origin].first < origin.first)
    ]
    note = view.entries("note", origin=[key])[0]
    found += [view.source(row) for row in view.entries("note") if row.origin != key and _corrects(note, row)]
    return list(dict.fromkeys(found))


def without_secrets(view: View, remembered: Remembered) -> Remembered:
    """For a writer, who mustn't learn a secret from the note that clashes with it."""
    clashes = [source for source in remembered.clashes if not is_unrevealed(view, source)]
    return remembered.model_copy(update={"clashes": clashes})


def _corrects(new: Row, old: Row) -> bool:
    """The same sentence about the same people, with a word or two changed."""
    ours, theirs = (terms_of(row.text, common=True)[:200] for row in (new, old))
    alike = ours[:1] == theirs[:1] and SequenceMatcher(None, ours, theirs).ratio() >= 0.72
    return alike and new.data["names"] == old.data["names"]


def retire_note(folder: Folder, key: str) -> Note:
    with editing_notes(folder) as notebook:
        entry = notebook.entry(key)
        withdraw(notebook, entry)
    return note_of(entry).model_copy(update={"retired": True})
