"""Whom an English description is about, and whether its sentence explains it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from novelmem.continuity.portrayal import Form, Portrayal, Trait
from novelmem.continuity.referents import ASIDE, NOBODY, SOMEONE, SUBJECT, Reference, Referent
from novelmem.language.english.claims.grammar import (
    CONTENT,
    cues,
    one_of,
)
from novelmem.language.english.slips.references import (
    ADJECTIVES,
    ANYONE,
    BE,
    NAME,
    NOUNS,
    PERSON_NOUN,
    RELATIVES,
    References,
)

_WORD = re.compile(r"[a-z]+")
_BETWEEN = re.compile(rf"(?:'s?)? (?:own )?{ADJECTIVES}(?:\w+ of {ADJECTIVES})?(?:{CONTENT},? (?:and )?)?")
_WHOSE = re.compile(rf",? whose {ADJECTIVES}")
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
    r"\b(?:than|like|if|to (?:have|be)|seen|saw|met|found|noticed|face (?:look|peer)\w*|figure in|picture"
    r"|it|there|figure"
    r"|those|these|all|said|told|of the|at the|on the|by the|to the)\b|[a-z]'s |[;:]"
)
_INHERITS = re.compile(r"\b((?:had|has|with) )(?:his|her) \Z")
_AS = re.compile(
    r"\W*(?:(?:and|but|yet) )?(?:as|being|having|though|although|at|for all|born)\b(?:(?!\bs?he |\bi )[^;:,]){0,50}"
)
_THEN_NAMED = re.compile(r"[a-z-]+,? (?=P)")
_SET_OFF = re.compile(r"\W*an? (?:[a-z-]+ ){0,2}[a-z-]+(?: (?:from|by|of|since) [a-z ]+)?,")
_LEADS = re.compile(
    rf"(?:(?:,?{BE}|,(?: though)?)(?: (?:an?|the|their|his|her|our|(?:the )?\w+'s) (?:{CONTENT},? ){{0,2}}| )"
    r"|(?:,? who)?(?: had| has| have| \w+ly)* )\Z"
)
_BARE = re.compile(r"\W*(?:(?:and|but|then) )?(?:the|those|that) [a-z, -]{0,30}")
_TITLES = {"dr": "doctor", "sir": "baronet", "prof": "professor", "rev": "clergyman", "capt": "captain"}
_STYLED = re.compile(
    rf"(?P<name>{NAME})(?:,|{BE})? (?:the|an?|our|his|her"
    rf"|{NAME}'s) (?:{CONTENT} )?(?P<noun>{PERSON_NOUN})(?=[,.;]| of| who)"
    rf"|\b(?P<title>{PERSON_NOUN}),? (?=P)"
)
_EPITHET = re.compile(rf"\b(?:the|our) (?:old |young |good |little )?({one_of(NOUNS - ANYONE - RELATIVES)})")
_NAMESAKE = re.compile(
    r"\b(?:no (?:relation|conne\w+|kin)|namesake|an? (?:[a-z]+-[a-z]+,? |certain ){0,2}P(?!Q*')|another P|"
    r"(?:a|the) (?:second|other) P|same name|(?:also|too) (?:named|called)"
    r"|P too\b|disguis\w+|wig|in the part of|mistook|not P)"
)
_BECAME = (
    r"(?:had|has|have|was|having)(?: \w+ly)? (?:grown|become|gone|turned|got)|grew|growing|became"
    r"|no longer|any more"
    r"|used to|formerly|since then|these days|once|now|newly|of late|lately|changed|altered"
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
            r"|true)|in truth|really|in fact|secret\w*|future|to-be|elect|new|now|became|(?<!had )married(?= P|,| to)"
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


class Sitters(References, Portrayal):
    owned = re.compile(
        rf"(?<!not )(?<!n't )(?<!were )(?<!been )(?:\b(?:his|her|my|your|those|that|the)|{NAME}'s) {ADJECTIVES}\Z"
    )

    def tokens(self, words: str) -> Iterable[str]:
        return _WORD.findall(words)

    def alters(self, aspect: str, start: int, end: int) -> bool:
        sentence, cue = self.sentence(start), _ALTERS.get(aspect.partition(" ")[0])
        reach = 40 if aspect in ("kin", "trade", "wed") else 60
        near = max(sentence.start, start - reach), min(sentence.end, end + reach)
        return bool(
            _NAMESAKE.search(self.shape, sentence.start, sentence.end)
            or (cue and cue.search(self.shape, *near))
        )

    def titles(self) -> Iterator[tuple[str, str]]:
        for name in self.page.names:
            title = name.partition(" ")[0].lower().rstrip(".")
            if " " in name and (title in _TITLES or title in NOUNS):
                yield _TITLES.get(title, title), name
        for found in _STYLED.finditer(self.shape):
            if mention := self.mention.get(found.start() if found["name"] else found.end()):
                yield found["noun"] or found["title"], mention.name

    def epithets(self) -> Iterator[tuple[str, int]]:
        return ((found[1], found.start()) for found in _EPITHET.finditer(self.shape))

    def subject_of(self, offset: int) -> Referent:
        """Of a predicate that begins here: after "Tom, who had" or "he was an old", or in "As a bachelor, he"."""
        within, first = self.reference_at(offset), self.sentence(offset).start
        if within and within.kind == "again":
            return self.meant(within)
        set_off = _SET_OFF.match(self.shape, first)
        if _AS.fullmatch(self.shape, first, offset) or (set_off and set_off.end() > offset):
            ahead = (one for one in self.references(offset) if one.start > offset)
            main = next((one for one in ahead if one.word in ("he", "she", "i") or self._opens(one)), None)
            if main:
                return self.meant(main._replace(start=first)).times(0.95)
        lead = _LEADS.search(self.shape, max(first, offset - 60), offset)
        subject = self.subject_before(lead.start()) if lead else None
        if lead and subject and subject.end == lead.start() and subject.role and lead[0] != "'s ":
            return self.meant(subject)
        named = _THEN_NAMED.match(self.shape, offset) if within and within.kind != "other" else None
        return self.at(named.end()).times(0.8) if named else NOBODY

    def _opens(self, one: Reference) -> bool:
        return one.kind in ("name", "epithet") and self.shape.endswith(", ", 0, one.start)

    def owner(self, start: int, end: int) -> Referent:
        references, shape, sentence = self.references(start), self.shape, self.sentence(start)
        if (within := self.reference_at(start)) and within.start <= start:
            # "The fat man" picks someone out, and is seldom the one last spoken of.
            return self.meant(within).times({"anyone": 0.5, "epithet": 0.55}.get(within.kind, 1))
        last = self.last_before(references, start)
        if last and self._owns(last) and _BETWEEN.fullmatch(shape, last.end, start):
            inherited = last.word in RELATIVES and _INHERITS.search(
                shape, max(0, last.start - 12), last.start
            )
            return self._described(references, inherited.end(1)) if inherited else self.meant(last)
        if last and last.kind != "other" and _WHOSE.fullmatch(shape, last.end, start):
            return self.meant(last).times(0.95)
        if after := _OF.match(shape, end):
            return self.at(after.end())
        if shape.startswith((" that P", " which P"), end):
            return self.at(shape.index("P", end)).times(0.85)
        if shape.startswith(" P", end):
            return self.at(end + 1)
        if last and (who := self._described(references, start)) is not NOBODY:
            return who
        if last and not self.shape.endswith(
            (" a ", " an ", " the "), 0, start
        ):  # it most often goes on with whoever the sentence has been about
            return self.meant(last if last.kind != "other" else references[0]).times(0.45)
        if last:
            return NOBODY
        if _BARE.fullmatch(shape, sentence.start, start):
            return self.in_mind(Reference(start, end, "third", "")).times(0.75)
        ahead = next((one for one in references if one.start >= end), None)
        fronted = ahead and (ahead.kind == "third" or shape.endswith(", ", 0, ahead.start))
        return self.meant(ahead).times(0.9) if fronted else SOMEONE

    def _owns(self, one: Reference) -> bool:
        return one.word in ("his", "her", "my", "your", "its", "their") or self.shape.startswith("'", one.end)

    def _described(self, references: list[Reference], offset: int) -> Referent:
        """The one of whom the sentence goes on to say "with" or "had"."""
        before = [one for one in references if one.end <= offset and self.in_one_voice(one.start, offset)]
        if before and _LOOKS_WITH.search(self.shape, max(before[0].start, offset - 90), offset):
            looker = next((one for one in reversed(before) if one.role == SUBJECT), None)
            return self.meant(looker).times(0.9)
        for one in reversed(before):
            if _ELSEWHERE.search(self.shape, one.end, offset) or offset - one.end > 220:
                break
            set_off = one.role == SUBJECT and self.shape[one.end : offset] == ", "
            if (
                set_off
                or (_HAS.match(self.shape, one.end) and one.role != ASIDE)
                or one.kind in ("again", "stranger")
            ):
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
        who = replace(page.meant(page.subject_before(match.start())).times(0.7), stray=1)
        return [page.trait("change", aspects, match.span(), who)]

    return Form(cues(words), source, read)
