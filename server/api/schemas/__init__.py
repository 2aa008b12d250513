"""What requests may say and what replies hold, as pydantic models."""
