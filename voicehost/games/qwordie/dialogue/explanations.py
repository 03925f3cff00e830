"""Short answers to questions about how the game is played."""

from collections.abc import Callable

from voicehost.games.qwordie.dialogue.wording import about, letters_of, question_of
from voicehost.games.qwordie.rules.state import QwordieGame
from voicehost.language.expectation import phrasing
from voicehost.players import PlayerId
from voicehost.speech import Line, line

PHRASINGS = (
    phrasing("explain:blank", "what does (the|a) blank do", "what's a blank"),
    phrasing("explain:steal", "what does (the|a) steal do", "how do i steal"),
    phrasing("explain:winning", "how do (you|i|we) win"),
    phrasing("explain:turn", "what can i do on my (turn|go)"),
    phrasing("explain:tin", "(what is|what's) the tin"),
    phrasing("explain:wrong", "what happens if i'm wrong"),
    phrasing("explain:verdict", "why was (that|it) wrong"),
    phrasing("explain:goal", "how many [more] do i need to win"),
    phrasing("explain:spelling", "how do i (give an answer|spell a word)"),
    phrasing("explain:stack", "(what is|what's) a stack"),
    phrasing("explain:target", "(what is|what's) a target"),
)

_FIXED = {
    "blank": "A blank stands for any letter. Just spell your word: it fills in for a letter that "
    "you lack, and counts in your stack.",
    "steal": "A steal takes any one tile from another player's hand, on your turn, as well as "
    "your take. Then it leaves the game.",
    "turn": "Take one tile from the table, or draw from the tin. Then spell an answer, or pass.",
    "tin": "The tin holds the tiles that nobody has seen. You draw two: the first is yours, and "
    "the second goes on the table.",
    "stack": "Your stack is the tiles that you have won. Nobody can steal from it.",
    "target": "Say, I'm going for, and your word. Each turn I'll say what you still need for it, "
    "but never whether it's right.",
}


def explanation(game: QwordieGame, topic: str, player: PlayerId) -> Line:
    return (_FIXED[topic],) if topic in _FIXED else _FROM_THE_GAME[topic](game, player)


def _winning(game: QwordieGame, _: PlayerId) -> Line:
    how = "Spell right answers, and their tiles go on your stack. The first to {goal} tiles wins."
    return line(how, goal=game.board.goal)


def _wrong(game: QwordieGame, _: PlayerId) -> Line:
    return line(
        "You get one more try on that card. If that's wrong too, {cost}"
        if game.second_tries
        else "If your word is wrong, {cost}",
        cost="its tiles are shared among the other stacks, and we go on to a new card.",
    )


def _spelling(game: QwordieGame, _: PlayerId) -> Line:
    start = "On your turn, say spell" if game.virtual else "Say your name, spells"
    return line("{start}, and then the letters. I read them back before it counts.", start=start)


def _goal(game: QwordieGame, player: PlayerId) -> Line:
    board = game.board
    if game.over or not game.virtual:
        return line("It takes {goal} to win.", goal=board.goal)
    needs = "It takes {goal} to win, so {name} need{s} {more} more."
    more = max(0, board.goal - board.stacks[player])
    return about(game.roster[player], needs, goal=board.goal, more=more)


def _verdict(game: QwordieGame, _: PlayerId) -> Line:
    appeal, last = game.board.appeal, game.last
    declared = appeal or (last and last.declaration)
    if not declared or declared.correct:
        return line("The last word wasn't wrong." if declared else "No word was judged wrong.")
    why = line("{letters} isn't among that card's answers.", letters=letters_of(declared.word))
    if declared.spared:
        why = line("{letters} isn't among this card's answers.", letters=letters_of(declared.word))
    elif last and last.card and last.declaration == declared:
        why = line("The card was: {card} {why}", card=question_of(last.card), why=why)
    return line("{why} If it should be, say allow it.", why=why) if appeal else why


_FROM_THE_GAME: dict[str, Callable[[QwordieGame, PlayerId], Line]] = {
    "winning": _winning,
    "wrong": _wrong,
    "spelling": _spelling,
    "goal": _goal,
    "verdict": _verdict,
}
