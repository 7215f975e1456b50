"""Someone has never met a person, been to a place, or heard of or done a thing, though the book shows they have."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from novelmem.continuity.company import COMPANY, EARSHOT, is_same, is_there, meetings, subjects
from novelmem.continuity.denials import DENIALS, Denial, topics, wording
from novelmem.continuity.doings import voice_at
from novelmem.continuity.excuses import modes_at
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.continuity.vocabulary import WORDS, vocabulary
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

_MOST_LEAVES = 6  # looked into for one denial
_SAME_SCENE = 6  # earshots: what came so shortly before is the occasion itself
# The summed rarity of the words that two sentences must share. A name counts for `_NAME`.
_TELLING = {"heard": 0.6, "told": 1.0, "known": 1.25, "done": 0.6}
_NAME = 0.6
_RARE = 6  # times in the book
_SHARED = 0.6  # of what is denied


class _Chapter(NamedTuple):
    part: Part
    present: set[str]
    named: set[str]
    words: dict[str, int]


class _Past:
    """Looks through the chapters before a denial for what gives it the lie."""

    def __init__(self, story: Story) -> None:
        self._story, self._words, self._wording = story, vocabulary(story), wording(story.language)
        self._chapters: dict[str, list[_Chapter]] = defaultdict(list)  # of each person
        for (part, company), (_, words) in zip(story.seen(COMPANY), story.seen(WORDS), strict=True):
            present, named = (set(map(story.who, names)) for names in company)
            chapter = _Chapter(part, present, named, words)
            for who in () if part.canon else chapter.present:
                self._chapters[who].append(chapter)

    def against(self, part: Part, denial: Denial) -> list[Spot]:
        story = self._story
        names = {story.who(name) for name in denial.names} - {story.who(denial.who)}
        if (
            not names
            and len(denial.words) == 1
            and denial.verb == ""
            and self._words.count(denial.words[0]) > _RARE
        ):
            return []  # "knew nothing of the matter"
        if denial.kind in _TELLING and self._weight(names, denial.words) < _TELLING[denial.kind]:
            return []
        chapters = (
            chapter
            for chapter in self._chapters[story.who(denial.who)]
            if story.order[chapter.part.key] <= story.order[part.key]
            and (names or denial.words)
            and names <= (chapter.present if denial.kind == "met" else chapter.named)
            and self._covers(denial, names, [word for word in denial.words if word in chapter.words])
        )
        spots = (
            spot
            for chapter in islice(chapters, _MOST_LEAVES)
            for spot in self._within(chapter.part.key, denial, names)
            if self._is_past(spot, part, denial)
        )
        return list(islice(spots, 2))

    def _weight(self, names: set[str], words: list[str] | tuple[str, ...]) -> float:
        return _NAME * len(names) + sum(map(self._words.rarity, words))

    def _covers(self, denial: Denial, names: set[str], words: list[str]) -> bool:
        """Whether these of its words, with its names, are enough of what is denied."""
        shared = self._weight(names, words)
        most = shared >= _SHARED * self._weight(names, denial.words) and (words or not denial.words)
        # A sentence ends on its point, and a word that the book hardly has is not there by chance.
        rare = [word for word in denial.words[-1:] if word in words and self._words.count(word) <= _RARE]
        return bool((most and shared >= _TELLING.get(denial.kind, 0)) or (rare and denial.kind != "done"))

    def _is_past(self, spot: Spot, part: Part, denial: Denial) -> bool:
        story, between = self._story, self._story.order[part.key] - self._story.order[spot.origin]
        if between == 0 and denial.kind in ("met", "been"):
            return False
        gap = denial.at - spot.end + (len(story.leaf(spot.origin).page.text) if between else 0)
        return between > 1 or gap > _SAME_SCENE * EARSHOT[story.language]

    def _within(self, key: str, denial: Denial, names: set[str]) -> Iterator[Spot]:
        story, leaf = self._story, self._story.leaf(key)
        if denial.kind == "met":
            yield from meetings(story, key, denial.who, denial.names[0])
        elif denial.kind == "been":
            for mention in leaf.page.mentions:
                verb = (
                    self._wording.is_at(leaf, mention.start, mention.end)
                    if story.who(mention.name) in names
                    else None
                )
                if verb is not None and (
                    self._does(leaf, denial.who, verb) or self._comes_too(leaf, denial.who, verb)
                ):
                    yield Spot(key, mention.start, mention.end)
        else:
            for sentence, (_, words) in topics(leaf):
                shared = [word for word in denial.words if word in words]
                covered = (shared or not denial.words) and self._covers(denial, names, shared)
                if (
                    covered
                    and names <= self._named(leaf, sentence, bool(shared))
                    and self._shows(leaf, sentence, denial)
                ):
                    yield Spot(key, sentence.start, sentence.end)

    def _named(self, leaf: Leaf, sentence: Sentence, understood: bool) -> set[str]:
        """Those whom a sentence names, and if others may be `understood`, those named just before or speaking."""
        start = sentence.start - understood * EARSHOT[leaf.language] // 2
        names = [mention.name for mention in leaf.spans.mentions_in(start, sentence.end)]
        speaker = voice_at(leaf, sentence.end - 2) if understood else None
        return set(map(self._story.who, filter(None, [*names, speaker])))

    def _comes_too(self, leaf: Leaf, who: str, verb: int) -> bool:
        """With an unnamed party that arrives."""
        unnamed = subjects(leaf.language).subject_at(leaf, verb) is None and not modes_at(leaf, verb)
        return unnamed and is_there(self._story, leaf, who, verb + EARSHOT[leaf.language])

    def _does(self, leaf: Leaf, who: str, verb: int) -> bool:
        subject = subjects(leaf.language).subject_at(leaf, verb)
        return is_same(self._story, subject, who) and modes_at(leaf, verb) <= {"said", "remembered"}

    def _shows(self, leaf: Leaf, sentence: Sentence, denial: Denial) -> bool:
        story = self._story
        if denial.kind == "done":
            verb = self._wording.done_at(leaf, sentence.start, sentence.end, denial)
            return verb is not None and self._does(leaf, denial.who, verb)
        speech = leaf.spans.speech_at((sentence.start + sentence.end) // 2)
        if not speech and denial.kind != "told":
            knows = self._wording.KNOWS.search(
                subjects(leaf.language).plain(leaf), sentence.start, sentence.end
            )
            if knows and self._does(leaf, denial.who, knows.start()):
                return True
            told = self._wording.tells(leaf, sentence.start, sentence.end) and not modes_at(
                leaf, sentence.end - 2
            )
            return told and is_there(story, leaf, denial.who, sentence.start)
        if not speech or not modes_at(leaf, sentence.end - 2).isdisjoint({"dreamt", "doubted"}):
            return False
        if denial.kind == "known" and self._wording.is_unsure(leaf, sentence.start, sentence.end):
            return False
        if denial.kind == "told":
            return is_same(story, voice_at(leaf, speech.start), denial.who) and self._wording.tells(
                leaf, sentence.start, sentence.end
            )
        return is_same(story, speech.speaker, denial.who) or is_there(story, leaf, denial.who, sentence.start)


def _find(story: Story) -> Iterator[Slip]:
    denials = [(part, one) for part, seen in story.seen(DENIALS) if part.key in story.checked for one in seen]
    past = _Past(story) if denials else None
    for part, denial in denials:
        if past and (evidence := past.against(part, denial)):
            other = denial.names[0] if denial.names else ""
            message = story.say(f"never {denial.kind}", evidence[0], name=denial.who, other=other)
            topic = (denial.kind, denial.who, *denial.names, *denial.words)
            at = Spot(part.key, denial.at, denial.at + 1)
            yield Slip("knowledge", topic, message, at, tuple(evidence), 0.6 if denial.words else 0.7)


RULE = Rule([DENIALS, COMPANY, WORDS], _find)
