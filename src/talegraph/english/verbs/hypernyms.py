"""Where WordNet's trees of verbs are cut, so that no label climbs to a word that misleads."""


def _names(listing: str) -> frozenset[str]:
    """Read "act1 move2" as act.v.01 and move.v.02."""
    words = {item: item.rstrip("0123456789") for item in listing.split()}
    return frozenset(f"{word}.v.{int(item[len(word) :]):02}" for item, word in words.items())


# No label is one of these words, or lies above one.
EMPTY_WORDS = frozenset("act move be do make have change alter exist interact".split())
# These say nothing either, or mislead by their plain word.
EMPTY = _names(
    """make3 charge2 associate1 suppress1 transfer2 convey3 impart1 think3 affect1 raise7 unmake1 talk_of1
    change_state1 change_integrity1 change_shape1 adjust3 comment1 cause_to_be_perceived1 indispose3 better2
    create_verbally1 create_by_mental_act1 re-create1 label1 relate5 act2 concern2"""
)
# These say a little, and serve for rare verbs only.
BROAD = _names(
    """communicate1 communicate2 treat1 react1 transfer5 convey1 express2 evaluate2 undergo1 connect1 measure4
    put1 use1 express_emotion1 arouse1 grimace1"""
)
# These say something that their hypernyms would hide or reverse, so their kinds go no higher.
BASIC = _names(
    """thank1 warn1 misinform1 teach1 introduce1 argue2 rede2 order1 invite4 challenge2 plead1 promise1 knock6
    abuse3 greet1 come1 follow1 accompany2 marry1 snog1 embrace2 hit3 see1 hear1 listen1 hate1 respect1 envy1
    trust1 reject1 feel_for1 forgive1 help1 persuade2 compel1 frighten1 surprise1 disappoint1 pay1 buy1 steal1
    mistreat1 refuse1 victimize1 hurt5 anger1 control2 accept2 love2 defend2 abandon1 betray2 hurt2"""
)
