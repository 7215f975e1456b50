"""The rules that need no model. Each language's wording of what they look for is in its `slips` package."""

from novelmem.continuity.rules import (
    ages,
    amounts,
    background,
    calendar,
    dead,
    gone,
    ignorance,
    kinship,
    laws,
    looks,
    names,
    narration,
    ranks,
    repeats,
    retellings,
    secrets,
    skills,
    strangers,
    traits,
    whereabouts,
)
from novelmem.continuity.story import Rule

RULES: dict[str, Rule] = {
    "dead": dead.RULE,
    "gone": gone.RULE,
    "ignorance": ignorance.RULE,
    "skills": skills.RULE,
    "secrets": secrets.RULE,
    "strangers": strangers.RULE,
    "looks": looks.RULE,
    "ages": ages.RULE,
    "kinship": kinship.RULE,
    "background": background.RULE,
    "ranks": ranks.RULE,
    "amounts": amounts.RULE,
    "traits": traits.RULE,
    "retellings": retellings.RULE,
    "laws": laws.RULE,
    "calendar": calendar.RULE,
    "whereabouts": whereabouts.RULE,
    "names": names.RULE,
    "repeats": repeats.RULE,
}
# These find what is only worth a note, and run on request.
NOTE_RULES: dict[str, Rule] = {"viewpoint": narration.VIEWPOINT, "tense": narration.TENSE}
