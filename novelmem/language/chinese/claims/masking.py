"""Turns text into the form that the patterns read: simplified script, and one character for each mention."""

import re
from collections import Counter
from functools import cache

from novelmem.language.chinese.claims.patterns import BLOCK_SIZE, BLOCKS, pattern
from novelmem.language.chinese.names.dictionary import frequency, part_of_speech
from novelmem.language.chinese.names.script import fold, is_classical
from novelmem.language.chinese.names.vocabulary import SURNAME_GRADE
from novelmem.language.chinese.scripts import converter
from novelmem.reading.clauses import Spans
from novelmem.reading.records import Gender, Mention, NameKind, Page, Speech

_MASK = pattern("$name")
# An author's 筑基期 is the book's 筑基后期 too.
_STAGE_MARK = re.compile(r"(?<=..)[期境]\Z")
_RANK_OR_POST = pattern("$realm[期境]?|$grade|$title|$kin")
_OFTEN = 3
_KIN = pattern("$kin")
_I = pattern("(?<![自忘])我(?![们等辈方军国家])|吾(?![等辈军])|俺(?!们)|朕|老夫|本座|贫道|贫僧")
# A self-introduction in the old style spells a name in two halves.
_SURNAME_AND_NAME = pattern("[复覆]?姓(?P<surname>$han{1,2})，?名(?P<given>$han{1,2}?)(?=[，。；字者”]|\\Z)")


@cache
def _in_traditional(word: str) -> str:
    return converter("s2tw")(word)


class Masks:
    """The characters that stand for one page's mentions."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.spans = Spans(page)
        self.ranks = {
            _STAGE_MARK.sub("", fold(value)): (ladder, value)
            for ladder, values in page.ladders.items()
            for value in values
            if value
        }
        self.classical = is_classical(page.text)
        people = (name.text for name in page.names.values() if name.kind == "person")
        self.name_endings = {fold(name[-1]) for name in people} if self.classical else set()
        self._mentioned = Counter(mention.name for mention in page.mentions)
        self._mask: dict[tuple[str, str], str] = {}
        self._meaning: dict[str, tuple[str, str]] = {}
        self._traditional = sum(map(page.text.count, "這個們說來時為")) > sum(
            map(page.text.count, "这个们说来时为")
        )

    def masked(self, start: int, end: int, speech: Speech | None) -> str:
        """A span in the book's own script. "I" is masked too, where it is known who that is."""
        text, pieces = self.page.text, []
        me = speech.speaker if speech else self.page.narrator
        for mention in self.spans.mentions_in(start, end):
            if start <= mention.start and mention.end <= end and not self._is_plain_word(mention):
                pieces.append(self._plain(text[start : mention.start], me))
                pieces.append(self._mask_for(mention.name, text[mention.start : mention.end]))
                start = mention.end
        return "".join([*pieces, self._plain(text[start:end], me)])

    def name(self, mask: str) -> str:
        return self._meaning[mask][0]

    def is_pronoun(self, mask: str) -> bool:
        return self._meaning[mask][1] in ("他", "她", "我", "吾", "俺", "其", "你")

    def spell(self, masked: str) -> str:
        """The words again, with a name for each pronoun and short form, so that they read well alone."""
        return _MASK.sub(lambda found: self.name(found[0]), masked)

    def in_script(self, word: str) -> str:
        """One of the reader's own words, in the script of the book."""
        return _in_traditional(word) if self._traditional else word

    def gender(self, name: str) -> Gender:
        return self.page.names[name].gender if name in self.page.names else "unknown"

    def is_surely_a_name(self, name: str) -> bool:
        """The word after a title or a word of kinship is often taken for a name on that evidence alone."""
        if part_of_speech(word := fold(name)).startswith(("v", "d", "l", "i", "f", "s")):
            return False
        return word[0] in SURNAME_GRADE or not frequency(word) or self._mentioned[name] >= _OFTEN

    def same(self, name: str | None, other: str | None) -> bool:
        bearer = self.page.bearer
        return name is not None and other is not None and bearer.get(name, name) == bearer.get(other, other)

    def _is_plain_word(self, mention: Mention) -> bool:
        """Ranks, posts and the 之 of 某之子 are sometimes taken into names. The patterns need them as words."""
        spelt = fold(self.page.text[mention.start : mention.end])
        if spelt.endswith("之") and _KIN.match(fold(self.page.text[mention.end : mention.end + 2])):
            return True
        return mention.how == "name" and (
            _STAGE_MARK.sub("", spelt) in self.ranks or bool(_RANK_OR_POST.fullmatch(spelt))
        )

    def _plain(self, text: str, me: str | None) -> str:
        text = _SURNAME_AND_NAME.sub(self._introduction, _MASK.sub("\ufffd", text))
        return _I.sub(lambda _: self._mask_for(me, "我"), text) if me else text

    def _introduction(self, found: re.Match[str]) -> str:
        name = found["surname"] + found["given"]
        return f"名叫{self._mask_for(name, name)}" if name in self.page.names else found[0]

    def _mask_for(self, name: str, spelt: str) -> str:
        if (name, spelt) not in self._mask:
            if len(self._mask) == BLOCK_SIZE:
                return spelt
            kind: NameKind = self.page.names[name].kind if name in self.page.names else "person"
            mask = chr(BLOCKS[kind] + len(self._mask))
            self._mask[name, spelt], self._meaning[mask] = mask, (name, spelt)
        return self._mask[name, spelt]
