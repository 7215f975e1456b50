"""How each case came out. A fact counts only if it is quoted, so no model is needed to judge it."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from novelmem import Finding
from novelmem.text import HAN, WORD, bare, clip, one_line
from novelmem_eval.labelled import Brief, Evidence, Labelled, Planted, Question
from novelmem_eval.runs import Measure, Miss, Outcome, Share

_HAN = re.compile(f"[{HAN}]")
_COUNTED = re.compile(f"[{HAN}]|{WORD.pattern}")
_TOKENS_A_WORD = 1.3
_CHARACTERS_A_WORD = 1.6
_LEAK = 40  # letters; a shorter run can recur by chance
_REPEAT = 8  # words, or Chinese characters
_SHORTEST_FINDING = 4  # tokens; a bare name would match anywhere


def rough_tokens(text: str) -> float:
    """One yardstick for every system, whatever it counts by itself."""
    return _TOKENS_A_WORD * len(WORD.findall(text)) + len(_HAN.findall(text))


def english_words(text: str) -> float:
    return len(WORD.findall(text)) + len(_HAN.findall(text)) / _CHARACTERS_A_WORD


def head(text: str, tokens: int) -> str:
    pieces = list(_COUNTED.finditer(text))
    sizes = accumulate(1 if _HAN.match(piece[0]) else _TOKENS_A_WORD for piece in pieces)
    return next(
        (text[: piece.start()] for piece, size in zip(pieces, sizes, strict=True) if size > tokens), text
    )


def holds(text: str, evidence: Sequence[Evidence]) -> bool:
    letters = bare(text)
    return any(bare(each.quote) in letters for each in evidence)


def points_at(finding: Finding, case: Planted) -> bool:
    quote, insert = bare(finding.at.quote), bare(case.insert)
    same = quote in insert or (insert in quote and len(quote) <= 3 * len(insert))
    return same and finding.at.chapter == case.chapter and rough_tokens(finding.at.quote) >= _SHORTEST_FINDING


def repetition(text: str, earlier: Iterable[str]) -> Share:
    """The words that lie in a run of eight which came before, in an earlier chapter or in this one."""

    def runs(prose: str) -> list[tuple[str, ...]]:
        words = _COUNTED.findall(prose.lower())
        return [tuple(words[at : at + _REPEAT]) for at in range(len(words) - _REPEAT + 1)]

    seen, repeated = {run for chapter in earlier for run in runs(chapter)}, set[int]()
    for at, run in enumerate(runs(text)):
        repeated.update(range(at, at + _REPEAT) if run in seen else ())
        seen.add(run)
    return len(repeated), len(_COUNTED.findall(text))


def cited(chapter: int | None, quote: str) -> str:
    return f"[{chapter}] {quote}" if chapter else quote


def _cited(evidence: Sequence[Evidence]) -> list[str]:
    return [cited(each.chapter, each.quote) for each in evidence]


def alarm(kind: str, finding: Finding) -> Miss:
    evidence = [cited(each.chapter, each.quote) for each in finding.evidence]
    return Miss(
        kind=kind, about=cited(finding.at.chapter, finding.at.quote), wanted=evidence, given=finding.message
    )


@dataclass(frozen=True)
class Scorer:
    system: str
    book: Labelled

    def outcome(
        self, measure: Measure, case: str, scores: Mapping[str, Share], misses: Sequence[Miss]
    ) -> Outcome:
        return Outcome(
            system=self.system,
            book=self.book.name,
            measure=measure,
            case=case,
            scores=dict(scores),
            misses=list(misses),
        )

    def search(self, case: Question, hits: Sequence[str], budget: int, k: int) -> Outcome:
        """As in GutenQA, a question has one right answer, so only the first hit with it earns a gain."""
        found = holds(head("\n".join(hits), budget), case.evidence)
        rank = next((rank for rank, hit in enumerate(hits[:k], 1) if holds(hit, case.evidence)), None)
        scores = {
            f"recall in {budget} tokens": (found, 1),
            f"recall@{k}": (rank is not None, 1),
            f"DCG@{k}": (1 / math.log2(1 + rank) if rank else 0, 1),
        }
        best = clip(one_line(hits[0]), 240) if hits else ""
        miss = Miss(kind="not found", about=case.question, wanted=_cited(case.evidence), given=best)
        return self.outcome("search", case.id, scores, [] if found else [miss])

    def context(self, case: Brief, text: str, budget: int) -> Outcome:
        missed = [
            Miss(kind="not quoted", about=need.fact, wanted=_cited(need.evidence))
            for need in case.needs
            if not holds(text, need.evidence)
        ]
        leak = self._leak(case, bare(text))
        scores = {
            "needed facts": (len(case.needs) - len(missed), len(case.needs)),
            "size": (rough_tokens(text), budget),
            "leaks": (bool(leak), 1),
        }
        leaks = (
            [Miss(kind="leak", about=f"Text of chapter {case.chapter} or later", given=leak)] if leak else []
        )
        return self.outcome("contexts", case.id, scores, [*missed, *leaks])

    def _leak(self, case: Brief, shown: str) -> str:
        letters = self.book.letters
        past = bare(case.brief) + "".join(text for n, text in letters.items() if n < case.chapter)
        future = "".join(text for n, text in letters.items() if n >= case.chapter)
        runs = (shown[at : at + _LEAK] for at in range(0, len(shown) - _LEAK, 10))
        return next((run for run in runs if run in future and run not in past), "")

    def checks(self, findings: Sequence[Finding]) -> Iterator[Outcome]:
        """Recall is by planted sentence. Precision and false alarms are by chapter."""
        for case in self.book.planted:
            flagged = [finding for finding in findings if points_at(finding, case)]
            if case.kind == "error":
                metric, unseen = "recall", cited(case.chapter, case.insert)
                misses = [Miss(kind=f"missed ({case.category})", about=unseen, wanted=_cited(case.evidence))]
                misses = [] if flagged else misses
            else:
                metric = "decoys flagged"
                misses = [alarm(f"decoy flagged ({case.category})", finding) for finding in flagged[:1]]
            scores = dict.fromkeys((metric, f"{metric}: {case.category}"), (float(bool(flagged)), 1.0))
            yield self.outcome("checks", case.id, scores, misses)
        texts = self.book.with_planted()
        letters = {number: bare(text) for number, text in texts.items()}
        categories = sorted({finding.category for finding in findings})
        for number, text in texts.items():
            own = [finding for finding in findings if finding.at.chapter == number]
            yield self._chapter(number, english_words(text), own, categories, letters)

    def _chapter(
        self,
        number: int,
        words: float,
        own: Sequence[Finding],
        categories: Sequence[str],
        letters: Mapping[int, str],
    ) -> Outcome:
        kinds = {each.id: {case.kind for case in self.book.planted if points_at(each, case)} for each in own}
        others = [each for each in own if not kinds[each.id]]
        quotes = [source for each in own for source in (each.at, *each.evidence) if source.chapter]
        false = [source for source in quotes if bare(source.quote) not in letters[source.chapter or 0]]

        def precision(among: Sequence[Finding]) -> Share:
            return sum("error" in kinds[each.id] for each in among), len(among)

        scores = {
            "precision": precision(own),
            "false alarms per 10,000 words": (len(others), words / 10_000),
            "false quotes": (len(false), len(quotes)),
        }
        scores |= {
            f"precision: {name}": precision([f for f in own if f.category == name]) for name in categories
        }
        misses = [alarm(f"false alarm ({each.category})", each) for each in others]
        misses += [Miss(kind="false quote", about=cited(each.chapter, each.quote)) for each in false]
        return self.outcome("checks", f"chapter {number}", scores, misses)
