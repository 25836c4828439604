version: 1
rules:
  - id: xla-oom
    cause: gpu_oom
    patterns:
      - 'RESOURCE_EXHAUSTED: Allocation \(size=\d+\) would exceed memory'
      - 'RESOURCE_EXHAUSTED: (?:Out of memory|Failed to allocate|Error allocating device buffer|Attempting to (?:allocate|reserve)|Error loading program)'
      - 'Resource exhausted: Out of memory'
      - 'Ran out of memory in memory space hbm'
      - 'RESOURCE_EXHAUSTED: XLA:TPU compile'
    details:
      - 'trying to allocate (?P<wanted>[\d.]+ ?(?:bytes|\wiB))'
      - 'Used (?P<used>[\d.]+\w) of (?P<capacity>[\d.]+\w) hbm'
    title: Accelerator out of memory
    explanation: XLA could not fit the computation in device memory.[[ It asked for {wanted}.]][[ The program needs {used}, and the device has {capacity}.]]
    fix:
      - Lower the batch size on each device, rematerialize with `jax.checkpoint`, or shard over more devices.
      - when: {not log: '\bTPU\b|\bhbm\b'}
        step: JAX takes 75% of a GPU by default; `XLA_PYTHON_CLIENT_MEM_FRACTION=0.95` gives it more. If PyTorch, TensorFlow or other processes share the GPU, set `XLA_PYTHON_CLIENT_PREALLOCATE=false`.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    examples:
      - 'XlaRuntimeError: RESOURCE_EXHAUSTED: Allocation (size=107374182400) would exceed memory (size=17179869184)'
      - 'jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 8589934592 bytes.'
      - 'RuntimeError: Resource exhausted: Out of memory while trying to allocate 4.00GiB'
      - 'XLA:TPU compile permanent error. Ran out of memory in memory space hbm. Used 20.1G of 15.48G hbm.'
      - 'XlaRuntimeError: RESOURCE_EXHAUSTED: XLA:TPU compile permanent error.'
    near_misses:
      - 'XLA_PYTHON_CLIENT_MEM_FRACTION=0.9'

  - id: jax-backend-unavailable
    cause: gpu_unavailable
    patterns:
      - 'XlaRuntimeError: INTERNAL: no supported devices found for platform'
      - 'RuntimeError: Unable to initialize backend '''
      - 'RuntimeError: Unknown backend:? ''?(?:gpu|cuda|tpu)'
      - 'The TPU is already in use by'
      - 'TPU initialization failed: '
    title: JAX could not start its accelerator
    explanation: JAX found no GPU or TPU that it can use.
    fix:
      - Check that the job has the device, and that no other process holds it.
      - Install the matching plugin, such as `jax[cuda12]`, and take other CUDA libraries off `LD_LIBRARY_PATH`.
    retry: after_fix
    situations:
      - when: {line: 'TPU is already in use(?: by process with pid (?P<pid>\d+))?'}
        title: Another process holds the TPU
        explanation: Only one process can use a TPU, and another[[, with pid {pid},]] has it.
        fix:
          - End that process if it is a leftover run, then remove `/tmp/libtpu_lockfile`. Set `JAX_PLATFORMS=cpu` in data workers.
        example: 'ABORTED: The TPU is already in use by process with pid 4121.'
    examples:
      - 'jaxlib._jax.XlaRuntimeError: INTERNAL: no supported devices found for platform CUDA'
      - 'RuntimeError: Unable to initialize backend ''cuda'': FAILED_PRECONDITION: No visible GPU devices.'
      - 'RuntimeError: Unknown backend: ''gpu'' requested, but no platforms that are instances of gpu are present.'
      - 'RuntimeError: TPU initialization failed: open(/dev/accel0): Operation not permitted'
    near_misses:
      - 'INFO:jax._src.xla_bridge:Unable to initialize backend ''rocm'': NOT_FOUND: Could not find registered platform'

  - id: jax-version-mismatch
    cause: version_mismatch
    patterns:
      - 'but this version of jax requires version'
      - 'is newer than and incompatible with jax version'
      - 'DNN library initialization failed'
      - 'was removed in JAX v'
    title: JAX does not match its libraries
    explanation: '[[The job stopped on `{error}`. ]]jax, jaxlib, cuDNN or the code that uses them come from releases that do not go together.'
    fix:
      - Install jax, jaxlib and the CUDA plugin in one step, as in `pip install -U "jax[cuda12]"`, or at the version that the project pins.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'DNN library', log: 'Loaded runtime CuDNN library: (?P<loaded>[\d.]*\d) but source was compiled with: (?P<built_for>[\d.]*\d)'}
        title: The wrong cuDNN version was loaded
        explanation: JAX loaded cuDNN {loaded}, and was built for {built_for}.
        fix:
          - when: {log: '(?:Loading|module load) (?P<module>cu(?:dnn|DNN)/\S+)'}
            step: Stop loading the module `{module}`, which hides the copy in the Python environment, or load one for cuDNN {built_for}.
          - when: {not log: '(?:Loading|module load) cu(?:dnn|DNN)/'}
            step: Unload any cuDNN module, and take other copies off `LD_LIBRARY_PATH`.
          - If the environment has no cuDNN {built_for} of its own, reinstall `jax[cuda12]`, which brings it.
        example: |
          Loaded runtime CuDNN library: 8.5.0 but source was compiled with: 8.9.4.
          Traceback (most recent call last):
            File "/home/ana/lab/fit.py", line 12, in <module>
              key = jax.random.key(1)
          XlaRuntimeError: FAILED_PRECONDITION: DNN library initialization failed.
      - when: {line: 'DNN library'}
        explanation: JAX could not start cuDNN. It loaded an older copy than it was built for, or the GPU had no free memory.
        fix:
          - Take other CUDA and cuDNN copies off `LD_LIBRARY_PATH`, and reinstall `jax[cuda12]`. Installing PyTorch afterwards can downgrade `nvidia-cudnn-cu12`.
          - If another process uses the GPU, set `XLA_PYTHON_CLIENT_PREALLOCATE=false`.
        example: 'XlaRuntimeError: FAILED_PRECONDITION: DNN library initialization failed.'
      - when: {line: '(?P<name>jax[\w.]+) was removed in JAX v(?P<version>[\d.]*\d)'}
        explanation: '`{name}` was removed in JAX {version}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {name: '^jax\.tree_(?P<rest>\w+)'}
            step: In your own code, use `jax.tree_util.tree_{rest}`.
          - Upgrade the library that uses it, such as Flax or Optax, or install `jax<{version}` with the matching jaxlib.
        example: 'AttributeError: jax.tree_map was removed in JAX v0.6.0'
    examples:
      - 'RuntimeError: jaxlib is version 0.4.1, but this version of jax requires version >= 0.4.19.'
      - 'RuntimeError: jaxlib version 0.4.30 is newer than and incompatible with jax version 0.4.20.'
    near_misses:
      - 'jax 0.4.30, jaxlib 0.4.30'

  - id: jax-tracer-misuse
    cause: user_code
    patterns:
      - 'jax\.errors\.(?:Tracer\w+Error|ConcretizationTypeError|UnexpectedTracerError|NonConcreteBooleanIndexError): '
    title: A traced value was used as a concrete one
    explanation: 'Inside `jit`, Python control flow, NumPy and array shapes cannot depend on an array''s value.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Use `jnp.where` or `lax.cond`, mark the argument static, or move that code out of the compiled function.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'TracerBoolConversion'}
        explanation: 'Inside `jit`, a Python `if`, `while`, `and` or `or` tested an array, which has no value during tracing.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Use `jnp.where` or `lax.cond`. If it is a setting such as `train`, list it in `static_argnames`.
        example: 'jax.errors.TracerBoolConversionError: Attempted boolean conversion of traced array with shape bool[].'
      - when: {line: 'TracerArrayConversion'}
        explanation: 'A traced array was passed to NumPy, or used to index a NumPy array.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Use `jnp` in place of `np` there, and wrap the indexed array in `jnp.asarray`.
        example: 'jax.errors.TracerArrayConversionError: The numpy.ndarray conversion method __array__() was called on traced array with shape float32[8]'
      - when: {line: 'UnexpectedTracer'}
        explanation: 'A traced value was stored outside the function that `jit` or `grad` was transforming, and used later.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Return it in place of assigning it to an attribute or global. `JAX_CHECK_TRACER_LEAKS=1` shows where it escapes.
        example: 'jax.errors.UnexpectedTracerError: Encountered an unexpected tracer.'
      - when: {line: 'NonConcreteBooleanIndex'}
        explanation: 'Inside `jit`, indexing with a mask would give a shape that depends on the data.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Keep the shape fixed with `jnp.where(mask, x, 0)`.
        example: 'jax.errors.NonConcreteBooleanIndexError: Array boolean indices must be concrete; got bool[8]'
    examples:
      - 'jax.errors.ConcretizationTypeError: Abstract tracer value encountered'
    near_misses:
      - 'Finished tracing + transforming train_step for pjit in 4.1 sec'

  - id: jax-shape-mismatch
    cause: user_code
    when:
      exception: '^(?:TypeError|ValueError)$'
      message: 'got incompatible shapes for broadcasting|Incompatible shapes for broadcasting|dot_general requires contracting|cannot reshape array of shape|Cannot concatenate arrays with|[vp]map got inconsistent sizes|carry (?:input and carry output|output and input) must have|should be divisible by \d+, but it is equal to|requires \d+ logical devices, but only'
    title: Array shapes do not match
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'divisible|logical devices'}
        step: Make the batch size a multiple of the number of devices, drop the last partial batch, and size the mesh from `jax.device_count()`.
      - when: {message: 'inconsistent sizes'}
        step: Give the mapped arguments the same leading size, and set `in_axes=None` for those that are shared.
      - when: {message: 'carry'}
        step: Return the carry with the structure, shapes and types of its initial value.
      - when: {message: 'dot_general'}
        step: Make the input's last dimension equal the weight's first. Initialize the model with an input of the real shape.
      - when: {message: 'broadcasting|reshape|concatenate'}
        step: 'Take the sizes from the arrays themselves, and add a missing axis with `[:, None]`: shapes are aligned from the right.'
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: add got incompatible shapes for broadcasting: (8, 3), (8, 4).'
    near_misses:
      - 'TypeError: got an incompatible argument'

  - id: jax-misuse
    cause: user_code
    when:
      exception: '.'
      message: 'JAX arrays are immutable|Shapes must be 1D sequences of concrete values|Array slice indices must have static|Non-hashable static arguments|is not a valid JAX type|as an abstract array|Gradient only defined for scalar-output|grad requires real- or complex-valued|Array has been deleted|[Bb]uffer has been deleted or donated|needs PRNG for "|because collection "\w+" is immutable|but the collection is empty|spans non-addressable'
    title: The code does not follow JAX's rules
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'arrays are immutable'}
        step: Write `x = x.at[index].set(value)`.
      - when: {message: 'concrete values|have static'}
        step: List the size in `static_argnames`, or take it from `x.shape`. For a moving window, use `lax.dynamic_slice`.
      - when: {message: 'Non-hashable'}
        step: Make the static argument a tuple or a frozen dataclass. Arrays cannot be static.
      - when: {message: 'valid JAX type|abstract array'}
        step: Pass only arrays and containers of them. Drop text fields from the batch, and mark functions or configs as static.
      - when: {message: 'scalar-output'}
        step: Return one number from the loss, with `.mean()`; use `has_aux=True` for other results.
      - when: {message: 'grad requires'}
        step: Differentiate only floating-point parameters.
      - when: {message: 'been deleted'}
        step: 'Do not use an argument after donating it: keep the returned value, or remove it from `donate_argnums`.'
      - when: {message: 'needs PRNG for "(?P<stream>\w+)"'}
        step: Pass a key for `{stream}` in `rngs` to `apply`, or turn dropout off with `deterministic=True`.
      - when: {message: 'collection'}
        step: Pass every collection to `apply`, such as `params` and `batch_stats`, and list those that change in `mutable`.
      - when: {message: 'non-addressable'}
        step: Gather it first with `multihost_utils.process_allgather`, on every process.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: JAX arrays are immutable and do not support in-place item assignment.'
      - 'flax.errors.InvalidRngError: Dropout_0 needs PRNG for "dropout"'
    near_misses:
      - 'TypeError: tuples are immutable'

  - id: jax-coordinator-lost
    cause: collective
    role: symptom
    patterns:
      - 'Terminating process because the (?:JAX distributed|coordinator detected|coordination|task is disconnected)'
      - 'DEADLINE_EXCEEDED: Barrier timed out'
    title: A JAX process lost its peers
    explanation: Another process died, or never joined.
    fix:
      - Read the other processes' logs for the first error, and check the address and process count given to `jax.distributed.initialize`.
    examples:
      - 'Terminating process because the JAX distributed service detected fatal errors.'
      - 'XlaRuntimeError: DEADLINE_EXCEEDED: Barrier timed out.'
    near_misses:
      - 'Connected to distributed JAX controller'
