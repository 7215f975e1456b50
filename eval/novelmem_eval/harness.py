"""Runs novelmem, the baselines and the ablations over the cases of labelled books. No chat model is called."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from novelmem import Book, InputError
from novelmem.records import STORES
from novelmem_eval.baselines import extracting
from novelmem_eval.labelled import Labelled
from novelmem_eval.memories import BASELINES, Memory, Product, ablated, ablations, baseline
from novelmem_eval.runs import PRODUCT, Outcome, Run, recorded
from novelmem_eval.scoring import Scorer
from novelmem_eval.shelf import Shelf
from novelmem_pipelines import check

MEASURES = ("search", "contexts", "checks")
_SUMMARY_SHARE = 0.75
_TOKENS_A_HIT = 20  # few hits are shorter, so this many fill the budget


@dataclass(frozen=True)
class Trial:
    """What to measure."""

    measures: Sequence[str] = MEASURES
    baselines: bool = True
    ablations: bool = False
    search_budget: int = 1000
    context_budget: int = 4000
    k: int = 10
    seed: int = 0


def evaluate(books: Sequence[Labelled], shelf: Shelf, trial: Trial) -> Run:
    if unknown := [name for name in trial.measures if name not in MEASURES]:
        raise InputError(f"There is no measure “{unknown[0]}”. The measures are {', '.join(MEASURES)}.")
    for labelled in books:
        if not _due(labelled, trial):
            raise InputError(
                f"{labelled.name} has no cases for {' or '.join(trial.measures)}. "
                "They go in questions.jsonl, briefs.jsonl and planted.jsonl, beside chapters/."
            )
    outcomes: list[Outcome] = []
    notes: list[str] = []
    embedders = {}
    for labelled in books:
        book, due = shelf.book(labelled.name, labelled.chapters), _due(labelled, trial)
        embedders[labelled.name] = book.status().embedder
        if "checks" in due:
            planted = shelf.book(labelled.name, labelled.with_planted(), like=book)
            outcomes += Scorer(PRODUCT, labelled).checks(check(planted, model=False).findings)
        if due - {"checks"}:
            notes += _of_ablations(labelled.name, book, shelf) if trial.ablations else ()
            for system, memory in _memories(labelled.name, book, shelf, trial):
                outcomes += recalled(memory, Scorer(system, labelled), trial)
    notes += [_FALSE_ALARMS] if any(outcome.measure == "checks" for outcome in outcomes) else []
    settings = asdict(trial) | {"embedders": embedders} | settings_of(shelf)
    digests = {labelled.name: labelled.digest for labelled in books}
    return recorded(outcomes, trial.seed, settings, digests, list(dict.fromkeys(notes)))


_FALSE_ALARMS = (
    "The checks are the rules alone, with no model. Any finding that wasn't planted counts as a false alarm "
    "and against precision, though the text may really have that slip."
)


def settings_of(shelf: Shelf) -> dict[str, Any]:
    """Never a model's, which may hold a key."""
    return shelf.settings.model_dump(mode="json", include={"search", "context", "attributes"})


def _due(labelled: Labelled, trial: Trial) -> set[str]:
    cases = zip(MEASURES, (labelled.questions, labelled.briefs, labelled.planted), strict=True)
    return {measure for measure, rows in cases if rows and measure in trial.measures}


def _memories(name: str, book: Book, shelf: Shelf, trial: Trial) -> Iterator[tuple[str, Memory]]:
    """Each must be used up before the next is taken, since they share the book."""
    switches = ablations(shelf.settings.search) if trial.ablations else {}
    systems = [PRODUCT, *(BASELINES if trial.baselines else ()), *switches]
    condense = extracting(int(_SUMMARY_SHARE * trial.context_budget))
    for done, system in enumerate(systems):
        shelf.progress.advance(f"Measuring on {name}", done, len(systems))
        if system in switches:
            yield system, ablated(book, shelf, *switches[system])
        else:
            yield system, Product(book) if system == PRODUCT else baseline(system, book, shelf, condense)


def recalled(memory: Memory, scorer: Scorer, trial: Trial) -> Iterator[Outcome]:
    """The memory takes in the book in order, and is asked for each context when its chapter comes."""
    labelled, unread = scorer.book, dict(scorer.book.chapters)

    def read_up_to(chapter: int) -> None:
        if due := {number: unread.pop(number) for number in list(unread) if number < chapter}:
            memory.put(due)

    due = _due(labelled, trial)
    for case in sorted(labelled.briefs, key=lambda case: case.chapter) if "contexts" in due else ():
        read_up_to(case.chapter)
        yield scorer.context(case, memory.context(case.brief, trial.context_budget), trial.context_budget)
    if "search" in due:
        read_up_to(len(labelled.chapters) + 1)
        queries, count = (
            [case.question for case in labelled.questions],
            max(trial.k, trial.search_budget // _TOKENS_A_HIT),
        )
        found = (
            memory.search_many(queries, count)
            if isinstance(memory, Product)
            else [memory.search(query, count) for query in queries]
        )
        for question, hits in zip(labelled.questions, found, strict=True):
            yield scorer.search(question, hits, trial.search_budget, trial.k)


def _of_ablations(name: str, book: Book, shelf: Shelf) -> Iterator[str]:
    yield "A part that is off by default is switched on instead. `hyde` isn't tried: it needs a model."
    status = book.status()
    for store in STORES:
        if not status.stores.get(store):
            yield f"The {store} store of {name} is empty, so switching it off changes nothing."
    if not shelf.settings.model_copy(update={"language": status.language}).reranker:
        yield f"No reranker is set for the language of {name}, so `rerank` changes nothing there."
