"""The real processes that faults are injected into: Redis nodes, servers and proxies."""
