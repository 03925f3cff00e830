"""The errors that are a user's doing, as opposed to a bug of ours."""


class UserError(Exception):
    """Bad usage or an unusable file. The message is one plain sentence that names the cause."""


class IllegalMove(Exception):
    """The rules refuse a move, and the state stays as it was. The message can be read aloud."""
