"""Stage three: where a chapter uses each name."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.cues import reads_as_name
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.runs import Run, run_of, runs_in
from novelmem.reading.records import Mention, Page, Sentence

_TOGETHER = 100  # characters within which two people are named as one pair
_ARTICLES = frozenset({"a", "an", "the"})


def find_mentions(page: Page) -> list[Mention]:
    spelling = {name.upper(): name for name in page.names if " " in name or not lexicon.is_common(name)}
    spelling |= {name: name for name in page.names}
    known: list[Run] = []
    unknown: list[Run] = []
    for sentence in page.sentences:
        for run in runs_in(page.text, sentence):
            parts = list(_names_within(page, sentence, run, spelling))
            known += parts
            if not parts:
                unknown.append(run)
    speakers = {run.text for run in known if "said" in (run.before[1], run.after[0])}
    meant = (run for run in known if _is_meant(page, run) and not _is_forebear(run, speakers))
    named = list(_with_namesakes(page, [Mention(run.start, run.end, spelling[run.text]) for run in meant]))
    return sorted([*named, *_shared_names(page, named, unknown)], key=lambda mention: mention.start)


def _names_within(page: Page, sentence: Sentence, run: Run, spelling: dict[str, str]) -> Iterator[Run]:
    """The run itself, or the names that it holds after a word that only opens the sentence."""
    if run.text in spelling:
        yield run
        return
    words = run.words
    first = words[0].text
    skippable = run.opens and not lexicon.title_of(first)
    for start in (0, 1) if skippable else (0,):
        for cut in range(len(words), start, -1):
            pieces = [piece for piece in (words[start:cut], words[cut:]) if piece]
            parts = [run_of(page.text, sentence, piece) for piece in pieces]
            if all(part.text in spelling for part in parts):
                yield from parts
                return


def _is_meant(page: Page, run: Run) -> bool:
    """False where the word has its everyday sense."""
    if run.text not in page.names:
        return True
    name = page.names[run.text]
    if len(run.words) == 1 and lexicon.is_common(run.text):
        if run.opens:
            return reads_as_name(page.text, run)
        if (
            name.kind == "person"
            and run.before[1] in _ARTICLES
            and lexicon.plain(run.text) in lexicon.GIVEN_NAMES
        ):
            return (
                run.possessive
                or lexicon.is_person_verb(run.after[0])
                or lexicon.is_speech_verb(run.before[0])
            )
    return True


def _is_forebear(run: Run, speakers: set[str]) -> bool:
    """`The late Mr Hale` isn't the Mr Hale of other chapters, unless he speaks in this one."""
    senior = run.before[1] in ("late", "elder") and run.words[0].text in ("Mr", "Mrs")
    return senior and run.text not in speakers


def _with_namesakes(page: Page, named: list[Mention]) -> Iterator[Mention]:
    """`Tom` is the Tom Hale of this chapter until the book's usual Tom has been named in it."""
    present: set[str] = set()
    fuller: dict[str, str] = {}
    for mention in named:
        bearer, namesake = page.bearer[mention.name], fuller.get(mention.name)
        if namesake and bearer not in present and page.bearer[namesake] != bearer:
            yield Mention(mention.start, mention.end, namesake, "short")
            continue
        present.add(bearer)
        given, _, rest = mention.name.partition(" ")
        if (
            rest
            and given in page.names
            and page.names[given].kind == page.names[mention.name].kind == "person"
        ):
            fuller[given] = mention.name
        yield mention


def _shared_names(page: Page, named: list[Mention], unknown: list[Run]) -> Iterator[Mention]:
    """A name that several people share means the one who was last named in full."""
    with_word: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in named:
        if page.names[mention.name].kind == "person":
            for word in form_of(mention.name).words:
                with_word[word].append(mention)
    for run in unknown:
        fuller = with_word.get(lexicon.plain(run.text), [])
        if (
            not fuller
            or run.before[1] in _ARTICLES
            or (run.opens and lexicon.is_common(run.text) and not reads_as_name(page.text, run))
        ):
            continue
        place = bisect_left(fuller, run.start, key=lambda mention: mention.start)
        recent = fuller[max(0, place - 2) : place] or fuller[:2]
        between = page.text[recent[0].end : min(recent[-1].start, recent[0].end + _TOGETHER)]
        together = len(between) < _TOGETHER and "\n\n" not in between
        rivals = {page.bearer[mention.name] for mention in (recent if together else recent[-1:])}
        if len(rivals) == 1:
            yield Mention(run.start, run.end, recent[-1].name if place else recent[0].name, "short")
