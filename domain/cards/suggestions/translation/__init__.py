"""A small network, trained in `training/`, that translates a designer's words into the grammar's."""
