"""Keeping a knowledge base current, and mining around the rules of an expert."""
