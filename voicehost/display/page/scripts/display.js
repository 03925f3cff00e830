// The table display: the shared screen, with its keys, its poster and the invitation to phones.

import { lastInput } from "./captions.js";
import { byId, coloured, element, openDialog, showList, span, unseen } from "./dom.js";
import { fitScreen } from "./fit.js";
import { post } from "./host.js";
import { showLine, startKeys } from "./keys.js";
import { openMenu } from "./replies.js";
import { gameOf, show, showLost, startScreen } from "./screen.js";
import { openKeyboard } from "./typing.js";

const RETRY_MILLISECONDS = 1000;

let latest = null;
let lastMove = 0; // the input after which the game last looked different

const position = (view) => JSON.stringify([view.card, view.seats, view.winners]);

function refit() {
  fitScreen(!latest?.view.goal || lastInput(latest.captions) > lastMove);
}

function draw(board, before) {
  latest = board;
  const { view, status } = board;
  if (!before || position(view) !== position(before.view)) lastMove = lastInput(board.captions);
  // It stays once push-to-talk has been seen, so that it keeps the focus from turn to turn.
  if (status.state === "gated") byId("talk").hidden = false;
  showLine(board.listen);
  showList(byId("poster-tiles"), [...(gameOf(view).poster ?? "HELLO")], (letter, index) =>
    coloured(span("tile", letter), index),
  );
  showPhones(board.phones);
}

function replies(buttons, { view, listen }) {
  if (listen.hidden) return [{ label: "Enter the word", act: () => openKeyboard() }, ...buttons];
  return view.secret_for.length > 0 ? [...buttons, { label: "Secret word", act: askWhoseSecret }] : buttons;
}

function askWhoseSecret() {
  const choices = latest.view.secret_for.map((player) => ({
    label: player,
    act: () => latest.view.secret_for.includes(player) && openKeyboard({ player }),
  }));
  if (choices.length === 1) choices[0].act();
  else openMenu("Whose secret word?", choices);
}

function showPhones(phones) {
  byId("open-phones").hidden = byId("poster-invitation").hidden = !phones;
  if (!phones) return byId("phones").close();
  const { url, code, reachable, joined } = phones;
  for (const place of document.querySelectorAll(".invitation")) {
    showList(place, [{ url, code, reachable }], invitation);
  }
  byId("phones-free").hidden = joined.length === 0;
  showList(byId("phones-joined"), joined, (name) =>
    element("button", { "data-command": `free ${name}'s phone` }, unseen("Free "), name),
  );
}

function invitation({ url, code, reachable }) {
  if (!reachable) return element("p", {}, "This computer isn't on a network, so no phone can reach it.");
  const { host } = new URL(url);
  // The query only tells the browser that the picture has changed.
  const src = `/phones.svg?${new URLSearchParams({ host, code })}`;
  return element(
    "div",
    {},
    element("img", { src, alt: "A QR code that opens the players' page" }),
    element(
      "p",
      {},
      "Scan this, or on the same Wi-Fi open ",
      element("b", {}, host),
      " and enter the code ",
      element("b", {}, code.replace(/^.../, "$& ")),
    ),
  );
}

/** Follow the host for ever, through any number of restarts. */
function follow() {
  const source = new EventSource("/events");
  source.onmessage = (message) => show(JSON.parse(message.data));
  // The browser's own retry gives up for good after one refusal.
  source.onerror = () => {
    source.close();
    showLost();
    setTimeout(follow, RETRY_MILLISECONDS);
  };
}

const lost = "The host has stopped. This page will carry on when it is back.";
startScreen({ draw, replies, refit, lost });
startKeys();
byId("talk").addEventListener("click", () => post("/talk"));
byId("hush").addEventListener("click", () => post("/hush"));
document.addEventListener("keydown", ({ key }) => key === "Escape" && !openDialog() && post("/hush"));
follow();
