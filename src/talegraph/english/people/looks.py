"""Words for how people look and what they are like."""

from talegraph.english.lists import words

# WordNet's names for what is part of someone's looks.
KINDS_OF_LOOKS = words("hair.n.01 hairdo.n.01 clothing.n.01 footwear.n.02 jewelry.n.01")
FEATURES = words(
    """hair eye face nose mouth lip chin jaw cheek cheekbone brow eyebrow lash forehead ear tooth skin freckle
    complexion scar tattoo dimple neck shoulder arm hand finger leg figure build frame feature voice accent
    limp glasses spectacles head"""
)
# These tell of someone's looks even without an adjective.
MARKS = words("freckle scar tattoo dimple beard moustache mustache glasses spectacles braid ponytail limp")
LASTING = MARKS | words("hair eye nose skin complexion curl figure build accent")
# A feature with one of these is the same tomorrow, as "frightened eyes" are not.
PHYSICAL = words(
    """black white grey gray red blue green brown yellow golden gold hazel auburn blond blonde fair dark light
    sandy silver silvery grizzled chestnut flaxen tawny ginger raven copper violet pink olive amber rosy ruddy
    florid sallow swarthy tanned sunburnt sunburned freckled wrinkled lined withered weathered scarred pale
    long short tall big large small tiny huge enormous broad wide narrow thin thick slender slim lean gaunt
    bony plump fat stout round square oval flat high low deep heavy massive delicate sharp pointed straight
    curly wavy bushy shaggy coarse smooth glossy silky cropped bald bearded shaven hooked aquiline snub
    crooked sunken prominent handsome beautiful pretty lovely plain ugly muscular powerful strong stocky wiry
    husky gruff shrill nasal soft musical"""
)
WEARING = words("have wear")

# These say which one is meant, or what the speaker feels, and nothing of how someone looks or is.
NOT_DESCRIBING = words(
    """own left right other free whole both same first second last next very dear poor dearest good
    third mere said present outstretched upper lower open closed full"""
)
WHEREABOUTS = words("gone back here away present absent")
CONTRASTING = words("other own")  # "no other man", "his own man"
EPITHETS = words("little old young big great")  # "little Ada"
PARTICIPLE_ENDING = "ed"  # "excited", "puzzled"
# A quality with one of these passes in a moment, or is good manners.
PASSING = WHEREABOUTS | words(
    """sorry glad afraid silent welcome fine okay ok well wrong good alone busy
    asleep awake pleased surprised delighted thankful grateful obliged willing anxious eager conscious
    accustomed used close near early free safe hungry tired quiet worth responsible bound inclined capable
    full clear better enough careful too more less so as now still with for to in on by about from than
    speechless breathless late angry happy unhappy sad ill sick cold warm wet dumb dead alive drunk crazy
    mistaken further how done stuck upset furious nervous indignant incredulous dizzy faint pale hot thirsty
    sleepy weary aware unaware unconscious oblivious uneasy uncomfortable comfortable miserable wretched
    lonesome cross mad frantic desperate restless impatient curious doubtful uncertain motionless mute rigid
    pensive thoughtful serious grave calm fortunate unfortunate lucky helpless unwell"""
)
# A clause with one of these says how someone is at one time.
FOR_NOW = words("now again then still already suddenly today to-day tonight to-night yesterday soon once")
