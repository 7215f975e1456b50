"""Ages and counts."""

import re
from collections.abc import Iterator, Sequence

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    CONTENT,
    HAVE,
    HELPING,
    HIS,
    MODIFIERS,
    NAMED,
    OWNER,
    PEOPLE,
    PHRASE_END,
    PLACE,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.modes import is_lie
from novelmem.language.english.claims.numbers import NUMBER, NUMBER_CUES, ORDINAL, digits
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches, subjects
from novelmem.reading.records import Claim, Mode, Sentence

_ABOUT = r"(?:(?:about|nearly|almost|just|only|barely|some|now|already) ){0,2}"
_HOW_MANY = rf"{_ABOUT}(?P<number>{NUMBER})(?! or | to )"
_OLD = r"(?: years? old| years of age)\b(?!er)"
_SOMEONE = rf"an? {MODIFIERS}{one_of(PEOPLE | {'widow'})},?"
_BARE = rf"(?:{CLAUSE_END}|(?= (?:now|then|when|today|last|this|and (?!a half)|but|at the time|with)\b))"
_AGED = rf"{_SOMEONE} (?:of |aged |(?=[a-z\d -]{{1,30}}{_OLD})){_HOW_MANY}(?:{_OLD}| years\b|{_BARE})"

_AGES = Patterns(
    rf"{SUBJECT}{BE}{_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"{SUBJECT}{BE}{_AGED}",
    rf"{SUBJECT}{HELPING}(?:turned|turns) {_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"{SUBJECT}{BE}an? {_HOW_MANY}-year-old\b",
    rf"(?P<who>{NAMED}),? (?:aged|age|now) {_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"(?P<who>{NAMED}), {_HOW_MANY}{_OLD}",
    rf"(?P<who>{NAMED}), {_AGED}",
    rf"(?P<who>{NAMED}), (?:an?|the|O++|his|her|the [a-z]+'s) (?P<number>{NUMBER})-year-old\b",
    rf"(?P<number>{NUMBER})-year-old (?:{CONTENT},? )?(?P<who>{NAMED})",
    rf"{OWNER} age(?: is| was|:) {_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"(?P<who>{NAMED}), at (?P<number>(?=[a-z]+teen|[a-z]+ty|[2-9]\d){NUMBER}), ",
    rf"{OWNER} (?P<number>{ORDINAL}) birthday\b",
    rf"^at (?P<number>{NUMBER})(?:{_OLD})?, (?P<who>P++|H++) (?:(?:was|is) (?:still|already|the|an?|too)"
    r"|(?:had|has) never|knew|knows|looked|looks) (?!(?:up|at|out)\b|in |a[sw]|on |[a-z]+(?<!th)ing\b)",
    rf"^(?P<who>{NAMED})(?:, | \()(?P<number>{NUMBER})[,)] ",
    rf"{SUBJECT}{BE}in {HIS} (?P<number>{ORDINAL}) (?P<unfinished>year)\b",
)
# "When she was six" dates something else, and says nothing of her age in the story.
_THEN = re.compile(r"\b(?:when|since|until|till|before|after|time|once) \Z")
_THEN_FOLLOWS = re.compile(rf" (?:when|then|at the time)\b|, (?:maybe|perhaps|or) {NUMBER} (?!years)[a-z]")
_ONE_NUMBER = re.compile(r"[^\s-]+(?:-[a-z-]+)?|[a-z]+ty [a-z]+|[a-z]+ and [a-z]+ty|.*hundred.*|.*thousand.*")
_HOW_OLD = re.compile(r"\bhow old are (?:you|P+)\b")
_ANSWER = re.compile(rf"{_HOW_MANY}(?:{_OLD})?(?:[,.!]|\Z)")

