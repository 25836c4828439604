# Singularity, Apptainer, Podman, Docker, Enroot, pyxis, containerd and the NVIDIA container toolkit.
version: 1
rules:
  - id: singularity-no-space
    cause: disk_full
    weight: decisive
    patterns:
      - '(mksquashfs|While performing build|While making image|packer failed to pack|build-temp-).*([Nn]o space left on device|[Dd]isk quota exceeded)'
      - 'Write failed because (No space left|Disk quota)'
      - 'Probably out of space on output filesystem'
    title: No room to unpack the image
    explanation: Pulling or building an image needs several times its size in temporary space, which is /tmp by default, and in the cache under your home folder.
    fix:
      - Point `SINGULARITY_TMPDIR` and `SINGULARITY_CACHEDIR` at a big scratch folder. Apptainer's are `APPTAINER_TMPDIR` and `APPTAINER_CACHEDIR`.
      - '`sudo` drops those variables, so give `sudo singularity build` the `--tmpdir` option instead.'
    retry: after_fix
    fix_by: user
    examples:
      - 'FATAL:   While performing build: packer failed to pack: copy Failed: write /tmp/build-temp-29/rootfs/w.bin: no space left on device'
      - 'Write failed because No space left on device'
      - 'FATAL ERROR: Probably out of space on output filesystem'
    near_misses: ['INFO:    Creating SIF file...']

  - id: image-no-space
    cause: disk_full
    weight: decisive
    patterns: ['(?i)(failed to (pull|extract|register|unpack)|ErrImagePull|writing blob).*no space left on device']
    title: The node has no room for the image
    explanation: The disk that holds container images on {node|the node} filled up during the pull.
    fix: ['Ask an administrator to clear unused images or enlarge that disk, or use a smaller image.']
    retry: after_fix
    fix_by: admin
    action: avoid_node
    examples: ['Failed to pull image "t:1": failed to extract layer sha256:ab: write /var/lib/containerd/x: no space left on device']
    near_misses: ["OSError: [Errno 28] No space left on device: 'out.pt'"]

  - id: apptainer-unprivileged-setup
    cause: container_runtime
    weight: decisive
    patterns:
      - 'chown\(/dev/pts/\d+.*failed: Invalid argument'
      - 'could not mount \S+ operation not supported'
      - 'Failed to create user namespace'
      - 'Could not write info to setgroups'
      - 'No setuid installation found'
      - 'starter-suid doesn''t have setuid bit set'
      - 'Requesting capability set \S+ while permitted'
      - 'squashfuse\S* (failed to mount|exited)'
      - 'fuse: (device not found|failed to open /dev/fuse)'
      - 'enroot-\w+: failed to create user namespace'
      - 'Failed to set effective UID to 0'
    title: Unprivileged containers are not set up on this node
    explanation: Apptainer or Singularity needs user namespaces and FUSE, or its setuid helper, and the node does not provide what this step needs.
    fix: ['Ask an administrator to review the installation. Adding the `apptainer-setuid` package or enabling user namespaces often mends it.']
    retry: after_fix
    fix_by: admin
    examples:
      - 'chown(/dev/pts/1, 1042, 5) failed: Invalid argument'
      - 'FATAL:   container creation failed: mount /var/tmp->/var/tmp error: while mounting /var/tmp: could not mount /var/tmp: operation not supported'
      - 'ERROR  : Failed to create user namespace: user namespace disabled'
      - 'ERROR  : Could not write info to setgroups: Permission denied'
      - 'ERROR  : No setuid installation found, for unprivileged installation use: ./mconfig --without-suid'
      - "ERROR  : /usr/libexec/singularity/bin/starter-suid doesn't have setuid bit set"
      - 'ERROR  : Requesting capability set 0x000001ffffffffff while permitted capability set is 0x000001fffeffffff'
      - 'FATAL:   container creation failed: image driver mount failure: squashfuse_ll failed to mount /a.sif in 10s'
      - "fuse: device not found, try 'modprobe fuse' first"
      - 'enroot-nsenter: failed to create user namespace: Permission denied'
      - 'ERROR  : Failed to set effective UID to 0'
    near_misses: ['INFO:    squashfuse not found, will not be able to mount SIF']

  - id: container-needs-root
    cause: container_runtime
    patterns:
      - 'You must be the root user, however you can'
      - 'could not use fakeroot'
      - 'no subuid ranges found for user'
      - 'potentially insufficient UIDs or GIDs available'
      - 'cannot set ?up namespace using \S*newuidmap'
    title: The container needs rights that you lack here
    explanation: Building or unpacking this image needs root, or a range of subordinate user ids that your account does not have.
    fix: ['Build the image elsewhere and copy it over, or ask an administrator for entries in `/etc/subuid` and `/etc/subgid`.']
    retry: after_fix
    examples:
      - 'FATAL:   You must be the root user, however you can use --remote or --fakeroot to build from a Singularity recipe file'
      - 'FATAL:   could not use fakeroot: no mapping entry found in /etc/subuid for ana'
      - 'Error: cannot find UID/GID for user ana: no subuid ranges found for user "ana" in /etc/subuid'
      - 'Error: potentially insufficient UIDs or GIDs available in user namespace'
      - 'Error: cannot set up namespace using "/usr/bin/newuidmap": exit status 1'
    near_misses: ['INFO:    Using fakeroot command combined with root-mapped namespace']

  - id: container-image-file
    cause: image
    weight: decisive
    patterns:
      - '(?i)could not open image \S+ .*(no such file|not recognized|failed to retrieve)'
      - 'image format not recognized'
      - 'Image path \S+ doesn''t exist'
      - 'bad superblock for squashfs image'
      - 'No such file or directory: \S+\.sqsh'
    details: ['(?P<image>[^\s:]+\.(sif|simg|sqsh|img))']
    title: The image file is missing or damaged
    explanation: The runtime cannot open {image|the image file}.
    fix: ['Use an absolute path that compute nodes can see. If the file is there, pull or copy it again, since it may be incomplete.']
    retry: after_fix
    fix_by: user
    examples:
      - 'FATAL:   could not open image /home/a/t.sif: failed to retrieve path for /home/a/t.sif: lstat /home/a/t.sif: no such file or directory'
      - 'FATAL:   While checking container encryption: image format not recognized'
      - "ERROR  : Image path t.simg doesn't exist"
      - 'FATAL:   kernel reported a bad superblock for squashfs image partition'
      - 'slurmstepd: error: pyxis:     [ERROR] No such file or directory: /images/t.sqsh'
    near_misses: ['INFO:    Using cached SIF image']

  - id: container-bind-missing
    cause: container_runtime
    weight: decisive
    patterns:
      - 'mount source \S+ doesn''t exist'
      - 'destination \S+ doesn''t exist in container'
      - 'bind source path does not exist'
      - 'enroot-mount: failed to mount'
      - 'Error: statfs \S+ no such file or directory'
    unless: ['WARNING']
    details: ['(mount source|does not exist:|failed to mount:|statfs) (?P<path>/[^\s:]*)']
    title: A folder cannot be mounted into the container
    explanation: The container did not start because {path|one side of a bind mount} does not exist.
    fix: ['Create the folder, or correct the bind list and variables such as `APPTAINER_BIND`. It must exist on the compute node.']
    retry: after_fix
    fix_by: user
    examples:
      - "FATAL:   container creation failed: mount /data->/data error: while mounting /data: mount source /data doesn't exist"
      - "FATAL:   container creation failed: mount /a->/b error: while mounting /a: destination /b doesn't exist in container"
      - 'docker: Error response from daemon: invalid mount config for type "bind": bind source path does not exist: /data.'
      - 'slurmstepd: error: pyxis:     enroot-mount: failed to mount: /data at /run/x/data: No such file or directory'
      - 'Error: statfs /data: no such file or directory'
    near_misses: ["WARNING: Skipping mount /etc/hosts [binds]: /etc/hosts doesn't exist in container"]

  - id: container-node-fault
    cause: container_runtime
    patterns: ['failed to find loop device', 'no loop devices available', 'overlay.*currently in use by another process', 'Couldn''t determine user account information', 'FATAL: .*unknown userid']
    title: The node could not set up the container
    explanation: Singularity or Apptainer could not get a free loop device on which to mount the image.
    fix:
      - Retry on another node, and report this one. If many containers start on it at once, an administrator can set `shared loop devices = yes`.
    situations:
      - when: {line: 'user account information|unknown userid'}
        title: The node does not know your account
        explanation: Singularity or Apptainer could not look up your user ID on {node|this node}. The node's link to the user directory (sssd or LDAP) is probably down.
        fix:
          - Submit again without {node|that node}.
          - Tell an administrator, who can check it with `getent passwd` and restart `sssd` there.
        example: 'FATAL:   Couldn''t determine user account information: user: unknown userid 2077'
      - when: {line: 'overlay.*in use by another'}
        title: Another job is using the overlay
        explanation: Only one process at a time may open an overlay for writing, and another has it.
        fix:
          - Mount it read-only, with `:ro` after its path, in every job that only reads it, and close any shell that has it open for writing.
        retry: after_fix
        fix_by: user
        example: 'FATAL:   while loading overlay images: failed to open overlay image env.ext3: can''t open env.ext3 for writing, currently in use by another process'
    examples:
      - 'FATAL:   container creation failed: failed to find loop device: could not attach image file to loop device: no loop devices available'
      - "FATAL:   while loading overlay images: failed to open overlay image o.ext3: can't open o.ext3 for writing, currently in use by another process"
      - "FATAL:   Couldn't determine user account information: user: unknown userid 1042"
    near_misses: ['WARNING: group: unknown groupid 1042']

  - id: singularity-registries-conf
    cause: image
    weight: decisive
    patterns: ['reading registries\.conf\.d.*permission denied']
    title: The image needs a registry login
    explanation: Despite the wording, this appears when an anonymous pull is refused, because the image is private or Docker Hub's pull limit was reached.
    fix: ['Pull with a registry login, or use a copy of the image on shared storage.']
    retry: after_fix
    advice:
      determined:
        fix:
          - Set `username` and `password` under `environment.registry_auth`.
          - Or download the image once into the folder named by `singularity_image_root`.
    examples: ['FATAL:   Unable to handle docker://t:1 uri: loading registries configuration: reading registries.conf.d: lstat /root/.config/containers/registries.conf.d: permission denied']
    near_misses: ['Loading registries configuration "/etc/containers/registries.conf"']

  - id: podman-runtime-dir
    cause: container_runtime
    patterns: ['stat /run/user/\d+\S*: no such file or directory', 'XDG_RUNTIME_DIR directory \S+ is not owned by']
    title: The container runtime's folder does not exist
    explanation: '`XDG_RUNTIME_DIR` names a folder that exists only in a login session, and batch jobs do not have one.'
    fix: &runtime-dir-fix ['In the job, set `XDG_RUNTIME_DIR` to a node-local folder of your own, such as one from `mktemp -d`. An administrator can do so for all jobs in a prolog.']
    retry: after_fix
    examples: ['Error: stat /run/user/1042: no such file or directory', 'ERRO[0000] XDG_RUNTIME_DIR directory "/run/user/0" is not owned by the current user']
    near_misses: ['XDG_RUNTIME_DIR=/run/user/1042']

  - id: podman-runroot
    cause: container_runtime
    patterns: ['(stat|mkdir) /run/user/\d+\S*: permission denied']
    title: Podman cannot use its run folder
    explanation: Podman's `runroot` is under /run/user, where this job may not write.
    fix: ['Set `runroot` in `storage.conf`, and `XDG_RUNTIME_DIR`, to a node-local folder that the job''s user owns.']
    retry: after_fix
    examples: ['Error: stat /run/user/1042: permission denied']
    near_misses: ['runroot = "/run/user/1042/containers"']

  - id: podman-graphroot
    cause: container_runtime
    patterns: ['network file system with user namespaces is not supported', 'backing file system is unsupported for this graph driver', 'lsetxattr \S+ operation not supported']
    title: Podman's storage is on a network filesystem
    explanation: Rootless Podman cannot keep images on NFS, Lustre or GPFS, and its `graphroot` points at such a filesystem.
    fix: ['Set `graphroot` in `storage.conf` to a local disk on the compute nodes.']
    retry: after_fix
    fix_by: admin
    examples:
      - 'Error: A network file system with user namespaces is not supported. Please use a mount_program'
      - "Error: 'overlay' is not supported over nfs: backing file system is unsupported for this graph driver"
      - 'Error: writing blob: lsetxattr /boot: operation not supported'
    near_misses: ['graphRoot: /var/tmp/containers']

  - id: podman-pause-process
    cause: container_runtime
    patterns: ['invalid internal status, try resetting the pause process']
    title: Podman has stale state from an earlier job
    explanation: An earlier job's Podman processes were killed before they could clean up.
    fix:
      - Run `podman system migrate` as that user on the node. It stops their running containers there.
      - To prevent it, an administrator can add a Slurm `TaskEpilog` that stops the job's container, and resume the node if it drained.
    retry: after_fix
    examples: ['level=error msg="invalid internal status, try resetting the pause process with \"podman system migrate\": could not find any running process: no such process"']
    near_misses: ['podman system migrate --help']

  - id: enroot-runtime-dir
    cause: container_runtime
    patterns: ['cannot create directory \S*/run/(enroot|user/\d+)\S* Permission denied']
    title: Enroot has no runtime folder
    explanation: Batch jobs get no usable `XDG_RUNTIME_DIR`, so Enroot tried a folder under /run that it may not create.
    fix: *runtime-dir-fix
    retry: after_fix
    examples: ['mkdir: cannot create directory ‘/run/enroot’: Permission denied']
    near_misses: ['mkdir: cannot create directory ‘/results’: Permission denied']

  - id: enroot-no-container
    cause: image
    patterns: ['No such file or directory: \S*/enroot/(?P<container_name>\S+)']
    title: The Enroot container has not been created
    explanation: This user has no Enroot container named {container_name}. Each user must create their own before a job needs it.
    fix: ['Check `enroot list`. Then `enroot import` the image, and run `enroot create --name {container_name}` on the file.']
    retry: after_fix
    fix_by: user
    examples: ['[ERROR] No such file or directory: /home/ana/.local/share/enroot/team+trainer+v1']
    near_misses: ['[INFO] Extracting squashfs filesystem to /home/ana/.local/share/enroot/t']

  - id: docker-daemon
    cause: container_runtime
    weight: decisive
    patterns: ['Cannot connect to the Docker daemon', 'containerd\.sock: connect: ']
    title: The container daemon is not running
    explanation: Nothing answers on the container daemon's socket.
    fix: ['Start the service, or ask an administrator. Most shared clusters offer Apptainer or Enroot instead of Docker.']
    retry: after_fix
    fix_by: admin
    examples: ['Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?', 'dial unix /run/containerd/containerd.sock: connect: connection refused']
    near_misses: ['Sending build context to Docker daemon  4.1MB']

  - id: nvidia-toolkit-missing
    cause: container_runtime
    weight: decisive
    patterns:
      - 'Command not found: nvidia-container-cli'
      - 'could not select device driver \S+ with capabilities'
      - '(?i)unknown or invalid runtime name: nvidia'
      - 'no runtime for \S*nvidia\S* is configured'
      - 'unresolvable CDI devices'
      - 'nvidia-container-(runtime|runtime-hook|cli)\S* (executable file not found|no such file)'
      - 'nvidia-container-cli: (mount|ldcache|container) error'
    title: The container runtime cannot attach GPUs
    explanation: The NVIDIA Container Toolkit is missing or set up wrongly on {node|this node}.
    fix: ['Ask an administrator to install it and run `nvidia-ctk runtime configure`, or `nvidia-ctk cdi generate` for Podman.']
    retry: after_fix
    fix_by: admin
    examples:
      - 'slurmstepd: error: pyxis:     [ERROR] Command not found: nvidia-container-cli, see the manual'
      - 'docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].'
      - 'docker: Error response from daemon: unknown or invalid runtime name: nvidia.'
      - 'failed to get sandbox runtime: no runtime for "nvidia" is configured'
      - 'Error: setting up CDI devices: unresolvable CDI devices nvidia.com/gpu=all'
      - 'exec: "nvidia-container-runtime-hook": executable file not found in $PATH'
      - 'nvidia-container-cli: mount error: file creation failed: /x/libnvidia-ml.so.1: file exists'
    near_misses: ['Runtimes: io.containerd.runc.v2 nvidia runc']

  - id: nvidia-toolkit-driver-too-old
    cause: version_mismatch
    weight: decisive
    patterns: ['unsatisfied condition: cuda>=(?P<needed>[\d.]*\d)']
    title: The node's driver is too old for this image
    explanation: The image needs a driver that supports CUDA {needed}.
    fix: ['Use an image built for the CUDA version that `nvidia-smi` shows on the node, or ask for a newer driver.']
    retry: after_fix
    examples: ['OCI runtime create failed: nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.4, please update your driver to a newer version']
    near_misses: ['NVIDIA_REQUIRE_CUDA=cuda>=12.4 brand=tesla']

  - id: nvidia-toolkit-no-gpu
    cause: gpu_unavailable
    weight: decisive
    patterns: ['nvidia-container-cli: (initialization|device|detection) error']
    unless: ['version mismatch']
    title: The container toolkit finds no working GPU
    explanation: The NVIDIA driver is not loaded on {node|this node}, or the GPU asked for is not there.
    fix: ['Check that the job runs on a GPU node and that `nvidia-smi` works there. If it does not, tell an administrator.']
    action: avoid_node
    examples: ['OCI runtime create failed: nvidia-container-cli: initialization error: nvml error: driver not loaded: unknown']
    near_misses: ['nvidia-container-cli --version']

  - id: container-start-failed
    cause: container_runtime
    role: symptom
    patterns:
      - 'OCI runtime (create|start|exec) failed'
      - 'container creation failed'
      - 'pyxis: (container start failed|couldn''t start container)'
      - 'spank_pyxis\.so: task_init\(\) failed'
      - 'failed to create (containerd|shim) task'
      - '\b(Create|Run)ContainerError'
      - 'Error: (crun|runc): '
      - 'Failed to create pod sandbox'
    details:
      - 'pyxis: +\[ERROR\] (?P<runtime_reason>.*[^.])'
      - '(?:container creation failed|start container process|OCI runtime \w+ failed|Error: (?:crun|runc)|create pod sandbox): (?P<runtime_reason>.*[^.])'
    title: The container could not be started
    explanation: 'The container runtime failed before the job''s own program ran[[: "{runtime_reason}"]].'
    fix:
      - when: {runtime_reason: 'squashfs'}
        step: Pull or build the image again. It may be incomplete, or use a compression that this node's kernel cannot mount.
      - when: {not runtime_reason: 'squashfs'}
        step: Check the job's mounts, user and command against the runtime's message.
      - If the same job starts on other nodes, report this one.
    examples:
      - 'docker: Error response from daemon: OCI runtime create failed: unable to apply cgroup configuration: unknown.'
      - 'FATAL:   container creation failed: mount hook function failure'
      - 'slurmstepd: error: pyxis: container start failed with error code: 1'
      - 'slurmstepd: error: spank: required plugin spank_pyxis.so: task_init() failed with rc=-1'
      - 'Error: failed to create containerd task: context canceled'
      - 'train-x   0/1   CreateContainerError   0   2m'
      - 'Error: crun: creating cgroup directory: OCI runtime error'
      - 'Warning  FailedCreatePodSandBox  kubelet  Failed to create pod sandbox: rpc error: code = Unknown'
    near_misses: ['pyxis: imported docker image: ubuntu:22.04']

  - id: docker-socket-denied
    refines: errno-permission
    cause: permission
    weight: decisive
    patterns:
      - 'permission denied while trying to connect to the [Dd]ocker (?:daemon|API)'
    title: You may not use Docker on this machine
    explanation: The job's user may not open the Docker daemon's socket, so no container started. Shared clusters rarely allow it, because that access amounts to root.
    fix:
      - Run the image with what the cluster offers, such as `apptainer exec --nv docker://IMAGE COMMAND`, Enroot or rootless Podman.
      - when: {not platform: 'slurm|pbs'}
        step: On a machine of your own, an administrator can add you to the `docker` group. Log in again afterwards.
    retry: after_fix
    fix_by: user
    examples:
      - 'docker: Got permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock: connect: permission denied.'
    near_misses:
      - 'Sending build context to Docker daemon  2.0MB'

  - id: container-name-taken
    cause: config
    patterns:
      - 'The container name "/?(?P<name>[^"]+)" is already in use'
    title: A container of that name already exists
    explanation: An earlier run left a container named `{name}`, or is still using it.
    fix:
      - If it is no longer needed, remove it with `docker rm {name}`. Run with `--rm` and a name of its own for each job.
    retry: after_fix
    fix_by: user
    examples:
      - 'docker: Error response from daemon: Conflict. The container name "/trainer" is already in use by container "41ab".'
    near_misses:
      - 'Container name: trainer'

  - id: container-needs-terminal
    cause: config
    patterns:
      - 'the input device is not a TTY'
    title: The container was started as if from a terminal
    explanation: Docker was given `-t`, and a batch job has no terminal.
    fix:
      - Remove `-it` from `docker run` or `docker exec`.
    retry: after_fix
    fix_by: user
    examples:
      - 'the input device is not a TTY'
    near_misses:
      - 'Output is not a TTY, so colours are off'

  - id: container-user-unnamed
    cause: container_runtime
    when: {exception: '^KeyError$', message: 'getpwuid\(\): uid not found: (?P<uid>\d+)'}
    title: The container does not know the job's user
    explanation: The job runs as uid {uid}, which has no entry in the container's `/etc/passwd`. A library asked for the user's name, usually to name a cache folder.
    fix:
      - Set `USER` to any name and `HOME` to a writable folder in the job's environment, or add that uid to the image.
    retry: after_fix
    fix_by: user
    examples:
      - 'KeyError: ''getpwuid(): uid not found: 1042'''
    near_misses:
      - 'KeyError: ''uid'''
