"""How likely two details are to be of one and the same thing."""

import math

from novelmem.continuity.details import NAME, RETOLD, TRAITS, Detail
from novelmem.continuity.sameness import FAR, NEAR, Placed, Sameness

_SLIGHT = 3.0  # nats, so that a sentence of one common word is like no other
_FADING = 0.7  # words come in company, so each further one says less
_CANON = 2.5  # an author writes a note about what will come up again

# A logistic regression, fitted first to which details of unaltered novels agree, and then to planted errors.
WEIGHTS: dict[str, float] = {
    "amount": -3.03,
    "count": 0.09,
    "dated": -0.75,
    "death": 1.31,
    "duration": -0.57,
    "exact": 0.64,
    "few": -1.12,
    "has aspect": 0.54,
    "known": 1.3,
    "known before": -0.24,
    "known trait": 2.57,
    "likeness": 2.0,
    "local": 0.44,
    "loose": -1.29,
    "loose trait": -1.29,
    "names": 0.22,
    "often told": 0.45,
    "old strangers": -0.24,
    "one head": -0.7,
    "other aspect": -0.64,
    "other owner": -0.15,
    "other qualifier": 0.43,
    "other unit": -1.76,
    "places": 0.3,
    "rare head": 0.09,
    "recalled": 1.4,
    "retold": -2.67,
    "rivals": -1.16,
    "rough": -0.69,
    "same aspect": 1.4,
    "same chapter": -0.78,
    "same person": 0.73,
    "same qualifier": 1.79,
    "scarce": 0.11,
    "sole word": 0.25,
    "strangers": -0.16,
    "told before": -1.14,
    "trait": -3.91,
}


def odds(sameness: Sameness, later: Placed, earlier: Placed) -> float:
    """As a logarithm."""
    if not comparable(later, earlier):
        return -math.inf
    found = signs(sameness, later, earlier)
    if not earlier.part.canon:
        return sum(WEIGHTS[sign] * strength for sign, strength in found.items())
    # A note's figure holds only for what the note speaks of, however many others the book has.
    subject = filter(sameness.is_telling, earlier.words.keys() - {earlier.head, earlier.detail.unit})
    if "amount" in found and not found["likeness"] and any(subject):
        return -math.inf
    found["rivals"] = min(found["rivals"], 1)
    return _CANON + sum(WEIGHTS[sign] * strength for sign, strength in found.items())


def comparable(one: Placed, other: Placed) -> bool:
    """The later, and then the earlier."""
    first, second = one.detail, other.detail
    if first.fresh and not (one.owner and one.owner == other.owner):
        return False
    if first.owned and second.owned and one.owner not in other.words and other.owner not in one.words:
        return False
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
        "other owner": bool(later.owner and earlier.owner) and later.owner != earlier.owner,
        "strangers": min(len(_strangers(later, earlier)), 2),
        "old strangers": min(len(_strangers(earlier, later)), 2),
    }


def _shared(sameness: Sameness, later: Placed, earlier: Placed) -> dict[str, float]:
    names: list[float] = []
    places: list[float] = []
    sole = 0.0  # a shared word says most when no third detail of the kind has it
    for word in later.words.keys() & earlier.words.keys() - {
        later.head,
        later.detail.unit,
        earlier.detail.unit,
    }:
        tie = later.words[word] * earlier.words[word]
        weight = sameness.surprise(word) * tie
        if word.startswith(NAME):
            (places if word in sameness.places else names).append(weight)
        if tie >= FAR * FAR:
            sole = max(sole, weight / max(1, sameness.company(later.detail.kind, word) - 1) ** 0.5)
    likeness = _likeness(sameness, later, earlier)
    return {"names": _faded(names), "places": _faded(places), "sole word": sole, "likeness": likeness}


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


def _strangers(one: Placed, other: Placed) -> set[str]:
    """The names close to one detail that are nowhere round the other."""
    return {
        word for word, tie in one.words.items() if tie == NEAR and word.startswith(NAME)
    } - other.words.keys()


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one not in other and other not in one)
