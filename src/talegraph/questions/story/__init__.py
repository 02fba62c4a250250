"""Questions that the plot and the ties answer. These rest on the whole book, not on one sentence."""
