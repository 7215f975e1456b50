"""Whose name a formula gives, and sentences that say two names are one person's."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from novelmem.language.chinese.names.introductions import Introduction
from novelmem.language.chinese.names.script import HAN, is_han
from novelmem.language.chinese.names.sightings import Alias, Seen
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, surname_of
from novelmem.language.chinese.names.vocabulary import CUES, PERSON_NOUNS

_REACH = 40  # characters between a person and the formula that renames them
_RECENT = 8  # mentions to look back over
_SENTENCE_END = re.compile("[。！？!?\n]")
_ADJACENT = re.compile("[者也]?[，,（( ]?的?(?:便|就|曾|又|如今|从此|只好|后来|有个|还有个|得了个)?")
_DESCRIPTION = re.compile("者?(?:[是乃本]|，(?![他她]?[的之其])|今年)")
_SOMEONE_ELSE = re.compile("[有之其]|[一那这][个位名人]|“")
_IDENTITY = re.compile(
    f"[”’]?，?(?:其实|原来|竟然|居然|果然|真的)?{CUES['reveals'].pattern}(?:[{HAN}]{{1,9}}的)?(?:那个|那位)?[“‘]?"
    "|[”’]?的(?:真名|本名|原名|真实身份|真正身份)，?(?:其实)?[就便正]?[是叫]"
)
_BEFORE_SUBJECT = ("原来", "其实", "的", "个", "位", "知道", "发现", "明白")
_DOUBT = re.compile(CUES["doubts"].pattern)


def aliases(text: str, given: Sequence[Introduction], people: Sequence[Seen]) -> Iterator[Alias]:
    ends = [seen.end for seen in people]
    chain_end, chain_owners = -_REACH, list[str]()  # formulas come in chains: 姓李名白，字太白，号…
    for introduction in given:
        index = bisect_right(ends, introduction.opens)
        earlier = people[max(0, index - _RECENT) : index]
        if introduction.formula == "parts":
            chain_end, chain_owners = introduction.end, _completed(introduction.name, earlier)
        elif introduction.formula != "name" and introduction.guess.shape not in NOT_PEOPLE:
            chained = introduction.opens - chain_end <= 2
            if owners := chain_owners if chained else _owners(text, introduction.opens, earlier):
                yield owners, introduction.name, introduction.formula
                chain_end, chain_owners = introduction.end, owners
    yield from _reveals(text, people)


def _completed(name: str, earlier: Sequence[Seen]) -> list[str]:
    """In 长子名白 the surname is that of someone just named."""
    surnames = dict.fromkeys(surname_of(seen.name) for seen in reversed(earlier) if seen.shape == "full")
    return [name] * (len(name) > 1) + [surname + name for surname in surnames if len(name) < 3]


def _owners(text: str, opens: int, earlier: Sequence[Seen]) -> list[str]:
    clipped = text[opens - 1 : opens]
    if text[opens] == "字" and is_han(clipped) and not is_han(text[opens - 2 : opens - 1]):
        return [seen.name for seen in reversed(earlier) if seen.name[-1] == clipped][:1]
    if not earlier or opens - earlier[-1].end > _REACH:
        return []
    person = earlier[-1]
    between = text[person.end : opens]
    if _ADJACENT.fullmatch(between):
        return [person.name]
    if is_han(clipped) and clipped not in "他她我" and text[opens] != "都":
        return []
    # Further off, it must be the subject, with nobody else for the formula to be about.
    if len(earlier) > 1 and not _SENTENCE_END.search(text, earlier[-2].end, person.start):
        return []
    *finished, sentence = _SENTENCE_END.split(between)
    if finished:
        nobody_else = not any(PERSON_NOUNS.starting(between, at) for at in range(len(between)))
        carried = len(finished) == 1 and (sentence[:1] in ("他", "她") or sentence in ("大家", "人们", "别人")) and nobody_else
        return [person.name] * (carried and not _SOMEONE_ELSE.search(finished[0]) and between[0] != "的")
    return [person.name] * bool(_DESCRIPTION.match(between) and not _SOMEONE_ELSE.search(between, 3))


def _reveals(text: str, people: Sequence[Seen]) -> Iterator[Alias]:
    for first, second in pairwise(people):
        if not _IDENTITY.fullmatch(text, first.end, second.start) or first.name == second.name:
            continue
        lead = _SENTENCE_END.split(text[max(0, first.start - 20) : first.start])[-1]
        tail = text[second.end : second.end + 4].removeprefix("本人").lstrip("”’")[:1]
        subject = not is_han(lead[-1:]) or lead.endswith(_BEFORE_SUBJECT)
        if subject and not is_han(tail) and not _DOUBT.search(lead + text[first.end : second.start] + tail):
            yield [second.name], first.name, "reveal"
