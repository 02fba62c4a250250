"""The recurrent network that leads from n-grams to classes."""
