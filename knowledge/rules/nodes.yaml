# What a node's monitoring can report. The engine gives each report as `node_report`, and the first
# clue that sets `node_fault` decides: `gpu`, `node`, `removal` or `none` (see docs/nodes.md).
# The rule for a GPU's fault is in gpu-hardware.yaml, beside the Xids.
version: 1
rules:
  - id: node-reported-failure
    cause: node_failure
    facts: {node_fault: node}
    title: A node failed
    explanation: '{reported_by|The cluster} recorded that {node|a node} {fault_meaning|failed}[[ at {reported_at}, {reported_when}]].'
    fix:
      - Retry without {node|that node}, from the last checkpoint.
      - Ask an administrator to look at the kernel log of {node|that node}[[ around {reported_at}]].
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - facts: {node_fault: node}
    near_misses:
      - 'node_fault: node'

clues:
  # A condition that has cleared. EKS's are well when they are true, and all others when false.
  - {when: {node_report: '^(?:\w*Ready=True|\w*(?:Watch|Error|FallenOff|Deadlock|Filesystem|Shutdown|Fatal)=(?:False|Unknown))\b'}, set: {node_fault: none}}
  - {when: {node_report: '^event \w+IsHealthy\b'}, set: {node_fault: none}}
  # Slurm writes these after a job, and the job may have caused them.
  - {when: {node_report: '^drained: (?:Kill task failed|batch job complete failure)'}, set: {node_fault: none}}
  # An autoscaler removes a node soon after its job has ended, and it then looks as if it had failed.
  - {when: {node_report: '^event (?:ScaleDown|DisruptionTerminating)\b'}, set: {node_fault: removal}}

  # Of several Xids, one of the hardware decides: 48 usually comes with 63, and 79 with 45.
  - {when: {node_report: '(?i)(?:^(?:event )?SysLogsXIDError.*?ErrorCode:|^XidCriticalError=True [^ ]*?"|\bXids?(?: \([^)]*\))?[ :=_-]{0,2}(?:\d{1,3}(?:, ?|/| and ))*)(?P<xid>46|48|61|62|64|74|79|94|95|109|119|120|140|14[3-9]|150|155)\b'}}
  # An Xid decides by its number, whoever reports it. An NVSwitch's SXids have other numbers.
  - {when: {node_report: '^(?:event )?SysLogsXIDError.*?ErrorCode:(?P<xid>\d{1,3})\b'}}
  - {when: {node_report: '^XidCriticalError=True.*"(?P<xid>\d{1,3})":true\}'}}
  - {when: {node_report: '(?i)(?:\b|Nvidia)Xid(?: \([^)]*\))?[ :=_-]{0,2}(?:errors? )?(?P<xid>\d{1,3})(?:$|\D)'}}
  - {when: {node_report: '.', xid_is_hardware: 'yes'}, set: {node_fault: gpu}}
  - {when: {node_report: '.', xid: '.'}, set: {node_fault: none}}

  # DCGM's other signs.
  - {when: {node_report: '^DCGM_FI_DEV_ROW_REMAP_FAILURE'}, set: {node_fault: gpu, fault_meaning: a failure to retire bad memory, gpu_part: memory}}
  - {when: {node_report: '^DCGM_FI_DEV_UNCORRECTABLE_REMAPPED_ROWS'}, set: {node_fault: gpu, fault_meaning: a memory error that could not be corrected, gpu_part: memory}}

  # Kubernetes: NVSentinel, and EKS. `DCGMError` means only that DCGM could not be reached.
  - {when: {node_report: '^(?:GpuMemWatch=True|AcceleratedHardwareReady=False NvidiaDoubleBitError)'}, set: {node_fault: gpu, fault_meaning: a GPU memory fault, gpu_part: memory}}
  - {when: {node_report: '^(?:GpuNvlinkWatch=True|SysLogsSXIDError=True|AcceleratedHardwareReady=False NvidiaNVLinkError)'}, set: {node_fault: gpu, fault_meaning: an NVLink fault, gpu_part: link}}
  - {when: {node_report: '^(?:SysLogsGPUFallenOff=True|AcceleratedHardwareReady=False NvidiaDeviceCountMismatch)'}, set: {node_fault: gpu, fault_meaning: the loss of a GPU, gpu_part: bus}}
  - {when: {node_report: '^(?:AcceleratedHardwareReady=False DCGM|GpuDcgm)'}, set: {node_fault: none}}
  - {when: {node_report: '^(?:(?:Gpu\w+Watch|SysLogsXIDError|XidCriticalError)=True|AcceleratedHardwareReady=False)'}, set: {node_fault: gpu, fault_meaning: a failed GPU health check}}

  # Kubernetes itself, node-problem-detector and EKS, and Slurm's own reasons.
  - {when: {node_report: '^(?:Ready=Unknown|drained: Not responding)'}, set: {node_fault: node, fault_meaning: stopped responding}}
  - {when: {node_report: '^(?:Ready=False|event NodeNotReady)\b'}, set: {node_fault: node, fault_meaning: stopped being ready}}
  - {when: {node_report: '^(?:event Rebooted\b|drained: Node unexpectedly rebooted)'}, set: {node_fault: node, fault_meaning: had rebooted}}
  - {when: {node_report: '^(?:KernelDeadlock=True|KernelReady=False)'}, set: {node_fault: node, fault_meaning: had a fault in its kernel}}
  - {when: {node_report: '^(?:(?:ReadonlyFilesystem|XfsShutdown)=True|StorageReady=False)'}, set: {node_fault: node, fault_meaning: had a fault in its storage}}
  - {when: {node_report: '^NetworkingReady=False'}, set: {node_fault: node, fault_meaning: had a fault in its network}}
  - {when: {node_report: '^CperHardwareErrorFatal=True'}, set: {node_fault: node, fault_meaning: had a fatal hardware error}}

  # What Slurm, a health check or an administrator writes when a GPU is at fault.
  - {when: {node_report: '(?i)^drained: .*(?:gres/gpu\S* count (?:reported lower|too low)|f[ae]ll(?:en)? off (?:the )?bus|GPU (?:is )?(?:lost|missing)|missing GPU)'}, set: {node_fault: gpu, fault_meaning: the loss of a GPU, gpu_part: bus}}
  - {when: {node_report: '(?i)^drained: .*(?:GPU.*\bECC (?:error|fail)|\bECC (?:error|fail).*GPU|row.?remap\w* fail)'}, set: {node_fault: gpu, fault_meaning: a GPU memory fault, gpu_part: memory}}
  - {when: {node_report: '(?i)^drained: .*NVLink (?:error|fail|down)'}, set: {node_fault: gpu, fault_meaning: an NVLink fault, gpu_part: link}}
  - {when: {node_report: '(?i)^drained: .*\b(?:ECC (?:error|fail)|uncorrectable)'}, set: {node_fault: node, fault_meaning: had memory errors}}
