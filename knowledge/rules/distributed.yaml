# How launchers report the end of a job, and misuse of the process group.
version: 1
clues:
  - when: {log: 'Root Cause \(first observed failure\):.*\n(?:.*\n){1,2}.*host +: (?P<worker_host>\S+).*\n.*rank +: (?P<worker_rank>\d+).*\n.*exitcode +: (?P<worker_exit>-?\d+)'}
  - when: {nearby: 'failed \(exitcode: (?P<worker_exit>-?\d+)\) local_rank: (?P<worker_local_rank>\d+)'}
  - when: {nearby: 'exits with return code = (?P<worker_exit>-?\d+)'}
  - when: {nearby: 'process (?P<worker_local_rank>\d+) terminated with (?:exit code|signal) (?P<worker_exit>\w+)'}
  - when: {nearby: 'process rank (?P<worker_rank>\d+) with PID \d+ on node (?P<worker_host>\S+) exited on signal \d+ \((?P<worker_exit>[\w ]+)\)'}
  - when: {nearby: 'MPI_ABORT was invoked on rank (?P<worker_rank>\d+)'}
  - when: {nearby: 'Child process with PID \d+ terminated with code (?P<worker_exit>-?\d+)'}
  - when: {nearby: '(?:Exit code:|EXIT CODE:|with errorcode) +(?P<worker_exit>\d+)'}

