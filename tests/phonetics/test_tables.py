from hypothesis import given
from hypothesis import strategies as st

from voicehost.phonetics import tables

WORDS = st.text("ab", min_size=1, max_size=6)


@given(st.lists(WORDS, min_size=1), WORDS, st.integers(1, 12))
def test_every_line_with_a_prefix_is_found_wherever_the_index_falls(lines, prefix, block):
    table = tables.SortedLines("".join(f"{line}\n" for line in sorted(lines)), block)
    assert list(table.starting(prefix)) == sorted(it for it in lines if it.startswith(prefix))
