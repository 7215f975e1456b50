"""Who has what, and what becomes of it."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CONTENT,
    HAVE,
    HELPING,
    OBJECT,
    OWNER,
    PHRASE_END,
    SUBJECT,
    compiled,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches

_BELONGINGS, _PORTABLES, _COMMONPLACE = listed("belongings"), listed("portables"), listed("commonplace")
_TELLING = listed("colours") | listed("materials")
_HEADS = _BELONGINGS | _PORTABLES | _COMMONPLACE

_HEAD = rf"(?:(?:[a-z]+-)?{one_of(_HEADS)}|T++)"
_THING = rf"(?:pair of )?(?P<how>(?:{CONTENT},? ){{0,3}}?)(?P<head>{_HEAD}){PHRASE_END}"
_A_THING = rf"(?:(?:an?|the|this|that|his|her|O++) |(?=T)){_THING}"
_OWN_THING = rf"(?:(?:an?|the|this|that|his|her|(?P<owner>O++)) |(?=T)){_THING}"

_TAKES = (
    r"(?:(?:took|takes|taken|drew|draws|drawn|pulled|pulls) out|(?:picked|picks|snatched|took|takes|caught) up|"
    + one_of(
        "took takes taken drew draws drawn unsheathed seized seizes grabbed grabs snatched pocketed pockets "
        "bought buys purchased stole steals stolen inherited inherits received receives accepted acquired won "
        "retrieved recovered produced borrowed"
    )
    + ")"
)
_KEEPS = one_of(
    "carried carries held holds owned owns possessed possesses wore wears wielded wields clutched clutches "
    "gripped grips brandished kept keeps"
)
_KEEPING = one_of("carrying holding wearing wielding clutching brandishing")
_GIVES = one_of("gave gives given handed hands lent lends passed passes bequeathed sold sells")
_LOSES = one_of("lost loses mislaid sold sells pawned pawns surrendered forfeited discarded")
_DESTROYS = one_of("destroyed destroys smashed smashes shattered shatters burned burnt burns broke snapped")
_RUINED = one_of("destroyed smashed shattered burned burnt broken wrecked sunk melted")
_AWAY = r"(?:threw|throws|thrown|flung|tossed|gave|gives|given)"

_OWNED = compiled(rf"{OWNER} (?:own )?{_THING}")
_GETS = compiled(
    rf"{SUBJECT}{HELPING}{_TAKES} {_OWN_THING}",
    rf"{SUBJECT}{BE}(?:given|handed|awarded|presented with) {_OWN_THING}",
)
_HAS = compiled(
    rf"{SUBJECT}(?:{HELPING}{_KEEPS}|{BE}(?:{_KEEPING}|armed with)) {_OWN_THING}",
    rf"{SUBJECT}{HAVE}(?!the ){_OWN_THING}(?! (?:[a-z]+ed|made|sent|brought|put|built)\b)",
    rf"\b{_OWN_THING} {HELPING}belong(?:ed|s) to (?P<who>{OBJECT})",
    rf"\b{_OWN_THING} in (?P<who>O++) (?:[a-z]+ )?(?:hand|pocket|belt)\b",
)
_HANDS_OVER = compiled(
    rf"{SUBJECT}{HELPING}(?P<verb>{_GIVES}) (?:(?P<other>{OBJECT}|O++(?= (?:an?|the|O+) ))|him|her|them|you|me) {_A_THING}",
    rf"{SUBJECT}{HELPING}(?P<verb>{_GIVES}) {_A_THING} (?:back |over )?to (?:(?P<other>{OBJECT})|[a-zO])",
    rf"\b{_A_THING},? (?:that |which )?{SUBJECT}{HELPING}(?P<verb>{_GIVES}) (?:to )?(?P<other>{OBJECT}){PHRASE_END}",
)
_RECEIVES = compiled(rf"\b{HELPING}{_GIVES} (?P<who>{OBJECT}) {_A_THING}")
_PARTS_WITH = compiled(
    rf"{SUBJECT}{HELPING}(?:(?P<lost>{_LOSES})|{_AWAY} away) {_A_THING}",
    rf"{SUBJECT}{HELPING}(?P<lost>{_AWAY}|dropped|hurled) {_A_THING} (?:away|overboard|into the (?:river|sea|lake|fire|flames))\b",
)
_VANISHES = compiled(
    rf"\b{_OWN_THING} (?:{BE}(?:lost|stolen|missing|gone(?! [a-z]))|{HELPING}(?:vanished|disappeared|gone missing)(?! [a-z]))",
    rf"\bthe (?:loss|theft) of {_OWN_THING}",
)
_IS_DESTROYED = compiled(
    rf"\b{_OWN_THING} (?:{BE}{_RUINED}(?! open| in| on)|{HELPING}(?:shattered|shatters|crumbled|(?:broke|snapped) in (?:two|half)|burned to ash))",
    rf"{SUBJECT}{HELPING}{_DESTROYS} {_OWN_THING}(?! (?:open|shut|out|at|against|down|on|closed)\b)",
    rf"{SUBJECT}{HELPING}(?:tore|torn|tears|ripped) (?:up {_OWN_THING})",
)
_IS_RESTORED = compiled(
    rf"\b(?!an? ){_OWN_THING} {BE}(?:found|recovered|repaired|mended|reforged|restored)\b",
    rf"{SUBJECT}{HELPING}(?:recovered|repaired|mended|reforged|retrieved|found(?= O| the (?:lost|missing))) {_OWN_THING}",
)

# Words that say how a thing is just now, or which of several: they are no part of its name.
_PASSING = re.compile(
    r"[a-z]+(?:ing|ly|ful|ous|ive|less|some|ate|[^aeo]y)|(?!red)[a-z]+ed|own|other|same|first|second|last|next|only|very|whole|little|small|big|large|great|"
    r"good|fine|poor|dear|heavy|wet|empty|open|lost|missing|drawn|naked|usual|favou?rite|precious|two|three"
)
_SENDER = re.compile(r"(?:(?<=letter)|(?<=note)|(?<=parcel)|(?<=package)|(?<=telegram)) from P++")
# After these, "her" is an object and what follows is a verb or a gift: "made her watch".
_TAKES_HER = cues("made make let saw see heard hear help helped gave give handed brought showed sent bought")
_IDIOM = re.compile(
    r"(?:on|during|of|kept|keep|keeps|took|take|stood) (?:O+|an?|the) (?:[a-z]+ )?watch|(?:took|takes|taken) (?:an?|the) "
    r"(?:[a-z]+ )?(?:boat|ship|car|carriage|note|photo|photograph|bow|pill|gig)|(?:drew|draws|drawn) (?:an?|the) (?:[a-z]+ )?(?:map|chart|ring|portrait)"
    r"|(?:ring|key|keys|bow|box|note|seal|charm|mask|net|chest|stick|book|crown|treasure|blade|shield|relic|estate) (?:of|to) [a-z]"
    r"|shoulder blade|bro?[a-z]+ the seal|(?:gave|gives|given|made) [A-Za-z]+ an? (?:[a-z]+ )?(?:bow|ring\b(?! ))"
)


def _thing(match: re.Match[str], run: Run, *, lasting: bool = False) -> str:
    """The thing's name without article or owner, or nothing if it is no belonging."""
    if match["head"][0] == "T":
        return run.name(match, "head")
    around = run.mask[max(0, match.start() - 8) : match.end() + 6]
    head = match["head"].rpartition("-")[2]
    modifiers = re.findall(r"[\w-]+", run.wording(match, "how"))
    telling = [word for word in modifiers if not _TELLING.isdisjoint(word.split("-"))]
    words = [word for word in modifiers if word in telling or not _PASSING.fullmatch(word)]
    sender = _SENDER.match(run.mask, match.end("head")) if not lasting else None
    vague = head in _COMMONPLACE and not telling and not sender
    if _IDIOM.search(around) or vague or (lasting and head in _PORTABLES):
        return ""
    return " ".join([*words[-2:], run.wording(match, "head")]) + (run.wording(sender, 0) if sender else "")


