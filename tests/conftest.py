import os
import sys
from pathlib import Path

import pytest

os.environ.setdefault("HF_HUB_OFFLINE", "1")  # no test downloads a model
os.environ.setdefault("OMP_NUM_THREADS", "1")  # on arrays as small as the tests', more threads only spin

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True, scope="module")
def _exact_floats():
    """Training flushes subnormal floats for the whole process, and Hypothesis then refuses to draw any."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the checkout. Tests that need it skip without it."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared")
    return folder


@pytest.fixture(scope="session")
def example():
    """The path of our example story."""
    return ROOT / "examples" / "the-ferry-at-saltmere.txt"
