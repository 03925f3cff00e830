// The dialog in which a line is typed, and the masking of secrets.

import { byId, setText } from "./dom.js";
import { say } from "./host.js";

const dialog = byId("keyboard");
const box = byId("keyboard-line");

let board = null;
let reminder = [];
let heading = null;
let secretOf = null; // whose secret word the open dialog is taking

/** The host decides what is a secret: by its pattern, or by waiting for one. */
export function isSecret(text) {
  if (!board) return false;
  const { listen, secret_pattern: pattern } = board;
  return listen.hidden || (pattern !== "" && new RegExp(pattern, "i").test(text));
}

export function mask(input, masked) {
  const type = masked ? "password" : "text";
  if (input.getAttribute("type") !== type) input.type = type;
  input.autocomplete = masked ? "one-time-code" : "off"; // so that no browser offers to save it
}

function maskBox() {
  const secret = secretOf !== null || isSecret(box.value);
  dialog.classList.toggle("secret", secret);
  mask(box, secret);
}

/** With `player`, it takes that player's secret word. */
export function openKeyboard({ start = "", player = null, heading: given = null } = {}) {
  secretOf = player;
  heading = player === null ? given : `${player}'s secret word`;
  box.value = start;
  maskBox();
  showContext();
  dialog.showModal();
  box.setSelectionRange(start.length, start.length);
}

/** The dialog covers the screen, so it repeats what the typist needs to see. */
function showContext() {
  setText(byId("keyboard-heading"), heading || board?.view.prompt || "Type to the host");
  const aside = heading && secretOf === null; // such as a correction, which isn't about this card
  byId("keyboard-context").replaceChildren(...(aside ? [] : reminder.filter(Boolean)));
}

export function showTyping(next, gameReminder) {
  const before = board;
  board = next;
  reminder = gameReminder;
  if (before && before.listen.hidden !== next.listen.hidden) {
    // A restart forgets that it asked for a secret, which can still be sent under its owner's name.
    if (before.run !== next.run && before.listen.hidden) secretOf ??= before.listen.player;
    // Half a secret must not be unmasked, nor half a command taken for a secret.
    if (secretOf === null || next.listen.hidden) dialog.close();
  }
  if (secretOf !== null && !next.view.secret_for.includes(secretOf)) dialog.close();
  if (dialog.open) showContext();
}

/** The box keeps the line until the host has it. */
async function send(event) {
  event.preventDefault();
  if (box.readOnly) return;
  box.readOnly = true;
  const sent = await say(secretOf === null ? box.value : `secret ${secretOf} ${box.value}`);
  box.readOnly = false;
  if (sent) dialog.close();
}

export function startTyping() {
  box.addEventListener("input", maskBox);
  byId("keyboard-form").addEventListener("submit", send);
  byId("open-keyboard").addEventListener("click", () => openKeyboard());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    box.value = "";
    secretOf = null;
  });
}
