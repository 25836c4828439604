# Starting a distributed job: the launcher's settings, and the rendezvous at which ranks meet.
version: 1
rules:
  - id: rendezvous-port-in-use
    cause: network
    weight: decisive
    patterns:
      - 'The server socket has failed to (?:listen|bind).*(?:[Aa]ddress already in use|EADDRINUSE)'
      - 'RuntimeError: Address already in use'
      - 'Tried to launch distributed communication on port'
    unless:
      - '\[W\d* |\[c10d\]'
    details:
      - '(?:\]:|0\.0\.0\.0:|port: |on port `)(?P<port>\d{4,5})\b'
    title: The rendezvous port is already in use
    explanation: Another process on the node already listens on {port|the port that rank 0 needs}. It may be another job, what is left of an earlier run, or a second launcher in this one.
    fix:
      - &accelerate-port
        when: {log: 'accelerate/commands/launch|main_process_port'}
        step: Give each job its own port with `accelerate launch --main_process_port PORT`.
      - &deepspeed-port
        when: {log: 'deepspeed\.launcher\.launch|launch\.py:\d+:(?:main|sigkill_handler)'}
        step: Give each job its own port with `deepspeed --master_port PORT`, before the script's name. That launcher ignores an exported `MASTER_PORT`.
      - when: {traceback: 'multiprocessing/spawn\.py'}
        step: The script starts its own ranks, so give each job its own port where it sets `MASTER_PORT` or `init_method`[[, before {place}]].
      - when: {not log: 'accelerate/commands/launch|main_process_port|deepspeed\.launcher\.launch|launch\.py:\d+:(?:main|sigkill_handler)', not traceback: 'multiprocessing/spawn\.py'}
        step: Give each job its own port with `--master_port` or `MASTER_PORT`. On one node, `torchrun --standalone` picks a free one.
      - Check that only one launcher starts on each node. `ss -ltnp` shows whether an earlier run of yours still holds the port.
    fix_by: user
    advice:
      slurm:
        fix:
          - Derive the port from the job, such as `export MASTER_PORT=$((10000 + SLURM_JOB_ID % 20000))`, and pass it to the launcher.
          - *accelerate-port
          - *deepspeed-port
          - When `srun` starts the launcher, use `--ntasks-per-node=1`.
    examples:
      - 'RuntimeError: The server socket has failed to listen on any local network address. The server socket has failed to bind to [::]:29500 (errno: 98 - Address already in use).'
      - 'RuntimeError: Address already in use'
      - 'ConnectionError: Tried to launch distributed communication on port `29500`, but another process is utilizing it.'
    near_misses:
      - '[W socket.cpp:464] [c10d] The server socket has failed to bind to [::]:29500 (errno: 98 - Address already in use).'

  - id: rendezvous-unreachable
    cause: network
    patterns:
      - 'The client socket has timed out after'
      - 'Error: The client socket has failed to connect to any network address'
      - 'RuntimeError: connect\(\) timed out'
    details:
      - '(?:connect to|address of) \((?P<host>[^ ]*), (?P<port>\d+)\)'
    title: A node could not reach the rendezvous address
    explanation: A rank could not connect to {host|the first node}[[ on port {port}]], where the ranks meet at start-up.
    fix:
      - Check that rank 0 started on {host|that node} and did not crash first. `MASTER_ADDR` or `--rdzv_endpoint` must name the node that has node rank 0.
      - Test from another node with `nc -zv {host|HOST} {port|PORT}`. If a firewall blocks it, use an address on the cluster's internal network.
    fix_by: user
    situations:
      - when: {host: '^(?:localhost|127\.|::1$|0\.0\.0\.0)'}
        explanation: A rank looked for the rendezvous on its own machine, at {host}[[ on port {port}]], and nothing was listening there.
        fix:
          - On several nodes, set `MASTER_ADDR` or `--rdzv_endpoint` to the first node's real name or address, the same on all of them.
          - On one node, use `torchrun --standalone`, or check that a process with rank 0 starts and uses the same port. Port 0 cannot be shared this way.
        retry: after_fix
        example: 'torch.distributed.DistNetworkError: The client socket has timed out after 600000ms while trying to connect to (127.0.0.1, 29500).'
      - when: {host: '[\[,$]'}
        cause: config
        explanation: The rendezvous address is `{host}`, which is a list of nodes or an unexpanded variable, and not the name of one host.
        fix: ['Set `MASTER_ADDR` to the first node alone. In Slurm, that is `$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)`.']
        retry: after_fix
        example: 'torch.distributed.DistNetworkError: The client socket has timed out after 900s while trying to connect to (gpu[01-04], 29500).'
      - when: {log: 'network addresses of \((?P<unresolved>[^ ]+), \d+\) cannot be retrieved'}
        title: The rendezvous host's name does not resolve
        explanation: This node could not look up `{unresolved}`, where the ranks meet at start-up, and gave up waiting.
        fix:
          - when: {platform: kubernetes}
            step: 'Check that rank 0''s pod is running, and that a headless Service with `publishNotReadyAddresses: true` matches its `subdomain`. Until then the pod has no DNS name.'
          - Use a name that `getent hosts` finds on every node, or the IP address, in `MASTER_ADDR` or `--rdzv_endpoint`.
          - If you never gave that name, torchrun took it from the first node's host name. Pass each node's IP address as `--local-addr`.
        retry: after_fix
        example: |
          [W socket.cpp:697] [c10d] The IPv6 network addresses of (tune-0.tune, 29500) cannot be retrieved (gai error: -2 - Name or service not known).
          torch.distributed.DistNetworkError: The client socket has timed out after 900s while trying to connect to (tune-0.tune, 29500).
      - when: {traceback: 'c10d_rendezvous_backend\.py'}
        explanation: Nothing answered at {host|the rendezvous endpoint}[[ on port {port}]]. With the c10d backend, a node starts the server only if it recognises that address as its own host name, so there may be no server at all.
        fix:
          - If the first node fails too, put the name that `hostname` prints there in `--rdzv_endpoint`, or pass `--rdzv_conf is_host=1` on that node alone.
          - Otherwise check that the first node started in time, and that `nc -zv {host|HOST} {port|PORT}` works from this one.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py", line 155, in _create_tcp_store
              store = TCPStore(
          TimeoutError: The client socket has timed out after 60s while trying to connect to (10.4.0.2, 29400).
    examples:
      - 'torch.distributed.DistNetworkError: The client socket has timed out after 900s while trying to connect to (gpu01, 29500).'
      - 'RuntimeError: Error: The client socket has failed to connect to any network address of (gpu01, 29500).'
      - 'RuntimeError: connect() timed out. Original timeout was 1800000 ms.'
    near_misses:
      - 'MASTER_ADDR=gpu01 MASTER_PORT=29500'

  - id: rendezvous-connection-closed
    refines: collective-peer-lost
    cause: network
    role: symptom
    patterns:
      - '[Ff]ailed to recv, got 0 bytes'
      - '(?:DistNetwork|Runtime)Error: (?:Connection reset by peer|Broken pipe)'
      - 'Ping failed, invalid value returned from server'
    when: {nearby: 'TCPStore::(?:ping|validate|TCPStore)\(|(?:return|=) TCPStore\(|Ping failed, invalid'}
    details: ['remote=\[(?P<host>[^\]]+)\]:(?P<port>\d+)']
    title: The rendezvous connection was closed at once
    explanation: Something at {host|the rendezvous address}[[, port {port},]] accepted the connection but did not answer as PyTorch's store does. Another service or a proxy may have that port, or rank 0 may have just exited.
    fix:
      - Choose another `MASTER_PORT`, and connect straight to the first node, with no proxy, load balancer or service mesh sidecar between.
      - Read the start of rank 0's log, and check that every node runs the same PyTorch version.
    situations:
      - when: {platform: kubernetes}
        explanation: &mesh Something at {host|the rendezvous address}[[, port {port},]] accepted the connection and closed it before the ranks had met. Between pods, that is typical of a service mesh sidecar, such as Istio's, which answers in place of rank 0.
        fix: &mesh-fix
          - 'If the pods have an `istio-proxy` or similar container, label the pod template `sidecar.istio.io/inject: "false"` (for Linkerd, annotate it `linkerd.io/inject: disabled`). Check first that your site allows unmeshed pods.'
          - If they have none, read the start of rank 0's log, and check that its Service is headless.
        retry: after_fix
        example:
          platform: kubernetes
          log: |
            Traceback (most recent call last):
              File "/env/site-packages/torch/distributed/rendezvous.py", line 198, in _create_c10d_store
                return TCPStore(
            torch.distributed.DistNetworkError: Connection reset by peer
      - when: {nearby: '\.svc\.cluster\.local|127\.0\.0\.6\b'}
        explanation: *mesh
        fix: *mesh-fix
        retry: after_fix
        example: |
          MASTER_ADDR=tune-0.tune.ml.svc.cluster.local
          torch.distributed.DistNetworkError: Ping failed, invalid value returned from server. Expected: 71, Got: 1347703880
    examples:
      - 'torch.distributed.DistNetworkError: Ping failed, invalid value returned from server. Expected: 71, Got: 1347703880'
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/rendezvous.py", line 198, in _create_c10d_store
            return TCPStore(
        torch.distributed.DistNetworkError: failed to recv, got 0 bytes
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/rendezvous.py", line 172, in _create_c10d_store
            return TCPStore(
        RuntimeError: Connection reset by peer
    near_misses:
      - 'torch.distributed.DistNetworkError: Failed to recv, got 0 bytes.'

  - id: rendezvous-incomplete
    cause: network
    role: symptom
    patterns:
      - 'api\.RendezvousTimeoutError'
      - 'Timed out after \d+ seconds waiting for clients'
      - 'Timed out initializing process group in store based barrier'
      - 'Error: Socket Timeout'
      - 'DistStoreError: wait timeout after'
    details:
      - '(?P<joined>\d+)/(?P<expected>\d+) clients joined'
      - 'world_size=(?P<expected>\d+), (?:worker_count|num_workers_joined)=(?P<joined>\d+)'
    title: Not all ranks joined at start-up
    explanation: The ranks that started gave up waiting for the rest.[[ Only {joined} of {expected} joined.]]
    fix:
      - Check that the launcher runs on every node, and that `--nnodes` and the world size match what was allocated.
      - Give all nodes the same rendezvous address, port and id, and different node ranks.
      - Read the logs of the missing ranks; they may have crashed or started late.
    fix_by: user
    situations:
      - when: {traceback: ' in _exit_barrier'}
        title: This node finished long before the others
        cause: collective
        explanation: This node's workers had finished, and torchrun gave up after five minutes of waiting for the other nodes. Rank 0 was probably still saving or evaluating.
        fix:
          - Check rank 0's log and its output files, since the run may be complete.
          - End the script with `dist.barrier()` on every rank, so that all nodes finish together.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/elastic/agent/server/api.py", line 929, in _exit_barrier
              store_util.barrier(
          RuntimeError: Socket Timeout
      - when: {expected: '.', joined: '> expected'}
        title: More ranks joined than the world size allows
        explanation: '{joined} processes joined a group whose world size is {expected}. The job was started more than once, or another job uses the same port.'
        fix: ['Start one launcher on each node, give the job its own `MASTER_PORT`, and end what is left of your earlier runs.']
        example: 'RuntimeError: Timed out initializing process group in store based barrier on rank: 0, for key: store_based_barrier_key:1 (world_size=4, worker_count=8, timeout=0:30:00)'
      - when: {expected: '.', joined: '.', traceback: 'static_tcp_rendezvous'}
        title: Not all nodes joined at start-up
        explanation: Only {joined} of the {expected} nodes that `--nnodes` announces started a launcher that reached this one.
        fix:
          - when: {platform: slurm}
            step: Start the launcher with `srun --ntasks-per-node=1`. Expand `$SLURM_NODEID` for the node rank inside that step; in the batch script it is always 0.
          - Run the launcher on all {expected} nodes, each with its own `--node_rank` (`--machine_rank` in Accelerate) and the same address and port.
          - If the job has only {joined}, set `--nnodes` (`--num_machines`) to that.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/elastic/rendezvous/static_tcp_rendezvous.py", line 67, in next_rendezvous
              self._store = TCPStore(
          torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined.
      - when: {expected: '.', joined: '= 1'}
        explanation: Only 1 of {expected} processes joined. The world size is {expected}, but the other ranks were probably never started.
        fix:
          - Start all {expected} with a launcher, such as `torchrun --nproc_per_node`. For a single process, set `WORLD_SIZE=1`.
          - when: {traceback: 'vllm/'}
            step: Or let vLLM start its own workers, with `distributed_executor_backend="mp"`.
          - when: {platform: slurm}
            step: If the script takes its rank from Slurm, start it with `srun` and `--ntasks={expected}`. Without `srun`, only one task runs.
          - If they did start, check that each has its own `RANK`, and the same `MASTER_ADDR` and `MASTER_PORT`.
        example: 'torch.distributed.DistStoreError: Timed out after 601 seconds waiting for clients. 1/8 clients joined.'
      - when: {expected: '.', joined: '.'}
        explanation: Only {joined} of {expected} processes joined, and they gave up waiting for the rest.
        fix:
          - Make the world size of {expected} equal the nodes times the processes on each. In Accelerate, `num_processes` is the total over all machines.
          - If {joined} is a whole number of nodes, the others never started or cannot reach `MASTER_ADDR`. Read their logs.
        example: 'torch.distributed.DistStoreError: Timed out after 601 seconds waiting for clients. 8/16 clients joined.'
      - when: {line: 'RendezvousTimeoutError'}
        title: Not all nodes joined at start-up
        explanation: torchrun gave up waiting for as many nodes as `--nnodes` asks for.
        fix:
          - Run torchrun once on every node, with the same `--rdzv_id` and `--rdzv_endpoint`. An id from `$RANDOM` must be drawn once for all of them.
          - If nodes start far apart, as when they pull an image, raise the wait with `--rdzv_conf join_timeout=1800`.
        example: 'torch.distributed.elastic.rendezvous.api.RendezvousTimeoutError'
      - when: {nearby: 'retrieving ncclUniqueId from \[0\]'}
        title: A late start held up the first collective
        explanation: This rank waited for the first rank of its group to set up NCCL, and timed out. That rank was still busy, often with downloading or preparing data, or had stopped.
        fix:
          - Prepare the data in an earlier job, or raise `timeout` in `init_process_group` (`ddp_timeout` in the Trainer).
          - If rank 0 was not busy, read its log for an error, and check that it makes the same collective calls.
        example: |
          torch.distributed.DistStoreError: wait timeout after 600000ms, keys: /default_pg/0//cuda//0
          [2] is setting up NCCL communicator and retrieving ncclUniqueId from [0] via c10d key-value store
    examples:
      - 'torch.distributed.elastic.rendezvous.api.RendezvousTimeoutError'
      - 'torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined.'
      - 'RuntimeError: Timed out initializing process group in store based barrier on rank: 0'
      - 'torch.distributed.DistStoreError: Error: Socket Timeout'
      - 'torch.distributed.DistStoreError: wait timeout after 600000ms, keys: /default_pg/0'
    near_misses:
      - 'Rendezvous complete for workers. Result: restart_count=0'

  - id: rendezvous-store-lost
    cause: network
    role: symptom
    patterns:
      - 'RendezvousConnectionError: '
      - 'api\.RendezvousClosedError'
    title: A node lost contact with the rendezvous host
    explanation: This node could not talk to the launcher on the first node, which had exited or cannot be reached.
    fix:
      - Read the first node's log for an earlier failure.
      - If there is none, check that `--rdzv_endpoint` names a host and port that every node can reach.
    situations:
      - when: {line: 'RendezvousClosedError'}
        explanation: The rendezvous was already closed when this node used it. The other nodes had finished or failed, or an earlier job had the same id.
        fix:
          - Read the first node's log for an earlier failure.
          - Give each job its own `--rdzv_id` and port.
        example: 'torch.distributed.elastic.rendezvous.api.RendezvousClosedError'
    examples:
      - 'torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed.'
      - 'torch.distributed.elastic.rendezvous.api.RendezvousClosedError'
    near_misses:
      - 'rdzv_backend     : c10d'

  - id: rendezvous-endpoint-invalid
    cause: config
    when:
      exception: ValueError
      message: 'of the rendezvous endpoint .(?P<endpoint>.*). must be|[Ee]ndpoint is missing in endpoint|[Pp]ort is missing in endpoint'
    title: The rendezvous address is not valid
    explanation: The launcher needs the rendezvous address as `HOST:PORT`[[, but got `{endpoint}`]]. A variable in it is probably empty, or holds a list of nodes.
    fix:
      - Set `MASTER_ADDR` to one host and `MASTER_PORT` to a number before the launcher's command is built. On one node, use `torchrun --standalone`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {endpoint: None, traceback: 'accelerate/'}
        explanation: Accelerate built the rendezvous address `{endpoint}`. Its settings ask for several machines, but leave `main_process_ip` or `main_process_port` empty.
        fix:
          - 'On one node, set `num_machines: 1` in the Accelerate config, or pass `--num_machines 1`.'
          - On several, pass `--main_process_ip`, `--main_process_port` and each node's `--machine_rank` to `accelerate launch`.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/accelerate/commands/launch.py", line 734, in multi_gpu_launcher
              distrib_run.run(args)
          ValueError: The port number of the rendezvous endpoint 'gpu01:None' must be an integer between 0 and 65536.
    examples: ['ValueError: The hostname of the rendezvous endpoint '':29500'' must be a dot-separated list of labels, an IPv4 address, or an IPv6 address.']
    near_misses: ['ValueError: The endpoint must be a URL']

  - id: rendezvous-libuv-missing
    cause: config
    when: {message: 'use_libuv was requested but PyTorch was buil[dt] without'}
    title: This PyTorch was built without libuv
    explanation: Since 2.4, PyTorch's rendezvous uses libuv by default, and this build lacks it, as those for Windows do.
    fix:
      - Set `USE_LIBUV=0`, or pass `init_method="env://?use_libuv=False"` to `init_process_group`.
      - If torchrun ignores that, run on one GPU without the launcher, or under Linux or WSL.
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: use_libuv was requested but PyTorch was build without libuv support']
    near_misses: ['RuntimeError: libuv loop closed']

  - id: distributed-env-missing
    cause: config
    patterns:
      - 'using env:// rendezvous: environment variable'
      - 'KeyError: ''(?:LOCAL_RANK|RANK|WORLD_SIZE|LOCAL_WORLD_SIZE|MASTER_ADDR|MASTER_PORT|SLURM_[A-Z_]+|OMPI_COMM_\w+)'''
      - 'Error initializing torch\.distributed using \S+ rendezvous: (?:port number|rank parameter|path) missing'
    details:
      - '(?:environment variable |KeyError: '')(?P<variable>[A-Z_]{4,})'
    title: The script was started without its launcher
    explanation: The script reads {variable|variables} from the environment[[ at {place}]], which its launcher normally sets.
    fix:
      - Start it with `torchrun --nproc_per_node=N script.py` instead of plain `python`, even for one GPU.
      - when: {platform: slurm, variable: 'RANK|WORLD_SIZE'}
        step: Or have each `srun` task export `RANK=$SLURM_PROCID`, `LOCAL_RANK=$SLURM_LOCALID` and `WORLD_SIZE=$SLURM_NTASKS`. Slurm does not set those names.
      - when: {variable: MASTER_}
        step: If the script starts its own ranks, export `MASTER_ADDR` (the first node, or `localhost` on one) and a free `MASTER_PORT`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {variable: '^SLURM_'}
        title: The script needs a variable that Slurm did not set
        explanation: The script reads `{variable}`[[ at {place}]]. Slurm sets it only inside a job, and many of its variables only when the matching option was given.
        fix:
          - Start the script with `srun` inside a job that has the matching option, such as `--ntasks-per-node`, `--cpus-per-task` or `--array`.
          - Or read it with a default, as in `os.environ.get("{variable}", ...)`.
        example: 'KeyError: ''SLURM_CPUS_PER_TASK'''
      - when: {variable: '^OMPI_'}
        fix: ['Start it with Open MPI''s `mpirun`, which sets `{variable}`, or read your own launcher''s variable instead.']
        example: 'KeyError: ''OMPI_COMM_WORLD_RANK'''
    examples:
      - 'ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set'
      - 'KeyError: ''LOCAL_RANK'''
      - 'ValueError: Error initializing torch.distributed using tcp:// rendezvous: port number missing'
    near_misses:
      - 'LOCAL_RANK: 0 - CUDA_VISIBLE_DEVICES: [0]'

  - id: distributed-local-rank-flag
    cause: config
    weight: decisive
    patterns:
      - 'unrecognized arguments: --local[-_]rank'
    title: The script rejects the launcher's local-rank flag
    explanation: '`torch.distributed.launch` passes each worker its local rank as a flag, spelled `--local-rank` since PyTorch 2.0, and the script does not accept it.'
    fix:
      - Use `torchrun` and read `LOCAL_RANK` from the environment, or accept both `--local-rank` and `--local_rank`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '--local_rank'}
        explanation: The launcher (`deepspeed`, or an older `torch.distributed.launch`) passes each worker `--local_rank`, and the script does not accept it.
        fix: ['Add `parser.add_argument("--local_rank", "--local-rank", type=int, default=-1)`, or use `torchrun` and read `LOCAL_RANK` from the environment.']
        example: 'tune.py: error: unrecognized arguments: --local_rank=1'
    examples:
      - 'train.py: error: unrecognized arguments: --local-rank=0'
    near_misses:
      - 'Namespace(local_rank=0)'

  - id: launcher-process-count-invalid
    cause: config
    when: {exception: ValueError, message: 'Unsupported nproc_per_node value: ?(?P<given>.*)'}
    title: torchrun was given no valid number of processes
    explanation: '`--nproc_per_node` must be a number, `gpu` or `auto`, but it is `{given|empty}`. The variable that fills it is probably unset, or holds a GPU type or list.'
    fix: ['Pass `--nproc_per_node=gpu`, which starts one process for each visible GPU.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Unsupported nproc_per_node value: a100:4']
    near_misses: ['ValueError: Unsupported value: a100']

  - id: rendezvous-name-pending
    cause: network
    patterns: ['\[c10d\] The IPv[46] network addresses of \((?P<host>[^ ]+), \d+\) cannot be retrieved \(gai error: -[23]']
    only_at_end: true
    title: The rendezvous host's name does not resolve
    explanation: The log ends with this node trying to look up `{host}`, where the ranks meet at start-up.
    fix:
      - 'On Kubernetes, check that rank 0''s pod is running and has a headless Service with `publishNotReadyAddresses: true`. Until then it has no DNS name.'
      - Otherwise use a name that `getent hosts` finds on every node, or the IP address, in `MASTER_ADDR` or `--rdzv_endpoint`.
      - If you never gave that name, torchrun took it from the first node's host name. Pass each node's IP address as `--local-addr`.
    retry: after_fix
    examples:
      - |
        [W socket.cpp:755] [c10d] The IPv6 network addresses of (tune-0.tune, 23456) cannot be retrieved (gai error: -2 - Name or service not known).
        [W socket.cpp:755] [c10d] The IPv6 network addresses of (tune-0.tune, 23456) cannot be retrieved (gai error: -2 - Name or service not known).
        [W socket.cpp:755] [c10d] The IPv6 network addresses of (tune-0.tune, 23456) cannot be retrieved (gai error: -2 - Name or service not known).
    near_misses:
      - |
        [W socket.cpp:755] [c10d] The IPv6 network addresses of (tune-0.tune, 23456) cannot be retrieved (gai error: -2 - Name or service not known).
        step 1/500 loss 2.31

  - id: rendezvous-waiting-for-ranks
    cause: config
    patterns:
      - 'nitializing distributed: GLOBAL_RANK: 0, MEMBER: (?P<joined>1)/(?P<expected>\d+)'
      - 'Waiting in store based barrier to initialize process group.*world_size=(?P<expected>\d+), (?:worker_count|num_workers_joined)=(?P<joined>\d+)'
    when: {expected: '> joined', not nearby: 'MEMBER: (?:[2-9]|\d\d+)/|processes registered'}
    only_at_end: true
    title: The job is waiting for ranks that have not started
    explanation: The log ends at start-up, with {joined} of {expected} ranks present. If it stays there, the others were never started or cannot reach this one.
    fix:
      - when: {line: MEMBER}
        step: Under Slurm, Lightning does not start its own processes. Set `--ntasks-per-node` equal to `devices`, and start the script with `srun`.
      - when: {line: MEMBER}
        step: In an interactive Slurm job, set `SLURM_JOB_NAME=bash`, so that Lightning starts them itself.
      - Check that all {expected} processes start, each with its own rank, and with the same `MASTER_ADDR` and `MASTER_PORT`.
    retry: after_fix
    fix_by: user
    examples:
      - 'Initializing distributed: GLOBAL_RANK: 0, MEMBER: 1/4'
      - 'Waiting in store based barrier to initialize process group for rank: 0, key: store_based_barrier_key:1 (world_size=8, worker_count=4, timeout=0:30:00)'
    near_misses:
      - 'Initializing distributed: GLOBAL_RANK: 0, MEMBER: 1/1'
      - |
        Initializing distributed: GLOBAL_RANK: 1, MEMBER: 2/2
        Initializing distributed: GLOBAL_RANK: 0, MEMBER: 1/2
      - |
        Initializing distributed: GLOBAL_RANK: 0, MEMBER: 1/4
        All distributed processes registered. Starting with 4 processes
