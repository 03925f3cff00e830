"""Computer players play Qwordie: does every game end, and how long do a card and a game take?

python -m benchmarks.qwordie_games            1,000 games with the built-in tin
python -m benchmarks.qwordie_games --tins     the same games with each candidate tin
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import mean, median, quantiles
from string import ascii_uppercase

from voicehost.games import load_deck
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.computer import computer_move
from voicehost.games.qwordie.rules.dealing import new_game, open_card
from voicehost.games.qwordie.rules.state import (
    FEWEST_SEATS,
    GOALS,
    MOST_SEATS,
    Closed,
    Passed,
    Strength,
)
from voicehost.games.qwordie.rules.tiles import BLANK, STEAL, TIN, can_spell, tile_spelling
from voicehost.players import Roster

MOST_TURNS = 2000  # a game still going after this many counts as one that never ends
SEAT_COUNTS = range(FEWEST_SEATS, MOST_SEATS + 1)
STRENGTHS: tuple[Strength, ...] = ("easy", "hard")
CANDIDATES = (  # the mix of letters, how many, BLANKs, STEALs
    ("flattened", 100, 4, 4),
    ("flattened", 140, 8, 6),
    ("flattened", 170, 10, 6),
    ("flattened", 200, 12, 8),
    ("as in the answers", 170, 10, 6),
    ("even", 170, 10, 6),
)


@dataclass(frozen=True)
class Played:
    seats: int
    length: str
    ended: bool
    turns: int
    card_turns: tuple[int, ...]
    tin_emptied: bool
    stuck: bool  # ended by a round of passes, short of the line
    won_by: tuple[str, ...]  # strengths


def play(number: int, deck: Sequence[QwordieCard], tin: str) -> Played:
    """Games cycle through every seat count and length, with the two strengths alternating."""
    count = SEAT_COUNTS[number % len(SEAT_COUNTS)]
    length = list(GOALS)[number % len(GOALS)]
    chance = random.Random(number)
    roster = Roster.of((), [f"Bot {at}" for at in range(count)])
    strengths = tuple(STRENGTHS[(at + number) % 2] for at in range(count))
    first = chance.randrange(count)
    game = new_game(roster, first=first, goal=GOALS[length], virtual=True, seed=number, tin=tin)
    game = game.changed(strengths=strengths)
    cards = cycle(chance.sample(deck, len(deck)))
    card_turns, opened, happened = [], 0, None
    while not game.over and game.turns_played < MOST_TURNS:
        if game.card is None:
            game, opened = open_card(game, next(cards)), game.turns_played
        game, happened = computer_move(game)
        if isinstance(happened, Closed):
            card_turns.append(game.turns_played - opened)
    return Played(
        count,
        length,
        game.over,
        game.turns_played,
        tuple(card_turns),
        tin_emptied=not game.board.tin,
        stuck=isinstance(happened, Passed),
        won_by=tuple(strengths[who] for who in game.board.winners),
    )


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))


def median_and_tail(values: Sequence[int]) -> str:
    if len(values) < 2:
        return "too few"
    return f"{median(values):.0f} ({quantiles(values, n=10)[-1]:.0f})"


def card_turns(games: Sequence[Played]) -> list[int]:
    return [turns for game in games for turns in game.card_turns]


def shortages(games: Sequence[Played]) -> tuple[str, str]:
    return f"{mean(g.tin_emptied for g in games):.1%}", f"{mean(g.stuck for g in games):.1%}"


def report_games(games: Sequence[Played]) -> None:
    print("Turns: median (90th percentile).")
    lengths = [f"A game, {length}" for length in GOALS]
    print_heading("Seats", "A card", *lengths, "Tin emptied", "Stuck")
    for count in sorted({game.seats for game in games}):
        these = [game for game in games if game.seats == count]
        by_length = [[game.turns for game in these if game.length == each] for each in GOALS]
        print_row(count, *map(median_and_tail, [card_turns(these), *by_length]), *shortages(these))
    duels = [game.won_by == ("hard",) for game in games if game.seats == 2]
    print(f"\nHard beat easy in {sum(duels)} of {len(duels)} two-seat games.")


def apportioned(weights: Counter[str], letters: int, blanks: int, steals: int) -> str:
    """A tin with one of every letter, and the rest shared out by Sainte-Laguë's rule."""
    counts = Counter(ascii_uppercase)
    while counts.total() < letters:
        counts[max(ascii_uppercase, key=lambda tile: weights[tile] / (counts[tile] + 0.5))] += 1
    return "".join(sorted(counts.elements())) + BLANK * blanks + STEAL * steals


def candidate_tins(deck: Sequence[QwordieCard]) -> dict[str, str]:
    """Each card weighs the same, and within it the short answers most, as players go for them."""
    weights: Counter[str] = Counter()
    for card in deck:
        words = [tile_spelling(answer) for answer in card.accepted]
        total = sum(len(word) ** -3 for word in words)
        for word in words:
            for letter in word:
                weights[letter] += len(word) ** -3 / total
    flattened = Counter({letter: weight**0.75 for letter, weight in weights.items()})
    mixes = {"as in the answers": weights, "flattened": flattened, "even": Counter(ascii_uppercase)}
    return {
        f"{letters} letters, {mix}; {blanks} BLANK, {steals} STEAL": apportioned(
            mixes[mix], letters, blanks, steals
        )
        for mix, letters, blanks, steals in CANDIDATES
    }


def report_tins(deck: Sequence[QwordieCard], count: int) -> None:
    print_heading("Tin", "Mean turns a card", "Mean turns a game", "Tin emptied", "Stuck")
    candidates = candidate_tins(deck)
    if not any(Counter(tin) == Counter(TIN) for tin in candidates.values()):
        candidates[""] = TIN
    for name, tin in candidates.items():
        name += " (built in)" * (Counter(tin) == Counter(TIN))
        games = [play(number, deck, tin) for number in range(count)]
        per_card, per_game = mean(card_turns(games)), mean(game.turns for game in games)
        print_row(name, f"{per_card:.1f}", f"{per_game:.0f}", *shortages(games))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--tins", action="store_true", help="compare candidate tins")
    parser.add_argument("--kids", action="store_true", help="play the children's cards")
    args = parser.parse_args()
    deck = [card for card in load_deck("qwordie", None) if (card.level == "kids") == args.kids]
    if args.tins:
        report_tins(deck, args.games)
        return 0
    games = [play(number, deck, TIN) for number in range(args.games)]
    report_games(games)
    answers = [answer for card in deck for answer in card.accepted]
    spellable = sum(can_spell(answer, TIN.replace(BLANK, "")) for answer in answers)
    print(f"With no BLANK, the tin spells {spellable} of {len(answers)} answers.")
    ended, longest = sum(game.ended for game in games), max(game.turns for game in games)
    print(f"{ended} of {len(games)} games ended; the longest took {longest} turns.")
    return 0 if ended == len(games) else 1


if __name__ == "__main__":
    sys.exit(main())
