# Lines from schedulers, runtimes and shells that look alarming and are not failures.
version: 1
rules:
  - id: slurm-noise
    role: harmless
    title: Routine Slurm message
    patterns:
      - 'error: _get_pss: ?ferror'
      - 'error: Cannot write to cgroup\.procs for \(null\)'
      - 'error: Unable to move pid \d+ to init root cgroup'
      - 'error: _cgroup_procs_check: failed on path'
      - 'error: Unable to unlink domain socket'
      - 'task_p_pre_launch: Using sched_affinity'
      - 'error: .*(_cgroup_|cgroup|task/cgroup).*(Device or resource busy|unable to (remove|destroy|add task))'
      - 'error: _is_a_lwp'
      - 'error: Unable to create TMPDIR'
      - 'error: Setting TMPDIR to /tmp'
      - 'error: ioctl\(TIOCGWINSZ\)'
      - 'error: (_get_joules_task|acct_gather_\w+)'
      - 'srun: error: WARNING: '
    examples:
      - 'slurmstepd: error: _cgroup_procs_check: failed on path (null)/cgroup.procs: No such file or directory'
      - 'slurmstepd: task_p_pre_launch: Using sched_affinity for tasks'
      - 'slurmstepd: error: task/cgroup: unable to remove step memcg : No such file or directory'
      - 'slurmstepd: error: _is_a_lwp: open() /proc/41/status failed: No such file or directory'
      - "slurmstepd: error: Unable to create TMPDIR [/scratch/41]: Permission denied\nslurmstepd: error: Setting TMPDIR to /tmp"
      - 'srun: error: ioctl(TIOCGWINSZ): Inappropriate ioctl for device'
      - 'slurmstepd: error: _get_joules_task: can''t get info from slurmd'
      - 'srun: error: WARNING: Multiple leaf switches contain nodes: n1'
    near_misses: ['srun: error: Unable to create step for job 41: More processors requested than permitted']

  - id: slurm-memory-touched-limit
    role: warning
    cause: host_oom
    patterns: ['Exceeded (job|step) memory limit at some point']
    title: The job touched its memory limit
    explanation: Older Slurm prints this whenever usage, including the file cache, reaches the limit. It matters only if a process was killed.
    fix: ['If the output is incomplete, raise `--mem`.']
    examples: ['slurmstepd: error: Exceeded step memory limit at some point.']
    near_misses: ['slurmstepd: error: Exceeded job memory limit']

  - id: slurm-working-directory
    role: warning
    cause: not_found
    patterns: ['couldn''t chdir to .(?P<path>[^'']+).*going to /tmp instead']
    title: The job started in /tmp instead of its own folder
    explanation: The node could not enter {path}, so relative paths will not resolve.
    fix: ['Submit from a folder on shared storage, or set `--chdir`.']
    examples: ["slurmstepd: error: couldn't chdir to `/local/ana': No such file or directory: going to /tmp instead"]
    near_misses: ['WorkDir=/tmp']

  - id: shell-noise
    role: harmless
    patterns:
      - '(?:Terminated|Killed) {2,}(?:nohup )?(?:nvidia-smi|tensorboard|gpustat|Xvfb|watch|tail|sleep|vmstat)\b'
      - 'cannot set terminal process group'
      - 'no job control in this shell'
      - 'tput: No value for \$TERM'
      - 'setlocale: LC_\w+: cannot change locale'
      - 'no version information available \(required by'
      - 'from (LD_PRELOAD|/etc/ld\.so\.preload) cannot be preloaded'
      - 'error importing function definition for'
      - 'ulimit: .*cannot modify limit'
      - 'cannot find name for (group|user) ID'
      - 'mkdir: cannot create directory \S+ File exists'
      - 'fatal: not a git repository'
      - 'fatal: destination path \S+ already exists'
      - '(?:[gs]et_mempolicy|mbind): Operation not permitted'
      - 'kill: \(\d+\)(?: -|:) No such process'
      - 'stty: .*Inappropriate ioctl for device'
    title: Routine shell message
    examples:
      - 'job.sh: line 9: 123 Terminated              nvidia-smi -l 5'
      - "bash: cannot set terminal process group (-1): Inappropriate ioctl for device\nbash: no job control in this shell"
      - 'tput: No value for $TERM and no -T specified'
      - 'bash: warning: setlocale: LC_ALL: cannot change locale (en_US.UTF-8): No such file or directory'
      - 'bash: /env/lib/libtinfo.so.6: no version information available (required by bash)'
      - "ERROR: ld.so: object 'libx.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored."
      - "sh: error importing function definition for `module'"
      - 'run.sh: line 3: ulimit: open files: cannot modify limit: Operation not permitted'
      - 'groups: cannot find name for group ID 1042'
      - "mkdir: cannot create directory 'logs': File exists"
      - 'fatal: not a git repository (or any of the parent directories): .git'
      - "fatal: destination path 'repo' already exists and is not an empty directory."
      - 'set_mempolicy: Operation not permitted'
      - 'job.sh: line 20: kill: (4121) - No such process'
      - 'stty: ''standard input'': Inappropriate ioctl for device'
    near_misses: ["mkdir: cannot create directory '/logs': Permission denied"]

  - id: shell-startup-noise
    role: harmless
    title: A shell start-up file complained and carried on
    patterns: ['(\.bashrc|\.bash_profile|/etc/bashrc|/etc/profile\S*): line \d+: ']
    examples: ['/home/ana/.bashrc: line 12: pyenv: command not found', '/etc/profile.d/site.sh: line 3: /opt/motd: No such file or directory']
    near_misses: ['slurm_script: line 12: pyenv: command not found']

  - id: unwritable-cache-noise
    role: harmless
    title: An optional cache could not be written
    patterns: ['mkdir -p failed for path', 'Fontconfig error: ', 'Unable to register (the )?environment']
    examples:
      - "mkdir -p failed for path /.config/matplotlib: [Errno 30] Read-only file system: '/.config'"
      - 'Fontconfig error: No writable cache directories'
      - 'WARNING conda.core.envs_manager:register_env(50): Unable to register environment. Path not writable or missing.'
    near_misses: ["OSError: [Errno 30] Read-only file system: '/out'"]

  - id: nfs-cleanup-noise
    role: harmless
    title: A temporary NFS file outlived the job's cleanup
    patterns: ['Device or resource busy: \S*\.nfs[0-9a-f]+', '\.nfs[0-9a-f]+\S* Device or resource busy']
    examples: ["OSError: [Errno 16] Device or resource busy: '.nfs00000001a2b3'", "rm: cannot remove 'tmp/.nfs00000001a2b3': Device or resource busy"]
    near_misses: ["OSError: [Errno 16] Device or resource busy: '/dev/nvme0'"]

  - id: container-noise
    role: harmless
    title: Routine container message
    patterns:
      - 'WARNING: [Ss]kipping mount'
      - 'underlay of \S+ required more than \d+'
      - 'WARNING: (group|passwd): unknown (group|user)id'
      - 'not found, will not be able to '
      - 'ignoring \(usually\) harmless EPERM'
      - 'Unable to find image \S+ locally'
    examples:
      - "WARNING: skipping mount of /data: stat /data: no such file or directory"
      - 'INFO:    underlay of /usr/bin/nvidia-smi required more than 50 (476) bind mounts'
      - 'WARNING: group: unknown groupid 1042'
      - 'INFO:    gocryptfs not found, will not be able to use gocryptfs'
      - 'warn rootless{usr/bin/ping} ignoring (usually) harmless EPERM on setxattr "security.capability"'
      - "Unable to find image 'ubuntu:22.04' locally"
    near_misses: ['FATAL:   container creation failed: mount hook function failure']

  - id: kubernetes-noise
    role: harmless
    title: Routine Kubernetes message
    patterns:
      - 'kubelet does not have ClusterDNS IP configured'
      - 'unable to retrieve container logs for'
      - 'Nameserver limits were exceeded'
      - 'the object has been modified; please apply your changes'
      - 'failed to sync (secret|configmap) cache'
    examples:
      - 'Warning MissingClusterDNS pod/x: kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy.'
      - 'unable to retrieve container logs for containerd://1bc6'
      - 'Warning DNSConfigForming pod/x: Nameserver limits were exceeded, some nameservers have been omitted'
      - 'Operation cannot be fulfilled on jobs.batch "x": the object has been modified; please apply your changes to the latest version'
      - 'MountVolume.SetUp failed for volume "kube-api-access" : failed to sync configmap cache: timed out waiting for the condition'
    near_misses: ['MountVolume.SetUp failed for volume "data" : mount failed: exit status 32']

  - id: ray-noise
    role: harmless
    title: Routine Ray message
    patterns:
      - 'Failed to determine local IP via external connectivity'
      - 'Refer to the documentation on how to address the out of memory issue'
      - 'Failed to establish connection to the (event\+)?metrics exporter agent'
    examples:
      - 'network_util.cc:330: Failed to determine local IP via external connectivity to: 192.0.2.1:53, falling back to hostname resolution'
      - 'Refer to the documentation on how to address the out of memory issue. Set max_retries to enable retry when the task crashes due to OOM.'
      - 'core_worker_process.cc:825: Failed to establish connection to the metrics exporter agent. Metrics will not be exported.'
    near_misses: ['Failed to connect to GCS within 60 seconds.']

  - id: ray-disk-nearly-full
    role: warning
    cause: disk_full
    patterns: ['is over 95% full, available space']
    title: Ray's temporary disk is nearly full
    explanation: The job will fail if Ray has to spill objects to that disk.
    fix: ['Start Ray with `--temp-dir` on a disk with more room.']
    examples: ['(raylet) file_system_monitor.cc:111: /tmp/ray/session_1 is over 95% full, available space: 41; capacity: 1000. Object creation will fail if spilling is required.']
    near_misses: ['Progress: 95% complete']

  - id: pip-conflict-notice
    role: warning
    cause: version_mismatch
    patterns: ['dependency resolver does not currently take into account']
    title: pip installed packages that conflict
    explanation: The install finished, but some installed packages ask for other versions.
    fix: ['If imports fail later, `pip check` lists the conflicts.']
    examples: ["ERROR: pip's dependency resolver does not currently take into account all the packages that are installed."]
    near_misses: ['No broken requirements found.']

  - id: installer-noise
    role: harmless
    title: Routine installer message
    patterns:
      - 'failed with (initial frozen solve|repodata from current_repodata)'
      - 'Error while loading conda entry point'
      - 'Defaulting to user installation because'
      - 'There was an error checking the latest version of pip'
      - 'Failed to hardlink files; falling back'
      - 'ERROR: After October 2020 you may'
    examples:
      - 'Solving environment: failed with initial frozen solve. Retrying with flexible solve.'
      - 'Error while loading conda entry point: conda-libmamba-solver (libarchive.so.19: cannot open shared object file: No such file or directory)'
      - 'Defaulting to user installation because normal site-packages is not writeable'
      - 'WARNING: There was an error checking the latest version of pip.'
      - 'warning: Failed to hardlink files; falling back to full copy.'
      - 'ERROR: After October 2020 you may experience errors when installing or updating packages.'
    near_misses: ['Solving environment: failed']

  - id: probe-noise
    role: harmless
    patterns:
      - 'sh: (?:line )?1: (?:lspci|lsb_release|rocminfo|rocm-smi|hipconfig|numactl|ibstat|ofed_info|clear|cls|pause): (?:command )?not found'
      - 'Failed to import from vllm\._\w+ with'
    title: A library looked for an optional tool
    examples:
      - '/bin/sh: 1: lspci: not found'
      - 'Failed to import from vllm._C with ModuleNotFoundError("No module named ''vllm._C''")'
    near_misses:
      - '/bin/sh: 1: python: not found'

  - id: handled-error-noise
    role: harmless
    patterns:
      - '[Nn]o such file or directory'
      - '[Pp]ermission denied'
      - 'No module named'
    when: {line: '(?:directory|denied|module named).*(?:[,.;)] | \()(?i:(?:starting|training) from scratch|rebuilding|skipping|ignored|ignoring|falling back|continuing|using (?:the |a )?(?:slow|default|fallback))\b'}
    title: The program reported an error and carried on
    examples:
      - 'Could not read the cache ([Errno 2] No such file or directory: ''rows.pkl''), rebuilding it'
      - 'Cannot read the power counters: Permission denied, continuing without them'
      - 'Fused kernels are unavailable (ModuleNotFoundError: No module named ''apex''), falling back to PyTorch'
    near_misses:
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''runs/ignored/rows.pkl'''

  - id: error-mention-noise
    role: harmless
    patterns:
      - 'Too many open files'
      - 'No space left on device'
      - 'Segmentation fault'
    when: {line: '(?i)\b(?:if you (?:see|get|hit|encounter)|to avoid|to prevent|(?:may|might|can|could) (?:cause|lead to))\b.{0,60}(?:Too many open files|No space left|Segmentation fault)'}
    title: Advice that only names an error
    examples:
      - 'The limit of 1024 could not be raised. This can cause errors like `OSError: [Errno 24] Too many open files`.'
      - 'To avoid No space left on device, old checkpoints are deleted.'
      - 'If you see a Segmentation fault, raise the stack limit.'
    near_misses:
      - 'OSError: [Errno 24] Too many open files'
