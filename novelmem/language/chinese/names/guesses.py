"""Everything that a string could be the name of, going by its spelling alone."""

from functools import lru_cache

from novelmem.language.chinese.names.landmarks import as_landmark
from novelmem.language.chinese.names.people import as_person
from novelmem.language.chinese.names.spelling import Guess, is_vocabulary

_HOPELESS = -5.5


@lru_cache(1 << 17)
def guesses(text: str) -> tuple[Guess, ...]:
    if is_vocabulary(text):
        return ()
    return tuple(guess for guess in (as_person(text), *as_landmark(text)) if guess and guess.odds > _HOPELESS)
