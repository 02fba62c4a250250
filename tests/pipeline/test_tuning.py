import gc
import sys

import pytest

import talegraph


@pytest.fixture
def own_settings():
    before = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(777, 7)
    sys.setswitchinterval(0.002)
    yield
    gc.set_threshold(*before[0])
    sys.setswitchinterval(before[1])


def test_a_build_gives_the_caller_its_settings_back(own_settings, example, tmp_path):
    during = set()
    talegraph.build(
        example, tmp_path / "a.tale", page=False, progress=lambda _: during.add(gc.get_threshold()[0])
    )
    with pytest.raises(talegraph.TalegraphError):
        talegraph.build(tmp_path / "missing.txt", tmp_path / "b.tale")
    assert during == {100_000}
    assert (gc.get_threshold()[:2], sys.getswitchinterval()) == ((777, 7), pytest.approx(0.002))
