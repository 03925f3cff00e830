from contextlib import closing

import pytest

from tests.models.site import Site
from voicehost.cli import models
from voicehost.models import download


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty models folder."""
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path / "my models"))
    return tmp_path / "my models"


@pytest.fixture(autouse=True)
def site(home, monkeypatch):
    """Every download goes to this, and nowhere else."""
    for name in ("VOICEHOST_OFFLINE", "VOICEHOST_MIRROR", "VOICEHOST_VOSK_MODEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "PAUSES", (0, 0))
    with closing(Site()) as site:
        site.replace_catalogue(monkeypatch)
        yield site


@pytest.fixture(autouse=True)
def miniatures_load(request, monkeypatch):
    if "vosk_model" not in request.fixturenames:
        monkeypatch.setattr(models, "_loads", lambda _: True)
