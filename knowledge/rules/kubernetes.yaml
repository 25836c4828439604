# How Kubernetes pods and Jobs end, and why a container does not start.
version: 1
rules:
  - id: k8s-oom-killed
    cause: host_oom
    weight: decisive
    facts: {reason: 'OOMKilled'}
    title: Container ran out of memory
    explanation: The kernel killed a process in {container|the container} for using too much host memory, not GPU memory.[[ The limit was {memory_limit}.]]
    fix: &oom-fix
      - Raise `resources.limits.memory`[[ above {memory_limit}]], and the request with it.
      - Or use less, with fewer data loader workers or by streaming the dataset. Files in a memory-backed emptyDir count too.
    retry: after_fix
    fix_by: user
    action: more_memory
    advice: &oom-advice
      nemo:
        fix:
          - Ask the administrator to raise the memory of Customizer's training pods.
          - Meanwhile, try a smaller dataset or shorter sequences.
        fix_by: admin
      ray:
        fix:
          - Raise the memory limit of the head or worker group that this pod belongs to[[, now {memory_limit}]].
          - If it was the head pod, keep tasks off it with `num-cpus` set to 0.
    examples:
      - {facts: {reason: [OOMKilled, BackoffLimitExceeded], exit_code: '137', memory_limit: 32Mi, container: trainer}, platform: kubernetes, state: failed}
      - {log: "Killed\nworker exited with 137", facts: {reason: OOMKilled, exit_code: '1'}, platform: kubernetes, state: failed}
      - {log: done, facts: {reason: OOMKilled, exit_code: '0'}, platform: kubernetes, state: succeeded}
    near_misses:
      - {facts: {reason: Error, exit_code: '137'}, platform: kubernetes, state: failed}

  - id: k8s-oom-killed-text
    cause: host_oom
    patterns:
      - '(?i)reason"?[:=]\s*"?OOMKilled'
      - '\d/\d+\s+(Init:)?OOMKilled'
      - '"OOMKilled":\s*true'
      - '\(OOMKilled\)'
      - '(was|got|been|with|by) OOMKilled'
      - 'OOMKilled \(exit code'
      - 'container init was OOM-killed'
    details:
      - '\bmemory:\s+(?P<memory_limit>\d+[KMGT]i?)\b'
    title: Container ran out of memory
    explanation: The kernel killed a process in {container|the container} for using too much host memory, not GPU memory.[[ The limit was {memory_limit}.]]
    fix: *oom-fix
    retry: after_fix
    fix_by: user
    action: more_memory
    advice: *oom-advice
    examples:
      - "    State:          Terminated\n      Reason:       OOMKilled\n      Exit Code:    137\n    Limits:\n      memory:  16Gi"
      - 'train-7-x2k   0/1     OOMKilled   0   3m9s'
      - '"OOMKilled": true,'
      - 'Container main terminated (OOMKilled)'
      - 'Pod train-0 was OOMKilled'
      - 'main: OOMKilled (exit code 137)'
      - 'runc create failed: container init was OOM-killed (memory limit too low?)'
    near_misses: ['"OOMKilled": false,']

  - id: k8s-evicted-storage
    cause: disk_full
    weight: decisive
    patterns:
      - 'Usage of EmptyDir volume \S+ exceeds the limit'
      - 'ephemeral local storage usage exceeds the total limit'
      - 'exceeded its local ephemeral storage limit'
    unless: ['volume \\?"(d|dev-?)?shm']
    details:
      - 'EmptyDir volume \\?"(?P<volume>[^"\\]+)'
      - 'limit (of containers )?\\?"?(?P<limit>\d+\w*)'
    title: Pod evicted for using too much local disk
    explanation: The pod used more local disk than its limit[[ of {limit}]] allows[[, in the emptyDir `{volume}`]], so the kubelet evicted it.
    fix:
      - Put checkpoints, datasets and caches such as `HF_HOME` on a persistent volume.
      - Or raise the emptyDir's `sizeLimit` or the container's `ephemeral-storage` limit.
    retry: after_fix
    fix_by: user
    examples:
      - {log: 'Warning Evicted pod/x: Usage of EmptyDir volume "s" exceeds the limit "10Mi". ', facts: {reason: [Evicted, Error, BackoffLimitExceeded], exit_code: '137'}, state: failed}
      - 'Message: Pod ephemeral local storage usage exceeds the total limit of containers 20Gi.'
      - 'Container trainer exceeded its local ephemeral storage limit "5Gi".'
    near_misses: ['      ephemeral-storage:  20Gi']

  - id: k8s-evicted-shm
    cause: shared_memory
    weight: decisive
    patterns: ['Usage of EmptyDir volume \\?"(d|dev-?)?shm\S* exceeds the limit']
    details: ['the limit \\?"(?P<limit>\w+)']
    title: Pod evicted for using too much shared memory
    explanation: The volume behind /dev/shm grew past its limit[[ of {limit}]].
    fix:
      - Raise that emptyDir's `sizeLimit`. It counts toward the pod's memory limit.
      - Or use fewer data loader workers.
    retry: after_fix
    fix_by: user
    action: more_shm
    examples: ['Warning Evicted pod/x: Usage of EmptyDir volume "dshm" exceeds the limit "1Gi".']
    near_misses: ['Warning Evicted pod/x: Usage of EmptyDir volume "scratch" exceeds the limit "1Gi".']

  - id: k8s-node-disk-pressure
    cause: disk_full
    weight: decisive
    patterns:
      - 'The node was low on resource: \[?(ephemeral-storage|nodefs|imagefs|inodes|DiskPressure)'
      - 'node had condition: \[DiskPressure'
    title: Pod evicted because the node's disk filled up
    explanation: The disk of {node|the node} ran low, so the kubelet evicted the pod. Another pod may have filled it.
    fix:
      - Write large files to a persistent volume, and request the `ephemeral-storage` that the job needs.
      - If the job writes little, retry and ask an administrator to clear the node's disk.
    examples:
      - 'Message: The node was low on resource: ephemeral-storage. Container trainer was using 81Gi, which exceeds its request of 0.'
      - 'Message: Pod was rejected: The node had condition: [DiskPressure].'
    near_misses: ['DiskPressure  False  KubeletHasNoDiskPressure  kubelet has no disk pressure']

  - id: k8s-node-memory-pressure
    cause: host_oom
    weight: decisive
    patterns:
      - 'The node was low on resource: \[?(memory|MemoryPressure)'
      - 'node had condition: \[MemoryPressure'
      - 'System OOM encountered'
    details: ['was using (?P<used>\w+)']
    title: Pod stopped because the node ran out of memory
    explanation: Memory ran low on {node|the node}. Pods that use more than they requested are stopped first.[[ This one was using {used}.]]
    fix:
      - Set `resources.requests.memory` to the job's real peak, equal to its limit.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - 'Warning Evicted pod/x: The node was low on resource: memory. Container trainer was using 58Gi, request is 8Gi.'
      - 'Message: Pod The node had condition: [MemoryPressure].'
      - 'Warning  SystemOOM  2m  kubelet  System OOM encountered, victim process: python, pid: 4121'
    near_misses: ['MemoryPressure  False  KubeletHasSufficientMemory']

  - id: k8s-evicted
    cause: unknown
    role: symptom
    facts: {reason: 'Evicted'}
    title: Pod was evicted
    explanation: The kubelet evicted the pod, and its reason is no longer on record. Usually the node or the pod ran short of memory or local disk.
    fix: ['Look for memory or disk pressure with `kubectl describe node {node|NODE}`, then retry.']
    examples: [{facts: {reason: Evicted}, state: failed}]
    near_misses: [{facts: {reason: Error}, state: failed}]

  - id: k8s-preempted
    cause: preempted
    weight: decisive
    facts: {reason: 'Preempted|Preempting|PreemptionByScheduler'}
    title: Preempted by a higher-priority job
    explanation: The scheduler stopped this job to make room for one with a higher priority. The job itself did nothing wrong.
    fix: &preempted-fix
      - Run it again, resuming from the last checkpoint.
      - To survive the next time, add a `podFailurePolicy` that ignores `DisruptionTarget`, or ask for a higher priority class.
    retry: helps
    examples: [{facts: {reason: [Preempted, BackoffLimitExceeded], pods_gone: 'yes'}, platform: kubernetes, state: failed}]
    near_misses: [{facts: {reason: Unschedulable}, state: pending}]

  - id: k8s-preempted-text
    cause: preempted
    patterns:
      - 'Preempted by (a )?(pod )?.*on node'
      - 'Preempted to accommodate a'
      - 'Preempted in order to admit critical pod'
      - 'preempting to accommodate a higher priority pod'
      - 'Pod is evicted, because of (preempt|reclaim)'
      - 'Evict offline pod due to'
      - '(?i)reason: +PreemptionByScheduler'
      - 'Preempted .*\bby \S+/\S+ on node'
    title: Preempted by a higher-priority job
    explanation: The scheduler stopped this job to make room for one with a higher priority. The job itself did nothing wrong.
    fix: *preempted-fix
    retry: helps
    examples:
      - 'Normal Preempted pod/x: Preempted by pod 0ed18a98-9d83 on node n1'
      - 'Normal  Preempted  1m  kueue-admission  Preempted to accommodate a workload (UID: 5c02) due to prioritization in the ClusterQueue'
      - 'Message: Preempted in order to admit critical pod'
      - 'message: "default-scheduler: preempting to accommodate a higher priority pod"'
      - 'Warning  Evict  2m  volcano  Pod is evicted, because of reclaim'
      - 'Warning  Evicted  pod/a  Evict offline pod due to memory resource pressure'
      - 'Reason: PreemptionByScheduler'
      - 'Normal  Preempted  2m  default-scheduler  by ml/urgent on node n1'
    near_misses: ['preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.']

  - id: spot-reclaimed
    cause: preempted
    weight: decisive
    patterns:
      - '(?i)Spot interruption (warning was triggered|notice received|notice for instance)'
      - 'Server\.SpotInstanceTermination'
      - 'Your Spot Task was interrupted'
      - 'compute\.instances\.preempted'
      - 'actor''s node was preempted'
      - 'says termination is imminent'
      - 'Host EC2 \(instance \S+\) terminated'
      - 'Instance was preempted'
    title: The cloud took back a spot machine
    explanation: The job ran on spot capacity, which the provider reclaimed.
    fix:
      - Run it again from the last checkpoint. Use on-demand machines for work that cannot resume.
    retry: helps
    examples:
      - 'Warning  SpotInterrupted  1m  karpenter  Spot interruption warning was triggered'
      - 'StateReason: Server.SpotInstanceTermination'
      - 'stoppedReason: Your Spot Task was interrupted.'
      - 'operationType: compute.instances.preempted'
      - "ray.exceptions.ActorDiedError: The actor died because its node has died. Node Id: ab12\n\tthe actor's node was preempted: spot"
      - 'GCP Metadata Service says termination is imminent'
      - 'Host EC2 (instance i-0a) terminated.'
      - 'Instance was preempted.'
    near_misses: ['use_spot_instances: true']

  - id: k8s-node-lost
    cause: node_failure
    weight: decisive
    facts: {reason: 'DeletionByTaintManager|DeletionByPodGC|NodeLost|NodeShutdown|Shutdown|NodeFailures|EvictionByEvictionAPI'}
    title: The pod's node went away
    explanation: The pod was removed because {node|its node} became unreachable, shut down or was drained.
    fix: &node-fix
      - Run the job again from the last checkpoint.
      - If it recurs, ask an administrator to check the node, and whether upgrades or scale-down drain it.
    retry: helps
    examples: [{facts: {reason: [DeletionByTaintManager, BackoffLimitExceeded]}, state: failed}]
    near_misses: [{facts: {reason: Error, node: n1}, state: failed}]

  - id: k8s-node-lost-text
    cause: node_failure
    patterns:
      - 'NodeNotReady.*Node is not ready'
      - 'TaintManagerEviction.*Marking for deletion'
      - 'Taint manager: deleting due to NoExecute taint'
      - 'which was running pod \S+ is unresponsive'
      - 'in response to imminent node shutdown'
      - 'PodGC: node no longer exists'
      - 'Kubelet stopped posting node status'
      - 'deleting pod for node scale down'
      - 'Reason: +NodeLost'
    title: The pod's node went away
    explanation: The pod was lost because {node|its node} became unreachable, shut down or was drained.
    fix: *node-fix
    retry: helps
    examples:
      - 'Warning  NodeNotReady  6m  node-controller  Node is not ready'
      - 'Normal TaintManagerEviction pod/x: Marking for deletion Pod ml/x'
      - 'message: "Taint manager: deleting due to NoExecute taint"'
      - 'Message: Node gpu-3 which was running pod train-0 is unresponsive'
      - 'Message: Pod was terminated in response to imminent node shutdown.'
      - 'message: "PodGC: node no longer exists"'
      - 'Ready  Unknown  NodeStatusUnknown  Kubelet stopped posting node status.'
      - 'Normal  ScaleDown  1m  cluster-autoscaler  deleting pod for node scale down'
      - 'Reason: NodeLost'
    near_misses: ['node.kubernetes.io/not-ready:NoExecute op=Exists for 300s', 'Normal TaintManagerEviction pod/x: Cancelling deletion of Pod ml/x']

  - id: k8s-missing-object
    cause: not_found
    patterns:
      - '\b(?P<kind>secret|configmap|persistentvolumeclaim|serviceaccount|namespace)s? \\?"(?P<name>[^"\\]+)\\?" not found'
      - 'couldn''t find key (?P<name>\S+) in (Secret|ConfigMap)'
      - 'references non-existent (config|secret) key: (?P<name>\S+)'
    unless: ['(?i)pull ?secret']
    title: The pod refers to something that does not exist
    explanation: The pod needs the {kind|key} `{name}`, which was not found.
    fix:
      - Create `{name}` for the job's own namespace, or correct the name in the job. A waiting pod then starts by itself.
    retry: after_fix
    fix_by: user
    examples:
      - {log: 'Warning Failed pod/x: Error: secret "hf-token" not found', facts: {reason: CreateContainerConfigError}, state: pending}
      - 'Warning FailedMount pod/x: MountVolume.SetUp failed for volume "c" : configmap "train-config" not found'
      - 'Warning FailedScheduling pod/x: 0/3 nodes are available: persistentvolumeclaim "data" not found. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
      - "Error: couldn't find key token in Secret ml/hf"
      - 'MountVolume.SetUp failed for volume "c" : configmap references non-existent config key: train.yaml'
    near_misses: ['secret/hf-token created']

  - id: k8s-rbac
    cause: permission
    patterns: ['is forbidden: User \\?"(?P<account>[^"\\]+)\\?" cannot (?P<verb>\w+)']
    details: ['resource \\?"(?P<resource>[^"\\]+)']
    title: Kubernetes denied the request
    explanation: '`{account}` is not allowed to {verb} {resource|that resource}.'
    fix:
      - Check that the job uses the intended namespace and `serviceAccountName`.
      - Ask an administrator for a Role that grants `{verb}`[[ on {resource}]].
    retry: after_fix
    fix_by: admin
    examples: ['Error from server (Forbidden): nodes is forbidden: User "system:serviceaccount:ml:default" cannot list resource "nodes" in API group "" at the cluster scope']
    near_misses: ['pods "x" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4']

  - id: k8s-security-policy
    cause: permission
    patterns:
      - 'forbidden: violates PodSecurity'
      - 'unable to validate against any (security context constraint|pod security policy)'
      - 'container has runAsNonRoot and image'
    details:
      - 'violates PodSecurity \\?"(?P<level>[^"\\]+)\\?": (?P<violations>.+)'
    title: A security policy rejects the pod
    explanation: The pod asks for more than its security settings allow, such as root, host paths or extra capabilities.[[ The level `{level}` objects to {violations}.]]
    fix: ['Set a numeric, non-root `runAsUser` and remove the fields that the message lists.']
    retry: after_fix
    fix_by: user
    examples:
      - 'Error creating: pods "x" is forbidden: violates PodSecurity "restricted:latest": hostPath volumes'
      - 'pods "x" is forbidden: unable to validate against any security context constraint'
      - 'Error: container has runAsNonRoot and image will run as root'
    near_misses: ['Warning: would violate PodSecurity "restricted:latest": allowPrivilegeEscalation != false']

  - id: k8s-invalid-spec
    cause: config
    patterns:
      - 'admission webhook \S+ denied the request'
      - '\b(Job|Pod|JobSet)(\.[a-z.-]+)? \\?"\S+" is invalid'
      - 'error validating data: (\[?ValidationError|apiVersion|kind)'
      - 'strict decoding error: unknown field'
      - 'error converting YAML to JSON'
      - 'Error from server \(AlreadyExists\)'
      - 'no PriorityClass with name'
      - 'RuntimeClass \S+ not found'
      - 'failed quota: \S+ must specify'
      - 'TrainingRuntimeNotSupported'
      - 'The RayJob (spec|metadata) is invalid'
    details:
      - '(?:denied the request|is invalid|error validating data|decoding error|YAML to JSON|\(AlreadyExists\)|is forbidden): (?P<reason>.*[^.\s])'
    title: Kubernetes rejected the job's definition
    explanation: 'The manifest has a field, name or reference that the cluster does not accept[[: `{reason}`]].'
    fix:
      - Correct what the message names, and check with `kubectl apply --dry-run=server`.
      - Most of a Job cannot be edited, so submit the corrected one under a new name.
    retry: after_fix
    fix_by: user
    examples:
      - 'Error from server: admission webhook "validatejob.volcano.sh" denied the request: unable to find job queue'
      - 'The Job "train" is invalid: spec.template: Invalid value: field is immutable'
      - 'error validating data: ValidationError(Job.spec): unknown field "backofLimit"'
      - 'Job in version "v1" cannot be handled as a Job: strict decoding error: unknown field "spec.gpus"'
      - 'error: error parsing job.yaml: error converting YAML to JSON: yaml: line 9'
      - 'Error from server (AlreadyExists): jobs.batch "train" already exists'
      - 'pods "x" is forbidden: no PriorityClass with name high was found'
      - 'pods "x" is forbidden: pod rejected: RuntimeClass "nvidia" not found'
      - 'pods "x" is forbidden: failed quota: compute: must specify limits.memory'
      - 'Reason: TrainingRuntimeNotSupported'
      - 'Message: The RayJob spec is invalid: entrypoint is empty'
    near_misses: ['job.batch/train created (server dry run)']

  - id: k8s-control-plane
    cause: platform
    weight: decisive
    patterns:
      - 'failed calling webhook'
      - 'etcdserver: (request timed out|leader changed|mvcc: database space exceeded)'
      - 'the server is currently unable to handle the request'
      - 'no matches for kind \S+ in version'
    details:
      - 'failed calling webhook \\?"(?P<webhook>[^"\\]+)'
    title: A cluster service is down or not installed
    explanation: The Kubernetes API, or an operator or webhook that this job needs, did not handle the request.[[ The call to the webhook `{webhook}` failed.]]
    fix: ['Try again in a few minutes. If it persists, ask an administrator to check the service that the message names.']
    fix_by: admin
    situations:
      - when: {line: 'no matches for kind \\?"(?P<kind>\w+)\\?" in version \\?"(?P<api_version>[^"\\]+)'}
        explanation: The cluster does not know the kind `{kind}` in `{api_version}`. Its operator is not installed, or serves another version.
        fix:
          - Look for `{kind}` in `kubectl api-resources`, and use the version there. If it is absent, ask an administrator to install its operator.
        example: 'error: no matches for kind "JobSet" in version "jobset.x-k8s.io/v1"'
    examples:
      - 'Internal error occurred: failed calling webhook "mjob.kb.io": dial tcp 10.0.0.9:443: connect: connection refused'
      - 'Error from server: etcdserver: request timed out'
      - 'Error from server (ServiceUnavailable): the server is currently unable to handle the request'
      - 'error: no matches for kind "PyTorchJob" in version "kubeflow.org/v1"'
    near_misses: ['validatingwebhookconfiguration.admissionregistration.k8s.io/kueue configured']

  - id: k8s-pod-network
    cause: network
    patterns:
      - 'failed to set ?up network for sandbox'
      - 'failed to set up pod \S+ network'
      - 'failed to create pod network sandbox'
      - 'cni plugin not initialized'
    title: The node could not give the pod a network
    explanation: The network plugin on {node|the node} failed, often because it has no free IP addresses.
    fix: ['Ask an administrator to check the CNI pods and free addresses on that node.']
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "ab12": failed to assign an IP address to container'
      - 'networkPlugin cni failed to set up pod "x_ml" network: no IP addresses available in range set'
      - 'Failed to create pod sandbox: failed to create pod network sandbox k8s_x'
      - 'NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized'
    near_misses: ['Normal SandboxChanged pod/x: Pod sandbox changed, it will be killed and re-created.']

  - id: k8s-device-allocation
    cause: gpu_unavailable
    patterns: ['Allocate failed due to .*(devices|nvidia\.com/gpu|amd\.com/gpu)']
    title: The node could not hand over its GPUs
    explanation: The pod was placed on {node|a node} whose device plugin had too few healthy GPUs to give. This is common just after a reboot.
    fix: ['Retry. If it recurs on that node, ask an administrator to check its GPUs and device plugin.']
    retry: helps
    fix_by: admin
    action: avoid_node
    examples: ['Warning UnexpectedAdmissionError pod/x: Allocate failed due to requested number of devices unavailable for nvidia.com/gpu. Requested: 1, Available: 0']
    near_misses: ['Allocatable: nvidia.com/gpu: 8']

  - id: k8s-probe-kill
    cause: config
    role: symptom
    weight: decisive
    patterns: ['failed (?P<probe>liveness|startup) probe, will be restarted']
    title: A health probe killed the container
    explanation: The kubelet restarted the container because its {probe} probe kept failing. A busy or slowly loading job often cannot answer in time.
    fix: ['Raise the probe''s `timeoutSeconds` and `failureThreshold`, or remove it from a batch job.']
    retry: after_fix
    fix_by: user
    examples: ['Normal Killing pod/x: Container trainer failed liveness probe, will be restarted']
    near_misses: ['Liveness: http-get http://:8080/health delay=0s timeout=1s period=10s #success=1 #failure=3']

  - id: k8s-job-gave-up
    cause: unknown
    role: symptom
    weight: generic
    facts: {reason: 'BackoffLimitExceeded|CrashLoopBackOff|PodFailurePolicy|MaxFailedIndexesExceeded|FailedIndexes|FailedJobs|ReachedMaxRestarts|(PyTorch|MPI|TF)JobFailed|AppFailed'}
    title: The job's container failed
    explanation: The container failed[[ with exit code {exit_code}]][[ and has restarted {restarts} times]], and nothing on record says why.
    fix: &gave-up-fix
      - Read the failed attempt's output with `kubectl logs POD`, adding `--previous` if it restarted.
      - 'If the pods are gone, rerun with `restartPolicy: Never` so that a failed pod keeps its log.'
    examples:
      - {facts: {reason: BackoffLimitExceeded, pods_gone: 'yes'}, platform: kubernetes, state: failed}
      - {facts: {reason: [CrashLoopBackOff, Error], exit_code: '2', restarts: '4'}, platform: kubernetes, state: running}
    near_misses: [{facts: {reason: Completed}, state: succeeded}]

  - id: k8s-job-gave-up-text
    cause: unknown
    role: symptom
    weight: generic
    patterns:
      - 'has reached the specified backoff limit'
      - 'Back-off restarting failed container'
      - 'CrashLoopBackOff'
      - 'is failed because \d+ \w+ replica\(s\) failed'
      - 'jobset failed due to'
    when: {not nearby: 'CrashLoopBackOff.*\n(?:.* Running .*\n)*\S+ +\d+/\d+ +Completed +[1-9]'}
    title: The job's container failed
    explanation: The container failed[[ with exit code {exit_code}]], and nothing on record says why.
    fix: *gave-up-fix
    examples:
      - 'Warning BackoffLimitExceeded job/x: Job has reached the specified backoff limit'
      - 'Warning BackOff pod/x: Back-off restarting failed container trainer in pod x'
      - 'train-h82z9   0/1   CrashLoopBackOff   4 (87s ago)   3m9s'
      - 'PyTorchJob bert is failed because 1 Master replica(s) failed.'
      - 'jobset failed due to reaching max number of restarts'
    near_misses: ['Backoff Limit:  6', "fit-0   0/1   CrashLoopBackOff   1   20s\nfit-0   1/1   Running   2   40s\nfit-0   0/1   Completed   2   5m"]

  - id: k8s-container-not-created
    cause: config
    role: symptom
    patterns: ['CreateContainerConfigError']
    title: The container's settings cannot be resolved
    explanation: The kubelet cannot build the container's configuration. Usually a Secret, a ConfigMap or one of their keys is missing.
    fix: ['`kubectl describe pod` names what is missing under Events.']
    retry: after_fix
    fix_by: user
    examples: ['train-597br   0/1   CreateContainerConfigError   0   3m']
    near_misses: ['train-597br   0/1   ContainerCreating   0   3s']
