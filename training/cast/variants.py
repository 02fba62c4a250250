"""More labelled text from what we have: stories with their speech set otherwise."""

import random
from dataclasses import replace

from training.cast.markup import Story

_OPENING, _CLOSING = "\"“‘'", "\"”’'"
_UNSEEN = "\u200b"  # takes a mark's place, so that no label moves


def restyled(story: Story) -> Story | None:
    """For one story in a few: its speech without marks, or in asterisks or italics."""
    chance = random.Random(story.id)
    if chance.random() > (0.25 if len(story.text) > 3000 else 0.6):
        return None
    mark, text = chance.choice([_UNSEEN] * 3 + ["*", "_"]), list(story.text)
    for start, end, *_ in story.speeches:
        if text[start] in _OPENING and text[end - 1] in _CLOSING:
            text[start] = text[end - 1] = mark
    return replace(story, text="".join(text)) if "".join(text) != story.text else None
