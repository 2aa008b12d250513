"""The checks that an audit runs on a match file, and the report that they fill."""
