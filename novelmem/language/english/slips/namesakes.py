"""Which two English names may be one, and what their form shows of it."""

import calendar
import math
import re
from collections.abc import Hashable, Iterator
from functools import cached_property

from rapidfuzz.distance import OSA

from novelmem.continuity.roll import NEAR, RARE, Entry, Roll, Signs, Suspicion, labelled, noun_signs
from novelmem.continuity.vocabulary import Vocabulary, vocabulary
from novelmem.language.english.names import lexicon
from novelmem.language.english.names.forms import is_pet_form
from novelmem.language.english.slips.misspellings import Spellings
from novelmem.language.english.slips.resemblance import (
    derived,
    gender_of,
    genders_differ,
    shared_ends,
    titles_of,
)
from novelmem.language.english.slips.stems import stem
from novelmem.language.wordlists import word_list

PLACED = "at"  # the label of a name that stands as a place's does
KINDS = {
    noun: entry.split()[0]
    for entry in word_list("english", "slips/named_kinds")
    for noun in entry.replace("=", "").split()
}
_KIN = re.compile(
    r"(?i)\b(?:(?:grand|step|god)?(?:father|mother|son|daughter|child)|brother|sister|cousin|uncle|aunt|nephew"
    r"|niece|wife|husband|twin|heir|ancestor|kins\w+|relati\w+|famil\w+|baby|younge\w+|elde\w+|marr\w+|late)s?\b"
)
_CALENDAR = frozenset(map(str.lower, calendar.month_name))
_ALIKE = 0.7
_MOST_RIVALS = 20
_KIN_REACH = 50  # characters


def _keys(entry: Entry) -> Iterator[Hashable]:
    words = entry.name.split()
    yield from ((at, *words[:at], *words[at + 1 :]) for at in range(len(words) if words[1:] else 0))
    yield from (label for label in entry.labels if label.startswith(NEAR))
    yield from ((title, words[-1][0]) for title in titles_of(entry))
    yield from (title for title in titles_of(entry) if title not in ("mr", "mrs", "miss"))
    yield from [(len(words), entry.name[:2]), (len(words), entry.name[-3:], "")]
    yield entry.name[0]
    if words[0].lower() in lexicon.GIVEN_NAMES:
        yield gender_of(entry.name), entry.name[0]
    if PLACED in entry.labels:
        yield PLACED, entry.name[0]


