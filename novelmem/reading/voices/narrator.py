"""Whether a chapter is told in the first person, and by whom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Literal

from novelmem.reading.bearers import Bearers
from novelmem.reading.records import NameTable, Sentence, Sightings
from novelmem.reading.voices.grammar import Grammar, grammar_of
from novelmem.reading.voices.layout import Layout
from novelmem.reading.voices.quotes import Quote, own_words, without_quotes
from novelmem.reading.voices.tags import cues_by_paragraph

NarrativePerson = Literal["first", "second", "third"]

# Points for a name being the narrator's.
_INTRODUCED = 6
_ANSWERED = 3  # it is called, and "I" speak just before or after
_OVERHEARD = 1  # it is called by someone who isn't known to be "I"
_CALLED_BY_NARRATOR = -4
_NARRATED = -2  # each time that the narration uses it
_CONVINCING = 4
_MOST_NAMES = 24


def narrative_person(layouts: Sequence[Layout]) -> NarrativePerson:
    kinds = Counter(
        reference.kind
        for layout in layouts
        for paragraph in layout.paragraphs
        if not paragraph.inset
        for stretch in paragraph.narration
        for reference in stretch.references
    )
    pronouns = kinds["first"] + kinds["second"] + kinds["third"]
    if kinds["second"] > max(2 * kinds["first"], 0.4 * pronouns, 2):
        return "second"
    stretches = sum(len(paragraph.narration) for layout in layouts for paragraph in layout.paragraphs)
    return "first" if kinds["first"] > max(0.18 * pronouns, 0.1 * stretches, 1) else "third"


def sight_narrator(text: str, sentences: Sequence[Sentence], code: str) -> Sightings:
    """Empty for a chapter whose narration hardly says "I"."""
    if not _says_i_often(text, sentences, grammar_of(code)):
        return {}
    layout = Layout(text, sentences, grammar_of(code))

    points, narrated = _points_in_dialogue(layout), Counter[str]()
    for index, paragraph in enumerate(layout.paragraphs):
        for stretch in [] if paragraph.inset else paragraph.narration:
            words = text[stretch.start : stretch.end]
            introduced = layout.grammar.self_names(words)
            if index == 0 and words[-1].isalpha() and len(words) < 24 and stretch.end == paragraph.end:
                introduced.append(words.strip("*_ "))  # books with several narrators head a chapter with one
            points.update(dict.fromkeys(introduced, _INTRODUCED))
            narrated.update([] if introduced else layout.grammar.possible_names(words))
    strongest = sorted(points, key=lambda name: (-abs(points[name]), name))[:_MOST_NAMES]
    others = [name for name, _ in narrated.most_common(_MOST_NAMES)]
    return {
        "first_person": narrative_person([layout]) == "first",
        "points": {name: points[name] + _NARRATED * narrated[name] for name in [*strongest, *others]},
    }


def _says_i_often(text: str, sentences: Sequence[Sentence], grammar: Grammar) -> bool:
    """A quick test that spares most third-person chapters a full reading."""
    narration = without_quotes(text)
    return grammar.count_first_person(narration) * 40 > len(sentences) * len(narration) / max(1, len(text))


def _points_in_dialogue(layout: Layout) -> Counter[str]:
    lines: list[tuple[list[Quote], bool | None]] = []  # each turn, and whether "I" speak it
    for _, cues in cues_by_paragraph(layout):
        for cue in cues:
            speaker = cue.tag.speaker if cue.tag else None
            if cue.continues and lines:
                lines[-1][0].append(cue.quote)
            else:
                tagged = cue.tag and (speaker or not cue.beat)
                lines.append(([cue.quote], bool(speaker and speaker.kind == "first") if tagged else None))
    points = Counter[str]()
    for at, (quotes, mine) in enumerate(lines):
        answered = any(other for _, other in lines[max(0, at - 1) : at + 2])
        for quote in quotes:
            words = own_words(layout.text, quote)
            for start, end in layout.grammar.vocatives(words):
                name = " ".join(words[start:end].split())
                points[name] += _CALLED_BY_NARRATOR if mine else _ANSWERED if answered else _OVERHEARD
            points.update(dict.fromkeys(layout.grammar.self_names(words) if mine else [], _INTRODUCED))
    return points


def choose_narrators(sightings: Sequence[Sightings], table: NameTable) -> list[str | None]:
    """Each chapter's first-person narrator, under a name that the book has used by then."""
    bearers = Bearers()
    for link in table.links:
        if link.since == 0:
            bearers.join(link.name, link.other)
    roots = {name.text: bearers.root(name.text) for name in table.names if name.kind == "person"}
    chapters = [_points_by_bearer(sighting.get("points", {}), roots) for sighting in sightings]
    told = [bool(sighting.get("first_person")) for sighting in sightings]
    narrators = _narrators(list(compress(chapters, told)))
    # In a book told by "I", a chapter where the narrator only looks on is still theirs.
    throughout = sum(told) * 2 > len(told)
    spelling: dict[str, str] = {}
    chosen: list[str | None] = []
    for sighting, points, first_person in zip(sightings, chapters, told, strict=True):
        for name in sighting.get("points", {}):
            if name in roots:
                spelling.setdefault(roots[name], name)
        narrator = _narrator_of(points, narrators) if first_person or (sighting and throughout) else None
        chosen.append(spelling.get(narrator) if narrator else None)
    return chosen


def _points_by_bearer(points: Mapping[str, int], roots: Mapping[str, str]) -> Counter[str]:
    found = Counter[str]()
    for name, count in points.items():
        if name in roots:
            found[roots[name]] += count
    return found


def _narrators(chapters: Sequence[Counter[str]]) -> list[str]:
    """Those who lead some chapters clearly, and aren't dwarfed by another narrator."""
    totals = Counter[str]()
    for points in chapters:
        for bearer, count in points.most_common(1):
            totals[bearer] += max(count, 0)
    least = max(_CONVINCING, max(totals.values(), default=0) / 8)
    return [bearer for bearer, total in totals.most_common(_MOST_NAMES) if total >= least]


def _narrator_of(points: Counter[str], narrators: Sequence[str]) -> str | None:
    for bearer, count in points.most_common(1):
        if count > 0 and (bearer in narrators or count >= _INTRODUCED):
            return bearer
    # A narrator is hardly ever named in their own narration.
    possible = [bearer for bearer in narrators if points[bearer] >= _NARRATED]
    return possible[0] if len(possible) == 1 else None
