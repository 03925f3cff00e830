"""Six-player Duck rounds from real people's words, through the real hearing and dialogue.

The players answer the host's questions truthfully, and never volunteer a correction.
A player who has said their word twice in vain spells it.
Two are American adults, two British adults and two children, unless `--table american` is given.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks import bench, rooms
from benchmarks.marking import half_of, read_rows
from voicehost.audio.files import read_audio
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import RoundScored, Say
from voicehost.games import all_games
from voicehost.games.duck.rules import moves, scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.hearing import Listener, hear_clip
from voicehost.hearing.acoustics.scorer import TUNING, open_scorer
from voicehost.hearing.vosk_engine import VoskEngine
from voicehost.phonetics import pronunciation_for, rhymes_with
from voicehost.preferences import Preferences

NAMES = ("Alice", "Maria", "Oscar", "Priya", "Tom", "Ben")
TABLES = {
    "mixed": ("answers-table", "british-room", "children-room") * 2,
    "american": ("answers-table",) * 6,
}
NON_RHYMES = 0.05
FEWEST_RHYMES = 5  # recorded for a card; with fewer, nearly everybody would match
TRIES = 2  # at saying a word, before a player spells it
GIVE_UP_AFTER = 40  # turns in one round


@dataclass(frozen=True)
class Take:
    """One utterance: a table recording, or with a `mix` its clean original in fresh noise."""

    file: str
    seat: int
    mix: int | None


class Recordings:
    def __init__(self, seats, half=None, room=None):
        """`seats` names the list from which each player's words come."""
        self._seats, self._room = seats, room
        self._rooms = {"table": rooms.shared_room(), "room": rooms.measured_room()}
        self.yes_no = defaultdict(list)
        for row in read_rows(bench.RECORDINGS, "yes-no-table"):
            self.yes_no[row.said].append(row.file)
        self._files = {name: defaultdict(list) for name in seats}
        cards = []
        for name, files in self._files.items():
            for row in read_rows(bench.RECORDINGS, name):
                if half in (None, half_of(row)):
                    files[row.said].append(row.file)
                    cards.append(DuckCard(row.card, pronunciation_for(row.card, (), "us")))
        self._words = sorted({word for files in self._files.values() for word in files})
        self.rhymes = {card: self._rhymes(card) for card in dict.fromkeys(cards)}
        self.cards = [
            card
            for card in cards
            if len(self.rhymes[card]) >= FEWEST_RHYMES
            and all(files.keys() & self.rhymes[card] for files in self._files.values())
        ]

    def _rhymes(self, card):
        rhyming = (w for w in self._words if rhymes_with(_usual(w), card.phones, "us"))
        return [word for word in rhyming if not moves.judged(word, card, "us").breach]

    def choose_words(self, card, rng):
        """Each round has its own favourites: the nth is chosen 1/n as often as the first."""
        rhymes = rng.permutation(self.rhymes[card]).tolist()
        chosen = []
        for name in self._seats:
            recorded = self._files[name]
            weights = np.array([(word in recorded) / (at + 1) for at, word in enumerate(rhymes)])
            if rng.random() < NON_RHYMES:
                chosen.append(str(rng.choice([word for word in recorded if word not in rhymes])))
            else:
                chosen.append(str(rng.choice(rhymes, p=weights / weights.sum())))
        return chosen

    def take(self, word, seat, used, rng):
        """No two utterances in a round are the same audio."""
        files = self._files[self._seats[seat]][word]
        fresh = [file for file in files if file not in used]
        file = str(rng.choice(fresh or files))
        used.add(file)
        return Take(file, seat, None if fresh and not self._room else int(rng.integers(2**31)))

    def audio(self, take):
        if take.mix is None:
            return read_audio(bench.RECORDINGS / take.file)
        voices, setting, name = take.file.split("/")
        clean = read_audio(bench.RECORDINGS / voices / "quiet" / name)
        room = self._room or self._rooms[setting]
        return room.mix(clean, take.seat, np.random.default_rng(take.mix))


def _usual(word):
    return pronunciation_for(word, (), "us")


