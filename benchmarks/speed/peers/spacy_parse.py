"""Parse a file of paragraphs, one a line, with spaCy's small model: spacy_parse.py FILE PROCESSES"""

import sys
from pathlib import Path

import spacy

if __name__ == "__main__":
    paragraphs = Path(sys.argv[1]).read_text("utf-8").splitlines()
    print(sum(map(len, spacy.load("en_core_web_sm").pipe(paragraphs, n_process=int(sys.argv[2])))))
