"""Taking the host's own voice out of what the microphone catches. See docs/listening.md."""

from voicehost.audio.echo.canceller import Canceller
from voicehost.audio.echo.recordings import cancelled, check_echo

__all__ = ["Canceller", "cancelled", "check_echo"]
