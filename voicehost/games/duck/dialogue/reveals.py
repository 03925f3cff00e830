"""Taking a player's word: at their seat, in answer to a question, or as a correction."""

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import doubts, guesses, rounds, wording
from voicehost.games.duck.dialogue.state import Aside, Evidence, Play
from voicehost.games.duck.rules import moves, scoring
from voicehost.language.fillers import FILLERS
from voicehost.language.heard import Heard, Reading
from voicehost.phonetics import normalise, rhymes_with

LONGEST_WORD = 40
SURE_ENOUGH = 0.9  # to change a scored round without asking
_WORD_INTENTS = ("answer", "answer_spelled", "misheard", "correction")


def addressed(play: Play) -> tuple[int, bool]:
    """The seat that the host is asking, and whether about the scored round."""
    if aside := play.state.aside:
        return aside.seat, aside.scored
    seat = play.game.round.next_seat
    assert seat is not None, "a round with every word in is either scored or being checked"
    return seat, False


def answer(play: Play, heard: Heard) -> None:
    seat, scored = addressed(play)
    reading = heard.readings[0]
    word = reading.intent["word"] or reading.intent["player"].lower()
    if reading.intent.name == "name_alone" or _is_bare_name(play, heard):
        play.update(aside=Aside(seat, scored, (word,), is_name=True))
    else:
        _take(play, heard, seat, scored)


def no_answer(play: Play, heard: Heard) -> None:
    settle(play, *addressed(play), "")


def same_as(play: Play, heard: Heard) -> None:
    seat, scored = addressed(play)
    name, seats = heard.readings[0].intent["player"], len(play.table.players)
    other = play.table.players.index(name) if name else (seat - 1) % seats
    theirs = play.round(scored).answers[other]
    if theirs is None or not theirs.word or other == seat:
        raise IllegalMove(f"I have no word from {play.name(other)} to copy.")
    if scored:
        settle(play, seat, scored, theirs.word)
        return
    leader = play.state.evidence[other].follows
    leader = other if leader is None else leader
    reveal(play, seat, theirs.word, Evidence(follows=None if leader == seat else leader))


def misheard(play: Play, heard: Heard) -> None:
    """An immediate "no", perhaps with the right word after it."""
    seat, scored = play.state.latest, play.state.latest_scored
    if seat is None:
        raise IllegalMove("To correct a word, say the name, then said, then the word.")
    _correct(play, heard, seat, scored)


def correction(play: Play, heard: Heard) -> None:
    intent = heard.readings[0].intent
    seat = play.table.players.index(intent["player"])
    if intent["player"] in play.table.computers:
        raise IllegalMove(f"{intent['player']} is a computer player, so I know that word.")
    scored = _concerns_scored_round(play, seat, _word_in(heard.readings[0]))
    if intent.name == "gave_none":
        settle(play, seat, scored, "")
    else:
        _correct(play, heard, seat, scored)


def settle(play: Play, seat: int, scored: bool, word: str, *, spell: bool = False) -> None:
    """Set a word that is beyond doubt."""
    if len(word) > LONGEST_WORD:
        raise IllegalMove(f"A word can have at most {LONGEST_WORD} letters.")
    if not scored:
        rejected = play.state.evidence[seat].rejected
        reveal(play, seat, word, Evidence(rejected=rejected), spell=spell)
        return
    before = play.game
    play.update(game=moves.correct_scored(play.game, seat, word), latest=seat, latest_scored=True)
    rounds.read_back(play, seat, scored=True, spell=spell)
    rounds.announce_rescored(play, before)
    rounds.move_on(play)


def reopen(play: Play, seat: int, scored: bool, wrong: tuple[str, ...]) -> None:
    """Ask a seat for its word again, knowing what it wasn't."""
    rejected = (*_rejected(play, seat, scored), *filter(None, wrong))
    if scored:
        play.update(aside=Aside(seat, True, rejected=rejected), latest=None)
        return
    play.update(game=moves.reveal(play.game, seat, None), aside=None, latest=None, step="reveal")
    play.note(seat, Evidence(rejected=rejected))


