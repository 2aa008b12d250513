"""Those who use the servers during a run: players, judges, spectators and organisers."""
