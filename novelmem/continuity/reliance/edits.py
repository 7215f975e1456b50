"""What differs in substance between two texts of a chapter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from novelmem.continuity.reliance.lines import Line, Words
from novelmem.continuity.reliance.shifts import Shift, Shifts
from novelmem.language.numerals import parse_number
from novelmem.reading.records import Claim
from novelmem.text import bare

_REWORKED = 0.4  # the share of its words that a sentence keeps if it is still that sentence
_TYPO = 0.75
_NEAR = 30  # sentences either side in which its new form is looked for
_LASTING = ("appearance", "age", "count", "kin", "role", "place", "rank")


@dataclass(frozen=True)
class Change:
    before: str
    after: str
    shift: Shift


def _likeness(one: Line, other: Line) -> float:
    ours, theirs = (set(line.words if line.wording.spaced else bare(line.plain)) for line in (one, other))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def _pairs(old: Sequence[Line], new: Sequence[Line]) -> Iterator[tuple[Line | None, Line | None]]:
    """Each sentence that changed, with what it became. One that only moved hasn't changed."""
    was, now = ([bare(line.text) for line in lines] for lines in (old, new))
    kept = set(was) & set(now)
    for _, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        gone = [old[at] for at in range(a, b) if was[at] not in kept]
        come = [new[at] for at in range(c, d) if now[at] not in kept]
        paired = []
        for at, line in enumerate(gone):
            likeness = {other: _likeness(line, other) for other in come[max(0, at - _NEAR) : at + _NEAR]}
            best = max(likeness, key=likeness.__getitem__, default=None)
            alike = best and (likeness[best] >= _REWORKED or len(gone) == len(come) == 1)
            paired.append(best if alike else None)
            yield line, paired[-1]
        yield from ((None, line) for line in come if line not in paired)


