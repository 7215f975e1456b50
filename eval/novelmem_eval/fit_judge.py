"""Fits the weights by which the model's check picks sentences and their evidence.

    python -m novelmem_eval.fit_judge --books DIR FOLDER... > weights.py

A folder has `chapters/NNN.txt` and `planted.jsonl`, as those in sample_novels/ do. Each is imported once
into DIR, with its cases planted. The output replaces novelmem/continuity/weights.py.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize

from novelmem.book import Book, desk_of
from novelmem.continuity import weights
from novelmem.continuity.evidence import Evidence
from novelmem.continuity.scope import Scope
from novelmem.continuity.signals import Signals
from novelmem.continuity.slips import Spot
from novelmem.continuity.suspects import assertions, is_checkable
from novelmem.continuity.transcript import Transcript
from novelmem.stores.view import View
from novelmem.text import Quotes, has_han
from novelmem.vectors import Vectors

_HEAD = '''"""What each sign counts for, in log-odds. `novelmem_eval.fit_judge` writes this file."""'''
_TABLES = ("SIGNALS", "TRAITS", "STAKES")
_PENALTY = 3.0
_LEAST_SPREAD = 0.08  # so that a rare sign isn't left free of the penalty


@dataclass(frozen=True)
class Case:
    transcript: Transcript
    place: int
    evidence: list[int]  # in earlier chapters
    error: bool


@dataclass(frozen=True)
class Choice:
    """Among candidates, each with a value for every sign. Any one of `right` will do."""

    signs: dict[str, Vectors]
    right: list[int]


def cases_in(folder: Path, books: Path) -> list[Case]:
    lines = (folder / "planted.jsonl").read_text(encoding="utf-8").splitlines()
    rows, home = [json.loads(line) for line in lines if line.strip()], books / folder.name
    book = Book(home) if home.exists() else Book.import_manuscript(_planted(folder, rows, books), home)

    def located(view: View) -> list[Case]:
        story = Scope.of_book(view).story
        transcript = Transcript.of(view, story)
        quotes = {c.number: (c.id, Quotes(story.leaf(c.id).page.text)) for c in view.chapters}

        def places(chapter: int, quote: str) -> list[int]:
            key, text = quotes[chapter]
            return transcript.places(Spot(key, *span)) if (span := text.find(quote)) else []

        cases = []
        for row in rows:
            earlier = [each for each in row["evidence"] if each["chapter"] < row["chapter"]]
            evidence = sorted({at for each in earlier for at in places(each["chapter"], each["quote"])})
            if evidence and (at := places(row["chapter"], row["insert"])):
                longest = max(at, key=lambda place: transcript.lines[place].tokens)
                cases.append(Case(transcript, longest, evidence, row["kind"] == "error"))
        return cases

    return desk_of(book).view(located)


def _planted(folder: Path, rows: Sequence[dict[str, Any]], books: Path) -> Path:
    texts = {
        int(path.stem): path.read_text(encoding="utf-8") for path in sorted(folder.glob("chapters/*.txt"))
    }
    for row in rows:
        gap = "" if has_han(row["after"]) else " "
        texts[row["chapter"]] = texts[row["chapter"]].replace(
            row["after"], row["after"] + gap + row["insert"], 1
        )
    books.mkdir(parents=True, exist_ok=True)
    source = books / f"{folder.name}.txt"
    chapters = (f"{f'第{n}章' if has_han(text) else f'Chapter {n}'}\n\n{text}" for n, text in texts.items())
    source.write_text("\n\n".join(chapters), encoding="utf-8")
    return source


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


def fitted(choices: Sequence[Choice]) -> dict[str, float]:
    """A conditional logit, with a penalty on the squares of the standardised weights."""
    tables = [np.stack(list(choice.signs.values()), axis=1) for choice in choices]
    spread = np.maximum(np.vstack([table[::5] for table in tables]).std(axis=0), _LEAST_SPREAD)

    def loss(scaled: Any) -> tuple[float, Any]:
        total, slope = _PENALTY * scaled @ scaled, 2 * _PENALTY * scaled
        for table, choice in zip(tables, choices, strict=True):
            scores = table @ (scaled / spread).astype(np.float32)
            odds = np.exp(np.maximum(scores - scores.max(), -60))
            right = odds[choice.right]
            total += np.log(odds.sum() / right.sum())
            slope += (odds @ table / odds.sum() - right @ table[choice.right] / right.sum()) / spread
        return total, slope

    best = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return {name: round(float(x), 2) for name, x in zip(choices[0].signs, best / spread, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--books", type=Path, required=True, metavar="DIR")
    given = parser.parse_args()
    cases = [case for folder in given.folders for case in cases_in(folder, given.books)]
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
