"""Spreadsheets as card files: a card a row, under the headings that designers write."""
