"""The last touches to a reply: its closing prompt, apologies, taught names and bleeps."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from voicehost.dialogue.reply import varied
from voicehost.events import Event, Say
from voicehost.language.heard import Heard
from voicehost.phonetics import family_safe, pronunciation_for
from voicehost.speech import Letter, Line, Part, Pronounced, joined, line, spelled
from voicehost.view import Button, View

STANDING_HELP = (
    "At any time, say repeat, scores, whose turn, who's playing, undo, rules, pause, slower, "
    "louder, or quit."
)
EXPLANATIONS = {
    "explain:host": "I'm your host. I read the cards, listen, and keep the score.",
    "explain:hearing": "Yes, I can hear you.",
}
BLEEP = "bleep"
NARROW_BAND = (
    "This microphone has telephone quality, as Bluetooth headsets do, so I'll check more often. "
    "A USB microphone would hear better."
)
LAST_NUDGE = "No hurry. Say help if you're stuck. {p}"
_TROUBLE = {
    "quiet": "That was very faint. Please speak up, or move the microphone closer.",
    "clipping": "That was too loud for the microphone. Please move it away or turn it down.",
}


def apology(heard: Heard, failures: int) -> str:
    if heard.trouble in _TROUBLE:
        return _TROUBLE[heard.trouble]
    if heard.hint:
        return heard.hint
    if heard.typed:
        return "Sorry, I didn't understand that."
    return varied(failures, "Sorry, I missed that too.", "Sorry, I didn't catch that.")


def recollection(text: str) -> Line:
    """The answer to "what did you hear"."""
    if not text:
        return line("I haven't heard anything yet.")
    if len(text.split()) == 1 and len(text) <= 12 and text.isalpha():
        return line("I heard {word}: {letters}.", word=text, letters=spelled(text))
    return line("I heard: {text}.", text=text[:200].rstrip(".?!"))


def closed_with(events: list[Event], prompt: Line) -> list[Event]:
    """The prompt ends the last line, so that "Ben, tow. Cy?" is one line on a braille display."""
    if not prompt:
        return events
    if events and isinstance(last := events[-1], Say):
        return [
            *events[:-1],
            Say(joined([last.line, prompt], " "), last.essential, len(last.line) + 1),
        ]
    return [*events, Say(prompt, prompt_at=0)]


def with_taught_names(event: Event, name_sounds: Mapping[str, str]) -> Event:
    def said(part: Part) -> Part:
        if not isinstance(part, str) or part not in name_sounds:
            return part
        phones = pronunciation_for(name_sounds[part], (), "us")
        return Pronounced(part, phones) if phones else part

    return replace(event, line=tuple(map(said, event.line))) if isinstance(event, Say) else event


class Bleeper:
    """Keeps obscenities from being repeated. `belongs` spares a name or the deck's own words."""

    def __init__(self, belongs: Callable[[str], bool]) -> None:
        self._belongs = belongs

    def text(self, text: str) -> str:
        if family_safe(text):
            return text
        return re.sub(r"[^\W\d_]+", lambda word: BLEEP if self._rude(word[0]) else word[0], text)

    def event(self, event: Event) -> Event:
        return replace(event, line=self._line(event.line)) if isinstance(event, Say) else event

    def view(self, view: View) -> View:
        return replace(
            view,
            prompt=self.text(view.prompt),
            seats=tuple(replace(seat, answer=self.text(seat.answer)) for seat in view.seats),
            groups=tuple(replace(group, word=self.text(group.word)) for group in view.groups),
            buttons=tuple(map(self._button, view.buttons)),
        )

    def _button(self, button: Button) -> Button:
        return replace(button, label=self.text(button.label))

    def _rude(self, word: str) -> bool:
        return not (family_safe(word) or self._belongs(word))

    def _line(self, said: Line) -> Line:
        """Part for part, so that a place in the line stays the same."""
        parts = [self._part(part) for part in said]
        shape = "".join("L" if isinstance(p, Letter) else "," if p == ", " else "-" for p in said)
        for spelling in re.finditer("L(,L){2,}", shape):
            start, end = spelling.span()
            if self._rude("".join(p.text for p in said[start:end] if isinstance(p, Letter))):
                parts[start:end] = [BLEEP, *[""] * (end - start - 1)]
        return tuple(parts)

    def _part(self, part: Part) -> Part:
        written = part if isinstance(part, str) else part.text
        return part if (clean := self.text(written)) == written else clean
