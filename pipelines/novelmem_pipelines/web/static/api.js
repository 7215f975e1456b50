// Asking the server, and asking again when the book has changed.
import { queryOf } from "./places.js";
import { shared, useEffect, useState } from "./ui.js";
import { t } from "./words.js";

export const revision = shared(0);
export const refresh = () => revision.set(revision.get() + 1);

export async function request(method, path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    signal,
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() =>
    Promise.reject(new Error(t("novelmem isn’t answering. Start it again with: novelmem serve"))),
  );
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw Object.assign(new Error(answer.detail ?? response.statusText), answer);
  return answer;
}

/** A request that alters the book. */
export const change = (method, path, body) => request(method, path, body).finally(refresh);

/** The answer to a GET, or with `post` to a POST. The last answer stays until the next has come. */
export function useAnswer(path, fields = {}, { post = false, live = true } = {}) {
  const [state, setState] = useState({});
  const asked = path && path + queryOf(fields);
  const current = revision.use();
  useEffect(() => {
    if (!asked) return setState({});
    const asking = new AbortController();
    request(post ? "POST" : "GET", post ? path : asked, post ? fields : undefined, asking.signal).then(
      (data) => asking.signal.aborted || setState({ data, asked }),
      (error) => asking.signal.aborted || setState({ error, asked }),
    );
    return () => asking.abort();
  }, [asked, live && current]);
  return { ...state, stale: state.asked !== asked };
}

/** A listing that grows a page at a time. */
export function useListing(path, fields = {}, size = 40) {
  const [grown, grow] = useState({});
  const asked = path + queryOf(fields);
  const limit = grown.asked === asked ? grown.limit : size;
  return { ...useAnswer(path, { ...fields, limit }), more: () => grow({ asked, limit: limit + size }) };
}

/** Does one thing at a time, and keeps its error for showing. */
export function useAction() {
  const [state, setState] = useState({});
  async function act(work, { queued } = {}) {
    if (state.busy && !queued) return;
    setState({ busy: true });
    try {
      setState({ result: await work() });
    } catch (error) {
      setState({ error });
    }
  }
  return { ...state, act };
}
