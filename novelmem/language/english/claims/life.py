"""Who is dead and who is alive."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    HELPING,
    HIS,
    MODIFIERS,
    NAMED,
    OBJECT,
    OWNER,
    PEOPLE,
    PHRASE_END,
    SUBJECT,
    Patterns,
    cues,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches
from novelmem.reading.clauses import furthest
from novelmem.reading.records import Claim, Mode, Page

_KILLED = "killed murdered slain executed assassinated beheaded guillotined hanged slaughtered cremated"
_DEATH = "death funeral corpse murder execution assassination suicide demise decease burial"
_RELIC = "grave tomb coffin gravestone headstone tombstone widow murderer killer ashes obituary autopsy"
_ILLS = "fever plague cancer consumption cholera pneumonia typhus influenza flu smallpox sickness pox"
_WATERS = one_of(
    "river sea lake pond flood storm wreck harbour harbor canal well bay ocean millpond mill surf pool bath"
)
# "Dead" before any other word is an adverb: dead tired, dead set, dead wrong.
_AFTER_DEAD = one_of(
    "and but or when before after by in on at for from of with since now too then already because so within "
    "beside under among upon to these long as"
)
_DEAD = rf"dead(?:{CLAUSE_END}|(?= (?:{_AFTER_DEAD}|[a-z]+ (?:year|month|week|day|hour)s?\b)))"

_DROWNED = (
    rf"drowned(?:{CLAUSE_END}|(?= (?:in|at|off) (?:the |an? )?(?:{_WATERS}|L)| (?:when|while|last|that)\b))"
)
DIES = (
    rf"{HELPING}(?:died|dies|perished|perishes|passed away|breathed (?:O+|his|her) last|bled to death"
    rf"|(?:froze|starved|burned|choked) to death|committed suicide|(?:killed|hanged|drowned) (?:him|her)self"
    rf"|took (?:O+|his|her) own life|lost (?:O+|his|her) life|{_DROWNED}"
    rf"|bled out|succumbed to (?:{HIS} (?:wounds?|injuries)|(?:the |an? )?{one_of(_ILLS)})|departed this life"
    rf"|gave {HIS} life (?:for|to save)|passed(?= (?:last (?:night|week|year)|in {HIS} sleep))"
    rf"|(?<=[PH] )expired|f[ae]ll(?:en)? in (?:battle|action|combat)|did not survive(?= the |{CLAUSE_END})"
    rf"|(?:lay|lies|fell|falls|dropped|drops|lying) (?:down |there |stone )?{_DEAD}"
    rf"|(?:lay|lies|lying) in (?:O+|his|her) (?:coffin|grave)|die\b"
    rf"|met (?:O+|his|her) (?:death|end){PHRASE_END}|(?:drew|took) (?:O+|his|her) last breath)"
    rf"|{BE}(?:(?:[a-z]+ (?:years|months|weeks|days) |stone |found |lying |shot |struck |pronounced )?{_DEAD}"
    rf"|(?:(?:shot|struck|caught|tried|ambushed) and )?{one_of(_KILLED)}"
    rf"|{_DROWNED}|(?:put|stabbed|beaten|burned|burnt|crushed|trampled|frozen) to death"
    rf"|laid to rest|gunned down|no more{CLAUSE_END}"
    r"|buried(?= (?:in|at) L| beside| next to| at sea| in the (?:church|grave|cemet|family)| on [a-z]+day|\.))"
)
_DIED = Patterns(rf"{SUBJECT}(?:{DIES})")
_KILLS = Patterns(
    rf"(?<!be )\b{HELPING}(?:killed|murdered|slew|slain|assassinated|beheaded|executed|kills|murders) "
    rf"(?P<who>{OBJECT})(?! to )",
    rf"\b{one_of(_ILLS)} {HELPING}(?:took|taken|claimed|carried off) (?P<who>{OBJECT})(?! (?:to|by|into|for)\b)",
    rf"(?<=[a-zPH] ){HELPING}mourn(?:ed|s) (?:for )?(?P<who>{NAMED})",
    rf"\b(?:shot|stabbed|struck|ran) (?P<who>{NAMED})[a-z ]{{0,25}} and killed (?:him|her|M+)\b",
    rf"\b{HELPING}(?:shot|struck|found) (?P<who>{OBJECT}) (?:lying )?{_DEAD}",
    rf"\b{HELPING}buried (?P<who>{NAMED})"
    rf"(?={CLAUSE_END}| (?:in the (?!sand|snow)|beside|next to|under the|on the|at|that|last)\b)",
    rf"\b{HELPING}(?:stabbed|beat|beaten|hacked|clubbed) (?P<who>{OBJECT}) to death",
    rf"\b{HELPING}laid (?P<who>{OBJECT}) (?:to rest|in (?:the (?:ground|earth)|{HIS} grave))\b",
    rf"(?:^|, )with (?P<who>{NAMED}) dead,",
    rf"^(?P<who>P++|H++) (?:fell|falls|slumped|slumps|collapsed|crumpled|dropped)\b[a-z ]{{0,25}}, dead{CLAUSE_END}",
    rf"{OWNER} (?:body|remains) {BE}(?:found|discovered|recovered|buried|burned|laid out|washed (?:up|ashore))\b",
    rf"\b{HELPING}(?:buried|identified|found|discovered|recovered|exhumed) {OWNER} (?:body|remains)"
    rf"(?={CLAUSE_END}| (?:in|at|on|by|under)\b)",
    rf"\b(?:pulled|dragged|fished) {OWNER} body (?:from|out of) the {_WATERS}",
)
_IS_MOURNED = Patterns(
    rf"{OWNER} (?:(?:sudden|tragic|recent|untimely|early|violent|unexpected|mysterious)(?:,| and)? ){{0,2}}"
    rf"(?:{one_of(_DEATH)}|{one_of(_RELIC)}|(?:dead|lifeless) body){PHRASE_END}"
    r"(?!(?<=grave)(?:,| and) [a-z]+ (?:face|eyes|voice|manner)| (?:looks|and (?:gentle|quiet)))",
    rf"\bthe {MODIFIERS}(?:{one_of(_DEATH)}|{one_of(_RELIC)}|dead body) of (?:poor |old )*(?P<who>{NAMED})",
    rf"(?P<who>{NAMED}), whose {MODIFIERS}{one_of(_DEATH)}",
    rf"\b(?:the|O+) (?:late|deceased|murdered|dead) (?:(?:wife|husband|father|mother),? )?(?P<who>{NAMED})",
    rf"(?P<who>{NAMED}), (?:now |long )?dead(?:,| these| now| since| for)",
    rf"\bat {OWNER} (?:wake|memorial service)\b",
    rf"(?P<who>{NAMED}) in (?:O+|his|her) coffin\b",
    rf"\b(?:over|beside|buried|found|identified) the body of (?P<who>{NAMED})",
)
_LIVES = Patterns(
    rf"{SUBJECT}(?:{BE}(?:alive(?! to| with)|still (?:living|breathing){CLAUSE_END})"
    rf"|{HELPING}(?:survived{CLAUSE_END}|c[ao]me back (?:to life|from the dead))"
    rf"|{BE}(?:resurrected|brought back to life))"
)

_FEELINGS = one_of(
    "shame embarrassment laughter laughing boredom curiosity envy mortification happiness joy kindness "
    "inside suspense"
)
_MANNER_OF_SPEAKING = re.compile(
    rf" (?:(?:of|from|with) )?{_FEELINGS}| (?:a little|a thousand|to (?:[MP]+|me|him|her|us|them|the world|all))\b"
    r"| (?:on (?:O+|his|her|my) feet|against|on time|in the water|set|tired|right|wrong|serious|certain)\b"
    r"| (?:away|down|out)\b| on the inside| with (?:an?|O+|his|her) (?:look|glance|smile|eyes)"
)
# "Her death" is also what people plot, fear and go to.
_STILL_TO_COME = re.compile(
    r"\b(?:want|wish|desir|order|seek|sought|plot|plan|demand|fear|dread|await|wait|foresaw|fore[st]e|predict"
    r"|prophe|prevent|risk|mean|look at|fak|stag|sign|arrang|prepar|dig|dug|catch|expect|threat|attempt|contemplat|vot)"
    r"[a-z]* (?:for |of )?\Z|\b(?:until|till|be|to|for|into|toward|towards|near|event of|case of) \Z"
)
_LOOKS_BACK = re.compile(
    r"\b(?:(?:as|led|due|owing|prior|up|clue|went|came|go|gone|referred) to|(?:stood|knelt|wept|was|were) at"
    r"|(?:blame[a-z]*|responsible|responsibility|grief|revenge|reason|account[a-z]*) (?:[a-zMP]+ )?for"
    r"|flowers on) \Z"
)
_WITNESSED = re.compile(r"\b(?:did|saw|seen|watched) [\w ]{0,30}\Z")
_FUTURE = re.compile(r"\b(?:will|would|shall|should|might|may|going to|to be|if|meant to|was to)\b")
_DATED = re.compile(r"\b(?:since|(?:day|night|morning|news|anniversary|scene|circumstances) of) \Z")


def _deaths(run: Run) -> Iterator[Statement]:
    for match in matches((*_DIED, *_KILLS), run):
        yield Statement(run.name(match), "life", "", "dead", match, mode=_figure(match, run))
    for match in matches(_IS_MOURNED, run):
        if "late " in match[0] and _has_namesake(run.name(match), run):
            continue
        mode = _figure(match, run) or ("supposed" if is_awaited(match) else None)
        yield Statement(run.name(match), "life", "", "dead", match, "given", mode)


def _figure(match: re.Match[str], run: Run) -> Mode | None:
    """The dead don't speak of their own death, and nobody tells them of it."""
    own = run.wording(match, "who").lower() in ("i", "me", "my", "you", "your")
    speaker = run.speech.speaker if run.speech else None
    former_self = run.mask.endswith("the old ", 0, match.start("who"))
    return (
        "figurative"
        if own or former_self or run.same(run.name(match), speaker)
        else manner_of_speaking(match)
    )


