"""The queue of tasks, which is the table `inbox`."""
