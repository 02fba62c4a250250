"""The reader's own lists. Its networks were trained with them, so a change calls for training again."""

from talegraph.english.lists import words

TITLE_ABBREVIATIONS = words(
    "Mr Mrs Ms Messrs Dr St Mme Mlle Capt Col Gen Lt Lieut Maj Sgt Rev Prof Hon Gov Sen Jr Sr Esq Mt"
)
OTHER_ABBREVIATIONS = words("etc viz vs Inc")

# In speech that a dash opens, these verbs start a tag, but not after the second list.
TAG_VERBS = words(
    """said says asked asks answered replied cried added began called continued exclaimed murmured muttered
    whispered shouted repeated laughed sighed declared observed remarked retorted inquired enquired demanded
    agreed insisted explained protested growled snapped returned interrupted"""
)
NOT_BEFORE_TAG_VERB = words("you have had 've")

PRONOUN_KINDS = {
    "first person": words("i me my mine myself"),
    "second person": words("you your yours yourself yourselves thou thee thy thine thyself ye tha yer"),
    "he": words("he him his himself"),
    "she": words("she her hers herself"),
    "it": words("it its itself there here"),
    "we": words("we us our ours ourselves"),
    "they": words("they them their theirs themselves 'em"),
}
AFTER_HEAD = words(", -- ( of in with who whom whose which that at from on where to for and or")
