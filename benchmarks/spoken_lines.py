"""The understanding benchmark's lines, spoken by synthetic voices in the shared rooms.

    python -m benchmarks.spoken_lines [--part held-back|development] [--every-voice] [--list]
                                      [--step N] [FILE.csv ...]
    python -m benchmarks.spoken_lines --real-yes

Each line has one of three Piper voices, and a seat in the simulated room or in a measured one, with
noise 20 dB down. Synthetic voices show that the words can be heard, not how well people are.
"""

import argparse
import hashlib
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import rooms, understanding
from benchmarks.bench import RECORDINGS, private_home, vosk_model
from benchmarks.marking import read_rows
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE, resample
from voicehost.hearing import hear_clip, open_listener
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech
from voicehost.speech import Letter

VOICES = ("linda", "john", "cori")
CARDS = ("cave", "duck", "day", "bed", "cat", "light", "tree", "shop")
CACHE = Path(tempfile.gettempdir(), "voicehost-spoken-lines")

# A lone capital is a letter's name, but for the pronoun and an article that opens a sentence.
_LETTER = re.compile(r"(?<![\w'])((?!I [a-z]|^A (?!blank)[a-z])[A-Z])(?![\w'])")


def number_of(text):
    """Picks a line's voice, room and noise, whatever other lines there are."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6])


def clip_path(voice, text):
    return CACHE / f"{voice}-{number_of(text):012x}.flac"


def render(wanted):
    """Have each voice say those of its texts that aren't in the cache yet."""
    CACHE.mkdir(exist_ok=True)
    for voice in VOICES:
        texts = {text for who, text in wanted if who == voice and not clip_path(who, text).exists()}
        if not texts:
            continue
        with open_speech(Preferences(voice=voice), print, download=False) as speech:
            if speech.voice != voice:
                raise SystemExit(f"Run voicehost models download {voice} first.")
            for text in sorted(texts):
                pieces = enumerate(_LETTER.split(text if text[-1] in ".?!" else f"{text}."))
                line = tuple(Letter(piece) if at % 2 else piece for at, piece in pieces if piece)
                sound = resample(speech.whole(line), speech.rate, HEARING_RATE)
                soundfile.write(clip_path(voice, text), sound, HEARING_RATE)


def in_room(voice, text, every_room):
    rng = np.random.default_rng(number_of(text))
    clean = np.pad(read_audio(clip_path(voice, text)), (HEARING_RATE * 3 // 4, HEARING_RATE))
    return every_room[rng.integers(len(every_room))].mix(clean, rng.integers(rooms.SEATS), rng)


def voices_for(text, every_voice=False):
    return VOICES if every_voice else (VOICES[number_of(text) % len(VOICES)],)


def real_yes():
    """Real people's "yes" at a Duck seat, for several cards: it must never be scored."""
    rows = [row for row in read_rows(RECORDINGS, "yes-no-table") if row.said == "yes"]
    listener, marks = open_listener(vosk_model()), Counter()
    for first, card in enumerate(CARDS):
        setup = ("use our cards", f"the word is {card}", "ready")
        case = understanding.Case("duck", "answer", setup, "Yes", "ignore")
        expectation = understanding.host_for(case).expectation
        for row in rows[first :: len(CARDS)]:
            heard = hear_clip(listener, read_audio(RECORDINGS / row.file), expectation)
            marks[understanding.mark(case, heard)] += 1
    for result, count in marks.most_common():
        print(f"{result}: {count} of {len(rows)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="in place of lines/, taken whole")
    parser.add_argument("--part", choices=understanding.PARTS, default="held-back")
    parser.add_argument("--every-voice", action="store_true", help="each line in all three")
    parser.add_argument("--step", type=int, default=1, metavar="N", help="only every Nth line")
    parser.add_argument("--list", action="store_true", help="print each line that went amiss")
    parser.add_argument("--real-yes", action="store_true", help="recorded people, at a Duck seat")
    args = parser.parse_args()
    if args.real_yes:
        real_yes()
        return
    cases = understanding.cases(args.part, args.files)[:: args.step]
    spoken = [(voice, case) for case in cases for voice in voices_for(case.said, args.every_voice)]
    marks, seconds = [], 0.0
    with private_home():
        render([(voice, case.said) for voice, case in spoken])
        listener = open_listener(vosk_model())
        every_room = rooms.shared_room(), rooms.measured_room()
        started = time.process_time()
        for voice, case in spoken:
            sound = in_room(voice, case.said, every_room)
            heard = hear_clip(listener, sound, understanding.host_for(case).expectation)
            marks.append((case, result := understanding.mark(case, heard)))
            seconds += len(sound) / HEARING_RATE
            if args.list and result not in (understanding.UNDERSTOOD, understanding.IGNORED):
                print(f"{result}: [{case.prompt}] {voice} said {case.said!r}; heard {heard.text!r}")
    understanding.report(marks)
    print(f"CPU: {(time.process_time() - started) / seconds:.2f} of the sound's length")


if __name__ == "__main__":
    main()
