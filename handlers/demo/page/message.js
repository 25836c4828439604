// One message, with its author, files and replies.

import { drawBlocks } from "./blocks.js";
import { el } from "./dom.js";
import { decode, mrkdwn, names } from "./text.js";

export const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

export const avatar = (name) =>
  el(`span.avatar.${name.toLowerCase()}`, { ariaHidden: "true" }, name[0]);

const botAvatar = () => el("img.avatar", { src: "icon.svg", alt: "" });

const clock = (ts) =>
  new Date(ts * 1000).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });

function file({ id, name, title, size, start, is_picture }) {
  const open = el("a", { href: `files/${id}`, target: "_blank" }, title);
  const save = el("a", { href: `files/${id}`, download: name }, "Download");
  const caption = el("figcaption", open, ` · ${size.toLocaleString()} bytes · `, save);
  const preview = is_picture
    ? el("img", { src: `files/${id}`, alt: title })
    : start && el("pre", start.split("\n").slice(0, 5).join("\n"));
  return el("figure.file", caption, preview);
}

function content(message, click) {
  if (message.blocks.length) return drawBlocks(message.blocks, click);
  return message.text && el("div", message.mrkdwn ? mrkdwn(message.text) : decode(message.text));
}

function threadLink(replies, onclick) {
  const label = counted(replies, "reply", "replies");
  return el("button.replies.keeps-focus", { onclick }, botAvatar(), label, el("span", "View thread"));
}

export function drawMessage(message, { isBot, replies, isOpen, click, openThread, diagnose }) {
  const name = names.get(message.user);
  const tag = isBot ? el("span.app", "APP") : null;
  const menu = isBot ? null : el("button.shortcut", { onclick: diagnose }, "Diagnose this");
  return el(
    `article.message${message.only_for ? ".private" : ""}${isOpen ? ".open" : ""}`,
    message.only_for && el("p.only-you", "Only visible to you"),
    isBot ? botAvatar() : avatar(name),
    el(
      "div.body",
      el("header", el("strong", name), tag, el("time", clock(message.ts)), menu),
      content(message, click),
      message.files.map(file),
      replies > 0 && threadLink(replies, openThread),
    ),
  );
}
