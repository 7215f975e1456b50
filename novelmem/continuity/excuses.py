"""Why a sentence that seems to contradict the book may not: it isn't put as fact, or it tells of a change."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from operator import attrgetter

from novelmem.language.phrases import PACKAGES
from novelmem.reading.clauses import Turn, furthest, relived, reveries
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mode, Sentence

_LONGEST_DREAM = 12  # paragraphs
_UNENDED_DREAM = 4  # sentences
_REACH = 400  # characters either side, within a sentence


@dataclass(frozen=True)
class Hedges:
    """One language's words for what is not plain fact, by how far they reach."""

    sentence: Mapping[Mode, re.Pattern[str]]  # anywhere in the sentence
    frame: Mapping[Mode, re.Pattern[str]]  # over all that follows in it
    clause: Mapping[Mode, re.Pattern[str]]  # over the rest of their clause
    after: Mapping[Mode, re.Pattern[str]]  # matched from the offset on
    idle: re.Pattern[str]  # phrases that only look like hedges
    history: re.Pattern[str]  # a clause that tells a thing's past, and leaves the sentence in the present
    clause_break: re.Pattern[str]
    takes_back: re.Pattern[str]  # opens the next sentence
    dream: re.Pattern[str]
    only_a_dream: re.Pattern[str]
    wakes: re.Pattern[str]
    waking: re.Pattern[str]  # or any other return to the present
    looking_back: re.Pattern[str]
    steps_back: re.Pattern[str]  # into a scene that is played out
    goes_on: re.Pattern[str]  # a paragraph that carries a memory on
    reverie_cue: re.Pattern[str]  # cheap, and in every sentence that opens a dream or a memory
    change: re.Pattern[str]


@cache
def _hedges(language: str) -> Hedges:
    hedges: Hedges = import_module(f"novelmem.language.{PACKAGES[language]}.slips.excuses").HEDGES
    return hedges


def sentence_index(leaf: Leaf, offset: int) -> int:
    return max(0, bisect_right(leaf.page.sentences, offset, key=attrgetter("start")) - 1)


def sentence_at(leaf: Leaf, offset: int) -> Sentence:
    return leaf.page.sentences[sentence_index(leaf, offset)]


def mode_at(leaf: Leaf, offset: int) -> Mode:
    """How the words that start here are put forward. Point at the verb or the value, not at the subject."""
    return furthest(*modes_at(leaf, offset))


def modes_at(leaf: Leaf, offset: int) -> set[Mode]:
    """Every mode that applies, for a rule that forgives some and not others. Empty for plain narration."""
    if not leaf.page.sentences:
        return set()
    hedges, text, index = _hedges(leaf.language), leaf.kept(_nameless), sentence_index(leaf, offset)
    sentence = leaf.page.sentences[index]
    start, end = max(sentence.start, offset - _REACH), min(sentence.end, offset + _REACH)
    speech = leaf.spans.speech_at(offset)
    # What is said in one voice hedges nothing in the other, though a speech tag can call a speech a lie.
    before = " ".join(text[a:b] for a, b, voice in leaf.spans.runs(start, offset) if speech or not voice)
    before = hedges.idle.sub(" ", _flat(before))
    after = _flat(text[offset : next(leaf.spans.runs(offset, end), (0, end, None))[1]])
    whole = hedges.idle.sub(" ", _flat(text[start:end]))
    reaches = (
        (hedges.sentence, whole),
        (hedges.frame, before),
        (hedges.clause, hedges.clause_break.split(before)[-1]),
    )
    modes = {mode for cues, words in reaches for mode, cue in cues.items() if cue.search(words)}
    if "remembered" in modes and not hedges.frame["remembered"].search(hedges.history.sub(" ", before)):
        modes.remove("remembered")
    modes.update(mode for mode, cue in hedges.after.items() if cue.match(after))
    if speech:
        modes.add("said")
    if hedges.takes_back.match(_flat(text[sentence.end : sentence.end + 60]).lstrip()):
        modes.add("doubted")
    if reverie := leaf.kept(_reveries).get(sentence):
        modes.add(reverie)
    return modes


def tells_of_change(leaf: Leaf, start: int, end: int) -> bool:
    """Whether the span says that something is new, replaced, mended, dyed, got back or another one."""
    return bool(_hedges(leaf.language).change.search(_flat(leaf.page.text[max(0, start) : end])))


