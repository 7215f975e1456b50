"""Decides which candidates are names, and of what."""

from collections import Counter
from collections.abc import Mapping

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence, Usage
from novelmem.language.english.names.forms import form_of
from novelmem.reading.records import Gender, NameKind

_WEIGHTS: dict[NameKind, dict[str, float]] = {
    "person": {
        "speaks": 3,
        "acts": 2,
        "has": 2,
        "male": 2,
        "female": 2,
        "addressed": 1,
        "with": 0.7,
        "owns": 0.7,
    }
    | {"subject": 0.4, "object": 0.2, "he": 0.4, "she": 0.4},
    "place": {"place": 3, "within": 1.5, "towards": 1},
    "group": {"group": 3},
    "thing": {"thing": 3},
}
_LEADING_HEADS = frozenset(
    {"mount", "lake", "fort", "port", "cape", "castle", "house", "clan", "river", "isle", "villa", "hotel"}
)


def kinds_of(evidence: Evidence) -> dict[str, NameKind]:
    usage = evidence.usage
    sure = {name: kind for name, used in usage.items() if (kind := _kind(name, used.cues))}
    parts = {
        word
        for name, kind in sure.items()
        if kind == "person"
        for word in form_of(name).words
        if not usage[name].cues["the"]
    }
    surnames = {
        form.words[-1]
        for name, kind in sure.items()
        if kind == "person" and (form := form_of(name)).words and (form.titles or form.words[1:])
    }
    titled = {form_of(name).words for name, kind in sure.items() if kind == "person" and form_of(name).titles}
    kinds: dict[str, NameKind] = {}
    for name, used in usage.items():
        kind = (
            "group"
            if _is_family(name, used, parts, surnames)
            else sure.get(name) or _kind_by_parts(name, used, parts)
        )
        if kind in ("place", "thing") and _is_outvoted(name, used, titled):
            kind = "person"
        if kind:
            kinds[name] = kind
    for alias in evidence.aliases:
        for known, new in ((alias.name, alias.other), (alias.other, alias.name)):
            if (
                known in kinds
                and new in usage
                and new not in sure
                and form_of(new).words
                and new.lower() not in lexicon.NOT_ALONE
            ):
                kinds[new] = kinds[known]
    return kinds


def gender_of(name: str, cues: Mapping[str, int]) -> Gender:
    """A title settles it. Otherwise pronouns, nouns such as `his sister`, and the given name vote."""
    form = form_of(name)
    if form.gender != "unknown" and not (
        form.titles[0].word == "master" and cues.get("she", 0) > cues.get("he", 0)
    ):
        return form.gender
    female = cues.get("she", 0) + 2.0 * cues.get("female", 0)
    male = cues.get("he", 0) + 2.0 * cues.get("male", 0)
    if form.words and (not form.titles or form.words[1:] or form.titles[-1].standing == "kin"):
        custom = lexicon.GIVEN_NAMES.get(form.words[0])
        female += 2.5 * (custom == "female")
        male += 2.5 * (custom == "male")
    margin = 2 if female + male < 20 else 1.4
    return "female" if female > margin * male else "male" if male > margin * female else "unknown"


def _kind(name: str, cues: Counter[str]) -> NameKind | None:
    form, lower = form_of(name), name.lower()
    if lower in lexicon.NOT_ALONE or lower.removesuffix("s") in lexicon.NOT_ALONE:
        return "person" if cues["speaks"] >= 2 and cues["the"] + cues["counted"] == 0 else None
    if not form.words:
        return "person" if _is_known_by_title(name, cues) else None
    if not _is_capitalised_as_name(name, cues):
        return None
    scores = {
        kind: sum(weight * cues[cue] for cue, weight in weights.items()) for kind, weights in _WEIGHTS.items()
    }
    _weigh_articles(name, cues, scores)
    _weigh_spelling(name, cues, scores)
    kind = max(scores, key=lambda kind: scores[kind])
    ordinary = all(map(lexicon.is_common, name.split())) and form.words[0] not in lexicon.GIVEN_NAMES
    needed = 2 if ordinary else 0.7
    return kind if scores[kind] >= max(needed, 0.06 * cues["uses"]) else None


def _is_known_by_title(name: str, cues: Counter[str]) -> bool:
    """The Queen or Mom, where the narrator calls a character that."""
    return (
        cues["inside"] >= 2
        and cues["speaks"] >= 2
        and cues["uses"] - cues["quoted"] >= 3
        and name.lower() not in ("mr", "mrs", "miss", "sir")
    )


