"""Rhymes with Duck, as the host's registry finds it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from voicehost.dialogue.options import Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Game
from voicehost.games.duck import saves
from voicehost.games.duck.dialogue import phrasings, roster, rounds
from voicehost.games.duck.dialogue.scene import DuckScene
from voicehost.games.duck.dialogue.state import DuckState, Play
from voicehost.games.duck.options import TITLE
from voicehost.games.duck.rules.card import DuckCard, sounded, suits
from voicehost.games.duck.rules.moves import new_game
from voicehost.games.duck.rules.state import FEWEST_SEATS, MOST_SEATS, WINNING_SCORE
from voicehost.language.expectation import Expectation
from voicehost.phonetics import Accent, normalise, pronunciation_for
from voicehost.speech import counted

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
    return suits(card, len(table.roster.playing), kids=table.options.level == "kids")


def _start(table: Table, cards: Sequence[DuckCard], reply: Reply) -> DuckScene:
    options, (seating, computers) = table.options, roster.playing(table.roster)
    game = new_game(
        seating,
        table.first,
        sounded(cards[0]),
        computers=computers,
        accent=options.accent,
        relaxed=bool(options["relaxed"]) or options.level == "kids",
        goal=options["play_to"] or WINNING_SCORE,
    )
    play = Play(DuckState(table.roster, game, drawn=(0,)), table, tuple(cards), reply)
    if computers:
        reply.say("I'll play for {names}.", names=play.names(computers))
    if game.goal != WINNING_SCORE:
        reply.say("We're playing to {goal}.", goal=counted(game.goal, "point"))
    rounds.open_round(play)
    rounds.announce_card(play)
    return DuckScene(table, play.deck, play.state)


def _lone_prompt(kind: str, card: str, tiles: str, accent: Accent) -> Expectation:
    word = normalise(card).strip()
    rhymed = DuckCard(word, pronunciation_for(word, (), accent) if word else ())
    own = {
        "ready": phrasings.at_ready(rhymed if word else None),
        "answer": phrasings.at_seat(rhymed, None),
        "choice": phrasings.at_choice(rhymed, None, ()),
    }[kind]
    return replace(own, commands=own.commands + phrasings.STANDING)


GAME = Game(
    name="duck",
    title=TITLE,
    summary="a game of matching rhymes, for 4 to 8",
    called=("[rhymes with] duck", "rhymes", "the (rhyming|duck) game"),
    fewest=FEWEST_SEATS,
    most=MOST_SEATS,
    starter_question="Who's the youngest?",
    tutorial=TUTORIAL,
    card_text=lambda card: card.word,
    suitable=_suitable,
    start=_start,
    restore=lambda saved: DuckScene(*saves.restored(saved)),
    lines=Path(__file__).with_name("lines.csv"),
    uses_accent=True,
    keeps_unsuitable=True,
    lone_prompts={kind: partial(_lone_prompt, kind) for kind in ("ready", "answer", "choice")},
)
