"""What requests may say and what replies hold, as pydantic models.

Their names and docstrings are public: they are in the OpenAPI document. A later version may add fields.
"""
