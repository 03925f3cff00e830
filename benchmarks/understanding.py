"""How well everyday lines are understood, typed into a real host.

    python -m benchmarks.understanding [--part held-back|development|training] [--list] [FILE ...]

Each line is played after its `setup`, and what the host then says is compared with what it says
to the documented line in `meant`. The files in lines/ are model-written, without sight of the
corpus. The classifier learns from training/, thresholds are set on development/, and nothing is
tuned on held-back/.
"""

import argparse
import csv
import re
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from voicehost import games
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import InputHeard
from voicehost.language.heard import Heard, Reading
from voicehost.language.numbers import in_words
from voicehost.language.parser import hint_for, understand
from voicehost.preferences import Preferences

LINES = Path(__file__).with_name("lines")
PARTS = ("held-back", "development", "training")

UNDERSTOOD, IGNORED = "understood", "ignored"
OFFERED = "right guess offered"
WRONG = "wrongly acted on, changing something"
OTHER_REPLY = "wrongly acted on, in words only"


class Case(NamedTuple):
    game: str
    prompt: str
    setup: tuple[str, ...]
    said: str
    meant: str  # a documented line, or "ignore"


def cases(part="held-back", files=()):
    found = []
    for path in files or sorted((LINES / part).glob("*.csv")):
        with Path(path).open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        found += [
            Case(r["game"], r["prompt"], tuple(filter(None, r["setup"].split("|"))), *said_meant)
            for r in rows
            for said_meant in [(r["said"], r["meant"])]
        ]
    return found


@cache
def _deck(game):
    return games.load_deck(game, None)


@cache
def _host_after(game, setup):
    options = Options(game=game, players=("Ann", "Ben", "Cy", "Di"), first="Ann", seed=1)
    host = Host(options, Resources(games.all_games(), _deck, lambda _: (), 1), Preferences())
    host.play()
    for line in setup:
        host.hear(host.read(line))
    return host


def host_for(case):
    """Shared between cases, so only `read`, `preview` and `expectation` may be used."""
    return _host_after(case.game, case.setup)


def transcribed(case):
    """What the parser makes of a line's words alone, in lower case."""
    words = re.sub(r"[^\w']+", " ", case.said.lower())
    text = re.sub(r"\d+", lambda digits: in_words(digits[0]), words).strip()
    expectation = host_for(case).expectation
    found = understand(text, expectation, typed=False)
    if not found:
        hint = hint_for(text, expectation)
        return Heard(text, (), "ask" if hint else "ignore", hint=hint)
    reading = Reading(found.intent, found.line or text, guessed=found.guessed, rest=found.rest)
    return Heard(text, (reading,), "ask" if found.guessed else "accept")


def mark(case, heard):
    """What became of a line, going by what the host did with what was heard or read of it."""
    host = host_for(case)
    events = host.preview(heard)
    silent = next(event for event in events if isinstance(event, InputHeard)).ignored
    reading = heard.readings[0] if heard.readings and not silent else None
    if not reading:
        if case.meant == "ignore":
            return IGNORED if silent else "talk answered"
        return "met silence" if silent else "not understood"
    sure = replace(heard, action="accept", readings=(replace(reading, guessed=False),))
    # In doubt the host still reads a word back, or does what is harmless, without asking.
    acted = heard.action == "accept" or _outcome(host, heard) == _outcome(host, sure)
    changed = _position(host, heard) != _position(host)
    if case.meant != "ignore" and _is_right(case, replace(sure, typed=True)):
        as_sure = acted or (changed and _position(host, heard) == _position(host, sure))
        return UNDERSTOOD if as_sure else OFFERED
    if acted or changed:
        return WRONG if changed else OTHER_REPLY
    return "talk answered" if case.meant == "ignore" else "wrong guess offered"


def _position(host, heard=None):
    """All that a player would have to put right, after this input if there is one."""
    host = host.twin()
    if heard:
        host.hear(heard)
    view = host.view()
    return view.seats, view.card, view.game, view.paused, host.preferences, host.done


def _is_right(case, heard):
    host = host_for(case)
    documented = host.read(case.meant)
    if _outcome(host, heard) == _outcome(host, documented):
        return True
    name = heard.readings[0].intent.name
    # The short answer to a question stands for the long one that holds it.
    if name.startswith("explain:") and case.meant in ("rules", "last round", "stacks"):
        return True
    return name == "hang_on" and case.meant in ("pause", "wait")  # at a seat, a short wait


def _outcome(host, heard):
    return [event.record() for event in host.preview(heard) if not isinstance(event, InputHeard)]


def report(marks):
    """Print the totals of (case, mark) pairs."""
    requests = Counter(result for case, result in marks if case.meant != "ignore")
    talk = Counter(result for case, result in marks if case.meant == "ignore")
    for title, counts in (("requests", requests), ("lines of table talk", talk)):
        print(f"{counts.total()} {title}")
        for result, count in counts.most_common():
            print(f"  {result}: {count} ({count / counts.total():.1%})")
    changing, spoken = (requests[each] + talk[each] for each in (WRONG, OTHER_REPLY))
    wrong = changing + spoken
    scored = sum(
        (case.meant, case.prompt, result) == ("ignore", "answer", WRONG) for case, result in marks
    )
    print(f"wrongly acted on: {wrong} of {len(marks)} ({wrong / len(marks):.1%})")
    print(f"  of which changed something: {changing} ({changing / len(marks):.1%})")
    print(f"remarks scored while a word was awaited: {scored}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="in place of lines/, taken whole")
    parser.add_argument("--part", choices=PARTS, default="held-back")
    parser.add_argument("--list", action="store_true", help="print each line that went amiss")
    parser.add_argument(
        "--unpunctuated", action="store_true", help="as a faultless recogniser would give them"
    )
    args = parser.parse_args()
    marks, costs = [], []
    for case in cases(args.part, args.files):
        host = host_for(case)
        host.read("a line to load the corpus")
        started = time.process_time()
        heard = transcribed(case) if args.unpunctuated else host.read(case.said)
        costs.append(1000 * (time.process_time() - started))
        marks.append((case, result := mark(case, heard)))
        if args.list and result not in (UNDERSTOOD, IGNORED):
            meant = heard.readings[0].intent if heard.readings else heard.hint
            print(f"{result}: [{case.prompt}] {case.said!r} means {case.meant!r}; read {meant}")
    report(marks)
    print(f"CPU a line: median {median(costs):.1f} ms, p95 {quantiles(costs, n=20)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
