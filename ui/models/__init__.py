"""The roster and the journal as Qt item models."""
