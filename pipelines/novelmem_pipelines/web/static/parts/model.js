// Naming a model, and testing it.
import { change, request, useAction, useAnswer } from "../api.js";
import { html, submitted, useRef } from "../ui.js";
import { served, t } from "../words.js";
import { Field, Loaded, Problem, Waiting } from "./basics.js";

const NUMBERS = ["window", "prompt_price", "reply_price"];

export function Model() {
  const answer = useAnswer("model");
  const { act, busy, error, result } = useAction();
  const key = useRef();
  const save = ({ api_key, ...fields }) =>
    act(async () => {
      for (const name of NUMBERS) fields[name] = fields[name] === "" ? null : Number(fields[name]);
      const named = await change("PUT", "model", { ...fields, api_key: api_key || null });
      key.current.value = ""; // or it would go along to the next address that is typed
      return named.name ? request("POST", "model/test") : [];
    });
  return html`
    <${Loaded} answer=${answer}>
      ${(model) => {
        const field = (name, label, attributes, hint) => {
          const variable = model.overridden[name];
          return html`<${Field} label=${label} hint=${variable ? t("Set by {variable}", { variable }) : hint}>
            <input name=${name} defaultValue=${model[name] ?? ""} readonly=${Boolean(variable)} spellcheck=${false} ...${attributes} />
          <//>`;
        };
        return html`
          <form class="model" onSubmit=${submitted(save)}>
            <div class="fields">
              ${field("name", t("Model’s name"), { placeholder: "qwen3:14b" })}
              ${field("base_url", t("Server’s address"), { placeholder: "http://localhost:11434/v1", type: "url" })}
            </div>
            <${Field} label=${t("Key")} hint=${t("Held only until novelmem is closed, and sent only to this address.")}>
              <input name="api_key" type="password" ref=${key} autocomplete="new-password" placeholder=${model.has_key ? t("A key is in use") : t("If the server needs one")} />
            <//>
            <details>
              <summary>${t("Window and prices")}</summary>
              <div class="fields">
                ${field("window", t("Window, in tokens"), { type: "number", min: 2048 })}
                ${field("prompt_price", t("A million tokens in"), { type: "number", min: 0, step: "any" })}
                ${field("reply_price", t("A million tokens out"), { type: "number", min: 0, step: "any" })}
              </div>
            </details>
            <div class="actions"><button class="primary" aria-busy=${Boolean(busy)}>${t("Save and test")}</button></div>
          </form>
        `;
      }}
    <//>
    ${busy && html`<${Waiting}>${t("Trying the model")}<//>`}
    <${Problem} error=${error} />
    ${result && html`<ul class="checkups" role="status">${result.map((checkup) => html`<${Checkup} ...${checkup} />`)}</ul>`}
  `;
}

function Checkup({ test, result, message }) {
  const tests = {
    connection: t("Connection"),
    prose: t("Prose"),
    "typed replies": t("Typed replies"),
    window: t("Window"),
    server: t("Server"),
    price: t("Price"),
  };
  const results = { ok: t("Fine"), warning: t("Take care"), failed: t("Failed") };
  return html`<li><span class="tag ${result}">${results[result]}</span><b>${tests[test] ?? test}</b><span>${served(message)}</span></li>`;
}
