"""Makes a labelled book of any manuscript, with errors and decoys drawn from what the memory knows of it."""

import math
import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, Literal

from novelmem import Book, CastMember, Fact, InputError, Source
from novelmem.folder.founding import load_manuscript
from novelmem.folder.private import without_private
from novelmem.language.numerals import to_chinese
from novelmem.text import bare, has_han
from novelmem_eval.labelled import Evidence, Labelled, Planted
from novelmem_eval.shelf import Shelf

CAUTION = (
    "These errors were made from facts that the memory already holds, in plain stock sentences. Real errors "
    "are harder: they also go against facts that it never found, so expect fewer of them to be caught."
)
_CATEGORIES = {
    "dead": "life",
    "eyes": "appearance",
    "hair": "appearance",
    "age": "number",
    "kin": "relation",
    "gone": "item",
    "destroyed": "item",
    "name": "name",
}
_FEATURES = {"eyes": "eyes", "眼睛": "eyes", "hair": "hair", "头发": "hair"}
_FAMILY = ("father", "mother", "brother", "sister", "son", "daughter", "wife", "husband", "uncle", "aunt")
_SPEECH = re.compile(r'“[^“”]*”|"[^"]*"|「[^「」]*」')
_UNFINISHED = re.compile(r'[“"「‘]|^\s*[#>\']')
_CAST = 60
_KNOWN_NAME = 5  # mentions
_ANCHOR = 60  # characters


@dataclass(frozen=True)
class Opening:
    """A fact, and what a later sentence could say against it."""

    wording: str
    source: Source
    name: str
    value: str = ""
    truth: str = ""
    other: str = ""
    until: float = math.inf  # the chapter of the death, after which even a decoy would be an error


@cache
def _wordings(code: str) -> Any:
    return tomllib.loads((files("novelmem_eval") / "planting.toml").read_text(encoding="utf-8"))[code]


def plant(source: Path, shelf: Shelf, errors: int, decoys: int, seed: int, heading: str | None) -> Labelled:
    """The source is only read. Its chapters are numbered from 1 as they come, without their private parts."""
    manuscript, code = load_manuscript(source, heading, None)
    texts = [without_private(section.body) for section in manuscript.sections]
    clean = Labelled(source.resolve().stem, dict(enumerate(filter(bare, texts), 1)))
    if len(clean.chapters) < 2:
        raise InputError(
            f"{source} has one chapter, and an error needs an earlier one. Check `import --dry-run`."
        )
    chance = random.Random(seed)
    openings = list(_openings(shelf.book(clean.name, clean.chapters), clean, code, chance))
    anchors = {number: _anchors(text) for number, text in clean.chapters.items()}
    cases: list[Planted] = []
    kinds: tuple[tuple[Literal["error", "decoy"], int], ...] = (("error", errors), ("decoy", decoys))
    for kind, count in kinds:
        made = (_case(kind, each, code, anchors, chance) for each in _in_turn(openings, chance))
        cases += [case for _, case in zip(range(count), filter(None, made), strict=False)]
    if not any(case.kind == "error" for case in cases):
        raise InputError(f"The memory found no fact or name in {source} to go against. Try a longer text.")
    numbered = [case.model_copy(update={"id": f"p{at:02}"}) for at, case in enumerate(cases, 1)]
    return replace(clean, planted=numbered)


def _in_turn(openings: Sequence[Opening], chance: random.Random) -> Iterator[Opening]:
    """One of each category, and round again. A fact is used once, since a slip that recurs is one finding."""
    groups = defaultdict(list)
    for opening in chance.sample(openings, len(openings)):
        groups[_CATEGORIES[opening.wording]].append(opening)
    return filter(None, chain.from_iterable(zip_longest(*groups.values())))


def _case(
    kind: Literal["error", "decoy"],
    opening: Opening,
    code: str,
    anchors: dict[int, list[str]],
    chance: random.Random,
) -> Planted | None:
    told = opening.source.chapter or 0
    if not (later := [number for number, free in anchors.items() if told < number < opening.until and free]):
        return None
    words, chapter = _wordings(code), chance.choice(later)
    category, wordings = (
        (_CATEGORIES[opening.wording], words[opening.wording])
        if kind == "error"
        else chance.choice(list(words["decoys"][opening.wording].items()))
    )
    return Planted(
        kind=kind,
        category=category,
        chapter=chapter,
        after=anchors[chapter].pop(chance.randrange(len(anchors[chapter]))),
        insert=chance.choice(wordings).format(**vars(opening)),
        evidence=[Evidence(chapter=told, quote=opening.source.quote)],
    )


