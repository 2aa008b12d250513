"""The balance report: many games between bots, what they show of decks and cards, and the page."""
