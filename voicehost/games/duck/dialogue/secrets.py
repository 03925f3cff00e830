"""Words handed in unseen, by keyboard or by phone. Once the reveals begin they are locked."""

from dataclasses import replace

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import checks, phrasings, reveals, rounds
from voicehost.games.duck.dialogue.state import Check, DuckState, Play
from voicehost.language.heard import Heard
from voicehost.language.parser import parse
from voicehost.phonetics import normalise
from voicehost.players import PlayerId
from voicehost.speech import line

_PUNCTUATION = ".,!?:;\"'"
_LEAD_INS = ("it's", "its", "mine's", "um", "er")


def still_thinking(state: DuckState) -> tuple[PlayerId, ...]:
    """The people who have neither handed in a word nor revealed one, in the order of reveals."""
    game = state.game
    return tuple(
        player
        for player in game.reveal_order(game.round)
        if player not in (*game.computers, *game.round.answers)
        and state.known(player).planned is None
    )


def may_hand_in(state: DuckState, player: PlayerId) -> bool:
    """Whether they can give or change a secret word now, without asking the table."""
    game = state.game
    if game.over or state.phase == "card" or player in (*game.computers, *game.round.answers):
        return False
    locked = (state.begun or state.exposed) and state.known(player).planned is not None
    return player in game.round.players and not locked


def typist(state: DuckState) -> PlayerId | None:
    """Whose secret the keyboard's next line is."""
    if state.typing is not None:
        return state.typing
    if not state.passing or state.phase != "thinking" or state.check or state.game.over:
        return None
    return next((each for each in still_thinking(state) if not state.known(each).aloud), None)


def hand_in(play: Play, heard: Heard) -> None:
    player, words = _keeper(play, heard)
    if not words:
        if player == typist(play.state) and heard.sender is None:
            cancel(play, heard)
        elif heard.sender is None and (may_hand_in(play.state, player) or _is_locked(play, player)):
            play.update(typing=player)
        else:
            raise _refusal(play, player)
        return
    word = _word_meant(play, words)
    if len(word) > reveals.LONGEST_WORD:
        play.reply.say(reveals.TOO_LONG)
        if heard.sender is None:  # the second try mustn't be shown either
            play.update(typing=player)
        return
    if player == play.state.typing:
        play.update(typing=None)
    if may_hand_in(play.state, player):
        _keep(play, player, word, by_phone=heard.sender is not None)
    elif _is_locked(play, player):
        play.update(check=Check("unlock", player, offered=(word,)))
    else:
        play.reply.add((str(_refusal(play, player)),))


def cancel(play: Play, heard: Heard) -> None:
    """Leave the hidden line untyped, or else leave the host's question unanswered."""
    player = typist(play.state)
    if player is None:
        if not (check := play.state.check) or heard.sender in (None, check.player):
            checks.dismiss(play)
    elif heard.typed and heard.sender is None:
        play.update(typing=None)
        if play.state.passing:
            play.note(player, replace(play.state.known(player), aloud=True))


def start_passing(play: Play, heard: Heard) -> None:
    play.update(passing=True)
    play.reply.say("Pass the keyboard round, and I'll keep each word until the reveals.")
    start_if_all_in(play)


def stop_passing(play: Play, heard: Heard) -> None:
    play.update(passing=False, typing=None)
    play.reply.say("You can say your words aloud.")


def start_if_all_in(play: Play) -> None:
    """Somebody who types `secret` unasked may want to think again, so that alone starts nothing."""
    state = play.state
    wanted = state.passing or any(known.by_phone for known in state.evidence.values())
    idle = state.phase == "thinking" and not (state.check or state.game.over or play.reply.paused)
    if wanted and idle and not still_thinking(state):
        rounds.begin_reveals(play)


def _keep(play: Play, player: PlayerId, word: str, *, by_phone: bool) -> None:
    changed = play.state.known(player).planned is not None
    play.note_secret(player, word, by_phone=by_phone)
    if (
        (check := play.state.check)
        and check.player == player
        and check.kind == "offer"
        and not check.scored
    ):
        play.update(check=None)
    waiting = still_thinking(play.state)
    if play.state.phase == "reveal" and player == play.game.next_player and not play.state.check:
        rounds.move_on(play)
        return
    told = line(
        "I have {name}'s {word}.", name=play.name(player), word="new word" if changed else "word"
    )
    if by_phone and len(waiting) == 1 and not (changed or play.state.begun):
        told += line(" That leaves {name}.", name=play.name(waiting[0]))
    play.reply.add(told)
    start_if_all_in(play)
    # Phones come in one after another, and the same prompt after each would grate.
    play.reply.quiet = by_phone and bool(waiting) and not play.state.passing


def _is_locked(play: Play, player: PlayerId) -> bool:
    if play.game.over or play.state.phase == "card" or player in play.game.computers:
        return False
    given = play.game.round.answers.get(player)
    return given.private if given else play.state.known(player).planned is not None


def _refusal(play: Play, player: PlayerId) -> IllegalMove:
    return IllegalMove(f"{play.name(player)} can't give a secret word now.")


def _keeper(play: Play, heard: Heard) -> tuple[PlayerId, list[str]]:
    """Whose secret this is, and its words without the name."""
    intent, seated = heard.readings[0].intent, play.state.roster.seated
    typed = _words(intent["text"])
    names = {each.id: _words(each.name) for each in seated}
    fitting = [player for player, name in names.items() if typed[: len(name)] == name]
    named = max(fitting, key=lambda player: len(names[player]), default=None)
    rest = typed[len(names[named]) :] if named is not None else typed
    if intent["player"]:
        player = play.id_of(intent["player"])
        if heard.sender is not None and rest and named not in (None, player):
            raise IllegalMove(reveals.OWN_SEAT_ONLY)
        return player, rest if named == player and rest else typed
    if named is not None:
        return named, rest
    people = [each.id for each in seated if not each.computer]
    awaited = people[0] if len(people) == 1 else typist(play.state)
    if awaited is None:
        raise IllegalMove("Type secret, then a player's name, then the word.")
    return awaited, typed


def _words(text: str) -> list[str]:
    words = (word.strip(_PUNCTUATION) for word in normalise(text).replace(",", " ").split())
    return list(filter(None, words))


def _word_meant(play: Play, words: list[str]) -> str:
    """The host can't read a secret back, so it must take every way of giving a word."""
    text = " ".join(words)
    meant = parse(text, phrasings.in_secret(play.game.round.card), typed=True)
    if meant is None or meant.name not in ("answer", "answer_spelled", "no_answer"):
        return text
    if meant.name == "answer" and len(words) == 2 and words[0] not in _LEAD_INS:
        return text
    return meant["letters"] or meant["word"]
