import random
import shutil
import warnings
from pathlib import Path

import pytest

from talegraph.english.wordnet import synsets as wordnet
from talegraph.records.tagsets import NOUN_SUPERSENSES, VERB_SUPERSENSES

DEBIAN_WORDNET = Path("/usr/share/wordnet")


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """NLTK's reader over Princeton's files, which Debian ships without their list of file names."""
    nltk = pytest.importorskip("nltk")
    if not (DEBIAN_WORDNET / "index.sense").exists():
        pytest.skip("needs Debian's wordnet-base and wordnet-sense-index")
    folder = tmp_path_factory.mktemp("wordnet")
    shutil.copytree(DEBIAN_WORDNET, folder, dirs_exist_ok=True)
    names = ("adj.all", "adj.pert", "adv.all", *NOUN_SUPERSENSES, *VERB_SUPERSENSES, "adj.ppl")
    (folder / "lexnames").write_text("".join(f"{number:02} {name} 0\n" for number, name in enumerate(names)))

    class Reader(nltk.corpus.reader.WordNetCorpusReader):
        def map_wn(self, version="wordnet"):  # it would look for a downloaded copy to map these files to
            return None

    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
        patch.setattr(nltk.data, "path", [str(folder)])
        yield (reader := Reader(str(folder), None))
    for file in reader._data_file_map.values():  # which NLTK leaves open
        file.close()


def test_senses_and_supersenses_agree_with_nltk(reference):
    for pos in "verb", "noun":
        for lemma in random.Random(0).sample(wordnet.lemmas(pos), 500):
            theirs = dict.fromkeys(found.synset() for found in reference.lemmas(lemma, pos[0]))
            ours = [(sense.synset.name, sense.synset.supersense) for sense in wordnet.senses(lemma, pos)]
            assert ours == [(synset.name(), synset.lexname()) for synset in theirs]


def test_lowest_common_hypernyms_agree_with_nltk(reference):
    chance = random.Random(0)
    verbs = [verb for verb in wordnet.lemmas("verb") if wordnet.senses(verb, "verb")[0].uses > 2]
    related = 0
    for _ in range(1000):
        first, second = (wordnet.senses(verb, "verb") for verb in chance.sample(verbs, 2))
        for a, b in ((a.synset, b.synset) for a in first for b in second):
            theirs = reference.synset(a.name).lowest_common_hypernyms(reference.synset(b.name))
            assert [found.name for found in wordnet.lowest_common_hypernyms(a, b)] == [
                found.name() for found in theirs
            ]
            related += bool(theirs)
    assert related > 500


def test_a_fox_is_an_animal():
    assert "animal.n.01" in {
        found.name for found in wordnet.ancestors(wordnet.senses("fox", "noun")[0].synset)
    }


def test_love_is_the_opposite_of_hate():
    assert [found.word for found in wordnet.senses("love", "verb")[0].synset.antonyms] == ["hate"]


@pytest.mark.parametrize("word", ["", "zzzzzz", "lov", "love\t", "\x00"])
def test_what_is_no_lemma_has_no_senses(word):
    assert wordnet.senses(word, "verb") == ()
