"""Loading a Vosk model with our own settings, without writing to its folder."""

import os
import shutil
import struct
import sys
import tempfile
from pathlib import Path
from typing import Any

import vosk

from voicehost.errors import UserError

# A later line of a configuration overrides an earlier one. The model's own lattice beam of 2 hides
# the runner-up, and its random dither would make one recording give different results.
_OVERRIDES = {
    "conf/model.conf": ("--beam=13", "--lattice-beam=7.5", "--max-active=1200"),
    "conf/mfcc.conf": ("--dither=0",),
}
_LEXICON, _LANGUAGE_MODEL = "graph/HCLr.fst", "graph/Gr.fst"
_WHOLE_LEXICON = 22_416_994  # bytes, in the usual model
_HAS_SYMBOLS = 3  # an FST's flags, when it names its inputs and its outputs
_LENGTH = struct.Struct("<i")
_ADDRESS_SPACE = 1_800_000_000  # bytes. With less, Vosk tries for ever to reserve what it wants


class TooLittleMemory(UserError):
    pass


def load_model(folder: Path) -> Any:
    """Vosk opens a damaged model gladly, and then crashes on it, so it is checked first."""
    if sys.platform == "linux":
        import resource

        if 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] < _ADDRESS_SPACE:
            raise TooLittleMemory(
                "Vosk needs 2 GB of address space, and this process is limited to less: "
                "raise ulimit -v."
            )
    vosk.SetLogLevel(-2)
    try:
        _check(folder)
        try:
            with tempfile.TemporaryDirectory(prefix="voicehost-", dir=_plain_folder()) as view:
                _lay_out(folder, Path(view))
                return vosk.Model(view)
        except OSError:  # no room for temporary files; the model's own settings hear nearly as well
            return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises nothing more specific
        raise UserError(f"The Vosk model in {folder} is damaged, or is not a model.") from error


def _plain_folder() -> str | None:
    """On Windows, Vosk can't open a path outside ASCII, such as one under Zoë's own folder."""
    return None if tempfile.gettempdir().isascii() else os.environ.get("PUBLIC")


def _check(folder: Path) -> None:
    with (folder / "am" / "final.mdl").open("rb") as network:
        if b"input-node name=ivector" in network.read(2**20):
            (folder / "ivector" / "final.ie").stat()
    if (lexicon := folder / _LEXICON).exists():
        (folder / _LANGUAGE_MODEL).stat()
        if lexicon.stat().st_size != _WHOLE_LEXICON:
            _read_to_the_end(lexicon.read_bytes())
    else:
        (folder / "graph" / "HCLG.fst").stat()


def _read_to_the_end(fst: bytes) -> None:
    """Step through a look-ahead FST by the counts in it, which fails if it is cut short."""
    at = fst.index(b"const") + 41
    states, arcs = struct.unpack_from("<qq", fst, at)
    at += 16 + 20 * states + 16 * arcs + 3  # three flags say which additions follow
    _, relabelled = struct.unpack_from("<??", fst, at)
    at += 2
    if relabelled:
        at += 8 + 8 * struct.unpack_from("<q", fst, at)[0]
    at += 12
    for _ in range(states):
        at += 12 + 8 * struct.unpack_from("<q", fst, at)[0]
    if at > len(fst):
        raise EOFError


def _lay_out(folder: Path, view: Path) -> None:
    (view / "conf").mkdir()
    for name, lines in _OVERRIDES.items():
        own = (folder / name).read_text(encoding="utf-8", errors="replace")
        (view / name).write_text("\n".join([own, *lines, ""]), encoding="utf-8")
    # Without graph/phones, Vosk spends no time finding when each word was said.
    for pattern in ("am/*", "graph/*.*", "ivector/*"):
        for file in folder.resolve().glob(pattern):
            link = view / file.parent.name / file.name
            link.parent.mkdir(exist_ok=True)
            if link == view / _LANGUAGE_MODEL and (words := _words_alone(file.read_bytes())):
                link.write_bytes(words)
                continue
            try:
                link.symlink_to(file)
            except OSError:  # Windows lets few users make links
                shutil.copyfile(file, link)


def _words_alone(fst: bytes) -> bytes | None:
    """An empty FST with this one's word list. Each prompt brings its own language model."""
    at = fst.index(b"standard") + len("standard")
    if struct.unpack_from("<4xi", fst, at)[0] != _HAS_SYMBOLS:
        return None
    first = at + 40
    opening = fst[first : first + 24 + struct.unpack_from("<4xi", fst, first)[0]]
    second = fst.find(opening, first + 1)  # the same list is there twice
    if second < 0:
        return None
    if len(fst) < 2 * second - first:
        raise EOFError
    header = (
        fst[:4] + b"\6\0\0\0vector\10\0\0\0standard" + struct.pack("<iiQqqq", 2, 2, 3, -1, 0, 0)
    )
    return header + opening + _in_order_of_number(fst[first + len(opening) : second])


def _in_order_of_number(words: bytes) -> bytes:
    """Each entry is a length, a word and its number. In any other order they take 10 MB more."""
    entries, at = [], 0
    while at < len(words):
        entries.append(words[at : (at := at + 12 + _LENGTH.unpack_from(words, at)[0])])
    return b"".join(sorted(entries, key=lambda entry: entry[:-9:-1]))
