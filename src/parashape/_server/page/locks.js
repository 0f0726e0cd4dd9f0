// The sentence's words as toggles. The row is one tab stop; arrow keys move within it.

import { byId, html, segments } from "./dom.js";

const MAX_WORDS = 120;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const row = byId("locks");
let locked = new Set();
let text = "";
let words = [];

export function showLocks(sentence, lockedWords = locked) {
  text = sentence;
  words = segments(text).filter((part) => part.isWordLike).slice(0, MAX_WORDS);
  locked = new Set(words.map((word) => word.segment).filter((word) => lockedWords.has(word)));
  row.replaceChildren(
    ...words.map(({ segment }, at) =>
      html("button", { type: "button", tabindex: at ? -1 : 0, click: () => toggle(segment) }, segment),
    ),
  );
  byId("locking").hidden = !words.length;
  paint();
}

// Locked neighbours are one phrase, so that they stay together.
export function lockedPhrases() {
  const spans = [];
  for (const { segment, index } of words.filter((word) => locked.has(word.segment))) {
    const last = spans.at(-1);
    if (last && /^[ -]?$/.test(text.slice(last.end, index))) last.end = index + segment.length;
    else spans.push({ start: index, end: index + segment.length });
  }
  return spans.map(({ start, end }) => text.slice(start, end));
}

function toggle(word) {
  if (!locked.delete(word)) locked.add(word);
  paint();
}

function paint() {
  for (const chip of row.children) chip.setAttribute("aria-pressed", locked.has(chip.textContent));
}

row.addEventListener("keydown", (event) => {
  const next = row.children[[...row.children].indexOf(event.target) + STEPS[event.key]];
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
