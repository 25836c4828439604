# Lines that mean a known hang when the log ends with them.
# A generic one may only be the last line that no buffer held back, so it does not outrank a time limit.
version: 1
rules:
  - id: nccl-stuck-after-connecting
    cause: collective
    weight: generic
    patterns:
      - ' - Init COMPLETE'
      - 'NCCL INFO Connected all (?:rings|trees)'
      - 'NCCL INFO Init timings'
    when:
      not line: 'nranks 1\b'
      not nearby: '(?:Destroy|Abort) COMPLETE|(?i:\bloss\b)'
    only_at_end: true
    title: The job seems stuck in its first collective
    explanation: The log ends just after NCCL set up its connections. If it has stayed there with the GPUs at 100%, the first transfer between them never arrived.
    fix:
      - when: {not spans: 'nodes'}
        step: Run with `NCCL_P2P_DISABLE=1`. If that works, direct GPU-to-GPU transfers are broken on this machine.
      - when: {not spans: 'nodes'}
        step: For a lasting fix, ask an administrator to turn off PCIe Access Control Services (ACS), and to disable the IOMMU (VT-d) or set it to pass-through.
      - when: {spans: 'nodes'}
        step: Set `NCCL_SOCKET_IFNAME` to the interface that all nodes share, and check that no firewall separates them.
      - when: {spans: 'nodes', not log: 'via NET/Socket'}
        step: Run once with `NCCL_IB_DISABLE=1`. If that works, ask for the site's `NCCL_IB_HCA` and `NCCL_IB_GID_INDEX`, and try `NCCL_NET_GDR_LEVEL=0`.
      - If the GPUs are idle or their load varies, the output may only be buffered. Set `PYTHONUNBUFFERED=1`.
    retry: after_fix
    examples:
      - 'gpu4:71:71 [0] NCCL INFO comm 0x1 rank 0 nranks 2 cudaDev 0 busId 1000 - Init COMPLETE'
      - 'gpu4:71:71 [0] NCCL INFO Connected all rings, use ring PXN 0 GDR 1'
      - 'gpu4:71:71 [0] NCCL INFO Init timings: rank 0 nranks 2 total 0.31'
    near_misses:
      - 'gpu4:71:71 [0] NCCL INFO comm 0x1 rank 0 nranks 1 cudaDev 0 busId 1000 - Init COMPLETE'
      - |
        gpu4:71:71 [0] NCCL INFO comm 0x1 rank 0 nranks 2 cudaDev 0 busId 1000 - Init COMPLETE
        step 1 loss 2.3
      - |
        gpu4:71:71 [0] NCCL INFO comm 0x1 rank 0 nranks 2 cudaDev 0 busId 1000 - Init COMPLETE
        ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -11) local_rank: 0 (pid: 71) of binary: python

  - id: lightning-stuck-after-registering
    cause: collective
    patterns:
      - 'All distributed processes registered\. Starting with (?P<processes>\d+) processes'
    when:
      processes: '> 1'
    only_at_end: true
    title: The job seems stuck in its first collective
    explanation: The log ends where all {processes} ranks have met and Lightning first sends data between the GPUs. If it has stayed there with the GPUs at 100%, that transfer never arrived.
    fix:
      - On one node, run with `NCCL_P2P_DISABLE=1`. If that works, ask an administrator to turn off PCIe ACS or the IOMMU.
      - On several nodes, set `NCCL_SOCKET_IFNAME` to the interface that they share.
      - If the GPUs are idle, see whether `prepare_data` or `setup` is still running, with `py-spy dump`.
    retry: after_fix
    examples:
      - 'All distributed processes registered. Starting with 2 processes'
    near_misses:
      - 'All distributed processes registered. Starting with 1 processes'
      - |
        All distributed processes registered. Starting with 2 processes
        LOCAL_RANK: 0 - CUDA_VISIBLE_DEVICES: [0,1]

  - id: megatron-stuck-at-fused-kernels
    cause: config
    patterns:
      - '> compiling and loading fused kernels \.\.\.'
    only_at_end: true
    title: Megatron seems stuck at its fused kernels
    explanation: The log ends where rank 0 builds the fused kernels and the ranks then meet in their first barrier. A build that was killed leaves a lock file there, which blocks every later run.
    fix:
      - Stop the job, delete `fused_kernels/build` (under `megatron` or `megatron/legacy`) with its stale lock file, and start again.
      - If there is no such folder, the barrier is what hangs. Set `NCCL_SOCKET_IFNAME` on several nodes, or try `NCCL_P2P_DISABLE=1` on one.
    retry: after_fix
    fix_by: user
    examples:
      - '> compiling and loading fused kernels ...'
    near_misses:
      - |
        > compiling and loading fused kernels ...
        >>> done with compiling and loading fused kernels. Compilation time: 1.2 seconds

  - id: deepspeed-stuck-finding-mpi
    cause: config
    patterns:
      - 'launchers, attempting to detect MPI environment'
    only_at_end: true
    title: DeepSpeed seems stuck looking for MPI
    explanation: The script was started without a launcher, so DeepSpeed tries to get its rank from MPI. The log ends there, which happens when `mpi4py` cannot start on its own.
    fix:
      - Start the script with `deepspeed`, `torchrun` or `accelerate launch`, even for one GPU.
      - In a notebook, set `RANK=0`, `LOCAL_RANK=0`, `WORLD_SIZE=1`, `MASTER_ADDR` and `MASTER_PORT` first.
    retry: after_fix
    fix_by: user
    examples:
      - 'Not using the DeepSpeed or dist launchers, attempting to detect MPI environment...'
    near_misses:
      - |
        Not using the DeepSpeed or dist launchers, attempting to detect MPI environment...
        Discovered MPI settings of world_rank=0, local_rank=0, world_size=1

  - id: deepspeed-stuck-after-trace-change
    cause: collective
    weight: generic
    patterns:
      - 'Invalidate trace cache @ step [1-9]\d*: expected module'
    when:
      not nearby: '(?s)Invalidate trace cache.*(?:loss|s/it|it/s).*Invalidate trace cache'
    only_at_end: true
    title: The ranks seem stuck on different layers
    explanation: The log ends where ZeRO-3 noticed that the layers ran in a new order. That alone is harmless. If the job has stayed there, the ranks ran different layers and wait for different weights.
    fix:
      - when: {not model_branches_on: 'images'}
        step: In a mixture of experts, mark the MoE block with `deepspeed.utils.set_z3_leaf_modules(model, [MoeBlockClass])`.
      - when: {not model_branches_on: 'experts'}
        step: In a multimodal model, add a dummy image to text-only samples, so that every rank runs the vision tower.
      - If the model fits, use ZeRO-2, which does not gather weights layer by layer.
    retry: after_fix
    fix_by: user
    examples:
      - 'Invalidate trace cache @ step 212: expected module 31, but got module 7'
    near_misses:
      - |
        Invalidate trace cache @ step 212: expected module 31, but got module 7
        step 4 loss 1.2

  - id: hf-resume-skips-batches
    cause: config
    patterns:
      - 'Will skip the first \d+ epochs then the first (?P<batches>\d+) batches'
    when:
      batches: '>= 10000'
    only_at_end: true
    title: The Trainer is replaying data to resume
    explanation: The log ends where the Trainer skips {batches} batches to find its place. With a streamed dataset or an old release it loads every one of them, which can take hours with the GPUs idle.
    fix:
      - Wait, or set `ignore_data_skip=True` to start at once. The data then starts again from its beginning, so change its seed.
    retry: after_fix
    fix_by: user
    examples:
      - 'Will skip the first 0 epochs then the first 250000 batches in the first epoch.'
    near_misses:
      - 'Will skip the first 0 epochs then the first 40 batches in the first epoch.'

  - id: flash-attention-still-building
    cause: config
    patterns:
      - 'Building wheel for flash.attn \(\S+\): still running'
    only_at_end: true
    title: flash-attn is being compiled from source
    explanation: pip found no ready wheel of flash-attn for this Python, PyTorch and CUDA, or could not reach GitHub to fetch it. Compiling it takes hours, and can exhaust host memory.
    fix:
      - Install the wheel from flash-attention's releases that matches your Python, PyTorch and CUDA.
      - To compile it, install `ninja`, set `MAX_JOBS=4` and build once, outside the job.
    retry: after_fix
    fix_by: user
    examples:
      - 'Building wheel for flash-attn (setup.py): still running...'
    near_misses:
      - |
        Building wheel for flash-attn (setup.py): still running...
        Building wheel for flash-attn (setup.py): finished with status 'done'
        Successfully installed flash-attn-2.7.3

  - id: slurm-step-waits-for-another
    cause: config
    patterns:
      - 'step creation (?:temporarily|still) disabled, retrying'
    only_at_end: true
    title: srun is waiting for resources that another step holds
    explanation: The log ends with `srun` retrying to create a step. Another step of this job holds the CPUs, memory or GPUs, and since Slurm 20.11 steps do not share them.
    fix:
      - To run beside that step, pass `--overlap` to `srun`, or export `SLURM_OVERLAP=1`.
      - To split the job among steps, give each `--exact` with its own `--cpus-per-task`, `--mem` and `--gpus`.
      - If this `srun` runs inside another, such as an `srun --pty` shell, remove it or use `salloc` for the shell.
    retry: after_fix
    fix_by: user
    examples:
      - 'srun: Job 41 step creation temporarily disabled, retrying (Requested nodes are busy)'
      - 'srun: Job 41 step creation still disabled, retrying (Requested nodes are busy)'
    near_misses:
      - |
        srun: Job 41 step creation temporarily disabled, retrying (Requested nodes are busy)
        srun: Step created for job 41

  - id: datasets-map-stuck
    cause: config
    patterns:
      - '\(num_proc=(?P<workers>\d+)\): +0%\|[^|]*\| 0/\d+ \[[\d:]+<\?, \? examples/s\]\s*$'
    when:
      workers: '> 1'
    only_at_end: true
    title: The workers of a dataset map seem stuck
    explanation: The log ends with a `map` on {workers} processes that has finished no rows. Forked workers deadlock if the parent has already used PyTorch's threads, CUDA or a fast tokenizer.
    fix:
      - Remove `num_proc`, or call `torch.set_num_threads(1)` and set `TOKENIZERS_PARALLELISM=false` before the `map`.
      - If the function uses a GPU, call `multiprocess.set_start_method("spawn")` first.
    retry: after_fix
    fix_by: user
    examples:
      - 'Map (num_proc=4):   0%|          | 0/9000 [00:00<?, ? examples/s]'
    near_misses:
      - |
        Map (num_proc=4):   0%|          | 0/9000 [00:00<?, ? examples/s]
        Map (num_proc=4):  50%|#####     | 4500/9000 [00:02<00:02, 2250 examples/s]

  # A healthy job's standard error can also end with the next two, so they are only warnings.
  - id: barrier-guessed-its-gpu
    cause: collective
    patterns:
      - 'to perform barrier as devices used by this process are currently unknown'
    only_at_end: true
    role: warning
    title: The log ends at a barrier that guessed its GPU
    explanation: PyTorch had to guess each rank's GPU for the first barrier. If the job has stayed there, call `torch.cuda.set_device(local_rank)` before `init_process_group`, or try `NCCL_P2P_DISABLE=1`.
    fix:
      - Call `torch.cuda.set_device(local_rank)` before `init_process_group`, and pass it `device_id`.
      - If it still hangs, try `NCCL_P2P_DISABLE=1` on one node, or set `NCCL_SOCKET_IFNAME` on several.
    examples:
      - '[W ProcessGroupNCCL.cpp:4115] using GPU 1 to perform barrier as devices used by this process are currently unknown.'
    near_misses:
      - 'All ranks passed the barrier'

  - id: ray-silent-after-start
    cause: config
    patterns:
      - 'Started a local Ray instance'
    only_at_end: true
    role: warning
    title: The log ends where Ray started
    explanation: If the job has stayed there, give `ray.init` the job's own `num_cpus`. Ray starts a worker for every core of the machine, which overwhelms a job that was given only a few.
    fix:
      - Pass the job's own CPU count as `ray.init(num_cpus=...)`, with `include_dashboard=False`.
    examples:
      - 'INFO worker.py:1724 -- Started a local Ray instance.'
    near_misses:
      - 'Connected to Ray cluster.'
