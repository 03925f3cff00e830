"""Until cli/hear.py uses table.rows_of."""

ROWS_ABOVE_HEADER = 50
