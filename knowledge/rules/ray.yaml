# Ray, and PhariaFinetuning, which runs on it.
version: 1
rules:
  - id: ray-memory-monitor
    cause: host_oom
    weight: decisive
    patterns:
      - 'killed due to the node running low on memory'
      - 'killed due to memory pressure \(OOM\)'
      - 'RayOutOfMemoryError: '
      - 'ray\.exceptions\.OutOfMemoryError'
    details:
      - 'was (?P<used>[\d.]+GB)( used)? / (?P<total>[\d.]+GB)'
      - 'name=(?P<task>[\w.:]+), pid=\d+, (?:actual )?memory used=(?P<task_memory>[\d.]+GB)'
    title: Ray killed a worker because memory ran low
    explanation: A node was nearly out of host memory[[ ({used} of {total})]], so Ray killed a task[[, `{task}`, which used {task_memory}]]. Ray may retry it for ever, which leaves the job looking as if it runs.
    fix:
      - Run fewer tasks on each node by raising their `num_cpus`, or make each hold less data.
      - Or give that node's group more memory. If it is the head node, raise its limit and keep tasks off it.
    retry: after_fix
    fix_by: user
    action: more_memory
    situations:
      - when: {framework: verl}
        explanation: A node was nearly out of host RAM[[ ({used} of {total})]], so Ray killed a worker[[, `{task}`, which used {task_memory}]]. GPU memory is not the problem. Offloading and saving checkpoints both copy the model into RAM.
        fix:
          - Give the job more RAM, or turn off `param_offload` and `optimizer_offload` if the GPUs have room.
          - Lower `data.dataloader_num_workers`. If the job needs only a little more, set `RAY_memory_usage_threshold=0.98`.
        example: |
          Error executing job with overrides: ['actor_rollout_ref.rollout.n=8']
          ray.exceptions.OutOfMemoryError: Task was killed due to the node running low on memory.
    examples:
      - 'ray.exceptions.OutOfMemoryError: Task was killed due to the node running low on memory.'
      - state: running
        log: |
          (raylet) Task load failed due to oom. There are infinite oom retries remaining, so the task will be retried. Error: 1 worker(s) were killed due to the node running low on memory. Memory on the node (IP: 10.0.0.1, ID: 29cc) was 2.45GB used / 3.00GB limit (0.815053)
          (raylet) Task load failed due to oom. There are infinite oom retries remaining, so the task will be retried. Error: 1 worker(s) were killed due to the node running low on memory. Memory on the node (IP: 10.0.0.1, ID: 29cc) was 2.41GB used / 3.00GB limit (0.803333)
      - '(raylet) node_manager.cc:3007: 2 Workers (tasks / actors) killed due to memory pressure (OOM), 0 Workers crashed due to other reasons'
      - 'ray.memory_monitor.RayOutOfMemoryError: More than 95% of the memory on node n1 is used'
    near_misses: ['Refer to the documentation on how to address the out of memory issue']

  - id: ray-infeasible
    cause: capacity
    role: symptom
    weight: decisive
    patterns:
      - 'No available node types can fulfill resource request'
      - 'There are tasks with infeasible resource requests'
      - 'ray\.exceptions\.(Task|Actor)UnschedulableError'
      - 'No trial is running and no new trial has been started within'
      - 'Insufficient cluster resources to launch trial'
      - 'Training has not started in the last \d+ seconds'
    details: ['resource requests? (?P<wanted>\{[^}]*\})']
    title: No Ray node can meet the request
    explanation: A task or actor asks for resources[[ ({wanted})]] that no kind of node in the cluster offers, so it will not start. On a shared cluster this message can also come from another job.
    fix:
      - Compare the request with `ray status`, and lower `num_gpus`, `num_cpus` or the number of workers.
      - Or ask an administrator for a worker group with such nodes, with `maxReplicas` high enough.
    retry: after_fix
    situations:
      - when: {line: '(?:You asked for|Trials? (?:is|are) requesting) (?P<asked>[\d.]+ CPUs and [\d.]+ GPUs).*cluster only has (?P<has>[\d.]+ CPUs and [\d.]+ GPUs)', not platform: 'pharia'}
        explanation: The run asks for {asked}, and the cluster has only {has}, so it will not start unless nodes are added.
        fix: ['Lower `num_workers` or `resources_per_worker` in the `ScalingConfig`, or the resources for each trial. The trainer itself may take one more CPU.']
        example: 'Training has not started in the last 60 seconds. You asked for 9.0 CPUs and 2.0 GPUs, but the cluster only has 8.0 CPUs and 2.0 GPUs available.'
      - when: {wanted: 'node:(?P<address>[\d.]+\d)'}
        cause: config
        title: The request is tied to an address that no node has
        explanation: The request must run on the node {address}, and no Ray node is registered under that address. vLLM does this when it picks another network interface than Ray did.
        fix: ['On each node, set `VLLM_HOST_IP` and `ray start --node-ip-address` to the same address, as `ray list nodes` shows it.']
        example: "(autoscaler +5s) Error: No available node types can fulfill resource request {'node:10.1.0.5': 0.001, 'GPU': 1.0}. Add suitable node types to this cluster to resolve this issue."
    examples:
      - "(autoscaler +5s) Error: No available node types can fulfill resource request {'GPU': 1.0, 'CPU': 1.0}. Add suitable node types to this cluster to resolve this issue."
      - 'There are tasks with infeasible resource requests that cannot be scheduled.'
      - 'ray.exceptions.ActorUnschedulableError: The actor is not schedulable'
      - 'Ignore this message if the cluster is autoscaling. No trial is running and no new trial has been started within the last 60 seconds.'
      - 'ray.tune.error.TuneError: Insufficient cluster resources to launch trial: trial requested 1 CPUs, 1 GPUs'
    near_misses: ['(autoscaler +5s) Adding 1 node(s) of type gpu-group.']

  - id: ray-waiting
    cause: queued
    patterns: ['Job has not started yet\. It may be waiting for', 'resource request cannot be scheduled right now']
    title: Waiting for Ray to start the job
    explanation: The job waits for resources or for its runtime environment. Other jobs may hold the GPUs, or a machine may still be starting. Ray says the same of a request that can never be met.
    fix: ['Check `ray status`. If the request fits a worker group and its replica limit, wait. Otherwise lower it.']
    situations:
      - when: {line: 'right now: \{.CPU.: [\d.]+\}', log: 'Execution plan of Dataset|Executing DAG InputDataBuffer', nearby: '(?s)(?:cannot be scheduled right now.*){3}'}
        cause: capacity
        title: Ray Data has no CPU to run on
        explanation: Ray Data's tasks keep waiting for a CPU, because actors hold them all. Those actors are waiting for the data, so nothing will free one.
        fix:
          - Leave some CPUs free for Ray Data. Lower `concurrency` for an actor pool, `resources_per_worker` for Train, or `max_concurrent_trials` for Tune.
          - Or add CPUs to the cluster.
        retry: after_fix
        example: |
          INFO streaming_executor.py:109 -- Execution plan of Dataset: InputDataBuffer[Input] -> ActorPoolMapOperator[MapBatches(Embed)]
          (autoscaler +1m) Warning: The following resource request cannot be scheduled right now: {'CPU': 1.0}.
          (autoscaler +2m) Warning: The following resource request cannot be scheduled right now: {'CPU': 1.0}.
          (autoscaler +3m) Warning: The following resource request cannot be scheduled right now: {'CPU': 1.0}.
    examples:
      - {log: 'Job has not started yet. It may be waiting for resources (CPUs, GPUs, memory, custom resources) to become available.', platform: ray, state: pending}
      - "(autoscaler +1m) Warning: The following resource request cannot be scheduled right now: {'CPU': 1.0}. This is likely due to all cluster resources being claimed by actors."
    near_misses: ['Job is currently running.']

  - id: ray-start-timeout
    cause: capacity
    patterns: ['Job supervisor actor failed to start within', 'Cannot provide a placement group of', 'Placement group creation timed out']
    details: ['placement_group_specs=(?P<wanted>\[.*?\])']
    title: Ray never found room for the job
    explanation: The resources that the job asks for[[ ({wanted})]] did not become free in time. The cluster is either too small or was busy throughout.
    fix: ['Compare the request with `ray status`. Lower it, add a worker group with GPUs, or submit when other jobs have finished.']
    examples:
      - 'Job supervisor actor failed to start within 900.0 seconds. This timeout can be configured by setting the environment variable RAY_JOB_START_TIMEOUT_SECONDS.'
      - "ValueError: Cannot provide a placement group of placement_group_specs=[{'GPU': 1.0}] within 1800 seconds."
      - 'TimeoutError: Placement group creation timed out. Make sure your cluster either has enough resources or use an autoscaling cluster.'
    near_misses: ['Creating a new placement group.']

  - id: ray-runtime-env-invalid
    cause: config
    weight: decisive
    patterns: ['runtime_env\[\S+\] must be', 'Package size \S+ exceeds the maximum size', 'fields of runtime_env cannot both be specified', 'Job with submission_id \S+ already exists']
    title: The Ray job's settings are invalid
    explanation: Ray refused the job's `runtime_env` or submission id before any code ran.
    fix: ['Correct the field in the message. Values in `env_vars` must be strings, large files belong in `excludes`, and each job needs a new id.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Package size \((?P<size>[^)]+)\) exceeds the maximum size of (?P<limit>[\d.]+\w+)'}
        explanation: Ray uploads the whole `working_dir`, which is {size}, and its limit is {limit}.
        fix:
          - List checkpoints, data and `.git` under `excludes` in the `runtime_env`, and read big files from shared storage.
          - If you started the job with `uv run` and set no `working_dir`, set `RAY_ENABLE_UV_RUN_RUNTIME_ENV=0`.
        example: 'ValueError: Package size (812.00MiB) exceeds the maximum size of 500.00MiB.'
    examples:
      - "TypeError: runtime_env['env_vars'] must be of type Dict[str, str], but the value of EPOCHS is of type <class 'int'>"
      - 'ValueError: Package size (812.00MiB) exceeds the maximum size of 500.00MiB.'
      - "ValueError: The 'pip' and 'conda' fields of runtime_env cannot both be specified."
      - 'ValueError: Job with submission_id a already exists. Please use a different submission_id.'
    near_misses: ['Runtime env is setting up.']

  - id: ray-package-gone
    cause: not_found
    patterns: ['Failed to download runtime_env file package']
    title: The job's uploaded code is not on the cluster
    explanation: The package named by `working_dir` or `py_modules` was never uploaded, or Ray has since deleted it.
    fix: ['Submit again from the original folder so that it is uploaded anew, or keep the archive at an S3 or HTTPS address.']
    retry: after_fix
    fix_by: user
    examples: ['OSError: Failed to download runtime_env file package gcs://_ray_pkg_01.zip from the GCS to the Ray worker node.']
    near_misses: ["Pushing file package 'gcs://_ray_pkg_01.zip' (0.4MiB) to Ray cluster..."]

  - id: ray-runtime-env-failed
    cause: missing_dependency
    role: symptom
    patterns: ['Failed to set ?up runtime environment']
    title: Ray could not build the job's environment
    explanation: Setting up the `runtime_env` failed, so the job's code never ran.
    fix: ['Read `runtime_env_setup-*.log` on the node, and try the same `pip` or `conda` list by hand in the cluster''s image.']
    retry: after_fix
    fix_by: user
    examples: ['runtime_env setup failed: Failed to set up runtime environment.']
    near_misses: ['Runtime env is setting up.']

  - id: ray-object-store-full
    cause: host_oom
    patterns: ['ObjectStoreFullError']
    title: Ray's object store is full
    explanation: The job holds more objects than fit in the object store, and they could not be spilled to disk.
    fix: ['Drop object references that are no longer needed and limit tasks in flight, or raise `object_store_memory`.']
    retry: after_fix
    fix_by: user
    examples: ['ray.exceptions.ObjectStoreFullError: Failed to put object ab12 in object store because it is full.']
    near_misses: ['object_store_memory: 2.1 GiB']

  - id: ray-shm-too-small
    cause: shared_memory
    patterns: ['object store size \S+ \S+ exceeds /dev/shm size']
    details:
      - 'store size \((?P<wanted>[\d.]+ \w+)\) exceeds /dev/shm size \((?P<has>[\d.]+ \w+)\)'
    title: /dev/shm is too small for Ray's object store
    explanation: 'Ray keeps objects in /dev/shm[[ ({has})]], which is smaller than the store that was asked for[[ ({wanted})]].'
    fix: ['Enlarge /dev/shm to about a third of the memory, or lower `object_store_memory`.']
    retry: after_fix
    action: more_shm
    examples: ['ValueError: The configured object store size (20.0 GB) exceeds /dev/shm size (0.06 GB).']
    near_misses: ['WARNING: The object store is using /tmp instead of /dev/shm because /dev/shm has only 67108864 bytes available.']

  - id: ray-spill-disk-full
    cause: disk_full
    patterns: ['OutOfDiskError']
    title: Ray has no disk left for spilled objects
    explanation: The object store is full, and so is the disk that Ray spills to.
    fix: ['Start Ray with `--temp-dir` on a bigger disk, or hold fewer objects at once.']
    retry: after_fix
    examples: ['ray.exceptions.OutOfDiskError: Local disk is full']
    near_misses: ['(raylet) Spilled 4096 MiB, 12 objects, write throughput 512 MiB/s.']

  - id: ray-node-died
    cause: node_failure
    patterns:
      - 'has been marked dead because the detector'
      - 'ray\.exceptions\.NodeDiedError'
      - 'actor is dead because its node has died'
      - 'actor died because its node has died'
      - 'health check failed due to missing too many heartbeats'
      - 'LocalRayletDiedError'
    details: ['and address: (?P<address>[\d.]+\d)']
    title: A Ray node died
    explanation: A node[[ ({address})]] stopped answering. It may have crashed, run out of memory or been reclaimed.
    fix:
      - Check why that pod or machine ended, and read its `raylet.out`.
      - Run again from a checkpoint. `max_failures` or `max_restarts` lets a job survive this.
    retry: helps
    examples:
      - 'The node with node id: ab12 and address: 10.0.0.4 has been marked dead because the detector has missed too many heartbeats from it.'
      - 'ray.exceptions.NodeDiedError: Task failed due to the node dying.'
      - 'The actor is dead because its node has died. Node Id: ab12'
      - 'The actor died because its node has died. Node Id: ab12'
      - 'the actor''s node was terminated: health check failed due to missing too many heartbeats'
      - 'ray.exceptions.LocalRayletDiedError: The task''s local raylet died.'
    near_misses: ['Recent failures: (no failures)']

  - id: ray-head-unreachable
    cause: platform
    patterns:
      - 'Failed to connect to GCS within'
      - 'Failed to connect to Ray at address'
      - 'Could not find any running Ray instance'
      - 'The current node (timed out during startup|has not been updated within)'
      - 'Unable to register worker with raylet'
      - 'The raylet exited immediately because'
    title: Ray's own services are not answering
    explanation: The job could not reach Ray's head node or its local raylet. Ray is not running there, has crashed, or the address is wrong.
    fix:
      - Check the address, and read `gcs_server.out` and `raylet.out` under `/tmp/ray/session_latest/logs`.
      - In a batch job, wait for the head before starting workers, and give Ray the allocated `num_cpus`.
    advice:
      ray:
        action: restart
      pharia:
        fix: ['Ask an administrator to restart the cluster by deleting its head pod, for instance in Argo CD. That ends every running job, and leaves older logs only in Aim.']
        fix_by: admin
        action: restart
    situations:
      - when: {line: 'Unable to register worker with raylet', not platform: 'ray|pharia'}
        cause: config
        title: Ray could not start its workers
        explanation: Ray's local scheduler died while it started. Ray starts a worker for every core of the machine, which overwhelms a job or container that was given only a few.
        fix:
          - Pass the job's own CPU count as `ray.init(num_cpus=...)` or `ray start --num-cpus`. Under Slurm, that is `$SLURM_CPUS_PER_TASK`.
          - {when: {framework: verl}, step: 'In verl, the setting is `ray_kwargs.ray_init.num_cpus`, or `ray_init.num_cpus` in older releases.'}
          - If it still fails, read `raylet.out` and `dashboard_agent.log` in `/tmp/ray/session_latest/logs`.
        retry: after_fix
        fix_by: user
        example: 'core_worker.cc:203: Failed to register worker 01 to Raylet. IOError: [RayletClient] Unable to register worker with raylet.'
      - when: {line: 'current node timed out during startup', traceback: 'ray\.init\(', not nearby: 'Connecting to existing Ray|address ?=', not platform: 'ray|pharia'}
        title: Ray did not start on this machine
        explanation: '`ray.init` was starting Ray on this machine, and its local scheduler (the raylet) did not come up in time.'
        fix:
          - Read `raylet.err`, `raylet.out` and `dashboard_agent.log` in `/tmp/ray/session_latest/logs` for the reason.
          - If no other Ray job of yours runs there, clear what an earlier one left with `ray stop --force`.
          - Pass the job's own CPU count as `num_cpus`, and check that `/tmp` has room.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/fit.py", line 12, in <module>
              ray.init()
          Exception: The current node timed out during startup.
      - when: {line: 'exited immediately because.*agent', not platform: 'ray|pharia'}
        title: One of Ray's agents failed
        explanation: Ray's local scheduler stops when one of its helper agents does. The usual reasons are a `grpcio` that does not fit this Ray, a port in use, or too little memory.
        fix:
          - Read `dashboard_agent.log` and `runtime_env_agent.log` in `/tmp/ray/session_latest/logs`.
          - After an import error or a crash there, run `pip install -U "ray[default]" grpcio`. On a shared node, pass the job's own `num_cpus`.
        example: '(raylet) The raylet exited immediately because the Ray agent failed.'
      - when: {line: 'Could not find any running Ray instance', not platform: 'ray|pharia'}
        cause: config
        title: There is no Ray cluster to join
        explanation: The job asked to join a running Ray cluster, with `address="auto"` or `RAY_ADDRESS`, and none is running on this node.
        fix: ['Run `ray start --head` first, or give the head''s `HOST:PORT` as the address. For one node, call `ray.init()` with no address.']
        retry: after_fix
        fix_by: user
        example: 'ConnectionError: Could not find any running Ray instance. Please specify the one to connect to'
    examples:
      - 'gcs_rpc_client.h:554: Failed to connect to GCS within 60 seconds. GCS may have been killed.'
      - 'ConnectionError: Failed to connect to Ray at address: http://head:8265.'
      - 'ConnectionError: Could not find any running Ray instance. Please specify the one to connect to'
      - 'Exception: The current node timed out during startup.'
      - 'Failed to register worker 01 to Raylet. IOError: [RayletClient] Unable to register worker with raylet. No such file or directory'
      - '(raylet) The raylet exited immediately because one Ray agent failed, agent_name = dashboard_agent.'
    near_misses: ['Connected to Ray cluster.']

  - id: ray-version-mismatch
    cause: version_mismatch
    patterns: ['Version mismatch: The cluster was started with']
    title: Ray or Python differs from the cluster's
    explanation: Every process in a Ray cluster must use the same Ray and Python versions.
    fix: ['Install the versions that the message gives for the cluster, or use the cluster''s own image.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: '(?s)started with:.*?Ray: (?P<ray>[\w.]+).*?Python: (?P<python>[\d.]+).*?Ray: (?P<own_ray>[\w.]+).*?Python: (?P<own_python>[\d.]+)'}
        explanation: The cluster runs Ray {ray} on Python {python}, and this process has Ray {own_ray} on Python {own_python}. They must be the same.
        fix:
          - Use `ray=={ray}` with Python {python}, or the cluster's own image.
          - If you did not mean to join that cluster, pass `address="local"` to `ray.init`.
        example: |
          RuntimeError: Version mismatch: The cluster was started with:
              Ray: 2.40.0
              Python: 3.10.14
          This process on node 10.0.0.4 was started with:
              Ray: 2.44.1
              Python: 3.10.14
    examples: ['RuntimeError: Version mismatch: The cluster was started with:']
    near_misses: ['Ray version: 2.9.0']

  - id: ray-worker-died
    cause: unknown
    role: symptom
    patterns:
      - 'The actor died unexpectedly before finishing this task'
      - 'A worker died or was killed while executing a task'
      - 'The worker died unexpectedly while executing this task'
      - 'Worker unexpectedly exits with a connection error code'
      - 'ray\.exceptions\.(OwnerDiedError|ObjectLostError|ActorUnavailableError)'
    details:
      - '(?:Worker PID: |\bpid: )(?P<pid>\d+)'
      - '(?:Worker IP address: |\bip: )(?P<address>[\d.]+\d)'
      - 'class_name: (?:\S+\.)?(?P<actor>\w+)'
    title: A Ray worker died
    explanation: A worker process[[ of `{actor}`]][[ (pid {pid})]][[ on {address}]] ended without reporting an error[[ while the job waited for `{ray_call}`]]. Most often the kernel killed it for using too much host memory, but the log does not show that.
    fix:
      - Look for `oom-kill` in that node's `dmesg`, and for a crash in the worker's log, `/tmp/ray/session_latest/logs/worker-*[[-{pid}]].err`.
      - {when: {framework: verl}, step: 'If it was memory, ask for more RAM, or turn off `param_offload` and `optimizer_offload`, which keep the model there.'}
      - {when: {not framework: 'verl'}, step: 'If it was memory, ask for more, or run fewer workers on each node.'}
    examples:
      - 'Job supervisor actor died: The actor died unexpectedly before finishing this task.'
      - '(raylet) A worker died or was killed while executing a task by an unexpected system error.'
      - 'ray.exceptions.WorkerCrashedError: The worker died unexpectedly while executing this task.'
      - 'Worker exit detail: Worker unexpectedly exits with a connection error code 2. End of file. There are some potential root causes. (1) The process is killed by SIGKILL by OOM killer due to high memory usage. (2) ray stop --force is called. (3) The worker is crashed unexpectedly due to SIGSEGV or other unexpected errors.'
      - 'ray.exceptions.OwnerDiedError: Failed to retrieve object ab12.'
    near_misses: ['0 Workers crashed due to other reasons']

  - id: ray-entrypoint-failed
    cause: unknown
    role: symptom
    weight: generic
    patterns: ['Job entrypoint command failed with exit code', 'TuneError: \W*Trials did not complete']
    title: The Ray job failed
    explanation: The job's command failed[[ with exit code {exit_code}]], and nothing here says why.
    fix: ['Read the whole log with `ray job logs`, and any trial''s `error.txt`.']
    examples: ['Job entrypoint command failed with exit code 1, last available logs (truncated to 20,000 chars):', "ray.tune.error.TuneError: ('Trials did not complete', [train_1])"]
    near_misses: ['Job finished successfully.']

clues:
  # The method of a verl worker group that the driver was waiting for.
  - when: {nearby: '_wg\.(?P<ray_call>\w+)\('}
