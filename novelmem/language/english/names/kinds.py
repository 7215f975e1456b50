"""Decides which candidates are names, and of what."""

from collections import Counter
from collections.abc import Mapping

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.scores import behaviour, scores_of
from novelmem.reading.records import NameKind


def kinds_of(evidence: Evidence) -> dict[str, NameKind]:
    cues = {name: used.cues for name, used in evidence.usage.items() if not _names_nobody(name, used.cues)}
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
    last = lower.rpartition(" ")[2].removesuffix("s")
    return last in lexicon.NOT_ALONE and not (behaviour(cues) or cues["within"] or form_of(name).titles)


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
    if " " not in name and not _has_capital_as_name(name, cues):
        return None
    scores = scores_of(name, cues)
    kind = max(scores, key=lambda kind: scores[kind])
    needed = 1.5 if lexicon.is_ordinary(name) else 0.7
    return kind if scores[kind] >= max(needed, 0.06 * cues["uses"]) else None


def _is_known_by_title(name: str, cues: Counter[str]) -> bool:
    """The Queen or Mom, where the narrator calls a character that."""
    narrated = cues["uses"] - cues["quoted"]
    civil = form_of(name).titles[0].word in ("mr", "mrs", "miss", "sir")
    return (
        cues["inside"] > 0
        and cues["speaks"] > 0
        and behaviour(cues) >= 2
        and narrated * 3 >= cues["uses"]
        and not civil
    )


def _has_capital_as_name(word: str, cues: Counter[str]) -> bool:
    given, acting = word.lower() in lexicon.GIVEN_NAMES, behaviour(cues)
    if not (lexicon.is_common(word) or cues["lower"]):
        shown = acting + cues["he"] + cues["she"] + cues["place"] + cues["thing"]
        return cues["inside"] + shown > 0 or cues["subject"] + cues["owns"] >= (1 if given else 2)
    if not cues["inside"]:
        if given:
            return cues["speaks"] > 0 or acting >= (2 if cues["lower"] else 1)
        return acting >= 2 and cues["speaks"] + cues["has"] > 0 and acting * 2 >= cues["uses"]
    if word.lower() in lexicon.HEADS:
        return acting > cues["the"] / 2
    return acting + cues["thing"] + cues["place"] > 0 or cues["inside"] >= max(2, cues["lower"] / 2)


class _People:
    """What the names that are clearly people's say about the others."""

    def __init__(self, people: Mapping[str, Counter[str]]) -> None:
        forms = [form_of(name) for name, cues in people.items() if cues["the"] * 2 < cues["uses"]]
        longer = [form for form in forms if form.words and (form.titles or form.words[1:])]
        self._words = {word for form in forms for word in form.words}
        self._surnames = {form.words[-1] for form in longer}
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
        return self._words.issuperset(words) or (
            words[-1] in self._surnames and not lexicon.is_common(words[0])
        )
