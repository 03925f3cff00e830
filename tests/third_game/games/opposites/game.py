"""In turn, each player says the opposite of a word, for a point."""

from dataclasses import replace

import msgspec

from voicehost.dialogue.options import SavedTable
from voicehost.dialogue.scene import Game, GameScene, Prompt
from voicehost.events import CardDrawn, GameOver
from voicehost.language.expectation import Expectation, phrasing
from voicehost.saved import Schema
from voicehost.speech import line
from voicehost.view import SeatView, View


class Saved(Schema, frozen=True):
    table: SavedTable
    turn: int
    drawn: int
    right: tuple[int, ...]  # a player's id for each point


class Opposites(GameScene):
    table = deck = None

    def __init__(self, table, deck, turn, drawn=0, right=()):
        self.table, self.deck = table, deck
        self.turn, self.drawn, self.right = turn, drawn, right

    @property
    def card(self):
        return self.deck[self.drawn % len(self.deck)]

    @property
    def finished(self):
        return self.drawn >= (self.table.options["turns"] or 4)

    @property
    def scores(self):
        return {player.id: self.right.count(player.id) for player in self.roster.players}

    @property
    def played(self):
        return tuple(clue for clue, _ in self.deck[: self.drawn + 1])

    @property
    def saved_deck(self):
        return list(map(list, self.deck))

    def saved_state(self):
        return msgspec.to_builtins(
            Saved(SavedTable.of(self.table), self.turn, self.drawn, self.right)
        )

    def reseat(self, roster, reply):
        self.table = replace(self.table, roster=roster)
        if not roster[self.turn].plays:
            self.turn = roster.left_of(self.turn)[0]

    def prompt(self, *, brief, phonetic):
        name = self.roster[self.turn].name
        asked = line("{name}, the opposite of {clue}?", name=name, clue=self.card[0])
        expected = Expectation("answer", (phrasing("answer", "{word}"),), speaker=name)
        return Prompt(asked, asked, line("Say one word."), expected)

    def hear(self, heard, reply):
        if word := heard.readings[0].intent["word"]:
            reply.say("Right." if word == self.card[1] else "Wrong.")
            self.right += (self.turn,) * (word == self.card[1])
            self.turn, self.drawn = self.roster.left_of(self.turn)[0], self.drawn + 1
            self.recap(reply)

    def recap(self, reply):
        winners = self.view(None).winners
        reply.emit(GameOver(list(winners)) if self.finished else CardDrawn(self.card[0]))

    def view(self, player):
        seats = tuple(
            SeatView(p.name, score=self.scores[p.id], id=p.id) for p in self.roster.seated
        )
        best = tuple(seat.name for seat in seats if seat.score == max(self.scores.values()))
        winners = best if self.finished else None
        return View(
            "opposites", "Opposites", card=self.card[0], seats=seats, goal=4, winners=winners
        )


def start(table, cards, reply):
    scene = Opposites(table, cards, table.first)
    scene.recap(reply)
    return scene


def restore(game):
    saved = msgspec.convert(game.state, Saved)
    return Opposites(
        saved.table.restored(game.game), game.deck, saved.turn, saved.drawn, saved.right
    )


GAME = Game(
    name="opposites",
    title="Opposites",
    called=("opposites",),
    fewest=2,
    most=4,
    starter_question="Who starts?",
    tutorial=("I say a word, and you say its opposite.",),
    card_text=lambda card: card[0],
    suitable=lambda card, table: True,
    start=start,
    restore=restore,
    allows_computers=lambda options: False,
)