def allow(play: Play, heard: Heard) -> None:
    game = play.game
    scored = moves.is_over(game) or not _people_have_revealed(play)
    void = moves.last_void(game, play.round(scored))
    if void is None:
        raise IllegalMove("There's no void word to allow.")
    play.update(game=moves.allow(game, void, scored=scored), aside=None)
    play.reply.say("I'll allow {word}.", word=wording.said(void))
    if scored:
        rounds.announce_rescored(play, game)
    rounds.move_on(play)


def _correct(play: Play, heard: Heard, seat: int, scored: bool) -> None:
    old = play.round(scored).answers[seat]
    wrong = (old.word,) if old else ()
    if _word_in(heard.readings[0]):
        _take(play, heard, seat, scored, wrong)
    else:
        play.reply.say("Sorry.")
        reopen(play, seat, scored, wrong)


def _take(play: Play, heard: Heard, seat: int, scored: bool, wrong: tuple[str, ...] = ()) -> None:
    top = heard.readings[0]
    if heard.typed:
        settle(play, seat, scored, _word_in(top))
        return
    rejected = (*_rejected(play, seat, scored), *wrong)
    readings = [
        each
        for each in heard.readings
        if each.intent.name in _WORD_INTENTS
        and each.intent["player"] == top.intent["player"]
        and _word_in(each)
    ]
    ranked = guesses.ranked(readings, play.round(scored).card, play.game.accent, rejected)
    if not scored:
        word = doubts.best_guess(play.game, seat, ranked)
        spell = bool(rejected or top.intent["letters"])
        reveal(play, seat, word, Evidence(guesses=ranked, rejected=rejected), spell=spell)
    elif ranked[0].probability >= SURE_ENOUGH and heard.action == "accept":
        settle(play, seat, scored, ranked[0].word, spell=True)
    else:
        earlier = _rejected(play, seat, scored)
        play.update(aside=Aside(seat, True, (ranked[0].word,), earlier))


def reveal(play: Play, seat: int, word: str, evidence: Evidence, *, spell: bool = False) -> None:
    rounds.give(play, seat, word, evidence, spell=spell)
    play.update(latest=seat, latest_scored=False)
    rounds.move_on(play)


def _rejected(play: Play, seat: int, scored: bool) -> tuple[str, ...]:
    if not scored:
        return play.state.evidence[seat].rejected
    aside = play.state.aside
    return aside.rejected if aside and aside.seat == seat else ()


def _word_in(reading: Reading) -> str:
    return reading.intent["letters"] or reading.intent["word"]


def _concerns_scored_round(play: Play, seat: int, word: str) -> bool:
    game = play.game
    if moves.is_over(game):
        return True
    given = game.round.answers[seat]
    at_their_seat = play.state.step == "reveal" and game.round.next_seat == seat
    if game.scored is None:
        if not (given or at_their_seat):
            raise IllegalMove(f"{play.name(seat)} hasn't revealed a word yet.")
        return False
    fits_new, fits_old = (
        rhymes_with(moves.judged(word, card, game.accent).phones, card.phones, game.accent)
        for card in (game.round.card, game.scored.card)
    )
    if given:
        # A good rhyme for this card is not given up for one that suits only the last.
        rhymed = rhymes_with(given.phones, game.round.card.phones, game.accent)
        return rhymed and fits_old and not fits_new
    if at_their_seat:
        return fits_old and not fits_new
    if play.state.step == "reveal" and fits_new and not fits_old:
        raise IllegalMove(f"{play.name(seat)} hasn't revealed a word yet.")
    return True


def _people_have_revealed(play: Play) -> bool:
    answers = zip(play.table.players, play.game.round.answers, strict=True)
    return any(given and name not in play.table.computers for name, given in answers)


def _is_bare_name(play: Play, heard: Heard) -> bool:
    """A name alone may be a tag, or somebody being told that it's their turn."""
    reading = heard.readings[0]
    word = reading.intent["word"]
    if not word or len([each for each in heard.text.split() if each not in FILLERS]) > 1:
        return False
    if heard.typed:
        return normalise(word) in map(normalise, play.table.players)
    card, accent = play.game.round.card, play.game.accent
    sounds = [
        scoring.sound_of(moves.judged(each.lower(), card, accent), accent)
        for each in (word, *play.table.players)
    ]
    return sounds[0] in sounds[1:]
