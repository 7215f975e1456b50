// Preact with htm. All that a template is given becomes text or an attribute, never markup.
import { h } from "./vendor/preact.js";
import { useEffect, useState } from "./vendor/hooks.js";
import htm from "./vendor/htm.js";

export { render } from "./vendor/preact.js";
export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "./vendor/hooks.js";
export const html = htm.bind(h);

/** A value that many components share. `use()` redraws its caller when it changes. */
export function shared(value) {
  const users = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      users.forEach((redraw) => redraw(next));
    },
    use() {
      const [, redraw] = useState(value);
      useEffect(() => {
        users.add(redraw);
        redraw(value);
        return () => users.delete(redraw);
      }, []);
      return value;
    },
  };
}

/** A value as it was when it last stood still, for sliders and fields that ask the server. */
export function useSettled(value, wait = 200) {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), wait);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** A handler for a form, which is given the form's fields by name. */
export const submitted = (handle) => (event) => {
  event.preventDefault();
  handle(Object.fromEntries(new FormData(event.currentTarget, event.submitter)));
};
