"""Chinese signs of person in narration. The language has no tense to slip."""

import re

from novelmem.continuity.telling import Manner

_UNSPOKEN = "心想|心道|暗想|暗道|暗忖|寻思|尋思|暗自|心[中里裡下][暗想]"
MANNER = Manner(
    first_person=re.compile("(?<![自忘你敌敵])我(?![们們国國军軍方])"),
    own_deed=re.compile(
        "我(?:[又便就]|连忙|慢慢|轻轻)?(?:[点點摇搖抬低回]了?.?[头頭]|[转轉起]身|[走跑站坐推拉拿接伸叹嘆][了到进進出起开開过過下上回手])"
    ),
    inward=re.compile(
        f"，?[却卻也便只]?(?:{_UNSPOKEN}|心[中里裡头頭下]|[觉覺]得|感到|意[识識]到|想起|[记記]得|知道|明白)"
    ),
    unspoken=re.compile(f"，?[却卻也便只]?(?:{_UNSPOKEN})"),
    guess=re.compile("大概|大约|大約|想必|也许|也許|恐怕|后来|後來|事后|事後"),
    quoting=re.compile(f"{_UNSPOKEN}|[想写寫][道着著：]|[信诗詩]|日[记記]|[读讀]者|看官|：(?!“)"),
)
