# The operating system: memory, disk, limits, files and shared libraries.
version: 1
rules:
  - id: kernel-oom-kill
    cause: host_oom
    weight: decisive
    patterns:
      - '[Oo]ut of memory: Kill(ed)? process'
      - 'invoked oom-killer'
      - 'oom-kill:constraint='
      - 'killed by the OOM killer'
      - 'Failed with result ''oom-kill'''
    unless:
      - '(?i)\b(may|might|could|possibly|likely)\b'
      - '(?i)\b(?:common|potential|possible) (?:root )?causes\b'
    details: ['process \d+ \((?P<process>[^)]+)\)']
    title: The kernel killed the job for lack of memory
    explanation: Host memory ran out, and the kernel killed {process|a process}.[[ The job's limit was {memory_limit}.]]
    fix:
      - Ask for more host memory.
      - '{host_memory_step|Or use fewer data loader workers, and stream the data.}'
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - '[81234.5] Memory cgroup out of memory: Killed process 4121 (python) total-vm:98123456kB'
      - 'kernel: python invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0'
      - 'oom-kill:constraint=CONSTRAINT_MEMCG,nodemask=(null),task=python'
      - 'train.service: A process of this unit has been killed by the OOM killer.'
      - "train.service: Failed with result 'oom-kill'."
    near_misses:
      - 'oom_kill_disable 0'
      - 'Worker exited. Some common causes include: (1) the process was killed by the OOM killer, (2) it crashed.'

  - id: service-memory-limit
    cause: host_oom
    patterns:
      - 'has gone over (cgroup )?memory limit'
      - 'killed by YARN for exceeding (physical )?memory limits'
      - 'Container killed due to memory usage'
      - 'use an instance type with more memory'
      - 'The replica \S+ ran out of memory'
    title: The job went over its memory limit
    explanation: The service that runs the job stopped it for using more memory than it was given. This is RAM, not GPU memory.
    fix:
      - Ask for more memory or a larger machine, or load less at once.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - 'Job has gone over cgroup memory limit of 2048 megabytes.'
      - 'Container killed by YARN for exceeding memory limits.'
      - 'OutOfMemoryError: Container killed due to memory usage'
      - 'ClientError: Please use an instance type with more memory'
      - 'The replica workerpool0-0 ran out of memory and exited with a non-zero status of 137(SIGKILL).'
    near_misses:
      - 'The replica workerpool0-0 has started'

  - id: errno-no-memory
    cause: host_oom
    weight: generic
    patterns:
      - '[Cc]annot allocate memory'
      - 'memory allocation of \d+ bytes failed'
      - 'cannot allocate vector of size'
      - 'java\.lang\.OutOfMemoryError'
      - 'runtime: out of memory'
      - '(what\(\): +|Error: )std::bad_alloc'
      - 'The paging file is too small'
      - 'insufficient virtual memory'
      - 'LoadError: OutOfMemoryError'
      - 'exceeds maximum array size preference'
    unless: ['static TLS block', 'ibv_']
    title: Out of host memory
    explanation: The system refused to give the job more memory[[, in {place}]].[[ Its limit was {memory_limit}.]]
    fix:
      - when: {host_memory_step: '.'}
        step: '{host_memory_step}'
      - when: {platform: 'slurm'}
        step: Ask for more host memory with `--mem`, or use fewer worker processes.
      - when: {not platform: 'slurm'}
        step: Ask for more host memory, or use fewer worker processes.
      - If plenty was free, check `ulimit -v` and `vm.max_map_count`.
    retry: after_fix
    fix_by: user
    action: more_memory
    situations:
      - when: {line: 'Java heap space|GC overhead limit'}
        title: Java ran out of heap memory
        explanation: The JVM reached its own heap limit, which is separate from the job's memory limit.
        fix:
          - when: {log: '(?i)spark'}
            step: Raise `spark.driver.memory` or `spark.executor.memory` before the session starts, and keep it below the job's memory.
          - when: {not log: '(?i)spark'}
            step: Raise `-Xmx`, on the `java` command or in `JAVA_TOOL_OPTIONS`, to about 80% of the job's memory. Ask for more memory if it is there already.
        action: null
        example: 'java.lang.OutOfMemoryError: GC overhead limit exceeded'
      - when: {line: '(?:vector of size |allocation of |Requested \S+ \()(?P<wanted>[\d.]+ ?G[bB]|\d{10,} bytes)'}
        explanation: The job could not get {wanted} of memory for one array.[[ Its limit was {memory_limit}.]]
        fix:
          - If that size is expected, ask for more host memory. Otherwise check the dimensions that it comes from, or work on the data in parts.
        example: 'Requested 90000x90000 (60.3GB) array exceeds maximum array size preference (15.5GB).'
    examples:
      - 'forrtl: severe (41): insufficient virtual memory'
      - 'ERROR: LoadError: OutOfMemoryError()'
      - 'bash: fork: Cannot allocate memory'
      - 'memory allocation of 8589934592 bytes failed'
      - 'Error: cannot allocate vector of size 14.2 Gb'
      - 'java.lang.OutOfMemoryError: Java heap space'
      - 'fatal error: runtime: out of memory'
      - "terminate called after throwing an instance of 'std::bad_alloc'\n  what():  std::bad_alloc"
      - 'OSError: [WinError 1455] The paging file is too small for this operation to complete'
    near_misses: ['libgomp.so.1: cannot allocate memory in static TLS block']

  - id: dev-shm-full
    cause: shared_memory
    patterns:
      - '/dev/shm\b.*[Nn]o space left on device'
      - 'No space left on device.*/dev/shm\b'
      - '(Insufficient|[Nn]ot enough) space (in|on) /dev/shm'
    unless:
      - 'NCCL|nccl-|torch_'
      - 'Too many open files'
    details:
      - '(?P<needed>[\d.]+ ?[KMG]i?B) required, (?P<free>[\d.]+ ?[KMG]i?B) free'
    title: Shared memory is full
    explanation: /dev/shm ran out of space[[ while the job wrote {failed_path}]][[, with {free} free of the {needed} needed]]. It is memory, not disk, and a container gets only 64 MB of it by default.
    fix:
      - when: {not platform: 'slurm|pbs'}
        step: Enlarge it, with `--shm-size` under Docker or Podman, or keep less there.
      - when: {platform: 'slurm|pbs'}
        step: Keep less there, and delete what your earlier jobs left in /dev/shm on that node. In a Docker or Podman container, raise `--shm-size`.
    retry: after_fix
    fix_by: user
    action: more_shm
    advice:
      kubernetes:
        fix: ['Mount an emptyDir with `medium: Memory` at /dev/shm. What it holds counts toward the memory limit.']
    examples:
      - "dd: error writing '/dev/shm/batch': No space left on device"
      - "OSError: [Errno 28] No space left on device: '/dev/shm/cache.bin'"
      - 'RuntimeError: Insufficient space in /dev/shm: 160 MiB required, 64 MiB free.'
    near_misses: ["dd: error writing '/data/batch': No space left on device"]

  - id: errno-no-space
    cause: disk_full
    patterns:
      - '[Nn]o space left on device'
      - 'database or disk is full'
      - 'Not enough free space to write'
      - 'OSError: \d+ requested and \d+ written'
      - 'No usable temporary directory found in'
    unless:
      - '/dev/shm'
      - '(?i)shared memory|shm_|</torch_|inotify'
    title: A disk is full
    explanation: The job could not write {failed_path|a file} because the filesystem has no space or no inodes left.[[ The call is in {place}.]]
    fix:
      - when: {cache_variable: '.'}
        step: Point {cache_variable} at a larger filesystem, in the job script.
      - when: {during: 'saving'}
        step: Keep fewer checkpoints, or save them to a bigger volume. The last one is probably incomplete, so resume from the one before.
      - when: {failed_path: '.'}
        step: Free up space there, or write to a bigger volume. `df -h` and `df -i` on that folder show which ran out.
      - when: {not failed_path: '.'}
        step: Find the full one with `df -h` and `df -i` on the output folder, `$TMPDIR` and `~/.cache`. Free up space there, or write to a bigger volume.
    retry: after_fix
    examples:
      - 'OSError: [Errno 28] No space left on device'
      - 'sqlite3.OperationalError: database or disk is full'
      - 'Not enough free space to write 67108864 bytes'
      - 'OSError: 4096000 requested and 102400 written'
      - 'FileNotFoundError: [Errno 2] No usable temporary directory found in [''/tmp'', ''/var/tmp'']'
    near_misses: ["dd: error writing '/dev/shm/batch': No space left on device"]

  - id: errno-open-files
    cause: os_limit
    patterns:
      - '[Tt]oo many open files'
      - 'filedescriptor out of range in select'
    title: Too many open files
    explanation: The process reached its limit on open files and sockets[[, in {place}]]. The default is often only 1024.
    fix:
      - Raise it in the job script with `ulimit -n $(ulimit -Hn)`.
      - when: {log: 'torch/(?:utils/data|multiprocessing)/|DataLoader'}
        step: Data loader workers use one for each tensor that they share. Call `torch.multiprocessing.set_sharing_strategy("file_system")`, and clone any batches that you keep.
      - If it fails only after a while, something opens files or starts workers without closing them. `ls -l /proc/PID/fd` shows what piles up.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: [Errno 24] Too many open files'
      - 'accept4: too many open files'
      - 'ValueError: filedescriptor out of range in select()'
    near_misses:
      - 'open files                      (-n) 1024'
      - 'The limit of 1024 could not be raised. This can cause errors like `OSError: [Errno 24] Too many open files`.'

  - id: process-limit
    cause: os_limit
    patterns:
      - 'fork: (retry: )?(Resource temporarily unavailable|No child processes)'
      - 'can''t start new thread'
      - 'pthread_create.*(failed|Resource temporarily unavailable)'
      - 'Thread creation failed'
      - 'failed to create new OS thread'
      - 'thread: Resource temporarily unavailable'
      - 'The node was low on resource: pids'
      - 'RLIMIT_NPROC \d+ current'
      - 'unable to allocate necessary resources for OMP thread'
      - 'ThreadPoolBuildError .*Resource temporarily unavailable'
    details:
      - 'RLIMIT_NPROC (?P<limit>\d+) current'
    title: The job cannot start more threads or processes
    explanation: The limit on processes and threads[[ ({limit})]] was reached. Numerical libraries start a thread for each core in every worker, which adds up fast.
    fix:
      - Set `OMP_NUM_THREADS` and `OPENBLAS_NUM_THREADS` to the cores for each process, and use fewer workers.
      - Check `ulimit -u` and, in a container, its PID limit.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Operation not permitted'}
        title: The container may not start threads
        cause: container_runtime
        explanation: Starting a thread was forbidden. Old Docker releases block the `clone3` system call, which images such as Ubuntu 22.04 use.
        fix:
          - Ask an administrator to upgrade Docker to 20.10.10 or later, or use an image with an older base, such as Ubuntu 20.04.
        example: 'OpenBLAS blas_thread_init: pthread_create failed for thread 1 of 16: Operation not permitted'
    examples:
      - 'bash: fork: Resource temporarily unavailable'
      - "RuntimeError: can't start new thread"
      - 'OpenBLAS blas_thread_init: pthread_create failed for thread 41 of 64: Resource temporarily unavailable'
      - 'libgomp: Thread creation failed: Resource temporarily unavailable'
      - 'runtime: failed to create new OS thread (have 5 already; errno=11)'
      - '  what():  thread: Resource temporarily unavailable'
      - 'The node was low on resource: pids.'
      - 'OpenBLAS blas_thread_init: RLIMIT_NPROC 512 current, 512 max'
      - 'OMP: Error #34: System unable to allocate necessary resources for OMP thread:'
      - 'PanicException: ThreadPoolBuildError { kind: IOError(Os { code: 11, message: "Resource temporarily unavailable" }) }'
    near_misses: ['max user processes              (-u) 4096']

  - id: errno-try-again
    cause: os_limit
    weight: generic
    patterns:
      - 'Error: (\[Errno 11\] )?Resource temporarily unavailable'
    title: The system refused the job a resource
    explanation: A system call failed with "Resource temporarily unavailable". That usually means the limit on processes and threads, and sometimes a lock that another process holds.
    fix:
      - Use fewer workers, set `OMP_NUM_THREADS`, and check `ulimit -u`.
    examples:
      - 'BlockingIOError: [Errno 11] Resource temporarily unavailable'
    near_misses:
      - 'recv: Resource temporarily unavailable, polling'

  - id: other-os-limit
    cause: os_limit
    patterns: ['File size limit exceeded', '(\]|:) File too large', 'Argument list too long', 'inotify (watch|instance) limit reached']
    title: An operating system limit was reached
    explanation: The job went over a limit on the size of a file, the length of a command line or the number of watched files.
    fix:
      - when: {line: 'File size|too large'}
        step: Write {failed_path|the file} in smaller pieces, or raise `ulimit -f`. Some filesystems have a limit of their own.
      - when: {line: 'Argument list'}
        step: A wildcard or a variable made the command too long. Pass the names through `find ... | xargs`, or in a file.
      - when: {line: 'inotify'}
        step: Turn off the program's file watching, or ask an administrator to raise the `fs.inotify` limits.
    retry: after_fix
    examples: ['File size limit exceeded (core dumped)', 'OSError: [Errno 27] File too large', 'run.sh: line 4: /bin/cp: Argument list too long', 'OSError: [Errno 28] inotify watch limit reached']
    near_misses: ['file size               (blocks, -f) unlimited']

  - id: cpu-time-limit
    cause: time_limit
    patterns: ['CPU time limit exceeded']
    title: The CPU time limit was reached
    explanation: The process used all the CPU time that `ulimit -t` allows. Login nodes often set this low.
    fix: ['Run it as a batch job on a compute node, or ask for more CPU time.']
    retry: after_fix
    fix_by: user
    examples: ['run.sh: line 9: 4121 CPU time limit exceeded (core dumped) python train.py']
    near_misses: ['cpu time               (seconds, -t) unlimited']

clues:
  # How to need less host memory, by what the job was doing.
  - when: {traceback: 'os\.fork\(\)|_fork_exec|fork_exec\('}
    set: {host_memory_step: 'Starting a worker copies the address space of a large process. Use fewer workers, or start them before the data is loaded.'}
  - when: {traceback: 'pandas/io/'}
    set: {host_memory_step: 'Read the table in pieces with `chunksize`, or only the columns that you need, with smaller dtypes.'}
  - when: {traceback: '\.(?:toarray|todense)\('}
    set: {host_memory_step: 'Keep the matrix sparse, or make only one batch of it dense at a time.'}
  - when: {code: 'np\.load\('}
    set: {host_memory_step: 'Open the array with `np.load(path, mmap_mode="r")`, which reads only the parts that are used.'}
  - when: {code: '\.read(?:lines)?\(\)|json\.load\('}
    set: {host_memory_step: 'Read the file a line or a piece at a time, instead of all at once.'}
  - when: {code: '\b(?:concat|concatenate|[vh]?stack)\('}
    set: {host_memory_step: 'Joining arrays holds the pieces and the result at once. Fill a preallocated or memory-mapped array instead.'}
  - when: {during: 'loading'}
    set: {host_memory_step: 'Each rank loads its own copy of the weights into RAM. Load them in 16-bit precision, straight to the GPU, or on one rank at a time.'}
  - when: {during: 'data'}
    set: {host_memory_step: 'Prepare the data with fewer worker processes (`num_proc` or `num_workers`), on one rank only, or stream it.'}
  - when: {during: 'saving'}
    set: {host_memory_step: 'Saving gathers the weights in RAM. Save a sharded checkpoint, or leave the optimizer''s state out.'}
  - when: {during: 'evaluation'}
    set: {host_memory_step: 'Evaluation often keeps every prediction in RAM. Reduce each batch to its metrics as it arrives.'}
  - when: {during: 'training'}
    set: {host_memory_step: 'If memory grows with the steps, look for lists that keep tensors or batches, and use fewer data loader workers.'}
