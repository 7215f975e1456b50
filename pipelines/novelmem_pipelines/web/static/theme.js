import { shared } from "./ui.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const chosen = () => localStorage.theme ?? (system.matches ? "dark" : "light");

export const theme = shared(chosen());

function apply() {
  document.documentElement.dataset.theme = chosen();
  theme.set(chosen());
}

export function switchTheme() {
  localStorage.theme = chosen() === "dark" ? "light" : "dark";
  apply();
}

/** A colour of the style sheet, for drawing on a canvas. */
export function colour(name) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

system.addEventListener("change", apply);
apply();
