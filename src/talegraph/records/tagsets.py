"""The reader's label sets. A token column holds indices into them, so they only ever grow at the end."""

UPOS = tuple("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())

PENN_TAGS = tuple(
    """$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS
    PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``""".split()
)

DEPRELS = tuple(
    """acl acl:relcl advcl advcl:relcl advmod amod appos aux aux:pass case cc cc:preconj ccomp compound
    compound:prt conj cop csubj csubj:outer csubj:pass dep det det:predet discourse dislocated expl fixed flat
    goeswith iobj list mark nmod nmod:desc nmod:poss nmod:unmarked nsubj nsubj:outer nsubj:pass nummod obj obl
    obl:agent obl:unmarked orphan parataxis punct reparandum root vocative xcomp""".split()
)

VERB_SUPERSENSES = tuple(
    f"verb.{name}"
    for name in """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather""".split()
)

NOUN_SUPERSENSES = tuple(
    f"noun.{name}"
    for name in """Tops act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state substance
    time""".split()
)

SUPERSENSES = ("", *VERB_SUPERSENSES, *NOUN_SUPERSENSES)

MENTION_TYPES = ("PER", "LOC", "FAC", "GPE", "ORG", "VEH")
MENTION_FORMS = ("PROP", "NOM", "PRON")
