"""The YAML file of a knowledge base: reading, writing, and editing in place."""
