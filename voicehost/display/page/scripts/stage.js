// The card, the winner, the prompt and what the host is doing.

import { byId, coloured, listing, setText, showList, span } from "./dom.js";

const CONFETTI = 26;
const STATES = {
  listening: { words: "Listening", picture: "listening" },
  speaking: { words: "Speaking", picture: "speaking" },
  gated: { words: "Press Talk", picture: "dots" },
  waiting: { words: "Waiting", picture: "dots" },
  paused: { words: "Paused", picture: "paused" },
  fault: { words: "Trouble", picture: "fault" },
};

/** Set-up has neither, and a game may lack one. */
export const underWay = ({ goal, card }) => goal > 0 || card !== "";

function sceneOf(view) {
  if (view.ended) return "ended";
  if (view.winners) return "over";
  if (!view.game) return "welcome";
  return underWay(view) ? view.game : "setup";
}

export function showStage(view) {
  const scene = sceneOf(view);
  const title = view.title || "voicehost";
  Object.assign(byId("screen").dataset, { scene, game: view.game });
  document.title = title;
  setText(byId("title"), title);
  const [text, hint] = cardOf(view, title);
  setText(byId("card-text"), text);
  setText(byId("hint"), hint);
  const [question, ...advice] = (view.prompt || "One moment").split(/(?<=\?)(?= )/);
  setText(byId("question"), question);
  setText(byId("advice"), advice.join(""));
  byId("mascot").firstChild.setAttribute("href", view.winners?.length ? "#crown" : "#mascot-art");
  showList(byId("confetti"), [...Array(scene === "over" && view.winners.length ? CONFETTI : 0).keys()], confetto);
}

function cardOf({ ended, winners, card, hint }, title) {
  if (ended) return ["Goodbye!", "This page carries on when the host is started again."];
  return winners ? [result(winners), ""] : [card || title, hint];
}

function result(winners) {
  if (winners.length === 0) return "Nobody wins";
  if (winners.length > 3) return `${winners.length} players share the win!`;
  return `${listing(winners)} ${winners.length === 1 ? "wins" : "win"}!`;
}

/** Along the card's top and bottom edges, clear of the words. */
function confetto(number) {
  const piece = coloured(span(""), number);
  const scatter = (number * 7) % 5;
  piece.style.left = `${(number * 100) / CONFETTI}%`;
  const besideTitle = Math.abs(number / CONFETTI - 0.6) < 0.25;
  piece.style[number % 2 || besideTitle ? "bottom" : "top"] = `${scatter * 1.5 - 1}%`;
  piece.style.transform = `rotate(${number * 47}deg)`;
  piece.style.animationDuration = `${1.2 + scatter * 0.4}s`;
  return piece;
}

export function showStatus({ state, detail }, paused) {
  const shown = paused && state !== "fault" ? "paused" : state;
  byId("status").dataset.state = shown;
  byId("status-icon").setAttribute("href", `#${STATES[shown].picture}`);
  setText(byId("status-text"), (shown === "waiting" && detail) || STATES[shown].words);
}

/** A dialog covers the page, so some have a place for this too. */
export function showTrouble(text) {
  for (const place of document.querySelectorAll(".trouble")) {
    place.hidden = !text;
    setText(place, text);
  }
}
