"""Parts a model's prose from its talk about the prose."""

import re

from novelmem.manuscript import parse_heading
from novelmem.manuscript.private import TAG
from novelmem.text import bare, count_words, has_han

_DECLINES = re.compile(
    r"(?i)\bI(?: am|['’]m)? (?:can['’]?t|cannot|won['’]t|will not|unable to|not able to|must decline to) "
    r"(?:help|assist|write|continue|create|comply|fulfill?|generate|provide|produce)|\bas an AI\b"
    r"|(?:无法|不能)(?:帮|协助|提供|满足|继续|生成|创作|续写|完成)|作为一?个?(?:AI|人工智能)"
)
_APOLOGY = re.compile(
    r"(?i)\s*(?:(?:I(?: am|['’]m) )?(?:so |very )?sorry\b|I apologi[sz]e|my apologies|unfortunately, I\b"
    r"|(?:很|非常)?抱歉|对不起)"
)
# Each of these is narrow, since a line that is wrongly taken for talk is prose lost.
_PREAMBLE = re.compile(
    r"(?i)(?:(?:sure|certainly|of course|okay)[!,.] )?(?:here(?: is|['’]s)|below is) (?:the|a|your|my)\b"
    r".{0,40}\b(?:scene|chapter|continuation)\b.{0,80}[:.]|(?:sure|certainly)!"
    r"|(?:好的[，。！])?(?:以下|下面)是.{0,30}(?:第.{1,4}[场章]|正文|续写).{0,30}"
    r"|(?:scene|场景) ?\d+(?:\W.{0,60})?|第.{1,3}场(?:[：: ].{0,30})?"
)
_SIGN_OFF = re.compile(
    r"(?i)(?:let me know if you|would you like me to (?:continue|revise|write)"
    r"|I hope (?:this|that) (?:scene|chapter)).*"
    r"|[(\[（【]?(?:word count\b.*|\d[\d,]* words|end of (?:scene|chapter)\b.{0,12}"
    r"|本[章场]完|约?\d+字|字数[：:].*)[)\]）】]?\.?"
    r"|(?:如需|如果你?需要|希望这).*(?:修改|调整|续写|您的要求|你的要求).*"
)
_ASIDE = re.compile(
    r"(?i)LOOKUP[:：].*|[(\[（【](?:(?:author['’]s |editor['’]s )?note|作者注|作者的话|注)[:：].*[)\]）】]"
)
_LONGEST_REFUSAL = 90  # words
_LONGEST_OVERLAP = 3000


def is_refusal(text: str) -> bool:
    """A character may say “I can't help you”, so speech doesn't count, and nor does a whole scene."""
    narration = re.sub(r'“[^”]*”|"[^"]*"|「[^」]*」', "", text)
    return count_words(text) <= _LONGEST_REFUSAL and bool(_DECLINES.search(narration) or _APOLOGY.match(text))


def page_text(reply: str) -> str:
    lines = [
        line.rstrip()
        for line in re.sub(r"(?i)</?(?:scene|written)>|<!--", "", TAG.sub("", reply)).splitlines()
    ]
    lines = [line for line in lines if not (line.startswith("```") or _ASIDE.fullmatch(line.strip("*_ ")))]
    while lines and (_is_heading(lines[0]) or _PREAMBLE.fullmatch(lines[0].strip("*_ "))):
        lines.pop(0)
    while lines and (not bare(lines[-1]) or _SIGN_OFF.fullmatch(lines[-1].strip("*_ "))):
        lines.pop()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _is_heading(line: str) -> bool:
    bold = re.fullmatch(r"\*\*[^*.。]{1,80}\*\*", line.strip())
    return not bare(line) or line.lstrip().startswith("#") or bool(bold or parse_heading(line.strip("*_ ")))


def joined(text: str, more: str, whole: bool) -> str:
    """A continuation often begins by saying the last words again."""
    longest = min(len(text), len(more), _LONGEST_OVERLAP)
    overlap = next((size for size in range(longest, 7, -1) if text.endswith(more[:size])), 0)
    if overlap:
        return text + more[overlap:]
    return text + ("\n\n" if whole else "" if has_han(text[-3:]) or more[0] in ",.;:!?" else " ") + more
