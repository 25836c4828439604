"""Reports failures and lost GPU-hours, on request and once a week."""
