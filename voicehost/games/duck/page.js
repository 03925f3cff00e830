// How Rhymes with Duck looks on the display and on a phone. docs/display.md describes these hooks.

import { announce } from "./captions.js";
import { button, byId, drawn, element, fillOnce, icon, listing, setText, showList, span, unseen } from "./dom.js";
import { post } from "./host.js";
import { mending, openMenu, press } from "./replies.js";
import { lit, token } from "./seats.js";

const QUACK = "QUACK";

function seat({ seat, was, goal, remark }) {
  const bar = drawn("progress");
  bar.style.setProperty("--share", Math.min(seat.score / goal, 1));
  return {
    role: seat.chuck && "Chuck",
    badge: seat.chuck ? icon("mascot-art") : null,
    details: [span("seat-details", quack(seat, was), remark)],
    footer: bar,
  };
}

function quack({ penalty }, was) {
  const letters = [...QUACK].map((letter, index) =>
    span(lit("earned", index, penalty.length, was.penalty.length), letter),
  );
  const inWords = penalty ? `Letters: ${[...penalty].join(", ")}. ` : "No letters. ";
  return span("quack-place", unseen(inWords), drawn("quack", ...letters));
}

/** The groups of the round last scored. */
function board(root, { groups, groups_card, card, seats }) {
  fillOnce(root, () => [
    element(
      "section",
      { id: "round", "aria-labelledby": "round-heading", "data-crowds": 0.9, "data-fit": 0.6 },
      element("h2", { id: "round-heading" }),
      element("ul", { id: "groups" }),
    ),
  ]);
  // Once the next reveals begin, old words beside new ones would only confuse.
  const stale = groups_card !== card && seats.some(({ answer }) => answer);
  byId("round").hidden = groups.length === 0 || stale;
  setText(byId("round-heading"), `On ${groups_card.toUpperCase()}:`);
  const member = (name) => {
    const number = seats.findIndex((each) => each.name === name);
    const { computer, mend } = seats[number] ?? {};
    return { name, computer, mend, number: Math.max(number, 0) };
  };
  const shown = groups.map(({ word, players }) => ({ word, members: players.map(member) }));
  showList(byId("groups"), shown, group);
}

function group({ word, members }) {
  const mends = members.filter(({ mend }) => mend).map(mending);
  const classes = members.length > 1 ? "group matched" : "group";
  const mend = () => (mends.length > 1 ? openMenu(`Who didn't say ${word}?`, mends) : press(mends[0]));
  const made = mends.length
    ? button(unseen("Correct "), mend, { class: classes, "aria-haspopup": "dialog" })
    : span(classes);
  made.append(
    element("b", {}, word),
    span("group-names", ` ${listing(members.map(({ name }) => name))}`),
    drawn("group-tokens", ...members.map((each) => token(each, each.number))),
  );
  return element("li", {}, made);
}

let last = { card: null, ready: false, word: "" };
let covered = false;

function wordPanel() {
  // Not a password box, in which a phone allows no dictation. No suggestions, which it would learn.
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const input = element("input", { id: "word", maxlength: 60, enterkeyhint: "send", required: "", ...plain });
  const form = element(
    "form",
    { id: "word-form" },
    element("label", { id: "word-label", for: "word" }),
    element("div", { class: "entry" }, input, element("button", { class: "usual" }, "Hand it in")),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const word = input.value;
    input.value = "";
    if (await post("/word", { word })) input.blur(); // so that the keyboard leaves the screen
    else input.value ||= word;
  });
  const cover = () => {
    covered = !covered;
    showKept();
  };
  return [
    element(
      "section",
      { id: "word-panel", class: "panel", "aria-labelledby": "word-heading" },
      element("h2", { id: "word-heading", tabindex: -1, "data-first": "" }),
      element("p", { id: "kept" }, element("b", { id: "kept-word" }), button("", cover, { id: "cover" })),
      form,
      element("p", { id: "thinking" }),
    ),
  ];
}

function showKept() {
  byId("kept").hidden = !last.word;
  setText(byId("kept-word"), covered ? "Hidden" : last.word);
  setText(byId("cover"), covered ? "Show it" : "Hide it");
}

/** A player's answer board. */
function own(root, { card, seats, secret_for, own }, me) {
  fillOnce(root, wordPanel);
  const open = secret_for.includes(me.name);
  const ready = me.ready && !me.answer;
  const word = ready ? (own?.word ?? "") : "";
  if (card !== last.card) byId("word").value = "";
  // Never the word itself, which a screen reader might say to the room.
  if (ready && (!last.ready || word !== last.word)) announce("Your word is in.");
  last = { card, ready, word };
  showKept();
  byId("word-panel").hidden = !open && !ready;
  byId("word-form").hidden = !open;
  setText(byId("word-heading"), ready ? "Your word is in" : "Your secret word");
  setText(byId("word-label"), ready ? "Change it to" : `A rhyme for ${card}`);
  const thinking = seats.filter(
    (each) => !(each.ready || each.answer || each.note || each.computer) && each.presence !== "out",
  );
  const names = thinking.map(({ name }) => (name === me.name ? "you" : name));
  byId("thinking").hidden = names.length === 0 || !open;
  setText(byId("thinking"), `Still thinking: ${listing(names)}`);
}

export default {
  poster: QUACK,
  heading: ({ goal }) => ["Scores", `First to ${goal}`],
  reminder: ({ card }) => [card && span("", `The card is ${card.toUpperCase()}`)],
  seat,
  board,
  own,
};
