"""What each chapter shows of people, and what only the whole book can tell: who "the butler" is, and who is new."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType

from novelmem.continuity.familiars import Familiars
from novelmem.continuity.portrayal import FACT, SURE, Form, Portrayal, Trait
from novelmem.continuity.referents import Referent
from novelmem.continuity.story import Observer, Part, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

_SAMPLED = 4  # uses of an epithet in one leaf
_SELDOM = 30  # mentions by name, to one by an epithet
_PRINCIPAL, _HERO = 150, 450  # mentions
_INTRODUCTION = 500  # characters
_UNSEEN = 0.04  # the pull of someone whom no word names
_WORDINGS = ("features", "looks", "marks", "kin", "bereaved", "background", "ages", "ranks")


def wording(language: str, name: str) -> ModuleType:
    return import_module(f"novelmem.language.{PACKAGES[language]}.slips.{name}")


@cache
def _forms(language: str) -> list[Form]:
    return [form for name in _WORDINGS for form in wording(language, name).FORMS]


@dataclass(frozen=True)
class Seen:
    traits: list[Trait]
    named: dict[str, tuple[int, int]]  # where each person is first named, and how often
    titles: list[tuple[str, str]]  # an epithet, and someone whom the text calls so
    company: dict[str, dict[str, int]]  # who is named around each epithet; "" counts its uses
    skips: list[tuple[int, int]]  # where years go by, and how many
    ladders: list[list[str]]  # ranks that a sentence lists, from the lowest


def _observe(leaf: Leaf) -> Seen:
    page: Portrayal = wording(leaf.language, "sitters").Sitters(leaf)
    ranks = wording(leaf.language, "ranks")
    traits = list(page.read(_forms(leaf.language)))
    for claim in leaf.claims:
        if claim.attribute == "rank" and claim.aspect in leaf.page.ladders and claim.mode in FACT:
            who, span = Referent((claim.subject,), 0.85), (claim.start, claim.end)
            changed, past = page.alters("rank", *span), claim.mode == "remembered"
            traits.append(Trait("rank", (claim.value,), claim.value, *span, who, changed=changed, past=past))
    counts = Counter(page.bearer(one.name) for one in page.named)
    firsts = {page.bearer(one.name): one.start for one in reversed(page.named)}
    roles = [(one.value, one.subject) for one in leaf.claims if one.attribute == "role" and one.mode in FACT]
    company: dict[str, Counter[str]] = defaultdict(Counter)
    for epithet, offset in page.epithets():
        if company[epithet][""] < _SAMPLED:
            company[epithet].update(["", *[*page.near(offset)][:3]])
    return Seen(
        sorted(traits, key=lambda trait: trait.start),
        {name: (firsts[name], count) for name, count in counts.items()},
        sorted({*roles, *page.titles()}),
        {epithet: dict(names) for epithet, names in company.items()},
        list(wording(leaf.language, "ages").skips(page)),
        list(ranks.ladders(page)),
    )


TRAITS = Observer("people", Seen, _observe, version=4)


class Acquaintance:
    def __init__(self, story: Story) -> None:
        self.who = cache(Familiars(story).who)
        self._entrance: dict[str, tuple[str, int]] = {}
        self._mentions: Counter[str] = Counter()
        self._titled: dict[str, set[str]] = defaultdict(set)
        self._company: dict[str, Counter[str]] = defaultdict(Counter)
        self._constant: dict[str, str] = {}
        self._cast: dict[str, set[str]] = {}
        for part, seen in story.seen(TRAITS):
            self._cast[part.key] = set(map(self.who, seen.named))
            for name, (first, count) in seen.named.items():
                self._mentions[self.who(name)] += count
                if not part.canon:
                    self._entrance.setdefault(self.who(name), (part.key, first))
            for epithet, name in seen.titles:
                self._titled[epithet].add(self.who(name))
            for epithet, names in seen.company.items():
                for name, count in names.items():
                    self._company[epithet][self.who(name)] += count

    def is_principal(self, who: str) -> bool:
        return self._mentions[who] >= _PRINCIPAL

    def is_hero(self, who: str) -> bool:
        return self._mentions[who] >= _HERO

    def is_new(self, who: str, part: Part, offset: int) -> bool:
        key, first = self._entrance.get(who, (part.key, offset))
        return key == part.key and first >= offset

    def odds(self, who: Referent, part: Part, trait: Trait) -> dict[str, float]:
        """The chance that each person is meant. What is left over is that of someone with no name."""
        names, sure = self.settled(who, part, trait)
        odds: dict[str, float] = defaultdict(float, dict.fromkeys(names[:1], sure))
        if sure >= SURE or not (names or who.stray):
            return odds
        doubt = 1 - sum(odds.values())
        for name, share in zip(names[1:], () if who.new else (0.4, 0.12), strict=False):
            odds[name] += share * doubt
        doubt = (1 - sum(odds.values())) * who.stray
        # A hero is about whoever is described, so that says less of him.
        about = ((self.who(name), pull) for name, pull in trait.near.items())
        pulls = {
            name: pull**2 / (self._mentions[name] + 3) ** 0.25
            for name, pull in about
            if not who.new or self.is_new(name, part, trait.start - _INTRODUCTION)
        }
        for name, pull in pulls.items():
            odds[name] += doubt * pull / (sum(pulls.values()) + _UNSEEN)
        return odds

    def settled(self, who: Referent, part: Part, trait: Trait) -> tuple[tuple[str, ...], float]:
        """The people meant, the likeliest first, and how sure that one is."""
        names = tuple(dict.fromkeys(map(self.who, who.names)))
        if who.new:
            fresh = [
                name for name in names if self.is_new(name, part, trait.start) and self._mentions[name] > 2
            ]
            if fresh:
                return (fresh[0],), who.sure * (1 if fresh[0] == names[0] else 0.8)
            return names[:1], who.sure * 0.5
        if not who.epithet:
            return names, who.sure
        near, titled = list(map(self.who, trait.near)), self._titled.get(who.epithet, set())
        if present := [name for name in near if name in titled]:
            return tuple(present), who.sure * (0.7 if present[1:] else 1)
        if len(about := titled & self._cast[part.key]) == 1:
            return tuple(about), who.sure * 0.85
        if who.epithet not in self._constant:
            company = self._company[who.epithet]
            name = self._companion(company)
            # The groom is always with the hero, but a hero is never called so seldom what he is.
            self._constant[who.epithet] = name if self._mentions[name] <= _SELDOM * company[""] else ""
        constant = self._constant[who.epithet]
        return ((constant,), who.sure * 0.8) if constant in {*near[:3], *about} else ((), 0)

    def _companion(self, company: Counter[str]) -> str:
        """Who is named around most uses of a word. A hero is named around everything, and counts for less."""
        often = [name for name, count in company.items() if name and count >= max(2, company[""] / 2)]
        return max(often, key=lambda name: company[name] ** 2 / (self._mentions[name] + 1), default="")
