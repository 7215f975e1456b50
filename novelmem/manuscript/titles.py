"""Chapters that have a title alone, with no number and no heading style: only their look sets them apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from novelmem.manuscript.layout import Layout
from novelmem.manuscript.prose import ends_sentence, is_title
from novelmem.manuscript.records import Block
from novelmem.manuscript.wording import HAN, ORNAMENT, plain_key, unbracketed, undecorated

_SHORTEST_BODY = 200  # bytes; under this, the lines are a list, a poem or the speakers of a play
_ORNAMENTED = re.compile(rf"(?![*_—–―-]){ORNAMENT}|【[^【】]*】$|\[[^\[\]:]*\]$")
_LOOKS = (
    "listed",
    "serial",
    "capitals apart",
    "display apart",
    "bold",
    "display",
    "capitals",
    "apart",
    "ornamented",
    "short",
    "numeral",
)


def unmarked_titles(layout: Layout) -> list[list[int]]:
    """Each set of lines that look alike and could be the chapters' titles, the likeliest first."""
    blocks = layout.blocks
    shaped = [
        i
        for i, block in enumerate(blocks)
        if not block.level and i not in layout.matter and _is_shaped(block)
    ]
    known = set(shaped)
    opening = [index for index in shaped if not blocks[index].listed and _opens_text(layout, index, known)]
    openers = set(opening)
    listed = {_key(blocks[index].text) for index in shaped if index not in openers}
    groups: dict[str, list[int]] = defaultdict(list)
    for index in opening:
        label = layout.labels.get(index)
        if label is None or not label.sure or (label.numeral and label.title):
            for look in _looks(layout, index, listed):
                groups[look].append(index)
        elif label.numeral:
            groups["numeral"].append(index)  # numbers that count down, or skip
    found = [(look, _first_lines(layout, groups[look])) for look in _LOOKS]
    plausible = [members for look, members in found if _is_plausible(layout, members, look)]
    best = max(map(layout.spread, plausible), default=0.0)
    return sorted(plausible, key=lambda members: layout.spread(members) < 0.85 * best)


def _is_shaped(block: Block) -> bool:
    """A line that is set off may ask or exclaim, where one that isn't would be prose."""
    if len(block.text) <= 100 and (block.display or block.apart or _ORNAMENTED.match(block.text)):
        words = unbracketed(undecorated(block.text))
        if HAN.search(words) or block.text.startswith("["):
            return is_title(words.rstrip("？！?!"))
    return is_title(block.text)


def _key(text: str) -> str:
    return re.sub(r"[\W\d]+$", "", plain_key(text))


def _opens_text(layout: Layout, index: int, shaped: set[int]) -> bool:
    """Whether prose follows, at once or after a line such as a place or a date."""
    for after in range(index + 1, min(index + 3, len(layout.blocks))):
        text = layout.blocks[after].text
        if after not in shaped and after not in layout.matter:
            return (
                len(text) > 100 or ends_sentence(text) or after in layout.labels or text.endswith((":", "："))
            )
        if _looks(layout, after, set()) >= _looks(layout, index, set()):
            return False
    return False


def _looks(layout: Layout, index: int, listed: set[str]) -> set[str]:
    block = layout.blocks[index]
    text = block.text
    looks = {
        "listed": _key(text) in listed,
        "serial": bool(re.match(r"\W{0,2}\d{1,3}[.-]\d{1,3}\b", text)),
        "ornamented": bool(_ORNAMENTED.match(text)),
        "capitals": text.isupper() and not re.search("[\u4e00-\u9fff]", text),
        "bold": text.startswith("**") and text.endswith("**"),
        "display": block.display,
        "apart": block.apart or index == 0,
        "short": len(text) <= 60 and not ends_sentence(text.rstrip("?*")) and "\n" not in text,
    }
    looks |= {f"{look} apart": looks[look] and looks["apart"] for look in ("capitals", "display")}
    return {look for look, has in looks.items() if has}


def _first_lines(layout: Layout, members: list[int]) -> list[int]:
    """Drops the line under a title, and the book's own title above the first chapter's."""

    def kept() -> Iterator[int]:
        for position, index in enumerate(members):
            if position == 0 and len(members) > 1 and layout.between(index, members[1]) < 60:
                continue
            if position < 2 or layout.between(members[position - 1], index):
                yield index

    return list(kept())


def _is_plausible(layout: Layout, members: list[int], look: str) -> bool:
    if len(members) < (3 if look in ("short", "listed", "ornamented", "numeral") else 2):
        return False
    repeats = Counter(layout.blocks[index].text for index in members).most_common(1)[0][1]
    # Narrators' names head chapters again and again, but so do the speakers of a play.
    shortest = _SHORTEST_BODY * (
        5
        if repeats > 2 or look in ("ornamented", "numeral") or (look == "short" and len(members) > 30)
        else 1
    )
    room = max(300, min(0.2, 1 / len(members)) * layout.total, 0.03 * layout.total)
    opens = layout.before(members[0]) <= room or _follows_prologue(layout, members)
    return opens and layout.usual_body(members) >= shortest and layout.spread(members) >= 0.25


def _follows_prologue(layout: Layout, members: list[int]) -> bool:
    """Whether the first title is about a chapter's length after a prologue or a preface."""
    openings = [
        index
        for index, label in layout.labels.items()
        if index < members[0] and label.sure and label.kind in ("prologue", "preface")
    ]
    return bool(openings) and layout.between(openings[-1], members[0]) <= 2 * layout.usual_body(members)
