version: 1
rules:
  - id: mpi-not-enough-slots
    cause: config
    patterns:
      - 'There are not enough slots available in the system'
      - 'All nodes which are allocated for this job are already filled'
    details: ['to satisfy the (?P<wanted>\d+)']
    title: MPI was asked for more ranks than the job has slots
    explanation: '`mpirun` was asked to start {wanted|more} processes, and the allocation has too few task slots. A slot is a task, not a CPU or a GPU.'
    fix:
      - Request as many tasks as `-np` (in Slurm, `--ntasks`), or lower `-np`.
      - Outside a scheduler, give each host its count, as in `-H node1:8`. Open MPI counts cores, not hardware threads.
    retry: after_fix
    fix_by: user
    examples:
      - 'There are not enough slots available in the system to satisfy the 8'
      - 'All nodes which are allocated for this job are already filled.'
    near_misses:
      - 'node01 slots=8'

  - id: mpi-launcher-mismatch
    cause: config
    patterns:
      - 'The application appears to have been direct launched using "srun"'
      - 'OPAL ERROR: (?:Unreachable|Not initialized) in file'
      - 'PMI2_Init failed to in'
      - 'No PMIx server was reachable, but a PMI1/2 was detected'
      - 'mpirun has detected an attempt to run as root'
    title: MPI could not start under this launcher
    explanation: The MPI library refused the way that it was started. Most often it lacks support for the scheduler's process interface.
    fix:
      - Use `srun --mpi=pmix` (see `srun --mpi=list`), or the `mpirun` that belongs to the same MPI build, as an ordinary user.
    retry: after_fix
    situations:
      - when: {line: 'No PMIx server'}
        explanation: This Open MPI needs PMIx, but the launcher offered only PMI-1 or PMI-2. Each task therefore started alone, as a job of one rank.
        example: 'No PMIx server was reachable, but a PMI1/2 was detected.'
      - when: {line: 'as root'}
        title: mpirun refuses to run as root
        explanation: Open MPI does not start as root unless told to, and containers often run as root.
        fix: ['Run as an ordinary user. Inside a container that cannot write to the host''s system files, `--allow-run-as-root` is safe.']
        example: 'mpirun has detected an attempt to run as root.'
    examples:
      - 'The application appears to have been direct launched using "srun", but OMPI was not built with SLURM''s PMI support'
      - 'OPAL ERROR: Not initialized in file pmix3x_client.c at line 112'
      - 'PMI2_Init failed to intialize.  Return code: 14'
      - 'No PMIx server was reachable, but a PMI1/2 was detected.'
      - 'mpirun has detected an attempt to run as root.'
    near_misses:
      - 'srun --mpi=pmix python train.py'

  - id: mpi-wanted-by-deepspeed
    refines: python-module-missing
    cause: config
    when: {exception: 'ModuleNotFoundError|ImportError|RuntimeError', message: 'mpi4py|libmpi|MPI library', traceback: ' in mpi_discovery'}
    title: DeepSpeed was started without a launcher
    explanation: DeepSpeed found no `RANK`, `LOCAL_RANK` or `WORLD_SIZE` in the environment, so it tried to get them from MPI and stopped on `{error}`.
    fix:
      - Start the script with `deepspeed`, `torchrun` or `accelerate launch` instead of plain `python`.
      - Install `mpi4py` and an MPI library only if you mean to start it with `mpirun`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/comm/comm.py", line 678, in mpi_discovery
            from mpi4py import MPI
        ModuleNotFoundError: No module named 'mpi4py'
    near_misses: ['ModuleNotFoundError: No module named ''mpi4py''']

  - id: mpi-failed
    cause: collective
    role: symptom
    weight: generic
    patterns:
      - 'An error occurred in MPI_'
      - 'Fatal error in P?MPI_'
      - 'ORTE has lost communication with a remote daemon'
      - 'ORTE was unable to reliably start one or more daemons'
      - 'PRTE has lost communication with a remote daemon'
    details: ['(?:occurred|error) in P?(?P<call>MPI_\w+)']
    title: An MPI call failed
    explanation: MPI aborted the job[[ in `{call}`]], often because another rank or node had already failed.
    fix:
      - Read the earliest error of any rank, and check that every node loads the same MPI build.
    situations:
      - when: {call: 'MPI_Init', nearby: 'PMIX ERROR.* gds_|Framework: +(?:psec|gds)'}
        title: The job's PMIx does not match Slurm's
        cause: version_mismatch
        explanation: MPI failed in `{call}`, because its PMIx library lacks a component that Slurm's uses. This is common in containers, which bring their own PMIx.
        fix:
          - when: {nearby: 'psec'}
            step: Export `PMIX_MCA_psec=native` before `srun`.
          - Export `PMIX_MCA_gds=hash` before `srun`, or use `srun --mpi=pmi2`.
        retry: after_fix
        example: |
          [gpu4:77] PMIX ERROR: ERROR in file gds_ds12_lock_pthread.c at line 168
          *** An error occurred in MPI_Init_thread
      - when: {call: 'MPI_Init'}
        title: MPI could not start
        explanation: MPI failed in `{call}`, before any work began. Usually the launcher belongs to another MPI build than the one that the program loads.
        fix:
          - Use the `mpirun` of the build that the program or `mpi4py` links to. Under Slurm, use `srun --mpi=pmix` (see `srun --mpi=list`).
          - If the job does not need MPI, uninstall `mpi4py`. Lightning and other libraries start MPI merely because it is installed.
        example: '*** An error occurred in MPI_Init_thread'
      - when: {line: 'unable to reliably start'}
        title: mpirun could not start on the other nodes
        explanation: '`mpirun` could not start its daemon on another node, or the daemon could not connect back.'
        fix:
          - Check that `ssh NODE which orted` (`prted` in Open MPI 5) works with no prompt, and finds the same build. `--prefix` sets its path.
          - On Kubernetes, wait until the workers' names resolve and their `sshd` is up before starting `mpirun`.
        example: 'ORTE was unable to reliably start one or more daemons.'
    examples:
      - '*** An error occurred in MPI_Allreduce'
      - 'Fatal error in PMPI_Bcast: Other MPI error, error stack:'
      - 'ORTE has lost communication with a remote daemon.'
      - 'ORTE was unable to reliably start one or more daemons.'
      - 'PRTE has lost communication with a remote daemon.'
    near_misses:
      - 'MPI_Init done, 16 ranks'

  - id: mpi-ssh-refused
    refines: git-ssh-login
    cause: config
    weight: decisive
    patterns:
      - 'Host key verification failed'
      - 'Permission denied \(publickey'
    near: ['[OP]RTE was unable to reliably start']
    title: mpirun could not log in to the other nodes
    explanation: '`mpirun` starts its daemons over SSH, and a node refused the login or its host key is unknown.'
    fix:
      - when: {not platform: 'kubernetes'}
        step: Under Slurm, start the ranks with `srun --mpi=pmix` in place of `mpirun`, which needs no SSH. Elsewhere, set up keys and `known_hosts` between the nodes.
      - when: {not platform: 'slurm'}
        step: In an MPIJob, set `sshAuthMountPath` to the `.ssh` folder of the image's user, and build on the operator's base image, whose SSH settings accept the mounted keys.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Host key verification failed.
        ORTE was unable to reliably start one or more daemons.
    near_misses:
      - 'Host key verification failed.'

  - id: mpi-plugin-unknown
    cause: config
    patterns:
      - 'error: Invalid MPI type ''(?P<mpi_type>[^'']+)'
      - 'Couldn''t find the specified plugin name for mpi/(?P<mpi_type>\w+)'
      - 'cannot find mpi plugin for mpi/(?P<mpi_type>\w+)'
      - '(?i)Cannot create (?:mpi )?context for mpi/(?P<mpi_type>\w+)'
    title: Slurm has no such MPI plugin
    explanation: '`srun` was asked for the MPI type `{mpi_type}`, which this Slurm cannot load, so nothing started.'
    fix:
      - Run `srun --mpi=list`, and give one of those types to `--mpi` or `SLURM_MPI_TYPE`. A job that uses only NCCL can take `--mpi=none`.
    retry: after_fix
    fix_by: user
    examples:
      - 'srun: error: Invalid MPI type ''pmix_v2'', --mpi=list for acceptable types'
      - 'srun: error: Couldn''t find the specified plugin name for mpi/pmix looking at all files'
      - 'srun: error: cannot find mpi plugin for mpi/openmpi'
      - 'srun: error: cannot create mpi context for mpi/pmix'
    near_misses:
      - 'MPI plugin types are...'

  - id: mpi-plugin-launch-failed
    cause: config
    patterns:
      - 'launch failed: Unspecified error'
    when:
      nearby: '(?i)pmix'
    title: Slurm's PMIx plugin could not start the step
    explanation: '`srun` failed before the program began, and the step uses PMIx. That plugin is often missing on a node, or does not match the one in a container.'
    fix:
      - Use `srun --mpi=pmi2`, or `--mpi=none` if the job uses only NCCL. `srun --mpi=list` shows what is installed.
    retry: after_fix
    fix_by: user
    examples:
      - |
        + srun --mpi=pmix python fit.py
        srun: error: task 0 launch failed: Unspecified error
    near_misses:
      - 'srun: error: task 0 launch failed: Unspecified error'
