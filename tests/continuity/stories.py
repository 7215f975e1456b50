"""Runs the continuity rules over a list of chapter texts, with no book folder."""

import math

from novelmem.continuity.story import Part, Story
from novelmem.language.interface import language
from novelmem.reading import stages, voices
from novelmem.reading.bearers import Bearers
from novelmem.reading.leaf import Leaf


def read(chapters, code, notes=(), attributes=None):
    """The table of names, and the page of each note and then of each chapter."""
    ladders = {name: each.values for name, each in (attributes or {}).items()}
    scans = [stages.scan(text, code) for text in chapters]
    table = language(code).link_names([scan.names for scan in scans])
    narrators = voices.choose_narrators([scan.narrator for scan in scans], table)
    texts = [*chapters, *notes]
    spelt = [stages.spelt_in(text, [name.text for name in table.names]) for text in texts]
    known = stages.known_by_chapter(table, spelt, [*narrators, *[None] * len(notes)])
    pages = [
        stages.page_of(text, stages.scan(text, code).sentences, names, code, ladders)
        for text, names in zip(texts, known, strict=True)
    ]
    return table, pages[len(chapters) :], pages[: len(chapters)]


def story_from(code, table, notes, chapters, attributes=None, checked=None):
    """Of leaves. A chapter's key is its number."""
    parts = [
        Part(f"FACT-{n:03}", f"FACT-{n:03}", lambda leaf=leaf: leaf, -math.inf, canon=True)
        for n, leaf in enumerate(notes, 1)
    ]
    parts += [Part(str(n), f"ch. {n}", lambda leaf=leaf: leaf, n - 1) for n, leaf in enumerate(chapters, 1)]
    linked = Bearers()
    for link in table.links:
        linked.join(link.name, link.other)
    names = {name.text: name for name in table.names}
    keys = frozenset(map(str, checked or range(1, len(chapters) + 1)))
    return Story(code, parts, keys, names, {name: linked.root(name) for name in names}, attributes or {})


def story_of(chapters, code, notes=(), attributes=None, checked=None):
    table, *pages = read(chapters, code, notes, attributes)
    leaves = ([Leaf(code, page, language(code).find_claims(page)) for page in each] for each in pages)
    return story_from(code, table, *leaves, attributes, checked)


def slips_of(rule, story):
    """What a rule finds once its observations have been through JSON, as they are in the index."""
    for observer in rule.observers:
        for part, seen in list(story.seen(observer)):
            part.seen[observer.name] = observer.adapter.validate_json(observer.adapter.dump_json(seen))
    return [slip for slip in rule.find(story) if slip.at.origin in story.checked]
