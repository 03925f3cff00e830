from voicehost.decks.format import DeckFormat, text_in

COLUMNS = ("clue", "opposite")

FORMAT = DeckFormat(
    title="Opposites",
    columns=COLUMNS,
    required=COLUMNS,
    free_text=(),
    card=lambda cells: tuple(text_in(cells, column, 40) for column in COLUMNS),
    advice=lambda card, checks: ["it is its own opposite"] if card[0] == card[1] else [],
    identities=lambda card: [card[0]],
)
