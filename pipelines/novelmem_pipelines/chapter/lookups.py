"""Answers an agent's questions from the memory. Each answer is short and cited."""

from collections.abc import Callable, Iterable

from novelmem.index.terms import terms_of
from novelmem.language.phrases import listed, phrase
from novelmem.records import Source
from novelmem.retrieval.evidence import evidence_for
from novelmem.stores.sheets import sheet_of
from novelmem.stores.threads import lasting_promises, strands
from novelmem.stores.view import View
from novelmem.text import clip
from novelmem.tree.summaries import Summaries
from novelmem_agents.inquiry import Lookup
from novelmem_pipelines.chapter.workshop import within

_ANSWER_TOKENS = 400
_HITS = 4
_FOLLOWING = {"en": 160, "zh": 45}  # characters
_LONGEST_LINE = {"en": 520, "zh": 150}
_PASSAGE = {"en": 1200, "zh": 350}  # characters on each side of the sentence that was found


def looked_up(view: View, lookup: Lookup) -> str:
    """What the graph, the tree or the threads have nothing on is searched for in the text."""
    lines = list(_TOOLS.get(lookup.tool, _search)(view, lookup.about)) or _search(view, lookup.about)
    return answered(view.language, lookup.about, lines)


def answered(language: str, question: str, lines: Iterable[str]) -> str:
    shown = within([f"- {clip(line, _LONGEST_LINE[language])}" for line in lines], _ANSWER_TOKENS)
    return "\n".join([question, *(shown or [f"- {phrase(language, 'not_established')}"])])


def passage_about(view: View, about: str) -> tuple[str, str] | None:
    """The label and the text of the stretch of a chapter that best fits some words."""
    for origin, start, end in evidence_for(view, about, 3).places:
        if chapter := view.chapter_of(origin):
            text, reach = view.text(origin), _PASSAGE[view.language]
            first = view.sentence_span(origin, max(0, start - reach))[0]
            return chapter.label, text[first : view.sentence_span(origin, end + reach)[1]]
    return None


def _quoted(view: View, sources: Iterable[Source]) -> list[str]:
    return [phrase(view.language, "passage", label=source.label, text=source.quote) for source in sources]


def _search(view: View, question: str) -> list[str]:
    """Each hit with the sentences after it, since a question's words tend to match the question in the text."""
    lines, shown, reach = [], list[tuple[str, int, int]](), _FOLLOWING[view.language]
    for origin, start, end in evidence_for(view, question, _HITS).places:
        if not any(origin == key and first <= start < last for key, first, last in shown):
            end = max(end, view.sentence_span(origin, end + reach)[1]) if view.chapter_of(origin) else end
            shown.append((origin, start, end))
            lines += _quoted(view, [view.cite(origin, start, end)])
    return lines


def _person(view: View, name: str) -> list[str]:
    bearers = [view.cast.find(name) or next(iter(view.cast.in_text(name)), None)]
    sheets = [sheet_of(view, bearer) for bearer in bearers if bearer]
    facts = [fact for sheet in sheets for fact in (*sheet.facts, *sheet.relations, *sheet.belongings)]
    surest = sorted((fact for fact in facts if fact.current), key=lambda fact: -fact.confidence)
    return [phrase(view.language, "cited", text=fact.text, label=fact.source.label) for fact in surest]


def _relation(view: View, names: str) -> list[str]:
    from novelmem.graph import relation_of  # networkx is slow to import

    if len(pair := view.cast.in_text(names)) < 2:
        return []
    code, relation = view.language, relation_of(view, *pair[:2])
    lines = [phrase(code, "cited", text=fact.text, label=fact.source.label) for fact in relation.history[-4:]]
    lines += [
        phrase(code, "last_met", first=pair[0].name, second=pair[1].name, label=meeting.label)
        for meeting in relation.meetings[-1:]
    ]
    lines += [] if relation.met else [listed(code, path) for path in relation.paths[:1]]
    return lines + [
        phrase(code, "cited", text=each.text, label=each.source.label) for each in relation.episodes[-3:]
    ]


def _story(view: View, subject: str) -> list[str]:
    lines = list(filter(None, Summaries(view).about(subject).text.split("\n")))
    return within(lines[::-1], _ANSWER_TOKENS - 2 * len(lines))[::-1]


def _thread(view: View, words: str) -> list[str]:
    wanted = set(terms_of(words))
    shared = {
        len(wanted.intersection(terms_of(strand.title))): strand
        for strand in strands(view, lasting_promises(view))
    }
    if max(shared, default=0) * 2 < max(1, len(wanted)):
        return []
    steps = shared[max(shared)].steps
    return _quoted(view, [view.source(row) for row, _ in [*steps[:1], *steps[1:][-3:]]])


_TOOLS: dict[str, Callable[[View, str], list[str]]] = {
    "person": _person,
    "relation": _relation,
    "story": _story,
    "thread": _thread,
}
