"""Settings for a process that has started up, and will read large logs for a long time."""

import gc


def settle_in() -> None:
    # What start-up made stays for good, so the collector need not look at it again.
    gc.freeze()
    gc.set_threshold(10_000)
    # Once it has freed a block this large, glibc keeps a log's memory for the next log.
    bytes(4 * 2**20)
