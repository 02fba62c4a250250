"""The words that open and close a dream, a fantasy or a plan."""

from talegraph.english.lists import words

DREAMS = words("dream nightmare")
FANTASIES = words("daydream fantasy imagination hallucination reverie vision scenario version")
# These open a fantasy only at the head of a sentence: "In his head, he hit back".
SEATS_OF_FANCY = words("mind head fancy eye")
PLANS = words("plan scheme")

DREAMING = words("dream")
IMAGINING = words(
    "imagine picture daydream fantasize fantasise envision visualize visualise hallucinate rehearse"
)

WAKING = words("wake awake awaken waken alarm reality instead actually")
MORNINGS = words("morning breakfast dawn daybreak")  # "At dawn she ..." is after the dream
PRO_FORMS = words("it that this which all none thing story")  # "None of it happened", "It was all a dream"
HAPPENING = words("happen occur")
