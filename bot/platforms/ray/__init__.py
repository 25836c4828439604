"""Ray: the Jobs API, and what the dashboard knows of nodes and waiting work."""
