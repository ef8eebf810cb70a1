"""This package turns facts into sentences. Rules cannot import it, so none depends on wording."""
