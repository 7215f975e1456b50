"""Which two English names may be one."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from novelmem.continuity.excuses import sentence_at
from novelmem.continuity.roll import (
    MORE,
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
from novelmem.continuity.story import Story
from novelmem.language.english.names import lexicon
from novelmem.language.english.names.forms import is_pet_form
from novelmem.language.english.slips.resemblance import (
    alike,
    derived,
    gender_of,
    genders_differ,
    genders_of,
    may_be_one,
    shared_ends,
)
from novelmem.language.wordlists import word_list

KINDS = {
    noun: entry.split()[0]
    for entry in word_list("english", "slips/named_kinds")
    for noun in entry.replace("=", "").split()
}
_KIN = re.compile(
    r"(?i)\b(?:(?:grand|step|god)?(?:father|mother|son|daughter|child)|brother|sister|cousin|uncle|aunt|nephew"
    r"|niece|wife|husband|twin|heir|ancestor|kins\w+|relati\w+|famil\w+|baby|younge\w+|elde\w+|marr\w+|late)s?\b"
)
_OF_MANY = ("sister", "brother", "son", "daughter", "niece", "nephew", "aunt", "uncle", "village")
_MOST_RIVALS = 6
_LARGE_CAST = 800
_FEW_OF_A_KIND = frozenset(word_list("english", "claim_buildings")) | {
    "hall",
    "lodge",
    "grange",
    "court",
    "park",
    "arms",
}


@dataclass
class _Names:
    story: Story
    roll: Roll

    @cached_property
    def having(self) -> dict[str, list[Entry]]:
        """By word, the most used first."""
        found = defaultdict(list)
        for entry in sorted(self.roll.values(), key=lambda each: -each.count):
            for word in dict.fromkeys(entry.name.split()):
                found[word].append(entry)
        return dict(found)

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter({word: sum(each.count for each in entries) for word, entries in self.having.items()})

    def is_strange(self, word: str) -> bool:
        return self.uses[word] <= RARE and word.lower() not in lexicon.WORLD_PLACES

    def misspellings(self) -> Iterator[Suspicion]:
        words = [word for word in self.having if len(word) > 3]
        for word in words:
            if word.lower() in lexicon.WORLD_PLACES or lexicon.title_of(word):
                continue
            near = process.extract(
                word, words, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=None
            )
            for other, distance, _ in near:
                if distance and (self._slips_from(word, other) or self._drifts_from(word, other)):
                    yield from self._misspelt(word, other, distance)

    def _slips_from(self, word: str, other: str) -> bool:
        return self.uses[word] <= RARE and self.uses[word] <= self.uses[other]

    def _drifts_from(self, word: str, other: str) -> bool:
        """One spelling takes over for good, or is a small share of the two."""
        new, old = (
            [self.story.order[s.origin] for e in self.having[w] for s in e.spots] for w in (word, other)
        )
        return self.uses[other] > RARE and (max(old) < min(new) or 20 * self.uses[word] < self.uses[other])

    def _misspelt(self, word: str, other: str, distance: float) -> Iterator[Suspicion]:
        low, other_low = word.lower(), other.lower()
        if word.replace("w", "r") == other:  # as a lisp is written
            return
        if derived(word, other) or {gender_of(word), gender_of(other)} == {"male", "female"}:
            return
        for odd in self.having[word]:
            usual = self.roll.get(" ".join(other if each == word else each for each in odd.name.split()))
            if not usual and " " in odd.name:
                return  # Mary Maxon isn't John Mason
        for odd in self.having[word]:
            usual = self.roll.get(odd.name.replace(word, other)) or self.having[other][0]
            if genders_differ(odd, usual):
                continue
            if " " in odd.name:
                yield Suspicion("misspelt", odd, usual, 0, (word, other))
            elif not (
                lexicon.is_common(word) or lexicon.is_common(other) or low.endswith(("ing", "ly", "ed"))
            ):
                doubts = [
                    distance > 1,
                    len(word) < 6,
                    low[0] != other_low[0],
                    low in lexicon.GIVEN_NAMES and other_low in lexicon.GIVEN_NAMES,
                    self.uses[other] < 5,
                    self.uses[other] == 1 and low not in lexicon.GIVEN_NAMES,
                    self.uses[word] > RARE,
                ]
                if sum(doubts) < 3:
                    yield Suspicion("misspelt", odd, usual, (0, SOME, MUCH)[sum(doubts)], (word, other))

    def exchanges(self) -> Iterator[Suspicion]:
        """One word of a name is another, and the rest is the same."""
        frames = defaultdict(list)
        for entry in self.roll.values():
            words = entry.name.split()
            for at in range(len(words) if words[1:] else 0):
                frames[at, " ".join(words[:at] + words[at + 1 :])].append(entry)
        for (at, _), entries in frames.items():
            for odd in (each for each in entries if each.count <= RARE):
                rivals = [each for each in entries if each is not odd and not genders_differ(odd, each)]
                for usual in rivals:
                    tie = self._exchanged(odd, usual, at, len(rivals))
                    if tie is not None:
                        yield Suspicion("renamed", odd, usual, tie)

    def _exchanged(self, odd: Entry, usual: Entry, at: int, rivals: int) -> float | None:
        words, was = odd.name.split(), usual.name.split()[at]
        known = self.story.names.get(usual.name)
        if not lexicon.WORLD_PLACES.isdisjoint([odd.name.lower(), words[at].lower()]):
            return None
        if was.startswith(words[at]) or words[at].startswith(was):
            return None
        if known.kind == "person" if known else words[-1].lower() not in lexicon.HEADS:
            return self._person_exchanged(odd, usual, at, rivals)
        head = words[-1].lower()
        if at == len(words) - 1:
            # Orchard Slope and Orchard Ridge, but not Grimpen Mire and Grimpen Road, which a village names.
            own = self.uses[words[0]] == odd.count + usual.count and rivals == 1
            return (SOME if usual.count > RARE else MUCH) if own and head in lexicon.HEADS else None
        if not self.is_strange(words[at]):
            return None
        if alike(words[at], was):
            return 0 if head in _FEW_OF_A_KIND else MUCH
        if (
            rivals > _MOST_RIVALS
            or usual.count == 1
            or not (head in lexicon.HEADS or (known and known.kind == "place"))
        ):
            return None
        return (
            MUCH
            if head in _FEW_OF_A_KIND and rivals < 3
            else VERY_MUCH
            if rivals == 1 and usual.count > RARE
            else MOST
        )

    def _person_exchanged(self, odd: Entry, usual: Entry, at: int, rivals: int) -> float | None:
        words, was = odd.name.split(), usual.name.split()[at]
        word, last = words[at], at == len(words) - 1
        kept, initial = words[0] if last else words[-1], word[0] == was[0]
        if not self.is_strange(word) and (last or word.lower() not in lexicon.GIVEN_NAMES):
            return None
        if alike(word, was) or (rivals == 1 and word[:3] == was[:3]):
            return 0 if last else MUCH
        if rivals > (_MOST_RIVALS if usual.count > 1 else 1) or self._among_kin(odd):
            return None
        if last:
            if lexicon.is_ordinary(kept) or (lexicon.is_ordinary(word) and not initial):
                return None
            return MOST if rivals > 1 else MORE if initial else MUCH if self.uses[kept] > 4 else VERY_MUCH
        surname = word in self.roll and any(map(lexicon.title_of, self.roll[word].labels))
        if (
            surname
            or any(map(lexicon.is_ordinary, (word, was)))
            or is_pet_form(word, was)
            or is_pet_form(was, word)
        ):
            return None
        if (
            2 * len(usual.labels.get("Mrs", ())) > len(usual.spots) and gender_of(usual.name) == "male"
        ):  # she goes by her husband's name
            return None
        # A surname that stands alone as well is one person's. Otherwise it may be a whole family's.
        alone = kept in self.roll and self.roll[kept].count > RARE
        signs = alone + initial + (not odd.labels.keys().isdisjoint(usual.labels))
        return MOST if rivals > 1 else 0 if alone or signs > 1 else MUCH

    def _among_kin(self, entry: Entry) -> bool:
        leaf = self.story.leaf(entry.spots[0].origin)
        sentence = sentence_at(leaf, entry.spots[0].start)
        return bool(_KIN.search(leaf.page.text, sentence.start, sentence.end))

    @cached_property
    def _lone(self) -> list[Entry]:
        """The names of one word."""
        return [
            e
            for name, e in self.roll.items()
            if " " not in name and (e.labels or not lexicon.is_ordinary(name))
        ]

    def echoes(self) -> Iterator[Suspicion]:
        """A lone name that only sounds like a known one."""
        ends = defaultdict(list)
        for entry in self._lone:
            for end in (entry.name[:3], entry.name[-4:]):
                ends[end].append(entry)
        for entries in ends.values():
            for odd in (each for each in entries if self.is_strange(each.name)):
                for usual in (each for each in entries if self.uses[each.name] > 1 and may_be_one(odd, each)):
                    shared = shared_ends(*(each.name.removesuffix("shire") for each in (odd, usual)))
                    if shared > 3 and (genders_of(usual) or not genders_of(odd)):
                        yield Suspicion("renamed", odd, usual, MORE if shared > 5 else VERY_MUCH)

    def roles(self) -> Iterator[Suspicion]:
        """The dog, the ship, the butler or the colonel has a new name."""
        for label, entries in by_label(self.roll):
            for odd in (each for each in entries if all(map(self.is_strange, each.name.split()))):
                for usual in (each for each in entries if may_be_one(odd, each)):
                    initial = odd.name[0] == usual.name[0]
                    if label in KINDS and label not in _OF_MANY and len(entries) < 5:
                        yield Suspicion("renamed", odd, usual, MORE if initial else MOST)
                    elif (
                        usual.count > 1 and " " not in odd.name and (initial or len(entries) <= _MOST_RIVALS)
                    ):
                        near = alike(odd.name, usual.name) or len(entries) < 4
                        yield Suspicion(
                            "renamed", odd, usual, MOST if not initial else MORE if near else VERY_MUCH
                        )

    def titles(self) -> Iterator[Suspicion]:
        """One office for another, where the first is used again afterwards or the second is never used again."""
        for entry in self.roll.values():
            titles = {label: title for label in entry.labels if (title := lexicon.title_of(label))}
            offices = sorted(
                (label for label, title in titles.items() if title.standing == "office" and label != "Ms"),
                key=lambda label: -len(entry.labels[label]),
            )
            if len({titles[label].word for label in offices}) != 2:
                continue
            usual, odd = (labelled(entry, each, f"{each} {entry.name}") for each in (offices[0], offices[-1]))
            if odd.count == 1 and usual.count > RARE and not self._among_kin(odd):
                yield Suspicion("retitled", odd, usual, 0)


def suspicions(story: Story, roll: Roll) -> Iterator[Suspicion]:
    names = _Names(story, roll)
    # Among thousands of names, some are alike and keep the same company by chance.
    crowding = max(0.0, 6 * math.log((len(roll) + 1) / _LARGE_CAST))
    for kind in (names.misspellings, names.exchanges, names.echoes, names.roles, names.titles):
        yield from (each._replace(tie=each.tie and each.tie + crowding) for each in kind())
