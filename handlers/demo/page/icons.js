// The bot's emoji are drawn here, because not every computer has a font for them.

import { el } from "./dom.js";

const [RED, ORANGE, YELLOW, GREEN, BLUE, GREY] =
  ["#e0304f", "#f08c1a", "#d9a400", "#2aa558", "#2f7fe0", "#8d8c90"];
const DISC = "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1";
const TILE = "M4 1h8q3 0 3 3v8q0 3-3 3H4q-3 0-3-3V4q0-3 3-3";
const TICK = "M4.5 8.5 7 11l4.5-6";
const BELL = "M8 1q5 0 5 7l2 4h-5q0 3-2 3t-2-3H1l2-4q0-7 5-7";
const HOURGLASS = "M3 1h10v3L9 8l4 4v3H3v-3l4-4-4-4z";
const LOOP = "M4 8V6h8l-2-2m2 4v2H4l2 2";

/** Each is a colour, a shape in that colour, and perhaps white strokes over it. */
const ICONS = {
  "🔴": [RED, DISC],
  "🟠": [ORANGE, DISC],
  "🟡": [YELLOW, DISC],
  "🟢": [GREEN, DISC],
  "🔵": [BLUE, DISC],
  "⚪": ["#cfced2", DISC],
  "✅": [GREEN, TILE, TICK],
  "☑": [BLUE, TILE, TICK],
  "☐": [GREY, `${TILE}M3 3v10h10V3z`],
  "⚠": [ORANGE, "M8 1l8 14H0z", "M8 6v3.5m0 3v.1"],
  "🚫": [RED, DISC, "M5 5l6 6m0-6-6 6"],
  "🛑": [RED, "M5 1h6l4 4v6l-4 4H5l-4-4V5z", "M5 8h6"],
  "⏳": [YELLOW, HOURGLASS],
  "⌛": [GREY, HOURGLASS],
  "⏰": [ORANGE, DISC, "M8 4v4l3 2"],
  "⏸": [BLUE, TILE, "M6 5v6m4-6v6"],
  "▶": [BLUE, "M3 1l12 7-12 7z"],
  "🔁": [BLUE, TILE, LOOP],
  "♻": [GREEN, DISC, LOOP],
  "🔔": [YELLOW, BELL],
  "🔕": [GREY, BELL, "M2 2l12 12"],
  "🧹": [YELLOW, "M7 0h2v7h3l2 8H2l2-8h3z", "M6.5 12v3m3-3v3"],
};
const EMOJI = new RegExp(`(${Object.keys(ICONS).join("|")})\uFE0F?`, "u");

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** The character stays in the page, unseen, for screen readers and for copying. */
function icon(character) {
  const [fill, shape, strokes = ""] = ICONS[character];
  const paths = [svg("path", { fill, d: shape }), svg("path", { class: "strokes", d: strokes })];
  return el("span.icon", svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, ...paths), character);
}

export const withIcons = (text) => text.split(EMOJI).map((part, n) => (n % 2 ? icon(part) : part));
