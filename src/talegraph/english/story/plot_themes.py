"""Lemmas that gather around plot events, and that show whether one is real."""

from talegraph.english.lists import words

THEMES = {
    "romance": words(
        """love lover kiss passion passionate heart darling dearest adore tender tenderness blush embrace
        beloved attachment affection jealous jealousy lip caress sweetheart happiness"""
    ),
    "courtship": words(
        """marry marriage propose proposal offer engage engaged engagement accept refuse refusal reject
        consent suitor suit wife ring answer"""
    ),
    "wedding": words(
        """wedding bride bridegroom bridesmaid bridal honeymoon ceremony altar married church clergyman
        congratulate congratulation husband veil vestry"""
    ),
    "scandal": words(
        """elope elopement seduce mistress affair scandal disgrace shame guilt guilty sin adultery unfaithful
        divorce ruin infamy infamous"""
    ),
    "parting": words(
        "leave desert abandon farewell goodbye forever part separation divorce pack quit forsake"
    ),
    "death": words(
        """die dead death corpse coffin funeral grave bury burial mourn mourning grief widow lifeless
        churchyard cemetery orphan inquest undertaker"""
    ),
    "illness": words(
        """ill illness sick fever nurse doctor bed bedside medicine wound bandage recover recovery pulse
        delirium delirious patient hospital breath pillow"""
    ),
    "violence": words(
        """blood blow strike hit knife gun pistol revolver rifle sword shot shoot bullet kill murder stab fist
        throat scream fight bleed stagger weapon blade rage fury"""
    ),
    "danger": words("danger save rescue drown fire flame escape safe safety peril help rope alive water"),
    "law": words(
        """police policeman arrest prison prisoner jail cell warrant constable sheriff guard lock captive
        trial magistrate handcuff officer"""
    ),
    "crime": words(
        """steal thief theft rob robbery lie liar deceive trick fraud false pretend cheat confess truth forge
        betray threaten threat secret"""
    ),
    "money": words(
        """money pound dollar pay debt lend loan borrow cheque check bank fortune legacy inherit sum thousand
        hundred income generous owe"""
    ),
    "work": words("job work wage salary hire employ employer dismiss situation office servant boss notice"),
    "childhood": words("child orphan baby adopt guardian home ward infant raise"),
    "survival": words("alive safe safety recover recovery escape unhurt unharmed revive convalescent"),
    "dread": words("fear dread afraid terror anxiety anxious apprehension hope chance risk warn lest"),
    "denial": words("no not never cannot impossible sorry nothing"),
    "assent": words("yes happy joy glad"),
    "supposing": words("if would might should could perhaps suppose unless whether"),
    "rumour": words(
        "rumour rumor report gossip believe suspect suspicion dream fancy imagine mistake untrue"
    ),
    "memory": words("ago year remember since once formerly"),
}

THEME_OF_KIND = {
    "love": "romance",
    "propose": "courtship",
    "refuse": "courtship",
    "marry": "wedding",
    "elope": "scandal",
    "leave": "parting",
    "dismiss": "work",
    "kill": "violence",
    "die": "death",
    "attack": "violence",
    "capture": "law",
    "threaten": "violence",
    "rob": "crime",
    "deceive": "crime",
    "rescue": "danger",
    "nurse": "illness",
    "adopt": "childhood",
    "hire": "work",
    "fund": "money",
}

# What the word above a cue says of it: "feared that he was dead", "news of her marriage".
GOVERNORS = {
    lemma: stance
    for stance, listing in {
        "believed": "think believe suppose fancy imagine suspect guess dream seem idea thought rumour report",
        "pretended": "pretend feign profess imaginary sham false doubt impossible absurd untrue",
        "feared": "fear afraid dread danger risk threaten prevent",
        "wished": "wish want hope like long expect desire chance prospect possibility ought",
        "planned": "go mean intend plan decide resolve determine try attempt about ready intention",
        "asked": "ask beg urge entreat implore offer persuade press beseech",
        "agreed": "promise consent agree accept",
        "declined": "refuse decline deny",
        "known": "know learn discover find remember confess news realize realise forget",
        "said": "say tell hear announce write inform",
    }.items()
    for lemma in listing.split()
}

PITYING = words("poor late dead unfortunate lamented departed")  # said of the dead
NAMING = words("name call")  # "a man named Ames"
INDEFINITE = words("a an any some no every another")
LIKENING = words("like as than")  # "as wise as Solomon"
SAINTS, RULERS = words("st saint san"), words("king queen emperor empress pope")