def _nameless(leaf: Leaf) -> str:
    """The text with people's names blotted out: there is no "will" in Will, and no "if" in 文若."""
    page, pieces, done = leaf.page, [], 0
    for one in page.mentions:
        if one.how != "pronoun" and one.start >= done and page.names[one.name].kind == "person":
            pieces += [
                page.text[done : one.start],
                ("某" if leaf.language == "zh" else "x") * (one.end - one.start),
            ]
            done = one.end
    return "".join([*pieces, page.text[done:]])


def _flat(text: str) -> str:
    return text.lower().replace("\n", " ").replace("’", "'").replace("_", "")


def _reveries(leaf: Leaf) -> dict[Sentence, Mode]:
    """The sentences that lie in a dream or a flashback which another sentence opens or closes."""
    hedges, page = _hedges(leaf.language), leaf.page
    cued = sorted({sentence_index(leaf, cue.start()) for cue in hedges.reverie_cue.finditer(page.text)})
    turns: dict[Sentence, Turn] = {}
    dreams: dict[Sentence, Mode] = {}
    entries = set()

    def words(sentence: Sentence) -> str:
        return _flat(page.text[sentence.start : sentence.end])

    for index in cued:
        sentence = page.sentences[index]
        if hedges.only_a_dream.search(words(sentence)):
            dreams.update(dict.fromkeys(_just_before(page.sentences, index), "dreamt"))
        elif dream := hedges.dream.search(words(sentence)):
            later = _dreamt(leaf, index, sentence.start + dream.start(), hedges)
            dreams.update(dict.fromkeys([sentence, *later], "dreamt"))
        elif hedges.steps_back.search(words(sentence)) and not leaf.spans.speech_at(sentence.start + 1):
            entries.add(sentence)
        elif hedges.looking_back.search(words(sentence)):
            turns.setdefault(sentence, "remembered")
    if not turns and not entries:
        return dreams

    def turn(sentence: Sentence) -> Turn:
        return turns.get(sentence) or ("ends" if hedges.waking.search(words(sentence)) else None)

    opened = {sentence.paragraph for sentence in turns}
    near = [sentence for sentence in page.sentences if sentence.paragraph in opened]
    found: dict[Sentence, Mode] = dict.fromkeys(
        relived(page, entries, turn, lambda one: bool(hedges.goes_on.search(words(one)))), "remembered"
    )
    for sentence, mode in zip(near, reveries(near, turn), strict=True):
        # What comes before "she remembered the day" in that sentence is no memory.
        if mode and not (mode == "remembered" and sentence in turns):
            found[sentence] = mode
    return found | dreams


def _dreamt(leaf: Leaf, index: int, cue: int, hedges: Hedges) -> list[Sentence]:
    """What follows a dream's opening: up to the waking, or with none in sight, a little of its paragraph."""
    first, later = leaf.page.sentences[index], _ahead(leaf.page.sentences, index)
    if hedges.wakes.search(_flat(leaf.page.text[cue : first.end])):
        return []
    words = [_flat(leaf.page.text[one.start : one.end]) for one in later]
    speech = leaf.spans.speech_at(cue)
    wakes = next((n for n, one in enumerate(words) if hedges.wakes.search(one)), None)
    if wakes is not None and not speech:
        return later[:wakes]
    ends = next((n for n, one in enumerate(words) if hedges.waking.search(one)), len(later))
    own = later[: min(ends, _UNENDED_DREAM)]
    return [one for one in own if one.paragraph == first.paragraph and (not speech or one.start < speech.end)]


def _ahead(sentences: Sequence[Sentence], index: int) -> list[Sentence]:
    first = sentences[index]
    later = sentences[index + 1 : index + 60]
    return [s for s in later if s.scene == first.scene and s.paragraph - first.paragraph <= _LONGEST_DREAM]


def _just_before(sentences: Sequence[Sentence], index: int) -> list[Sentence]:
    """What a waking sleeper has just seen: the rest of this paragraph and the one before it."""
    last = sentences[index]
    recent = sentences[max(0, index - 12) : index + 1]
    return [one for one in recent if one.scene == last.scene and last.paragraph - one.paragraph <= 1]
