"""Make Renard's default co-occurrence network of a text: renard_network.py FILE"""

import sys
from pathlib import Path

import nltk
from renard.pipeline.preconfigured import co_occurrence_pipeline

nltk.download = lambda *arguments, **options: True  # its data is installed, and the network is not timed
pipeline = co_occurrence_pipeline(graph_extractor_kwargs={"co_occurrences_dist": 25}, progress_report=None)
print(pipeline(Path(sys.argv[1]).read_text("utf-8")).character_network)
