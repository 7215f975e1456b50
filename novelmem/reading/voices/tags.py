"""Finds the words that show who speaks each quotation: a speech tag, or an action beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from novelmem.reading.voices.grammar import Reference, Stretch, Tag
from novelmem.reading.voices.layout import Layout, Paragraph
from novelmem.reading.voices.quotes import Quote

_LONGEST_PAUSE = 3  # sentences of narration within one turn


@dataclass(frozen=True, slots=True)
class Cue:
    quote: Quote
    tag: Tag | None
    beat: bool = False  # the tag is only an action beside the speech
    continues: bool = False  # it belongs to the same turn as the speech before
    led_in: bool = False  # the paragraph before introduces it


def cues_by_paragraph(layout: Layout) -> Iterator[tuple[Paragraph, list[Cue]]]:
    previous = None
    for paragraph in _with_tags_below(layout):
        yield paragraph, _cues(layout, paragraph, previous)
        previous = paragraph


def _with_tags_below(layout: Layout) -> list[Paragraph]:
    """Web serials often put a line's tag in a paragraph of its own. The two are read as one."""
    joined: list[Paragraph] = []
    for paragraph in layout.paragraphs:
        above = joined[-1] if joined and joined[-1].scene == paragraph.scene else None
        told = paragraph.narration
        follows = above and above.parts and not above.narration and told and len(told) == len(paragraph.parts)
        if above and follows and layout.grammar.is_bare_tag(layout.text, told[0]):
            joined[-1] = replace(above, end=paragraph.end, parts=[*above.parts, *told])
        else:
            joined.append(paragraph)
    return joined


def _cues(layout: Layout, paragraph: Paragraph, previous: Paragraph | None) -> list[Cue]:
    quotes = [part for part in paragraph.parts if isinstance(part, Quote)]
    gaps: list[list[Stretch]] = [[]]  # the narration before, between and after them
    for part in paragraph.parts:
        if isinstance(part, Quote):
            gaps.append([])
        else:
            gaps[-1].append(part)
    cues: list[Cue] = []
    for index, quote in enumerate(quotes):
        before, after = gaps[index], gaps[index + 1]
        if index == 0:
            cues.append(_first_cue(layout, quote, before, after, previous))
        else:
            cues.append(_later_cue(layout, quote, before, after, cues[-1]))
    return cues


def _first_cue(
    layout: Layout,
    quote: Quote,
    before: Sequence[Stretch],
    after: Sequence[Stretch],
    previous: Paragraph | None,
) -> Cue:
    text, grammar = layout.text, layout.grammar
    if before and (tag := grammar.tag_before(text, before[-1])):
        return Cue(quote, tag)
    lead = previous.parts[-1] if previous and previous.parts and not before else None
    if isinstance(lead, Stretch) and (tag := grammar.tag_before(text, lead)):
        return Cue(quote, tag, led_in=True)
    if quote.continued:
        return Cue(quote, _own_tag(layout, quote, after), continues=True)
    if after and (tag := grammar.tag_after(text, after[0], text[quote.start : quote.end])):
        return Cue(quote, tag)
    return Cue(quote, _beat(layout, before, after), beat=True)


def _later_cue(
    layout: Layout, quote: Quote, before: Sequence[Stretch], after: Sequence[Stretch], last: Cue
) -> Cue:
    if not before:  # two speeches back to back are two speakers'
        return Cue(quote, _own_tag(layout, quote, after))
    spoken = last.tag.speaker if last.tag else None
    tag = layout.grammar.tag_before(layout.text, before[-1])
    if tag and (tag.speaker is None or tag.speaker != spoken):
        return Cue(quote, tag)
    if own := not tag and _own_tag(layout, quote, after):
        return Cue(quote, own, continues=_may_be(own.speaker, spoken))
    actors = [actor for stretch in before if (actor := _actor(stretch))]
    if tag or (len(before) <= _LONGEST_PAUSE and (not actors or _may_be(actors[-1], spoken))):
        return Cue(quote, last.tag, last.beat, continues=True)
    return Cue(quote, None)


def _own_tag(layout: Layout, quote: Quote, after: Sequence[Stretch]) -> Tag | None:
    """A tag that follows the speech and can't be meant for the next one."""
    if not after or layout.text[after[0].end - 1] in ":：":
        return None
    return layout.grammar.tag_after(layout.text, after[0], layout.text[quote.start : quote.end])


def _beat(layout: Layout, before: Sequence[Stretch], after: Sequence[Stretch]) -> Tag | None:
    """Writers keep a line in the paragraph of the one who speaks it."""
    sides = [(stretch, _actor(stretch)) for stretch in [*before[-1:], *after[:1]]]
    if len(before) > 1 and not any(actor for _, actor in sides) and not before[-1].references:
        sides = [(before[-2], _actor(before[-2]))]
    acting = [(stretch, actor) for stretch, actor in sides if actor]
    if not acting or not _may_be(acting[-1][1], acting[0][1]):
        return None
    stretch, actor = acting[0]
    return None if layout.grammar.is_listening(layout.text[stretch.start : stretch.end]) else Tag(actor)


def _actor(stretch: Stretch) -> Reference | None:
    main = (reference for reference in stretch.references if not reference.fronted)
    first = next(main, None)
    return first if first and first.role in ("subject", "topic") else None


def _may_be(later: Reference | None, earlier: Reference | None) -> bool:
    if later is None or earlier is None:
        return False
    if later.kind == "third":
        return earlier.kind != "first" and earlier.gender in ("unknown", later.gender)
    return later.word == earlier.word or later.kind == earlier.kind == "first"
