// The server's events: the run in hand, and news that the book has changed.
import { refresh, request } from "./api.js";
import { shared } from "./ui.js";

export const run = shared(undefined); // null once it is known that there is none
export const connected = shared(true);
export const message = shared(null);

export const isGoing = (each) => ["running", "asking", "stopping"].includes(each?.state);
export const say = (text, undo) => message.set({ text, undo });
export const start = (job, fields = {}) => request("POST", job, fields);

const ofTheRun = (altered) => (news) => news.run && run.set({ ...run.get(), ...altered(news, run.get()) });

const HANDLERS = {
  run(news) {
    run.set(news);
    if (news && !isGoing(news)) refresh();
  },
  progress: ofTheRun(({ task, done, total }) => ({ task, done, total })),
  prose: ofTheRun(({ text }, { prose }) => ({ prose: prose + text })),
  notice: (news) =>
    news.run ? run.set({ ...run.get(), notices: [...run.get().notices, news.message] }) : say(news.message),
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
