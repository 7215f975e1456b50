"""Lasting looks. A pale face or reddened eyes pass, and are left out."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import PERSON, pattern
from novelmem.reading.records import Claim

_PIECES = {
    "hue": "(?:[深浅淡暗]?$colour{1,2}色|(?![黑白灰银金蓝绿碧紫褐棕黄红赤青栗茶](?:的|\\Z))$colour)",
    "is": "(?:是|却是|竟是|呈|已经|已|早已|都|皆|尽|全|很|极|十分|有些|略显|[颇极甚]为|$han{2}的){0,3}",
    "eyes": "瞳色|眼睛的颜色|眼睛|眼眸|眸子|双眸|双眼|瞳孔|眼瞳|眼珠|眼(?![神光泪前里中圈眶角])|[眸瞳]",
    "hair": "发色|头发的颜色|头发|[长短卷秀]发|发丝",
    "frame": """高大|魁梧|魁伟|高挑|修长|颀长|瘦削|瘦小|瘦弱|瘦高|矮小|矮胖|娇小|肥胖|胖大|肥大|微胖|臃肿|健壮|壮硕
        | 粗壮|精瘦|干瘦|枯瘦|清瘦|消瘦|单薄|纤细|苗条|丰腴|佝偻""",
    "fair": """清秀|俊美|俊朗|英俊|俊秀|俊俏|秀丽|秀美|美丽|绝美|漂亮|丑陋|普通|平平|堂堂|端正|斯文|白净|清丽|清癯
        | 魁梧|凶恶""",
    "side": "[左右][边侧]?",
    "spot": """眉毛|下颌|脖颈|后颈|耳后|肩膀|胳膊|小臂|虎口|[大小]腿|膝盖|脚踝|腰|腹部?|眼角|眼|眉心|眉角|眉骨|眉
        | 额头|额角|额|脸颊|脸|颊|嘴角|唇|鼻梁|鼻尖|下巴|耳垂|耳|脖子|颈|肩头|肩|胸口|后背|背|手背|手腕|手心|掌心
        | 手臂|手|臂|腕|腿|锁骨""",
    "limb": "(?:[左右]|一[条只]|双)(?:臂|手|胳膊|腿|脚|眼|目|耳)",
}
# Each form's group `value` holds the describing words.
_FORMS = [
    (aspect, pattern(form, **_PIECES))
    for aspect, form in (
        ("眼睛", "(?P<value>(?![血通猩赤]?红)$hue)的?大?(?:$eyes)"),
        ("眼睛", "(?:$eyes)$is(?P<value>(?![血通猩赤]?红)$hue)的?\\Z"),
        (
            "眼睛",
            """(?P<value>丹凤眼|桃花眼|三角眼|杏眼|环眼|细眼|[碧蓝]眼|[碧蓝金紫银][眸瞳]|独眼|浓眉大眼
                | [单双]眼皮)""",
        ),
        (
            "头发",
            """(?P<value>(?:$hue的?|$colour)[长短卷]发|[白黑银金红紫灰蓝棕赤黄绿]发(?![现出生动抖光亮])|光头|秃顶
                | 秃头|寸头|马尾辫|(?<=一头)$han{0,5}?[长短卷]发|(?<=着)(?:[齐及披][耳肩腰]的?)?[长短卷]发)""",
        ),
        ("头发", "(?P<value>$hue|[白黄黑红])的?(?:头发|秀发|发丝|辫子)"),
        ("头发", "(?:$hair|须发|两鬓|鬓发)$is(?P<value>$hue|(?<=[皆尽全已都])白)[的了]?\\Z"),
        (
            "胡须",
            "(?P<value>络腮胡子?|山羊胡子?|八字胡|[长虬美紫]髯|[虎黄白长]须|(?:花白|雪白|白)的?胡[子须]|髯长$number尺)",
        ),
        ("眉毛", "(?P<value>[剑浓白]眉|卧蚕眉|柳叶眉|八字眉)(?![头心])"),
        (
            "脸",
            """(?P<value>(?:国字|瓜子|鹅蛋|娃娃|圆|方|麻子)脸|面[如若](?![土死金白寒常])$han{2}\\Z
                | 满脸(?:麻子|横肉|雀斑)|[阔方]面|面阔)""",
        ),
        ("肤色", "(?:皮肤|肤色|肌肤)$is(?P<value>黝黑|白皙|雪白|白净|蜡黄|古铜色|小麦色|胜雪|[黑白]\\Z)"),
        ("脸", "(?P<value>(?:粉白|白净|紫棠|焦黄|[黑黄赤紫青])色?面皮)"),
        ("肤色", "(?P<value>黝黑|白皙|古铜色|小麦色)的(?:皮肤|肌肤|脸)"),
        (
            "身高",
            """(?:身[长高]|个[子头])(?:[约有近达足]|只有|将近)*
                (?P<value>$number(?:[尺丈米寸]|厘米|公分)(?:$number[尺寸]?)?(?:有?余|多|左右)?)""",
        ),
        ("身高", "(?P<value>(?:个[子头]|身量)$is(?:不高|[高矮]$han?))\\Z"),
        ("身材", "(?:身[材形量躯板]|体[型格态]|[生长]得)$is(?P<value>(?:$frame){1,2})"),
        ("身材", "(?P<value>$frame)的(?:身[材形躯体子板])"),
        ("身材", "是一?[个位名](?P<value>$frame)的$han{0,3}\\Z"),
        ("身材", "是一?个(?P<value>大?胖子|瘦子|矮子|[大小高矮]个[子儿]?|瘦高个[子儿]?)\\Z"),
        ("身材", "(?:[生长]得|(?<=$person))(?P<value>又[高矮瘦胖黑]又[高矮瘦胖壮小大]|很[高矮瘦胖])\\Z"),
        ("身材", "体重(?:[约有近达足]|只有|将近)*(?P<value>$number(?:公?斤))"),
        (
            "身材",
            """(?P<value>虎背熊腰|膀大腰圆|五大三粗|骨瘦如柴|大腹便便|五短身材|人高马大|腰[大阔]$number围
                | \\A$number[多来余]?斤\\Z)""",
        ),
        ("相貌", "(?:[相容面]貌|面容|长相|模样|五官|[生长]得)$is(?P<value>(?:$fair){1,2})"),
        ("相貌", "(?P<value>眉清目秀|唇红齿白|尖嘴猴腮|贼眉鼠眼|鹤发童颜|青面獠牙|其貌不扬)"),
        ("耳朵", "(?P<value>[两双]耳垂肩|招风耳|[长大]耳)"),
        ("牙齿", "(?:有|露出|镶着)了?(?:$number[颗对口])?小?(?P<value>金门?牙|虎牙|龅牙)"),
        ("疤", "(?P<value>(?:$side)?(?:$spot){1,2}[上下边处间后]?(?:[有那的带留横]|$number).{0,10}?疤痕?)"),
        ("疤", "[伤刀]?疤痕?就?(?P<value>在(?:$side)?(?:$spot){1,2}[上下边处间后]?)\\Z"),
        ("疤", "(?<=$person)有一[道条块](?P<value>$han{0,6}疤痕?)\\Z"),
        ("纹身", "(?P<value>(?:$side)?(?:$spot){1,2}上?(?:[纹文刺]着$han{2,8}|有$han{0,8}(?:纹身|刺青)))\\Z"),
        ("眼镜", "[戴架]着一?副?(?P<value>$han{0,4}眼镜)"),
        ("痣", "(?P<value>(?:$side)?(?:$spot){1,2}[上下边处间后旁]?(?:[有那的长生]|$number).{0,8}?痣)"),
        ("胎记", "(?P<value>(?:$side)?(?:$spot){1,2}[上下边处间后]?(?:[有那的长生]|$number).{0,10}?胎记)"),
        (
            "残疾",
            """(?P<value>[瞎瘸跛]了$limb|(?:断了|失去了|少了|没了)$limb|[瘸瞎跛断]的是$limb
                | $limb(?:$ago|早已|已经?|是)?(?:[瞎瘸跛][了的]|失明|齐$han而断|断(?=[在了]))
                | 只有(?:[左右]|一[条只])(?:手|臂|胳膊|腿|眼)\\Z)""",
        ),
        ("残疾", "(?P<value>$limb(?:有些|有点儿?|微微?)[瘸跛]|[射刺]?[瞎瘸跛]了?的$limb|独[臂腿])"),
        ("残疾", "(?P<value>$limb(?:残疾|瘫痪|是一?[只条]?(?:义[眼肢]|假肢)))"),
        (
            "残疾",
            "(?P<value>$limb(?:早?已经?)?被$han{0,4}?(?:[斩砍削]断|[斩砍削][下去]|[刺射]瞎|废掉?))了?\\Z",
        ),
        ("残疾", "(?P<value>(?:[左右]手)?(?:[少缺断]了|只[有剩])$number根(?:手指头?|指头))"),
        ("脸", "[长有]着?.{0,3}?(?P<value>雀斑|酒窝|梨涡)\\Z"),
        ("残疾", "是一?个?(?P<value>哑巴|瞎子|聋子|瘸子|跛子|驼背|盲人|聋哑人)\\Z"),
        ("惯用手", "(?:是一?个?|\\A)(?P<value>左撇子)"),
        ("惯用手", "惯[用使](?P<value>[左右]手)"),
    )
]
CUE = pattern(
    """[眼眸瞳发辫鬓胡髯须眉脸面肤腰粗柴斤貌齿腮耳牙疤痣胎瞎瘸跛断伤哑聋驼盲撇秃指斑窝涡跛纹胖瘦矮独残瘫肢]|刺[青着]
        | 惯[用使]|很高|是一?[个位名]|体重|被|[光寸个]头|个子|身[长高材形量躯板体影子]|体[型格态]|[生长]得|长相
        | 模样|五官|腹|马大|失明|失去|[少没]了|只有"""
)
WOUND_CUE = pattern("[穿断瞎]|[射刺]中")
_WOUND = pattern(
    """(?P<verb>[刺射洞贯]穿|[砍斩打折]断|[刺射]瞎|[射刺]中)了?(?P<who>$person)的?
        (?P<part>[左右双][臂手腿脚眼目肩耳]|手腕|胳膊)\\Z"""
)
_RUNS_FROM = pattern(
    "(?P<scar>一[道条]$han{0,6}疤痕?)(?P<from>从|横在|爬在)(?P<who>$person)的?(?P<course>$han{2,10})\\Z"
)
_OWNER = pattern("(?P<who>$person)(?:的|[那这]|一)?(?:一?[双对头张只副]|[生长]得)?\\Z")
_BEARER = pattern("$han{0,4}的(?P<who>$person)")
_OF_SOMEONE_ELSE = pattern("(?![在了于])$han{0,4}?(?:的|$stranger|$title)")
_LEAD = pattern(
    """ (?:$adverb|[的那这其]|[生长留有蓄扎梳染][着得]?了?|披着|顶着|(?:$han{2}的)?脸上|[把将]|是个?
        | [一满][双对头张脸部把副身]|圆睁|睁着?|倒竖){0,4}
        (?:[眨眯睁瞪垂抬捋摸甩挠撩拨理抚揉梳扎闭露拢束挽捻][了着一起开下大出]{0,2}[眨眯捋摸甩挠撩拨理抚揉拢]?
          (?:[那一][双头道部把]|自己的)?)?
        (?:(?![喜爱讨想])$han{1,4}的)?\\Z"""
)
_IS_A = pattern("是一?[个位名]")
_OTHERS = pattern("$person|$stranger|[他她你个位见望像]|(?<![好难耐])看")


def looks(clause: Clause) -> Iterator[Claim]:
    if not (clause.topic or PERSON.search(clause.shape)):
        return
    if found := _RUNS_FROM.search(clause.shape):
        scar = "".join(clause.text(found, part) for part in ("scar", "from", "course"))
        yield clause.claim(clause.text(found, "who"), "appearance", "疤", scar, clause.mode(found.start()))
    for aspect, form in _FORMS:
        found = form.search(clause.shape)
        if found and (who := _whose(clause, found)):
            mode = clause.mode(found.start())
            yield clause.claim(
                who, "appearance", clause.masks.in_script(aspect), clause.text(found, "value"), mode
            )


def wounds(clause: Clause) -> Iterator[Claim]:
    if found := _WOUND.search(clause.shape):
        wound = clause.text(found, "verb") + clause.text(found, "part")
        mode = clause.mode(found.start(), "event")
        yield clause.claim(
            clause.text(found, "who"), "appearance", clause.masks.in_script("伤"), f"被{wound}", mode
        )


def _whose(clause: Clause, found: re.Match[str]) -> str | None:
    shape = clause.shape
    if bearer := _BEARER.match(shape, found.end()):
        return clause.text(bearer, "who")
    if owner := _OWNER.search(shape, 0, found.start()):
        return None if pattern("$stranger").match(shape, found.end()) else clause.text(owner, "who")
    if clause.predicate(_IS_A) and not PERSON.search(shape, clause.subject.end):
        return clause.topic
    if _OF_SOMEONE_ELSE.match(shape, found.end()) or _OTHERS.search(shape, clause.subject.end, found.start()):
        return None
    return clause.topic if _LEAD.match(shape[clause.subject.end : found.start()]) else None
