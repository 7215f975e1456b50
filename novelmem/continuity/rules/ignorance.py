"""Someone has never met a person, been to a place, or heard of or done a thing, though the book shows they have.

The earlier chapters are searched for the passage that has most of what is denied, with that person there.
The signs for and against each have a weight, and the denial is reported if they add up to more than nothing.
"""

from collections.abc import Iterator
from itertools import islice

from novelmem.continuity.company import is_same, meetings, subjects
from novelmem.continuity.denials import DENIALS, Denial, topic_of, wording
from novelmem.continuity.doings import voice_at
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.past import PRESENCE, Past
from novelmem.continuity.roll import USES, Signs
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.continuity.vocabulary import WORDS
from novelmem.language.wordlists import weights

_LOOKS = 12  # passages read closely for one denial
_MOST_FROM_READING = 3.5  # what a close reading can add, so that hopeless passages aren't opened


def _does(story: Story, key: str, who: str, verb: int | None) -> bool:
    leaf = story.leaf(key)
    if verb is None or not is_same(story, subjects(leaf.language).subject_at(leaf, verb), who):
        return False
    return modes_at(leaf, verb) <= {"said", "remembered"}


def _read(story: Story, spot: Spot, denial: Denial) -> Signs | None:
    """What the sentence of a passage shows. Nothing, if it can't bear on the denial."""
    leaf, words = story.leaf(spot.origin), wording(story.language)
    sentence, speech = sentence_at(leaf, spot.start), leaf.spans.speech_at(spot.start)
    span, modes = (sentence.start, sentence.end), modes_at(leaf, spot.start)
    speaks = bool(speech) and is_same(story, voice_at(leaf, spot.start), denial.who)
    if "dreamt" in modes:
        return None
    if denial.kind == "met":
        # One who tells the story is with whoever acts in it.
        return {} if is_same(story, leaf.page.narrator, denial.who) else None
    if denial.kind == "been":
        verb = words.is_at(leaf, spot.start, spot.end)
        doer = verb is not None and subjects(leaf.language).subject_at(leaf, verb)
        if verb is None or (doer and not is_same(story, doer, denial.who)) or modes - {"said", "remembered"}:
            return None
        return {"shown": bool(doer), "only spoken of": bool(speech) and not doer}
    if denial.kind == "done":
        if denial.deed and denial.deed not in topic_of(leaf, *span)[1]:
            return None
        verb = words.done_at(leaf, *span, denial)
        shown = _does(story, spot.origin, denial.who, verb)
        seen = denial.verb in words.SEEING and not speech and not modes
        return {"shown": shown} if shown or seen else None
    if denial.kind == "told":
        tells = words.tells(leaf, *span)
        return {"shown": tells} if speaks or (tells and not speech) else None
    knows = words.KNOWS.search(subjects(leaf.language).plain(leaf), *span)
    shown = speaks or bool(knows and _does(story, spot.origin, denial.who, knows.start()))
    unsure = words.is_unsure(leaf, *span) and bool(denial.words)
    return {
        "shown": shown,
        "only narrated": not (speech or shown or words.tells(leaf, *span)),
        "unsure": unsure,
    }


def _weighed(story: Story, past: Past, part: Part, denial: Denial) -> Iterator[tuple[float, Spot, Signs]]:
    table = weights("ignorance_signs")

    def score(signs: Signs) -> float:
        return sum(table[sign] * value for sign, value in signs.items())

    sort = denial.kind if denial.kind not in ("heard", "known") else "fact" if denial.words else "name"
    own: Signs = dict.fromkeys((f"any denial {story.language}", sort, *denial.doubts), 1)
    passages = sorted(past.passages(part, denial), key=lambda each: -score(each[1]))
    for spot, signs in islice(passages, _LOOKS):
        if score(own | signs) <= -_MOST_FROM_READING:
            break
        meeting = (
            next(meetings(story, spot.origin, denial.who, denial.names[0]), None)
            if denial.kind == "met"
            else None
        )
        read = {"shown": 1.0} if meeting else _read(story, spot, denial)
        if read is not None and past.is_before(meeting or spot, part, denial):
            yield score(own | signs | read), meeting or spot, own | signs | read


def _find(story: Story) -> Iterator[Slip]:
    denials = [(part, one) for part, seen in story.seen(DENIALS) if part.key in story.checked for one in seen]
    past = Past(story) if denials else None
    for part, denial in denials:
        weighed = sorted(_weighed(story, past, part, denial) if past else (), key=lambda each: -each[0])
        if evidence := list(dict.fromkeys(spot for score, spot, _ in weighed if score > 0))[:2]:
            other = denial.names[0] if denial.names else ""
            message = story.say(f"never {denial.kind}", evidence[0], name=denial.who, other=other)
            topic = (denial.kind, denial.who, *denial.names, *denial.words)
            at = Spot(part.key, denial.at, denial.at + 1)
            yield Slip("knowledge", topic, message, at, tuple(evidence), 0.6 if denial.words else 0.7)


RULE = Rule([DENIALS, PRESENCE, USES, WORDS], _find)
