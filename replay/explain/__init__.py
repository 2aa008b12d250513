"""The parts of the answer to "why?": a fact's causes, the choices behind it, and a death's hits."""
