"""The entry points: Slack, webhooks and the command line. They parse input and call `bot`."""
