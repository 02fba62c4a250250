"""Classes of verbs."""
