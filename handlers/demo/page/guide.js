// The tour. Each step is ticked off by what has really happened, in whatever order.

import { el } from "./dom.js";

const HUNG = "llama-sft";
const OUT_OF_MEMORY = "embed-corpus";
const UNKNOWN = "distill-student";
const STALE = ["shard-wiki", "shard-code", "lora-export"];

const isOpenRequest = (message) => message.buttons.includes("Approve");

const inChannel = ({ messages, channel }) => messages.filter((m) => m.channel === channel.id && !m.only_for);

/** Returns a job's first run and its latest. */
const runsOf = ({ jobs }, name) => [jobs.find((j) => j.name === name), jobs.findLast((j) => j.name === name)];

const hasRecovered = (first, latest) => latest !== first && ["running", "succeeded"].includes(latest.state);

export const openingAlert = (state) => inChannel(state).find((m) => !m.thread_ts && m.shown.includes(HUNG));

function goAs({ id, name }, thread, view, act) {
  if (!thread || (view.user === id && view.thread === thread)) return null;
  const asAnother = `${view.thread === thread ? "Switch to" : "Go there as"} ${name}`;
  return [view.user === id ? "Open its thread" : asAnother, () => act.goTo(thread, id)];
}

function askAs({ id }, question, act) {
  const ask = () => {
    act.show("channel", id);
    act.ask(question);
  };
  return [`@jobdoctor ${question}`, ask];
}

function hangSteps(state, view, act) {
  const [ana] = state.people;
  const [first, latest] = runsOf(state, HUNG);
  const thread = openingAlert(state)?.ts;
  const isAsked = state.messages.some((m) => m.thread_ts === thread && isOpenRequest(m));
  return [
    {
      done: hasRecovered(first, latest),
      text: isAsked
        ? "Read the plan. The job is Ana's, so she can approve it."
        : "A 16-rank job hung. There is no GPU here, so a script printed what real ranks print and the GPU's fault is staged, but the diagnosis is real. Click “Retry without gpu-17”.",
      shortcut: goAs(ana, thread, view, act),
    },
  ];
}

function retrySteps(state, view, act) {
  const [, ben, olu] = state.people;
  const [first, latest] = runsOf(state, OUT_OF_MEMORY);
  const about = (job) => inChannel(state).filter((m) => m.shown.includes(`demo/${job?.id}`));
  const offer = inChannel(state).findLast((m) => m.buttons.includes("Retry with more memory"));
  const request = about(latest).find(isOpenRequest);
  const isRetried = hasRecovered(first, latest);
  return [
    {
      done: offer || request || isRetried,
      text: "The thread says how the retry ends. Ana has another failed job, and is away. As Ben, just ask.",
      shortcut: askAs(ben, `why did ${OUT_OF_MEMORY} fail?`, act),
    },
    {
      done: request || isRetried,
      text: "This job really ran out of memory. As Ben, click “Retry with more memory”.",
      shortcut: goAs(ben, offer?.thread_ts, view, act),
    },
    {
      done: isRetried,
      text: "Nothing runs until the job's owner or the on-call agrees. Read the plan, and approve as Olu.",
      shortcut: goAs(olu, request?.thread_ts, view, act),
    },
    {
      done: latest?.state === "succeeded",
      text: `The retry really runs, as job ${latest?.id}. The thread will say how it ends.`,
    },
  ];
}

function privateSteps({ people: [ana] }, view, act) {
  return [
    {
      done: view.visited.has(`${ana.id} direct`),
      text: "It worked. Small failures do not disturb the channel: they go to the job's owner.",
      shortcut: ["Read Ana's direct messages", () => act.show("direct", ana.id)],
    },
    {
      done: view.visited.has(`${ana.id} home`),
      text: "Ask here in your own words, such as “is tiny-pretrain stuck?” or “what am I running?”, or paste a log. Then:",
      shortcut: ["Open the Home tab", () => act.show("home", ana.id)],
    },
  ];
}

function cleanupSteps({ messages, jobs, people: [ana, ben, olu] }, view, act) {
  const lists = messages.filter((m) => m.buttons.some((label) => /^(Unt|T)ick$/.test(label)));
  const request = messages.findLast(
    (m) => isOpenRequest(m) && lists.some((list) => list.thread_ts === m.thread_ts),
  );
  const approver = request?.shown.startsWith(`@${olu.id}`) ? ana : olu;
  const isCleaned = STALE.some((name) => jobs.every((job) => job.name !== name));
  const askAsBen = () => {
    act.show("channel", ben.id);
    act.command("cleanup");
  };
  return [
    {
      done: request || isCleaned,
      text: "Next, free the disk space that ended jobs still hold.",
      shortcut: ["/jobdoctor cleanup, as Ben", askAsBen],
    },
    {
      done: isCleaned,
      text: `Untick any job that you want to keep. Deleting takes a second person: approve as ${approver.name}.`,
      shortcut: goAs(approver, request?.thread_ts, view, act),
    },
  ];
}

function teachingSteps(state, view, act) {
  const [ana, , olu] = state.people;
  const says = (words) => state.messages.findLast((m) => m.shown.includes(words));
  const parent = inChannel(state).find((m) => !m.thread_ts && m.shown.includes(UNKNOWN));
  const request = says("proposed a rule");
  const isApproved = says("your rule now applies");
  const thread = request?.thread_ts ?? parent?.ts;
  return [
    {
      done: isApproved || (request && isOpenRequest(request)),
      text: `Last, ${UNKNOWN} failed in a way that the bot has never seen. Teach it: click “Not right?”, pick the line about the embargo, and cut the ticket's number.`,
      shortcut: goAs(ana, thread, view, act),
    },
    {
      done: isApproved,
      text: "A rule for everyone needs the on-call. Approve it as Olu.",
      shortcut: goAs(olu, thread, view, act),
    },
    {
      done: says("your team taught me"),
      text: "As Ana, click “Retry”. The job fails again, and this time the bot knows why.",
      shortcut: goAs(ana, thread, view, act),
    },
  ];
}

const PARTS = [hangSteps, retrySteps, privateSteps, cleanupSteps, teachingSteps];

/** The step to show, as an item for `sync`. */
export function guide(state, view, act) {
  const steps = PARTS.flatMap((part) => part(state, view, act));
  const index = steps.findIndex((step) => !step.done);
  const { text, shortcut } = steps[index] ?? {
    text: "That is the tour. Now ask “how many jobs failed this week?”, cancel a job, or try a log of your own.",
    shortcut: ["Paste a log", act.paste],
  };
  const draw = () =>
    el(
      "div",
      el("span.step", index < 0 ? "Done" : `${index + 1} of ${steps.length}`),
      el("p", text),
      shortcut && el("button.keeps-focus", shortcut[0]),
    );
  const update = (node) => shortcut && (node.querySelector("button").onclick = shortcut[1]);
  return { key: "step", data: [index, text, shortcut?.[0]], draw, update };
}
