"""The life of a correction, which `saving` drives.

`settling` checks a new one and ties it to its people and words. At every revision `placing` finds those
again, the stages apply it, and `judging` looks for its effect in the result. `changes` says what else moved.
"""
