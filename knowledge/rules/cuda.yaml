version: 1
rules:
  - id: cuda-no-gpu
    cause: gpu_unavailable
    patterns:
      - 'No CUDA GPUs are available'
      - 'no CUDA-capable device is detected'
      - 'CUDA_ERROR_NO_DEVICE'
      - 'Attempting to deserialize object on a CUDA device but'
      - 'ProcessGroupNCCL is only supported with GPUs'
      - 'Invalid CUDA ''device='
      - 'CUDA unavailable, invalid device'
      - '0 active drivers \(\[\]\)'
      - 'No GPU found\. A GPU is needed for quantization'
      - 'Cannot access accelerator device when none is available'
      - 'Unsloth(?:: No NVIDIA GPU found| cannot find any torch accelerator| currently only works on NVIDIA)'
      - 'FP16 Mixed precision training with AMP or APEX'
      - 'fp16 mixed precision requires a GPU'
      - 'No devices were found'
      - 'Unable to proceed, no GPU resources available'
      - 'Total available GPUs 0(?:\.0)? is less than'
    unless:
      - 'failed call to cuInit'
    title: The job sees no GPU
    explanation: The program needs a GPU, but CUDA found none[[, at {place}]].
    fix:
      - Check that the job asks for a GPU, and that the script does not overwrite `CUDA_VISIBLE_DEVICES`.
      - 'In a container, pass the GPUs in: `--nv` for Apptainer, `--gpus all` for Docker.'
      - Run `nvidia-smi` inside the job. If a GPU was granted and is not listed, report {node|the node} to an administrator.
    retry: after_fix
    advice:
      slurm:
        fix:
          - Submit to a GPU partition with `--gres=gpu:1` (or more), and leave `CUDA_VISIBLE_DEVICES` as Slurm sets it.
          - In Singularity or Apptainer, add `--nv`.
          - Run `nvidia-smi` inside the job. If a GPU was granted and is not listed, report {node|the node} to an administrator.
      kubernetes:
        fix:
          - Add `nvidia.com/gpu` to the container's `resources.limits`, and do not set `CUDA_VISIBLE_DEVICES` yourself.
          - 'If it is there already, check whether this cluster needs `runtimeClassName: nvidia`, and have an administrator check the device plugin.'
    situations:
      - when: {log: 'Failed to initialize NVML: Unknown Error'}
        <<: &lost_gpus
          title: The container has lost its GPUs
          explanation: NVML reports "Unknown Error", which in a container means that its access to the GPUs was withdrawn. This happens when systemd manages the cgroups and the host runs `systemctl daemon-reload`.
          fix:
            - Restart the container or recreate the pod. A new container gets its GPUs back.
            - For a lasting fix, ask an administrator to run `nvidia-ctk system create-dev-char-symlinks --create-all` on {node|the node}, or to use CDI or the `cgroupfs` driver.
            - If a new container fails at once, have `no-cgroups` checked in /etc/nvidia-container-runtime/config.toml. Outside a container, the node needs a reboot.
          retry: helps
          fix_by: admin
        example: |
          Failed to initialize NVML: Unknown Error
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              net.cuda()
          RuntimeError: No CUDA GPUs are available
      - &start_failed
        when: {start_problem: '.', start_fix: '.'}
        title: CUDA could not start on this node
        explanation: PyTorch saw no GPU because CUDA failed to start, as an earlier warning says. {start_problem}
        fix:
          - '{start_fix}'
        fix_by: null
        example: |
          UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              dist.init_process_group("nccl")
          ValueError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!
      - &cpu_build
        when: {torch_version: '\+cpu'}
        title: PyTorch was installed without GPU support
        cause: version_mismatch
        explanation: The job needs a GPU, but PyTorch {torch_version} is a CPU-only build.
        fix:
          - Uninstall `torch`, and install a CUDA build from the index that pytorch.org gives for your CUDA version.
        fix_by: user
        example: |
          torch version: 2.4.1+cpu
          RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.
      - when: {log: '(?m)^(?:\++ )?(?:export )?CUDA_VISIBLE_DEVICES ?[=:] ?(?:-1|""|NoDevFiles)\s*$'}
        explanation: CUDA found no GPU, and the log shows `CUDA_VISIBLE_DEVICES` set to a value that hides them all.
        fix:
          - Remove the line that sets `CUDA_VISIBLE_DEVICES`. If the scheduler set it, the job was given no GPU, so ask for one.
        example: |
          + export CUDA_VISIBLE_DEVICES=-1
          RuntimeError: No CUDA GPUs are available
      - when: {line: 'Attempting to deserialize'}
        explanation: The checkpoint[[ loaded at {place}]] was saved on a GPU, and this process sees none.
        fix:
          - If the job is meant to run on the CPU, pass `map_location="cpu"` to `torch.load`.
          - Otherwise ask for a GPU, and check that `nvidia-smi` lists it inside the job and that `torch.version.cuda` is not None.
          - {when: {platform: slurm}, step: 'On Slurm, that means a GPU partition and `--gres=gpu:1`.'}
        example: 'RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.'
      - when: {nearby: 'ray::\w|\(\w+ pid=\d+[,)]', not framework: 'vllm', not line: 'Total available GPUs'}
        explanation: A Ray task or actor found no GPU. Ray hides the GPUs from those that did not ask for one.
        fix:
          - Set `num_gpus=1` in its `@ray.remote` or `.options()`, or `use_gpu=True` in Ray Train's `ScalingConfig`.
          - If it has that already, check that `ray status` lists GPUs and that `nvidia-smi` works on that node.
        example: '(Scorer pid=4410) RuntimeError: No CUDA GPUs are available'
    examples:
      - 'RuntimeError: No CUDA GPUs are available'
      - 'RuntimeError: CUDA error: no CUDA-capable device is detected'
      - 'numba.cuda.cudadrv.error.CudaSupportError: Call to cuInit results in CUDA_ERROR_NO_DEVICE (100)'
      - 'RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.'
      - 'ValueError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!'
      - 'ValueError: Invalid CUDA ''device=0'' requested. Use ''device=cpu'' or pass valid CUDA device(s) if available'
      - 'AssertionError: CUDA unavailable, invalid device 0 requested'
      - 'RuntimeError: 0 active drivers ([]). There should only be one.'
      - 'RuntimeError: No GPU found. A GPU is needed for quantization.'
      - 'RuntimeError: Cannot access accelerator device when none is available.'
      - 'NotImplementedError: Unsloth: No NVIDIA GPU found?'
      - 'ValueError: FP16 Mixed precision training with AMP or APEX (`--fp16`) can only be used on CUDA devices.'
      - 'ValueError: fp16 mixed precision requires a GPU (not ''cpu'').'
      - 'No devices were found'
      - 'RuntimeError: Unable to proceed, no GPU resources available'
    near_misses:
      - 'CUDA available: True, 4 GPUs'

  - id: gpu-required
    cause: gpu_unavailable
    weight: generic
    patterns:
      - '(?i)Error: CUDA (?:is )?not available'
      - '(?i)Error: CUDA (?:is )?(?:required|unavailable)'
      - '(?i)Error: No (?:CUDA |NVIDIA )?(?:GPU|CUDA|GPU device|device)s? (?:is |are |was |were )?(?:found|available|detected|visible)'
      - '(?i)Error: GPU (?:device |is )?not (?:found|available|detected)'
      - '(?i)Error: .*CUDA (?:was |device )?requested,? but'
      - '(?:ERROR|CRITICAL|FATAL)\W{1,4}(?:[\w.]+\W{1,3})?(?:No (?:CUDA |GPU )?(?:GPU|device)s? (?:is |was |were )?(?:found|available|detected)|(?:CUDA|GPU) (?:is )?not (?:available|found|detected))'
      - 'No GPUs? (?:found|available|detected)\W+(?:[Ee]xiting|[Aa]borting)'
    unless:
      - '(?i)falling back|using (?:the )?cpu|running on (?:the )?cpu'
    title: The job sees no GPU
    explanation: The program checked for a GPU[[, at {place},]] and found none that it could use.
    fix:
      - {when: {platform: slurm}, step: 'Submit to a GPU partition with `--gres=gpu:1` (or more), and add `--nv` in Singularity or Apptainer.'}
      - {when: {log: 'nvidia-smi: (?:command )?not found'}, step: '`nvidia-smi` was not found either, so the job probably ran on a node with no GPU. Ask for one that has a GPU.'}
      - {when: {not log: 'nvidia-smi: (?:command )?not found'}, step: 'Check that the job asks for a GPU and that `nvidia-smi` lists it inside the job. If it does, check that the framework is a CUDA build that the node''s driver supports.'}
    retry: after_fix
    situations:
      - <<: *start_failed
        example: |
          UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              check_device()
          RuntimeError: CUDA is not available
      - <<: *cpu_build
        example: |
          torch version: 2.4.1+cpu
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              check_device()
          RuntimeError: CUDA is not available
    examples:
      - '10:00:03 - ERROR - No GPU available'
      - 'No GPU found, exiting'
      - 'RuntimeError: Error: CUDA is not available'
      - 'AssertionError: Error: CUDA is required'
      - 'RuntimeError: Error: No GPU found'
      - 'SystemError: Error: GPU device not found'
      - 'RuntimeError: Error: CUDA requested but no GPU is visible'
    near_misses:
      - 'CUDA is not available, using CPU'

  - id: cuda-driver-missing
    cause: gpu_unavailable
    weight: decisive
    patterns:
      - 'Found no NVIDIA driver on your system'
      - 'NVIDIA-SMI has failed because it couldn''t communicate'
      - 'libcuda\.so\.1: cannot open shared object file'
      - 'NVMLError_(?:DriverNotLoaded|LibraryNotFound)'
      - 'CUDA driver is a stub library'
      - 'Failed to initialize NVML: Driver Not Loaded'
      - 'CUDA_ERROR_STUB_LIBRARY'
    unless:
      - 'dlerror|Warning|WARNING|Failed to import from vllm'
    title: No NVIDIA driver is available to the job
    explanation: 'The job ran where no NVIDIA driver is loaded: on a machine with no GPU, in a container started without GPU access, or on a node with a broken driver.'
    fix:
      - {when: {platform: slurm}, step: 'Submit to a GPU partition with `--gres=gpu:1` (or more); login and CPU nodes have no driver.'}
      - {when: {platform: kubernetes}, step: 'Add `nvidia.com/gpu` to `resources.limits`, and `runtimeClassName: nvidia` if this cluster needs it.'}
      - {when: {not platform: 'slurm|kubernetes'}, step: 'Check that the job asks for a GPU and runs on a GPU node, not a login or CPU node.'}
      - {when: {not platform: 'kubernetes'}, step: 'In a container, pass the GPUs in: `--nv` for Apptainer, `--gpus all` for Docker.'}
      - If `nvidia-smi` fails on a GPU node outside any container, an administrator must reload the driver.
    situations:
      - when: {line: '(?i)stub.library'}
        title: A stub was loaded in place of the NVIDIA driver
        explanation: The job loaded `libcuda.so` from the CUDA toolkit's `stubs` folder. That file is only for linking, and cannot reach a GPU.
        fix:
          - Take every folder that ends in `stubs` off `LD_LIBRARY_PATH`, and remove any `libcuda.so.1` link to it. Use `LIBRARY_PATH` if a build needs it.
          - Then check that `nvidia-smi` works inside the job, since the stub may have hidden a missing driver.
        retry: after_fix
        fix_by: user
        example: 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 34: CUDA driver is a stub library'
    examples:
      - 'RuntimeError: Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU'
      - 'NVIDIA-SMI has failed because it couldn''t communicate with the NVIDIA driver.'
      - 'ImportError: libcuda.so.1: cannot open shared object file: No such file or directory'
      - 'pynvml.nvml.NVMLError_DriverNotLoaded: Driver Not Loaded'
      - 'RuntimeError: CUDA error: CUDA driver is a stub library'
      - 'Failed to initialize NVML: Driver Not Loaded'
      - 'CudaAPIError: [34] Call to cuInit results in CUDA_ERROR_STUB_LIBRARY'
    near_misses:
      - '| NVIDIA-SMI 535.104.05   Driver Version: 535.104.05   CUDA Version: 12.2 |'

  - id: cuda-init-failed
    cause: gpu_unavailable
    patterns:
      - 'CUDA unknown error - this may be due to an incorrectly set up environment'
      - 'CUDA driver initialization failed'
      - 'Unexpected error from cudaGetDeviceCount\(\)'
      - 'Failed to initialize NVML: Unknown Error'
      - 'cuda runtime error \((?:999|30)\) : unknown error'
      - 'Cuda failure (?:\d+ )?''initialization error'''
      - 'CudaSupportError: Error at driver init'
      - 'Failed to initialize NVML: GPU access blocked'
    unless:
      - 'Error (?:2|46|101|80[2-5]):'
    title: CUDA could not start on this node
    explanation: The NVIDIA driver is installed, but the job could not open a GPU through it.
    fix:
      - Run the job on another node, and do not change `CUDA_VISIBLE_DEVICES` after the program starts.
      - If only {node|this node} fails, ask an administrator to check its GPUs and the `nvidia_uvm` module.
    action: avoid_node
    situations:
      - when: {line: 'NVML: Unknown Error'}
        <<: *lost_gpus
        action: null
        example: 'Failed to initialize NVML: Unknown Error'
      - when: {line: 'CUDA unknown error|unknown error at'}
        explanation: The NVIDIA driver is installed, but CUDA failed with "unknown error" as it started. Usually the node's `nvidia_uvm` module is stuck or missing, after a GPU fault or a suspend.
        fix:
          - Run the job on another node, and ask an administrator to reload `nvidia_uvm` on {node|this one} or reboot it.
          - If every node fails, set `CUDA_VISIBLE_DEVICES` only before Python starts, and check that a container has /dev/nvidia-uvm.
        example: 'RuntimeError: CUDA unknown error - this may be due to an incorrectly set up environment'
      - when: {line: 'Error 304'}
        explanation: The operating system refused a call that CUDA makes as it starts (error 304). A sandbox that blocks sockets or system calls is the usual reason.
        fix:
          - If the job runs in a container or sandbox, ask an administrator to check its seccomp or AppArmor profile and its access to /dev/nvidia*.
          - Otherwise run it on another node, and report {node|this one}.
        example: 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 304: OS call failed or operation not supported on this OS'
    examples:
      - 'RuntimeError: CUDA unknown error - this may be due to an incorrectly set up environment'
      - 'RuntimeError: CUDA driver initialization failed, you might not have a CUDA gpu.'
      - 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 304: OS call failed'
      - 'Failed to initialize NVML: Unknown Error'
      - 'RuntimeError: cuda runtime error (999) : unknown error at THCGeneral.cpp:47'
      - 'NCCL WARN Cuda failure ''initialization error'''
      - 'numba.cuda.cudadrv.error.CudaSupportError: Error at driver init:'
      - 'Failed to initialize NVML: GPU access blocked by the operating system'
    near_misses:
      - 'CUDA initialized on device 0'

  - id: cuda-device-busy
    cause: gpu_unavailable
    patterns:
      - 'all CUDA-capable devices are busy or unavailable'
      - 'CUDA-capable device\(s\) is/are busy or unavailable'
      - 'CUDA_ERROR_DEVICE_UNAVAILABLE'
      - 'MPS client failed to connect'
      - 'exclusive-thread device already in use'
      - 'MPS server is not ready to accept'
    title: The GPU is busy or unavailable
    explanation: The GPU refused a new process[[, at {place}]]. It is usually in exclusive mode and already in use, or served by an MPS daemon that the job cannot reach.
    fix:
      - Check `nvidia-smi` for leftover processes and for `Exclusive_Process` mode. In that mode each rank must call `torch.cuda.set_device(local_rank)` first, and load checkpoints with `map_location="cpu"`.
      - If this cluster runs MPS, set `CUDA_MPS_PIPE_DIRECTORY` to a folder that the host and the job share.
      - If the GPU is idle and still refuses, use another node and tell an administrator.
    advice:
      determined:
        fix:
          - If this cluster runs MPS, its pipes are in the host's /tmp, which the container does not share. Have `CUDA_MPS_PIPE_DIRECTORY` set to a shared folder such as /dev/shm, for the daemon and the job.
          - Or share the host's /tmp through `bind_mounts`, or ask an administrator to turn MPS off if nobody needs it.
          - Without MPS, check `nvidia-smi` for exclusive mode and for another process on the GPU.
    situations:
      - when: {line: 'MPS (?:client|server)', not platform: 'determined'}
        title: The job cannot use the GPU's MPS server
        explanation: CUDA tried to share the GPU through the Multi-Process Service, whose server is not reachable, not ready or full. One server serves only one user at a time.
        fix:
          - Set `CUDA_MPS_PIPE_DIRECTORY` to the daemon's folder. A container must mount that folder, share the host's IPC namespace and run as the same user.
          - If the job needs no MPS, ask an administrator to stop the daemon on {node|the node} (`echo quit | nvidia-cuda-mps-control`).
        example: 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 805: MPS client failed to connect to the MPS control daemon or the MPS server'
    examples:
      - 'RuntimeError: CUDA error: all CUDA-capable devices are busy or unavailable'
      - 'RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable'
      - 'failed call to cuDevicePrimaryCtxRetain: CUDA_ERROR_DEVICE_UNAVAILABLE'
      - 'RuntimeError: CUDA error: MPS client failed to connect to the MPS control daemon or the MPS server'
      - 'RuntimeError: CUDA error: exclusive-thread device already in use by a different thread'
      - 'RuntimeError: CUDA error: MPS server is not ready to accept new MPS client requests'
    near_misses:
      - 'Compute Mode : Exclusive_Process'

  - id: cuda-invalid-device
    cause: gpu_unavailable
    patterns:
      - 'invalid device ordinal'
      - 'Invalid device id'
      - 'Attempting to deserialize object on CUDA device \d+ but'
      - 'device >= 0 && device < num_gpus'
      - 'device_id cuda:\d+ is out of range'
      - 'local rank \d+ is out of bounds'
    title: The job asked for a GPU that it does not have
    explanation: The program selected a GPU number that is not among those visible to it[[, at {place}]]. Visible GPUs are always numbered from 0, whatever `CUDA_VISIBLE_DEVICES` lists.
    fix:
      - when: {code: 'SLURM_PROCID|["'']RANK["'']|get_rank\(\)|global_rank|set_device\((?:args\.|self\.)?rank\)'}
        step: '`{code}` seems to use the global rank, which exceeds the GPU count on every node but the first. Use the local rank.'
      - when: {platform: slurm, not log: 'torch/distributed/(?:run|launch)\.py|elastic'}
        step: With `--gpus-per-task` or `--gpu-bind`, each task sees only its own GPU, as device 0. Use `--gpus-per-node` instead if the code picks by local rank.
      - when: {platform: slurm}
        step: Make the processes for each node (`--nproc_per_node` or `--ntasks-per-node`) equal the GPUs requested with `--gres` or `--gpus-per-node`.
      - when: {not platform: 'slurm'}
        step: Start no more processes on a node (`--nproc_per_node`, `--num_processes`) than `torch.cuda.device_count()` shows there.
      - Remove fixed GPU numbers, such as `cuda:1`, from the code and config.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'on CUDA device (?P<device>\d+) but torch\.cuda\.device_count\(\) is (?P<count>\d+)'}
        explanation: The checkpoint[[ loaded at {place}]] was saved on GPU {device}, and this job sees only {count}, numbered from 0.
        fix:
          - Pass `map_location="cpu"` to `torch.load`, then move the model to its device.
        example: 'RuntimeError: Attempting to deserialize object on CUDA device 5 but torch.cuda.device_count() is 2.'
      - when: {line: 'device < num_gpus'}
        explanation: PyTorch counted more GPUs than CUDA then found. Either `CUDA_VISIBLE_DEVICES` changed after the count, or the GPUs are MIG slices, of which a process can use only one.
        fix:
          - Export `CUDA_VISIBLE_DEVICES` in the shell before Python starts, and remove any assignment to it after `import torch`.
          - If `nvidia-smi -L` lists MIG devices, set it to a single `MIG-...` UUID, or ask for whole GPUs to train on several.
        example: 'RuntimeError: device >= 0 && device < num_gpus INTERNAL ASSERT FAILED at "../aten/src/ATen/cuda/CUDAContext.cpp":49'
      - when: {line: 'p2p\.cc|Cuda failure', nearby: 'NCCL|nccl'}
        title: NCCL cannot open a neighbouring rank's GPU
        explanation: NCCL tried to map another rank's GPU, which this process cannot see. That happens when each task is confined to its own GPU, as Slurm does with `--gpus-per-task` or `--gpu-bind`.
        fix:
          - Let every task see all the job's GPUs on its node (on Slurm, `--gpus-per-node` with `--gpu-bind=none`), and select one by local rank.
          - Or set `NCCL_P2P_DISABLE=1`, which is slower.
        example: "gpu3:41:77 [0] transport/p2p.cc:275 NCCL WARN Cuda failure 101 'invalid device ordinal'"
      - when: {line: 'Error 101'}
        explanation: CUDA failed while only counting the GPUs (error 101). Either `CUDA_VISIBLE_DEVICES` names a GPU twice, or one of the node's GPUs does not respond.
        fix:
          - Print `CUDA_VISIBLE_DEVICES` in the job and remove any repeated number.
          - If it is right, run on another node, and ask an administrator whether `nvidia-smi` lists every GPU on {node|this one}.
        fix_by: null
        example: 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 101: invalid device ordinal'
      - when: {line: 'pythonInterface\.c'}
        title: A paged optimiser cannot run on this system
        cause: config
        explanation: bitsandbytes could not prefetch unified memory, which its paged optimisers need. The GPU number is not at fault; WSL, Windows and some virtual GPUs lack this feature.
        fix:
          - Use an optimiser without paging, such as `adamw_8bit` in place of `paged_adamw_8bit`, or upgrade bitsandbytes.
        example: 'Error invalid device ordinal at line 393 in file /src/csrc/pythonInterface.c'
      - when: {code: '(?:cuda:|set_device\(|\.cuda\()(?P<device>[1-9]\d?)\b'}
        explanation: The code asks for GPU {device} in `{code}`[[, at {place}]], and the job sees fewer GPUs than that. Visible GPUs are always numbered from 0.
        fix:
          - Use `cuda` or `cuda:0`, and let the scheduler or `CUDA_VISIBLE_DEVICES` choose the physical GPU.
        example: |
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              net.to("cuda:3")
          RuntimeError: CUDA error: invalid device ordinal
      - when: {nearby: 'ray::\w|\(\w+ pid=\d+[,)]'}
        explanation: A Ray worker selected a GPU number that it cannot see[[, at {place}]]. Ray shows each worker only its own GPUs, numbered from 0.
        fix:
          - Use device 0 in each worker, or `ray.train.torch.get_device()`, in place of the rank or the number from `ray.get_gpu_ids()`.
          - If a library must see every GPU, set `RAY_EXPERIMENTAL_NOSET_CUDA_VISIBLE_DEVICES=1` for the workers.
        example: '(Learner pid=4410) RuntimeError: CUDA error: invalid device ordinal'
    examples:
      - 'RuntimeError: CUDA error: invalid device ordinal'
      - 'AssertionError: Invalid device id'
      - 'RuntimeError: Attempting to deserialize object on CUDA device 3 but torch.cuda.device_count() is 1.'
      - 'RuntimeError: device >= 0 && device < num_gpus INTERNAL ASSERT FAILED at "../aten/src/ATen/cuda/CUDAContext.cpp":50'
      - 'ValueError: device_id cuda:4 is out of range. Please use a device index less than the number of accelerators available: 4.'
      - 'AssertionError: DP adjusted local rank 2 is out of bounds.'
    near_misses:
      - 'Using device ordinal 0'

  - id: cuda-cpu-fallback
    cause: gpu_unavailable
    role: warning
    patterns:
      - 'failed call to cuInit: .*(?:CUDA_ERROR_NO_DEVICE|UNKNOWN ERROR)'
      - 'No GPU/TPU found, falling back to CPU'
      - 'An NVIDIA GPU may be present on this machine, but a CUDA-enabled jaxlib'
      - 'The NVIDIA Driver was not detected'
      - 'GPU available but not used'
      - 'CUDA driver not found'
      - 'No platform detected, vLLM is running on'
      - 'CUDA is not available\. Disabling'
    title: The job may be running without a GPU
    explanation: The framework found no GPU to use and carried on with the CPU.
    fix:
      - If the job should use a GPU, check that it asks for one and that the framework is a CUDA build.
    fix_by: user
    examples:
      - 'E tensorflow/stream_executor/cuda/cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected'
      - 'WARNING:absl:No GPU/TPU found, falling back to CPU.'
      - 'An NVIDIA GPU may be present on this machine, but a CUDA-enabled jaxlib is not installed. Falling back to cpu.'
      - 'WARNING: The NVIDIA Driver was not detected.  GPU functionality will not be available.'
      - 'PossibleUserWarning: GPU available but not used.'
      - 'CUDA driver not found or failed to initialize'
      - 'INFO No platform detected, vLLM is running on UnspecifiedPlatform'
      - 'UserWarning: User provided device_type of ''cuda'', but CUDA is not available. Disabling'
    near_misses:
      - 'GPU available: True (cuda), used: True'

  - id: gpu-assertion-failed
    cause: gpu_unavailable
    weight: generic
    patterns:
      - 'AssertionError'
    near:
      - 'assert \(?(?:\w+ <=? )?torch\.cuda\.(?:is_available|device_count)\(\)'
    title: The job sees too few GPUs
    explanation: The script asserts that it has a GPU, or a number of them, and the check failed[[ at {place}]][[ (`{code}`)]].
    fix:
      - {when: {platform: slurm}, step: 'Submit to a GPU partition with `--gres=gpu:1` (or more), and add `--nv` in Singularity or Apptainer.'}
      - Check that the job asks for enough GPUs and that `nvidia-smi` lists them inside the job.
      - If it does, check that PyTorch is a CUDA build that the node's driver supports.
    retry: after_fix
    situations:
      - <<: *start_failed
        example: |
          UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              assert torch.cuda.is_available()
          AssertionError
      - <<: *cpu_build
        example: |
          torch version: 2.4.1+cpu
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              assert torch.cuda.is_available()
          AssertionError
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 3, in <module>
            assert torch.cuda.is_available()
        AssertionError
    near_misses:
      - 'AssertionError: labels must be sorted'

  - id: gpu-named-by-uuid
    cause: config
    weight: decisive
    when: {exception: ValueError, message: 'invalid literal for int\(\) with base 10: .(?P<kind>GPU|MIG)-'}
    title: A GPU's UUID was read as a number
    explanation: '`CUDA_VISIBLE_DEVICES` names the GPU by its {kind} UUID, as PBS and MIG do, and {library|the code} expects a number[[ ({place})]].'
    fix:
      - {when: {raised_in: library}, step: 'Upgrade {library|the library}, since newer releases may accept UUIDs.'}
      - {when: {not raised_in: 'library'}, step: 'Do not parse the variable. Use `torch.cuda.device_count()`, and number the GPUs from 0.'}
      - {when: {kind: GPU}, step: 'Or replace each UUID with its index, from `nvidia-smi --query-gpu=index,uuid --format=csv` inside the job.'}
      - {when: {kind: MIG}, step: 'If the job can see only its own slice, set `CUDA_VISIBLE_DEVICES=0`. Otherwise ask for a whole GPU.'}
    retry: after_fix
    fix_by: user
    examples:
      - "ValueError: invalid literal for int() with base 10: 'MIG-5d1c0e7a-0000-4000-8000-0a1b2c3d4e5f'"
    near_misses:
      - "ValueError: invalid literal for int() with base 10: 'GPU'"

  - id: cuda-peer-access-failed
    refines: nccl-peer-access-failed
    cause: config
    when: {exception: 'Error$', message: 'peer mapping resources exhausted|peer access is not supported between these two devices', not line: 'NCCL'}
    title: Two GPUs cannot reach each other's memory
    explanation: The job stopped on `{error}`[[, raised from {place}]].
    fix:
      - {when: {message: exhausted}, step: 'Without NVSwitch a GPU can have only 8 peers. Give this process at most 8 GPUs with `CUDA_VISIBLE_DEVICES`, or run one process for each GPU.'}
      - {when: {not message: 'supported'}, step: 'Set `NCCL_P2P_DISABLE=1`, so that data goes through the host. `nvidia-smi topo -p2p r` shows which pairs can connect directly.'}
      - {when: {not message: 'supported', framework: vllm}, step: 'Pass `--disable-custom-all-reduce` too.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: CUDA error: peer mapping resources exhausted'
      - 'RuntimeError: CUDA error: peer access is not supported between these two devices'
    near_misses:
      - 'peer access is not supported between these two devices, copying through the host'

clues:
  # PyTorch only warns when CUDA cannot start, and the job then fails for want of a GPU.
  - when: {log: 'CUDA initialization: .*Error 802'}
    set:
      start_problem: NVIDIA's Fabric Manager is not running on this NVSwitch node (error 802).
      start_fix: Run on another node, and ask an administrator to restart `nvidia-fabricmanager`. Its version must equal the driver's.
  - when: {log: 'CUDA initialization: .*Error 80[34]'}
    set:
      start_problem: The driver's libraries and its kernel module are different versions.
      start_fix: In a container, take /usr/local/cuda/compat off the library path. If `nvidia-smi` fails on the host too, ask an administrator to reboot the node.
  - when: {log: 'CUDA initialization: The NVIDIA driver on your system is too old'}
    set:
      start_problem: The node's driver is too old for this build of PyTorch.
      start_fix: Install a PyTorch build for the CUDA version that `nvidia-smi` shows on the compute node, or use nodes with a newer driver.
  - when: {log: 'CUDA initialization: CUDA (?:unknown error|driver initialization failed)'}
    set:
      start_problem: The driver is installed, but could not open a GPU.
      start_fix: Run on another node, and ask an administrator to reload `nvidia_uvm` on this one or reboot it. Set `CUDA_VISIBLE_DEVICES` only before Python starts.
