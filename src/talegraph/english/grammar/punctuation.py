"""Marks, as the reader spells them."""

from talegraph.english.lists import words

STRAIGHT_QUOTATION_MARKS = words("\" '")
QUOTATION_MARKS = STRAIGHT_QUOTATION_MARKS | words("« »")
