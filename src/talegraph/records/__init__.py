"""The typed values that pass from stage to stage.

All spans are half-open. `start` and `end` count characters of `Document.text`; `start_token` and
`end_token` count tokens.
"""
