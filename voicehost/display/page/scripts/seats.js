// The scoreboard. A game's `seat` and `heading` add what is particular to it.

import { button, byId, coloured, drawn, element, icon, showList, span, unseen } from "./dom.js";
import { mending, press } from "./replies.js";
import { underWay } from "./stage.js";

let before = new Map();

export function token(seat, number) {
  const face = seat.computer ? icon("robot") : [...seat.name][0].toUpperCase();
  return coloured(drawn("token", face), number);
}

/** `phones` names the players who have one. */
export function showSeats(view, game, phones) {
  byId("scoreboard").hidden = view.seats.length === 0;
  const heading = underWay(view) ? (game.heading?.(view) ?? ["Scores"]) : ["At the table"];
  showList(byId("scoreboard-heading"), heading.filter(Boolean), (words) =>
    span("", words, unseen(". ")),
  );
  byId("seats").style.setProperty("--seats", view.seats.length || 1);
  const rows = view.seats.map((seat, number) => ({
    seat,
    number,
    game: view.game,
    goal: view.goal,
    playing: underWay(view),
    turn: seat.name === view.turn,
    winner: view.winners?.includes(seat.name) ?? false,
    phone: phones.includes(seat.name),
  }));
  showList(byId("seats"), rows, (each) => row(each, game));
  before = new Map(view.seats.map((seat) => [seat.name, seat]));
}

function row({ seat, number, goal, playing, turn, winner, phone }, game) {
  const was = before.get(seat.name) ?? seat;
  const out = seat.presence === "out";
  const remark = said(seat.answer, seat.note || (out && "sitting out"));
  const own = (playing && game.seat?.({ seat, was, goal, remark })) || {};
  const score = seat.score === was.score ? "score" : "score fresh";
  const roles = [
    seat.computer && "computer player",
    own.role,
    phone && "has a phone",
    turn && "their turn",
    winner && "winner",
  ].filter(Boolean);
  const classes = ["seat", winner && "winner", out && "out"].filter(Boolean).join(" ");
  const made = element(
    "li",
    { class: classes, "aria-current": turn && "true" },
    turn && drawn("pointer"),
    winner ? icon("crown") : (own.badge ?? token(seat, number)),
    span(
      "seat-middle",
      element("bdi", { class: "name", "data-fit": 0.4 }, seat.name, phone && icon("phone")),
      unseen(roles.map((role) => `, ${role}`).join("") + ". "),
      ...(own.details ?? [remark.firstChild && remark]),
    ),
    playing && span(score, `${seat.score}`, unseen(goal ? ` of ${goal}.` : ".")),
    own.footer,
    seat.mend && mendButton(mending(seat)),
  );
  return coloured(made, number);
}

/** It covers the seat, as a word alone is too small for a finger. */
function mendButton(choice) {
  return button(unseen(choice.label), () => press(choice), { class: "mend", "aria-haspopup": "dialog" });
}

function said(answer, note) {
  return element(
    "span",
    { class: "said", "data-fit": 0.4 },
    answer && span("answer", unseen("Said "), answer, unseen(".")),
    note && span("note", ` ${note}`, unseen(". ")),
  );
}

/** The class of a mark that is lit when its index is below `now`. */
export function lit(name, index, now, earlier) {
  if (index >= now) return "";
  return index < earlier ? name : `${name} fresh`;
}
