"""The loop to beat: Vosk as it comes, then the host's voice as it comes, rendered on demand.

It has the host's microphone and speaker, so the devices cost both the same, and it writes the
host's events, so that one harness can time both.
"""

import json
import sys
import time

import vosk

from voicehost.audio import HEARING_RATE, Microphone, Speaker

OWN_VOICE_SECONDS = 0.15


def emit(event, **fields):
    print(json.dumps({"event": event, **fields, "time": time.time()}), flush=True)


def main(model_folder, weights):
    from piper import PiperVoice  # after voicehost, which turns onnxruntime's telemetry off

    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(model_folder), HEARING_RATE)
    voice = PiperVoice.load(weights)
    list(voice.synthesize("The first sentence is always slow."))
    with Microphone() as microphone, Speaker() as speaker:
        emit("listen", expects="answer")
        while True:
            block = microphone.read(1)
            if block is None or not recogniser.AcceptWaveform(block.tobytes()):
                continue
            if text := json.loads(recogniser.Result())["text"]:
                emit("heard", text=text, ignored=False)
                for sentence in voice.synthesize(f"Ben, {text}."):
                    speaker.play(sentence.audio_int16_array, sentence.sample_rate)
                speaker.wait()
                time.sleep(OWN_VOICE_SECONDS)
                microphone.discard()
                emit("listen", expects="answer")


if __name__ == "__main__":
    main(*sys.argv[1:3])
