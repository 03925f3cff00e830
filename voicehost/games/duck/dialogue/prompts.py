"""What the host asks at each point of a Duck round."""

from voicehost.dialogue.phrasings import YES_OR_NO
from voicehost.dialogue.reply import varied
from voicehost.dialogue.scene import YES_NO_BUTTONS, Prompt
from voicehost.games.duck.dialogue import expectations, wording
from voicehost.games.duck.dialogue.state import Aside, Play
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.moves import judged
from voicehost.language.expectation import Expectation
from voicehost.language.letters import NATO
from voicehost.speech import Letter, Line, Part, joined, line, spelled
from voicehost.view import Button

LEARNING_ROUNDS = 2  # after these the table knows what to say
_NUMBERS = ("One", "Two", "Three")


def prompt(play: Play) -> Prompt:
    state = play.state
    if state.aside and state.aside.offered:
        return _check(play, state.aside)
    if state.aside:
        return _reveal(play, state.aside.seat, state.aside.rejected, scored=True)
    if state.step == "card":
        return _own_card(play)
    seat = play.game.round.next_seat
    if state.step == "thinking" or seat is None:
        return _ready(play)
    return _reveal(play, seat, state.evidence[seat].rejected, scored=False)


def _ready(play: Play) -> Prompt:
    game, state = play.game, play.state
    word = wording.pronounced(game.round.card.word, game.round.card.phones)
    if play.reply.brief:
        asked = "Ready?" if game.round.number > 1 else "Say ready when you are."
    elif game.round.number <= LEARNING_ROUNDS:
        asked = "Think of a rhyme, and say ready when everyone has one."
    else:
        asked = varied(game.round.number, "Say ready when you are.", "Ready?", "Everyone ready?")
    correctable = game.scored.card if game.scored else None
    return Prompt(
        (asked,),
        line("When everyone has a rhyme for {word}, say ready.", word=word),
        line(
            "Say ready to start the reveals. You can also say: what's the card, skip card, or, to "
            "play a card of your own, the word is, and then the word. To hand in a word unseen, "
            "type secret and your name."
        ),
        expectations.ready(correctable, just_scored=state.just_scored),
        (Button("Ready", "ready"), Button("Skip card", "skip card")),
        patience=45.0,
    )


def _own_card(play: Play) -> Prompt:
    chuck = play.name(play.game.round.chuck)
    reader = None if chuck in play.table.computers else chuck
    return Prompt(
        line("{name}, what's the card?", name=reader) if reader else line("What's the card?"),
        line("Read me the card. Say, the word is, and then the word."),
        line("Say the word on the card, or spelled and then its letters, or say, use your cards."),
        expectations.own_card(reader, just_scored=play.state.just_scored),
        (Button("Enter the card", "the word is "), Button("Use the host's", "use your cards")),
        patience=45.0,
    )


def _reveal(play: Play, seat: int, rejected: tuple[str, ...], *, scored: bool) -> Prompt:
    round_, name = play.round(scored), play.name(seat)
    card = wording.pronounced(round_.card.word, round_.card.phones)
    spell = line("{name}, please spell your word.", name=name)
    if len(rejected) >= 2:
        asked = spell
    elif scored:
        asked = line("{name}, what was your word for {card}?", name=name, card=card)
    elif rejected:
        asked = line("{name}, your word again?", name=name)
    elif round_.number == 1 and not any(round_.answers) and not play.reply.brief:
        asked = line("Say no if I mishear. {name}, what's your word?", name=name)
    else:
        asked = line("{name}?", name=name)
    likely = tuple(dict.fromkeys(each.word for each in round_.answers if each and each.word))
    buttons = (Button("Enter a word", "my word is "), Button("No answer", "no answer"))
    way_out = Button("Leave it", "carry on") if scored else Button("Wait", "wait")
    return Prompt(
        asked,
        line("{name}, tell me your rhyme for {card}.", name=name, card=card),
        line(
            "{name}, say your word, or spelled and then its letters, or no answer. Say wait for "
            "more time. If I misheard the last word, say wrong. For an earlier one, say the name, "
            "then said, then the word.",
            name=name,
        ),
        expectations.answer(round_.card, name, likely, spelling=len(rejected) >= 2),
        (*buttons, way_out),
        rescue=line("{name}, try spelling it: say spelled, and then the letters.", name=name),
    )


def _check(play: Play, aside: Aside) -> Prompt:
    name, card = play.name(aside.seat), play.round(aside.scored).card
    words = [wording.said(judged(word, card, play.game.accent)) for word in aside.offered]
    marks = [_mark(word, aside, play.reply.phonetic) for word in aside.offered]
    if len(words) == 1:
        return _confirm(name, card, aside, words[0], marks[0])
    options = [
        line("{number}: {word}, {mark}.", number=number, word=word, mark=mark)
        for number, word, mark in zip(_NUMBERS, words, marks, strict=False)
    ]
    asked = line("{name}, which was yours? {options}", name=name, options=joined(options, " "))
    buttons = tuple(Button(word, str(number)) for number, word in enumerate(aside.offered, 1))
    learning = play.game.round.number <= LEARNING_ROUNDS and not play.reply.brief
    nudge = line("{asked} Say the number, or neither.", asked=asked)
    return Prompt(
        nudge if learning else asked,
        nudge,
        line("Say the number of your word, or its first letter, or neither."),
        expectations.choice(card, name, aside.offered),
        (*buttons, Button("Neither", "neither")),
    )


def _mark(word: str, aside: Aside, phonetic: bool) -> Line:
    """What tells a word from the others by ear: its initial if that will do, else its spelling."""
    initial = word[:1].upper()
    others = [each[:1].upper() for each in aside.offered + aside.rivals if each != word]
    if initial not in NATO or initial in others or not others:
        return spelled(word)
    template = "with {letter}" if phonetic else "{letter} as in {example}"
    return line(template, letter=Letter(initial), example=NATO[initial].title())


def _confirm(name: str, card: DuckCard, aside: Aside, word: Part, mark: Line) -> Prompt:
    if aside.is_name:
        asked = line("{name}, is {word} your word?", name=name, word=aside.offered[0].title())
        expected = expectations.name_check(card, name)
    else:
        asked = line("{name}, was yours {word}, {mark}?", name=name, word=word, mark=mark)
        expected = Expectation("yes-no", YES_OR_NO, speaker=name)
    return Prompt(
        asked,
        line("{asked} Say yes or no.", asked=asked),
        line("Say yes if that's your word, or no to give it again."),
        expected,
        YES_NO_BUTTONS,
    )
