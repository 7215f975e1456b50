"""Whose name a formula gives, sentences that say two names are one person's, and epithets."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from novelmem.language.chinese.names.guesses import guesses
from novelmem.language.chinese.names.introductions import Introduction
from novelmem.language.chinese.names.people import is_epithet
from novelmem.language.chinese.names.script import HAN, is_han
from novelmem.language.chinese.names.sightings import Alias, Seen
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, surname_of
from novelmem.language.chinese.names.vocabulary import CUES, PERSON_NOUNS

_REACH = 40  # characters between a person and the formula that renames them
_RECENT = 8  # mentions to look back over
_SENTENCE_END = re.compile("[。！？!?\n]")
_ADJACENT = re.compile("[者也]?[，,（( ]?的?(?:你们?|便|就|曾|又|如今|从此|只好|后来|有个|还有个|得了个)?")
_DESCRIPTION = re.compile("者?(?:[是乃本]|，(?![他她]?[的之其])|今年)")
_SOMEONE_ELSE = re.compile("[有之其]|[一那这][个位名人]|“")
_IDENTITY = re.compile(
    f"(?:[”’]?，?(?:其实|原来|竟然|居然|果然|真的)?{CUES['reveals'].pattern}"
    "|[”’]?的(?:真名|本名|原名|真实身份|真正身份)，?(?:其实)?[就便正]?[是叫])"
    f"(?:[{HAN}]{{1,9}}的)?(?:那个|那位)?[“‘]?(?P<name>[{HAN}·]{{2,9}}?)(?:本人)?[”’]?(?![{HAN}·])"
)
_SUBJECT = re.compile(f".*(?:[^{HAN}·]|原来|其实|的|个|位|知道|发现|明白|^)([{HAN}·]{{2,9}})$")
_DOUBT = re.compile(CUES["doubts"].pattern)


def aliases(text: str, given: Sequence[Introduction], people: Sequence[Seen]) -> Iterator[Alias]:
    ends = [seen.end for seen in people]
    chain_end, chain_owners = -_REACH, list[str]()  # formulas come in chains: 姓李名白，字太白，号…
    for introduction in given:
        index = bisect_right(ends, introduction.opens)
        earlier = people[max(0, index - _RECENT) : index]
        if introduction.formula == "parts":
            chain_end, chain_owners = introduction.end, _completed(introduction.name, earlier)
        elif introduction.guess.shape in NOT_PEOPLE:
            continue
        elif introduction.formula == "name":  # 李先生名叫李白
            if earlier and earlier[-1].end == introduction.opens and text[introduction.opens] == "名":
                yield [introduction.name], earlier[-1].name, "alias"
        else:
            chained = introduction.opens - chain_end <= 2
            if owners := chain_owners if chained else _owners(text, introduction.opens, earlier):
                yield owners, introduction.name, introduction.formula
                chain_end, chain_owners = introduction.end, owners
    yield from _reveals(text)
    yield from _epithets(text, people)


def _completed(name: str, earlier: Sequence[Seen]) -> list[str]:
    """In 长子名白 the surname is that of someone just named."""
    surnames = dict.fromkeys(surname_of(seen.name) for seen in reversed(earlier) if seen.shape == "full")
    return [name] * (len(name) > 1) + [surname + name for surname in surnames if len(name) < 3]


def _owners(text: str, opens: int, earlier: Sequence[Seen]) -> list[str]:
    clipped = text[opens - 1 : opens]
    if text[opens] == "字" and is_han(clipped) and not is_han(text[opens - 2 : opens - 1]):
        named = text.rfind(clipped, max(0, opens - 4 * _REACH), opens - 1)
        known = [seen.name for seen in reversed(earlier) if seen.name[-1] == clipped][:1]
        return known or _full_names_ending(text, named + 1)
    if earlier and _ADJACENT.fullmatch(text, earlier[-1].end, opens):
        return [earlier[-1].name]
    if clipped == "，" and (unseen := _full_names_ending(text, opens - 1)):
        return unseen
    if not earlier or opens - earlier[-1].end > _REACH:
        return []
    return _described(text, opens, earlier)


def _full_names_ending(text: str, end: int) -> list[str]:
    """One chapter may have too little to show that these are names. The book chooses among them."""
    names = (text[end - size : end] for size in (4, 3, 2) if size <= end)
    return [name for name in names if any(one.shape == "full" and one.odds > 1 for one in guesses(name))]


def _described(text: str, opens: int, earlier: Sequence[Seen]) -> list[str]:
    person, clipped = earlier[-1], text[opens - 1 : opens]
    between = text[person.end : opens]
    if is_han(clipped) and clipped not in "他她我" and text[opens] != "都":
        return []
    # Further off, it must be the subject, with nobody else for the formula to be about.
    if len(earlier) > 1 and not _SENTENCE_END.search(text, earlier[-2].end, person.start):
        return []
    *finished, sentence = _SENTENCE_END.split(between)
    if finished:
        nobody_else = not any(PERSON_NOUNS.starting(between, at) for at in range(len(between)))
        carried = (
            len(finished) == 1
            and (sentence[:1] in ("他", "她") or sentence in ("大家", "人们", "别人"))
            and nobody_else
        )
        return [person.name] * (carried and not _SOMEONE_ELSE.search(finished[0]) and between[0] != "的")
    return [person.name] * bool(_DESCRIPTION.match(between) and not _SOMEONE_ELSE.search(between, 3))


def _reveals(text: str) -> Iterator[Alias]:
    """Either side may be anything here. The book keeps the statement if both are people."""
    for match in _IDENTITY.finditer(text):
        lead = _SENTENCE_END.split(text[max(0, match.start() - 30) : match.start()])[-1]
        subject = _SUBJECT.match(lead)
        if subject and not _DOUBT.search(
            lead[: subject.start(1)] + match[0] + text[match.end() : match.end() + 1]
        ):
            yield [match["name"]], subject[1], "reveal"


def _epithets(text: str, people: Sequence[Seen]) -> Iterator[Alias]:
    """The three characters before a full name, as in 铁算盘林远. The book keeps those that recur."""
    for seen in people:
        start = seen.start - 3
        epithet = text[max(0, start) : seen.start]
        opens = not is_han(text[start - 1 : start]) or text[start - 1] in "是做个那"
        if seen.shape == "full" and start >= 0 and opens and is_epithet(epithet):
            yield [seen.name], epithet, "epithet"
