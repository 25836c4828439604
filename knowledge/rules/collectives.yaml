# docs/ranks.md lists the values that describe the ranks, and collective-clues.yaml adds more.
version: 1
rules:
  - id: nccl-timeout
    cause: collective
    role: symptom
    patterns:
      - 'Watchdog caught collective operation timeout'
      - 'Some NCCL operations have failed or timed out'
      - 'Timeout at NCCL work'
      - 'Caught collective operation timeout'
      - 'ProcessGroupNCCL''s watchdog got stuck'
      - 'Heartbeat monitor timed out'
      - 'Received a dump signal due to a collective timeout'
      - 'Timed out waiting \d+ms for \S+ operation'
      - 'failed to pass monitoredBarrier'
      - 'One or more tensors were submitted to be reduced, gathered or broadcasted by subset of ranks'
      - 'Observed flight recorder dump signal from another rank'
      - 'successfully reached monitoredBarrier, but received errors'
      - 'Application timeout caused pair closure'
      - '\(either an error or timeout\) detected by watchdog'
      - 'failure detected by watchdog at work sequence id'
    title: Ranks timed out waiting for each other
    explanation: >-
      The ranks gave up on {call|a collective call}[[ after {waited}]]. Those that report a timeout are usually the ones that waited,
      and this log does not show for whom.[[ It has no timeout from {quiet_ranks}.]]
    fix:
      - when: {held_up_by: saving, sharded_by: '.'}
        step: Saving under {sharded_by} is a collective. Call {collective_save|the save} on every rank, not only the main process (rank 0).
      - when: {at_epoch_end: 'yes'}
        step: This was the end of an epoch, so one rank may have run out of data. Give every rank the same number of batches, with `drop_last=True` or a fixed `max_steps`.
      - when: {held_up_by: '.'}
        step: 'The job was {held_up_by} just before. If one rank does that alone, raise the timeout: {timeout_setting|`timeout` in `init_process_group`}.'
      - Read the end of each rank's output, on every node. The rank with no timeout is the one that was stuck, slow or gone.
      - &next-time
        when: {not log: 'gloo/transport'}
        step: To see each rank's last call next time, set `TORCH_NCCL_TRACE_BUFFER_SIZE=2000` and `TORCH_NCCL_DUMP_ON_TIMEOUT=1`, and give me the dumps with the logs.
      - when: {log: 'gloo/transport'}
        step: &stacks To see where it stops next time, call `faulthandler.register(signal.SIGTERM, chain=True)` at start-up. Each rank then prints its stack when the launcher stops it.
    situations:
      - when: {culprit_sentence: '.', collective_pattern: died}
        title: &died A rank was killed
        cause: unknown
        explanation: &died-why '{culprit_sentence} The other ranks failed only because it was gone.'
        fix: &died-fix
          - when: {culprit_why: SIGKILL}
            step: SIGKILL most often means that host memory ran out. Compare the job's peak memory with its limit, and look for `oom-kill` in `dmesg` on {culprit_node|that node}.
          - when: {culprit_why: deleted}
            step: Find out who or what deleted its pod, such as a drain of {culprit_node|its node} or an autoscaler, and run the job again.
          - when: {not culprit_why: 'SIGKILL| in `|deleted|memory'}
            step: Native code crashed. Run with `PYTHONFAULTHANDLER=1` to see the Python line that called it.
          - when: {culprit_why: ' in (?P<crashed_at>`.*)'}
            step: Native code called from {crashed_at} crashed. Check that call's input on this rank, and that the library was built for this environment.
        example: |
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)
          n2: rank 1 died from signal 9

      - when: {not collective_pattern: 'alike|elsewhere', last_output: '(?i)early[ -]stop(?:ping|ped)?(?:$|[.!]| triggered| at | after )|stopping early'}
        title: An early stop split the job
        explanation: The job stopped early just before the timeout. If one rank alone makes that decision, it leaves the loop while the others wait for it in the next step.
        fix:
          - Decide on all ranks together. All-reduce the metric or broadcast the stop flag before the `break`; Accelerate has `set_trigger()` and `check_trigger()` for this.
        retry: after_fix
        fix_by: user
        example: |
          Early stopping at epoch 14
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when:
          collective_pattern: 'operations|sizes|sequences|alone|absent|unclear'
          nearby: '(?i)(?:\bnan\b|\binf\b|out of memory|\boom\b|empty|invalid|corrupt|failed)[^\n]{0,80}skipping (?:the |this )?batch|skipping (?:the |this )?batch[^\n]{0,80}(?:\bnan\b|memory|\boom\b|empty|error)'
        title: A skipped batch put the ranks out of step
        explanation: The job skipped a batch shortly before the timeout. A rank that skips its backward pass alone misses the all-reduce in which the others wait.[[ {difference}]]
        fix:
          - Skip on all ranks or on none. All-reduce a flag that says whether any rank's batch is bad, and only then `continue`.
          - Or replace the bad batch with a good one on that rank, so that it still runs the backward pass.
        retry: after_fix
        fix_by: user
        example: |
          WARNING: the loss is not finite (inf), skipping this batch
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when: {collective_pattern: 'operations|sizes|sequences|alone', held_up_by: saving}
        title: The ranks did not all join in saving a checkpoint
        explanation: >-
          {difference|The ranks were in different calls.} The job was {held_up_by}. Saving[[ under {sharded_by}]] is a collective
          that every rank must join, so it hangs if only the main process (rank 0) calls it.
        fix:
          - Call {collective_save|the save} on every rank, outside any `if is_main_process` or `if rank == 0`. Keep only plain file writes inside that test.
          - If every rank does call it, make them all decide alike when to save, from the step or an all-reduced metric. A longer timeout will not help.
        retry: after_fix
        fix_by: user
        example: |
          Saving model to out/step-50
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=_ALLGATHER_BASE)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when: {collective_pattern: 'operations|sizes|sequences|alone', held_up_by: 'generating|evaluating', sharded_by: 'ZeRO|FSDP'}
        title: The ranks fell out of step outside training
        explanation: >-
          {difference|The ranks were in different calls.} The job was {held_up_by}. Under {sharded_by} every forward pass gathers weights
          from all ranks, so they must all run the same number of passes.
        fix:
          - Run it on every rank, not only the main process, with the same number of batches on each.
          - Pass `synced_gpus=True` to `generate()`, so that a rank whose text ends early keeps stepping with the others.
        retry: after_fix
        fix_by: user
        example: |
          Detected DeepSpeed ZeRO-3: activating zero.init() for this model
          Generating answers for the held-out prompts
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=_ALLGATHER_BASE)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when: {collective_pattern: 'operations|sizes|sequences|alone', at_epoch_end: 'yes'}
        title: The ranks fell out of step at the end of an epoch
        explanation: >-
          {difference|The ranks were in different calls.} It happened at the end of an epoch, which usually means uneven data:
          one rank ran out of batches and moved on while the others still trained.
        fix:
          - &same-batches >-
            Give every rank the same number of batches: `DistributedSampler` with `drop_last=True`, or for a streamed dataset a fixed number of steps
            (`max_steps`) that the smallest shard can fill.
          - when: {not sharded_by: '.', not framework: 'lightning|transformers'}
            step: With plain DDP, you can instead wrap the loop in `with model.join():`, which allows uneven inputs.
          - If the counts are equal, look for a metric, log or save at the epoch's end that only some ranks run.
        retry: after_fix
        fix_by: user
        example: |
          Epoch 2: 100%|#########9| 411/412 [03:10<00:00,  2.16it/s, loss=0.41]
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE, NumelIn=7000)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE, NumelIn=1)

      - when: {collective_pattern: 'operations|sizes|sequences', call_sequence: '< 20', not step: '[1-9]', not last_output: '(?i)loss'}
        title: The ranks fell out of step at start-up
        explanation: '{difference|The ranks were in different calls.} This early in a job, that means that they built different models or ran different set-up code.'
        fix:
          - Build the same model on every rank before wrapping it, with the same vocabulary size, adapters and frozen layers.
          - Move any `barrier()` or broadcast out of code that only one rank runs, and check that all nodes have the same code and config.
        retry: after_fix
        fix_by: user
        example: |
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=2, OpType=ALLREDUCE)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=2, OpType=ALLGATHER)

      - when: {collective_pattern: sizes}
        title: The ranks sent tensors of different sizes
        explanation: >-
          {difference|The ranks were in different calls.} Different sizes in the same call mean that the ranks took different code paths,
          usually because of what was in one batch. The network is not at fault, and a longer timeout will not help.
        fix: &paths
          - when: {model_branches_on: images}
            step: >-
              A rank whose batch is text-only skips the vision tower. Add a dummy image to samples with no image and mask it out of the loss,
              or give all ranks the same modality in each step.
          - when: {model_branches_on: experts, sharded_by: 'ZeRO|DeepSpeed'}
            step: >-
              An expert that gets no tokens on one rank is skipped there. Mark the MoE block with
              `deepspeed.utils.set_z3_leaf_modules(model, [MoeBlockClass])`, or run every expert on at least a dummy token.
          - when: {model_branches_on: experts, not sharded_by: 'ZeRO|DeepSpeed'}
            step: An expert that gets no tokens on one rank is skipped there. Run every expert on at least a dummy token, and with FSDP wrap the whole MoE block as one unit.
          - when: {model_branches_on: '.', sharded_by: ZeRO-3}
            step: If the model fits, use ZeRO-2, which does not gather weights layer by layer.
          - when: {not model_branches_on: '.', collective_pattern: sizes, call_operation: all-gather, not sharded_by: 'ZeRO|FSDP'}
            step: If you gather predictions or labels, pad them to one shape first (`pad_across_processes` in Accelerate), or use `all_gather_object`.
          - when: {not model_branches_on: '.', streams_data: 'yes'}
            step: *same-batches
          - when: {not model_branches_on: '.', framework: lightning}
            step: Call `self.log(..., sync_dist=True)` with the same keys on every rank, never under `if self.global_rank == 0`, and do not skip a batch on one rank alone.
          - when: {not model_branches_on: '.'}
            step: >-
              Find the condition that sent {culprit|some ranks} another way: a skipped batch (`continue` on a NaN or an error), an evaluation or log under a rank test,
              or early stopping. Make all ranks decide alike, by all-reducing the decision.
          - when: {not model_branches_on: '.', sharded_by: 'ZeRO|FSDP'}
            step: Under {sharded_by}, every rank must also run the same layers in each step. Text-only samples in a multimodal model, and experts that get no tokens, break that.
        retry: after_fix
        fix_by: user
        example: |
          Loading LlavaForConditionalGeneration
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=_ALLGATHER_BASE, NumelIn=512)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=_ALLGATHER_BASE, NumelIn=8192)

      - when: {collective_pattern: 'operations|sequences'}
        title: A rank took a different path
        explanation: >-
          {difference|The ranks were in different calls.} Every rank must make the same collective calls in the same order,
          so they waited for each other[[ for {waited}]]. A longer timeout will not help.
        fix: *paths
        retry: after_fix
        fix_by: user
        example: |
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=BROADCAST)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when: {collective_pattern: alone, not call_sequence: '<= 3'}
        title: A lone collective call held up the job
        explanation: >-
          {culprit_sentence|Only rank 0 reports the timeout.} Usually a collective has ended up in code that only the main process runs.
          Otherwise the other ranks had stalled or finished.
        fix:
          - Move {call|the collective call} out of any `if rank == 0` or `is_main_process`. It can hide in a metric, a `state_dict()` or a forward pass of the wrapped model.
          - To evaluate on rank 0 alone under DDP, call `model.module` instead of `model`.
          - *next-time
        fix_by: user
        example: |
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=BROADCAST)
          rank 1/2 on gpu4

      - when: {collective_pattern: absent, culprit: '^rank 0$', held_up_by: saving}
        title: Saving a checkpoint held up the job
        explanation: >-
          Rank 0 was still saving a checkpoint when {waiting_ranks|the others} gave up waiting for it[[ in {call}]][[ after {waited}]].
          That checkpoint may be incomplete.
        fix:
          - when: {sharded_by: '.'}
            step: Under {sharded_by}, call {collective_save|the save} on every rank, not only the main process.
          - 'If the save is only slow, raise the timeout: {timeout_setting|`timeout` in `init_process_group`}.'
          - If earlier saves were quick, the storage stalled. Check the checkpoint folder's filesystem, or save to local disk and copy in the background.
        retry: after_fix
        fix_by: user
        example: |
          rank 0/2 on gpu4
          Saving checkpoint to out/step-50
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when: {collective_pattern: 'absent|unclear', quiet_ranks: '^ranks? 0', held_up_by: '.', not culprit: '^ranks'}
        title: Long work held up the job
        explanation: Rank 0 was still {held_up_by} when {waiting_ranks|the others} gave up waiting for it[[ in {call}]][[ after {waited}]]. The network is not at fault.
        fix:
          - 'Raise the timeout above the time that this takes: {timeout_setting|`timeout` in `init_process_group`}.'
          - when: {held_up_by: data, log: llamafactory}
            step: Better, set `tokenized_path` and run once on one GPU, so that training loads the tokenized data. A higher `preprocessing_num_workers` also shortens it.
          - when: {held_up_by: data, log: 'axolotl[/.]'}
            step: Better, run `axolotl preprocess` on the config first, with `dataset_prepared_path` set, so that training loads the tokenized data.
          - when: {held_up_by: data, not log: 'llamafactory|axolotl[/.]'}
            step: Better, preprocess and tokenize the dataset once in a single-process job, so that training loads it from the cache. More workers (`num_proc`) also shorten it.
          - when: {held_up_by: 'generating|evaluating'}
            step: Or shorten the wait by sharing that work among all ranks, using fewer samples, or doing it in a separate job.
          - when: {held_up_by: 'transferring|downloading'}
            step: Or move the transfer out of the training loop. Download before the job starts, and upload in the background or afterwards.
          - &first-call
            when: {call_sequence: '<= 3', not held_up_by: 'data|downloading|compiling'}
            step: This was one of the job's first collectives. If no rank has long work before it, the GPUs may be unable to reach each other, so try `NCCL_P2P_DISABLE=1`.
        retry: after_fix
        fix_by: user
        example: |
          rank 0/2 on gpu4
          Map:  40%|####      | 400/1000 [10:00<15:00, 0.67 examples/s]
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=1, OpType=ALLREDUCE)

      - when: {collective_pattern: absent, culprit_sentence: '.'}
        title: A rank stopped responding
        explanation: >-
          {culprit_sentence} It printed no error, and {waiting_ranks|the others} waited[[ {waited}]] for it.[[ It was stuck in {culprit_stuck_at}.]][[
          Its last line was `{culprit_last_line}`.]]
        fix:
          - when: {culprit_stuck_at: '.'}
            step: Find what {culprit_stuck_at} was waiting for, such as a file, a lock or a server, and give that call a timeout.
          - when: {at_epoch_end: 'yes'}
            step: >-
              This was the end of an epoch, so that rank may have run out of data first. Give every rank the same number of batches,
              with `drop_last=True` or a fixed `max_steps`.
          - when: {culprit: '^rank 0$'}
            step: 'If rank 0 alone evaluates, saves or prepares data at this point, raise the timeout: {timeout_setting|`timeout` in `init_process_group`}.'
          - *first-call
          - when: {not culprit_stuck_at: '.'}
            step: >-
              A rank that stops silently is most often stuck loading data. Check the files and storage that {culprit|it} was reading,
              and give its `DataLoader` workers a `timeout`, so that a stuck read raises an error.
          - when: {not culprit_stuck_at: '.'}
            step: *stacks
        example: |
          rank 1/2 on gpu4
          rank 0/2 on gpu4
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)
          [rank1]:[E ProcessGroupNCCL.cpp:1746] Received a dump signal due to a collective timeout from  rank 0. Last enqueued NCCL work: 89, last completed NCCL work: 89.

      - when: {call_sequence: '<= 3', collective_pattern: 'alike|alone|elsewhere|unclear', not step: '[1-9]', not last_output: '(?i)loss'}
        title: The GPUs could not exchange data at start-up
        explanation: >-
          The job hung in one of its very first collectives[[ ({call})]][[ for {waited}]]. When every rank waits there,
          the link between the GPUs never worked.[[ This log has no timeout from {quiet_ranks}.]]
        fix:
          - when: {collective_pattern: unclear, not waiting_ranks: '^ranks? 0'}
            step: 'If rank 0 was still downloading or tokenizing data, it was only late. Only then does more time help: prepare the data beforehand, or raise the timeout: {timeout_setting|`timeout` in `init_process_group`}.'
          - when: {spans: nodes}
            step: >-
              Set `NCCL_SOCKET_IFNAME` to the interface that all nodes share (see `ip -br addr`), not `docker0` or `lo`,
              and check that no firewall separates them. `NCCL_DEBUG=INFO` shows the one in use.
          - when: {spans: nodes}
            step: Run once with `NCCL_IB_DISABLE=1`. If that works, the InfiniBand or RoCE settings are wrong, so ask for the site's `NCCL_IB_HCA` and `NCCL_IB_GID_INDEX`.
          - when: {not spans: 'nodes'}
            step: Run with `NCCL_P2P_DISABLE=1`. If that works, direct GPU-to-GPU transfers are broken on this machine, and the setting is a safe but slower way round.
          - when: {not spans: '.'}
            step: If the job spans several nodes, set `NCCL_SOCKET_IFNAME` to the interface that they share, and test the fabric between them with `all_reduce_perf` from nccl-tests.
          - when: {not spans: 'nodes'}
            step: If `NCCL_P2P_DISABLE=1` helps, ask an administrator to turn off PCIe Access Control Services (ACS), and to disable the IOMMU (VT-d) or set it to pass-through.
          - when: {log: 'devices used by this process are currently unknown'}
            step: PyTorch warned that it had to guess each rank's GPU. Call `torch.cuda.set_device(local_rank)` before `init_process_group`, and pass it `device_id`.
        retry: after_fix
        example: |
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=1, OpType=ALLREDUCE)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=1, OpType=ALLREDUCE)

      - when: {collective_pattern: elsewhere, quiet_ranks: '.'}
        explanation: >-
          In this log, {waiting_ranks|the ranks} waited[[ {waited}]] in {call|a collective call}. It holds nothing of {quiet_ranks},
          so the fault is probably on another node.
        fix:
          - Read the other nodes' logs, or give all of them together, for an error or a rank with no timeout.
          - If those logs simply stop, ask an administrator whether that node failed.
          - *next-time
        example: |
          [rank2]:[E ProcessGroupNCCL.cpp:616] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)
          [rank3]:[E ProcessGroupNCCL.cpp:616] [Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE)

      - when: {collective_pattern: alike, call_sequence: '.', not held_up_by: '.'}
        explanation: >-
          Every rank in this log reached {call|the same call}, and it still did not finish[[ in {waited}]].
          None of them was late, so a link or a GPU probably stalled, or a rank on another node did.
        fix:
          - when: {model_branches_on: experts, sharded_by: ZeRO-3}
            step: With experts under ZeRO-3, ranks can fetch different weights of the same size. Mark the MoE block with `deepspeed.utils.set_z3_leaf_modules`, or use ZeRO-2.
          - when: {at_epoch_end: 'yes'}
            step: *same-batches
          - Resume from the last checkpoint. If it hangs at the same step again, the cause is in the code or that batch instead.
          - If it hangs at random, ask an administrator to look for `Xid` in `dmesg` and for link errors on the job's nodes.
          - *next-time
        retry: helps
        example: |
          [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE, NumelIn=64)
          [rank1]:[E ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE, NumelIn=64)

      - when: {line: 'watchdog got stuck|Heartbeat monitor timed out', not call: '.'}
        title: NCCL's watchdog was itself blocked
        explanation: PyTorch ended the process because its NCCL watchdog made no progress. A CUDA call that hangs does this, and so does a thread that holds Python's lock for minutes.
        fix:
          - If the job does long work in one native call at this point, such as compiling or saving, raise `TORCH_NCCL_HEARTBEAT_TIMEOUT_SEC`.
          - Otherwise resume from the last checkpoint, and ask an administrator to look for `Xid` in this node's `dmesg`.
        example: '[Rank 2] ProcessGroupNCCL''s watchdog got stuck for 480 seconds without making progress'
    examples:
      - '[Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=812, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600021 milliseconds before timing out.'
      - 'Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels'
      - '[Rank 1] Timeout at NCCL work: 812, last enqueued NCCL work: 813'
      - '[Rank 0] Caught collective operation timeout: WorkNCCL(OpType=BROADCAST)'
      - '[Rank 2] ProcessGroupNCCL''s watchdog got stuck for 480 seconds without making progress'
      - '[Rank 2] Heartbeat monitor timed out! Process will be terminated after dumping debug info.'
      - '[Rank 5] Received a dump signal due to a collective timeout from rank 3'
      - 'RuntimeError: [gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 1800000ms for recv operation to complete'
      - 'RuntimeError: Rank 1 failed to pass monitoredBarrier in 30000 ms'
      - 'One or more tensors were submitted to be reduced, gathered or broadcasted by subset of ranks and are waiting'
      - '[Rank 0] Observed flight recorder dump signal from another rank via TCPStore.'
      - '[E ProcessGroupGloo.cpp:138] Rank 1 successfully reached monitoredBarrier, but received errors while waiting'
      - 'RuntimeError: Application timeout caused pair closure'
      - '[Rank 3] Exception (either an error or timeout) detected by watchdog at work: 12'
      - '[PG ID 0 PG GUID 0(default_pg) Rank 1]  failure detected by watchdog at work sequence id: 12 PG status: last enqueued work: 12'
    near_misses:
      - 'ProcessGroupNCCL initialization options: TIMEOUT(ms): 600000'

  - id: collective-peer-lost
    cause: collective
    role: symptom
    patterns:
      - 'gloo/transport/tcp/pair\.cc:\d+\] (?:Connection closed by peer|Read error|writev|Socket closed)'
      - 'ncclRemoteError'
      - 'remote process exited or there was a network error'
      - 'NCCL communicator was aborted'
      - 'Connection closed by remote peer'
      - '[Ff]ailed to recv, got 0 bytes'
      - 'DistNetworkError: (?:Connection reset by peer|Broken pipe)'
      - 'retrieving ncclUniqueId from'
      - 'Horovod has been shut down'
      - 'Failed to check the "should dump" flag on TCPStore'
    title: Another rank went away
    explanation: This rank lost its connection to another one, most often because that rank had already crashed or been killed.
    fix:
      - Find the first error in the other ranks' logs, and check whether one was killed for using too much memory.
      - If no rank failed first, run again and have the network between the nodes checked.
      - To see which rank it is next time, set `PYTHONFAULTHANDLER=1`, and print a line such as `rank 3/16 on gpu-17` from each rank at start-up.
    situations:
      - when: {culprit_sentence: '.', collective_pattern: died}
        title: *died
        cause: unknown
        explanation: *died-why
        fix: *died-fix
        example: |
          [rank0]: RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:4312
          n2: rank 1 died from signal 11
      - when: {culprit_sentence: '.', collective_pattern: left}
        title: A rank ended early
        explanation: '{culprit_sentence} The other ranks failed only because it was gone.[[ Its last line was `{culprit_last_line}`.]]'
        fix:
          - *same-batches
          - Look for an `exit()`, `return` or early stop that only {culprit|that rank} reaches, and end the script with `dist.barrier()` on every rank.
          - If its output just stops, check whether it was killed, with `dmesg` on {culprit_node|its node}.
        example: |
          rank 1/2 on gpu4
          [rank0]: RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:4312
      - when: {line: 'retrieving ncclUniqueId from', nearby: '(?i)Socket Timeout|wait timeout'}
        title: A late start held up the first collective
        explanation: NCCL sets itself up in the first collective, and needs rank 0 for that. The others timed out waiting, so rank 0 was still busy[[ {held_up_by}]] or had crashed.
        fix:
          - If rank 0 downloads or tokenizes data first, do that once in a separate job, so that training loads it from the cache.
          - 'Or raise the timeout: {timeout_setting|`timeout` in `init_process_group`}.'
          - If rank 0 had nothing long to do, read its output for an error.
        example: 'RuntimeError: [1] is setting up NCCL communicator and retrieving ncclUniqueId from [0] via c10d key-value store by key ''0'', but store->get(''0'') got error: Socket Timeout'
    examples:
      - 'RuntimeError: [../third_party/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:4312'
      - 'ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.'
      - 'NCCL error: remote process exited or there was a network error, NCCL version 2.18.1'
      - 'RuntimeError: NCCL communicator was aborted on rank 2.'
      - 'NCCL WARN socketProgress: Connection closed by remote peer gpu2<41022>'
      - 'torch.distributed.DistNetworkError: Failed to recv, got 0 bytes.'
      - 'torch.distributed.DistNetworkError: Broken pipe'
      - 'RuntimeError: [1] is setting up NCCL communicator and retrieving ncclUniqueId from [0] via c10d key-value store by key ''0'', but store->get(''0'') got error: Connection reset by peer'
      - 'HorovodInternalError: Horovod has been shut down. This was caused by an exception on one of the ranks'
      - '[Rank 1] Failed to check the "should dump" flag on TCPStore, (maybe TCPStore server has shut down too early)'
    near_misses:
      - '[Gloo] Rank 0 is connected to 3 peer ranks. Expected number of connected peer ranks is : 3'

  - id: collective-mismatch
    cause: collective
    patterns:
      - 'Detected mismatch between collectives on ranks'
      - 'op\.preamble\.length <= op\.nbytes'
      - 'Received data size doesn''t match expected size'
      - 'Message truncated : received'
      - 'Detected a disagreement on list length between rank'
      - 'disagreement between rank0 and rank'
      - 'Cannot apply desired operation due to shape mismatches'
      - 'Forward order differs across ranks'
    title: Ranks ran different collectives
    details:
      - 'op\.nbytes\. (?P<sent>\d+) vs (?P<expected>\d+)'
      - 'received (?P<sent>\d+) bytes instead of (?P<expected>\d+)'
    explanation: >-
      The ranks fell out of step: they called different collectives, or the same one with tensors of different sizes.[[ {difference}]][[
      One sent {sent} bytes where another expected {expected}.]]
    fix:
      - when: {line: 'op\.nbytes|data size|truncated|shape mismatches'}
        step: Give the tensor the same shape and dtype on every rank before the call. Pad a short last batch or sequences of different lengths, or use `all_gather_object`.
      - when: {line: 'op\.nbytes|data size', aborted_ranks: '^rank \d'}
        step: Print the shapes on {aborted_ranks} first. It received more than it expected, so its own tensor is too small or its neighbour's is too large.
      - when: {model_branches_on: images}
        step: A rank whose batch is text-only skips the vision tower. Add a dummy image to samples with no image, and mask it out of the loss.
      - when: {model_branches_on: experts}
        step: An expert that gets no tokens on one rank is skipped there. Run every expert on at least a dummy token, or shard the MoE block as one unit (`set_z3_leaf_modules` in ZeRO-3).
      - Look for code that only {culprit|some ranks} ran, such as logging, a skipped batch or early stopping, and make every rank run it.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Detected mismatch between collectives on ranks. Rank 0 is running collective: CollectiveFingerPrint(OpType=BARRIER)'
      - 'gloo::EnforceNotMet: [enforce fail at pair.cc:446] op.preamble.length <= op.nbytes. 1024 vs 4'
      - 'what():  Received data size doesn''t match expected size. Is there a distributed collective mismatch in your code?'
      - 'NCCL WARN Message truncated : received 1024 bytes instead of 512'
      - 'RuntimeError: Detected a disagreement on list length between rank0 and rank1'
      - 'RuntimeError: disagreement between rank0 and rank3'
      - 'DistributedOperationException: Cannot apply desired operation due to shape mismatches.'
      - 'RuntimeError: Forward order differs across ranks: rank 0 is all-gathering 1 parameters'
    near_misses:
      - 'TORCH_DISTRIBUTED_DEBUG=DETAIL'
