"""The kinds of question, and the kinds of word that answer them."""

# For each kind of question: the kinds of word that answer it well, and those that can.
ANSWERED_BY = {
    "person": ({"person"}, {"group", "name", "place"}),
    "place": ({"place"}, {"name", "group", "noun"}),
    "time": ({"time"}, {"number"}),
    "number": ({"number"}, {"time"}),
    "reason": ({"clause"}, {"noun"}),
    "manner": (set(), {"clause", "quality", "noun", "number"}),
    "thing": (set(), {"noun", "name", "group", "place", "person", "quality"}),
    "action": ({"clause"}, {"noun"}),
    "truth": (set(), set()),
}
