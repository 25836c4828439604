"""The metrics for Prometheus. No label holds job text or a person."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

FIRST_ANSWER = Histogram(
    "jobdoctor_first_answer_seconds",
    "From storing a person's command, or a report, until Slack has the first message for it",
    ["to"],
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900),
    registry=REGISTRY,
)
QUEUE_DEPTH = Gauge(
    "jobdoctor_queue_depth",
    "Events that are due, and messages that Slack does not have yet, over all replicas",
    ["queue"],
    registry=REGISTRY,
)
DIAGNOSES = Counter("jobdoctor_diagnoses", "Diagnoses of jobs", ["cause"], registry=REGISTRY)
PLATFORM_ERRORS = Counter(
    "jobdoctor_platform_errors",
    "Calls that a platform did not answer, or refused the bot",
    ["platform"],
    registry=REGISTRY,
)
OPINIONS = Counter(
    "jobdoctor_opinions", "Second opinions, by how they ended", ["outcome"], registry=REGISTRY
)
ACTIONS = Counter(
    "jobdoctor_actions",
    "Approved actions, by how they ended",
    ["action", "outcome"],
    registry=REGISTRY,
)
