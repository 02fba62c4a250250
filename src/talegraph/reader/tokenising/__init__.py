"""From a text to the encoder's input: words, word pieces and windows."""
