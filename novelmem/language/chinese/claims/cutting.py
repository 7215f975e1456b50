"""Cuts a page into clauses, each with its subject and the mode that surrounds it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from novelmem.language.chinese.claims import modes
from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.patterns import PERSON, pattern
from novelmem.language.chinese.claims.subjects import Thread
from novelmem.language.chinese.names.script import fold
from novelmem.reading.clauses import furthest, relived, reveries
from novelmem.reading.records import Mode, Sentence, Speech

# Text without punctuation is cut at this length too, which bounds the work of every pattern.
_CLAUSE = re.compile(r"[^，,。；;：:！!？?…—“”「」『』‘’\"（）()【】]{1,60}")
_NAME = pattern("$name")
_NOISE = re.compile(r"[\s*_]+")
_QUESTION = re.compile(r"(?:[？?][！!]*|[吗么][。…]*)[”」』’\"]*\Z")
_OPENS_VERSE = pattern("[诗词赋歌赞][曰云]|有[诗词赞].{0,12}[：:]|[，。]正是：|\\A正是：")
_COUPLETS = pattern("\\A\\W{0,2}(?:$han{2,3}[：，]?)?$han{7}，$han{7}[。；，](?:$han{7}[，。；]|\\W{0,2}\\Z)")
_TAG_LENGTH = 14
_DREAM_PARAGRAPHS = 6
_DREAM_SENTENCES = 30  # a classical paragraph can run to pages


def clauses_of(masks: Masks) -> Iterator[list[Clause]]:
    """The clauses of each stretch of a sentence that is in one voice."""
    simple = fold(masks.page.text)
    threads: dict[Speech | None, Thread] = {}
    paragraph = -1
    for sentence, reverie in _prose(masks, simple):
        if sentence.paragraph != paragraph:
            paragraph, threads = sentence.paragraph, {}
        narration = ""
        for start, end, speech in masks.spans.runs(sentence.start, sentence.end):
            if speech not in threads:
                threads[speech] = Thread(masks)
            voice = furthest(reverie, _voice(simple, speech) if speech else None)
            if run := _cut(masks, sentence, speech, (start, end), threads[speech], voice, narration):
                yield run
            if not speech:
                narration = simple[start:end]


def _prose(masks: Masks, simple: str) -> Iterator[tuple[Sentence, Mode | None]]:
    """Leaves out verse, which retells and foretells in figures to the end of its paragraph or quotation."""
    verse_in = None
    for sentence, reverie in zip(masks.page.sentences, _reveries(masks, simple), strict=True):
        words = simple[sentence.start : sentence.end]
        if _OPENS_VERSE.search(words):
            verse_in = sentence.paragraph
        if masks.classical and _COUPLETS.search(words):
            continue
        if verse_in != sentence.paragraph:
            yield sentence, reverie
        elif words.endswith("”"):
            verse_in = None


def _reveries(masks: Masks, simple: str) -> Iterator[Mode | None]:
    def narration(sentence: Sentence) -> str:
        runs = masks.spans.runs(sentence.start, sentence.end)
        return "".join(simple[start:end] for start, end, speech in runs if not speech)

    sentences = masks.page.sentences
    told = {sentence: narration(sentence) for sentence in sentences}
    turns = {sentence: modes.turn(words) for sentence, words in told.items()}
    past = set(relived(masks.page, set(_entries(told)), turns.get, lambda one: modes.goes_on(told[one])))
    short, long = reveries(sentences, turns.get), reveries(sentences, turns.get, _DREAM_PARAGRAPHS)
    asleep = 0
    for sentence, near, wide in zip(sentences, short, long, strict=True):
        asleep = 0 if turns[sentence] else asleep + 1
        if asleep > _DREAM_SENTENCES and wide == "dreamt":
            yield None
            continue
        yield wide if wide == "dreamt" else "remembered" if sentence in past else near


def _entries(told: dict[Sentence, str]) -> Iterator[Sentence]:
    """Only a paragraph's first sentence opens a flashback. Later on, 那年他十岁 dates what was just told."""
    for _, paragraph in groupby(told, lambda sentence: sentence.paragraph):
        first = next(paragraph)
        if modes.steps_back(told[first]):
            yield first


def _voice(simple: str, speech: Speech) -> Mode:
    before = re.split("[\n。”」]", simple[max(0, speech.start - _TAG_LENGTH) : speech.start])[-1]
    after = re.split("[\n。“「]", simple[speech.end : speech.end + _TAG_LENGTH])[0]
    return "doubted" if modes.is_lie(before) or modes.is_lie(after) else "said"


def _cut(
    masks: Masks,
    sentence: Sentence,
    speech: Speech | None,
    span: tuple[int, int],
    thread: Thread,
    voice: Mode,
    narration: str,
) -> list[Clause]:
    masked = _NOISE.sub("", masks.masked(*span, speech))
    simple = fold(masked)
    outline: list[tuple[str, bool]] = []
    setting = modes.Setting(voice, narration, bool(_QUESTION.search(simple[-8:])), outline)
    run = []
    for index, piece in enumerate(_CLAUSE.finditer(simple)):
        subject, words = thread.follow(piece[0]), masked[piece.start() : piece.end()]
        outline.append((piece[0], subject.stated or bool(_NAME.match(piece[0]))))
        run.append(Clause(masks, sentence, speech, words, piece[0], subject, setting, index))
    for first, second in pairwise(run):
        first.after, second.before = second, first
    if _PORTRAIT_CUE.search(simple):
        _name_backwards(run)
    return run


_NAMING = pattern(
    "(?:名叫|名唤|叫做|唤作|叫|乃是?|正是)(?:(?:$name|$han){0,5}?$title)?(?P<who>$person)(?:是?也|表?字.{1,2})?\\Z"
)
_PORTRAIT_CUE = pattern("[叫唤乃是]")
_PORTRAIT = pattern(
    "[他她]?(?:生得|一[头双]|[面眸眼][如若])|身[长高材]|面[如若]|年[约方]|官拜|.{2,7}人[也氏]?\\Z"
)


def _name_backwards(run: list[Clause]) -> None:
    """A newcomer is often described first and named last."""
    for index, clause in enumerate(run):
        if named := _NAMING.match(clause.shape):
            first = index
            for earlier in range(index - 1, max(-1, index - 9), -1):
                if run[earlier].actor or PERSON.search(run[earlier].shape):
                    break
                if _PORTRAIT.match(run[earlier].shape):
                    first = earlier
            for described in run[first:index]:
                described.subject = replace(described.subject, name=clause.masks.name(named["who"]))
