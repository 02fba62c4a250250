"""Scripts that make the shipped models. Run them from the checkout as modules: `python -m training.NAME`."""
