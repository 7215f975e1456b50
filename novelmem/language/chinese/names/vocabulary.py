"""The word lists about names. Each line of their files is `label: words`."""

import re
from collections import defaultdict
from collections.abc import Iterable

from novelmem.language.wordlists import word_list
from novelmem.reading.records import Gender


class Phrases(set[str]):
    """A set of words that can be looked for on either side of an offset, longest first."""

    def __init__(self, *lists: Iterable[str]) -> None:
        super().__init__(word for words in lists for word in words)
        self._by_first: dict[str, list[str]] = defaultdict(list)
        self._by_last: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self, key=lambda word: (-len(word), word)):
            self._by_first[word[0]].append(word)
            self._by_last[word[-1]].append(word)

    def starting(self, text: str, start: int) -> str:
        for word in self._by_first.get(text[start : start + 1], ()):
            if text.startswith(word, start):
                return word
        return ""

    def all_starting(self, text: str, start: int) -> list[str]:
        return [word for word in self._by_first.get(text[start], ()) if text.startswith(word, start)]

    def ending(self, text: str, end: int) -> str:
        for word in self._by_last.get(text[end - 1 : end], ()):
            if text.endswith(word, 0, end):
                return word
        return ""

    @property
    def pattern(self) -> str:
        """Grouped by first character and guarded by a class, which makes a miss cheap."""
        branches = (
            f"{re.escape(first)}(?:{'|'.join(re.escape(word[1:]) for word in words)})"
            for first, words in self._by_first.items()
        )
        return f"(?:(?=[{re.escape(''.join(self._by_first))}])(?:{'|'.join(branches)}))"


def _labelled(file: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = defaultdict(list)
    for line in word_list("chinese", f"names/{file}"):
        label, words = line.split(": ")
        lists[label] += words.split()
    return dict(lists)


CHARACTERS = {label: "".join(rows) for label, rows in _labelled("characters").items()}
CUES = {label: Phrases(words) for label, words in _labelled("cues").items()}
ENDINGS = {label: Phrases(words) for label, words in _labelled("endings").items()}
AFTER_SURNAME = ENDINGS["clan"] | ENDINGS["army"] | ENDINGS["seat"]
SURNAME_GRADE = {surname: grade for grade, surnames in _labelled("surnames").items() for surname in surnames}
SURNAMES = Phrases(SURNAME_GRADE)
NEVER = frozenset(CHARACTERS["never"])

_TITLES = _labelled("titles")
TITLES = Phrases(_TITLES["male"], _TITLES["female"], _TITLES["either"])
STYLES = Phrases(_TITLES["style"])
UNLINKABLE_TITLES = Phrases(_TITLES["unlinkable"])
SENIOR_TITLES = Phrases(_TITLES["senior"])
BEINGS = Phrases(_TITLES.pop("being"))
PERSON_NOUNS = Phrases(word for words in _TITLES.values() for word in words if len(word) > 1)
GENDER_OF: dict[str, Gender] = {}
GENDER_OF.update(dict.fromkeys(_TITLES["male"] + _TITLES["man"], "male"))
GENDER_OF.update(dict.fromkeys(_TITLES["female"] + _TITLES["woman"], "female"))
WIVES = ("太太", "夫人")  # after a foreign surname, which alone means the husband
