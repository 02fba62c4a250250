"""The words that can tell a plot event, and where each puts the event's parties.

A line is a frame: a name, a part of speech, the places of the source and of the target, and after the colon
its lemmas. `take+care` needs "care" among the word's dependants, and a bar parts alternatives. `@at` is a
dependant with that preposition, `^ask` the word above, and `#negated` the clause's status. `#speech` is a
quotation, and `#answered-no` one to which the reply is a denial. `#bare` has no clause below it, and
`#object` has an object or is passive. `=gone` is the word's own form or relation, and `~death` another word
of that theme nearby.

A place is `agent`, `patient`, a preposition, `owner` ("her marriage"), `holder` ("he was dead", "he made an
offer"), `itself` ("his wife", when it is known who she is) or `goods` (the owner of the patient). The first
that is filled counts. `?` lets the party go unsaid, to be guessed from the context.

The frames only propose candidates. How far each is to be trusted is fitted.
"""

from collections.abc import Iterator
from typing import NamedTuple

from talegraph.english.lists import words


class Frame(NamedTuple):
    kind: str
    name: str
    source: tuple[str, ...]
    target: tuple[str, ...]  # empty for "die"


class CueWord(NamedTuple):
    lemma: str
    pos: str
    needs: tuple[frozenset[str], ...]  # one word of each set
    frame: Frame


_OFFERS = "offer|proposal|hand|suit|addresses|advances"
_MONEY = (
    "money|pound|dollar|guinea|shilling|sovereign|franc|cheque|check|fortune|sum|cash|thousand|hundred|"
    "allowance|annuity|income|legacy|property|estate|purse|gold|loan|savings|grand|quid|euro|capital|pension"
)
_DEBTS = "debt|bill|fee|rent|fare|passage|expense|tuition|fine|bail|education|schooling|mortgage|college"
_ASKING = (
    "#speech|^ask|^beg|^urge|^entreat|^implore|^press|^offer|^refuse|^promise|^consent|^agree|^engage|^want"
)
_UNDONE = "#asked|#hypothetical|#negated|to"
_DECLINING = "#negated|not|never|^refuse|^decline"
_PERILS = "water|river|sea|boat|fire|flame|wreck|wreckage|rubble|shore|safety|bank"
_POSTS = "job|post|situation|position|employment|work|service|employ"
_BLADES = "knife|dagger|sword|blade|spear|lance|bayonet|arrow|bullet|axe|pick|noose"
_HARMS = "kill|shoot|ruin|expose|hurt|murder|break|burn|blow|cut|hang|skin|smash|thrash|wring|stab|destroy"
_VOWING = "will|shall|'ll|^swear|^threaten|^go"

