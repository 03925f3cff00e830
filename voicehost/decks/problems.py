"""What can be wrong with a deck. No error quotes a cell: any cell might be a hidden answer."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Problem:
    row: int  # as a spreadsheet numbers it; 0 for the file as a whole
    cause: str  # a clause, with no capital or full stop

    def sentence(self, deck: object) -> str:
        return f"{deck}, row {self.row}: {self.cause}." if self.row else f"{deck}: {self.cause}."


class Unreadable(Exception):
    """A row can't be made into a card, or the file can't be made into rows."""

    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(cause)
        self.problem = Problem(row, cause)
