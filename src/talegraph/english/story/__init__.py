"""Words for what happens in a story and for what people are to each other."""
