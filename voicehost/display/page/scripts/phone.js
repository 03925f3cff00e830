// A player's page: joining, keeping the seat, and the shared screen with this player's own part.

import { announce } from "./captions.js";
import { button, byId, element, openDialog, setText, showList, span, withStorage } from "./dom.js";
import { authority, post, request, useToken } from "./host.js";
import { showReply } from "./paging.js";
import { gameOf, show, showLost, startScreen } from "./screen.js";
import { token as seatToken } from "./seats.js";
import { underWay } from "./stage.js";

const RETRY_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 40_000; // the host repeats itself more often than this
const BUZZ = [150, 80, 150];

let connection = null; // aborting it ends the stream
let code = "";

/** One of the three: the "code", the "name" or the "screen". */
function showStep(step, problem = "") {
  openDialog()?.close();
  byId("joining").hidden = step === "screen";
  byId("screen").hidden = step !== "screen";
  byId("code-form").hidden = step !== "code";
  byId("names").hidden = step !== "name";
  showProblem(problem);
  if (step !== "screen") byId(`${step}-heading`).focus();
}

function showProblem(text) {
  // A new node each time, so that a screen reader says it again after a second wrong try.
  byId("problem").replaceChildren(...(text ? [element("p", {}, text)] : []));
}

async function offerSeats(given) {
  const { ok, text } = await request("/seats", { code: given });
  if (!ok) return showProblem(text);
  code = given;
  const { seats } = JSON.parse(text);
  byId("seat-choices").replaceChildren(
    ...seats.map(({ name, taken }) =>
      button(taken ? `${name} (has a phone)` : name, () => join(name), { class: !taken && "usual" }),
    ),
  );
  setText(byId("newcomer-label"), seats.length ? "Or join the table. Your name:" : "Your name:");
  showStep("name");
}

async function join(name) {
  const { ok, text } = await request("/join", { code, name });
  if (!ok) return showProblem(text);
  const { token } = JSON.parse(text);
  withStorage((storage) => storage.setItem("token", token));
  sit(token);
}

function sit(token) {
  useToken(token);
  showStep("screen");
  follow();
}

function stand(reason) {
  const old = connection;
  connection = null;
  old?.abort();
  useToken(null);
  withStorage((storage) => ["token", "notes"].forEach((key) => storage.removeItem(key)));
  for (const place of ["own", "notes"]) byId(place).replaceChildren();
  showStep("code", reason);
  // Somebody who scanned a new code needn't type it, whatever seat this phone had last time.
  if (code && !reason) offerSeats(code);
}

/** EventSource can't send a token, so this reads the stream itself. */
async function follow() {
  connection?.abort();
  const mine = (connection = new AbortController());
  let watchdog;
  const alive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => mine.abort(), SILENCE_MILLISECONDS);
  };
  try {
    alive();
    const reply = await fetch("/events", { headers: authority(), signal: mine.signal });
    if (reply.status === 401) return stand(scanned ? "" : "This phone no longer has a seat.");
    scanned = false;
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read; reply.ok && !(read = await reader.read()).done; alive()) {
      const messages = (rest + read.value).split("\n\n");
      rest = messages.pop();
      if (messages.length) show(JSON.parse(messages.at(-1).slice("data:".length)));
    }
  } catch (error) {
    if (!(error instanceof TypeError || error.name === "AbortError")) throw error;
  } finally {
    clearTimeout(watchdog);
  }
  if (connection !== mine) return;
  showLost();
  setTimeout(() => connection === mine && follow(), RETRY_MILLISECONDS);
}

function draw({ view, you }, before) {
  const number = view.seats.findIndex(({ name }) => name === you.name);
  const me = view.seats[number];
  document.title = `${you.name}: ${document.title}`;
  showList(byId("me"), [[you.name, number]], () =>
    span("", seatToken({ name: you.name }, Math.max(number, 0)), element("bdi", {}, you.name)),
  );
  byId("screen").classList.toggle("unseated", !me);
  byId("own").hidden = byId("notes").hidden = !me || !underWay(view) || view.winners !== null || view.ended;
  if (me) {
    gameOf(view).own?.(byId("own"), view, me);
    gameOf(view).notes?.(byId("notes"), view, me);
  }
  const myTurn = view.turn === you.name;
  byId("screen").classList.toggle("my-turn", myTurn);
  const turnCame = myTurn && before?.view.turn !== you.name;
  const typing = document.activeElement.matches("input, textarea");
  if ((turnCame || view.card !== before?.view.card) && !typing) scrollTo(0, 0);
  if (turnCame) {
    // A browser allows a buzz only once the page has been touched, and an iPhone never does.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
    announce("Your turn.");
  }
}

function replies(buttons, { view, you }) {
  if (view.seats.some(({ name }) => name === you.name)) return buttons;
  return [
    { label: "Join the table", act: () => post("/sit") },
    { label: "Choose another name", act: leave },
  ];
}

async function leave() {
  const old = connection;
  connection = null; // the stream is about to end, and that is no fault
  if (await post("/leave")) stand("");
  else follow();
  old?.abort();
}

function onSubmit(form, act) {
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target.querySelector("input").value.trim());
  });
}

const lost = "The host can't be reached. This page will carry on when it is back.";
startScreen({ draw, replies, refit: () => showReply(true), lost });
byId("open-menu").parentElement.append(button("Give up this seat", leave));
onSubmit("code-form", offerSeats);
onSubmit("newcomer-form", join);
// A phone that has slept may hold a connection that died without a word.
const wake = () => connection && !document.hidden && follow();
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("hashchange", () => location.reload());

code = location.hash.slice(1);
let scanned = code !== "";
history.replaceState(null, "", location.pathname + location.search);
const kept = withStorage((storage) => storage.getItem("token"));
if (kept) sit(kept);
else stand("");
