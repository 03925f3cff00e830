"""Letter-to-sound accuracy, and the time and memory that words and decks take to load.

python -m benchmarks.words
"""

import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import psutil

from scripts.build_letter_model import dictionary_words
from voicehost import phonetics
from voicehost.games import folder, load_deck
from voicehost.phonetics.dictionary import look_up
from voicehost.phonetics.guessing import guess


def held_out_scores(every=1):
    """Percentages right, for the first guess at dictionary words that training left out."""
    tallies = defaultdict(Counter)
    for word in dictionary_words(held_out=True)[::every]:
        said, truths = guess(word)[0], look_up(word)
        key, counts = phonetics.sound_key(said, "us"), phonetics.syllable_counts(said)
        right = {
            "words": 1,
            "same sound": any(phonetics.sound_key(truth, "us") == key for truth in truths),
            "rhyme": any(phonetics.rhymes_with(said, truth, "us") for truth in truths),
            "syllables": any(counts & phonetics.syllable_counts(truth) for truth in truths),
        }
        tallies["all words"].update(right)
        if 1 in phonetics.syllable_counts(truths[0]):
            tallies["one syllable"].update(right)
    return {
        group: {
            name: count if name == "words" else round(100 * count / tally["words"], 1)
            for name, count in tally.items()
        }
        for group, tally in tallies.items()
    }


def cost(label, work):
    process = psutil.Process()
    memory, start = process.memory_info().rss, time.process_time()
    work()
    seconds, grown = time.process_time() - start, process.memory_info().rss - memory
    print(f"{label}: {seconds * 1000:.0f} ms of CPU, {grown / 2**20:+.0f} MB")


def main():
    cost("Built-in Duck deck", lambda: load_deck("duck", None))
    cost("First card's rhymes", lambda: phonetics.all_rhymes(("D", "AH1", "K"), "us"))
    cost("First invented word", lambda: phonetics.pronunciations("blape"))
    cards = load_deck("duck", None)
    cost(
        f"Rhymes for all {len(cards)} cards",
        lambda: [len(phonetics.all_rhymes(card.phones, "us")) for card in cards],
    )
    cost("4,000 common words", lambda: phonetics.common_words(4000))
    with tempfile.TemporaryDirectory() as scratch:
        for game in ("duck", "qwordie"):
            header, rows = (folder(game) / "cards.csv").read_text("utf-8").split("\n", 1)
            for times in (1, 10):
                path = Path(scratch, "deck.csv")
                path.write_text(f"{header}\n{rows * times}", "utf-8")
                cost(f"{game} deck x {times}", lambda game=game, path=path: load_deck(game, path))
    for group, scores in held_out_scores().items():
        print(f"Letter-to-sound, {group}: {scores}")


if __name__ == "__main__":
    main()
