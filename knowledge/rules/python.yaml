version: 1
rules:
  - id: python-memory-error
    cause: host_oom
    patterns:
      - '\bMemoryError\b'
      - '_ArrayMemoryError'
      - 'ArrowMemoryError'
    unless:
      - '(?i)cuda|out_of_memory|except\b'
      - '[''"]MemoryError[''"]'
    details:
      - 'Unable to allocate (?P<wanted>[\d.]+ \w+)(?: for an array with shape (?P<shape>\([\d, ]+\))(?: and data type (?P<wide_dtype>float64))?)?'
    title: The job ran out of host memory
    explanation: Python could not get the memory that it asked for[[ ({wanted})]][[ for an array of shape {shape}]][[, in {place}]].[[ Its limit was {memory_limit}.]]
    fix:
      - '{host_memory_step|Read or compute the data in pieces, or memory-mapped.}[[ `float32` needs half as much as {wide_dtype}.]]'
      - when: {wanted: '<= 500 GiB'}
        step: If {wanted} is far more than you expect, look for a wrong shape. Otherwise ask for more memory.
      - when: {wanted: '> 500 GiB'}
        step: That is more than most machines have. Check the shape for an unintended broadcast or an all-pairs matrix.
      - when: {not wanted: '.'}
        step: Or ask for more memory, and check that `ulimit -v` sets no lower limit.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 4, in <module>
            rows = f.read()
        MemoryError
      - 'numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array with shape (100000, 100000) and data type float64'
      - 'pyarrow.lib.ArrowMemoryError: realloc of size 8589934592 failed'
    near_misses:
      - 'torch.OutOfMemoryError: CUDA out of memory.'
      - 'retry_on: [''MemoryError'', ''TimeoutError'']'

  - id: multiprocessing-unpicklable
    cause: user_code
    patterns:
      - 'Can''t (?:pickle|get) local object'
      - 'TypeError: (?:cannot|can''t) pickle'
      - 'PicklingError: '
    details:
      - '(?:local object|pickle) (?P<object>''[^'']+''|<[^:]+>)'
    title: An object cannot be sent to another process
    explanation: '{object|An object} cannot be pickled[[, as {place} needs]]. Everything that is sent to a spawned worker or saved in a checkpoint must be.'
    fix:
      - when: {line: 'local object|lambda|<function'}
        step: Define that function or class at the top level of a module. Use `functools.partial` in place of a lambda.
      - when: {line: 'dict_(?:keys|values|items)|generator'}
        step: Turn it into a list where it is stored.
      - when: {not line: 'local object|lambda|<function|dict_(?:keys|values|items)|generator'}
        step: Do not store it on the dataset or model. Open files, locks and connections inside the worker, on first use.
      - when: {traceback: 'dataloader\.py'}
        step: '`num_workers=0` avoids the pickling, but loads data more slowly.'
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: Can''t pickle local object ''main.<locals>.<lambda>'''
      - 'TypeError: cannot pickle ''_thread.lock'' object'
      - '_pickle.PicklingError: Can''t pickle <function <lambda>>'
    near_misses:
      - 'Saved pickle to cache.pkl'

  - id: multiprocessing-start
    cause: user_code
    patterns:
      - 'An attempt has been made to start a new process before the'
      - 'daemonic processes are not allowed to have children'
      - 'context has already been set'
    title: Worker processes were started in the wrong place
    explanation: 'Code that starts processes ran again inside a worker.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {line: 'An attempt has been made'}
        step: Each spawned worker imports your script again. Move its top-level work into a function, and call that under `if __name__ == "__main__":`.
      - when: {line: 'daemonic'}
        step: A pool's or data loader's worker cannot start workers. Set `num_workers=0` or `n_jobs=1` inside it, or use `ProcessPoolExecutor` for the outer pool.
      - when: {line: 'already been set'}
        step: Call `set_start_method` once, under `if __name__ == "__main__":`, or use `multiprocessing.get_context("spawn")` instead.
    retry: after_fix
    fix_by: user
    examples:
      - |
        RuntimeError:
                An attempt has been made to start a new process before the
      - 'AssertionError: daemonic processes are not allowed to have children'
      - 'RuntimeError: context has already been set'
    near_misses:
      - 'Starting 8 worker processes'

  - id: process-pool-broken
    cause: host_oom
    role: symptom
    patterns:
      - 'A process in the process pool was terminated abruptly'
      - 'TerminatedWorkerError: '
    title: A worker process was ended abruptly
    explanation: A worker ended with no Python error. The usual reason is a kill for using too much memory; a crash in native code looks the same.
    fix:
      - Use fewer workers or ask for more memory. Run with one worker to see any other error.
    fix_by: user
    action: more_memory
    examples:
      - 'concurrent.futures.process.BrokenProcessPool: A process in the process pool was terminated abruptly while the future was running or pending.'
      - 'joblib.externals.loky.process_executor.TerminatedWorkerError: A worker process managed by the executor was unexpectedly terminated.'
    near_misses:
      - 'Using backend LokyBackend with 8 concurrent workers.'

  - id: worker-died-before-time-limit
    role: warning
    patterns: ['Process (?:Fork|Spawn)?Process-\d+:']
    when:
      nearby: '(?s)Process-\d+:.*Traceback.*(?:DUE TO TIME LIMIT|job killed: walltime|TERM_RUNLIMIT)'
      not nearby: '(?is)Process-\d+:.*\b(?:loss|epoch|step)\W{1,3}\d'
    title: The job waited for workers that had died
    explanation: A worker process failed, and its parent ran on until the time limit, so more time will not help. Have the parent check each worker's `exitcode`.
    examples:
      - state: succeeded
        log: |
          Process Process-1:
          Traceback (most recent call last):
            File "play.py", line 12, in collect
              steps = info['length']
          KeyError: 'length'
          slurmstepd: error: *** JOB 2 ON n1 CANCELLED AT 2026-01-12T05:18:40 DUE TO TIME LIMIT ***
    near_misses:
      - 'Process Process-1: started'

  - id: python-waiting-for-input
    cause: user_code
    patterns:
      - 'EOF when reading a line'
      - 'bdb\.BdbQuit'
    title: The job waited for keyboard input
    explanation: The code reached a prompt or a debugger breakpoint[[ in {place}]], and a batch job has no keyboard.
    fix:
      - when: {line: 'BdbQuit'}
        step: Remove the `breakpoint()` or `pdb.set_trace()` just before that line.
      - when: {function: '^_check_repo_is_trusted$'}
        step: '`torch.hub` asked whether to run a repository''s code. If you trust that repository, pass `trust_repo=True` to `torch.hub.load`.'
      - when: {not line: 'BdbQuit', raised_in: library, not function: '^_check_repo_is_trusted$'}
        step: The question comes from {library|a library}[[ (`{function}`)]]. Give its answer as an argument or a setting, or answer it once in a terminal if it is remembered.
      - when: {not line: 'BdbQuit', not raised_in: library}
        step: Remove the `input()` call[[ in `{function}`]], or give its answer as an option.
    retry: after_fix
    fix_by: user
    examples:
      - 'EOFError: EOF when reading a line'
      - 'bdb.BdbQuit'
    near_misses:
      - 'Reading lines from stdin'

  - id: display-missing
    cause: config
    patterns:
      - 'no display name and no \$DISPLAY'
      - 'couldn''t connect to display'
      - 'Could not load the Qt platform plugin "xcb"'
      - 'NoSuchDisplayException'
      - 'cannot connect to X server'
    title: The job needs a display
    explanation: The code tried to open a window, and compute nodes have no screen.[[ The call is in {place}.]]
    fix:
      - when: {line: 'tkinter|DISPLAY|connect to display'}
        step: For Matplotlib, set `MPLBACKEND=Agg` and save figures instead of showing them.
      - when: {line: 'Qt|X server'}
        step: Set `QT_QPA_PLATFORM=offscreen`, and remove calls such as `cv2.imshow`.
      - If the program must open a window, run it under `xvfb-run -a`.
    retry: after_fix
    fix_by: user
    examples:
      - '_tkinter.TclError: no display name and no $DISPLAY environment variable'
      - '_tkinter.TclError: couldn''t connect to display "localhost:10.0"'
      - 'qt.qpa.plugin: Could not load the Qt platform plugin "xcb" in "" even though it was found.'
      - 'pyglet.canvas.xlib.NoSuchDisplayException: Cannot connect to "None"'
      - 'viewer: cannot connect to X server'
    near_misses:
      - 'Using matplotlib backend: agg'
