"""Runs the three stages over a list of chapter texts, with no book folder."""

from novelmem.language.interface import language
from novelmem.reading import stages, voices


def table_of(chapters, code):
    return language(code).link_names([stages.scan(text, code).names for text in chapters])


def pages_of(chapters, code, ladders=None):
    scans = [stages.scan(text, code) for text in chapters]
    table = language(code).link_names([scan.names for scan in scans])
    narrators = voices.choose_narrators([scan.narrator for scan in scans], table)
    spelt = [stages.spelt_in(text, [name.text for name in table.names]) for text in chapters]
    known = stages.known_by_chapter(table, spelt, narrators)
    return [
        stages.page_of(text, scan.sentences, names, code, ladders or {})
        for text, scan, names in zip(chapters, scans, known, strict=True)
    ]
