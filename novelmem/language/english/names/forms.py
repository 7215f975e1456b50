"""The parts of a person's name."""

import re
from dataclasses import dataclass
from functools import lru_cache

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.lexicon import Title
from novelmem.reading.records import Gender

_GENERATION = re.compile(r"jr|sr|junior|senior|[ivx]{2,5}")
_PET_ENDING = re.compile(r"(?:ie|ey|y|e|s)$")


@dataclass(frozen=True, slots=True)
class Form:
    titles: tuple[Title, ...]
    words: tuple[str, ...]  # plain, and without particles
    generation: str  # Jr, III

    @property
    def gender(self) -> Gender:
        """As far as the titles show it."""
        return next((title.gender for title in self.titles if title.gender != "unknown"), "unknown")

    @property
    def is_wifes(self) -> bool:
        """Mrs John Hale, who isn't John Hale."""
        married = any(title.standing == "mrs" for title in self.titles)
        return married and len(self.words) > 1 and lexicon.GIVEN_NAMES.get(self.words[0]) == "male"


@lru_cache(maxsize=1 << 16)
def form_of(name: str) -> Form:
    words = name.replace(".", ". ").split()
    titles: list[Title] = []
    first = 0
    for place, word in enumerate(words):
        title = (
            lexicon.TITLES["mr"] if word == "M." and len(words) > 1 and not place else lexicon.title_of(word)
        )
        # After one title, a last word is a surname: Miss King.
        if title and not (
            titles and place == len(words) - 1 and titles[-1].standing in ("mr", "mrs", "miss")
        ):
            titles.append(title)
            first = place + 1
        elif word.lower() not in lexicon.TITLE_MODIFIERS:
            break
    rest = [lexicon.plain(word.strip("\"'“”‘’")) for word in words[first:]]
    if rest[:1] != ["of"]:
        rest = [
            word for word in rest[:-1] if word not in lexicon.PARTICLES or (word == "ben" and word == rest[0])
        ] + rest[-1:]
    generation = rest.pop() if len(rest) > 1 and _GENERATION.fullmatch(rest[-1]) else ""
    return Form(tuple(titles), tuple(rest), generation)


@lru_cache(maxsize=1 << 16)
def pet_stem(word: str) -> str:
    """Tommy and Tom give `tom`."""
    stem = _PET_ENDING.sub("", word)
    if len(stem) < 3:
        return word
    return stem[:-1] if stem[-1] == stem[-2] and len(stem) > 3 else stem


def is_pet_form(short: str, given: str) -> bool:
    """Whether the spelling or custom lets `short` be a familiar form of `given`."""
    short, given = lexicon.plain(short), lexicon.plain(given)
    if short == given or len(short) < 2:
        return False
    if short in lexicon.PET_FORMS.get(given, ()):
        return True
    if given.startswith(short):
        # Julian and Juliana, or Ilsen and Ilsens, are two names.
        return len(short) > 2 and (
            len(given) > len(short) + 2
            or (len(given) > len(short) + 1 and len(short) < 5)
            or (pet_stem(given) == short and given[-1] != "s")
        )
    stem = pet_stem(short)
    return stem != short and short[-1] != "s" and short not in lexicon.PET_FORMS and given.startswith(stem)
