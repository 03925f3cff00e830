"""Understanding lines that no template lists, by their likeness to labelled ones."""

from voicehost.language.everyday.corpus import sentences

__all__ = ["sentences"]
