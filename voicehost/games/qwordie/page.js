// How Qwordie looks on the display and on a phone. docs/display.md describes these hooks.
// Tiles arrive as strings of A-Z, ? for BLANK and * for STEAL.

import { announce } from "./captions.js";
import { button, byId, drawn, element, fillOnce, listing, setText, showList, span, unseen, withStorage } from "./dom.js";
import { say } from "./host.js";
import { openMenu, press } from "./replies.js";
import { lit } from "./seats.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const NAMES = { "?": "blank", "*": "steal" };
const ROW_BREAKS = [8, 24]; // how many different tiles one row holds, and two
const MOST_SLOTS = 40;
const MASK =
  "M0 8q6-4 12-.5Q18 4 24 8q0 10-7 10-3 0-5-3-2 3-5 3Q0 18 0 8zM4 11q3 5 6 1-3-3-6-1zM20 11q-3 5-6 1 3-3 6-1z";
const PLAIN = { autocomplete: "off", autocorrect: "off", spellcheck: "false", maxlength: 40 };

const tileName = (tile) => NAMES[tile] ?? tile;
const taking = (tile) => `take ${tileName(tile)}`;
const lettersOf = (text) => text.normalize("NFKD").toUpperCase().match(/[A-Z]/g) ?? [];

function stealMask() {
  const svg = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  picture.append(svg("path", { d: MASK, fill: "currentColor", "fill-rule": "evenodd", stroke: "none" }));
  return picture;
}

function tileFace(tile, tag = "span") {
  return element(tag, { class: "tile", "data-tile": tile }, tile === "*" ? stealMask() : tile);
}

function tileButton(tile, label, onPress) {
  const face = Object.assign(tileFace(tile, "button"), { type: "button" });
  face.setAttribute("aria-label", label);
  face.addEventListener("click", onPress);
  return face;
}

/** Each different tile, with how many of it there are. */
function counted(tiles) {
  const copies = new Map();
  for (const tile of tiles) copies.set(tile, (copies.get(tile) ?? 0) + 1);
  return copies;
}

function pile(tiles) {
  const inWords = tiles ? `Tiles: ${[...tiles].map(tileName).join(", ")}.` : "No tiles.";
  const faces = drawn("tiles pile", ...[...tiles].map((tile) => tileFace(tile)));
  faces.dataset.fit = 0.45;
  return span("pile-place", unseen(inWords), faces);
}

function stack(height, earlier, goal) {
  const slots = Math.min(goal, MOST_SLOTS);
  const scaled = (tiles) => Math.floor((tiles * slots) / goal);
  const marks = Array.from({ length: slots }, (_, index) =>
    span(lit("stacked", index, scaled(height), scaled(earlier))),
  );
  const made = drawn("stack", ...marks, span("finish"));
  made.style.setProperty("--slots", slots);
  return made;
}

function seat({ seat, was, goal, remark }) {
  const noted = seat.note || seat.presence === "out";
  return {
    details: [noted && remark, seat.tiles !== null && pile(seat.tiles), stack(seat.score, was.score, goal)],
  };
}

const onTable = ({ table, winners }) => [...counted(winners ? "" : (table ?? ""))];

/** The table's tiles, and the letters as the host has heard them, for the speller to check. */
function board(root, view) {
  fillOnce(root, () => [
    element(
      "section",
      { id: "table", "aria-labelledby": "table-heading" },
      element("h2", { id: "table-heading", class: "unseen" }, "Tiles on the table"),
      element("ul", { id: "table-tiles", "data-fit": 0.4 }),
    ),
    element("p", { id: "spelling", "data-fit": 0.3 }),
  ]);
  const offered = new Set(view.buttons.map(({ says }) => says));
  const tiles = onTable(view);
  byId("table").hidden = tiles.length === 0;
  const rows = ROW_BREAKS.filter((most) => tiles.length > most).length + 1;
  byId("table-tiles").style.setProperty("--columns", Math.ceil(tiles.length / rows));
  showList(
    byId("table-tiles"),
    tiles.map(([tile, copies]) => ({ tile, copies, takeable: offered.has(taking(tile)) })),
    tableTile,
  );
  const letters = [...(view.seats.find(({ answer }) => answer)?.answer ?? "")];
  byId("spelling").hidden = letters.length === 0;
  showList(byId("spelling"), letters, (letter) => tileFace(letter.toUpperCase()));
}

