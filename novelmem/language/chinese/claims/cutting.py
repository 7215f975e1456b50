"""Cuts a page into clauses, each with its subject and the mode that surrounds it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from novelmem.language.chinese.claims import modes
from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.claims.subjects import Subject, carried_on, subject_of
from novelmem.language.chinese.names.script import fold
from novelmem.reading.clauses import Turn, furthest, reveries
from novelmem.reading.records import Mode, Page, Sentence, Speech

# Text without punctuation is cut at this length too, which bounds the work of every pattern.
_CLAUSE = re.compile(r"[^，,。；;：:！!？?…—“”「」『』‘’\"（）()【】]{1,60}")
_NOISE = re.compile(r"[\s*_]+")
_QUESTION = re.compile(r"(?:[？?][！!]*|[吗么][。…]*)[”」』’\"]*\Z")
_VERSE = pattern("[诗词赋歌赞](?:曰|云)|有诗|正是：|\\A(?:(?:$han{7}|$han{5})[，。；？！]){2}[”」]?\\Z")
_TAG_LENGTH = 14
_DREAM_PARAGRAPHS = 6


def clauses_of(page: Page) -> Iterator[list[Clause]]:
    """The clauses of each stretch of a sentence that is in one voice."""
    masks, simple = Masks(page), fold(page.text)
    narrated = spoken = Subject()
    paragraph, verse, last_speech = -1, False, None
    for sentence, reverie in zip(page.sentences, _reveries(masks, simple), strict=True):
        if sentence.paragraph != paragraph:
            paragraph, narrated, verse = sentence.paragraph, Subject(), False
        # Verse retells and foretells in figures, and runs to the end of its paragraph or quotation.
        opens_verse = _VERSE.search(simple[sentence.start : sentence.end])
        if opens_verse and (opens_verse.start() or "：" in simple[sentence.start : sentence.end]):
            verse = True
        if verse and masks.spans.speech_at(sentence.end - 1) and simple[sentence.end - 1] in "”」":
            verse = False
            continue
        if verse:
            continue
        frame = furthest(reverie)
        for start, end, speech in masks.spans.runs(sentence.start, sentence.end):
            if speech:
                voice = furthest(frame, "doubted" if _is_lie(simple, speech) else "said")
                carried = spoken if speech is last_speech else Subject()
                run, spoken, _ = _cut(
                    masks, sentence, speech, masks.masked(start, end, speech), carried, voice
                )
                last_speech = speech
            else:
                run, narrated, frame = _cut(
                    masks, sentence, None, masks.masked(start, end, None), narrated, frame
                )
            if run:
                yield run


def _reveries(masks: Masks, simple: str) -> Iterator[Mode | None]:
    def turn(sentence: Sentence) -> Turn:
        runs = masks.spans.runs(sentence.start, sentence.end)
        return modes.turn("".join(simple[start:end] for start, end, speech in runs if not speech))

    sentences = masks.page.sentences
    turns = {sentence.start: turn(sentence) for sentence in sentences}
    short = reveries(sentences, lambda sentence: turns[sentence.start])
    long = reveries(sentences, lambda sentence: turns[sentence.start], _DREAM_PARAGRAPHS)
    return (wide if wide == "dreamt" else near for near, wide in zip(short, long, strict=True))


def _is_lie(simple: str, speech: Speech) -> bool:
    before = re.split("[\n。”」]", simple[max(0, speech.start - _TAG_LENGTH) : speech.start])[-1]
    after = re.split("[\n。“「]", simple[speech.end : speech.end + _TAG_LENGTH])[0]
    return modes.is_lie(before) or modes.is_lie(after)


def _cut(
    masks: Masks, sentence: Sentence, speech: Speech | None, masked: str, carried: Subject, frame: Mode
) -> tuple[list[Clause], Subject, Mode]:
    masked = _NOISE.sub("", masked)
    simple, run = fold(masked), []
    asked, planned = bool(_QUESTION.search(simple[-8:])), False
    for piece in _CLAUSE.finditer(simple):
        shape = piece[0]
        subject = subject_of(shape, carried, masks)
        planned = planned and not subject.stated
        words = masked[piece.start() : piece.end()]
        if shape.endswith("的话") and len(shape) > 5:
            frame = furthest(frame, "supposed")
        run.append(Clause(masks, sentence, speech, words, shape, subject, frame, asked or planned))
        frame = furthest(frame, modes.framed(shape))
        planned = planned or bool(modes.INTENT.search(shape))
        carried = carried_on(shape, subject, masks)
    for first, second in pairwise(run):
        first.after, second.before = second, first
    _name_backwards(run)
    return run, carried, frame


_NAMING = pattern("(?:名叫|名唤|叫做|唤作|叫|乃是?|正是)(?P<who>$person)(?:是?也|表?字.{1,2})?\\Z")
_PORTRAIT = pattern("生得|身[长高材]|面[如若]|年[约方]|官拜|.{2,7}人[也氏]?\\Z")


def _name_backwards(run: list[Clause]) -> None:
    """A newcomer is often described first and named last."""
    for index, clause in enumerate(run):
        if named := _NAMING.match(clause.shape):
            first = index
            for earlier in range(index - 1, max(-1, index - 9), -1):
                if run[earlier].actor or pattern("$person").search(run[earlier].shape):
                    break
                if _PORTRAIT.match(run[earlier].shape):
                    first = earlier
            for described in run[first:index]:
                described.subject = replace(described.subject, name=clause.masks.name(named["who"]))
