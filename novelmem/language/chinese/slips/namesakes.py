"""Which two Chinese names may be one.

The reader passes over a name that comes once, so the text is searched for each known name with one character changed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import add

from novelmem.continuity.excuses import sentence_at
from novelmem.continuity.roll import (
    MOST,
    MUCH,
    RARE,
    SOME,
    VERY_MUCH,
    Entry,
    Roll,
    Suspicion,
    by_label,
    labelled,
)
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Story
from novelmem.language.chinese.names.dictionary import frequency, word_edges
from novelmem.language.chinese.names.script import HAN, fold
from novelmem.language.chinese.names.spelling import character_odds, given_odds, surname_odds, surname_of
from novelmem.language.chinese.names.vocabulary import ENDINGS, NEVER, SURNAMES, TITLES
from novelmem.language.chinese.slips.census import FEW, Census, is_landmark
from novelmem.language.chinese.slips.lookalikes import lookalikes
from novelmem.language.wordlists import word_list

COURTESY = "字"  # opens the label of a courtesy name, before its owner
CALLED = "叫"  # the label of a name that the text gives in so many words
KINDS = {noun: line.split()[0] for line in word_list("chinese", "slips/named_kinds") for noun in line.split()}
_AFTER_NAME = re.compile("、|[曰道说說]：")
_OPENING = re.compile(rf"(?:^|[^{HAN}]|[猫狗犬马鹰狐驴])([{HAN}]{{2}})")
_UNUSUAL_WORD = 100
_EVERYDAY = 20_000  # a character that is a word this often is part of the sentence
_NUMBERS = frozenset("二三四五六七八九")


class _Names(Census):
    @cached_property
    def _long(self) -> dict[str, list[tuple[str, int]]]:
        """Each name of three characters or more with the place that may differ, under two that then stay."""
        found = defaultdict(list)
        for name in filter(self.is_credible, self.roll):
            for at in range(len(name) if 2 < len(name) < 7 else 0):
                pair = name[1:3] if at == 0 else name[0] + name[2] if at == 1 else name[:2]
                found[pair].append((name, at))
        return found

    @cached_property
    def _short(self) -> dict[str, list[str]]:
        """The misspellings of names of two characters."""
        found = defaultdict(list)
        for name in self.roll:
            if (
                len(name) == 2
                and self.kind.get(name) == "person"
                and name[0] in SURNAMES
                and self.settled(name)
                and self.is_credible(name)
            ):
                for each in lookalikes(name[0]) & SURNAMES:
                    found[each + name[1]].append(name)
                for each in lookalikes(name[1]):
                    found[name[0] + each].append(name)
        return found

    def _variants_in(self, key: str, text: str) -> Iterator[tuple[str, str, int]]:
        leaf = self.story.leaf(key)
        letters = list(text)
        for each in leaf.page.mentions:
            name = fold(each.name)
            if each.how == "name" and len(name) > 2 and name in self.roll and self.settled(name):
                letters[each.start : each.end] = " " * (each.end - each.start)
        text = "".join(letters)
        pairs = set(map(add, text, text[1:]))
        for odd in sorted(pairs & self._short.keys()):
            yield from ((odd, name, at.start()) for at in re.finditer(odd, text) for name in self._short[odd])
        for pair in sorted(pairs.union(map(add, text, text[2:])) & self._long.keys()):
            for name, at in self._long[pair]:
                head, tail = name[:at], name[at + 1 :]
                found = -1
                while (found := text.find(head or tail, found + 1)) >= 0:
                    start = found - (not head)
                    odd = text[max(0, start) : start + len(name)]
                    if odd != name and len(odd) == len(name) and odd.endswith(tail):
                        yield odd, name, start

    def variants(self) -> Iterator[Suspicion]:
        found: dict[tuple[str, str], list[Spot]] = defaultdict(list)
        for part in self.story.parts:
            if part.key in self.story.checked:
                text = fold(self.story.leaf(part.key).page.text)
                yield from self._pets_in(part.key, text) if self._pets else ()
                for odd, name, start in self._variants_in(part.key, text):
                    found[odd, name].append(Spot(part.key, start, start + len(odd)))
        for (odd, name), spots in found.items():
            usual, known = self.roll[name], self.roll.get(odd)
            count = max(len(spots), known.count if known else 0)
            if count > max(RARE, min(2 * RARE, usual.count // 10)) or count > usual.count or frequency(odd):
                continue
            at = next(at for at in range(len(odd)) if odd[at] != name[at])
            if not re.fullmatch(f"[{HAN}]", odd[at]) or odd[at] in NEVER - _NUMBERS:
                continue
            alike = odd[at] in lookalikes(name[at])
            if self.kind.get(name) == "person":
                named = odd in self.kind or any(map(self._is_listed, spots))
                tie = self._tie_of_person(odd, usual, at, alike, named)
            else:
                tie = self._tie_of_landmark(odd, usual, at, alike)
            if tie is not None and (known or all(self._stands_alone(spot, at) for spot in spots)):
                yield Suspicion(
                    "misspelt" if alike else "renamed", known or Entry(odd, count, spots), usual, tie
                )

    def _tie_of_landmark(self, odd: str, usual: Entry, at: int, alike: bool) -> float | None:
        name = usual.name
        # 涿县 and 涿郡 are two places, and armies are named in series.
        if at == len(name) - 1 or name[-1] in ENDINGS["army"] or not (odd in self.kind or is_landmark(odd)):
            return None
        if alike or at:
            tie = 0 if usual.count > RARE else SOME
        else:
            tie = SOME if frequency(odd[:-1]) and frequency(name[:-1]) and name in self.kind else MOST
        return tie + self.crowding(name)

    def _tie_of_person(self, odd: str, usual: Entry, at: int, alike: bool, named: bool) -> float | None:
        """`named` is whether the odd one stands as a name does."""
        name, new, slight = usual.name, odd[at], usual.count <= RARE
        surname, crowding = surname_of(name), self.crowding(name)
        titled, likely = name[len(surname) :] in TITLES, character_odds(new) > 0
        if at < len(surname):
            if len(surname) > 1 or new not in SURNAMES or surname_odds(new) < 0:
                return None
            if alike and not (slight or titled or len(name) == 2):
                return 0
            return crowding + (MOST if titled and not alike else SOME)
        if titled or odd[len(surname) :] in TITLES:
            return None
        if new in _NUMBERS and name[at] in _NUMBERS:
            return SOME + crowding
        if len(name) == len(surname) + 1:
            # No one is called 李催, so where it stands as a name it is a slip. 张良 may be someone.
            if frequency(new) > _EVERYDAY and odd not in self.kind:
                return None
            if alike and named and not likely and surname and surname_odds(surname) > 2:
                return 0
            return crowding + (SOME if named else MUCH) if alike and (named or likely) else None
        if alike:
            return SOME + crowding if slight or not (likely or named) else 0
        # Where its last character differs, it may be a shorter name and the next word.
        clear = at < len(name) - 1 or not (frequency(name[:-1]) or name[:-1] in self.roll)
        if odd[-1] == odd[-2] or not (named or (likely and clear)):
            return None
        doubtful = usual.count == 1 or (surname and surname_odds(surname) < 1)
        return crowding + (MUCH if doubtful else SOME if slight else 0)

    def _is_listed(self, spot: Spot) -> bool:
        """Whether it stands where only a name does: in a row of names, or before a speech."""
        text = self.story.leaf(spot.origin).page.text
        return bool(_AFTER_NAME.match(text, spot.end))

    def _stands_alone(self, spot: Spot, at: int) -> bool:
        """Whether it begins and ends between words, and is no part of another name."""
        leaf, low = self.story.leaf(spot.origin), max(0, spot.start - 6)
        for each in leaf.spans.mentions_in(spot.start - 4, spot.end):
            changed = each.start <= spot.start + at < each.end
            if (
                each.how == "name"
                and each.end > spot.start
                and (changed or each.start < spot.start or each.end > spot.end)
            ):
                return False
        edges = word_edges(fold(leaf.page.text[low : spot.end + 6]) + "。")
        return {spot.start - low, spot.end - low} <= edges

    def roles(self) -> Iterator[Suspicion]:
        """A second courtesy name for one person, or a new name for the cat or the sword."""
        for label, entries in by_label(self.roll):
            for usual in entries[:1] if label.startswith(COURTESY) else ():
                for odd in entries[1:]:
                    yield Suspicion("misspelt", labelled(odd, label), labelled(usual, label), 0)
            if not label.startswith(COURTESY) and label != CALLED and len(entries) < 5:
                for odd in (each for each in entries if each.count <= RARE):
                    others = (
                        each for each in entries if odd.name not in each.name and each.name not in odd.name
                    )
                    yield from (Suspicion("renamed", odd, usual, MUCH) for usual in others)

    def landmarks(self) -> Iterator[Suspicion]:
        """A town or a firm under a wholly new name, in a book that has few of its sort."""
        sorts = defaultdict(list)
        for name, entry in self.roll.items():
            if (
                len(name) > 2
                and (name[3:] or name[2] in "镇村县庄峡")
                and self.kind.get(name) != "person"
                and is_landmark(name)
            ):
                sorts[name[2:]].append(entry)
        for entries in (each for each in sorts.values() if len(each) <= FEW):
            for odd in (each for each in entries if each.count == 1 and not frequency(each.name)):
                known = (each for each in entries if each.count > 1 and each.name in self.kind)
                yield from (Suspicion("renamed", odd, usual, VERY_MUCH) for usual in known)

    def halves(self) -> Iterator[Suspicion]:
        """Two short names with a character in common, where the text gives the later in so many words."""
        groups = defaultdict(list)
        for name, entry in self.roll.items():
            if (
                len(name) == 2
                and (entry.labels or given_odds(name) > -6)
                and not any(label.startswith(COURTESY) for label in entry.labels)
            ):
                for half in enumerate(name):
                    groups[half].append(entry)
        for entries in groups.values():
            for odd in (each for each in entries if each.count == 1 and each.labels):
                for usual in (each for each in entries if each is not odd):
                    same = not (odd.labels.keys() - {CALLED}).isdisjoint(usual.labels)
                    yield Suspicion("renamed", odd, usual, 0 if same else MUCH if usual.labels else VERY_MUCH)

    @cached_property
    def _pets(self) -> dict[tuple[int, str], list[Entry]]:
        """The short names of animals and things, by either character."""
        found = defaultdict(list)
        for entry in self.roll.values():
            if (
                len(entry.name) == 2
                and not KINDS.keys().isdisjoint(entry.labels)
                and not surname_of(entry.name)
                and entry.name[1] not in KINDS
            ):
                for half in enumerate(entry.name):
                    found[half].append(entry)
        return found

    def _pets_in(self, key: str, text: str) -> Iterator[Suspicion]:
        """Such a name half changed, as the subject of a sentence that says what it is."""
        for opening in _OPENING.finditer(text):
            odd, spot = opening[1], Spot(key, *opening.span(1))
            for changed, usual in (
                (at, each) for at in (0, 1) for each in self._pets.get((1 - at, odd[1 - at]), ())
            ):
                if odd in self.roll or frequency(odd) > _UNUSUAL_WORD or character_odds(odd[changed]) <= 0:
                    continue
                sentence = sentence_at(self.story.leaf(key), spot.start)
                nouns = (noun for noun, kind in KINDS.items() if kind in usual.labels)
                if any(noun in text[sentence.start : sentence.end] for noun in nouns) and self._stands_alone(
                    spot, changed
                ):
                    yield Suspicion("renamed", Entry(odd, 1, [spot]), usual, SOME)


def suspicions(story: Story, roll: Roll) -> Iterator[Suspicion]:
    names = _Names(story, roll)
    yield from names.variants()
    yield from names.landmarks()
    yield from names.halves()
    yield from names.roles()
