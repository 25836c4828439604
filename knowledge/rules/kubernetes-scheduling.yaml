# Why a pod waits: the scheduler, quotas, volumes, Kueue and Volcano.
version: 1
rules:
  - id: k8s-too-big
    cause: capacity
    weight: decisive
    patterns: &short
      - '\d Insufficient (?P<resource>[\w./-]*\w)'
      - 'resource fit failed'
      - 'tasks in gang unschedulable'
    facts: {fits_a_node: 'no'}
    title: No node is big enough for this job
    explanation: One pod asks for more {resource|resources} than any node has[[ (the largest has {largest_node})]]. It will not start, unless an autoscaler can add a bigger node.
    fix:
      - Lower each pod's request to fit one node, and spread the work over more pods.
    retry: after_fix
    fix_by: user
    advice:
      nemo:
        fix: &nemo-gpu-fix
          - Ask the administrator to fit `num_gpus` to one node and raise `num_nodes` instead, under `customizerConfig.models.<model>.training_options`.
          - If the cluster is too small even so, disable that option. Fewer GPUs in total can cause CUDA out-of-memory errors.
          - If other workloads hold the GPUs, taint some nodes for Customizer and set `customizerConfig.training.tolerations`.
        fix_by: admin
    examples:
      - {log: 'Warning FailedScheduling pod/x: 0/1 nodes are available: 1 Insufficient nvidia.com/gpu.', facts: {fits_a_node: 'no', largest_node: 4 GPUs, reason: Unschedulable}, state: pending}
      - {log: 'all nodes are unavailable: 4 node(s) resource fit failed.', facts: {fits_a_node: 'no'}, state: pending}
      - {log: '4/4 tasks in gang unschedulable: pod group is not ready', facts: {fits_a_node: 'no'}, state: pending}
    near_misses:
      - {log: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.', facts: {fits_a_node: 'yes'}, state: pending}

  - id: k8s-nodes-busy
    cause: queued
    weight: decisive
    patterns: *short
    facts: {fits_a_node: 'yes'}
    title: Waiting for a node to free up
    explanation: The request fits this cluster's nodes, but none has enough free {resource|resources} now. The job starts by itself when others finish.
    fix: ['Wait, or ask for less to start sooner.']
    retry: helps
    examples:
      - {log: '0/4 nodes are available: 4 Insufficient nvidia.com/gpu. preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.', facts: {fits_a_node: 'yes'}, state: pending}
      - {log: 'all nodes are unavailable: 4 node(s) resource fit failed.', facts: {fits_a_node: 'yes'}, state: pending}
      - {log: '4/4 tasks in gang unschedulable: pod group is not ready', facts: {fits_a_node: 'yes'}, state: pending}
    near_misses:
      - {log: '0/1 nodes are available: 1 Insufficient cpu.', facts: {fits_a_node: 'no'}, state: pending}

  - id: k8s-insufficient-everywhere
    cause: capacity
    patterns: ['\d Insufficient (?P<resource>[\w./-]*\w).*Preemption is not helpful']
    unless: ['No preemption victims found', 'preemption: .*Insufficient']
    title: No node can meet this request
    explanation: No node that the pod may use has enough {resource}, even with its other pods gone. It will not start, unless an autoscaler can add a suitable node.
    fix:
      - Compare the pod's request with Allocatable in `kubectl describe nodes`, and lower it to fit one node.
      - If GPU nodes show no GPUs there, ask an administrator to check the device plugin.
    retry: after_fix
    advice:
      nemo: {fix: *nemo-gpu-fix, fix_by: admin}
    examples:
      - 'Warning FailedScheduling pod/x: 0/1 nodes are available: 1 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
    near_misses:
      - '0/5 nodes are available: 4 Insufficient nvidia.com/gpu, 1 node(s) had untolerated taint {a: b}. preemption: 0/5 nodes are available: 1 Preemption is not helpful for scheduling, 4 No preemption victims found for incoming pod.'

  - id: k8s-insufficient-now
    cause: queued
    patterns:
      - '\d Insufficient (?P<resource>[\w./-]*\w).*No preemption victims found'
      - 'preemption: .*\d Insufficient (?P<resource>[\w./-]*\w)'
      - '\d Too many pods'
    title: Waiting for a node to free up
    explanation: No suitable node has enough free {resource|room} now. The job starts when others finish, provided that its request fits one node.
    fix:
      - Wait, or ask for less to start sooner.
      - If the nodes are idle, the request is too big. Compare it with Allocatable in `kubectl describe nodes`.
    retry: helps
    examples:
      - '0/5 nodes are available: 1 node(s) had untolerated taint {a: b}, 4 Insufficient nvidia.com/gpu. preemption: 0/5 nodes are available: 1 Preemption is not helpful for scheduling, 4 No preemption victims found for incoming pod.'
      - '0/2 nodes are available: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 Insufficient cpu.'
      - '0/2 nodes are available: 2 Too many pods.'
    near_misses: ['0/1 nodes are available: 1 Insufficient cpu. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.']

  - id: k8s-insufficient
    cause: capacity
    weight: generic
    patterns:
      - '(available|unavailable|:|,) \d+ Insufficient (?P<resource>[\w./-]*\w)'
      - 'resource fit failed'
      - 'tasks in gang unschedulable'
    title: No node has room for this job
    explanation: No node has enough free {resource|GPUs, CPU or memory} for the pod. Either the request is bigger than any node and it will never start, or the nodes are only busy. The message does not say which.
    fix:
      - Compare the pod's request with Allocatable in `kubectl describe nodes`. If it fits, wait.
      - If it does not, ask for less for each pod and use more pods.
    advice:
      nemo: {fix: *nemo-gpu-fix, fix_by: admin}
    examples:
      - 'Warning  FailedScheduling  37s  volcano  all nodes are unavailable: 16 node(s) resource fit failed.'
      - 'Warning  FailedScheduling  1m  default-scheduler  0/3 nodes are available: 3 Insufficient nvidia.com/gpu.'
      - '4/4 tasks in gang unschedulable: pod group is not ready, 4 Pending, 4 minAvailable'
    near_misses: ['Normal Scheduled pod/x: Successfully assigned ml/x to n1']

  - id: k8s-no-matching-node
    cause: capacity
    patterns:
      - 'node\(s\) didn''t match (Pod''s )?node (affinity|selector)'
      - 'node\(s\) had (untolerated )?taint'
      - 'node\(s\) didn''t match pod (anti-)?affinity'
      - 'flavor \S+ doesn''t match node affinity'
    unless:
      - 'Insufficient'
      - 'Too many pods'
      - 'volume node affinity'
      - 'PersistentVolumeClaims'
      - 'node\.kubernetes\.io/(not-ready|unreachable|disk-pressure)'
      - 'were unschedulable'
      - 'unused quota'
    title: No node matches the pod's placement rules
    explanation: Every node is ruled out by the pod's node selector or affinity, or has a taint that the pod does not tolerate. It will not start, unless an autoscaler adds a matching node.
    fix:
      - Check `nodeSelector` and `affinity` against `kubectl get nodes --show-labels`.
      - If the job is meant for tainted nodes, add the matching toleration.
    retry: after_fix
    fix_by: user
    examples:
      - "0/6 nodes are available: 6 node(s) didn't match Pod's node affinity/selector."
      - '0/2 nodes are available: 2 node(s) had untolerated taint {nvidia.com/gpu: present}.'
      - "0/2 nodes are available: 2 node(s) didn't match pod anti-affinity rules."
      - 'couldn''t assign flavors to pod set main: flavor spot doesn''t match node affinity'
    near_misses: ['0/5 nodes are available: 1 node(s) had untolerated taint {a: b}, 4 Insufficient cpu.']

  - id: k8s-no-room
    cause: capacity
    role: symptom
    weight: generic
    patterns:
      - 'no nodes available to schedule pods'
      - 'pod didn''t trigger scale-up'
      - 'didn''t have free ports for the requested pod ports'
      - 'Node didn''t have enough resource: '
    title: The cluster has no node that can take the pod
    explanation: No node is free for this pod, and none is being added.
    fix:
      - Check `kubectl get nodes` and the limits of the autoscaler, or ask for less.
    examples:
      - 'Warning  FailedScheduling  default-scheduler  no nodes available to schedule pods'
      - 'Normal  NotTriggerScaleUp  cluster-autoscaler  pod didn''t trigger scale-up: 1 max node group size reached'
      - '0/2 nodes are available: 2 node(s) didn''t have free ports for the requested pod ports.'
      - 'Warning  OutOfcpu  kubelet  Node didn''t have enough resource: cpu, requested: 4000'
    near_misses:
      - 'Normal  Scheduled  Successfully assigned ml/a to n1'

  - id: k8s-nodes-out-of-service
    cause: node_failure
    patterns:
      - 'node\(s\) had (untolerated )?taint \{node\.kubernetes\.io/(not-ready|unreachable|disk-pressure)'
      - 'node\(s\) were (unschedulable|not ready)'
    unless: ['Insufficient', 'Too many pods', 'volume node affinity']
    title: The nodes for this job are out of service
    explanation: The nodes that could take the pod are cordoned or unhealthy. It starts when one returns.
    fix: ['Ask an administrator about the nodes that `kubectl get nodes` shows as NotReady or SchedulingDisabled.']
    retry: helps
    fix_by: admin
    examples:
      - '0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }.'
      - '0/2 nodes are available: 2 node(s) were unschedulable.'
    near_misses: ['node.kubernetes.io/unreachable:NoExecute op=Exists for 300s']

  - id: k8s-pvc-unbound
    cause: volume
    patterns:
      - 'pod has unbound (immediate )?PersistentVolumeClaims'
      - 'storageclass\.storage\.k8s\.io \S+ not found'
      - 'no persistent volumes available for this claim'
      - 'failed to provision volume with StorageClass'
      - 'didn''t find available persistent volumes to bind'
    details: ['storageclass\.storage\.k8s\.io \\?"(?P<missing_class>[^"\\]+)\\?" not found']
    title: The job's volume claim is not bound
    explanation: The pod cannot be placed until its PersistentVolumeClaim gets a volume.[[ The storage class `{missing_class}` does not exist.]]
    fix:
      - Run `kubectl describe pvc`, and check the claim's storage class, size and access mode.
      - If the namespace's storage quota is used up, remove finished jobs that still hold claims, after saving their data.
    retry: after_fix
    fix_by: admin
    action: cleanup
    advice:
      nemo:
        fix:
          - Check the namespace's quota on the number and size of claims, with `kubectl describe resourcequota`.
          - Free claims that stopped jobs still hold. `kubectl get nemotrainingjob` lists them; deleting one erases its workspace.
          - Or lower the Helm value `customizerConfig.training.pvc.size` to fit the quota.
    examples:
      - 'Warning FailedScheduling pod/x: 0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found'
      - 'Warning ProvisioningFailed persistentvolumeclaim/data: storageclass.storage.k8s.io "fast-nfs" not found'
      - 'no persistent volumes available for this claim and no storage class is set'
      - 'failed to provision volume with StorageClass "gp3": rpc error: code = Internal'
      - "0/3 nodes are available: 3 node(s) didn't find available persistent volumes to bind."
    near_misses: ['Normal WaitForFirstConsumer persistentvolumeclaim/data: waiting for first consumer to be created before binding']

  - id: k8s-volume-elsewhere
    cause: volume
    patterns:
      - 'Multi-Attach error for volume'
      - 'had volume node affinity conflict'
      - 'didn''t match PersistentVolume''s node affinity'
      - 'node\(s\) exceed max volume count'
    unless: ['Insufficient']
    title: The volume is tied to another node or zone
    explanation: The job's volume can be attached in only one place, and the pod cannot run there.
    fix:
      - Use a ReadWriteMany volume if pods on several nodes need it.
      - Otherwise wait for the pod that holds it to end, or run in the volume's zone.
    examples:
      - 'Warning FailedAttachVolume pod/x: Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) y'
      - '0/3 nodes are available: 3 node(s) had volume node affinity conflict.'
      - "0/3 nodes are available: 3 node(s) didn't match PersistentVolume's node affinity."
      - '0/3 nodes are available: 3 node(s) exceed max volume count.'
    near_misses: ['AttachVolume.Attach succeeded for volume "pvc-1"']

  - id: k8s-mount-failed
    cause: volume
    patterns:
      - 'MountVolume\.\w+ failed for volume'
      - 'AttachVolume\.Attach failed for volume'
      - 'Unable to (attach or )?mount volumes'
    unless: ['(secret|configmap)s? \S+ not found', 'references non-existent', 'failed to sync \w+ cache', 'not registered']
    details: ['for volume \\?"(?P<volume>[^"\\]+)']
    title: A volume could not be mounted
    explanation: The node could not attach or mount {volume|one of the pod's volumes}, so the container has not started.
    fix:
      - Check the volume's server, path and credentials against the error in `kubectl describe pod`.
      - If they are right, ask an administrator to check the storage driver on {node|the node}.
    fix_by: admin
    examples:
      - 'MountVolume.SetUp failed for volume "data" : mount failed: exit status 32'
      - 'AttachVolume.Attach failed for volume "pvc-1" : timed out waiting for external-attacher'
      - 'Unable to attach or mount volumes: unmounted volumes=[data]: timed out waiting for the condition'
    near_misses: ['MountVolume.SetUp failed for volume "c" : configmap "c" not found']

  - id: k8s-over-whole-quota
    cause: quota
    weight: decisive
    patterns: ['exceeded quota: (?P<quota>[\w.-]+)']
    facts: {over_whole_quota: 'yes'}
    details: &quota-details ['requested: (?P<requested>\S+), used: (?P<used>\S+), limited: (?P<limited>\S*\w)']
    title: The job asks for more than the whole quota
    explanation: The request alone is over the namespace's quota `{quota}`, so waiting will not help.[[ It asks for {requested}, and the limit is {limited}.]]
    fix: ['Lower the request, or ask an administrator to raise the quota.']
    retry: after_fix
    examples:
      - {log: 'Warning FailedCreate job/x: Error creating: pods "x-8" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=0, limited: requests.nvidia.com/gpu=1', facts: {over_whole_quota: 'yes'}, state: pending}
    near_misses: ['pods "x" is forbidden: exceeded quota: gpus, requested: pods=1, used: pods=9, limited: pods=9']

  - id: k8s-quota
    cause: quota
    patterns: ['exceeded quota: (?P<quota>[\w.-]+)']
    details: *quota-details
    title: The namespace's quota has no room
    explanation: The quota `{quota}` does not leave room for this job.[[ It asks for {requested}, with {used} in use and a limit of {limited}.]]
    fix:
      - If the request is within the limit, wait for other jobs in the namespace, or remove ones that are no longer needed.
      - Otherwise lower the request, or ask an administrator to raise the quota.
    action: cleanup
    examples: ['Error creating: pods "x" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=6, limited: requests.nvidia.com/gpu=8']
    near_misses: ['resourcequota/gpus created']

  - id: k8s-limit-exceeded
    cause: quota
    patterns:
      - 'maximum \S+ usage per (Container|Pod|PersistentVolumeClaim) is'
      - 'request > maximum capacity'
      - 'insufficient quota for \S+ in flavor'
    details:
      - 'maximum (?P<resource>\S+) usage per \w+ is (?P<most>[\w.]+), but (?:limit|request) is (?P<asked>[\w.]*\w)'
      - 'insufficient quota for (?P<resource>\S+) in flavor.*maximum capacity \((?P<asked>\w+) > (?P<most>\w+)\)'
    title: The request is over a namespace or queue limit
    explanation: The job asks for more than its LimitRange or Kueue queue ever allows, so waiting will not help.[[ It asks for {asked} of `{resource}`, and the most is {most}.]]
    fix: ['Lower the request to {most|the limit in the message}, or ask an administrator to raise it.']
    retry: after_fix
    examples:
      - 'pods "x" is forbidden: maximum memory usage per Container is 64Gi, but limit is 128Gi'
      - "couldn't assign flavors to pod set main: insufficient quota for nvidia.com/gpu in flavor a100, request > maximum capacity (16 > 8)"
    near_misses: ['insufficient unused quota for nvidia.com/gpu in flavor a100, 4 more needed']

  - id: k8s-waiting-in-queue
    cause: queued
    patterns:
      - '(insufficient|not enough) unused quota (in cohort )?for'
      - 'queue resource quota insufficient'
      - 'pod triggered scale-up'
      - 'Scheduling is blocked due to non-empty scheduling gates'
    title: Waiting for its turn in the queue
    explanation: The job is held until its queue has room or a new node is ready. It then starts by itself.
    fix: ['Wait, or ask for less to start sooner.']
    retry: helps
    examples:
      - "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor a100, 4 more needed"
      - 'Unschedulable podgroup/x: queue resource quota insufficient'
      - 'Normal TriggeredScaleUp pod/x: pod triggered scale-up: [{gpu-pool 0->1 (max: 4)}]'
      - 'Scheduling is blocked due to non-empty scheduling gates'
    near_misses: ['Quota reserved in ClusterQueue research, wait time since queued was 3s']

  - id: kueue-queue-unusable
    cause: config
    patterns:
      - '(Local|Cluster)Queue \S+ (doesn''t exist|is inactive|is stopped)'
      - 'doesn''t match ClusterQueue selector'
      - 'resource \S+ unavailable in ClusterQueue'
    title: The job's Kueue queue cannot admit it
    explanation: The queue is missing, stopped, closed to this namespace, or does not cover a resource that the job asks for.
    fix:
      - Check the `kueue.x-k8s.io/queue-name` label against `kubectl get localqueues`.
      - If it is right, ask an administrator to check the ClusterQueue.
    retry: after_fix
    examples:
      - "Inadmissible: LocalQueue reserch doesn't exist"
      - "workload namespace doesn't match ClusterQueue selector"
      - "couldn't assign flavors to pod set main: resource nvidia.com/gpu unavailable in ClusterQueue"
    near_misses: ['Admitted by ClusterQueue research, wait time since reservation was 0s']

  - id: k8s-suspended
    cause: queued
    role: symptom
    weight: generic
    facts: {reason: 'Suspended|JobSuspended'}
    title: The job is suspended
    explanation: No pods run while the job is suspended. A queue such as Kueue resumes it when there is room; a job suspended by hand waits until someone resumes it.
    fix: ['If it has a queue label, wait. Otherwise set `spec.suspend` to false.']
    examples: [{facts: {reason: Suspended}, platform: kubernetes, state: pending}]
    near_misses: [{facts: {reason: Completed}, state: succeeded}]
