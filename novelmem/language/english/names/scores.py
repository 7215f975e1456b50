"""How much a name's uses and spelling speak for each kind of bearer."""

from collections import Counter

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.forms import form_of
from novelmem.reading.records import NameKind

Scores = dict[NameKind, float]

_WEIGHTS: dict[str, tuple[NameKind, float]] = {
    "speaks": ("person", 3),
    "named": ("person", 2),
    "acts": ("person", 2),
    "has": ("person", 2),
    "male": ("person", 2),
    "female": ("person", 2),
    "with": ("person", 0.7),
    "owns": ("person", 0.7),
    "addressed": ("person", 0.7),
    "subject": ("person", 0.4),
    "he": ("person", 0.4),
    "she": ("person", 0.4),
    "object": ("person", 0.2),
    "place": ("place", 3),
    "within": ("place", 1.5),
    "within_the": ("place", 1.3),
    "towards": ("place", 1),
    "upon": ("place", 0.25),
    "group": ("group", 3),
    "thing": ("thing", 3),
}


def behaviour(cues: Counter[str]) -> int:
    """The uses that fit only a person."""
    return sum(cues[cue] for cue in ("speaks", "named", "acts", "has", "male", "female"))


def scores_of(name: str, cues: Counter[str]) -> Scores:
    scores: Scores = {"person": 0, "place": 0, "group": 0, "thing": 0}
    for cue, count in cues.items():
        if weight := _WEIGHTS.get(cue):
            scores[weight[0]] += weight[1] * count
    if (
        lexicon.is_ordinary(name)
        and behaviour(cues) < 2
        and not cues["speaks"] + cues["addressed"] + cues["named"]
    ):
        if _is_plural(name) and cues["subject"] > 2:
            scores["group"], scores["person"] = scores["person"], 0
        elif not cues["with"] or cues["inside"] < 3 * cues["lower"]:
            scores["person"] /= 4  # Love and Truth are subjects too
    located = cues["place"] + cues["within"] + cues["within_the"] + cues["towards"]
    if not located and (name.lower() in lexicon.GIVEN_NAMES or cues["uses"] > max(6, 2 * cues["upon"])):
        scores["place"] = 0  # anything can follow `to` or `of`
    if (cues["the"] + cues["counted"] + cues["owned"]) * 5 >= cues["uses"] * 2:
        _weigh_article(name, cues, scores)
    else:
        _weigh_bare(name, cues, scores)
    _weigh_spelling(name, cues, scores)
    return scores


def _is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us", "is"))


def _weigh_article(name: str, cues: Counter[str], scores: Scores) -> None:
    """What takes an article is a person only if it behaves as one, and is one of a kind."""
    uses = cues["uses"]
    generic = cues["counted"] * 4 > uses or cues["qualifies"] * 2 >= uses
    personal = cues["speaks"] * 10 > uses or (
        not generic and (cues["speaks"] or behaviour(cues) > max(1, uses / 5))
    )
    scores["person"] = 2 * cues["speaks"] + behaviour(cues) if personal else 0
    if generic or (personal and cues["speaks"] > cues["italic"] + cues["thing"]):
        return
    scores["thing"] += 2 * cues["italic"]
    plural = _is_plural(name)
    if cues["the"] >= 2 and (plural or cues["subject"] + cues["owns"] + cues["acts"] or " " in name):
        scores["group" if plural else "thing"] += 0.4 * cues["the"]


def _weigh_bare(name: str, cues: Counter[str], scores: Scores) -> None:
    words = name.split()
    if words[0].endswith("."):
        scores["person"] += 1  # initials
    elif cues["italic"] * 2 > cues["uses"] and not cues["speaks"]:
        scores["thing"] += cues["italic"]
    given = form_of(name).words[0] in lexicon.GIVEN_NAMES
    common = [lexicon.is_common(word) for word in words]
    if len(words) > 1:
        invented = not any(common) and cues["inside"] + cues["subject"] > 0
        scores["person"] += (given and not (all(common) and _is_plural(name))) + 0.7 * invented
        scores["person"] += 0.3 * (not common[0] and cues["subject"] > 0)
    elif not common[0]:
        # Within three uses a place nearly always follows a preposition.
        unplaced = not scores["place"] + cues["qualifies"]
        scores["person"] += 0.5 * given + 0.7 * (
            unplaced and (cues["inside"] >= 3 or cues["subject"] > lexicon.looks_derived(name))
        )
        scores["place"] += 0.5 * (scores["place"] > 0 and not given and name.endswith(lexicon.PLACE_ENDINGS))


def _weigh_spelling(name: str, cues: Counter[str], scores: Scores) -> None:
    form, uses = form_of(name), cues["uses"]
    words = name.lower().split()
    head = _head(words, cues)
    standing = form.titles[0].standing if form.titles else ""
    if name.lower() in lexicon.WORLD_PLACES:
        scores["place"] += 2 + uses / 2
    elif standing == "saint":
        scores["place"] += uses if head else 0
        scores["person"] *= behaviour(cues) > 0  # most saints in a novel are churches and towns
    elif standing in ("mr", "mrs", "miss") or (
        standing and not (head and (form.words[1:] or words[-1] not in lexicon.HEADS_AS_SURNAMES))
    ):
        scores["person"] += 3 + 2 * uses
    elif head:
        scores[head] += 2 + uses * (1.5 if cues["the"] else 0.6)


def _head(words: list[str], cues: Counter[str]) -> NameKind | None:
    """The kind that a noun in the name gives it: Mill Road, Order of the Dawn, Lake Ilse."""
    if len(words) < 2:
        return None
    noun = words[words.index("of") - 1] if "of" in words else words[-1]
    if noun not in lexicon.HEADS:
        return lexicon.LEADING_HEADS.get(words[0])
    if noun == "house" and "of" in words and not cues["within"] + cues["within_the"]:
        return "group"
    given = words[0] in lexicon.GIVEN_NAMES and not lexicon.is_common(words[0])
    surname = given and noun in lexicon.HEADS_AS_SURNAMES and cues["the"] * 2 <= cues["uses"]
    return None if surname else lexicon.HEADS[noun]
