"""The run of scenes: from the lobby into a game, and on to the next."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any

import msgspec

from voicehost.dialogue import records
from voicehost.dialogue.lobby.draft import Draft
from voicehost.dialogue.lobby.scene import Lobby
from voicehost.dialogue.options import Options, Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Game, GameScene, Resources, Scene
from voicehost.dialogue.seating import seat
from voicehost.errors import UserError
from voicehost.language.heard import Heard
from voicehost.phonetics import Accent
from voicehost.saved import Records, Result, SavedGame
from voicehost.speech import Line


class Scenes:
    def __init__(self, flags: Options, resources: Resources) -> None:
        self._flags = flags
        self.games = resources.games
        self._started = 0
        self._entered = 0
        self._serial = 0
        self._played: tuple[str, ...] = ()  # in this run's earlier games
        self._records = resources.records  # without the present game's result, which may change
        self._result_counted = False
        self._decks = resources.own_decks
        self.accent_chosen: Accent | None = None  # by the table, in this run
        self.scene: Scene = Lobby(Draft(Options(), self.games))

    def twin(self) -> "Scenes":
        """A copy on which an input can be tried out."""
        twin = copy(self)
        twin.scene = copy(self.scene)
        return twin

    def is_same_scene_as(self, other: "Scenes") -> bool:
        return self._entered == other._entered

    @property
    def in_play(self) -> GameScene | None:
        return self.scene if isinstance(self.scene, GameScene) else None

    @property
    def finished(self) -> bool:
        return bool(self.in_play and self.in_play.finished)

    @property
    def options(self) -> Options:
        scene = self.scene
        assert isinstance(scene, GameScene | Lobby)
        return scene.table.options if isinstance(scene, GameScene) else scene.draft.options

    @property
    def game(self) -> Game | None:
        """The one in play, or chosen."""
        return self.games.get(self.options.game or "")

    @property
    def people(self) -> tuple[str, ...]:
        """The players of the present game, without the computers."""
        seated = self.in_play.roster.seated if self.in_play else ()
        return tuple(player.name for player in seated if not player.computer)

    @property
    def saved(self) -> SavedGame | None:
        if not (scene := self.in_play):
            return None
        deck, state, name = scene.saved_deck, scene.saved_state(), self.options.game or ""
        return SavedGame(self._serial, name, scene.finished, deck, state, scene.played)

    @property
    def records(self) -> Records:
        kept = self._records
        if self.in_play and (result := self._result):
            people = (each.name for each in self.in_play.roster.players if not each.computer)
            kept = records.with_result(kept, result, people)
        return kept if self._result_counted else records.with_names(kept, self.people)

    def keep_records(self, mended: Records) -> None:
        """Take these in place of `records`."""
        self._records, self._result_counted = mended, self.finished

    def rename(self, old: str, new: str) -> None:
        self._records = records.renamed(self._records, old, new)

    def beaten_bests(self) -> Line:
        return records.beaten_bests(self._records, result) if (result := self._result) else ()

    def clear(self) -> None:
        self._enter(Lobby(Draft(Options(), self.games)))

    def follow_flags(self, remembered: tuple[str, ...], resources: Resources, reply: Reply) -> None:
        draft = Draft.from_flags(self._flags, self.games, remembered)
        # A short first sentence is rendered sooner, and start-up waits for it.
        reply.say("Hello! Let's play {title}.", title=draft.game.title)
        reply.add(resources.how_to_join())
        self._enter(Lobby(replace(draft, decks=self._decks)))
        self.leave_lobby_if_settled(resources, reply)

    def open_lobby(self, remembered: tuple[str, ...], unfinished: SavedGame | None = None) -> None:
        options = replace(self._flags, game=None, players=(), first=None, bots=None)
        draft = Draft(options, self.games, unfinished, remembered=remembered, decks=self._decks)
        self._enter(Lobby(draft))

    def restore(self, saved: SavedGame, reply: Reply) -> None:
        if saved.game not in self.games:
            raise UserError(f"The saved game is of {saved.game!r}, which this version can't host.")
        game = self.games[saved.game]
        try:
            scene = game.restore(saved)
            recap = Reply(brief=reply.brief, phonetic=reply.phonetic)
            scene.recap(recap)
        except (msgspec.ValidationError, LookupError, TypeError, ValueError) as error:
            raise UserError("The saved game is damaged, so it can't be resumed.") from error
        reply.say("Back to {title}.", title=game.title)
        reply.events += recap.events
        self._enter(scene)
        self._serial = saved.serial

    def hear(self, heard: Heard, resources: Resources, reply: Reply) -> None:
        name = heard.readings[0].intent.name
        if name == "rules":
            self._read_rules(reply)
        elif name == "yes" and self.in_play and self.finished:
            self._rematch(self.in_play, resources, reply)
        else:
            self.scene.hear(heard, reply)
            self.leave_lobby_if_settled(resources, reply)

    def leave_lobby_if_settled(self, resources: Resources, reply: Reply) -> None:
        lobby = self.scene
        if not isinstance(lobby, Lobby):
            return
        draft = lobby.draft
        self._remember_accent(draft)
        if draft.resuming and draft.unfinished:
            try:
                self.restore(draft.unfinished, reply)
            except UserError as error:
                reply.add((str(error),))
                self.scene = Lobby(replace(draft, unfinished=None, resuming=False))
        elif lobby.settled:
            seed = resources.entropy if draft.options.seed is None else draft.options.seed
            table = seat(draft.options, seed + self._started)
            self._start(table, _chosen_deck(draft, resources, reply), resources, reply)

    @property
    def _result(self) -> Result | None:
        scene = self.in_play
        if not (scene and scene.finished) or self._result_counted:
            return None
        scores = {scene.roster[player].name: score for player, score in scene.scores.items()}
        return Result(self.options.game or "", scores, scene.view(None).winners or ())

    def _remember_accent(self, draft: Draft) -> None:
        if draft.accent_answered or draft.options.ask_accent != self._flags.ask_accent:
            self._flags = replace(self._flags, accent=draft.options.accent, ask_accent=False)
            self._records = msgspec.structs.replace(self._records, accent_asked=True)
        if draft.accent_answered:
            self.accent_chosen = draft.options.accent

    def _read_rules(self, reply: Reply) -> None:
        if self.game is None:
            reply.say("Choose a game first, and I'll offer you its rules.")
            return
        for paragraph in self.game.tutorial:
            reply.add((paragraph,))

    def _rematch(self, scene: GameScene, resources: Resources, reply: Reply) -> None:
        """The same table, with the next player starting."""
        last, roster = scene.table, scene.roster.afresh()
        starter = scene.roster[scene.roster.left_of(last.first)[0]]
        table = Table(roster, roster.names.index(starter.name), last.seed + 1, last.options)
        self._start(table, scene.deck, resources, reply)

    def _start(self, table: Table, deck: Sequence[Any], resources: Resources, reply: Reply) -> None:
        game = self.games[table.options.game or ""]
        self.clear()
        # A seed or a fixed order promises the same game every time, whatever was played before.
        repeatable = table.options.seed is not None or not table.options.shuffle
        played = self._played if repeatable else (*resources.played(game.name), *self._played)
        self._enter(game.start(table, playing_order(game, table, deck, played), reply))
        self._serial = self._started = self._started + 1

    def _enter(self, scene: Scene) -> None:
        if self.in_play:
            self._played = tuple(dict.fromkeys((*self._played, *self.in_play.played)[::-1]))[::-1]
        self._records, self._result_counted = self.records, False
        self.scene, self._entered = scene, self._entered + 1


def _chosen_deck(draft: Draft, resources: Resources, reply: Reply) -> Sequence[Any]:
    if name := draft.options.deck:
        try:
            return resources.own_deck(draft.game.name, name)
        except UserError as error:
            reply.say("{error} I'll use my own cards.", error=str(error))
    return resources.deck(draft.game.name)


def playing_order(
    game: Game, table: Table, cards: Sequence[Any], played: Sequence[str]
) -> list[Any]:
    """The table's cards: fresh ones first, then the used ones, longest unseen first."""
    last_seen = {text: when for when, text in enumerate(played)}

    def ordered(some: list[Any]) -> list[Any]:
        if table.options.shuffle:
            Random(f"{table.seed}:cards").shuffle(some)
        return sorted(some, key=lambda card: last_seen.get(game.card_text(card), -1))

    suitable = [card for card in cards if game.suitable(card, table)]
    others = [card for card in cards if not game.suitable(card, table)]
    return ordered(suitable) + ordered(others if game.keeps_unsuitable or not suitable else [])
