"""Kubernetes: batch Jobs, pods, and the training operators' kinds."""
