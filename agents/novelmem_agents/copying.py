"""Keeps recaps, and passages that were copied from the prompt or said twice, off the page."""

import re
from itertools import groupby

from novelmem.index.terms import terms_of
from novelmem.language.interface import sentence_ends
from novelmem.reading.sentences import split_sentences
from novelmem.text import bare

_RECAP = re.compile(
    r"(?i)\W*(?:previously(?: on| in\b.{0,40})?[,:…]|(?:in|at the end of) the (?:last|previous|preceding) "
    r"(?:chapter|scene)\b|when we last (?:saw|left)\b|recap:|前情提要|上一?[章回](?:说|讲|写)到|书接上[回文])"
)
# In letters: a sentence long enough that it can't recur by chance, and a run too long to be a refrain.
_TELLING = {"en": 30, "zh": 10}
_PASSAGE = {"en": 140, "zh": 45}
_RETOLD_WORDS = 15
_RETOLD_SHARE = 0.85


def without_copies(text: str, language: str, shown: str, ending: str) -> str:
    """`shown` is all that the model saw of the book, and `ending` the end of what this text follows."""
    seen, sentences = bare(shown), split_sentences(text, sentence_ends(language))
    marked = []
    for sentence in sentences:
        letters = bare(text[sentence.start : sentence.end])
        marked.append((letters in seen, len(letters), sentence))
        seen += letters
    cuts = []
    for copied, group in groupby(marked, lambda each: each[0]):
        run = list(group)
        sizes = [size for _, size, _ in run]
        opens = run[0][2] is sentences[0]
        if copied and max(sizes) >= _TELLING[language] and (opens or sum(sizes) >= _PASSAGE[language]):
            cuts.append((run[0][2].start, run[-1][2].end))
    for start, end in reversed(cuts):
        # Half a speech can't go without leaving its quotation mark open.
        if _is_balanced(text[start:end]):
            text = without_span(text, start, end)
    first, _, rest = text.strip().partition("\n")
    return (rest if rest.strip() and _retells(first, ending) else text).strip()


def without_span(text: str, start: int, end: int) -> str:
    before, after = text[:start].rstrip(" "), text[end:].lstrip(" ")
    gap = " " if text[:start].endswith(" ") and after[:1] not in ("", "\n") else ""
    return re.sub(r"\n{3,}", "\n\n", before + ("\n\n" if "\n" in text[start:end] else gap) + after)


def quotation_balance(text: str) -> tuple[int, int]:
    return text.count('"') % 2, sum(map(text.count, "“「")) - sum(map(text.count, "”」"))


def _is_balanced(text: str) -> bool:
    return quotation_balance(text) == (0, 0)


def _retells(opening: str, ending: str) -> bool:
    words = {term for term in terms_of(opening) if len(term) > 1}
    old = words.intersection(terms_of(ending))
    return bool(_RECAP.match(opening)) or (
        len(words) >= _RETOLD_WORDS and len(old) >= _RETOLD_SHARE * len(words)
    )
