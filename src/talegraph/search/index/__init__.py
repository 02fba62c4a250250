"""What is worked out from a library before any question is asked."""
