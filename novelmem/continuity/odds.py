"""How likely two details are to be of one and the same thing."""

import math

from novelmem.continuity.details import NAME, RETOLD, TRAITS
from novelmem.continuity.sameness import NEAR, Placed, Sameness

_FADING = 0.7  # words come in company, so each further one says less
_CANON = 2.5  # an author writes a note about what will come up again

# A logistic regression, fitted first to which details of unaltered novels agree, and then to planted errors.
WEIGHTS: dict[str, float] = {
    "amount": -4.43,
    "best word": 0.08,
    "count": -0.38,
    "dated": -0.25,
    "duration": -0.55,
    "few": 0.59,
    "has aspect": 1.36,
    "known": 1.83,
    "known trait": 3.26,
    "local": 0.33,
    "loose": -1.71,
    "loose trait": -1.84,
    "more words": 0.03,
    "names": 0.22,
    "often told": 0.47,
    "old strangers": -0.33,
    "one head": -1.34,
    "other aspect": -0.6,
    "other qualifier": 0.2,
    "other unit": -1.75,
    "places": 0.39,
    "rare head": 0.24,
    "recalled": 1.17,
    "retold": -3.33,
    "rivals": -0.88,
    "rough": -1.13,
    "same aspect": 1.34,
    "same chapter": -1.31,
    "same owner": 0.61,
    "same person": -0.07,
    "same qualifier": 0.87,
    "side": 0.9,
    "sole word": 0.34,
    "strangers": 0.04,
    "trait": -4.68,
}


def odds(sameness: Sameness, later: Placed, earlier: Placed) -> float:
    """As a logarithm."""
    if not comparable(later, earlier):
        return -math.inf
    weighed = (WEIGHTS[sign] * strength for sign, strength in signs(sameness, later, earlier).items())
    return sum(weighed) + _CANON * earlier.part.canon


def comparable(one: Placed, other: Placed) -> bool:
    first, second = one.detail, other.detail
    if first.aspect and second.aspect and first.aspect != second.aspect and first.kind == "length":
        return False
    if one.head and other.head:
        return one.head == other.head
    if (first.unit and first.unit == second.unit) or first.kind == "gem":
        return True
    if not one.head and not other.head:
        return first.kind != "count"
    bare, headed = (other, one) if one.head else (one, other)
    return headed.head in bare.words


def signs(sameness: Sameness, later: Placed, earlier: Placed) -> dict[str, float]:
    new, old = later.detail, earlier.detail
    trait, headed = new.kind in TRAITS, bool(later.head and earlier.head)
    others = sameness.values(earlier).copy()
    others[new.value] -= later.sort == earlier.sort
    rivals = sum(count > 0 for count in others.values())
    named = later.head.startswith(NAME)
    return {
        **_shared(sameness, later, earlier),
        "trait" if trait else "retold" if new.kind in RETOLD else "amount": 1,
        "count": new.kind == "count",
        "duration": new.kind == "duration",
        "side": new.kind in ("side", "hand"),
        "dated": new.kind in ("year", "date"),
        "rare head": sameness.surprise(later.head) if headed and not named else 0,
        "few": new.kind == "count" and float(old.value) <= 4 and float(new.value) <= 4,
        "rough": new.rough or old.rough,
        "same person": headed and named,
        "one head": bool(later.head) != bool(earlier.head),
        "rivals": math.log(rivals),
        "often told": math.log(others[old.value]) if rivals == 1 else 0,
        "known trait" if trait else "known": new.definite,
        "recalled": new.recalled,
        "loose trait" if trait else "loose": new.loose or old.loose,
        "local": new.local,
        "same chapter": later.part is earlier.part,
        "has aspect": bool(new.aspect or old.aspect),
        "same aspect": bool(new.aspect) and new.aspect == old.aspect,
        "other aspect": _differ(new.aspect, old.aspect),
        "other unit": _differ(new.unit, old.unit),
        "same qualifier": bool(new.qualifier) and new.qualifier == old.qualifier,
        "other qualifier": _differ(new.qualifier, old.qualifier),
        "same owner": bool(new.owner) and sameness.who(new.owner) == sameness.who(old.owner),
        "strangers": min(_strangers(later, earlier), 2),
        "old strangers": min(_strangers(earlier, later), 2),
    }


def _shared(sameness: Sameness, later: Placed, earlier: Placed) -> dict[str, float]:
    own = {later.head, later.detail.unit, earlier.detail.unit}
    words: list[float] = []
    names: list[float] = []
    places: list[float] = []
    sole = 0.0
    for word in later.words.keys() & earlier.words.keys() - own:
        weight = sameness.surprise(word) * later.words[word] * earlier.words[word]
        (places if word in sameness.places else names if word.startswith(NAME) else words).append(weight)
        if later.words[word] * earlier.words[word] > 0.6:
            sole = max(sole, weight / max(1, sameness.company(later.detail.kind, word) - 1) ** 0.5)
    words.sort(reverse=True)
    return {
        "best word": sum(words[:1]),
        "more words": _faded(words[1:]),
        "names": _faded(names),
        "places": _faded(places),
        "sole word": sole,
    }


def _faded(weights: list[float]) -> float:
    return sum(weight * _FADING**n for n, weight in enumerate(sorted(weights, reverse=True)))


def _strangers(one: Placed, other: Placed) -> int:
    """The names close to one detail that are nowhere round the other."""
    return sum(
        tie == NEAR and word.startswith(NAME) and word not in other.words for word, tie in one.words.items()
    )


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one not in other and other not in one)
