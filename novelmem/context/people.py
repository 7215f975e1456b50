"""The state of those who are present, each fact beside the sentence that established it."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import combinations

from novelmem.context.pieces import LISTED, Need, Piece
from novelmem.context.pull import Pull
from novelmem.context.standing import piece_of
from novelmem.language.phrases import listed, phrase
from novelmem.stores.cast import Bearer
from novelmem.stores.semantic import Interval, intervals
from novelmem.stores.view import View

# What a writer can least afford to get wrong comes first.
_WEIGHT = {
    "life": 1.0,
    "state": 0.75,
    "rank": 0.7,
    "kin": 0.65,
    "appearance": 0.6,
    "holds": 0.55,
    "age": 0.55,
}
_SCENE_NEEDS = {
    "action": ("holds", "state", "rank", "place"),
    "dialogue": ("kin", "bond", "role", "knows"),
    "introspection": ("bond", "knows", "kin"),
    "reveal": ("knows", "kin", "life"),
}
_ALIASES = 3
_SHORTEST_FACT = 20  # tokens of the budget for each, given that facts have under a third of it
_PAIRS_OF = 3
_LONGEST_QUOTE = 400


def facts(view: View, need: Need, present: list[Bearer], pull: Pull) -> Iterator[Piece]:
    here = {bearer.name: bearer for bearer in present}
    seen: dict[tuple[str, str], int] = {}
    standing = [each for each in reversed(intervals(view)) if each.current and each.attribute != "time"]
    found: list[tuple[Interval, float, str, Bearer | None]] = []
    for each, alike in zip(standing, pull.on_each([each.row for each in standing]), strict=True):
        if each.subject in here or each.value in here:
            # A tenth belonging matters less than a first.
            earlier = seen[each.subject, each.attribute] = seen.get((each.subject, each.attribute), -1) + 1
            worth = (
                _weight(view, each, need) * 0.85**earlier * (0.4 + 0.45 * each.row.importance) + 0.4 * alike
            )
            bearer = here.get(each.subject) or here[each.value]
            found.append((each, worth, f"{bearer.name} is in the scene", bearer))
        elif each.attribute == "rule" or each.value in ("dead", "destroyed"):
            fresh = 0.5 ** (view.age(each.row.origin) / 5)
            reason = "a rule of the world" if each.attribute == "rule" else "a loss that must stay one"
            found.append((each, 0.25 + 0.2 * fresh + 0.5 * alike, reason, None))
    # A long book has thousands. Only those that could fit, or be listed as left out, are worded.
    best = set(nlargest(need.budget // _SHORTEST_FACT + LISTED, range(len(found)), lambda at: found[at][1]))
    for at, (each, worth, reason, whose) in enumerate(found):
        if at in best or not view.chapter_of(each.row.origin):
            yield _fact(view, each, worth, reason, _introduced(view, whose) if whose else "")


def _weight(view: View, each: Interval, need: Need) -> float:
    weight = _WEIGHT.get(each.attribute, 0.5) + 0.25 * (
        each.attribute in _SCENE_NEEDS.get(need.scene or "", ())
    )
    passing = each.aspect == "at" or each.value in ("alive", "active")
    return weight * 0.6 ** (1 + view.age(each.row.origin)) if passing else weight


def _fact(view: View, each: Interval, worth: float, reason: str, under: str) -> Piece:
    code, row, source = view.language, each.row, view.source(each.row)
    words = each.words(code)
    if speaker := view.cast.shown(row.data["speaker"]):
        words = phrase(code, "said_by", text=words, speaker=speaker)
    alone = "- " + phrase(code, "cited", text=words, label=source.label)
    in_story, too_long = view.chapter_of(row.origin), len(source.quote) > _LONGEST_QUOTE
    if not in_story or too_long:
        return piece_of(row, "cast", alone, reason, worth, quotes=not too_long, under=under)
    if each.attribute in ("rule", "knows"):  # these are worded from their sentence
        text, alone = phrase(code, "cited", text=source.quote, label=source.label), ""
    else:
        text = phrase(code, "quoted", text=words, label=source.label, quote=source.quote)
    return replace(piece_of(row, "cast", f"- {text}", reason, worth, under=under), unquoted=alone)


def _introduced(view: View, bearer: Bearer) -> str:
    others = [name for name in bearer.names if name not in bearer.name][:_ALIASES]
    if not others:
        return bearer.name
    return phrase(view.language, "also_called", name=bearer.name, aliases=listed(view.language, others))


def last_meetings(view: View, need: Need, present: list[Bearer]) -> Iterator[Piece]:
    people = [bearer.name for bearer in present if bearer.kind == "person"][:_PAIRS_OF]
    scenes = view.entries("scene")[::-1] if people[1:] else []
    for first, second in combinations(people, 2):
        shared = next(
            (s for s in scenes if {first, second} <= set(view.cast.all_shown(s.data["cast"]))), None
        )
        if shared and (chapter := view.chapter_of(shared.origin)) and view.age(shared.origin):
            text = phrase(view.language, "last_met", first=first, second=second, label=chapter.label)
            worth = 0.9 if need.scene == "dialogue" else 0.6
            yield piece_of(shared, "cast", f"- {text}", "both are in the scene", worth, quotes=False)
