"""The set-up questions, in the order that they are put."""

import re
from dataclasses import replace
from functools import partial

from voicehost.dialogue.lobby.draft import Draft, Question
from voicehost.dialogue.lobby.roster import WRONG, roster_question, take_name_back, with_names
from voicehost.dialogue.phrasings import YES_OR_NO
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import YES_NO_BUTTONS, Alternative, Choice, Prompt
from voicehost.dialogue.seating import objection, roster_of, seat_of
from voicehost.language.expectation import Expectation, Phrasing, phrasing
from voicehost.language.heard import Heard
from voicehost.phonetics import normalise
from voicehost.speech import Line, counted, joined, line, listing, plain
from voicehost.view import Button

MOST_DECKS_NAMED = 6
ACCENTS = (
    phrasing(
        "accent:gb",
        "[we're|nearer] (british|english|scottish|irish|welsh|australian) [accent|accents]",
        "[the] first [one]",
    ),
    phrasing(
        "accent:us", "[we're|nearer] (american|canadian) [accent|accents]", "[the] second [one]"
    ),
)
_NEARLY_THE_SAME = (
    phrasing("same_plus", "[yes|same] (plus|and|but add|but with) {names}"),
    phrasing("leave", "[yes|same] (without|minus|except|but not|apart from) {player}"),
)
_ORDINALS = ("one|first", "two|second", "three|third", "four|fourth", "five|fifth")


def next_question(draft: Draft) -> Question | None:
    options = draft.options
    if draft.unfinished and draft.unfinished.game in draft.games:
        title = draft.games[draft.unfinished.game].title
        asked = line("Shall we carry on with your unfinished game of {title}?", title=title)
        return Question(_yes_or_no(asked, "resume", "carry on", "choose a new game"), _resume)
    if options.game is None:
        return _game_question(draft)
    if not draft.seated:
        if offers_last_table(draft):
            asked = line("Same players as last time: {names}?", names=listing(draft.remembered))
            prompt = _yes_or_no(asked, "same-players", "keep them", "give new names")
            return Question(_also_taking(prompt, *_NEARLY_THE_SAME), _same_players)
        return roster_question(draft)
    if draft.empty_seats:
        asked = line(
            "This game needs {fewest} seats. Shall I add {computers}?",
            fewest=draft.game.fewest,
            computers=counted(draft.empty_seats, "computer player"),
        )
        return Question(
            _yes_or_no(asked, "add-computers", "fill the seats", "name more people"), _fill_seats
        )
    if draft.use_defaults:
        return None
    if len(options.players) > 1 and seat_of(options.first or "", roster_of(options).names) is None:
        return _starter_question(draft)
    for choice in draft.game.choices:
        if options[choice.option] is None and choice.applies(options):
            return _choice_question(choice, (choice.question,))
    if options.ask_accent and draft.game.uses_accent:
        asked = line("Accents change what rhymes. Is yours nearer British or American?")
        ways = line("Say British or American. I'll only ask this once.")
        buttons = (Button("British", "British"), Button("American", "American"))
        expected = Expectation("choice", ACCENTS, YES_OR_NO, about="accent")
        return Question(Prompt(asked, asked, ways, expected, buttons), _accent_passed_over)
    if not draft.tutorial_offered:
        return _tutorial_question(draft)
    return None


def _tutorial_question(draft: Draft) -> Question:
    """The choices that few tables want are mentioned here, so that the rest needn't answer them."""
    prompt = _yes_or_no(
        line("Would you like to hear how to play?"), "tutorial", "hear the rules", "start at once"
    )
    offers, buttons = [], list(prompt.buttons)
    if draft.options.level is None and draft.options.deck is None:
        offers.append(line("For young children, say kids."))
        buttons.append(Button("Kids' game", "kids"))
    if draft.options.deck is None and (decks := draft.own_decks):
        named = listing(sorted(map(deck_words, decks))[:MOST_DECKS_NAMED], "or")
        offers.append(line("For a deck of yours, say use, and then {named}.", named=named))
        buttons += (Button(name, f"use {deck_words(name)}") for name in decks)
    asked = joined([*offers, prompt.line], " ")
    return Question(replace(prompt, line=asked, buttons=tuple(buttons)), _tutorial)


def deck_words(name: str) -> str:
    """A deck's name as the words of a template."""
    return " ".join(re.findall(r"[a-z]+|[0-9]+", normalise(name)))


def _also_taking(prompt: Prompt, *more: Phrasing) -> Prompt:
    expected = replace(prompt.expectation, commands=prompt.expectation.commands + more)
    return replace(prompt, expectation=expected)


