"""The Redis client, with its batching, Sentinel and Cluster, and the embedded Redis server."""
