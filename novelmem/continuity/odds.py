"""How likely two details are to be of one and the same thing."""

import math
from collections.abc import Iterable

from novelmem.continuity.details import NAME, PER, RETOLD, TRAITS, Detail
from novelmem.continuity.odds_weights import WEIGHTS
from novelmem.continuity.sameness import FAR, NEAR, Placed, Sameness

_SLIGHT = 3.0  # nats, so that a sentence of one common word is like no other
_FADING = 0.7  # words come in company, so each further one says less
_SOME = 20  # details of a kind, among which chance likenesses begin to count
_PERIODS = frozenset({"yearly", "monthly", "weekly"})
_CANON = 2.5  # an author writes a note about what will come up again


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
    found |= {sign: min(found[sign], most) for sign, most in (("rivals", 1), ("fellows", 1), ("crowd", 3))}
    return _CANON + sum(WEIGHTS[sign] * strength for sign, strength in found.items())


def comparable(one: Placed, other: Placed) -> bool:
    """The later, and then the earlier."""
    first, second = one.detail, other.detail
    if first.fresh and not first.recalled and not (one.owner and one.owner == other.owner):
        return False
    if first.owned and second.owned and one.owner not in other.words and other.owner not in one.words:
        return False
    aspects = {first.aspect, second.aspect} - {""}
    if aspects == {"each", "total"} or (len(aspects) == 2 and first.kind == "length"):
        return False
    if first.aspect != second.aspect and any(aspect.startswith(PER) for aspect in aspects):
        return False
    if (first.aspect in _PERIODS) != (second.aspect in _PERIODS) and not _is_restated(one, other):
        return False
    if one.head and other.head:
        return one.head == other.head
    if (first.unit and first.unit == second.unit) or first.kind == "gem":
        return True
    if not one.head and not other.head:
        return first.kind != "count"
    bare, headed = (other, one) if one.head else (one, other)
    return bare.words.get(headed.head, 0) >= FAR


def _is_restated(one: Placed, other: Placed) -> bool:
    """A bare sum stands for a yearly one only where more than one word ties them, or a note gives it."""
    words = {word for word, tie in one.words.items() if tie >= FAR and other.words.get(word, 0) >= FAR}
    return bool(other.part.canon) or len(words - {one.detail.unit}) > 1


def signs(sameness: Sameness, later: Placed, earlier: Placed) -> dict[str, float]:
    new, old = later.detail, earlier.detail
    trait = new.kind in TRAITS
    others = sameness.values(earlier).copy()
    told_before = sameness.was_told(later)
    if later.sort == earlier.sort:  # a slip that recurs is no second thing
        others[new.value] = others[new.value] - 1 if told_before or new.value == old.value else 0
    rivals = sum(count > 0 for count in others.values())
    return {
        **_shared(sameness, later, earlier),
        "trait" if trait else "retold" if new.kind in RETOLD else "amount": 1,
        "count": new.kind == "count",
        "duration": new.kind == "duration",
        "death": new.kind == "death",
        "dated": new.kind in ("year", "date"),
        "side": new.kind in ("side", "hand"),
        "hour": new.kind == "hour",
        "length": new.kind == "length",
        "pinned": new.pinned,
        "crowd": math.log(sameness.kinds[new.kind] + _SOME),
        "fellows": math.log(others.total() + 1),
        "close values": new.kind in ("length", "duration") and _ratio(new, old) < 1.3,
        "far apart": _ratio(new, old) > 6,
        "few": new.kind == "count" and float(old.value) <= 4 and float(new.value) <= 4,
        "rough": new.rough or old.rough,
        "exact": _is_exact(new) and _is_exact(old),
        "known before": old.definite,
        "told before": told_before and bool(later.head or new.aspect),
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
        "other owner": bool(later.owner and earlier.owner) and later.owner != earlier.owner,
        "strangers": min(len(_strangers(later, earlier)), 2),
        "old strangers": min(len(_strangers(earlier, later)), 2),
    }


def _shared(sameness: Sameness, later: Placed, earlier: Placed) -> dict[str, float]:
    new, old = later.detail, earlier.detail
    words = later.words.keys() - {later.head, new.unit, old.unit}
    ties = {word: later.words[word] * earlier.words[word] for word in words & earlier.words.keys()}
    weights = {word: sameness.surprise(word) * tie for word, tie in ties.items()}
    # A shared word says most when no third detail of the kind has it.
    sole = [
        weights[word] / max(1, len(sameness.company(new.kind, word)) - 1) ** 0.5
        for word, tie in ties.items()
        if tie >= FAR * FAR
    ]
    own = [word for word in words if later.words[word] >= FAR]
    return {
        "names": _faded(weights[word] for word in ties if word[0] == NAME and word not in sameness.places),
        "places": _faded(weights[word] for word in ties if word in sameness.places),
        "words": _faded(weights[word] for word in ties if word[0] != NAME and ties[word] >= FAR * FAR),
        "setting": _faded(weights[word] for word in ties if later.words[word] < FAR),
        "sole word": max(sole, default=0),
        "second word": sorted(sole)[-2] if sole[1:] else 0,
        "covered": sum(sameness.surprise(word) for word in own if word in ties)
        / (sum(map(sameness.surprise, own)) + _SLIGHT),
        "nothing shared": not sole,
        "likeness": _likeness(sameness, later, earlier),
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


def _ratio(one: Detail, other: Detail) -> float:
    if one.kind in TRAITS or one.kind in RETOLD or one.kind == "date":
        return 1
    low, high = sorted((float(one.value), float(other.value)))
    return high / low if low else 1


def _is_exact(detail: Detail) -> bool:
    """A figure such as 23 is one that somebody counted."""
    return detail.kind == "count" and float(detail.value) > 10 and float(detail.value) % 5 != 0


def _faded(weights: Iterable[float]) -> float:
    return sum(weight * _FADING**n for n, weight in enumerate(sorted(weights, reverse=True)))


def _strangers(one: Placed, other: Placed) -> set[str]:
    """The names close to one detail that are nowhere round the other."""
    return {
        word for word, tie in one.words.items() if tie == NEAR and word.startswith(NAME)
    } - other.words.keys()


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one not in other and other not in one)
