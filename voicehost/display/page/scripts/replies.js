// The buttons that answer the prompt, and the menus that some of them open.

import { button, byId, openDialog, setText, showList } from "./dom.js";
import { say } from "./host.js";
import { openKeyboard } from "./typing.js";

/** What ends in a space is only the start of a line, for the player to finish. */
const unfinished = ({ says }) => says?.endsWith(" ") ?? false;

/** Do what one of the view's buttons does. A page's own has an `act` in place of `says`. */
export function press(choice) {
  openDialog()?.close();
  if (choice.act) choice.act();
  else if (choice.menu?.length) openMenu(choice.label, choice.menu);
  else if (unfinished(choice)) openKeyboard({ start: choice.says, heading: choice.heading });
  else say(choice.says);
}

export function choiceButton(choice) {
  const opens = unfinished(choice) || choice.menu?.length > 0;
  return button(choice.label, () => press(choice), { "aria-haspopup": opens && "dialog" });
}

export function openMenu(heading, choices) {
  openDialog()?.close();
  setText(byId("menu-heading"), heading);
  const titled = choices.map((choice) => ({ heading: choice.label, ...choice }));
  byId("menu-choices").replaceChildren(...titled.map(choiceButton));
  byId("menu").showModal();
}

/** The choice that corrects this seat's word. */
export function mending({ name, mend }) {
  const label = `Correct ${name}'s word`;
  return { label, heading: label, says: mend };
}

export function showReplies(choices) {
  showList(byId("replies"), choices, choiceButton);
  [...byId("replies").children].forEach((made, index) => {
    made.classList.toggle("usual", index === 0);
  });
}
