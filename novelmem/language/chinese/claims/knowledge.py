"""Who knows or learns what."""

from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.reading.records import Claim

CUE = pattern("[知听闻悉晓发认识明告诉会]")
_LEARNS = pattern(
    """ (?:从$person(?:口中|那里|处))?$adverbs
        (?P<verb>知道|得知|获悉|知晓|晓得|深知|[闻探听]知|听说|听闻|探得|查明|查出|发现|意识到|认出|识破|[已方才]知|闻(?=$person))[了过]?(?P<what>.*)"""
)
_TELLS = pattern(
    "[把将](?P<what>.{3,20}?)(?:都|全|也|一一|如实|原原本本|一五一十)*地?(?P<verb>告诉|告知|说给|报知|说与)了?(?P<who>$person(?:[、和与]$person)*)"
)
_INFORMS = pattern("(?P<verb>告诉|告知|报知)了?(?P<who>$person)(?P<what>.{4,})")
_UNABLE = pattern(
    "(?:$adverb|一个大?字也){0,4}(?:不|没)(?P<what>识字|认得字|会(?:游泳|水|武功|骑马|开车|写字|说话))\\Z"
)
# Words that point outside the clause, or ask rather than tell, make a value that says nothing alone.
_VAGUE = pattern(
    "[这那此其他她它你您汝之]|什么|怎[么样]|如何|为何|多少|哪|谁|是否|有没有|对方|自己|一切|[一两]?[件些点]事|\\A[的得了是有而并]|大约|[吗呢吧的时后]\\Z|不对|异[样常]"
)
_SHORTEST, _LONGEST = 5, 24


def knowledge(clause: Clause) -> Iterator[Claim]:
    if told := _TELLS.search(clause.shape) or _INFORMS.search(clause.shape):
        if _says_something(told["what"]):
            mode = clause.mode(told.start("verb"), "event")
            for mask in told["who"][::2]:
                yield clause.claim(clause.masks.name(mask), "knows", "", clause.text(told, "what"), mode)
    elif clause.actor and (found := clause.predicate(_LEARNS)):
        if _says_something(found["what"]):
            mode = clause.mode(found.start("verb"))
            yield clause.claim(clause.actor, "knows", "", clause.text(found, "what"), mode)
    elif clause.topic and (found := clause.predicate(_UNABLE)):
        yield clause.claim(clause.topic, "knows", "", clause.text(found, "what"), "negated")


def _says_something(what: str) -> bool:
    named = pattern("$name").search(what)
    return (3 if named else _SHORTEST) <= len(what) <= _LONGEST and not _VAGUE.search(what)
