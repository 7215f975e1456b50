"""A relative who was dead, and acts. Such people seldom have names, so they are known by whose they are."""

from collections.abc import Iterator

from novelmem.continuity.profiles import Entry, Profiles, departure, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Story

# How seldom the one who acts is a second of the kind.
_SOLE = {
    **dict.fromkeys(["father", "mother"], 1.0),
    **dict.fromkeys(
        ["husband", "wife", "grandfather", "grandmother", "mother's-father", "mother's-mother"], 0.9
    ),
}
_ONE_OF_SEVERAL = 0.55


def _is_dead(entry: Entry) -> bool:
    return entry.trait.values == ("dead",)


def _risen(profiles: Profiles, entry: Entry) -> tuple[list[Entry], float]:
    known = profiles.about(entry.who, entry.trait.aspect, entry)
    deaths = [one for one in known if _is_dead(one) and one.binds(entry)]
    if not deaths:
        return [], 0
    death, relation = max(deaths, key=lambda one: one.sure), entry.trait.aspect.split()[1]
    if relation in ("husband", "wife") and profiles.changed(entry.who, "wed", death, entry):
        return [], 0
    # What they did before a sure death says nothing against it.
    known = [one for one in known if death.sure < 0.6 or _is_dead(one) or death.binds(one)]
    against, firm = departure(entry, known, lambda one, _: _is_dead(one))
    # A death is often followed by the story of it.
    retold = 0.6 if all(one.part is entry.part for one in deaths) else 1
    # The dead fall silent.
    lively = sum(one.sure for one in known if not _is_dead(one) and not one.adjoins(entry))
    return against, firm**0.6 / (1 + (lively / 2.5) ** 2) * entry.sure * retold * _SOLE.get(
        relation, _ONE_OF_SEVERAL
    )


def risen_relatives(story: Story) -> Iterator[Slip]:
    profiles = Profiles(story, lambda aspect: aspect.startswith("life "))
    for entry in profiles.suspects():
        if not _is_dead(entry):
            yield from slip(story, "life", "relative_acts", entry, *_risen(profiles, entry))
