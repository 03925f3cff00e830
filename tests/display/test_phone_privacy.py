"""What one phone is sent is the same in two games that differ only in what it mustn't know."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.dialogue.transcript import FOUR, Table, duck
from tests.display.client import Client
from voicehost.display.phones import Phones
from voicehost.events import Say
from voicehost.games.qwordie.rules.card import QwordieCard

ANN, BEN = 0, 1
# Shrinking a failure over HTTP would take minutes.
UNSHRUNK = settings(max_examples=20, phases=[Phase.generate])
START = Say(("The start of a game.",))

# Rhymes, void words, the card, names, commands, two words, and words that nobody knows.
WORDS = ["luck", "truck", "nunchuck", "duck", "Di", "ready", "no", "good luck", "zzyzx", "fuck"]
ASKING = ["repeat", "what did you hear", "help", "scores", "whose turn", "who's playing", "undo"]
PRYING = ["secret luck", "secret Ben luck", "Ben said luck", "luck", "allow it", "last round"]
MOVES = ["tin", "pass", "tin and pass", "take A", "take E", "steal", "cancel", "no", "undo"]
GUESSES = ["spell mole", "spell lemon", "I'm going for mole", "what do I need", "is there a Z"]


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEHOST_PHONES_ADDRESS", "127.0.0.1")
        phones = Phones(0, tmp_path_factory.mktemp("home"), print)
    phones.start()
    tell(phones, duck(), [])
    yield phones, Client(phones.invitation.url, phones.invitation.code, "Ann")
    phones.stop()


def tell(phones, table, events):
    phones.show(table.host.view())
    phones.show_players(table.host.view)
    for event in events:
        phones.event(event)


def sent_to_ann(servers, table, lines):
    """Her message after each line, with the captions of this game alone."""
    phones, ann = servers
    tell(phones, table, [START, *table.events])
    messages = []
    for text, sender in lines:
        tell(phones, table, table.host.hear(table.host.read(text, sender)))
        message = ann.now()
        captions = [(each["side"], each["text"], each["ignored"]) for each in message["captions"]]
        starts = [at for at, caption in enumerate(captions) if caption[1] == START.text]
        messages.append(message | {"captions": captions[max(starts, default=0) :]})
    return messages


def secret(template, sender):
    pairs = st.tuples(st.sampled_from(WORDS), st.sampled_from(WORDS))
    return pairs.map(lambda words: [(template.format(word), sender) for word in words])


def alike(lines, senders):
    return st.tuples(st.sampled_from(lines), st.sampled_from(senders)).map(lambda line: [line] * 2)


@UNSHRUNK
@given(
    first=secret("secret: {}", BEN),
    steps=st.lists(
        secret("secret: {}", BEN)
        | secret("secret Cy {}", None)
        | alike([*ASKING, *PRYING, "ready", "pause", "carry on", "free Ben's phone"], [ANN])
        | alike([*ASKING, "ready", "wait"], [None, BEN]),
        min_size=3,
        max_size=7,
    ),
)
def test_it_does_not_depend_on_another_s_secret(servers, first, steps):
    """Cy is Chuck, so the reveals wait for Di, who never answers."""
    one, other = (
        sent_to_ann(servers, duck(first="Cy"), lines) for lines in zip(first, *steps, strict=True)
    )
    assert one == other
    assert one[0]["view"]["seats"][BEN]["ready"]


@UNSHRUNK
@given(
    answers=st.sets(st.sampled_from(["mole", "lemon", "zebu", "elm", "a"]), min_size=1),
    lines=st.lists(
        st.tuples(st.sampled_from(ASKING + MOVES + GUESSES), st.sampled_from([ANN, BEN, None])),
        min_size=3,
        max_size=8,
    ),
)
def test_it_does_not_depend_on_the_card_s_answers(servers, answers, lines):
    """Nobody says yes, so there is never a verdict."""

    def game(answers):
        cards = [QwordieCard("Name a thing.", tuple(sorted(answers)))]
        return Table(cards, game="qwordie", players=FOUR[:2], first="Ann").play()

    one, other = (sent_to_ann(servers, game(each), lines) for each in (answers, ["kumquat"]))
    assert one == other
    assert one[0]["view"]["card"] == "Name a thing."
