"""The feedback loop: the continuity check on each scene, and the mending of what it faults."""

import re
from collections.abc import Sequence
from functools import partial

from novelmem.continuity.review import for_a_writer, review
from novelmem.continuity.scope import Scope
from novelmem.continuity.shelf import Loose
from novelmem.folder.chapter_files import ChapterFile
from novelmem.folder.drafts import shelve
from novelmem.language.phrases import phrase
from novelmem.records import Finding
from novelmem.stores.view import View
from novelmem.text import bare, clip, count_words, one_line
from novelmem_agents import reviser
from novelmem_agents.asking import InvalidReply
from novelmem_agents.copying import quotation_balance, without_span
from novelmem_agents.plans import Commission
from novelmem_agents.prose import is_refusal, page_text
from novelmem_pipelines.chapter.state import State, asked_in, findings_in, plan_in
from novelmem_pipelines.chapter.workshop import Workshop, draft_of, within
from novelmem_pipelines.checking import ModelJudge

Span = tuple[int, int]

_FAULTS_IN_A_WINDOW = 900  # tokens of the window for each fault of a round
_AROUND = {"en": 250, "zh": 70}  # characters
_TELLING = 20  # letters
_NOTE_TOKENS = 200


def checked(shop: Workshop, asked: Commission, file: ChapterFile, judged: bool = True) -> State:
    """The same check that `check --draft` runs."""
    desk = shop.desk
    judges = judged and desk.settings.write.judge and shop.crew.has("judge")
    judge = ModelJudge(desk.folder, shop.crew.named("judge", "Review"), announce=False) if judges else None

    def findings(view: View) -> list[Finding]:
        pending = [Loose(*each) for each in shop.pending(view.snapshot.contents, asked)]
        draft = Loose(phrase(asked.language, "this draft"), file)
        return review(desk.folder, Scope.of_draft(view, asked.address, draft, pending), judge)

    found = desk.view(findings)
    if judge and judge.stopped:
        raise judge.stopped
    return {
        "findings": [finding.model_dump() for finding in found if not finding.ruling],
        "unchecked": next(iter(judge.unchecked.values()), None) if judge else None,
        "checked": file.digest,
    }


