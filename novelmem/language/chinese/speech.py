"""How Chinese marks speech and points at people. It implements `reading.voices.grammar.Grammar`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

from novelmem.language.chinese.names.script import HAN, fold
from novelmem.language.chinese.referring import (
    any_of,
    clauses,
    drops_subject,
    masked,
    references,
    speaker_nouns,
    words_of,
)
from novelmem.reading.voices.grammar import Reference, Span, Stretch, Tag, Tense

__all__ = ["references", "speaker_nouns"]

DROPS_SUBJECTS = True

_SAYING = any_of(words_of("speech_verbs"))
_ENDS_IN_SAYING = re.compile(rf"(?<![知难味街频轨通一]){_SAYING}[着了]?(?:一[句声])?(?:起来)?$")
_DOCUMENT = re.compile(
    "(?:[诗词书表诏檄文赋赞偈榜略歌谣]|有云|写|信上说|古人)[曰云道着]?$|后人|有诗|上书$|[读念]道$"
)
_REPLY = re.compile("[答对报应]曰|[答应报]道|回答")
_REPORT = re.compile("[回入来飞忽]?报|.{1,6}报来$")  # by a messenger whom the text doesn't bother to name
_INWARD = re.compile("(?:想|忖|[心暗]道|思)[曰道]?$")
_BARE_TAG = re.compile(
    "(?:(?<![知难味街频轨通一大小山过霸剑武魔仙正天赛跑隧地厚公])道|(?<![没不听再小传多])[说问])。$"
)
_TITLES = frozenset(words_of("titles"))
_HAVING_SAID = re.compile("(?:说[着完罢]|言[罢毕讫])(?:这话|之?后)?，?")
_OVERHEARD = re.compile("[又忽只但却便就]?(?:见|听[见到得]?|闻)(?![了罢说言状])")
_AGAIN = re.compile("又|再|复|接着|继续")
_TOWARDS = re.compile("[对向朝冲跟谓问告语顾]着?$")
_SHIFTS = re.compile("[令命教使遣差唤请召叫问]|人报|[一有][人将]|视之|看时")
_LISTENING = re.compile(
    "闻言|听[了罢完到着得]|一[愣怔惊]|[愣怔]住|没有?(?:说话|回答|吭声|作声|答)|不[语答]|沉默[了着]?。"
)
_VOCATIVE = re.compile(
    rf"(?:^[“「『\"]?|(?<=[。！？]))(?:[喂哎好]，)?([{HAN}A-Z]{{2,5}})(?=[啊呀]?[，！])|(?<=，)([{HAN}A-Z]{{2,4}})(?=[。！？][”」』\"]?$)"
)
_SELF_NAME = re.compile(
    rf"(?:我叫|我是|我的名字[叫是]|叫我|我名叫|^我，)做?([{HAN}]{{2,4}}?)(?=[，。！]|就[好行])"
)
_CLAUSE_OPENING = re.compile(rf"(?<![{HAN}])[{HAN}]{{3}}")
_GREETING = re.compile(
    rf"[亲敬]爱的[{HAN}]{{1,8}}[：:]|[{HAN}]{{2,4}}(?:吾[儿兄弟妻]|亲启|台鉴)[：:]?|见[字信]如[面晤].?"
)
_FAREWELL = re.compile("此致|敬礼|.{0,8}(?:敬上|绝笔|顿首|手书)$")
_THINKING = re.compile(rf"[也却便就才只忽然突不没还又总这]{{0,3}}{any_of(words_of('thinking_verbs'))}")
_ABSENT = re.compile(rf"[也却便就都还]?{any_of(words_of('absent_words'))}")
_COUNTED = re.compile(rf"[{HAN}]|[A-Za-z0-9]+")
_LONGEST_TAG = 16


def count_first_person(words: str) -> int:
    return sum(map(words.count, "我俺吾"))


def is_speech(before: str, words: str) -> bool:
    lead, inner = fold(before).rstrip(), words[1:].rstrip('”」』"＂’ ')
    punctuated = inner.endswith(tuple("。，！？…—～~.,!?"))
    if not lead[-1:].isalnum():
        return punctuated or lead.endswith(("：", ":")) or len(inner) > 20
    return punctuated and (len(inner) > 12 or bool(_ENDS_IN_SAYING.search(lead)))


def _masked(text: str, stretch: Stretch) -> str:
    names = (reference for reference in stretch.references if reference.kind == "name")
    return masked(text, (stretch.start, stretch.end), names).rstrip()


def tag_before(text: str, stretch: Stretch) -> Tag | None:
    if text[stretch.end - 1] in "。！？!?…":
        return None
    words = _masked(text, stretch)
    cuts = list(clauses(words))
    parts = [clause[0] for clause in cuts]
    if not parts or not (words.endswith(("：", ":")) or _ENDS_IN_SAYING.search(parts[-1])):
        return None
    heads, listener = _heads(stretch, cuts), _listener(words, stretch, cuts[-1])
    overheard = _OVERHEARD.match(parts[-1]) and len(parts) - 1 not in heads
    if overheard or _DOCUMENT.search(parts[-1]) or _REPORT.match(parts[-1]):
        return Tag(None)
    for number in reversed(range(len(parts))):
        last = number == len(parts) - 1
        if not last and _hands_over(parts, number):
            return Tag(None)
        if number in heads and (heads[number].role == "subject" or number == min(heads)):
            return Tag(heads[number], listener, silent=bool(_INWARD.search(parts[-1])))
        if (last or number == 0) and number not in heads and not drops_subject(parts[number]):
            return Tag(None)
    carried = not _REPLY.match(parts[0]) and (_AGAIN.match(parts[0]) or len(parts[0]) > 3)
    return Tag(None, listener, carried=bool(carried))


def _heads(stretch: Stretch, cuts: Sequence[re.Match[str]]) -> dict[int, Reference]:
    """The person at the head of each clause that has one."""
    starts = [stretch.start + clause.start() for clause in cuts]
    leading = (each for each in reversed(stretch.references) if each.role in ("subject", "topic"))
    return {bisect_right(starts, each.start) - 1: each for each in leading}


def _hands_over(parts: list[str], number: int) -> bool:
    """After "he asked her", a bare "replied" is hers."""
    return bool(_REPLY.match(parts[-1]) and _SHIFTS.search(parts[number]))


def _listener(words: str, stretch: Stretch, clause: re.Match[str]) -> Reference | None:
    for reference in stretch.references:
        at = reference.start - stretch.start
        if (
            clause.start() <= at < clause.end()
            and reference.role == "object"
            and _TOWARDS.search(words, max(0, at - 2), at)
        ):
            return reference if words[reference.end - stretch.start :][:1] not in "、等" else None
    return None


def tag_after(text: str, stretch: Stretch, words: str) -> Tag | None:
    narration = _masked(text, stretch)
    if said := _HAVING_SAID.match(narration):
        at_once = [subject for subject in stretch.subjects if subject.start == stretch.start + said.end()]
        return Tag(at_once[0]) if at_once else None
    for number, clause in enumerate(clauses(narration)):
        if clause.start() > 2 * _LONGEST_TAG or _LISTENING.search(clause[0]):
            break
        if _ENDS_IN_SAYING.search(clause[0]) and not clause[0].rstrip("了").endswith(("笑", "想", "哭")):
            earlier = [
                subject for subject in stretch.subjects if subject.start < stretch.start + clause.end()
            ]
            if len(earlier) == 1 and (
                earlier[0].start >= stretch.start + clause.start() or drops_subject(clause[0])
            ):
                return Tag(earlier[0], _listener(narration, stretch, clause))
            return Tag(None) if number == 0 else None
    return None


def is_bare_tag(text: str, stretch: Stretch) -> bool:
    return bool(_BARE_TAG.search(fold(text[stretch.start : stretch.end][-6:])))


def inset_tag(line: str) -> Span | None:
    return None


def is_listening(narration: str) -> bool:
    return bool(_LISTENING.search(fold(narration[:_LONGEST_TAG])))


def vocatives(words: str) -> list[Span]:
    calls = [call.span(1) if call[1] else call.span(2) for call in _VOCATIVE.finditer(words)]
    titled = [
        (start, end - 2) for start, end in calls if end - start > 3 and fold(words[end - 2 : end]) in _TITLES
    ]
    return sorted(calls + titled)


def self_names(words: str) -> list[str]:
    return _SELF_NAME.findall(words)


def possible_names(narration: str) -> list[str]:
    return [name for opening in _CLAUSE_OPENING.findall(narration) for name in (opening[:2], opening)]


def letter_edge(line: str) -> Literal["opens", "closes"] | None:
    line = fold(line)
    return "opens" if _GREETING.fullmatch(line) else "closes" if _FAREWELL.match(line) else None


def conduct(following: str) -> Literal["acts", "thinks"] | None:
    following = fold(following[:8])
    if _THINKING.match(following):
        return "thinks"
    return "acts" if following[:1].isalpha() and not _ABSENT.match(following) else None


def tense(narration: str) -> Tense | None:
    return None


def length(sentence: str) -> int:
    return len(_COUNTED.findall(sentence))
