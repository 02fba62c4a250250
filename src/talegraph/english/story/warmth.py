"""Words that show warmth or hostility between people, from -2 to 2. The lists are model-labelled.

Whose feeling a word shows depends on its kind:

- attitude: its subject's or owner's ("Ada loves Ben", "Ada's scorn for Ben", "Ada answered coldly");
- effect: its object's ("Ben disgusted Ada");
- quality: that of whoever says or thinks it ("Ben is insolent").
"""

from typing import NamedTuple

from talegraph.english.lists import words
from talegraph.english.negation import DENIALS

WEAKENING = DENIALS | words("little less")
COMPARING = words("so more better")  # "never loved him so well" denies nothing
COURTESIES = words("dear good friend")  # said to anyone


class Sentiment(NamedTuple):
    kind: str
    warmth: float


# By kind, part of speech and warmth.
_WORDS = {
    ("attitude", "VERB", 2.0): """
        love adore cherish worship dote idolize idolise kiss embrace hug caress fondle cuddle befriend
        revere""",
    ("attitude", "VERB", 1.0): """
        like admire esteem respect trust praise commend compliment bless forgive comfort console soothe
        cheer encourage welcome protect defend rescue help aid assist nurse pity sympathize sympathise
        confide congratulate honour honor appreciate approve applaud reassure woo court pet marry wed""",
    ("attitude", "VERB", 0.5): """
        thank smile beam pat stroke save support serve invite prefer value shelter oblige reward indulge
        favour favor greet""",
    ("attitude", "VERB", -0.5): """
        refuse reject avoid doubt suspect fear dread envy contradict dispute oppose disagree neglect
        ignore snap frown grumble retort reprove chide protest disobey defy resist""",
    ("attitude", "VERB", -1.0): """
        dislike resent distrust mistrust disapprove blame accuse reproach rebuke scold upbraid censure
        condemn criticize criticise ridicule mock jeer sneer scoff taunt snub shun quarrel fight scowl
        glare growl snarl hiss punish deceive cheat rob wrong injure harm hurt kick slap whip thrash flog
        abandon desert forsake jilt spurn banish denounce rage seethe""",
    ("attitude", "VERB", -2.0): """
        hate detest loathe abhor abominate despise scorn disdain curse insult abuse threaten betray attack
        assault bully torment torture persecute slander revile murder kill slay stab strangle poison
        blackmail mistreat""",
    ("attitude", "NOUN", 2.0): "love affection fondness tenderness devotion adoration kiss embrace caress",
    ("attitude", "NOUN", 1.0): """
        admiration esteem regard respect gratitude friendship liking attachment partiality sympathy
        compassion pity trust confidence reverence goodwill praise approbation approval cordiality warmth
        loyalty forgiveness thanks solicitude preference""",
    ("attitude", "NOUN", 0.5): "smile compliment",
    ("attitude", "NOUN", -0.5): "fear dread suspicion envy indifference impatience frown coldness refusal",
    ("attitude", "NOUN", -1.0): """
        dislike anger resentment indignation displeasure disapprobation disapproval distrust mistrust
        jealousy prejudice irritation annoyance vexation bitterness grudge reproach accusation quarrel
        sneer scowl ridicule distaste defiance threat""",
    ("attitude", "NOUN", -2.0): """
        hate hatred loathing abhorrence aversion antipathy contempt scorn disdain disgust repugnance
        enmity hostility animosity fury rage wrath revenge vengeance insult curse""",
    ("attitude", "ADJ", 2.0): "fond affectionate tender loving devoted adoring",
    ("attitude", "ADJ", 1.0): """
        grateful thankful friendly cordial sympathetic compassionate respectful loyal faithful partial
        attached admiring approving soothing""",
    ("attitude", "ADJ", -0.5): "afraid suspicious impatient indifferent stern sulky sullen curt",
    ("attitude", "ADJ", -1.0): """
        angry indignant resentful jealous cross irritable reproachful sarcastic defiant distrustful
        displeased unfriendly fierce""",
    ("attitude", "ADJ", -2.0): "furious hostile contemptuous scornful disdainful wrathful",
    ("attitude", "ADV", 1.0): "kindly warmly gently sweetly graciously",
    ("attitude", "ADV", 0.5): "softly pleasantly playfully cheerfully",
    ("attitude", "ADV", -1.0): """
        coldly coolly icily sharply harshly bitterly roughly rudely savagely haughtily insolently stiffly
        severely spitefully cruelly brutally gruffly tartly""",
    ("effect", "VERB", 1.0): "please charm delight enchant captivate bewitch fascinate attract gratify",
    ("effect", "VERB", -1.0): """
        displease offend annoy irritate vex provoke anger exasperate enrage infuriate disgust repel revolt
        mortify humiliate disappoint bore frighten terrify""",
    ("quality", "ADJ", 1.0): """
        dear beloved amiable agreeable charming delightful lovely sweet kind generous noble honest
        honourable honorable admirable excellent worthy gentle brave splendid wonderful precious gracious
        considerate unselfish lovable adorable""",
    ("quality", "ADJ", 0.5): "good nice beautiful pretty handsome clever wise sensible pleasant polite",
    ("quality", "ADJ", -0.5): "proud silly foolish dull tiresome absurd ridiculous obstinate naughty lazy",
    ("quality", "ADJ", -1.0): """
        disagreeable unpleasant rude insolent impertinent impudent arrogant haughty conceited pompous
        selfish unkind unjust ungrateful ungenerous unfeeling heartless cruel stupid vulgar nasty horrid
        horrible mean spiteful deceitful dishonest false cowardly worthless uncivil""",
    ("quality", "ADJ", -2.0): """
        hateful odious detestable abominable loathsome despicable contemptible vile wicked evil infamous
        insufferable treacherous malicious brutal accursed damned infernal""",
    ("quality", "NOUN", 1.0): """
        dear darling dearest sweetheart angel honey friend kindness goodness generosity sweetness virtue
        merit""",
    ("quality", "NOUN", -1.0): """
        fool idiot blockhead pride vanity conceit arrogance insolence impertinence impudence rudeness
        selfishness injustice cruelty malice wickedness rascal rogue hussy""",
    ("quality", "NOUN", -2.0): """
        villain scoundrel wretch brute fiend monster coward liar traitor hypocrite tyrant murderer
        blackguard enemy foe treachery villainy""",
}


def _adverb(adjective: str) -> str:
    return f"{adjective[:-1]}ily" if adjective.endswith("y") else f"{adjective}ly"


def _sentiments() -> dict[str, dict[str, Sentiment]]:
    found: dict[str, dict[str, Sentiment]] = {}
    for (kind, pos, warmth), listing in _WORDS.items():
        for word in listing.split():
            found.setdefault(word, {})[pos] = Sentiment(kind, warmth)
            if (kind, pos) == ("attitude", "ADJ"):
                found.setdefault(_adverb(word), {})["ADV"] = Sentiment(kind, warmth)
    return found


SENTIMENTS = _sentiments()  # by lemma, then part of speech
