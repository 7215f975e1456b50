"""A run of chapters: which they are, what each is asked to be, and where a stopped run takes up."""

from collections.abc import Callable, Container
from dataclasses import asdict, dataclass

from novelmem.context.build import LEAST_BUDGET
from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.blueprint import read_blueprint
from novelmem.folder.drafts import list_drafts
from novelmem.folder.outline import read_outline
from novelmem.folder.private import without_private
from novelmem.folder.readings import load_reading
from novelmem.records import Address, Chapter
from novelmem.text import bare, clip, digest
from novelmem.tree.summaries import Summaries
from novelmem_agents.execution import longest_scene
from novelmem_agents.plans import Commission
from novelmem_pipelines.chapter.bearings import open_threads
from novelmem_pipelines.chapter.checkpoints import thread_of
from novelmem_pipelines.chapter.estimate import estimate
from novelmem_pipelines.chapter.plan_file import plan_path
from novelmem_pipelines.chapter.sitting import Sitting
from novelmem_pipelines.chapter.standing import is_finishing
from novelmem_pipelines.chapter.state import State, asked_in
from novelmem_pipelines.outlining import brief_if_reached
from novelmem_pipelines.reading import read_with
from novelmem_pipelines.results import Cost, Written

_SCENE_WORDS = 900
_UNREAD = 5  # the last chapters, which are read first if they were written here and accepted with no model
_LIMITS = {
    "chapters": (1, 1000),
    "words": (20, 50_000),
    "scenes": (1, 60),
    "budget": (LEAST_BUDGET, 1_000_000),
}


@dataclass(frozen=True)
class Order:
    """A `write` command, as it was given."""

    chapters: int = 1
    words: int | None = None
    brief: str | None = None
    scenes: int | None = None
    budget: int | None = None
    accept: bool = False
    strict: bool = False
    plan_only: bool = False
    rewrite: Address | None = None

    def check(self) -> None:
        for name, (least, most) in _LIMITS.items():
            if (given := getattr(self, name)) is not None and not least <= given <= most:
                raise InputError(f"--{name} must be from {least} to {most:,}, not {given}.")
        if self.rewrite is not None and self.chapters != 1:
            raise InputError("--rewrite takes one chapter at a time, so leave out --chapters.")
        if self.accept and self.plan_only:
            raise InputError("--plan stops for your approval and --yes doesn't. Give one of them.")

    def sizes(self, desk: Desk, old: Chapter | None = None) -> tuple[int, int, int]:
        """Words, scenes and budget."""
        words = self.words or (max(old.words, 20) if old and old.words else desk.settings.write.words)
        scenes = self.scenes or min(max(1, round(words / _SCENE_WORDS)), _LIMITS["scenes"][1])
        return words, scenes, self.budget or desk.settings.context.budget