class _Names(Spellings):
    def renamings(self) -> Iterator[Suspicion]:
        rare = (each for each in self.roll.values() if each.count <= RARE and self._is_name(each))
        for odd, usual, rivals in self.roll.pairs(rare, _keys, _MOST_RIVALS):
            if self._is_name(usual) and not genders_differ(odd, usual) and (form := self._form(odd, usual)):
                titles, others = titles_of(odd), titles_of(usual)
                sorts = {self._sort(odd), self._sort(usual)}
                signs = {
                    "rivals": rivals,
                    "same title": not titles.isdisjoint(others),
                    "other title": bool(titles) and titles.isdisjoint(others),
                    "other sort": len(sorts - {""}) > 1,
                    "both places": sorts == {"place"},
                }
                signs |= form | noun_signs(odd, usual, KINDS)
                unlike = "other length" in form and form["likeness"] < _ALIKE and not signs["same noun"]
                yield Suspicion("renamed", odd, usual, signs, unlike=unlike)

    def _is_name(self, entry: Entry) -> bool:
        """Of the book's own making, and no mere word with a capital."""
        name = entry.name
        if name.lower() in lexicon.WORLD_PLACES or name.endswith(
            ("ish", "ese", "ian", "ians", "day", "men", "teenth", "body", "French")
        ):
            return False
        if name.endswith("s") and (name[:-1] in self.having or name[:-2] in self.having):  # the Phillipses
            return False
        told = any(label != PLACED and not label.startswith(NEAR) for label in entry.labels)
        ordinary = lexicon.is_ordinary(name) or name.lower() in _CALENDAR
        return told or " " in name or not ordinary

    def _is_word(self, word: str) -> bool:
        """To the dictionary, or in lower case to this book."""
        return lexicon.is_ordinary(word) or self._words.count(stem(word)) > self.uses[word] + RARE

    @cached_property
    def _words(self) -> Vocabulary:
        return vocabulary(self.roll.story)

    def _sort(self, entry: Entry) -> str:
        known, words = self.roll.story.names.get(entry.name), entry.name.lower().split()
        if titles_of(entry) or (words[0] in lexicon.GIVEN_NAMES and words[-1] not in lexicon.HEADS):
            return "person"
        if words[1:] and words[-1] in lexicon.HEADS:
            return lexicon.HEADS[words[-1]]
        if 2 * len(entry.labels.get(PLACED, ())) >= len(entry.spots):
            return "place"
        return known.kind if known and entry.count > RARE else ""

    def _form(self, odd: Entry, usual: Entry) -> Signs:
        """Nothing if one is only a longer, shorter or derived form of the other."""
        words, others = odd.name.split(), usual.name.split()
        new, old = [w for w in words if w not in others], [w for w in others if w not in words]
        if not (new and old) or "".join(words).lower() == "".join(others).lower():
            return {}
        word, was = new[-1], old[-1]
        if (
            derived(word, was)
            or is_pet_form(was, word)
            or was.startswith(word.removesuffix("ing"))
            or word.startswith(was)
        ):
            return {}
        kept = [each for each in words if each in others]
        if kept and OSA.distance(word, was) == 1:
            return {}  # it is a misspelling
        if (
            titles_of(odd)
            and not kept
            and usual.name.lower() in lexicon.GIVEN_NAMES
            and odd.name.lower() not in lexicon.GIVEN_NAMES
        ):
            return {}  # Miss Ames isn't Anne
        known = [w for w in new if self.uses[w] > RARE and w.lower() not in lexicon.HEADS]
        # A known word is someone else's name, unless it is a given name that many bear.
        if known and not (kept and word == words[0] and word.lower() in lexicon.GIVEN_NAMES):
            return {}
        signs: Signs = {
            "known word": bool(known),
            "initial": word[0] == was[0],
            "likeness": min(1, max(0, shared_ends(word, was) - 1) / min(len(word), len(was), 6)),
            "ordinary word": self._is_word(word) and not self._is_word(was),
            "real place": word.lower() in lexicon.WORLD_PLACES,
        }
        if len(words) != len(others) or not kept or len(new) > 1:
            return signs | {"other length": len(words) != len(others), "two words changed": len(new) > 1}
        if kept[0].lower() in (*lexicon.LEADING_HEADS, "hotel"):
            return signs | {"head kept": 1}
        if others[-1].lower() in lexicon.HEADS and self._sort(usual) != "person":
            # Orchard Slope and Orchard Ridge, but not Grimpen Mire and Grimpen Road, which a village names.
            shared = self.uses[words[0]] > odd.count + usual.count
            return signs | (
                {"head changed": 1, "shared stem": shared} if word == words[-1] else {"head kept": 1}
            )
        if word == words[-1]:
            return signs | {"given name kept": 1, "common word kept": lexicon.is_ordinary(kept[0])}
        # She may go by her husband's name.
        wife = 2 * len(usual.labels.get("Mrs", ())) > len(usual.spots) and gender_of(usual.name) == "male"
        # The more given names go with a surname, the likelier it is that this is one more of the family.
        signs["family"] = math.log(max(1, sum(" " in each.name for each in self.having[kept[-1]]) - 1))
        signs["surname alone"] = kept[-1] in self.roll and self.roll[kept[-1]].count > RARE
        return signs | {"surname kept": 1, "among kin": wife or self._among_kin(odd)}

    def _among_kin(self, entry: Entry) -> bool:
        origin, start, end = entry.spots[0]
        return bool(_KIN.search(self.roll.texts[origin], max(0, start - _KIN_REACH), end + _KIN_REACH))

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
                yield Suspicion("retitled", odd, usual, {"retitled": 1})


def suspicions(roll: Roll) -> Iterator[Suspicion]:
    names = _Names(roll)
    yield from names.misspellings()
    yield from names.renamings()
    yield from names.titles()
