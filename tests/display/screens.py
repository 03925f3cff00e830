"""Made-up views of every screen, each as crowded as a real game can make it."""

from dataclasses import replace

from voicehost.display.board import Invitation
from voicehost.view import Button, GroupView, SeatView, View

LONG_NAMES = (
    "Alexandria Featherstone",
    "Bartholomew Montgomery-W",
    "Christabella Wolkonskaya",
    "Dmitri Konstantinopoulos",
    "Éowyn Małgorzata Żółkiew",
    "Ferdinand Maximilian III",
    "Great Grandma Wilhelmina",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
)
INVITATION = Invitation("http://192.168.100.200:8766/", "472913", LONG_NAMES[:4])
WORDS = ("luck", "truck", "stuck", "pluck", "struck", "thunderstruck", "cluck", "muck")


def buttons(*labels):
    return tuple(Button(label, label.lower()) for label in labels)


MENU = (
    Button("Add a player", "add "),
    Button(
        "Somebody is leaving", "", tuple(Button(each, f"{each} is leaving") for each in LONG_NAMES)
    ),
    Button("Who's playing", "who's playing"),
)
WELCOME = View(prompt="Which game shall we play?", buttons=buttons("Rhymes with Duck", "Qwordie"))
NAMES = View(
    game="duck",
    title="Rhymes with Duck",
    prompt="Who is playing?",
    buttons=buttons("Same players"),
)
YOUNGEST = replace(
    NAMES,
    prompt=f"Who's the youngest? Say {', '.join(LONG_NAMES)}, or a seat number.",
    seats=tuple(SeatView(name, id=seat) for seat, name in enumerate(LONG_NAMES)),
    buttons=buttons(*LONG_NAMES),
)
THINKING = View(
    game="duck",
    title="Rhymes with Duck",
    prompt="Think of a rhyme, then say ready",
    card="straight",
    hint="as in a straight line between two points",
    goal=20,
    seats=tuple(
        SeatView(
            name,
            computer=seat == 5,
            score=seat * 5 % 19,
            penalty="QUACK"[: seat % 5],
            chuck=seat == 1,
            id=seat,
            presence="out" if seat == 7 else "playing",
            ready=seat == 2,
            mend=f"{name} said ",
            note="secret word in" if seat == 2 else "",
        )
        for seat, name in enumerate(LONG_NAMES)
    ),
    groups=(
        GroupView("luck", LONG_NAMES[:2]),
        *(GroupView(word, (name,)) for word, name in zip(WORDS[2:], LONG_NAMES[2:], strict=True)),
    ),
    groups_card="duck",
    buttons=buttons("Ready", "Spell the card"),
    secret_for=LONG_NAMES,
    menu=MENU,
)
REVEALING = replace(
    THINKING,
    prompt=f"{LONG_NAMES[6]}, what is your word?",
    turn=LONG_NAMES[6],
    seats=tuple(
        replace(seat, answer=word, note="void" if len(word) > 6 else "") if number < 6 else seat
        for number, (seat, word) in enumerate(zip(THINKING.seats, WORDS, strict=True))
    ),
    buttons=(Button("Type a word", "my word is "), *buttons("No answer", "Wait")),
    secret_for=(),
)
WON = replace(
    THINKING,
    prompt="Another game?",
    winners=LONG_NAMES[2:4],
    buttons=buttons("Yes", "No"),
    secret_for=(),
)
TABLE = "AABCDEEEFGHIJKLMNOOPRSTTUVWY?*"
TURN = View(
    game="qwordie",
    title="Qwordie",
    prompt=f"{LONG_NAMES[1]}, take a tile or spell",
    card="Name a country in South America whose coast is on the Pacific Ocean or the Caribbean Sea",
    turn=LONG_NAMES[1],
    goal=19,
    seats=tuple(
        SeatView(name, id=seat, score=seat * 7 % 18, tiles="ABEEILMNOQRSTUWXYZ?*"[seat * 3 :])
        for seat, name in enumerate(LONG_NAMES[:6])
    ),
    table=TABLE,
    tin=41,
    buttons=(
        *buttons("Tin", "Tin and pass"),
        Button("Spell", "spell "),
        *buttons("Steal", "Allow it", "Skip card"),
        *(
            Button(f"Take {tile}", f"take {tile}")
            for tile in (*sorted(set(TABLE[:-2])), "blank", "steal")
        ),
    ),
)
STEALING = replace(TURN, prompt="Which tile?", buttons=buttons(*"ABEILMNOQRSTUWXYZ", "Cancel"))
SPELLING = replace(
    TURN,
    prompt="Ann spells P, E, R, U. Papa, Echo, Romeo, Uniform. Is that your word?",
    seats=(replace(TURN.seats[0], answer="trinidadandtobago"), *TURN.seats[1:]),
    buttons=buttons("Yes", "No"),
)
PHYSICAL = replace(
    TURN,
    prompt="Who can spell an answer?",
    turn=None,
    seats=tuple(replace(seat, tiles=None) for seat in TURN.seats),
    table=None,
    tin=None,
    buttons=(
        *(Button(f"{name} spells", f"{name} spells ") for name in LONG_NAMES[:6]),
        *buttons("Allow it", "Skip card", "Out of tiles"),
    ),
)
ENDED = replace(WON, prompt="", buttons=(), ended=True)

SCREENS = {
    "welcome": WELCOME,
    "names": NAMES,
    "youngest": YOUNGEST,
    "thinking": THINKING,
    "revealing": REVEALING,
    "won": WON,
    "turn": TURN,
    "stealing": STEALING,
    "spelling": SPELLING,
    "physical": PHYSICAL,
    "ended": ENDED,
}
