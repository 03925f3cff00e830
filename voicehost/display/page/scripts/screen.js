// Draws the host's messages: all that the display and a phone have in common.

import { announce, mayAnnounce, showCaptions } from "./captions.js";
import { rescueFocus, showControls, startControls } from "./controls.js";
import { byId, openDialog, span } from "./dom.js";
import games from "./games.js";
import { watchOutcomes } from "./host.js";
import { startPaging } from "./paging.js";
import { showReplies } from "./replies.js";
import { showSeats } from "./seats.js";
import { startSettings } from "./settings.js";
import { showStage, showStatus, showTrouble } from "./stage.js";
import { showTyping, startTyping } from "./typing.js";

let page; // what differs: `draw`, `replies`, `refit`, and the words for a `lost` host
let shown = null;
let connected = true;

export const gameOf = (view) => games.get(view.game) ?? {};

const faultOf = ({ status }) => (status.state === "fault" ? status.detail : "");

export function show(board) {
  const { view, status } = board;
  // A host that is starting again has nothing to show yet, and what is half typed must wait for it.
  if (!connected && !view.prompt && !view.ended) return;
  const game = gameOf(view);
  if (view.game !== shown?.view.game) {
    for (const place of document.querySelectorAll("#board, #own, #notes")) place.replaceChildren();
  }
  if (view.ended) openDialog()?.close();
  document.body.classList.remove("lost");
  showStage(view);
  game.board?.(byId("board"), view);
  showSeats(view, game, board.phones?.joined ?? []);
  const drawn = game.drawnButtons?.(view) ?? [];
  showReplies(page.replies(view.buttons.filter(({ says }) => !drawn.includes(says)), board));
  showStatus(status, view.paused);
  showTrouble(faultOf(board));
  showControls(view);
  showTyping(board, game.reminder?.(view) ?? [view.card && span("", view.card)]);
  if (mayAnnounce(status)) {
    if (!connected) announce("The host is back.");
    if (faultOf(board) && faultOf(board) !== (shown && faultOf(shown))) announce(faultOf(board));
  }
  showCaptions(board);
  page.draw(board, shown);
  shown = board;
  connected = true;
  page.refit();
  // Before the first prompt, the focus would settle on a control and miss the first reply.
  if (view.prompt || view.ended) rescueFocus();
}

export function showLost() {
  if (!connected) return;
  connected = false;
  if (shown?.view.ended) return;
  document.body.classList.add("lost");
  showStatus({ state: "fault" }, false);
  complain(page.lost);
}

function complain(text) {
  showTrouble(text);
  if (text) announce(text);
  page.refit();
}

export function startScreen(given) {
  page = given;
  startSettings(() => {
    page.refit();
    rescueFocus();
  });
  startControls();
  startTyping();
  startPaging();
  watchOutcomes((refusal) => {
    if (refusal) complain(refusal);
    else if (connected && shown) showTrouble(faultOf(shown));
  });
  addEventListener("resize", page.refit);
  document.fonts.addEventListener("loadingdone", page.refit);
}
