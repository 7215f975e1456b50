"""How common each word is in the book. Rare words that two sentences share show that they mean one thing."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache
from importlib import import_module

from novelmem.continuity.story import Observer, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

# A draft asks after a few words, and a whole book after so many that adding up every word is quicker.
_ASKED_SINGLY = 400


@cache
def _splitter(language: str) -> Callable[[str], list[str]]:
    return import_module(f"novelmem.language.{PACKAGES[language]}.slips.stems").content_words  # type: ignore[no-any-return]


def content_words(text: str, language: str) -> list[str]:
    """In text order, without function words: English stems in lower case, or simplified Chinese words."""
    return _splitter(language)(text)


def _counts(leaf: Leaf) -> dict[str, int]:
    return dict(Counter(content_words(leaf.page.text, leaf.language)))


WORDS = Observer("vocabulary", dict[str, int], _counts)


class Vocabulary:
    """Its words are as `content_words` gives them."""

    def __init__(self, leaves: list[dict[str, int]]) -> None:
        self._leaves = leaves
        self._counts: Counter[str] = Counter()
        self._whole = False
        self.size = sum(sum(leaf.values()) for leaf in leaves)

    def count(self, word: str) -> int:
        if not self._whole and word not in self._counts:
            if len(self._counts) < _ASKED_SINGLY:
                self._counts[word] = sum(leaf.get(word, 0) for leaf in self._leaves)
            else:
                self._counts, self._whole = Counter(), True
                for leaf in self._leaves:
                    self._counts.update(leaf)
        return self._counts[word]

    def rarity(self, word: str) -> float:
        """From 0, for a word that makes up the whole book, to 1, for one that it has once or never."""
        return 1 - math.log(max(self.count(word), 1)) / math.log(self.size + 2)


def vocabulary(story: Story) -> Vocabulary:
    """A rule that calls this lists `WORDS` among its observers."""
    return Vocabulary([seen for _, seen in story.seen(WORDS)])
