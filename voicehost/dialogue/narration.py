"""The last touches to a reply, and the host's memory of what it said and how far it got."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voicehost.dialogue.reply import Reply, varied
from voicehost.dialogue.scene import Prompt
from voicehost.events import Event, Say
from voicehost.language.heard import Heard
from voicehost.phonetics import pronunciation_for
from voicehost.players import Roster
from voicehost.speech import Line, Part, Pronounced, can_be_read, joined, line, spelled

MOST_APOLOGIES = 3  # past these the table is busy with something else, and more would only grate

STANDING_HELP = (
    "At any time, say repeat, scores, whose turn, who's playing, undo, rules, pause, slower, "
    "louder, or quit."
)
SET_UP_HELP = "You can also say repeat, undo, slower, louder, or quit."
_NARROW_BAND = (
    "This microphone has telephone quality, as Bluetooth headsets do, so I'll check more often. "
    "A USB microphone would hear better."
)
_UNREADABLE = (
    "I can't read {name} aloud, so for now it's {stand_in}. How is it said? "
    "Tell me: say {stand_in} like, and then a word that sounds like it."
)
_TROUBLE = {
    "quiet": "That was very faint. Please speak up, or move the microphone closer.",
    "clipping": "That was too loud for the microphone. Please move it away or turn it down.",
}


@dataclass
class Narrator:
    """Attributes are rebound and never mutated, so a shallow copy can try an input out."""

    last_heard: str = ""
    last_said: tuple[Line, ...] = ()
    unsaid: tuple[Say, ...] = ()  # of a speech that was cut off
    failures: int = 0  # inputs in a row that weren't caught
    mentioned: frozenset[str] = frozenset()  # troubles that are told only once

    def cut_off(self, unsaid: Sequence[Say]) -> None:
        for said in unsaid:
            # Without the prompt and the space before it, as the next reply will have its own.
            rest = said.line if said.prompt_at is None else said.line[: max(0, said.prompt_at - 1)]
            self.unsaid += (Say(rest, said.essential),) if rest else ()

    def tell_the_unheard(self, reply: Reply) -> None:
        """A penalty or a verdict that was cut off comes before anything new."""
        reply.events[:0] = [said for said in self.unsaid if said.essential]
        self.unsaid = ()

    def repeat(self, reply: Reply) -> None:
        """The rest of a speech that was cut off, or else the last one whole."""
        reply.events += self.unsaid or map(Say, self.last_said)
        self.unsaid = ()

    def recollect(self, reply: Reply) -> None:
        """The answer to "what did you hear"."""
        text = self.last_heard
        if not text:
            reply.say("I haven't heard anything yet.")
        elif len(text.split()) == 1 and len(text) <= 12 and text.isalpha():
            reply.say("I heard {word}: {letters}.", word=text, letters=spelled(text))
        else:
            reply.say("I heard: {text}.", text=text[:200].rstrip(".?!"))

    def apologise(self, heard: Heard, prompt: Prompt, reply: Reply) -> Line:
        """Returns the words in which to put the prompt again."""
        self.failures += 1
        if heard.hint and heard.trouble not in _TROUBLE:
            reply.add((heard.hint,))
            return prompt.line
        if self.failures > MOST_APOLOGIES and not heard.typed:
            return ()
        if heard.trouble in _TROUBLE:
            reply.say(_TROUBLE[heard.trouble])
        elif heard.typed:
            reply.say("Sorry, I didn't understand that.")
        else:
            reply.say(
                varied(self.failures, "Sorry, I missed that too.", "Sorry, I didn't catch that.")
            )
        return prompt.nudge if self.failures == 1 else prompt.rescue or prompt.help

    def mention_troubles(
        self, heard: Heard | None, roster: Roster, taught: Mapping[str, str], reply: Reply
    ) -> None:
        troubles = {
            f"name:{name}": line(_UNREADABLE, name=name, stand_in=stand_in)
            for name, stand_in in name_sounds(roster, taught).items()
            if name not in taught
        }
        if heard and heard.trouble == "narrow":
            troubles["narrow"] = line(_NARROW_BAND)
        speech = (at for at, event in enumerate(reply.events) if isinstance(event, Say))
        first = next(speech, len(reply.events))
        reply.events[first:first] = [
            Say(told) for trouble, told in troubles.items() if trouble not in self.mentioned
        ]
        self.mentioned = self.mentioned.union(troubles)


def name_sounds(roster: Roster, taught: Mapping[str, str]) -> dict[str, str]:
    """Words to say for each name that was taught, or that the voice can't read."""
    return {
        player.name: taught.get(player.name, f"player {player.id + 1}")
        for player in roster.players
        if player.name in taught or not can_be_read(player.name)
    }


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


def with_taught_names(event: Event, sounds: Mapping[str, str]) -> Event:
    def said(part: Part) -> Part:
        if not isinstance(part, str) or part not in sounds:
            return part
        phones = pronunciation_for(sounds[part], (), "us")
        return Pronounced(part, phones) if phones else part

    return replace(event, line=tuple(map(said, event.line))) if isinstance(event, Say) else event
