"""A package, so that a browser is started once for these tests and is closed before any others."""
