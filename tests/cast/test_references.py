from casts import Story


def test_pronouns_follow_gender():
    story = Story("Nell saw Arthur at the well. She called him. He waved.")
    assert [story.who(words) for words in ("She", "him", "He")] == ["Nell", "Arthur", "Arthur"]
    assert {c.name: c.pronouns for c in story.cast.characters} == {"Nell": "she", "Arthur": "he"}


def test_an_object_is_not_its_own_subject():
    story = Story("Peter knocked at the door. Arthur admitted him.")
    assert story.who("him") == "Peter"


def test_nor_is_the_object_of_a_participle():
    story = Story('Evie had won. ¶ "Well done," said Margaret, kissing her.')
    assert story.who("her.") == "Evie"


def test_a_plural_pronoun_goes_to_each_member():
    story = Story("Ivo and Petra owned a boat. One night they rescued Sam.")
    assert story.who("they") == "Ivo & Petra"


def test_a_plural_pronoun_for_others_goes_to_nobody():
    assert Story("Ivo and Petra fed the soldiers. The soldiers ate, and they left.").who("they") is None


def test_a_parent_is_known_by_the_surname():
    story = Story("Mrs. Bright kept hens. Nora Bright helped Mrs. Bright. Nora told her mother so.")
    assert story.who("mother") == "Mrs. Bright"


def test_i_and_you_in_speech_are_its_speaker_and_hearer():
    story = Story('Hugh found Lettice. ¶ "I love you," said Hugh. ¶ "You are late," said Lettice.')
    assert [story.who(words) for words in ("I love", "you,", "You")] == ["Hugh", "Lettice", "Hugh"]
    assert not any(character.narrator for character in story.cast.characters)


def test_the_narrator_gets_the_name_that_others_use():
    story = Story('I kept the gate. Mr. Gage came by. ¶ "Open up, Hannah," said Mr. Gage. ¶ I opened it.')
    assert [character.name for character in story.cast.characters if character.narrator] == ["Hannah"]
    assert story.who("I opened") == "Hannah"


def test_the_narrator_is_not_someone_whom_the_narration_names():
    story = Story('I watched Peter and Jane. ¶ "Go home, Jane," said Peter. ¶ Jane left. I followed Jane.')
    assert story.names == {"Narrator", "Peter", "Jane"}


def test_each_journal_has_its_own_i():
    story = Story("""NORA BRIGHT'S JOURNAL ¶ I reached the island with Hugh Imrie. ¶ HUGH IMRIE'S DIARY ¶
        I distrust Nora Bright.""")
    assert (story.who("I reached"), story.who("I distrust")) == ("Nora Bright", "Hugh Imrie")
    assert "Narrator" not in story.names


def test_a_letter_has_its_own_i_and_you():
    story = Story("""Nora opened the letter from Hugh. ¶ Dear Nora, ¶ I miss you every day. ¶
        Yours ever, Hugh. ¶ Nora burned it.""")
    assert (story.who("I miss"), story.who("you every")) == ("Hugh", "Nora")
