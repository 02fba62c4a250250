"""Words that show that a story's time, place or company changes."""

from talegraph.english.dates import FEASTS, MONTHS_AND_WEEKDAYS
from talegraph.english.lists import words

CUES = {
    "day": MONTHS_AND_WEEKDAYS - {"may", "march"}
    | FEASTS
    | words(
        """day night morning afternoon evening noon midnight dawn dusk daylight daybreak sunrise sunset
        sundown twilight o'clock week month year fortnight spring summer autumn winter weekend"""
    ),
    "while": words("hour minute time"),
    "instant": words("moment instant second suddenly again still then now"),
    "later": words("next later following after afterwards afterward meanwhile meantime soon early late"),
    "when": words("when as while by once during"),
    "meal": words("breakfast lunch luncheon dinner supper"),
    "sleep": words("sleep asleep bed wake awake awaken waken dream"),
    "arriving": words("arrive reach enter return land alight emerge approach find meet bring lead"),
    "leaving": words("leave depart part retire withdraw start set vanish disappear flee dismiss"),
    "going": words("go walk drive ride run hurry follow cross climb descend ascend come"),
    "way": words("out away off back home upstairs downstairs outside inside"),
    "door": words("door bell knock gate stair step"),
    "farewell": words("goodbye good-bye good-by goodnight good-night farewell bye adieu"),
    "greeting": words("hello hullo hi hallo welcome howdy"),
    "habit": words("often always never sometimes usually every used generally seldom"),
    "pointing back": words("this these such but and so however yes no thus"),
    "knowing": words("think remember know wonder suppose believe imagine wish hope recall fear hear suspect"),
    "seeing": words("see look watch glance stare gaze"),
    "posture": words("sit stand lie lean rise turn kneel wait nod smile laugh shake"),
    "a": words("a an some any no"),
    "we": words("we us our"),
    "I": words("i me my myself"),
}

# A paragraph's first word, by the groups that count as one.
OPENERS = tuple(
    group.split("/")
    for group in """the it he/she they/we i when at/on/in/by after/afterward/later there as/while a/an then
    but/and so/thus that/this one now his/her/my""".split()
)

MARKER_LETTERS = "oOxX"  # "oOo" and "xxx" part the scenes of stories that are posted online
