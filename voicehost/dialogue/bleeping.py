"""Keeps obscenities from being repeated, aloud or on a page. They still count as words."""

import re
from dataclasses import replace

from voicehost.dialogue.scene import GameScene, Scene
from voicehost.events import Event, Say
from voicehost.language.heard import Heard
from voicehost.phonetics import family_safe
from voicehost.speech import Letter, Line, Part
from voicehost.view import Button, View

BLEEP = "bleep"
_LINKS = (", ", " and ")  # a list is judged whole, or "S, P, I, C and E" would be bleeped


class Bleeper:
    """Spares the players' names and the deck's own words."""

    def __init__(self, scene: Scene, heard: Heard | None = None) -> None:
        self._scene, self._heard = scene, heard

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

    def _belongs(self, word: str) -> bool:
        found, scene = re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE).search, self._scene
        if any(found(player.name) for player in scene.roster.players):
            return True
        # What a player has just said is never looked up in the deck, which holds the answers.
        if self._heard and found(f"{self._heard.text} {self._heard.readings[:1]}"):
            return False
        return isinstance(scene, GameScene) and bool(found(str(scene.saved_deck)))

    def _line(self, said: Line) -> Line:
        """Part for part, so that a place in the line stays the same."""
        parts = [self._part(part) for part in said]
        shape = "".join("L" if isinstance(p, Letter) else "," if p in _LINKS else "-" for p in said)
        for spelling in re.finditer("L(,L){2,}", shape):
            start, end = spelling.span()
            if self._rude("".join(p.text for p in said[start:end] if isinstance(p, Letter))):
                parts[start:end] = [BLEEP, *[""] * (end - start - 1)]
        return tuple(parts)

    def _part(self, part: Part) -> Part:
        written = part if isinstance(part, str) else part.text
        return part if (clean := self.text(written)) == written else clean
