"""Checks on whatever a page now shows, and a finger to touch it with."""

import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

THEMES = ("light", "dark", "yellow")
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag2aaa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
CONTRAST = ["color-contrast", "color-contrast-enhanced"]

_AXE = """async (runOnly) => {
  const found = await axe.run({ runOnly, resultTypes: ["violations"] });
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""

# Words and controls that lie outside the box that frames them, or outside the window.
_SPILLS = """(sidewaysOnly) => {
  const top = [...document.querySelectorAll("main:not([hidden]), dialog[open]")].at(-1);
  const frames = "button, .seat-middle, .seat, #stage > :not(#board), #board > *, " +
    ".panel, #cue, #stage, dialog";
  const exempt = ".unseen, .captions, .copies, h1, .crowded :is(.group-names, #advice), " +
    ":root:not([data-size=fit]) #status-text";
  const window = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight);
  const spills = [];
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: owner } = walker.currentNode;
    if (!data.trim() || owner.closest(exempt)) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const box = range.getBoundingClientRect();
    if (!box.width) continue;
    const leading = parseFloat(getComputedStyle(owner).fontSize) / 4;
    const limits = [window];
    for (let at = owner.closest(frames); at; at = at.parentElement.closest(frames)) {
      if (getComputedStyle(at).display !== "contents") limits.push(at.getBoundingClientRect());
    }
    const outside = (limit) =>
      box.left < limit.left - 1 || box.right > limit.right + 1 ||
      (!sidewaysOnly && (box.top < limit.top - leading || box.bottom > limit.bottom + leading));
    if (limits.some(outside)) spills.push(data);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > window.width) spills.push("the page scrolls sideways");
  if (!sidewaysOnly && scrollHeight > innerHeight) spills.push("the page scrolls");
  return spills;
}"""


def axe_violations(page):
    """Every rule in the first theme, and contrast in the others, which change only colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    for theme in THEMES:
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        rules = EVERY_RULE if theme == THEMES[0] else CONTRAST
        found += [f"{theme}: {violation}" for violation in page.evaluate(_AXE, rules)]
    return found


def spills(page, *, sideways_only=False):
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    return page.evaluate(_SPILLS, sideways_only)


def show(display, page, view):
    display.show(view)
    expect(page.locator("#prompt")).to_have_text(view.prompt or "One moment")


def button(page, name):
    """In the open dialog, if there is one."""
    top = page.locator("dialog[open], body:not(:has(dialog[open]))")
    return top.get_by_role("button", name=name, exact=True)


def received(sent, count=1):
    return [sent.get(timeout=60) for _ in range(count)]


class Finger:
    """Touches that carry their own clock, so a busy machine can't turn one tap into two."""

    _SPOT = """(node) => {
      node.scrollIntoView({ block: "center" });
      const { x, y, width, height } = node.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }"""
    _now = time.time()  # shared, because a tab outlasts a test and its clock must not go back

    def __init__(self, page):
        self.page = page
        self._screen = page.context.new_cdp_session(page)

    def tap(self, *targets, times=1):
        """Each target is a button's name or a locator."""
        for target in targets:
            found = button(self.page, target) if isinstance(target, str) else target
            spot = found.evaluate(self._SPOT)
            Finger._now = max(Finger._now + 1, time.time())
            for _ in range(times):
                for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                    touch = {"type": kind, "touchPoints": points, "timestamp": Finger._now}
                    self._screen.send("Input.dispatchTouchEvent", touch)
                    Finger._now += 0.06

    def double_tap(self, *targets):
        """The two taps are 120 ms apart."""
        self.tap(*targets, times=2)


_COUNT_CLICKS = """() => {
  window.clicks = 0;
  document.addEventListener("click", ({ detail }) => (clicks += detail > 0), { capture: true });
}"""
_BUTTONS = """() => {
  const top = [...document.querySelectorAll("main:not([hidden]), dialog[open]")].at(-1);
  const name = (node) => node.ariaLabel ?? node.textContent;
  return [...top.querySelectorAll("button")].map((node) => node.checkVisibility() && name(node));
}"""


class EveryButton:
    """Double-taps buttons, and notes those that did anything but act once."""

    def __init__(self, page):
        self.page = page
        self.finger = Finger(page)
        self.clicks = {}
        page.evaluate(_COUNT_CLICKS)

    def on(self, bring_up=lambda: None):
        """Each button that `bring_up` shows, unless one of the same name has been tried."""
        bring_up()
        top = "dialog[open]" if self.page.locator("dialog[open]").count() else "main:not([hidden])"
        for number, name in enumerate(self.page.evaluate(_BUTTONS)):
            if name and name not in self.clicks:
                self._try(name, self.page.locator(f"{top} button").nth(number))
                self.close_dialog()
                bring_up()
        self.close_dialog()

    def once(self, *names):
        """For buttons that lead on to the next."""
        for name in names:
            self._try(name, name)

    def _try(self, name, target):
        self.finger.double_tap(target)
        self.clicks[name] = self.page.evaluate("[clicks, (clicks = 0)][0]")

    def close_dialog(self):
        self.page.evaluate("document.querySelector('dialog[open]')?.close()")

    def opened_by(self, *names):
        """Each button of the dialog that these lead to."""

        def bring_up():
            for name in names:
                button(self.page, name).first.evaluate("(node) => node.click()")

        self.on(bring_up)

    @property
    def not_once(self):
        return {name: clicks for name, clicks in self.clicks.items() if clicks != 1}
