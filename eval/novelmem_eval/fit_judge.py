"""Fits the weights by which the model's check picks sentences and their evidence.

    python -m novelmem_eval.fit_judge --books DIR FOLDER... > weights.py

A folder has `chapters/NNN.txt` and `planted.jsonl`, as those in sample_novels/ do. Each is imported once
into DIR, with its cases planted. The output replaces novelmem/continuity/weights.py.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from novelmem import Progress
from novelmem.book import desk_of
from novelmem.continuity import weights
from novelmem.continuity.evidence import Evidence
from novelmem.continuity.scope import Scope
from novelmem.continuity.signals import Signals
from novelmem.continuity.slips import Spot
from novelmem.continuity.suspects import assertions, is_checkable
from novelmem.continuity.transcript import Transcript
from novelmem.stores.view import View
from novelmem.text import Quotes
from novelmem.vectors import Vectors
from novelmem_eval.labelled import Labelled, load_all
from novelmem_eval.logit import Choice, fitted
from novelmem_eval.shelf import Shelf, opened_shelf

_HEAD = '''"""What each sign counts for, in log-odds. `novelmem_eval.fit_judge` writes this file."""'''
_TABLES = ("SIGNALS", "TRAITS", "STAKES")


@dataclass(frozen=True)
class Case:
    transcript: Transcript
    place: int
    evidence: list[int]  # in earlier chapters
    error: bool


def cases_in(labelled: Labelled, shelf: Shelf) -> list[Case]:
    book = shelf.book(labelled.name, labelled.with_planted())

    def located(view: View) -> list[Case]:
        story = Scope.of_book(view).story
        transcript = Transcript.of(view, story)
        quotes = {c.number: (c.id, Quotes(story.leaf(c.id).page.text)) for c in view.chapters}

        def places(chapter: int, quote: str) -> list[int]:
            key, text = quotes[chapter]
            return transcript.places(Spot(key, *span)) if (span := text.find(quote)) else []

        cases = []
        for row in labelled.planted:
            earlier = [each for each in row.evidence if each.chapter < row.chapter]
            evidence = sorted({at for each in earlier for at in places(each.chapter, each.quote)})
            if evidence and (at := places(row.chapter, row.insert)):
                longest = max(at, key=lambda place: transcript.lines[place].tokens)
                cases.append(Case(transcript, longest, evidence, row.kind == "error"))
        return cases

    return desk_of(book).view(located)


def _evidence_choices(cases: Sequence[Case]) -> Iterator[Choice]:
    """Decoys count too, since the judge must see what they seem to contradict."""
    for case in cases:
        part = case.transcript.parts[case.place]
        signals, end = Signals(case.transcript, part), case.transcript.range[part.key].start
        signs = {f"SIGNALS {name}": row[0, :end] for name, row in signals.between([case.place])}
        yield Choice(
            signs | {f"TRAITS {name}": row[:end] for name, row in signals.traits.items()}, case.evidence
        )


def _stake_choices(cases: Sequence[Case]) -> Iterator[Choice]:
    """Each error among the lines of its own chapter."""
    chapters: dict[tuple[int, str], tuple[list[int], dict[str, Vectors]]] = {}
    for case in cases:
        transcript, part = case.transcript, case.transcript.parts[case.place]
        if not (case.error and is_checkable(transcript.lines[case.place])):
            continue
        if (key := (id(transcript), part.key)) not in chapters:
            places = [at for at in transcript.range[part.key] if is_checkable(transcript.lines[at])]
            echoes = Evidence(transcript, part).chances(places)[1]
            rows = [assertions(transcript.lines[at], echo) for at, echo in zip(places, echoes, strict=True)]
            chapters[key] = (
                places,
                {f"STAKES {n}": np.array([row[n] for row in rows], np.float32) for n in rows[0]},
            )
        yield Choice(chapters[key][1], [chapters[key][0].index(case.place)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--books", type=Path, required=True, metavar="DIR")
    given = parser.parse_args()
    with opened_shelf(given.books, None, Progress()) as shelf:
        cases = [case for labelled in load_all(given.folders) for case in cases_in(labelled, shelf)]
    # The stakes rest on the ranking, so its new weights are put to use first.
    for table in _TABLES:
        getattr(weights, table).clear()
    for choices in (_evidence_choices, _stake_choices):
        for name, weight in fitted(list(choices(cases))).items():
            table, sign = name.split(" ", 1)
            getattr(weights, table)[sign] = weight
    print(_HEAD)
    for table in _TABLES:
        rows = "".join(f'    "{sign}": {weight},\n' for sign, weight in getattr(weights, table).items())
        print(f"\n{table} = {{\n{rows}}}")


if __name__ == "__main__":
    main()
