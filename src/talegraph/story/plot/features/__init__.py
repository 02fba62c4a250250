"""What the scorers see."""
