"""`voicehost demo`: synthetic players play a whole game. It touches no save and no setting."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from voicehost import games
from voicehost.cli.hosting import add_events_flag
from voicehost.errors import UserError

if TYPE_CHECKING:
    from voicehost.games.demo_players import Remark


def configure(parser: argparse.ArgumentParser) -> None:
    first, *_ = names = games.names()
    parser.add_argument(
        "game",
        nargs="?",
        type=str.lower,
        choices=names,
        default=first,
        help=f"which game ({first})",
    )
    parser.add_argument("--out", metavar="FILE.wav", type=Path, help="record the game")
    parser.add_argument("--seed", metavar="N", type=int, default=1, help="play another game (1)")
    add_events_flag(parser)


def run(args: argparse.Namespace) -> int:
    from voicehost import models
    from voicehost.app.audience import open_writers
    from voicehost.app.audio.recogniser import Recogniser
    from voicehost.app.simulation.demo import Demo
    from voicehost.audio import HEARING_RATE
    from voicehost.audio.files import Recording
    from voicehost.dialogue.options import Options
    from voicehost.preferences import Preferences
    from voicehost.speaking import open_speech
    from voicehost.speech import counted, plain

    events = getattr(args, "events", None)

    def tell(text: str) -> None:
        print(text, file=sys.stderr if events == "-" else sys.stdout, flush=True)

    def show(remark: "Remark", typed: bool) -> None:
        tell(f"{remark.player}{' types' if typed else ''}: {plain(remark.line)}")

    with ExitStack() as cleanup:
        recording = args.out and cleanup.enter_context(Recording(args.out, HEARING_RATE))
        audience = cleanup.enter_context(open_writers(events, "demo"))
        host_voice = players_voice = cleanup.enter_context(open_speech(Preferences(), tell))
        if "john" in host_voice.voices and host_voice.voice != "john":
            players_voice = cleanup.enter_context(open_speech(Preferences(voice="john"), tell))
        if not len(players_voice.whole(("Ready.",))):
            raise UserError("The demo needs a voice and none works; run voicehost doctor.")
        recogniser = Recogniser(tell, models.find_vosk(tell))

        names = games.demo_names(args.game)
        options = Options(args.game, names, names[0], seed=args.seed, level="easy")
        game = Demo(options, games.load_deck(args.game, None), Preferences(), show)
        record = recording.write if recording else lambda _: None
        seconds = round(game.run(host_voice, players_voice, recogniser, audience, record))

    tally = game.tally
    tell(
        f"That took {counted(seconds // 60, 'minute')} {counted(seconds % 60, 'second')} at the "
        f"table, heard by {'PocketSphinx' if recogniser.poor_hearing else 'Vosk'}: "
        f"{counted(tally['spoken'], 'spoken line')}, {counted(tally['corrections'], 'correction')}"
        f" and {counted(tally['typed'], 'typed line')}."
    )
    if args.out:
        tell(f"The recording is in {args.out}.")
    if not game.finished:
        print("The players gave up before the end of the game.", file=sys.stderr)
    return 0 if game.finished else 1
