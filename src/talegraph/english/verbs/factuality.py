"""The words that tell whether an event happens. Verbs are lemmas; the other words are as written."""

from talegraph.english.lists import words

DOUBTING_ADVERBS = words("perhaps maybe possibly probably supposedly allegedly likely")
ABILITY = words("can could")
PERCEPTIONS = words("see hear feel smell perceive")

CONDITIONS = words("if unless whether lest provided providing supposing suppose")
SUPPOSING = words("as_if as_though in_case")
PREVENTIONS = words("without instead rather from against")
# What a gerund after one of these names may never come about: "thought of marrying her".
PROSPECTS = words("of about before like than towards toward as")
# These can look ahead: "I shall be glad when you marry her".
TIMES = words("when till until before after once")

# With an infinitive or gerund: the complement happens if the governor does...
IMPLICATIVES = words(
    """manage begin start commence continue resume cease finish happen chance contrive proceed hasten venture
    dare presume condescend deign bother trouble remember use get make force compel cause lead induce help
    choose learn live grow succeed end able kind good quick busy fortunate lucky"""
)
# ... and so with these, if there is no "to": "saw him leave", "went looking", but not "went to look".
WITNESSES = words(
    """see hear watch feel find notice observe perceive catch let have keep stop leave enjoy come go sit stand
    lie remain set spend regret admit confess recollect recall"""
)
# With these the complement happens only if the governor does not.
REFUSALS = words(
    """refuse decline fail forget neglect omit avoid escape forbear refrain disdain scorn deny pretend affect
    feign unable"""
)
# "Could not help laughing".
IRRESISTIBLE = words("help resist avoid forbear refrain")
# Whatever one feels these about is so: "glad to see you", "sorry that he left her".
FEELINGS = words(
    """glad sorry happy pleased delighted surprised astonished amazed ashamed shocked startled proud grieved
    relieved vexed thankful grateful"""
)

# ... unless they are "ashamed to" or "too proud to" do it.
INHIBITIONS = words("ashamed proud")

FUTURE_TIMES = words("tomorrow to-morrow someday")
PRESUPPOSING = words("how why")
ASKING = words("ask inquire enquire")
# With a finite clause: it is taken as true even when the governor is denied or asked...
FACTIVES = words(
    """know realize realise remember recollect recall forget regret notice discover learn resent mind aware
    conscious fact"""
)
# ... or it stands on the word of whoever reports it, as speech in quotation marks does.
REPORTS = words(
    """say tell see find hear observe perceive show prove reveal admit confess acknowledge own explain add
    reply answer remark declare state report announce mention inform assure remind write note understand
    complain boast swear protest repeat continue cry exclaim whisper shout murmur mutter demonstrate confirm
    indicate conclude establish determine happen chance follow mean turn reflect testify be
    true clear evident plain obvious certain sure news knowledge discovery proof truth"""
)
# Whatever is one of these did not happen, and nor did what is not one of the next.
FALSEHOODS = words(
    "false untrue lie falsehood myth nonsense slander fiction invention fabrication impossible"
)
TRUTHS = words("true case truth so correct")
# These name something that is only said, thought or meant: "the rumour that he robbed her".
CONJECTURES = words(
    """rumour rumor gossip claim allegation accusation charge suggestion theory notion idea belief suspicion
    guess assumption supposition impression pretence pretense illusion delusion fear hope wish dream fantasy
    plan scheme intention possibility chance risk danger lie myth legend story tale report"""
)
FALSELY = words("falsely wrongly mistakenly untruthfully erroneously")
# "He loves her, I think": these cast doubt on a clause even from behind it.
DOUBTS = words("think suppose believe hope fancy imagine guess suspect fear expect presume reckon seem")
