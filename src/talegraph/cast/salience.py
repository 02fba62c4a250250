"""Who has lately been mentioned, and how much. Speech and narration each have their own subjects."""

from collections.abc import Sequence
from math import exp

_REMEMBERED = 10  # people
_FADING = 120.0  # tokens
_ACROSS_VOICES = 0.25


class Salience:
    def __init__(self) -> None:
        # For each person, oldest first: the last mention, and their weights in narration and in speech.
        self.people: dict[int, tuple[int, float, float]] = {}

    def notice(self, person: int, token: int, weight: float, *, spoken: bool) -> None:
        last, narrated, said = self.people.pop(person, (token, 0.0, 0.0))
        kept = 0.7 * exp((last - token) / _FADING)
        self.people[person] = token, narrated * kept + weight * (not spoken), said * kept + weight * spoken
        if len(self.people) > _REMEMBERED:
            del self.people[next(iter(self.people))]

    def of(self, people: Sequence[int], token: int, *, spoken: bool) -> list[float]:
        in_narration, in_speech = (_ACROSS_VOICES, 1.0) if spoken else (1.0, _ACROSS_VOICES)
        return [
            (in_narration * narrated + in_speech * said) / (1 + (token - last) / _FADING) ** 2
            for last, narrated, said in map(self.people.__getitem__, people)
        ]
