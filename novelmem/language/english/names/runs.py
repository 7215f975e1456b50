"""Finds the runs of capitalised words that may be names, and the words on either side of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from novelmem.language.english.names import lexicon
from novelmem.language.wordlists import word_list
from novelmem.reading.records import Sentence

LONGEST_NAME = 7  # words

_ALPHABET = [chr(code) for code in (*range(0x41, 0x250), *range(0x1E00, 0x1F00)) if chr(code).isalpha()]
_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]"
_CAPITAL = f"[{''.join(letter for letter in _ALPHABET if letter.isupper())}]"
_CONTRACTION = rf"(?i:s|d|t|m|ll|re|ve|em)(?!{_LETTER})"
_WORD = re.compile(
    rf"(?<!{_LETTER})(?:[dl]['’]|[ae]l-)?{_CAPITAL}{_LETTER}*+"
    rf"(?:(?:['’](?!{_CONTRACTION})|-){_LETTER}++){{0,3}}(?!['’]t\b|\d)"
)
_SPACE = re.compile(r"[ \xa0]{1,2}|[ \r]{0,2}\n *")
_BEFORE = re.compile(r"\b(?:(\w[\w'’]*+)\s+)?(\w[\w'’]*+)\s+[*_]*$")
_AFTER = re.compile(r"[*_]*(['’]s\b|(?<=s)['’](?= ))?[*_]*(?:\s+([^\W_]+)(?:\s+([^\W_]+))?)?")
_OPENS_CLAUSE = re.compile(r"(?:[.!?:…—–(\[][\"'”’*_\s]*|--\s*|[“‘]\s*|\s[\"'])[*_]*$")
_HAS_WORD = re.compile(r"[^\W_]")
_ABBREVIATIONS = frozenset(word_list("english", "abbreviations"))
_HONORIFICS = frozenset({"san", "kun", "chan", "sama", "senpai", "sensei", "dono", "nim", "ssi"})
_ENDINGS = _HONORIFICS | {"es", "ed", "ish", "esque"}
_ALSO_NAMES = frozenset({"An", "Do", "So", "One"})
_BEFORE_MONTH = re.compile(
    r"\b(?:in|last|next|this|every|early|late|mid|since|until|till|during|a|the|one|was|\d\w*"
    r"|(?:first|second|third|\w+th|\d\w*|end|middle|beginning|days?|weeks?) of)\|"
)
_AFTER_MONTH = re.compile(r"\|(?:\d|(?:morning|afternoon|evening|night|days?|sun|sunshine)$)")
_AS_SEASON = re.compile(
    r" (?:(?:was|is|had been) (?:\w+ ){0,3}(?:month|wet|dry|rainy|sunny)"
    r"|came and went|(?:turned|passed) into|gave way)\b"
)
_NICKNAME_CLOSES = re.compile(rf"[\"”'’] {_CAPITAL}{_LETTER}")  # Margaret "Peg" Hale
_REGNAL_NUMBER = re.compile(r"[IVX]{2,5}")


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Run:
    words: tuple[Word, ...]  # the capitalised ones
    text: str
    opens: bool  # it stands where any word would have a capital
    before: tuple[str, str]  # the two words before it, in lower case; the nearer is last
    after: tuple[str, str]
    possessive: bool

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


def runs_in(text: str, sentence: Sentence) -> Iterator[Run]:
    held: list[Word] = []
    for word in _words(text, sentence):
        if held and not _continues(text, held, word):
            yield from _finish(text, sentence, held)
            held = []
        held.append(word)
    yield from _finish(text, sentence, held)


def run_of(text: str, sentence: Sentence, words: tuple[Word, ...]) -> Run:
    start, end = words[0].start, words[-1].end
    lead = text[max(sentence.start, start - 32) : start]
    before, after = _BEFORE.search(lead), _AFTER.match(text, end, sentence.end)
    assert after  # every part of the pattern is optional
    return Run(
        words,
        " ".join(text[start:end].split()),
        not _HAS_WORD.search(lead) or (not before and bool(_OPENS_CLAUSE.search(lead))),
        ((before[1] or "").lower(), before[2].lower()) if before else ("", ""),
        (after[2] or "", after[3] or ""),
        bool(after[1]),
    )


def _words(text: str, sentence: Sentence) -> Iterator[Word]:
    for found in _WORD.finditer(text, sentence.start, sentence.end):
        word = _without_compound(found[0]) if "-" in found[0] else found[0]
        if len(word) == 1:
            keep = word != "I" and text.startswith(".", found.end())
        elif "-" in word and (word[1] == "-" or word.partition("-")[0].lower() in lexicon.FUNCTION_WORDS):
            keep = False
        elif word.lower() in lexicon.FUNCTION_WORDS:
            keep = word == "Will" or (word in _ALSO_NAMES and _follows_capital(text, sentence, found.start()))
        else:
            keep = True
        if keep:
            yield Word(found.start(), found.start() + len(word), word)


def _follows_capital(text: str, sentence: Sentence, start: int) -> bool:
    before = _BEFORE.search(text[max(sentence.start, start - 32) : start])
    return bool(before and before[2].istitle())


def _without_compound(word: str) -> str:
    """London-bound and Kei-san hold a shorter name; Min-jun is whole."""
    first, *rest = word.split("-")
    suffixed = rest[0] in _ENDINGS or (rest[0].islower() and lexicon.is_common(rest[0]))
    return first if suffixed and not lexicon.is_common(first) else word


def _continues(text: str, held: list[Word], word: Word) -> bool:
    last = held[-1].text
    if word.start - held[-1].end > 12:
        return False
    gap = text[held[-1].end : word.start]
    if gap.startswith(".") and (len(last) == 1 or last.lower() in _ABBREVIATIONS):
        return len(gap) == 1 or not gap[1:].strip() or _is_bridge(gap[1:].split(), held, word.text)
    if _SPACE.fullmatch(gap):
        return not (word.text in ("Mr", "Mrs", "Ms", "Miss", "Dr", "Sir") and not _is_all_title(held))
    if gap in (' "', " “", " '", " ‘"):
        return bool(_NICKNAME_CLOSES.match(text, word.end)) and not lexicon.is_ordinary(last)
    if gap in ('" ', "” ", "' ", "’ "):
        return len(held) > 1 and text[held[-1].start - 1] in "\"“'‘"
    if gap.rstrip() in ("'s", "’s"):
        return lexicon.is_ordinary(last) and not lexicon.title_of(word.text) and lexicon.is_common(word.text)
    return gap[:1].isspace() and gap[-1].isspace() and _is_bridge(gap.split(), held, word.text)


def _is_bridge(between: list[str], held: list[Word], following: str) -> bool:
    """Whether these lower-case words belong inside a name."""
    last = held[-1].text
    if between in (["of"], ["of", "the"]):
        described = last.lower() in lexicon.HEADS or lexicon.title_of(last) or lexicon.is_ordinary(last)
        return (
            bool(described)
            and all(lexicon.is_common(word.text) for word in held)
            and not (len(held) > 1 and lexicon.title_of(held[0].text))
        )
    if between == ["the"]:
        named = not lexicon.is_ordinary(last) and last.lower() not in lexicon.NOT_ALONE | lexicon.WORLD_PLACES
        return named and following.lower() in lexicon.ADJECTIVES and not lexicon.title_of(following)
    return bool(between) and lexicon.PARTICLES.issuperset(between)


def _is_all_title(words: list[Word]) -> bool:
    return all(lexicon.title_of(word.text) for word in words)


def _finish(text: str, sentence: Sentence, words: list[Word]) -> Iterator[Run]:
    while words and len(words[-1].text) == 1 and not (len(words) == 2 and lexicon.title_of(words[0].text)):
        words = words[:-1]
    if not words or len(words) > LONGEST_NAME:
        return
    run = run_of(text, sentence, tuple(words))
    if len(words) > 1 and _opens_with_modal(run):
        run = run_of(text, sentence, run.words[1:])
    if not _is_date(text, run):
        yield run


def _opens_with_modal(run: Run) -> bool:
    """`Will Ada come?` is about Ada, and `Will Avery came` is not about Avery."""
    verb = run.after[0]
    bare = verb in ("be", "not", "ever", "never", "really", "still") or verb in lexicon.VERBS
    return run.opens and run.words[0].text in ("Will", "May") and bare and not lexicon.is_finite_verb(verb)


def _is_date(text: str, run: Run) -> bool:
    if run.text not in lexicon.MONTHS or run.possessive or lexicon.is_person_verb(run.after[0]):
        return False
    beside = f"{run.before[0]} {run.before[1]}|{run.after[0]}"
    return bool(
        _BEFORE_MONTH.search(beside) or _AFTER_MONTH.search(beside) or _AS_SEASON.match(text, run.end)
    )


def is_shouted(run: Run) -> bool:
    """In capitals throughout, as in a heading or on a sign."""
    return any(
        len(w.text) > 1 and w.text.isupper() and not _REGNAL_NUMBER.fullmatch(w.text) for w in run.words
    )
