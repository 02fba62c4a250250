"""From files to a library.

`stages` analyses one document. `collection` builds many: `inputs` and `versions` decide which need
reading and how, `workers` spreads them over cores or machines, and `identity` hands on their corrections.
`revising` reruns the later stages when the `recipe` has changed.
"""
