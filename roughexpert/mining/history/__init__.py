"""Mining a log: the windows over each machine's readings that foretell the decision, and the alarms that follow."""
