// A parse drawn as SVG, its words on one line. What two trees share from the top is coloured.

import { svg } from "./dom.js";

const ROW = 34;
const GAP = 14;
const pen = document.createElement("canvas").getContext("2d");

const height = (node) => 1 + Math.max(0, ...node.children.map(height));

export function drawn(root, other) {
  pen.font = `14px ${getComputedStyle(document.body).fontFamily}`;
  const [top] = root.children;
  const floor = Math.max(height(top), height(other.children[0])) * ROW + 16;
  const shapes = [];
  let left = 0;

  function place(node, twin, y) {
    const isShared = node.label === twin?.label;
    const below = node.children.map((child, at) => place(child, isShared ? twin.children[at] : null, y + ROW));
    let x = (below[0]?.x + below.at(-1)?.x) / 2;
    if (!below.length) {
      const width = Math.max(pen.measureText(node.word).width, 8 * node.label.length) + GAP;
      x = left + width / 2;
      left += width;
      shapes.push(svg("line", { class: "stem", x1: x, y1: y + 6, x2: x, y2: floor - 15 }));
      shapes.push(svg("text", { class: "word", x, y: floor }, node.word));
    }
    for (const child of below) {
      const edge = { x1: x, y1: y + 5, x2: child.x, y2: y + ROW - 13 };
      shapes.push(svg("line", { class: child.isShared ? "shared" : "", ...edge }));
    }
    shapes.push(svg("text", { class: isShared ? "shared" : "", x, y }, node.label));
    return { x, isShared };
  }

  place(top, other.children[0], 14);
  const picture = svg("svg", { viewBox: `0 0 ${left} ${floor + 6}`, width: left, role: "img" }, ...shapes);
  picture.setAttribute("aria-label", bracketed(top));
  picture.style.minWidth = `${0.7 * left}px`; // below this it scrolls, to stay legible
  return picture;
}

function bracketed(node) {
  return `(${node.label} ${node.word ?? node.children.map(bracketed).join(" ")})`;
}
