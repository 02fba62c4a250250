"""From the names in one or more books to the people who bear them."""

from collections.abc import Sequence

from talegraph.cast.aliases.evidence import gather_evidence
from talegraph.cast.aliases.grouping import AliasClusters, Person, group_names
from talegraph.cast.aliases.identities import join_by_evidence, note_alternating
from talegraph.cast.coreference.narrators import find_sections, has_narrator, name_narrator
from talegraph.cast.corrections import apply_corrections, with_added_names
from talegraph.cast.names.mentions import Name, NameMention, find_namings
from talegraph.cast.names.personhood import personal_names
from talegraph.cast.names.roles import find_roles
from talegraph.cast.names.usage import NARRATOR, SHORT_TEXT, Usage, count_usage, heading_name
from talegraph.cast.prose import Prose
from talegraph.cast.resolved_names import ResolvedNames, set_stage
from talegraph.english.folding import fold
from talegraph.english.people.bystanders import STAGE_WORDS
from talegraph.records.cast import Correction


def cluster_names(books: Sequence[Prose], corrections: Sequence[Correction]) -> list[ResolvedNames]:
    """A ResolvedNames for each book. They share one AliasClusters."""
    named = [(prose, with_added_names(prose, _namings(prose), corrections)) for prose in books]
    size = sum(len(prose.tokens) for prose in books)
    usages = count_usage(named)
    personal = personal_names(usages, size) | _count_headings(books, usages)
    sections = [find_sections(prose, namings, personal) for prose, namings in named]
    narrated = [not prose.document.speeches and has_narrator(prose, s) for prose, s in zip(books, sections)]
    if any(narrated):
        usages.setdefault(NARRATOR, Usage())
        personal.add(NARRATOR)
    of_people = [(prose, [n for n in namings if n.name in personal]) for prose, namings in named]
    roll = group_names([name for name in usages if name in personal], usages, gather_evidence(of_people))
    join_by_evidence(roll)
    note_alternating(roll)
    if any(narrated):
        name_narrator(roll, [book for book, told in zip(of_people, narrated) if told])
    play = all(prose.document.speeches for prose in books)
    for person in [person for person in roll.people if not _takes_part(roll, person, size, play=play)]:
        roll.remove(person)
    apply_corrections(roll, corrections)
    return [
        set_stage(prose, namings, parts, roll, narrated=told)
        for (prose, namings), parts, told in zip(named, sections, narrated)
    ]


def _namings(prose: Prose) -> list[NameMention]:
    namings = find_namings(prose)
    return sorted(namings + find_roles(prose, namings))


def _count_headings(books: Sequence[Prose], usages: dict[Name, Usage]) -> set[Name]:
    """Every speaker of a play is a character, whether or not anyone names them."""
    names: dict[str, Name] = {}
    headings = (utterance.heading for prose in books for utterance in prose.utterances if utterance.heading)
    for heading in headings:
        if fold(heading) in STAGE_WORDS:
            continue
        if heading not in names:
            names[heading] = heading_name(heading, usages)
        usage = usages.setdefault(names[heading], Usage())
        usage.count += 1
        usage.spoken += 1
        usage.narrated += 1
        usage.spellings[next(iter(usage.spellings), heading.rstrip("."))] += 1
    return {name for name in names.values() if name.title or name.parts}


def _takes_part(roll: AliasClusters, person: Person, size: int, *, play: bool) -> bool:
    """Leave out a bare title that is only a way of addressing people, and a name dropped in passing."""
    usages = [roll.usages[name] for name in person.names]
    if NARRATOR in person.names or any(usage.spoken for usage in usages):
        return True
    if not any(name.parts for name in person.names):
        subjects = sum(usage.core - usage.addressed for usage in usages)
        narrated = sum(usage.narrated + usage.articles for usage in usages)
        return min(subjects, narrated) >= (1 if size < SHORT_TEXT else 3)
    if play:
        return person.count > 3
    if size < SHORT_TEXT or any(name.title for name in person.names):
        return True
    return person.count > 2 or any(
        usage.core and (usage.acted or usage.addressed or usage.she + usage.he > 0.5) for usage in usages
    )
