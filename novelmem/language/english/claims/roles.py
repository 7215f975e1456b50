"""Trades, offices and ranks in the services."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    CONTENT,
    HELPING,
    HIS,
    MODIFIERS,
    NAMED,
    OBJECT,
    OWNER,
    PHRASE_END,
    SUBJECT,
    Patterns,
    cues,
    is_quality,
    listed,
    one_of,
)
from novelmem.language.english.claims.numbers import NUMBER
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches

_RANKS = listed("ranks")
_OFFICES = listed("trades") | _RANKS
_BY_ENDING = (
    r"(?!match|peace|trouble|mischief|war|rumou?r|gossip|apolog)[a-z-]{3,}"
    r"(?:ologist|(?<!polit)ician|smith|keeper|wright|monger|maker)\b"
)
TRADE = rf"(?P<how>(?:\d+-year-old )?{MODIFIERS})(?P<office>{one_of(_OFFICES)}|{_BY_ENDING}){PHRASE_END}"
_BODY = rf"(?:the )?(?:[LG]++|T++)|the (?:{CONTENT} |[LG]++ )?{one_of(listed('institutions'))}"
_WHERE = rf"(?P<where> (?:of|at|in|to|on) (?:{_BODY}){PHRASE_END})?"
_POST = TRADE + _WHERE
# After "worked as", any noun is a trade.
_ANY_POST = rf"(?P<how>(?:{CONTENT} ){{0,2}}?)(?P<office>{CONTENT}){PHRASE_END}{_WHERE}"
_WHOSE = r"(?:an?|the|our|their|(?P<owner>O++)|[LG]++'s|his|her) "
_APPOINTED = one_of("made appointed elected named crowned ordained promoted commissioned demoted reduced")
_EARNS = (
    r"(?:work(?:ed|s|ing)|employed|hired|(?:got|took|found|had|has) (?:a job|work|a post)"
    rf"|(?:made|makes|earned|earns) (?:a|{HIS}) living)"
)

_IS = Patterns(
    rf"{SUBJECT}(?:{BE}|{HELPING}(?:became|becomes|become|remained) ){_WHOSE}{_POST}",
    rf"{SUBJECT}(?:{BE}{_APPOINTED} (?:to )?(?:the rank of )?|{HELPING}(?:became|becomes|become) )(?:{_WHOSE})?{_POST}",
    rf"{SUBJECT}(?:{HELPING}|{BE})(?:serv|train|enlist)(?:ed|s|es|ing) as {_WHOSE}{_POST}",
    rf"{SUBJECT}(?:{HELPING}|{BE}){_EARNS} (?:(?:at|in|for) [\w ]{{1,25}}? )?as "
    rf"(?=an? (?!team|rule|result|matter|favou?r)){_WHOSE}{_ANY_POST}",
    rf"{SUBJECT}{BE}{_WHOSE}{_ANY_POST}(?= by (?:trade|profession))",
    rf"{SUBJECT}{BE}{NUMBER}(?: years old)?(?:,| and) (?=an? ){_WHOSE}{_POST}{CLAUSE_END}",
    rf"{SUBJECT}{BE}(?:promoted|demoted|reduced) to (?P<owner>)(?P<how>)(?P<office>private)(?P<where>){PHRASE_END}",
    rf"{SUBJECT}{HELPING}(?:held|holds|reached|rose to|attained) the rank of (?P<owner>){_POST}",
    rf"{SUBJECT}{HELPING}made (?P<owner>)(?={one_of(_RANKS)}){_POST}",
    rf"{SUBJECT}{BE}(?:{_WHOSE})?(?={one_of(_OFFICES)} (?:of|at)\b){_POST}",
    rf"\b{HELPING}(?:appointed|promoted|demoted|elected|crowned|made(?= [PM]+ (?:an? )?{one_of(_RANKS)})) "
    rf"(?P<who>{OBJECT}) (?:to |as )?(?:{_WHOSE})?{_POST}",
    rf"^as (?=an? |the ){_WHOSE}{_POST}, (?P<who>P++|H++) ",
    rf"{OWNER} (?:job|post|career|work|duties) as (?:{_WHOSE})?{_POST}",
)
_SET_OFF = Patterns(
    rf"(?P<who>{NAMED})(?:, | — | \(){_WHOSE}{_POST}(?={CLAUSE_END}| (?:who|of|at|from)\b)",
    rf"(?P<who>{NAMED}) (?=the {one_of(_OFFICES)}){_WHOSE}{_POST}",
    rf"\b{_WHOSE}{_POST}(?:,| —) (?P<who>{NAMED}){CLAUSE_END}",
    rf"\b{_WHOSE}(?P<how>{MODIFIERS})(?P<office>{one_of(_OFFICES)})(?P<where>) (?:named |called )?(?P<who>{NAMED})",
)
_TEACHES = Patterns(
    rf"{SUBJECT}{HELPING}(?:taught|teaches) (?:{CONTENT} ){{0,2}}(?:(?:at|in) (?:an?|the) (?:[\w]+ ){{0,2}})?"
    r"(?:school|college|university)\b"
)
_TITLE = re.compile(rf"{one_of(_RANKS)}(?= )")
# "A poor liar" and "a born actor" judge a person and name no trade.
_JUDGING = cues(
    "born natural real regular perfect true veritable bad terrible poor better worse worst best no would-be mere only"
)
_SKILLS = cues(
    "cook dancer singer driver painter artist hunter actor actress writer poet nurse student sailor manager judge "
    "scout diplomat"
)
_PRAISE = cues(
    "good great fine excellent capital wonderful splendid famous beautiful lovely decent fair amazing brilliant",
    "awful hopeless lousy careful skilful skillful clever able quick fast slow keen best",
)
_OF_AN_IDEA = re.compile(r" (?:of|to|among) (?!(?:the|an?)\b)[a-z]")
_CUES = cues(
    _OFFICES, "private trade profession work works worked working employed hired job post living"
) - {"in", "de", "first", "second", "field"}
_TAKES_TWO = cues("told tell tells assured showed promised informed reminded warned asked gave handed")
_RELATIVE = re.compile(
    r" (?:had|has|was|is|would) [a-z]+ (?:was|is|had|has)\b| (?:had )?(?:hired|sent for|called|chosen)\b"
)
_FRONTED = re.compile(r"(?:when|after|before|as|to|with|for|like|unlike) (?:[^,]{0,30})\Z")
_IN_A_LIST = re.compile(
    r",? (?:and|or) (?:the|an?|two|three|some|several|[PO]+)\b|, (?:the|an?) [a-z]+(?:,| and)|, P+(?:,| and)"
)


def _post(match: re.Match[str], run: Run, standing: Standing) -> Iterator[Statement]:
    modifiers, office = (
        re.findall(r"[\w-]+", re.split(r" and |,", run.wording(match, "how"))[-1]),
        match["office"],
    )
    kind = [word for word in modifiers[-2:] if word.isalpha() and word.islower() and not is_quality(word)]
    praised = office in _SKILLS and not _PRAISE.isdisjoint(modifiers)
    own = match["owner"] and run.same(run.name(match, "owner"), run.name(match))
    if praised or own or not _JUDGING.isdisjoint(modifiers):
        return
    where = run.wording(match, "where") if match["where"] else ""
    if not where and _OF_AN_IDEA.match(run.text, match.end("office")):
        return
    if office not in _RANKS | {"private"} or where.startswith(" of"):
        yield Statement(run.name(match), "role", "", " ".join([*kind, office]) + where, match, standing)
    elif "great" not in modifiers and not run.mask.startswith(" of ", match.end("office")):
        yield Statement(run.name(match), "rank", "", office, match, standing)


def _roles(run: Run) -> Iterator[Statement]:
    if run.words.isdisjoint(_CUES) and not re.search(_BY_ENDING, run.mask):
        return
    for match in matches(_IS, run):
        yield from _post(match, run, "state")
    for match in matches(_SET_OFF, run):
        addressed = run.speech and "," in match[0] and " " not in run.wording(match, "who")
        listed_with_others = "," in match[0] and (
            _IN_A_LIST.match(run.mask, match.end()) or run.word_before(match.start()) == ","
        )
        # In "told Tom the doctor was here" and "the doctor Tom had seen", the doctor is someone else.
        parted = "," not in match[0] and _is_two_people(match, run)
        if not (addressed or listed_with_others or parted):
            yield from _post(match, run, "given")


def _is_two_people(match: re.Match[str], run: Run) -> bool:
    if match.start("who") == match.start():
        return run.word_before(match.start()) in _TAKES_TWO
    if re.search(r"named|called", match[0]):
        return False
    opens_a_clause = _RELATIVE.match(run.mask, match.end()) or _FRONTED.match(run.mask, 0, match.start())
    return bool(opens_a_clause)


def _titles(run: Run) -> Iterator[Statement]:
    for match in re.finditer(r"\b(?P<who>P+|O+)", run.mask):
        if title := _TITLE.match(run.wording(match, "who").lower()):
            yield Statement(run.name(match), "rank", "", title[0], match, "given")


def _teachers(run: Run) -> Iterator[Statement]:
    for match in matches(_TEACHES, run):
        yield Statement(run.name(match), "role", "", "teacher", match, "state")


RULES = (
    Rule(cues("P H O M"), _roles),
    Rule(cues("P O"), _titles),
    Rule(cues("taught teaches"), _teachers),
)
