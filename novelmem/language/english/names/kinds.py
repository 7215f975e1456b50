"""Decides which candidates are names, and of what."""

from collections import Counter
from collections.abc import Mapping

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence, Usage
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.scores import behaviour, scores_of
from novelmem.reading.records import NameKind


def kinds_of(evidence: Evidence) -> dict[str, NameKind]:
    cues = {
        name: used.cues
        for name, used in evidence.usage.items()
        if not _names_nobody(name, used.cues) and not _is_one_of_many(name, evidence.usage)
    }
    alone = {name: kind for name in cues if (kind := _kind_alone(name, cues[name]))}
    people = _People({name: cues[name] for name, kind in alone.items() if kind == "person"})
    kinds = {name: kind for name in cues if (kind := people.revise(name, cues[name], alone.get(name)))}
    for alias in evidence.aliases:
        for known, new in ((alias.name, alias.other), (alias.other, alias.name)):
            if (
                known in kinds
                and new in cues
                and form_of(new).words
                and (new not in kinds or _is_guess(new, cues[new], kinds[new]))
            ):
                kinds[new] = kinds[known]
    return kinds


def _names_nobody(name: str, cues: Counter[str]) -> bool:
    lower = lexicon.plain(name)
    if lower in lexicon.NOT_ALONE or lower.removesuffix("s") in lexicon.NOT_ALONE:
        return cues["speaks"] < 2 or cues["the"] + cues["counted"] > 0
    if name in lexicon.MONTHS:
        return not behaviour(cues) + cues["addressed"] + cues["with"] + cues["he"] + cues["she"]
    last = lower.rpartition(" ")[2]
    if last not in lexicon.NOT_ALONE and last.removesuffix("s") not in lexicon.NOT_ALONE:
        return False
    region = cues["within"] + cues["within_the"] > 0 and last in ("north", "south", "east", "west")
    return not (behaviour(cues) or region or form_of(name).titles)


def _is_one_of_many(name: str, usage: Mapping[str, Usage]) -> bool:
    """A Quaker, where the book has Quakers too, and `your Mrs Hales`, which is a figure of speech."""
    cues = usage[name].cues
    if form_of(name).titles:
        single = usage.get(name[:-1]) if name.endswith("s") else None
        return bool(single and cues["uses"] < 3 and single.uses > 3 * cues["uses"])
    articled = (cues["the"] + cues["counted"]) * 2 >= cues["uses"]
    return f"{name}s" in usage and articled and cues["counted"] > 0 and cues["speaks"] * 5 < cues["uses"]


def _is_guess(name: str, cues: Counter[str], kind: NameKind) -> bool:
    """An epithet such as the Grey Hammer looks like a thing until someone is said to go by it."""
    return (
        kind in ("thing", "place")
        and not cues["thing"] + cues["place"] + cues["within"]
        and name.lower() not in lexicon.WORLD_PLACES
    )


def _kind_alone(name: str, cues: Counter[str]) -> NameKind | None:
    form = form_of(name)
    if not form.words:
        return "person" if _is_known_by_title(name, cues) else None
    if _is_known_by_noun(name, cues):
        return "place" if cues["within_the"] * 3 > cues["uses"] else lexicon.HEADS[name.lower()]
    if " " not in name and not _has_capital_as_name(name, cues):
        return None
    scores = scores_of(name, cues)
    kind = max(scores, key=lambda kind: scores[kind])
    needed = 1.5 if lexicon.is_ordinary(name) else 0.7
    return kind if scores[kind] >= max(needed, 0.06 * cues["uses"]) else None


def _is_known_by_noun(name: str, cues: Counter[str]) -> bool:
    """The Abbey or the Guild, where it nearly always has a capital."""
    steady = cues["inside"] >= max(5, 2 * cues["lower"]) and cues["the"] * 2 > cues["uses"]
    return name.lower() in lexicon.HEADS and steady and cues["speaks"] * 10 < cues["uses"]


