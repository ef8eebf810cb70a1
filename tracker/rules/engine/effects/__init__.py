"""The GM's own effects (E1 to E7): one mechanism, which every rule system gets."""
