"""The choice between the two ways of labelling."""

import os
from collections.abc import Sequence

from talegraph.errors import UnknownNameError
from talegraph.labels.default import label_in_context
from talegraph.labels.uses import Label, Use
from talegraph.records.document import Document
from talegraph.records.events import LABELLINGS
from talegraph.records.reading import Tokens


def label_verbs(
    document: Document,
    tokens: Tokens,
    uses: Sequence[Use],
    *,
    method: str = "default",
    model: str | os.PathLike[str] | None = None,
) -> list[Label]:
    """A label for each use. Uses are labelled together, since labels are what they have in common."""
    if method not in LABELLINGS:
        raise UnknownNameError(f"no labelling method {method!r}: choose {' or '.join(LABELLINGS)}")
    if method == "default":
        return label_in_context(tokens, uses)
    from talegraph.labels.paper.labelling import label_as_paper
    from talegraph.models import sbert

    return label_as_paper(document, tokens, uses, sbert.load(model))
