"""What all games share: decisions, triggers, continuous effects and the seeded shuffle."""
