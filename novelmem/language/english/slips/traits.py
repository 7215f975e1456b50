"""The colour, material, side and shape of things, in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import Detail, value_table
from novelmem.language.english.slips.nouns import head_of, lowered, noun_phrase
from novelmem.language.english.slips.stems import stem
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_VALUES = value_table(map(str.split, word_list("english", "slips/trait_values")))
_CHANGEABLE = frozenset(map(head_of, word_list("english", "slips/trait_changeable")))
_SOLIDS = frozenset(
    head_of(word)
    for name in (
        "claim_belongings",
        "claim_buildings",
        "claim_portables",
        "claim_animals",
        "slips/trait_solids",
    )
    for word in word_list("english", name)
)
_NOUNS = ("gem", "breed")
_APART = ("colour", "material")
_OF = re.compile(r"\bof (?:[a-z]+ )?$")
_WORD = re.compile(r"[a-z]+")
_DEFINITE = re.compile(
    r"(?:\b(?:the|th[eo]se|that|this|his|her|its|their|my|our|your)|'s) "
    r"(?:(?!(?:an?|of|in|and|with|to) )[a-z]+,?[ -]){0,3}$"
)
_MIXED = re.compile(r"(?:,| and| or|-and)?[ -]([a-z]+)")
_MIXED_BEFORE = re.compile(r"([a-z]+)(?:(?:,| and| or|-and)[ -]|-)$")
_LINKED = re.compile(
    r"\b(?P<noun>[a-z]+)(?: (?:of|in|on|at) (?:the|his|her|their|its) [a-z]+)?(?:,? (?:which|that))?"
    r"(?P<verb> (?:was|were|is|are|had been|has been)(?: all| still)?(?: painted| made of| built of| of| carved from)?"
    r"|,? (?:painted|made of|built of|carved from|set with|studded with)| of| (?:faced|faces|facing"
    r"|lay to the|lies to the))"
    r"(?: an?)?(?: (?:very|fine|solid|pure|plain|bright|dark|pale|deep|old|polished|heavy|dull))* $"
)
_PART = re.compile(
    r"-(?:rimmed|handled|hilted|bound|mounted|covered"
    r"|lined|topped|tipped|plated|framed|backed|trimmed|mouthed|hafted|headed|painted|coloured|colored|hand)\b"
)
_NO_TRAIT = re.compile(r"-[a-z]+ed\b| (?:with|as)\b")
_FOLLOWS = re.compile(
    r"(?:clos|tight|high|low|near)er|tight|close|open|shut|aside|ajar|wide|free|loose|high|home|first"
)
_FRESH = re.compile(
    r"\ban? (?:[a-z-]+,? ){0,2}(?:[a-z]+ of )?"
    r"(?:(?<= of )(?:(?!(?:the|th[eo]se|that|this|his|her|its|their|my|our|your) )[a-z-]+,? ){1,2})?$"
)  # a red coat, a sheet of lined blue paper
_ARTICLE = re.compile(r"(?:\b(?:the|an?|his|her|its|their|my|our|your)|'s) $")


def details(leaf: Leaf) -> Iterator[Detail]:
    text = leaf.kept(lowered)
    for word in _WORD.finditer(text):
        if word[0] in _VALUES and not _is_named(leaf, word):
            before = text[max(0, word.start() - 60) : word.start()]
            for kind, value in _VALUES[word[0]].items():
                if not _is_mixed(kind, _MIXED.match(text, word.end()), _MIXED_BEFORE.search(before[-20:])):
                    yield from _trait(Detail(kind, "", value, *word.span()), text, before)


def _is_named(leaf: Leaf, word: re.Match[str]) -> bool:
    """Mr. Brown and the Red Lion have no colour. The North Tower has a side, but so may a South Tower."""
    return (
        leaf.page.text[word.start()].isupper()
        and word.start() > 0
        and bool(leaf.spans.mentions_in(max(0, word.start() - 12), word.end()))
    )


def _is_mixed(kind: str, *neighbours: re.Match[str] | None) -> bool:
    return any(each and kind in _VALUES.get(each[1], ()) for each in neighbours)


def _nouns(text: str, end: int, before: str) -> list[re.Match[str]]:
    listed = text.startswith(", ", end) and _ARTICLE.search(before)  # a brown, battered stick
    nouns = noun_phrase(text, end + bool(listed))
    if nouns and "material" in _VALUES.get(nouns[-1][0], ()) and _OF.search(before):  # a case of red leather
        return []
    if nouns and text.startswith(" of ", nouns[-1].end()) and nouns[-1][0] in ("pair", "suit", "set"):
        nouns = noun_phrase(text, nouns[-1].end() + 3)
    while nouns[1:] and head_of(nouns[-2][0]) in _SOLIDS and _FOLLOWS.fullmatch(nouns[-1][0]):
        nouns.pop()
    return nouns


def _trait(detail: Detail, text: str, before: str) -> Iterator[Detail]:
    part = _PART.match(text, detail.end)
    if (not part and _NO_TRAIT.match(text, detail.end)) or (
        detail.kind == "hand" and not _ARTICLE.search(before)
    ):
        return
    nouns = [] if detail.kind == "breed" else _nouns(text, part.end() if part else detail.end, before)
    if nouns:
        qualifier = stem(nouns[-2][0]) if nouns[1:] and nouns[-2][0] not in _VALUES else ""
        detail = detail._replace(head=head_of(nouns[-1][0]), end=nouns[-1].end(), qualifier=qualifier)
        if qualifier and detail.kind == "side":  # the east gable room is in the east gable
            yield detail._replace(head=head_of(nouns[-2][0]), qualifier="")
    elif detail.kind not in ("hand", "breed") and (linked := _LINKED.search(before)):
        if linked["verb"] == " of" and detail.kind in ("side", "shape"):
            return
        if not stem(linked["noun"]) and linked["noun"] not in ("it", "they"):
            return
        detail = detail._replace(head=head_of(linked["noun"]), start=detail.start - len(linked[0]))
        before = before[: linked.start()]
    elif detail.kind in _NOUNS:
        yield detail._replace(definite=bool(_DEFINITE.search(before)), fresh=bool(_FRESH.search(before)))
        return
    else:
        if detail.kind in _APART:  # its noun is somewhere near
            yield detail._replace(loose=True)
        return
    solid = detail.head in _SOLIDS and (detail.head not in _CHANGEABLE or detail.kind == "material")
    if solid or detail.head not in _CHANGEABLE:
        yield detail._replace(
            fresh=bool(_FRESH.search(before)),
            definite=bool(_DEFINITE.search(before)) or not detail.head,
            loose=not solid or detail.kind == "hand",
        )
