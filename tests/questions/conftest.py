import pytest
from libraries import library_of

import talegraph
from talegraph.models import hub
from talegraph.questions.retrieval import cross_encoder

FERRY = """Chapter 1

Ada Reed lived in Saltmere. She repaired the ferry in April. Tom Baker did not kiss Ada. Clara kissed Tom.

"I love you, Ada," said Tom.

Mr. Finch scolded Ada. Mrs. Finch thanked Ada. Ada's mother baked a pie.

Chapter 2

If Tom married Clara, Ada would leave. Clara danced with Tom at the mill. Tom repaired the ferry.
Ada smiled at Clara. Clara baked a pie.
"""

FAMILY = """Nell Varley kept the inn at Harwick. Her brother, Owen Varley, mended the nets,
and he sang as he worked.

Ruth Gale ran the bakery. Ruth had a brother, Simon Gale. Ruth waved to her brother from the door.
Ruth sent her brother to Peter with a loaf for Owen.

Nell married Peter Ash in June. She was happy with him, and he painted the sign for her.

"If Ruth married Owen, she would leave the bakery," said Nell. "I told her so."
"""

TOPICS = {
    "bees/hive.txt": "Worker bees build the comb from wax. The queen lays 2,000 eggs a day. "
    "The colony elects a leader. Wasps attack the nest.",
    "bees/honey.txt": "Bees make honey from nectar. Beekeepers harvest the honey in August.",
    "ants/nest.txt": "Soldier ants guard the tunnels. Wasps attack the nest. The colony elects a leader.",
    "towns/oslo.txt": "Oslo is in Norway. The town elects a leader. Harald founded the town in 1049.",
}


@pytest.fixture(scope="module", autouse=True)
def without_models(tmp_path_factory):
    """Unless a test asks for them, the two models are missing, so that nothing is downloaded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TALEGRAPH_SBERT", str(tmp_path_factory.mktemp("empty")))
        yield


@pytest.fixture
def with_models(monkeypatch):
    embedder = hub.cached_copy("Xenova/all-MiniLM-L6-v2", ["onnx/model_quantized.onnx"])
    if not (embedder and hub.cached_copy(cross_encoder.REPOSITORY, cross_encoder.FILES)):
        pytest.skip("needs the two models in the Hugging Face cache")
    monkeypatch.delenv("TALEGRAPH_SBERT")


@pytest.fixture(scope="session")
def ferry_library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("ferry"), {"ferry.txt": FERRY})


@pytest.fixture(scope="session")
def topics_library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("topics"), TOPICS)


@pytest.fixture(scope="session")
def family(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("family"), {"family.txt": FAMILY})


@pytest.fixture
def ferry(ferry_library):
    return talegraph.open(ferry_library.path)


@pytest.fixture
def topics(topics_library):
    return talegraph.open(topics_library.path)
