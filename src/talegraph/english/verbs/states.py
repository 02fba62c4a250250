"""Attitudes and ties that English tells with "be" and a participle, or with no adjective at all."""

from talegraph.english.lists import words

STATES = frozenset(
    f"be {state}"
    for state in words(
        """with in_love_with attached_to devoted_to pleased_with delighted_with charmed_with taken_with
        displeased_with disgusted_with tired_of frightened_of scared_of terrified_of married_to wedded_to
        engaged_to betrothed_to acquainted_with introduced_to grieved_for worried_about concerned_for
        vexed_with annoyed_with obliged_to indebted_to ashamed_of disappointed_in"""
    )
)
