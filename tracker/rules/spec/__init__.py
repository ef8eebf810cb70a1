"""How a rule system describes itself, and what one of its rules may touch."""