def _anchors(text: str) -> list[str]:
    """The ends of paragraphs that close in narration, so that no sentence lands inside someone's speech."""
    paragraphs = re.split(r"\n+" if has_han(text) or "\n\n" not in text.strip() else r"\n\s*\n", text)
    told = (each.strip() for each in paragraphs if not _UNFINISHED.search(_SPEECH.sub("", each)))
    ends = (each.split("\n")[-1][-_ANCHOR:].lstrip() for each in told if each.endswith((".", "。")))
    return [end for end in ends if len(bare(end)) >= 5 and text.count(end) == 1]


def _openings(book: Book, clean: Labelled, code: str, chance: random.Random) -> Iterator[Opening]:
    cast, whole, seen = book.cast()[:_CAST], "\n".join(clean.chapters.values()), set()
    sheets = [book.sheet(member.name) for member in cast]
    facts = (fact for sheet in sheets for fact in reversed(sheet.facts))
    deaths = {f.subject: f.source.chapter or 0 for f in facts if (f.attribute, f.value) == ("life", "dead")}

    def while_alive(opening: Opening) -> Opening:
        until = min(deaths.get(name, math.inf) for name in (opening.name, opening.other))
        return opening if opening.wording == "dead" else replace(opening, until=until)

    for member, sheet in zip(cast, sheets, strict=True):
        for fact in (*sheet.facts, *sheet.relations, *sheet.belongings):
            # A tie between two people is on both their sheets.
            key = frozenset(
                (fact.subject, fact.value)
                if fact.attribute == "kin"
                else (fact.subject, fact.aspect, fact.attribute)
            )
            settled = fact.current and fact.mode == "narrated" and fact.source.chapter and key not in seen
            if settled and (opening := _against(fact, _wordings(code), code, chance)):
                seen.add(key)
                yield while_alive(opening)
        known = member.kind == "person" and member.mentions >= _KNOWN_NAME
        if known and (wrong := [name for name in _misspelt(member, code) if name not in whole]):
            yield while_alive(Opening("name", member.source, member.name, chance.choice(wrong), member.name))


def _against(fact: Fact, words: Any, code: str, chance: random.Random) -> Opening | None:
    opening = Opening("", fact.source, fact.subject, truth=fact.value)
    if (fact.attribute, fact.value) in (("life", "dead"), ("state", "destroyed")):
        return replace(opening, wording=fact.value)
    if (fact.attribute, fact.aspect) == ("holds", "gone"):
        return replace(opening, wording="gone", value=fact.value)
    if fact.attribute == "appearance" and (feature := _FEATURES.get(fact.aspect)):
        colours = words["eye_colours" if feature == "eyes" else "hair_colours"]
        return _recoloured(replace(opening, wording=feature), colours, chance)
    if fact.attribute == "age" and fact.value.isdecimal() and (age := int(fact.value)) >= 10:
        younger = age - chance.randint(3, max(3, age // 3))  # growing older would be no error
        return replace(opening, wording="age", value=to_chinese(younger) if code == "zh" else str(younger))
    if (
        fact.attribute == "kin"
        and fact.aspect in _FAMILY
        and (has_han(fact.value) or fact.value[:1].isupper())
    ):
        return replace(opening, wording="kin", value=chance.choice(words["relatives"]), other=fact.value)
    return None


def _recoloured(opening: Opening, colours: Sequence[Sequence[str]], chance: random.Random) -> Opening | None:
    """Each colour comes with the words that could mean it. “Bright eyes” go against no colour."""
    others = [shades[0] for shades in colours if not any(shade in opening.truth.lower() for shade in shades)]
    return replace(opening, value=chance.choice(others)) if 0 < len(others) < len(colours) else None


def _misspelt(member: CastMember, code: str) -> Iterator[str]:
    """With one vowel changed, or one character for another of the same sound."""
    name = member.name
    if code == "zh":
        if len(name) > 1:
            yield from (name[:-1] + other for other in _homophones(name[-1]))
        return
    swaps, surname = _wordings(code)["swaps"], name.rfind(" ") + 1
    for at in range(surname + 1, len(name) if len(name) - surname > 4 else 0):
        if name[at] in swaps:
            yield name[:at] + swaps[name[at]] + name[at + 1 :]


def _homophones(character: str) -> list[str]:
    return [other for other in _sounds().get(_sound(character), ()) if other != character]


def _sound(character: str) -> str:
    from pypinyin import Style, lazy_pinyin

    return str(lazy_pinyin(character, Style.TONE3)[0])


@cache
def _sounds() -> dict[str, list[str]]:
    """The 3,755 common characters, which are the first level of GB 2312."""
    codes = bytes(byte for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    found = defaultdict(list)
    for character in codes[:-10].decode("gb2312"):
        found[_sound(character)].append(character)
    return found
