"""The one `get`: any memory by its id, or a range of lines of a chapter or a research file."""

from novelmem.errors import InputError
from novelmem.folder.notes import canonical_id
from novelmem.records import Memory
from novelmem.stores.view import View


def get(view: View, key: str, lines: tuple[int, int] | None) -> Memory:
    rows = view.entries(id=[key, canonical_id(key)])
    if rows and lines is None:
        return view.memory(rows[0])
    origin = rows[0].origin if rows else _origin(view, key)
    text, opening = view.text(origin), view.origins[origin].line
    held = text.split("\n")
    first, last = lines or (opening, opening + len(held) - 1)
    if first > last or last < opening or first >= opening + len(held):
        raise InputError(
            f"The text of {key} is on lines {opening} to {opening + len(held) - 1}. Ask within those."
        )
    skipped = max(0, first - opening)
    start = sum(len(line) + 1 for line in held[:skipped])
    wanted = "\n".join(held[skipped : last - opening + 1])
    source = view.cite(origin, start, start + len(wanted))
    kind = view.origins[origin].kind
    store = rows[0].store if kind in ("note", "block") else "resource"
    return Memory(id=origin, store=store, kind=kind, chapter=source.chapter, text=wanted, source=source)


def _origin(view: View, key: str) -> str:
    point = view.snapshot.contents.find(key)
    for origin in view.origins.values():
        if origin.kind == "chapter" and origin.first == point:
            return str(origin.key)
        if origin.kind == "research" and key in (origin.key, origin.path, origin.path.partition("/")[2]):
            return str(origin.key)
    raise InputError(
        f"Nothing has the id “{key}” by that point in the book. "
        "Give an id that `novelmem search` printed, a chapter, or a file in resources/."
    )
