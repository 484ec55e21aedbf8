"""The pipeline from a table of past cases to a knowledge base."""
