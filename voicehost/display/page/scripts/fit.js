// Shrinks text that would overflow its place. Styles multiply their sizes by --fit, and an
// element's data-fit is the least that it may be.

import { byId } from "./dom.js";
import { replyOverflows, showReply } from "./paging.js";

const STEP = 0.05;
const SMALLEST_CAPTIONS = 0.85;
const PINNED_SHARE = 0.3; // of the window, for a prompt that stays in sight while the page scrolls

function overflows(node) {
  if (node.scrollWidth > node.clientWidth + 1) return true;
  const { whiteSpace, fontSize } = getComputedStyle(node);
  // Tall glyphs poke a little out of a tight line without anything being lost.
  const allowance = parseFloat(fontSize) / 8;
  return whiteSpace !== "nowrap" && node.scrollHeight > node.clientHeight + allowance;
}

/** Returns whether it fits in the end. */
function shrink(node, least, tooBig = overflows) {
  for (let fit = 1; fit > least - STEP / 2; fit -= STEP) {
    node.style.setProperty("--fit", fit.toFixed(2));
    if (!tooBig(node)) return true;
  }
  return false;
}

/** Down to data-crowds it only shrinks. Then it gets the class "crowded", and starts again. */
function fitNode(node) {
  const { fit, crowds } = node.dataset;
  if (crowds && shrink(node, Number(crowds))) return;
  if (crowds) node.classList.add("crowded");
  shrink(node, Number(fit));
}

function moreThanTwoLines(button) {
  const label = new Range();
  label.selectNodeContents(button);
  return label.getClientRects().length > 2;
}

/** One row if it can be, wrapping the labels if need be; else two rows; else a grid. */
function fitReplies(replies) {
  const buttons = [...replies.children];
  const rows = () => new Set(buttons.map((button) => button.offsetTop)).size;
  const exceeds = (most) => () => rows() > most || buttons.some(moreThanTwoLines);
  if (shrink(replies, 0.85, exceeds(1))) return;
  replies.classList.add("crowded");
  if (shrink(replies, 0.8, exceeds(1)) || shrink(replies, 0.8, exceeds(2))) return;
  shrink(replies, 0.7, exceeds(3));
}

/** The advice after a question is the first thing to go. */
function fitPrompt(prompt, room) {
  const tooTall = () => prompt.offsetHeight > room;
  if (shrink(prompt, 0.7, tooTall)) return;
  prompt.classList.add("crowded");
  shrink(prompt, 0.65, tooTall);
}

/** `onlyWords` says that the last reply changed nothing else, so may borrow the card's room. */
export function fitScreen(onlyWords) {
  const screen = byId("screen");
  for (const node of screen.querySelectorAll(".wordy, .crowded")) {
    node.classList.remove("wordy", "crowded");
  }
  for (const node of screen.querySelectorAll("[style]")) node.style.removeProperty("--fit");

  const fitted = Boolean(getComputedStyle(screen).getPropertyValue("--fitted"));
  const cue = getComputedStyle(byId("cue"));
  if (fitted) {
    screen.querySelectorAll("[data-crowds]").forEach(fitNode);
    fitPrompt(byId("prompt"), parseFloat(cue.minHeight));
    fitReplies(byId("replies"));
    const fitCaptions = () => shrink(byId("captions"), SMALLEST_CAPTIONS, replyOverflows);
    if (!fitCaptions() && onlyWords) {
      byId("stage").classList.add("wordy");
      fitCaptions();
    }
    screen.querySelectorAll("[data-fit]:not([data-crowds])").forEach(fitNode);
  } else if (cue.position === "sticky") {
    fitPrompt(byId("prompt"), innerHeight * PINNED_SHARE);
  }
  showReply(fitted);
}
