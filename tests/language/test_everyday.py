"""Lines that no template lists, typed into a real host."""

import csv
import re

import pytest

from benchmarks.understanding import (
    IGNORED,
    OTHER_REPLY,
    UNDERSTOOD,
    WRONG,
    Case,
    cases,
    host_for,
    mark,
)
from voicehost import games
from voicehost.language.everyday import corpus
from voicehost.language.everyday.classifier import intents_at, opinion_of
from voicehost.language.everyday.query import query_for
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.parser import understand
from voicehost.language.sentence import Sentence

SET_UP = "new game|yes|duck|no"
PROMPTS = {
    "ready": ("duck", ""),
    "seat": ("duck", "ready"),
    "read back": ("duck", "ready|wave"),
    "scored": ("duck", "ready|behave|behave|brave|save"),
    "own card": ("duck", "use our cards"),
    "quit": ("duck", "quit"),
    "paused": ("duck", "pause"),
    "game": ("duck", "new game|yes"),
    "same players": ("duck", "new game|yes|duck"),
    "first name": ("duck", SET_UP),
    "next name": ("duck", f"{SET_UP}|Ann|Ben"),
    "computers": ("duck", f"{SET_UP}|Ann|that's everyone"),
    "starter": ("duck", "new game|yes|duck|yes"),
    "guess": ("duck", "ready|wave|No dawdling"),
    "insisted": ("duck", "ready|wave|I said brave"),
    "turn": ("qwordie", ""),
    "taken": ("qwordie", "take K"),
    "stealing": ("qwordie", "take K and pass|steal"),
    "spelling": ("qwordie", "take A|spell"),
    "spelled": ("qwordie", "take A|spell A C E"),
    "mending": ("qwordie", "take A|spell A C E|no"),
    "judged": ("qwordie", "take A|spell M A L E|yes"),
    "skip": ("qwordie", "skip card"),
    "tiles": ("qwordie", "new game|yes|qwordie|yes|Ann"),
    "length": ("qwordie", "new game|yes|qwordie|yes|Ann|virtual"),
    "declaration": ("qwordie", "new game|yes|qwordie|yes|Ann|real tiles|short|no"),
}


def case(prompt, said="", meant=""):
    game, setup = PROMPTS[prompt]
    return Case(game, prompt, tuple(filter(None, setup.split("|"))), said, meant)


def host_at(prompt):
    return host_for(case(prompt))


def result(prompt, said, meant):
    return mark(case(prompt, said, meant), host_at(prompt).read(said))


def spoken_reply(events):
    return " ".join(event.text for event in events if event.name == "say")


