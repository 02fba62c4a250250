"""Words that hint at how a conversation moves. Each set is one feature, whose weight is fitted."""

# The verb of a speech tag, as a lemma.
TAG_VERBS = {
    "goes on": frozenset("add continue resume pursue proceed go conclude".split()),
    "answers": frozenset("reply answer return retort rejoin respond agree assent admit".split()),
    "breaks in": frozenset("interrupt interpose interject put cut chime break".split()),
    "asks": frozenset("ask inquire enquire demand query".split()),
    "thinks": frozenset("think muse reflect wonder mutter".split()),
}

# The first word of an utterance.
OPENINGS = {
    "yes or no": frozenset("yes no yeah yep nope aye ay nay sure okay certainly never not nothing".split()),
    "and": frozenset("and besides also or for".split()),
    "but": frozenset("but then so because".split()),
    "oh": frozenset("oh ah o well why".split()),
    "question word": frozenset("what who where when how which".split()),
}

# Anywhere in the narration before an utterance.
INTERVALS = {
    "silence": frozenset("silent silence nothing no not n't without waited".split()),
    "pause": frozenset("pause paused moment again then hesitated stopped presently".split()),
    "gesture": frozenset("nodded shook shrugged stared".split()),
    "arrival": frozenset("door entered came appeared arrived morning evening later next".split()),
}

# The word before or after "you", which may show that it means anybody, or several people.
BEFORE_YOU = {
    "if": frozenset("if when as unless once".split()),
    "thank": frozenset("thank tell assure".split()),
}
AFTER_YOU = {
    "know": frozenset("know see".split()),
    "modal": frozenset("can ca could would 'd might never".split()),
    "several": frozenset("all both two three people guys boys girls lot".split()),
}
JOINTLY = frozenset("both together two each neither either".split())  # near "they" or "we"

UTTERANCE_NOUNS = frozenset("voice reply answer response remark comment retort question word cry".split())
ANNOUNCING = frozenset(
    "continued resumed spoke began".split()
)  # these lead into speech even after a full stop
ADDRESSING = frozenset("ask tell address accost assure answer remind".split())  # their object hears
FACING = frozenset("turn look smile".split())
ENDEARMENTS = frozenset({"dear", "darling"})
MESSAGE_FIELDS = frozenset(
    "from to cc bcc subject date sent re ps note".split()
)  # no speakers, before a colon
