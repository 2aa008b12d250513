"""What a worker serves from, whatever the route: its configuration, tokens, limits, readiness and bots."""
