"""Taking a player's word: at their seat, in answer to a check, or as a correction."""

from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import doubts, rounds, wording
from voicehost.games.duck.dialogue.state import Check, Evidence, Play
from voicehost.games.duck.rules import moves, scoring
from voicehost.games.duck.rules.state import Answer
from voicehost.language.fillers import FILLERS
from voicehost.language.heard import Heard, Reading
from voicehost.language.tokens import tokenise
from voicehost.phonetics import normalise, rhymes_with
from voicehost.players import PlayerId

LONGEST_WORD = 40
SURE_ENOUGH = 0.9  # to change a scored round without asking
FAINTEST_WORD, LIKELY_MEANT = 0.3, 0.5  # the chance of the likeliest word, and of any at all
RIVAL_WORD = 0.1  # the chance that what sounded like a set phrase was an answer
TOO_LONG = f"A word can have at most {LONGEST_WORD} letters."
OWN_SEAT_ONLY = "A phone can only speak for its own seat."
_WORD_INTENTS = ("answer", "answer_spelled", "misheard", "correction")
_ALIKE = 0.5  # the share of their sounds that a word and its mishearing have in common
_APOLOGIES = frozenset({"sorry", "oops", "whoops"})
_EVERYDAY_VERBS = frozenset({"had", "has", "got", "put", "picked", "chose", "went"})
_PLAIN_CORRECTIONS = frozenset(
    {"said", "say", "meant", "mean", "not", "wrong", "misheard", "change", "correct", "correction"}
)


def answer(play: Play, heard: Heard) -> None:
    player, scored = _addressed(play, heard)
    reading = heard.readings[0]
    word = _word_in(reading) or reading.intent["player"].lower()
    _check_length(word)
    if (last := _cut_across(play, heard)) is not None and _sound(play, word) == _sound(play, "no"):
        play.reply.say("Sorry.")  # on TOE it rhymes, but nobody has been asked for a word yet
        reopen(play, last, False, (play.game.round.answers[last].word,))
    elif reading.guessed or reading.intent.name == "name_alone" or _is_bare_name(play, heard):
        play.update(check=Check("offer", player, scored, (word,)))
    elif last is not None:
        # The same word again is no correction, so it can only be the next player's.
        repeated = _sound(play, word) == _sound(play, play.game.round.answers[last].word)
        check = Check("offer", player) if repeated else Check("insisted", last)
        play.update(check=replace(check, offered=(word,)))
    elif (last := _may_be_either(play, heard)) is not None:
        play.update(check=Check("insisted", last, offered=(word,)))
    elif _may_be_stray(heard) or _is_odd_reply(play, heard):
        play.update(check=Check("offer", player, scored, (word,)))
    else:
        play.update(phase=play.state.phase if scored else "reveal")
        _take(play, heard, player, scored)


def no_answer(play: Play, heard: Heard) -> None:
    player, scored = _addressed(play, heard)
    if (last := _cut_across(play, heard)) is None:
        settle(play, player, scored, "")
    else:
        play.update(check=Check("insisted", last, offered=("",)))


def same_as(play: Play, heard: Heard) -> None:
    player, scored = _addressed(play, heard)
    name, round_ = heard.readings[0].intent["player"], play.round(scored)
    order = play.game.reveal_order(round_)
    before = order[: order.index(player)] if scored else [p for p in round_.answers if p != player]
    if not (name or before):
        raise IllegalMove("Nobody has given a word before you.")
    other = play.id_of(name) if name else before[-1]
    if other not in round_.answers or other == player:
        raise IllegalMove(f"I have no word from {play.name(other)} to copy.")
    word = round_.answers[other].word
    doubtful = _may_be_a_word(heard) and not play.state.check
    if doubtful or _cut_across(play, heard) is not None:  # anybody with that word may cry "snap"
        play.update(check=Check("offer", player, scored, (word,)))
    elif scored:
        settle(play, player, scored, word)
    else:
        leader = play.state.known(other).follows
        leader = other if leader is None else leader
        reveal(play, player, word, Evidence(follows=None if leader == player else leader))


