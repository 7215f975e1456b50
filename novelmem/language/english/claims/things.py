"""How a thing is found in a mask, and what it is called in a claim."""

import re

from novelmem.language.english.claims.grammar import CONTENT, PHRASE_END, is_quality, listed, one_of
from novelmem.language.english.claims.runs import Run

BELONGINGS, PORTABLES, COMMONPLACE = listed("belongings"), listed("portables"), listed("commonplace")
ANIMALS, BUILDINGS = listed("animals"), listed("buildings")
HEADS = BELONGINGS | ANIMALS | PORTABLES | COMMONPLACE
_TELLING = listed("colours") | listed("materials")


def _phrase(heads: frozenset[str]) -> str:
    head = rf"(?:[a-z]+-)?{one_of(heads)}|T++"
    return rf"(?:pair of )?(?P<how>(?:{CONTENT},? ){{0,3}}?)(?P<head>{head}){PHRASE_END}"


_DETERMINER = (
    r"(?:(?P<article>an?|the|this|that|his|her|my|(?P<owner>O++)) (?:(?:grand)?(?:mother|father)'s )?|(?=T))"
)
THING = _phrase(HEADS)
A_THING = _DETERMINER + THING
A_BUILDING = _DETERMINER + _phrase(BUILDINGS)

_SENDER = re.compile(r"(?:(?<=letter)|(?<=note)|(?<=parcel)|(?<=package)|(?<=telegram)) from P++")
_IDIOM = re.compile(
    r"(?:on|during|of|kept|keep|keeps|took|take|stood) (?:O+|an?|the) (?:[a-z]+ )?watch"
    r"|(?:took|takes|taken) (?:an?|the) "
    r"(?:[a-z]+ )?(?:boat|ship|car|carriage|note|photo|photograph|bow|pill|gig|van|truck|helm)"
    r"|(?:drew|draws|drawn) (?:an?|the) (?:[a-z]+ )?(?:map|chart|ring|portrait)"
    r"|\b(?:ring|key|keys|bow|box|note|seal|charm|mask|net|chest|stick|book|crown|treasure|blade|shield|relic|estate"
    r"|badge|medal) of [a-z]"
    r"|\bthe key to (?:the (?:myster|puzzle|problem|whole|riddle)|[a-z]+ing|success|it\b)"
    r"|\b(?:low|high|minor|major) key"
    r"|shoulder blade|bro?[a-z]+ the seal"
    r"|(?:gave|gives|given|made) [A-Za-z]+ an? (?:[a-z]+ )?(?:bow|ring (?:later|tomorrow|tonight))"
    r"|(?:held|holds|hold) (?:O+|his|her) horses|(?:picked|picks) up (?:the|O+) phone|\bke[a-z]+ (?:the|that) \W?T"
    r"|\ban? (?:knife|blade|dagger|spear|sword|gun) (?:to|in|at|through) (?:the|O+|his|her|M+) "
    r"(?:back|ribs|gut|chest|heart|head|throat|side)"
    r"|mask (?:slipped|cracked|fell)|burn[a-z]+ (?:the|O+) lantern|(?:dog|whip|hound|horse) snapped"
    r"|lost in (?:the )?(?:[a-z]+ )?(?:static|noise|din|dark|shadow|gloom|fog|mist|crowd)"
)


def thing_in(match: re.Match[str], run: Run, *, plain: frozenset[str] = COMMONPLACE) -> str:
    """Its name without article or owner. The `plain` ones count only if the text says what they are like."""
    if match["head"][0] == "T":
        return run.name(match, "head")
    modifiers = re.findall(r"[\w-]+", run.wording(match, "how"))
    telling = [word for word in modifiers if not _TELLING.isdisjoint(word.split("-"))]
    words = [word for word in modifiers if word in telling or not is_quality(word)]
    sender = _SENDER.match(run.mask, match.end("head"))
    vague = match["head"].rpartition("-")[2] in plain and not telling and not sender
    if vague or _IDIOM.search(run.mask, max(0, match.start() - 8), match.end() + 24):
        return ""
    return " ".join([*words[-2:], run.wording(match, "head")]) + (run.wording(sender, 0) if sender else "")
