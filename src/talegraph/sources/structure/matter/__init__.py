"""What is printed in a book without being its story. Each search gives the reason for each block it finds.

Losing story is worse than reading a preface, so prose is left out only under a heading that says what it
is, or where its wording and its place both give it away.
"""
