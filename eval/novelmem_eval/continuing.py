"""Continues a book under each kind of memory, and scores what was written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field

from novelmem import Book, InputError, ModelError, Progress
from novelmem.folder.layout import Folder
from novelmem.models.choice import Crew
from novelmem.settings import Role, Settings
from novelmem.text import count_words, estimate_tokens
from novelmem_agents.execution import scene_tokens
from novelmem_eval.ghostwriter import Till, condensing, ghostwrite
from novelmem_eval.harness import settings_of
from novelmem_eval.labelled import Labelled
from novelmem_eval.memories import BASELINES, Memory, Product, baseline
from novelmem_eval.runs import PRODUCT, Miss, Outcome, Run, Share, recorded
from novelmem_eval.scoring import Scorer, alarm, cited, english_words, repetition
from novelmem_eval.shelf import Shelf
from novelmem_pipelines import Cost, check, read, write
from novelmem_pipelines.chapter.estimate import estimate
from novelmem_pipelines.results import cost_of

PIPELINE = "novelmem write"
MEMORIES = (PRODUCT, *BASELINES, PIPELINE)
_ROLES: tuple[Role, ...] = ("write", "read", "judge")
_INSTRUCTIONS = 600  # tokens in a prompt beside its material
_NOTES = 1900  # tokens in the reply to a reading
_JUDGED = 5  # tokens of evidence for each one of prose


@dataclass(frozen=True)
class Sequel:
    """What to write."""

    chapters: int
    words: int
    after: int | None
    memories: Sequence[str]
    budget: int
    seed: int
    max_tokens: int | None
    max_money: float | None

    def opening(self, book: Labelled) -> dict[int, str]:
        last = len(book.chapters) - self.chapters if self.after is None else self.after
        if not 1 <= last <= len(book.chapters):
            raise InputError(
                f"{book.name} can't go on from chapter {last}. Give --after one from 1 to {len(book.chapters)}."
            )
        return {number: text for number, text in book.chapters.items() if number <= last}


class _Quiet(Progress):
    """The run has given one estimate for all its jobs."""

    def notice(self, message: str) -> None:
        pass


def continue_books(
    books: Sequence[Labelled], shelf: Shelf, sequel: Sequel, confirm: Callable[[Cost], bool]
) -> Run | None:
    """None if the estimate is declined. A run that a model's failure or the cap stops keeps what it has."""
    if unknown := [name for name in sequel.memories if name not in MEMORIES]:
        raise InputError(f"There is no memory “{unknown[0]}”. The kinds are {', '.join(MEMORIES)}.")
    crew = Crew(Folder(shelf.room()), shelf.settings, shelf.progress, sequel.max_tokens, sequel.max_money)
    models = {role: crew.named(role, "`eval write`") for role in _ROLES}
    if sequel.budget + 2 * sequel.words + _INSTRUCTIONS > (window := models["write"].window):
        raise InputError(f"A window of {window:,} tokens can't hold that much. Lower --budget or --words.")
    expected = _estimate(books, shelf.settings, sequel).priced(models["write"].price)
    shelf.progress.notice(f"Writing and judging with {models['write'].name} will take about {expected}.")
    if not confirm(expected):
        return None
    contest, stopped = _Contest(shelf, sequel, Till(crew.purse.cap)), None
    try:
        for book in books:
            contest.hold(book)
    except ModelError as error:
        capped = "could pass the cap" in str(error)  # a job's own words tell of its share of the cap
        stopped = f"The next call could pass the cap of {crew.purse.cap}." if capped else str(error)
    except KeyboardInterrupt:
        stopped = "It was interrupted."
    notes = [
        f"The judge is novelmem's own: its checker (the rules, and {models['judge'].name}) counts the conflicts, "
        f"and its reader ({models['read'].name}) tells which threads were paid off. Both miss things, and may "
        f"miss just what its memory does. `{PIPELINE}` also revises against that checker, which flatters it.",
        "Tokens are for writing a chapter and keeping the memory up to date, without the judging or the first "
        f"reading of the book. The whole run took {cost_of(contest.till.calls)}.",
        "The seed fixes the intervals, but not what the model writes.",
    ]
    settings = asdict(sequel) | {"models": {role: model.name for role, model in models.items()}}
    digests = {book.name: book.digest for book in books}
    run = recorded(contest.outcomes, sequel.seed, settings | settings_of(shelf), digests, notes)
    return run.model_copy(update={"stopped": stopped})


