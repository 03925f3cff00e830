"""The rules of Rhymes with Duck."""