def misheard(play: Play, heard: Heard) -> None:
    """An immediate "no", perhaps with the right word after it."""
    state, has_word = play.state, bool(_word_in(heard.readings[0]))
    if has_word and (state.check or (state.latest is None and state.phase == "reveal")):
        # The host has just asked about this word.
        _take(play, heard, *_addressed(play, heard), state.check.offered if state.check else ())
    elif heard.sender is not None and heard.sender != state.latest:
        if not has_word:
            raise IllegalMove(OWN_SEAT_ONLY)
        _correct_named(play, heard, heard.sender)
    elif state.latest is None:
        raise IllegalMove("To correct a word, say the name, then said, then the word.")
    elif (last := _may_be_either(play, heard)) is not None:
        _check_length(word := _word_in(heard.readings[0]))
        play.update(check=Check("insisted", last, offered=(word,)))
    else:
        _correct(play, heard, state.latest, state.latest_scored)


def correction(play: Play, heard: Heard) -> None:
    player = play.id_of(heard.readings[0].intent["player"])
    if heard.sender not in (None, player):
        raise IllegalMove(OWN_SEAT_ONLY)
    _correct_named(play, heard, player)


def settle(play: Play, player: PlayerId, scored: bool, word: str, *, spell: bool = False) -> None:
    """Set a word that is beyond doubt."""
    _check_length(word)
    if not scored:
        rejected = play.state.known(player).rejected
        reveal(play, player, word, Evidence(rejected=rejected), spell=spell)
        return
    before = play.game
    play.update(game=moves.correct_scored(before, player, word), latest=player, latest_scored=True)
    rounds.read_back(play, player, scored=True, spell=spell)
    rounds.announce_rescored(play, before)
    rounds.move_on(play)


def _check_length(word: str) -> None:
    if len(word) > LONGEST_WORD:
        raise IllegalMove(TOO_LONG)


def reveal(
    play: Play, player: PlayerId, word: str, evidence: Evidence, *, spell: bool = False
) -> None:
    # Once the table knows the routine, a player who was just called doesn't hear their name again.
    practised = play.reply.brief or play.game.round.number > 1
    just_called = practised and player == play.game.next_player and not spell
    rounds.give(play, player, word, evidence)
    rounds.read_back(play, player, spell=spell, named=not just_called)
    play.update(latest=player, latest_scored=False)
    rounds.move_on(play)


def reopen(play: Play, player: PlayerId, scored: bool, wrong: tuple[str, ...]) -> None:
    """Ask a player for their word again, knowing what it wasn't."""
    if player not in play.game.seating:
        name = play.name(player)
        raise IllegalMove(f"{name} isn't playing now. Say, {name} said, and then the word.")
    rejected = (*_rejected(play, player, scored), *filter(None, wrong))
    if scored:
        play.update(check=Check("again", player, True, rejected=rejected), latest=None)
        return
    play.update(game=moves.take_back(play.game, player), check=None, latest=None, phase="reveal")
    play.note(player, Evidence(rejected=rejected))


def allowable(play: Play) -> tuple[Answer, bool] | None:
    """The word that "allow it" would let stand, and whether it is in the scored round."""
    game = play.game
    scored = game.over or all(player in game.computers for player in game.round.answers)
    void = moves.last_void(game, play.round(scored))
    return (void, scored) if void else None


def allow(play: Play, heard: Heard) -> None:
    if not (found := allowable(play)):
        raise IllegalMove("There's no void word to allow.")
    before, (void, scored) = play.game, found
    play.update(game=moves.allow(before, void, scored=scored), check=None)
    play.reply.say("I'll allow {word}.", word=wording.said(void))
    if scored:
        rounds.announce_rescored(play, before)
    rounds.move_on(play)