@pytest.mark.parametrize(
    ("prompt", "said", "meant"),
    [
        ("ready", "Righto, I reckon we're all sorted", "ready"),
        ("ready", "Would you mind talking a touch more slowly, love?", "slower"),
        ("ready", "Hang on, who's in front?", "scores"),
        ("ready", "Zainab would like to join in as well", "add Zainab"),
        ("ready", "Cy and Ben have just switched chairs", "swap Cy and Ben"),
        ("ready", "Could you knock 3 points off Di please", "take 3 points off Di"),
        ("seat", "Oh, my go? I plumped for grave", "grave"),
        ("seat", "Pave, no wait, crave", "crave"),
        ("seat", "Just a tick", "hang on"),
        ("read back", "Oops, I meant crave", "Ben said crave"),
        ("read back", "It's not wave, it's pave", "Ben said pave"),
        ("read back", "Could you switch Ben's to grave", "Ben said grave"),
        ("read back", "Ooh, that's what I wrote", "wave"),
        ("scored", "Go on, we'll accept that one", "allow it"),
        ("quit", "Yeah, no, keep going", "no"),
        ("quit", "carry on", "no"),
        ("paused", "Right, everybody's back", "carry on"),
        ("first name", "Hello there, my name's Oluwaseun", "Oluwaseun"),
        ("first name", "this is tea", "Tea"),
        ("turn", "I'll grab the K, no, actually, the tin", "tin"),
        ("turn", "Let me have the K and that'll do", "take K and pass"),
        ("taken", "Haven't got anything yet", "pass"),
        ("spelling", "ace", "A C E"),
        ("spelling", "K, then an I, followed by N and finally G", "K I N G"),
        ("ready", "Say that again, somebody sneezed", "repeat"),
        ("taken", "I don't want the K", "undo"),
        ("declaration", "Di's got jack", "Di spells jack"),
        ("seat", "It's gonna be pave", "pave"),
        ("ready", "Let's stop for a bite to eat", "pause"),
        ("read back", "Ben spelled P A V E", "Ben said pave"),
        ("turn", "Could I have a surprise one?", "tin"),
        ("turn", "May I take that G?", "take G"),
        ("turn", "I'll grab the G, nothing to spell, pass", "take G and pass"),
        *(("taken", said, "spell") for said in ("spell now", "spell it", "let me spell then")),
        ("taken", "Could I spell now?", "spell"),
        ("spelled", "No, hang on", "no"),
        ("next name", "Just us", "that's everyone"),
        ("stealing", "I'll pick on Di", "steal from Di"),
        ("mending", "The C should be an L", "not C, L"),
        ("paused", "Mum's back, let's keep going", "carry on"),
        ("ready", "Can you be louder than the washing machine, please?", "louder"),
        ("seat", "I put save, as in save your pennies", "save"),
        ("read back", "Nope, I didn't say wave", "no"),
        ("insisted", "No, that's mine", "no"),
        ("first name", "We've got Ola, then Finn, then Ruth", "Ola, Finn and Ruth"),
        ("first name", "Grandma's playing.", "Grandma"),
        ("game", "Not Duck, the other one", "qwordie"),
        ("spelling", "It goes M, O, L, E, I think", "M O L E"),
        ("ready", "Di and Ben just switched seats", "swap Ben and Di"),
    ],
)
def test_a_request_in_other_words_does_what_the_documented_line_does(prompt, said, meant):
    assert result(prompt, said, meant) == UNDERSTOOD


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        *(("read back", said) for said in ("Yes", "That's right", "Thanks", "Hmm", "Oops")),
        *(("read back", said) for said in ("Oh gosh, sorry", "Yes yes", "Thanks, love", "Yesss")),
        *(("read back", said) for said in ("Save me a biscuit", "I nearly put grave", "Oh no")),
        *(("ready", said) for said in ("Is everybody ready?", "We aren't ready", "Ready, Ben?")),
        *(("ready", said) for said in ("Turn the radio down", "Let's not quit", "He talks fast")),
        *(("turn", said) for said in ("I wouldn't take the K", "Take the K, Ann", "I might pass")),
        *(("first name", said) for said in ("Hello", "Us", "Er, hello", "There are five of us")),
        *(("turn", said) for said in ("I don't want the J", "I needed that K")),
        ("taken", "You can't make anything"),
        ("read back", "Sorry"),
        ("spelling", "Oh I see"),
        ("paused", "Are we back yet?"),
        *(("read back", said) for said in ("Well, that wasn't so bad", "Save some for me")),
        *(("turn", said) for said in ("Aw, I wanted a G", "Look, there's a G")),
        ("ready", "Slow down, Cy, I can't follow you"),
        ("first name", "Give it your name, poppet"),
        ("declaration", "Ben's got hiccups"),
        ("turn", "I don't want to skip this card"),
        ("taken", "I'm not done"),
        ("judged", "We shouldn't allow that"),
    ],
)
def test_remarks_denials_and_table_talk_get_no_reply(prompt, said):
    assert result(prompt, said, "ignore") == IGNORED


@pytest.mark.parametrize("word", ["banana", "Zoe", "zorbave", "rat", "two", "my word is thanks"])
def test_a_word_need_not_rhyme_to_be_an_answer(word):
    heard = host_at("seat").read(word)
    assert (heard.action, heard.readings[0].intent["word"]) == ("accept", word.split()[-1].lower())


