// Slack's inline text: mrkdwn, plain_text, and the elements of rich_text.

import { el } from "./dom.js";
import { withIcons } from "./icons.js";

const STYLES = { bold: "strong", italic: "em", strike: "s", code: "code" };
const MARKS = { "*": "strong", _: "em", "~": "s" };
const TOKEN = new RegExp(
  [
    /```\n?(?<fenced>[^]+?)```\n?/,
    /`(?<code>[^`\n]+)`/,
    /<(?<target>[^<>|\s]+)(?:\|(?<label>[^<>]*))?>/,
    /^(?:>|&gt;) ?(?<quote>.*)\n?/,
    /(?<![\w*~])(?<mark>[*_~])(?<marked>\S(?:[^\n]{0,3000}?\S)??)\k<mark>(?![A-Za-z0-9])/,
  ].map((part) => part.source).join("|"),
  "gm",
);

/** Ids to names, filled in from the workspace. */
export const names = new Map();

export const decode = (text) =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

const mention = (sign, id) => el("span.mention", sign + (names.get(id) ?? id));

export function link(url, label) {
  if (!/^https?:\/\//i.test(url)) return label;
  const inThisSlack = url.match(/^http:\/\/127\.0\.0\.1:\d+\/archives\/\w+\/p(\d+)(\d{6})/);
  if (inThisSlack) return el("a", { href: `#${inThisSlack[1]}.${inThisSlack[2]}` }, label);
  return el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
}

function bracketed(target, label) {
  if (target.startsWith("@")) return mention("@", target.slice(1));
  if (target.startsWith("#")) return mention("#", target.slice(1));
  if (target.startsWith("!date")) return decode(label ?? "");
  if (target.startsWith("!")) return mention("@", target.replace(/^!(subteam\^)?/, ""));
  return link(decode(target), decode(label ?? target));
}

function token({ fenced, code, target, label, quote, mark, marked }) {
  if (fenced) return el("pre", decode(fenced));
  if (code) return el("code", decode(code));
  if (target) return bracketed(target, label);
  if (mark) return el(MARKS[mark], mrkdwn(marked));
  return el("blockquote", mrkdwn(quote.replace(/^(?:(?:>|&gt;) ?)+/, "")));
}

export function mrkdwn(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    parts.push(withIcons(decode(text.slice(end, match.index))), token(match.groups));
    end = match.index + match[0].length;
  }
  return [...parts, withIcons(decode(text.slice(end)))];
}

export const textObject = ({ type, text }) => (type === "mrkdwn" ? mrkdwn(text) : withIcons(text));

const INLINE = {
  text: ({ text }) => withIcons(text),
  link: ({ url, text }) => link(url, text ?? url),
  emoji: ({ name }) => `:${name}:`,
  user: ({ user_id }) => mention("@", user_id),
  usergroup: ({ usergroup_id }) => mention("@", usergroup_id),
  channel: ({ channel_id }) => mention("#", channel_id),
  broadcast: ({ range }) => mention("@", range),
};

export function inline(element) {
  return Object.entries(STYLES)
    .filter(([style]) => element.style?.[style])
    .reduce((inner, [, tag]) => el(tag, inner), INLINE[element.type](element));
}
