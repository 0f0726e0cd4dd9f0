// The form: what the model offers, the examples, and sending a request.

import { showError, showResult, showWaiting } from "./answer.js";
import { call } from "./api.js";
import { byId, html } from "./dom.js";
import { lockedPhrases, showLocks } from "./locks.js";

const EXAMPLES = {
  Passive: { text: "The board approved the merger last week.", like: "The window was broken by a child." },
  "Reason first": { text: "We stayed home because it rained.", like: "Since he lost, he left." },
  "Polite question": { text: "Where is the nearest cash machine?", form: "indirect" },
  Variants: { text: "How can I change the address on my account?" },
  "Locked words": { text: "My credit card was declined at the shop yesterday.", locks: ["credit", "card"] },
};
const HINTS = { like: "Only its grammar is borrowed.", auto: "Shapes that suit the sentence are proposed." };

const ask = byId("ask");
const { mode } = ask.elements;
let model = { controls: [], forms: {} };
let pending = new AbortController();

function showMode() {
  byId("like").hidden = mode.value !== "like";
  byId("form").hidden = mode.value !== "form";
  byId("hint").textContent = HINTS[mode.value] ?? `As in: ${model.forms[byId("form").value]}`;
}

function tryExample({ text, like = "", form, locks = [] }) {
  byId("text").value = text;
  byId("like").value = like;
  if (form) byId("form").value = form;
  mode.value = like ? "like" : form ? "form" : "auto";
  showLocks(text, new Set(locks));
  showMode();
  ask.requestSubmit();
}

async function rewrite(event) {
  event.preventDefault();
  pending.abort();
  const { signal } = (pending = new AbortController());
  const request = {
    text: byId("text").value,
    like: (mode.value === "like" && byId("like").value.trim()) || null,
    form: mode.value === "form" ? byId("form").value : null,
    keep: lockedPhrases(),
    n: Number(byId("n").value),
    language: byId("language").value || null,
  };
  if (!request.text.trim()) {
    byId("text").focus();
    return showError("Type a sentence first.");
  }
  showWaiting();
  byId("answer").scrollIntoView({ block: "nearest" });
  try {
    showResult(await call("v1/rewrite", request, signal), request.like, model.controls.includes("shape"));
    byId("answer").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!signal.aborted) showError(error.message);
  }
}

function offer({ controls, forms, languages }) {
  for (const radio of mode) radio.parentElement.hidden = radio.value !== "auto" && !controls.includes(radio.value);
  if (!controls.includes(mode.value)) mode.value = "auto";
  byId("form").append(...Object.keys(forms).map((name) => html("option", {}, name)));
  byId("language").append(...languages.map((code) => html("option", {}, code)));
  byId("writing").hidden = languages.length < 2;
  byId("trying").hidden = !controls.includes("form"); // they suit the English model alone
  showMode();
}

ask.addEventListener("submit", rewrite);
byId("control").addEventListener("change", showMode);
byId("text").addEventListener("input", (event) => showLocks(event.target.value));
byId("text").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  ask.requestSubmit();
});
byId("examples").append(
  ...Object.entries(EXAMPLES).map(([name, example]) =>
    html("button", { type: "button", click: () => tryExample(example) }, name),
  ),
);
showLocks(byId("text").value); // a browser may restore it
call("health").then(
  (health) => offer((model = health)),
  (error) => showError(error.message),
);
