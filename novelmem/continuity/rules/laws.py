"""Something done that a rule of the world, or the author's note, says can't be."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from novelmem.continuity.details import wording
from novelmem.continuity.excuses import modes_at, sentence_index
from novelmem.continuity.laws import LAWS, Law, Standing
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.continuity.vocabulary import WORDS, content_words, vocabulary
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

_SAME_SCENE = 600  # characters after a law within which a breach is the point of the passage
_RARE = 1 / 1500  # of the book's content words: a law in the text needs one word as rare as this
_MOST_BREACHES = 3  # chapters. What is done more often than this was never a law, unless the author says so


@dataclass(eq=False)
class _InForce:
    law: Law
    part: Part
    keys: list[str]  # a chapter with none of these words has no breach

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.law.start, self.law.end)


class _Court:
    def __init__(self, story: Story) -> None:
        self._story, self._words = story, wording(story.language, "laws")
        told = [ladder for _, seen in story.seen(LAWS) for ladder in seen.ladders]
        self._ladders = [*(each.values for each in story.attributes.values()), *told, self._words.RANKS]
        self._standings: dict[str, list[tuple[Part, Standing]]] = defaultdict(list)
        for part, seen in story.seen(LAWS):
            for standing in seen.standings:
                self._standings[story.who(standing.name)].append((part, standing))

    def sentences(self, leaf: Leaf, law: Law) -> Iterator[tuple[Sentence, int]]:
        """Those with the deed and its terms, and where the deed is."""
        places = self._words.places
        if all(places(leaf, term) for term in law.terms):
            for offset in places(leaf, law.deed):
                sentence = leaf.page.sentences[sentence_index(leaf, offset)]
                if all(self._has(leaf, sentence.start, sentence.end, term) for term in law.terms):
                    yield sentence, offset

    def _has(self, leaf: Leaf, start: int, end: int, term: str) -> bool:
        return any(start <= at < end for at in self._words.places(leaf, term))

    def lifts(self, leaf: Leaf, sentence: Sentence) -> bool:
        return bool(self._words.LIFTED.search(leaf.page.text, sentence.start, sentence.end))

    def breaks(self, part: Part, law: Law, sentence: Sentence, offset: int) -> bool:
        leaf = self._story.leaf(part.key)
        index, sentences = sentence_index(leaf, offset), leaf.page.sentences
        start, end = sentences[max(0, index - 1)].start, sentences[min(index + 1, len(sentences) - 1)].end
        if self._words.OWNED_UP.search(leaf.page.text, start, end) or not self._words.is_done(leaf, offset):
            return False
        if any(self._has(leaf, start, sentence.end, word) for word in law.unless):
            return False
        if any(self._words.is_absent(leaf, sentence, term) for term in law.bound):
            return False
        if any(self._words.is_elsewhere(leaf, sentence, term) for term in law.terms):
            return False
        objects = (sorted((at, offset)) for at in self._words.places(leaf, law.direct or law.deed))
        if law.direct and not any(self._words.TOGETHER.fullmatch(leaf.page.text, *span) for span in objects):
            return False
        # Where lying is the deed, a lie is no excuse.
        told = {"said", "doubted"} if law.deed in self._words.LYING else {"said"}
        return self._binds(part, law, sentence, offset) and modes_at(leaf, offset) <= told

    def _binds(self, part: Part, law: Law, sentence: Sentence, offset: int) -> bool:
        leaf, who = self._story.leaf(part.key), self._story.who
        doer = who(self._words.doer(leaf, sentence, offset))
        if law.person and doer != who(law.person):
            return False
        present = {who(each.name) for each in leaf.spans.mentions_in(sentence.start, sentence.end)}
        if law.only and (not doer or who(law.only) in present):
            return False
        text = leaf.page.text[sentence.start : sentence.end]
        if law.hour and [hour for hour, cue in self._words.HOURS.items() if cue.search(text)] in (
            [],
            [law.hour],
        ):
            return False
        known = [
            standing
            for home, standing in self._standings.get(doer, ())
            if (self._story.order[home.key], standing.start) < (self._story.order[part.key], offset)
        ]
        if law.rank and not self._is_below(
            law.rank, text, [each.words for each in known if each.ranked][-1:]
        ):
            return False
        return all(
            self._has(leaf, sentence.start, sentence.end, term)
            or any(word in each.words.split() for each in known for word in term.split("|"))
            for term in law.bound
        )

    def _is_below(self, lowest: str, sentence: str, latest: list[str]) -> bool:
        """By the rank that the sentence gives, or else by the doer's latest."""
        for ladder in self._ladders:
            for text in (sentence, *latest):
                needed, held = (
                    [step for step, rank in enumerate(ladder) if rank.lower() in each.lower()]
                    for each in (lowest, text)
                )
                if needed and held:
                    return max(held) < min(needed)
        return False


def _in_force(story: Story) -> Iterator[_InForce]:
    words, counts = wording(story.language, "laws"), vocabulary(story)

    def keys(term: str) -> list[str]:
        return [
            key for word in term.split("|") for key in content_words(word, story.language)[:1] or [word]
        ] + term.split("|")

    def count(term: str) -> int:
        return sum(map(counts.count, set(keys(term))))

    for part, seen in story.seen(LAWS):
        for law in words.laws(story.leaf(part.key), canon=True) if part.canon else seen.laws:
            rarest = min((*law.terms, *law.bound, law.deed), key=count)
            if part.canon:
                yield _InForce(law, part, [])
            elif (
                law.person or count(rarest) <= max(12, counts.size * _RARE) or law.rank or len(law.terms) > 1
            ):
                yield _InForce(law, part, keys(min(law.terms or (law.deed,), key=count)))


def _applies(story: Story, each: _InForce, part: Part, words: dict[str, int]) -> bool:
    if each.part.canon:
        return each.part.first <= part.first <= each.part.last and part.key in story.checked
    return story.order[each.part.key] <= story.order[part.key] and any(key in words for key in each.keys)


def _breaches(story: Story) -> dict[_InForce, list[Spot]]:
    court, laws = _Court(story), list(_in_force(story))
    found: dict[_InForce, list[Spot]] = defaultdict(list)
    for part, words in story.seen(WORDS):
        for each in [] if part.canon else [law for law in laws if _applies(story, law, part, words)]:
            leaf = story.leaf(part.key)
            for sentence, offset in court.sentences(leaf, each.law):
                if part is each.part and sentence.start < each.law.end + _SAME_SCENE:
                    continue
                if court.lifts(leaf, sentence) and not each.part.canon:
                    laws.remove(each)
                    break
                if court.breaks(part, each.law, sentence, offset):
                    found[each].append(Spot(part.key, sentence.start, sentence.end))
            if not each.part.canon and len({spot.origin for spot in found.get(each, ())}) > _MOST_BREACHES:
                laws = [law for law in laws if law is not each]
                del found[each]
    return found


def find(story: Story) -> Iterator[Slip]:
    for each, spots in _breaches(story).items():
        law, canon = each.law, each.part.canon
        words = " ".join(story.text(each.spot).split())
        message = story.say("law_broken", each.spot, law=words)
        topic = ("law", law.person, *(term.split("|")[0] for term in (law.deed, *law.bound, *law.terms)))
        for spot in dict.fromkeys(spots):
            yield Slip("world", topic, message, spot, (each.spot,), 0.8 if canon else 0.6)


RULE = Rule([LAWS, WORDS], find)
