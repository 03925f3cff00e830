"""What the host asks at each point of a Duck round."""

from dataclasses import replace

from voicehost.dialogue.phrasings import NO, YES
from voicehost.dialogue.scene import YES_NO_BUTTONS, Prompt
from voicehost.games.duck.dialogue import phrasings, reveals, secrets, wording
from voicehost.games.duck.dialogue.state import LEARNING_ROUNDS, Check, Play
from voicehost.games.duck.rules.card import TWO_SOUNDS
from voicehost.games.duck.rules.moves import judged
from voicehost.language.expectation import Expectation
from voicehost.language.letters import NATO
from voicehost.players import PlayerId
from voicehost.speech import Letter, Line, Part, joined, line, spelled
from voicehost.view import Button

_NUMBERS = ("One", "Two", "Three")


def prompt(play: Play) -> Prompt:
    asked = _open_prompt(play)
    if (typist := secrets.typist(play.state)) is not None:
        return _hidden(play, typist, asked)
    return replace(asked, buttons=asked.buttons + allow_button(play))


def allow_button(play: Play) -> tuple[Button, ...]:
    return (Button("Allow it", "allow it"),) if reveals.allowable(play) else ()


def _open_prompt(play: Play) -> Prompt:
    state, check = play.state, play.state.check
    if check and check.kind == "again":
        return _reveal(play, check.player, check.rejected, scored=True)
    if check and check.kind == "unlock":
        return _unlock(play, check)
    if check and check.kind == "sound":
        return _two_sounds(play, check)
    if check:
        return _which_word(play, check)
    if state.phase == "card":
        return _own_card(play)
    player = play.game.next_player
    if state.phase == "thinking" or player is None:
        return _ready(play)
    return _reveal(play, player, state.known(player).rejected, scored=False)


def _hidden(play: Play, player: PlayerId, behind: Prompt) -> Prompt:
    name = play.name(player)
    typing = line("{name}, type your word and press Enter. It won't be shown.", name=name)
    practised = play.state.passing and len(play.state.evidence) > len(play.game.computers)
    return replace(
        behind,
        line=line("{name}, type yours.", name=name) if practised else typing,
        nudge=typing,
        help=line("To say your word aloud later, press Enter alone. Start a command with host."),
        buttons=(Button("Cancel", "host, cancel"),),
        secret_from=name,
    )


def _ready(play: Play) -> Prompt:
    game, state = play.game, play.state
    round_, alone = game.round, len(game.seating) - len(game.computers) == 1
    # Never a question: just after a result, "no" objects to the last word.
    you_have = "you have" if alone else "everyone has"
    if state.begun:
        asked = line("Say ready to go on.")
    elif play.prompt_gives_card:
        asked = wording.card_line(round_.card, brief=True, lead="Rhyme with")
    elif round_.number == 1 and not play.reply.brief:
        asked = line("Think of a rhyme, and say ready when {you_have} one.", you_have=you_have)
    else:
        asked = line("Say ready.")
    card = round_.card if state.begun else game.scored.card if game.scored else None
    return Prompt(
        asked,
        line(
            "When {you_have} a rhyme for {word}, say ready.",
            you_have=you_have,
            word=wording.pronounced(round_.card.word, round_.card.phones),
        ),
        line(
            "Say ready to start the reveals. You can also say: what's the card, skip card, or, to "
            "play a card of your own, the word is, and then the word. To type your words unseen, "
            "say private words."
        )
        + _how_to_mend(play),
        phrasings.at_ready(card, just_scored=state.just_scored, waiting=state.begun),
        (Button("Ready", "ready"), Button("Skip card", "skip card")),
        patience=45.0,
    )


def _how_to_mend(play: Play) -> Line:
    ways = " To correct a word, say the name, then said, then the word, or tap it on a screen."
    return line(ways) if play.game.scored or play.game.round.answers else ()


def _reader(play: Play) -> str | None:
    chuck = play.game.round.chuck
    return None if chuck in play.game.computers else play.name(chuck)


def _own_card(play: Play) -> Prompt:
    reader = _reader(play)
    return Prompt(
        line("{name}, what's the card?", name=reader) if reader else line("What's the card?"),
        line("Read me the card. Say, the word is, and then the word."),
        line("Say the word on the card, or spelled and then its letters, or say, use your cards.")
        + _how_to_mend(play),
        phrasings.at_own_card(reader, just_scored=play.state.just_scored),
        (Button("Enter the card", "the word is "), Button("Use the host's", "use your cards")),
        patience=45.0,
    )


