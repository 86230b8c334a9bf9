import os
import shutil

import pytest
from page_server import serve


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TABHAND_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def chrome():
    names = [os.environ.get("TABHAND_CHROME"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))))


@pytest.fixture(scope="session")
def site():
    with serve() as server:
        yield server.url
