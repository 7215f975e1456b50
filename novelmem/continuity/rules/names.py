"""A name that is misspelt, or that drifts into another.

Each language says which two names may be one. Here their surroundings decide: the odd one must come
unexplained and unintroduced, away from the usual one, and among the rare words that go with the usual one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.roll import MOST, MUCH, SOME, USES, Entry, Naming, Suspicion, naming_of, roll_of
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Rule, Story
from novelmem.continuity.vocabulary import WORDS, Vocabulary, content_words, vocabulary
from novelmem.text import bare, one_line

_LOOKS = 10  # uses of a name whose surroundings are read
_LEAST_SURPRISE = 0.7  # below this, a shared word is as likely as not to be chance
_MOST_SURPRISE = 4.0  # so that no one word decides
_SETTLED = 6  # uses
_LONG_GONE = 30  # chapters
_SAME_NOUN = 2.0
_SURENESS = {"misspelt": 0.75, "renamed": 0.6, "retitled": 0.55}


@dataclass
class _Hearing:
    story: Story
    naming: Naming
    vocabulary: Vocabulary
    _company: dict[Spot, frozenset[str]] = field(default_factory=dict)

    def around(self, spot: Spot, before: int, after: int) -> str:
        return self.story.leaf(spot.origin).page.text[max(0, spot.start - before) : spot.end + after]

    def company(self, spot: Spot) -> frozenset[str]:
        if spot not in self._company:
            reach = 2 * self.naming.reach
            words = content_words(self.around(spot, reach, reach), self.story.language)
            self._company[spot] = frozenset(words)
        return self._company[spot]

    def sentence(self, spot: Spot) -> Spot:
        sentence, reach = sentence_at(self.story.leaf(spot.origin), spot.start), 2 * self.naming.reach
        return Spot(spot.origin, max(sentence.start, spot.start - reach), min(sentence.end, spot.end + reach))

    def excused(self, suspicion: Suspicion) -> bool:
        naming, first = self.naming, suspicion.odd.spots[0]
        for spot in suspicion.odd.spots[:_LOOKS]:
            words = self.story.text(self.sentence(spot))
            beside = naming.plain(one_line(words.replace(self.story.text(spot), " ")))
            if naming.explains.search(beside) or naming.plain(suspicion.usual.name) in beside:
                return True
        if suspicion.kind == "misspelt" and not suspicion.tie:
            return False
        text = self.story.leaf(first.origin).page.text
        before = naming.plain(text[max(0, first.start - naming.reach) : first.start])
        after = naming.plain(text[first.end : first.end + naming.reach])
        if naming.introduces.search(before) or naming.describes.match(after):
            return True
        return "dreamt" in modes_at(self.story.leaf(first.origin), first.start)

    def tie(self, at: Spot, suspicion: Suspicion, earlier: list[Spot]) -> tuple[float, Spot]:
        """How surprising the words are that the sentence shares with earlier uses, and the use with most."""
        language = self.story.language
        own = content_words(f"{suspicion.odd.name} {suspicion.usual.name}", language)
        words = set(content_words(self.story.text(self.sentence(at)), language)).difference(own)
        spread = earlier[:3] + earlier[3 :: max(1, len(earlier) // (_LOOKS - 3))][: _LOOKS - 3]
        shared = {spot: words & self.company(spot) for spot in spread}
        share = sum(len(self.company(spot)) for spot in spread) / self.vocabulary.size
        surprise = {}
        for word in frozenset().union(*shared.values()):
            chance = -math.expm1(-max(1, self.vocabulary.count(word) - 1) * share)
            surprise[word] = min(_MOST_SURPRISE, max(0.0, -math.log(chance) - _LEAST_SURPRISE))
        best = max(spread, key=lambda spot: round(sum(surprise[word] for word in shared[spot]), 3))
        alike = [spot for spot in spread if self.beside(at) & self.beside(spot, 3) - set(own)]
        return sum(surprise.values()) + _SAME_NOUN * bool(
            alike
        ), best if best in alike or not alike else alike[0]

    def beside(self, spot: Spot, scale: int = 1) -> set[str]:
        """The uncommon words right beside a name, which tend to say who or what it is."""
        reach = scale * self.naming.reach // 6
        words = content_words(self.around(spot, reach, reach + reach // 2), self.story.language)
        return {
            w for w in words if len(w) > 1 and self.vocabulary.count(w) <= max(8, self.vocabulary.size / 2000)
        }

    def slips(self, suspicion: Suspicion) -> Iterator[tuple[float, Slip]]:
        """With how far each clears its bar."""
        story, odd, usual = self.story, suspicion.odd, suspicion.usual

        def place(spot: Spot) -> tuple[int, int]:
            return story.order[spot.origin], spot.start

        first = odd.spots[0]
        earlier = [spot for spot in usual.spots if place(spot) < place(first) and self._holds(spot, first)]
        later = [spot for spot in usual.spots if place(spot) > place(first)]
        # A misspelling may come before the name has settled. The finding is still at the later sentence.
        at_fault = (
            odd.spots
            if earlier
            else later[:1] * (suspicion.kind == "misspelt" and not suspicion.tie and usual.count >= _SETTLED)
        )
        if story.checked.isdisjoint(spot.origin for spot in at_fault) or story.part[first.origin].canon:
            return
        tie, evidence = self.tie(first, suspicion, earlier or later)
        # Two names in one scene share its words, whoever bears them.
        if suspicion.tie > MUCH and evidence.origin == first.origin:
            return
        # A name that only the notes have so far may be someone's who is still to come.
        unseen = suspicion.kind == "renamed" and all(story.part[spot.origin].canon for spot in earlier)
        # In a long book, one who has been gone for long is seldom the one meant.
        gone = bool(earlier) and not unseen and place(first)[0] - place(earlier[-1])[0] > _LONG_GONE
        if tie < max(suspicion.tie, SOME * unseen) + MOST * gone or self.excused(suspicion):
            return
        cited = tuple(dict.fromkeys([evidence, earlier[0]])) if earlier else (first,)
        topic = sorted(map(bare, suspicion.topic or (odd.name, usual.name)))
        now, was = (odd, usual) if earlier else (usual, odd)
        name, other = self.spelt(now, at_fault[0]), self.spelt(was, cited[0])
        message = story.say(f"name {suspicion.kind}", cited[0], name=name, other=other)
        sure = _SURENESS[suspicion.kind] + 0.1 * bool(earlier and later)
        for spot in at_fault:
            yield tie - suspicion.tie, Slip("name", tuple(topic), message, spot, cited, sure)

    def spelt(self, entry: Entry, spot: Spot) -> str:
        """As the text has it, which may be in capitals or traditional characters."""
        text = one_line(self.story.text(spot))
        return entry.name if entry.name in text else text

    def _holds(self, spot: Spot, at: Spot) -> bool:
        part = self.story.part[spot.origin]
        return not part.canon or part.first <= self.story.part[at.origin].first <= part.last


def _wanted(story: Story, entry: Entry) -> bool:
    return not story.checked.isdisjoint(spot.origin for spot in entry.spots)


def _find(story: Story) -> Iterator[Slip]:
    naming = naming_of(story.language)
    hearing = _Hearing(story, naming, vocabulary(story))
    suspicions = [
        each
        for each in naming.suspicions(story, roll_of(story))
        if _wanted(story, each.odd) or (each.kind == "misspelt" and _wanted(story, each.usual))
    ]
    best: dict[Spot, tuple[float, Slip]] = {}
    for suspicion in sorted(suspicions, key=lambda each: story.order[each.odd.spots[0].origin]):
        for margin, slip in hearing.slips(suspicion):
            if slip.at not in best or margin > best[slip.at][0]:
                best[slip.at] = margin, slip
    return (slip for _, slip in best.values())


RULE = Rule([USES, WORDS], _find)
