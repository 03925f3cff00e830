"""Rhymes with Duck, as the host's catalogue lists it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from voicehost.dialogue.options import SavedTable, Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Game
from voicehost.games.duck.dialogue import expectations, phrasings, rounds
from voicehost.games.duck.dialogue.scene import DuckScene, Stored
from voicehost.games.duck.dialogue.state import Play, State
from voicehost.games.duck.dialogue.view import TITLE
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.moves import new_game
from voicehost.games.duck.rules.state import FEWEST_SEATS, MOST_SEATS
from voicehost.language.expectation import Expectation
from voicehost.phonetics import Accent, normalise, pronunciation_for
from voicehost.saved import SavedGame
from voicehost.speech import listing

MOST_SEATS_FOR_RED = 5

TUTORIAL = (
    "I read out a word. You each think of a rhyme with as many syllables, and keep it to yourself. "
    "Just dropping letters isn't allowed. Then you tell me your words in turn.",
    "You want to match. A pair gets three points each, and a bigger group gets one each.",
    "Each round one of you is Chuck the duck. Matching Chuck is worth two more, and Chuck gets one "
    "more for each match.",
    "Match nobody and you take a letter of the word quack, or two as Chuck.",
    "The game ends at twenty points, or when somebody spells quack. Of those who haven't, the "
    "highest score wins.",
)


def _suitable(card: DuckCard, table: Table) -> bool:
    return card.side in ("", "red" if len(table.players) <= MOST_SEATS_FOR_RED else "green")


def _start(table: Table, cards: Sequence[DuckCard], reply: Reply) -> DuckScene:
    options = table.options
    game = new_game(
        len(table.players), table.first, cards[0], options.accent, bool(options["relaxed"])
    )
    play = Play(State(game, (), drawn=1), table, tuple(cards), reply)
    if table.computers:
        reply.say("I'll play for {names}.", names=listing(table.computers))
    rounds.open_round(play)
    rounds.announce_card(play)
    return DuckScene(Stored(table, play.state), play.deck)


def _restore(saved: SavedGame) -> DuckScene:
    old = saved.state["table"]
    table = (
        SavedTable.from_schema_1(old, ("relaxed",))
        if "computers" in old
        else msgspec.convert(old, SavedTable)
    )
    state = msgspec.convert(saved.state["state"], State)
    history = msgspec.convert(saved.state["history"], tuple[State, ...])
    deck = msgspec.convert(saved.deck, tuple[DuckCard, ...])
    return DuckScene(Stored(table.restored("duck"), state, history), deck)


def _lone_prompt(kind: str, card: str, tiles: str, accent: Accent) -> Expectation:
    word = normalise(card).strip()
    rhymed = DuckCard(word, pronunciation_for(word, (), accent) if word else ())
    own = {
        "ready": expectations.ready(rhymed if word else None),
        "answer": expectations.answer(rhymed, None),
        "choice": expectations.choice(rhymed, None, ()),
    }[kind]
    return replace(own, commands=own.commands + phrasings.STANDING)


GAME = Game(
    name="duck",
    title=TITLE,
    called=("[rhymes with] duck", "rhymes", "the (rhyming|duck) game"),
    fewest=FEWEST_SEATS,
    most=MOST_SEATS,
    starter_question="Who's the youngest?",
    tutorial=TUTORIAL,
    card_text=lambda card: card.word,
    suitable=_suitable,
    start=_start,
    restore=_restore,
    lines=Path(__file__).with_name("lines.csv"),
    uses_accent=True,
    lone_prompts={kind: partial(_lone_prompt, kind) for kind in ("ready", "answer", "choice")},
)
