// A paraphrase with its new and its moved words marked.

import { html, segments } from "./dom.js";

const words = (parts) => parts.filter((part) => part.isWordLike);
const key = (part) => part.segment.toLowerCase();

export function marked(source, text) {
  const parts = segments(text);
  const before = words(segments(source)).map(key);
  const stayed = commonRun(before, words(parts));
  const runs = [];
  for (const part of parts) {
    const kind = !part.isWordLike || stayed.has(part) ? "" : before.includes(key(part)) ? "moved" : "new";
    const [previous, last] = [runs.at(-2), runs.at(-1)];
    if (kind && last?.text === " " && previous?.kind === kind) previous.text += runs.pop().text;
    if (kind && runs.at(-1)?.kind === kind) runs.at(-1).text += part.segment;
    else runs.push({ kind, text: part.segment });
  }
  return runs.map(({ kind, text }) => (kind ? html("mark", { class: kind, title: kind }, text) : text));
}

// The words of `after` in its longest common subsequence with `before`.
function commonRun(before, after) {
  const keys = after.map(key);
  const longest = Array.from({ length: before.length + 1 }, () => new Uint16Array(keys.length + 1));
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = keys.length - 1; j >= 0; j--) {
      longest[i][j] =
        before[i] === keys[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const stayed = new Set();
  for (let i = 0, j = 0; i < before.length && j < keys.length; ) {
    if (before[i] === keys[j]) {
      stayed.add(after[j++]);
      i++;
    } else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return stayed;
}
