"""Walks through the narration, resolving its pronouns and noting what it says about each speech."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from novelmem.reading.voices.focus import Focus, Meaning
from novelmem.reading.voices.grammar import Reference, Stretch, Tag
from novelmem.reading.voices.layout import Layout, Paragraph
from novelmem.reading.voices.people import People, Person
from novelmem.reading.voices.tags import Cue, cues_by_paragraph
from novelmem.reading.voices.turns import Turn, called_in, named_in

_SOMEONE = Person("someone")
_LONGEST_LEAD = 25  # words of narration between two lines of one exchange in one paragraph
_WATCHED = 3  # the latest subjects, who may well be the next to speak


def _opens_with_pronoun(paragraph: Paragraph) -> bool:
    references = (reference for stretch in paragraph.narration for reference in stretch.references)
    first = next(references, None)
    return first is not None and (first.kind, first.role) == ("third", "subject")


@dataclass
class Narration:
    layout: Layout
    people: People
    meant: dict[Reference, Person | None] = field(default_factory=dict)
    turns: list[Turn] = field(default_factory=list)
    _focus: Focus = field(init=False)
    _actor: Person | None = None  # the latest subject
    _seen: list[Person] = field(default_factory=list)  # the named subjects since the last turn
    _gap: int = 0  # paragraphs of pure narration since the last speech
    _lead_in: bool = False  # the last paragraph ended on an action of `_actor`
    _scene: int = 0

    def __post_init__(self) -> None:
        self._focus = Focus(self.layout.grammar.DROPS_SUBJECTS)

    def read(self) -> None:
        for paragraph, cues in cues_by_paragraph(self.layout):
            if paragraph.scene != self._scene:
                self._scene, self._actor, self._gap = paragraph.scene, None, 99
                self._focus = self._focus.next_scene(_opens_with_pronoun(paragraph))
            self._read_paragraph(paragraph, cues)

    def _read_paragraph(self, paragraph: Paragraph, cues: Sequence[Cue]) -> None:
        self._focus.fade(0.7)
        gap = 0 if cues and cues[0].led_in and self._gap == 1 else self._gap
        opens = cues and cues[0].quote.start <= paragraph.start + 1 and not cues[0].continues
        answering = {cues[0].tag.speaker} if opens and cues[0].tag and gap == 0 else set()
        spoken_of = {
            cue.tag.speaker: named_in(self.layout, self.people, cue.quote)
            for cue in reversed(cues)
            if cue.tag and cue.tag.speaker and cue.tag.speaker.kind == "third"
        }
        lead = self._actor if self._lead_in else None
        lulls: list[tuple[Person | None, int]] = []  # before each speech: who acted last, and the gap
        told, reached = 0, paragraph.start
        for part in paragraph.parts:
            if isinstance(part, Stretch):
                self._read_stretch(part, paragraph.inset, answering, spoken_of)
                told += 1
            else:
                long = self.layout.grammar.length(self.layout.text[reached : part.start]) > _LONGEST_LEAD
                lulls.append((self._actor, max(told // 2, long) if lulls else gap + told // 3))
                told, reached = 0, part.end
        for cue, (actor, lull) in zip(cues, lulls, strict=True):
            self._add_speech(cue, actor, lull)
        if opens and len(paragraph.parts) == 1:
            self.turns[-1].lead = lead
        last = paragraph.parts[-1] if paragraph.parts else None
        self._lead_in = isinstance(last, Stretch) and self._leads_in(last)
        self._gap = 0 if cues else self._gap + 1
        if cues and not paragraph.narration:
            self._notice_untagged()

    def _leads_in(self, stretch: Stretch) -> bool:
        """Whether a paragraph ends on one person's action, which may be the start of their turn."""
        words = self.layout.text[stretch.start : stretch.end]
        actors = {self.meant.get(subject) for subject in stretch.subjects}
        return len(actors) == 1 and not self.layout.grammar.is_listening(words)

    def _read_stretch(
        self,
        stretch: Stretch,
        inset: bool,
        answering: set[Reference | None],
        spoken_of: Mapping[Reference, Sequence[Person]],
    ) -> None:
        self._focus.fade(0.45)
        earlier: list[Meaning] = []
        for reference in stretch.references:
            if reference.kind == "third":
                person = self._answerer(reference) if reference in answering else None
                person = person or self._antecedent(reference, stretch, earlier, reference in answering)
                if person and person in spoken_of.get(reference, ()):
                    self._focus.retract(person, reference)
                    person = None
            elif reference.kind == "first":
                person = None if inset else self.people.narrator
            elif reference.kind == "second":
                continue
            else:
                person = self.people.meant_by(reference)
                self._focus.notice(
                    person, reference.role, 1.0 if person.named or person.gender != "unknown" else 0.7
                )
            self.meant[reference] = person
            if reference.role == "subject":
                self._actor = person
                self._seen += [person] if person and (person.named or reference.kind == "first") else []
            earlier = [*earlier[-8:], (reference, person)]

    def _answerer(self, pronoun: Reference) -> Person | None:
        """In an exchange, "he said" is the one who spoke before last."""
        if len(self.turns) < 2 or self.turns[-1].gap or self.turns[-1].quotes[-1].end > pronoun.start:
            return None
        due, last = self.turns[-2].likely, self.turns[-1].likely
        if due in (None, last, self.people.narrator) or due is None or due.gender != pronoun.gender:
            return None
        self._focus.notice(due, "subject")
        return due

    def _antecedent(
        self,
        pronoun: Reference,
        stretch: Stretch,
        earlier: Sequence[Meaning],
        answering: bool,
    ) -> Person | None:
        if pronoun.fronted and pronoun.role != "object":
            main = next((subject for subject in stretch.subjects if not subject.fronted), None)
            ahead = self.people.meant_by(main) if main and main.kind in ("name", "stranger") else None
            if ahead and ahead.may_be(pronoun.gender):
                return ahead if pronoun.role in ("owner", "bystander") else None
        barred = [self.people.narrator, self.turns[-1].likely if answering and self.turns else None]
        return self._focus.resolve(pronoun, earlier, [*barred, *self.people.named_after(pronoun, stretch)])

    def _add_speech(self, cue: Cue, actor: Person | None, gap: int) -> None:
        called = called_in(self.layout, self.people, cue.quote)
        asks = not {"?", "？"}.isdisjoint(self.layout.text[cue.quote.end - 2 : cue.quote.end])
        if cue.continues and self.turns:
            self.turns[-1].quotes.append(cue.quote)
            self.turns[-1].called += called
            self.turns[-1].asks = asks
            if self.turns[-1].speaker is None and cue.tag:
                self.turns[-1].speaker = self.turns[-1].likely = self._speaker(cue.tag, actor)
            return
        turn = Turn(
            [cue.quote],
            gap,
            called,
            asks=asks,
            spoken_of=named_in(self.layout, self.people, cue.quote),
            seen=self._seen[-_WATCHED:],
            silent=bool(cue.tag and cue.tag.silent),
        )
        self._seen = []
        if cue.tag:
            speaker = self._speaker(cue.tag, actor)
            turn.speaker = turn.likely = None if cue.beat and speaker in called else speaker
            turn.listener = self.meant.get(cue.tag.listener) if cue.tag.listener else None
            turn.gender = cue.tag.speaker.gender if cue.tag.speaker and not cue.beat else "unknown"
        self.turns.append(turn)

    def _speaker(self, tag: Tag, actor: Person | None) -> Person | None:
        if tag.carried:
            return actor
        return self.meant.get(tag.speaker) if tag.speaker else _SOMEONE

    def _notice_untagged(self) -> None:
        """A bare line keeps its likely speaker and listener in mind."""
        turn = self.turns[-1]
        if turn.likely is None and len(self.turns) > 2 and turn.gap == self.turns[-2].gap == 0:
            turn.likely = self.turns[-3].likely
        if turn.likely is None and turn.gap == 0 and len(self.turns) > 1 and self.turns[-2].called:
            turn.likely = self.turns[-2].called[0]
        self._focus.fade(0.7)
        answered = self.turns[-2].likely if len(self.turns) > 1 and turn.gap == 0 else None
        for person in (turn.likely, turn.called[0] if turn.called else answered):
            if person:
                self._focus.notice(person, "object")
