"""Describing words and what they describe, in Chinese: any listed word that stands in reach of its noun."""

import re
from collections import defaultdict
from collections.abc import Iterator

from novelmem.continuity.portrayal import Form, Found, classes, senses
from novelmem.continuity.referents import NOBODY, Referent
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.slips.sitters import EPITHET, HAN, Sitters, rarest
from novelmem.language.wordlists import word_list

_FRAMES = classes("chinese", "frames")
_SENSES = defaultdict(list, senses("chinese"))
for _word, _tints in classes("chinese", "tints").items():
    for _head in ("hair", "whiskers", "coat"):
        _SENSES[_head, _word] = [(_head, _tints)]
    if _of_eyes := tuple(tint for tint in _tints if tint not in ("red", "blond") and "white" not in _tints):
        _SENSES["eyes", _word] = [("eyes", _of_eyes)]
_HEADS: dict[str, list[str]] = defaultdict(list)
for _entry in word_list("chinese", "slips/heads"):
    for _word in _entry.split()[2:]:
        _HEADS[_word].append(_entry.split()[0])
_WORDS = {head: one_of(word for each, word in _SENSES if each == head) for head, _ in _SENSES}
# A word of one character must touch its noun. A longer one may stand off a little.
_BEFORE = {
    head: re.compile(rf"(?P<word>{words})(?:色?的?|(?<=\S\S)(?P<gap>色?{HAN}{{1,3}}的|色?的?[大小]))\Z")
    for head, words in _WORDS.items()
}
_AFTER = {
    head: re.compile(
        rf"(?:[是却竟呈很都皆尽全甚极颇奇偏又也倒如若似浅深淡暗]|已经?|早已|十分|非常|特别|格外|有些|天生"
        rf"|生得|长得|依旧|一片"
        rf"|(?P<gap>(?![不没未变两双]){HAN}{{2}}的?))"
        rf"{{0,3}}?(?P<word>{words})色?(?P<ends>(?=[的了，。；、！如得而似又无]|发亮))?"
    )
    for head, words in _WORDS.items()
}
# What only looks like a description: 大发雷霆, 小眼神, 黑面包, 白了一眼, 瞪大眼睛, 黑着脸.
_IDLE = re.compile(
    "[瞪睁张放拉涨]了?[大圆长]|黑眼[圈眶]|[红白]眼|[黑赤]面[包前]|马[面上]|[大小]耳[光刮]|[大小细]目|眼[小大][瞪看]"
    "|[小大高]身[份手价]|身[高小][处居位]|[金黄白黑红青]毛[巾衣笔]|(?<![头须毛鬓])发[黑白红黄青紫灰绿蓝]"
    "|[必无何]须|小脸|面[黑赤]"
    "(?![如身，长])|圆睁|大眼瞪|耳赤|缩小|小小的身影|大牙|环眼圆"
)
_DESCRIBES = re.compile(rf"{HAN}{{0,4}}的(?=P)|的?(?=P|{EPITHET})")
_OF_ANOTHER = re.compile(rf"{HAN}{{0,2}}的(?!身|个|脸|人[，。]|模样|样子|背影){HAN}|[老少男女汉青儿]")


def bearer(page: Sitters, start: int, end: int) -> Referent:
    """A description may stand before its noun, as in 满头白发的老人."""
    if (within := page.reference_at(start)) and within.kind == "stranger":
        return page.meant(within)
    if noun := _DESCRIBES.match(page.shape, end):
        return page.at(noun.end())
    if _OF_ANOTHER.match(page.shape, end):
        described = next((one for one in page.references(end) if end <= one.start <= end + 4), None)
        if described and described.kind == "again":
            return page.topic(start)
        return page.meant(described).times(0.6) if described else NOBODY
    return page.owner(start, end)


def _before(shape: str, head: str, start: int) -> Iterator[re.Match[str]]:
    at = max(0, start - 9)
    while match := _BEFORE[head].search(shape, at, start):
        yield match
        at = match.end("word")


def _feature(page: Sitters, found: re.Match[str]) -> Found:
    shape, noun, (start, end) = page.shape, found[0], found.span()
    for head in _HEADS[noun]:
        after = _AFTER[head].match(shape, end)
        for match in (*_before(shape, head, start), *filter(None, [after])):
            word, span = match["word"], (min(start, match.start()), max(end, match.end()))
            if len(word) == 1 and (match["gap"] or (match is after and match["ends"] is None)):
                continue
            # A noun of one character may be half of another word: 发现, 里面.
            whole = shape[start : end + 1] if match is not after else shape[start - 1 : end]
            if len(noun) == 1 and (match["gap"] or (frequency(whole) and not {*whole} & {*"其的上里中"})):
                continue
            if _IDLE.search(shape, max(0, span[0] - 2), span[1] + 2):
                continue
            who = bearer(page, *span)
            for aspect, values in _SENSES[head, word]:
                yield page.trait(aspect, values, span, who, given=match is not after)


def _frame(page: Sitters, found: re.Match[str]) -> Found:
    aspect, *values = _FRAMES[found[0]]
    thing = _OF_ANOTHER.match(page.shape, found.end()) and aspect in ("height", "build")
    who = bearer(page, *found.span())
    if who.sure or not thing:
        yield page.trait(aspect, values, found.span(), who, given=True)


FORMS = (
    Form(rarest(_HEADS), one_of(_HEADS), _feature),
    Form(rarest(_FRAMES), one_of(_FRAMES), _frame),
)
