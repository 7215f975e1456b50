"""A second opinion on "he" and "she": a pronoun that is good enough for search may not be for a fact."""

import re
from bisect import bisect_right

from novelmem.language.english.claims.grammar import MEN, PEOPLE, WOMEN, listed, one_of
from novelmem.reading.clauses import Spans
from novelmem.reading.records import Gender, Mention, Page

# How far back the name may stand, in characters.
_REACH, _STRICT_REACH = 900, 400

_HIS = ("he", "him", "his")
_KIN = {entry.split()[0]: entry.split()[1] for entry in listed("kin")}
_UNLIKE = {
    "male": WOMEN | {word for word, sex in _KIN.items() if sex == "f"},
    "female": MEN | {word for word, sex in _KIN.items() if sex == "m"},
}
_NOUN = one_of(PEOPLE | listed("ranks") | set(_KIN))
_DETERMINER = r"(?:[Aa]n?|[Tt]he|[Tt]h[ai][ts]|[Hh]is|[Hh]er|[Mm]y|[Aa]nother|[Oo]ne|\w+['’]s)"
_SOMEONE_ELSE = re.compile(
    rf"(?P<same>(?:\b(?:was|is|as|like)|(?<=[a-z]),)\s+)?\b{_DETERMINER}\s+(?:[\w-]+,?\s+){{0,3}}?(?P<noun>{_NOUN})"
    r"|\b(?:Another|[Ss]omeone|[Ss]omebody|[Tt]he other|[Tt]he latter)\b(?!\s+(?:hand|side|day|end))"
)


class Referents:
    def __init__(self, page: Page) -> None:
        self._page, self._spans = page, Spans(page)
        self._sentence_starts = [sentence.start for sentence in page.sentences]

    def is_clear(self, pronoun: Mention, *, strict: bool) -> bool:
        """Whether the bearer was named lately, and nobody else who fits has come up since.

        A strict reading also allows nobody else earlier in the sentence that named the bearer.
        """
        gender: Gender = "male" if self._page.text[pronoun.start : pronoun.end].lower() in _HIS else "female"
        reach = _STRICT_REACH if strict else _REACH
        earlier = self._named(pronoun, pronoun.start - reach, pronoun.start, gender)
        if not earlier or not self._same(earlier[-1], pronoun):
            return not strict and self._is_named_next(pronoun, gender)
        since = self._sentence_start(earlier[-1].start) if strict else earlier[-1].end
        rivals = (one for one in earlier if one.start >= since and not self._same(one, pronoun))
        return not any(rivals) and not self._has_stranger(pronoun, since, gender)

    def _is_named_next(self, pronoun: Mention, gender: Gender) -> bool:
        """As in "Drawing his sword, Tom ran"."""
        opening = self._page.text[self._sentence_start(pronoun.start) : pronoun.start]
        ahead = self._named(pronoun, pronoun.end, pronoun.end + 60, gender)
        fronted = len(opening) < 40 and re.match(r"[A-Z][a-z]+ing |With ", opening)
        return bool(fronted and ahead and self._same(ahead[0], pronoun))

    def _named(self, pronoun: Mention, start: int, end: int, gender: Gender) -> list[Mention]:
        names = self._page.names
        return [
            mention
            for mention in self._spans.mentions_in(start, end)
            if mention.how != "pronoun"
            and names[mention.name].kind == "person"
            and names[mention.name].gender in (gender, "unknown")
            and self._in_voice_of(pronoun, mention.start)
        ]

    def _has_stranger(self, pronoun: Mention, since: int, gender: Gender) -> bool:
        text = self._page.text
        for match in _SOMEONE_ELSE.finditer(text, since, pronoun.start):
            # "Tom was a boy" and "Tom, a boy" bring in nobody new.
            restated = match["same"] and (not match["same"].startswith(",") or match.start() == since)
            fits = match["noun"] not in _UNLIKE[gender]
            if fits and not restated and self._in_voice_of(pronoun, match.start()):
                return True
        return False

    def _in_voice_of(self, pronoun: Mention, offset: int) -> bool:
        """Narration doesn't take its pronouns from speech, nor speech from narration."""
        return (self._spans.speech_at(offset) is None) == (self._spans.speech_at(pronoun.start) is None)

    def _same(self, one: Mention, other: Mention) -> bool:
        return self._page.bearer[one.name] == self._page.bearer[other.name]

    def _sentence_start(self, offset: int) -> int:
        return self._sentence_starts[max(0, bisect_right(self._sentence_starts, offset) - 1)]
