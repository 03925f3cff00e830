"""The only code that fetches from the network. What has arrived is kept, to carry on from."""

import os
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from voicehost import paths
from voicehost.models.catalogue import Asset, ModelError, Report

CONNECT_SECONDS = 4.0
STALL_SECONDS = 20.0
PAUSES = (1.0, 3.0)  # before each further try that follows one which brought nothing
LONGEST_PAUSE = 30.0  # however long a busy site asks for
LARGEST_BYTES = 500_000_000
SECONDS_BETWEEN_LINES = 8.0
MEGABYTE = 1_000_000


class _Interrupted(ModelError):
    """The site answered, but was busy or broke off: worth another try."""

    def __init__(self, cause: str, wait: float = 0.0) -> None:
        super().__init__(cause)
        self.wait = min(wait, LONGEST_PAUSE)


class _Corrupt(ModelError):
    pass


def offline() -> bool:
    return os.environ.get("VOICEHOST_OFFLINE", "") not in ("", "0")


def fetch(asset: Asset, folder: Path, title: str, report: Report) -> Path:
    """Download into `folder` from the first source that gives the right bytes."""
    if offline():
        raise ModelError("VOICEHOST_OFFLINE forbids downloads")
    mirror = os.environ.get("VOICEHOST_MIRROR", "").rstrip("/")
    part = paths.models() / f".{asset.name}.part"
    failures: list[ModelError] = []
    for source in (mirror,) if mirror else asset.sources:
        try:
            _complete(f"{source}/{asset.name}", asset, part, title, report)
        except (_Interrupted, _Corrupt) as telling:
            failures.insert(0, telling)
        except ModelError as refused:
            failures.append(refused)
        else:
            return part.replace(folder / asset.name)
    raise failures[0]


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def _complete(url: str, asset: Asset, part: Path, title: str, report: Report) -> None:
    furthest, setbacks, started_again = _size(part), 0, False
    while not asset.matches(part):
        try:
            resumed = _save(url, part, title, report)
        except _Interrupted as interruption:
            if _size(part) > furthest:
                furthest, setbacks = _size(part), 0
                continue
            if setbacks == len(PAUSES):
                raise
            time.sleep(max(PAUSES[setbacks], interruption.wait))
            setbacks += 1
        else:
            if not asset.matches(part):
                part.unlink()
                # The fault may lie in what was kept from before.
                if started_again or not resumed:
                    raise _Corrupt("the download was corrupt")
                furthest, started_again = 0, True


def _save(url: str, part: Path, title: str, report: Report) -> bool:
    """Bring the file to its end. True if that was done by adding to what was there."""
    import requests

    kept = _size(part)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={kept}-"} if kept else {})
    timeout = (CONNECT_SECONDS, STALL_SECONDS)
    try:
        response = requests.get(url, headers=headers, stream=True, timeout=timeout)
    except requests.exceptions.SSLError:
        raise ModelError("the site's certificate was refused, so check the date") from None
    except (requests.RequestException, ValueError):
        raise ModelError("the download site can't be reached") from None
    with response:
        status = response.status_code
        if kept and status == requests.codes.range_not_satisfiable:
            return True
        if not response.ok:
            cause = f"the download site answered with error {status}"
            if status != requests.codes.too_many_requests and status < 500:
                raise ModelError(cause)
            wait = response.headers.get("Retry-After", "")
            raise _Interrupted(cause, int(wait) if wait.isdecimal() else 0)
        if status != requests.codes.partial_content:
            kept = 0
        length = response.headers.get("Content-Length", "")
        total = kept + int(length) if length.isdecimal() else None
        with (
            closing(_Progress(title, kept, total, report)) as progress,
            part.open("ab" if kept else "wb") as file,
            suppress(requests.RequestException),
        ):
            for chunk in response.iter_content(1 << 16):
                file.write(chunk)
                progress.advance(len(chunk))
                if file.tell() > LARGEST_BYTES:
                    file.truncate(0)
                    raise ModelError("the download was far too large")
            if file.tell() >= (total or 0):
                return bool(kept)
    raise _Interrupted("the download was cut short")


class _Progress:
    """A few whole lines for the ear, and a bar as well on a terminal."""

    def __init__(self, title: str, done: int, total: int | None, report: Report) -> None:
        from tqdm import tqdm

        self._total, self._report = total, report
        self._done, self._told_tenths = done, 0
        self._told_at = time.monotonic()
        worth_telling = total is None or total >= MEGABYTE
        if worth_telling:
            size = f", {round(total / MEGABYTE)} megabytes" if total else ""
            report(f"Carrying on with {title}." if done else f"Downloading {title}{size}.")
        redraws = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._bar = tqdm(
            total=total,
            initial=done,
            unit="B",
            unit_scale=True,
            leave=False,
            disable=not (redraws and worth_telling),
        )

    def advance(self, count: int) -> None:
        self._done += count
        self._bar.update(count)
        tenths = 10 * self._done // self._total if self._total else 0
        if (
            self._told_tenths < tenths < 10
            and time.monotonic() - self._told_at >= SECONDS_BETWEEN_LINES
        ):
            self._bar.clear()
            self._report(f"{10 * tenths} percent.")
            self._told_tenths, self._told_at = tenths, time.monotonic()

    def close(self) -> None:
        self._bar.close()
