// Where the author is. It lives in the address, so that reloading, bookmarks and Back all work.
import { shared } from "./ui.js";

function read() {
  const [view, query] = location.hash.slice(2).split(/\?(.*)/s);
  return { ...Object.fromEntries(new URLSearchParams(query)), view };
}

export const place = shared(read());
addEventListener("hashchange", () => place.set(read()));

export function queryOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export const linkTo = ({ view, ...fields }) => `#/${view}${queryOf(fields)}`;
export const linkWith = (fields) => linkTo({ ...place.get(), ...fields });
export const linkToSource = ({ path, line, quote }) =>
  linkTo({ view: "manuscript", path, line, quote: [...quote].slice(0, 1200).join("") });

/** Changes the address without adding a step for Back. */
export function amend(fields) {
  history.replaceState(null, "", linkWith(fields));
  place.set(read());
}
