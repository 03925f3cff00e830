"""Whole games of random typed lines, checked from the events against rules written out afresh.

Each game also has a twin that is saved and resumed after every line, and must not differ.
"""

from random import Random

import pytest

from tests.dialogue.transcript import Twins, duck_cards

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
ASIDES = ("scores", "whose turn", "what's the card", "help", "host repeat", "flibber jabber wock")
# Each card's words: a slash joins those with one sound, and a star marks a void one.
RHYMES = {
    "toe": "no/know so/sew go tow* below* cat",
    "skate": "wait/weight eight/ate* great/grate sate* late debate*",
    "door": "score more four/for/fore or*/oar ignore* snore",
    "shop": "stop top hop* zop lollipop*",
}


def sounds(card):
    """Each word's sound, and whether it is void."""
    return {
        word.rstrip("*"): (group, word.endswith("*"))
        for group in RHYMES[card].split()
        for word in group.split("/")
    }


def duck_totals(before, card, words, allowed, chuck):
    scores, letters = map(dict, before)
    heard = {name: sounds(card).get(word) for name, word in words.items()}
    live = {n: s[0] for n, s in heard.items() if s and (not s[1] or s[0] in allowed)}
    for name in words:
        group = [other for other in live if live[other] == live.get(name)]
        if len(group) < 2:
            letters[name] = min(5, letters[name] + 1 + (name == chuck))
            continue
        bonus = len(group) - 1 if name == chuck else 2 * (chuck in group)
        scores[name] += (3 if len(group) == 2 else 1) + bonus
    return scores, letters


def duck_winners(scores, letters):
    if max(scores.values()) < 20 and max(letters.values()) < 5:
        return None
    left = {name: score for name, score in scores.items() if letters[name] < 5}
    return [name for name in left if left[name] == max(left.values())]


def interrupt(table, chance, card, words, allowed):
    """Perhaps correct a word, allow one or ask something, and perhaps undo it."""
    void = [sounds(card)[word] for word in words.values() if word]
    void = [sound for sound, is_void in void if is_void and sound not in allowed]
    roll, undone = chance.random(), chance.random() < 0.3
    if roll < 0.15 and words:
        name, word = chance.choice(list(words)), chance.choice(list(sounds(card)))
        if words[name] == word:
            return
        table.type(f"{name} said {word}")
        if not undone:
            del words[name]  # it is now the last word given
            words[name] = word
    elif roll < 0.3 and void:
        table.type("allow it")
        if not undone:
            allowed.add(void[-1])
    else:
        if roll < 0.4:
            table.type(chance.choice(ASIDES))
        return
    if undone:
        table.type("undo")


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game(seed):
    chance = Random(seed)
    names = NAMES[: chance.randint(4, 8)]
    first = chance.randrange(len(names))
    table = Twins(duck_cards(" ".join(RHYMES)), game="duck", players=names, first=names[first])
    totals = (dict.fromkeys(names, 0),) * 2
    for number in range(100):
        at = (first + number) % len(names)
        card, words, allowed = list(RHYMES)[number % len(RHYMES)], {}, set()
        assert (table.last("card")["text"], table.awaited) == (card, ("ready", None))
        table.type("ready")
        for name in names[at + 1 :] + names[: at + 1]:
            interrupt(table, chance, card, words, allowed)
            assert table.awaited == ("answer", name)
            word = words[name] = chance.choice([*sounds(card), ""])
            ways = (word, f"my word is {word}", "spelled " + " ".join(word.upper()))
            table.type(chance.choice(ways) if word else "no answer")
        for _ in range(3):
            interrupt(table, chance, card, words, allowed)
        totals = duck_totals(totals, card, words, allowed, names[at])
        assert (table.last("round")["scores"], table.last("round")["letters"]) == totals
        if (winners := duck_winners(*totals)) is not None:
            assert (table.last("game_over")["winners"], table.awaited[0]) == (winners, "yes-no")
            return
    pytest.fail("the game never ended")
