"""Cuts sentences into runs of one voice, and masks the names in them so that patterns can ignore spelling."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from novelmem.language.english.claims.grammar import FUNCTION_WORDS, VERB_FORMS, listed, one_of
from novelmem.reading.clauses import Spans
from novelmem.reading.records import Gender, Mention, Page, Sentence, Speech

_LETTERS = {"place": "L", "group": "G", "thing": "T"}
_PRONOUNS = {"his": "O", "my": "O", "your": "O", "him": "M", "me": "M", "he": "H", "she": "H", "i": "H"}
_NO_NOUNS = FUNCTION_WORDS | VERB_FORMS
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)(?![^\W_])")
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?= [a-z])")
_AFTER_IS = one_of("a an the my his her our your not never no been got gone just always still so as in at")
_SHORT_IS = re.compile(rf"['’]s (?:{_AFTER_IS}|(?:dead|alive|died|lost)(?: [a-z]{{1,3}}\b|[^\w ]))")
_NEXT_WORD = re.compile(r"\s+[*_]*(\w[\w-]*)")
_INNER_QUOTE = re.compile(r"""(?P<opens>(?<=[\s—“"-])[‘“'"](?=[A-Z]))|(?<=[,.!?])[’”'"]""")
_QUOTE_REACH = 1500  # characters
_WORDS = re.compile(r"[a-zé]+|[A-Z0]")
_DIGITS = re.compile(r"\d+")
_LEFT_SIDE = re.compile(rf"\s+left\s+{one_of(listed('body'))}")
_CAPITALS = re.compile(r"[A-Z][a-z][\w'-]*+(?: [A-Z][a-z][\w'-]*+){0,3}")
_RANK_WORD = re.compile(r"[\s-]+(?:rank|tier|class|grade|level|realm|stage)")

_MARKS = str.maketrans({"’": "'", "‘": "'", "_": "", "*": "", "“": "", "”": "", '"': "", "İ": "I"})
_GAPS = re.compile(r"\s{2,}|[^\S ]")
_DASH = re.compile(r" ?(?:-{2,}|[—–]) ?")
_SHORT_HAS = re.compile(r"'s (?:been|got|died|lost|never|[a-z]+ed)\b")
_PARTICIPLE = r"(?= (?:[a-z]+ly |never |just |not )?(?:[a-z]+(?:ed|en)|got|gone|lost|left|known|had)\b)"
_CONTRACTIONS = [
    (re.compile(short), full)
    for short, full in {
        r"\b([Ww])on't": r"\1ill not",
        r"\b([Cc])an't": r"\1an not",
        r"n't\b": " not",
        r"'ll\b": " will",
        r"'ve\b": " have",
        r"'re\b": " are",
        r"'m\b": " am",
        rf"'d{_PARTICIPLE}": " had",
        r"'d\b": " would",
    }.items()
]


class _Marked(NamedTuple):
    start: int
    end: int
    letter: str
    name: str
    pronoun: Mention | None = None


@dataclass(frozen=True)
class Run:
    """The part of a sentence that is all narration or all one speech.

    `mask` is `text` in lower case, with each name replaced letter for letter by a capital: P a person,
    H he, she or I, M him, her or me, O an owner ("Ann's", "his"), L a place, G a group, T a thing,
    R a rung of one of the author's ladders.
    """

    text: str
    mask: str
    words: frozenset[str]
    names: Mapping[int, str]  # by offset in the mask
    pronouns: Mapping[int, Mention]  # all but "I", likewise
    speech: Speech | None
    page: Page

    def name(self, match: re.Match[str], group: str = "who") -> str:
        return self.names[match.start(group)]

    def wording(self, match: re.Match[str], group: str | int = "what") -> str:
        return self.text[match.start(group) : match.end(group)]

    def unlisted_name(self, offset: int) -> str:
        """The capitalised words here, if any: a note may name a town that the story has not."""
        match = _CAPITALS.match(self.text, offset)
        return match[0] if match and self.mask[offset : match.end()].islower() else ""

    def word_before(self, offset: int) -> str:
        """The word or mark that ends before this offset."""
        last = self.mask[max(0, offset - 30) : offset].rstrip().rpartition(" ")[2]
        return last if last[-1:].isalnum() else last[-1:]

    def gender(self, name: str) -> Gender:
        return self.page.names[name].gender

    def same(self, name: str, other: str | None) -> bool:
        bearer = self.page.bearer
        return other is not None and bearer.get(name, name) == bearer.get(other, other)


class Masker:
    """Makes the runs of one page."""

    def __init__(self, page: Page) -> None:
        self._page, self._spans = page, Spans(page)
        self._rungs = {
            rung.lower(): rung for rungs in page.ladders.values() for rung in rungs if rung.strip()
        }
        spelt = (r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", rung.strip()))) for rung in self._rungs)
        ordered = sorted(zip(spelt, self._rungs.values(), strict=True), key=lambda pair: -len(pair[0]))
        self._ordered = [rung for _, rung in ordered]
        self._rung = re.compile(rf"(?<!\w)(?:{'|'.join(f'({form})' for form, _ in ordered)})(?!\w)", re.I)

    def runs(self, sentence: Sentence) -> Iterator[Run]:
        return (self._run(*span) for span in self._spans.runs(sentence.start, sentence.end))

    def _run(self, start: int, end: int, speech: Speech | None) -> Run:
        text, mask, names, pronouns = "", "", {}, {}
        for marked in self._marked(start, end, speech):
            plain = _tidy(self._page.text[start : marked.start], mask[-1:])
            spelt = _GAPS.sub(" ", self._page.text[marked.start : marked.end])
            names[len(text) + len(plain)] = marked.name
            if marked.pronoun:
                pronouns[len(text) + len(plain)] = marked.pronoun
            text, mask = text + plain + spelt, mask + plain.lower() + marked.letter * len(spelt)
            start = marked.end
        plain = _tidy(self._page.text[start:end], mask[-1:]).rstrip(" '")
        text, mask = text + plain, mask + plain.lower()
        words = frozenset(_WORDS.findall(_DIGITS.sub("0", mask)))
        return Run(text, mask, words, names, pronouns, speech, self._page)

    def _marked(self, start: int, end: int, speech: Speech | None) -> Iterator[_Marked]:
        """The names in a span, in order. Where two overlap, a rung wins."""
        rungs = self._rungs_in(start, end)
        people = [*self._mentions_in(start, end), *self._first_person_in(start, end, speech)]
        clear = [one for one in people if not any(r.start < one.end and one.start < r.end for r in rungs)]
        for marked in sorted([*rungs, *clear], key=lambda marked: marked.start):
            if start <= marked.start < marked.end <= end:
                yield marked
                start = marked.end

    def _rungs_in(self, start: int, end: int) -> Sequence[_Marked]:
        found = self._rung.finditer(self._page.text, start, end) if self._rungs else ()
        rungs = ((match, self._ordered[(match.lastindex or 1) - 1]) for match in found)
        return [_Marked(*match.span(), "R", rung) for match, rung in rungs if _is_rung(match, rung)]

    def _mentions_in(self, start: int, end: int) -> Iterator[_Marked]:
        text = self._page.text
        for mention in self._spans.mentions_in(start, end):
            name = self._page.names.get(mention.name)
            if name is None:
                continue
            if mention.how == "pronoun":
                if letter := pronoun_letter(text, mention.start, mention.end):
                    to_check = mention if text[mention.start] in "HhSsYy" else None
                    yield _Marked(mention.start, mention.end, letter, name.text, to_check)
            elif name.kind != "person":
                yield _Marked(mention.start, mention.end, _LETTERS[name.kind], name.text)
            elif (owns := _POSSESSIVE.match(text, mention.end)) and not _SHORT_IS.match(text, mention.end):
                yield _Marked(mention.start, owns.end(), "O", name.text)
            else:
                yield _Marked(mention.start, mention.end, "P", name.text)

    def _first_person_in(self, start: int, end: int, speech: Speech | None) -> Iterator[_Marked]:
        speaker = speech.speaker if speech else self._page.narrator
        if speaker not in self._page.names or speaker is None:
            return
        text = self._page.text
        for match in _FIRST_PERSON.finditer(text, start, end):
            if not (speech and _is_quoting(text, speech, match.start())):
                yield _Marked(*match.span(), _PRONOUNS[match[0].lower()], speaker)


def _is_quoting(text: str, speech: Speech, offset: int) -> bool:
    """Within a quotation inside a speech, "I" is someone else."""
    marks = list(_INNER_QUOTE.finditer(text, max(speech.start + 1, offset - _QUOTE_REACH), offset + 1))
    return bool(marks and marks[-1]["opens"])


def _is_rung(match: re.Match[str], rung: str) -> bool:
    """Where the rung is "Silver", a silver dagger is not on the ladder."""
    ordinary = rung.isalpha() and not rung.islower() and match[0].islower()
    return not ordinary or bool(_RANK_WORD.match(match.string, match.end()))


def pronoun_letter(text: str, start: int, end: int) -> str | None:
    word = text[start:end].lower()
    if word != "her":
        return "P" if word == "you" else _PRONOUNS.get(word)
    following = _NEXT_WORD.match(text, end)
    owns = following and (following[1].lower() not in _NO_NOUNS or _LEFT_SIDE.match(text, end))
    return "O" if owns else "M"


def _tidy(text: str, after: str) -> str:
    """Without emphasis, quotation marks, line breaks and contractions. `after` is the mask's last letter."""
    text = _DASH.sub(" — ", _GAPS.sub(" ", text.translate(_MARKS)))
    if after in ("P", "H") and text.startswith("'s "):
        text = (" has" if _SHORT_HAS.match(text) else " is") + text[2:]
    if "'" in text:
        for short, full in _CONTRACTIONS:
            text = short.sub(full, text)
    return text if after else text.lstrip(" '")
