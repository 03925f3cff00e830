"""Until a card is judged or skipped, nothing that leaves the host depends on its answers.

Two tables get the same input. Their decks differ only in the answers of the card under test. The
computer players' memories, which may depend on the answers, are held equal.
"""

import logging
import os
import subprocess
import sys
from dataclasses import replace
from itertools import takewhile
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import needs_pocketsphinx
from tests.dialogue.transcript import Table
from tests.games.qwordie.dialogue.tables import DECK, dealt, holding
from tests.games.qwordie.positions import RAINBOW
from voicehost.dialogue.phrasings import EVERYWHERE
from voicehost.events import Say, Verdict
from voicehost.games.qwordie import saves
from voicehost.games.qwordie.rules import memory
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.templates import expand

COMMANDS = [
    " ".join(expand(each.templates[0])[0])
    for each in EVERYWHERE
    if each.intent not in ("quit", "restart") and "{" not in " ".join(expand(each.templates[0])[0])
]
# {own} is a word that the player's tiles make, and {answer} is on one of the two cards.
MOVES = [
    *("tin", "tin and pass", "take {tile}", "take {tile} and pass", "pass", "undo", "allow it"),
    *("steal", "steal {tile}", "Ben", "{tile}", "cancel", "skip card", "yes", "no", "done"),
    *("spell", "spell {own}", "spell {own_letters}", "spell {answer}", "spell {answer_letters}"),
    *("spell {near}", "Ben spells {answer_letters}", "Ann spells {near}", "{answer}", "{near}"),
    *("{answer_letters}", "not {tile} B", "letter one is R", "add {tile}", "remove letter two"),
    *("can I make {answer}", "can I make {near}", "is there a {tile}", "who has a {tile}"),
    *("I'm going for {answer}", "I'm going for {near}", "what do I need", "go on", "{own_letters}"),
    *("spell {blanked}", "why was that wrong", "what vowels are there", "what did I take"),
    *(
        "use our cards",
        "use your cards",
        "add Tom",
        "Ben is sitting out",
        "Ben is back",
        "play to 4",
    ),
    *("my tiles", "table", "answers", "last round", "help", "carry on", "Ann's stack is 2"),
]
WAYS = ["typed", "typed", "sure", "doubtful", "silence", "resume"]
steps = st.tuples(
    st.one_of(st.sampled_from(MOVES), st.sampled_from(MOVES), st.sampled_from(COMMANDS)),
    st.sampled_from(WAYS),
    st.integers(0, 99),
)
tables = st.one_of(
    st.fixed_dictionaries({"seats": st.integers(2, 4), "bots": st.integers(0, 2)}),
    st.fixed_dictionaries({"seats": st.integers(2, 6), "tiles": st.just("physical")}),
)
other_answers = st.lists(st.text("abdeilnorstu", min_size=1, max_size=7), min_size=1, max_size=9)


def words(template, number, table, answers):
    view = table.host.view()
    hand = next((seat.tiles for seat in view.seats if seat.name == view.turn), None) or "TEA"
    own = "".join(filter(str.isalpha, hand))[: 1 + number % 4].lower() or "a"
    answer, tiles = answers[number % len(answers)], view.table or "E"
    return template.format(
        tile=tiles[number % len(tiles)],
        own=own,
        own_letters=" ".join(own),
        answer=answer,
        answer_letters=" ".join(answer),
        blanked=" ".join([*own[:-1], "blank"]),
        near=answer[:-1] + "x",
    )


def act(table, said, way):
    if way == "typed":
        table.type(said)
    elif way == "silence":
        table.silence()
    elif way == "resume":
        table.resume()
    else:
        table.speak(f"{said} 1" if way == "sure" else f"{said} .5 | spell r e d .3")


def reveals(event):
    return isinstance(event, Verdict) or (isinstance(event, Say) and "Card skipped" in event.text)


