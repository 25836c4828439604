# Data loaders, host memory, torch.compile and determinism.
version: 1
rules:
  - id: dataloader-shared-memory
    cause: shared_memory
    weight: decisive
    patterns:
      - 'might be caused by insufficient shared memory'
      - 'DataLoader worker \(pid \d+\) is killed by signal: Bus error'
      - 'unable to write to file </torch_'
      - 'unable to allocate shared memory\(shm\) for file'
      - 'unable to resize file </torch_'
    title: The data loader ran out of shared memory
    explanation: DataLoader workers pass batches through /dev/shm, and it is full. Containers get only 64 MB by default.
    fix:
      - 'Give the job a larger /dev/shm: `--shm-size=8g` in Docker, or an `emptyDir` with `medium: Memory` in Kubernetes.'
      - Or lower `num_workers` and `prefetch_factor`; `num_workers=0` uses none.
    retry: after_fix
    fix_by: user
    action: more_shm
    advice:
      kubernetes:
        fix:
          - 'Mount an `emptyDir` with `medium: Memory` at /dev/shm. What it holds counts towards the memory limit.'
          - Or lower `num_workers` and `prefetch_factor`; `num_workers=0` uses none.
    examples:
      - 'ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Bus error. It is possible that dataloader''s workers are out of shared memory.'
      - 'RuntimeError: unable to write to file </torch_812_3301_0>: No space left on device (28)'
      - 'RuntimeError: unable to allocate shared memory(shm) for file </torch_1_2_3>: Resource temporarily unavailable (11)'
      - 'RuntimeError: unable to resize file </torch_1_2> to the right size'
    near_misses:
      - 'shm_size: 8g'

  - id: dataloader-worker-killed
    cause: host_oom
    patterns:
      - 'DataLoader worker \(pid \d+\) is killed by signal: Killed'
    title: A data loader worker was killed
    explanation: A DataLoader worker received SIGKILL, which almost always means that the job ran out of host memory.
    fix:
      - Ask for more memory, or lower `num_workers` and `prefetch_factor`.
      - If memory grows through the epoch, keep the dataset's index in NumPy or Arrow; each worker slowly copies Python lists and dicts.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Killed.'
    near_misses:
      - 'DataLoader num_workers=8'

  - id: dataloader-worker-died
    cause: unknown
    role: symptom
    patterns:
      - 'DataLoader worker \(pid(?:\(s\))? .*\) exited unexpectedly'
      - 'DataLoader worker \(pid \d+\) is killed by signal: (?:Term|Abort|Segm|Float|Illegal)'
      - 'Pin memory thread exited unexpectedly'
      - 'DataLoader timed out after'
    title: A data loader worker died
    explanation: A DataLoader worker stopped and left no Python error. Too little memory or /dev/shm is common, and so is a crash in a decoding library.
    fix:
      - Run with `num_workers=0` to see the real error.
      - Compare the job's peak memory with its limit, and check the size of /dev/shm.
    situations:
      - when: {line: 'Segmentation fault|Aborted|Floating|Illegal'}
        title: A data loader worker crashed
        explanation: A DataLoader worker crashed in native code, usually in a library that decodes images, video or HDF5.
        fix:
          - Run with `num_workers=0` and `python -X faulthandler` to find the call and the sample.
          - Open files inside `__getitem__`, not in `__init__`, and call `cv2.setNumThreads(0)` if you use OpenCV. Handles and thread pools do not survive a fork.
        example: 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Segmentation fault.'
      - when: {line: 'timed out after (?P<seconds>[\d.]+)'}
        title: The data loader timed out
        explanation: No batch arrived within the loader's `timeout` of {seconds} seconds. The storage is slow, or a worker is stuck.
        fix:
          - Raise `timeout`, or copy the data to the node's local disk. Run with `num_workers=0` to see where it sticks.
        example: 'RuntimeError: DataLoader timed out after 60 seconds'
    examples:
      - 'RuntimeError: DataLoader worker (pid(s) 812, 813) exited unexpectedly'
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Terminated.'
      - 'RuntimeError: Pin memory thread exited unexpectedly'
    near_misses:
      - 'Using 4 dataloader workers'

  - id: dataloader-file-descriptors
    cause: os_limit
    weight: decisive
    patterns:
      - 'received 0 items of ancdata'
      - 'Communication with the workers is no longer possible'
    title: The data loader ran out of file descriptors
    explanation: Each tensor that a worker shares holds a file descriptor, and the process reached its limit.
    fix:
      - Raise the limit with `ulimit -n`, or call `torch.multiprocessing.set_sharing_strategy("file_system")`.
      - If you keep batches in a list, store clones so that the shared ones are freed.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: received 0 items of ancdata'
      - 'RuntimeError: Too many open files. Communication with the workers is no longer possible.'
    near_misses:
      - 'sharing strategy: file_descriptor'

  - id: torch-cpu-allocation
    cause: host_oom
    patterns:
      - 'DefaultCPUAllocator: (?:can''t allocate|not enough) memory'
      - 'unable to mmap \d+ bytes from file .* Cannot allocate memory'
    details:
      - '(?:tried to allocate|unable to mmap) (?P<wanted_in_bytes>\d+) bytes'
    title: PyTorch could not get host memory
    explanation: 'A tensor did not fit in the machine''s memory.[[ It needed {wanted_in_bytes}.]][[ It came from {place}[[: `{code}`]].]]'
    fix:
      - If that size is far more than you expect, look for a wrong shape or an unintended broadcast.
      - Otherwise ask for more memory, or work through the data in pieces.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - 'RuntimeError: [enforce fail at alloc_cpu.cpp:83] err == 0. DefaultCPUAllocator: can''t allocate memory: you tried to allocate 68719476736 bytes.'
      - 'RuntimeError: unable to mmap 9976 bytes from file <model.safetensors>: Cannot allocate memory (12)'
    near_misses:
      - 'CPU allocator: default'

  - id: batch-collation
    cause: user_code
    patterns:
      - 'stack expects each tensor to be equal size'
      - 'Trying to resize storage that is not resizable'
      - 'each element in list of batch should be of equal size'
      - 'default_collate: batch must contain tensors'
      - 'Unable to create tensor, you should probably activate'
      - 'expected sequence of length \d+ at dim'
    title: Samples could not be combined into a batch
    explanation: '[[The job stopped on `{error}`. ]]The samples in one batch differ in length, so they cannot be stacked.'
    fix:
      - Resize, pad or truncate every sample to one shape, or give the loader a `collate_fn` that pads, such as one that uses `pad_sequence`.
    retry: after_fix
    fix_by: user
    situations:
      - when:
          line: 'got (?P<first>\[(?P<channels>[134]), \d+, \d+\]) at entry \d+ and (?P<second>\[(?P<others>[134]), \d+, \d+\])'
          not channels: '= others'
        explanation: 'Images of shapes {first} and {second} cannot be stacked: one is greyscale or has an alpha channel.'
        fix:
          - Load every image with `.convert("RGB")`, and resize them all to one size.
        example: 'RuntimeError: stack expects each tensor to be equal size, but got [3, 224, 224] at entry 0 and [1, 224, 224] at entry 5'
      - when: {line: 'got (?P<first>\[[\d, ]*\]) at entry \d+ and (?P<second>\[[\d, ]*\])'}
        explanation: 'Tensors of shapes {first} and {second} cannot be stacked into one batch.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {first: '^\[[13], \d+, \d+\]'}
            step: Resize or crop every image to one size. `Resize(224)` keeps the aspect ratio; use `Resize((224, 224))`.
          - when: {not first: '^\[[13], \d+, \d+\]'}
            step: Pad or truncate them to one shape, for example with `pad_sequence` in a `collate_fn`. Keep items of varying number, such as boxes, in a list.
        example: 'RuntimeError: stack expects each tensor to be equal size, but got [37] at entry 0 and [52] at entry 1'
      - when: {line: 'found <class ''(?P<given>[\w.]+)''>'}
        explanation: The dataset returned a `{given}`, which the DataLoader cannot put in a batch.
        fix:
          - when: {given: 'NoneType'}
            step: Return a value on every path of `__getitem__`, with no `None` in any field. Filter out unreadable samples beforehand, or drop them in a `collate_fn`.
          - when: {given: 'PIL'}
            step: Add `ToTensor()` to the transforms, and pass them to the dataset.
          - when: {given: 'torch_geometric'}
            step: Use `torch_geometric.loader.DataLoader`.
          - when: {not given: 'NoneType|PIL|torch_geometric'}
            step: Convert it to a tensor, number or string in `__getitem__`, or pass a `collate_fn` that handles it.
        example: 'TypeError: default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found <class ''NoneType''>'
      - when: {line: 'Unable to create tensor|expected sequence of length'}
        explanation: '[[The job stopped on `{error}`. ]]Sequences of different lengths, or text, were turned into one tensor.'
        fix:
          - 'Pad every field, including `labels`: tokenize with `padding=True, truncation=True`, or use a collator such as `DataCollatorForSeq2Seq`.'
          - Remove text columns before batching, and check that no field is nested one level too deep.
        example: 'ValueError: Unable to create tensor, you should probably activate truncation and/or padding'
    examples:
      - 'RuntimeError: stack expects each tensor to be equal size, but got [3, 224, 224] at entry 0 and [1, 224, 224] at entry 5'
      - 'RuntimeError: Trying to resize storage that is not resizable'
      - 'RuntimeError: each element in list of batch should be of equal size'
      - 'ValueError: expected sequence of length 128 at dim 1 (got 97)'
    near_misses:
      - 'collate_fn=default_collate'

  - id: dataset-defined-wrongly
    cause: user_code
    when:
      exception: '^(?:ValueError|NotImplementedError|TypeError)$'
      message: 'DataLoader with IterableDataset: expected unspecified|Subclasses of Dataset should implement __getitem__|Sum of input lengths does not equal|batch_sampler option is mutually exclusive'
    title: The dataset does not suit its loader
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'IterableDataset'}
        step: Remove `shuffle` and `sampler` from the loader. An iterable dataset must shuffle and shard itself.
      - when: {message: '__getitem__'}
        step: Define `__getitem__` in the dataset class, checking its spelling and indentation.
      - when: {message: 'Sum of input'}
        step: Compute the last length as `len(dataset)` minus the others, or pass fractions such as `[0.8, 0.2]`.
      - when: {message: 'batch_sampler'}
        step: With `batch_sampler`, leave out `batch_size`, `shuffle`, `sampler` and `drop_last`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Sum of input lengths does not equal the length of the input dataset!'
    near_misses:
      - 'ValueError: Sum of weights is zero'

  - id: torch-compile-failed
    cause: user_code
    weight: generic
    patterns:
      - '_dynamo\.exc\.(?:BackendCompilerFailed|Unsupported|InternalTorchDynamoError|TorchRuntimeError|FailOnRecompileLimitHit): '
      - '_inductor\.exc\.(?:InductorError|CppCompileError|LoweringException): '
      - 'compiler\.errors\.CompilationError'
    title: torch.compile could not compile the model
    explanation: '[[The job stopped on `{error}`. ]]The compiler failed on part of the model.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Run with `TORCHDYNAMO_DISABLE=1`. If it still fails, the fault is in the model and the error will be clearer.
      - Otherwise exclude that function with `torch.compiler.disable`, and use the Triton version that came with PyTorch.
    retry: after_fix
    situations:
      - when: {nearby: 'DDPOptimizer backend'}
        explanation: '`torch.compile` could not split the graph for DDP, as happens with gradient checkpointing.'
        fix:
          - Set `torch._dynamo.config.optimize_ddp = False` before compiling, or upgrade PyTorch.
        example: |
          torch._dynamo.exc.BackendCompilerFailed: backend='compile_fn' raised:
          NotImplementedError: DDPOptimizer backend: Found a higher order op in the graph.
      - when: {line: 'RecompileLimit'}
        title: torch.compile recompiled too often
        explanation: A compiled function hit its limit of recompilations, usually because its input shapes or Python arguments keep changing.
        fix:
          - Pad the inputs to a few fixed sizes, or compile with `dynamic=True`. `TORCH_LOGS=recompiles` says what changes.
          - If the variants are few and expected, raise `torch._dynamo.config.cache_size_limit`.
        example: 'torch._dynamo.exc.FailOnRecompileLimitHit: recompile_limit reached with one_graph=True.'
      - when: {line: 'exc\.Unsupported'}
        explanation: '[[The job stopped on `{error}`. ]]The model does something that the compiler cannot trace, and `fullgraph=True` or export forbids falling back to Python.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Remove `fullgraph=True`, or move that code out of the compiled function. `.item()`, printing and branches on a tensor's value are the usual ones.
        example: 'torch._dynamo.exc.Unsupported: call_function'
      - when: {line: 'TorchRuntimeError'}
        explanation: '[[The job stopped on `{error}`. ]]An operation failed on the shapes and types that the compiler traced, which is usually a fault in the model itself.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Run with `TORCHDYNAMO_DISABLE=1` to get the plain error and its line.
        example: 'torch._dynamo.exc.TorchRuntimeError: Failed running call_function <built-in function add>'
    examples:
      - 'torch._inductor.exc.InductorError: AssertionError'
      - 'triton.compiler.errors.CompilationError: at 12:4:'
    near_misses:
      - 'torch._dynamo hit config.cache_size_limit (8)'

  - id: torch-function-changed
    cause: version_mismatch
    when:
      exception: '^(?:RuntimeError|TypeError|AttributeError)$'
      message: 'DataLoaderIter'' object has no attribute ''next''|__new__\(\) missing 1 required positional argument: ''task''|This function was deprecated since version [\d.]+ and is now removed|stft requires the return_complex parameter|istft requires a complex-valued input|Legacy autograd function with non-static forward|Integer division of tensors using div|''lengths'' argument should be a 1D CPU int64'
    title: The code is for an older PyTorch
    explanation: 'The job stopped on `{error}`. The library changed this after the code was written.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'DataLoaderIter'}
        step: Write `next(iterator)`; PyTorch 1.13 removed `.next()`.
      - when: {message: '''task'''}
        step: Since TorchMetrics 0.11, pass `task="multiclass"` with `num_classes`, or `task="binary"`.
      - when: {message: 'now removed'}
        step: 'Use the `torch.linalg` function that the message names: `eigh` for `symeig`, and `solve(A, B)` or `lstsq(A, B)`, whose arguments are the other way round.'
      - when: {message: '\bstft requires'}
        step: Pass `return_complex=True`, and apply `torch.view_as_real` to get the old layout.
      - when: {message: 'istft'}
        step: Pass `torch.view_as_complex(x.contiguous())`.
      - when: {message: 'Legacy autograd'}
        step: Make `forward` and `backward` static methods that take `ctx`, and call the function with `.apply(...)`.
      - when: {message: 'Integer division'}
        step: Use `//` for whole numbers, or cast with `.float()`.
      - when: {message: '''lengths'''}
        step: Pass `lengths.cpu()` to `pack_padded_sequence`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: stft requires the return_complex parameter be given for real inputs'
    near_misses:
      - 'RuntimeError: This function needs a version'

  - id: pretrained-model-unknown
    cause: config
    when: {exception: '^RuntimeError$', message: '^Unknown model \((?P<model>[^)]+)\)'}
    title: The model library does not know this model
    explanation: 'timm has no model named `{model}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Look the name up with `timm.list_models("*PART*")`, and upgrade timm if the model is newer. If the project defines it, import the module that registers it first.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Unknown model (vit_huge_patch9_99)'
    near_misses:
      - 'RuntimeError: Unknown model state'

  - id: cuda-graph-output-overwritten
    cause: user_code
    when:
      exception: '^RuntimeError$'
      message: 'accessing tensor output of CUDAGraphs that has been overwritten'
    title: A compiled model's output was overwritten
    explanation: 'With `mode="reduce-overhead"` or `"max-autotune"`, each call reuses the memory of the last call''s output, and the code read an old one.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Clone the outputs that you keep, or call `torch.compiler.cudagraph_mark_step_begin()` before each call. Compiling in the default mode also avoids it.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Error: accessing tensor output of CUDAGraphs that has been overwritten by a subsequent run.'
    near_misses:
      - 'RuntimeError: the output file has been overwritten'

  - id: determinism-unsupported
    cause: config
    patterns:
      - 'does not have a deterministic implementation, but you set ''torch\.use_deterministic_algorithms\(True\)'
      - 'RuntimeError: Deterministic behavior was enabled'
    details:
      - '(?P<operation>\w+) does not have a deterministic'
    title: An operation cannot run deterministically
    explanation: The job demands deterministic algorithms, and {operation|one operation} has none.
    fix:
      - Call `torch.use_deterministic_algorithms(True, warn_only=True)`, accepting small differences between runs. In Lightning, set `deterministic="warn"`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Deterministic behavior was enabled'}
        explanation: The job demands deterministic algorithms, and cuBLAS needs a fixed workspace for that.
        fix:
          - Export `CUBLAS_WORKSPACE_CONFIG=:4096:8` before Python starts.
        example: 'RuntimeError: Deterministic behavior was enabled with either `torch.use_deterministic_algorithms(True)`'
    examples:
      - 'RuntimeError: cumsum_cuda_kernel does not have a deterministic implementation, but you set ''torch.use_deterministic_algorithms(True)''.'
    near_misses:
      - 'deterministic: true'
