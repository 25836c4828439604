version: 1
rules:
  - id: rocm-no-gpu
    cause: gpu_unavailable
    patterns:
      - 'No HIP GPUs are available'
      - 'no ROCm-capable device is detected'
      - 'hipErrorNoDevice'
      - 'ROCk module is NOT loaded'
      - 'Unable to open /dev/kfd read-write'
    title: The job sees no AMD GPU
    explanation: ROCm found no GPU. Either none was passed to the job, or the node's ROCm driver and libraries do not suit the image.
    fix:
      - Check that the job asks for GPUs and that `rocminfo` lists them. In a container, use `--rocm` or pass /dev/kfd and /dev/dri.
      - Set only one of `ROCR_VISIBLE_DEVICES`, `HIP_VISIBLE_DEVICES` and `CUDA_VISIBLE_DEVICES`; the last two count within the first, so together they can hide every GPU.
      - Use a build or image for the ROCm version on the nodes, with its libraries on `LD_LIBRARY_PATH`.
    retry: after_fix
    advice:
      determined:
        fix:
          - Have an administrator check that the nodes have ROCm drivers and libraries that suit the image.
          - If they are not in the default place, add them to `path` and `ld_library_path` in the Slurm configuration.
          - Otherwise choose an environment image for the nodes' ROCm version.
    situations:
      - when: {line: '/dev/kfd read-write: Permission denied'}
        explanation: The job's user may not open /dev/kfd, through which ROCm reaches the GPUs.
        fix:
          - Ask an administrator to add the user to the `render` and `video` groups. In a container, pass those groups in with `--group-add`.
        example: 'Unable to open /dev/kfd read-write: Permission denied'
    examples:
      - 'RuntimeError: No HIP GPUs are available'
      - 'RuntimeError: HIP error: no ROCm-capable device is detected'
      - 'RuntimeError: HIP error: hipErrorNoDevice'
      - 'ROCk module is NOT loaded, possibly no GPU devices'
      - 'Unable to open /dev/kfd read-write: No such file or directory'
    near_misses:
      - 'HIP version: 6.0.32830'

  - id: rocm-oom
    cause: gpu_oom
    patterns:
      - 'HIP error: out of memory'
      - 'hipErrorOutOfMemory'
      - 'HIPBLAS_STATUS_ALLOC_FAILED'
      - 'HSA_STATUS_ERROR_OUT_OF_RESOURCES'
    title: GPU out of memory
    explanation: HIP or one of its libraries could not get memory on an AMD GPU[[, at {place}]].
    fix:
      - Check `rocm-smi --showpids` for other processes on the GPU, and that each rank selects its own GPU.
      - If the GPU is yours alone, halve {batch_setting|the micro batch size}[[ (now {batch_size})]] to leave room for the ROCm libraries.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    examples:
      - 'RuntimeError: HIP error: out of memory'
      - 'RuntimeError: hipErrorOutOfMemory'
      - 'RuntimeError: CUDA error: HIPBLAS_STATUS_ALLOC_FAILED when calling `hipblasCreate(handle)`'
      - 'Callback: Queue 0x14 Aborting with error : HSA_STATUS_ERROR_OUT_OF_RESOURCES: The runtime failed to allocate the necessary resources.'
    near_misses:
      - 'PYTORCH_HIP_ALLOC_CONF=expandable_segments:True'

  - id: rocm-miopen-tmp
    cause: container_runtime
    patterns:
      - 'Directory not empty: "/tmp/miopen-'
    title: MIOpen could not clean up in the container's /tmp
    explanation: AMD's MIOpen library aborted while removing its scratch folder. This is known to happen when a container has a /tmp of its own.
    fix:
      - Mount the host's /tmp in the container, or set `TMPDIR` to a folder on the node's local disk.
    retry: after_fix
    fix_by: user
    advice:
      determined:
        fix:
          - 'Add a `bind_mounts` entry with `host_path: /tmp` and `container_path: /tmp` to the experiment''s configuration.'
          - An administrator can set the same mount for everyone in `task_container_defaults`.
    examples:
      - '  what():  boost::filesystem::remove: Directory not empty: "/tmp/miopen-gfx90a-4c1e-77aa"'
    near_misses:
      - 'MIOPEN_USER_DB_PATH=/tmp/miopen-cache'

  - id: rocm-miopen-cache
    cause: config
    patterns:
      - 'MIOpen Error: .*(?:sqlite_db|SQLite|[Dd]atabase)'
    title: MIOpen cannot use its kernel cache
    explanation: MIOpen keeps a database in the home folder, which breaks when many ranks share it over a network filesystem.
    fix:
      - Set `MIOPEN_USER_DB_PATH` and `MIOPEN_CUSTOM_CACHE_DIR` to a folder on each node's local disk, and create it before training starts.
    retry: after_fix
    fix_by: user
    examples:
      - 'MIOpen Error: /src/sqlite_db.cpp:209: Internal error while accessing SQLite database: locking protocol'
    near_misses:
      - 'MIOpen(HIP): Info [Handle] stream: 0'

  - id: rocm-architecture-unsupported
    cause: version_mismatch
    patterns:
      - 'hipErrorNoBinaryForGpu'
      - 'HIP error: invalid device function'
      - 'rocBLAS error: Cannot read \S*TensileLibrary'
    details:
      - '\b(?P<arch>gfx[0-9a-f]{3,4})\b'
    title: This ROCm build has no code for this GPU model
    explanation: The framework or a ROCm library was not built for this GPU's architecture[[ ({arch})]].
    fix:
      - Find the architecture with `rocminfo`, and install a build that supports it or rebuild with it in `PYTORCH_ROCM_ARCH`.
      - {when: {not arch: 'gfx9'}, step: 'On a Radeon, `HSA_OVERRIDE_GFX_VERSION` can select a close relative''s code: 10.3.0 for gfx103x, or 11.0.0 for gfx110x.'}
    retry: after_fix
    fix_by: user
    examples:
      - '"hipErrorNoBinaryForGpu: Unable to find code object for all current devices!"'
      - 'RuntimeError: HIP error: invalid device function'
      - 'rocBLAS error: Cannot read /opt/rocm/lib/rocblas/library/TensileLibrary.dat: Illegal seek for GPU arch : gfx1103'
    near_misses:
      - 'PYTORCH_ROCM_ARCH=gfx90a'

  - id: rocm-memory-fault
    cause: user_code
    weight: generic
    patterns:
      - 'Memory access fault by GPU node'
      - 'HSA_STATUS_ERROR_(?:MEMORY_APERTURE_VIOLATION|MEMORY_FAULT|EXCEPTION)'
    title: A GPU kernel accessed invalid memory
    explanation: A kernel on an AMD GPU touched memory that is not its own, usually through an index out of range or a bug in the kernel.
    fix:
      - Run once with `AMD_SERIALIZE_KERNEL=3` to find the operation, and check its indices.
      - If it happens on only one node, ask an administrator to test that node's GPUs.
    examples:
      - 'Memory access fault by GPU node-4 (Agent handle: 0x5581) on address 0x7f00. Reason: Page not present or supervisor privilege.'
      - 'Aborting with error : HSA_STATUS_ERROR_EXCEPTION: An HSAIL operation resulted in a hardware exception.'
    near_misses:
      - 'HSA_FORCE_FINE_GRAIN_PCIE=1'

  - id: rocm-gpu-hang
    cause: gpu_hardware
    patterns:
      - 'HW Exception by GPU node'
      - 'amdgpu: GPU reset begin'
      - 'uncorrectable hardware error'
      - 'amdgpu_job_timedout.*ring \S+ timeout'
    title: An AMD GPU hung
    explanation: The driver reported that a GPU stopped responding or had a hardware error.
    fix:
      - Resume from the last checkpoint on another node.
      - Ask an administrator to check the kernel log and `rocm-smi --showrasinfo` on {node|the node}.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'HW Exception by GPU node-2 (Agent handle: 0x55d1) reason :GPU Hang'
      - 'amdgpu 0000:c1:00.0: amdgpu: GPU reset begin!'
      - 'amdgpu: uncorrectable hardware error(ERREVENT_ATHUB_INTERRUPT) detected!'
      - '[drm:amdgpu_job_timedout] *ERROR* ring gfx timeout, signaled seq=1'
    near_misses:
      - 'amdgpu: SMU is initialized successfully!'

  - id: rocm-miopen-failed
    cause: unknown
    weight: generic
    patterns:
      - 'RuntimeError: miopenStatus(?:InternalError|UnknownError)'
    title: MIOpen failed
    explanation: AMD's MIOpen library failed[[ at {place}]]. On a cluster the usual reason is its kernel cache in the home folder, which breaks when many ranks share it.
    fix:
      - Set `MIOPEN_USER_DB_PATH` and `MIOPEN_CUSTOM_CACHE_DIR` to a folder on each node's local disk, and create it before training starts.
      - If it still fails, run with `MIOPEN_ENABLE_LOGGING=1` to see MIOpen's own reason.
    examples:
      - 'RuntimeError: miopenStatusInternalError'
    near_misses:
      - 'miopenStatusSuccess'

  - id: rocm-visible-devices-clash
    cause: config
    when: {exception: 'Error$', message: 'Please use HIP_VISIBLE_DEVICES instead of ROCR_VISIBLE_DEVICES|t set ROCR_VISIBLE_DEVICES when|HIP_VISIBLE_DEVICES contains more devices than ROCR'}
    title: Two variables both choose the job's GPUs
    explanation: '`ROCR_VISIBLE_DEVICES` is set, and {library|a library} refuses it beside its own choice of GPUs. Slurm can set it for every GPU job, even on NVIDIA nodes.'
    fix:
      - Run `unset ROCR_VISIBLE_DEVICES` inside the job step, before Ray or Python starts; `srun` sets it again for each step.
      - On AMD GPUs, first copy its value to `HIP_VISIBLE_DEVICES`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Please use HIP_VISIBLE_DEVICES instead of ROCR_VISIBLE_DEVICES'
      - "ValueError: Please don't set ROCR_VISIBLE_DEVICES when HIP/CUDA_VISIBLE_DEVICES is set."
    near_misses:
      - 'ROCR_VISIBLE_DEVICES=0,1'
