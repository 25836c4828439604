# GPU memory that ran out somewhere other than in the framework's own allocator.
version: 1
rules:
  - id: cuda-oom-outside-allocator
    cause: gpu_oom
    patterns:
      - 'CUDA error: out of memory'
      - 'cuda runtime error \(2\) : out of memory'
      - '(?i)CUDA driver error: out of memory'
      - 'Triton Error \[CUDA\]: out of memory'
      - 'cudaErrorMemoryAllocation'
      - 'CUDA_ERROR_OUT_OF_MEMORY'
      - 'CUBLAS_STATUS_ALLOC_FAILED'
      - 'CUDNN_STATUS_(?:INTERNAL_ERROR_DEVICE_ALLOCATION|ALLOC)_FAILED'
      - 'CUFFT_ALLOC_FAILED'
      - 'CUSOLVER_STATUS_ALLOC_FAILED'
      - 'Cuda failure (?:2 )?''out of memory'''
      - 'Failed to CUDA calloc'
      - 'cudaMalloc failed: out of memory'
      - 'CUDA Error: out of memory'
      - 'CUDA failed with error out of memory'
      - 'CUDA runtime error: out of memory'
      - 'Error 2: out of memory'
      - 'Failed to allocate memory for requested buffer of size'
      - '_ERROR_OUT_OF_DEVICE_MEMORY'
      - 'cudaMalloc error out of memory'
      - 'NVML_SUCCESS == r INTERNAL ASSERT FAILED at \S*CUDACachingAllocator'
    unless:
      - 'failed to allocate [\d.]+\w+ \(\d+ bytes\) from device'
      - 'Search for .cudaErrorMemoryAllocation'
    when: {not nearby: 'Assertion `.*` failed'}
    title: GPU out of memory
    explanation: CUDA or one of its libraries could not get GPU memory[[, at {place}]]. At start-up this usually means that another process already fills the GPU.
    fix:
      - Check `nvidia-smi` on {node|the node} for other processes. Stop any that a run of yours left behind, or move to a free GPU.
      - when: {not world_size: '= 1'}
        step: With several ranks, call `torch.cuda.set_device(local_rank)` first and load checkpoints with `map_location="cpu"`, so that they do not all use GPU 0.
      - If the GPU is yours alone, lower {batch_setting|the micro batch size} to leave room for the CUDA libraries.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    situations:
      - &after_failed_check
        when: {line: CUBLAS, failed_check: '.'}
        title: A check inside a GPU kernel failed
        cause: user_code
        explanation: A kernel's check `{failed_check}` failed, and the cuBLAS error[[ at {place}]] only followed from it. An index, token id or label is out of range; memory is not short.
        fix:
          - Compare the largest token id and the sequence length with the sizes of the model's embeddings, and the labels with the number of classes.
          - After adding tokens, call `model.resize_token_embeddings(len(tokenizer))`.
          - Run the batch on the CPU to get the exact line.
        action: null
        example:
          log: "pool.cu:41: pool_rows: block: [4,0,0], thread: [9,0,0] Assertion `row < rows` failed.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\nRuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"
      - when: {line: 'NVML_SUCCESS == r'}
        explanation: PyTorch ran out of GPU memory[[ at {place}]], and then failed to ask NVML for the figures. This is how running out looks on a MIG slice, which has only a part of the GPU's memory.
        fix:
          - Ask for a larger MIG slice or a whole GPU; `nvidia-smi -L` shows which this job has.
          - Or lower {batch_setting|the batch size}, or load the model in half precision or 4 bits.
        example: 'RuntimeError: NVML_SUCCESS == r INTERNAL ASSERT FAILED at "/pytorch/c10/cuda/CUDACachingAllocator.cpp":995'
      - when: {line: 'cumem_allocator'}
        explanation: vLLM could not take back its GPU memory on waking from sleep, because the trainer still holds too much of it.
        fix:
          - Lower the rollout's `gpu_memory_utilization`, for example to 0.5.
          - Offload the trainer's weights and optimiser between steps (in verl, `param_offload=True` and `optimizer_offload=True`).
        action: null
        example: 'RuntimeError: CUDA Error: out of memory at /build/csrc/cumem_allocator.cpp:122'
      - when: {last_code: 'pin_memory\('}
        title: Pinned host memory ran out
        cause: host_oom
        explanation: CUDA could not pin more of the host's memory[[, at {place}]]. The message says CUDA, but the shortage is probably of RAM that can be locked.
        fix:
          - Set `pin_memory` to false, in the data loader or in the offload settings, or ask for more host memory.
          - If it fails on the first batch, check `nvidia-smi` too, since pinning also needs a little room on the current GPU.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/utils/data/_utils/pin_memory.py", line 58, in pin_memory
              return data.pin_memory(device)
          RuntimeError: CUDA error: out of memory
      - when: {line: 'Error 2: out of memory', nearby: 'cudaGetDeviceCount'}
        title: CUDA could not reserve address space
        explanation: CUDA ran out of memory while only counting the GPUs, before it allocated anything. It reserves a very large range of virtual addresses as it starts.
        fix:
          - Check `ulimit -v` inside the job, and have the virtual memory limit removed.
          - If it is unlimited, set `CUDA_VISIBLE_DEVICES` to fewer GPUs, which is known to help under WSL.
        action: null
        example: 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 2: out of memory'
      - when: {traceback: 'torch/serialization\.py in _?load:'}
        explanation: '`torch.load`[[, at {place},]] restores each tensor to the GPU that saved it, and that GPU is full.'
        fix:
          - Pass `map_location="cpu"` to `torch.load`.
          - If it still fails, check `nvidia-smi` for another process on the GPU.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/serialization.py", line 1025, in load
              return _load(opened_zipfile, map_location, pickle_module)
          RuntimeError: CUDA error: out of memory
      - when: {function: '^(?:set_device|_lazy_init|mem_get_info|convert|<lambda>)$'}
        title: The GPU was full before the job used it
        explanation: CUDA could not get even the little memory that it needs to start[[, at {place}]]. Another process almost certainly fills this GPU, so the batch size makes no difference.
        fix:
          - Run `nvidia-smi` on {node|the node}. Stop the other process if it is left over from a run of yours, or move to a free GPU.
          - If you choose GPUs by number, set `CUDA_VISIBLE_DEVICES` before Python starts, with `CUDA_DEVICE_ORDER=PCI_BUS_ID` so that the numbers match `nvidia-smi`.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/cuda/__init__.py", line 420, in set_device
              torch._C._cuda_setDevice(device)
          RuntimeError: CUDA error: out of memory
      - when: {line: 'Cuda failure|CUDA calloc'}
        explanation: NCCL could not get GPU memory for its buffers[[, at {place}]]. It allocates them at a group's first collective, and cannot use memory that PyTorch has cached.
        fix:
          - Lower {batch_setting|the micro batch size}, or call `torch.cuda.empty_cache()` before that collective.
          - If it fails at start-up, check `nvidia-smi` for other processes, and call `torch.cuda.set_device(local_rank)` before the first collective.
        example: 'Failed to CUDA calloc 6291456 bytes'
    examples:
      - 'RuntimeError: CUDA error: out of memory'
      - 'RuntimeError: cuda runtime error (2) : out of memory at THCGeneral.cpp:50'
      - 'RuntimeError: CUDA driver error: out of memory'
      - 'RuntimeError: Triton Error [CUDA]: out of memory'
      - 'cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorMemoryAllocation: out of memory'
      - 'numba.cuda.cudadrv.driver.CudaAPIError: [2] Call to cuMemAlloc results in CUDA_ERROR_OUT_OF_MEMORY'
      - 'RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_ALLOC_FAILED'
      - 'RuntimeError: cuFFT error: CUFFT_ALLOC_FAILED'
      - 'RuntimeError: cusolver error: CUSOLVER_STATUS_ALLOC_FAILED'
      - 'gpu3:41:77 [0] include/alloc.h:102 NCCL WARN Cuda failure 2 ''out of memory'''
      - 'Failed to CUDA calloc 10485760 bytes'
      - 'ggml_backend_cuda_buffer_type_alloc_buffer: cudaMalloc failed: out of memory'
      - 'RuntimeError: CUDA Error: out of memory at /workspace/csrc/cumem_allocator.cpp:62'
      - 'RuntimeError: CUDA failed with error out of memory'
      - 'RuntimeError: CUDA runtime error: out of memory'
      - 'RuntimeError: Error 2: out of memory'
      - 'RuntimeError: Failed to allocate memory for requested buffer of size 4194304000'
      - 'RuntimeError: UR backend returns:39 (UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY)'
      - 'RuntimeError: alloc fail type FlatData (cudaMalloc error out of memory [2])'
      - 'RuntimeError: NVML_SUCCESS == r INTERNAL ASSERT FAILED at "../c10/cuda/CUDACachingAllocator.cpp":830'
    near_misses:
      - 'CUDA memory allocated: 12.1 GiB'

  - id: cublas-cannot-start
    cause: gpu_oom
    patterns:
      - 'CUBLAS_STATUS_NOT_INITIALIZED when calling .cublasCreate'
      - 'failed to create cublas handle: (?:CUBLAS_STATUS_NOT_INITIALIZED|cublas error|the library was not)'
    when: {not nearby: 'Assertion `.*` failed'}
    title: cuBLAS could not start, probably for lack of memory
    explanation: cuBLAS could not create its handle at the first matrix multiplication[[, at {place}]]. The usual reason is a GPU with no memory left, and the next is an earlier index out of range.
    fix:
      - Check `nvidia-smi` for another process on the GPU, and move to a free GPU. If it is yours alone, lower {batch_setting|the batch size}.
      - If memory is free, run one batch on the CPU, where an embedding index or label out of range gives a clear error.
    retry: after_fix
    fix_by: user
    situations:
      - <<: *after_failed_check
        example:
          log: "pool.cu:41: pool_rows: block: [4,0,0], thread: [9,0,0] Assertion `row < rows` failed.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\nRuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`"
    examples:
      - 'RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`'
      - 'E cuda_blas.cc:226] failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED'
    near_misses:
      - |
        Indexing.cu:1146: indexSelectLargeIndex: block: [4,0,0], thread: [9,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
        RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`

  - id: cudnn-no-algorithm
    cause: gpu_oom
    patterns:
      - 'Unable to find a valid cuDNN algorithm to run convolution'
      - 'Failed to get convolution algorithm'
      - 'No algorithm worked!'
    title: No convolution algorithm fits on the GPU
    explanation: cuDNN found no way to run a convolution[[, at {place}]]. The usual reason is too little free GPU memory for its workspace.
    fix:
      - Lower the batch size or the input size, and check `nvidia-smi` for other processes on the GPU.
      - {when: {framework: tensorflow}, step: 'Set `TF_FORCE_GPU_ALLOW_GROWTH=true`, so that TensorFlow leaves memory for cuDNN.'}
      - If it fails even with a tiny batch, check that the loaded cuDNN is the version that the framework was built for.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    examples:
      - 'RuntimeError: Unable to find a valid cuDNN algorithm to run convolution'
      - 'tensorflow.python.framework.errors_impl.UnknownError: Failed to get convolution algorithm. This is probably because cuDNN failed to initialize'
      - 'NotFoundError: No algorithm worked!'
    near_misses:
      - 'cudnn.benchmark = True'

  - id: no-batch-size-fits
    cause: gpu_oom
    patterns:
      - 'No executable batch size found'
    title: No batch size fits on the GPU
    explanation: The automatic batch size search ran out of GPU memory at every size, down to 1. It hides the original error.
    fix:
      - Shorten the sequences, turn on gradient checkpointing, or use LoRA or quantized weights.
      - Otherwise shard the model over more GPUs or use larger ones.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: No executable batch size found, reached zero.'
    near_misses:
      - 'auto_find_batch_size=True,'

  - id: model-exceeds-gpu
    cause: gpu_oom
    patterns:
      - 'Some modules are dispatched on the CPU or the disk'
      - 'You are trying to offload the whole model to the disk'
      - 'The current `device_map` had weights offloaded to the disk'
      - 'You can''t move a model that has some modules offloaded'
      - 'We need an `offload_dir` to dispatch this model'
    title: The model does not fit on the GPU
    explanation: The weights need more GPU memory than the job can see, so part of the model was assigned to the CPU or disk.
    fix:
      - Check with `nvidia-smi` that the job sees its GPUs and that no other process fills them, since `device_map="auto"` counts only free memory.
      - {when: {not line: 'Some modules are dispatched'}, step: 'Ask for more or larger GPUs, or load the model in half precision or 4 bits.'}
      - {when: {line: 'Some modules are dispatched'}, step: 'The model is already quantized, so use more or larger GPUs, 4 bits in place of 8, or a smaller model.'}
      - {when: {line: 'Some modules are dispatched'}, step: 'To run part of it slowly on the CPU, set `llm_int8_enable_fp32_cpu_offload=True`.'}
      - {when: {line: 'offload_dir|offloaded to the disk'}, step: 'To run part of it slowly from disk, pass `offload_folder`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Some modules are dispatched on the CPU or the disk. Make sure you have enough GPU RAM to fit the quantized model.'
      - 'ValueError: You are trying to offload the whole model to the disk. Please use the `disk_offload` function instead.'
      - 'ValueError: The current `device_map` had weights offloaded to the disk. Please provide an `offload_folder` for them.'
      - 'RuntimeError: You can''t move a model that has some modules offloaded to cpu or disk.'
      - 'ValueError: We need an `offload_dir` to dispatch this model according to this `device_map`'
    near_misses:
      - 'device_map: auto'

  - id: gpu-oom-reported
    cause: gpu_oom
    weight: generic
    patterns:
      - '(?i)Error: GPU (?:ran |is )?out of memory'
      - '(?i)out of GPU memory'
      - '(?i)Error: (?:not enough|insufficient) GPU memory'
    unless:
      - '(?i)\b(?:if|avoid|prevent|may|might)\b'
    title: GPU out of memory
    explanation: The job reported that it ran out of GPU memory.
    fix:
      - Halve the micro batch size, or ask for GPUs with more memory.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    examples:
      - 'RuntimeError: Error: GPU out of memory'
      - 'ERROR: out of GPU memory'
      - 'RuntimeError: Error: not enough GPU memory'
    near_misses:
      - 'Lower this value if you run out of GPU memory'

  - id: gpu-oom-recovered
    cause: gpu_oom
    role: warning
    patterns:
      - 'ran out of memory, (?:skipping|retrying) batch'
      - 'attempting to recover from OOM'
      - 'pytorch allocator cache flushes since last step'
    title: Some batches did not fit on the GPU
    explanation: GPU memory is at its limit. The job carried on, but it skips batches or runs more slowly.
    fix:
      - Lower the micro batch size or cap the sequence length.
    fix_by: user
    examples:
      - '| WARNING: ran out of memory, skipping batch'
      - 'WARNING | fairseq.trainer | attempting to recover from OOM in forward/backward pass'
      - 'WARNING [stage3.py:1949:step] 2 pytorch allocator cache flushes since last step.'
    near_misses:
      - 'step 10 | oom 0 | loss 2.1'
