"""A thing in use after it was destroyed, lost or parted with."""

from collections.abc import Iterator

from novelmem.continuity.belongings import BELONGINGS, GONE, wording
from novelmem.continuity.company import EARSHOT, is_same, subjects
from novelmem.continuity.excuses import modes_at, sentence_at, tells_of_change
from novelmem.continuity.losses import Seen, losses
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Rule, Story
from novelmem.continuity.vocabulary import WORDS

# Set by hand, since labelled losses are too few to fit them.
WEIGHTS = {
    "likeness": 1.0,
    "same marks": 0.3,
    "other marks": -0.3,
    "unmarked": -0.3,
    "described": 0.9,
    "echo": 1.0,
    "pinned": 1.0,
    "destroyed": 0.0,
    "lost": -0.1,
    "given": 0.0,
    "hinted": -0.6,
    "idle": -0.9,
    "spoken": -1.0,
    "chapters": -0.7,
    "uses": -0.4,
}
_NEEDED = 1.3
_CANON = 2.0  # an author writes a note about what will come up again


def weighed(story: Story) -> Iterator[tuple[Seen, Seen, dict[str, float]]]:
    """Each loss with each use that nothing excuses, and the signs that they are of one thing."""
    for loss in losses(story):
        gone = loss.seen
        for use, signs in loss.weighed() if _is_fact(story, gone) else ():
            if not _is_fact(story, use) or _by_thief(story, gone, use) or _by_taker(story, gone, use):
                continue
            leaf = story.leaf(use.part.key)
            sentence = sentence_at(leaf, use.thing.start)
            if tells_of_change(leaf, sentence.start, sentence.end):
                break
            if not wording(story.language).is_missed(leaf, use.thing.start, use.thing.end):
                yield gone, use, signs


def _find(story: Story) -> Iterator[Slip]:
    reported = set[Spot]()
    for gone, use, signs in weighed(story):
        odds = sum(WEIGHTS[sign] * strength for sign, strength in signs.items()) + _CANON * gone.part.canon
        if odds >= _NEEDED and use.spot not in reported:
            reported.add(use.spot)
            yield _slip(story, gone, use, odds - _NEEDED)


def _slip(story: Story, gone: Seen, use: Seen, margin: float) -> Slip:
    lost, words = gone.thing, " ".join(story.text(use.spot).split())
    return Slip(
        "item",
        (lost.head, lost.marks, lost.fate),
        story.say(f"thing {lost.fate}", gone.spot, thing=words[:1].upper() + words[1:]),
        use.spot,
        (Spot(gone.part.key, min(lost.start, lost.verb), max(lost.end, lost.verb + 1)),),
        round(min(0.85, 0.6 + 0.08 * margin), 2),
    )


def _by_taker(story: Story, gone: Seen, use: Seen) -> bool:
    """What was given away is out of place only with its giver."""
    if gone.thing.fate != "given":
        return False
    giver, user = (
        seen.thing.owner or subjects(story.language).subject_at(story.leaf(seen.part.key), seen.thing.start)
        for seen in (gone, use)
    )
    return not (giver and is_same(story, user, giver))


def _by_thief(story: Story, gone: Seen, use: Seen) -> bool:
    """Whoever is named as stealing a thing has it, unless another is plainly seen with it."""
    leaf, thing, reach = story.leaf(gone.part.key), gone.thing, EARSHOT[story.language] // 12
    if not wording(story.language).THEFT.match(subjects(story.language).plain(leaf), thing.verb):
        return False
    near = leaf.spans.mentions_in(thing.verb - reach, thing.verb + reach)
    owning = (
        range(thing.start - reach // 3, thing.start + 1)
        if thing.start < thing.verb
        else range(thing.verb, thing.end)
    )
    thieves = [one.name for one in near if one.start not in owning]
    if thing.verb < thing.start:
        thieves += filter(None, [subjects(story.language).subject_at(leaf, thing.verb)])
    return any(not use.thing.owner or is_same(story, use.thing.owner, thief) for thief in thieves)


def _is_fact(story: Story, seen: Seen) -> bool:
    allowed = {"said", "remembered"} if seen.thing.fate in GONE else set()
    return modes_at(story.leaf(seen.part.key), seen.thing.verb or seen.thing.start) <= allowed


RULE = Rule([BELONGINGS, WORDS], _find)
