# The engine gives this rule `dumps_show` and the other values in docs/dumps.md, and puts a
# sentence on what it found before the explanation.
version: 1
rules:
  - id: dumps-compared
    cause: collective
    facts: {dumps_show: 'absent|stalled|mismatch|alone|no_dump|too_few|alike|unclear|no_wait|odd_stack'}
    title: The ranks are waiting for each other
    explanation: No rank stands out, so I name none. Ranks that make their calls in different orders wait for each other for ever.
    fix:
      - Check that all members of a group make the same calls in the same order, and that each send has its receive.
      - Print the step on every rank just before these calls, to find the first one on which the ranks disagree.
    situations:
      - when: {dumps_show: absent}
        title: A rank stopped responding
        explanation: >-
          The other ranks were only waiting[[, at {place}]]. The flight recorder shows where a rank stopped, but not why.
        fix:
          - Read the end of the output of {culprit|that rank}[[ on {culprit_node}]] for an error, or for the last work that was begun.
          - when: {culprit: '^rank 0$'}
            step: If rank 0 alone evaluates, saves or prepares data at this point, raise `timeout` in `init_process_group`.
          - A rank that stops silently is most often stuck loading data, or has left the loop early. If it hangs again, run `py-spy dump` on that rank to see the line.
        example: {facts: {dumps_show: absent}}

      - when: {dumps_show: stalled}
        title: A GPU stopped in the middle of its work
        explanation: >-
          A rank that makes a call and never sees it finish, while its peers do, has most likely had a GPU error. The other ranks were only waiting.
        fix:
          - Look for a CUDA error in the output of {culprit|that rank}, and ask an administrator to look for `Xid` in `dmesg` on {culprit_node|that GPU's node}.
          - Resume from the last checkpoint, on other nodes if you can. If it stops at the same step again, run with `CUDA_LAUNCH_BLOCKING=1` to find the kernel.
        example: {facts: {dumps_show: stalled}}

      - when: {dumps_show: mismatch}
        title: A rank took a different path
        explanation: Every member of a group must make the same calls in the same order, with the same sizes. A longer timeout will not help.
        fix:
          - >-
            Find the condition that sent {culprit|some ranks} another way[[ before {place}]]: a skipped batch, a log or save under a rank test,
            or uneven data. Make all ranks decide alike, by all-reducing the decision.
          - If only the sizes differ, pad the tensors to one shape, or use `all_gather_object`.
        retry: after_fix
        fix_by: user
        example: {facts: {dumps_show: mismatch}}

      - when: {dumps_show: alone}
        title: A lone collective call held up the job
        explanation: Usually a collective has ended up in code that only one rank runs, or that rank had more batches than the others.
        fix:
          - Move the call[[ at {place}]] out of any `if rank == 0` or `is_main_process`. It can hide in a metric, a `state_dict()` or a forward pass.
          - Give every rank the same number of batches, with `drop_last=True` or a fixed `max_steps`.
        retry: after_fix
        fix_by: user
        example: {facts: {dumps_show: alone}}

      - when: {dumps_show: no_dump}
        title: A rank stopped responding
        explanation: >-
          A rank writes no dump if it was killed or its node went down, so that makes it the suspect. It is not proof, since a dump can also be lost.
        fix:
          - Look for the dump of {culprit|that rank} on {culprit_node|its node}, and if it is there, give me all the dumps again.
          - Otherwise read the end of its output, and ask an administrator whether the node failed or ran out of memory.
        example: {facts: {dumps_show: no_dump}}

      - when: {dumps_show: odd_stack}
        title: A rank stopped responding
        explanation: The rank whose stack differs is the suspect, as long as a second dump finds it in the same place.
        fix:
          - when: {odd_rank_waits: 'yes'}
            step: It waits in a call that the others have not made. Make every rank reach {place|that line}, or none.
          - when: {odd_stack: 'utils/data/'}
            step: It is loading data. Check the files and storage that it reads, and give its `DataLoader` workers a `timeout`, so that a stuck read raises an error.
          - when: {not odd_rank_waits: '.'}
            step: Look at what {place|that line} waits for, such as a file, a lock or the network. If it is only slow, raise `timeout` in `init_process_group`.
          - Take the stacks again in a minute. If they have not moved, cancel the job and resume from the last checkpoint.
        example: {facts: {dumps_show: odd_stack}}

      - when: {dumps_show: alike}
        title: The ranks are all waiting in the same call
        explanation: None of them is late, so I name none. A link or a GPU probably stalled.
        fix:
          - when: {stacks: 'yes'}
            step: If the job has more ranks than these, take their stacks too, on every node.
          - Resume from the last checkpoint. If it hangs at the same step again, the cause is in the code or that batch instead.
          - If it hangs at random, ask an administrator to look for `Xid` in `dmesg` and for link errors on the job's nodes.
        example: {facts: {dumps_show: alike}}

      - when: {dumps_show: too_few}
        title: Too few ranks to compare
        cause: unknown
        explanation: The rank at fault shows only beside the others.
        fix:
          - Give me every rank's dump together, in one folder or one Slack message. Each node keeps those of its own ranks.
        example: {facts: {dumps_show: too_few}}

      - when: {dumps_show: no_wait}
        title: No rank stands out
        cause: unknown
        explanation: This does not show that any rank is holding up the others.
        fix:
          - when: {stacks: 'yes'}
            step: Take the stacks again in a minute, on every node. If they have not moved, look at what {place|each rank's line} waits for.
          - when: {not stacks: '.'}
            step: Give me the job's log too. The job may have stopped outside a collective, or after these dumps were written.
        example: {facts: {dumps_show: no_wait}}
    examples:
      - facts: {dumps_show: unclear}
    near_misses:
      - 'dumps_show: absent'
