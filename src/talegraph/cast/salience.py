"""Who has lately been mentioned, and how much. Speech and narration each have their own subjects."""

from math import exp

_REMEMBERED = 10  # people
_FADING = 120.0  # tokens
_ACROSS_VOICES = 0.25


class Salience:
    def __init__(self) -> None:
        self._people: dict[
            int, tuple[int, float, float]
        ] = {}  # the last mention; weight in narration, in speech

    def notice(self, person: int, token: int, weight: float, *, spoken: bool) -> None:
        last, narrated, said = self._people.pop(person, (token, 0.0, 0.0))
        kept = 0.7 * exp((last - token) / _FADING)
        self._people[person] = token, narrated * kept + weight * (not spoken), said * kept + weight * spoken
        if len(self._people) > _REMEMBERED:
            del self._people[next(iter(self._people))]

    def at(self, token: int, *, spoken: bool) -> dict[int, float]:
        in_narration, in_speech = (_ACROSS_VOICES, 1.0) if spoken else (1.0, _ACROSS_VOICES)
        return {
            person: (in_narration * narrated + in_speech * said) / (1 + (token - last) / _FADING) ** 2
            for person, (last, narrated, said) in self._people.items()
        }
