"""What a prompt expects to hear: the whole of what dialogue tells hearing."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from voicehost.phonetics import Accent, Phones


@dataclass(frozen=True)
class Phrasing:
    """The ways of saying one thing. `templates.py` describes the template syntax."""

    intent: str
    templates: tuple[str, ...]
    costly: bool = False  # acting on a mishearing spends something, so hearing must be surer
    kin: str = ""  # another intent that the same words may as well be taken for


def phrasing(intent: str, *templates: str, costly: bool = False, kin: str = "") -> Phrasing:
    return Phrasing(intent, templates, costly, kin)


@dataclass(frozen=True)
class Expectation:
    kind: str  # the `expects` of the listen event
    wanted: tuple[Phrasing, ...]  # replies to the prompt, which the recogniser favours
    commands: tuple[Phrasing, ...] = ()  # understood too, but far less likely
    players: tuple[str, ...] = ()  # fill {player}, in seat order
    name_sounds: tuple[tuple[str, str], ...] = ()  # taught pronunciations: name, words like it
    speaker: str | None = None  # who is expected to talk
    card: str = ""  # the word whose rhymes are likely in {word}
    card_phones: Phones = ()
    accent: Accent = "us"
    likely_words: tuple[str, ...] = ()  # also likely in {word}: already revealed, or just offered
    hand: str = ""  # the speller's tiles (? is any letter), which make {letters} likelier
    on_offer: str = ""  # the tiles that are likely in {tile}
    amid_chatter: bool = False  # most speech now is not meant for the host
    known_names: tuple[str, ...] = ()  # names that this host has met, which are likely in {name}
    corpora: tuple[Path, ...] = ()  # the game's own labelled lines, besides the shared ones
    about: str = ""  # which question this is, where its kind is too broad: "quit", "read-back"

    def __hash__(self) -> int:
        """Many caches have it as their key, so its hundred phrasings are only counted."""
        return hash((self.kind, self.about, self.card, self.hand, len(self.commands)))

    def kin_of(self, intent: str) -> str:
        return self._kin.get(intent, intent)

    @cached_property
    def _kin(self) -> dict[str, str]:
        return {it.intent: it.kin for it in self.wanted + self.commands if it.kin}

    @cached_property
    def in_general(self) -> "Expectation":
        """The same for every card, hand and table: a key for what is made once for a prompt."""
        return Expectation(
            self.kind,
            self.wanted,
            self.commands,
            players=("Ann", "Ben") if self.players else (),
            amid_chatter=self.amid_chatter,
            corpora=self.corpora,
            about=self.about,
        )
