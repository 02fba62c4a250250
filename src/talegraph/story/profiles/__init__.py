"""What one character does, undergoes and is called."""
