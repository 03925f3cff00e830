// Typing at the display: its text box, and letter keys for a touch screen that has no keyboard.

import { button, byId, element } from "./dom.js";
import { say } from "./host.js";
import { isSecret, mask } from "./typing.js";

const KEY_ROWS = [
  [..."QWERTYUIOP"],
  [..."ASDFGHJKL'"],
  [..."ZXCVBNM-", "Delete"],
  [..."1234567890,", "Space"],
];

const line = byId("line");
const box = byId("keyboard-line");

let hidden = false; // the host is waiting for a secret word

const maskLine = () => mask(line, isSecret(line.value));

export function showLine(listen) {
  if (hidden && !listen.hidden) line.value = ""; // half a secret must not be unmasked
  hidden = listen.hidden;
  maskLine();
  line.placeholder = hidden ? "Secret" : "Type here";
}

function press(key) {
  let { selectionStart: start, selectionEnd: end } = box;
  if (key === "Delete" && start === end) start = Math.max(0, start - 1);
  const text = { Delete: "", Space: " ", ",": ", " }[key] ?? key.toLowerCase();
  if (text && box.value.length >= box.maxLength) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input"));
}

function keyButton(key) {
  const spoken = { "'": "Apostrophe", "-": "Hyphen", ",": "Comma" }[key] ?? false;
  const made = button(key, () => press(key), { class: key.length > 1 && "wide", "aria-label": spoken });
  // The box keeps the focus.
  made.addEventListener("mousedown", (event) => event.preventDefault());
  return made;
}

async function sendLine(event) {
  event.preventDefault();
  const text = line.value;
  if (!text.trim()) return;
  line.value = "";
  if (!(await say(text))) line.value ||= text;
  maskLine();
}

export function startKeys() {
  const rows = KEY_ROWS.map((keys) => element("div", { class: "key-row" }, ...keys.map(keyButton)));
  const group = { id: "keyboard-keys", role: "group", "aria-label": "Letter keys", "data-repeats": "" };
  byId("keyboard-form").after(element("div", group, ...rows));
  box.inputMode = "none";
  line.addEventListener("input", maskLine);
  byId("line-form").addEventListener("submit", sendLine);
  // A letter typed anywhere goes to the box, so that nobody has to hunt for it.
  document.addEventListener("keydown", ({ key, ctrlKey, altKey, metaKey }) => {
    if (/^[\p{L}\p{N}]$/u.test(key) && !(ctrlKey || altKey || metaKey)) {
      (byId("keyboard").open ? box : line).focus();
    }
  });
}
