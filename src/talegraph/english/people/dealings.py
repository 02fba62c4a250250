"""Words that hint at what two people are to each other. Each set is one feature, whose weight is fitted.

The lists are model-labelled, and hold lemmas.
"""

from talegraph.english.lists import words

# What is spoken of when both are named.
TOPICS = {
    "love": words(
        """love lover sweetheart passion passionate passionately adore beloved darling dearest romance
        romantic flirt flirtation jealous jealousy woo courtship suitor infatuation crush boyfriend girlfriend
        heart attachment"""
    ),
    "touch": words("kiss lip embrace caress cheek blush tenderly tenderness clasp breast waist throb"),
    "wooing": words("marry engagement engaged propose proposal betroth betrothal wedding bride ring wed"),
    "marriage": words("wife husband marriage married divorce honeymoon anniversary widow"),
    "parents": words("mother father mamma papa mum mom dad parent"),
    "children": words("child son daughter baby kid nursery"),
    "siblings": words("sister brother"),
    "kin": words("aunt uncle niece nephew cousin grandmother grandfather family relation"),
    "friendship": words("friend friendship friendly comrade companion chum pal buddy mate intimate intimacy"),
    "hatred": words(
        """hate hatred enemy foe revenge vengeance villain scoundrel devil damn curse wretch traitor liar
        coward brute fiend contempt sneer threat threaten rival detest despise evil wicked"""
    ),
    "anger": words(
        """angry angrily anger rage fury furious quarrel dare fool insult cruel bitter bitterly coldly sharply
        scorn offend resent indignation glare snap stupid shut"""
    ),
    "violence": words(
        """kill murder fight blow strike shoot gun pistol revolver knife sword blood wound attack escape
        prisoner seize struggle weapon"""
    ),
    "kindness": words(
        "kind kindness thank glad happy happiness pleasure comfort gentle gently smile laugh affection fond"
    ),
    "service": words(
        """servant master mistress maid obey order service wage bell kitchen tray fetch employ employer hire
        dismiss boss"""
    ),
    "work": words(
        """work job office business firm shop manager meeting client shift desk partner colleague staff
        company customer contract report"""
    ),
    "school": words(
        """lesson school teach teacher pupil student class classroom study learn tutor exam homework practise
        practice essay"""
    ),
    "command": words("regiment officer soldier army ship deck crew command police captain sergeant duty"),
    "advice": words("doctor patient medicine lawyer fee illness fever consult legal case"),
    "home": words("home bed bedroom breakfast supper upstairs sleep household"),
    "we": words("we our ourselves together"),
}

# What one does to the other: the phrase or the label of a relation.
DEEDS = {
    "love": words("love adore worship fall_in_love_with be_in_love_with have_a_crush_on desire"),
    "kiss": words("kiss embrace caress hug clasp hold stroke"),
    "court": words("court woo propose_to ask_to_marry flirt_with dance_with date go_out_with"),
    "marry": words("marry wed be_married_to be_engaged_to"),
    "refuse": words("refuse reject turn_down leave desert abandon divorce"),
    "like": words("like admire trust respect thank praise confide_in forgive smile_at"),
    "care": words("comfort help nurse rescue save protect soothe feed bring_up raise carry look_after"),
    "visit": words("visit invite join accompany meet write_to call_on welcome greet"),
    "order": words("order command send send_for summon bid dismiss fire employ hire pay"),
    "obey": words("obey serve work_for attend wait_on follow"),
    "teach": words("teach instruct train coach tutor"),
    "scold": words("scold reproach blame accuse warn punish rebuke"),
    "hate": words("hate dislike despise detest fear suspect distrust insult curse"),
    "harm": words("hit strike attack kill shoot fight threaten seize betray deceive beat capture pursue"),
}

# What someone is called to their face, other than by name or as kin.
ADDRESSES = {
    "sir": words("sir ma'am madam madame miss master mistress excellency majesty lord lady monsieur boss"),
    "rank": words("captain colonel sergeant lieutenant general major doctor professor coach chief"),
    "dear": words("dear"),
    "darling": words("darling dearest love sweetheart honey sweet babe angel beloved"),
    "child": words("child boy girl lad lass son daughter kid"),
    "fellow": words("fellow friend man chap mate pal buddy comrade dude"),
}

# What sort of person a description or an attribute means.
SORTS = {
    "teacher": words("teacher tutor governess schoolmaster schoolmistress professor instructor coach"),
    "adviser": words("doctor physician surgeon lawyer attorney solicitor detective priest"),
    "villain": words("villain scoundrel rascal wretch brute fiend monster ruffian rogue devil enemy savage"),
}
