"""The host, as the loop sees it: input goes in, and a reply comes out that ends with a prompt."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from voicehost import typed_secrets
from voicehost.dialogue import commands, narration, table_changes
from voicehost.dialogue.bleeping import Bleeper
from voicehost.dialogue.modes import Asleep, Confirming, Done, Hosting
from voicehost.dialogue.options import Options
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.router import Router
from voicehost.dialogue.scene import Resources
from voicehost.dialogue.scenes import Scenes
from voicehost.events import Event, InputHeard, Listen, Say
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard
from voicehost.players import PlayerId
from voicehost.preferences import Preferences
from voicehost.saved import Records, SavedGame
from voicehost.speech import Line, line, plain
from voicehost.view import OwnView, View

MOST_NUDGES = 2  # past these the table is busy with something else


class Host:
    """Every method that returns events ends them with a Listen, unless the host is `done`."""

    def __init__(self, options: Options, resources: Resources, preferences: Preferences) -> None:
        self.unanswered = 0  # silences since the table last said something to the host
        self._router = Router(options, resources, preferences)

    @property
    def resources(self) -> Resources:
        return self._router.resources

    @resources.setter
    def resources(self, resources: Resources) -> None:
        """The recogniser and further voices arrive after the host has begun."""
        self._router.resources = resources

    @property
    def preferences(self) -> Preferences:
        return self._router.preferences

    def welcome(self, unfinished: SavedGame | None) -> list[Event]:
        reply = self._opening()
        self._router.greet(unfinished, reply)
        return self._answered(reply)

    def play(self) -> list[Event]:
        reply = self._opening()
        self._router.scenes.follow_flags(self.preferences.players, self.resources, reply)
        return self._answered(reply)

    def resume(self, saved: SavedGame) -> list[Event]:
        reply = self._opening()
        self._router.scenes.restore(saved, reply)
        return self._answered(reply)

    def sleep(self, unfinished: SavedGame | None) -> list[Event]:
        reply = self._opening()
        self._router.mode = Asleep(unfinished)
        self._router.scenes.clear()
        return self._ended(reply, ())

    def read(self, typed: str, sender: PlayerId | None = None) -> Heard:
        return self._router.read(typed, sender)

    def hear(self, heard: Heard) -> list[Event]:
        scenes, narrator = self._router.scenes, self._router.narrator
        reply, before = self._reply(), scenes.twin()
        self._router.route(heard, reply)
        failed = reply.ignored or reply.uncaught
        # A phone's stray line may be its owner's word, sent to the wrong place.
        private = reply.private or (failed and heard.sender is not None)
        shown = typed_secrets.MASK if private else Bleeper(scenes.scene, heard).text(heard.text)
        narrator.last_heard = shown
        self._note_changes(before, reply)
        if heard.over == "prompt":
            narrator.unsaid = ()
        if not (failed or reply.quiet or heard.sender is not None):
            narrator.tell_the_unheard(reply)
        reply.events.insert(0, InputHeard(shown, reply.ignored))
        if reply.quiet or (reply.private and not reply.events[1:]):
            return self._ended(reply, ())
        if not failed:
            return self._answered(reply, heard)
        if heard.sender is None:
            scenes.scene.unheard()
        if reply.uncaught:
            return self._ended(reply, narrator.apologise(heard, self._router.prompt, reply), heard)
        return self._ended(
            reply, self._router.prompt.nudge if self._router.paused and heard.typed else ()
        )

    def preview(self, heard: Heard) -> list[Event]:
        """What `hear` would give, changing nothing."""
        return self.twin().hear(heard)

    def twin(self) -> "Host":
        """A copy on which input can be tried out."""
        twin = copy(self)
        twin._router = self._router.twin()
        return twin

    def interrupts(self, heard: Heard) -> bool:
        """Whether this, said over the host, should silence it. Table talk never does."""
        if heard.action != "accept" or not heard.readings or not self.preferences.interruptions:
            return False
        reply = self._reply()
        self._router.twin().route(heard, reply)
        return not (reply.ignored or reply.uncaught)

    def cut_off(self, unsaid: Sequence[Say]) -> None:
        """Note the lines of the last reply that the table didn't hear to the end."""
        self._router.narrator.cut_off(unsaid)

    def silence(self) -> list[Event]:
        reply = self._reply()
        self._router.narrator.tell_the_unheard(reply)
        if self._router.mode == Hosting() and self._router.scenes.scene.silence(reply):
            return self._answered(reply)
        self.unanswered += 1
        self._router.let_question_lapse()
        hushed = self._router.mode != Hosting() or self.unanswered > MOST_NUDGES
        prompt = self._router.prompt
        last = line("No hurry. Say help if you're stuck. {prompt}", prompt=prompt.line)
        return self._ended(reply, () if hushed else prompt.nudge if self.unanswered == 1 else last)

    def again(self) -> list[Event]:
        """Put the prompt afresh, after a fault has interrupted the game."""
        reply = self._reply()
        self._router.narrator.tell_the_unheard(reply)
        return self._ended(reply, () if self.asleep else self._router.prompt.nudge)

    @property
    def done(self) -> bool:
        return isinstance(self._router.mode, Done)

    @property
    def asleep(self) -> bool:
        return isinstance(self._router.mode, Asleep)

    @property
    def patience(self) -> float | None:
        return None if self.asleep else self._router.prompt.patience

    @property
    def saved(self) -> SavedGame | None:
        return self._router.scenes.saved

    @property
    def records(self) -> Records:
        return self._router.scenes.records

    @property
    def standing_words(self) -> tuple[tuple[str, str], ...]:
        return self._router.scenes.scene.standing_words

    @property
    def expectation(self) -> Expectation:
        return self._router.expectation

    def view(self, player: PlayerId | None = None) -> View:
        """The public view, or what one player may see and press."""
        prompt, scene = self._router.prompt, self._router.scenes.scene
        view = scene.view(player)
        seats = () if self.asleep or self.done else table_changes.menu(scene.roster)
        view = replace(
            view,
            prompt="" if self.done else plain(prompt.nudge),
            buttons=() if self.done else prompt.buttons,
            menu=(*seats, *view.menu),
            paused=self._router.paused,
            ended=self.done,
            speed=self.preferences.speed,
            volume=self.preferences.volume,
        )
        if name := self._router.name_of(player):
            mine = prompt.expectation.speaker in (None, name) and not prompt.secret_from
            view = replace(
                view,
                own=view.own or OwnView(name),
                buttons=view.buttons if mine else (),
                menu=tuple(
                    each for button in seats if button.label == name for each in button.menu
                ),
                secret_for=tuple(each for each in view.secret_for if each == name),
                seats=tuple(s if s.name == name else replace(s, mend="") for s in view.seats),
            )
        return Bleeper(scene).view(view)

    def _reply(self) -> Reply:
        liked, poor = self.preferences, self.resources.poor_hearing
        reply = Reply(brief=liked.brief, phonetic=liked.phonetic_letters, poor_hearing=poor)
        reply.paused = self._router.paused
        return reply

    def _opening(self) -> Reply:
        self._router.mode, self.unanswered, self._router.narrator.unsaid = Hosting(), 0, ()
        return self._reply()

    def _note_changes(self, before: Scenes, reply: Reply) -> None:
        """Seats change by undo too, so the rosters are compared rather than the commands."""
        scenes = self._router.scenes
        old, new = before.scene.roster, scenes.scene.roster
        if old != new and new.players and before.is_same_scene_as(scenes):
            event = commands.players_event(old, new)
            reply.events.insert(0, event)
            for was, now in event.renamed.items() if scenes.in_play else ():
                scenes.rename(was, now)
        if scenes.finished and not (before.finished or reply.brief):
            reply.add(scenes.beaten_bests())

    def _answered(self, reply: Reply, heard: Heard | None = None) -> list[Event]:
        narrator, scenes, liked = self._router.narrator, self._router.scenes, self.preferences
        narrator.failures = self.unanswered = 0
        narrator.mention_troubles(heard, scenes.scene.roster, liked.name_sounds, reply)
        if not isinstance(self._router.mode, Confirming):
            narrator.last_said = reply.lines
        self._router.preferences = replace(
            liked,
            players=scenes.people or liked.players,
            accent=scenes.accent_chosen or liked.accent,
        )
        return self._ended(reply, () if self.done else self._router.prompt.line, heard)

    def _ended(self, reply: Reply, closing: Line, heard: Heard | None = None) -> list[Event]:
        scene = self._router.scenes.scene
        if closing and self._router.mode == Hosting():
            scene.prompted()
        bleeper = Bleeper(scene, heard)
        sounds = narration.name_sounds(scene.roster, self.preferences.name_sounds)
        events = [
            narration.with_taught_names(bleeper.event(event), sounds)
            for event in narration.closed_with(reply.events, closing)
        ]
        if self.done:
            return events
        expected = self._router.prompt.expectation
        return [*events, Listen(expected.kind, expected.speaker, bool(self._router.secret_from))]
