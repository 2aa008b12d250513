"""What each phrase of the everyday grammar means."""