def _addressed(play: Play, heard: Heard) -> tuple[PlayerId, bool]:
    """Whom the host is asking, and whether about the scored round."""
    check = play.state.check
    player = check.player if check else play.game.next_player
    if player is None or player in play.game.computers:
        raise IllegalMove("I have everybody's word.")
    if heard.sender not in (None, player):
        raise IllegalMove(f"It's {play.name(player)}'s turn.")
    return player, bool(check and check.scored)


def _may_be_stray(heard: Heard) -> bool:
    """Whether a word is so weakly heard that it may well be a remark, or somebody else's talk."""
    top, in_all = heard.readings[0], sum(each.probability for each in heard.readings)
    return not top.intent["letters"] and (top.probability < FAINTEST_WORD or in_all < LIKELY_MEANT)


def _may_be_a_word(heard: Heard) -> bool:
    """Whether "same" or "no" may well have been the player's own word, "seem" or "none"."""
    words = (each for each in heard.readings if each.intent.name == "answer")
    return sum(each.probability for each in words) >= RIVAL_WORD


def _is_odd_reply(play: Play, heard: Heard) -> bool:
    """Whether, in reply to a question about a word, it is neither a rhyme nor one in question."""
    check, intent = play.state.check, heard.readings[0].intent
    if not check or check.kind != "doubt" or intent["letters"]:
        return False
    rhymes = moves.rhymes(intent["word"], play.round(check.scored).card, play.game.accent)
    return not rhymes and intent["word"] not in check.offered + check.rivals


def _cut_across(play: Play, heard: Heard) -> PlayerId | None:
    """The player whose read-back this was said over, before the next name was called."""
    state = play.state
    return (
        state.latest
        if heard.over == "speech" and not (state.check or state.latest_scored)
        else None
    )


def _may_be_either(play: Play, heard: Heard) -> PlayerId | None:
    """The player just read back, if this may be their correction or the next player's word."""
    state, word = play.state, heard.readings[0].intent["word"]
    if state.check or state.latest is None or state.latest_scored or heard.sender is not None:
        return None
    given = play.game.round.answers.get(state.latest)
    if not word or not given or _sound(play, word) == _sound(play, given.word):
        return None
    keys = [token.key for token in tokenise(heard.text) if token.key != word]
    if not _PLAIN_CORRECTIONS.isdisjoint(keys):
        # "I said brave" is shaped like an answer, but the next player has said nothing yet.
        again = any(pair in (("i", "said"), ("i", "meant")) for pair in pairwise(keys))
        return state.latest if again and heard.readings[0].intent.name == "answer" else None
    if heard.readings[0].intent.name == "misheard":  # "sorry, it's brave"; "nope, mine's brave"
        soft = keys == ["it", "was"] or not _APOLOGIES.isdisjoint(keys)
        unclear = "mines" in keys or (soft and "no" not in keys)
    else:  # "oops, brave", but not "sorry, is it me? Brave"
        unclear = not _APOLOGIES.isdisjoint(keys) and (FILLERS | _APOLOGIES).issuperset(keys)
    return state.latest if unclear else None


def _may_be_talk(play: Play, heard: Heard, scored: bool, old: Answer | None) -> bool:
    """Whether it is as "Ben had pizza" is: no rhyme, and nothing like the word that he gave."""
    keys, word = {token.key for token in tokenise(heard.text)}, heard.readings[0].intent["word"]
    if not word or keys.isdisjoint(_EVERYDAY_VERBS) or keys & (_PLAIN_CORRECTIONS | {"no", "word"}):
        return False
    card, accent = play.round(scored).card, play.game.accent
    phones = moves.judged(word, card, accent).phones
    alike = old and Levenshtein.normalized_similarity(phones, old.phones) >= _ALIKE
    return not (alike or moves.rhymes(word, card, accent))


def _correct_named(play: Play, heard: Heard, player: PlayerId) -> None:
    if player in play.game.computers:
        raise IllegalMove(f"{play.name(player)} is a computer player, so I know that word.")
    scored = _concerns_scored_round(play, player, _word_in(heard.readings[0]))
    if player not in play.round(scored).players:
        raise IllegalMove(f"{play.name(player)} didn't play in that round.")
    _correct(play, heard, player, scored)


