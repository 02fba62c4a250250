"""What a story amounts to: its plot, its ties and its network."""