def _estimate(books: Sequence[Labelled], settings: Settings, sequel: Sequel) -> Cost:
    calls: list[tuple[int, int, int]] = []  # how many, and their prompt and reply tokens together
    for book in books:
        prose = scene_tokens(book.language, sequel.words)
        earlier = [estimate_tokens(text) for text in sequel.opening(book).values()]
        readings = [*earlier, *[prose] * sequel.chapters * len({*sequel.memories} - {PIPELINE})]
        calls += [(1, size + 2 * _INSTRUCTIONS, _NOTES) for size in readings]
        for name in dict.fromkeys(sequel.memories):
            calls += [(2, 2 * _INSTRUCTIONS + _JUDGED * prose, 200)] * sequel.chapters
            if name == PIPELINE:
                own = settings.model_copy(update={"language": book.language})
                whole = estimate(own, sequel.chapters, sequel.words, 1, sequel.budget)
                calls.append((whole.calls, whole.prompt_tokens, whole.completion_tokens))
            else:
                calls += [(1, sequel.budget + _INSTRUCTIONS, prose)] * sequel.chapters
            if name == "rolling summary":
                calls += [(1, size + _INSTRUCTIONS, 500) for size in (*earlier, *[prose] * sequel.chapters)]
    count, prompts, replies = map(sum, zip(*calls, strict=True))
    return Cost(calls=count, prompt_tokens=prompts, completion_tokens=replies)


@dataclass
class _Contest:
    shelf: Shelf
    sequel: Sequel
    till: Till
    outcomes: list[Outcome] = field(default_factory=list)

    def hold(self, labelled: Labelled) -> None:
        """Every memory starts from the same chapters, which the model has read once for their threads."""
        opening = self.sequel.opening(labelled)
        start = Book(self.shelf.book(labelled.name, opening).path, progress=_Quiet())
        self.shelf.progress.advance(f"The model is reading {labelled.name}", 0, 1)
        self._read(start)
        threads = [thread for thread in start.threads() if thread.state != "paid off"]
        systems = list(dict.fromkeys(self.sequel.memories))
        for done, system in enumerate(systems):
            self.shelf.progress.advance(f"Continuing {labelled.name}", done, len(systems))
            book, scorer = Book(self.shelf.copy(start.path).path, progress=_Quiet()), Scorer(system, labelled)
            self._continue(book, scorer, dict(opening))
            paid = {thread.id for thread in book.threads() if thread.state == "paid off"}
            for at, thread in enumerate(threads, 1):
                planted, settled = thread.steps[0].source, thread.id in paid
                miss = Miss(
                    kind="left open", about=thread.title, wanted=[cited(planted.chapter, planted.quote)]
                )
                scores = {"threads paid off": (settled, 1)}
                self.outcomes.append(
                    scorer.outcome("writing", f"thread {at}", scores, [] if settled else [miss])
                )

    def _continue(self, book: Book, scorer: Scorer, told: dict[int, str]) -> None:
        ours = scorer.system in (PRODUCT, PIPELINE)
        memory = (
            Product(book) if ours else baseline(scorer.system, book, self.shelf, condensing(book, self.till))
        )
        memory.put(told)
        briefs = {case.chapter: case.brief for case in scorer.book.briefs}
        for number in range(len(told) + 1, len(told) + 1 + self.sequel.chapters):
            began = len(self.till.calls)
            text = self._write(book, None if scorer.system == PIPELINE else memory, briefs.get(number, ""))
            scores: dict[str, Share] = {
                "repetition": repetition(text, told.values()),
                "length": (count_words(text), self.sequel.words),
            }
            misses: list[Miss] = []
            try:
                memory.put({number: text})
                if ours:
                    self._read(book)
                scores |= _costs(cost_of(self.till.calls[began:]))
                misses += self._conflicts(book, number)
                scores = {"conflicts per 10,000 words": (len(misses), english_words(text) / 10_000)} | scores
                self._read(book)
            finally:  # the chapter is paid for
                outcome = scorer.outcome("writing", f"chapter {number}", scores, misses)
                self.outcomes.append(outcome.model_copy(update={"text": text}))
            told[number] = text

    def _write(self, book: Book, memory: Memory | None, brief: str) -> str:
        words, budget = self.sequel.words, self.sequel.budget
        if memory:
            text = ghostwrite(book, self.till, memory.context(brief, budget), brief, words)
            book.submit(text)
            book.accept()
            return text
        with self.till.charging(book) as caps:
            (written,) = write(book, words=words, brief=brief or None, budget=budget, accept=True, **caps)
        if not written.accepted:
            raise ModelError(f"Chapter {written.number} was left as an unfinished draft. Try another model.")
        return book.get(written.number).text.strip()

    def _read(self, book: Book) -> None:
        with self.till.charging(book) as caps:
            _raise_first(read(book, **caps).failed.values())

    def _conflicts(self, book: Book, number: int) -> list[Miss]:
        with self.till.charging(book) as caps:
            report = check(book, number, **caps)
        _raise_first(report.unchecked.values())
        return [
            alarm(f"conflict ({each.category})", each)
            for each in report.findings
            if each.category != "repeat"
        ]


def _raise_first(causes: Iterable[str]) -> None:
    """A chapter that wasn't read or judged would pass for one with nothing in it."""
    for cause in causes:
        raise ModelError(cause)


def _costs(cost: Cost) -> dict[str, Share]:
    tokens = {"tokens a chapter": (float(cost.prompt_tokens + cost.completion_tokens), 1.0)}
    return tokens if cost.money is None else tokens | {"money a chapter": (cost.money, 1.0)}
