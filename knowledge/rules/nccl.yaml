# NCCL's own errors, and its faults within one node. Faults between nodes are in interconnect.yaml.
version: 1
clues:
  # PyTorch prints NCCL's last warning on the line below "Last error:", which may be empty.
  - when:
      nearby: 'Last error: *\n(?: *\d+: |\[\w+\]: ?|\([^)\n]*\) |(?:[\d.]+|[\w-]*\d): )*(?P<nccl_reason>[A-Za-z].*\S)'
      not nccl_reason: '^(?:Exception raised|Traceback|[EWI]\d{4} |frame #|terminate called|During handling|The above|srun:|(?:ERROR|WARNING):|torch\.)|NCCL INFO'
  - when:
      nearby: 'NCCL WARN (?P<nccl_reason>.*\S)'
      not nccl_reason: 'libibverbs|NET/Plugin|aws-ofi-nccl initialization'

rules:
  - id: nccl-error
    cause: collective
    role: symptom
    weight: generic
    patterns:
      - 'NCCL error in: '
      - 'NCCL (?:error|Error \d+): (?:unhandled|internal|invalid)'
      - 'ncclSystemError'
      - 'ncclInternalError'
      - 'ncclUnhandledCudaError'
      - 'ncclInvalidUsage'
      - 'NCCL operation nccl\S+ failed'
    title: NCCL failed
    explanation: NCCL, which carries data between the GPUs, failed. It prints its reasons only when `NCCL_DEBUG` is set.
    fix:
      - Run again with `NCCL_DEBUG=INFO` and read the first `NCCL WARN` line.
      - On several nodes, set `NCCL_SOCKET_IFNAME` to an interface that all of them share. In a container, check that /dev/shm has at least 1 GB.
    situations:
      - when: {training_finished: '.', nearby: &after-training '(?is)(?:training (?:is )?(?:complete|finished)|finished training).*NCCL error'}
        title: NCCL failed after training had finished
        explanation: Training finished, and NCCL then failed[[ with `{nccl_reason}`]]. Usually one rank exited while another still had a collective under way.
        fix:
          - &leave-together End the script on every rank with `dist.barrier()` and then `dist.destroy_process_group()`.
          - Check that the last checkpoint is complete. If so, there is no need to train again.
        example:
          state: failed
          log: |
            Training completed
            Traceback (most recent call last):
              File "/home/ana/lab/train.py", line 90, in <module>
                dist.all_reduce(total)
            RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, unhandled system error, NCCL version 2.21.5
      - when: {nccl_reason: 'NET/OFI'}
        title: NCCL's libfabric plugin failed
        cause: network
        explanation: NCCL reaches the network through libfabric (OFI), which failed with `{nccl_reason}`.
        fix:
          - Run `fi_info` inside the job on each node. It must list the network's provider, `efa` on AWS or `cxi` on Slingshot, and `FI_PROVIDER` must not name another.
          - In a container, use the site's libfabric and `aws-ofi-nccl`, and pass the network devices through.
          - To confirm, run once over plain TCP with `NCCL_NET=Socket`; it is much slower.
        example: |
          ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.
          Last error:
          NET/OFI Couldn't open a fabric access domain. RC: -38, ERROR: Function not implemented
      - when: {nccl_reason: 'Cuda failure (?:1 |401 )?.(?:invalid argument|the operation cannot be performed in the present state)'}
        explanation: A CUDA call inside NCCL failed with `{nccl_reason}`. This usually comes from a way of sharing memory between GPUs that the node or its container cannot provide.
        fix:
          - when: {not gpu_name: '^(?:RTX|GTX|TITAN|[AKLMPTV]\d)'}
            step: If the node has NVSwitches (H100 and later), set `NCCL_NVLS_ENABLE=0`. If that helps, ask an administrator to restart its Fabric Manager and reset the GPUs.
          - when: {log: 'NCCL version 2\.26\.2'}
            step: &old-driver If the driver is from the 535 series (CUDA 12.2), upgrade it or NCCL. Version 2.26.2 is known to fail like this with it.
          - In a container or virtual machine, set `NCCL_CUMEM_HOST_ENABLE=0`, and failing that `NCCL_CUMEM_ENABLE=0`.
          - Check that each rank calls `torch.cuda.set_device(local_rank)` before its first collective.
        example: |
          ncclUnhandledCudaError: Call to CUDA function failed.
          Last error:
          Cuda failure 1 'invalid argument'
      - when: {nccl_reason: 'Cuda failure (?:\d+ )?.(?:invalid device function|named symbol not found|API call is not supported in the installed|operation not supported)'}
        title: This NCCL does not suit the GPU or its driver
        cause: version_mismatch
        explanation: NCCL failed with `{nccl_reason}`. It was built for a newer driver, or has no code for this GPU.
        fix:
          - Install a PyTorch build whose CUDA version is no newer than the one that `nvidia-smi` shows, and keep other copies of `libnccl` off `LD_LIBRARY_PATH`.
          - On a virtual GPU, try `NCCL_CUMEM_ENABLE=0` and `NCCL_P2P_DISABLE=1`.
        retry: after_fix
        example: |
          ncclUnhandledCudaError: Call to CUDA function failed.
          Last error:
          Cuda failure 500 'named symbol not found'
      - when: {nccl_reason: 'Invalid config \w+ attribute value -2147483648'}
        title: The NCCL that was loaded does not match PyTorch
        cause: version_mismatch
        explanation: NCCL refused PyTorch's settings with `{nccl_reason}`. The library that was loaded is older than the one that PyTorch was built for.
        fix:
          - Uninstall every `nvidia-nccl-cu*` package, since `cu11` and `cu12` overwrite each other's files. Then install the same `torch` again, which brings the right one.
          - Take other copies of NCCL off `LD_LIBRARY_PATH`.
        retry: after_fix
        fix_by: user
        example: |
          torch.distributed.DistBackendError: NCCL error in: NCCLUtils.hpp:219, invalid argument, NCCL version 2.14.3
          ncclInvalidArgument: Invalid value for an argument.
          Last error:
          Invalid config blocking attribute value -2147483648
      - when: {nccl_reason: 'Cuda failure (?:999 )?.unknown error'}
        explanation: A CUDA call inside NCCL failed with `{nccl_reason}`. Under WSL and in some containers, NCCL's way of allocating host memory does this. Elsewhere, suspect the GPU or its driver.
        fix:
          - Set `NCCL_CUMEM_HOST_ENABLE=0`, or upgrade NCCL to 2.26.5 or later.
          - If it remains, use another node and ask an administrator to look for Xid errors in this one's kernel log.
        example: |
          ncclUnhandledCudaError: Call to CUDA function failed.
          Last error:
          Cuda failure 999 'unknown error'
      - when: {nccl_reason: 'Proxy Call to rank (?P<proxy_rank>\d+) failed|Socket recv failed while polling for opId'}
        explanation: NCCL reported `{nccl_reason}`. Its helper thread[[ on rank {proxy_rank}]] could not set up a connection, usually for lack of /dev/shm or because of the network adapter.
        fix:
          - In a container, give the job more /dev/shm (`--shm-size=8g`) and unlimited locked memory.
          - On several nodes, set `NCCL_SOCKET_IFNAME` to an interface that all share, and test once with `NCCL_IB_DISABLE=1`.
          - Run with `NCCL_DEBUG=WARN` to see the warning that came before this one.
        example: |
          ncclInternalError: Internal check failed.
          Last error:
          Proxy Call to rank 2 failed (Connect)
      - when: {nccl_reason: '.'}
        explanation: NCCL, which carries data between the GPUs, failed with `{nccl_reason}`.
        fix:
          - Run again with `NCCL_DEBUG=INFO`. The first `NCCL WARN` line of any rank shows which step failed, and on which node.
          - If the job works on other nodes, send that line to an administrator.
        example: |
          [rank1]: ncclInternalError: Internal check failed.
          [rank1]: Last error:
          [rank1]: Error : ring 0 does not contain rank 1
      - when: {line: 'unhandled cuda error|UnhandledCuda', traceback: 'distributed/checkpoint/|dist_checkpointing/| in (?:gather|scatter_object_list)\w*:'}
        title: NCCL probably had no GPU memory left
        cause: gpu_oom
        explanation: NCCL failed in a gather or scatter[[ called from {place}]], as checkpoints use. The first one opens new connections, whose buffers need GPU memory outside PyTorch's cache. A nearly full GPU fails here.
        fix:
          - Call `torch.cuda.empty_cache()` just before it, or give the checkpoint call a Gloo group, `process_group=dist.new_group(backend="gloo")`.
          - To confirm, run with `NCCL_DEBUG=WARN` and look for "out of memory".
        retry: after_fix
        fix_by: user
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/checkpoint/utils.py", line 135, in gather_object
              dist.gather_object(
          RuntimeError: NCCL Error 1: unhandled cuda error (run with NCCL_DEBUG=INFO for details)
      - when: {line: 'invalid usage|InvalidUsage'}
        explanation: NCCL reported invalid usage. At start-up this nearly always means that two ranks are on the same GPU.
        fix:
          - Call `torch.cuda.set_device(local_rank)` before the first collective, and start no more ranks on a node than it has GPUs.
          - If that is already so, run with `NCCL_DEBUG=WARN`, which prints the reason.
        example: 'RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, invalid usage, NCCL version 2.7.8'
      - when: {line: 'unhandled system error', traceback: 'parallel/(?:data_parallel|replicate)\.py'}
        explanation: NCCL failed in a system call while `DataParallel` copied the model between GPUs. On one node, the usual reason is a container's small /dev/shm.
        fix:
          - Give the container more /dev/shm, such as `--shm-size=8g`.
          - If it already has that, run with `NCCL_DEBUG=WARN`, which prints the reason.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/nn/parallel/replicate.py", line 83, in _broadcast_coalesced_reshape
              tensor_copies = Broadcast.apply(devices, *tensors)
          RuntimeError: NCCL Error 2: unhandled system error
    examples:
      - 'torch.distributed.DistBackendError: NCCL error in: ProcessGroupNCCL.cpp:1275, internal error, NCCL version 2.18.1'
      - 'RuntimeError: NCCL error: unhandled system error'
      - 'ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.'
      - 'ncclInternalError: Internal check failed.'
      - 'ncclUnhandledCudaError: Call to CUDA function failed.'
      - 'ncclInvalidUsage: This usually reflects invalid usage of NCCL library.'
      - 'XlaRuntimeError: INTERNAL: NCCL operation ncclCommInitRank(comm) failed'
    near_misses:
      - 'NCCL version 2.18.1+cuda12.1'

  - id: nccl-duplicate-gpu
    cause: config
    patterns:
      - 'Duplicate GPU detected'
      - 'Multiple Ranks are using the same GPU'
    details:
      - '(?P<sharing>[Rr]ank \d+ and [Rr]ank \d+) both on CUDA device (?P<bus>\w+)'
    title: Two ranks were given the same GPU
    explanation: NCCL needs a separate GPU for each rank, but {sharing|two ranks} chose the same one[[ (bus id {bus})]].
    fix:
      - Call `torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))` before the first collective, and move the model to that GPU, not to `cuda:0`.
      - when: {platform: ray}
        step: Give each worker a whole GPU (`num_gpus=1`). Workers with a fraction of one cannot be in the same NCCL group.
      - Start no more ranks on a node (`--nproc_per_node`) than it has GPUs in `CUDA_VISIBLE_DEVICES`. MIG slices of one GPU count as one.
      - when: {platform: slurm}
        step: Under `srun`, start one `torchrun` for each node, with `--ntasks-per-node=1`.
    retry: after_fix
    fix_by: user
    examples:
      - 'Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 1a000'
      - 'NCCL WARN Multiple Ranks are using the same GPU/Partition.'
    near_misses:
      - 'rank 0 on CUDA device 0, rank 1 on CUDA device 1'

  - id: nccl-shared-memory
    cause: shared_memory
    weight: decisive
    patterns:
      - 'Error while creating shared memory segment'
      - 'failed to extend /dev/shm/nccl'
      - 'Call to posix_fallocate failed'
      - 'posix_fallocate failed'
      - 'Error while attaching to shared memory segment'
    details:
      - 'memory segment \S+ \(size (?P<segment>\d+)\)'
    title: NCCL ran out of shared memory
    explanation: NCCL could not create a buffer[[ of {segment} bytes]] in /dev/shm, which is too small or full. Containers get only 64 MB by default.
    fix:
      - 'Give the job a larger /dev/shm: `--shm-size=8g` in Docker, or an `emptyDir` with `medium: Memory` in Kubernetes.'
      - Outside a container, ask an administrator to check what fills /dev/shm on {node|the node}.
    retry: after_fix
    fix_by: user
    action: more_shm
    situations:
      - when: {line: 'attaching to shared memory segment .*\(size 0\)'}
        title: The ranks disagree on how to share host memory
        explanation: NCCL tried to attach a /dev/shm segment of size 0. Its cuMem host allocations work for some ranks and not for others, as in containers with partial NUMA support. A larger /dev/shm will not help.
        fix: ['Set `NCCL_CUMEM_HOST_ENABLE=0` for every rank, so that all use /dev/shm.']
        action: null
        example: 'NCCL WARN Error while attaching to shared memory segment /dev/shm/nccl- (size 0), error: No such file or directory (2)'
      - when: {line: 'attaching to shared memory segment .*No such file'}
        title: NCCL's shared memory file disappeared
        explanation: One rank created a file in /dev/shm that another could not find. Either something deleted it, as systemd does when its owner logs out of the node, or the ranks have separate /dev/shm mounts.
        fix:
          - Ask an administrator to set `RemoveIPC=no` in `/etc/systemd/logind.conf`, and to check that no epilog script empties /dev/shm.
          - If the ranks of one node run in separate containers, give them the same /dev/shm.
          - Until then, `NCCL_SHM_DISABLE=1` avoids /dev/shm, at some cost in speed.
        action: null
        example: 'NCCL WARN Error while attaching to shared memory segment /dev/shm/nccl-Qw3 (size 9637888), error: No such file or directory (2)'
    examples:
      - 'Error while creating shared memory segment /dev/shm/nccl-Ab12Cd (size 9637888)'
      - 'NCCL WARN Error: failed to extend /dev/shm/nccl-x1 to 9637892 bytes'
      - 'NCCL WARN Call to posix_fallocate failed : No space left on device'
      - 'NCCL WARN posix_fallocate failed : No space left on device'
      - 'NCCL WARN Error while attaching to shared memory segment /dev/shm/nccl-a (size 4)'
    near_misses:
      - 'NCCL INFO Channel 00 : 0[0] -> 1[1] via SHM/direct/direct'

  - id: nccl-cumem-host-failed
    refines: nccl-peer-access-failed
    cause: config
    weight: decisive
    patterns:
      - 'transport/shm\.cc:\d+ (?:\(\w+\) )?NCCL WARN Cuda failure'
      - 'Segfault encountered !!!'
    unless: ['out of memory']
    near: ['transport/shm\.cc', 'ncclCuMemHost']
    title: NCCL's cuMem host allocations do not work here
    explanation: NCCL failed while sharing host memory between ranks through cuMem, its default since 2.24. That needs NUMA support, which many containers and virtual machines lack.
    fix:
      - Set `NCCL_CUMEM_HOST_ENABLE=0`. NCCL then uses /dev/shm, so give a container at least 1 GB of that.
      - In Docker, `--cap-add SYS_NICE` allows the NUMA calls instead, if your site permits it.
    retry: after_fix
    fix_by: user
    examples:
      - 'gpu3:71:85 [0] transport/shm.cc:590 NCCL WARN Cuda failure 217 ''peer access is not supported between these two devices'''
      - |
        !!!!!!! Segfault encountered !!!!!!!
          File "<unknown>", line 0, in cuMemCreate
          File "misc/cudawrap.cc", line 92, in ncclCuMemHostEnable()
    near_misses:
      - '!!!!!!! Segfault encountered !!!!!!!'
      - 'NCCL INFO cuMem host allocations do not appear to be working; falling back to a /dev/shm/ based implementation.'

  - id: nccl-nvls-failed
    cause: gpu_hardware
    weight: decisive
    patterns:
      - 'Failed to bind NVLink SHARP'
      - 'transport/nvls\.cc:\d+ (?:\(\w+\) )?NCCL WARN Cuda failure'
    unless: ['NCCL INFO']
    details: ['(?:CUDA error|Cuda failure) (?P<status>\d+ ''[^'']+'')']
    title: NVLink multicast could not be set up
    explanation: NCCL could not set up NVLink SHARP (NVLS), which reduces data inside the NVSwitches[[, and got CUDA error {status}]]. The node's Fabric Manager is usually in a bad state, for example after a restart without a GPU reset.
    fix:
      - Set `NCCL_NVLS_ENABLE=0` to run without it, at a small cost in speed, or use another node.
      - when: {line: 'invalid argument', log: 'NCCL version 2\.26\.2'}
        step: *old-driver
      - Ask an administrator to reset the GPUs and restart Fabric Manager (`nvidia-fabricmanager`) on {node|the node}, or to reboot it.
    retry: after_fix
    fix_by: admin
    action: avoid_node
    situations:
      - when: {line: 'out of memory'}
        title: NCCL had no memory for NVLink multicast
        cause: gpu_oom
        explanation: NCCL ran out of memory while setting up NVLink SHARP (NVLS). Each process group takes its own GPU buffers for it, and one of the NVSwitch's few multicast slots.
        fix:
          - Set `NCCL_NVLS_ENABLE=0`, or create fewer process groups.
          - If the GPUs were nearly empty, ask an administrator to reset them and restart Fabric Manager.
        fix_by: user
        action: null
        example: 'gpu3:71:85 [0] transport/nvls.cc:158 NCCL WARN Cuda failure 2 ''out of memory'''
    examples:
      - 'NCCL WARN Failed to bind NVLink SHARP (NVLS) Multicast memory of size 4194304 : CUDA error 1 ''invalid argument''.'
      - 'gpu3:71:85 [2] transport/nvls.cc:254 NCCL WARN Cuda failure 1 ''invalid argument'''
    near_misses:
      - 'NCCL INFO NVLS multicast support is not available on dev 0'

  - id: nccl-imex-missing
    cause: config
    patterns: ['MNNVL \(cliqueSize \d+\) is available but not']
    title: NVLink between nodes is not set up for this job
    explanation: The GPUs are joined by multi-node NVLink (MNNVL), but the job has no working IMEX channel, which lets them share memory.
    fix:
      - when: {platform: kubernetes}
        step: Give the pods a `ComputeDomain` claim from NVIDIA's DRA driver, which provides the channel.
      - Ask an administrator to check `nvidia-imex-ctl -N`, and that the job can open a device in `/dev/nvidia-caps-imex-channels`.
      - Until then, set `NCCL_MNNVL_ENABLE=0`. Traffic between nodes then takes the slower network.
    retry: after_fix
    fix_by: admin
    examples: ['NCCL WARN MNNVL (cliqueSize 16) is available but not working on this system.']
    near_misses: ['NCCL INFO MNNVL 1 cliqueId 7 cliqueSize 16 cliqueRank 0']

  - id: nccl-peer-access-failed
    cause: config
    patterns:
      - 'peer access is not supported between these two devices'
      - 'doesn''t support faster communication broadband via P2P'
      - 'failed to open CUDA IPC handle'
    title: GPUs on the node cannot reach each other directly
    explanation: Direct GPU-to-GPU transfers (P2P) are not possible here, because of the GPU model or because each rank sees only its own GPU.
    fix:
      - when: {platform: slurm}
        step: Let every rank see all of the job's GPUs on its node, with `--gpus-per-node` rather than `--gpus-per-task`.
      - Set `NCCL_P2P_DISABLE=1`, which sends the data through host memory and costs some speed.
      - If the error remains, also set `NCCL_CUMEM_HOST_ENABLE=0`. NCCL 2.24 and later can hit it while sharing host memory too.
    retry: after_fix
    situations:
      - when: {log: 'transport/shm\.cc:\d+ .*Cuda failure 217'}
        title: NCCL's cuMem host allocations do not work here
        explanation: NCCL failed while sharing host memory through cuMem, its default since 2.24, between GPUs that have no direct access to each other. Turning P2P off does not help.
        fix: ['Set `NCCL_CUMEM_HOST_ENABLE=0`. NCCL then uses /dev/shm, so give a container at least 1 GB of that.']
        fix_by: user
        example: |
          gpu3:71:85 [0] transport/shm.cc:590 NCCL WARN Cuda failure 217
          Traceback (most recent call last):
            File "/home/ana/tune.py", line 12, in <module>
              dist.barrier()
          torch.distributed.DistBackendError: NCCL error in: NCCLUtils.cpp:77, unhandled cuda error, NCCL version 2.27.3
          Last error:
          Cuda failure 217 'peer access is not supported between these two devices'
      - when: {line: 'Using (?P<cards>RTX .*?series)'}
        explanation: '{cards} cards have no direct GPU-to-GPU transfers (P2P), and Accelerate refuses to start until NCCL is told so.'
        fix: ['Export `NCCL_P2P_DISABLE=1` and `NCCL_IB_DISABLE=1`, or start the script with `accelerate launch`, which sets both.']
        fix_by: user
        example: 'NotImplementedError: Using RTX 3090 or 4000 series doesn''t support faster communication broadband via P2P or IB.'
    examples:
      - 'NCCL WARN Cuda failure 217 ''peer access is not supported between these two devices'''
      - 'NotImplementedError: Using RTX 4000 series doesn''t support faster communication broadband via P2P or IB.'
      - 'NCCL WARN failed to open CUDA IPC handle : 101 invalid argument'
    near_misses:
      - 'NCCL INFO Channel 00 : 0[0] -> 1[1] via P2P/IPC'

  - id: nccl-nvlink-peer-disabled
    cause: gpu_hardware
    patterns: ['P2P is disabled between NVLINK connected GPUs (?P<pair>\d+ and \d+)']
    unless: ['NCCL INFO']
    title: Two GPUs on an NVLink cannot reach each other
    explanation: GPUs {pair} are joined by NVLink, but the driver has turned off transfers between them. That points to a faulty link or bridge.
    fix:
      - Use another node, and ask an administrator to check `nvidia-smi nvlink -s` on {node|this one} and reboot it.
      - To run here meanwhile, set `NCCL_IGNORE_DISABLED_P2P=1`, which is slower.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples: ['NCCL WARN P2P is disabled between NVLINK connected GPUs 2 and 3. This should not be the case given their connectivity']
    near_misses: ['NCCL INFO P2P is disabled between connected GPUs 1 and 0.']

  - id: nccl-gpu-query-failed
    cause: gpu_hardware
    patterns: ['nvmlDeviceGetHandleByIndex\((?P<gpu_index>\d+)\) failed: (?:Unknown Error|GPU is lost)']
    title: One of the node's GPUs does not answer
    explanation: GPU {gpu_index} did not answer when NCCL listed the node's GPUs. NCCL asks all of them, so a dead one stops even a job that does not use it.
    fix:
      - Run the job on another node. Hiding the GPU with `CUDA_VISIBLE_DEVICES` does not help.
      - Ask an administrator to check `nvidia-smi` and the kernel log on {node|the node}, and to reboot it.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples: ['NCCL WARN nvmlDeviceGetHandleByIndex(5) failed: Unknown Error']
    near_misses: ['handle = nvmlDeviceGetHandleByIndex(5)']

  - id: nccl-topology-failed
    cause: version_mismatch
    patterns:
      - 'Attribute \w+ of node (?:nic|net|pci|cpu|gpu) not found'
      - 'Could not find NET with id'
      - 'Could not find real path of /sys/class/pci_bus'
      - 'XML Topology has wrong version'
    unless: ['NCCL INFO']
    title: NCCL could not work out the node's layout
    explanation: NCCL failed while mapping the node's GPUs and network adapters[[, with `{nccl_reason}`]]. Some releases cannot handle certain adapters, virtual machines or topology files.
    fix:
      - when: {line: 'NET with id'}
        step: Upgrade to NCCL 2.27 or later, which comes with PyTorch 2.8. Version 2.26 fails like this when it merges adapters.
      - when: {not line: 'NET with id'}
        step: Upgrade NCCL (`nvidia-nccl-cu12`) or PyTorch. If `NCCL_TOPO_FILE` is set, check that it describes this kind of node.
      - when: {line: 'node nic'}
        step: Set `NCCL_SOCKET_IFNAME` to the real network interface, so that NCCL passes over USB and management adapters.
    retry: after_fix
    examples:
      - 'graph/xml.h:85 NCCL WARN Attribute busid of node nic not found'
      - 'NCCL WARN Could not find NET with id 0'
      - 'NCCL WARN Could not find real path of /sys/class/pci_bus/0000:00/../../0000:00:00.0'
      - 'NCCL WARN XML Topology has wrong version 2, 1 needed'
    near_misses: ['NCCL INFO Could not find real path of /sys/class/pci_bus/fffffff/../../fffffff:ff:f']

  - id: nccl-versions-differ
    cause: version_mismatch
    weight: decisive
    patterns:
      - 'Mismatched NCCL version detected ?: (?P<versions>.*\d)'
      - 'connecting to address .*with family \d+ is neither AF_INET'
    title: The nodes run different NCCL versions
    explanation: The ranks could not understand each other's start-up messages, as happens when they load different NCCL versions[[ ({versions})]].
    fix:
      - Use one image or environment on every node. `NCCL_DEBUG=VERSION` prints the version that each one loads.
      - Remove stray copies, such as `nvidia-nccl-cu11` beside `nvidia-nccl-cu12`, or a system `libnccl` on `LD_LIBRARY_PATH`.
    retry: after_fix
    fix_by: user
    examples:
      - 'NCCL WARN Mismatched NCCL version detected : rank 8 version 22705 rank 0 version 22602'
      - 'ncclSocketInit: connecting to address  with family 0 is neither AF_INET(2) nor AF_INET6(10)'
    near_misses: ['NCCL version 2.27.5+cuda12.9']

  - id: nccl-library-too-old
    refines: extension-abi
    cause: version_mismatch
    when: {exception: 'ImportError|OSError|AttributeError', message: 'undefined symbol: (?P<symbol>nccl\w+)'}
    title: The NCCL that was loaded is too old
    explanation: The `libnccl` that was loaded lacks `{symbol}`, so it is older than the one that PyTorch or its extension was built for.
    fix:
      - Take other copies of NCCL off `LD_LIBRARY_PATH` and `LD_PRELOAD`, and unload any `nccl` module.
      - Uninstall every `nvidia-nccl-cu*` package, as they overwrite each other's files. Then install the same `torch` again, which brings the right one.
    retry: after_fix
    fix_by: user
    examples: ['ImportError: /env/torch/lib/libtorch_cuda.so: undefined symbol: ncclCommRegister']
    near_misses: ['ImportError: /env/flash_attn_2_cuda.so: undefined symbol: _ZN3c104cuda9SetDeviceEi']

  - id: nccl-error-at-exit
    role: warning
    patterns: ['raised the following async exception: NCCL error']
    when: {nearby: *after-training}
    details: ['(?P<fabric_error>NET/OFI .*(?:failed|error).*)']
    title: NCCL failed as the job was ending
    explanation: Training had finished when a last collective failed[[ in libfabric, with `{fabric_error}`]]. Usually a rank exited too early, so call `dist.barrier()` and `dist.destroy_process_group()` at the end.
    fix: [*leave-together]
    examples:
      - |
        Training completed
        [Rank 1] Collective WorkNCCL(SeqNum=90, OpType=ALLREDUCE) raised the following async exception: NCCL error: unhandled system error
    near_misses:
      - '[Rank 1] Collective WorkNCCL(SeqNum=90, OpType=ALLREDUCE) raised the following async exception: NCCL error: unhandled system error'
