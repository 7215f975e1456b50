"""Whom an English description is about."""

import re
from collections.abc import Iterable, Iterator

from novelmem.continuity.portrayal import Form, Portrayal, Trait, classes
from novelmem.continuity.referents import ASIDE, NOBODY, OBJECT, OWNER, SUBJECT, Kind, Reference, Referent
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

_ANYONE = cues("man woman boy girl lad lass lady gentleman fellow child creature person youth chap kid")
_UNKNOWN = cues("visitor stranger guest newcomer client companion friend host hostess prisoner captive")
_NOUNS = PEOPLE | listed("ranks") | _UNKNOWN | set(KIN) | set(classes("english", "trades"))
_NOUNS = _NOUNS - {"figure", "sir"} | cues("redhead brunette")
_RELATIVES = {word for word in KIN if KIN[word][1] != "unrelated"}
_BEASTS = listed("animals") | cues("portrait doll statue")
PERSON_NOUN = one_of(_NOUNS)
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
_WORD = re.compile(r"[a-z]+")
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
_BETWEEN = re.compile(rf"(?:'s?)? (?:own )?{ADJECTIVES}(?:\w+ of {ADJECTIVES})?(?:{CONTENT},? (?:and )?)?")
_OF = re.compile(
    rf"(?: {CONTENT})? of (?=P|hers|his\b(?! \w+s?\b(?<! so)(?<! were)(?<! had))|mine|yours|the )"
)
_HAS = re.compile(
    r"(?:, [^,]{3,40},)?(?:,? who|,? whose)?(?: \w+ly| still| always| now| too| also)*(?:'s| was"
    r"| is| am|'m| had| has| have| wore| wears| stood| with|,"
    r"| (?:turn|fix|rais|lift|open|toss|strok|tugg|comb|brush|shook|push|narrow)\w*)\b ?"
)
_LOOKS_WITH = re.compile(
    r"\b(?:look|gaz|star|regard|watch|peer|glar|survey|ey|studi)ed\b[^,;]* (?:with|out of|from|through) [a-z, -]*\Z"
)
_ELSEWHERE = re.compile(
    r"\b(?:than|like|if|to (?:have|be)|seen|saw|met|found|noticed|face (?:look|peer)\w*|figure in|picture|it|there"
    r"|those|these|all|said|told|of the|at the|on the|by the|to the)\b|[a-z]'s |[;:]"
)
_INHERITS = re.compile(r"\b((?:had|has|with) )(?:his|her) \Z")
_REPORTED = re.compile(r"[PQ] (?:says|said|thinks|told me) (?:that )?\Z")
_AS = re.compile(
    rf"\W*(?:as|being|though|at|for all (?:his|her)) (?:(?:an?|the) (?:\w+'s )?(?:{CONTENT} )?)?"
)
_LEADS = re.compile(
    rf"(?:(?:,?{BE}|,(?: though)?)(?: (?:an?|the|their) (?:{CONTENT},? ){{0,2}}| )"
    r"|(?:,? who)?(?: had| has| have| \w+ly)* )\Z"
)
_BARE = re.compile(r"\W*(?:(?:and|but|then) )?(?:the|those|that) [a-z, -]{0,30}")
_TITLES = {"dr": "doctor", "sir": "baronet", "prof": "professor", "rev": "clergyman", "capt": "captain"}
_STYLED = re.compile(
    rf"(?P<name>{NAME})(?:,|{BE})? (?:the|an?|our|his|her"
    rf"|{NAME}'s) (?:{CONTENT} )?(?P<noun>{PERSON_NOUN})(?=[,.;]| of| who)"
    rf"|\b(?P<title>{PERSON_NOUN}),? (?=P)"
)
_EPITHET = re.compile(
    rf"\b(?:the|our) (?:old |young |good |little )?({one_of(_NOUNS - _ANYONE - _RELATIVES)})"
)
_PLAIN = {**{code: code + 32 for code in range(65, 91)}, **str.maketrans("’\n\r_‐‑", "'   --")}

