"""Names in texts that the scorers have not seen: python -m training.cast.names.report DATA"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean

import numpy as np

from talegraph.cast.aliases.clustering import cluster_names
from talegraph.cast.names.genders import GENDERS
from talegraph.cast.resolved_names import NOBODY as NO_NUMBER
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.english.people.pronouns import forms_of
from talegraph.models.scorers import Scorer
from training.books import Shelf, shelf_options
from training.cast.corpora import FOLDS
from training.cast.markup import holder_at
from training.cast.names.fit import fit_names, texts_of
from training.cast.names.labels import NOBODY, UNSURE, Text

_TOP = 15
_BANDS = 0.5, 0.6, 0.8, 0.95, 1.01

Figures = dict[str, list[float]]


def report_names(shelf: Shelf, by_fold: Mapping[int, Mapping[str, Scorer]] | None = None) -> str:
    """`by_fold` holds what `fit_names` gave without each fold."""
    by_fold = by_fold or {fold: fit_names(shelf, fold) for fold in range(FOLDS)}
    figures: dict[str, Figures] = defaultdict(lambda: defaultdict(list))
    for text in texts_of(shelf):
        (names,) = cluster_names([text.prose], (), by_fold[max(text.fold, 0)].__getitem__).resolve()
        for name, values in measure(text, names).items():
            figures[text.corpus][name] += values
    return "\n".join(
        f"{corpus}: "
        + ", ".join(f"{name} {mean(v):.3f} ({len(v)})" for name, v in sorted(found.items()) if v)
        for corpus, found in figures.items()
    )


def b_cubed(gold: Sequence[object], found: Sequence[object]) -> float:
    both, golds, founds = Counter(zip(gold, found)), Counter(gold), Counter(found)
    precision = mean(both[g, f] / founds[f] for g, f in zip(gold, found))
    recall = mean(both[g, f] / golds[g] for g, f in zip(gold, found))
    return 2 * precision * recall / (precision + recall)


def labelled_uses(text: Text, owners: Mapping[int, int]) -> list[tuple[str, str, int]]:
    """Each use of a labelled spelling, whom it means, and the number that `owners` has at its last token."""
    uses, people = [], {s.removeprefix("the ").upper(): person for s, person in text.people.items()}
    for start, end in text.spans():
        spelling = " ".join(text.prose.document.text[start:end].replace("’", "'").split()).upper()
        person = text.mentions.get(end) if text.is_story else people.get(spelling, UNSURE)
        token = int(np.searchsorted(text.prose.tokens.start, end)) - 1
        if person != UNSURE:
            uses.append((spelling, person, owners.get(token, NO_NUMBER)))
    return uses


def alias_figures(uses: Sequence[tuple[str, str, int]], least: int) -> Figures:
    """As in score.py: B-cubed over the spellings used so often, and distinct people among the top."""
    by_spelling, by_number = defaultdict(Counter), defaultdict(Counter)
    for spelling, person, number in uses:
        by_spelling[spelling, person][number] += 1
        by_number[number][person] += 1
    kept = {
        key: votes.most_common(1)[0][0]
        for key, votes in by_spelling.items()
        if key[1] and votes.total() >= least
    }
    if not kept:
        return {}
    gold = [person for _, person in kept]
    top = sorted((v for n, v in by_number.items() if n >= 0), key=lambda votes: -votes.total())[
        : min(_TOP, len({*gold}))
    ]
    return {
        "aliases": [b_cubed(gold, [number if number >= 0 else key for key, number in kept.items()])],
        "top cast": [len({votes.most_common(1)[0][0] for votes in top} - {NOBODY}) / min(_TOP, len({*gold}))],
    }


def measure(text: Text, names: ResolvedNames) -> Figures:
    owners = {
        token: person for mention, person in names.namings for token in range(mention.start, mention.end)
    }
    uses = labelled_uses(text, owners)
    figures: Figures = defaultdict(list, alias_figures(uses, 1 if text.is_story else 2))
    votes = defaultdict(Counter)
    for _, person, number in uses:
        votes[number][person] += 1
    for mention, number in names.namings:
        if text.is_story:
            votes[number][text.person_at(mention)] += 1
    identity = {number: each.most_common(1)[0][0] for number, each in votes.items() if number >= 0}
    figures["characters who are people"] = [float(person != NOBODY) for person in identity.values()]
    for number, person in identity.items():
        if text.genders.get(person) in GENDERS:
            right = GENDERS[names.genders[number].argmax()] == text.genders[person]
            figures["pronouns"].append(float(right))
            figures[_band("pronouns", names.genders[number].max())].append(float(right))
    for (mention, number), choice in zip(names.namings, names.choices):
        if (person := text.person_at(mention)) is not None and number in identity:
            figures[_band("mentions", choice.chance)].append(float(person == identity[number] != NOBODY))
    if text.narrators is not None:
        figures["narrators"] = (
            [mean(verdicts)] if (verdicts := list(_narrators(text, names, identity))) else []
        )
    return figures


def _band(what: str, chance: float) -> str:
    place = int(np.searchsorted(_BANDS, chance, "right"))
    return f"{what} at {_BANDS[place - 1] if place else 0} to {min(1, _BANDS[place])}"


def _narrators(text: Text, names: ResolvedNames, identity: Mapping[int, str]) -> Iterable[float]:
    """For each "I" outside speech. A narrator who is never named is right as anyone without a name."""
    named = set(identity.values())
    for token in text.prose.tokens_among(forms_of("i")):
        if text.prose.voice[token] < 0:
            person, number = holder_at(text.narrators, text.prose.tokens.start[token]), names.writers[token]
            yield float(
                number < 0
                if person is None
                else number >= 0 and identity.get(number) == (person if person in named else None)
            )


def main() -> None:
    options = shelf_options(__doc__).parse_args()
    print(report_names(Shelf(options.data, options.cache)))


if __name__ == "__main__":
    main()