def _two_sounds(play: Play, check: Check) -> Prompt:
    cards = TWO_SOUNDS[check.offered[0]]
    options = [
        line(
            "{n}: {word}, as in {hint}.",
            n=n,
            word=wording.pronounced(c.word, c.phones),
            hint=c.hint,
        )
        for n, c in zip(_NUMBERS, cards, strict=False)
    ]
    asked = line("Which is it? {options} Say one or two.", options=joined(options, " "))
    return Prompt(
        asked,
        asked,
        line("That word has two sounds. Say one or two, or neither to give another card."),
        phrasings.at_two_sounds(_reader(play), [card.hint for card in cards]),
        tuple(Button(card.hint.capitalize(), str(number)) for number, card in enumerate(cards, 1)),
    )


def _reveal(play: Play, player: PlayerId, rejected: tuple[str, ...], *, scored: bool) -> Prompt:
    round_, name = play.round(scored), play.name(player)
    card = wording.pronounced(round_.card.word, round_.card.phones)
    if len(rejected) >= 2:
        asked = line("{name}, please spell your word.", name=name)
    elif scored:
        asked = line("{name}, what was your word for {card}?", name=name, card=card)
    elif rejected:
        asked = line("{name}, your word again?", name=name)
    elif round_.number == 1 and not round_.answers and not play.reply.brief:
        asked = line("Say no if I mishear. {name}, what's your word?", name=name)
    else:
        asked = line("{name}?", name=name)
    likely = tuple(dict.fromkeys(each.word for each in round_.answers.values() if each.word))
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
        phrasings.at_seat(round_.card, name, likely, spelling=len(rejected) >= 2),
        (*buttons, way_out),
        rescue=line("{name}, try spelling it: say spelled, and then the letters.", name=name),
    )


def _unlock(play: Play, check: Check) -> Prompt:
    name = play.name(check.player)
    return _yes_or_no(
        line("{name}'s word is locked. Does the table agree to change it?", name=name),
        "Say yes to change the word, or no to keep it.",
        Expectation("yes-no", (replace(YES, costly=True), NO), about="guess"),
    )


def _which_word(play: Play, check: Check) -> Prompt:
    name, card = play.name(check.player), play.round(check.scored).card
    words = [wording.said(judged(word, card, play.game.accent)) for word in check.offered]
    marks = [_mark(word, check, play.reply.phonetic) for word in check.offered]
    if len(words) == 1:
        return _confirm(play, check, words[0], marks[0])
    options = [
        line("{number}: {word}, {mark}.", number=number, word=word, mark=mark)
        for number, word, mark in zip(_NUMBERS, words, marks, strict=False)
    ]
    asked = line("{name}, which was yours? {options}", name=name, options=joined(options, " "))
    buttons = tuple(Button(word, str(number)) for number, word in enumerate(check.offered, 1))
    learning = play.game.round.number <= LEARNING_ROUNDS and not play.reply.brief
    nudge = line("{asked} Say the number, or neither.", asked=asked)
    return Prompt(
        nudge if learning else asked,
        nudge,
        line("Say the number of your word, or its first letter, or neither."),
        phrasings.at_choice(card, name, check.offered),
        (*buttons, Button("Neither", "neither")),
    )


def _mark(word: str, check: Check, phonetic: bool) -> Line:
    """What tells a word from the others by ear: its initial if that will do, else its spelling."""
    initial = word[:1].upper()
    others = [each[:1].upper() for each in check.offered + check.rivals if each != word]
    if initial not in NATO or initial in others or not others:
        return spelled(word)
    template = "with {letter}" if phonetic else "{letter} as in {example}"
    return line(template, letter=Letter(initial), example=NATO[initial].title())


def _confirm(play: Play, check: Check, word: Part, mark: Line) -> Prompt:
    name, card = play.name(check.player), play.round(check.scored).card
    ways = "Say yes if that's your word, or no to give it again."
    if check.kind == "insisted":
        asked = line("{name}, did you just say {word}?", name=name, word=word)
        ways = "Say yes to change your word, or no if that was somebody else."
    elif check.kind == "offer":
        names = {each.lower(): each for each in play.state.roster.names}
        asked = line("{name}, is {w} your word?", name=name, w=names.get(check.offered[0], word))
    else:
        asked = line("{name}, was yours {word}, {mark}?", name=name, word=word, mark=mark)
    expected = phrasings.at_check(card, name, check.offered, check.kind)
    return _yes_or_no(asked, ways, expected)


def _yes_or_no(asked: Line, ways: str, expected: Expectation) -> Prompt:
    nudge = line("{asked} Say yes or no.", asked=asked)
    return Prompt(asked, nudge, line(ways), expected, YES_NO_BUTTONS)
