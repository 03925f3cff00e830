"""Taking the players' names, one at a time or as a list."""

from dataclasses import replace

from voicehost.dialogue.lobby.draft import Draft, Question
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Prompt
from voicehost.dialogue.seating import objection
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.heard import Heard, Intent
from voicehost.speech import line, listing, spelled
from voicehost.view import Button

NAME = phrasing("name", "[i'm|i am|my name is|this is|it's|and|then] {name}")
SPELLED = phrasing("name", "[it's] (spelled|spelt|spell) {letters}")
LETTERS = phrasing("name", "{letters}")
LIST = phrasing("name", "[this is|it's|we're|we have] {names}")
DONE = phrasing(
    "done",
    "[and] that's (everyone|everybody|all|it) [of us]",
    "([we're|all] done|finished|no more|nobody else|no one else|just me|ready)",
)
WRONG = phrasing("wrong", "no", "[no] [that's] (wrong|not right)")
WRONG_SPELLED = phrasing("wrong", "no [it's] (spelled|spelt) {letters}", "no (it's|i said) {name}")


def roster_question(draft: Draft) -> Question:
    players = draft.options.players
    spell = line("Let's spell it. Say the letters, like this: {letters}.", letters=spelled("Sam"))
    if len(draft.rejected) >= 2:
        asked = spell
    elif draft.rejected:
        asked = line("Say the name again, or say spelled, and then its letters.")
    elif not players:
        asked = line("Who's playing? Give me one name at a time, going round to the left.")
    elif len(players) == 1:
        asked = line("Who's next? Say no if I get a name wrong, and that's everyone to finish.")
    else:
        asked = line("Who's next?")
    buttons = (Button("That's everyone", "that's everyone"), Button("Undo", "undo"))
    ways = (NAME, SPELLED, LETTERS, DONE, LIST) if draft.rejected else (NAME, DONE, LIST)
    prompt = Prompt(
        asked,
        line("Tell me the next name, or say that's everyone.")
        if players
        else line("Tell me the first player's name."),
        line(
            "Say a name, or say spelled, and then its letters. Say no to take the last name back, "
            "add a computer player, or that's everyone."
        ),
        Expectation("name", ways, (WRONG, WRONG_SPELLED, SPELLED)),
        (Button("Add a name", "this is "), *(buttons if players else ())),
        rescue=line("Try spelling it: say spelled, and then the letters."),
    )
    return Question(prompt, _answer)


def _answer(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    intent = heard.readings[0].intent
    if intent.name == "done":
        return _closed(draft, reply)
    if intent.name == "wrong":
        draft = take_name_back(draft)
        if not _names(intent):
            reply.say("Sorry.")
            return draft
    guesses = [names for reading in heard.readings if (names := _names(reading.intent))]
    fresh = [names for names in guesses if heard.typed or names[0] not in draft.rejected]
    return with_names(draft, (fresh or guesses)[0], heard.typed, reply)


def _names(intent: Intent) -> list[str]:
    given = intent["names"] or intent["name"] or intent["letters"].capitalize()
    return given.split("\n") if given else []


def with_names(draft: Draft, names: list[str], typed: bool, reply: Reply) -> Draft:
    players = draft.options.players
    if draft.taken_seats + len(names) > draft.game.most:
        reply.say("That's too many: this game seats {most}.", most=draft.game.most)
        return draft
    for name in names:
        if problem := objection(name, players, draft.options.accent):
            reply.add((problem,))
            return draft
        players += (name,)
    if len(names) == 1 and not typed:
        reply.say("{name}: {letters}.", name=names[0], letters=spelled(names[0]))
    else:
        reply.say("{names}.", names=listing(names))
    full = draft.taken_seats + len(names) == draft.game.most
    if full:
        reply.say("The table is full.")
    return replace(draft.choosing(players=players), rejected=(), seated=full, tried=draft.rejected)


def take_name_back(draft: Draft) -> Draft:
    players = draft.options.players
    if draft.rejected or not players:
        return draft
    rejected = (*draft.tried, players[-1])
    return replace(draft.choosing(players=players[:-1]), rejected=rejected, seated=False)


def _closed(draft: Draft, reply: Reply) -> Draft:
    if not draft.options.players:
        reply.say("I need at least one name.")
        return draft
    if draft.empty_seats and not draft.game.allows_computers(draft.options):
        reply.say("This game needs at least {fewest} players.", fewest=draft.game.fewest)
        return draft
    reply.say("So that's {names}.", names=listing(draft.options.players))
    return replace(draft, seated=True, rejected=())
