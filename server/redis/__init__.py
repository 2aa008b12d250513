"""The Redis client (batching, Sentinel, Cluster), its clock and pub/sub, and the embedded server."""
