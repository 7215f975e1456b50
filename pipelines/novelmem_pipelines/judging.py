"""The continuity check with a model: what is due, what it will cost, and what the verdicts come to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from novelmem.continuity.dockets import Docket, dockets
from novelmem.continuity.evidence import Evidence, Ranked
from novelmem.continuity.hearings import Hearing, hearing
from novelmem.continuity.settled import Settled
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Story
from novelmem.continuity.suspects import is_checkable
from novelmem.continuity.transcript import Transcript
from novelmem.errors import InputError
from novelmem.folder.layout import Folder
from novelmem.folder.verdicts import FirstLook, SecondLook, Verdicts
from novelmem.models.purse import Metered
from novelmem.records import NOTE_CATEGORIES
from novelmem.stores.view import View
from novelmem.text import bare, clip, digest, estimate_tokens, one_line
from novelmem_agents import judge as agent
from novelmem_agents.asking import Prompt
from novelmem_pipelines.calls import Call, Calls
from novelmem_pipelines.results import Cost

_SPEND = 8.0  # tokens of prompt for each token that is judged, with the second looks known at the outset
_LEAST_SPEND, _MOST_SPEND = 5, 14  # for any one chapter
_LARGEST_PROMPT = 7200
_SMALLEST_WINDOW = 1500
_RETRY_TOKENS = 200  # an invalid reply goes back with the prompt
_OF_A_TOPIC = 3
_SIDES = 3  # earlier lines in one second look
_CONFIDENCE = 0.8
# For the estimate.
_USUAL_REPLY_TOKENS, _USUAL_SECOND_TOKENS, _SUSPICIONS_PER_CALL = 60, 1300, 0.5


@dataclass
class Judged:
    slips: list[Slip] = field(default_factory=list)  # the model's, after the second look
    cleared: set[Slip] = field(default_factory=set)  # the rules' that the second look explained away
    confirmed: set[Slip] = field(default_factory=set)  # the rules' that it upheld
    sentences: int = 0  # judged now or earlier
    unchecked: dict[str, str] = field(default_factory=dict)  # by part, with the cause
    error: BaseException | None = None  # for a caller that can't go on with a check half done


@dataclass(frozen=True)
class _Case:
    """A suspected conflict, as places in the transcript."""

    at: tuple[int, ...]
    against: tuple[int, ...]
    slip: Slip | None = None  # if a rule suspected it


def judge(
    view: View,
    story: Story,
    folder: Folder,
    model: Metered,
    ruled: Sequence[Slip],
    confirm: Callable[[Cost], bool] | None,
    announce: bool = True,
) -> Judged:
    """Judges the checked parts, and gives `ruled` a second look. Only what has no verdict yet is paid for."""
    if model.window < _SMALLEST_WINDOW:
        raise InputError(
            f"A window of {model.window} tokens is too small to check continuity in. "
            "Give the model 2048 or more, and set `window` under [model] in novelmem.toml."
        )
    progress = view.snapshot.progress
    court = _Court(Transcript.of(view, story), Verdicts(folder, model.name), model, ruled)
    keys = [key for key in court.transcript.range if key in story.checked and not story.part[key].canon]
    settled, due, second = Settled(view, court.transcript, model.name), {}, list[Call]()
    for done, key in enumerate(keys, 1):
        due[key], standing = court.due(key, key in settled.keys)
        ruled_here = [case for case in court.ruled if case.at[0] in court.transcript.range[key]]
        second += court.second_looks([*ruled_here, *court.suspicions(standing)])
        progress.advance("Gathering evidence", done, len(keys))
    first = list(court.first_looks(due, sum(call.tokens for call in second)))
    calls, cost = [*second, *first], _estimate(first, second).priced(model.price)
    if calls and announce:
        progress.notice(f"Checking with {model.name} will take about {cost}.")
    if calls and confirm and not confirm(cost):
        return court.outcome({call.part: "The cost wasn't accepted." for call in calls})
    width = view.snapshot.settings.model.concurrency
    queue = Calls(calls, progress)
    judged = court.outcome(queue.run(width, "The model is checking"))
    judged.error = queue.error
    settled.keep(key for key in keys if key not in judged.unchecked)
    return judged


def _estimate(first: Sequence[Call], second: Sequence[Call]) -> Cost:
    likely = int(_SUSPICIONS_PER_CALL * len(first))
    calls = len(first) + len(second) + likely
    tokens = sum(call.tokens for call in (*first, *second)) + likely * _USUAL_SECOND_TOKENS
    return Cost(calls=calls, prompt_tokens=tokens, completion_tokens=_USUAL_REPLY_TOKENS * calls)


def _size(prompt: Prompt) -> int:
    return estimate_tokens(prompt.system) + estimate_tokens(prompt.user)


class _Court:
    def __init__(
        self, transcript: Transcript, verdicts: Verdicts, model: Metered, ruled: Sequence[Slip]
    ) -> None:
        self.transcript, self._verdicts, self._model = transcript, verdicts, model
        self._story = story = transcript.story
        self._room = min(_LARGEST_PROMPT, model.window - agent.REPLY_TOKENS - _RETRY_TOKENS)
        self._evidence = lru_cache(2)(lambda key: Evidence(transcript, story.part[key]))
        self._judged: set[int] = set()
        self._weighed: dict[_Case, SecondLook] = {}
        self._slips = [slip for slip in ruled if slip.category not in ("repeat", *NOTE_CATEGORIES)]
        self.ruled = list(self._cases_of_rules())

    def _cases_of_rules(self) -> Iterator[_Case]:
        places, counts = self.transcript.places, Counter[object]()
        for slip in sorted(self._slips, key=lambda slip: (self._story.order[slip.at.origin], slip.at)):
            at = places(slip.at)[:_SIDES]
            against = dict.fromkeys(n for spot in slip.evidence for n in places(spot) if n not in at)
            counts[slip.category, slip.topic] += 1
            if at and against and counts[slip.category, slip.topic] <= _OF_A_TOPIC:
                yield _Case(tuple(at), tuple(against)[:_SIDES], slip)

    def due(self, key: str, settled: bool) -> tuple[list[Ranked], list[int]]:
        """A part's lines that need a first look, and those whose verdicts stand."""
        places = [at for at in self.transcript.range[key] if at and is_checkable(self.transcript.lines[at])]
        settled = settled and all(self._verdicts.first(self.transcript.key(at)) for at in places)
        due = [] if settled else [each for each in self._evidence(key).ranked(places) if self._is_due(each)]
        standing = sorted(set(places) - {each.place for each in due})
        self._judged.update(standing)
        return due, standing

    def first_looks(self, due: dict[str, list[Ranked]], spent: int) -> Iterator[Call]:
        """The first chapters have little before them, and what they leave of the budget goes to the rest."""
        lines, overhead = self.transcript.lines, _size(agent.check_prompt("a", "b"))
        sizes = {key: sum(lines[each.place].tokens for each in own) for key, own in due.items() if own}
        left = sum(sizes.values())
        budget = _SPEND * left - spent
        for key, size in sizes.items():
            share = size * min(max(budget / left, _LEAST_SPEND), _MOST_SPEND)
            left -= size
            for docket in dockets(self.transcript, due[key], share, self._room, overhead):
                tokens = _size(agent.check_prompt(docket.evidence, docket.text))
                budget -= tokens
                places = [each.place for each in docket.judged]
                yield Call(key, tokens, partial(self._check, docket), partial(self._follow_up, places))

    def _is_due(self, line: Ranked) -> bool:
        """It is new, or has new evidence, or what it was thought to contradict has changed.

        The loss of other evidence can't make a conflict, so it costs nothing.
        """
        looks = self._verdicts.first(self.transcript.key(line.place))
        known = " ".join(look.known for look in looks).split()
        fresh = any(self.transcript.lines[at].mark not in known for at in line.best)
        gone = " ".join(look.gone for look in looks).split()
        return not looks or fresh or any(mark not in gone for mark in self._vanished(line.place))

    def _against(self, place: int) -> dict[str, int | None]:
        looks = self._verdicts.first(self.transcript.key(place))
        return {mark: self.transcript.find(mark, place) for look in looks for mark in look.against.split()}

    def _vanished(self, place: int) -> list[str]:
        return sorted(mark for mark, at in self._against(place).items() if at is None)

    def _check(self, docket: Docket) -> None:
        pairs, lines = agent.check(self._model, docket), self.transcript.lines
        found: dict[str, list[Ranked]] = {}
        for each in docket.judged:  # a refrain has one key, however often it comes
            found.setdefault(self.transcript.key(each.place), []).append(each)
        looks = {
            key: FirstLook(
                known=" ".join(lines[at].mark for each in same for at in each.wide),
                against=" ".join(lines[b].mark for each in same for a, b in pairs if a == each.place),
                gone=" ".join(mark for each in same for mark in self._vanished(each.place)),
            )
            for key, same in found.items()
        }
        self._verdicts.keep_first(looks)
        self._judged.update(each.place for each in docket.judged)

    def _follow_up(self, places: Sequence[int]) -> list[Call]:
        return list(self.second_looks(self.suspicions(places)))

    def suspicions(self, places: Sequence[int]) -> list[_Case]:
        """The model's, but for those that a rule has raised already."""
        cases = []
        for place in places:
            against = sorted(at for at in self._against(place).values() if at is not None)
            if against and not any(place in c.at and set(against) <= set(c.against) for c in self.ruled):
                cases.append(_Case((place,), tuple(against[-_SIDES:])))
        return cases

    def second_looks(self, cases: Sequence[_Case]) -> Iterator[Call]:
        language, lines = self._story.language, self.transcript.lines
        for case in cases:
            part, note = (
                self.transcript.parts[case.at[0]].key,
                clip(case.slip.message, 200) if case.slip else "",
            )
            overhead = _size(agent.weigh_prompt(Hearing("a", "b", "c", [], [], []), language, note))
            heard = hearing(self._evidence(part), case.at, case.against, self._room - overhead)
            topic = (case.slip.category, *case.slip.topic) if case.slip else ()
            key = digest(
                self.transcript.key(case.at[0]), *sorted(lines[at].mark for at in case.against), *topic
            )
            look = self._verdicts.second(key)
            if look and all(map(self.transcript.has, look.shown)) and set(heard.needed) <= set(look.known):
                self._weighed[case] = look
            else:
                prompt = agent.weigh_prompt(heard, language, note)
                yield Call(part, _size(prompt), partial(self._weigh, case, key, heard, prompt))

    def _weigh(self, case: _Case, key: str, heard: Hearing, prompt: Prompt) -> None:
        answer = agent.weigh(self._model, prompt, self._story.language, case.slip is not None)
        worded = answer.verdict == "contradiction" and not case.slip
        look = SecondLook(
            verdict=answer.verdict,
            category=answer.category,
            message=clip(one_line(answer.message), 300) if worded else "",
            shown=heard.shown,
            known=heard.wide,
        )
        self._verdicts.keep_second(key, look)
        self._weighed[case] = look

    def outcome(self, unchecked: dict[str, str]) -> Judged:
        said = {case.slip: look.verdict for case, look in self._weighed.items() if case.slip}
        cleared = {slip for slip, verdict in said.items() if verdict == "consistent"}
        spot, slips = self.transcript.spot, []
        for case, look in sorted(self._weighed.items(), key=lambda pair: pair[0].at):
            if not case.slip and look.verdict == "contradiction":
                topic, evidence = (bare(self.transcript.lines[case.at[0]].text),), map(spot, case.against)
                slips.append(
                    Slip(look.category, topic, look.message, spot(case.at[0]), (*evidence,), _CONFIDENCE)
                )
        return Judged(
            slips,
            cleared,
            {slip for slip, verdict in said.items() if verdict == "contradiction"},
            len(self._judged),
            {key: unchecked[key] for key in sorted(unchecked, key=self._story.order.__getitem__)},
        )
