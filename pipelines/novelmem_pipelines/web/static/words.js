// The workspace's own words. The English is the key, and "one|many" goes by the value `n`.
import { shared } from "./ui.js";
import CHINESE from "./words/chinese.js";
import CHINESE_SERVED from "./words/chinese_served.js";

export const language = shared(localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en"));
export const bookLanguage = shared("en");

export const figure = (number) => number.toLocaleString("en");

export function t(english, values = {}) {
  const [one, many = one] = english.split("|");
  const wording = (language.get() === "zh" && CHINESE[english]) || (values.n === 1 ? one : many);
  return wording.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? figure(values[name]) : values[name],
  );
}

export const listed = (items) => items.join(bookLanguage.get() === "zh" ? "、" : ", ");

export const withinPart = ({ label, part }) =>
  part ? label.slice(part.length).replace(/^[,，]\s*/, "") : label;

export const spanOf = ({ first, last }) =>
  first.id === last.id
    ? first.label
    : `${first.label} – ${first.part === last.part ? withinPart(last) : last.label}`;

export const lengthOf = (n, of = bookLanguage.get()) =>
  of === "zh" ? t("{n} characters", { n }) : t("{n} word|{n} words", { n });

export function costOf({ calls, prompt_tokens, completion_tokens, money }) {
  const price =
    money == null ? [] : [t("{money} at your prices", { money: money.toFixed(money < 0.1 ? 4 : 2) })];
  const tokens = t("{n} tokens", { n: prompt_tokens + completion_tokens });
  return [...price, tokens, t("{n} call|{n} calls", { n: calls })].join(" · ");
}

/** What the server words in English. The commonest of it is known in Chinese, and the rest stays as it is. */
export function served(english) {
  if (language.get() !== "zh") return english;
  for (const [pattern, chinese] of Object.entries(CHINESE_SERVED)) {
    const blanks = english.match(`^${pattern.replaceAll("{}", "(.+)")}$`)?.slice(1);
    if (blanks) return chinese.replaceAll("{}", () => blanks.shift());
  }
  return english;
}
