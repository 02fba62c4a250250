"""Idioms between two people, which a parser takes apart in too many ways to be found from the parse.

`*` stands for the other person. The verb is a lemma, and the other words are as written.
"""

from collections import defaultdict

_IDIOMS = """
    bear with *, beat * to it, blow * off, break with *, bring * round, bring * around, bring * to book,
    bring * to justice, bring * up to speed, brush * off, call * out, call * names, catch * red - handed,
    catch * off guard, catch up with *, check up on *, come down on *, come on to *, come to terms with *,
    cut * dead, cut * some slack, cut * short, cut * down to size, do away with *, do * in, do * wrong,
    do * a favour, do * a favor, do right by *, drive * up the wall, drive * crazy, drive * mad,
    drive * nuts, egg * on, fall out with *, fill * in, gang up on *, get even with *, get back at *,
    get over *, get along with *, get on with *, get through to *, get the better of *, get the best of *,
    get the drop on *, get * wrong, get * off the hook, get rid of *, give * the slip,
    give * the cold shoulder, give * the sack, give * the boot, give * the creeps, give * a hard time,
    give * the benefit of the doubt, give * away, give in to *, give up on *, go back on *, go easy on *,
    go in for *, hang up on *, have it in for *, have it out with *, have a crush on *, have a go at *,
    hit it off with *, hold * up, hold * at bay, keep * in the dark, keep * posted, keep * company,
    keep * at bay, keep tabs on *, keep up with *, lay into *, lead * on, lead * astray,
    leave * in the lurch, let * off the hook, let * off, let * down, let * loose, let * have it,
    look up to *, look down on *, look down upon *, look out for *, make up with *, make up to *,
    make out with *, make off with *, make away with *, make much of *, make eyes at *, make a fool of *,
    make a pass at *, make peace with *, pick a fight with *, pick a quarrel with *, pin it on *,
    play * false, pull one over on *, put * wise, put * off, put * up, put * down, put * on the spot,
    put * at ease, put * to shame, put * through, put up with *, rat * out, rip * off, rub * out,
    rub * the wrong way, run out on *, see through *, see to *, see eye to eye with *, sell * out,
    send * packing, set * up, set * straight, set * free, shake * down, show * the door, show * up,
    side with *, size * up, square things with *, stand up to *, stand up for *, stand * up,
    stand in for *, stick up for *, string * along, suck up to *, take * for granted, take * by surprise,
    take * to task, take * hostage, take * prisoner, take * seriously, take after *, take advantage of *,
    take sides with *, talk * into it, talk * out of it, talk back to *, talk down to *,
    throw * under the bus, throw * over, tip * off, turn * in, turn * down, walk out on *, walk in on *,
    walk all over *, wear * down, win * over"""


def _by_verb() -> dict[str, list[tuple[list[str], list[str]]]]:
    found = defaultdict(list)
    for idiom in sorted(map(str.split, _IDIOMS.split(",")), key=len, reverse=True):
        slot = idiom.index("*")
        found[idiom[0]].append((idiom[1:slot], idiom[slot + 1 :]))
    return dict(found)


IDIOMS = _by_verb()  # the words before the person and those after, the longest idiom first
