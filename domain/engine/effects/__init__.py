"""The effect language that card text compiles to, and what each of its words does."""
