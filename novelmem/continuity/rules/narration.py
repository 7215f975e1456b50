"""Slips of point of view and of tense. A book is held only to a manner that it keeps nearly everywhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.continuity.telling import TELLING, Span, Telling
from novelmem.records import Category
from novelmem.text import bare

_FIRST_PERSON, _THIRD_PERSON = 0.15, 0.03  # shares of the narration that say "I": at least, and at most
_STRAYS = 2  # that a chapter may have however short it is
_STEADY = 0.93  # the share of deeds in a chapter's tense
_DEEDS = 8
_ENTRIES = 3  # into one mind, before a scene is that person's
_CLOSE = 0.75  # the share of scenes that keep to one mind, in a book that isn't omniscient


def _slip(
    story: Story, category: Category, key: str, part: Part, at: Span, evidence: Span, **values: str
) -> Slip:
    here, there = Spot(part.key, *at), Spot(part.key, *evidence)
    return Slip(category, (bare(story.text(here)),), story.say(key, there, **values), here, (there,), 0.4)


def _chapters(story: Story) -> list[tuple[Part, Telling]]:
    return [(part, told) for part, told in story.seen(TELLING) if not part.canon]


def _in_first_person(told: Telling) -> bool:
    return told.first_person > max(_STRAYS, _FIRST_PERSON * told.sentences)


def _scenes(story: Story, told: Telling) -> Iterator[tuple[str, list[tuple[str, bool, Span]]]]:
    """Each scene that is someone's, with its entries into minds."""
    scenes = defaultdict(list)
    for scene, name, unspoken, start, end in told.minds:
        scenes[scene].append((story.who(name), unspoken, (start, end)))
    for minds in scenes.values():
        ((owner, entries),) = Counter(name for name, *_ in minds).most_common(1)
        if entries >= _ENTRIES:
            yield owner, minds


def _viewpoint(story: Story) -> Iterator[Slip]:
    chapters = _chapters(story)
    scenes = [each for _, told in chapters if not _in_first_person(told) for each in _scenes(story, told)]
    kept = sum(all(name == owner for name, *_ in minds) for owner, minds in scenes)
    close = kept >= _CLOSE * (len(scenes) - 1) and kept > 1
    for part, told in (each for each in chapters if each[0].key in story.checked):
        if _in_first_person(told) and told.an_i:
            narrator = story.who(story.leaf(part.key).page.narrator or "")
            others = [(story.who(name), (a, b)) for _, name, unspoken, a, b in told.minds if unspoken]
            for name, span in others if len(others) <= _STRAYS else ():
                if name != narrator:
                    yield _slip(
                        story, "viewpoint", "mind beyond the narrator", part, span, told.an_i, name=name
                    )
            continue
        if (
            told.a_name
            and told.first_person <= max(_STRAYS, _THIRD_PERSON * told.sentences)
            and told.sentences > _DEEDS
        ):
            for span in told.own_deeds:
                yield _slip(story, "viewpoint", "stray first person", part, span, told.a_name)
        for owner, minds in _scenes(story, told) if close else ():
            own = [span for name, _, span in minds if name == owner]
            visits = [(name, span) for name, unspoken, span in minds if name != owner and unspoken]
            for name, span in visits if len(minds) - len(own) <= _STRAYS else ():
                if before := [each for each in own if each < span]:
                    yield _slip(
                        story, "viewpoint", "another mind", part, span, before[-1], name=name, owner=owner
                    )


def _tense(story: Story) -> Iterator[Slip]:
    for part, told in _chapters(story):
        tense = max(told.tenses, key=told.tenses.__getitem__)
        deeds, usual = sum(told.tenses.values()), told.tenses[tense]
        if part.key in story.checked and usual >= _DEEDS and usual >= min(_STEADY * deeds, deeds - _STRAYS):
            for span, earlier in told.strays:
                yield _slip(story, "tense", f"slips from the {tense}", part, span, earlier)


VIEWPOINT, TENSE = Rule([TELLING], _viewpoint), Rule([TELLING], _tense)
