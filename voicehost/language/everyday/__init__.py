"""Understanding lines that no template lists, by their likeness to labelled ones."""