function tableTile({ tile, copies, takeable }) {
  const inWords = copies > 1 ? `${tileName(tile)}, ${copies} on the table` : tileName(tile);
  const face = takeable ? tileButton(tile, `Take ${inWords}`, () => say(taking(tile))) : tileFace(tile);
  if (copies > 1) face.append(drawn("copies", `${copies}`));
  if (!takeable) face.setAttribute("aria-hidden", "true");
  return element("li", {}, face, !takeable && unseen(inWords));
}

/** Which of these tiles a word would use, and which letters it would still lack. */
function cover(word, tiles) {
  const used = [...tiles].map(() => false);
  const use = (wanted) => {
    const index = used.findIndex((taken, at) => !taken && tiles[at] === wanted);
    if (index >= 0) used[index] = true;
    return index >= 0;
  };
  const lacking = lettersOf(word).filter((letter) => !use(letter));
  const blanks = lacking.filter(() => use("?")).length;
  return { used, lacking, blanks };
}

let now; // this phone's latest view and seat

const offeredButton = (pattern) => now.view.buttons.find(({ says }) => pattern.test(says));

function advise(text) {
  setText(byId("hand-advice"), text);
  if (text) announce(text);
}

function spellTo(word) {
  byId("word-spelled").value = word;
  showHand();
  announce([...word].join(" ") || "Empty");
}

function tapTile(tile, index) {
  const word = lettersOf(byId("word-spelled").value).join("");
  advise("");
  if (tile === "*") {
    const steal = offeredButton(/^steal$/);
    return steal ? press(steal) : advise("You can't steal just now.");
  }
  if (cover(word, now.me.tiles).used[index]) return;
  if (tile !== "?") return spellTo(word + tile);
  const letters = ALPHABET.map((letter) => ({ label: letter, act: () => spellTo(word + letter) }));
  openMenu("Which letter is the blank?", letters);
}

function handPanel() {
  const input = element("input", { id: "word-spelled", enterkeyhint: "send", ...PLAIN });
  input.addEventListener("input", showHand);
  const rubOut = button("Delete", () => spellTo(lettersOf(input.value).slice(0, -1).join("")));
  const form = element(
    "form",
    {},
    element("label", { for: "word-spelled" }, "Tap your tiles to spell"),
    element("div", { class: "entry" }, input, rubOut, element("button", { id: "declare" }, "Spell it")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const letters = lettersOf(input.value);
    const spell = offeredButton(/\bspells? $/);
    if (!spell) return advise("You can spell on your turn.");
    if (letters.length === 0) return advise("Tap some tiles first.");
    advise("");
    say(spell.says + letters.join(" "));
  });
  return [
    element(
      "section",
      { id: "hand-panel", class: "panel", "aria-labelledby": "hand-heading" },
      element("h2", { id: "hand-heading" }, "Your tiles"),
      element("div", { id: "hand", class: "tiles" }),
      form,
      element("p", { id: "hand-advice" }),
    ),
  ];
}

function showHand() {
  const tiles = [...(now.me.tiles ?? "")];
  showList(byId("hand"), [...tiles.entries()], ([index, tile]) =>
    tileButton(tile, tile === "*" ? "Use a steal" : `Add ${tileName(tile)}`, () => tapTile(tile, index)),
  );
  const { used } = cover(byId("word-spelled").value, tiles);
  used.forEach((taken, index) => byId("hand").children[index].setAttribute("aria-disabled", taken));
  byId("declare").setAttribute("aria-disabled", !offeredButton(/\bspells? $/));
}

