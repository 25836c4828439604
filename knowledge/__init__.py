"""Works out from its evidence why a job failed, with no network, database or Slack."""
