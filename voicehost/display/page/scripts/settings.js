// Theme, text size, motion and announcements: from the address, else as this browser last had them.

import { byId, withStorage } from "./dom.js";

const NAMES = ["theme", "size", "motion", "announce"];
const form = byId("settings");

export const setting = (name) => form.elements[name].value;

function apply() {
  for (const name of NAMES) document.documentElement.dataset[name] = setting(name);
}

export function startSettings(onChange) {
  const address = new URLSearchParams(location.search);
  for (const name of NAMES) {
    // A value that no radio button has changes nothing.
    form.elements[name].value = withStorage((storage) => storage.getItem(name));
    form.elements[name].value = address.get(name);
  }
  apply();
  form.addEventListener("submit", (event) => event.preventDefault());
  const choose = (name, value) => {
    form.elements[name].value = value;
    withStorage((storage) => storage.setItem(name, value));
    apply();
    onChange();
  };
  form.addEventListener("change", ({ target }) => choose(target.name, target.value));
  byId("shrink")?.addEventListener("click", () => {
    choose("size", setting("size") === "huge" ? "large" : "fit");
  });
}
