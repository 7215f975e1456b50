"""Which two Chinese names may be one, and what their form shows of it."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache

from novelmem.continuity.roll import NEAR, RARE, Entry, Roll, Signs, Suspicion, labelled, noun_signs
from novelmem.language.chinese.names.dictionary import RARE_WORD, frequency, part_of_speech
from novelmem.language.chinese.names.script import fold
from novelmem.language.chinese.names.spelling import character_odds, given_odds, surname_odds, surname_of
from novelmem.language.chinese.names.vocabulary import NEVER, SURNAMES, TITLES, Phrases
from novelmem.language.chinese.slips.lookalikes import lookalikes
from novelmem.language.chinese.slips.variants import NUMBERS, variants
from novelmem.language.wordlists import word_list

COURTESY = "字"  # opens the label of a courtesy name, before its owner
CALLED = "叫"  # the label of a name that the text gives in so many words
KINDS = {noun: line.split()[0] for line in word_list("chinese", "slips/named_kinds") for noun in line.split()}
HEADS = Phrases(word_list("chinese", "slips/premises"))
_AFTER_NAME = ("、", "曰：", "道：", "说：")
_CUES = ("道号", "法名", "法号", "乳名", "小名", "闺名")
_MOST_RIVALS = 8
_SUFFIXED = ("刀", "剑", "枪", "琴")  # 断潮 is also 断潮刀
_PHRASING = frozenset("之然")
_GRAMMAR = frozenset("vpdcrumqfty")  # the first letters of the tags of words that belong to the sentence


@lru_cache(1 << 16)
def is_landmark(name: str) -> bool:
    """Whether it is built as the name of a place or a thing is, and not as 入宫 or 过山坡."""
    if not name.isalpha() or not NEVER.isdisjoint(name) or name[0] in "第字":
        return False
    if len(name) > 3:  # 红星冷库
        return (
            part_of_speech(name[:2])[:1] not in _GRAMMAR
            and "v" not in map(part_of_speech, name[1] * (not frequency(name[:2])))
            and not name[2:].startswith(name[:2])
        )
    if frequency(name):
        return part_of_speech(name) in ("ns", "nr", "nz") and (len(name) > 2 or frequency(name) < 100)
    parts = [name[:-1]] if len(name) > 2 and frequency(name[:-1]) else name[:-1]
    tags = {part_of_speech(each)[:1] for each in parts if each[1:] or frequency(each) > 1500}
    return frequency(name[-2:]) < 5 * RARE_WORD and tags.isdisjoint(_GRAMMAR)


def _is_titled(name: str) -> bool:
    return name[len(surname_of(name)) :] in TITLES


class _Names:
    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self.kind = {fold(text): name.kind for text, name in roll.story.names.items()}
        self.sort = {name: self._sort(name) for name in roll}

    def _sort(self, name: str) -> str:
        """A place's or a thing's last word, "person", or nothing where it isn't clear."""
        head, surname = HEADS.ending(name, len(name)), surname_of(name)
        likely = bool(surname) and surname_odds(surname) > 0
        if (likely or not head) if self.kind.get(name) == "person" else (likely and not head):
            return "person"
        return head

    def is_credible(self, entry: Entry) -> bool:
        """The reader takes a few turns of phrase for names, such as 操视之, and those vary freely."""
        name = entry.name
        if not _PHRASING.isdisjoint(name) and entry.count < 10 * RARE:
            return False
        given = name[len(surname_of(name)) :]
        if entry.count > 2 * RARE or self.is_told(entry) or given in TITLES:
            return True
        if self.sort[name] == "person":
            return given == name or given_odds(given) > 0 or given[0] in NUMBERS
        if self.sort[name]:
            return name in self.kind or entry.count > 1 or is_landmark(name)
        return name in self.kind or bool(entry.labels)

    def is_told(self, entry: Entry) -> bool:
        return any(not label.startswith(NEAR) and label not in KINDS for label in entry.labels)

    def is_named(self, entry: Entry) -> bool:
        """Whether it stands where only a name does: in a row of names, before a speech, or after "called"."""
        origin, _, end = entry.spots[0]
        listed = self.roll.texts[origin].startswith(_AFTER_NAME, end)
        return listed or entry.name in self.kind or self.is_told(entry)

    def keys(self, entry: Entry) -> Iterator[Hashable]:
        name, sort = entry.name, self.sort[entry.name]
        if self.is_credible(entry) and not any(label.startswith(COURTESY) for label in entry.labels):
            yield from ((name[:at], name[at + 1 :]) for at in range(len(name)))
            yield from (label for label in entry.labels if not label.startswith(NEAR) and label != CALLED)
            if sort == "person" or len(name) == 2:
                yield from ((name[0], "", label) for label in entry.labels)
            elif sort and len(name) > len(sort) + 1:
                yield sort

    def renamings(self) -> Iterator[Suspicion]:
        rare = (each for each in self.roll.values() if each.count <= RARE)
        for odd, usual, rivals in self.roll.pairs(rare, self.keys, _MOST_RIVALS):
            if form := self._form(odd, usual):
                yield self._suspicion(odd, usual, form | {"rivals": rivals})

    def misspellings(self) -> Iterator[Suspicion]:
        known = [
            each
            for each in self.roll.values()
            if self.is_credible(each) and (each.count > 1 or self.is_named(each))
        ]
        for entry, noun in [(each, noun) for each in known for noun in _SUFFIXED if noun in each.labels]:
            if entry.name + noun not in self.roll and not entry.name.endswith(noun):
                known.append(replace(entry, name=entry.name + noun))
                self.sort[entry.name + noun] = noun
        for odd, usual in variants(self.roll, known, self._may_be):
            self.sort.setdefault(odd.name, self.sort[usual.name])
            if (form := self._form(odd, usual)) and (not self._is_paired(odd) or "sounds alike" in form):
                yield self._suspicion(odd, usual, form)

    def _is_paired(self, entry: Entry) -> bool:
        return entry.name in self.roll and self.is_credible(entry)

    def _may_be(self, name: str, at: int, new: str) -> bool:
        """Whether a character could stand at that place in a name of this sort."""
        if new in lookalikes(name[at]):
            return True
        if self.sort[name] != "person":
            return at < len(name) - len(self.sort[name])
        return new in SURNAMES if at == 0 and surname_of(name) else new in NUMBERS or character_odds(new) > -2

    def _suspicion(self, odd: Entry, usual: Entry, form: Signs) -> Suspicion:
        signs: Signs = {
            "named": self.is_named(odd),
            "guessed": not self.is_named(usual),
            "dictionary word": math.log10(1 + frequency(odd.name)),
            "same cue": any(label in usual.labels for label in odd.labels if label in _CUES),
            "both called": CALLED in odd.labels and CALLED in usual.labels,
        }
        signs |= form | noun_signs(odd, usual, KINDS)
        unlike = "other length" in form and not (signs["same noun"] or signs["same cue"])
        return Suspicion("misspelt" if "sounds alike" in form else "renamed", odd, usual, signs, None, unlike)

    def _form(self, odd: Entry, usual: Entry) -> Signs:
        name, was, sort = odd.name, usual.name, self.sort[usual.name]
        alias = self.roll.story.who(name) == self.roll.story.who(was) and not self.is_told(odd)
        if name in was or was in name or alias:
            return {}
        rest = name[1:] in self.roll or frequency(name[1:]) > 5 * RARE_WORD
        if len(name) > 2 and name[0] != was[0] and rest and sort != "person" and len(sort) < 2:
            return {}  # 问东郡 is a verb and a name
        if sort and self.sort[name] not in ("", sort) and name[-1] != was[-1]:  # 涿县 and 涿郡 are two places
            return {}
        changed = [at for at, (one, other) in enumerate(zip(name, was, strict=False)) if one != other]
        if len(name) != len(was) or len(changed) > 1:
            return self._much_changed(odd, usual)
        [at] = changed
        signs: Signs = {"one changed" if len(name) > 2 else "half changed": 1}
        familiar = (_is_titled(was) and at == 0) or (name[0] in "老小" and name[1:] in SURNAMES)
        if name[at] in lookalikes(was[at]):
            signs["sounds alike"] = 1
        elif familiar or (len(name) == 2 and not (self.is_named(odd) or self.is_named(usual))):
            return {}  # 老邱 is no slip for 老鲍
        if sort == "person":
            return self._person_changed(odd, was, at, signs)
        fits = self._is_paired(odd) or (is_landmark(name) if sort else character_odds(name[at]) > 0)
        # A name such as 断潮刀 has a verb in it, and so may its variant.
        if not name.endswith(sort) or not (fits or (sort and (usual.count > 1 or self.is_named(usual)))):
            return {}
        return signs | {"found by search": not self._is_paired(odd), "unlikely character": not fits}

    def _much_changed(self, odd: Entry, usual: Entry) -> Signs:
        name, was, sort = odd.name, usual.name, self.sort[usual.name]
        head, surname = sort not in ("", "person"), surname_of(was) * (sort == "person")
        named = (sort or self.is_named(usual)) and (head or self.is_named(odd))
        if _is_titled(name) or _is_titled(was) or not named:
            return {}
        kept = "head kept" if head and sort == self.sort[name] else "nothing kept"
        return {
            "surname kept" if surname and name.startswith(surname) else kept: 1,
            "initial": name[0] == was[0] and not surname,
            "other length": len(name) != len(was),
        }

    def _person_changed(self, odd: Entry, was: str, at: int, signs: Signs) -> Signs:
        name = odd.name
        if at < len(surname_of(was)):
            likely = surname_of(name) == name[0] and surname_odds(name[0]) >= 0
            return signs | {"surname changed": 1, "title kept": _is_titled(was)} if likely else {}
        numbered = NUMBERS.issuperset(name[at] + was[at])  # 柳三娘
        if ((_is_titled(name) or _is_titled(was)) and not numbered) or name[-1] == name[-2]:
            return {}
        odds = 1 if numbered else character_odds(name[at])
        # Where its last character differs, it may be a shorter name and the next word.
        shorter = at == len(name) - 1 and len(name) > 2 and (frequency(name[:-1]) or name[:-1] in self.roll)
        unlikely = 0 if self.is_named(odd) else min(3, max(0, 1 - odds))
        # No one is called 李催, so where it stands as a name it is a slip. 张良 may be someone.
        return signs | {
            "unlikely character": unlikely,
            "shorter name": bool(shorter),
            "nobody's name": odds <= 0 and not unlikely and "sounds alike" in signs,
        }

    def courtesies(self) -> Iterator[Suspicion]:
        """A second courtesy name for one person."""
        styles = defaultdict(list)
        for entry in self.roll.values():
            for label in (each for each in entry.labels if each.startswith(COURTESY)):
                styles[label].append(labelled(entry, label))
        for usual, *others in styles.values():
            yield from (Suspicion("misspelt", odd, usual, {"second courtesy name": 1}) for odd in others)


def suspicions(roll: Roll) -> Iterator[Suspicion]:
    names = _Names(roll)
    yield from names.renamings()
    yield from names.misspellings()
    yield from names.courtesies()
