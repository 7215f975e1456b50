"""Who is present in each scene, and through whose eyes it is seen."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from novelmem.reading.records import Page, Scene
from novelmem.reading.voices.grammar import grammar_of
from novelmem.reading.voices.layout import Layout, Paragraph
from novelmem.reading.voices.narrator import narrative_person
from novelmem.reading.voices.people import People, usual_names
from novelmem.reading.voices.quotes import Quote
from novelmem.reading.voices.turns import called_in

_PREDICATE = 60  # characters after a subject that hold its verb
_DOMINANT = 0.6
_WALK_ON = 0.08  # of all the signs of presence in a scene


def scenes(page: Page, code: str) -> list[Scene]:
    """For an attributed page."""
    layout = Layout.of(page, grammar_of(code))
    groups = [list(group) for _, group in groupby(layout.paragraphs, lambda paragraph: paragraph.scene)]
    starts = [group[0].start for group in groups]
    speakers = [Counter[str]() for _ in groups]
    for speech in page.speeches:
        if speech.speaker:
            speakers[bisect_right(starts, speech.start) - 1][page.bearer[speech.speaker]] += 1
    meant = {mention.start: page.bearer[mention.name] for mention in page.mentions}
    first_person = page.narrator or narrative_person([layout]) == "first"
    narrator = page.bearer[page.narrator] if page.narrator else None
    people, usual, found = People(page, layout), usual_names(page), []
    conduct = [_conduct(layout, group, meant) for group in groups]
    minds = Counter(name for _, thinking in conduct for name in thinking.elements())
    for group, speaking, (acting, thinking) in zip(groups, speakers, conduct, strict=True):
        cast = _cast(acting + _answering(layout, group, people, page.bearer), speaking)
        cast += (narrator,) if narrator and narrator not in cast and len(groups) == 1 else ()
        told = narrator if narrator in cast else None
        view = told if first_person else _point_of_view(thinking, minds, cast)
        names = tuple(usual.get(bearer, bearer) for bearer in cast)
        found.append(Scene(group[0].start, group[-1].end, names, names[cast.index(view)] if view else None))
    return found


def _cast(signs: Counter[str], speaking: Counter[str]) -> tuple[str, ...]:
    """A single sign of someone in a long scene is more often a report of them elsewhere."""
    least = min(2, signs.total() * _WALK_ON)
    return tuple(
        name for name, count in (signs + speaking).most_common() if name in speaking or count >= least
    )


def _answering(
    layout: Layout, paragraphs: Sequence[Paragraph], people: People, bearer: Mapping[str, str]
) -> Counter[str]:
    """Those who are called by name in a line that gets an answer. The dead and the absent give none."""
    called = Counter[str]()
    for paragraph, following in pairwise(paragraphs):
        reply = following.parts[0] if following.parts else None
        if isinstance(reply, Quote) and not reply.continued:
            quotes = (part for part in paragraph.parts if isinstance(part, Quote))
            called.update(bearer[each.label] for quote in quotes for each in called_in(layout, people, quote))
    return called


def _conduct(
    layout: Layout, paragraphs: Sequence[Paragraph], meant: dict[int, str]
) -> tuple[Counter[str], Counter[str]]:
    """How often each person acts, and how often the narration enters their mind."""
    acting, thinking = Counter[str](), Counter[str]()
    for stretch in (
        stretch for paragraph in paragraphs if not paragraph.inset for stretch in paragraph.narration
    ):
        for subject in stretch.subjects:
            following = layout.text[subject.end : min(stretch.end, subject.end + _PREDICATE)]
            conduct = layout.grammar.conduct(following)
            if subject.start in meant and (conduct or subject.kind == "first"):
                acting[meant[subject.start]] += 1
                thinking[meant[subject.start]] += conduct == "thinks"
            if conduct != "acts":  # what follows is thought or reported, not seen
                break
    return acting, thinking


def _point_of_view(scene: Counter[str], chapter: Counter[str], cast: Sequence[str]) -> str | None:
    """The mind that the scene enters most. Where it enters hardly any, the chapter's."""
    for thinking in [chapter, scene] if scene.total() < 2 else [scene]:
        for name, count in thinking.most_common(1):
            if name in cast and count >= max(_DOMINANT * thinking.total(), 1 if name == cast[0] else 2):
                return name
    return None