def _accent_passed_over(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    """A yes or no is from somebody who knows the set-up by heart, and is for the next question."""
    return _tutorial(draft.choosing(ask_accent=False), heard, reply)


def _yes_or_no(asked: Line, about: str, on_yes: str, on_no: str) -> Prompt:
    ways = line("Say yes to {on_yes}, or no to {on_no}.", on_yes=on_yes, on_no=on_no)
    nudge = line("{asked} Say yes or no.", asked=asked)
    return Prompt(asked, nudge, ways, Expectation("yes-no", YES_OR_NO, about=about), YES_NO_BUTTONS)


def _agreed(heard: Heard) -> bool:
    return heard.readings[0].intent.name in ("yes", "carry_on")


def _resume(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    return replace(draft, resuming=True) if _agreed(heard) else replace(draft, unfinished=None)


def _game_question(draft: Draft) -> Question:
    games = draft.games.values()
    titles = listing([game.title for game in games], "or")
    summaries = (f"{plain((game.title,))} is {game.summary}." for game in games if game.summary)
    choice = Choice(
        "game",
        "",
        " ".join([*summaries, "Say the name of the game."]),
        tuple(Alternative(game.name, plain((game.title,)), game.called) for game in games),
    )
    return _choice_question(choice, line("Shall we play {titles}?", titles=titles))


def _choice_question(choice: Choice, asked: Line) -> Question:
    ways = tuple(
        phrasing(
            f"choose:{each.value}",
            *(f"[let's] [play] ({template})" for template in each.templates),
            f"[number|the] ({ordinal}) [one]",
        )
        for each, ordinal in zip(choice.alternatives, _ORDINALS, strict=False)
    )
    prompt = Prompt(
        asked,
        line("{asked} {help}", asked=asked, help=choice.help),
        (choice.help,),
        Expectation("game" if choice.option == "game" else "choice", ways, about=choice.option),
        tuple(Button(each.label, each.label) for each in choice.alternatives),
    )
    return Question(prompt, partial(_chosen, choice))


def _chosen(choice: Choice, draft: Draft, heard: Heard, reply: Reply) -> Draft:
    value = heard.readings[0].intent.name.removeprefix("choose:")
    needed = draft.taken_seats + (not draft.options.players)  # there must be room for a person
    if choice.option == "game" and needed > (most := draft.games[value].most):
        reply.say("That game seats only {most}, so somebody must leave first.", most=most)
        return draft
    label = next(each.label for each in choice.alternatives if each.value == value)
    reply.say("{chosen}.", chosen=draft.games[value].title if choice.option == "game" else label)
    return draft.choosing(**{choice.option: value})


def offers_last_table(draft: Draft) -> bool:
    if draft.seated or draft.options.players or draft.options.game is None:
        return False
    names, options, game = draft.remembered, draft.options, draft.game
    seats = len(names) + (options.bots or 0)
    if not names or seats > game.most:
        return False
    if seats < game.fewest and not game.allows_computers(options):
        return False
    return not any(objection(name, names[:at], options.accent) for at, name in enumerate(names))


def _same_players(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    names = heard.readings[0].intent["names"]
    if not (names or _agreed(heard)):
        return replace(draft, remembered=())
    same = replace(draft.choosing(players=draft.remembered), remembered=())
    more = with_names(same, names.split("\n"), heard.typed, reply) if names else same
    return replace(more, seated=True)


def _fill_seats(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    if not _agreed(heard):
        return replace(draft, seated=False)
    draft = draft.choosing(bots=(draft.options.bots or 0) + draft.empty_seats)
    reply.say(
        "Say hello to {names}.",
        names=listing(each.name for each in roster_of(draft.options).players if each.computer),
    )
    return draft


def _starter_question(draft: Draft) -> Question:
    people = draft.options.players
    names = line("Say {names}, or a seat number.", names=listing(people, "or"))
    named = phrasing("starter", "[it's|that's] {player} [is|does]")
    unnamed = phrasing("me", "(me|i am|i do)")
    prompt = Prompt(
        (draft.game.starter_question,),
        line("{asked} {names}", asked=draft.game.starter_question, names=names),
        names,
        Expectation("player", (named,), (unnamed, WRONG)),
        tuple(Button(name, name) for name in people),
    )
    return Question(prompt, _starter)


def _starter(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    intent = heard.readings[0].intent
    if intent.name == "wrong":
        reply.say("Sorry.")
        return take_name_back(draft)
    if intent.name == "me":
        reply.say("I can't tell voices apart, so please say your name.")
        return draft
    reply.say("{name} starts.", name=intent["player"])
    return draft.choosing(first=intent["player"])


def _tutorial(draft: Draft, heard: Heard, reply: Reply) -> Draft:
    if heard.readings[0].intent.name == "yes":
        for paragraph in draft.game.tutorial:
            reply.add((paragraph,))
    return replace(draft, tutorial_offered=True)
