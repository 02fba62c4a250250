"""The conventions of plays and screenplays, as regular expressions."""

ABBREVIATED_TITLE = r"(?i:mrs?|ms|dr|st)\."
NAME_LINK = "of|and|the"  # "DUKE OF ELY and TOM"
SMALL_IN_NAME = "Of|The|To"
JOINT_SPEAKERS = " and | AND | & |/"
ENTRANCE = r"(?:Enter|Re-enter|Exit|Exeunt)\b"
CAST_HEADING = (
    r"(?:the\s+)?(?:dramatis\s+person\w+|(?:characters|persons)(?:\s+\w+){0,3}|cast(?:\s+of\s+\w+)?)"
)
NOT_SPEAKERS = frozenset(["SCENE"])

SETTING = r"(?:INT\.?/EXT|EXT\.?/INT|I/E|INT|EXT|EST|INTERIOR|EXTERIOR)"
TRANSITION = (
    r"(?:[A-Z]+ ){1,3}TO:|(?:FADE|CUT|DISSOLVE|SMASH|WIPE|IRIS) (?:IN|OUT|UP|TO BLACK|TO WHITE|TO|CUT)[.:]?"
    r"|\(?(?:CONTINUED|MORE)\)?:?(?: \(\d+\))?|BLACKOUT\.?|THE END\.?"
)
SHOT = (
    r"(?:(?:CLOSE|ANGLE|WIDE|PAN|BACK) (?:ON|UP|TO|SHOT)|(?:MOMENTS )?LATER|CONTINUOUS|INSERT|INTERCUT"
    r"|MONTAGE|FLASHBACK|SUPER|TITLE|POV|END|ON|OVER|SERIES OF|ACT|TEASER|COLD OPEN)\b"
)
