"""The formulas by which a text gives a name: 姓X名Y, 字Z, 名叫X, 人称X, X就是Y."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from novelmem.language.chinese.names.script import HAN, is_han
from novelmem.language.chinese.names.sightings import Seen
from novelmem.language.chinese.names.spelling import (
    NOT_PEOPLE,
    Guess,
    Shape,
    guesses,
    is_vocabulary,
    surname_of,
)
from novelmem.language.chinese.names.vocabulary import BEINGS, CUES, ENDINGS, NEVER, PERSON_NOUNS

Formula = Literal["parts", "courtesy", "name", "alias", "reveal"]


class Introduction(NamedTuple):
    opens: int  # where the formula starts
    start: int  # where the name does
    end: int
    name: str
    guess: Guess
    formula: Formula


_H = f"[{HAN}]"
_CLOSE = f"(?![{HAN}])"
_PARTS = re.compile(
    f"(?:(?<!百)姓(?P<surname>{_H}{{1,2}}?)[，,]?(?:[单双]?名|单?讳)|(?<![{HAN}])名|(?<=[子弟兄侄])名)"
    f"(?:一个|[叫唤曰]做?)?(?P<given>{_H}{{1,2}}?)(?=字|表字|者|{_CLOSE})"
)
_COURTESY = re.compile(f"(?:[表小]?字|(?<=，)后改字?)(?P<name>{_H}{{2}})(?=[者也的]|{_CLOSE})")
_NAME = f'(?:[“‘"](?P<quoted>[{HAN}·]{{2,9}})[”’"]|(?P<name>[{HAN}·]{{2,9}}?)(?=的|便是|是也|也?{_CLOSE}))'
_GIVES = re.compile(
    f"(?:(?P<alias>{CUES['renames'].pattern}|(?<=，)号)|{CUES['names'].pattern}|(?P<plain>叫))"
    f"(?:[叫唤][做作]?|[为是作做曰])?{_NAME}"
)
_SENTENCE_END = re.compile("[。！？!?\n]")
_REACH = 40  # characters between a person and the formula that renames them


def introductions(text: str) -> list[Introduction]:
    return sorted([*_in_parts(text), *_courtesy_names(text), *_given_names(text)])


def _in_parts(text: str) -> Iterator[Introduction]:
    for match in _PARTS.finditer(text):
        name = (match["surname"] or "") + match["given"]
        if NEVER.isdisjoint(name[1:]) or match["surname"]:
            yield Introduction(match.start(), match.start(), match.end(), name, Guess("full", 4), "parts")


def _courtesy_names(text: str) -> Iterator[Introduction]:
    for match in _COURTESY.finditer(text):
        if NEVER.isdisjoint(match["name"]):
            yield Introduction(
                match.start(), *match.span("name"), match["name"], Guess("bare", 0), "courtesy"
            )


def _given_names(text: str) -> Iterator[Introduction]:
    for match in _GIVES.finditer(text):
        group = "quoted" if match["quoted"] else "name"
        name, (start, end) = match[group], match.span(group)
        if is_vocabulary(name) or (len(name) > 5 and not guesses(name)) or not NEVER.isdisjoint(name[::2]):
            continue
        if guess := _named_kind(text, match, name, end):
            yield Introduction(match.start(), start, end, name, guess, "alias" if match["alias"] else "name")


def _named_kind(text: str, match: re.Match[str], name: str, end: int) -> Guess | None:
    """A formula names swords and towns too. The noun beside it tells which, or else the spelling."""
    noun_end = match.start() - (text[match.start() - 1 : match.start()] in ("，", ","))
    described = re.match(f"[”’]?的{_H}{{1,6}}", text[end : end + 8])
    shapes = [_noun_shape(text, end + size) for size in range(3, described.end() + 1)] if described else []
    shape = next(filter(None, [*shapes, _noun_shape(text, noun_end)]), None)
    readings = {guess.shape in NOT_PEOPLE: guess for guess in guesses(name)}
    person, other = readings.get(False), readings.get(True)
    if match["plain"] and not (
        shape and (described or max(guess.odds for guess in [*readings.values(), _NO]) > 0)
    ):
        return None
    if shape in NOT_PEOPLE and not (person and person.odds > 5):
        return other if other and len(name) > 2 else Guess(shape, 0, True)
    if shape or match["alias"] or match[0][0] in "我他她":
        return (
            Guess(person.shape, max(person.odds, -2), person.wordlike) if person else Guess("bare", -2, True)
        )
    return max(readings.values(), key=lambda guess: guess.odds, default=None)


_NO = Guess("bare", -1)


def _noun_shape(text: str, end: int) -> Shape | None:
    if PERSON_NOUNS.ending(text, end) or BEINGS.ending(text, end):
        return "bare"
    return next((shape for shape in NOT_PEOPLE if ENDINGS[shape].ending(text, end)), None)


def aliases(
    text: str, given: Sequence[Introduction], people: Sequence[Seen]
) -> Iterator[tuple[list[str], str, str]]:
    """Each alias with the names of whom it may belong to."""
    ends = [seen.end for seen in people]
    last: tuple[int, list[str]] = (-_REACH, [])  # formulas come in chains: 姓张名飞，字翼德，号…
    for introduction in given:
        earlier = people[max(0, (index := bisect_right(ends, introduction.opens)) - 6) : index]
        if introduction.formula == "parts":
            last = (introduction.end, _completed(introduction.name, earlier))
        elif introduction.formula != "name" and introduction.guess.shape not in NOT_PEOPLE:
            chained = introduction.opens - last[0] <= 2
            if owners := last[1] if chained else _owner(text, introduction, earlier):
                yield owners, introduction.name, introduction.formula
                last = (introduction.end, owners)
    yield from _reveals(text, people)


def _completed(name: str, earlier: Sequence[Seen]) -> list[str]:
    """In 长子名策 the surname is that of someone just named."""
    surnames = [surname_of(seen.name) for seen in reversed(earlier) if seen.shape == "full"]
    return [name] * (len(name) > 1) + [surname + name for surname in dict.fromkeys(surnames) if len(name) < 3]


def _owner(text: str, introduction: Introduction, earlier: Sequence[Seen]) -> list[str]:
    if not earlier or introduction.opens - earlier[-1].end > _REACH:
        return []
    person = earlier[-1]
    between = text[person.end : introduction.opens]
    if between.strip("，,（( 的者也") in ("", "便", "曾", "又", "如今", "从此", "只好"):
        return [person.name]
    # Further off, it must be the subject, with nobody else for the formula to be about.
    *earlier_sentences, sentence = _SENTENCE_END.split(between)
    alone = len(earlier) == 1 or _SENTENCE_END.search(text, earlier[-2].end, person.start)
    other = any(PERSON_NOUNS.starting(between, at) for at in range(len(between)))
    if not alone or between[0] in "的之" or "“" in between or re.search("[有个位名]", between):
        return []
    if earlier_sentences:
        return [person.name] * (len(earlier_sentences) == 1 and sentence[:1] in ("他", "她") and not other)
    subject = not is_han(text[person.start - 1 : person.start]) or not is_han(between[0])
    return [person.name] * (subject and (not other or between[0] in "是乃本，"))


_IDENTITY = re.compile(
    f"[”’]?，?(?:其实|原来|竟然|居然|果然|真的)?(?:{CUES['reveals'].pattern})(?:[{HAN}]{{1,9}}的)?(?:那个|那位)?[“‘]?"
    "|[”’]?的(?:真名|本名|原名|真实身份|真正身份)，?(?:其实)?[就便正]?[是叫]"
)
_DOUBT = re.compile(CUES["doubts"].pattern)


def _reveals(text: str, people: Sequence[Seen]) -> Iterator[tuple[list[str], str, str]]:
    for first, second in pairwise(people):
        if not _IDENTITY.fullmatch(text, first.end, second.start) or first.name == second.name:
            continue
        lead = _SENTENCE_END.split(text[max(0, first.start - 20) : first.start])[-1]
        tail = text[second.end : second.end + 2].removeprefix("本人").lstrip("”’")
        subject = not is_han(lead[-1:]) or lead.endswith(
            ("原来", "其实", "的", "个", "位", "知道", "发现", "明白")
        )
        if subject and not is_han(tail[:1]) and not _DOUBT.search(lead + tail):
            yield [second.name], first.name, "reveal"
