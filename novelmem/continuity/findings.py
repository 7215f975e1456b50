"""Makes findings of slips: one for each slip however often it recurs, with the author's ruling if there is one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from novelmem.continuity.scope import Scope
from novelmem.continuity.slips import Slip, Spot
from novelmem.folder.finding_rulings import FindingRuling
from novelmem.records import Finding, Ruling
from novelmem.text import bare, digest, one_line

_MOST_EVIDENCE = 3
_UPHELD = 0.9  # the least confidence in a rule's slip that a model has seen too


@dataclass(frozen=True)
class _Occurrence:
    id: str
    slip: Slip
    found_by: Literal["rule", "model", "both"]


def findings_of(
    scope: Scope,
    rulings: Sequence[FindingRuling],
    ruled: Sequence[Slip],
    judged: Sequence[Slip] = (),
    upheld: Collection[Slip] = (),
) -> list[Finding]:
    """In reading order. `ruled` are the rules' slips, `judged` a model's, and `upheld` those that both saw."""
    groups: dict[tuple[str, Ruling | None], list[_Occurrence]] = defaultdict(list)
    for each in _occurrences(scope, ruled, judged, upheld):
        at, evidence = scope.story.text(each.slip.at), scope.story.text(each.slip.evidence[0])
        covering = (
            r.ruling for r in reversed(rulings) if r.covers(each.id, each.slip.at.origin, at, evidence)
        )
        groups[each.id, next(covering, None)].append(each)
    ordered = sorted(groups.items(), key=lambda group: _place(scope, group[1][0].slip.at))
    return [_finding(scope, occurrences, ruling) for (_, ruling), occurrences in ordered]


def _place(scope: Scope, spot: Spot) -> tuple[int, int]:
    return scope.story.order[spot.origin], spot.start


def _occurrences(
    scope: Scope, ruled: Sequence[Slip], judged: Sequence[Slip], upheld: Collection[Slip]
) -> Iterator[_Occurrence]:
    """The surest first. Two reports of one sentence are one, unless they have nothing else in common."""
    by_sentence: dict[Spot, list[_Occurrence]] = defaultdict(list)
    for slips, finder in ((ruled, "rule"), (judged, "model")):
        for given in sorted(slips, key=lambda slip: (_place(scope, slip.at), -slip.confidence, slip.topic)):
            at = scope.widened(given.at)
            evidence = [spot for spot in dict.fromkeys(map(scope.widened, given.evidence)) if spot != at]
            # A dormant thread and a date that can't be are their own evidence.
            alone = given.category == "thread" or (given.category, finder) == ("time", "rule")
            evidence = evidence or ([at] if alone else [])
            if not evidence:
                continue
            slip, same = replace(given, at=at, evidence=tuple(evidence[:_MOST_EVIDENCE])), by_sentence[at]
            twin = next((n for n, other in enumerate(same) if _alike(slip, other.slip)), None)
            if twin is None and finder == "rule":
                found = _Occurrence(_id(slip.category, *slip.topic), slip, "rule")
                same.append(_upheld(found) if given in upheld else found)
            elif twin is None:
                # A model words a slip anew each time, but what the slip contradicts stays the same.
                same.append(
                    _Occurrence(_id(slip.category, bare(scope.story.text(evidence[0]))), slip, "model")
                )
            elif finder == "model" and same[twin].found_by == "rule":
                same[twin] = _upheld(same[twin])
    every = [each for same in by_sentence.values() for each in same]
    yield from sorted(every, key=lambda each: (-round(each.slip.confidence, 1), _place(scope, each.slip.at)))


def _id(category: str, *topic: str) -> str:
    return f"{category}-{digest(*topic)[:6]}"


def _alike(slip: Slip, other: Slip) -> bool:
    return slip.category == other.category or not set(slip.evidence).isdisjoint(other.evidence)


def _upheld(found: _Occurrence) -> _Occurrence:
    return _Occurrence(found.id, replace(found.slip, confidence=max(found.slip.confidence, _UPHELD)), "both")


def _finding(scope: Scope, occurrences: list[_Occurrence], ruling: Ruling | None) -> Finding:
    first, *rest = occurrences
    again = sorted({each.slip.at for each in rest} - {first.slip.at}, key=lambda spot: _place(scope, spot))
    return Finding(
        id=first.id,
        category=first.slip.category,
        confidence=round(first.slip.confidence, 2),
        message=one_line(first.slip.message),
        at=scope.cite(first.slip.at),
        evidence=list(map(scope.cite, first.slip.evidence)),
        recurs=list(map(scope.cite, again)),
        found_by=first.found_by,
        ruling=ruling,
    )