rules:
  - id: launcher-child-failed
    cause: unknown
    role: symptom
    weight: generic
    patterns:
      - 'errors\.ChildFailedError'
      - 'failed \(exitcode: -?\d+\) local_rank'
      - 'ProcessExitedException: process'
      - 'exits with return code = '
      - 'detected that one or more processes exited with non-zero status'
      - 'MPI_ABORT was invoked on rank'
      - 'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
      - 'noticed that process rank \d+ with PID'
      - 'Child process with PID \d+ terminated with code'
    title: A worker process failed
    explanation: The launcher stopped the job because a worker[[ (rank {worker_rank}[[ on {worker_host}]])]] failed[[ with exit code {worker_exit}]]. Its report does not say why, and no error of the worker's was recognised in this log.
    fix:
      - Read the last output of the worker that failed first[[, rank {worker_rank}]][[ on {worker_host}]]. A worker prints its error just before the launcher's report, or into a separate file.
      - when: {log: 'Disk quota exceeded: ''(?P<full_path>[^'']*/\.triton/)'}
        step: A write to `{full_path}` also failed on a full disk quota, which may be what stopped the worker. Free space there, or point `TRITON_CACHE_DIR` elsewhere.
      - when: {log: 'error_file: (?P<error_file>/\S+)'}
        step: torchrun saved that rank's traceback in `{error_file}`.
      - when: {log: 'distributed[./]elastic|exitcode: '}
        step: With torchrun, `--tee 3` and the `@record` decorator keep each worker's traceback. Remove `--redirects` and `--local-ranks-filter`, which hide it.
      - when: {line: 'exits with return code'}
        step: Run DeepSpeed with `--enable_each_rank_log DIR` to keep each rank's output. The `--local_rank` in its report is the last rank started, not the one that failed.
    situations:
      - when: {worker_exit: &killed '^(?:-9|SIGKILL|Killed)$', log: 'offload_(?:optimizer|param)\w*\W.{0,60}\bcpu\b|DeepSpeedCPUAdam|Adam Optimizer #\d+ is created|cpu_adam'}
        title: A rank was killed, probably for host memory
        cause: host_oom
        explanation: A worker[[ (rank {worker_rank})]] was killed by SIGKILL (exit code -9), which is how the kernel ends a process when host RAM runs out. The job offloads to the CPU, where Adam needs about 16 bytes for each parameter.
        fix:
          - when: {platform: '.'}
            step: Ask for more host memory, or spread the job over more nodes.
          - when: {not platform: '.'}
            step: Free host memory by stopping other work on the machine, or run where there is more RAM.
          - 'Set `"pin_memory": false` under `offload_optimizer` and `offload_param`, or turn off the offload that the GPUs can do without.'
          - &dmesg To confirm, look for `oom-kill` in `dmesg` on {worker_host|the machine}[[, or in the job's record in {scheduler_name}]].
        retry: after_fix
        fix_by: user
        example: |
          Adam Optimizer #0 is created with AVX512 arithmetic capability.
          [ERROR] [launch.py:325:sigkill_handler] ['python', 'tune.py'] exits with return code = -9
      - when: {worker_exit: *killed, nearby: 'Loading checkpoint shards: +\d\d?%', not step: '.'}
        title: A rank was killed, probably for host memory
        cause: host_oom
        explanation: A worker[[ (rank {worker_rank})]] was killed by SIGKILL (exit code -9) while the model was loading. Each rank reads its own copy into host RAM, so the node probably ran out of memory.
        fix:
          - Load in bf16, and one copy only, with `fsdp_cpu_ram_efficient_loading` under FSDP or `zero3_init_flag` under ZeRO-3.
          - Or give the job more host memory, enough for the model times the ranks on a node.
          - *dmesg
        retry: after_fix
        fix_by: user
        example: |
          Loading checkpoint shards:  40%|████      | 6/15 [01:10<01:45, 11.7s/it]
          ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: 2 (pid: 88) of binary: python
      - when: {worker_exit: *killed}
        title: A rank was killed
        explanation: A worker[[ (rank {worker_rank}[[ on {worker_host}]])]] was killed by SIGKILL (signal 9), so it left no traceback. Running out of host memory (RAM) is the commonest reason, but a person or a scheduler looks the same.
        fix:
          - *dmesg
          - If it was memory, give the job more, or use fewer data loader workers. Each rank holds its own copy of the dataset.
        example: 'torch.multiprocessing.spawn.ProcessExitedException: process 1 terminated with signal SIGKILL'
      - when: {worker_exit: '^(?:-7|SIGBUS|Bus error)$'}
        title: A rank hit a bus error, probably in /dev/shm
        cause: shared_memory
        explanation: A worker[[ (rank {worker_rank}[[ on {worker_host}]])]] died of SIGBUS (exit code -7). That usually means that /dev/shm is full. NCCL and data loaders use it, and containers get only 64 MB by default.
        fix:
          - 'Give the job more shared memory: `--shm-size=8g` in Docker, or an `emptyDir` with `medium: Memory` at /dev/shm in Kubernetes.'
          - If `df -h /dev/shm` shows room, check that no memory-mapped dataset or library was replaced while the job ran.
        retry: after_fix
        example: '[ERROR] [launch.py:325:sigkill_handler] [''python'', ''tune.py''] exits with return code = -7'
      - when: {worker_exit: '^(?:-11|SIGSEGV|Segmentation fault)$'}
        title: A rank crashed with a segmentation fault
        explanation: A worker[[ (rank {worker_rank}[[ on {worker_host}]])]] died of a segmentation fault (SIGSEGV, signal 11) in native code, so it left no Python traceback.
        fix:
          - Run again with `PYTHONFAULTHANDLER=1`, which prints the Python line that crashed.
          - when: {not step: '[1-9]', nearby: 'NCCL (?:INFO|WARN|version)|ProcessGroupNCCL'}
            step: NCCL had just started. Set `NCCL_CUMEM_HOST_ENABLE=0`, and take other NCCL copies and plugins off `LD_LIBRARY_PATH`.
          - If that line calls a compiled extension, rebuild the extension for this PyTorch.
        example: 'ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -11) local_rank: 0 (pid: 88) of binary: python'
      - when: {worker_exit: '^(?:-6|SIGABRT|Aborted)$'}
        title: A rank aborted
        explanation: A worker[[ (rank {worker_rank}[[ on {worker_host}]])]] aborted itself (SIGABRT, signal 6). NCCL's watchdog does that after a timeout or a CUDA error, as does any uncaught C++ exception.
        fix:
          - Look for `what():` or `Watchdog` in that rank's standard error. After a timeout, the rank at fault is one that did not report it.
          - If there is neither, run again with `PYTHONFAULTHANDLER=1` and `NCCL_DEBUG=WARN`.
        example: 'ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -6) local_rank: 0 (pid: 88) of binary: python'
      - when: {worker_exit: '^(?:-15|SIGTERM|Terminated)$'}
        title: A worker was told to stop
        explanation: A worker[[ (rank {worker_rank}[[ on {worker_host}]])]] got SIGTERM (signal 15) from outside. A time limit, a cancellation, a memory watchdog or a failure on another node can send it.
        fix:
          - when: {platform: '.'}
            step: Look up the job's final state in the scheduler.
          - when: {not platform: '.'}
            step: Look for a `kill`, a `timeout` or a memory watchdog such as `earlyoom` at that time, or for the job's final state if a scheduler ran it.
          - &other-nodes
            when: {spans: nodes}
            step: Read the other nodes' logs for an earlier error.
        example: '[ERROR] [launch.py:325:sigkill_handler] [''python'', ''tune.py''] exits with return code = -15'
      - when: {worker_exit: '^(?:-8|SIGFPE)$'}
        title: A worker crashed on an arithmetic fault
        explanation: A worker[[ (rank {worker_rank}[[ on {worker_host}]])]] died of SIGFPE (signal 8), an integer division by zero in native code. It is not a NaN in the loss.
        fix:
          - when: {not gpu_name: '^(?:[^H]|H[^2]|H200)'}
            step: On H20 GPUs, upgrade cuBLAS (`nvidia-cublas-cu12` 12.4 or later). The 12.1 release has this fault.
          - Run with `PYTHONFAULTHANDLER=1`, and check the call that it shows for an empty tensor.
        example: 'ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -8) local_rank: 0 (pid: 88) of binary: python'
    examples:
      - 'torch.distributed.elastic.multiprocessing.errors.ChildFailedError:'
      - 'ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: 1) local_rank: 0 (pid: 4121) of binary: /usr/bin/python'
      - 'torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with exit code 1'
      - '[ERROR] [launch.py:321:sigkill_handler] [''python'', ''train.py''] exits with return code = 1'
      - 'detected that one or more processes exited with non-zero status, thus causing'
      - 'MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD'
      - '=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
      - 'mpirun noticed that process rank 3 with PID 0 on node gpu2 exited on signal 9 (Killed).'
      - '[rank: 1] Child process with PID 913 terminated with code -9. Forcefully terminating all other processes to avoid zombies'
    near_misses:
      - '[INFO] [launch.py:347:main] Process 4121 exits successfully.'

  - id: launcher-signalled
    cause: unknown
    role: symptom
    patterns:
      - 'SignalException: Process \d+ got signal: 15'
      - 'Received (?:15|Signals\.SIGTERM) death signal'
    title: The launcher was told to stop
    explanation: torchrun received SIGTERM (signal 15) from outside, and stopped its workers. A time limit, preemption, a cancellation or a failure on another node can send it.
    fix: &who-stopped-it
      - when: {platform: slurm}
        step: Run `sacct -j JOBID -o JobID,State,Elapsed,Timelimit`, which shows whether it timed out, was preempted or was cancelled.
      - when: {platform: kubernetes}
        step: Read the pod's events, which show whether it was evicted, preempted or deleted.
      - when: {not platform: 'slurm|kubernetes'}
        step: If you did not stop it, look for a `kill`, a `timeout` or a stopped container at that time, or for the job's final state if a scheduler ran it.
      - *other-nodes
      - &resume
        when: {last_checkpoint: '.'}
        step: To go on, resume from `{last_checkpoint}`[[ with {resume_setting}]].
    situations:
      - when: &nothing-failed {not state: 'failed|running', not log: 'Exited with exit code|failed \(exitcode: |Watchdog caught'}
        title: The job was stopped from outside
        cause: cancelled
        explanation: torchrun received SIGTERM (signal 15) and stopped its workers. Nothing had failed before that, so a person or a scheduler ended the job. The traceback shows only where torchrun was waiting.
        retry: helps
        example: 'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4121 got signal: 15'
    examples:
      - {state: failed, log: 'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4121 got signal: 15'}
      - 'W0301 12:00:00.100000 77 api.py:719] Received 15 death signal, shutting down workers'
    near_misses:
      - 'Registered handler for signal 15'

  - id: ray-driver-signalled
    cause: unknown
    role: symptom
    weight: generic
    patterns: ['\*\*\* SIGTERM received at time=']
    # Ray stops its own workers like this.
    unless: ['pid=\d+']
    title: The Ray driver was told to stop
    explanation: The job's main process received SIGTERM (signal 15) from outside. Ray prints a native stack for that signal, but nothing crashed.
    fix: *who-stopped-it
    situations:
      - when: *nothing-failed
        title: The job was stopped from outside
        cause: cancelled
        retry: helps
        example: '*** SIGTERM received at time=1700000000 on cpu 3 ***'
    examples: [{state: failed, log: '*** SIGTERM received at time=1700000000 on cpu 3 ***'}]
    near_misses: ['(Learner pid=412) *** SIGTERM received at time=1700000000 on cpu 3 ***']

  - id: launcher-hangup
    cause: cancelled
    weight: decisive
    patterns:
      - 'SignalException: Process \d+ got signal: [12]\b'
      - 'Received (?:[12]|Signals\.SIG(?:HUP|INT)) death signal'
    title: The job ended with its terminal
    explanation: torchrun received SIGHUP (signal 1), because the terminal or SSH session that started it closed. torchrun handles that signal itself, so `nohup` does not protect it.
    fix:
      - Start it again as a batch job, or inside `tmux` or `screen`.
      - *resume
      - when: {not last_checkpoint: '.', step: '>= 100'}
        step: If it saved a checkpoint, resume from that[[ with {resume_setting}]].
    retry: helps
    fix_by: user
    situations:
      - when: {line: 'signal: 2|Received (?:2|Signals\.SIGINT)'}
        title: The job was interrupted with Ctrl-C
        explanation: torchrun received SIGINT (signal 2), which Ctrl-C sends, and stopped its workers. The tracebacks show only where they were at that moment.
        fix:
          - If that was not meant, start it again as a batch job or inside `tmux`. Even under `nohup`, Ctrl-C in the same terminal can reach it.
          - *resume
        example: 'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4121 got signal: 2'
    examples:
      - 'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4121 got signal: 1'
      - 'W0301 12:00:00.100000 77 api.py:719] Received 1 death signal, shutting down workers'
    near_misses:
      - 'SignalException: Process 4121 got signal: 15'

  - id: process-group-misuse
    cause: user_code
    patterns:
      - 'Default process group has not been initialized'
      - 'Default process group is not initialized'
      - 'trying to initialize the default process group twice'
      - 'No backend type associated with device type'
      - 'Tensors must be CUDA and dense'
    title: The process group is not set up as the code expects
    explanation: The code called `torch.distributed`[[ at {place}]] before any process group was set up. Usually code written for several GPUs was started with plain `python`.
    fix:
      - when: {traceback: 'batchnorm\.py'}
        step: The model uses `SyncBatchNorm`. For a single process, use plain `BatchNorm` (`BN` instead of `SyncBN` in an OpenMMLab config).
      - Start the script with `torchrun`, even for one GPU, and call `init_process_group` before that line.
      - To run without a launcher, guard the call with `dist.is_initialized()`, and use no `DistributedSampler`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'twice'}
        explanation: The code called `init_process_group`[[ at {place}]] when a process group already existed. Accelerate, DeepSpeed, Lightning and the Trainer each create one themselves.
        fix: ['Remove the call, or guard it with `if not dist.is_initialized()`. Between runs in one process, call `dist.destroy_process_group()`.']
        example: 'RuntimeError: trying to initialize the default process group twice!'
      - when: {line: 'No backend type|CUDA and dense'}
        title: A CPU tensor was sent through NCCL
        explanation: A collective[[ at {place}]] was given a tensor that is on the CPU or sparse, and NCCL carries only dense GPU tensors.
        fix:
          - when: {traceback: 'torchmetrics/|logger_connector'}
            step: Keep the metric and the logged values on the GPU. Make the metric an attribute of the module, and do not call `.cpu()` on its inputs.
          - Move the tensor to the rank's GPU first, with `.to(device)`.
          - To send CPU tensors too, pass `backend="cpu:gloo,cuda:nccl"` to `init_process_group`.
        example: 'RuntimeError: No backend type associated with device type cpu'
    examples:
      - 'ValueError: Default process group has not been initialized, please make sure to call init_process_group.'
      - 'AssertionError: Default process group is not initialized'
      - 'ValueError: trying to initialize the default process group twice!'
      - 'RuntimeError: No backend type associated with device type cpu'
      - 'RuntimeError: Tensors must be CUDA and dense'
    near_misses:
      - 'Initializing process group with backend nccl'

  - id: ddp-wrapper-attribute
    cause: user_code
    when: {exception: AttributeError, message: '^.(?P<wrapper>(?:Distributed)?DataParallel). object has no attribute .(?P<attribute>\w+)'}
    title: The wrapped model hides its own attributes
    explanation: The code asked for `{attribute}`[[ at {place}]], but by then the model is wrapped in `{wrapper}`, which does not pass attributes on.
    fix:
      - Use `model.module.{attribute}`, or `accelerator.unwrap_model(model).{attribute}` under Accelerate. Keep calling the wrapper itself for the forward pass.
    retry: after_fix
    fix_by: user
    examples: ['AttributeError: ''DistributedDataParallel'' object has no attribute ''generate''']
    near_misses: ['AttributeError: ''Encoder'' object has no attribute ''generate''']

  - id: collective-tensor-not-contiguous
    cause: user_code
    when: {exception: 'ValueError|RuntimeError', message: '^Tensors must be (?:contiguous|non-overlapping and dense)'}
    title: A collective was given a non-contiguous tensor
    explanation: A tensor sent between ranks[[ from {place}]] is a slice or a transpose, and collectives need one unbroken block of memory.
    fix:
      - when: {traceback: '_broadcast_model|_sync_module_states'}
        step: 'It is one of the model''s weights. Before wrapping the model, run `for p in model.parameters(): p.data = p.data.contiguous()`.'
      - when: {not traceback: '_broadcast_model|_sync_module_states'}
        step: Call `.contiguous()` on it before the collective, and make the receiving buffers from that copy.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Tensors must be contiguous']
    near_misses: ['ValueError: Tensors must be sorted']

  - id: ddp-model-on-other-device
    cause: user_code
    when: {exception: 'ValueError|AssertionError', message: 'DistributedDataParallel(?: device_ids and output_device arguments only work with|.s input module must be on the same type of devices)'}
    details: ['(?:module parameters|parameters locate in) (?P<devices>\{.*\})']
    title: The model is not on the rank's own GPU
    explanation: '`DistributedDataParallel`[[ at {place}]] needs the whole model on one GPU, but its weights are elsewhere[[, on {devices}]].'
    fix: ['Call `model.to(local_rank)` after adding every layer and before wrapping, and load the model without `device_map="auto"`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: DistributedDataParallel device_ids and output_device arguments only work with single-device/multiple-device GPU modules or CPU modules, but got device_ids [1], output_device 1, and module parameters {device(type=''cpu'')}.']
    near_misses: ['ValueError: DistributedDataParallel was given no module']

  - id: object-collective-garbled
    refines: data-pickle-corrupt
    cause: collective
    weight: decisive
    when: {exception: 'EOFError|UnpicklingError', traceback: 'distributed_c10d\.py in _tensor_to_object'}
    title: The ranks exchanged a garbled object
    explanation: A collective of Python objects[[ at {place}]] received bytes that are not an object. The ranks were in different collectives, or not on their own GPUs. No file is corrupt.
    fix:
      - Check that every rank makes the same calls in the same order. Look for a collective under a rank test, or a batch that one rank skips.
      - Call `torch.cuda.set_device(local_rank)` first, in any thread that uses collectives.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/distributed_c10d.py", line 2362, in _tensor_to_object
            return _unpickler(io.BytesIO(buf)).load()
        EOFError: Ran out of input
    near_misses: ['EOFError: Ran out of input']

  - id: process-group-copied
    refines: multiprocessing-unpicklable
    cause: user_code
    weight: decisive
    when:
      exception: 'TypeError'
      message: '(?:cannot|can.t) pickle .?torch\.\S*ProcessGroup'
    title: A wrapped model was copied or saved whole
    explanation: The code[[ at {place}]] copies or pickles an object that holds a process group, such as a model that DDP, FSDP or DeepSpeed has wrapped.
    fix:
      - Save `state_dict()` in place of the model or optimizer itself.
      - Make any copy, such as an EMA or reference model, before wrapping, or load it a second time.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: cannot pickle ''torch._C._distributed_c10d.ProcessGroup'' object'
    near_misses:
      - 'TypeError: cannot pickle ''_thread.lock'' object'

  - id: shared-memory-file-removed
    refines: errno-no-such-file
    cause: shared_memory
    weight: decisive
    when:
      message: 'could not unlink the shared memory file \S+ ?: No such file'
    title: Something deleted the job's files in /dev/shm
    explanation: A file that the job had just made in /dev/shm was gone. systemd deletes a user's shared memory when their last login on the node ends, and some Slurm epilogs do so when another of their jobs ends.
    fix:
      - Ask an administrator to set `RemoveIPC=no` in `/etc/systemd/logind.conf`, and to check that no epilog empties /dev/shm.
      - Until then, do not log in to the node or share it with another job of yours, or use `num_workers=0`.
    retry: after_fix
    fix_by: admin
    examples:
      - 'RuntimeError: could not unlink the shared memory file /torch_41_7_0 : No such file or directory (2)'
    near_misses:
      - 'RuntimeError: could not unlink the lock file'

  - id: python-crashed-at-exit
    cause: user_code
    patterns:
      - 'Fatal Python error: PyGILState_Release'
    role: symptom
    near: ['Python runtime state: finalizing']
    title: Python crashed while it was shutting down
    explanation: The script had ended, and a native thread was still running when Python shut down. A streamed dataset that is not read to its end is a common reason. Files that were already saved are whole.
    fix:
      - Check the outputs before you run it again, since the work may be complete.
      - Delete the data loader and its iterator, and call `gc.collect()`, before the script ends.
    fix_by: user
    examples:
      - |
        Fatal Python error: PyGILState_Release: thread state 0x7f10 must be current when releasing
        Python runtime state: finalizing (tstate=0x1)
    near_misses:
      - |
        Fatal Python error: PyGILState_Release: thread state 0x7f10 must be current when releasing
        Python runtime state: initialized
