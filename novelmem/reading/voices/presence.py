"""Who is present in each scene, and through whose eyes it is seen."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from novelmem.reading.records import Page, Scene
from novelmem.reading.voices.grammar import grammar_of
from novelmem.reading.voices.layout import Layout, Paragraph
from novelmem.reading.voices.narrator import narrative_person
from novelmem.reading.voices.people import usual_names

_PREDICATE = 40  # characters after a subject that hold its verb
_DOMINANT = 0.6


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
    usual, found = usual_names(page), []
    for group, speaking in zip(groups, speakers, strict=True):
        acting, thinking = _conduct(layout, group, meant)
        cast = tuple(name for name, _ in (acting | speaking).most_common())
        cast += (narrator,) if narrator and narrator not in cast and len(groups) == 1 else ()
        told = narrator if narrator in cast else None
        view = told if first_person else _dominant(thinking, cast)
        names = tuple(usual.get(bearer, bearer) for bearer in cast)
        found.append(Scene(group[0].start, group[-1].end, names, names[cast.index(view)] if view else None))
    return found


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


def _dominant(thinking: Counter[str], cast: Sequence[str]) -> str | None:
    for name, count in thinking.most_common(1):
        if count >= max(_DOMINANT * thinking.total(), 1 if name == cast[0] else 2):
            return name
    return None
