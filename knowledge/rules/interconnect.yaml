# Connections between the ranks of different nodes: InfiniBand, RoCE, EFA and plain sockets.
version: 1
rules:
  - id: rdma-locked-memory
    cause: os_limit
    patterns:
      - 'ibv_(?:reg_mr|create_cq|create_qp)\w* failed with error Cannot allocate memory'
      - 'Please set max locked memory'
      - 'ibv_(?:reg_mr|create_cq|create_qp)\(.*failed: Cannot allocate memory'
      - 'NET/OFI (?:Unable to register memory|Couldn''t enable endpoint).*Cannot allocate memory'
    title: The locked memory limit is too low for RDMA
    explanation: The network card could not pin memory, usually because `ulimit -l` is small inside the job.
    fix:
      - when: {platform: kubernetes}
        step: Add `IPC_LOCK` to the container's `securityContext.capabilities`, which lifts the limit on locked memory.
      - when: {not platform: 'kubernetes'}
        step: Run `ulimit -l unlimited` in the job script, or give the container `--ulimit memlock=-1` and `IPC_LOCK`.
      - when: {platform: slurm}
        step: Pass `--propagate=NONE` to `sbatch` and `srun`, or Slurm copies the login node's low limit into the job.
      - If the hard limit is low, an administrator must raise it for the node's job daemon.
    retry: after_fix
    examples:
      - 'NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory'
      - 'UCX  ERROR ibv_reg_mr(address=0x7f, length=37748736) failed: Cannot allocate memory. Please set max locked memory (ulimit -l) to ''unlimited'''
      - 'UCX  ERROR ibv_reg_mr(address=0x7f, length=37748736) failed: Cannot allocate memory'
      - 'NCCL WARN NET/OFI Couldn''t enable endpoint. RC: -12, ERROR: Cannot allocate memory'
    near_misses:
      - 'max locked memory       (kbytes, -l) unlimited'

  - id: fabric-transfer-failed
    cause: network
    patterns:
      - 'Got completion (?:from peer (?:\S+ )?)?with (?:error|status)'
      - 'Transport retry count exceeded'
      - 'NET/OFI Request \S+ completed with error'
      - 'The InfiniBand retry count between two MPI processes has been'
    details:
      - 'from peer (?P<peer>[\w.:-]+)'
      - 'Got completion .*with (?:error |status=)(?:\w+\()?(?P<status>\d+)'
      - '(?:\bhca|exceeded on) (?P<adapter>\w+)'
    title: The interconnect dropped a transfer
    explanation: A transfer over InfiniBand, RoCE or a similar fabric failed[[ with peer {peer}]][[ on {adapter}]][[ (status {status})]]. A bad link does this, and so does a peer that has died.
    fix:
      - &resume Check that no rank on {peer|the other node} failed first. Then resume from the last checkpoint, excluding that node if you can.
      - &report Ask an administrator to check the link[[ of {adapter}]] at both ends, with `ibstat` and the port error counters.
    retry: helps
    fix_by: admin
    situations:
      - when: {status: '^(?:4|10|11)$'}
        title: The network card cannot reach GPU memory
        explanation: An InfiniBand or RoCE transfer[[ with peer {peer}]][[ on {adapter}]] ended with status {status}, a memory access error at one end. This usually means that GPUDirect RDMA is broken on the node, and not that a link is bad.
        fix:
          - Set `NCCL_NET_GDR_LEVEL=LOC` to send the data through host memory, which is slower.
          - Ask an administrator to check that PCIe Access Control Services (ACS) and the IOMMU do not block the card, and that `nvidia-peermem` is loaded.
        retry: after_fix
        example: 'NCCL WARN NET/IB: Got completion from peer 10.2.0.7<40112> with status=4 opcode=0 len=0 vendor err 81 (Send) hca mlx5_2'
      - when: {status: '^5$'}
        explanation: An InfiniBand or RoCE transfer[[ with peer {peer}]][[ on {adapter}]] was flushed (status 5), because its connection had already broken. Either a link of the fabric failed, or a rank on that peer died first.
        example: 'NCCL WARN NET/IB : Got completion from peer 10.2.0.7<40112> with error 5, opcode 0, len 0, vendor err 244 (Recv)'
      - when: {status: '^12$', line: 'localGid (?:::ffff:|fe80:).*remoteGid', not step: '^[1-9]'}
        title: RoCE packets do not reach the other node
        explanation: A transfer[[ to peer {peer}]][[ on {adapter}]] got no reply after all its retries (status 12). On RoCE at start-up, this usually means a wrong GID index, or adapters that have no route to each other.
        fix:
          - &gid With NCCL 2.21 or later, unset `NCCL_IB_GID_INDEX`. With an older one, set it to the RoCE v2 entry with an IPv4 address in `show_gids`, often 3.
          - List only the compute adapters in `NCCL_IB_HCA`. If each can reach only its counterpart on other nodes, set `NCCL_CROSS_NIC=0`.
          - If it fails only under load, set your site's `NCCL_IB_TC` and `NCCL_IB_TIMEOUT=22`, and ask an administrator to check the link and its flow control.
        retry: after_fix
        example: 'NCCL WARN NET/IB : Got completion from peer 10.2.0.7<40112> with status=12 opcode=0 len=0 vendor err 129 (Recv) localGid ::ffff:10.9.1.4 remoteGids::ffff:10.9.2.7'
      - when: {status: '^12$'}
        explanation: An InfiniBand or RoCE transfer[[ to peer {peer}]][[ on {adapter}]] got no reply after all its retries (status 12). A link of the fabric is down or congested, or that peer has died.
        fix:
          - *resume
          - Set `NCCL_IB_TIMEOUT=22` to outlast short outages. If it always fails at start-up, check `NCCL_IB_HCA`, or avoid the fabric with the slower `NCCL_IB_DISABLE=1`.
          - *report
        example: 'NCCL WARN NET/IB : Got completion from peer 10.2.0.7<40112> with error 12, opcode 0, len 0, vendor err 129'
      - when: {line: 'NET/OFI'}
        explanation: A transfer through libfabric (EFA or Slingshot) failed. A bad link does this, and so does a peer that has died.
        fix:
          - when: {not step: '> 1'}
            step: If it fails at start-up on AWS, put the nodes in one subnet, with a security group that allows all traffic to and from itself.
          - Check that no other rank failed first, resume from the last checkpoint, and report the nodes to an administrator.
        example: 'NCCL WARN NET/OFI Request 0x7f21 completed with error. RC: 103. Error: 4126 (Unresponsive receiver)'
    examples:
      - 'NCCL WARN NET/IB : Got completion from peer 10.0.0.4<5123> with error 12, opcode 0, len 0, vendor err 129'
      - 'ib_mlx5_log.c:177  Transport retry count exceeded on mlx5_0:1/IB'
      - 'NCCL WARN NET/OFI Request 0x7f21 completed with error. RC: 5. Error: Unresponsive receiver'
      - 'The InfiniBand retry count between two MPI processes has been exceeded.'
      - 'NCCL WARN NET/IB: Got completion from peer 10.0.0.2<1234> with status=IBV_WC_RETRY_EXC_ERR(12) opcode=IBV_WC_SEND(0)'
    near_misses:
      - 'NCCL INFO NET/IB : Using [0]mlx5_0:1/IB'

  - id: fabric-setup-failed
    cause: network
    patterns:
      - 'Call to ibv_\S+ failed'
      - 'no active messages transport to'
      - 'OFI (?:addrinfo\(\)|fi_open domain|EP enable) failed'
      - 'At least one pair of MPI processes are unable to reach each other'
      - 'network (?:IB|AWS Libfabric|Libfabric|OFI) not found'
      - 'NET/OFI Unable to register memory'
      - 'socketFinalizeAccept: wrong type'
      - 'Failed to initialize any NET plugin'
    unless:
      - 'Cannot allocate memory|retrying \d+/\d+'
    details:
      - 'on dev (?P<adapter>\w+)'
      - 'Call to (?P<call>ibv_\w+) failed(?: with (?:error |\d+ )(?P<refusal>[A-Z][a-z]+(?: [a-df-z][a-z]*)*))?'
    title: The interconnect could not be set up
    explanation: The ranks could not open connections over the fast network[[, as `{call}` failed[[ with "{refusal}"]]]]. The wrong adapter may be selected, or the job may not have access to it.
    fix:
      - Check `ibstat` (or `fi_info` for EFA and Slingshot) inside the job, and list only active adapters in `NCCL_IB_HCA`. A container needs `/dev/infiniband`.
      - &sockets To confirm, run once over plain TCP with `NCCL_NET=Socket`; it is much slower.
    situations:
      - when: {line: 'ibv_modify_qp failed.*(?:timed out|unreachable)'}
        explanation: The RDMA adapter[[ {adapter}]] found no route to its peer (`ibv_modify_qp` failed[[ with "{refusal}"]]). Often each adapter can reach only its counterpart on other nodes, or NCCL chose one on a storage or management network.
        fix:
          - Set `NCCL_CROSS_NIC=0`, and list only the compute adapters in `NCCL_IB_HCA`.
          - *gid
          - *sockets
        retry: after_fix
        example: 'NCCL WARN Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_3:1, curr state INIT, next state RTR, local GID index 3'
      - when: {call: ibv_modify_qp}
        explanation: The RDMA adapter[[ {adapter}]] refused the connection's address (`ibv_modify_qp` failed[[ with "{refusal}"]]). On RoCE this usually means a wrong GID index, which can differ between nodes and between pods.
        fix:
          - *gid
          - List in `NCCL_IB_HCA` only adapters that belong to the job and are of one kind, InfiniBand or RoCE.
          - *sockets
        retry: after_fix
        example: 'NCCL WARN Call to ibv_modify_qp failed with error Invalid argument errno 22'
      - when: {call: 'ibv_reg_'}
        explanation: The RDMA adapter could not register memory (`{call}` failed[[ with "{refusal}"]]). Either GPUDirect RDMA does not work on this node, or the limit on locked memory is low.
        fix:
          - Ask an administrator to check that `nvidia-peermem` is loaded and matches the driver. Until then, `NCCL_NET_GDR_LEVEL=LOC` avoids it and is slower.
          - Check that `ulimit -l` prints `unlimited` inside the job.
        retry: after_fix
        example: 'NCCL WARN Call to ibv_reg_mr_iova2 failed with error Bad address'
      - when: {line: 'NET/OFI Unable to register memory'}
        explanation: Libfabric could not register GPU memory with the network card. On EFA this is a known fault of older libfabric releases with NCCL 2.19 and later.
        fix:
          - Upgrade the EFA installer to 1.29.1 or later, and `aws-ofi-nccl` with it.
          - Until then, set `FI_EFA_SET_CUDA_SYNC_MEMOPS=0`.
        retry: after_fix
        example: 'NCCL WARN NET/OFI Unable to register memory (type = 2) for device 1. RC: -22, Error: Invalid argument'
      - when: {line: 'wrong type'}
        explanation: The nodes chose different transports. Usually one found its InfiniBand adapter, and another fell back to sockets.
        fix:
          - Check `ibstat` inside the job on every node, and give all the same `NCCL_IB_*` settings and NCCL version.
          - To run meanwhile, set `NCCL_IB_DISABLE=1` on all nodes, which is much slower.
        example: 'NCCL WARN socketFinalizeAccept: wrong type 3 != 4'
      - when: {line: 'network (?P<network>[\w ]+) not found|any NET plugin'}
        explanation: NCCL was told to use {network|a particular network}, but its plugin or adapter is not available in this job.
        fix:
          - Unset `NCCL_NET` and `NCCL_NET_PLUGIN`, which an image or a module may have set, so that NCCL chooses for itself.
          - To use that network, give the job its devices and put the plugin (`libnccl-net.so`) on `LD_LIBRARY_PATH`.
        retry: after_fix
        example: 'NCCL WARN Error: network AWS Libfabric not found.'
      - when: {line: 'UCX|MPI|OFI '}
        explanation: MPI found no transport that joins all the ranks. The wrong adapter may be selected, or the job may not have access to it.
        fix:
          - Check `ucx_info -d` or `fi_info` inside the job, and set `UCX_NET_DEVICES` or `FI_PROVIDER` to what every node has.
          - To confirm, run once over TCP with `UCX_TLS=tcp,self,sm` or `FI_PROVIDER=tcp`; it is much slower.
        example: 'UCX  ERROR no active messages transport to <no debug data>: Destination is unreachable'
    examples:
      - 'NCCL WARN Call to ibv_modify_qp failed with error Connection timed out'
      - 'select.c:630  UCX  ERROR no active messages transport to <no debug data>: Destination is unreachable'
      - 'MPIDI_OFI_mpi_init_hook: OFI addrinfo() failed'
      - 'At least one pair of MPI processes are unable to reach each other for MPI communications.'
      - 'NCCL WARN Error: network IB not found.'
      - 'NCCL WARN NET/OFI Unable to register memory (type = 2) for device 0. RC: -22, Error: Invalid argument'
      - 'NCCL WARN socketFinalizeAccept: wrong type 4 != 3'
      - 'NCCL WARN Failed to initialize any NET plugin'
    near_misses:
      - 'NCCL INFO NET/IB : No device found.'
      - 'NCCL INFO Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_0:1, retrying 1/34 after 100 msec of sleep'

  - id: collective-wrong-interface
    cause: network
    patterns:
      - 'no socket interface found'
      - 'socketStartConnect: Connect to'
      - 'socketPollConnect: [Cc]onnect'
      - 'Gloo connectFullMesh failed'
      - 'Unable to find address for: '
      - 'NCCL WARN .*Software caused connection abort'
      - 'gloo/transport/tcp/pair\.(?:cc|h):\d+\] connect '
      - 'ss1\.ss_family == ss2\.ss_family'
      - 'Net : Connect to \S+ failed'
    unless:
      - '(?i)retrying|willRetry=1'
    details:
      - '(?:[Cc]onnect(?: to)? |remote=)\[?(?P<peer>\d+\.\d+\.\d+\.\d+|[0-9a-f]*:[0-9a-f:]+(?:%\w+)?)(?:\]:|<)(?P<port>\d+)'
      - 'Unable to find address for: (?P<interface>[\w.,-]+)'
      - 'NCCL_SOCKET_IFNAME set (?:by environment )?to (?P<interface>\S+)'
    title: The ranks cannot reach each other on this interface
    explanation: A rank could not connect to another[[ at {peer}, port {port}]]. NCCL or Gloo probably chose a network interface that the other nodes cannot reach.
    fix:
      - &interface Find the interface that all nodes share with `ip -br addr`, and set `NCCL_SOCKET_IFNAME` and `GLOO_SOCKET_IFNAME` to it.
      - If that is right, check that the other ranks were alive and that no firewall separates the nodes. Ranks use random ports, not only `MASTER_PORT`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {peer: '^127\.|^::1$'}
        title: A rank gave its peers a loopback address
        explanation: A rank told the others to reach it at {peer}, which on every machine means that machine itself. This happens when `/etc/hosts` maps a node's own name to {peer}.
        fix:
          - Set `GLOO_SOCKET_IFNAME` and `NCCL_SOCKET_IFNAME` on every node to the interface that joins the nodes; `ip -br addr` lists them.
          - Or map each node's name to its real address in `/etc/hosts`.
          - when: {not spans: nodes}
            step: If the job has only one node, the address is fine, and that rank had died. Read its output.
        example: 'RuntimeError: Gloo connectFullMesh failed with [gloo/transport/tcp/pair.cc:144] timed out connecting: SO_ERROR: Connection refused, remote=[127.0.0.1]:9311'
      - when: {peer: '^(?:172\.1[78]\.0\.1|192\.168\.122\.1)$'}
        title: A rank gave its peers a local bridge's address
        explanation: A rank told the others to reach it at {peer}. That is the usual address of a local bridge, such as `docker0` or `virbr0`, which other nodes cannot reach.
        fix: [*interface]
        example: 'NCCL WARN socketStartConnect: Connect to 172.17.0.1<50313> failed : Software caused connection abort'
      - when: {peer: '^(?:169\.254\.|fe80:)'}
        title: A rank gave its peers a link-local address
        explanation: A rank told the others to reach it at {peer}. That is a link-local address, often of a management or virtual interface, which other nodes cannot reach.
        fix:
          - *interface
          - when: {peer: fe80}
            step: Set `NCCL_SOCKET_FAMILY=AF_INET` to keep NCCL on IPv4.
        example: 'NCCL WARN socketStartConnect: Connect to fe80::1c2:3ff:fe44:5%usb0<50313> failed : Network is unreachable'
      - when: {line: 'ss_family'}
        title: Some ranks use IPv4 and others IPv6
        explanation: Gloo cannot join an IPv4 address to an IPv6 one, and the nodes' names or interfaces gave it both kinds.
        fix:
          - Set `GLOO_SOCKET_IFNAME` on every node to an interface that has an IPv4 address.
          - Check with `getent hosts $(hostname)` that each node's name gives the same kind of address.
        example: 'RuntimeError: [enforce fail at gloo/transport/tcp/device.cc:276] ss1.ss_family == ss2.ss_family. 10 vs 2'
      - when: {line: 'no socket interface found|Unable to find address for'}
        title: The chosen network interface does not exist
        explanation: This node has no usable interface that matches `NCCL_SOCKET_IFNAME` or `GLOO_SOCKET_IFNAME`[[ (`{interface}`)]]. Names differ between clusters, and inside containers.
        fix: ['Run `ip -br addr` inside the job, and set both variables to an interface that is up and has an address. On a single node, `lo` will do.']
        example: 'RuntimeError: [enforce fail at device.cc:83] ifa != nullptr. Unable to find address for: ib0'
    examples:
      - 'NCCL WARN Bootstrap : no socket interface found'
      - 'NCCL WARN socketStartConnect: Connect to 172.17.0.1<40121> failed : Software caused connection abort'
      - 'NCCL WARN socketPollConnect: Connect to 10.1.1.2<4411> returned 113(No route to host)'
      - 'RuntimeError: Gloo connectFullMesh failed with [pair.cc:144] no error'
      - 'RuntimeError: [enforce fail at device.cc:83] ifa != nullptr. Unable to find address for: eth0'
      - 'NCCL WARN socketProgressOpt: Call to recv failed : Software caused connection abort'
      - 'RuntimeError: [gloo/transport/tcp/pair.cc:799] connect [10.3.0.8]:7215: No route to host'
      - 'RuntimeError: ss1.ss_family == ss2.ss_family. 2 vs 10'
      - 'NCCL WARN Net : Connect to 10.3.0.8<41077> failed : Connection timed out'
    near_misses:
      - 'NCCL INFO Bootstrap : Using eth0:10.0.0.1<0>'

  - id: efa-fork-huge-pages
    refines: errno-no-memory
    cause: config
    when: {exception: OSError, message: 'Errno 12', last_code: 'os\.fork\(\)', nearby: 'NET/OFI|libfabric|FI_PROVIDER'}
    title: A fork failed beside EFA's huge pages
    explanation: '`os.fork()` could not get memory. With EFA this happens even when plenty is free, because the child needs copies of the huge pages that libfabric holds.'
    fix:
      - Set `FI_EFA_USE_HUGE_PAGE=0`.
      - If it remains, lower `num_workers` or ask for more memory.
    retry: after_fix
    fix_by: user
    examples:
      - |
        gpu1:40:52 [0] NCCL INFO NET/OFI Selected Provider is efa
        Traceback (most recent call last):
          File "/usr/lib/python3.11/multiprocessing/popen_fork.py", line 66, in _launch
            self.pid = os.fork()
        OSError: [Errno 12] Cannot allocate memory
    near_misses: ['OSError: [Errno 12] Cannot allocate memory']

  - id: nvshmem-start-failed
    cause: network
    patterns:
      - 'non-zero status: \d+ nvshmem (?:detect topo|setup connections) failed'
    title: NVSHMEM could not use the network
    explanation: NVSHMEM, which DeepEP uses for expert parallelism, could not open its connections between the nodes.
    fix:
      - when: {nearby: 'IBGDA|nv_peer_mem'}
        step: Ask an administrator to load `nvidia-peermem` and to enable IBGDA, which needs the driver option `PeerMappingOverride=1` or GDRCopy.
      - List only the compute adapters in `NVSHMEM_HCA_LIST`, and on RoCE set `NVSHMEM_IB_GID_INDEX`. NVSHMEM ignores the `NCCL_*` variables.
      - To run meanwhile, use NCCL's all-to-all instead of DeepEP.
    retry: after_fix
    examples: ['src/host/init/init.cu:995: non-zero status: 7 nvshmem detect topo failed']
    near_misses: ['NVSHMEM INFO init failed for transport: IBGDA']

  - id: deepep-timeout
    cause: collective
    role: symptom
    when: {message: 'DeepEP error: (?:CPU recv timeout|timeout \(dispatch CPU\))'}
    title: DeepEP timed out waiting for other ranks
    explanation: This rank waited in vain for the others to exchange tokens between experts. One of them was late or dead, or NVSHMEM's traffic does not get through.
    fix:
      - Read the other ranks' logs for an earlier error, or for a long compilation or data load.
      - when: {not step: '> 1'}
        step: If it always fails at the first step, run DeepEP's `test_internode.py` on these nodes, with the NVSHMEM version that DeepEP names. Some releases hang with NVSHMEM 3.5.19 and later.
    examples: ['RuntimeError: DeepEP error: timeout (dispatch CPU)']
    near_misses: ['RuntimeError: DeepEP is not installed']
