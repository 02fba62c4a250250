"""Ask a library what happened. `service` is the way in, for questions and for `search` too.

A question passes through these modules:

    retrieval.query        what it wants
    retrieval.candidates   the sentences that could answer (keywords, first_pass, kin, routing)
    retrieval.ranking      their order, and the phrases in each (matching, answering.answers, models)
    answering.conclusion   one answer, if `support` finds that the text bears it out
    asking                 the reply
"""

from talegraph.questions.service import Questions

__all__ = ["Questions"]
