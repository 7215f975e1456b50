"""What a report says, in the book's language. Each format only lays it out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from novelmem.language.phrases import listed, phrase
from novelmem.records import CATEGORIES, Category, Finding, Source
from novelmem_pipelines.results import Report

_RECURRENCES = 10


@dataclass(frozen=True)
class Entry:
    number: int
    finding: Finding
    category: str
    standing: str  # the confidence, who found it, and any ruling
    evidence: list[Source]
    recurs: list[Source]
    more: str  # of the recurrences that aren't listed


class Wording:
    def __init__(self, report: Report) -> None:
        self._report = report
        self.groups: dict[str, list[Entry]] = {}
        count = 1
        for name, found in (
            ("findings", report.findings),
            ("notes", report.notes),
            ("resolved", report.resolved),
        ):
            if found:
                self.groups[name] = [self._entry(*each) for each in enumerate(found, count)]
            count += len(found)

    def say(self, key: str, **values: object) -> str:
        return phrase(self._report.language, f"report {key}", **values)

    def _counted(self, key: str, count: int) -> str:
        return self.say(f"{'no' if not count else 'one' if count == 1 else 'many'} {key}", count=count)

    def _named(self, categories: list[Category]) -> str:
        return listed(self._report.language, [self.say(category).lower() for category in categories])

    def _entry(self, number: int, finding: Finding) -> Entry:
        standing = [self.say(f"by {finding.found_by}", confidence=finding.confidence)]
        standing += [self.say(finding.ruling)] if finding.ruling else []
        more = len(finding.recurs) - _RECURRENCES
        return Entry(
            number=number,
            finding=finding,
            category=self.say(finding.category),
            standing=" · ".join(standing),
            evidence=[source for source in finding.evidence if source != finding.at],
            recurs=finding.recurs[:_RECURRENCES],
            more=self.say("more", count=more) if more > 0 else "",
        )

    @property
    def verdict(self) -> str:
        report = self._report
        single = len(report.chapters) == 1
        what = report.chapters[0] if single else self.say("chapters", count=len(report.chapters))
        found = self._counted("found", len(report.findings))
        return self.say("verdict", found=found, what=what, words=report.words)

    @property
    def warning(self) -> str:
        return self.say("incomplete") if self._report.unchecked else ""

    @property
    def by_category(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.groups.get("findings", ()):
            found[entry.category].append(entry)
        return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))

    def checked(self) -> Iterator[str]:
        report = self._report
        if len(report.chapters) > 1:
            yield self.say("range", first=report.chapters[0], last=report.chapters[-1])
        yield self.say("looked for", categories=self._named(report.categories))
        if report.model:
            yield self.say("judged", model=report.model, sentences=report.sentences)
        yield self.say("quotes")

    def unchecked(self) -> Iterator[str]:
        report = self._report
        if report.unchecked:
            # The cause names the editor's server, which is nothing to the author.
            yield self.say("unfinished", chapters=listed(report.language, list(report.unchecked)))
        # The workspace also lists what a model found in an earlier check.
        if not report.model and all(finding.found_by == "rule" for finding in report.findings):
            yield self.say("no model")
        if left := [category for category in CATEGORIES if category not in report.categories]:
            yield self.say("not looked for", categories=self._named(left))
        yield self.say("never")
