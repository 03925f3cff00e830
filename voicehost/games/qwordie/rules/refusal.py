"""An illegal move whose reason names players and tiles."""

from voicehost.errors import IllegalMove
from voicehost.speech import Sayable, line, plain


class Refused(IllegalMove):
    """Keeps the reason in parts, so that the tile A is not read as the article."""

    def __init__(self, template: str, /, **values: Sayable) -> None:
        self.line = line(template, **values)
        super().__init__(plain(self.line))
