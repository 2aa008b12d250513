"""The routes of the API, a module for each kind of caller or task."""
