"""What an organiser hands in and takes away: pairings, and results as CSV."""
