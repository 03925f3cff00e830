"""The host: routes each input to a scene or a standing command, and ends with the next prompt."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from voicehost import typed_secrets
from voicehost.dialogue import commands, narration, table_changes
from voicehost.dialogue.adjustments import adjusted
from voicehost.dialogue.bleeping import Bleeper
from voicehost.dialogue.commands import Proposal
from voicehost.dialogue.modes import ANOTHER_GAME, Asleep, Confirming, Done, Hosting, Mode, Paused
from voicehost.dialogue.options import Options
from voicehost.dialogue.phrasings import EVERYWHERE
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Prompt, Resources
from voicehost.dialogue.scenes import Scenes
from voicehost.events import Event, InputHeard, Listen, Say
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard, Reading, intent
from voicehost.language.parser import is_addressed, parse, read_typed
from voicehost.players import NEWCOMER, PlayerId
from voicehost.preferences import Preferences
from voicehost.saved import Records, SavedGame
from voicehost.speech import Line, line, plain
from voicehost.view import OwnView, View

STANDING = EVERYWHERE + table_changes.PHRASINGS

MOST_NUDGES = 2  # past these the table is busy with something else


class Host:
    """Every method that returns events ends them with a Listen, unless the host is `done`."""

    def __init__(self, options: Options, resources: Resources, preferences: Preferences) -> None:
        self.resources = resources
        self.preferences = preferences
        self.mode: Mode = Hosting()
        self.unanswered = 0  # silences since the table last said something to the host
        self._scenes = Scenes(options, resources)
        self._narrator = narration.Narrator()

    def welcome(self, unfinished: SavedGame | None) -> list[Event]:
        reply = self._opening()
        self._greet(unfinished, reply)
        return self._answered(reply)

    def play(self) -> list[Event]:
        reply = self._opening()
        self._scenes.follow_flags(self.preferences.players, self.resources, reply)
        return self._answered(reply)

    def resume(self, saved: SavedGame) -> list[Event]:
        reply = self._opening()
        self._scenes.restore(saved, reply)
        return self._answered(reply)

    def sleep(self, unfinished: SavedGame | None) -> list[Event]:
        reply = self._opening()
        self.mode = Asleep(unfinished)
        self._scenes.clear()
        return self._ended(reply, ())

    def read(self, typed: str, sender: PlayerId | None = None) -> Heard:
        """A secret never meets the parser, and is kept nowhere but in its intent."""
        secret, keeper = typed_secrets.secret_in(typed), self._name_of(sender)
        if secret is None and sender is None and self._is_awaited_secret(typed):
            secret, keeper = typed, self._secret_from
        if secret is None:
            return replace(read_typed(typed, self.expectation), sender=sender)
        reading = Reading(intent("secret", player=keeper, text=secret), typed_secrets.MASK)
        return Heard(typed_secrets.MASK, (reading,), "accept", typed=True, sender=sender)

    def hear(self, heard: Heard) -> list[Event]:
        scenes, narrator = self._scenes, self._narrator
        reply, before = self._reply(), scenes.twin()
        self._route(heard, reply)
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
            return self._ended(reply, narrator.apologise(heard, self._prompt, reply), heard)
        return self._ended(reply, self._prompt.nudge if self._paused and heard.typed else ())

    def preview(self, heard: Heard) -> list[Event]:
        """What `hear` would give, changing nothing."""
        return self._twin().hear(heard)

    def interrupts(self, heard: Heard) -> bool:
        """Whether this, said over the host, should silence it. Table talk never does."""
        if heard.action != "accept" or not heard.readings or not self.preferences.interruptions:
            return False
        reply = self._reply()
        self._twin()._route(heard, reply)
        return not (reply.ignored or reply.uncaught)

    def cut_off(self, unsaid: Sequence[Say]) -> None:
        """Note the lines of the last reply that the table didn't hear to the end."""
        self._narrator.cut_off(unsaid)

    def silence(self) -> list[Event]:
        reply = self._reply()
        self._narrator.tell_the_unheard(reply)
        if self.mode == Hosting() and self._scenes.scene.silence(reply):
            return self._answered(reply)
        self.unanswered += 1
        self._let_question_lapse()
        hushed = self.mode != Hosting() or self.unanswered > MOST_NUDGES
        prompt = self._prompt
        last = line("No hurry. Say help if you're stuck. {prompt}", prompt=prompt.line)
        return self._ended(reply, () if hushed else prompt.nudge if self.unanswered == 1 else last)

    def again(self) -> list[Event]:
        """Put the prompt afresh, after a fault has interrupted the game."""
        reply = self._reply()
        self._narrator.tell_the_unheard(reply)
        return self._ended(reply, () if self.asleep else self._prompt.nudge)

    @property
    def done(self) -> bool:
        return isinstance(self.mode, Done)

    @property
    def asleep(self) -> bool:
        return isinstance(self.mode, Asleep)

    @property
    def patience(self) -> float | None:
        return None if self.asleep else self._prompt.patience

    @property
    def saved(self) -> SavedGame | None:
        return self._scenes.saved

    @property
    def records(self) -> Records:
        return self._scenes.records

    @property
    def standing_words(self) -> tuple[tuple[str, str], ...]:
        return self._scenes.scene.standing_words

    @property
    def expectation(self) -> Expectation:
        own, scenes = self._prompt.expectation, self._scenes
        if self.asleep:
            return own
        offered = own.commands + scenes.scene.standing + STANDING
        names, taught = scenes.scene.roster.names, self.preferences.name_sounds
        games = [scenes.game] if scenes.game else self.resources.games.values()
        return replace(
            own,
            commands=tuple(dict.fromkeys(each for each in offered if each not in own.wanted)),
            players=names,
            name_sounds=tuple((name, taught[name]) for name in names if name in taught),
            known_names=tuple(dict.fromkeys((*self.records.names, *self.preferences.players))),
            accent=scenes.options.accent,
            corpora=tuple(game.lines for game in games if game.lines),
        )

    def view(self, player: PlayerId | None = None) -> View:
        """The public view, or what one player may see and press."""
        prompt, scene = self._prompt, self._scenes.scene
        view = scene.view(player)
        seats = () if self.asleep or self.done else table_changes.menu(scene.roster)
        view = replace(
            view,
            prompt="" if self.done else plain(prompt.nudge),
            buttons=() if self.done else prompt.buttons,
            menu=(*seats, *view.menu),
            paused=self._paused,
            ended=self.done,
            speed=self.preferences.speed,
            volume=self.preferences.volume,
        )
        if name := self._name_of(player):
            view = replace(
                view,
                own=view.own or OwnView(name),
                buttons=view.buttons if prompt.expectation.speaker in (None, name) else (),
                menu=tuple(
                    each for button in seats if button.label == name for each in button.menu
                ),
                secret_for=tuple(each for each in view.secret_for if each == name),
                seats=tuple(s if s.name == name else replace(s, mend="") for s in view.seats),
            )
        return Bleeper(scene).view(view)

    @property
    def _paused(self) -> bool:
        return Paused() in (self.mode, getattr(self.mode, "behind", None))

    @property
    def _prompt(self) -> Prompt:
        if isinstance(self.mode, Asleep | Paused | Confirming):
            return self.mode.prompt
        return self._scene_prompt

    @property
    def _scene_prompt(self) -> Prompt:
        if (game := self._scenes.in_play) and game.finished:
            return replace(ANOTHER_GAME, buttons=ANOTHER_GAME.buttons + game.final_buttons)
        liked = self.preferences
        return self._scenes.scene.prompt(brief=liked.brief, phonetic=liked.phonetic_letters)

    @property
    def _secret_from(self) -> str:
        """A pause or a question doesn't stop somebody who is about to type their word."""
        return self._scene_prompt.secret_from

    def _is_awaited_secret(self, typed: str) -> bool:
        if not self._secret_from or is_addressed(typed):
            return False
        if self.mode == Hosting():
            return True
        return parse(typed, replace(self._prompt.expectation, commands=()), typed=True) is None

    def _name_of(self, player: PlayerId | None) -> str:
        players = self._scenes.scene.roster.players
        return players[player].name if player is not None and 0 <= player < len(players) else ""

    def _twin(self) -> "Host":
        twin = copy(self)
        twin._scenes, twin._narrator = self._scenes.twin(), copy(self._narrator)
        return twin

    def _reply(self) -> Reply:
        liked, poor = self.preferences, self.resources.poor_hearing
        return Reply(brief=liked.brief, phonetic=liked.phonetic_letters, poor_hearing=poor)

    def _opening(self) -> Reply:
        self.mode, self.unanswered, self._narrator.unsaid = Hosting(), 0, ()
        return self._reply()

    def _greet(self, unfinished: SavedGame | None, reply: Reply) -> None:
        reply.say("Hello! I'm your host.")
        reply.add(self.resources.phone_address)
        self._scenes.open_lobby(self.preferences.players, unfinished)

    def _route(self, heard: Heard, reply: Reply) -> None:
        meant = heard.readings[0].intent.name if heard.readings else None
        busy = self.expectation.amid_chatter or heard.over == "speech"
        if isinstance(self.mode, Asleep):
            if heard.typed or (heard.action == "accept" and meant):
                unfinished, self.mode = self.mode.unfinished, Hosting()
                self._greet(unfinished, reply)
            else:
                reply.ignore()
        elif (
            heard.action == "ignore"
            or meant == "remark"
            or (meant is None and busy and not (heard.typed or heard.hint))
        ):
            reply.ignore()
        elif meant is None:
            reply.not_caught()
        elif heard.sender is not None and not commands.phone_may(
            heard.readings[0].intent, self._name_of(heard.sender)
        ):
            reply.say("A phone can only speak for its own seat.")
        else:
            self._consider(heard, reply)

    def _consider(self, heard: Heard, reply: Reply) -> None:
        """Act on input, or have it confirmed first."""
        reading, mode, scenes = heard.readings[0], self.mode, self._scenes
        name, doubtful = reading.intent.name, heard.action == "ask"
        expectation = self.expectation
        if doubtful and expectation.kind == "yes-no" and name in ("yes", "no"):
            reply.not_caught()
        elif isinstance(mode, Confirming) and name in ("yes", "no"):
            self.mode = mode.behind
            if name == "yes":
                self._act(mode.request, reply, confirmed=True)
            else:
                reply.say("All right.")
        elif name in ("repeat", "help", "last_heard"):
            self._tell(name, reply)
        elif name in commands.CONFIRMED_FIRST and not (name == "restart" and scenes.finished):
            question = commands.question_before(reading.intent, unsaved=self._would_lose_the_game)
            self._ask(question, heard, name)
        elif reading.guessed:
            self._ask(line("Did you mean {meant}?", meant=reading.text), heard, "guess")
        elif doubtful and _is_costly(name, expectation) and not self._weighs_its_own_doubt(name):
            self._ask(line("Did you say, {said}?", said=reading.text), heard, "guess")
        else:
            if name != "secret":  # which may come from a phone at any moment
                self._let_question_lapse()
            self._act(heard, reply)

    def _weighs_its_own_doubt(self, name: str) -> bool:
        return name in self._scenes.scene.weighs_doubt or name in table_changes.CHANGES

    @property
    def _would_lose_the_game(self) -> bool:
        return bool(self._scenes.in_play) and not (
            self._scenes.finished or self.resources.is_saved()
        )

    def _ask(self, question: Line, heard: Heard, about: str) -> None:
        reading = replace(heard.readings[0], probability=1.0, guessed=False)
        request = replace(heard, readings=(reading,), action="accept", over="")
        self.mode = Confirming(question, request, about, Paused() if self._paused else Hosting())

    def _propose(self, proposal: Proposal, heard: Heard) -> None:
        request = replace(heard, readings=(Reading(proposal.intent, heard.text),))
        self._ask(proposal.question, request, proposal.about)

    def _let_question_lapse(self) -> None:
        if isinstance(self.mode, Confirming):
            self.mode = self.mode.behind

    def _tell(self, topic: str, reply: Reply) -> None:
        if topic == "help":
            reply.add(self._prompt.help)
            reply.say(narration.STANDING_HELP)
        elif topic == "last_heard":
            self._narrator.recollect(reply)
        elif not isinstance(self.mode, Confirming):
            self._narrator.repeat(reply)
        if not self._prompt.line:
            reply.add(self._prompt.nudge)

    def _act(self, heard: Heard, reply: Reply, *, confirmed: bool = False) -> None:
        reading, scenes = heard.readings[0], self._scenes
        meant = reading.intent
        if preferences := adjusted(self.preferences, meant, self.resources.voices, reply):
            self.preferences = preferences
        elif (answer := commands.answer_to(meant, scenes, self.resources)) is not None:
            for said in answer:
                reply.add(said)
        elif meant.name in table_changes.CHANGES:
            # Aloud, "Cy is leaving" may be only news, and a new name is easily misheard.
            sure = confirmed or heard.typed
            if proposal := commands.change_table(meant, scenes, reply, sure=sure):
                self._propose(proposal, heard)
            scenes.leave_lobby_if_settled(self.resources, reply)
        elif not (commands.carried_out(meant, scenes, reply) or self._changed_mode(heard, reply)):
            self._pass_to_scene(heard, reply)
        if reading.rest and self.mode == Hosting() and heard.sender != NEWCOMER:
            second = self.read(reading.rest, heard.sender)
            if second.readings and not (reply.ignored or reply.uncaught):
                self._route(replace(second, typed=heard.typed), reply)
                reply.ignored = reply.uncaught = False  # the first half was done

    def _changed_mode(self, heard: Heard, reply: Reply) -> bool:
        name, scenes = heard.readings[0].intent.name, self._scenes
        if name == "hush" or (name == "pause" and heard.over and "pause" not in heard.text):
            # "Stop" wants silence. "Skip" wants whatever comes next.
            reply.quiet = bool(heard.over) and "skip" not in heard.text
        elif name == "pause":
            self.mode = Paused()
        elif name == "carry_on" and self._paused:
            self.mode = Hosting()
            reply.say("Carrying on.")
        elif name == "carry_on" and self._narrator.unsaid:
            self._tell("repeat", reply)
        elif name == "quit" or (name == "no" and scenes.finished):
            self.mode, self._narrator.unsaid = Done(), ()
            if self._would_lose_the_game:
                reply.say("I couldn't save the game. Goodbye!")
            else:
                under_way = scenes.in_play and not scenes.finished
                reply.say("The game is saved. Goodbye!" if under_way else "Goodbye!")
        elif name in ("restart", "change"):
            self.mode = Hosting()
            scenes.open_lobby(self.preferences.players)
        else:
            return False
        return True

    def _pass_to_scene(self, heard: Heard, reply: Reply) -> None:
        scenes = self._scenes
        if heard.readings[0].intent.name == "secret" and not scenes.scene.takes_secrets:
            reply.say("There's no secret word to give now.")
        else:
            scenes.hear(heard, self.resources, reply)

    def _note_changes(self, before: Scenes, reply: Reply) -> None:
        """Seats change by undo too, so the rosters are compared rather than the commands."""
        scenes = self._scenes
        old, new = before.scene.roster, scenes.scene.roster
        if old != new and new.players and before.is_same_scene_as(scenes):
            event = commands.players_event(old, new)
            reply.events.insert(0, event)
            for was, now in event.renamed.items() if scenes.in_play else ():
                scenes.rename(was, now)
        if scenes.finished and not (before.finished or reply.brief):
            reply.add(scenes.beaten_bests())

    def _answered(self, reply: Reply, heard: Heard | None = None) -> list[Event]:
        narrator, scenes, liked = self._narrator, self._scenes, self.preferences
        narrator.failures = self.unanswered = 0
        narrator.mention_troubles(heard, scenes.scene.roster, liked.name_sounds, reply)
        if not isinstance(self.mode, Confirming):
            narrator.last_said = reply.lines
        self.preferences = replace(
            liked,
            players=scenes.people or liked.players,
            accent=scenes.accent_chosen or liked.accent,
        )
        return self._ended(reply, () if self.done else self._prompt.line, heard)

    def _ended(self, reply: Reply, closing: Line, heard: Heard | None = None) -> list[Event]:
        scene = self._scenes.scene
        bleeper = Bleeper(scene, heard)
        sounds = narration.name_sounds(scene.roster, self.preferences.name_sounds)
        events = [
            narration.with_taught_names(bleeper.event(event), sounds)
            for event in narration.closed_with(reply.events, closing)
        ]
        if self.done:
            return events
        expected = self._prompt.expectation
        return [*events, Listen(expected.kind, expected.speaker, bool(self._secret_from))]


def _is_costly(name: str, expectation: Expectation) -> bool:
    phrasings = expectation.wanted + expectation.commands
    return any(each.costly for each in phrasings if each.intent == name)
