"""The strip under the roster, which is the one place for what has just happened."""
