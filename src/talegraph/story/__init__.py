"""What people are to each other, and what passes between them. docs/relationships.md explains it."""