class Reviewing:
    def __init__(self, shop: Workshop) -> None:
        self._shop = shop

    def review(self, state: State) -> State:
        shop, asked, write = self._shop, asked_in(state), self._shop.desk.settings.write
        update = checked(shop, asked, draft_of(shop.desk.contents(), asked, plan_in(state), state["scenes"]))
        faulted = _faulted(findings_in(update), state["scenes"][-1])
        mendable = faulted and shop.is_named("write") and state["rounds"] < write.revisions
        return update | {"reviewed": len(state["scenes"]) - bool(mendable)}

    def revise(self, state: State) -> State:
        """Only the sentences at fault are written again, and code puts them in place."""
        shop, asked, (*earlier, scene) = self._shop, asked_in(state), state["scenes"]
        model, goal = shop.crew.for_writing("write"), plan_in(state).scenes[len(earlier)].goal
        faulted = _faulted(findings_in(state), scene)[: model.window // _FAULTS_IN_A_WINDOW]
        faults = shop.before(asked, partial(_faults, faulted, scene))
        try:
            mends = reviser.mend(model, asked.language, goal, faults)
        except InvalidReply:
            mends = {}
        fatal = [faults[at] for at, mend in mends.items() if mend.breaks_plan]
        if fatal and state.get("replans", 0) < shop.desk.settings.write.replans:
            return self._sent_back(state, fatal)
        settled = []
        for at in sorted(mends, key=lambda at: faulted[at][1], reverse=True):
            if (mended := _with_sentence(scene, faulted[at][1], mends[at].sentence)) != scene:
                shop.log(
                    asked,
                    f"{faulted[at][0].message} Revised “{faults[at].sentence}” to “{mends[at].sentence}”",
                )
                scene = mended
                settled.append(faults[at])
        return {
            "scenes": [*earlier, scene],
            # Asking again for what wasn't given would only cost more.
            "rounds": state["rounds"] + 1 if settled else shop.desk.settings.write.revisions,
            "mended": state.get("mended", 0) + len(settled),
            "notes": self._notes(state, settled),
            "broken": False,
        }

    def _sent_back(self, state: State, fatal: Sequence[reviser.Fault]) -> State:
        shop, asked, (*earlier, scene) = self._shop, asked_in(state), state["scenes"]
        problems = " ".join(dict.fromkeys(fault.problem for fault in fatal))
        kept = shelve(shop.desk.folder, f"{asked.number:04}-scene-{len(earlier) + 1}.md", scene)
        shop.log(
            asked,
            f"scene {len(earlier) + 1} can't be mended within its plan, and is kept as {kept}. {problems}",
        )
        shop.desk.progress.notice(f"Chapter {asked.number} is being planned again. {problems}")
        direction = (
            f"The plan above led to a contradiction, so make one that avoids it: {clip(problems, 500)}"
        )
        return {
            "scenes": earlier,
            "broken": True,
            "replans": state.get("replans", 0) + 1,
            "directions": [*state.get("directions", []), direction],
            "notes": self._notes(state, fatal),
        }

    def _notes(self, state: State, settled: Sequence[reviser.Fault]) -> list[str]:
        """What later scenes are reminded of. A note is logged before it is dropped to fit."""
        notes = list(
            dict.fromkeys([*state.get("notes", []), *(line for f in settled for line in f.established[:1])])
        )
        kept = within(notes[::-1], _NOTE_TOKENS)[::-1]
        for note in notes[: len(notes) - len(kept)]:
            self._shop.log(asked_in(state), f"keep true: {note}")
        return kept


def _faulted(findings: Sequence[Finding], scene: str) -> list[tuple[Finding, Span]]:
    """Each sentence of a scene that a finding faults, once."""
    found: list[tuple[Finding, Span]] = []
    for finding in findings:
        for source in (finding.at, *finding.recurs):
            # The last place, since a repeat is at fault and not what it repeats.
            for match in list(re.finditer(r"\s*".join(map(re.escape, source.quote.split())), scene))[-1:]:
                if all(match.end() <= start or end <= match.start() for _, (start, end) in found):
                    found.append((finding, match.span()))
    return found


def _faults(faulted: Sequence[tuple[Finding, Span]], scene: str, view: View) -> list[reviser.Fault]:
    faults, reach = [], _AROUND[view.language]
    for found, (start, end) in faulted:
        finding, around = for_a_writer(view, found), one_line(scene[max(0, start - reach) : end + reach])
        established = [
            phrase(view.language, "passage", label=source.label, text=clip(source.quote, 2 * reach))
            for source in finding.evidence[:2]
        ]
        faults.append(reviser.Fault(finding.message, scene[start:end], around, established))
    return faults


def _with_sentence(scene: str, span: Span, given: str) -> str:
    """The scene as it was, if the mend would leave a speech open, is talk or a copy, or takes most of it away."""
    (start, end), sentence = span, page_text(given)
    if (bare(given) and not sentence) or (is_refusal(sentence) and not is_refusal(scene[start:end])):
        return scene
    if len(bare(sentence)) >= _TELLING and bare(sentence) in bare(scene[:start] + scene[end:]):
        return scene
    sentence = _quoted_like(sentence, scene[start:end])
    if quotation_balance(sentence) != quotation_balance(scene[start:end]):
        return scene
    mended = scene[:start] + sentence + scene[end:] if sentence else without_span(scene, start, end).strip()
    return mended if 2 * count_words(mended) >= count_words(scene) else scene


def _quoted_like(sentence: str, old: str) -> str:
    """A sentence at one end of a longer speech has one quotation mark, which a model tends to drop or to pair."""
    if quotation_balance(old) == (0, 0) or quotation_balance(sentence) != (0, 0):
        return sentence
    if old[0] in '"“「':
        return old[0] + sentence.strip('"“”「」')
    return sentence.strip('"“”「」') + old[-1] if old[-1] in '"”」' else sentence
