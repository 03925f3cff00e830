"""`voicehost models`, as a user types it."""

import os
import shutil

import pytest

from tests.models.site import CONFIG, STOCK, VOSK_FILES, VOSK_NAME, WEIGHTS, write_files, zipped
from voicehost.cli import main
from voicehost.models import find_voice, find_vosk, importing

VOICE_FILES = {name: STOCK[name] for name in (WEIGHTS, CONFIG)}


@pytest.fixture
def models(capsys):
    def run(*arguments):
        status = main(["models", *map(str, arguments), "--silent"])
        return status, "".join(capsys.readouterr())

    return run


def installed():
    return [bool(find_vosk(print, download=False)), bool(find_voice("", print, download=False))]


def test_list_download_and_verify(models, site):
    assert "The hearing model isn't installed. Run voicehost models download" in models()[1]
    assert models("verify")[0] == 1
    assert site.requests == []
    assert models("download")[0] == 0
    assert "Linda (an American woman) is ready." in models("list")[1]
    assert models("verify")[0] == 0
    assert models("download") == (
        0,
        "Already have the hearing model.\nAlready have the voice Linda.\n",
    )
    assert len(site.requests) == 3


@pytest.mark.parametrize("name", [WEIGHTS, f"{VOSK_NAME}/am/final.mdl"])
def test_verify_finds_one_changed_byte_and_download_mends_it(models, folder, name):
    models("download")
    (folder / name).write_bytes(b"!" + (folder / name).read_bytes()[1:])
    status, printed = models("verify")
    assert (status, "is damaged" in printed) == (1, True)
    models("download")
    assert models("verify")[0] == 0


def test_a_failed_download_says_what_else_to_do(models, site):
    site.faults = {"first": "cut", "second": "cut"}
    find_vosk(print)
    status, printed = models("download", "hearing")
    assert (status, "voicehost models import" in printed) == (1, True)
    site.faults = {}
    assert models("download", "hearing")[0] == 0


def test_download_is_not_fooled_by_a_wrong_named_folder(models, monkeypatch, site):
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", "no such folder")
    for _ in range(2):
        assert models("download", "hearing")[0] == 0
    assert len(site.requests) == 1


def test_an_unknown_name_lists_the_known_ones(models):
    assert models("download", "siri") == (
        2,
        "There is no model called siri: choose from hearing, linda, john, cori.\n",
    )


def test_import_searches_a_usb_stick_and_leaves_it_alone(models, tmp_path, monkeypatch, site):
    stick = tmp_path / "media" / "pi" / "MY STICK"
    write_files(stick, {"taxes.zip": b"private", f"{VOSK_NAME}.zip": STOCK[f"{VOSK_NAME}.zip"]})
    write_files(stick / "games" / "models", VOICE_FILES)
    before = sorted(stick.rglob("*"))
    monkeypatch.setattr(importing, "MOUNT_FOLDERS", [tmp_path / "media"])
    assert models("import")[0] == 0
    assert installed() == [True, True]
    assert (sorted(stick.rglob("*")), site.requests) == (before, [])


def test_import_takes_a_zip_of_another_computers_models_folder(models, tmp_path):
    files = VOICE_FILES | {f"{VOSK_NAME}/{name}": data for name, data in VOSK_FILES.items()}
    (tmp_path / "copy.zip").write_bytes(zipped({f"models/{n}": d for n, d in files.items()}))
    assert models("import", tmp_path / "copy.zip")[0] == 0
    assert installed() == [True, True]


def test_the_model_imported_last_is_the_one_used(models, tmp_path, folder):
    models("download")
    assert models("import", write_files(tmp_path / "british", VOSK_FILES))[0] == 0
    assert find_vosk(print) == folder / "vosk-model-imported"


def test_importing_the_models_folder_into_itself_loses_nothing(models, folder):
    models("download")
    assert models("import", folder)[0] == 0
    assert models("verify")[0] == 0
    assert installed() == [True, True]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "doesn't exist"),
        ({"notes.txt": b"x"}, "There is no Vosk model"),
        ({WEIGHTS: STOCK[WEIGHTS]}, f"{CONFIG} should be beside it"),
        ({**VOICE_FILES, WEIGHTS: b"half"}, "fails its hash check"),
        ({f"{VOSK_NAME}.zip": zipped(VOSK_FILES)}, "fails its hash check"),
        ({"vosk-model-other.zip": zipped(VOSK_FILES)[:-30]}, "damaged or is not a zip"),
        ({"am/final.mdl": b"x", "conf/mfcc.conf": b"x"}, "it has no conf/model.conf"),
    ],
)
def test_a_bad_import_is_one_sentence_and_keeps_what_was_there(models, tmp_path, files, cause):
    models("download")
    status, printed = models("import", write_files(tmp_path / "stick", files))
    assert (status, printed.count("\n")) == (2, 1)
    assert cause in printed
    assert models("verify")[0] == 0


def test_a_zip_is_unpacked_only_inside_its_own_folder(models, tmp_path):
    (tmp_path / "odd.zip").write_bytes(zipped({**VOSK_FILES, "../../../stray.txt": b"x"}))
    assert models("import", tmp_path / "odd.zip")[0] == 0
    assert not (tmp_path / "stray.txt").exists()


def test_import_searches_only_the_top_of_a_large_disk(models, tmp_path, monkeypatch):
    write_files(tmp_path / "mnt" / "a disk" / "a" / "b", VOICE_FILES)
    write_files(tmp_path / "mnt" / "stick", {f"{VOSK_NAME}.zip": STOCK[f"{VOSK_NAME}.zip"]})
    (tmp_path / "mnt" / "System").symlink_to(write_files(tmp_path / "system", VOICE_FILES))
    monkeypatch.setattr(importing, "MOUNT_FOLDERS", [tmp_path / "mnt"])
    monkeypatch.setattr(importing, "MOST_FOLDERS", 4)
    assert models("import")[0] == 0
    assert installed() == [True, False]


def test_a_real_model_cut_short_is_neither_imported_nor_verified(
    models, vosk_model, tmp_path, monkeypatch
):
    damaged = shutil.copytree(vosk_model, tmp_path / "vosk-model-copied")
    os.truncate(damaged / "graph/HCLr.fst", 1_000_000)
    status, printed = models("import", damaged)
    assert (status, "is damaged" in printed, installed()) == (2, True, [False, False])
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(damaged))
    status, printed = models("verify")
    assert (status, "is damaged" in printed) == (1, True)
