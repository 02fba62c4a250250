"""What a review by a language model gains, on renamed novels. See __main__.py."""
