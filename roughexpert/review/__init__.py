"""Reviewing a knowledge base: check and diff."""
