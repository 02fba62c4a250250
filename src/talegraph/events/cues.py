"""The words that tell whether an event happens. Verbs are lemmas; the other words are as written."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


NEGATIVE_ADVERBS = _words("not n't nt never ne'er no hardly scarcely almost nearly neither nor nowhere")
NEGATIVE_PRONOUNS = _words("nobody nothing none neither naught nought")
NEGATIVE_DETERMINERS = _words("no neither nor not")
DOUBTING_ADVERBS = _words("perhaps maybe possibly probably supposedly allegedly likely")
MODALS = _words("will would shall should may might must can could ought need dare")

CONDITIONS = _words("if unless whether lest provided providing supposing suppose")
PREVENTIONS = _words("without instead rather from against")
# What a gerund after one of these names may never come about: "thought of marrying her".
PROSPECTS = _words("of about before like than to towards toward as into")
# In the present tense these look ahead: "when you marry her".
TIMES = _words("when till until before after once")

# With an infinitive or gerund: the complement happens if the governor does...
IMPLICATIVES = _words(
    """manage begin start commence continue keep resume cease stop finish happen chance contrive proceed hasten
    venture dare presume condescend deign bother trouble remember use get make force compel oblige cause lead
    induce help let have see hear watch feel find notice observe perceive catch leave enjoy come go sit stand
    lie remain learn live grow set spend regret admit confess recollect recall succeed end
    glad sorry happy pleased delighted surprised astonished amazed ashamed shocked startled proud grieved
    relieved able kind good quick busy fortunate lucky"""
)
# ... or happens only if the governor does not.
REFUSALS = _words(
    """refuse decline fail forget neglect omit avoid escape forbear refrain disdain scorn deny pretend affect
    feign unable"""
)
# "Could not help laughing".
IRRESISTIBLE = _words("help resist avoid forbear refrain")
PERCEPTIONS = _words("see hear feel smell")

# With a finite clause: it is taken as true even when the governor is denied or asked...
FACTIVES = _words(
    """know realize realise remember recollect recall forget regret notice discover learn resent mind
    glad sorry aware surprised astonished pleased thankful grateful ashamed conscious proud happy fact"""
)
# ... or it stands on the word of whoever reports it, as speech in quotation marks does.
REPORTS = _words(
    """say tell see find hear observe perceive show prove reveal admit confess acknowledge own explain add reply
    answer remark declare state report announce mention inform assure remind write note understand complain
    boast swear protest repeat continue cry exclaim whisper shout murmur mutter demonstrate confirm indicate
    conclude establish determine happen chance follow mean turn reflect testify
    true clear evident plain obvious certain sure news knowledge discovery proof truth"""
)
# "He loves her, I think": these cast doubt on a clause even from behind it.
DOUBTS = _words("think suppose believe hope fancy imagine guess suspect fear expect presume reckon seem")