_NAMESAKE = re.compile(
    r"\b(?:no relation|namesake|another P|(?:a|the) (?:second|other) P|same name|(?:also|too) (?:named|called)"
    r"|P too\b|disguis\w+|wig|in the part of|mistook|not P)"
)
_BECAME = (
    r"(?:had|has|have|was|having)(?: \w+ly)? (?:grown|become|gone|turned|got)|grew|growing|became"
    r"|no longer|any more"
    r"|used to|formerly|since then|these days|once|now|new|newly|of late|lately|changed|altered"
)
_LIGHT = (
    r"(?:sun|fire|lamp|moon|candle|torch)(?:light|set|shine)|sun|in (?:the|this|that) (?:\w+ )?(?:light"
    r"|dusk|dark)|seemed (?:almost|quite)"
)
_ALTERS = {
    aspect: re.compile(rf"\b(?:{words})\b")
    for aspects, words in {
        "hair whiskers curl scalp length": (
            rf"{_BECAME}|{_LIGHT}|dye\w*|bleach\w+|henna\w*|tint\w*|stain\w*|powder\w*|soot|dust|flour"
            r"|wet|faded|darkened|cropped|shaved|shorn|turned (?!to (?:P|him|her)|his|her|a)\w+"
        ),
        "eyes": rf"{_LIGHT}|lens(?:es)?|contacts|turned (?:to |a )?\w+(?=[,.])|darken\w+|became|changed",
        "build height skin face": (
            rf"{_BECAME}|wasted|illness|fever|filled out|put on|lost (?:weight|flesh)|months of|weeks of"
            r"|years (?:of|had)|tanned|sunburnt|left (?:him|her)|made (?:him|her)"
        ),
        "beard": rf"{_BECAME}|false|shaved (?:off|it)|freshly|first time|(?:days|weeks)'? (?:growth|beard)|razor",
        "pair limb power": r"new|artificial|prosth\w+|wooden|metal|regr\w+|restored|before|when he",
        "side site": r"new|fresh|second|another|mirror|reflection|to match|as well",
        "kin": (
            r"(?:told \w+|said) that|claim\w+|pass\w+|adopt\w+|called|calls?|honorary|as a|like a|no (?:real"
            r"|true)|in truth|really|in fact|secret\w*|future|to-be|elect|new|now|became"
        ),
        "wed children siblings": r"new|future|to-be|bride|adopt\w+|foster|in-law|again",
        "trade": rf"{_BECAME}|then|before|also|amateur|born|at heart|something of|turned|promoted",
        "rank title": (
            r"demot\w+|reduc\w+|strip\w+|degrad\w+|broken to|fell|fallen|dropp\w+|back|disguis\w+"
            r"|suppress\w+|seal\w+|promot\w+|formerly|then|now|once"
        ),
    }.items()
    for aspect in aspects.split()
}


