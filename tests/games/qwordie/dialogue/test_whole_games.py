"""Whole games of random typed lines, checked from the events against rules written out afresh.

Each game also has a twin that is saved and resumed after every line, and must not differ.
"""

from collections import Counter
from random import Random

import pytest

from tests.dialogue.transcript import Twins
from voicehost.games.qwordie.rules.card import QwordieCard

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo")
ASIDES = ("scores", "whose turn", "what's the card", "help", "host repeat", "flibber jabber wock")
ANSWERS = ("ten", "tea", "sea", "one", "oil", "an", "in", "to", "no", "so", "it", "rat")


def named(events, name):
    return [event for event in events if event["event"] == name]


class Tiles:
    """The board that the rules lead to, from the deal on."""

    def __init__(self, dealt, goal):
        self.names, self.goal = list(dealt["hands"]), goal
        self.table, self.tin, self.stacks = Counter(dealt["table"]), dealt["tin"], dealt["stacks"]
        self.hands = {name: Counter(hand) for name, hand in dealt["hands"].items()}
        self.turn, self.taken, self.dry_passes = self.names[0], False, 0

    def check(self, shown):
        assert (Counter(shown["table"]), shown["tin"]) == (self.table, self.tin)
        assert {name: Counter(hand) for name, hand in shown["hands"].items()} == self.hands
        assert shown["stacks"] == self.stacks

    @property
    def others(self):
        at = self.names.index(self.turn)
        return self.names[at + 1 :] + self.names[:at]

    @property
    def winners(self):
        tallest = max(self.stacks.values())
        over = tallest >= self.goal or self.dry_passes == len(self.names)
        return [name for name in self.names if over and self.stacks[name] == tallest]

    def take(self, tile):
        if not self.taken and self.table[tile]:
            self.table[tile] -= 1
            self.hands[self.turn][tile] += 1
            self.taken = True

    def draw(self, shown):
        if self.taken or not self.tin:
            return
        kept = Counter(shown["hands"][self.turn]) - self.hands[self.turn]
        laid = Counter(shown["table"]) - self.table
        assert (kept.total(), laid.total()) == (1, min(1, self.tin - 1))
        self.hands[self.turn] += kept
        self.table += laid
        self.tin, self.taken = max(0, self.tin - 2), True

    def steal(self, tile, victim):
        if self.hands[self.turn]["*"] and victim != self.turn and self.hands[victim][tile]:
            self.hands[self.turn]["*"] -= 1
            self.hands[victim][tile] -= 1
            self.hands[self.turn][tile] += 1
            self.dry_passes = 0

    def end_turn(self):
        left = self.tin or self.table.total()
        if self.taken or not left:
            self.dry_passes = 0 if left else self.dry_passes + 1
            self.turn, self.taken = self.others[0], False

    def spent_on(self, word):
        letters, hand = Counter(word.upper()), self.hands[self.turn]
        blanks = (letters - hand).total()
        return (letters & hand) + Counter("?" * blanks) if blanks <= hand["?"] else None

    def declare(self, word, right):
        self.hands[self.turn] -= self.spent_on(word)
        takers = [self.turn] if right else self.others
        extra = min(self.tin, -len(word) % len(takers))
        self.tin -= extra
        gains = Counter(takers[at % len(takers)] for at in range(len(word) + extra))
        self.stacks = {name: stack + gains[name] for name, stack in self.stacks.items()}
        self.turn, self.taken, self.dry_passes = self.others[0], False, 0


def declare(table, tiles, chance):
    held = "".join(tile for tile in tiles.hands[tiles.turn].elements() if tile.isalpha())
    word = chance.choice([*ANSWERS, *["".join(chance.sample(held, min(4, len(held)))).lower()] * 3])
    table.type("spell " + " ".join(word.upper() or "Z"))
    if not word or tiles.spent_on(word) is None:
        table.type("cancel")
        return
    assert table.awaited == ("yes-no", tiles.turn)
    if chance.random() < 0.2:
        table.type(chance.choice((*ASIDES, "banana")))
    if chance.random() < 0.2:
        table.type("no")
        return
    [verdict] = named(table.type("yes"), "verdict")
    assert (verdict["player"], verdict["word"]) == (tiles.turn, word)
    assert verdict["correct"] == (word in ANSWERS)
    allowed = not verdict["correct"] and chance.random() < 0.3
    if allowed:
        table.type("allow it")
    tiles.declare(word, verdict["correct"] or allowed)


def play_qwordie(seed, goal=11):
    chance = Random(seed)
    names, card = NAMES[: chance.randint(2, 6)], QwordieCard("A short word?", ANSWERS)
    table = Twins([card], game="qwordie", players=names, first="Ann", seed=seed, win_at=goal)
    tiles = Tiles(table.last("tiles"), goal)
    assert "".join(tiles.table).isalpha()
    assert (tiles.table.total(), {hand.total() for hand in tiles.hands.values()}) == (15, {5})
    while not tiles.winners:
        assert table.awaited == ("turn", tiles.turn)
        move, victim = chance.choice("ttddpppsww"), chance.choice(names)
        tile = chance.choice([*(tiles.hands[victim] if move == "s" else tiles.table), "Q"])
        said = {"?": "blank", "*": "steal"}.get(tile, tile)
        if move == "t":
            table.type(f"take {said}")
            tiles.take(tile)
        elif move == "d":
            table.type("tin")
            tiles.draw(table.last("tiles"))
        elif move == "s":
            table.type(f"steal {said} from {victim}")
            tiles.steal(tile, victim)
        elif move == "p":
            table.type("pass")
            tiles.end_turn()
        else:
            declare(table, tiles, chance)
        tiles.check(table.last("tiles"))
    assert table.last("game_over")["winners"] == tiles.winners


@pytest.mark.parametrize("seed", (1, 2))
def test_qwordie_moves_its_tiles_by_the_rules_through_refusals_and_resumes(seed):
    play_qwordie(seed)
