"""Finding formulas of the table's numbers that explain its decisions better than the numbers do."""
