"""Who has lately been mentioned, and how much. Speech and narration each have their own subjects."""

from collections.abc import Mapping, Sequence
from math import exp

_REMEMBERED = 10  # people
_FADING = 120.0  # tokens
_KEPT = 0.7  # of a person's weight, when they are mentioned again
_ACROSS_VOICES = 0.25


class Salience:
    def __init__(self) -> None:
        # For each person, oldest first: the last mention, and their weights in narration and in speech.
        self._people: dict[int, tuple[int, float, float]] = {}

    def notice(self, person: int, token: int, weight: float, *, spoken: bool) -> None:
        last, narrated, said = self._people.pop(person, (token, 0.0, 0.0))
        kept = _KEPT * exp((last - token) / _FADING)
        self._people[person] = token, narrated * kept + weight * (not spoken), said * kept + weight * spoken
        if len(self._people) > _REMEMBERED:
            del self._people[next(iter(self._people))]

    def of(
        self, token: int, gender: str, genders: Mapping[int, str], barred: Sequence[int], *, spoken: bool
    ) -> dict[int, float]:
        """The weight at a token of each person who may be of that gender, and is not barred."""
        in_narration, in_speech = (_ACROSS_VOICES, 1.0) if spoken else (1.0, _ACROSS_VOICES)
        fitting = gender, ""
        return {
            person: (in_narration * narrated + in_speech * said) / (1 + (token - last) / _FADING) ** 2
            for person, (last, narrated, said) in self._people.items()
            if genders[person] in fitting and person not in barred
        }
