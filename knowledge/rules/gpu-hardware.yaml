version: 1
rules:
  - id: gpu-fell-off-bus
    cause: gpu_hardware
    weight: decisive
    patterns:
      - 'NVRM: Xid \([^)]*\): 79\b'
      - 'has fallen off the bus'
      - 'GPU is lost'
      - 'Unable to determine the device handle for GPU'
      - 'NVMLError_GpuIsLost'
      - 'GPU requires reset'
    details:
      - '(?P<address>[0-9A-Fa-f]{4,8}:[0-9A-Fa-f]{2}:00)\b'
    title: A GPU dropped off the bus
    explanation: The driver lost contact with a GPU[[ (PCI address {address})]]. This is a fault of the node, not of the job.
    fix:
      - Resume from the last checkpoint on another node.
      - &repair-bus Ask an administrator to drain {node|the node}, reboot it, and check the GPU's power and seating.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'NVRM: Xid (PCI:0000:3b:00): 79, pid=1201, GPU has fallen off the bus.'
      - 'NVRM: GPU 0000:3b:00.0: GPU has fallen off the bus.'
      - 'Unable to determine the device handle for GPU 0000:3B:00.0: GPU is lost.  Reboot the system to recover this GPU'
      - 'Unable to determine the device handle for GPU0000:81:00.0: Unknown Error'
      - 'pynvml.NVMLError_GpuIsLost'
      - 'nvmlDeviceGetHandleByIndex: GPU requires reset'
    near_misses:
      - 'GPU 0: NVIDIA A100 (Bus-Id 0000:3b:00.0)'

  - id: gpu-ecc-error
    cause: gpu_hardware
    weight: decisive
    patterns:
      - 'uncorrectable ECC error'
      - 'CUDA_ERROR_ECC_UNCORRECTABLE'
      - 'cudaErrorECCUncorrectable'
      - 'NVRM: Xid \([^)]*\): (?:48|64|94|95|140)\b'
    unless:
      - '(?i)\b(?:no|0) uncorrectable|ECC errors?\s*[:=]\s*0\b'
    details:
      - 'Xid \([^)]*\): (?P<xid>\d+)'
    title: A GPU has a memory fault
    explanation: A GPU reported a memory error that it could not correct[[ (Xid {xid}[[, {xid_meaning}]])]]. The job did not cause it.
    fix:
      - Resume from the last checkpoint on another node.
      - &repair-memory Ask an administrator to check `nvidia-smi -q -d ECC,ROW_REMAPPER` on {node|the node} and reset the GPU, or replace it if the error returns.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'RuntimeError: CUDA error: uncorrectable ECC error encountered'
      - 'failed to synchronize: CUDA_ERROR_ECC_UNCORRECTABLE'
      - 'CUDARuntimeError: cudaErrorECCUncorrectable'
      - 'NVRM: Xid (PCI:0000:07:00): 48, pid=311, An uncorrectable double bit error (DBE) has been detected on GPU'
    near_misses:
      - '| GPU  Name  Persistence-M | Bus-Id  Disp.A | Volatile Uncorr. ECC |'
      - 'health check: no uncorrectable ECC errors'

  - id: gpu-nvlink-error
    cause: gpu_hardware
    weight: decisive
    patterns:
      - 'uncorrectable NVLink error'
      - 'CUDA_ERROR_NVLINK_UNCORRECTABLE'
      - 'Invalid access of peer GPU memory over nvlink'
      - 'NVRM: Xid \([^)]*\): (?:74|14[4-9]|150|155)\b'
      - 'SXid \(PCI:\S+\): \d+, Fatal'
    title: An NVLink connection failed
    explanation: The link between two GPUs, or the GPU at its far end, reported a fatal error.
    fix:
      - Resume from the last checkpoint on another node.
      - &repair-link Ask an administrator to check `nvidia-smi nvlink -e` and the kernel log on {node|the node}.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'RuntimeError: CUDA error: uncorrectable NVLink error detected during the execution'
      - 'XlaRuntimeError: INTERNAL: CUDA_ERROR_NVLINK_UNCORRECTABLE'
      - 'RuntimeError: CUDA error: Invalid access of peer GPU memory over nvlink or a hardware error'
      - 'NVRM: Xid (PCI:0000:07:00): 74, pid=0, NVLink: fatal error detected on link 3'
      - 'nvidia-nvswitch2: SXid (PCI:0000:c5:00.0): 20034, Fatal, Link 30 LTSSM Fault Up'
    near_misses:
      - 'NCCL INFO NVLS multicast support is available on dev 0'

  - id: gpu-firmware-fault
    cause: gpu_hardware
    weight: decisive
    patterns:
      - 'NVRM: Xid \([^)]*\): (?:32|38|61|62|119|120|143)\b'
      - 'RmInitAdapter failed'
    details:
      - 'Xid \([^)]*\): (?P<xid>\d+)'
    title: A GPU stopped responding
    explanation: The driver reported a fault in a GPU or its firmware[[ (Xid {xid}[[, {xid_meaning}]])]].
    fix:
      - Run the job again on another node.
      - &repair-gpu Ask an administrator to collect `nvidia-bug-report.sh` on {node|the node} and reset the GPU.
      - {when: {xid: '^(?:119|120)$'}, step: 'If it returns, the administrator can upgrade the driver, or turn the GSP firmware off with `NVreg_EnableGpuFirmware=0` (proprietary driver only).'}
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'NVRM: Xid (PCI:0000:18:00): 119, pid=4121, name=python, Timeout after 6s of waiting for RPC response from GPU0 GSP!'
      - 'NVRM: GPU 0000:18:00.0: RmInitAdapter failed! (0x62:0x40:1941)'
    near_misses:
      - 'NVRM: loading NVIDIA UNIX x86_64 Kernel Module  535.104.05'

  - id: gpu-xid-application
    cause: user_code
    role: symptom
    patterns:
      - 'NVRM: Xid \([^)]*\): (?:13|31|43)\b'
    details:
      - 'Xid \([^)]*\): (?P<xid>\d+)'
    title: A GPU kernel faulted
    explanation: The driver stopped a kernel[[ (Xid {xid}[[, {xid_meaning}]])]]. This code usually means a bad memory access by the program, and only rarely a bad GPU.
    fix:
      - Run once with `CUDA_LAUNCH_BLOCKING=1` or under `compute-sanitizer` to find the kernel.
      - If it happens on only one GPU, ask an administrator to test that GPU.
    examples:
      - 'NVRM: Xid (PCI:0000:3b:00): 31, pid=881, name=python, Ch 00000008, intr 00000000. MMU Fault: ENGINE GRAPHICS'
    near_misses:
      - 'NVRM: Xid (PCI:0000:3b:00): 79, pid=1, GPU has fallen off the bus.'

  - id: gpu-memory-wear
    cause: gpu_hardware
    role: warning
    patterns:
      - 'NVRM: Xid \([^)]*\): 92\b'
      - 'infoROM is corrupted'
    title: A GPU is correcting memory errors
    explanation: A GPU recorded a fault that does not stop the job, but may come before one that does.
    fix:
      - Ask an administrator to run `dcgmi diag` on {node|the node} once it is idle.
    fix_by: admin
    examples:
      - 'NVRM: Xid (PCI:0000:3b:00): 92, pid=0, High single-bit ECC error rate'
      - 'WARNING: infoROM is corrupted at gpu 0000:3B:00.0'
    near_misses:
      - 'Remapped Rows Pending : No'

  - id: gpu-needs-reset
    cause: gpu_hardware
    role: symptom
    patterns:
      - 'NVRM: Xid \([^)]*\): 63\b'
      - 'Remapping Failure Occurred +: Yes'
      - 'Pending Page Blacklist +: Yes'
    title: A GPU has faulty memory and needs a reset
    explanation: The driver found a bad row or page of GPU memory. It is taken out of use only when the GPU is reset.
    fix:
      - Run the job on another node.
      - Ask an administrator to reset the GPU on {node|the node}, and to check `nvidia-smi -q -d ROW_REMAPPER`.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'NVRM: Xid (PCI:0000:3b:00): 63, pid=0, Row Remapper: New row marked for remapping, reset gpu to activate.'
      - 'Remapping Failure Occurred : Yes'
      - 'Pending Page Blacklist : Yes'
    near_misses:
      - 'Remapping Failure Occurred : No'

  - id: gpu-unhealthy
    cause: gpu_hardware
    weight: decisive
    patterns:
      - 'cannot allocate unhealthy devices'
      - 'device marked unhealthy'
      - 'GPU-[0-9a-f-]+ is unhealthy'
    title: A GPU is reported as unhealthy
    explanation: A health check on the node has marked one of its GPUs as faulty. The job did not cause it.
    fix:
      - Run the job on another node.
      - Ask an administrator to look for Xid errors on {node|the node}.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'Allocate failed due to cannot allocate unhealthy devices nvidia.com/gpu, which is unexpected'
      - '''nvidia.com/gpu'' device marked unhealthy: GPU-1f2e'
      - 'GPU-1f2e is unhealthy'
    near_misses:
      - 'GPU-1f2e is healthy'

  - id: gpu-xid-other
    cause: gpu_hardware
    weight: generic
    patterns:
      - 'NVRM: Xid \('
      - 'XidCriticalError: Xid='
    unless:
      - '\): (?:13|31|43|45|63|92),'
      - 'Xid=(?:13|31|43|45|63|92)\b'
    details:
      - 'Xid(?: \([^)]*\): |=)(?P<xid>\d+)'
    title: The GPU driver reported a fault
    explanation: The NVIDIA driver logged an error[[, Xid {xid}[[ ({xid_meaning})]],]] for one of the node's GPUs.
    fix:
      - Run the job again on another node.
      - Ask an administrator to look up the Xid code and run `dcgmi diag -r 3` on {node|the node}.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'NVRM: Xid (PCI:0000:3b:00): 109, pid=41, Ch 00000010, errorString CTX SWITCH TIMEOUT'
      - 'XidCriticalError: Xid=79 on Device=GPU-1f2e; marking device as unhealthy.'
    near_misses:
      - 'Checking dmesg for Xid messages: none'

  - id: gpu-fabric-not-ready
    cause: gpu_unavailable
    patterns:
      - 'system not yet initialized'
      - 'CUDA_ERROR_SYSTEM_NOT_READY'
      - 'cudaErrorSystemNotReady'
    title: The node's GPU fabric is not ready
    explanation: CUDA cannot start on this NVSwitch node (error 802), because NVIDIA's Fabric Manager is not running or has not finished starting.
    fix:
      - Run the job on another node.
      - Ask an administrator to install or restart `nvidia-fabricmanager` on {node|the node}. Its version must equal the driver's exactly, which a driver upgrade often breaks.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized'
      - 'failed call to cuInit: CUDA_ERROR_SYSTEM_NOT_READY'
      - 'CUDARuntimeError: cudaErrorSystemNotReady'
    near_misses:
      - 'Started NVIDIA fabric manager service.'

  - id: cuda-launch-failure
    cause: gpu_hardware
    weight: generic
    patterns:
      - 'unspecified launch failure'
      - 'CUDA_ERROR_LAUNCH_FAILED'
      - 'the launch timed out and was terminated'
      - 'CUDA error: unknown error'
    title: A GPU failed while running a kernel
    explanation: A GPU aborted its work without saying why. In code that ran well before, this is most often a faulty GPU or driver, but a bug in a kernel looks the same.
    fix:
      - Resume on another node, and ask an administrator to look for Xid lines in `dmesg` on {node|this one}.
      - If it fails at the same step on other nodes, run with `CUDA_LAUNCH_BLOCKING=1` to find the kernel.
    action: avoid_node
    situations:
      - when: {line: 'launch timed out'}
        title: A watchdog stopped a long GPU kernel
        explanation: The driver ended a kernel that ran for several seconds. It does so on a GPU that also drives a display; elsewhere the GPU has probably hung.
        fix:
          - If `nvidia-smi` shows a display or Xorg on this GPU, use another GPU, stop the desktop, or lower the batch size so that kernels are shorter.
          - Otherwise resume on another node, and ask an administrator to look for Xid lines in `dmesg` on {node|this one}.
        example: 'RuntimeError: CUDA error: the launch timed out and was terminated'
    examples:
      - 'RuntimeError: CUDA error: unspecified launch failure'
      - 'Error polling for event status: failed to query event: CUDA_ERROR_LAUNCH_FAILED'
      - 'RuntimeError: CUDA error: the launch timed out and was terminated'
      - 'RuntimeError: CUDA error: unknown error'
    near_misses:
      - 'Launching 8 workers'

  # The engine gives this rule its values from a node's monitoring, by the clues in nodes.yaml.
  - id: node-reported-gpu-fault
    cause: gpu_hardware
    facts: {node_fault: gpu}
    title: A GPU failed
    explanation: '{reported_by|The cluster} recorded {fault_meaning|a fault} on [[GPU {faulty_gpu} of ]]{node|a node}[[ at {reported_at}, {reported_when}]].'
    situations:
      - when: {xid: '.'}
        explanation: '{reported_by|The cluster} recorded Xid {xid}[[ ({xid_meaning})]] on [[GPU {faulty_gpu} of ]]{node|a node}[[ at {reported_at}, {reported_when}]].'
        example: {facts: {node_fault: gpu, xid: 79}}
    fix:
      - Retry without {node|that node}, from the last checkpoint.
      - {when: {gpu_part: bus}, step: *repair-bus}
      - {when: {gpu_part: memory}, step: *repair-memory}
      - {when: {gpu_part: link}, step: *repair-link}
      - {when: {not gpu_part: '.'}, step: *repair-gpu}
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - facts: {node_fault: gpu, fault_meaning: the loss of a GPU}
    near_misses:
      - 'node_fault: gpu'

clues:
  # The Xids that a job cannot cause and does not survive, and the part that each one is about.
  # nodes.yaml has the same numbers, to pick one out of several.
  - {when: {xid: '= 79'}, set: {xid_is_hardware: 'yes', gpu_part: bus}}
  - {when: {xid: '^(?:48|64|94|95|140)$'}, set: {xid_is_hardware: 'yes', gpu_part: memory}}
  - {when: {xid: '^(?:74|14[4-9]|150|155)$'}, set: {xid_is_hardware: 'yes', gpu_part: link}}
  - {when: {xid: '^(?:46|61|62|109|119|120|143)$'}, set: {xid_is_hardware: 'yes'}}

  # What NVIDIA's Xid codes mean.
  - {when: {xid: '= 8'}, set: {xid_meaning: 'a kernel that ran too long'}}
  - {when: {xid: '= 13'}, set: {xid_meaning: 'an exception in a kernel'}}
  - {when: {xid: '= 31'}, set: {xid_meaning: 'a GPU page fault'}}
  - {when: {xid: '= 32'}, set: {xid_meaning: 'a corrupt command stream, often from a PCIe fault'}}
  - {when: {xid: '= 43'}, set: {xid_meaning: 'a channel stopped after a fault in the program'}}
  - {when: {xid: '= 46'}, set: {xid_meaning: 'the GPU stopped processing'}}
  - {when: {xid: '= 48'}, set: {xid_meaning: 'a double-bit error'}}
  - {when: {xid: '^(?:61|62)$'}, set: {xid_meaning: 'a halt of an internal controller'}}
  - {when: {xid: '= 64'}, set: {xid_meaning: 'a failure to retire the bad memory'}}
  - {when: {xid: '^(?:74|14[4-9]|150|155)$'}, set: {xid_meaning: 'an NVLink error'}}
  - {when: {xid: '= 79'}, set: {xid_meaning: 'the GPU fell off the bus'}}
  - {when: {xid: '= 94'}, set: {xid_meaning: 'an ECC error that was contained to one process'}}
  - {when: {xid: '= 95'}, set: {xid_meaning: 'an ECC error that was not contained, so the GPU needs a reset'}}
  - {when: {xid: '= 109'}, set: {xid_meaning: 'a context switch timed out'}}
  - {when: {xid: '= 119'}, set: {xid_meaning: 'its GSP firmware timed out'}}
  - {when: {xid: '= 120'}, set: {xid_meaning: 'its GSP firmware crashed'}}
  - {when: {xid: '= 140'}, set: {xid_meaning: 'an ECC error from which it could not recover'}}
  - {when: {xid: '= 143'}, set: {xid_meaning: 'the GPU failed to start'}}
  - {when: {xid: '= 154'}, set: {xid_meaning: 'the GPU needs a reset or the node a reboot'}}
