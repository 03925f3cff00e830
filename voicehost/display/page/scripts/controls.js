// The controls that are always there, double taps, and where the focus goes when its button has gone.

import { byId, openDialog, setText } from "./dom.js";
import { say } from "./host.js";
import { openMenu } from "./replies.js";

const DOUBLE_TAP_MILLISECONDS = 400;
const DOUBLE_TAP_PIXELS = 40;

let changes = [];

export function showControls({ paused, menu, speed, volume }) {
  const button = byId("pause");
  button.dataset.command = paused ? "carry on" : "pause";
  button.querySelector("use").setAttribute("href", paused ? "#play" : "#paused");
  setText(button.querySelector("span"), paused ? "Carry on" : "Pause");
  changes = menu;
  byId("open-menu").hidden = menu.length === 0;
  setText(byId("speed"), `Speed ${Math.round(speed * 100)}%`);
  setText(byId("volume"), `Volume ${Math.round(volume * 100)}%`);
}

export function rescueFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && focused.checkVisibility()) return;
  // Never a text box, where a touch screen would raise a keyboard of its own.
  const places = ["dialog[open] button", "[data-first]", "#replies button", "#open-keyboard", "#captions"];
  const candidates = places.flatMap((place) => [...document.querySelectorAll(place)]);
  candidates.find((node) => node.checkVisibility())?.focus({ preventScroll: true });
}

function pressed({ target }) {
  const { command, closes, opens } = target.closest("button")?.dataset ?? {};
  if (closes !== undefined || opens) openDialog()?.close();
  // "Host" marks it as a command, even where the same word would be an answer.
  if (command) say(`host, ${command}`);
  if (opens) byId(opens).showModal();
  if (opens === "history") byId("history-scroller").scrollTop = byId("history-list").offsetHeight;
}

/**
 * The second half of a double tap would repeat the first, or land on whatever the first brought up.
 * Only within a text box or a group marked data-repeats, such as the letter keys, is it meant.
 */
function ignoreSecondTaps() {
  let first = null;
  let finger = null;
  const repeating = (event) => event.target.closest("[data-repeats], input:not([type=radio]), textarea");
  const isSecond = (event) => {
    // A key or a screen reader makes a click with no pointer.
    if (!first || event.detail === 0 || (first.group && first.group === repeating(event))) return false;
    if (!finger) return event.detail > 1;
    const near = Math.hypot(event.clientX - first.x, event.clientY - first.y) < DOUBLE_TAP_PIXELS;
    return near && finger.timeStamp - first.time < DOUBLE_TAP_MILLISECONDS;
  };
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => {
    finger = event.pointerType === "mouse" ? null : event;
  });
  listen("mousedown", (event) => isSecond(event) && event.preventDefault());
  listen("click", (event) => {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail > 0) {
      first = { x: event.clientX, y: event.clientY, time: event.timeStamp, group: repeating(event) };
    }
    finger = null;
  });
}

export function startControls() {
  ignoreSecondTaps();
  document.addEventListener("click", pressed);
  byId("open-menu").addEventListener("click", () => openMenu("Players and scores", changes));
  // A held key would answer the next prompt too.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", rescueFocus);
  }
}