@dataclass
class Edit:
    shifts: Shifts
    old: Sequence[Line]
    new: Sequence[Line]
    earlier: Words  # the chapters before this one

    @cached_property
    def _now(self) -> Words:
        return Words("\n".join(line.text for line in self.new), self.earlier.language)

    @cached_property
    def _facts(self) -> list[set[tuple[str, ...]]]:
        return [{self.shifts.key(c) for line in lines for c in line.claims} for lines in (self.old, self.new)]

    def changes(self) -> Iterator[Change]:
        for old, new in _pairs(self.old, self.new):
            found = [*(self._lost(old, new) if old else ()), *(self._gained(new, old) if new else ())]
            yield from (Change(old.text if old else "", new.text if new else "", shift) for shift in found)

    def _lost(self, old: Line, new: Line | None) -> Iterator[Shift]:
        denied = bool(new and _denies(new) and not _denies(old) and _likeness(old, new) > 0.6)
        yield from self._names(old, new)
        yield from self._things(old, new, denied)
        if new:
            yield from self._values(old, new)
        for claim in old.claims:
            if self.shifts.key(claim) in self._facts[1]:
                continue
            if _is_death(claim):
                if denied or not (new and new.wording.dying.search(new.plain) and old.people <= new.people):
                    yield self.shifts.survival(self.shifts.story.who(claim.subject))
            elif claim.attribute in _LASTING and (denied or not new or not _still_says(new, claim)):
                yield self.shifts.fact(claim)
        if denied or not new or _likeness(old, new) < _REWORKED:
            gone = [w for w in old.words if (denied or not self._now.has(w)) and not self.earlier.has(w)]
            yield self.shifts.event(old, gone, old.around)

    def _gained(self, new: Line, old: Line | None) -> Iterator[Shift]:
        for claim in new.claims:
            if self.shifts.key(claim) in self._facts[0]:
                continue
            if _is_death(claim):
                told = old and old.wording.dying.search(old.plain) and new.people <= old.people
                if not told or (old and _denies(old)):
                    yield self.shifts.death(self.shifts.story.who(claim.subject))
            elif shift := self.shifts.new_fact(claim):
                yield shift
        if (
            new.wording.loss.search(new.plain)
            and not _denies(new)
            and not (old and old.wording.loss.search(old.plain))
        ):
            yield from (self.shifts.loss(noun, new, new.around) for noun in new.wording.things(new.text))

    def _names(self, old: Line, new: Line | None) -> Iterator[Shift]:
        for name in dict.fromkeys(each.name for each in old.mentions if each.how == "name"):
            if not old.spells(name) or self._now.spells(name) or self.earlier.spells(name):
                continue
            story = self.shifts.story
            others = [each for each, bearer in story.bearers.items() if bearer == story.who(name)]
            known = any(self._now.spells(each) or self.earlier.spells(each) for each in others)
            replacement = _in_place_of(name, old, new) if new else ""
            if (
                replacement
                and replacement not in name
                and (replacement[0].isupper() or not old.wording.spaced)
            ):
                yield self.shifts.name(name, replacement)
                # The later text may use only the part that changed.
                parts = [each for each in others if each in name and not self._now.spells(each)]
                yield from (
                    self.shifts.name(each, replacement) for each in parts if not self.earlier.spells(each)
                )
            elif not known:
                yield from (self.shifts.name(each, "") for each in others)

    def _things(self, old: Line, new: Line | None, denied: bool) -> Iterator[Shift]:
        held = [c for c in old.claims if c.attribute == "holds" and self.shifts.key(c) not in self._facts[1]]
        handed = bool(old.wording.handover.search(old.plain) or held) and not _denies(old)
        undone = (
            denied or not new or not (new.wording.handover.search(new.plain) or _likeness(old, new) > 0.6)
        )
        fresh = [noun for noun in new.wording.things(new.text) if not old.says(noun)] if new else []
        for noun in dict.fromkeys(old.wording.things(old.text)):
            stays = bool(new and new.says(noun))
            sole = not self._now.says(noun) and not self.earlier.says(noun)
            respelt = any(SequenceMatcher(None, noun, each).ratio() > _TYPO for each in fresh)
            if not respelt and (sole or (handed and (undone or (fresh and not stays)))):
                swap = fresh[0] if fresh and not stays else ""
                yield self.shifts.thing(noun, swap, old, old.people or old.around, sole)

    def _values(self, old: Line, new: Line) -> Iterator[Shift]:
        for kind in (old.wording.colour, old.wording.figure):
            was, now = ({_value(each[0]): each for each in kind.finditer(line.plain)} for line in (old, new))
            gone = [each for value, each in was.items() if value not in now]
            come = [each[0] for value, each in now.items() if value not in was]
            for found, replacement in zip(gone, come, strict=False):
                edge = r"\b" if old.wording.spaced else ""
                value = re.compile(edge + re.escape(found[0]) + edge)
                yield self.shifts.value(value, replacement, described(old, found), old.people or old.around)


def described(line: Words, value: re.Match[str]) -> list[str]:
    """The word that a colour or a figure is about: the next in its clause, or else the last before it."""
    ahead = re.split(r"[,.;!?，。；！？]", line.plain[value.end() :])[0]
    before, after = (Words(text, line.language).words for text in (line.plain[: value.start()], ahead))
    after = [word for word in after if word not in line.wording.fillers]
    return after[:2] or before[-1:]


def _value(text: str) -> int | str:
    return parse_number(text) or text.replace("gray", "grey")


def _denies(line: Line) -> bool:
    return bool(line.wording.negation.search(line.plain))


def _is_death(claim: Claim) -> bool:
    return claim.attribute == "life" and claim.value == "dead"


def _still_says(line: Line, claim: Claim) -> bool:
    if claim.attribute == "kin":
        return line.says(claim.aspect) or (
            not line.wording.spaced and claim.value in line.text and bool(line.claims)
        )
    figures = {str(_value(each[0])) for each in line.wording.figure.finditer(line.plain)}
    return claim.value in figures or line.says(claim.value)


def _in_place_of(name: str, old: Line, new: Line) -> str:
    split = re.compile(r"\w+|\W" if old.wording.spaced else ".").findall
    was, now, wanted = split(old.text), split(new.text), split(name)
    start = next((at for at in range(len(was)) if was[at : at + len(wanted)] == wanted), 0)
    end, low, high = start + len(wanted), None, 0
    for kind, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if a < end and b > start:
            ends = (c + max(0, start - a), d - max(0, b - end)) if kind == "equal" else (c, d)
            low, high = ends[0] if low is None else low, ends[1]
    words = now[low or 0 : high]
    return "".join(words).strip() if len(words) <= len(wanted) + 2 else ""
