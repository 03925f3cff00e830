"""How well real people are heard: the host beside stock Vosk and the PocketSphinx fallback.

python -m benchmarks.accuracy [--sample 100] [--lists answers-table ...] [--talker F1]
                              [--systems host stock fallback] [--room 0.6] [--noise 15]
"""

import argparse
import zlib

import numpy as np

from benchmarks import rooms
from benchmarks.bench import RECORDINGS, vosk_model
from benchmarks.listeners import Ours, Stock
from benchmarks.marking import LISTS, Tally, read_rows
from voicehost.audio.files import read_audio

SYSTEMS = {
    "host": lambda: Ours(vosk_model()),
    "stock": lambda: Stock(vosk_model()),
    "fallback": lambda: Ours(None),
}
# Prompts at which the chatter recordings can also be played: kind and card.
OTHER_PROMPTS = {
    "answer": "day",
    "yes-no": "",
    "turn": "",
    "declaration": "",
    "spelling": "",
    "wake": "",
}


def options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--lists", nargs="+", choices=LISTS, default=LISTS, metavar="LIST", help=", ".join(LISTS))
    add("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    add("--sample", type=int, metavar="N", help="this many clips of each list, evenly spaced")
    add("--talker", choices=("F1", "M3"), help="one talker's answers, and no other lists")
    add("--room", type=float, metavar="RT60", help="mix the answers again, in a room of our own")
    add("--direct", type=float, default=0.0, metavar="DB", help="its direct sound over its echo")
    add("--noise", type=float, metavar="DB", help="mix again, with babble this far below the voice")
    add("--seed", type=int, default=0, help="of the room and the mixing")
    add("--chatter-at", nargs="+", choices=OTHER_PROMPTS, default=(), help="besides ready")
    add("--strangers", action="store_true", help="learn nothing of the lists' talkers")
    add("--errors", action="store_true", help="print each clip that was not right")
    return parser.parse_args()


def chosen_lists(args):
    """Each list's name and rows. Only the American answers can be picked or mixed again."""
    answers_only = args.talker or args.room or args.noise is not None
    for name in args.lists:
        rows = read_rows(RECORDINGS, name, args.sample, args.talker)
        if args.strangers:
            rows = [row._replace(talker="") for row in rows]
        if rows and (rows[0].file.startswith("answers") or not answers_only):
            yield name, rows
            for kind in args.chatter_at if name == "chatter-table" else ():
                card = OTHER_PROMPTS[kind]
                yield f"chatter at {kind}", [row._replace(expect=kind, card=card) for row in rows]


def sound_source(args):
    """A function from a row to its sound, mixed again if the options ask for that."""
    if not args.room and args.noise is None:
        return lambda row: read_audio(RECORDINGS / row.file)
    room = rooms.other_room(args.room, args.direct, args.seed) if args.room else rooms.shared_room()
    usual_noise = {"quiet": 55.0, "table": rooms.TABLE_DB, "party": rooms.PARTY_DB}

    def mixed(row):
        _, setting, name = row.file.split("/")
        rng = np.random.default_rng([args.seed, zlib.crc32(name.encode())])
        clean = read_audio(RECORDINGS / "answers" / "quiet" / name)
        noise = usual_noise[setting] if args.noise is None else args.noise
        return room.mix(clean, rng.integers(rooms.SEATS), rng, noise)

    return mixed


def measure(system, rows, sound_of, show_errors):
    tally = Tally()
    for row in rows:
        outcome = system.hear(sound_of(row), row)
        if not tally.add(row, outcome) and show_errors:
            print(f"    {row.file}: said {row.said!r}, {outcome.action} {outcome.heard!r}")
    return tally


def main():
    args = options()
    systems = {name: SYSTEMS[name]() for name in args.systems}
    sound_of = sound_source(args)
    print("| List | Clips | System | Right | Asks | Wrong, unasked |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, rows in chosen_lists(args):
        for label, system in systems.items():
            tally = measure(system, rows, sound_of, args.errors)
            shares = f"{tally.right:.1%} | {tally.asks:.1%} | {tally.wrong:.1%}"
            print(f"| {name} | {len(rows)} | {label} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
