"""Compiled kernels over coded tables: bitsets, partitions, hitting sets, and exact and fuzzy reducts."""
