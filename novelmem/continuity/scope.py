"""What a check looks at: the whole book, one chapter, or a draft, each with all that comes before it."""

from collections.abc import Sequence
from dataclasses import dataclass

from novelmem.continuity.rules import NOTE_RULES, RULES
from novelmem.continuity.shelf import Loose, observe, story_in
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Story
from novelmem.folder.contents import FURTHEST_AHEAD
from novelmem.records import Address, Source
from novelmem.stores.view import View
from novelmem.text import one_line


@dataclass
class Scope:
    view: View
    story: Story
    loose: Sequence[Loose] = ()

    @classmethod
    def of_book(cls, view: View, loose: Sequence[Loose] = ()) -> "Scope":
        keys = [*(chapter.id for chapter in view.chapters), *(each.key for each in loose)]
        return cls(view, story_in(view, keys, loose), loose)

    @classmethod
    def of_chapter(cls, whole: View, address: Address) -> "Scope":
        key = whole.snapshot.contents.chapter(address).id
        view = View.as_of(whole.snapshot, key)
        return cls(view, story_in(view, [key]))

    @classmethod
    def of_draft(cls, whole: View, address: Address, draft: Loose, pending: Sequence[Loose] = ()) -> "Scope":
        """The draft stands in for that chapter, written or not, and follows the drafts that are pending."""
        point = whole.snapshot.contents.point(address, ahead=FURTHEST_AHEAD)
        view = View(whole.snapshot, point, writing=True)
        return cls(view, story_in(view, [draft.key], [*pending, draft]), [*pending, draft])

    def slips(self, notes: bool = False) -> list[Slip]:
        """What the rules find."""
        rules = list((NOTE_RULES if notes else RULES).values())
        observe(self.view, self.story, [observer for rule in rules for observer in rule.observers])
        return [
            slip for rule in rules for slip in rule.find(self.story) if slip.at.origin in self.story.checked
        ]

    def widened(self, spot: Spot) -> Spot:
        """To the whole sentences that it touches."""
        end = max(spot.end, spot.start + 1)
        held = [
            s for s in self.story.leaf(spot.origin).page.sentences if s.end > spot.start and s.start < end
        ]
        return Spot(spot.origin, held[0].start, held[-1].end) if held else spot

    def cite(self, spot: Spot) -> Source:
        """The quote is cut from the text here, so no finding can quote what isn't there."""
        text, chapter = self.story.leaf(spot.origin).page.text, self.view.chapter_of(spot.origin)
        loose = next((each for each in self.loose if each.key == spot.origin), None)
        home = loose.file if loose else self.view.snapshot.generation.origins[spot.origin]
        return Source(
            chapter=chapter.number if chapter else None,
            address=chapter.address if chapter else None,
            label=self.story.part[spot.origin].label,
            path=home.path,
            line=home.line + text.count("\n", 0, spot.start),
            quote=one_line(text[spot.start : spot.end]),
        )
