# Ray Data, Ray Train and Ray Tune.
version: 1
rules:
  # The patterns match the lines with which a progress report can end.
  - id: ray-data-starved
    cause: capacity
    patterns: ['\[backpressured:tasks', 'logging_progress\.py:\d+ -- =====+\s*$']
    only_at_end: true
    when: {nearby: '(?s)(?:Active & requested resources: [\d.]+/0 CPU.*){3}'}
    details:
      - '\[backpressured:tasks'
      - 'Active & requested resources: '
    title: Ray Data has no CPU to run on
    explanation: Ray Data has a budget of 0 CPUs, because training workers, trials or actors have reserved them all[[ (each worker has {ray_worker_cpus})]]. The dataset cannot produce rows, so the job waits for ever.
    fix:
      - Leave some CPUs free for Ray Data. Lower the CPUs in `resources_per_worker` or `num_workers`, or `max_concurrent_trials` with Tune.
      - Or add CPUs to the cluster, or call `materialize()` on the dataset before training starts.
    retry: after_fix
    fix_by: user
    examples:
      - |
        10:00:10 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:10 INFO logging_progress.py:227 -- Active & requested resources: 0/0 CPU, 0.0B/4.0GiB object store
        10:00:10 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:20 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:20 INFO logging_progress.py:227 -- Active & requested resources: 0/0 CPU, 0.0B/4.0GiB object store
        10:00:20 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:30 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:30 INFO logging_progress.py:227 -- Active & requested resources: 0/0 CPU, 0.0B/4.0GiB object store
        10:00:30 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
    near_misses:
      - |
        10:00:10 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:10 INFO logging_progress.py:227 -- Active & requested resources: 0/0 CPU, 0.0B/4.0GiB object store
        10:00:10 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:20 INFO logging_progress.py:225 -- Total Progress: 100/900
        10:00:20 INFO logging_progress.py:227 -- Active & requested resources: 2/2 CPU, 0.0B/4.0GiB object store
        10:00:20 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:30 INFO logging_progress.py:225 -- Total Progress: 400/900
        10:00:30 INFO logging_progress.py:227 -- Active & requested resources: 2/2 CPU, 0.0B/4.0GiB object store
        10:00:30 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9

  - id: ray-data-cluster-too-small
    cause: capacity
    weight: decisive
    patterns: ['Cluster resources are not enough to run any task from (?P<operator>\S+[^\s.])']
    when: {not nearby: 'Total Progress: [1-9]|execution finished in'}
    title: Ray Data has too few resources to run a task
    explanation: Ray Data cannot run even one task of `{operator}`. Actor pools, training workers or trials hold the CPUs or GPUs that it needs, so the job waits until nodes are added.
    fix:
      - Leave some CPUs free for Ray Data. Use a smaller pool (`concurrency`) or fewer `num_cpus` for each actor, or lower `resources_per_worker` for Train.
      - Or add CPUs to the cluster.
    retry: after_fix
    fix_by: user
    examples: ['WARNING resource_manager.py:628 -- Cluster resources are not enough to run any task from TaskPoolMapOperator[ReadParquet]. The job may hang forever unless the cluster scales up.']
    near_misses:
      - |
        WARNING resource_manager.py:628 -- Cluster resources are not enough to run any task from TaskPoolMapOperator[ReadParquet]. The job may hang forever unless the cluster scales up.
        INFO logging_progress.py:225 -- Total Progress: 400/900

  - id: ray-placement-group-waiting
    cause: capacity
    patterns:
      - 'Waiting for creating a placement group of specs for (?P<seconds>\d{3,}) seconds'
      - 'The worker group startup timed out after (?P<seconds>[\d.]+) seconds waiting'
    only_at_end: true
    details: ['specs=(?P<wanted>\[.*?\])', 'waiting for (?P<workers>\d+) workers']
    title: Ray cannot place the job's workers
    explanation: The job has waited {seconds} seconds for room for its[[ {workers}]] workers[[ ({wanted})]]. They must all fit at once, and the cluster is too small or other actors hold its GPUs.
    fix:
      - Compare the request with `ray status`, and lower the number of workers or the parallel size, or add nodes.
      - {when: {wanted: 'node:'}, step: 'If enough GPUs are free, set `VLLM_HOST_IP` to the address that `ray list nodes` shows for this node.'}
    examples:
      - "INFO 05-02 10:02:30 [ray_utils.py:232] Waiting for creating a placement group of specs for 150 seconds. specs=[{'GPU': 1.0}, {'GPU': 1.0}]."
      - 'ray.train.v2._internal.exceptions.WorkerGroupStartupTimeoutError: The worker group startup timed out after 30.0 seconds waiting for 4 workers.'
    near_misses: ['INFO 05-02 10:00:10 [ray_utils.py:232] Waiting for creating a placement group of specs for 10 seconds.']

  - id: ray-bundle-too-small
    cause: config
    when: {exception: ValueError, message: 'Cannot schedule (?P<name>\S+) with the placement group because the resource request (?P<wanted>\{[^}]*\}) cannot fit into any bundles'}
    title: A task does not fit its placement group
    explanation: '`{name}` asks for {wanted}, and no bundle of its placement group has that much. Tasks that a trial or worker starts inherit its group.'
    fix: ['Add a bundle with those resources, in Tune through `tune.PlacementGroupFactory`, or lower the task''s request.']
    retry: after_fix
    fix_by: user
    examples: ["ValueError: Cannot schedule Scorer with the placement group because the resource request {'GPU': 1} cannot fit into any bundles for the placement group, [{'CPU': 1.0}]."]
    near_misses: ['Creating a new placement group.']

  - id: ray-train-report-unmatched
    cause: user_code
    when: {message: 'Some workers returned results while others didn.t'}
    title: Only some workers called ray.train.report
    explanation: '`ray.train.report` waits for every worker, and the workers called it different numbers of times.'
    fix: ['Call it on every rank, outside any `if rank == 0`, with `checkpoint=None` on the others. Give every worker the same number of batches.']
    retry: after_fix
    fix_by: user
    examples: ["RuntimeError: Some workers returned results while others didn't. Make sure that `session.report()` are called the same number of times on all workers."]
    near_misses: ['All workers returned results']

  - id: ray-storage-not-shared
    cause: config
    when: {exception: RuntimeError, message: 'Unable to set up cluster storage'}
    title: Ray's storage path is not shared between nodes
    explanation: A worker cannot see the run's `storage_path`. The default, `~/ray_results`, is local to each node.
    fix: ['Set `RunConfig(storage_path=...)` to a shared filesystem or a bucket that every node can write to.']
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: Unable to set up cluster storage with the following settings:']
    near_misses: ['View detailed results here: /home/ana/ray_results']

  - id: ray-storage-path-relative
    cause: config
    when: {exception: ArrowInvalid, message: 'URI has empty scheme: ''(?P<path>[^'']*)'}
    title: The storage path must be absolute
    explanation: '`{path}` is a relative path, and pyarrow, which Ray uses for storage, accepts only absolute paths and URIs.'
    fix: ['Pass it through `os.path.abspath`[[ in {place}]].']
    retry: after_fix
    fix_by: user
    examples: ["pyarrow.lib.ArrowInvalid: URI has empty scheme: './results'"]
    near_misses: ['pyarrow.lib.ArrowInvalid: Empty CSV file']

  - id: ray-tune-metric-missing
    cause: config
    when: {exception: ValueError, message: 'Trial returned a result which did not include the specified metric\(s\) `(?P<metric>[^`]+)`'}
    title: A trial did not report the metric that Tune needs
    explanation: Tune compares trials by `{metric}`, and a trial's result has no such key.
    fix: ['Include `{metric}` in every call of `tune.report`, or set `metric` to a key that is reported. If it is reported only now and then, set `TUNE_DISABLE_STRICT_METRIC_CHECKING=1`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Trial returned a result which did not include the specified metric(s) `val_loss` that `tune.TuneConfig()` expects.']
    near_misses: ['Trial train_1 reported val_loss=0.41']

  # A pipeline that is only starting looks the same, so the last reports must be minutes apart.
  - id: ray-data-pool-holds-cpus
    cause: capacity
    patterns: ['\[backpressured:tasks', 'logging_progress\.py:\d+ -- (?:=====+\s*$| +Tasks: )']
    only_at_end: true
    when:
      nearby: '(?s)\d:(?P<first>\d\d):\d\d[^\n]*Total Progress: 0/.*\d:(?P<second>\d\d):\d\d[^\n]*Total Progress: 0/.*\d:(?P<third>\d\d):\d\d[^\n]*Total Progress: 0/[^\n]*\n[^\n]*resources: (?P<held>[\d.]+)/(?P<cpus>[1-9][\d.]*) CPU.*Tasks: 0[^\n]*Actors: (?P<actors>[1-9]\d*)'
      not first: '= second'
      not second: '= third'
      held: '>= cpus'
    details: ['\[backpressured:tasks', 'Active & requested resources: ']
    title: An actor pool has left Ray Data no CPU
    explanation: The pool's {actors} actors are idle, and all {cpus} CPUs are taken. Ray Data's tasks, which should feed the actors, have no CPU, so no row has come out for minutes.
    fix:
      - Use a smaller pool (`concurrency`), or fewer `num_cpus` for each actor, to leave at least one CPU free.
      - Or add CPUs to the cluster.
    retry: after_fix
    fix_by: user
    examples:
      - |
        10:00:10 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:10 INFO logging_progress.py:227 -- Active & requested resources: 4/4 CPU, 0.0B/4.0GiB object store
        10:00:10 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:10 INFO logging_progress.py:233 --   Tasks: 0; Actors: 4; Queued blocks: 0
        10:10:10 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:10:10 INFO logging_progress.py:227 -- Active & requested resources: 4/4 CPU, 0.0B/4.0GiB object store
        10:10:10 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:10:10 INFO logging_progress.py:233 --   Tasks: 0; Actors: 4; Queued blocks: 0
        10:20:10 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:20:10 INFO logging_progress.py:227 -- Active & requested resources: 4/4 CPU, 0.0B/4.0GiB object store
        10:20:10 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:20:10 INFO logging_progress.py:233 --   Tasks: 0; Actors: 4; Queued blocks: 0
    near_misses:
      - |
        10:00:10 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:10 INFO logging_progress.py:227 -- Active & requested resources: 4/4 CPU, 0.0B/4.0GiB object store
        10:00:10 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:10 INFO logging_progress.py:233 --   Tasks: 0; Actors: 4; Queued blocks: 0
        10:00:20 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:20 INFO logging_progress.py:227 -- Active & requested resources: 4/4 CPU, 0.0B/4.0GiB object store
        10:00:20 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:20 INFO logging_progress.py:233 --   Tasks: 0; Actors: 4; Queued blocks: 0
        10:00:30 INFO logging_progress.py:225 -- Total Progress: 0/?
        10:00:30 INFO logging_progress.py:227 -- Active & requested resources: 4/4 CPU, 0.0B/4.0GiB object store
        10:00:30 INFO logging_progress.py:233 --   Tasks: 1 [backpressured:tasks(ResourceBudget)]; Actors: 0; Queued blocks: 9
        10:00:30 INFO logging_progress.py:233 --   Tasks: 0; Actors: 4; Queued blocks: 0

  - id: ray-train-ranks-not-reporting
    cause: user_code
    patterns: ['WARN_INTERVAL_S environment variable to change the frequency of this warning']
    only_at_end: true
    when: {nearby: 'waiting for (?P<seconds>\d{3,})\S* s for the following ranks to join the `(?P<call>[\w.]+)` call: (?P<ranks>\[[^\]]*\])'}
    title: Some workers have not called ray.train.report
    explanation: '`{call}` waits for every worker, and ranks {ranks} have not called it after {seconds} seconds.'
    fix:
      - Call it on every rank, outside any `if rank == 0`, with `checkpoint=None` on the others.
      - If they do call it, see where those ranks are stuck with `py-spy dump`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        The workers have been waiting for 600.02 s for the following ranks to join the `report` call: [1, 2, 3].
        You can set the RAY_TRAIN_REPORT_BARRIER_WARN_INTERVAL_S environment variable to change the frequency of this warning (current value: 60 s).
    near_misses:
      - |
        The workers have been waiting for 60.02 s for the following ranks to join the `report` call: [0].
        You can set the RAY_TRAIN_REPORT_BARRIER_WARN_INTERVAL_S environment variable to change the frequency of this warning (current value: 60 s).

clues:
  - when: {log: 'training worker group of size \d+ with the following resources: \[\{.CPU.: (?P<ray_worker_cpus>[\d.]+)'}