class Run:
    def __init__(self, sitting: Sitting, order: Order) -> None:
        self._sitting, self._shop, self._desk, self._order = sitting, sitting.shop, sitting.shop.desk, order
        self._request = digest(order)
        self._old = None if order.rewrite is None else self._desk.contents().chapter(order.rewrite)
        self._words, self._scenes, self._budget = order.sizes(self._desk, self._old)

    def written(self, confirm: Callable[[Cost], bool] | None) -> list[Written]:
        window = self._shop.crew.for_writing("write").window  # a model that can't be had is told of first
        unfinished = self._sitting.unfinished()
        opening, first, last = self._span(unfinished)
        if self._words > 1.2 * self._scenes * (
            longest := longest_scene(self._desk.settings.language, window)
        ):
            self._desk.progress.notice(
                f"A window of {window:,} tokens holds a scene of about {longest:,} words, so chapters will fall "
                "short. Ask for more --scenes, or give the model a larger window."
            )
        if self._shop.crew.has("write"):
            cost = estimate(self._desk.settings, last - first + 1, self._words, self._scenes, self._budget)
            name = self._desk.settings.model.of("write").name
            self._desk.progress.notice(
                f"Writing with {name} will take about {cost}, and more if it must revise."
            )
            if confirm and not confirm(cost):
                return []
        self._sitting.checkpoints.set_span(self._request, (opening, last))
        self._read_recent(first)
        done = []
        for number in range(first, last + 1):
            state, resumes = self._start(number, number == opening, unfinished)
            written = self._sitting.drive(state, resumes)
            if written.rejected or (number == last and written.waiting != "plan"):
                self._sitting.checkpoints.set_span(self._request, None)
            done.append(self._sitting.finish(written, state))
            self._tell_of_the_end(written)
            unasked = not (self._order.accept or self._sitting.decide)
            if not (written.accepted or (unasked and written.waiting == "draft")):
                break
        return done

    def _span(self, unfinished: list[State]) -> tuple[int, int, int]:
        """The chapter that the run began with, the one that it goes on from, and its last."""
        contents = self._desk.contents()
        stopped = [
            asked_in(state).number
            for state in unfinished
            if state["request"] == self._request
            and state.get("waiting") != "draft"
            and not state.get("instruction")
        ]
        if self._old:
            self._check_no_plan_waits(unfinished, [self._old.id])
            waiting = [
                draft.path for draft in list_drafts(self._desk.folder) if draft.replaces == self._old.id
            ]
            if waiting and not stopped:
                raise InputError(f"{waiting[0]} is waiting. Approve, revise or reject it first.")
            return (self._old.number or 0,) * 3
        first = min([*stopped, self._desk.next_unwritten(contents)])
        if self._order.accept and first > contents.next_number:
            raise InputError(
                f"A draft of chapter {contents.next_number} is waiting, so a later chapter can't be accepted. "
                "Run `novelmem approve` or `novelmem reject`."
            )
        opening, last = self._sitting.checkpoints.span(self._request) or (first, first - 1)
        if not opening <= first <= last:
            opening, last = first, first + self._order.chapters - 1
        for draft in list_drafts(self._desk.folder):
            if first < draft.number <= last:
                last = draft.number - 1
                self._desk.progress.notice(f"{draft.path} is waiting, so the run ends with chapter {last}.")
        self._check_no_plan_waits(unfinished, range(first, last + 1))
        if first > opening:
            self._desk.progress.notice(
                f"Taking up the run that was stopped: chapters {first} to {last} are left."
            )
        return opening, first, last

    def _check_no_plan_waits(self, unfinished: list[State], addresses: Container[Address]) -> None:
        for state in unfinished:
            plan = plan_path(self._desk.folder, asked := asked_in(state))
            if asked.address in addresses and state["request"] != self._request and plan.exists():
                raise InputError(
                    f"{self._desk.folder.relative(plan)} is waiting. "
                    "Run `novelmem approve`, `revise` or `reject` first."
                )

    def _start(self, number: int, opens: bool, unfinished: list[State]) -> tuple[State, bool]:
        order, desk = self._order, self._desk
        self._shop.crew.purse.chapter = number
        address = self._old.id if self._old else number
        earlier = next((state for state in unfinished if asked_in(state).address == address), None)
        same = earlier is not None and earlier["request"] == self._request
        if earlier and same and "path" in earlier:
            return earlier, True
        brief = self._brief(number, opens)
        replaces = self._old.id if self._old else None
        asked = Commission(number, desk.settings.language, brief, self._words, self._scenes, replaces)
        if earlier and same and (asked == asked_in(earlier) or plan_path(desk.folder, asked).exists()):
            written = len(earlier.get("scenes", []))
            desk.progress.notice(f"Resuming chapter {number}; {written} of its scenes are written.")
            return earlier, True
        if earlier:
            self._sitting.abandon(thread_of(asked), earlier)
        for state in unfinished:
            if is_finishing(desk.folder, state):
                self._sitting.checkpoints.drop(thread_of(asked_in(state)))
        start: State = {
            "request": self._request,
            "asked": asdict(asked),
            "budget": self._budget,
            "accept": order.accept,
            "strict": order.strict,
            "shows_plan": order.plan_only or bool(self._sitting.decide),
            "scenes": [],
        }
        return start, False

    def _brief(self, number: int, opens: bool) -> str:
        desk, old = self._desk, self._old
        brief = without_private(self._order.brief or "").strip() if opens else ""
        if not bare(brief):
            if not old:
                brief_if_reached(self._shop, number, self._words)
            brief = (number and read_outline(desk.folder).brief(number, desk.contents())) or ""
        if old and not bare(brief):
            desk.progress.notice(f"With no brief, {old.label} is written again from its own summary.")
            brief = desk.view(lambda view: Summaries(view).chapter(old).text)
        window = min(self._shop.crew.for_writing(role).window for role in ("plan", "write"))
        shown = clip(brief, window // (2 if desk.settings.language == "en" else 8))
        if shown != brief:
            desk.progress.notice(
                f"Only the first {len(shown):,} characters of the brief fit the model's window."
            )
        if not bare(brief):
            basis = "the last chapter" if number > 1 else "the premise"
            desk.progress.notice(
                f"Chapter {number} has no brief in outline.md or --brief, so it is planned from {basis}."
            )
        return shown if bare(shown) else ""

    def _read_recent(self, before: int) -> None:
        folder, crew = self._desk.folder, self._shop.crew
        if self._old or not crew.has("read"):
            return
        unread = [
            chapter.id
            for chapter in self._desk.contents().chapters[-_UNREAD:]
            if chapter.number
            and chapter.number < before
            and (folder.plans / f"{chapter.number:04}.json").exists()
            if not ((reading := load_reading(folder, chapter.id)).body or reading.failure)
        ]
        if unread:
            read_with(self._desk, crew.named("read", "Reading"), unread)
        never = self._desk.view(lambda view: len(view.chapters) - len(view.snapshot.meta("read", {})))
        if never >= _UNREAD:
            self._desk.progress.notice(
                f"No model has read {never} of the chapters, so the planner doesn't know their threads, "
                "and has only extracts for summaries. `novelmem read` mends that."
            )

    def _tell_of_the_end(self, written: Written) -> None:
        if (
            written.accepted
            and not self._old
            and written.number == read_blueprint(self._desk.folder).last_chapter
        ):
            owed = [thread.title for thread in self._desk.view(open_threads)]
            left = f" Threads that still look open: {clip(' / '.join(owed), 400)}" if owed else ""
            self._desk.progress.notice(f"Chapter {written.number} is the last in the outline.{left}")