@pytest.mark.parametrize(
    ("said", "question"),
    [
        ("Poppycock!", "is poppycock your word?"),
        ("Preposterous", "is preposterous your word?"),
        ("Thanks, pumpkin", "is pumpkin your word?"),
        ("No dawdling", "Did you mean no, I said dawdling?"),
    ],
)
def test_what_may_be_an_unlisted_remark_is_asked_about(said, question):
    host = host_at("read back")
    assert spoken_reply(host.preview(host.read(said))).endswith(question)


def test_two_requests_in_one_breath_are_both_met():
    heard = host_at("ready").read("Speak up a bit and tell us who's winning")
    assert heard.readings[0].intent.name == "louder"
    assert host_at("ready").read(heard.readings[0].rest).readings[0].intent.name == "scores"


@pytest.mark.parametrize(
    ("prompt", "said", "hint"),
    [
        ("turn", "I'd like to take a letter", "Say take, then the letter."),
        ("ready", "My friend wants to join", "Say add, then the name."),
    ],
)
def test_a_request_that_leaves_something_out_is_told_what(prompt, said, hint):
    host = host_at(prompt)
    assert spoken_reply(host.preview(host.read(said))).startswith(hint)


@pytest.mark.parametrize("name", ["Ann", "Ben", "Cy", "Di"])
@pytest.mark.parametrize("typed", [True, False])
def test_a_leaver_can_be_announced_as_back(name, typed):
    host = host_for(Case("duck", "ready", (f"remove {name}",), "", ""))
    said = f"{name}'s back"
    found = understand(said if typed else said.lower(), host.expectation, typed=typed)
    assert (found.intent.name, found.intent["name"], found.guessed) == ("join", name, False)


def test_a_near_example_is_not_acted_on_where_the_other_words_point_elsewhere():
    assert host_at("ready").read("What's this round about").action != "accept"


def test_a_no_is_never_taken_for_a_yes_because_of_what_follows_it():
    heard = host_at("quit").read("No, we've had enough of that")
    assert not (heard.action == "accept" and heard.readings[0].intent.name == "yes")


def test_a_line_that_ends_by_calling_the_host_never_meets_silence():
    assert host_at("ready").read("Jiggle it about a little, host").action == "ask"


def test_a_request_is_found_beside_its_reason_without_a_pause():
    said = "the neighbours were drilling what did you say"
    found = understand(said, host_at("turn").expectation, typed=False)
    assert (found.intent.name, found.guessed) == ("repeat", False)


@pytest.mark.parametrize(
    ("prompt", "said", "value"),
    [
        ("first name", "captain underpants", "captain underpants"),
        ("first name", "Bob the Builder", "bob the builder"),
        ("declaration", "Ben spells new york", "new york"),
    ],
)
def test_an_odd_name_or_answer_is_taken_whole(prompt, said, value):
    (reading,) = host_at(prompt).read(said).readings
    assert value in [each.lower() for _, each in reading.intent.slots]


def test_a_denial_is_never_scored_as_what_it_denies():
    assert host_at("read back").read("That's not the same as mine").action != "accept"


@pytest.mark.parametrize("prompt", ["ready", "seat", "turn", "first name", "quit"])
@pytest.mark.parametrize(
    "said",
    [
        "can i have a large sand which with lots of must heard",
        "get me two tick its for the late show on the river bank",
    ],
)
def test_garbled_talk_that_opens_as_a_request_is_none(prompt, said):
    found = understand(said, host_at(prompt).expectation, typed=False)
    assert not found or found.intent.name == "remark"


def test_the_classifier_knows_every_intent_of_the_built_in_games():
    """It must be trained again when one is added, or only the corpus will find that one."""
    for prompt in PROMPTS:
        at = host_at(prompt).expectation
        opinion = opinion_of(query_for(Sentence.heard(["go", "on"], at)))
        assert list(opinion.chances) == intents_at(at)
        assert sum(opinion.chances.values()) == pytest.approx(1)


def test_the_classifier_has_no_opinion_of_a_prompt_that_it_never_met():
    at = Expectation("turn", (phrasing("roll", "roll the dice"),))
    assert opinion_of(query_for(Sentence.heard(["throw", "them"], at))) is None


