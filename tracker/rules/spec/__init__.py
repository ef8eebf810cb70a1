"""This package defines how a rule system describes itself, and what its rules may use."""
