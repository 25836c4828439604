// Keeps the page in step with the local Slack, and sends what the person does.

import { drawBlocks } from "./blocks.js";
import { encoded, wireComposer } from "./composer.js";
import { drawDialog } from "./dialog.js";
import { byId, el, sync } from "./dom.js";
import { guide, openingAlert } from "./guide.js";
import { counted, drawMessage } from "./message.js";
import * as sidebar from "./sidebar.js";
import { names } from "./text.js";

const POLL_MS = 350;
const NOTICE_MS = 6000;
const STOPPED = "The demo has stopped. Start it again with: jobdoctor demo";
const QUESTIONS = ["which jobs failed?", "is tiny-pretrain stuck?"];
const COMMANDS = ["report", "help"];

/** `place` is "channel", "direct" or "home". `awaited` finds the thread to open once it has a reply. */
const view = { user: "U0ANA", place: "channel", thread: null, awaited: openingAlert, visited: new Set() };
const read = new Set();
let state = null;
let noticeTimer;

const isDirect = (message) => message.channel !== state.channel.id;

const act = {
  command: (text) => say({ text: `/jobdoctor ${text}` }),
  ask: (text, files = [], complain = notify) =>
    say({ text: view.place === "direct" ? text : `@jobdoctor ${text}`, files }, complain),
  paste: () => byId("paste").showModal(),
  become: (user) => change({ user, thread: view.place === "channel" ? view.thread : null }),
  show: (place, user = view.user) => change({ place, user, thread: null }),
  goTo(thread, user) {
    const place = isDirect(state.messages.find((m) => m.ts === thread)) ? "direct" : "channel";
    change({ thread, user, place });
    byId("replies").focus();
  },
};

function change(changes) {
  if (changes.user && changes.user !== view.user) {
    state = { ...state, home: null, messages: state.messages.filter((m) => !isDirect(m) && !m.only_for) };
  }
  Object.assign(view, { awaited: null }, changes);
  view.visited.add(`${view.user} ${view.place}`);
  if (view.place === "home") send("home");
  draw();
  refresh();
}

function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
}

/** Resolves to whether it worked. */
async function send(action, body, complain = notify) {
  const response = await fetch(`api/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ user: view.user, ...body }),
  }).catch(() => null);
  if (!response?.ok) complain(response ? await response.text() : STOPPED);
  return Boolean(response?.ok);
}

async function say(body, complain = notify) {
  const said = { user: view.user, direct: view.place === "direct", ...body };
  if (!body.thread) {
    const channelIsCovered = !byId("messages").offsetParent;
    if (channelIsCovered) act.show(view.place === "home" ? "channel" : view.place);
    view.awaited = null;
    await refresh(); // or an older message that the page has yet to show would count as new
    const known = new Set(state.messages.map(({ ts }) => ts));
    const author = said.text.startsWith("/") ? state.bot : said.user;
    const isNext = (m) => !known.has(m.ts) && !m.thread_ts && m.user === author && isDirect(m) === said.direct;
    view.awaited = ({ messages }) => messages.find(isNext);
  }
  return send("say", said, complain);
}

function openAwaitedThread() {
  const parent = view.awaited?.(state);
  if (!parent || !state.messages.some((m) => m.thread_ts === parent.ts)) return;
  Object.assign(view, { thread: parent.ts, awaited: null });
}

const refreshes = { asked: 0, shown: 0 };

async function refresh() {
  const [user, number] = [view.user, ++refreshes.asked];
  const fresh = await fetch(`api/state?user=${user}`).then((r) => r.json()).catch(() => null);
  if (!fresh) return notify(STOPPED);
  if (user !== view.user || number < refreshes.shown) return; // replies can overtake each other
  refreshes.shown = number;
  state = fresh;
  drawDialog(state.dialog, send);
  names.set(state.bot, "Job Doctor").set(state.channel.id, state.channel.name);
  for (const { id, name } of state.people) names.set(id, name);
  openAwaitedThread();
  draw();
}

function messageItem(message, replies = 0) {
  const isOpen = replies > 0 && message.ts === view.thread;
  const options = {
    isBot: message.user === state.bot,
    replies,
    isOpen,
    click: (label, block) => send("click", { ts: message.ts, label, block }),
    diagnose: () => send("diagnose", { ts: message.ts }),
    openThread: () => act.goTo(message.ts, view.user),
  };
  const draw = () => drawMessage(message, options);
  return { key: message.ts, data: [message, replies, isOpen], draw };
}

const fixed = (key, draw) => ({ key, data: key, draw });

const isAtEnd = (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 8;

function welcome(direct) {
  return el(
    "div.welcome",
    el("h3", direct ? "Job Doctor" : `Welcome to #${state.channel.name}`),
    el("p", direct
      ? "Only you and the bot see this. Ask a question, paste a log or attach a file. Small failures of your own jobs come here too."
      : "Job Doctor explains failed and stuck training jobs here, and fixes, cancels or cleans them up with approval."),
  );
}

