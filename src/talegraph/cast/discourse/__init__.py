"""A book's mentions and people as columns, and what is believed about them between passes."""
