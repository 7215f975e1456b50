"""Follows who is being spoken of through one leaf. Each language finds the words that point at people."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from novelmem.continuity.doings import voice_at
from novelmem.continuity.referents import ASIDE, NOBODY, OWNER, Attention, Reference, Referent
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Gender, Mention, Sentence

_LEANS_FEMALE = {"she": 1, "her": 1, "她": 1, "he": -1, "him": -1, "his": -1, "他": -1}
_STRAYS = {"third": 0.8, "first": 0.5, "second": 0.5, "anyone": 0.35, "epithet": 0.35, "stranger": 0.5}
_RECALLED = 14  # sentences
_FADING, _FADING_ASIDE, _FADING_SCENE = 0.55, 0.88, 0.3  # with a sentence, one in the other voice, a scene


class Discourse(ABC):
    """Its `shape` keeps the text's offsets, with `PQQ` for a person's name."""

    naming: re.Pattern[str]  # ends where a newcomer's name is given

    reach: int  # in characters: how far off someone is still in the reader's mind

    def __init__(self, leaf: Leaf) -> None:
        self.leaf, self.page = leaf, leaf.page
        people = {name for name, each in self.page.names.items() if each.kind == "person"}
        self.mention = {one.start: one for one in self.page.mentions if one.name in people}
        self.named = [one for one in self.mention.values() if self.is_name(one)]
        self.gender: dict[str, Gender] = self._genders_of_pronouns() | {
            self.bearer(name): gender
            for name in sorted(people)
            if (gender := self.page.names[name].gender) != "unknown"
        }
        self._cast: dict[str, Counter[str]] = {"male": Counter(), "female": Counter()}
        for name in (self.bearer(one.name) for one in self.named if one.name != self.page.narrator):
            if name in self.gender:
                self._cast[self.gender[name]][name] += 1
        self._starts = [sentence.start for sentence in self.page.sentences]
        self._references: dict[int, list[Reference]] = {}
        plain = self._plain = self.plain(self.page.text)
        pieces, done = [], 0
        for one in self.named:
            if done <= one.start < one.end:
                pieces += [plain[done : one.start], "P".ljust(one.end - one.start, "Q")]
                done = one.end
        self.shape = "".join([*pieces, plain[done:]])

    @abstractmethod
    def plain(self, text: str) -> str:
        """In the form that patterns read, character for character."""

    @abstractmethod
    def refer(self, sentence: Sentence) -> Iterator[Reference]:
        """The words in it that point at people, in order."""

    def is_name(self, mention: Mention) -> bool:
        return mention.how != "pronoun"

    def sentence(self, offset: int) -> Sentence:
        return self.page.sentences[self._index(offset)]

    def references(self, offset: int) -> list[Reference]:
        """Of the sentence there."""
        index = self._index(offset)
        if index not in self._references:
            self._references[index] = list(self.refer(self.page.sentences[index]))
        return self._references[index]

    def reference_at(self, offset: int) -> Reference | None:
        return next((one for one in self.references(offset) if one.start <= offset < one.end), None)

    def at(self, offset: int) -> Referent:
        """Who is meant by the name, pronoun or epithet here."""
        return self.meant(self.reference_at(offset))

    def meant(self, one: Reference | None) -> Referent:
        if one is None:
            return NOBODY
        who = self._meant(one)
        return replace(
            who, gender=one.gender, stray=_STRAYS.get(one.kind, 0), new=who.new or one.kind == "stranger"
        )

    def _meant(self, one: Reference) -> Referent:
        if one.kind in ("other", "again"):
            return NOBODY
        if one.kind == "name":
            return Referent((one.word,), 1)
        if one.kind == "first":
            return self.voice(one.start)
        if one.kind == "second":
            return self.addressee(one.start)
        if one.kind == "epithet":
            return Referent((), 0.9, one.word)
        if one.kind == "stranger":
            return self.newcomer(one)
        in_speech = self.leaf.spans.speech_at(one.start)
        return self.in_mind(one).times((0.97 if one.kind == "third" else 0.75) * (0.85 if in_speech else 1))

    def in_mind(self, one: Reference, barred: Iterable[str] = ()) -> Referent:
        """Of those who fit the reference, the one to whom the reader's attention is turned."""
        barred = [*barred, *self.speaker(one.start).names]
        shares = self._attention(one.start).shares(one, self._hint(one), barred)
        if not shares or shares[0][1] < 0.2:
            return self._long_ago(one, barred)
        first, share = shares[0]
        if first.kind != "name" and (unnamed := self.meant(first)).sure:
            return unnamed.times(share)
        named = [(each.word, part) for each, part in shares if each.kind == "name" and part > 0.05]
        return Referent(tuple(name for name, _ in named), round(named[0][1], 2)) if named else NOBODY

    def about(self, one: Reference, whose: Referent) -> Referent:
        """Who "her sister" may be. It is a guess, which counts where the book bears it out."""
        present = {*whose.names[:1], *self.speaker(one.start).names}
        present.update(each.word for each in self.references(one.start) if not each.role)
        guess = self.in_mind(one, present)
        first = () if guess.new else guess.names[:1]
        around = [
            each
            for each in self.leaf.spans.mentions_in(one.start - self.reach, one.end + self.reach)
            if each.start in self.mention
        ]
        names = (
            self.bearer(each.name) for each in sorted(around, key=lambda each: abs(each.start - one.start))
        )
        fitting = (name for name in names if one.gender in ("unknown", self.gender.get(name, one.gender)))
        others = dict.fromkeys(name for name in (*first, *fitting) if name not in present)
        return Referent(tuple(others)[:4], 0.55).times(guess.sure if first else 0.6)

    def near(self, offset: int, gender: Gender = "unknown") -> dict[str, float]:
        """Who is about, and how closely, the closest first. Those who are named afterwards count for less."""
        pulls: dict[str, float] = {}
        for one in self.leaf.spans.mentions_in(offset - 2 * self.reach, offset + self.reach):
            if one.start not in self.mention:
                continue
            name = self.bearer(one.name)
            sex = self.gender.get(name)
            if gender == "unknown" or sex in (None, gender):
                gap = offset - one.start if one.start < offset else 2 * (one.start - offset)
                pull = (1 if sex or gender == "unknown" else 0.6) / (1 + 4 * gap / self.reach)
                old = pulls.get(name, 0)
                pulls[name] = pull + 0.3 * old if pull > old else old + 0.3 * pull
        pulls.pop(self.bearer(self.page.narrator or ""), None)
        # A chapter's only woman is "she" however long ago she was named.
        if cast := self._cast.get(gender):
            for name, count in cast.most_common(2):
                pulls[name] = pulls.get(name, 0) + 0.3 * count / (2 + cast.total())
        return {
            name: round(pulls[name], 2) for name in sorted(pulls, key=pulls.__getitem__, reverse=True)[:4]
        }

    def bearer(self, name: str) -> str:
        return self.page.bearer.get(name, name)

    def name_at(self, start: int, end: int, role: float) -> Reference:
        mention = self.mention.get(start)
        if mention is None:
            return Reference(start, end, "other", "", role=role)
        who = self.bearer(mention.name)
        return Reference(start, end, "name", who, self.gender.get(who, "unknown"), role)

    def in_one_voice(self, offset: int, other: int) -> bool:
        spans = self.leaf.spans
        return (spans.speech_at(offset) is None) == (spans.speech_at(other) is None)

    def speaker(self, offset: int) -> Referent:
        speech = self.leaf.spans.speech_at(offset)
        name = speech.speaker if speech else self.page.narrator
        return Referent((self.bearer(name),), 0.8 if speech else 0.9) if name else NOBODY

    def voice(self, offset: int) -> Referent:
        """The speaker, or where the reader names none, whoever's turn it seems to be."""
        if (speaker := self.speaker(offset)).sure or not (guess := voice_at(self.leaf, offset)):
            return replace(speaker, stray=0.5)
        return Referent((self.bearer(guess),), 0.5, stray=0.5)

    def addressee(self, offset: int) -> Referent:
        """The one whom the speech calls by name, or else who speaks before it or after."""
        speech = self.leaf.spans.speech_at(offset)
        if not speech:
            return NOBODY
        if called := [one.word for one in self.references(offset) if one.kind == "name" and not one.role]:
            return Referent((called[0],), 0.85)
        if mention := self.mention.get(offset):
            return Referent((self.bearer(mention.name),), 0.7)
        tag = [one for one in self.references(speech.start) if not self.leaf.spans.speech_at(one.start)]
        if spoken_to := [one.word for one in tag if one.kind == "name" and one.role == ASIDE]:
            return Referent((spoken_to[0],), 0.75)
        around = list(self.leaf.spans.runs(max(0, speech.start - self.reach), speech.end + self.reach))
        voices = sorted((one for _, _, one in around if one), key=lambda one: abs(one.start - speech.start))
        names = [self.bearer(one.speaker) for one in voices if one.speaker]
        others = tuple(dict.fromkeys(name for name in names if name not in self.speaker(offset).names))
        return Referent(others[:2], 0.45 if others[1:] else 0.65) if others and speech.speaker else NOBODY

    def _genders_of_pronouns(self) -> dict[str, Gender]:
        votes: Counter[str] = Counter()
        for one in self.mention.values():
            if one.how == "pronoun":
                votes[self.bearer(one.name)] += _LEANS_FEMALE.get(
                    self.page.text[one.start : one.end].lower(), 0
                )
        return {name: "female" if lean > 0 else "male" for name, lean in votes.items() if abs(lean) > 1}

    def _index(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def _hint(self, one: Reference) -> str:
        mention = self.mention.get(one.start) if one.kind == "third" else None
        return self.bearer(mention.name) if mention else ""

    def _long_ago(self, one: Reference, barred: Sequence[str]) -> Referent:
        """Whom a long run of pronouns began with."""
        if hint := self._hint(one):
            return Referent((hint,), 0.65)
        before = self.leaf.spans.mentions_in(one.start - 12 * self.reach, one.start)
        names = dict.fromkeys(self.bearer(each.name) for each in reversed(before))
        fitting = [name for name in names if self.gender.get(name) == one.gender and name not in barred]
        return Referent(tuple(fitting[:2]), 0.55 if fitting[1:] else 0.75) if fitting else NOBODY

    def _attention(self, offset: int) -> Attention:
        """Speech and narration each keep their own cast, and heed the other's names only a little."""
        attention, index, speech_at = Attention(), self._index(offset), self.leaf.spans.speech_at
        spoken = speech_at(offset) is not None
        recent = self.page.sentences[max(0, index - _RECALLED) : index + 1]
        for sentence, following in zip(recent, [*recent[1:], None], strict=True):
            for one in self.references(sentence.start):
                if one.start >= offset:
                    break
                if (speech_at(one.start) is not None) == spoken:
                    attention.notice(one, hint=self._hint(one))
                elif one.kind == "name":
                    attention.notice(one, 0.3 if spoken else 0.15)
            if following:
                speech = speech_at((sentence.start + sentence.end) // 2)
                if speech and speech.speaker and not spoken:
                    who = self.bearer(speech.speaker)
                    attention.notice(Reference(0, 0, "name", who, self.gender.get(who, "unknown"), OWNER))
                fading = _FADING if (speech is not None) == spoken else _FADING_ASIDE
                attention.fade(fading if following.scene == sentence.scene else _FADING_SCENE)
        return attention

    def newcomer(self, one: Reference) -> Referent:
        """Those who are named next and weren't there before."""

        def named(start: int, end: int) -> list[Mention]:
            around = self.leaf.spans.mentions_in(start, end)
            return [each for each in around if each.start in self.mention and self.is_name(each)]

        present = {self.bearer(each.name) for each in named(one.start - 3 * self.reach, one.start)}
        present.add(self.bearer(self.page.narrator or ""))
        ahead: dict[str, int] = {}
        for each in named(one.end, one.end + 8 * self.reach):
            name = self.bearer(each.name)
            if name not in present and one.gender in ("unknown", self.gender.get(name, one.gender)):
                ahead.setdefault(name, each.start)
        for name, start in ahead.items():
            if start < one.end + self.reach and self.naming.search(
                self.shape, max(one.end, start - 30), start
            ):
                return Referent((name,), 0.95, new=True)
        soon = min(ahead.values(), default=0) < one.end + self.reach
        return Referent(tuple(ahead)[:4], 0.85 if soon else 0.7, new=True) if ahead else NOBODY
