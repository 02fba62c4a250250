"""A question as an event or a tie between characters: "Whom did Tom marry?", "Is Ada Tom's mother?".

Every word has to be accounted for, so a question of any other shape gets no template.
"""

from collections.abc import Sequence
from typing import NamedTuple

from talegraph.english import questions
from talegraph.english.people.roles import CATEGORIES, ROLES, Role
from talegraph.questions.retrieval.query import Question
from talegraph.search.index.sentences import Book
from talegraph.search.index.terms import name_term

_PHRASES = sorted({*questions.PLOT_OF_PHRASE, *questions.TIE_OF_PHRASE}, key=lambda each: (-len(each), each))


class Template(NamedTuple):
    """`source` does `event` to `target`, or is their `role`. A party is None if it is asked for."""

    source: str | None
    target: str | None
    event: str | None = None  # a kind of plot event
    role: Role | None = None
    rest: Sequence[int] = ()  # the tokens that narrow it down: "in the carriage", "eldest"
    at_last: bool = False  # it asks how things stand when the book ends


def template_of(question: Question, book: Book) -> Template | None:
    if question.kind not in ("person", "truth") or question.denied:
        return None
    words = _Words(question, book)
    template = words.as_role() or words.as_verb()
    if template is None:
        return None
    named = (template.source is not None) + (template.target is not None)
    needed = 2 if question.kind == "truth" and template.event != "die" else 1
    return template._replace(at_last=words.at_last) if named == needed else None


class _Words:
    """The question without its question word, punctuation and fillers."""

    def __init__(self, question: Question, book: Book) -> None:
        self.question, self.book, tokens = question, book, question.tokens
        lemmas = [lemma.lower() for lemma in tokens.lemmas]
        self.tokens = [
            token
            for token in range(0 if question.wh is None else question.wh + 1, len(tokens))
            if tokens.pos[token] != "PUNCT" and lemmas[token] not in questions.FILLERS
        ]
        closing = " ".join(lemmas[token] for token in self.tokens[-2:])
        self.at_last = closing in questions.ASKING_FOR_THE_END
        if closing in questions.CLOSING_FILLERS:
            del self.tokens[-2:]
        if question.wh == 1:  # "To whom did Tom propose?"
            self.tokens.append(0)
        self.lemmas = [lemmas[token] for token in self.tokens]
        self.owns = [tokens.tags[token] == "POS" for token in self.tokens]
        self.has_be = not questions.PASSIVE_AUXILIARIES.isdisjoint(lemmas)

    def as_role(self) -> Template | None:
        """As in "Who is Ada's brother?", "Is Tom the brother of Ada?" and "Whose brother is Tom?"."""
        question, size = self.question, len(self.tokens)
        if not size or not self.has_be:
            return None
        if question.wh == 0 and question.tokens.lower[0] == "whose":
            role = self._role(0)
            return role and Template(self._name(1, size), None, role=role)
        holder, start = self._opening_name(0) if question.kind == "truth" else (None, 0)
        if sum(self.owns) == 1 and (role := self._role(size - 1)):
            mark = self.owns.index(True)
            return Template(holder, self._name(start, mark), role=role, rest=self.tokens[mark + 1 : -1])
        if self.lemmas[start + 1 : start + 2] == ["of"] and (role := self._role(start)):
            return Template(holder, self._name(start + 2, size), role=role)
        return None

    def as_verb(self) -> Template | None:
        """As in "Who saved Ada?", "Whom did Tom save?" and "Was Ada saved by Tom?"."""
        subject, start = self._opening_name(0)
        phrase = next((each for each in _PHRASES if (*self.lemmas[start : start + len(each)],) == each), None)
        if phrase is None:
            return None
        end = start + len(phrase)
        has_by = self.lemmas[end : end + 1] == ["by"]
        other, end = self._opening_name(end + has_by)
        if any(self.owns[end : end + 1]) or (subject and not other and self._has_object(end)):
            return None  # "Who killed Tom's horse?"
        is_passive = self.has_be and self.question.tokens.tags[self.tokens[start]] in ("VBN", "VBD")
        source, target = (other, subject) if has_by or (is_passive and len(phrase) == 1) else (subject, other)
        tie = questions.TIE_OF_PHRASE.get(phrase)
        role = Role(tie, "", tie, "") if tie else None
        return Template(source, target, questions.PLOT_OF_PHRASE.get(phrase), role, self.tokens[end:])

    def _has_object(self, at: int) -> bool:
        return any(self.question.tokens.pos[each] not in ("ADP", "SCONJ") for each in self.tokens[at:][:1])

    def _role(self, at: int) -> Role | None:
        noun = self.lemmas[at]
        return ROLES.get(noun) or (Role(noun, "", noun, CATEGORIES[noun]) if noun in CATEGORIES else None)

    def _name(self, start: int, end: int) -> str | None:
        """The id of the character whom just these words name."""
        name = " ".join(self.question.tokens.words[token] for token in self.tokens[start:end])
        return self.book.character_for(frozenset({name_term(name), name_term(f"the {name}")}))

    def _opening_name(self, start: int) -> tuple[str | None, int]:
        """The longest name that starts here, and where it ends."""
        ends = (end for end in range(len(self.tokens), start, -1) if not any(self.owns[start:end]))
        return next(((id_, end) for end in ends if (id_ := self._name(start, end))), (None, start))
