"""What a chapter shows of each person's gender: a noun beside the name, or the pronoun that follows it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from novelmem.language.chinese.names.context import opens_clause
from novelmem.language.chinese.names.script import HAN, is_classical
from novelmem.language.chinese.names.sightings import Seen
from novelmem.language.chinese.names.vocabulary import GENDER_OF, PERSON_NOUNS
from novelmem.reading.records import Sentence

_NOUN_VOTES = 3
_PRONOUN = re.compile(f"(?<![{HAN}])[但可而]?([他她])(?![们俩])")
_QUOTED = re.compile("“[^“”]*”")
_IS_A = re.compile(f"(?:就?是|乃)[{HAN}]{{1,12}}(?![{HAN}])")
_NAMED = re.compile("，?(?:名叫|叫做|名唤|叫)$")
_REACH = 80


def gender_votes(text: str, sentences: Sequence[Sentence], people: Sequence[Seen]) -> dict[str, list[int]]:
    votes: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    # Older texts write 他 for women too.
    pronouns_tell = "她" in text or not is_classical(text)
    starts = [sentence.start for sentence in sentences]
    for index, seen in enumerate(people):
        if gender := GENDER_OF.get(_describing_noun(text, seen)):
            votes[seen.name][gender == "female"] += _NOUN_VOTES
        if not pronouns_tell or not opens_clause(text, seen.start) or text.startswith("的", seen.end):
            continue
        at = max(0, bisect_right(starts, seen.start) - 1)
        if text.count("“", sentences[at].start, seen.start) > text.count(
            "”", sentences[at].start, seen.start
        ):
            continue
        others = [other.start for other in people[index + 1 : index + 2]]
        stop = min(sentences[min(at + 1, len(sentences) - 1)].end, seen.end + _REACH, *others)
        following = _QUOTED.sub("，", text[seen.end : stop]).partition("“")[0]
        if (pronoun := _PRONOUN.search(following)) and not _names_another(following[: pronoun.start()]):
            votes[seen.name][pronoun[1] == "她"] += 1
    return dict(votes)


def _describing_noun(text: str, seen: Seen) -> str:
    lead = text[max(0, seen.start - 8) : seen.start]
    named = _NAMED.search(lead)
    noun = PERSON_NOUNS.ending(lead, named.start() if named else len(lead))
    if not noun and seen.shape != "titled":
        noun = PERSON_NOUNS.starting(text, seen.end)
        # 林晚母亲 is her mother, not she.
        noun = (
            noun
            if noun in ("先生", "小姐", "姑娘", "公子", "女士", "师姐", "师兄", "师妹", "师弟", "少爷")
            else ""
        )
    if not noun and (predicate := _IS_A.match(text, seen.end)):
        noun = PERSON_NOUNS.ending(text, predicate.end())
    return noun


def _names_another(text: str) -> bool:
    return any(text[at] in "他她" or PERSON_NOUNS.starting(text, at) for at in range(len(text)))
