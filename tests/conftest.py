import os
from pathlib import Path

import pytest

SLOW_FOLDERS = {
    *("all_ins", "api", "cli", "dashboard", "equity", "export", "fuzzing", "generated"),
    *("importing", "packaging", "queries", "store"),
}


def pytest_ignore_collect(collection_path, config):
    """A quick run is spared the time that it takes to load the slow folders."""
    return (config.option.markexpr == "not slow" and collection_path.name in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(items):
    """Tests are marked by the fixtures that they use and the folder that they are in."""
    for item in items:
        needs = {"browser", "corpus"}.intersection(item.fixturenames)
        for marker in needs:
            item.add_marker(marker)
        if needs or item.path.parent.name in SLOW_FOLDERS or item.get_closest_marker("corpus"):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def corpus():
    """A folder of real hand histories, laid out as room/source/file. Not part of the project."""
    folder = os.environ.get("FLOORMAN_CORPUS")
    if not folder:
        pytest.skip("FLOORMAN_CORPUS does not name a folder of real hands")
    return Path(folder)


@pytest.fixture(autouse=True)
def _no_real_store(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("FLOORMAN_STORE", str(tmp_path_factory.getbasetemp() / "default-store"))