def _correct(play: Play, heard: Heard, player: PlayerId, scored: bool) -> None:
    reading, old = heard.readings[0], play.round(scored).answers.get(player)
    word, gave_none = _word_in(reading), reading.intent.name == "gave_none"
    wrong = (old.word,) if old else ()
    if old and old.private:
        _check_length(word)
        play.update(check=Check("unlock", player, scored, (word,) if word or gave_none else ()))
    elif gave_none:
        settle(play, player, scored, "")
    elif _may_be_talk(play, heard, scored, old):
        _check_length(word)
        play.update(check=Check("insisted", player, scored, (word,)))
    elif word:
        _take(play, heard, player, scored, wrong)
    else:
        play.reply.say("Sorry.")
        reopen(play, player, scored, () if _may_be_a_word(heard) else wrong)


def _take(
    play: Play, heard: Heard, player: PlayerId, scored: bool, wrong: tuple[str, ...] = ()
) -> None:
    top = heard.readings[0]
    if heard.typed:
        settle(play, player, scored, _word_in(top))
        return
    earlier = _rejected(play, player, scored)
    rejected = (*earlier, *wrong)
    readings = [
        each
        for each in heard.readings
        if each.intent.name in _WORD_INTENTS
        and each.intent["player"] == top.intent["player"]
        and _word_in(each)
    ]
    ranked = doubts.ranked(readings, play.round(scored).card, play.game.accent, rejected)
    if not scored:
        word = doubts.best_guess(play.game, player, ranked)
        spell = bool(rejected or top.intent["letters"])
        reveal(play, player, word, Evidence(guesses=ranked, rejected=rejected), spell=spell)
    elif ranked[0].probability >= SURE_ENOUGH and heard.action == "accept":
        settle(play, player, scored, ranked[0].word, spell=True)
    else:
        play.update(check=Check("doubt", player, True, (ranked[0].word,), earlier))


def _rejected(play: Play, player: PlayerId, scored: bool) -> tuple[str, ...]:
    if not scored:
        return play.state.known(player).rejected
    check = play.state.check
    return check.rejected if check and check.player == player else ()


def _word_in(reading: Reading) -> str:
    return reading.intent["letters"] or reading.intent["word"]


def _concerns_scored_round(play: Play, player: PlayerId, word: str) -> bool:
    game = play.game
    if game.over and game.scored:
        return True
    given = game.round.answers.get(player)
    at_their_seat = play.state.phase == "reveal" and game.next_player == player
    too_soon = IllegalMove(f"{play.name(player)} hasn't revealed a word yet.")
    if game.scored is None or player not in game.scored.players:
        if not (given or at_their_seat):
            raise too_soon
        return False
    fits_new, fits_old = (
        moves.rhymes(word, card, game.accent) for card in (game.round.card, game.scored.card)
    )
    if given:
        # A good rhyme for this card is not given up for one that suits only the last.
        rhymed = rhymes_with(given.phones, game.round.card.phones, game.accent)
        return rhymed and fits_old and not fits_new
    if at_their_seat:
        return fits_old and not fits_new
    if play.state.phase == "reveal" and fits_new and not fits_old:
        raise too_soon
    return True


def _is_bare_name(play: Play, heard: Heard) -> bool:
    """A name alone may be a tag, or somebody being told that it's their turn."""
    word, names = heard.readings[0].intent["word"], play.state.roster.names
    if not word or len([each for each in heard.text.split() if each not in FILLERS]) > 1:
        return False
    if heard.typed:
        return normalise(word) in map(normalise, names)
    return _sound(play, word) in (_sound(play, name.lower()) for name in names)


def _sound(play: Play, word: str) -> str:
    accent = play.game.accent
    return scoring.sound_of(moves.judged(word, play.game.round.card, accent), accent)
