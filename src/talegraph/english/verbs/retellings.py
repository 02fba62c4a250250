"""The plainer words in which one character's act towards another can be retold. The list is model-labelled.

An entry is a label, its WordNet synset, and the phrases that it can replace in a sentence about two people.
A slash parts alternatives, brackets hold what may be left out, and an underscore joins words. A phrase of
several senses is listed only if the label suits all of them that have the label's supersense.
"""

from functools import cache
from itertools import product

_LIMB = "hand/hands/arm/arms/shoulder/shoulders/wrist/wrists/elbow/knee/sleeve"
_HEAD = "face/cheek/cheeks/forehead/brow/head/hair/chin"
_AROUND = "round/around/about"
_WALKING = "walk/hurry/hasten/run/rush/step/stride/stroll/ride/drive/fly"

_RETELLINGS = {
    # Saying
    ("speak to", "talk.v.02"): """speak/talk/say/remark/observe/whisper/murmur/mutter/exclaim/comment to,
        say/whisper/murmur/mutter/speak/remark something to, address, address oneself to, accost, cry to,
        whisper in/into the ear of""",
    ("talk with", "converse.v.01"): """talk/speak/converse/chat/gossip/confer with,
        discuss/talk_over something with, have (a/an/one's) talk/conversation/chat/word/interview with""",
    ("call to", "shout.v.02"): "call/shout/cry out to, call/shout/yell to, call after, hail",
    ("shout at", "shout.v.02"): "shout/yell/roar/bellow/scream/shriek/bawl/holler at",
    ("snap at", "snap.v.01"): "snap/snarl/growl/bark/hiss at",
    ("ask", "ask.v.01"): """inquire/enquire/demand/ask of, query, ask something of,
        put (a/the) question/questions to""",
    ("question", "interrogate.v.02"): "interrogate, cross-examine, quiz, grill, interview, catechize",
    ("answer", "answer.v.01"): """reply/respond/retort/rejoin to, answer the question/questions/letter of,
        give/make (a/an/the) answer/reply to""",
    ("tell", "tell.v.02"): """inform, notify, apprise, announce/report/explain to,
        tell/relate/report/explain/mention/announce/describe/reveal/disclose/recount/communicate something to,
        give (an/the) information/account/news to, let know (something), point out (something) to""",
    ("speak of", "talk.v.02"): "speak/talk of/about, say something of/about, mention, mention the name of",
    ("confess to", "confess.v.01"): "admit to, confess/admit something to, make a confession to",
    ("confide in", "confide.v.01"): "confide to, confide something to",
    ("write to", "write.v.02"): "write something to, send (a/the) letter/note to",
    ("message", "message.v.01"): "text, email, e-mail, dm, whatsapp, send a text to",
    ("hear from", "hear.v.04"): "have/get (a/the) letter/note/message/call from, receive the letter of",
    ("telephone", "call.v.03"): "phone",
    ("beg", "beg.v.01"): "implore, entreat, beseech, plead with, beg of",
    ("order", "order.v.01"): "command, give (an/the) order/orders to",
    ("advise", "rede.v.02"): "counsel, give (the) advice to",
    ("consult", "consult.v.01"): "ask the advice/opinion of",
    ("warn", "warn.v.01"): "caution, give a warning to",
    ("persuade", "persuade.v.02"): "prevail on/upon, induce",
    ("promise", "promise.v.01"): "give one's word/promise to, make a promise to, swear/vow (something) to",
    ("protest to", "protest.v.01"): "remonstrate/expostulate with",
    ("agree with", "agree.v.01"): "assent to, concur with",
    ("quarrel with", "quarrel.v.01"): """argue/bicker/squabble/wrangle with, fall out with,
        have (a/an) quarrel/row/argument with""",
    ("scold", "call_on_the_carpet.v.01"): "chide, rebuke, reprove, reprimand, berate, upbraid, tell off",
    ("blame", "blame.v.01"): "reproach",
    ("mock", "mock.v.01"): "ridicule, deride, taunt, jeer/scoff/sneer at, make fun of",
    ("tease", "tease.v.02"): "chaff, banter, rib",
    ("praise", "praise.v.01"): "compliment, extol, pay (a/the) compliment/compliments to",
    ("thank", "thank.v.01"): "give/offer thanks to",
    ("apologize to", "apologize.v.01"): "apologise to, make/offer an apology to",
    ("say goodbye to", ""): "bid (a) farewell/goodbye/adieu/good_night to, take (one's) leave of",
    ("teach", "teach.v.01"): "educate, tutor, coach, give (a) lesson/lessons to",
    ("deceive", "deceive.v.02"): "fool, dupe, trick, mislead, hoodwink, delude",
    ("threaten", "threaten.v.02"): "menace",
    ("summon", "summon.v.01"): "send for, ring for",
    ("propose to", "propose.v.05"): "ask to marry, propose/offer marriage to",
    ("gesture to", "gesticulate.v.01"): """nod/wave/beckon/motion/sign/signal to, nod/wave/wink at, beckon,
        wave one's hand to""",
    # Seeing and hearing
    (
        "look at",
        "look.v.01",
    ): f"""look/glance/gaze/stare/peer/peep/squint (up/down/over/across/back/round/around) at,
        gaze (down) on/upon, look/glance toward/towards, eye, survey, scrutinize, scrutinise,
        give a look/glance to/at, cast/shoot/throw/dart/steal (a/the/one's) glance/look at/to,
        take/have a look at,
        fix/turn one's eyes on/upon, look/gaze/stare/peer (up/down) at/into the eyes/{_HEAD} of,
        study/watch the face of, meet/return the eye/eyes/gaze/glance of""",
    ("see", "see.v.01"): """behold, glimpse, espy, descry, catch/get sight/a_glimpse of, set/lay eyes on,
        see the face/figure/form/eyes/head of""",
    ("hear", "hear.v.01"): "overhear, hear the voice/words/cry of",
    ("recognize", "recognize.v.02"): "recognise",
    ("smile at", "smile.v.01"): "smile (up/down) at/on/upon, grin/beam at, beam on/upon, give a smile to",
    ("frown at", "frown.v.01"): "scowl/glower at",
    # Moving
    ("go to", "travel.v.01"): f"go over/up/across/back to, {_WALKING} (over/up/across/back) to",
    ("come to", "come.v.01"): "come over/up/back to, come to the side of",
    (
        "approach",
        "approach.v.01",
    ): f"""go/come/move/advance/{_WALKING} toward/towards, come/go/draw/step near""",
    ("go with", "accompany.v.02"): f"""accompany, escort,
        go/travel/{_WALKING} (out/off/back/home/over/up/down/along/around) with, walk beside""",
    ("come with", "accompany.v.02"): "come out/in/back/home/over/along/away with, return with",
    ("follow", "follow.v.01"): "follow out/in/around, trail/walk/come behind, shadow",
    ("chase", "chase.v.01"): "pursue, chase/run after",
    ("visit", "visit.v.03"): "pay/make a visit/call to/on, come/go/call to see/visit, drop/look in on",
    ("meet", "meet.v.01"): "encounter, run/come across, come upon, go/come to meet, make the acquaintance of",
    ("turn to", "turn.v.01"): "turn toward/towards, turn back/round/around to",
    ("turn from", "turn.v.01"): "turn away from",
    ("sit by", "sit.v.01"): "sit (down) beside/by/near/next_to/with, seat oneself by/beside",
    (
        "stand near",
        "stand.v.01",
    ): "stand beside/before/behind/next_to/opposite/in_front_of, stand at the side of",
    ("bend over", "bend.v.01"): "lean/stoop over",
    ("wait for", "wait.v.01"): "await",
    ("look for", "search.v.01"): "search/hunt for, seek",
    ("stay with", "stay.v.02"): "remain with",
    # Touching
    ("touch", "touch.v.01"): f"""pat, stroke, nudge, poke, slap/clap on/upon the back/shoulder,
        touch/pat/stroke/press/squeeze the {_LIMB}/{_HEAD} of,
        put/lay/place/rest a/one's hand/hands on/upon,
        put/lay/place/rest a/one's hand/hands on/upon the {_LIMB}/{_HEAD} of""",
    ("take hold of", "hold.v.02"): f"""grab, grasp, grip, clutch, seize, take/catch hold of,
        take/seize/grasp/grip/grab/clutch/catch/clasp the {_LIMB} of, take/catch by the {_LIMB}""",
    ("shake hands with", "shake_hands.v.01"): "shake/wring/pump the hand of",
    ("embrace", "embrace.v.02"): f"""hug, cuddle, give a hug to, take/catch/hold/draw in/into one's arms,
        put/throw/fling/wrap/slip one's/an arm/arms {_AROUND} (the_neck_of/the_waist_of/the_shoulders_of)""",
    ("kiss", "snog.v.01"): f"give a kiss to, kiss the hand/hands/lips/mouth/{_HEAD} of",
    ("hit", "hit.v.03"): """strike, slap, punch, smack, cuff, whack, slug, sock, knock down,
        give a slap/blow to, slap the face/cheek of, slap in/on/across the face/cheek, box the ear/ears of""",
    ("beat", "beat.v.02"): "thrash, flog, whip, beat up, pummel",
    ("push", "push.v.01"): "shove, jostle, push/shove/thrust away/aside/back/down",
    ("pull", "pull.v.01"): "drag, haul, tug, yank, drag/pull back/down/up",
    ("lift", "raise.v.02"): "lift up/down, hoist",
    ("attack", "attack.v.03"): "assault, assail, set upon",
    ("fight", "contend.v.06"): "fight/wrestle/grapple with, have a fight with",
    ("kill", "kill.v.01"): "murder, slay, assassinate, put to death, shoot dead",
    ("wake", "awaken.v.01"): "wake up, awake, awaken, waken",
    # Giving
    ("give to", "give.v.03"): "give/hand/hand_over/pass/present/give_back/hand_back something to",
    ("receive from", "receive.v.01"): "receive/get something from",
    ("pay", "pay.v.01"): "repay, reimburse, venmo",
    ("hire", "hire.v.01"): "employ",
    # Feeling
    ("love", "love.v.01"): """adore, cherish, idolize, idolise, dote on/upon, be in love with,
        fall in love with, be devoted to, have/feel (an) affection/love/passion for""",
    ("like", "like.v.03"): "be fond of, be attached/partial to, take a fancy/liking to",
    ("hate", "hate.v.01"): "detest, loathe, abhor, abominate",
    ("dislike", "dislike.v.01"): "take a dislike to",
    ("despise", "contemn.v.01"): "scorn, disdain",
    ("respect", "respect.v.01"): "look up to, esteem, revere, venerate, have respect for",
    ("fear", "fear.v.02"): "dread, be afraid/frightened/scared/terrified of",
    ("envy", "envy.v.01"): "be envious of",
    ("pity", "feel_for.v.01"): "be/feel sorry for, take/have pity on",
    ("trust", "trust.v.01"): "trust in, have confidence/faith in",
    ("distrust", "distrust.v.01"): "mistrust, be suspicious of",
    ("worry about", "worry.v.01"): "be anxious/worried/alarmed/concerned/afraid about/for",
    ("be angry with", ""): "be angry/furious/mad at, be furious/cross/vexed/annoyed/irritated with",
    ("be kind to", ""): "be good/nice to",
    ("be unkind to", ""): "be cruel/rude/mean to, be harsh with",
    ("be grateful to", ""): "be thankful/obliged/indebted to",
    ("be engaged to", ""): "be betrothed to",
    ("annoy", "annoy.v.01"): "irritate, vex, exasperate, irk",
    ("anger", "anger.v.01"): "enrage, infuriate, make angry/furious",
    ("frighten", "frighten.v.01"): "scare, terrify, alarm",
    ("surprise", "surprise.v.01"): "astonish, amaze, astound",
    ("comfort", "comfort.v.01"): "console, soothe",
    ("please", "please.v.01"): "delight, gratify, make happy",
    ("disappoint", "disappoint.v.01"): "let down",
    ("forgive", "forgive.v.01"): "pardon",
    # Dealing
    ("marry", "marry.v.01"): "wed, be married/wedded to",
    ("help", "help.v.01"): "assist, aid",
    ("rescue", "rescue.v.01"): "save, save the life of",
    ("look after", "care.v.02"): "take care of, nurse, tend, watch over",
    ("protect", "protect.v.01"): "shield",
    ("abandon", "abandon.v.05"): "desert, forsake, walk/run out on, leave in the lurch",
    ("reject", "reject.v.04"): "spurn, rebuff, turn down, brush off",
    ("think of", "think.v.03"): "think about",
    ("remember", "remember.v.01"): "recollect",
    ("rely on", "count.v.08"): "rely/depend/count on/upon",
    ("allow", "permit.v.01"): "permit, give leave/permission to",
}


def _spellings(pattern: str) -> list[str]:
    """
    >>> _spellings("look/gaze (up) at")
    ['look up at', 'look at', 'gaze up at', 'gaze at']
    """
    slots = [slot.strip("()").split("/") + [""] * slot.startswith("(") for slot in pattern.split()]
    return [" ".join(filter(None, choice)).replace("_", " ") for choice in product(*slots)]


@cache
def retellings() -> dict[str, tuple[str, str]]:
    """Each phrase's label, and the name of that label's synset or ""."""
    return {
        phrase: (label, synset)
        for (label, synset), patterns in _RETELLINGS.items()
        for pattern in (label, *patterns.split(","))
        for phrase in _spellings(pattern)
    }