class SimulatedRound:
    def __init__(self, recordings, hear, seed):
        self._recordings, self._hear = recordings, hear
        self._rng = np.random.default_rng(seed)
        self._card = recordings.cards[self._rng.integers(len(recordings.cards))]
        self._words = recordings.choose_words(self._card, self._rng)
        self._used, self._tries = set(), Counter()
        options = Options("duck", NAMES, NAMES[0], shuffle=False, seed=0)
        resources = Resources(all_games(), lambda _: [self._card], lambda _: (), 0)
        self._host = Host(options, resources, Preferences())
        self.transcript = [f"{self._card.word}: {' '.join(self._words)}"]

    def play(self):
        self._host.play()
        events, turns = self._typed("ready"), 0
        while turns < GIVE_UP_AFTER and not any(isinstance(e, RoundScored) for e in events):
            events = self._reply(events[-1])
            self.transcript += [event.text for event in events if isinstance(event, Say)]
            turns += 1
        return self._counts(turns - len(NAMES))

    def _typed(self, line):
        return self._host.hear(self._host.read(line))

    def _reply(self, listen):
        if listen.player is None:  # a word was taken for a command
            return self._typed({"paused": "carry on", "ready": "ready"}.get(listen.expects, "no"))
        seat = NAMES.index(listen.player)
        word = self._words[seat]
        if listen.expects != "answer":
            choice = self._truthful_choice(word)
            if choice not in ("yes", "no"):
                return self._typed(choice)  # there are no recordings of numbers
            file = str(self._rng.choice(self._recordings.yes_no[choice]))
            return self._spoken(choice, Take(file, seat, None))
        self._tries[seat] += 1
        asked = any(each.templates == ("{letters}",) for each in self._host.expectation.wanted)
        if asked or self._tries[seat] > TRIES:
            return self._typed(f"spelled {' '.join(word)}")
        return self._spoken(word, self._recordings.take(word, seat, self._used, self._rng))

    def _spoken(self, word, take):
        heard = self._hear(take, self._host.expectation)
        readings = ", ".join(f"{each.text} {each.probability:.3f}" for each in heard.readings)
        self.transcript.append(f"  ({word}) {heard.action}: {readings}")
        return self._host.hear(heard)

    def _truthful_choice(self, word):
        offered = self._host.saved.state["state"]["check"]["offered"]
        alike = [each for each in offered if self._sound(each) == self._sound(word)]
        if len(offered) == 1:
            return "yes" if alike else "no"
        if not alike:
            return "neither"
        return str(offered.index(word if word in alike else alike[0]) + 1)

    def _sound(self, word):
        return scoring.sound_of(moves.judged(word, self._card, "us"), "us")

    def _counts(self, questions):
        truth = moves.new_game(tuple(range(len(NAMES))), 0, self._card)
        for seat, word in enumerate(self._words):
            truth = moves.reveal(truth, seat, word)
        truth = moves.score_round(truth, self._card)
        due = [(each.points, each.letters) for each in truth.standings.values()]
        view = self._host.view()
        given = tuple(zip(*((seat.score, len(seat.penalty)) for seat in view.seats), strict=True))
        real = _pairs([NAMES[at] for at in group] for group in scoring.groups(truth, truth.scored))
        called = _pairs(group.players for group in view.groups)
        return Counter(
            rounds=1,
            right=given == tuple(zip(*due, strict=True)),
            questions=questions,
            unquestioned=questions == 0,
            over_one=questions > 1,
            false_match=bool(called - real),
            missed_match=bool(real - called),
            matching=sum(points > 0 for points, _ in due),
        )


def _pairs(groups):
    return {pair for group in groups for pair in combinations(group, 2)}


def report(total):
    rounds = total["rounds"]
    return "\n".join(
        [
            f"Rounds: {rounds}; words that match: {total['matching'] / rounds / len(NAMES):.0%}",
            f"Scored exactly right: {total['right'] / rounds:.1%}",
            f"Questions a round: {total['questions'] / rounds:.2f} "
            f"(none in {total['unquestioned'] / rounds:.0%} of rounds, "
            f"two or more in {total['over_one'] / rounds:.0%})",
            f"Rounds with a false match: {total['false_match'] / rounds:.1%}",
            f"Rounds with a missed match: {total['missed_match'] / rounds:.1%}",
        ]
    )


def hearing_with(listener, recordings):
    return lambda take, expectation: hear_clip(listener, recordings.audio(take), expectation)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--table", choices=TABLES, default="mixed")
    parser.add_argument("--half", type=int, choices=(0, 1), help="only these talkers")
    parser.add_argument("--tuning", type=Path, default=TUNING, help="such as one without them")
    parser.add_argument("--other-room", action="store_true", help="a harder room of our own")
    parser.add_argument("--show-wrong", action="store_true", help="print wrongly scored rounds")
    args = parser.parse_args()
    room, model = rooms.other_room() if args.other_room else None, bench.vosk_model()
    recordings = Recordings(TABLES[args.table], args.half, room)
    hear = hearing_with(Listener(VoskEngine(model), open_scorer(model, args.tuning)), recordings)
    total = Counter()
    for number in range(args.rounds):
        simulated = SimulatedRound(recordings, hear, (args.seed, number))
        counts = simulated.play()
        total.update(counts)
        if args.show_wrong and not counts["right"]:
            print(*simulated.transcript, "", sep="\n")
    print(report(total))


if __name__ == "__main__":
    main()
