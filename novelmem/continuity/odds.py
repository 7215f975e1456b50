"""How likely two details are to be of one and the same thing."""

import math

from novelmem.continuity.details import NAME, RETOLD, TRAITS, Detail
from novelmem.continuity.sameness import FAR, NEAR, Placed, Sameness

_SLIGHT = 3.0  # nats, so that a sentence of one common word is like no other
_FADING = 0.7  # words come in company, so each further one says less
_CANON = 2.5  # an author writes a note about what will come up again

# A logistic regression, fitted first to which details of unaltered novels agree, and then to planted errors.
WEIGHTS: dict[str, float] = {
    "amount": -3.5,
    "best noun": 0.11,
    "best word": -0.04,
    "count": 0.28,
    "dated": -0.61,
    "death": 1.15,
    "duration": -0.94,
    "exact": 0.66,
    "few": -0.52,
    "has aspect": 0.28,
    "known": 1.6,
    "known before": -0.23,
    "known trait": 3.07,
    "likeness": 1.13,
    "local": 0.4,
    "loose": -1.45,
    "loose trait": -1.15,
    "more words": 0.06,
    "names": 0.17,
    "often told": 0.66,
    "old strangers": -0.36,
    "one head": -1.26,
    "other aspect": -0.47,
    "other qualifier": 0.02,
    "other unit": -1.41,
    "places": 0.43,
    "rare head": 0.11,
    "recalled": 1.84,
    "retold": -2.71,
    "rivals": -0.68,
    "rough": -0.86,
    "same aspect": 1.16,
    "same chapter": -1.02,
    "same owner": -0.1,
    "same person": 0.7,
    "same qualifier": 0.83,
    "scarce": 0.73,
    "side": -0.46,
    "sole word": 0.29,
    "strangers": -0.21,
    "told before": -1.21,
    "trait": -4.15,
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
    told_before = sameness.was_told(later)
    if later.sort == earlier.sort:  # a slip that recurs is no second thing
        others[new.value] = others[new.value] - 1 if told_before or new.value == old.value else 0
    rivals = sum(count > 0 for count in others.values())
    named = later.head.startswith(NAME)
    return {
        **_shared(sameness, later, earlier),
        "trait" if trait else "retold" if new.kind in RETOLD else "amount": 1,
        "count": new.kind == "count",
        "duration": new.kind == "duration",
        "side": new.kind in ("side", "hand"),
        "death": new.kind == "death",
        "dated": new.kind in ("year", "date"),
        "rare head": sameness.surprise(later.head) if headed and not named else 0,
        "few": new.kind == "count" and float(old.value) <= 4 and float(new.value) <= 4,
        "rough": new.rough or old.rough,
        "exact": _is_exact(new) and _is_exact(old),
        "scarce": not later.head and others.total() <= 2,
        "known before": old.definite,
        "told before": told_before and bool(later.head or new.aspect),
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
    sole = thing = 0.0
    for word in later.words.keys() & earlier.words.keys() - own:
        weight = sameness.surprise(word) * later.words[word] * earlier.words[word]
        (places if word in sameness.places else names if word.startswith(NAME) else words).append(weight)
        if not word.startswith(NAME) and sameness.is_thing(word):
            thing = max(thing, weight)
        if later.words[word] * earlier.words[word] > 0.6:
            sole = max(sole, weight / max(1, sameness.company(later.detail.kind, word) - 1) ** 0.5)
    words.sort(reverse=True)
    return {
        "best word": sum(words[:1]),
        "more words": _faded(words[1:]),
        "names": _faded(names),
        "places": _faded(places),
        "sole word": sole,
        "likeness": _likeness(sameness, later, earlier),
        "best noun": thing,
    }


def _likeness(sameness: Sameness, one: Placed, other: Placed) -> float:
    """How much of what is close to either detail is in the other's sentence too."""
    shares = []
    for this, that in ((one, other), (other, one)):
        own = {this.head, this.detail.unit}
        near = {
            word: sameness.surprise(word)
            for word, tie in this.words.items()
            if tie == NEAR and word not in own
        }
        shared = sum(weight for word, weight in near.items() if that.words.get(word, 0) >= FAR)
        shares.append(shared / (sum(near.values()) + _SLIGHT))
    return sum(shares)


def _is_exact(detail: Detail) -> bool:
    """A figure such as 23 is one that somebody counted."""
    return detail.kind == "count" and float(detail.value) > 10 and float(detail.value) % 5 != 0


def _faded(weights: list[float]) -> float:
    return sum(weight * _FADING**n for n, weight in enumerate(sorted(weights, reverse=True)))


def _strangers(one: Placed, other: Placed) -> int:
    """The names close to one detail that are nowhere round the other."""
    return sum(
        tie == NEAR and word.startswith(NAME) and word not in other.words for word, tie in one.words.items()
    )


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one not in other and other not in one)
