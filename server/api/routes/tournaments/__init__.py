"""The routes of a tournament."""

from server.api.routes.tournaments import following, organising, players

route = [*organising.route, *players.route, *following.route]
