"""A query, parted into who it is about and what it asks of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from novelmem.index.terms import terms_of, words_of
from novelmem.language.chinese.scripts import converter
from novelmem.language.interface import sentence_ends
from novelmem.reading.sentences import split_sentences
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View
from novelmem.text import bare, has_han, language_of
from novelmem.vectors import Vectors

_MOST_WORDS = 150
_AND_ASKS = re.compile(
    r"(?i)[;；]|,? and (?=(?:who|what|where|when|why|how|which)\b)|(?<=[么谁哪里儿])，(?=又|还)"
)


@dataclass(frozen=True)
class Query:
    text: str
    named: list[Bearer]
    words: list[str]
    vector: Vectors
    likeness: Vectors | None = None  # to each entry, where that was found for several queries in one pass


def queries_of(view: View, texts: Sequence[str]) -> list[Query]:
    """Names are matched by spelling and left out of the vector, where they would drown the rest."""
    texts = [_in_books_script(view, text) for text in texts]
    named = [view.cast.in_text(text) if view.uses("names") else [] for text in texts]
    topics = [_without(text, bearers) for text, bearers in zip(texts, named, strict=True)]
    vectors = view.snapshot.embedder.queries(
        [a if terms_of(a) else b for a, b in zip(topics, texts, strict=True)]
    )
    return [
        Query(
            text,
            bearers,
            (words_of(topic) or ([] if bearers else terms_of(text, common=True)))[:_MOST_WORDS],
            vector,
        )
        for text, bearers, topic, vector in zip(texts, named, topics, vectors, strict=True)
    ]


def _in_books_script(view: View, text: str) -> str:
    """A query typed in traditional characters finds a book in simplified ones, and the other way round."""

    def absent(spelling: str) -> int:
        return sum(not view.snapshot.has_term(each) for each in set(spelling) if has_han(each))

    if view.language != "zh" or not absent(text):
        return text
    return min([text, *(converter(change)(text) for change in ("t2s", "s2t"))], key=absent)


def _without(text: str, bearers: list[Bearer]) -> str:
    names = sorted(
        {name for bearer in bearers for name in (bearer.name, *bearer.names)}, key=lambda n: (-len(n), n)
    )
    for name in names:
        text = re.sub(re.escape(name) + ("" if has_han(name) else r"(?:['’]s)?\b"), " ", text)
    return text


def sentences_of(text: str) -> list[str]:
    return [text[each.start : each.end] for each in split_sentences(text, sentence_ends(language_of(text)))]


def intents_of(text: str) -> list[str]:
    """The questions that a compound one is made of (HM-RAG), or nothing if it is simple."""
    parts = [part for sentence in sentences_of(text) for part in _AND_ASKS.split(sentence) if terms_of(part)]
    return parts[:4] if parts[1:] else []


def clauses_of(text: str) -> list[str]:
    """A brief's separate happenings. A fragment too short to search by stays with the one before."""
    clauses: list[str] = []
    for sentence in sentences_of(text):
        for at, piece in enumerate(re.split(r"[;,；，]| and (?=\w+ \w+)", sentence)):
            if at and min(len(bare(piece)), len(bare(clauses[-1]))) < (4 if has_han(piece) else 11):
                clauses[-1] += " " + piece
            else:
                clauses.append(piece)
    return [clause for clause in clauses if bare(clause)]


def matches(view: View, *terms: str) -> Vectors:
    """For each entry in view, the best BM25 score among these terms."""
    found = np.zeros(len(view.in_view), np.float32)
    for term in terms:
        places, scores = view.snapshot.postings(term)
        found[places] = np.maximum(found[places], scores)
    return np.asarray(found * view.in_view, np.float32)


def word_matches(view: View, word: str) -> Vectors:
    """A Chinese word matches by any pair of its characters, and less well by single ones."""
    if not has_han(word) or len(word) == 1:
        return matches(view, word)
    singly = 0.6 * sum(matches(view, character) for character in word) / len(word)
    return np.asarray(
        np.maximum(matches(view, *(word[at : at + 2] for at in range(len(word) - 1))), singly), np.float32
    )


def name_matches(view: View, bearer: Bearer) -> Vectors:
    """By any of their names so far. A unit is also indexed by its speaker and by whom its pronouns mean."""
    return matches(view, *(" ".join(terms_of(name, common=True)) for name in bearer.names))