class Watched:
    """A table, and everything about it that anybody could observe."""

    def __init__(self, cards, options):
        self.logged = []
        self.table: Table = self.logging(lambda: dealt(cards=cards, **options))

    def logging(self, action):
        handler = logging.Handler()
        handler.emit = lambda record: self.logged.append(record.getMessage())
        root = logging.getLogger()
        with mock.patch.object(root, "handlers", [handler]):
            level = root.level
            root.setLevel(logging.DEBUG)
            try:
                return action()
            finally:
                root.setLevel(level)

    def events_before_reveal(self, earlier_cards):
        count = 0

        def still_hidden(event):
            nonlocal count
            count += reveals(event)
            return count <= earlier_cards

        return list(takewhile(still_hidden, self.table.events))

    def between_events(self):
        host = self.table.host
        views = [host.view(player) for player in (None, 0, 1)]
        return views, host.expectation, host.patience, host.saved.played, self.logged


@settings(max_examples=20)
@given(tables, st.integers(0, 999), st.integers(0, 1), other_answers, st.lists(steps, min_size=25))
def test_swapping_the_answers_changes_nothing_before_the_verdict(options, seed, at, others, play):
    swapped = list(DECK)
    swapped[at] = replace(DECK[at], answers=tuple(others))
    originals = {card.question: card for card in DECK}

    recall = memory.recall

    def same_memory(card, strength, chance):
        return recall(originals[card.question], strength, chance)

    with mock.patch.object(memory, "recall", same_memory):
        one, other = (Watched(cards, {**options, "seed": seed}) for cards in (DECK, swapped))
        for template, way, number in [("skip card", "typed", 0), ("yes", "typed", 0)] * at + play:
            hidden = one.events_before_reveal(at)
            assert hidden == other.events_before_reveal(at)
            if len(hidden) < len(one.table.events):
                return
            assert one.between_events() == other.between_events()
            said = words(template, number, one.table, [*DECK[at].answers, *others])
            for each in (one, other):
                each.logging(lambda each=each, said=said, way=way: act(each.table, said, way))


def test_the_recognisers_vocabulary_is_the_same_at_every_prompt():
    needs_pocketsphinx()
    from voicehost.hearing.sphinx_engine import SphinxEngine

    engine = SphinxEngine()
    stand_ins = StandIns(engine)
    cards = RAINBOW, replace(RAINBOW, answers=("aardvark", "quokka", "der"))
    pair = [holding("RED", "C", card=card) for card in cards]
    for said in ("table", "spell", "r e d", "no"):
        for table in pair:
            table.speak(f"{said} 1")
        one, other = (Vocabulary(each.host.expectation, engine, stand_ins) for each in pair)
        assert one.bigram.sentences() == other.bigram.sentences()


def test_the_state_keeps_its_secrets_out_of_logs_and_tracebacks():
    game, *_ = saves.restored(dealt(1, bots=1, bot_level="hard").stored())
    assert game.game.memories[1]
    assert not any(repr(answer).lower() in repr(game).lower() for answer in RAINBOW.answers)


def test_the_real_program_writes_the_same_bytes_apart_from_the_save(tmp_path):
    def outputs(folder, answers):
        folder.mkdir()
        (folder / "deck.csv").write_text(f"question,answers\nSpell a thing.,{answers}\n")
        flags = "--players Ann,Ben --first Ann --seed 1 --deck deck.csv --text"
        lines = "help\nspell mole\nno\nspell zebra\nspell mola\ncancel\ncan I make mole\ntin\nmol\n"
        run = subprocess.run(
            [sys.executable, "-m", "voicehost", "play", "qwordie", *flags.split()],
            input=lines,
            cwd=folder,
            env={**os.environ, "VOICEHOST_HOME": "home"},
            capture_output=True,
            text=True,
            check=True,
        )
        assert "Mike, Oscar, Lima, Echo" in run.stdout
        files = (path for path in (folder / "home").rglob("*") if path.is_file())
        kept = {path.name: path.read_bytes() for path in files if path.stem != "saves"}
        return run.stdout, run.stderr, kept

    assert outputs(tmp_path / "a", "mole|zebra") == outputs(tmp_path / "b", "quartz|jinx|wave")
