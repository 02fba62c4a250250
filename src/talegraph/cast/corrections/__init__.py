"""Corrections to the cast. One that names nobody in this text does nothing.

`names`, `voices` and `turns` act while the cast is decided, so that the rest follows from them. `amending`
sets the finished records, and `who` finds a correction's people and words in those.
"""
