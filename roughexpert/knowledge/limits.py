"""The version of the file format, and the sizes past which a knowledge base is neither read nor written."""

FORMAT = 2  # it only adds to format 1, so a file of that format reads as it stands
MAX_BYTES = 256 << 20
MAX_RULES = 1_000_000
MAX_ATTRIBUTES = 20_000
MAX_DECISIONS = 200
MAX_DEPTH = 64
MAX_ALIASED = 1_000_000  # values that YAML aliases may stand for, in all
ALIASED_TEXT = 100  # characters of a long text that count as one more value
