"""The words of an English sentence that point at people: names, pronouns and nouns."""

import re
from collections.abc import Iterator

from novelmem.continuity.discourse import Discourse
from novelmem.continuity.portrayal import classes
from novelmem.continuity.referents import ASIDE, OBJECT, OWNER, SUBJECT, Kind, Reference, Referent
from novelmem.language.english.claims.grammar import (
    CONTENT,
    MEN,
    PEOPLE,
    PHRASE_END,
    WOMEN,
    cues,
    listed,
    one_of,
)
from novelmem.reading.records import Gender, Sentence

KIN = classes("english", "kin")
NAME = r"PQ*+"
ADJECTIVES = rf"(?:(?:very |rather |and |most |but )?{CONTENT},? ){{0,5}}?"
BE = (
    r"(?:'s being|'s|'m|'re|, being|(?:,? who)?(?: had| has| have| always| still| once"
    r"| \w+ly)* (?:was|is|am|are|been"
    r"|being|remained)(?: \w+ly| indeed| still| always| now)?)"
)
ANYONE = cues("man woman boy girl lad lass lady gentleman fellow child creature person youth chap kid")
_UNKNOWN = cues("visitor stranger guest newcomer client companion friend host hostess prisoner captive")
NOUNS = PEOPLE | listed("ranks") | _UNKNOWN | set(KIN) | set(classes("english", "trades"))
NOUNS = NOUNS - {"figure", "sir"} | cues("redhead brunette")
RELATIVES = {word for word in KIN if KIN[word][1] != "unrelated"}
_BEASTS = listed("animals") | cues("portrait doll statue")
PERSON_NOUN = one_of(NOUNS)
_GENDER: dict[str, Gender] = {
    **dict.fromkeys([*MEN, "he", "him", "his", *(word for word in KIN if KIN[word][0] == "m")], "male"),
    **dict.fromkeys([*WOMEN, "she", "her", "hers", *(word for word in KIN if KIN[word][0] == "f")], "female"),
}
_PRONOUNS: dict[str, Kind] = {
    **dict.fromkeys(["he", "him", "his", "she", "her", "hers"], "third"),
    **dict.fromkeys(["i", "me", "my", "mine"], "first"),
    **dict.fromkeys(["you", "your", "yours"], "second"),
    **dict.fromkeys(cues("they their its we our someone somebody anyone anybody people others"), "other"),
}
_TOKEN = re.compile(rf"{NAME}|[a-z]+(?:-[a-z]+)*")
_SOME_PERSON = re.compile(r"[a-z]{3,}(?:ist|ress|ian|man)|latter")
_DETERMINED = re.compile(
    rf"(?:\b(?P<article>an?|another|one|some|any|no|every|the|that|this) |\b(?:our|their|my|his|her|your) |'s )"
    rf"(?P<words>{ADJECTIVES}(?:\w+ of an? )?)\Z"
)
_PHRASE_ENDS = re.compile(rf"'s|(?!,? P){PHRASE_END}| (?:who|whose)\b")
_LINKED = re.compile(
    rf"(?:,|:| ?--| ?—|,?{BE}| proved to be| seemed| looked)(?: so \w+| too \w+| such| \w+ly)? "
)
_POSSESSES, _OWN_CLAUSE = re.compile("'s"), re.compile(r"'s| (?:was|had|is|has|came|stood|sat)\b")
_OPENS = re.compile(
    r"(?:[,;:“\"‘(—-] ?|\b(?:and|but|that|when|while|as|for|if|though|then|now|because|where|which|said|cried|asked"
    r"|answered|replied|whispered|before|until|so|yet|even|\w+ly) )(?:(?:poor|old|young|little|dear) )?\Z"
)
_GOVERNED = re.compile(r"\b(?:at|to|of|on|upon|with|from|by|than|like|towards?|beside|behind|over|about) \Z")
_CALLED = re.compile(r"(?:[,“\"‘] ?|dear )\Z")
_OWNED = re.compile(
    r" (?!(?:an?|the|to|of|and|in|on|at|with|as|that|so|for|from|up|out|if|by|but|his|my)\b)[a-z]"
)
_REPORTED = re.compile(r"[PQ] (?:says|said|thinks|told me) (?:that )?\Z")
_FRONTED = re.compile(r"(?:since|after|with|despite|for all|in|on|at|like|[a-z]+ing)\b")
_PLAIN = {**{code: code + 32 for code in range(65, 91)}, **str.maketrans("’\n\r_‐‑", "'   --")}


