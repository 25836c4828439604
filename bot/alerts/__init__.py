"""Turns a failure into one Slack thread.

`confirm` checks a webhook's report with the platform, and `watch` finds failures by polling.
`endings` runs `diagnose` and decides whether to alert. `announce` then applies `routes`, `mutes`
and `grouping`, and stores the failure together with its messages.
"""
