"""Answers about a novel. Each is an entity, for which the mentions in many sentences speak."""
