"""Verbs that attach a quotation to whoever utters it."""

SPEECH_VERBS = frozenset(
    """say ask reply answer cry exclaim add continue return observe remark repeat whisper murmur mutter shout
    call tell inquire enquire demand retort rejoin respond resume pursue interrupt interpose declare announce
    protest insist persist urge plead beg implore entreat suggest agree assent admit confess explain begin
    conclude sigh sob groan moan gasp pant growl grumble snap snarl roar scream shriek yell bellow stammer
    stutter falter echo object venture query ejaculate breathe hiss mumble drawl chuckle laugh sneer wail
    muse reflect think speak command order warn assure remind correct counter comment state proceed quoth
    sing write expostulate remonstrate grunt squeak whimper whine blurt interject vociferate""".split()
)