def manner_of_speaking(match: re.Match[str]) -> Mode | None:
    """The mode of words for dying that tell of no death: "died of shame", "let him die"."""
    if _MANNER_OF_SPEAKING.match(match.string, match.end()):
        return "figurative"
    return (
        "supposed"
        if match[0].endswith(" die") and not _WITNESSED.search(match.string, 0, match.end())
        else None
    )


def _has_namesake(name: str, run: Run) -> bool:
    """ "The late Mr. Grey" is often said to tell a father from the son who bears his name."""
    text = run.page.text
    return name.lower() in PEOPLE or text.count(name) > 2 * text.count(f"late {name}")


def is_awaited(match: re.Match[str]) -> bool:
    """Whether a death that is mentioned may be still to come."""
    if re.search(r"\b(?:late|dead|deceased)\b", match[0]):
        return False
    before = match.string[max(0, match.start() - 40) : match.start()]
    coming = _STILL_TO_COME.search(before) and not _LOOKS_BACK.search(before)
    return bool(coming or (_FUTURE.search(match.string) and not _DATED.search(before)))


def _survivals(run: Run) -> Iterator[Statement]:
    for match in matches(_LIVES, run):
        if run.wording(match, "who").lower() in ("i", "you"):
            continue
        past = run.word_before(match.start()) in ("when", "while")
        yield Statement(run.name(match), "life", "", "alive", match, mode="remembered" if past else None)


def borne_out(claims: Iterable[Claim], page: Page) -> Iterator[Claim]:
    """Doubts the death of anyone who speaks afterwards, unless the narrator states it by name."""
    last_word = {page.bearer.get(speech.speaker or ""): speech.start for speech in page.speeches}
    for claim in claims:
        is_death = (claim.attribute, claim.value) == ("life", "dead")
        if is_death and last_word.get(page.bearer[claim.subject], 0) >= claim.end:
            stated = claim.mode == "narrated" and claim.subject in page.text[claim.start : claim.end]
            yield claim if stated else replace(claim, mode=furthest(claim.mode, "doubted"))
        else:
            yield claim


_DEATH_CUES = cues(
    _KILLED,
    "bled succumbed departed expired battle action combat survive met breath gunned die died dies dead death "
    "perished perishes passed breathed suicide drowned life coffin grave rest buried",
)
RULES = (
    Rule(
        _DEATH_CUES
        | cues(
            _DEATH,
            _RELIC,
            _ILLS,
            "slew kills murders late deceased lifeless more mourned mourns body remains laid wake memorial",
        ),
        _deaths,
    ),
    Rule(cues("alive living breathing survived life dead resurrected"), _survivals),
)
