"""The commands that change how the host talks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicehost.dialogue.reply import Reply
from voicehost.language.heard import Intent
from voicehost.preferences import FASTEST, LOUDEST, QUIETEST, SLOWEST, Preferences

SPEEDS = (SLOWEST, 0.8, 1.0, 1.25, 1.5, 1.75, 2.0, FASTEST)
VOLUMES = (QUIETEST, 0.2, 0.33, 0.5, 0.7, LOUDEST)

_SWITCHES: dict[str, tuple[dict[str, Any], str]] = {
    "normal_speed": ({"speed": 1.0}, "Normal speed."),
    "brief": ({"brief": True}, "Brief announcements."),
    "full": ({"brief": False}, "Full announcements."),
    "phonetic_on": ({"phonetic_letters": True}, "I'll use the phonetic alphabet."),
    "phonetic_off": ({"phonetic_letters": False}, "I'll use plain letters."),
    "earcons_on": ({"earcons": True}, "Sounds on."),
    "earcons_off": ({"earcons": False}, "Sounds off."),
    "push_to_talk_on": ({"push_to_talk": True}, "Push to talk is on. Press Tab, then speak."),
    "push_to_talk_off": ({"push_to_talk": False}, "Push to talk is off."),
    "interruptions_on": ({"interruptions": True}, "You can talk over me."),
    "interruptions_off": ({"interruptions": False}, "I'll finish before I listen."),
}
_STEPS = {
    "faster": ("speed", SPEEDS, "Faster.", "That's my fastest."),
    "slower": ("speed", SPEEDS[::-1], "Slower.", "That's my slowest."),
    "louder": ("volume", VOLUMES, "Louder.", "That's my loudest. Try the speaker's own volume."),
    "quieter": ("volume", VOLUMES[::-1], "Quieter.", "That's my quietest."),
}


def adjusted(
    preferences: Preferences, intent: Intent, voices: Sequence[str], reply: Reply
) -> Preferences | None:
    """The preferences after this command, or None if it is about something else."""
    if intent.name in _SWITCHES:
        changes, confirmation = _SWITCHES[intent.name]
        reply.say(confirmation)
        return replace(preferences, **changes)
    if intent.name in _STEPS:
        return _stepped(preferences, intent.name, reply)
    if intent.name == "next_voice":
        return _with_next_voice(preferences, voices, reply)
    if intent.name == "teach_name":
        name, sound = intent["player"], intent["word"] or intent["text"]
        reply.say("From now on I'll say {name}.", name=name)
        return replace(preferences, name_sounds={**preferences.name_sounds, name: sound[:80]})
    return None


def _stepped(preferences: Preferences, command: str, reply: Reply) -> Preferences:
    setting, steps, moved, at_limit = _STEPS[command]
    direction = steps[-1] - steps[0]
    further = [step for step in steps if (step - getattr(preferences, setting)) * direction > 0]
    reply.say(moved if further else at_limit)
    changes: dict[str, Any] = {setting: further[0]} if further else {}
    return replace(preferences, **changes)


def _with_next_voice(preferences: Preferences, voices: Sequence[str], reply: Reply) -> Preferences:
    if len(voices) < 2:
        reply.say("I have no other voice here.")
        return preferences
    current = voices.index(preferences.voice) if preferences.voice in voices else 0
    following = (current + 1) % len(voices)
    reply.say("This is voice {number} of {count}.", number=following + 1, count=len(voices))
    return replace(preferences, voice=voices[following])
