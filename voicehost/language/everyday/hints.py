"""What to say to a line that was for the host but wasn't understood."""

from voicehost.language.everyday.corpus import SLOT, slot_name, template_slot, with_samples
from voicehost.language.everyday.meaning import LIKELY, RELATED, Meaning, Purpose
from voicehost.language.expectation import Expectation

_SLOTS = {
    "word": "the word",
    "player": "the name",
    "name": "the name",
    "names": "the names",
    "letters": "the letters",
    "number": "the number",
}


def hint(meaning: Meaning, expectation: Expectation) -> str:
    """Empty if nothing shows that the line was for the host."""
    # Hearing has turned down any request that only the classifier found.
    unsupported = meaning.match and not meaning.literals
    if unsupported or not (meaning.for_host or _looks_meant(meaning, expectation)):
        return ""
    if meaning.match and not meaning.match.intent["word"]:  # which could be any of the words
        return f"If you meant {meaning.line}, say just that."
    if meaning.purpose is Purpose.INCOMPLETE:
        labels = meaning.line.split(" | ")
        label = next(each for each in labels if with_samples(each, expectation))
        steps = [_SLOTS.get(_plain(it), "the letter") if "{" in it else it for it in _parts(label)]
        return f"Say {', then '.join(steps)}."
    if meaning.purpose is Purpose.UNTIMELY and meaning.score >= LIKELY:
        return "" if expectation.amid_chatter else "I can't do that just now."
    return "I didn't follow that. Say help for what you can say." if meaning.for_host else ""


def _looks_meant(meaning: Meaning, expectation: Expectation) -> bool:
    slight = meaning.mass < 1.2 or meaning.literals < 2
    overheard = expectation.amid_chatter and (meaning.foreign or slight)
    wild = meaning.foreign and meaning.mass < 2
    return meaning.sure or (meaning.score >= RELATED and not (wild or overheard))


def _parts(label: str) -> list[str]:
    """The slots of a label, and the words between them."""
    marked = SLOT.sub(r"|{\1}|", label.replace("}'s", "}"))
    return [part.strip() for part in marked.split("|") if part.strip()]


def _plain(slot: str) -> str:
    return slot_name(template_slot(slot))
