"""Ask a library what happened: questions, event search, clusters and conceptual graphs.

`service` is the way in. A question passes through these modules:

    query        what it wants
    candidates   the sentences that could answer (keywords, retrieval, kin, routing)
    ranking      their order, and the phrases in each (matching, answers, models)
    conclusion   one answer, if `support` finds that the text bears it out
    asking       the reply

`indexes` holds what is saved for them: the terms (index, postings), vectors, n-gram tables and the router.
"""

from talegraph.questions.service import Questions

__all__ = ["Questions"]
