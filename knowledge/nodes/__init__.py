"""Weighs what is known of a job's nodes against the diagnosis that its logs gave."""
