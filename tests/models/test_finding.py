import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.models.site import CONFIG, STOCK, VOSK_FILES, VOSK_NAME, WEIGHTS, write_files
from voicehost.models import download, find_voice, find_vosk, finding


def visible(folder):
    return sorted(path.name for path in folder.iterdir() if path.name[0] != ".")


def test_models_download_once(site, folder):
    said = []
    for _ in range(2):
        assert find_vosk(said.append) == folder / VOSK_NAME
        assert find_voice("", said.append) == folder / WEIGHTS
    assert said == [
        "Downloaded the hearing model.",
        "Downloading the voice Linda, 2 megabytes.",
        "Downloaded the voice Linda.",
    ]
    assert len(site.requests) == 3
    assert visible(folder) == [WEIGHTS, CONFIG, VOSK_NAME]
    assert (folder / VOSK_NAME / "am/final.mdl").read_bytes() == VOSK_FILES["am/final.mdl"]


def test_progress_is_whole_lines_and_a_bar_only_on_a_terminal(monkeypatch, capsys, folder):
    monkeypatch.setattr(download, "SECONDS_BETWEEN_LINES", 0)
    said = []
    find_voice("linda", said.append)
    assert said[1:-1] == [f"{percent} percent." for percent in range(10, 100, 10)]
    assert capsys.readouterr() == ("", "")

    (folder / WEIGHTS).unlink()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    find_voice("linda", said.append)
    assert "%|" in capsys.readouterr().err


@pytest.mark.parametrize("fault", ["missing", "cut", "corrupt"])
def test_the_second_source_makes_up_for_the_first(site, folder, fault):
    site.faults = {"first": fault}
    assert find_vosk(print) == folder / VOSK_NAME
    assert site.requests[0] == "first"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("missing", "the download site answered with error 404"),
        ("busy", "the download site answered with error 429"),
        ("cut", "the download was cut short"),
        ("corrupt", "the download was corrupt"),
    ],
)
def test_a_bad_download_is_explained_and_leaves_nothing(site, folder, fault, cause):
    site.faults = {"first": "missing", "second": fault}
    said = []
    assert find_vosk(said.append) is None
    assert said == [f"I couldn't download the hearing model: {cause}."]
    assert visible(folder) == []


def test_a_download_that_stalls_is_given_up(site, monkeypatch):
    monkeypatch.setattr(download, "STALL_SECONDS", 0.1)
    site.faults = {"first": "stalled", "second": "stalled"}
    said = []
    assert find_vosk(said.append) is None
    assert said[-1].startswith("I couldn't download the hearing model")


def test_an_unreachable_site_is_named(site):
    site.close()
    said = []
    assert find_voice("linda", said.append) is None
    assert said == ["I couldn't download the voice Linda: the download site can't be reached."]


def test_a_failure_locks_nothing_out(site):
    site.faults = {"first": "missing", "second": "missing"}
    assert find_vosk(print) is None
    site.faults = {}
    assert find_vosk(print)


def test_a_kiosk_fetches_its_models_when_the_network_comes(site, monkeypatch):
    site.faults = {"first": "missing", "second": "missing"}
    pauses, said, stop = [], [], threading.Event()
    monkeypatch.setattr(
        stop, "wait", lambda s: pauses.append(s) or (s > 30 and site.faults.clear())
    )
    finding.keep_trying("", said.append, stop)
    assert pauses == [15, 30, 60]
    assert [line.split(".")[0] for line in said] == [
        "Downloaded the hearing model",
        "Downloaded the voice Linda",
    ]


def test_a_busy_site_is_asked_again(site):
    site.faults = {"first": "busy at first"}
    assert find_vosk(print)
    assert site.requests == ["first"] * 3


def test_a_download_that_keeps_dropping_carries_on_from_where_it_was(site):
    site.faults = {"first": "flaky"}
    assert find_voice("linda", print).read_bytes() == STOCK[WEIGHTS]
    assert len(site.starts) > 5 and site.starts[1:] == sorted(set(site.starts))


@pytest.mark.parametrize(
    ("kept", "starts"),
    [(STOCK[WEIGHTS][:999], [999]), (b"x" * 999, [999, 0]), (b"x" * 3_000_000, [3_000_000, 0])],
    ids=["right", "wrong", "too long"],
)
def test_what_an_earlier_run_left_is_used_if_it_is_right(site, folder, kept, starts):
    write_files(folder, {f".{WEIGHTS}.part": kept})
    assert find_voice("linda", print).read_bytes() == STOCK[WEIGHTS]
    assert site.starts[1:] == starts
    assert not list(folder.glob("*.part"))


def test_nothing_is_fetched_when_forbidden(site, monkeypatch):
    assert find_vosk(print, download=False) is None
    monkeypatch.setenv("VOICEHOST_OFFLINE", "1")
    assert find_voice("linda", print) is None
    assert site.requests == []


def test_a_mirror_replaces_the_sources(site, monkeypatch):
    monkeypatch.setenv("VOICEHOST_MIRROR", f"{site.url}/mirror/")
    assert find_vosk(print)
    assert site.requests == ["mirror"]


def test_two_hosts_starting_together_share_one_download(site, folder):
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(find_voice, ["linda"] * 2, [print] * 2)) == {folder / WEIGHTS}
    assert len(site.requests) == 2  # the weights and their configuration


def test_models_cut_short_on_disk_are_fetched_again(folder):
    damaged = [find_vosk(print) / "graph/Gr.fst", find_voice("linda", print)]
    for file in damaged:
        os.truncate(file, 5)
    write_files(folder, {".partial/left by a power cut": b"x"})
    find_vosk(print)
    find_voice("en_US-ljspeech-medium", print)
    assert [file.read_bytes() for file in damaged] == [VOSK_FILES["graph/Gr.fst"], STOCK[WEIGHTS]]
    assert visible(folder) == [WEIGHTS, CONFIG, VOSK_NAME]


def test_a_models_folder_that_cannot_be_written_is_named(folder):
    folder.write_text("a file in the way")
    said = []
    assert find_vosk(said.append) is None
    assert f"can't be put in {folder}" in said[0]


@pytest.mark.parametrize("inner", ["", "vosk-model-unzipped"])
def test_a_named_folder_is_used_and_never_written_to(tmp_path, monkeypatch, site, inner):
    model = write_files(tmp_path / "named" / inner, VOSK_FILES)
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(tmp_path / "named"))
    assert find_vosk(print) == model
    assert (sorted(tmp_path.rglob("*")), site.requests) == (before, [])


@pytest.mark.parametrize(
    ("files", "flaw"),
    [
        ({}, "doesn't exist"),
        ({"holiday.jpg": b"x"}, "is not a whole Vosk model: it has no am/final.mdl"),
        ({**VOSK_FILES, "graph/Gr.fst": b""}, "is damaged: graph/Gr.fst is empty"),
        ({"am/final.mdl": b"x", "graph/HCLG.fst": b"x"}, "holds a large Vosk model"),
    ],
)
def test_a_wrong_folder_is_named_with_what_is_wrong(tmp_path, monkeypatch, files, flaw):
    named = write_files(tmp_path / "named", files)
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(named))
    said = []
    assert find_vosk(said.append) is None
    assert len(said) == 1
    assert said[0].startswith(f"VOICEHOST_VOSK_MODEL names {named}, which {flaw}")
