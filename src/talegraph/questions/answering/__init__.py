"""From ranked sentences to a short answer."""
