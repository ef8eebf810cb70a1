"""The party status sheet."""
