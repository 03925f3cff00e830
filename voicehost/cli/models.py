"""`voicehost models`: list, download, verify and import."""

import argparse
from pathlib import Path

from voicehost import paths
from voicehost.errors import UserError
from voicehost.models import catalogue, finding, importing, inventory, store
from voicehost.models.catalogue import DEFAULT_VOICE, HEARING, VOICES, ModelError, Report

NAMES = (HEARING, *VOICES)


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", title="actions")
    actions.add_parser("list", help="say what is installed (the default)")
    download = actions.add_parser("download", help="fetch what is missing or damaged")
    download.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"any of {', '.join(NAMES)}, or all (default: {HEARING} and {DEFAULT_VOICE})",
    )
    actions.add_parser("verify", help="check every installed file against its hash")
    copy = actions.add_parser("import", help="copy models from a folder, a zip or a USB stick")
    copy.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="default: every mounted drive"
    )
    for each in (parser, *actions.choices.values()):
        each.add_argument(
            "--silent",
            action="store_true",
            default=argparse.SUPPRESS,
            help="print without speaking",
        )


def run(args: argparse.Namespace) -> int:
    from voicehost.speaking.announcer import Announcer
    from voicehost.storage.settings import load_settings

    names = _names(args.names) if args.action == "download" else []
    settings = load_settings(print)
    aloud = args.action not in (None, "list") and "silent" not in args
    with Announcer(settings.preferences, settings.speaker, aloud) as announcer:
        if args.action == "download":
            outcomes = [_download(name, announcer.say) for name in names]
            succeeded = all(outcomes)
        elif args.action == "verify":
            succeeded = _verify(announcer.say)
        elif args.action == "import":
            sources = args.paths or importing.removable_drives()
            succeeded = importing.import_models(sources, announcer.say, _loads)
        else:
            succeeded = _list(announcer.say)
    return 0 if succeeded else 1


def _names(asked: list[str]) -> list[str]:
    names: list[str] = []
    for name in map(str.lower, asked):
        if name == "all":
            names += NAMES
        elif name in (HEARING, "vosk"):
            names.append(HEARING)
        elif voice := catalogue.voice_called(name):
            names.append(voice.name)
        else:
            raise UserError(f"There is no model called {name}: choose from {', '.join(NAMES)}.")
    return list(dict.fromkeys(names)) or [HEARING, DEFAULT_VOICE]


def _loads(vosk_model: Path) -> bool:
    """A model that we didn't install has no hashes to be checked against."""
    from voicehost.hearing.vosk_folder import TooLittleMemory, load_model

    try:
        load_model(vosk_model)
    except TooLittleMemory:
        raise
    except UserError:
        return False
    return True


def _list(say: Report) -> bool:
    say(f"Models are kept in {paths.models()}.")
    for name in NAMES:
        say(inventory.status(name).sentence)
    return True


def _verify(say: Report) -> bool:
    statuses = [inventory.status(name, thorough=True, loads=_loads) for name in NAMES]
    present = [status for status in statuses if status.state != "absent"]
    for status in present:
        say(status.sentence)
    if not present:
        say("No model is installed. Run voicehost models download.")
    return bool(present) and all(status.state == "ready" for status in present)


def _download(name: str, say: Report) -> bool:
    title = finding.title_of(name)
    stored = store.stored_vosk() if name == HEARING else None
    if store.is_intact(name) and (stored is None or _loads(stored)):
        say(f"Already have {title}.")
        return True
    try:
        finding.download_model(name, say)
    except ModelError as error:
        say(f"I couldn't download {title}: {error}.")
        say("Try again later, or copy it from another computer with voicehost models import.")
        return False
    say(f"Downloaded {title}.")
    return True
