"""The rules of the story's world, and its time."""

from collections.abc import Iterator, Sequence

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.reading.records import Claim

TIME_CUE = pattern("[年月天日后]|除夕|元宵|清明|端午|七夕|中秋|重阳|冬至|立[春夏秋冬]")
_RULE_CUE = pattern(
    "[凡才方到满经以任禁律者规训法则每境修级旦再寿世]|不[能得可准许]|必须|只能|都要|代价|反噬"
)
_RULE = pattern(
    """ (?:\\A|，)(?:但?凡是?(?![人间事心俗尘])).{2,24}(?:[都皆均][可须要得会能不]|必|一律|不得)
      | (?:只有|唯有|惟有).{2,16}(?:才能|才可|方能|方可|才有资格)
      | (?:[不未][到满](?:$realm|$number|..[境期级])|未经|$realm[期境]?以[下上]).{0,12}
      (?:不[得能可准许了开]|无法|[谁都]也?.不)
      | 任何人.{0,6}(?:不[得能可准许]|无法) | (?:$name|$han{2}[内中里])(?:严禁|一律).. | .{4}，违者.{0,4}[斩死杀罚逐]
      | (?:\\A|，)(?:$kind|$group的?(?:弟子|门人)|每[个一]?[个位名]?人).{0,8}
      (?:不[得能可准许]|无法|只能|必须|都要(?!了)|不会死)..
      | (?:这个?世[界上间]|天底下|自古).{0,4}(?:没有人|无人|谁也不)(?:能|可以)..
      | \\A(?:每次?)?(?:使用|施展|动用|催动).{2,12}(?:[会要需须]).{0,6}(?:折损|[消损]耗|代价|反噬|减少|失去)
      | (?:$realm|$kind).{0,4}寿[元命].{0,4}$number[年载岁]
      | (?:规矩|[门族宗校]规|铁律|祖训|律法|戒律|法则|规定)(?:是|就是)?，.{0,20}
      (?:不[得能可准许]|必须|只[能许在准]|禁止)
      | 每隔?$number[年月].{0,8}(?:一[次回度届]|才)
      | (?:境界|修[行炼为真仙]|等级|品级).{0,8}(?:分为|分成|共分|$number[个大重]大?境)
      | (?:分为|分成)[^，]{2,6}、.{2,30}$number个?大?[境阶]
      | 一旦.{2,14}(?:就再也|便再也|便会|就会|永远|必死) """,
    kind="凡人|普通人|修[士仙]者?|修[行真炼]者|武者|魔法师?|巫师|法术|异能者?|妖[族兽]|魔[族修]|鬼魂|亡灵|死人|活人|吸血鬼|精灵|龙族|神明|外人|[内外]门弟子",
)
_PARTICULAR = pattern("$person|[我你您他她吾汝咱俺]|这[次回件]|今[天日晚夜]|明[天日]|如何|怎[么能]")
_LONGEST_RULE = 60
_PIECES = {
    "year": "(?:公元)?[0-9０-９〇零一二三四五六七八九]{4}年|(?:$han{2}|$name)[历]?(?:元|$number)年",
    "month": "(?:[春夏秋冬]?闰?(?:$number|[正腊冬])月)",
    "day": "(?:初$number|$number[日号]|[二三]?十$number?|[朔望]日?)",
    "hour": """(?:的?(?:一大?早|清晨|早[上晨]|[上中下]午|傍晚|黄昏|晚上|[深半]夜|夜里|凌晨|天明|平明
        | [子丑寅卯辰巳午未申酉戌亥]时|$number更))""",
    "feast": "除夕|元宵|清明|端午|七夕|中秋|重阳|冬至|立[春夏秋冬]",
}
_TIME = pattern(
    """ (?:[那这今当][一]?[天日年]|此时|时)?(?:已经?|正)?(?:是|到了|时值|值)?
        (?P<time>(?:$year)(?:[春夏秋冬]|$month$day?)(?:$month)?|(?P<reign>$year)\\Z|$month$day|$month\\Z
          | (?:$feast)[节夜]?\\Z
          | (?:(?![几数多])$later|第(?!二天)[二三四五六七八九十]{1,3}[天年]|[次翌]年
          | [又]?过了$number个?[年月天日](?![子夜])|转眼$number个?[年月天]|$number个?[年月天]过去了?))$hour?""",
    **_PIECES,
)
_SPAN_OF_YEARS = pattern(
    "[了过有活这那在是近约前后整足等花用共已]|\\A$number|[不未将至到又才]|(?<![十百])[一两]年"
)


def rules(run: Sequence[Clause], shape: str) -> Iterator[Claim]:
    first = run[0]
    if (
        len(shape) <= _LONGEST_RULE
        and _RULE_CUE.search(shape)
        and _RULE.search(shape)
        and not _PARTICULAR.search(shape)
        and not first.setting.asked
    ):
        words = "，".join(clause.spelt(0, len(clause.words)) for clause in run)
        yield first.claim("", "rule", "", words, first.frame)


def times(clause: Clause) -> Iterator[Claim]:
    if clause.speech or (clause.before and (clause.before.before or len(clause.before.shape) > 4)):
        return
    found = _TIME.match(clause.shape)
    if found and not (
        found["reign"] and not found["reign"][0].isdigit() and _SPAN_OF_YEARS.search(found["reign"])
    ):
        yield clause.claim("", "time", "", clause.spelt(found.start("time"), found.end()), clause.mode(0))
