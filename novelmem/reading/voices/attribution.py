"""Gives each speech its speaker and each clear pronoun its person."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from novelmem.reading.records import Mention, Page, Speech
from novelmem.reading.voices.focus import Focus, Meaning
from novelmem.reading.voices.grammar import Stretch, grammar_of
from novelmem.reading.voices.layout import Layout
from novelmem.reading.voices.narration import Narration
from novelmem.reading.voices.people import People
from novelmem.reading.voices.quotes import quoted_within
from novelmem.reading.voices.turns import Turn, settle


def attribute(page: Page, code: str) -> Page:
    """The page with its speeches, and with a mention for each pronoun that is clear."""
    layout = Layout.of(page, grammar_of(code))
    narration = Narration(layout, People(page, layout))
    narration.read()
    settle(narration.turns)
    speeches = [
        Speech(quote.start, quote.end, turn.speaker.label if turn.speaker and turn.speaker.named else None)
        for turn in narration.turns
        for quote in turn.quotes
    ]
    named = [mention for mention in page.mentions if mention.how != "pronoun"]
    taken = {at for mention in named for at in range(mention.start, mention.end)}
    pronouns = [
        Mention(reference.start, reference.end, person.label, "pronoun")
        for reference, person in [
            *narration.meant.items(),
            *_spoken(layout, narration.people, narration.turns),
        ]
        if person
        and person.named
        and reference.kind not in ("name", "stranger")
        and reference.start not in taken
    ]
    return replace(page, speeches=speeches, mentions=sorted([*named, *pronouns], key=lambda each: each.start))


def _spoken(layout: Layout, people: People, turns: Sequence[Turn]) -> Iterator[Meaning]:
    """The pronouns inside speeches. Talk has its own focus: people speak of others than those in view."""
    focus = Focus(layout.grammar.DROPS_SUBJECTS, wary=True)
    for turn in turns:
        if turn.gap > 1:
            focus.fade(0.0)
        for quote in turn.quotes:
            span = (quote.start, quote.end)
            for stretch in layout.stretches(span, quoted_within(layout.text, span)):
                focus.fade(0.6)
                yield from _spoken_sentence(stretch, turn, people, focus)


def _spoken_sentence(stretch: Stretch, turn: Turn, people: People, focus: Focus) -> Iterator[Meaning]:
    present = {turn.speaker, turn.listener, *turn.called[:4]}
    earlier: list[Meaning] = []
    for reference in stretch.references:
        if reference.kind == "third":
            person = focus.resolve(reference, earlier, [*present, *people.named_after(reference, stretch)])
        elif reference.kind in ("first", "second"):
            person = turn.speaker if reference.kind == "first" else turn.listener
        elif (person := people.meant_by(reference)) not in present:
            focus.notice(person, reference.role)
        earlier = [*earlier[-8:], (reference, person)]
        yield reference, person
