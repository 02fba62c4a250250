"""What the scorers of ties and tones read. No feature holds a name."""
