"""Dreams and flashbacks, which may run on for several sentences."""

import re
from collections.abc import Iterator, Sequence

from novelmem.language.english.claims.grammar import cues
from novelmem.language.english.claims.numbers import NUMBER
from novelmem.language.english.claims.runs import Run
from novelmem.reading.clauses import Turn, relived, reveries
from novelmem.reading.records import Mode, Page, Sentence

# A dream is taken to fill several paragraphs only if the dreamer wakes within this many.
_LONGEST_DREAM = 12

_CUES = cues(
    "dream dreams dreamed dreamt dreaming nightmare nightmares vision hallucination delirium",
    "woke awoke wakes awakes waking awakened awake wakened",
    "remembered remembers recalled recalls back memory ago earlier before now present today herself himself myself",
)
_OWNED = r"(?:O+|his|her|my|their|the|this|that)(?: [a-z]+)?"
_DREAM = re.compile(
    r"(?<!never )(?<!not )(?<!little )\bdream(?:ed|t|ing)(?= (?:that|[PHO]+|he|she|i|they)\b|:)"
    r"|(?:[PH]|\bhe|\bshe|\bi) dreams? (?:that|[PH]+)\b|\bbegan to dream\b"
    rf"|(?<!as )(?<!if )(?<!like )\bin {_OWNED} (?:dreams?|nightmares?|vision|hallucination|delirium)\b"
    r"|\b(?:had|has) (?:an?|the|that|another) (?:[a-z]+ )?(?:dream|nightmare|vision)\b"
    r"|\bthe (?:dream|nightmare) (?:came|comes|began|begins|returned|changed|shifted)\b"
)
# To dream "of" something is mostly to long for it, unless one is asleep.
_DREAMS_OF = re.compile(r"(?<!never )(?<!not )\bdream(?:ed|t|s)\b")
_ASLEEP = re.compile(r"\b(?:night|sleep|sleeps|slept|asleep|dozed|fever)\b")
_WAKING = re.compile(r"\b(?:woke|awoke|wakes|awakes|waking|a?wakened|(?:jerked|jolted|started|came) awake)\b")
_ONLY_A_DREAM = re.compile(r"\b(?:was|been|is) (?:all |only |just )+an? (?:bad )?(?:dream|nightmare)\b")
_FLASHBACK = re.compile(
    r"(?<!not )\b(?:remember(?:ed|s)|recall(?:ed|s)) (?:how|when|(?:the|that) (?:[a-z]+ )?"
    r"(?:day|night|time|morning|evening|afternoon|summer|winter|year))\b"
    r"|\b(?:thought|thinks|(?:mind|thoughts|memory) [a-z]+) back to\b|\bthe memory (?:came|rose|returned)\b"
    r"|^(?:[a-z-]+ ){0,3}(?:years|months|long) (?:ago|earlier|before),"
)
_RETURN = re.compile(
    r"^(?:but |and )?(?:now|today)\b|\b(?:to|in) the present\b|\bthe memory faded\b"
    r"|\bcame (?:back )?to (?:her|him|my)self\b|\b(?:shook off|pushed away) the memory\b"
)

# A flashback may be played out in the story's own tense, once a sentence has stepped into it.
_SOMEONE = r"(?:\b[PH]++|\bhe|\bshe|\bi)"
_AGE = rf"{NUMBER}(?: years old)?"
_STEP_CUES = cues("0 again years been")
_STEPS_BACK = re.compile(
    rf"{_SOMEONE} (?:was|is|am) (?:{_AGE}|a (?:child|(?:little |small )?(?:boy|girl))) again\b"
    r"|\bit (?:was|is) (?:1\d|20)\d\d again\b|\bthe years (?:fell|dropped|rolled|slipped) (?:away|back)\b"
    rf"|^{_SOMEONE} had been {_AGE}(?:\.| (?:then|when|at the time|that (?:year|summer|winter))\b)"
)
_UNREAL = re.compile(r"\b(?:if|though|like|wish|wished|wishes|felt|feels)\b")
_YEAR = re.compile(
    r"\b(?:in|of|was|is|[a-z]+(?:ber|ary)|march|april|may|june|july|august) ((?:1\d|20)\d\d)\b"
)
_IT_WAS_YEAR = re.compile(
    r"(?:^|\band )it (?:was|is) (?:the [a-z]+ of )?((?:1\d|20)\d\d)(?:[.;]|,(?!\d)| and\b)"
)
_PLUPERFECT = re.compile(
    r"\bhad (?:not |never |[a-z]+ly )?(?:[a-z]+(?:ed|en)|gone|come|told|said|made|kept|left)\b"
)


