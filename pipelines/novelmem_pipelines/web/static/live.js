// The server's events: the run in hand, and news that the book has changed.
import { refresh, request } from "./api.js";
import { shared } from "./ui.js";
import { served } from "./words.js";

export const run = shared(undefined); // null once it is known that there is none
export const chore = shared(null); // the step of work that no run asked for, such as taking in an edit
export const connected = shared(true);
export const message = shared(null);

export const isGoing = (each) => ["running", "asking", "stopping"].includes(each?.state);
export const say = (text, undo) => message.set({ text, undo });
export const start = (job, fields = {}) => request("POST", job, fields);

const extend = (fields) => run.set({ ...run.get(), ...fields });

const HANDLERS = {
  run(news) {
    run.set(news);
    if (news && !isGoing(news)) refresh();
  },
  progress({ run: id, ...step }) {
    if (id) extend(step);
    else chore.set(step.done < step.total ? step : null);
  },
  prose: ({ text }) => extend({ prose: run.get().prose + text }),
  notice: (news) =>
    news.run ? extend({ notices: [...run.get().notices, news.message] }) : say(served(news.message)),
  memory: refresh,
  files: refresh,
};

/** A hidden tab lets go of its stream, since a browser allows a server only six. */
export function listen() {
  let stream;
  let opened = 0;
  function follow() {
    stream?.close();
    if (document.hidden && opened) return;
    stream = new EventSource("/api/events");
    stream.onopen = () => {
      connected.set(true);
      chore.set(null);
      if (opened++) refresh();
    };
    stream.onerror = () => connected.set(false);
    for (const [name, handle] of Object.entries(HANDLERS)) {
      stream.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
  }
  document.addEventListener("visibilitychange", follow);
  follow();
}
