"""Words for people: names, titles, kin and roles."""
