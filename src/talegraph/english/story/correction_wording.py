"""How a correction is put into words."""

from textwrap import shorten

from talegraph.english.story.plot_wording import PLOT_PHRASES, retell
from talegraph.records.cast import CORRECTED, Correction

_QUOTED_WIDTH = 44


def summarise(correction: Correction, words: str = "") -> str:
    """`words` is the text at its position.

    >>> summarise(Correction("tie", ("Ada", "Ben"), value="mother"))
    'Ada is Ben’s mother'
    """
    action, names, value = correction.action, correction.names, correction.value
    first, second, *_ = *names, "", ""
    everyone = " and ".join(names)
    quoted = "“" + shorten(words.replace("--", "—"), _QUOTED_WIDTH, placeholder="…").strip("“”\"'‘’ ") + "”"
    event = retell(value, first, second) if value in PLOT_PHRASES else ""
    others = f", also called {' and '.join(names[1:])}" if second else ""
    start, end = correction.chapters or (0, 0)
    chapters = "the book" if not start else f"chapter {start}" if start == end else f"chapters {start}-{end}"
    return {
        "merge": f"merge {everyone}" + (f" as {value}" if value else ""),
        "split": f"split {first}{others}",
        "rename": f"rename {first} to {second}",
        "add": f"add {first}{others}",
        "pronouns": f"{first} is called “{value}”",
        "narrator": f"{first} narrates {chapters}",
        "dismiss": f"do not {value} {everyone}",
        "speaker": f"{first or 'someone unknown'} says {quoted}",
        "addressee": f"{quoted} is said to {everyone or 'nobody known'}",
        "speech": f"{quoted} is speech" + (f", by {first}" if first else ""),
        "no-speech": f"{quoted} is not speech",
        "mention": f"{quoted} means {everyone or 'nobody'}",
        "tie": f"{first} is {second}’s {value}",
        "add-tie": f"{first} is also {second}’s {value}",
        "no-tie": f"{first} is not {second}’s {value}" if value else f"{everyone} have no tie",
        "plot": event,
        "no-plot": f"not so: {event}",
        "edge": f"{first} —{value}→ {second} in {quoted}",
        "no-edge": f"not so: {first} —{value}→ {second} in {quoted}",
        "scene": f"a scene starts at {quoted}",
        "no-scene": f"no scene starts at {quoted}",
        "present": f"the scene of {quoted} has {everyone} in it",
        "no-present": f"the scene of {quoted} does not have {everyone} in it",
        "setting": f"the scene of {quoted} is set in {first or 'no known place'}",
        "place": f"the place {first} is {second}",
        "no-place": f"{first} is not a place",
        "split-place": f"{first} is a place of its own",
        "unsure": f"unsure: {first}",
        "read": f"answered: {first}",
    }.get(action, f"{action} {everyone}")


def how_sure(confidence: float, reason: str) -> str:
    """Of a result, given its reason or basis. A corrected one names its giver instead.

    >>> how_sure(0.8, "stated"), how_sure(0.9, "a correction by tiny")
    ('80% sure', 'a correction by tiny')
    """
    return reason if reason.startswith(CORRECTED) else f"{confidence:.0%} sure"
