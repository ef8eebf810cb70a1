"""Makes sentences from facts. No rule can import this package, so no rule can read a sentence."""