_FRAMES = {
    "love": """
        love VERB agent patient,? : love adore worship
        care VERB agent for : care
        fall VERB agent with,for,? : fall+love fall+@for
        like VERB agent patient : fancy lose+heart give+heart
        dote VERB agent on,upon : dote
        win VERB patient agent : win+heart|love|affection captivate bewitch
        kiss VERB agent patient : kiss+~romance
        in-love NOUN holder,? with,? : love+in
        passion NOUN owner,holder,? for,to,of,? : love attachment infatuation crush passion+@for|~romance
        affection NOUN owner,holder for,to : affection devotion regard partiality feeling admiration
        lover NOUN itself,holder,? owner,of : lover admirer adorer suitor wooer
        beloved NOUN owner itself : darling beloved sweetheart
        smitten ADJ holder of,with,about,to,on : fond enamoured enamored smitten crazy mad attached sweet
        smitten ADJ holder to : devoted
        smitten VERB patient,agent to,with,of : attach smite infatuate enamour""",
    "propose": f"""
        propose VERB agent to,? : propose+#bare
        offer VERB agent,? patient,to,? : offer+hand|marriage|himself|heart make+offer|proposal|declaration
        ask VERB agent goods,? : ask|seek|beg|solicit|demand+hand pop+question declare+himself|love|passion
        court VERB agent patient,to : court woo make+love pay+addresses|court
        consent VERB agent ? : ask|apply|obtain|gain|beg|request+consent|blessing|sanction
        ask-her VERB agent patient : ask+~courtship+~romance|~wedding+#bare
        marry-me VERB patient,? agent,? : marry+{_ASKING}+{_UNDONE}
        marry-me VERB patient agent,? : marry+me+#speech
        promise VERB patient,to,? agent,? : promise|consent|agree+~courtship+~wedding|~romance
        marry-you VERB agent patient : marry+{_ASKING}+{_UNDONE}
        have-me VERB patient agent : have|take+me+will+#asked+#speech
        my-wife NOUN owner holder,? : wife|bride+be|^become+{_ASKING}
        offer NOUN owner,from,of,holder,? to,? : proposal offer declaration addresses courtship
        acceptance NOUN of,? owner,? : acceptance+hand|offer|proposal
        suit NOUN owner to,? : suit+^press|^urge|^plead|^renew|^reject|^favour
        answered VERB patient agent,? : accept refuse reject
        answered VERB goods,? agent,? : accept|refuse|reject|decline+{_OFFERS}
        engaged VERB patient,agent,? to,? : engage+be|become|get betroth
        engaged VERB to patient,agent : engage betroth
        engaged ADJ holder,? to,? : engaged
        engaged ADJ to holder : engaged
        engagement NOUN owner,? to,with,? : engagement betrothal
        engagement NOUN to,with owner : engagement""",
    "refuse": f"""
        refuse VERB agent,? patient : refuse reject
        never VERB agent ? : accept|consent+{_DECLINING}+~courtship+#speech
        refused VERB agent ? : refuse|decline+~courtship+#bare
        offer VERB agent,? goods,from,? : refuse|reject|decline+{_OFFERS} accept+{_OFFERS}+{_DECLINING}
        turn-down VERB agent,? patient : turn+down spurn repulse accept+{_DECLINING} have+will|would+not
        say-no VERB agent patient,to : say|tell+no
        said-no VERB agent ? : say+no+~courtship
        marry VERB agent patient : marry+{_DECLINING}
        love VERB agent patient : love+not|never+#speech
        wife NOUN holder owner : wife+be|^become+{_DECLINING}
        refusal NOUN owner,? of,? : refusal rejection
        answer VERB agent patient : marry+#speech+#answered-no
        answer NOUN holder owner : wife+be+#speech+#answered-no""",
    "marry": """
        marry VERB agent patient,to,? : marry wed espouse remarry
        married VERB patient,? to,? : marry wed
        united VERB patient to : unite
        united VERB patient,? ? : unite|join+~wedding|~courtship
        married ADJ holder,? to,? : married
        marriage NOUN owner,of,between,? with,to,? : marriage wedding honeymoon nuptials bridal
        ceremony NOUN ? ? : ceremony|couple|pair+~wedding bridesmaid banns newlywed
        union NOUN owner,of,between with,to,? : union match
        spouse NOUN owner,of itself,holder,? : wife husband widow widower
        bride NOUN itself,holder,? owner,of,? : bride bridegroom
        spouses NOUN holder,? ? : wife+and+^man|^husband
        altar VERB agent,? patient : lead|conduct|bring|take+altar take|make+wife give|bestow+hand+@to|@on""",
    "elope": """
        elope VERB agent,? with,? : elope abscond
        run-off VERB agent with : run+away|off go+off|away+@with bolt+@with flee+@with fly+@with sleep+@with
        live VERB agent with : live+@with+~scandal go+bed+@with spend+night+@with carry+on+@with
        make-love VERB agent to,with,? : make+love
        ran-off VERB agent ? : run|go+away|off+together run+away|off+~scandal|~courtship
        seduce VERB agent,? patient : seduce
        cheat VERB agent with : cheat commit+adultery
        elopement NOUN owner,of,? with,? : elopement adultery seduction infidelity flight+~scandal
        lovers NOUN holder ? : lover+=lovers
        affair NOUN owner,holder,? with,between : affair liaison intrigue fling
        mistress NOUN owner,of itself,holder,? : mistress lover paramour seducer""",
    "leave": """
        leave VERB agent patient : leave+#bare quit
        for-good VERB agent patient : leave+forever|@for|good
        desert VERB agent,? patient : desert abandon forsake jilt dump divorce ditch disown renounce
        give-up VERB agent patient : give+up throw+over cast+off chuck
        break VERB agent with,from,on : break+@with|@from walk+out+@on split+up
        break-off VERB agent with,? : break|end+engagement|match break+up|off+it
        run VERB agent from : run+away flee escape separate
        desertion NOUN owner,? of,from,? : desertion divorce""",
    "dismiss": """
        dismiss VERB agent,? patient : dismiss sack fire discharge expel evict banish
        turn-off VERB agent,? patient : turn+off|out|away send+away|packing kick|throw+out lay+off
        turn-off VERB agent,? patient : let+go+~work
        notice VERB agent patient,to : give+notice|sack|warning
        lose VERB ? agent : lose+job|situation|post|place
        fired ADJ ? holder : fired dismissed sacked
        dismissal NOUN by,? owner,of : dismissal""",
    "kill": f"""
        kill VERB agent,? patient,? : kill murder slay assassinate
        means VERB agent,? patient : dispatch shoot stab poison strangle drown hang execute behead smother
        means VERB agent,? patient : throttle
        finish VERB agent patient,with : put+death take+life do+away destroy finish+off do+in blow+brain
        finish VERB agent patient,with : cut+throat
        blow VERB agent patient,at : strike|hit|push|knock|fell|cut|fire|pierce|crush|choke|throw+~death
        blade VERB agent into,in,through,? : plunge|drive|bury|sink|thrust|run|put|send|plant+{_BLADES}
        victim NOUN owner,of itself,holder : victim
        murder NOUN by,holder,? of,owner : murder killing assassination
        murderer NOUN itself,holder of,owner,? : murderer murderess killer assassin
        cause VERB agent goods : cause|occasion+death
        cause NOUN at,by,holder of,owner : death+@at|@by|be|have""",
    "die": """
        die VERB agent,? - : die perish expire
        gone VERB agent - : go+=gone+be+~death fall|drop+dead|lifeless
        stop VERB agent - : stop+breathe|breathing+~illness wake+never|not+~death|~illness
        pass VERB agent - : pass+away breathe+last lose+life succumb drown cease+breathe|live
        end NOUN owner,? - : end+^come+~death|~illness
        fatal ADJ ? - : fatal|mortal+~violence|~death
        take-life VERB agent - : take|end+life commit+suicide
        killed VERB patient,? - : kill murder slay assassinate
        means VERB patient,? - : shoot stab poison strangle drown hang execute behead guillotine lynch
        buried VERB patient,for - : bury mourn survive cremate avenge lay+grave|rest
        lost VERB patient - : lose+~death|~illness|~danger
        dead ADJ holder,? - : dead lifeless deceased
        late ADJ holder - : late+=late+=amod
        no-more ADJ holder - : more+no+be
        no-more ADV holder - : more+no+be
        death NOUN owner,of,? - : death decease demise
        murder NOUN of,owner,? - : murder suicide execution
        funeral NOUN owner,of,for,? - : funeral burial corpse coffin deathbed inquest casket obituary
        last NOUN owner,of - : breath|illness+last|dying moment|word|hour+last+~death|~illness bed+death
        grave NOUN owner,of - : grave tomb tombstone headstone epitaph ashes remains memory|loss+@of+~death
        grave NOUN owner,of - : widow murderer ghost
        body NOUN owner,of,? - : body+~death|~violence""",
    "attack": """
        attack VERB agent,? patient : attack assault assail ambush rape
        weapon VERB agent,? patient,at : stab shoot wound whip flog thrash horsewhip lash cane poison fire+@at
        blow VERB agent patient,at : strike+~violence|across|face hit beat punch slap kick knock bite smack
        blow VERB agent patient,at : cuff box+ear fell club
        grip VERB agent patient : strangle choke throttle shove seize|grab|catch|take+throat|collar|hair
        rush VERB agent at,upon,on : spring fly rush leap lunge swing hurl fling throw
        fight VERB agent patient,with : fight grapple wrestle
        attack NOUN owner,by,holder,? on,upon,with : attack assault duel fight blow""",
    "capture": """
        arrest VERB agent,? patient : arrest capture kidnap abduct imprison apprehend handcuff jail
        hold VERB agent,? patient : lock+up|in|@in carry+off tie+up|hand bind gag trap confine chain
        take VERB agent,? patient : take|make|hold|keep+prisoner|captive|custody|hostage
        send VERB agent,? patient : send|throw|put+prison|jail|gaol|dungeon|cuff|handcuff|iron|cell
        arrest NOUN by,? owner,of : arrest capture abduction kidnapping imprisonment
        prisoner NOUN owner,of itself,holder : prisoner captive hostage""",
    "threaten": f"""
        threaten VERB agent patient,? : threaten blackmail menace intimidate
        aim VERB agent at : point|aim|level+gun|pistol|revolver|rifle|knife shake+fist
        vow VERB agent patient : {_HARMS}+{_VOWING}
        warning VERB agent ? : {_HARMS}+{_VOWING}+I+#speech
        threat NOUN owner,of,from to,against,? : threat blackmail menace""",
    "rob": """
        rob VERB agent,? patient : rob swindle defraud mug fleece cheat+@of|@out
        steal VERB agent,? from,goods,? : steal+#object|@from embezzle pilfer pinch+~crime pick+pocket
        take VERB agent from,goods : take+money|purse|wallet|savings|jewel|cash
        theft NOUN owner,by,? of,from,? : theft robbery
        thief NOUN itself,holder ? : thief""",
    "deceive": """
        deceive VERB agent,? patient : deceive trick fool dupe betray mislead cheat delude hoodwink con
        lie VERB agent to,patient : lie+@to tell+lie|falsehood
        lied VERB agent ? : lie+@about forge fake impersonate
        impose VERB agent on,upon,of : impose play+trick make+fool
        deceit NOUN owner,of ? : deceit deception treachery imposture fraud lie""",
    "rescue": f"""
        rescue VERB agent,? patient : rescue save+life save+@from
        save VERB agent patient : save liberate free|release|protect|shield+~danger|~law|~violence
        pull VERB agent patient : pull|drag|haul|lift|carry|fish+{_PERILS}+@from|@out|@into|@to
        owe VERB patient,to agent : owe+life
        rescuer NOUN itself,holder,? owner,of : rescuer preserver deliverer saviour savior
        rescue NOUN by,holder,? owner,of : rescue deliverance""",
    "nurse": """
        nurse VERB agent,? patient : nurse tend
        care VERB agent of,for,after,with,over : take+care look+@after sit+up care+@for watch+@over
        treat VERB agent patient : bandage feed|attend|bathe+~illness dress|bind|wash|clean+wound sponge
        nurse NOUN itself,holder owner,to : nurse""",
    "adopt": """
        adopt VERB agent,? patient : adopt foster
        raise VERB agent patient : take+in bring+up raise+~childhood|@as rear shelter give+home
        guardian NOUN itself,holder owner,of,to : guardian
        ward NOUN owner,of itself,holder : ward protege protegee""",
    "hire": f"""
        hire VERB agent,? patient : hire employ recruit
        engage VERB agent,? patient : engage|retain+~work|~money|@as appoint take+on
        offer VERB agent patient,to : offer|give+{_POSTS}
        work VERB for agent : work+@for
        enter VERB goods agent : enter+service|employ|employment
        employer NOUN itself,holder owner : employer""",
    "fund": f"""
        lend VERB agent,? patient,to : bequeath finance lend|loan+{_MONEY}|£|$
        give VERB agent,? patient,to,on,upon : give|send|hand|advance|allow|settle|wire+{_MONEY}
        leave VERB agent,? patient,to : leave+{_MONEY}|everything|house
        pay VERB agent,? goods,patient : pay|cover|settle+{_DEBTS}
        provide VERB agent for : provide pay+@for
        borrow VERB from,of,goods,? agent : borrow inherit
        owe VERB patient,to agent : owe+{_MONEY}
        heir NOUN owner,of,to itself,holder : heir heiress
        benefactor NOUN itself,holder owner,of : benefactor benefactress patron
        legacy NOUN from,of,? owner,to : legacy bequest inheritance loan annuity""",
}

# These take the event for granted.
STATE_FRAMES = words("spouse grave late lover beloved employer guardian ward new-name answered")

# "Mrs." before a man's surname, where the book has long done without it. The title is the cue.
NEW_NAME = CueWord("mrs", "PROPN", (), Frame("marry", "new-name", ("itself",), ("namesake",)))


def _cue_words() -> Iterator[CueWord]:
    for kind, lines in _FRAMES.items():
        for line in lines.strip().splitlines():
            name, pos, source, target, _, *entries = line.split()
            frame = Frame(
                kind, name, tuple(source.split(",")), () if target == "-" else tuple(target.split(","))
            )
            for entry in entries:
                lemmas, *needs = (frozenset(part.split("|")) for part in entry.split("+"))
                yield from (CueWord(lemma, pos, tuple(needs), frame) for lemma in sorted(lemmas))


# By lemma and part of speech, the fullest phrase first.
CUE_WORDS: dict[str, dict[str, list[CueWord]]] = {}
for _word in sorted(_cue_words(), key=lambda word: -len(word.needs)):
    CUE_WORDS.setdefault(_word.lemma, {}).setdefault(_word.pos, []).append(_word)
