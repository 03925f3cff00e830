"""The dialogue of Rhymes with Duck."""
