"""What all games share: decisions, triggers, lasting effects and the seeded shuffle."""