/** A player's own tiles. A word can be laid out at any time, and is sent only on their turn. */
function own(root, view, me) {
  fillOnce(root, handPanel);
  if (view.card !== now?.view.card) byId("word-spelled").value = "";
  if (view.turn !== now?.view.turn) setText(byId("hand-advice"), "");
  now = { view, me };
  byId("hand-panel").hidden = me.tiles === null;
  showHand();
}

/** Where the letters are that a word still needs. It rests on the tiles alone, never on the card. */
function needs(word, { table, seats }, me) {
  if (lettersOf(word).length === 0 || me.tiles === null) return "";
  const { lacking, blanks } = cover(word, me.tiles);
  if (lacking.length === blanks) return blanks ? "You can spell it, with a blank." : "You can spell it.";
  const where = (letter) => {
    if (table.includes(letter)) return "on the table";
    const holders = seats.filter((each) => each !== me && each.tiles?.includes(letter));
    return holders.length ? `with ${listing(holders.map(({ name }) => name))}` : "not in sight";
  };
  const wanted = [...counted(lacking)].map(
    ([letter, copies]) => `${copies > 1 ? `${copies} of ` : ""}${letter} (${where(letter)})`,
  );
  const spare = blanks ? ` ${blanks > 1 ? `Your blanks can be ${blanks}` : "Your blank can be one"} of them.` : "";
  return `You need ${listing(wanted)}.${spare}`;
}

function showNeeds() {
  setText(byId("needs"), needs(byId("target").value, now.view, now.me));
}

function notesPanel() {
  const target = element("input", { id: "target", "aria-describedby": "needs", ...PLAIN });
  const notepad = element("textarea", { id: "notepad", rows: 3, maxlength: 2000 });
  const panel = element(
    "section",
    { id: "notes-panel", class: "panel", "aria-labelledby": "notes-heading" },
    element("h2", { id: "notes-heading" }, "Only you see these"),
    element("label", { for: "target" }, "Target word"),
    element("div", { class: "entry" }, target),
    element("p", { id: "needs" }),
    element("label", { for: "notepad" }, "Notepad"),
    notepad,
  );
  panel.addEventListener("input", () => {
    const kept = { card: now.view.card, target: target.value, notepad: notepad.value };
    withStorage((storage) => storage.setItem("notes", JSON.stringify(kept)));
    showNeeds();
  });
  target.addEventListener("change", () => announce(byId("needs").textContent));
  return [panel];
}

/** The target and the notepad never leave the phone, and last as long as the card. */
function notes(root, view) {
  fillOnce(root, notesPanel);
  const shown = byId("notes-panel").dataset;
  if (shown.card !== view.card) {
    const kept = withStorage((storage) => JSON.parse(storage.getItem("notes")));
    for (const id of ["target", "notepad"]) byId(id).value = kept?.card === view.card ? kept[id] : "";
    Object.assign(shown, { card: view.card, spoken: "" });
  }
  const spoken = view.own?.target ?? "";
  if (spoken && spoken !== shown.spoken && (shown.spoken || !byId("target").value)) byId("target").value = spoken;
  shown.spoken = spoken;
  showNeeds();
}

export default {
  poster: "SPELL",
  heading: ({ goal, tin }) => ["Stacks", tin !== null && `${tin} in the tin`, `The line is at ${goal}`],
  drawnButtons(view) {
    const hasHand = view.own && view.table !== null;
    return [...onTable(view).map(([tile]) => taking(tile)), hasHand && "spell "];
  },
  reminder({ card, seats, turn }) {
    const tiles = seats.find(({ name }) => name === turn)?.tiles;
    return [card && span("", card), tiles && pile(tiles)];
  },
  seat,
  board,
  own,
  notes,
};
