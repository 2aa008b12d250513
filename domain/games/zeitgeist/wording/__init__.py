"""Zeitgeist in words: the headings of a sheet, the everyday phrases of card text, and the guide."""