_COUNTED = (
    rf"(?P<number>{NUMBER}) (?P<how>(?:{CONTENT} ){{0,2}}?)(?P<what>[a-z]+s|[a-z]*children|men)\b{PHRASE_END}"
)
_OWNS = (
    rf"{SUBJECT}(?:{HAVE}|{HELPING}(?:owned|owns|kept|keeps|raised|bore|borne) |{BE}(?:an?|the) (?:father|mother) of )"
    r"(?:only |just )?"
)
_HAS = Patterns(
    _OWNS + _COUNTED,
    rf"{_OWNS}(?:an?|{NUMBER}) [a-z]+ and {_COUNTED}",
    rf"\b(?P<who>L++|G++|T++) {HAVE}(?:only |just )?{_COUNTED}",
    rf"\bthere (?:were|are) (?:only |just )?{_COUNTED} (?:in|at) (?P<who>L++|G++)",
)
_FAMILY = "brother sister sibling son daughter child"
_HAS_FEW = Patterns(
    rf"{SUBJECT}{HAVE}(?:only |just |but )?(?P<number>one) (?P<what>{one_of(_FAMILY)}){PHRASE_END}",
    rf"{SUBJECT}{HAVE}(?P<number>no) (?P<what>(?:brother|sister|sibling|son|daughter)s|children){CLAUSE_END}",
    rf"{SUBJECT}{BE}(?:an?|the) (?:father|mother) of (?P<number>{NUMBER})(?P<what>){CLAUSE_END}",
)
_ONE_OF = Patterns(
    rf"{SUBJECT}{BE}(?:the (?:youngest|eldest|oldest|second|third|last)|one) of (?P<number>{NUMBER}) "
    r"(?:children|siblings)\b"
)
_ONLY_CHILD = Patterns(rf"{SUBJECT}{BE}an only child\b", rf"(?P<who>{NAMED}), an only child\b")
_OWNED = Patterns(rf"{OWNER} {_COUNTED}", rf"\bthe {_COUNTED} of (?P<who>L++|G++|T++)")
_DISTANCE = rf"{_HOW_MANY} (?P<what>miles|leagues|kilometres|kilometers)"
_DISTANCES = Patterns(
    rf"(?P<who>{PLACE}),? (?:(?:which )?(?:{BE}|lay |lies ))?{_DISTANCE} "
    rf"(?P<way>(?:[a-z]+ )?(?:from|of) (?:the )?{PLACE})",
    rf"{_DISTANCE} (?P<way>from (?:the )?{PLACE}) to (?:the )?(?P<who>{PLACE})",
)
_KIN = {entry.split()[0] for entry in listed("kin")} - {"friend"}
_COUNTABLE = (
    _KIN
    | listed("countables")
    | listed("belongings")
    | listed("animals")
    | listed("portables")
    | listed("trades")
)
_PLURALS = {"children", "grandchildren", "men", "wives", "knives", "lives"} | {
    plural for word in _COUNTABLE for plural in (word + "s", word + "es")
}
_SOME_OF_THEM = re.compile(r"\b(?:[a-z]+est|most|other|more|elder|older|younger|remaining|extra)\b")
_OLDEST = 2000


def _ages(run: Run) -> Iterator[Statement]:
    for match in matches(_AGES, run):
        number = match["number"]
        years = int(digits(number) or 0) - ("unfinished" in match.re.groupindex)
        stated = re.search(r"year|age|birthday", match[0])
        then = _THEN.search(run.mask, 0, match.start()) or _THEN_FOLLOWS.match(run.mask, match.end())
        if (
            (0 < years < _OLDEST if stated else 2 < years < 110)
            and _ONE_NUMBER.fullmatch(number)
            and not then
        ):
            yield Statement(run.name(match), "age", "", str(years), match, "state")


def answered_ages(sentences: Sequence[Sentence], runs: Sequence[Sequence[Run]]) -> Iterator[Claim]:
    """A bare number in answer to "How old are you?"."""
    for index, asking in enumerate(runs):
        if not any("old" in run.words and _HOW_OLD.search(run.mask) for run in asking):
            continue
        for sentence, reply in zip(
            sentences[index + 1 : index + 3], runs[index + 1 : index + 3], strict=True
        ):
            speaker = reply[0].speech.speaker if reply and reply[0].speech else None
            if speaker and (answer := _ANSWER.match(reply[0].mask)) and (years := digits(answer["number"])):
                mode: Mode = "doubted" if is_lie(reply) else "said"
                yield Claim(speaker, "age", "", years, sentence.start, sentence.end, mode, speaker)


def _counts(run: Run) -> Iterator[Statement]:
    for match in matches((*_HAS, *_OWNED), run):
        number, what = digits(match["number"]), match["what"]
        partial = re.match(
            r" (?:of|to|a|per|left to|at hand|waiting|[a-z]+ed (?:up|against|on|to))\b",
            run.mask[match.end() :],
        ) or _SOME_OF_THEM.search(match["how"])
        if number not in ("", "1") and what in _PLURALS and not partial:
            standing: Standing = "given" if match.re in _OWNED else "state"
            for who in subjects(match, run) if standing == "state" else [run.name(match)]:
                yield Statement(who, "count", what, number, match, standing)


def _families(run: Run) -> Iterator[Statement]:
    for match in matches(_HAS_FEW, run):
        number = digits(match["number"]) or "0"
        yield Statement(run.name(match), "count", match["what"] or "children", number, match, "state")
    for match in matches(_ONE_OF, run):
        if (brood := int(digits(match["number"]) or 0)) > 1:
            yield Statement(run.name(match), "count", "siblings", str(brood - 1), match)
    for match in matches(_ONLY_CHILD, run):
        yield Statement(run.name(match), "count", "siblings", "0", match)


def _distances(run: Run) -> Iterator[Statement]:
    for match in matches(_DISTANCES, run):
        aspect = f"{match['what']} {run.wording(match, 'way')}"
        yield Statement(run.name(match), "count", aspect, digits(match["number"]), match)


RULES = (
    Rule(NUMBER_CUES - {"one"} | {"birthday", "old", "year"}, _ages),
    Rule(cues(_FAMILY, "brothers sisters siblings sons daughters children father mother"), _families),
    Rule(NUMBER_CUES - {"one"}, _counts),
    Rule(cues("miles leagues kilometres kilometers"), _distances),
)
