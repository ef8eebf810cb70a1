"""Words and refusals."""