class Sitters(Portrayal):
    naming = re.compile(
        r"\b(?:named|called|name (?:was|is|of)|known as|went by[a-z ]*|introduced[a-z ]* as|(?:this|it) was) \Z"
    )
    reach = 450

    def plain(self, text: str) -> str:
        return text.translate(_PLAIN)

    def tokens(self, words: str) -> Iterable[str]:
        return _WORD.findall(words)

    def alters(self, aspect: str, start: int, end: int) -> bool:
        sentence, cue = self.sentence(start), _ALTERS.get(aspect.partition(" ")[0])
        reach = 40 if aspect in ("kin", "trade", "wed") else 110
        near = max(sentence.start, start - reach), min(sentence.end, end + reach)
        return bool(
            _NAMESAKE.search(self.shape, sentence.start, sentence.end)
            or (cue and cue.search(self.shape, *near))
        )

    def titles(self) -> Iterator[tuple[str, str]]:
        for name in self.page.names:
            title = name.partition(" ")[0].lower().rstrip(".")
            if " " in name and (title in _TITLES or title in _NOUNS):
                yield _TITLES.get(title, title), name
        for found in _STYLED.finditer(self.shape):
            if mention := self.mention.get(found.start() if found["name"] else found.end()):
                yield found["noun"] or found["title"], mention.name

    def epithets(self) -> Iterator[tuple[str, int]]:
        return ((found[1], found.start()) for found in _EPITHET.finditer(self.shape))

    def refer(self, sentence: Sentence) -> Iterator[Reference]:
        last = None
        for token in _TOKEN.finditer(self.shape, sentence.start, sentence.end):
            word, one = token[0], None
            if word[0] == "P":
                one = self.name_at(*token.span(), self._role(sentence, *token.span(), named=True))
            elif word in _PRONOUNS:
                one = self._pronoun(sentence, token)
            elif word in _NOUNS or word in _BEASTS or _SOME_PERSON.fullmatch(word):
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
        elif word == "latter" or (word in _ANYONE and article):
            kind = "anyone"
        elif word not in _RELATIVES:
            kind = "stranger" if word in _UNKNOWN else "epithet" if article else "other"
        return Reference(start, token.end(), kind, word, _GENDER.get(word, "unknown"), role)

    def meant(self, one: Reference | None) -> Referent:
        if one and one.kind == "again":
            return self.meant(self.subject_before(one.start)).times(0.97)
        if one and one.word == "latter":
            earlier = [
                *self.references(max(0, self.sentence(one.start).start - 2)),
                *self.references(one.start),
            ]
            return self.meant(self._last(earlier, one.start)).times(0.9)
        # In "Ann says she has", Ann may well be talking of another.
        reported = (
            one and one.kind == "third" and _REPORTED.search(self.shape, max(0, one.start - 16), one.start)
        )
        return super().meant(one).times(0.5 if reported else 1)

    def subject_before(self, offset: int) -> Reference | None:
        """Of the verb or the aside that follows: the "Tom" of "Tom, her butler, was"."""
        before = [one for one in self.references(offset) if one.end <= offset]
        last = self._last(before, offset)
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

    def subject_of(self, offset: int) -> Referent:
        """Of a predicate that begins here: after "Tom, who had" or "he was an old", or in "As a bachelor, he"."""
        within, first = self.reference_at(offset), self.sentence(offset).start
        if within and within.kind == "again":
            return self.meant(within)
        if _AS.fullmatch(self.shape, first, offset):
            ahead = (one for one in self.references(offset) if self.shape.endswith(", ", offset, one.start))
            main = next(ahead, None)
            return self.meant(main._replace(start=first) if main else None).times(0.95)
        lead = _LEADS.search(self.shape, max(first, offset - 60), offset)
        subject = self.subject_before(lead.start()) if lead else None
        return (
            self.meant(subject)
            if lead and subject and subject.end == lead.start() and subject.role
            else NOBODY
        )

    def _last(self, references: list[Reference], offset: int) -> Reference | None:
        earlier = (one for one in reversed(references) if one.end <= offset)
        return next((one for one in earlier if self.in_one_voice(one.start, offset)), None)

    def owner(self, start: int, end: int) -> Referent:
        references, shape, sentence = self.references(start), self.shape, self.sentence(start)
        if (within := self.reference_at(start)) and within.start <= start:
            # "The fat man" picks someone out, and is seldom the one last spoken of.
            return self.meant(within).times({"anyone": 0.6, "epithet": 0.55}.get(within.kind, 1))
        last = self._last(references, start)
        if last and self._owns(last) and _BETWEEN.fullmatch(shape, last.end, start):
            inherited = last.word in _RELATIVES and _INHERITS.search(
                shape, max(0, last.start - 12), last.start
            )
            return self._described(references, inherited.end(1)) if inherited else self.meant(last)
        if after := _OF.match(shape, end):
            return self.at(after.end())
        if shape.startswith(" P", end):
            return self.at(end + 1)
        if last:
            return self._described(references, start)
        if _BARE.fullmatch(shape, sentence.start, start):
            return self.in_mind(Reference(start, end, "third", "")).times(0.75)
        ahead = next((one for one in references if one.start >= end), None)
        fronted = ahead and (ahead.kind == "third" or shape.endswith(", ", 0, ahead.start))
        return self.meant(ahead).times(0.9) if fronted else NOBODY

    def _owns(self, one: Reference) -> bool:
        return one.word in ("his", "her", "my", "your", "its", "their") or self.shape.startswith("'", one.end)

    def _described(self, references: list[Reference], offset: int) -> Referent:
        """The one of whom the sentence goes on to say "with" or "had"."""
        before = [one for one in references if one.end <= offset and self.in_one_voice(one.start, offset)]
        if _LOOKS_WITH.search(self.shape, max(before[0].start, offset - 90), offset):
            looker = next((one for one in reversed(before) if one.role == SUBJECT), None)
            return self.meant(looker).times(0.9)
        for one in reversed(before):
            if _ELSEWHERE.search(self.shape, one.end, offset) or offset - one.end > 220:
                break
            if (_HAS.match(self.shape, one.end) and one.role != ASIDE) or one.kind in ("again", "stranger"):
                bearer = one if one.kind != "other" else self.subject_before(one.end)
                return self.meant(bearer).times(0.95 if one.role else 0)
            if one.kind in ("third", "first") and not one.apart and one is before[0]:
                return self.meant(one).times(0.8)
            if one.kind not in ("third", "first"):
                break
        return NOBODY


def stating(words: str, source: str, aspect: str, *values: str, given: bool = False) -> Form:
    """A wording that always means the same."""

    def read(page: Sitters, match: re.Match[str]) -> list[Trait | None]:
        return [page.trait(aspect, values, match.span(), given=given)]

    return Form(cues(words), source, read)


def changing(words: str, source: str, *aspects: str) -> Form:
    """A wording for something that changes these aspects of whoever is about."""

    def read(page: Sitters, match: re.Match[str]) -> list[Trait | None]:
        who = page.meant(page.subject_before(match.start())).times(0.8)
        return [page.trait("change", aspects, match.span(), who)]

    return Form(cues(words), source, read)