def reverie_modes(page: Page, runs: Sequence[Sequence[Run]]) -> list[Mode | None]:
    """For each sentence, the dream or flashback that it lies in."""
    sentences = page.sentences
    turns: dict[Sentence, Turn] = {}
    asleep: int | None = None
    for index, sentence in enumerate(sentences):
        mask = " ".join(run.mask for run in runs[index] if not run.words.isdisjoint(_CUES))
        if not mask:
            continue
        turns[sentence] = _turn(mask, turns.get(sentences[asleep]) if asleep is not None else None)
        if _ONLY_A_DREAM.search(mask):
            turns.update(dict.fromkeys(_just_before(sentences, index), "dreamt"))
        if turns[sentence] == "dreamt":
            asleep = None if any(run.speech for run in runs[index]) else index
        elif asleep is not None and _WAKING.search(mask):
            if _within_one_dream(sentences[asleep], sentence):
                turns.update(dict.fromkeys(sentences[asleep:index], "dreamt"))
            asleep = None
    narration = {
        sentence: [run for run in own if not run.speech]
        for sentence, own in zip(sentences, runs, strict=True)
    }

    def goes_on(sentence: Sentence) -> bool:
        return any(_PLUPERFECT.search(run.mask) for run in narration[sentence])

    past = set(relived(page, set(_steps_back(narration)), turns.get, goes_on))
    modes = zip(sentences, reveries(sentences, turns.get), strict=True)
    return [mode or ("remembered" if sentence in past else None) for sentence, mode in modes]


def _steps_back(narration: dict[Sentence, list[Run]]) -> Iterator[Sentence]:
    """A bare "it was 1890" may only date the story, so it counts when the chapter has been in a later year."""
    latest = ""
    for sentence, runs in narration.items():
        for mask in (run.mask for run in runs if not run.words.isdisjoint(_STEP_CUES)):
            dated = _IT_WAS_YEAR.search(mask)
            step = dated if dated and dated[1] < latest else _STEPS_BACK.search(mask)
            if step and not _UNREAL.search(mask, 0, step.start()):
                yield sentence
            elif years := _YEAR.findall(mask):
                latest = years[-1]


def _turn(mask: str, previous: Turn) -> Turn:
    if _ONLY_A_DREAM.search(mask):
        return "ends"
    if _DREAM.search(mask) or (_DREAMS_OF.search(mask) and _ASLEEP.search(mask)):
        return "dreamt"
    if _FLASHBACK.search(mask):
        return "remembered"
    return "ends" if _WAKING.search(mask) or (previous != "dreamt" and _RETURN.search(mask)) else None


def _within_one_dream(first: Sentence, last: Sentence) -> bool:
    return first.scene == last.scene and last.paragraph - first.paragraph <= _LONGEST_DREAM


def _just_before(sentences: Sequence[Sentence], index: int) -> list[Sentence]:
    """What a waking sleeper has just seen: the rest of this paragraph and the two before it."""
    last = sentences[index]
    recent = sentences[max(0, index - 20) : index]
    return [one for one in recent if one.scene == last.scene and last.paragraph - one.paragraph <= 2]