def _is_capitalised_as_name(name: str, cues: Counter[str]) -> bool:
    if " " in name:
        return True
    personal = cues["speaks"] + cues["acts"] + cues["has"]
    if lexicon.is_common(name) or cues["lower"]:
        if not cues["inside"]:
            given = name.lower() in lexicon.GIVEN_NAMES
            return personal >= (1 if given and (cues["speaks"] or not cues["lower"]) else 2) and (
                given or (cues["speaks"] > 0 and not cues["lower"])
            )
        if name.lower() in lexicon.HEADS:
            return personal > cues["the"] / 2
        return (
            personal > 0 or cues["thing"] + cues["place"] > 0 or cues["inside"] >= max(2, cues["lower"] / 2)
        )
    if cues["inside"]:
        return True
    return (
        personal > 0
        or cues["subject"] + cues["owns"] >= (1 if name.lower() in lexicon.GIVEN_NAMES else 2)
        or cues["he"] + cues["she"] + cues["place"] + cues["thing"] > 0
    )


def _weigh_articles(name: str, cues: Counter[str], scores: dict[NameKind, float]) -> None:
    uses, determined = cues["uses"], cues["the"] + cues["counted"] + cues["owned"]
    if determined * 2 < uses:
        if cues["italic"] * 2 > uses and not cues["speaks"]:
            scores["thing"] += cues["italic"]
        return
    # What takes an article is a person only if it speaks or behaves as one.
    scores["person"] = (
        3 * cues["speaks"] + cues["acts"] + cues["has"]
        if cues["speaks"] or cues["acts"] + cues["has"] > uses / 5
        else 0
    )
    if cues["counted"] * 4 > uses or cues["qualifies"] * 2 > uses:
        scores["person"] = scores["person"] if cues["speaks"] * 10 > uses else 0
        return
    scores["thing"] += 2 * cues["italic"]
    if cues["the"] >= 2:
        plural = name.endswith("s") and not name.endswith(("ss", "us", "is"))
        scores["group" if plural else "thing"] += 0.5 * cues["the"]


def _weigh_spelling(name: str, cues: Counter[str], scores: dict[NameKind, float]) -> None:
    form, uses = form_of(name), cues["uses"]
    words = name.lower().split()
    head = words[words.index("of") - 1] if "of" in words else words[-1]
    if head not in lexicon.HEADS and words[0] in _LEADING_HEADS:
        head = "clan" if words[0] == "house" else words[0]
    headed = head in lexicon.HEADS and len(words) > 1
    if name.lower() in lexicon.WORLD_PLACES:
        scores["place"] += 2 + uses / 2
    elif form.titles and form.titles[0].standing == "saint":
        scores["place"] += 1 + uses * headed
    elif (
        form.titles
        and (len(form.words) == 1 or not headed)
        and words[0] not in lexicon.HEADS.keys() - lexicon.TITLE_MODIFIERS
    ):
        scores["person"] += 3 + 2 * uses
    elif headed and not _has_head_as_surname(words, cues):
        scores[lexicon.HEADS[head]] += 2 + uses * (1.5 if cues["the"] else 0.5)
    elif cues["the"] * 2 < uses and cues["inside"]:
        given = form.words[0] in lexicon.GIVEN_NAMES and not (len(words) == 1 and lexicon.is_common(name))
        scores["person"] += 1.0 * given + 0.7 * (len(words) > 1 and not any(map(lexicon.is_common, words)))
    if form.titles and form.titles[0].standing in ("mr", "mrs", "miss"):
        scores["person"] += 3 + 2 * uses


def _has_head_as_surname(words: list[str], cues: Counter[str]) -> bool:
    """Ada Hill and Tom Bell, but not Victoria Street."""
    given = words[0] in lexicon.GIVEN_NAMES and not lexicon.is_common(words[0])
    return given and words[-1] in lexicon.HEADS_AS_SURNAMES and cues["the"] * 2 <= cues["uses"]


def _is_family(name: str, used: Usage, parts: set[str], surnames: set[str]) -> bool:
    """The Hales, where there is a Mr Hale."""
    last = lexicon.plain(name.rpartition(" ")[2])
    plural = last.endswith("s") and (last[:-1] in surnames or (last.endswith("es") and last[:-2] in surnames))
    return (
        plural
        and (used.cues["the"] + used.cues["counted"] > 0 or last not in parts)
        and not used.cues["speaks"]
        and not lexicon.is_common(last)
        and name.lower() not in lexicon.WORLD_PLACES
    )


def _is_outvoted(name: str, used: Usage, titled: set[tuple[str, ...]]) -> bool:
    """Where there is a Mr Hale, `the Hale kitchen` doesn't make Hale a thing."""
    cues = used.cues
    return form_of(name).words in titled and cues["within"] + cues["italic"] + cues["thing"] < max(
        2, used.uses / 5
    )


def _kind_by_parts(name: str, used: Usage, parts: set[str]) -> NameKind | None:
    """A name that shows nothing by itself is a person's if its words are."""
    words, cues = form_of(name).words, used.cues
    if not words or name.lower() in lexicon.NOT_ALONE or cues["the"] + cues["counted"] > used.uses / 2:
        return None
    if (
        len(words) == 1
        and lexicon.is_common(name)
        and not (cues["inside"] or cues["acts"] + cues["speaks"] + cues["has"])
    ):
        return None
    return (
        "person"
        if parts.issuperset(words) or (words[-1] in parts and not lexicon.is_common(words[0]))
        else None
    )
