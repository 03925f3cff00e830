import re
import tomllib
from itertools import chain

import pytest
from packaging.requirements import Requirement

from tests.conftest import PROJECT


def names(lines):
    return {re.match(r"[\w.-]+", line)[0] for line in lines if line[:1].isalnum()}


def test_the_lock_files_cover_pyproject_and_agree_with_each_other():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    run, test = (
        (PROJECT / f"requirements/{name}.txt").read_text().splitlines() for name in ("run", "test")
    )
    assert names(project["dependencies"]) <= names(run)
    assert names(project["optional-dependencies"]["test"]) <= names(test)
    assert {line.split()[0] for line in run} <= {line.split()[0] for line in test}


def test_every_dependency_is_bounded_at_both_ends():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    for line in chain(project["dependencies"], *project["optional-dependencies"].values()):
        assert {each.operator for each in Requirement(line).specifier} in ({">=", "<"}, {"=="}), (
            line
        )


@pytest.mark.parametrize(
    ("python", "system", "machine", "spares"),
    [
        ("3.11", "linux", "aarch64", {"pocketsphinx", "piper-tts", "onnxruntime"}),
        ("3.12", "linux", "aarch64", {"piper-tts", "onnxruntime"}),
        ("3.14", "win32", "AMD64", {"piper-tts", "onnxruntime"}),
        ("3.14", "darwin", "x86_64", set()),
        ("3.15", "linux", "x86_64", set()),
        ("3.11", "linux", "armv7l", set()),
    ],
)
def test_nothing_that_can_be_spared_is_asked_for_without_a_wheel(python, system, machine, spares):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    platform = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    needs = map(Requirement, project["dependencies"])
    asked = {need.name for need in needs if not need.marker or need.marker.evaluate(platform)}
    assert asked & {"pocketsphinx", "piper-tts", "onnxruntime"} == spares
