import shutil

import pytest
from quay import QUAY

import talegraph


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quay")
    (folder / "quay.txt").write_text(QUAY, encoding="utf-8")
    talegraph.build(folder / "quay.txt", folder / "quay.tale", workers=1, page=False)
    return folder


@pytest.fixture
def library(built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    return talegraph.open(tmp_path / "quay.tale")
