# Starting Ray inside a job, and sending work to it.
version: 1
rules:
  - id: ray-socket-path-too-long
    cause: config
    weight: decisive
    when: {exception: OSError, message: 'AF_UNIX path length cannot exceed (?P<limit>\d+) bytes(?:: .?(?P<folder>/\S*?)/(?:ray/)?session_)?'}
    title: Ray's temporary folder has too long a path
    explanation: Ray keeps sockets in its temporary folder[[, under `{folder}`]], and a socket's whole path may have only {limit} bytes. Ray adds about 70 of its own.
    fix: ['Set `RAY_TMPDIR`, or `--temp-dir`, to a short local path such as `/tmp/$USER`. Ray uses `TMPDIR` if neither is set.']
    retry: after_fix
    fix_by: user
    examples: ['OSError: AF_UNIX path length cannot exceed 107 bytes: /scratch/projects/language/ana/tmp/ray/session_2026-01-05_10-00-00_123456_4121/sockets/plasma_store']
    near_misses: ['OSError: File name too long']

  - id: ray-resources-given-twice
    cause: config
    when: {exception: ValueError, message: 'When connecting to an existing cluster, (?P<names>[\w ]+) must not be provided'}
    title: ray.init sets resources for a cluster that exists
    explanation: '`ray.init` found a running cluster, so it cannot also set {names}.'
    fix: ['Move that setting to `ray start`. If the job should have its own cluster, pass `address="local"` and unset `RAY_ADDRESS`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: When connecting to an existing cluster, num_cpus and num_gpus must not be provided.']
    near_misses: ['Connecting to existing Ray cluster at address: 10.0.0.1:6379...']

  - id: ray-more-gpus-than-visible
    cause: config
    when: {exception: ValueError, message: 'Attempting to start raylet with (?P<wanted>\d+) GPUs?, but (?P<variable>\w+) contains (?P<visible>\[[^\]]*\])'}
    title: Ray was told of more GPUs than it can see
    explanation: Ray was started with {wanted} GPUs, and `{variable}` lists only {visible}.
    fix: ['Leave out `--num-gpus` or `num_gpus`, so that Ray counts them, or give the job {wanted} GPUs on each node.']
    retry: after_fix
    fix_by: user
    examples: ["ValueError: Attempting to start raylet with 8 GPU, but CUDA_VISIBLE_DEVICES contains ['0', '1']."]
    near_misses: ['CUDA_VISIBLE_DEVICES=0,1']

  - id: ray-cannot-serialize
    cause: user_code
    weight: decisive
    when: {exception: TypeError, message: 'Could not serialize the (?P<part>function|actor class|argument|put value) (?P<name>[^\s:]+)'}
    title: Ray cannot send an object to its workers
    explanation: 'Ray pickles what it sends, and the {part} `{name}` holds or refers to something that cannot be pickled, such as a lock, an open file or a client.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Create that object inside the task, or in the actor's `__init__`, and pass only its settings.
      - To find it, call `ray.util.inspect_serializability` on the {part}.
    retry: after_fix
    fix_by: user
    examples: ['TypeError: Could not serialize the function tune.score:']
    near_misses: ['TypeError: Could not serialize the response']

  - id: ray-function-too-large
    cause: user_code
    when: {exception: ValueError, message: 'The (?:actor|remote function) (?P<name>\S+) is too large \((?P<size>\d+ MiB)'}
    title: A Ray function captures too much data
    explanation: The definition of `{name}` is {size}, because it refers to a dataset or model from the surrounding code.
    fix: ['Pass that object as an argument, through `ray.put` or `tune.with_parameters`, or load it inside the function.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: The actor ImplicitFunc is too large (412 MiB > FUNCTION_SIZE_ERROR_THRESHOLD=95 MiB).']
    near_misses: ['The actor ImplicitFunc is very large (12 MiB).']

  - id: ray-workers-not-registering
    cause: config
    patterns: ['have not registered within the timeout']
    only_at_end: true
    title: Ray's workers do not finish starting
    explanation: Ray's worker processes did not start within a minute. Ray starts one for every core of the machine, which is too many for a small allocation or an environment on slow shared storage.
    fix:
      - Pass the job's own CPU count as `ray.init(num_cpus=...)` or `ray start --num-cpus`, and set `OMP_NUM_THREADS=1`.
      - If imports are merely slow, set `RAY_worker_register_timeout_seconds=600`.
    retry: after_fix
    fix_by: user
    examples: ["(raylet) worker_pool.cc:544: Some workers of the worker process(4121) have not registered within the timeout. The process is still alive, probably it's hanging during start."]
    near_misses:
      - |
        (raylet) worker_pool.cc:544: Some workers of the worker process(4121) have not registered within the timeout.
        step 10/500 loss 1.92

  - id: ray-ports-overlap
    cause: config
    when: {exception: ValueError, message: 'Ray component (?P<component>\w+) is trying to use a port number (?P<port>\d+) that is used by other components'}
    title: Two parts of Ray were given the same port
    explanation: Port {port} is set for `{component}` and for another part of Ray. The workers' range is 10002 to 19999 by default.
    fix: ['Choose ports outside that range, or move it with `--min-worker-port` and `--max-worker-port`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Ray component worker_ports is trying to use a port number 12345 that is used by other components.']
    near_misses: ['Ray runtime started on port 6379']

  - id: ray-head-already-running
    cause: config
    when: {exception: 'AssertionError|ConnectionError', message: 'Session name \S+ does not match persisted value|Ray is trying to start at \S+, but is already running'}
    title: Another Ray head already uses this port
    explanation: A Ray head from an earlier job, or from another user, is still running on this node and port.
    fix: ['If it is yours and idle, run `ray stop`. Otherwise start this one with another `--port` and its own `--temp-dir`.']
    retry: after_fix
    fix_by: user
    examples: ["AssertionError: Session name session_2026-01-05_10 does not match persisted value b'session_2026-01-04_09'. Perhaps there was an error connecting to Redis."]
    near_misses: ['Session name: session_2026-01-05_10']

  - id: ray-click-too-new
    cause: version_mismatch
    when: {exception: ValueError, message: 'is not a valid Sentinel'}
    title: click 8.3 breaks Ray's command line
    explanation: The `ray` command copies its own options, which fails with click 8.3.
    fix: ['Run `pip install click==8.2.1`, or upgrade Ray.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: <object object at 0x7f10> is not a valid Sentinel']
    near_misses: ['ValueError: 7 is not a valid Colour']