def _holds(
    who: str, aspect: str, thing: str, match: re.Match[str], how: Standing = "event"
) -> list[Statement]:
    return [Statement(who, "holds", aspect, thing, match, how)] if thing else []


def _state(thing: str, value: str, match: re.Match[str]) -> list[Statement]:
    return [Statement(thing, "state", "", value, match)] if thing else []


def _changes(run: Run) -> Iterator[Statement]:
    for match in matches(_HANDS_OVER, run):
        thing = _thing(match, run)
        if match["other"] and not run.same(run.name(match), run.name(match, "other")):
            yield from _holds(run.name(match, "other"), "has", thing, match)
        # What is only handed across a table mostly comes back.
        if not match["verb"].startswith(("hand", "pass")):
            yield from _holds(run.name(match), "gone", thing, match)
    for match in matches(_PARTS_WITH, run):
        yield from _holds(run.name(match), "gone", _thing(match, run), match)
        if match["lost"] in ("lost", "loses", "mislaid"):
            yield from _state(_thing(match, run), "lost", match)
    for patterns, value in ((_VANISHES, "lost"), (_IS_DESTROYED, "destroyed"), (_IS_RESTORED, "active")):
        for match in matches(patterns, run):
            yield from _state(_thing(match, run), value, match)
            if match["owner"] and value != "active":
                yield from _holds(run.name(match, "owner"), "gone", _thing(match, run), match)


def _holdings(run: Run) -> Iterator[Statement]:
    for match in matches((*_GETS, *_HAS), run):
        standing: Standing = "event" if match.re in _GETS else "state"
        if not match["owner"] or run.same(run.name(match), run.name(match, "owner")) or match.re in _GETS:
            yield from _holds(run.name(match), "has", _thing(match, run), match, standing)
    for match in matches(_RECEIVES, run):
        yield from _holds(run.name(match), "has", _thing(match, run), match)


def _belongings(run: Run) -> Iterator[Statement]:
    changes = list(_changes(run))
    yield from changes
    found = list(_holdings(run))
    yield from found
    # "She lost her key" doesn't also say that she has it.
    settled = {statement.match.start("head") for statement in (*changes, *found)}
    for match in matches(_OWNED, run):
        is_object = (
            run.wording(match, "who").lower() == "her" and run.word_before(match.start()) in _TAKES_HER
        )
        if match.start("head") not in settled and not is_object:
            yield from _holds(run.name(match), "has", _thing(match, run, lasting=True), match, "given")


RULES = (Rule(cues(_HEADS, "T"), _belongings),)
