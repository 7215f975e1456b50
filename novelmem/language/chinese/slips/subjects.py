"""Whose verb it is, in a Chinese sentence."""

from novelmem.continuity.doings import voice_at
from novelmem.continuity.excuses import sentence_index
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.slips.doings import plain
from novelmem.reading.leaf import Leaf

__all__ = ["plain", "subject_at"]

_CLAUSE = pattern("[^，。！？；：“”「」…—\\n]+")
_OPENERS = pattern("\\s*$opener{0,2}(?:[那这](?![一个些]))?")
_SELF = pattern("(?:我们?|吾|俺|咱|某|老[夫孙朽身]|在下|贫[僧道]|弟子|小人|朕)(?!的|$kin)")
_ANOTHER = pattern(
    """[你汝它众]|[他她]们|[那这一几两三]$measure|有人|大家|旁人|别人|左右|[^，。]{0,3}(?:$kin|$title|丫头|老头
        | 汉子|少年|军士)"""
)
_OWNED = pattern("[的之]|$kin")
_CALLED = pattern("(?:叫[做作]?|名[唤为]|[，。乃]是|乃)\\Z")
_LIMB = pattern("的(?:[左右双耳眼手]|\\Z)")
_HANDS_ON = pattern("(?:[见令命教叫让唤遣使请]|看着|望着)\\Z")
_SENTENCES_BACK, _ANTECEDENT = 2, 6


def subject_at(leaf: Leaf, offset: int) -> str | None:
    """The person who does what the verb here tells. A subject carries on until another is stated."""
    text, voice, index = plain(leaf), leaf.spans.speech_at(offset), sentence_index(leaf, offset)
    sentences, back = leaf.page.sentences, _SENTENCES_BACK
    for at in range(index, max(-1, index - _ANTECEDENT - 1), -1):
        sentence = sentences[at]
        moved_on = sentence.paragraph != sentences[index].paragraph and back == _SENTENCES_BACK
        if index - at > back or moved_on or sentence.scene != sentences[index].scene:
            break
        for clause in reversed(list(_CLAUSE.finditer(text, sentence.start, min(sentence.end, offset + 1)))):
            if leaf.spans.speech_at(clause.start()) != voice:
                continue
            if name := _stated(leaf, clause.start(), min(clause.end(), offset), offset):
                if name not in "他她":
                    return None if name == "?" else name
                back = _ANTECEDENT
    return voice_at(leaf, offset) if voice and voice.speaker and back == _SENTENCES_BACK else None


def _stated(leaf: Leaf, start: int, end: int, verb: int) -> str:
    """A clause's own subject: a name, a pronoun that the reader left open, "?" for someone else, or nothing."""
    text = plain(leaf)
    people = [m for m in leaf.spans.mentions_in(start, end) if leaf.page.names[m.name].kind == "person"]
    for mention in reversed(people):
        if end == verb and _HANDS_ON.search(text, start, mention.start):
            return "?" if _OWNED.match(text, mention.end) else mention.name
    if people and _CALLED.search(text, start, people[-1].start):
        return people[-1].name
    opened = _OPENERS.match(text, start, end)
    first = opened.end() if opened else start
    if people and people[0].start <= first:
        owned = _OWNED.match(text, people[0].end) and not _LIMB.match(text, people[0].end)
        return "?" if owned else people[0].name
    if _SELF.match(text, first, end):
        return voice_at(leaf, first) or "?"
    if _ANOTHER.match(text, first, end):
        titled = people and people[0].start <= first + 4
        return people[0].name if titled else "?"
    return text[first] if first < end and text[first] in "他她" else ""
