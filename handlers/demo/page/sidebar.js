// Who you are, where you are, and the jobs. Each function gives items for `sync`.

import { el } from "./dom.js";
import { avatar } from "./message.js";

export const people = (state, view, act) =>
  state.people.map(({ id, name, role }) => ({
    key: id,
    data: id === view.user,
    draw: () =>
      el(
        "button.row.person",
        { ariaPressed: String(id === view.user), onclick: () => act.become(id) },
        avatar(name),
        el("span", name),
        el("small", role),
      ),
  }));

export const conversations = (state, view, act, unread) =>
  [
    ["channel", "#", state.channel.name, 0],
    ["direct", "@", "Direct messages", unread],
    ["home", el("img", { src: "icon.svg", alt: "", width: 14 }), "Home tab", 0],
  ].map(([place, sign, name, count]) => ({
    key: place,
    data: [place === view.place, count],
    draw: () =>
      el(
        "button.row",
        { ariaCurrent: String(place === view.place), onclick: () => act.show(place) },
        el("span.sign", { ariaHidden: "true" }, sign),
        name,
        count > 0 && el("span.unread", { ariaLabel: `${count} unread` }, String(count)),
      ),
  }));

export const jobs = (state, act) =>
  state.jobs.map(({ id, name, state: status, progress, is_protected }) => {
    const step = progress?.match(/^step \d+/)?.[0];
    const detail = is_protected ? "protected" : (step ?? (status === "pending" ? "waiting" : status));
    const ask = { title: `/jobdoctor status ${id}`, onclick: () => act.command(`status ${id}`) };
    return {
      key: id,
      data: status,
      draw: () => el("button.row.job", ask, el(`span.dot.${status}`), el("span.name", `${id} ${name}`), el("small")),
      // In place, since a row that is replaced between press and release loses the click.
      update: (row) => (row.querySelector("small").textContent = detail),
    };
  });
