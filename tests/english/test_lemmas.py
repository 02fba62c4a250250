import lzma

import pytest

from talegraph.english.wordnet.lemmas import lemmatise


@pytest.mark.parametrize(
    "case",
    """found/VBD/find found/VB/found lay/VBD/lie lay/VBP/lay woke/VBD/wake hoped/VBD/hope hopped/VBD/hop
    singing/VBG/sing put/VBD/put 'm/VBP/be loveth/VBZ/love banish'd/VBN/banish goin'/VBG/go wives/NNS/wife
    women/NNS/woman glasses/NNS/glass better/JJR/good wo/MD/will Him/PRP/he Bennets/NNPS/Bennets""".split(),
)
def test_the_tag_picks_the_lemma(case):
    word, tag, lemma = case.split("/")
    assert lemmatise(word, tag) == lemma


def test_an_impossible_tag_is_overruled():
    assert lemmatise("scolded", "VB") == "scold"


def test_invented_words_lose_their_endings():
    assert lemmatise("glorped", "VBD") == "glorp"
    assert lemmatise("snarkified", "VBN") == "snarkify"
    assert lemmatise("toves", "NNS") == "tove"


def test_lemmas_of_verbs_agree_with_the_treebank(shared):
    with lzma.open(shared / "data/ud-ewt/en_ewt-ud-dev.conllu.xz", "rt", encoding="utf-8") as lines:
        verbs = [line.split("\t") for line in lines if "\tVERB\t" in line and "Typo" not in line]
    assert sum(lemmatise(row[1], row[4]) == row[2].lower() for row in verbs) > 0.99 * len(verbs)