function drawChannel(seen) {
  const direct = view.place === "direct";
  const here = seen.filter((m) => isDirect(m) === direct && !m.thread_ts);
  const repliesTo = ({ ts }) => seen.filter((m) => m.thread_ts === ts && !m.only_for).length;
  const title = direct ? "Job Doctor" : `# ${state.channel.name}`;
  if (byId("title").textContent !== title) byId("title").textContent = title;
  byId("topic").hidden = direct;
  byId("composer").elements.text.placeholder = direct ? "Ask a question, or paste a log" : "Ask @jobdoctor a question";
  const items = here.map((message) => messageItem(message, repliesTo(message)));
  const list = byId("messages");
  const wasAtEnd = isAtEnd(list);
  const added = sync(list, [fixed(title, () => welcome(direct)), ...items]);
  const top = (node) => node.getBoundingClientRect().top;
  if (added.length) list.scrollTop += top(list.lastChild) - top(list); // a long message is read from its start
  else if (wasAtEnd) list.scrollTop = list.scrollHeight;
}

function drawThread(seen) {
  const parent = seen.find((message) => message.ts === view.thread);
  byId("thread").hidden = !parent;
  if (!parent) return sync(byId("replies"), []);
  const replies = seen.filter((message) => message.thread_ts === parent.ts);
  const count = counted(replies.filter((m) => !m.only_for).length, "reply", "replies");
  const rule = { key: "count", data: count, draw: () => el("p.count", count) };
  const items = [messageItem(parent), rule, ...replies.map((reply) => messageItem(reply))];
  const wasAtEnd = isAtEnd(byId("replies"));
  const added = sync(byId("replies"), items);
  const justOpened = added.includes(byId("replies").firstChild);
  if (justOpened) byId("replies").scrollTop = 0;
  if (added.length) added.at(-1).scrollIntoView({ block: "nearest" });
  else if (wasAtEnd) byId("replies").scrollTop = byId("replies").scrollHeight;
}

function drawHome() {
  const click = (label, block) => send("click", { label, block });
  const draw = () => el("div.body", state.home ? drawBlocks(state.home, click) : "Loading…");
  sync(byId("home-blocks"), [{ key: "home", data: state.home, draw }]);
}

/** A message and its replies count as one. */
function countUnread(seen) {
  const received = seen.filter((m) => isDirect(m) && m.user === state.bot);
  if (view.place === "direct") for (const { ts } of received) read.add(ts);
  return new Set(received.filter((m) => !read.has(m.ts)).map((m) => m.thread_ts ?? m.ts)).size;
}

function draw() {
  const seen = state.messages;
  byId("home").hidden = view.place !== "home";
  byId("channel").hidden = view.place === "home";
  drawThread(seen);
  if (view.place === "home") drawHome();
  else drawChannel(seen);
  sync(byId("people"), sidebar.people(state, view, act));
  sync(byId("conversations"), sidebar.conversations(state, view, act, countUnread(seen)));
  sync(byId("jobs"), sidebar.jobs(state, act));
  sync(byId("guide"), [guide(state, view, act)]);
}

function closeThread() {
  const link = document.querySelector(".message.open");
  const position = [...byId("messages").children].indexOf(link);
  change({ thread: null });
  byId("messages").children[position]?.querySelector(".replies")?.focus();
}

async function sendPaste(event) {
  event.preventDefault();
  const { log } = event.target.elements;
  const complain = (text) => (byId("paste-problem").textContent = text);
  complain("");
  if (!log.value.trim()) return complain("That is blank. Paste a job's log.");
  if (!(await act.ask("", [await encoded(new File([log.value], "pasted.log"))], complain))) return;
  log.value = "";
  byId("paste").close();
}

function followLink() {
  const message = state?.messages.find(({ ts }) => `#${ts}` === location.hash);
  history.replaceState(null, "", location.pathname);
  if (message) act.goTo(message.thread_ts ?? message.ts, view.user);
}

async function poll() {
  await refresh().finally(() => setTimeout(poll, POLL_MS));
}

wireComposer(byId("composer"), say, notify);
wireComposer(byId("reply"), (body) => say({ ...body, thread: view.thread }), notify);
byId("suggestions").append(
  el("button", { onclick: act.paste }, "Paste a log"),
  ...QUESTIONS.map((text) => el("button.command", { onclick: () => act.ask(text) }, text)),
  ...COMMANDS.map((text) => el("button.command", { onclick: () => act.command(text) }, text)),
);
byId("close-thread").onclick = closeThread;
byId("thread").addEventListener("keydown", ({ key }) => key === "Escape" && closeThread());
byId("cancel-paste").onclick = () => byId("paste").close();
byId("paste-form").onsubmit = sendPaste;
window.onhashchange = followLink;
poll();
