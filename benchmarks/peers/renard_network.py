"""Make Renard's default co-occurrence network of a text: renard_network.py FILE"""

import sys
from pathlib import Path

from renard.pipeline.preconfigured import co_occurence_pipeline

pipeline = co_occurence_pipeline(graph_extractor_kwargs={"co_occurrences_dist": 25}, progress_report=None)
print(pipeline(Path(sys.argv[1]).read_text("utf-8")).character_network)
