"""The author's rulings on names. Each is an entry of MEMORY.md, so `forget` undoes it."""

from collections.abc import Sequence

from novelmem.author.remembering import chapter_fields
from novelmem.errors import InputError
from novelmem.folder.layout import Folder
from novelmem.folder.notebook import editing_notes
from novelmem.language.phrases import listed, phrase
from novelmem.reading.rulings import VERBS, Verb
from novelmem.records import Address
from novelmem.stores.view import View
from novelmem.text import bare, one_line


def write_ruling(folder: Folder, view: View, verb: Verb, typed: Sequence[str], since: Address | None) -> str:
    if verb not in VERBS:
        raise InputError(f"A ruling is one of {', '.join(VERBS)}, not “{verb}”.")
    typed = [one_line(name) for name in typed]
    if not all(map(bare, typed)) or len(set(typed)) < (2 if verb in ("merge", "rename") else 1):
        raise InputError(
            f"`cast {verb}` needs {'two different names' if verb in ('merge', 'rename') else 'a name'}."
        )
    if verb == "rename":
        bearer, other = view.cast.named(typed[0]), view.cast.find(typed[1])
        if other and other != bearer:
            raise InputError(
                f"“{typed[1]}” is already the name of another. If they are one, use `cast merge`."
            )
        names = [_spelling(view, typed[0], False), typed[1]]
    else:
        names = [_spelling(view, name, verb == "merge") for name in typed]
    if verb == "split" and len(view.cast.named(names[0]).names) <= len(names):
        raise InputError(
            f"“{names[0]}” has no other name to be parted from. Give only the names that are someone else's."
        )
    fields, pins = chapter_fields(view.snapshot.contents, {"from": since})
    words = phrase(
        view.language, f"ruling_{verb}", names=listed(view.language, names), first=names[0], last=names[-1]
    )
    with editing_notes(folder) as notebook:
        return notebook.add("DEC", words, {verb: names, **fields}, pins)


def _spelling(view: View, typed: str, any_words: bool) -> str:
    """As the text spells it. A merge may bring in a name that the reader missed."""
    if typed in view.cast.bearer:
        return typed
    if (
        any_words
        and not view.cast.find(typed)
        and any(typed in view.text(chapter.id) for chapter in view.chapters)
    ):
        return typed
    bearer = view.cast.named(typed)
    return next((name for name in bearer.names if bare(name) == bare(typed)), bearer.names[0])
