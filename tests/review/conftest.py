import shutil

import pytest

import talegraph


@pytest.fixture(scope="session")
def ferry(tmp_path_factory, pytestconfig):
    folder = tmp_path_factory.mktemp("review")
    shutil.copy(pytestconfig.rootpath / "examples/the-ferry-at-saltmere.txt", folder / "ferry.txt")
    talegraph.build(folder / "ferry.txt", folder / "ferry.tale", workers=1, page=False)
    return folder


@pytest.fixture
def library(ferry, tmp_path):
    shutil.copytree(ferry, tmp_path, dirs_exist_ok=True)
    return talegraph.open(tmp_path / "ferry.tale")
