"""The systems that the accuracy benchmark compares."""

import json
from dataclasses import replace

import vosk

from benchmarks.marking import Outcome
from voicehost.audio.samples import HEARING_RATE
from voicehost.cli.hear import describe
from voicehost.games.lone_prompts import for_kind, heard_as
from voicehost.hearing import hear_clip, open_listener
from voicehost.language.parser import parse

_BLOCK = HEARING_RATE // 10


class Ours:
    """Exactly what `voicehost hear` does."""

    def __init__(self, vosk_model):
        self._listener = open_listener(vosk_model)

    def hear(self, sound, row):
        expectation = replace(for_kind(row.expect, row.card, row.tiles), speaker=row.talker)
        heard = hear_clip(self._listener, sound, expectation)
        self._listener.learn(row.talker)
        return Outcome(describe(heard)["heard"], heard.action)


class Stock:
    """Vosk as it comes: open vocabulary and its own endpointing. It never asks.

    Its text goes through our parser, so "see a tea" counts as a spelling and "the luck" as a word.
    """

    def __init__(self, vosk_model):
        vosk.SetLogLevel(-2)  # it is global, and the host's engine is in this process too
        self._recogniser = vosk.KaldiRecognizer(vosk.Model(str(vosk_model)), HEARING_RATE)
        self._texts = {}

    def hear(self, sound, row):
        expectation = for_kind(row.expect, row.card, row.tiles)
        if (
            row.file not in self._texts
        ):  # some lists share their sound, and it has no use for a card
            self._texts[row.file] = self._utterances(sound)
        for text in self._texts[row.file]:
            if meant := parse(text, expectation, typed=False):
                return Outcome(heard_as(meant), "accept")
        return Outcome("", "ignore")

    def _utterances(self, sound):
        results = [
            self._recogniser.Result()
            for at in range(0, len(sound), _BLOCK)
            if self._recogniser.AcceptWaveform(sound[at : at + _BLOCK].tobytes())
        ]
        results.append(self._recogniser.FinalResult())
        return [json.loads(result)["text"] for result in results]
