// What came of a request: waiting, an error, or paraphrases with their scores and trees.

import { call } from "./api.js";
import { marked } from "./changes.js";
import { byId, html } from "./dom.js";
import { drawn } from "./tree.js";

const sentence = (text) => text[0].toUpperCase() + text.slice(1);
let drawing = new AbortController();

function reset(state, ...status) {
  drawing.abort();
  byId("answer").dataset.state = state;
  byId("status").replaceChildren(...status);
  byId("results").replaceChildren();
  for (const id of ["error", "reason", "trees"]) byId(id).hidden = true;
}

export function showWaiting() {
  reset("waiting", "Rewriting…");
}

export function showError(message) {
  reset("error");
  Object.assign(byId("error"), { hidden: false, textContent: sentence(message) });
}

export function showResult(result, exemplar, hasParser) {
  const count = result.paraphrases.length;
  const legend = html("span", {}, html("mark", { class: "new" }, "new"), " ", html("mark", { class: "moved" }, "moved"));
  if (count) reset("done", `${count} paraphrase${count > 1 ? "s" : ""} `, legend);
  else reset("empty", "No paraphrase passed the checks. Try another shape, or lock fewer words.");
  if (result.reason) Object.assign(byId("reason"), { hidden: false, textContent: sentence(result.reason) });

  const model = exemplar ? ["Exemplar", exemplar] : ["Source", result.source];
  const items = result.paraphrases.map(({ text, meaning, shape_match }, at) => {
    const pick = () => {
      items.forEach((item, each) => item.querySelector(".tree").setAttribute("aria-pressed", each === at));
      showTrees(model, [`Paraphrase ${at + 1}`, text]);
    };
    const tree = hasParser ? [html("button", { type: "button", class: "tree", click: pick }, "Tree")] : [];
    return html(
      "li",
      { class: "card" },
      html("p", { class: "paraphrase" }, ...marked(result.source, text)),
      html(
        "div",
        { class: "details" },
        ...score("Meaning", meaning),
        ...score("Shape", shape_match),
        html("span", { class: "buttons" }, ...tree, html("button", { type: "button", click: copier(text) }, "Copy")),
      ),
    );
  });
  byId("results").append(...items);
  items[0]?.querySelector(".tree")?.click();
}

function score(name, value) {
  if (value === null) return [];
  const meter = html("meter", { value, "aria-hidden": true });
  return [html("span", { class: "score" }, name, meter, html("b", {}, `${Math.round(100 * value)}%`))];
}

function copier(text) {
  return async ({ target }) => {
    try {
      await navigator.clipboard.writeText(text);
      target.textContent = "Copied";
    } catch {
      // Browsers give the clipboard only to localhost and to HTTPS.
      getSelection().selectAllChildren(target.closest("li").querySelector(".paraphrase"));
      target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (target.textContent = "Copy"), 1500);
  };
}

async function showTrees(...sides) {
  drawing.abort();
  const { signal } = (drawing = new AbortController());
  const panel = byId("trees");
  try {
    const { trees } = await call("v1/parse", { sentences: sides.map(([, text]) => text) }, signal);
    panel.replaceChildren(
      ...sides.map(([name], at) =>
        html("figure", {}, html("figcaption", {}, name), html("div", {}, drawn(trees[at], trees[1 - at]))),
      ),
      html("p", { class: "quiet" }, "Colour marks the structure that the two share."),
    );
  } catch (error) {
    if (signal.aborted) return;
    panel.replaceChildren(html("p", { class: "quiet" }, `No trees: ${error.message}`));
  }
  panel.hidden = false;
}
