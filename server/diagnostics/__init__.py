"""What the operator is told: the log, and why the server will not start."""
