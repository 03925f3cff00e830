from voicehost.app.audio.capture import TalkKey

__all__ = ["TalkKey"]
