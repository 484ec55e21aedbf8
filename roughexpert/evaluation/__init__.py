"""How well rules do on cases that they were not mined on."""
