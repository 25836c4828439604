# Paths that do not exist, or that the job may not use.
version: 1
rules:
  - id: errno-no-such-file
    cause: not_found
    weight: generic
    patterns:
      - '(: |\] )[Nn]o such file or directory'
      - 'No such file or directory \(os error 2\)'
      - '; No such file or directory'
      - 'unable to open database file'
      - 'sbatch: error: Unable to open file'
      - 'error message = ''No such file or directory'''
      - 'FileNotFoundError: (?:No such file: |File \S+ does not exist|\S+ not found\.)'
      - 'unzip: +cannot find or open '
    unless:
      - 'line \d+: --[\w-]+='
      - 'shared object file'
      - '\b(rm|rmdir|ls|du|find|tput|df): '
      - 'dlerror'
      - 'conda\.sh: '
      - 'going to /tmp instead'
      - 'fatal error: \S+\.h'
      - '\b(?:cat|grep|head|tail|stat): /(?:proc|sys|etc)/'
      - '\benv: '
    title: A file or folder does not exist
    explanation: The job looked for {failed_path|a file} and did not find it.[[ Line {shell_line} of {shell_script} names it.]][[ The call is in {place}.]]
    fix:
      - when: {failed_path: '^[^/]', failed_cd: '.'}
        step: Correct the `cd` to `{failed_cd}`[[ at line {failed_cd_line} of the job script]]. That folder does not exist, so the job stayed where it started.
      - when: {step: '> 1', during: 'training|data'}
        step: Training was under way, so the data's path is probably right. Check whether its download or preparation finished, and whether files were deleted since.
      - when: {failed_path: '^[^/]', starts_at_home: '.'}
        step: The path is relative, and PBS starts a job in your home folder. If the job script lacks `cd "$PBS_O_WORKDIR"`, add it.
      - when: {failed_path: '^[^/]', above: 'Error executing job with overrides'}
        step: Hydra may move the job into its output folder. If the file is in the folder that you launch from, wrap the path in `hydra.utils.to_absolute_path`, or set `hydra.job.chdir=False`.
      - when: {failed_path: '^[^/]', not starts_at_home: '.'}
        step: The path is relative, so it starts at the job's working directory. Start the job from the folder that holds it, or give an absolute path.
      - when: {failed_path: '^/(?:home|Users|users)/'}
        step: If that home folder is not yours, the path is left over from someone else's setup. Change it in the script or config.
      - when: {failed_path: '^/(?:tmp|local|dev/shm)/'}
        step: That folder is private to each node and may be emptied between jobs. Copy the file there inside the job, or use shared storage.
      - when: {not failed_path: '^[^/]', platform: '.'}
        step: Check the path with `ls` from where the job runs. A compute node or a container sees only what is mounted there.
      - when: {not failed_path: '^[^/]', not platform: '.'}
        step: Check the path with `ls` from where the job runs, and that its disk is mounted there.
      - If a download or an earlier step should have made it, run that first and check that it finished.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'can''t open file', failed_path: '(?:^|/)[ \\]$'}
        title: A command is cut in two in the job script
        cause: config
        explanation: Python was given a blank in place of the script's name. A space after a backslash ends the command there, and becomes an argument.
        fix:
          - when: {log: '(?:line (?P<stray_line>\d+)|sh: \d+): +(?P<stray_option>--?[A-Za-z][\w-]*)\S*: (?:command )?not found'}
            step: Remove the space after the backslash, `\`, on the line above `{stray_option}`[[ (line {stray_line} of the job script)]].
          - Find every such line with `grep -nE '\\\s+$'` on the job script. Nothing may follow a backslash that continues a line.
        example: |
          python: can't open file '/home/ana/lab/ ': [Errno 2] No such file or directory
          job.sh: line 12: --standalone: command not found
      - when: {failed_path: '/spool/\S*job\d+/(?P<beside>.+)', not beside: '^slurm_script$'}
        title: A path starts from Slurm's copy of the job script
        explanation: The job looked for `{failed_path}`. Slurm runs a copy of the job script from its spool folder, so `$0` and `BASH_SOURCE` do not lead to your project.
        fix:
          - Build the path to `{beside}` from `$SLURM_SUBMIT_DIR`, which is where `sbatch` was run, or give it in full.
        example: '/var/spool/slurmd/job41/slurm_script: line 5: /var/spool/slurmd/job41/env.sh: No such file or directory'
      - when: {failed_path: '^activate$'}
        title: conda is not set up in the job's shell
        cause: missing_dependency
        explanation: '`source activate` failed[[ at line {shell_line} of {shell_script}]], because conda is not on the job''s `PATH`. Later commands ran without the environment.'
        fix:
          - Load conda's module first, or run `source /path/to/conda/etc/profile.d/conda.sh` and then `conda activate`. `conda info --base` in your own shell prints that folder.
        example: 'job.sh: line 6: activate: No such file or directory'
      - when: {line: 'No such file or directory: '''''}
        title: A path is empty
        explanation: The job used an empty string as a path[[ in {place}]].
        fix:
          - when: {traceback: 'makedirs'}
            step: '`os.path.dirname` of a bare file name is empty. Give the output a folder, as in `./result.json`.'
          - Set the option or variable that should hold the path. An unset shell variable becomes an empty argument.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: '''''
      - when: {failed_path: '(?:^|/)~'}
        title: A ~ in a path was not expanded
        explanation: The job looked for `{failed_path}` with a literal `~`. Only the shell expands it, and not inside quotes or config files.
        fix:
          - Write the absolute path, or pass it through `os.path.expanduser`[[ in {place}]]. In a shell script, use `$HOME`.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''~/sets/train.csv'''
      - when: {failed_path: '(?P<variable>\$\{?\w+\}?|\{\w+\})'}
        title: A variable in a path was not filled in
        explanation: The job looked for `{failed_path}`, with `{variable}` still in it.
        fix:
          - when: {variable: '^\$'}
            step: Use double quotes round it in the shell. Python and config files do not expand variables, so call `os.path.expandvars` there.
          - when: {variable: '^\{'}
            step: Put the missing `f` before the string, or call `.format` on it[[, near {place}]].
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''$SCRATCH/sets/train.csv'''
      - when: {failed_path: '(?:^|[/_=-])None(?:[/._-]|$)'}
        title: A path was built from a setting that is not set
        explanation: The job looked for `{failed_path}`. The `None` in it probably comes from an option or environment variable that has no value.
        fix:
          - Set the option or variable from which that path is built[[, near {place}]].
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''None/vocab.json'''
      - when: {failed_path: '(?i)path[/_-]to[/_-]|(?:^|/)your[_/-]|<[\w -]+>|/xxx+(?:/|$)'}
        title: A path is still the example's placeholder
        explanation: The job looked for `{failed_path}`, which is a placeholder from an example.
        fix:
          - Search the job script and config for it, and put the real path there.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''/path/to/imagenet/train'''
      - when: {failed_path: '(?:\\[nr]| )$'}
        title: A path ends in a stray character
        explanation: The job looked for `{failed_path}`, with a line break or a space at its end.
        fix:
          - Call `.strip()` on names that are read from a file. If the path comes from a script with Windows line endings, run `dos2unix` on it.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''clips/0001.wav\n'''
      - when: {failed_path: '(?P<stray>[…“”]|[,;]$)'}
        title: A path has a stray character
        explanation: The job looked for `{failed_path}`, with `{stray}` as part of the name. That usually comes from pasting a command or a list.
        fix:
          - Remove the `{stray}` from the command or config, and type the name again in full.
        example: 'python: can''t open file ''/home/ana/lab/“fit.py”'': [Errno 2] No such file or directory'
      - when: {failed_path: '^(?:[A-Z]:[\\/]|/content/|/kaggle/|/Users/|/Volumes/)', raised_in: '.', not traceback: '(?m)^(?:[A-Z]:|/(?:content|kaggle|Users|Volumes|databricks|local_disk0)/)'}
        title: A path belongs to another machine
        explanation: The job looked for `{failed_path}`, which is a path on a laptop or in a hosted notebook.
        fix:
          - Copy the data to storage that the job can see, and change the path[[ used in {place}]].
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              rows = open(TABLE)
          FileNotFoundError: [Errno 2] No such file or directory: '/content/drive/rows.csv'
      - when: {line: 'can''t open file|Unable to open file \S+$'}
        title: The script does not exist at that path
        explanation: '{failed_path|The script} was not found, so nothing ran. A relative path starts at the working directory, not at the job script''s own folder, and Python may print it in full.'
        fix:
          - when: {failed_cd: '.'}
            step: Correct the `cd` to `{failed_cd}`[[ at line {failed_cd_line} of the job script]]. That folder does not exist, so the job stayed where it started.
          - when: {starts_at_home: '.', not failed_cd: '.'}
            step: PBS starts a job in your home folder. Put `cd "$PBS_O_WORKDIR"` before the command, to return to where `qsub` was run.
          - when: {not starts_at_home: '.', not failed_cd: '.'}
            step: If the command gives a relative path, launch from the project root or `cd` there in the job script. Otherwise correct the script's absolute path.
          - when: {platform: 'slurm', not failed_cd: '.'}
            step: Slurm starts a job where `sbatch` was run. It runs a copy of the job script, so `dirname $0` does not lead to your project.
        example: 'python: can''t open file ''/home/ana/lab/jobs/train.py'': [Errno 2] No such file or directory'
      - when: {line: '\bcd: '}
        title: The job script could not enter a folder
        explanation: '`cd` did not find {failed_path|its folder}[[, at line {failed_cd_line} of the job script]], so any later commands ran in the wrong place.'
        fix:
          - Correct that path in the job script, and check that the node can see it. Write `cd FOLDER || exit` so that the job stops there.
        example: 'job.sh: line 4: cd: /scratch/ana/lab: No such file or directory'
      - when: {traceback: 'synchronize\.py in __setstate__'}
        title: A worker started after its parent had gone
        explanation: A new process could not open a queue or lock from its parent, which had already ended or dropped it.
        fix:
          - Fix any earlier error in the parent. Otherwise keep a reference to the queue or lock, and `join()` the workers before the parent ends.
        example: |
          Traceback (most recent call last):
            File "/usr/lib/python3.11/multiprocessing/synchronize.py", line 12, in __setstate__
              self._semlock = SemLock._rebuild(*state)
          FileNotFoundError: [Errno 2] No such file or directory
      - when: {failed_path: '\.triton/|torchinductor_|torch_compile_cache'}
        title: Processes collided in a shared compile cache
        explanation: '`{failed_path}` vanished while it was in use. That happens when ranks on several nodes compile into one cache on a shared filesystem.'
        fix:
          - Point {cache_variable|the cache} at a node-local folder, such as one under `$TMPDIR`, and run again.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''/home/ana/.triton/cache/4f1c/add_kernel.json.tmp.pid_41'''
      - when: {last_code: 'os\.(?:rename|replace|remove|unlink|rmdir)\(|rmtree\(|\.unlink\('}
        title: A file to move or delete was already gone
        explanation: The job tried to move or delete {failed_path|a file}, and it was not there. With several ranks or jobs in one folder, another usually got there first.[[ The call is in {place}.]]
        fix:
          - Let only rank 0 move or delete files, with a barrier after it, and give each job its own output folder.
          - when: {failed_path: 'tmp-checkpoint'}
            step: Upgrade transformers. Some releases renamed this folder on every node.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in rotate
              os.remove(oldest)
          FileNotFoundError: [Errno 2] No such file or directory: 'runs/epoch3.pt'
      - when:
          failed_path: '^(?P<top_folder>/(?:projects?|scratch|data\w*|work|gpfs|lustre|mnt|nfs|shared?|groups?))/'
          not step: '> 1'
          not traceback: '(?m)^/(?:projects?|scratch|data\w*|work|gpfs|lustre|mnt|nfs|shared?|groups?)/'
          log: '(?:singularity|apptainer) (?:exec|run) |INFO: +underlay of '
          not nearby: '(?:singularity|apptainer) .*(?:--bind|-B)[ =]'
        title: A folder is probably not mounted in the container
        explanation: The job looked for `{failed_path}` inside a Singularity or Apptainer container, which sees only your home folder and the folders that are bound into it.
        fix:
          - Add `--bind {top_folder}` to the `exec` or `run` command, before the image's name.
          - If it is bound already, check that the path exists outside the container.
        example: |
          + apptainer exec --nv lab.sif python fit.py
          FileNotFoundError: [Errno 2] No such file or directory: '/gpfs/birds/train'
      - when: {writes_file: '.'}
        title: The folder to write into does not exist
        explanation: The job tried to create {failed_path|a file}, but the folder that should hold it does not exist.[[ The call is in {place}.]]
        fix:
          - when: {exception: '.'}
            step: Create the folder first, with `os.makedirs(os.path.dirname(path), exist_ok=True)`. Do so at start-up, so that a wrong path fails before the work is done.
          - when: {not exception: '.'}
            step: Create the folder first, with `mkdir -p`.
          - when: {failed_path: '^[^/]'}
            step: The path is relative, so check that the job's working directory is the one that you expect.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in report
              with open(target, "w") as out:
          FileNotFoundError: [Errno 2] No such file or directory: 'results/scores.json'
      - when: {failed_path: '-packages/(?P<package>\w+)/'}
        title: A file of an installed package is missing
        explanation: '`{failed_path}` should be part of `{package}`. The install is incomplete, was changed while the job ran, or was partly purged from scratch.'
        fix:
          - Reinstall that package with `pip install --force-reinstall --no-deps`. If it is your own, install it with `pip install -e .`, so that its data files are found.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''/env/lib/python3.11/site-packages/stormlab/assets/grid.txt'''
      - when: {not traceback: 'in __getitem__', failed_path: '(?i)\.(?:ckpt|pth|safetensors|pth\.tar)$|(?:check|ckpt|model|weight|best|last|epoch).*\.(?:pt|bin)$|checkpoint-\d+'}
        title: The checkpoint to load does not exist
        explanation: The job tried to load `{failed_path}`, and there is no such file.[[ The call is in {place}.]]
        fix:
          - If an earlier run or stage should have saved it, check that it got that far, and list the folder for the name that it used. Pretrained weights must be downloaded first.
          - when: {failed_path: '^[^/]'}
            step: The path is relative, so it starts at the job's working directory. Give an absolute path.
          - when: {traceback: '(?i)resum'}
            step: For a first run, turn resuming off.
        example: 'FileNotFoundError: [Errno 2] No such file or directory: ''runs/base/best.pth'''
      - when: {failed_path: '(?i)\.(?:jpe?g|png|tiff?|webp|wav|flac|mp[34]|avi|nii(?:\.gz)?|dcm)$'}
        title: A file of the dataset is missing
        explanation: The dataset lists `{failed_path}`, and there is no such file.
        fix:
          - If its whole folder is missing, download and unpack the data there, or correct the dataset's root.
          - when: {failed_path: '^[^/]'}
            step: The path is relative, so it starts at the job's working directory. Give an absolute root.
          - If only some files are missing, fetch them again or drop them from the list before training.
        example: 'NotFoundError: photos/train/000123.jpg; No such file or directory'
    examples:
      - "cat: can't open '/data/train.jsonl': No such file or directory"
      - "python: can't open file '/home/a/train.py': [Errno 2] No such file or directory"
      - 'slurm_script: line 12: cd: /scratch/run: No such file or directory'
      - 'Error No such file or directory (os error 2)'
      - 'NotFoundError: data/a; No such file or directory'
      - 'sqlite3.OperationalError: unable to open database file'
      - 'sbatch: error: Unable to open file train.sh'
      - 'FileNotFoundError: [Errno 2] Unable to open file (unable to open file: name = ''grid.h5'', errno = 2, error message = ''No such file or directory'', flags = 0)'
      - 'FileNotFoundError: labels.txt not found.'
      - 'unzip:  cannot find or open clips.zip, clips.zip.zip or clips.zip.ZIP.'
    near_misses:
      - 'rm: cannot remove ''old.log'': No such file or directory'
      - 'cat: /sys/fs/cgroup/memory.max: No such file or directory'
      - 'Could not read runs/last.pt: No such file or directory, starting from scratch'

  - id: errno-wrong-path
    cause: config
    weight: generic
    patterns: ['\[Errno (17|20|21|36)\] (?P<problem>File exists|Not a directory|Is a directory|File name too long)', '(?P<problem>AF_UNIX path too long)']
    title: A path is not what the job expects
    explanation: 'The job cannot use {failed_path|a path} as it is: {problem}.'
    fix:
      - when: {problem: 'File exists'}
        step: If several ranks or runs create it, use `os.makedirs(path, exist_ok=True)`[[ in {place}]]. If it holds an earlier run's results, choose another output path.
      - when: {problem: 'Is a directory'}
        step: Give the path of a file inside that folder. If the code walks a folder, skip subfolders such as `.ipynb_checkpoints`.
      - when: {problem: 'Not a directory'}
        step: A part of that path is a file. Give the folder instead, or skip stray files such as `.DS_Store` when listing folders.
      - when: {problem: 'File name too long'}
        step: A name may have 255 bytes. Shorten the run's name, or check that a file's content was not passed as its path.
      - when: {problem: 'AF_UNIX'}
        step: A socket's path may have about 107 bytes. Set `TMPDIR` (and `RAY_TMPDIR` for Ray) to a short path.
    retry: after_fix
    fix_by: user
    examples: ["FileExistsError: [Errno 17] File exists: 'runs/a'", "IsADirectoryError: [Errno 21] Is a directory: 'data'", 'OSError: AF_UNIX path too long']
    near_misses: ["mkdir: cannot create directory 'logs': File exists"]

  - id: errno-permission
    cause: permission
    weight: generic
    patterns:
      - '(: |\] |\(|- )[Pp]ermission denied'
      - '(: |\] )[Oo]peration not permitted'
      - 'detected dubious ownership in repository'
      - 'attempt to write a readonly database'
      - 'does not have write permissions to the target environment'
      - 'PermissionError at \S+ when downloading'
    unless:
      - 'ulimit: '
      - 'going to /tmp instead'
      - 'publickey'
      - 'preserv(e|ing) '
      - '(?i)changing (ownership|permissions|group)'
      - '\b(find|du): '
      - 'Docker daemon socket|docker API at'
    title: Permission denied
    explanation: The job's user may not use {failed_path|a file or folder that it needs}.[[ The call is in {place}.]]
    fix:
      - Point the job at a folder that you own, or ask the owner for access. `namei -l {failed_path|PATH}` shows which folder on the way refuses you.
      - when: {failed_path: '^/(?:home|users)/'}
        step: If that home folder is not yours, the path is left over from someone else's setup. Change it in the script or config.
    retry: after_fix
    situations:
      - when: {line: 'dubious ownership in repository at ''(?P<repository>[^'']+)'''}
        explanation: git refuses to use `{repository}`, because another user owns it. That is common in containers.
        fix:
          - If you trust that repository, run `git config --global --add safe.directory {repository}` in the job.
        example: 'fatal: detected dubious ownership in repository at ''/work/lab'''
      - when: {line: '(?:line \d+|sh: \d+|bash|execve\(\)): (?P<program>\S+(?:\.sh|\.py|/bin/[\w.-]+)|\./[\w-]+): Permission denied'}
        title: A script may not be run
        explanation: '`{program}` is not marked as executable, or is on a filesystem that does not allow running programs.'
        fix:
          - Run `chmod +x {program}`, or start it through its interpreter, such as `bash` or `python`.
        example: 'job.sh: line 6: ./run_train.sh: Permission denied'
      - when: {failed_path: '-packages\b'}
        explanation: The job tried to change `{failed_path}`, in a Python installation that is not yours.
        fix:
          - Create your own virtual or conda environment, and install the packages there.
        example: 'PermissionError: [Errno 13] Permission denied: ''/opt/conda/lib/python3.11/site-packages/tqdm'''
      - when: {failed_path: '^/(?:tmp|dev/shm)/'}
        explanation: The job's user may not use `{failed_path}`. All users of a node share that folder, and another has probably created the same name there first.
        fix:
          - Use a path of your own, such as one from `mktemp -d`[[, and point {cache_variable} at it]].
        example: 'PermissionError: [Errno 13] Permission denied: ''/tmp/features.lock'''
      - when: {failed_path: '^/(?:home\d?|users)(?:/[^/]+)?/?$', traceback: 'makedirs|mkdir'}
        title: A home folder does not exist where the job runs
        explanation: The job tried to create `{failed_path}` itself, so that folder is missing there. Either home folders are not mounted where the job runs, or the path is someone else's.
        fix:
          - If it is your home, point `HOME` and `XDG_CACHE_HOME` at a folder on work or scratch storage in the job script, and copy any cached downloads there.
          - Otherwise change the path in the script or config.
        example: |
          Traceback (most recent call last):
            File "/work/ana/fit.py", line 12, in <module>
              os.makedirs(cache)
          PermissionError: [Errno 13] Permission denied: '/home/ana'
      - when: {failed_path: '.', cache_variable: '.'}
        title: The job may not write to a cache
        explanation: The job's user may not use `{failed_path}`. The cache belongs to another user, or the job has no home folder of its own.
        fix:
          - Set {cache_variable} to a folder that you own, in the job script.
        example: 'PermissionError: [Errno 13] Permission denied: ''/shared/huggingface/hub/.locks/weights.lock'''
      - when: {failed_path: '^/[^/]+/?$'}
        explanation: The job's user may not create or use `{failed_path}`, directly under `/`.
        fix:
          - If the path starts with a variable, as in `$OUT/name`, that variable is empty in the job. Set it there.
          - Otherwise the path is from another machine, or has a stray leading `/`. Change it[[ in {place}, or in the config,]] to a folder that you own.
        example: 'mkdir: cannot create directory ''/checkpoints'': Permission denied'
      - when: {line: 'Operation not permitted', traceback: '\b(?:chmod|chown|copystat|copymode|utime|symlink|link)\('}
        explanation: The job may not change the owner, mode or links of {failed_path|a file}. Another user owns it, or the filesystem does not support that.
        fix:
          - Copy with `shutil.copyfile`, which leaves those alone, or write to a folder of your own on a POSIX filesystem.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/stage.py", line 12, in stage
              shutil.copymode(source, target)
          PermissionError: [Errno 1] Operation not permitted: '/mnt/bucket/a.bin'
    examples:
      - "PermissionError: [Errno 13] Permission denied: '/data/out'"
      - "mkdir: cannot create directory '/results': Permission denied"
      - "PermissionError: [Errno 1] Operation not permitted: '/data/out'"
      - 'fatal: detected dubious ownership in repository at ''/src'''
      - 'sqlite3.OperationalError: attempt to write a readonly database'
      - 'EnvironmentNotWritableError: The current user does not have write permissions to the target environment.'
      - 'OSError: PermissionError at /cache when downloading a/b.'
    near_misses:
      - 'find: ''/lost+found'': Permission denied'
      - 'Cannot read the power counters: Permission denied, continuing without them'

  - id: system-call-forbidden
    refines: errno-permission
    cause: permission
    patterns:
      - 'pidfd_(?:open|getfd)\W+Operation not permitted'
      - 'does not support the pidfd_(?:open|getfd) syscall'
      - 'io_uring_(?:setup|queue_init)\b.{0,30}Operation not permitted'
      - 'mlock(?:all)?\b.{0,20}: Operation not permitted'
      - 'ptrace: Operation not permitted'
    unless:
      - '(?i)warn|fall(?:ing)? ?back'
    title: The container forbids a system call
    explanation: The job made a system call that its container or the node's security policy does not allow. File permissions play no part.
    fix:
      - when: {line: 'io_uring'}
        step: Docker and containerd block io_uring by default. Switch the program to ordinary I/O, or ask an administrator for a seccomp profile that allows it.
      - when: {line: 'mlock'}
        step: Turn off memory locking in the program, or run the container with `--ulimit memlock=-1` and the `IPC_LOCK` capability.
      - when: {line: 'ptrace'}
        step: Run without the debugger or profiler. On a node that you do not share, the container can be given the `SYS_PTRACE` capability.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'pidfd_'}
        title: CUDA tensors cannot be shared between processes here
        explanation: With `expandable_segments` on, PyTorch shares a CUDA tensor with another process through pidfd system calls, which this container or kernel does not allow.
        fix:
          - Set `PYTORCH_CUDA_ALLOC_CONF=expandable_segments:False` for the processes that exchange tensors, such as a trainer and its inference engine.
          - To keep the setting, ask an administrator to allow those calls. They need Linux 5.6 or later and, in a container, the `SYS_PTRACE` capability.
        example: 'RuntimeError: pidfd_getfd: Operation not permitted'
    examples:
      - 'RuntimeError: The kernel on this machine does not support the pidfd_open syscall needed to use IPC for CUDA tensors when expandable_segments:True is set.'
      - 'ERROR: io_uring_queue_init failed: Operation not permitted'
      - 'ERROR: mlockall failed: Operation not permitted'
      - 'gdb.error: ptrace: Operation not permitted'
    near_misses:
      - 'WARNING: io_uring_setup failed: Operation not permitted, falling back to threads'

  - id: errno-read-only
    cause: permission
    patterns: ['[Rr]ead-only file system']
    title: The filesystem is read-only
    explanation: The job tried to write to {failed_path|a path} on a read-only mount. Container images, and at some sites home folders on compute nodes, are read-only.[[ The call is in {place}.]]
    fix:
      - when: {cache_variable: '.'}
        step: Set {cache_variable} to a writable folder, and bind that into the container if there is one.
      - when: {not cache_variable: '.'}
        step: Send that output to a writable folder, and bind it into the container if there is one.
      - If that path is normally writable, tell an administrator. Disk errors can turn a mount read-only.
    retry: after_fix
    examples: ["OSError: [Errno 30] Read-only file system: '/opt/cache'"]
    near_misses: ['/data from datasets (ro)']

  - id: folder-not-empty
    cause: user_code
    when: {exception: '^OSError$', message: '\[Errno 39\] Directory not empty', not traceback: '_remove_temp_dir|_run_finalizers|weakref\.py|tempfile\.py'}
    details:
      - 'Directory not empty: ''(?P<folder>[^'']+)'''
    title: A folder to move or delete was in use
    explanation: The job could not delete or replace {folder|a folder}, because it still holds files. Usually another rank is writing there, or a file in it is open on NFS.[[ The call is in {place}.]]
    fix:
      - Let only rank 0 move or delete it, after a barrier, and close any files and log writers in it first.
      - If an earlier run left it there, remove it or choose a new output folder.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/home/ana/lab/train.py", line 12, in rotate
            shutil.rmtree(oldest)
        OSError: [Errno 39] Directory not empty: 'runs/step-400'
    near_misses:
      - |
        Traceback (most recent call last):
          File "/usr/lib/python3.11/multiprocessing/util.py", line 12, in _remove_temp_dir
            rmtree(tempdir)
        OSError: [Errno 39] Directory not empty: '/tmp/pymp-41ab'

  - id: move-across-filesystems
    cause: user_code
    when: {exception: '^OSError$', message: '\[Errno 18\] Invalid cross-device link'}
    details:
      - 'cross-device link: ''(?P<source>[^'']+)'' -> ''(?P<target>[^'']+)'''
    title: A file cannot be renamed onto another filesystem
    explanation: The job tried to rename or hard-link {source|a file} to a different filesystem[[, as {target}]].[[ The call is in {place}.]]
    fix:
      - Use `shutil.move`, which copies when it must, or set `TMPDIR` to a folder on the same filesystem as the output.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: [Errno 18] Invalid cross-device link: ''/tmp/part.bin'' -> ''/scratch/ana/part.bin'''
    near_misses:
      - 'OSError: [Errno 17] File exists: ''/scratch/ana/part.bin'''

clues:
  - when: {platform: '^pbs$'}
    set: {starts_at_home: 'yes'}
  - when: {not platform: '.', log: 'Job I[Dd]: +\d+\S*\.\S*pbs|/mom_priv/|PBS Job Id'}
    set: {starts_at_home: 'yes'}

  # The path that an error of the operating system names.
  - when: {log: '(?:line (?P<failed_cd_line>\d+): )?\bcd: (?P<failed_cd>[^\s:]+): No such file'}
  - when: {line: '(?:slurm_script|\.SC|\.shell): line \d+: '}
    set: {shell_script: the job script}
  - when: {line: '(?P<shell_script>[\w.-]+): line (?P<shell_line>\d+): '}
  - when: {line: 'PosixPath\(''(?P<failed_path>[^'']+)''\)'}
  - when: {line: '\bname = ''(?P<failed_path>[^'']+)'''}
  - when: {line: '(?:directory|file|denied|permitted|device|exceeded|system|handle|error|exists|long|files|large|connected)(?: \(os error \d+\))?: b?[''"](?P<failed_path>[^''"]+)[''"]\W*(?:$|->)'}
  - when: {line: '[''‘"](?P<failed_path>[^''‘’"]+)[''’"](?: for \w+)?: (?:\[Errno \d+\] )?(?:No such|No space|Permission|Disk quota|Read-only|Stale|Input/output|Operation not)'}
  - when: {line: '(?:directory|denied|device|exceeded|system): b?[''"](?P<failed_path>[^''"]+)[''"]'}
  - when: {line: '(?P<failed_path>[^\s:]+); (?:No such|No space|Permission|Disk quota|Read-only)'}
  - when: {line: '(?P<failed_path>[^\s:]*[/.][^\s:]*): (?i:No such|No space|Permission|Disk quota|Read-only|Stale|Input/output)'}
  - when: {line: '(?:cd|cat|tee|source|line \d+): (?P<failed_path>[^\s:]+): (?:No such|Permission)'}
  - when: {line: '(?:Error: |Error: File )(?P<failed_path>\S+) (?:not found|does not exist)'}
  - when: {line: '(?:No such file or directory:|PermissionError at|Unable to open file|cannot find or open) (?P<failed_path>[\w./~$][^\s,]*)'}
  # Tools such as tar and rsync put a few words between the path and the reason.
  - when: {line: '[\s"''](?P<failed_path>[\w.~-]*/[\w./+=@-]+)["'']?:?(?: [A-Za-z]+){1,3}: (?:No such|No space|Permission|Disk quota|Read-only)'}

  # Whether the job was writing that path.
  - when: {last_code: 'open\(.*[''"][wax][bt+]*[''"]'}
    set: {writes_file: 'yes'}
  - when: {code: 'open\(.*[''"][wax][bt+]*[''"]|\b(?:save|savefig|savez\w*|savetxt|save_(?:file|image)|to_(?:csv|json|parquet|pickle)|write_\w+|imwrite|mkdir|FileHandler|basicConfig)\('}
    set: {writes_file: 'yes'}
  - when: {line: 'cannot (?:create|touch)|\btee: |line \d+: \S+\.(?:log|out|err): |Unable to (?:synchronously )?create file'}
    set: {writes_file: 'yes'}

  # The variable that moves the cache in which the job failed.
  - when: {line: '/huggingface/datasets'}
    set: {cache_variable: '`HF_DATASETS_CACHE`'}
  - when: {line: '/huggingface\b|/models--|/hf_(?:home|cache)'}
    set: {cache_variable: '`HF_HOME`'}
  - when: {line: '/\.triton\b'}
    set: {cache_variable: '`TRITON_CACHE_DIR`'}
  - when: {line: 'torchinductor_'}
    set: {cache_variable: '`TORCHINDUCTOR_CACHE_DIR`'}
  - when: {line: 'torch_extensions'}
    set: {cache_variable: '`TORCH_EXTENSIONS_DIR`'}
  - when: {line: '/\.cache/torch\b'}
    set: {cache_variable: '`TORCH_HOME`'}
  - when: {line: '/\.cache/vllm\b'}
    set: {cache_variable: '`VLLM_CACHE_ROOT`'}
  - when: {line: '/\.cache/pip\b'}
    set: {cache_variable: '`PIP_CACHE_DIR`'}
  - when: {line: '/\.cache/uv\b'}
    set: {cache_variable: '`UV_CACHE_DIR`'}
  - when: {line: '/\.?(?:mini|ana)?conda3?/pkgs'}
    set: {cache_variable: '`CONDA_PKGS_DIRS`'}
  - when: {line: '/wandb\b'}
    set: {cache_variable: '`WANDB_DIR`, `WANDB_CACHE_DIR` and `WANDB_DATA_DIR`'}
  - when: {line: '/tmp/ray\b'}
    set: {cache_variable: '`RAY_TMPDIR`'}
  - when: {line: '/\.cache\b'}
    set: {cache_variable: '`XDG_CACHE_HOME`'}
  - when: {line: '[ ''‘]/tmp/|temporary directory'}
    set: {cache_variable: '`TMPDIR`'}
  - when: {traceback: 'huggingface_hub/file_download\.py'}
    set: {cache_variable: '`HF_HOME`'}
  - when: {traceback: 'datasets/(?:arrow_writer|builder)\.py', not code: 'save_to_disk'}
    set: {cache_variable: '`HF_DATASETS_CACHE`'}
  - when: {traceback: 'triton/runtime/cache\.py'}
    set: {cache_variable: '`TRITON_CACHE_DIR`'}
  - when: {traceback: 'torch/hub\.py'}
    set: {cache_variable: '`TORCH_HOME`'}
  - when: {traceback: '/tempfile\.py'}
    set: {cache_variable: '`TMPDIR`'}
