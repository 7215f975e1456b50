// What the server says in English, in Chinese. {} stands for a name or a number.
export default {
  // The steps of a run
  "Finding names": "正在找出名字",
  Reading: "正在阅读",
  Checking: "正在检查",
  "Gathering evidence": "正在收集依据",
  "The model is reading": "模型正在阅读",
  "The model is checking": "模型正在检查",
  Outlining: "正在拟大纲",
  "Briefing the next chapters": "正在拟后续章纲",
  "Looking back for chapter {}": "正在为第 {} 章回顾前文",
  "Planning chapter {}": "正在规划第 {} 章",
  "Writing chapter {}": "正在写第 {} 章",
  "Revising chapter {}": "正在修改第 {} 章",
  "Loading {}": "正在载入 {}",
  // Why a memory is in a context
  "core memory": "核心记忆",
  "core memory, shortened to fit the budget": "核心记忆，因篇幅有所删节",
  "the latest text": "最近的正文",
  "a recent chapter": "最近的一章",
  "an open thread": "尚未回收的伏笔",
  "an event that still weighs": "仍有影响的事件",
  "an old event, woken by a return": "旧事，因人或物重现而被唤起",
  "a rule of the world": "世界规则",
  "a loss that must stay one": "已经失去，不可复现",
  "a style rule that applies here": "此处适用的文风要求",
  "it is like the brief": "与章纲相近",
  "it is like a part of the brief": "与章纲的一部分相近",
  "one of the latest sights of someone in the brief": "章纲中人物最近的出场",
  "it introduces someone in the brief": "章纲中人物的初次登场",
  "it establishes a fact about someone in the brief": "交代了章纲中人物的情况",
  "it introduces a name": "引出了一个名字",
  "it reads as a lasting fact": "像是长期成立的事实",
  "it reads as a promise": "像是伏笔",
  "it is recent": "写在不久之前",
  "it shows the narrator's voice": "体现叙述口吻",
  "{} is in the scene": "{}在场",
  "{} may speak": "{}可能开口",
  // Notices that most authors meet
  "No chapter headings were found in {}, so it is one chapter. If it has headings, describe them with --heading.":
    "{} 里没有找到章节标题，所以只分成一章。如果有标题，请在下面说明它的样子。",
  "No chapter headings were found in {}, so it was split at its scene breaks. If it has headings, describe them with --heading.":
    "{} 里没有找到章节标题，所以按场景分隔来分章。如果有标题，请在下面说明它的样子。",
  "{} answered in {} s.": "{} 在 {} 秒内作答。",
  "It writes Chinese.": "能写中文。",
  "It writes English.": "能写英文。",
  "It twice gave no valid JSON, so it can't plan, read or judge. Name a stronger model.":
    "两次都没有给出有效的 JSON，无法用于规划、精读或检查。请换一个更强的模型。",
  "None is set, so costs are in tokens. Set prompt_price and reply_price for money.":
    "未填单价，花费以词元计。填写单价后可显示金额。",
  "The window of {} is taken as {} tokens. Set model.window in novelmem.toml if it is another size.":
    "{} 的窗口按 {} 词元计。如有不同，请在“窗口与单价”里填写。",
  "The query isn't in the book's language, so its hits may be poor.":
    "搜索用的不是本书的语言，结果可能不准。",
};
