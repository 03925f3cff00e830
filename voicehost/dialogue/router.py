"""Routes each input: to a question that awaits it, a standing command, or the scene."""

from copy import copy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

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
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard, Reading, intent
from voicehost.language.parser import insisted_on, is_addressed, parse, read_typed
from voicehost.players import NEWCOMER, PlayerId
from voicehost.preferences import Preferences
from voicehost.saved import SavedGame
from voicehost.speech import Line, line

STANDING = EVERYWHERE + table_changes.PHRASINGS


@lru_cache(maxsize=4)
def completed(own: Expectation, corpora: tuple[Path | None, ...]) -> Expectation:
    """With the standing commands and the games' lines: one object, however often it's asked for."""
    offered = dict.fromkeys(own.commands + STANDING)
    others = tuple(each for each in offered if each not in own.wanted)
    return replace(own, commands=others, corpora=tuple(filter(None, corpora)))


class Router:
    def __init__(self, options: Options, resources: Resources, preferences: Preferences) -> None:
        self.resources = resources
        self.preferences = preferences
        self.mode: Mode = Hosting()
        self.scenes = Scenes(options, resources)
        self.narrator = narration.Narrator()

    def twin(self) -> "Router":
        """A copy on which an input can be tried out."""
        twin = copy(self)
        twin.scenes, twin.narrator = self.scenes.twin(), copy(self.narrator)
        return twin

    @property
    def expectation(self) -> Expectation:
        own, scenes = self.prompt.expectation, self.scenes
        if isinstance(self.mode, Asleep):
            return own
        names, taught = scenes.scene.roster.names, self.preferences.name_sounds
        at_the_table = replace(
            own,
            commands=own.commands + scenes.scene.standing,
            players=names,
            name_sounds=tuple((name, taught[name]) for name in names if name in taught),
            known_names=tuple(dict.fromkeys((*scenes.records.names, *self.preferences.players))),
            accent=scenes.options.accent,
        )
        games = [scenes.game] if scenes.game else self.resources.games.values()
        return completed(at_the_table, tuple(game.lines for game in games))

    def read(self, typed: str, sender: PlayerId | None = None) -> Heard:
        """A secret never meets the parser, and is kept nowhere but in its intent."""
        secret, keeper = typed_secrets.secret_in(typed), self.name_of(sender)
        if secret is None and sender is None and self._is_awaited_secret(typed):
            secret, keeper = typed, self.secret_from
        if secret is None:
            return replace(read_typed(typed, self.expectation), sender=sender)
        reading = Reading(intent("secret", player=keeper, text=secret), typed_secrets.MASK)
        return Heard(typed_secrets.MASK, (reading,), "accept", typed=True, sender=sender)

    @property
    def paused(self) -> bool:
        return Paused() in (self.mode, getattr(self.mode, "behind", None))

    @property
    def prompt(self) -> Prompt:
        if isinstance(self.mode, Asleep | Paused | Confirming):
            return self.mode.prompt
        return self._scene_prompt

    @property
    def _scene_prompt(self) -> Prompt:
        if (game := self.scenes.in_play) and game.finished:
            return replace(ANOTHER_GAME, buttons=ANOTHER_GAME.buttons + game.final_buttons)
        liked = self.preferences
        return self.scenes.scene.prompt(brief=liked.brief, phonetic=liked.phonetic_letters)

    @property
    def secret_from(self) -> str:
        """A pause or a question doesn't stop somebody who is about to type their word."""
        return self._scene_prompt.secret_from

    def _is_awaited_secret(self, typed: str) -> bool:
        if not self.secret_from or is_addressed(typed):
            return False
        if self.mode == Hosting():
            return True
        return parse(typed, replace(self.prompt.expectation, commands=()), typed=True) is None

    def name_of(self, player: PlayerId | None) -> str:
        players = self.scenes.scene.roster.players
        return players[player].name if player is not None and 0 <= player < len(players) else ""

    def greet(self, unfinished: SavedGame | None, reply: Reply) -> None:
        reply.say("Hello! I'm your host.")
        reply.add(self.resources.how_to_join())
        self.scenes.open_lobby(self.preferences.players, unfinished)

    def route(self, heard: Heard, reply: Reply) -> None:
        if isinstance(self.mode, Asleep):
            if heard.typed or (heard.action == "accept" and heard.readings):
                unfinished, self.mode = self.mode.unfinished, Hosting()
                self.greet(unfinished, reply)
            else:
                reply.ignore()
        elif self._is_table_talk(heard):
            self._pass_over(heard, reply)
        elif not heard.readings:
            reply.not_caught()
        elif heard.sender is not None:
            self._consider_from_phone(heard, reply)
        else:
            self._consider(heard, reply)

    def _is_table_talk(self, heard: Heard) -> bool:
        if heard.action == "ignore" or heard.readings:
            return heard.action == "ignore" or heard.readings[0].intent.name == "remark"
        busy = self.prompt.expectation.amid_chatter or heard.over == "speech"
        return busy and not (heard.typed or heard.hint)

    def _pass_over(self, heard: Heard, reply: Reply) -> None:
        attending = heard.sender is None and heard.over != "speech"
        if attending and (again := insisted_on(heard, self.narrator.last_heard, self.expectation)):
            self._consider(again, reply)
        else:
            reply.ignore()

    def _consider_from_phone(self, heard: Heard, reply: Reply) -> None:
        reading = heard.readings[0]
        if not commands.phone_may(reading.intent, self.name_of(heard.sender)):
            reply.private = True
            reply.say("A phone can only speak for its own seat.")
        elif reading.guessed and reading.intent.slots:  # asking aloud could give a word away
            reply.not_caught()
        else:
            self._consider(heard, reply)

    def _consider(self, heard: Heard, reply: Reply) -> None:
        """Act on input, or have it confirmed first."""
        reading, mode, scenes = heard.readings[0], self.mode, self.scenes
        name, doubtful = reading.intent.name, heard.action == "ask"
        if doubtful and self.prompt.expectation.kind == "yes-no" and name in ("yes", "no"):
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
        elif reading.guessed and name not in scenes.scene.offers_guesses:
            self._ask(line("Did you mean {meant}?", meant=reading.text), heard, "guess")
        elif doubtful and self._is_costly(name) and not self._weighs_its_own_doubt(name):
            self._ask(line("Did you say, {said}?", said=reading.text), heard, "guess")
        else:
            if name != "secret":  # which may come from a phone at any moment
                self.let_question_lapse()
            self._act(heard, reply)

    def _is_costly(self, name: str) -> bool:
        expected = self.expectation
        return any(it.costly for it in expected.wanted + expected.commands if it.intent == name)

    def _weighs_its_own_doubt(self, name: str) -> bool:
        return name in self.scenes.scene.weighs_doubt or name in table_changes.CHANGES

    @property
    def _would_lose_the_game(self) -> bool:
        return bool(self.scenes.in_play) and not (self.scenes.finished or self.resources.is_saved())

    def _ask(self, question: Line, heard: Heard, about: str) -> None:
        reading = replace(heard.readings[0], probability=1.0, guessed=False)
        request = replace(heard, readings=(reading,), action="accept", over="")
        self.mode = Confirming(question, request, about, Paused() if self.paused else Hosting())

    def _propose(self, proposal: Proposal, heard: Heard) -> None:
        request = replace(heard, readings=(Reading(proposal.intent, heard.text),))
        self._ask(proposal.question, request, proposal.about)

    def let_question_lapse(self) -> None:
        if isinstance(self.mode, Confirming):
            self.mode = self.mode.behind

    def _tell(self, topic: str, reply: Reply) -> None:
        if topic == "help":
            reply.add(self.prompt.help)
            reply.say(narration.STANDING_HELP if self.scenes.in_play else narration.SET_UP_HELP)
        elif topic == "last_heard":
            self.narrator.recollect(reply)
        elif not isinstance(self.mode, Confirming):
            self.narrator.repeat(reply)
        if not self.prompt.line:
            reply.add(self.prompt.nudge)

    def _act(self, heard: Heard, reply: Reply, *, confirmed: bool = False) -> None:
        reading, scenes = heard.readings[0], self.scenes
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
                self.route(replace(second, typed=heard.typed), reply)
                reply.ignored = reply.uncaught = False  # the first half was done

    def _changed_mode(self, heard: Heard, reply: Reply) -> bool:
        name, scenes = heard.readings[0].intent.name, self.scenes
        if name == "hush" and "skip" in heard.text and not heard.over:
            # With no speech to skip, it is most likely the card that is meant.
            if (card := self.read("skip card", heard.sender)).readings:
                self._ask(line("Did you mean skip card?"), card, "guess")
        elif name == "hush" or (name == "pause" and heard.over and "pause" not in heard.text):
            # "Stop" wants silence. "Skip" wants whatever comes next.
            reply.quiet = bool(heard.over) and "skip" not in heard.text
        elif name == "pause":
            self.mode = Paused()
        elif name == "carry_on" and self.paused:
            self.mode = Hosting()
            reply.say("Carrying on.")
        elif name == "carry_on" and self.narrator.unsaid:
            self._tell("repeat", reply)
        elif name == "quit" or (name == "no" and scenes.finished):
            self.mode, self.narrator.unsaid = Done(), ()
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
        scenes = self.scenes
        if heard.readings[0].intent.name == "secret" and not scenes.scene.takes_secrets:
            reply.say("There's no secret word to give now.")
        else:
            scenes.hear(heard, self.resources, reply)
