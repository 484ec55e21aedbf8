"""Asking about a case one question at a time."""
