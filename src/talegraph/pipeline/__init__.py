"""From files to a library.

`stages` analyses one document. `collection` builds many: `intake` decides which need reading and `workers`
spreads them over cores or machines. `revising` reruns the later stages when the `recipe` has changed.
"""
