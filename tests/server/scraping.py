"""Reads /metrics as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families


def scrape(client):
    """Each value by its name without the prefix, and by its labels' values in the order of their names."""
    reply, found = client.get("/metrics"), {}
    assert reply.status == 200
    for family in text_string_to_metric_families(reply.data.decode()):
        for name, labels, value, *_ in family.samples:
            name = name.removeprefix("judgecall_")
            found[(name, *(labels[label] for label in sorted(labels))) if labels else name] = value
    return found
