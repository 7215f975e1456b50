"""Whom a pronoun or an epithet means, and how surely. The reader names one person or none; a rule needs odds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from novelmem.reading.records import Gender

# anyone: "the man". stranger: "a man". other: "her father", "the dog". again: the "a man" of "he was a man".
Kind = Literal["name", "third", "first", "second", "epithet", "anyone", "stranger", "other", "again"]

SUBJECT, OWNER, OBJECT, ASIDE = 1.0, 0.6, 0.5, 0.35  # how far each role brings someone to mind
_UNSEEN = 0.06  # the pull of someone whom no word was seen to name
_READERS_CHOICE = 1.5
_UPSTAGED = 0.65  # by a new subject


@dataclass(frozen=True)
class Referent:
    names: tuple[str, ...] = ()  # the likeliest first
    sure: float = 0
    epithet: str = ""  # "butler": only the whole book can tell who that is
    new: bool = False  # described first and named afterwards: the names are those that come next
    gender: Gender = "unknown"
    stray: float = 0  # if it is none of the names, the chance that it is someone else who is about

    def times(self, factor: float) -> "Referent":
        return replace(self, sure=round(self.sure * factor, 2), stray=round(self.stray * factor**2, 2))


NOBODY, SOMEONE = Referent(), Referent(stray=0.5)


class Reference(NamedTuple):
    start: int
    end: int
    kind: Kind
    word: str  # a name's bearer, or the pronoun or noun
    gender: Gender = "unknown"
    role: float = SUBJECT
    apart: bool = False  # like "him", it can't be the subject of its own clause


class Attention:
    """Who is in the reader's mind, as the references go by."""

    def __init__(self) -> None:
        self._pull: dict[tuple[str, str], float] = {}
        self._latest: dict[tuple[str, str], Reference] = {}
        self._subject: tuple[str, str] | None = None  # of this sentence
        self._last_subject: tuple[str, str] | None = None

    def fade(self, factor: float) -> None:
        self._pull = {key: pull * factor for key, pull in self._pull.items() if pull > 0.01}
        self._last_subject, self._subject = self._subject or self._last_subject, None

    def notice(self, one: Reference, weight: float = 1, hint: str = "") -> None:
        if one.kind in ("first", "second", "again"):
            return
        shares = self.shares(one, hint) if one.kind in ("third", "anyone") else []
        if one.kind == "anyone":
            shares = [*((each, 0.8 * share) for each, share in shares), (one._replace(kind="stranger"), 0.4)]
        if one.role == SUBJECT and weight == 1 and one.kind not in ("third", "anyone"):
            self._pull = {key: pull * _UPSTAGED for key, pull in self._pull.items()}
        for each, share in shares or ([] if one.kind == "third" else [(one, 1.0)]):
            key = _key(each)
            old, new = self._pull.get(key, 0), one.role * weight * share**0.5
            self._pull[key], self._latest[key] = max(old, new) + 0.2 * min(old, new), each
            if one.role == SUBJECT and weight == 1 and share > 0.5:
                self._subject = key

    def shares(
        self, one: Reference, hint: str = "", barred: Iterable[str] = ()
    ) -> list[tuple[Reference, float]]:
        """The likeliest first. The `hint` is the reader's choice."""
        out = {("name", name) for name in barred} | ({self._subject} if one.apart else set())
        pulls = []
        for key, pull in self._pull.items():
            each = self._latest[key]
            if key in out or ("unknown" not in (one.gender, each.gender) and one.gender != each.gender):
                continue
            if key == ("name", hint):
                pull = max(pull, 0.2) * _READERS_CHOICE
            elif each.kind != "stranger" and each.gender != one.gender != "unknown":
                pull *= 0.6
            if one.kind == "anyone" and one.apart and key == self._last_subject and each.kind == "name":
                pull *= 0.3
            pulls.append((each, pull**2))
        total = sum(pull for _, pull in pulls) + _UNSEEN**2
        return sorted(((each, pull / total) for each, pull in pulls), key=lambda pair: -pair[1])[:4]


def _key(one: Reference) -> tuple[str, str]:
    return one.kind, str(one.start) if one.kind == "stranger" else one.word