def _is_known_by_title(name: str, cues: Counter[str]) -> bool:
    """The Queen or Mom, where the narrator calls a character that."""
    title = form_of(name).titles[0]
    if title.word in ("mr", "mrs", "miss", "sir") or (cues["uses"] - cues["quoted"]) * 3 < cues["uses"]:
        return False
    acting = behaviour(cues) + cues["subject"] * (title.standing == "kin")
    return cues["inside"] > 0 and cues["speaks"] > 0 and acting >= 2


def _has_capital_as_name(word: str, cues: Counter[str]) -> bool:
    if word.lower() in lexicon.WORLD_PLACES and not cues["lower"]:
        return True
    given, acting = word.lower() in lexicon.GIVEN_NAMES, behaviour(cues)
    if not (lexicon.is_common(word) or cues["lower"]):
        shown = acting + cues["he"] + cues["she"] + cues["place"] + cues["thing"]
        needed = 1 if given or not lexicon.looks_derived(word) else 2
        return (
            cues["inside"] + shown + given * cues["addressed"] > 0 or cues["subject"] + cues["owns"] >= needed
        )
    if not cues["inside"]:
        if given:
            return cues["speaks"] > 0 or acting >= (2 if cues["lower"] else 1)
        return acting >= max(2, cues["uses"] / 2) and cues["speaks"] + cues["has"] * (not cues["lower"]) > 0
    if not given and cues["lower"] > 3 * cues["uses"] and acting < 2:
        return cues["speaks"] + cues["thing"] + cues["place"] > 0
    if word.lower() in lexicon.HEADS:
        return acting > cues["the"] / 2
    return acting + cues["thing"] + cues["place"] > 0 or cues["inside"] >= max(2, cues["lower"] / 2)


class _People:
    """What the names that are clearly people's say about the others."""

    def __init__(self, people: Mapping[str, Counter[str]]) -> None:
        forms = [form_of(name) for name, cues in people.items() if cues["the"] * 2 < cues["uses"]]
        longer = [form for form in forms if form.words and (form.titles or form.words[1:])]
        self._words = {word for form in forms for word in form.words}
        self._clipped = {word[:cut] for word in self._words for cut in (3, 4, 5) if cut + 1 < len(word)}
        self._surnames = {form.words[-1] for form in longer}
        self._epithets = {name for name, cues in people.items() if cues["the"] * 2 >= cues["uses"]}
        self._titled = {form.words for form in longer if form.titles}

    def revise(self, name: str, cues: Counter[str], kind: NameKind | None) -> NameKind | None:
        words = form_of(name).words
        if not words:
            return kind
        if self._is_family(name, cues):
            return "group"
        if kind in ("place", "thing") and words in self._titled and " St" not in f" {name}":
            # Where there is a Mr Hale, `the Hale kitchen` doesn't make Hale a thing.
            return (
                kind
                if cues["within"] + cues["italic"] + cues["thing"] >= max(2, cues["uses"] / 5)
                else "person"
            )
        if kind == "thing" and name.rpartition(" ")[2] in self._epithets and _is_guess(name, cues, kind):
            return "person"  # the Grey Rider, where the Rider speaks
        return kind or ("person" if self._is_part(name, cues) else None)

    def _is_family(self, name: str, cues: Counter[str]) -> bool:
        """The Hales, where there is a Mr Hale."""
        last = form_of(name).words[-1]
        plural = any(last.endswith(end) and last.removesuffix(end) in self._surnames for end in ("s", "es"))
        if not plural or cues["speaks"] or name.lower() in lexicon.WORLD_PLACES:
            return False
        several = cues["the"] + cues["counted"] > 0
        return (several and " " not in name) or (
            not lexicon.is_common(last) and (several or last not in self._words)
        )

    def _is_part(self, name: str, cues: Counter[str]) -> bool:
        """A name that shows nothing by itself is a person's if its words are."""
        words = form_of(name).words
        if cues["the"] + cues["counted"] > cues["uses"] / 2:
            return False
        if len(words) == 1 and lexicon.is_common(name) and not cues["inside"] + behaviour(cues):
            return False
        if (
            cues["addressed"]
            and len(words) == 1
            and not lexicon.is_common(name)
            and words[0] in self._clipped
        ):
            return True
        return self._words.issuperset(words) or (
            words[-1] in self._surnames and not lexicon.is_common(words[0])
        )
