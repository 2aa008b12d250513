"""What can be played and at what, and who is asked whether they respond."""
