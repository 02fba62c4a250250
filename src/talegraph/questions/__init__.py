"""Ask a library what happened. `service` is the way in, for questions and for `search` too.

A question passes through these modules:

    retrieval.query        what it wants
    retrieval.candidates   the sentences that could answer (keywords, first_pass, routing, story.facts)
    aggregation            for a novel: the entity that their mentions speak for, or the answer of `story`
    retrieval.ranking      for articles: their order, and the phrases in each (matching, answering.answers)
    answering.conclusion   for articles: one answer, if `support` finds that the text bears it out
    asking                 the reply
"""

from talegraph.questions.service import Questions

__all__ = ["Questions"]