def test_no_held_back_line_was_learnt_from():
    learnt = {(each.setup, each.said.lower()) for each in cases("training")}
    assert [it for it in cases("held-back") if (it.setup, it.said.lower()) in learnt] == []


def test_speech_needs_no_commas():
    found = understand("oh is it me brave", host_at("seat").expectation, typed=False)
    assert (found.intent["word"], found.guessed) == ("brave", False)


@pytest.mark.parametrize(
    ("prompt", "invited"),
    [
        ("ready", ["yes", "everyone's ready"]),
        ("scored", ["that should count", "it should count"]),
        ("taken", ["spell", "pass", "A C E", "no"]),
        ("spelling", ["A blank E", "A, a blank and E"]),
        ("spelled", ["it is", "that's my word", "that's not my word"]),
        ("judged", ["that should count"]),
        ("quit", ["we want to stop", "we don't want to stop"]),
        ("same players", ["same players", "different players"]),
        ("computers", ["add them"]),
        ("skip", ["skip it", "keep it"]),
        ("tiles", ["we have real tiles", "deal virtual tiles"]),
        ("length", ["a short game", "a longer one", "an epic"]),
        ("starter", ["Cy's the youngest"]),
        ("next name", ["Cy's next"]),
    ],
)
def test_a_reply_in_the_words_of_the_question_is_understood(prompt, invited):
    actions = {said: host_at(prompt).read(said).action for said in invited}
    assert actions == dict.fromkeys(invited, "accept")


# "Say yes or no", "say: repeat, scores, or quit"; but not "say the number" or "say your word".
_INVITATION = re.compile(r"\b[Ss]ay(?: also)?[:,]? ([^.?]+)")
_DESCRIBES = re.compile(
    r"\b(and|then|not|name|a letter|the letters?|a seat|a word|your word|it )\b"
)
_PURPOSE = re.compile(r" (to|for|when|if) .*")


@pytest.mark.parametrize("prompt", PROMPTS)
def test_whatever_a_prompt_says_to_say_or_offers_as_a_button_is_understood(prompt):
    host = host_at(prompt)
    view = host.view()
    told = f"{view.prompt} {spoken_reply(host.preview(host.read('host, help')))}"
    listed = [
        _PURPOSE.sub("", part.strip())
        for invitation in _INVITATION.findall(told)
        if not _DESCRIBES.search(invitation)
        for part in re.split(r", or |, | or ", invitation)
    ]
    whole = [each for each in view.buttons if each.says and not each.says.endswith(" ")]
    invited = [*filter(None, listed), *(each.says for each in whole), *(it.label for it in whole)]
    assert invited
    assert [said for said in invited if host.read(said).action != "accept"] == []


def test_every_label_is_a_line_that_some_prompt_takes():
    paths = [corpus.SHARED, *(games.folder(name) / "lines.csv" for name in games.names())]
    rows = [row for path in paths for row in csv.DictReader(path.read_text("utf-8").splitlines())]
    # The prompts that only speech, a finished game or a new machine leads to aren't played here.
    elsewhere = {"again", "wake", "choice", "level", "bot_level", "level bot_level", "loot"}
    labels = {row["meant"] for row in rows if row["at"] not in elsewhere} - {"remark", "talk"}
    expectations = [host_at(prompt).expectation for prompt in PROMPTS]
    unread = [it for it in labels if not any(corpus.with_samples(it, at) for at in expectations)]
    assert sorted(unread) == []


def test_nine_in_ten_of_the_development_lines_are_understood():
    lines = cases("development")[::4]
    marks = [(each, mark(each, host_for(each).read(each.said))) for each in lines]
    requests = [found for each, found in marks if each.meant != "ignore"]
    assert requests.count(UNDERSTOOD) >= 0.9 * len(requests)
    wrong = [each for each, found in marks if found in (WRONG, OTHER_REPLY)]
    assert len(wrong) <= 0.015 * len(lines)
    assert not [each for each in wrong if (each.meant, each.prompt) == ("ignore", "answer")]
