"""The former name of `sentence`, until nothing imports it."""

from voicehost.language.sentence import Fill
from voicehost.language.sentence import Sentence as Utterance

__all__ = ["Fill", "Utterance"]
