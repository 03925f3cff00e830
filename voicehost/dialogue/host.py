"""The host: routes each input to a scene or a standing command, and ends with the next prompt."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from voicehost import typed_secrets
from voicehost.dialogue import commands, narration, table_changes
from voicehost.dialogue.adjustments import adjusted
from voicehost.dialogue.commands import Proposal
from voicehost.dialogue.modes import ANOTHER_GAME, Asleep, Confirming, Done, Hosting, Mode, Paused
from voicehost.dialogue.options import Options
from voicehost.dialogue.phrasings import EVERYWHERE
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Prompt, Resources
from voicehost.dialogue.scenes import Scenes
from voicehost.events import Event, InputHeard, Listen, Say
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard, Intent, Reading, intent
from voicehost.language.parser import is_addressed, parse, read_typed
from voicehost.players import NEWCOMER, PlayerId
from voicehost.preferences import Preferences
from voicehost.saved import Records, SavedGame
from voicehost.speech import Line, line, plain
from voicehost.view import OwnView, View

STANDING = EVERYWHERE + table_changes.PHRASINGS

# Past these the table is busy with something else, and more talk from the host would only grate.
MOST_NUDGES = 2
MOST_APOLOGIES = 3

_CONFIRMED_FIRST = {
    "quit": "Do you want to stop playing?",
    "restart": "Do you want to leave this game and start a new one?",
    "forget_bests": "Forget {whose} personal bests, for good?",
    "forget_tally": "Start tonight's tally afresh?",
}
_OWN_SEAT_ONLY = ("leave", "sit_out", "come_back", "rename", "hand_over", "team", "free_phone")


class Host:
    """Every method that returns events ends them with a Listen, unless the host is `done`."""

    def __init__(self, options: Options, resources: Resources, preferences: Preferences) -> None:
        self.resources = resources
        self.preferences = preferences
        self.mode: Mode = Hosting()
        self.unanswered = 0  # silences since the table last said something to the host
        self._scenes = Scenes(options, resources)
        self._failures = 0
        self._last_heard = ""
        self._last_said: tuple[Line, ...] = ()
        self._unsaid: tuple[Say, ...] = ()  # of a speech that was cut off
        self._told_of_narrow_band = False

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
        reply, before = self._reply(), self._scenes.twin()
        self._route(heard, reply)
        failed = reply.ignored or reply.uncaught
        # A phone's stray line may be its owner's word, sent to the wrong place.
        private = reply.private or (failed and heard.sender is not None)
        self._last_heard = typed_secrets.MASK if private else self._bleeper(heard).text(heard.text)
        self._note_changes(before, reply)
        if heard.over == "prompt":
            self._unsaid = ()
        if not failed and not reply.quiet:
            self._tell_the_unheard(reply)
        reply.events.insert(0, InputHeard(self._last_heard, reply.ignored))
        if reply.quiet or (reply.private and not reply.events[1:]):
            return self._ended(reply, ())
        if not failed:
            return self._answered(reply, heard)
        self._scenes.scene.unheard()
        if reply.uncaught:
            return self._apologised(heard, reply)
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
        rest = (replace(said, line=said.line[: said.prompt_at], prompt_at=None) for said in unsaid)
        self._unsaid = (*self._unsaid, *(said for said in rest if plain(said.line).strip()))

    def silence(self) -> list[Event]:
        reply = self._reply()
        self._tell_the_unheard(reply)
        if self.mode == Hosting() and self._scenes.scene.silence(reply):
            return self._answered(reply)
        self.unanswered += 1
        self._let_question_lapse()
        hushed = self.mode != Hosting() or self.unanswered > MOST_NUDGES
        prompt = self._prompt
        nudge = prompt.nudge if self.unanswered == 1 else line(narration.LAST_NUDGE, p=prompt.line)
        return self._ended(reply, () if hushed else nudge)

    def again(self) -> list[Event]:
        """Put the prompt afresh, after a fault has interrupted the game."""
        reply = self._reply()
        self._tell_the_unheard(reply)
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
        seats = table_changes.menu(scene.roster) if self._scenes.game else ()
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
        return self._bleeper().view(view)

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
        twin._scenes = self._scenes.twin()
        return twin

    def _reply(self) -> Reply:
        liked, poor = self.preferences, self.resources.poor_hearing
        return Reply(brief=liked.brief, phonetic=liked.phonetic_letters, poor_hearing=poor)

    def _opening(self) -> Reply:
        self.mode, self.unanswered, self._unsaid = Hosting(), 0, ()
        return self._reply()

    def _greet(self, unfinished: SavedGame | None, reply: Reply) -> None:
        reply.say("Hello! I'm your host.")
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
        elif heard.action == "ignore" or meant == "remark":
            reply.ignore()
        elif meant is None:
            reply.ignore() if busy and not (heard.typed or heard.hint) else reply.not_caught()
        elif self._is_for_another_seat(heard):
            reply.say("A phone can only speak for its own seat.")
        else:
            self._consider(heard, reply)

    def _is_for_another_seat(self, heard: Heard) -> bool:
        meant = heard.readings[0].intent
        if heard.sender is None:
            return False
        if not (own := self._name_of(heard.sender)):
            return meant.name != "join" or bool(meant["player"])
        if meant.name == "swap_seats":
            return own not in (meant["player"], meant["other_player"])
        return meant.name in _OWN_SEAT_ONLY and meant["player"] != own

    def _consider(self, heard: Heard, reply: Reply) -> None:
        """Act on input, or have it confirmed first."""
        reading, mode, scenes = heard.readings[0], self.mode, self._scenes
        name, doubtful = reading.intent.name, heard.action == "ask"
        expectation = self.expectation
        if doubtful and expectation.kind == "yes-no" and name in ("yes", "no"):
            reply.not_caught()
        elif isinstance(mode, Confirming) and name in ("yes", "no"):
            self.mode = mode.behind
            self._act(mode.request, reply, confirmed=True) if name == "yes" else reply.say(
                "All right."
            )
        elif name in ("repeat", "help", "last_heard"):
            self._tell(name, reply)
        elif name in _CONFIRMED_FIRST and not (name == "restart" and scenes.finished):
            self._ask(self._question_before(reading.intent), heard, name)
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

    def _question_before(self, meant: Intent) -> Line:
        whose = f"{meant['player']}'s" if meant["player"] else "everybody's"
        question = line(_CONFIRMED_FIRST[meant.name], whose=whose)
        if meant.name in ("quit", "restart") and self._would_lose_the_game:
            return line("I can't save this game. {question}", question=question)
        return question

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
            reply.add(narration.recollection(self._last_heard))
        elif self._unsaid:
            reply.events += self._unsaid
            self._unsaid = ()
        elif not isinstance(self.mode, Confirming):
            for said in self._last_said:
                reply.add(said)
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
        elif name == "carry_on" and self._unsaid:
            self._tell("repeat", reply)
        elif name == "quit" or (name == "no" and scenes.finished):
            self.mode, self._unsaid = Done(), ()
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
            for was, now in event.renamed.items():
                scenes.rename(was, now)
        if scenes.finished and not (before.finished or reply.brief):
            reply.add(scenes.beaten_bests())

    def _tell_the_unheard(self, reply: Reply) -> None:
        reply.events[:0] = [said for said in self._unsaid if said.essential]
        self._unsaid = ()

    def _apologised(self, heard: Heard, reply: Reply) -> list[Event]:
        self._failures += 1
        if self._failures > MOST_APOLOGIES and not (heard.typed or heard.hint):
            return self._ended(reply, ())
        reply.add((narration.apology(heard, self._failures),))
        prompt = self._prompt
        if heard.hint:
            return self._ended(reply, prompt.line)
        return self._ended(
            reply, prompt.nudge if self._failures == 1 else prompt.rescue or prompt.help
        )

    def _answered(self, reply: Reply, heard: Heard | None = None) -> list[Event]:
        self._failures = self.unanswered = 0
        if not isinstance(self.mode, Confirming):
            self._last_said = reply.lines
        if people := self._scenes.people:
            self.preferences = replace(self.preferences, players=people)
        if heard and heard.trouble == "narrow" and not self._told_of_narrow_band:
            self._told_of_narrow_band = True
            reply.events.insert(1, Say((narration.NARROW_BAND,)))
        return self._ended(reply, () if self.done else self._prompt.line, heard)

    def _ended(self, reply: Reply, closing: Line, heard: Heard | None = None) -> list[Event]:
        bleeper, taught = self._bleeper(heard), self.preferences.name_sounds
        events = [
            narration.with_taught_names(bleeper.event(event), taught)
            for event in narration.closed_with(reply.events, closing)
        ]
        if self.done:
            return events
        expected = self._prompt.expectation
        return [*events, Listen(expected.kind, expected.speaker, bool(self._secret_from))]

    def _bleeper(self, heard: Heard | None = None) -> narration.Bleeper:
        """What a player has just said is never looked up in the deck, which holds the answers."""

        def belongs(word: str) -> bool:
            pattern, game = (
                re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE),
                self._scenes.in_play,
            )
            if any(pattern.search(each.name) for each in self._scenes.scene.roster.players):
                return True
            just_said = heard and pattern.search(f"{heard.text} {heard.readings[:1]}")
            return bool(game and not just_said and pattern.search(str(game.saved_deck)))

        return narration.Bleeper(belongs)


def _is_costly(name: str, expectation: Expectation) -> bool:
    phrasings = expectation.wanted + expectation.commands
    return any(each.costly for each in phrasings if each.intent == name)
