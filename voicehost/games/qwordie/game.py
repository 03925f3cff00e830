"""Qwordie as the host offers it: set-up questions, tutorial, and starting or restoring a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from voicehost.dialogue.options import Options, Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Alternative, Choice, Game
from voicehost.games.qwordie import saves
from voicehost.games.qwordie.dialogue import phrasings
from voicehost.games.qwordie.dialogue.scene import QwordieScene
from voicehost.games.qwordie.dialogue.state import QwordieState, goal_of, strength_of
from voicehost.games.qwordie.options import TITLE
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.dealing import new_game
from voicehost.games.qwordie.rules.state import FEWEST_SEATS, GOALS, MOST_SEATS
from voicehost.language.expectation import Expectation
from voicehost.phonetics import Accent
from voicehost.saved import SavedGame
from voicehost.speech import Pronounced

TUTORIAL = (
    "I ask a question with several answers, and you race to collect the letters for one of them. "
    "It helps to jot a few answers down first.",
    "On your turn, take one tile from the table, or draw two from the tin: you keep the first, and "
    "the second goes on the table. Then spell an answer, or pass.",
    "A blank is any letter. A steal takes one tile from another player's hand.",
    "Spell a right answer, and its tiles go on your stack. Get it wrong, and they're shared among "
    "everyone else's. The first stack to reach the line wins.",
    "Tell me the word that you're going for, and I'll say where its letters are. Say help at any "
    "time.",
)

CHOICES = (
    Choice(
        "tiles",
        "Shall I deal virtual tiles, or do you have real tiles?",
        "Say virtual, and I'll keep the tiles for you. Say real tiles to move your own.",
        (
            Alternative("virtual", "Virtual tiles", ("virtual [tiles]", "you deal", "your tiles")),
            Alternative(
                "physical",
                "Real tiles",
                ("[we have] (real|physical|our own) [tiles]", "we have the box"),
            ),
        ),
        applies=lambda options: not options.bots,
    ),
    Choice(
        "length",
        "A short game, a longer one, or an epic?",
        "A short game is won with {short} tiles, a longer one with {longer}, and an epic with "
        "{epic}.".format(**GOALS),
        (
            Alternative("short", "A short game", ("[a] (short|quick) [game|one]",)),
            Alternative("longer", "A longer game", ("[a] (longer|long|medium) [game|one]",)),
            Alternative("epic", "An epic", ("[an] epic [game|one]",)),
        ),
        applies=lambda options: options["win_at"] is None,
    ),
    Choice(
        "bot_level",
        "Should the computer play easy or hard?",
        "On easy it knows a few answers and makes slips. On hard it knows most of them.",
        (
            Alternative("easy", "Easy", ("(easy|gentle) [please]",)),
            Alternative("hard", "Hard", ("(hard|difficult) [please]",)),
        ),
        applies=lambda options: bool(options.bots) and options.level != "kids",
    ),
)


def _suitable(card: QwordieCard, table: Table) -> bool:
    """Children's cards come up only when they are asked for."""
    level = table.options.level
    return card.level != "kids" if level in (None, "mixed") else card.level in ("", level)


def _start(table: Table, deck: Sequence[QwordieCard], reply: Reply) -> QwordieScene:
    options = table.options
    game = new_game(
        table.roster,
        first=table.first,
        goal=goal_of(table),
        virtual=options["tiles"] != "physical",
        seed=table.seed,
        strength=strength_of(table),
    )
    computers = any(player.computer for player in table.roster.playing)
    game = game.changed(own_cards=bool(options["own_cards"]) and not computers)
    game = replace(game, second_tries=options.level == "kids")
    scene = QwordieScene(QwordieState(table, game), deck)
    scene.begin(reply)
    return scene


def _restore(saved: SavedGame) -> QwordieScene:
    return QwordieScene(*saves.restored(saved))


def _allows_computers(options: Options) -> bool:
    return options["tiles"] != "physical" and not options["own_cards"]


def _lone_prompt(kind: str, card: str, tiles: str, accent: Accent) -> Expectation:
    return phrasings.for_kind(kind, tiles)


GAME = Game(
    name="qwordie",
    title=Pronounced(TITLE, ("K", "W", "ER1", "D", "IY0")),
    # The name is in no recogniser's dictionary, so its nearest real words stand in for it.
    called=("(qwordie|qwerty|wordy|quirky|query)", "the (spelling|tile|quiz|question) (game|one)"),
    summary="a race to spell quiz answers with letter tiles, for 2 to 6",
    fewest=FEWEST_SEATS,
    most=MOST_SEATS,
    starter_question="Who looks like the weirdest mix of their parents? That player starts.",
    tutorial=TUTORIAL,
    card_text=lambda card: card.question,
    suitable=_suitable,
    start=_start,
    restore=_restore,
    lines=Path(__file__).with_name("lines.csv"),
    choices=CHOICES,
    lone_prompts={
        kind: partial(_lone_prompt, kind) for kind in ("turn", "declaration", "spelling")
    },
    allows_computers=_allows_computers,
)
