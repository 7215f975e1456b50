"""A second opinion on pronouns: one that is good enough for search may not be for a fact."""

import re
from bisect import bisect_right
from dataclasses import replace

from novelmem.language.english.claims.grammar import MEN, PEOPLE, WOMEN, listed, one_of
from novelmem.reading.clauses import Spans
from novelmem.reading.records import Gender, Mention, Page, Speech

# How far back the name may stand, in characters: where nobody else fits, and where someone does.
_REACH, _CONTESTED_REACH = 1500, 400

_HIS = ("he", "him", "his")
_KIN = {entry.split()[0]: entry.split()[1] for entry in listed("kin")}
_UNLIKE = {
    "male": WOMEN | {word for word, sex in _KIN.items() if sex == "f"},
    "female": MEN | {word for word, sex in _KIN.items() if sex == "m"},
}
_NOUN = (
    rf"{one_of(PEOPLE | listed('ranks') | set(_KIN))}|[A-Za-z]{{4,}}(?:ist|man|ess)(?= (?:who|was|had|is)\b)"
)
_DETERMINER = r"(?:[Aa]n?|[Tt]he|[Tt]h[ai][ts]|[Hh]is|[Hh]er|[Mm]y|[Oo]ur|[Aa]nother|[Oo]ne|\w+['’]s)"
_SOMEONE_ELSE = re.compile(
    rf"\b{_DETERMINER}\s+(?:[\w-]+,?\s+){{0,3}}?(?P<noun>{_NOUN})"
    r"|\b(?:Another|[Ss]omeone|[Ss]omebody|[Tt]he other|[Tt]he latter)\b(?!\s+(?:hand|side|day|end))"
    r"|\b(?:one|[Ee]ach|[Nn]obody|[Ee]very(?:one|body))(?= (?:had|was|has|is)\b)"
    r"|(?<=[a-z,] )[“\"]?(?P<unlisted>[A-Z][^\W\d_]{2,})(?=[”\"]| (?:[a-z]+ed|was|had|said|who)\b)"
)
# "Tom was a boy" and "like a boy" bring in nobody new, but "it was a boy" does.
_RESTATES = re.compile(
    r"\b(?:(?!It|There|This|That|Here)[A-Z]\w+|s?he)\s+(?:was|is|had been)\s+\Z|\b(?:as|like)\s+\Z"
)
_I = re.compile(r"\bI\b")
_OWNS = re.compile(r"['’]s\b")


class Referents:
    def __init__(self, page: Page) -> None:
        self._page, self._spans = page, Spans(page)
        self._sentence_starts = [sentence.start for sentence in page.sentences]

    def is_clear(self, pronoun: Mention, *, strict: bool) -> bool:
        """Whether the bearer was named lately, and nobody else who fits has come up since.

        A strict reading also allows nobody else earlier in the sentence that named the bearer.
        """
        word = self._page.text[pronoun.start : pronoun.end].lower()
        if word.startswith("you"):
            return self._is_addressed(pronoun)
        gender: Gender = "male" if word in _HIS else "female"
        earlier = self._named(pronoun, pronoun.start - _REACH, pronoun.start, gender)
        own = [one for one in earlier if self._same(one, pronoun)]
        if not own:
            return not strict and self._is_named_next(pronoun, gender)
        rivals = [one for one in earlier if not self._same(one, pronoun)]
        if (strict or rivals) and pronoun.start - own[-1].end > _CONTESTED_REACH:
            return False
        since = max(self._sentence_start(own[-1].start), own[-1].start - _REACH) if strict else own[-1].end
        if any(
            one.start >= since and (strict or not _OWNS.match(self._page.text, one.end)) for one in rivals
        ):
            return False
        return not self._has_stranger(pronoun, since, gender)

    def is_resolved(self, pronoun: Mention) -> bool:
        """Whether the page has it, and not `topics` alone."""
        return pronoun in self._spans.mentions_in(pronoun.start, pronoun.end)

    def shows_speaker(self, speech: Speech, offset: int) -> bool:
        """Whether the speaker is in view near this point of a speech, and not a guess carried from afar."""
        page, speaker = self._page, Mention(speech.start, speech.end, speech.speaker or "")
        narrates = page.narrator and self._same(speaker, replace(speaker, name=page.narrator))
        start = max(speech.start, offset - _REACH) - _CONTESTED_REACH
        for first, last, spoken in self._spans.runs(max(0, start), min(speech.end, offset + _REACH) + 100):
            if not spoken and narrates and _I.search(page.text, first, last):
                return True
            if spoken != speech and any(
                self._same(one, speaker)
                for one in self._spans.mentions_in(first, last)
                if not spoken or one.how != "pronoun"
            ):
                return True
        return False

    def _is_addressed(self, pronoun: Mention) -> bool:
        """ "You" is clear where the same speech calls the listener by name."""
        speech = self._spans.speech_at(pronoun.start)
        if speech is None:
            return False
        start, end = max(speech.start, pronoun.start - _CONTESTED_REACH), min(speech.end, pronoun.end + 200)
        near = self._spans.mentions_in(start, end)
        return any(one.how != "pronoun" and self._same(one, pronoun) for one in near)

    def _is_named_next(self, pronoun: Mention, gender: Gender) -> bool:
        """As in "Drawing his sword, Tom ran"."""
        start = self._sentence_start(pronoun.start)
        fronted = pronoun.start - start < 40 and re.match(
            r"[A-Z][a-z]+ing |With ", self._page.text[start : pronoun.start]
        )
        ahead = self._named(pronoun, pronoun.end, pronoun.end + 60, gender)
        return bool(fronted and ahead and self._same(ahead[0], pronoun))

    def _named(self, pronoun: Mention, start: int, end: int, gender: Gender) -> list[Mention]:
        return [
            mention
            for mention in self._spans.mentions_in(start, end)
            if mention.how != "pronoun"
            and (name := self._page.names.get(mention.name))
            and name.kind == "person"
            and name.gender in (gender, "unknown")
            and self._in_voice_of(pronoun, mention.start)
        ]

    def _has_stranger(self, pronoun: Mention, since: int, gender: Gender) -> bool:
        text = self._page.text
        for match in _SOMEONE_ELSE.finditer(text, since, pronoun.start):
            in_apposition = text[since : match.start()].strip() == ","
            restated = in_apposition or _RESTATES.search(text, max(0, match.start() - 40), match.start())
            is_listed = match["unlisted"] and self._is_mentioned(match.start("unlisted"))
            fits = match["noun"] not in _UNLIKE[gender] and not is_listed
            if fits and not restated and self._in_voice_of(pronoun, match.start()):
                return True
        return False

    def _is_mentioned(self, offset: int) -> bool:
        return any(one.end > offset for one in self._spans.mentions_in(offset - 60, offset + 1))

    def _in_voice_of(self, pronoun: Mention, offset: int) -> bool:
        """Narration doesn't take its pronouns from speech, nor speech from narration."""
        return (self._spans.speech_at(offset) is None) == (self._spans.speech_at(pronoun.start) is None)

    def _same(self, one: Mention, other: Mention) -> bool:
        bearer = self._page.bearer
        return bearer.get(one.name, one.name) == bearer.get(other.name, other.name)

    def _sentence_start(self, offset: int) -> int:
        return self._sentence_starts[max(0, bisect_right(self._sentence_starts, offset) - 1)]
