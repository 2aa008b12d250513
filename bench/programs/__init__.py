"""What the benchmark runs in processes of their own, so that they do not delay the players that it times."""