class References(Discourse):
    naming = re.compile(
        r"\b(?:named|called|name (?:was|is|of)|known as|went by[a-z ]*|introduced[a-z ]* as|(?:this|it) was) \Z"
    )

    reach = 450

    def plain(self, text: str) -> str:
        return text.translate(_PLAIN)

    def refer(self, sentence: Sentence) -> Iterator[Reference]:
        last = None
        for token in _TOKEN.finditer(self.shape, sentence.start, sentence.end):
            word, one = token[0], None
            if word[0] == "P":
                one = self.name_at(*token.span(), self._role(sentence, *token.span(), named=True))
            elif word in _PRONOUNS:
                one = self._pronoun(sentence, token)
            elif word in NOUNS or word in _BEASTS or _SOME_PERSON.fullmatch(word):
                one = self._noun(sentence, token, last)
            if one:
                last = one
                yield one

    def _role(self, sentence: Sentence, start: int, end: int, *, named: bool = False) -> float:
        shape, first = self.shape, max(sentence.start, start - 20)
        if shape.startswith("'s", end):
            return 0.9 if start == sentence.start else OWNER
        called = (
            named and shape[end : end + 1] in (",", ".", "?", "!") and _CALLED.search(shape, first, start)
        )
        if called and self.leaf.spans.speech_at(start):
            return 0
        if named and self.naming.search(shape, max(sentence.start, start - 30), start):
            return SUBJECT
        if _GOVERNED.search(shape, first, start) or shape.endswith(("which ", "whom "), 0, start):
            return ASIDE
        return SUBJECT if start == sentence.start or _OPENS.search(shape, first, start) else OBJECT

    def _pronoun(self, sentence: Sentence, token: re.Match[str]) -> Reference:
        word = token[0]
        apart = word == "him" or (word == "her" and not _OWNED.match(self.shape, token.end()))
        role = SUBJECT if word in ("he", "she") else OBJECT if apart else OWNER
        if token.start() == sentence.start:
            role = max(role, 0.9)
        if _PRONOUNS[word] == "other":
            role = 0
        return Reference(*token.span(), _PRONOUNS[word], word, _GENDER.get(word, "unknown"), role, apart)

    def _noun(self, sentence: Sentence, token: re.Match[str], last: Reference | None) -> Reference | None:
        word = token[0]
        phrase = _DETERMINED.search(self.shape, max(sentence.start, token.start() - 80), token.start())
        if word == "person" and phrase and not phrase["article"]:
            return None  # "his tall person" is his body
        if not phrase or not _PHRASE_ENDS.match(self.shape, token.end()):
            return None
        article = phrase["article"]
        kind: Kind = "other"
        start = phrase.start() if article else phrase.start("words")
        role = self._role(sentence, phrase.start(), token.end())
        link = _LINKED.fullmatch(self.shape, last.end, start) if article and last else None
        # In "the man who struck Tom, was a ...", Tom is no subject.
        if (
            link
            and last
            and last.kind == "name"
            and last.role < SUBJECT
            and link[0].startswith((", was", ", is"))
        ):
            return None
        if link and not (_OWN_CLAUSE if link[0] == ", " else _POSSESSES).match(self.shape, token.end()):
            kind = "again"
        elif (
            word in _BEASTS
            or article in ("no", "any", "every")
            or self.shape.endswith(("like ", "as "), 0, start)
        ):
            role = 0 if word not in _BEASTS else role / 2
        elif article in ("a", "an", "another", "one", "some"):
            kind = "stranger"
        elif word == "latter" or (word in ANYONE and article):
            kind = "anyone"
        elif word not in RELATIVES:
            kind = "stranger" if word in _UNKNOWN else "epithet" if article else "other"
        return Reference(start, token.end(), kind, word, _GENDER.get(word, "unknown"), role)

    def meant(self, one: Reference | None) -> Referent:
        if one and one.kind == "again":
            return self.meant(self.subject_before(one.start)).times(0.97)
        if one and one.word in ("his", "her") and (ahead := self._named_ahead(one)):
            return Referent((ahead.word,), 0.85, gender=one.gender, stray=0.8)
        if one and one.word == "latter":
            earlier = [
                *self.references(max(0, self.sentence(one.start).start - 2)),
                *self.references(one.start),
            ]
            return self.meant(self.last_before(earlier, one.start)).times(0.9)
        # In "Ann says she has", Ann may well be talking of another.
        reported = (
            one and one.kind == "third" and _REPORTED.search(self.shape, max(0, one.start - 16), one.start)
        )
        return super().meant(one).times(0.5 if reported else 1)

    def _named_ahead(self, one: Reference) -> Reference | None:
        """The "Ann" of "Since the death of her husband, Ann had lived alone"."""
        references, first = self.references(one.start), self.sentence(one.start).start
        if not _FRONTED.match(self.shape, first, one.start) or references[0].start != one.start:
            return None
        subject = next((each for each in references[1:] if self.shape.endswith(", ", 0, each.start)), None)
        fits = subject and subject.kind == "name" and subject.gender in (one.gender, "unknown")
        return subject if subject and fits and self.shape[subject.end : subject.end + 1] == " " else None

    def subject_before(self, offset: int) -> Reference | None:
        """Of the verb or the aside that follows: the "Tom" of "Tom, her butler, was"."""
        before = [one for one in self.references(offset) if one.end <= offset]
        last = self.last_before(before, offset)
        if (
            last
            and self.shape.startswith(",", last.end)
            and (aside := self.shape.rfind(", ", 0, last.start)) > 0
        ):
            opener = next((one for one in before if one.end == aside and one.role == SUBJECT), None)
            if opener and last.kind != "name" and last.end - aside < 45:
                return opener
        owned = (
            last and self.shape.endswith(" of ", 0, last.start) and not self.shape.startswith(",", last.end)
        )
        return None if owned else last

    def last_before(self, references: list[Reference], offset: int) -> Reference | None:
        earlier = (one for one in reversed(references) if one.end <= offset)
        return next((one for one in earlier if self.in_one_voice(one.start, offset)), None)
