"""Keeps every batch in memory, under a limit that the whole corpus may not fit in."""

import argparse
import contextlib
import os
import time

BATCHES = 24


def limit_memory(mebibytes: int) -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--batch-size", type=int, default=16, help="Each item takes 1 MiB.")
    print(args := parser.parse_args())
    limit = int(os.environ["MEMORY_LIMIT_MIB"])
    limit_memory(limit)
    embeddings = []
    for batch in range(1, BATCHES + 1):
        embeddings.append(bytearray(args.batch_size << 20))
        if batch * args.batch_size > limit:  # macOS and Windows do not enforce the limit
            raise MemoryError
        print(f"batch {batch}/{BATCHES}: holding {batch * args.batch_size} MiB of embeddings")
        time.sleep(args.batch_size / 200)
    print(f"embedded all {BATCHES} batches")


if __name__ == "__main__":
    main()
