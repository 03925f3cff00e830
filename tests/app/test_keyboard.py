import os
import pty
import select
import termios

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.app.audio.capture import TalkKey
from voicehost.app.inbox import Inbox, Key, Typed
from voicehost.app.terminal.keyboard import Keyboard
from voicehost.app.terminal.line_editor import LONGEST_LINE, LineEditor


def edited(*bursts, keys=True):
    echo = []
    editor = LineEditor(echo.append, keys=keys)
    messages = [message for burst in bursts for message in editor.feed(burst)]
    return [message for message in messages if message is not Key.OTHER], "".join(echo)


def test_backspace_and_ctrl_u_edit_the_line_and_arrows_do_nothing():
    messages, _ = edited("wrong\x15lo\x7f", "\x1b[A", "uck\r", "\n")
    assert messages == [Typed("luck")]


def test_escape_and_tab_act_at_once_and_leave_the_line_alone():
    assert edited("lu", "\x1b", "\t", "ck\n")[0] == [Key.HUSH, Key.TALK, Typed("luck")]
    assert edited("take\tB\x1b\n", keys=False)[0] == [Typed("take B")]


def test_the_word_of_a_one_line_secret_is_not_echoed():
    assert edited("secret Ann lo\x7fuck\n") == ([Typed("secret Ann luck")], "secret \n")


@given(st.lists(st.text(max_size=20), max_size=6), st.booleans())
def test_any_keystrokes_give_bounded_printable_lines(bursts, keys):
    messages, _ = edited(*bursts, "x" * 1200, "\n", keys=keys)
    lines = [message.line for message in messages if isinstance(message, Typed)]
    assert lines
    assert all(line.isprintable() and len(line) <= LONGEST_LINE for line in lines)


@pytest.fixture
def terminal(monkeypatch):
    """The user's side of a terminal that is standard input."""
    user, program = pty.openpty()
    with os.fdopen(program) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        yield user
        os.close(user)


def screen(terminal):
    shown = b""
    while not shown.endswith(b"\n") and select.select([terminal], [], [], 30)[0]:
        shown += os.read(terminal, 100)
    return shown


def next_line(inbox):
    while (message := inbox.take(30)) is Key.OTHER:
        pass
    return message


@pytest.mark.parametrize("keys", [True, False])
def test_a_terminal_hides_a_secret_and_is_restored_even_after_an_error(terminal, keys):
    found, inbox = termios.tcgetattr(terminal), Inbox()
    with pytest.raises(RuntimeError), Keyboard(inbox, keys=keys) as keyboard:
        os.write(terminal, b"ready\n")
        assert (next_line(inbox), screen(terminal)) == (Typed("ready"), b"ready\r\n")
        keyboard.hide(True)
        os.write(terminal, b"luck\n")
        assert (next_line(inbox), screen(terminal)) == (Typed("luck"), b"\r\n")
        raise RuntimeError
    assert termios.tcgetattr(terminal) == found


def test_escape_on_a_terminal_needs_no_enter(terminal):
    inbox = Inbox()
    with Keyboard(inbox, keys=True) as keyboard:
        os.write(terminal, b"\x1b")
        assert inbox.take(30) is Key.HUSH
        assert keyboard.has_keys


def test_with_no_standard_input_it_ends_at_once(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    inbox = Inbox()
    with Keyboard(inbox, keys=True) as keyboard:
        assert inbox.take(30) is Key.END_OF_INPUT
        assert not keyboard.has_keys


def is_on_after(presses, moment):
    now = [0.0]
    key = TalkKey(lambda: now[0])
    for now[0] in presses:
        key.press()
    now[0] = moment
    return key.on


def test_the_talk_key_may_be_tapped_or_held():
    held = [0, 0.5, 0.55, 0.6, 0.65]
    assert is_on_after([0], 5)
    assert not is_on_after([0, 2], 2.1)
    assert is_on_after(held, 0.7)
    assert not is_on_after(held, 1.0)
    assert is_on_after([*held, 3], 4)
