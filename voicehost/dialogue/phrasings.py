"""What a table can say in any game. Each game keeps its own phrasings beside its scene."""

from voicehost.language.expectation import phrasing

YES = phrasing(
    "yes",
    "(yes|yeah|yep|yup) [please|it is|it was|i did|we do|i'm sure|that's right]",
    "[that's] (right|correct)",
    "(sure|okay|of course|all right|exactly|that's it)",
)
NO = phrasing(
    "no",
    "(no|nope) [thanks|thank you|it isn't|it wasn't|i didn't]",
    "[no] [that's] (wrong|not right|incorrect)",
    "not (really|now)",
)
YES_OR_NO = (YES, NO)

CARRY_ON = phrasing(
    "carry_on",
    "[let's] (carry on|continue|resume|keep going|go on)",
    "(unpause|keep playing|we're back|i'm back|never mind|cancel)",
)
WAKE = phrasing("wake", "(hello|wake up) [voice] host", "let's play a game", costly=True)

QUESTIONS = (
    phrasing(
        "repeat",
        "[can you|could you] (repeat [that]|say (that|it) again)",
        "(one more time|i didn't catch that)",
        "(say again|come again|pardon|what did you say|what was that)",
    ),
    phrasing(
        "help",
        "help [me]",
        "what (can|do) (i|we) (say|do) [now]",
        "what (now|are my options)",
        "i need help",
    ),
    phrasing("help", "what's the difference", "i'm (stuck|lost|confused)"),
    phrasing("explain:host", "who are you"),
    phrasing("explain:hearing", "can you hear (me|us)", "are you (there|listening)"),
    phrasing("who_is_playing", "(who's|who is) (playing|here|at the table)"),
    phrasing("tally", "[what's] (tonight's|the) tally", "how many games have we played"),
    phrasing("bests", "[what are the] personal bests", "[what's] {player}'s [personal] best"),
    phrasing("phone_code", "[what's the] phone (code|address)", "how do i join [by phone]"),
    phrasing("last_heard", "what did (you hear|i say)"),
    phrasing(
        "whose_turn",
        "whose (turn|go) [is it]",
        "(who's|who is) (next|up|chuck)",
        "is it my (turn|go)",
        "where (are|were) we",
    ),
    phrasing(
        "score",
        "[what's|what is] (my|{player}'s) score",
        "how am i doing",
        "how many (points|letters) (do i have|have i got|does {player} have)",
    ),
    phrasing(
        "scores",
        "[what are the|read the] scores",
        "[what's the|what is the] score",
        "(who's|who is) (winning|ahead|leading|in the lead)",
        "(standings|scoreboard)",
    ),
    phrasing("last_round", "[what happened] last (round|time|card|turn)", "what [just] happened"),
    phrasing(
        "card",
        "(what's|what is|what was|repeat|read) the (card|word|question) [again]",
        "[the] (card|question) again",
    ),
    phrasing(
        "rules",
        "[what are the|read the|explain the] rules",
        "how (to|do you|do we|do i) play",
        "instructions",
    ),
)

CONTROLS = (
    phrasing("undo", "undo [that]", "go back", "take (that|it) back", costly=True),
    phrasing("allow", "allow (it|that)", "let it (stand|count)", "that counts", costly=True),
    phrasing(
        "pause",
        "pause [the game]",
        "(hold|hang) on [a (minute|second)]",
        "(time out|take a break|stop)",
    ),
    CARRY_ON,
    phrasing("hush", "skip [that|the rules]", "(be quiet|stop talking)"),
    phrasing("forget_bests", "forget [the|our|{player}'s] [personal] (best|bests)"),
    phrasing("forget_tally", "(forget|clear|reset) (the|tonight's) tally"),
    phrasing("free_phone", "free {player}'s (phone|seat)", costly=True),
    phrasing("quit", "(quit|exit) [[the] game]", "(stop|end) ([the] game|playing)", "goodbye"),
    phrasing("restart", "(restart|new game|start again|start over)"),
)

ADJUSTMENTS = (
    phrasing("faster", "[speak|talk|go] faster", "speed up", "too slow"),
    phrasing("slower", "[speak|talk|go] slower", "slow down", "too fast", "speak more slowly"),
    phrasing("normal_speed", "normal speed"),
    phrasing("louder", "[speak|talk] louder", "(speak|[turn the] volume|turn it) up", "too quiet"),
    phrasing(
        "quieter", "[speak|talk] (quieter|softer)", "([turn the] volume|turn it) down", "too loud"
    ),
    phrasing("brief", "[be] brief [mode|announcements]", "(short announcements|talk less)"),
    phrasing("full", "(full|long) (mode|announcements)", "more detail"),
    phrasing("phonetic_on", "[use] [the] phonetic (alphabet|letters) [on]"),
    phrasing("phonetic_off", "(plain|normal) letters", "phonetic (alphabet|letters) off"),
    phrasing("earcons_on", "[turn the] (sounds|beeps|earcons) on", "turn on [the] (sounds|beeps)"),
    phrasing(
        "earcons_off", "[turn the] (sounds|beeps|earcons) off", "turn off [the] (sounds|beeps)"
    ),
    phrasing("push_to_talk_on", "push to talk [on]", costly=True),
    phrasing("push_to_talk_off", "push to talk off", "hands free"),
    phrasing("interruptions_on", "[turn] interruptions on", costly=True),
    phrasing("interruptions_off", "[turn] interruptions off", "no interruptions", costly=True),
    phrasing("next_voice", "(change|switch) [the|your] voice", "(another|different|next) voice"),
    phrasing(
        "teach_name",
        "(say|pronounce) {player} (like|as) ({word}|{text})",
        "{player} (sounds like|is pronounced) ({word}|{text})",
        costly=True,
    ),
)

EVERYWHERE = QUESTIONS + CONTROLS + ADJUSTMENTS
