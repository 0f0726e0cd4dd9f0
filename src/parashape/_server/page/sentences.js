// A text, sentence by sentence: the choice for each, and the result that the choices make.

import { call, rewriteEach } from "./api.js";
import { marked } from "./changes.js";
import { byId, capitalized, counted, html } from "./dom.js";
import { showProgress } from "./job.js";
import { showTrees } from "./tree.js";

export function textJob(request, hasParser) {
  const results = [];
  let sentences, parts;

  function choose(at, text) {
    parts[2 * at + 1] = text;
    byId("result").textContent = parts.join("");
  }

  function show(at) {
    const card = byId("results").children[at];
    const compare = (text) => [request.like ? ["Exemplar", request.like] : ["Original", sentences[at]], ["Paraphrase", text]];
    const place = sentences.length > 1 ? card : byId("answer").parentElement;
    const drawTrees = hasParser && ((text) => showTrees(compare(text), place).then((panel) => panel?.scrollIntoView({ block: "nearest" })));
    card.replaceChildren(...choices(results[at], at, (text) => choose(at, text), drawTrees));
    card.querySelector("input").checked = true;
    choose(at, results[at].paraphrases[0]?.text ?? sentences[at]);
    if (sentences.length > 1) showProgress(results, sentences.length);
    else if (hasParser && results[at].paraphrases.length) showTrees(compare(results[at].best), place);
  }

  return async (signal) => {
    if (!parts) {
      const found = await call("v1/sentences", request, signal);
      if (found.language !== "en") {
        request.language ??= found.language; // a short sentence alone would pass for English
        hasParser = false;
      }
      parts = cut(request, found.sentences);
      sentences = parts.filter((_, at) => at % 2);
      byId("results").append(...sentences.map((text) => html("li", { class: "card" }, html("p", { class: "quiet" }, text))));
      byId("result").textContent = request.text;
      byId("assembled").hidden = false;
    }
    await rewriteEach(sentences.map((text) => ({ ...request, text, explain: true })), results, signal, show);
    const found = results.filter((result) => result.paraphrases.length);
    if (!found.length) return "No paraphrase was found. Try another shape, or lock fewer words.";
    if (results.length === 1) return counted(found[0].paraphrases.length, "paraphrase");
    return `Rewrote ${found.length} of ${results.length} sentences`;
  };
}

// What lies between the sentences, and the sentences, by turns.
function cut({ text, form }, spans) {
  const characters = [...text]; // the server counts code points
  const parts = [];
  let [done, isSingle] = [0, false];
  for (const { start, end, text: sentence } of spans) {
    const gap = characters.slice(done, start).join("");
    const pairs = form === "merged" && isSingle && /^ *$/.test(gap);
    if (pairs) parts.push(parts.pop() + gap + sentence);
    else parts.push(gap, sentence);
    [done, isSingle] = [end, !pairs];
  }
  return [...parts, characters.slice(done).join("")];
}

function choices({ source, paraphrases, reason, rejected = [] }, at, choose, drawTrees) {
  const radio = (text) => html("input", { type: "radio", name: `sentence-${at}`, change: () => choose(text) });
  const alternatives = paraphrases.map(({ text, meaning, shape_match }) =>
    html(
      "div",
      { class: "choice" },
      html("label", {}, radio(text), html("span", { class: "paraphrase" }, ...marked(source, text))),
      html(
        "div",
        { class: "details" },
        ...score("Meaning", meaning),
        ...score("Shape", shape_match),
        drawTrees ? html("button", { type: "button", class: "link", click: () => drawTrees(text) }, "Tree") : "",
      ),
    ),
  );
  const original = html("label", {}, radio(source), html("span", {}, html("small", {}, "Keep the original"), " ", source));
  const dropped = rejected.map(({ text, check, reason }) => html("li", {}, text, " ", html("small", {}, `It ${reason} (${check} check).`)));
  return [
    html("fieldset", { "aria-label": `Sentence ${at + 1}` }, ...alternatives, html("div", { class: "choice original" }, original)),
    reason ? html("p", { class: "quiet reason" }, capitalized(reason.replace(/^".*?": /, ""))) : "",
    dropped.length ? html("details", {}, html("summary", {}, counted(dropped.length, "rejected candidate")), html("ul", {}, ...dropped)) : "",
  ];
}

const score = (name, value) => (value === null ? [] : [html("span", {}, `${name} ${Math.round(100 * value)}%`)]);

byId("copy").addEventListener("click", async ({ target }) => {
  try {
    await navigator.clipboard.writeText(byId("result").textContent);
    target.textContent = "Copied";
  } catch {
    // Browsers give the clipboard only to localhost and to HTTPS.
    getSelection().selectAllChildren(byId("result"));
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (target.textContent = "Copy"), 1500);
});
