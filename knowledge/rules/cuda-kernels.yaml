version: 1
rules:
  - id: cuda-illegal-access
    cause: user_code
    weight: generic
    patterns:
      - 'an illegal memory access was encountered'
      - 'CUDA_ERROR_ILLEGAL_ADDRESS'
      - '\(cudaErrorIllegalAddress\)'
      - 'CUDA error: misaligned address'
      - 'an illegal instruction was encountered'
    title: A GPU kernel accessed invalid memory
    explanation: A kernel touched memory that is not its own. The usual reasons are an index out of range, a tensor on another GPU, or a bug in a custom kernel. The traceback[[ ({place})]] may point at a later call.
    fix:
      - when: {framework: verl, log: 'vllm_v_0_[3-6]|LLM engine \(v0\.[3-6]\.'}
        step: With vLLM older than 0.7, set `VLLM_ATTENTION_BACKEND=XFORMERS` on every node before Ray starts, or upgrade vLLM.
      - when: {framework: vllm}
        step: Try `enforce_eager=True` and a lower `max_num_batched_tokens`, and upgrade vLLM; these faults are usually bugs in one of its kernels.
      - when: {traceback: 'packages/(?P<package>flash_attn|triton|liger_kernel|xformers|apex|mamba_ssm|bitsandbytes|deepspeed/ops)/'}
        step: The call went through {package}. Its kernels may overflow their 32-bit indices above 2^31 elements, so try a smaller batch or shorter sequences, and upgrade it.
      - Run once with `CUDA_LAUNCH_BLOCKING=1` to find the operation, then check its indices, and that `torch.cuda.set_device` names the GPU that holds its tensors.
      - when: {not traceback: 'packages/(?:flash_attn|triton|liger_kernel|xformers|apex|mamba_ssm|bitsandbytes|deepspeed/ops|vllm)/'}
        step: 'Try a smaller batch: tensors of over 2^31 elements overflow the 32-bit indices of some kernels.'
      - If it happens at random steps and on only one node, ask an administrator to test that node's GPUs.
    situations:
      - when: {not exception: '.', line: '\w\.cu\b', not log: '(?i)torch|\.py\b|tensorflow|jax'}
        explanation: A kernel touched memory that is not its own. The line that reports it may come after the launch that did so.
        fix:
          - Build with `-lineinfo` and run under `compute-sanitizer`, which names the kernel and the line. Look for a missing bounds check, or a host pointer passed to a kernel.
        example: 'CUDA error at sum.cu:12 code=700(cudaErrorIllegalAddress) "cudaDeviceSynchronize()"'
    examples:
      - 'RuntimeError: CUDA error: an illegal memory access was encountered'
      - 'failed to synchronize: CUDA_ERROR_ILLEGAL_ADDRESS'
      - 'RuntimeError: CUDA error: misaligned address'
      - 'RuntimeError: CUDA error: an illegal instruction was encountered'
    near_misses:
      - 'CUDA_LAUNCH_BLOCKING=1'

  - id: cuda-library-failed
    cause: unknown
    weight: generic
    patterns:
      - 'CUBLAS_STATUS_(?:NOT_INITIALIZED|ALLOC_FAILED|EXECUTION_FAILED|INTERNAL_ERROR|INVALID_VALUE|NOT_SUPPORTED)'
      - 'cuDNN error: CUDNN_STATUS_'
      - 'Could not create cudnn handle'
      - 'cuFFT error: CUFFT_'
      - 'cusolver error: CUSOLVER_STATUS_'
    details:
      - '(?P<status>CU(?:BLAS|DNN|FFT|SOLVER)_[A-Z_]+)'
    title: A CUDA library call failed
    explanation: A CUDA library failed[[ with {status}]][[ at {place}]], without saying why. Too little free GPU memory, an earlier bad index and mixed library versions all look like this.
    fix:
      - {when: {line: 'create cudnn handle'}, step: 'Set `TF_FORCE_GPU_ALLOW_GROWTH=true` (for JAX, `XLA_PYTHON_CLIENT_PREALLOCATE=false`), so that memory is left for cuDNN.'}
      - {when: {line: 'EXECUTION_FAILED|MAPPING_ERROR', python_version: '^(?:2\.7|3\.[5-7])$'}, step: 'If the framework was built for CUDA 10 or older, it fails this way on an A100, RTX 30 series or newer GPU. Install a build for CUDA 11.1 or later.'}
      - Lower {batch_setting|the batch size}, and check `nvidia-smi` for other processes on the GPU.
      - Run one batch on the CPU, or with `CUDA_LAUNCH_BLOCKING=1`, to bring out a hidden shape or index error.
      - Unload CUDA and cuDNN modules, or take them off `LD_LIBRARY_PATH`, so that the framework's own copies are used.
    situations:
      - when: {failed_check: '.'}
        title: A check inside a GPU kernel failed
        cause: user_code
        explanation: A kernel's check `{failed_check}` failed, and the CUDA library's error only followed from it. An index, token id or label is out of range.
        fix:
          - Compare the largest token id and the sequence length with the sizes of the model's embeddings, and the labels with the number of classes.
          - Run the batch on the CPU to get the exact line.
        retry: after_fix
        fix_by: user
        example: |
          pool.cu:41: pool_rows: block: [4,0,0], thread: [9,0,0] Assertion `row < rows` failed.
          RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm(handle)`
      - when: {gpu_name: '^(?:[AH]\d|L4|RTX (?:A|[345]0[5-9]0))', log: '\+cu(?:9\d|10\d)\b|libcu(?:dart|blas)\.so\.(?:9|10)\b|libcudnn\.so\.7'}
        title: This CUDA build is older than the GPU
        cause: version_mismatch
        explanation: A CUDA library failed[[ with {status}]]. The job uses CUDA 10 or older, which does not support the {gpu_name}.
        fix:
          - Install a build of the framework for CUDA 11.1 or later (11.8 for the RTX 40 series and H100), or ask for an older GPU, such as a V100.
        retry: after_fix
        fix_by: user
        example: |
          torch version: 1.6.0+cu101, device: NVIDIA GeForce RTX 3090
          RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED
      - when: {line: 'CUDA_R_16BF', gpu_lacks_bf16: 'yes'}
        title: This GPU is too old for bf16
        cause: version_mismatch
        explanation: cuBLAS refused a bf16 matrix multiplication[[ at {place}]]. The {gpu_name|GPU} has no bf16 support, which came with Ampere.
        fix:
          - Use `float16` or `float32` in place of `bfloat16`, or ask for an A100 or newer GPU.
        retry: after_fix
        fix_by: user
        example: |
          device: Tesla V100-SXM2-32GB
          RuntimeError: CUDA error: CUBLAS_STATUS_NOT_SUPPORTED when calling `cublasGemmEx( handle, a, CUDA_R_16BF, lda)`
      - when: {line: 'CUBLAS_STATUS_(?:INVALID_VALUE|NOT_SUPPORTED)|CUBLAS_STATUS_NOT_INITIALIZED when calling .cublas(?:Lt|[SDG])'}
        title: cuBLAS refused a matrix multiplication
        cause: version_mismatch
        explanation: cuBLAS answered {status|with an error}[[ at {place}]]. When the shapes are valid, this usually means that a system cuBLAS was loaded together with, or in place of, PyTorch's own.
        fix:
          - Run with `unset LD_LIBRARY_PATH`, or unload the CUDA module. If that does not help, reinstall the `nvidia-cublas-cu*` version that PyTorch requires.
          - {when: {line: 'CUDA_R_16BF', not gpu_name: '.'}, step: 'The call uses bf16. On a GPU older than Ampere, such as a V100 or T4, use `float16`.'}
          - If it fails only on some batches, run one on the CPU to check the shapes, and keep each tensor under 2^31 elements.
        retry: after_fix
        fix_by: user
        example: 'RuntimeError: CUDA error: CUBLAS_STATUS_INVALID_VALUE when calling `cublasGemmEx( handle, opa, opb, m, n, k)`'
      - when: {line: 'CUDNN_STATUS_NOT_SUPPORTED'}
        title: cuDNN does not support this input
        explanation: cuDNN refused a tensor[[ at {place}]]. The message suggests a non-contiguous input, but more often the tensor is too large for the kernel.
        fix:
          - Split the batch, so that the tensor has fewer than 2^31 elements and fewer than 65,536 rows in its first dimension.
          - Call `.contiguous()` on the input, or run that layer under `torch.backends.cudnn.flags(enabled=False)`.
        example: 'RuntimeError: cuDNN error: CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you passed in a non-contiguous input.'
      - when: {line: 'CUDNN_STATUS_NOT_INITIALIZED', not framework: 'tensorflow|jax'}
        title: cuDNN could not start
        explanation: cuDNN could not start at its first use[[, at {place}]]. Either the GPU has no memory left, or the cuDNN that was loaded does not suit PyTorch or the driver.
        fix:
          - Check `nvidia-smi` for other processes on the GPU, and lower {batch_setting|the batch size}.
          - Take other cuDNN copies off `LD_LIBRARY_PATH`, and check that `pip list` shows only one `nvidia-cudnn-cu*` package, for PyTorch's CUDA version.
        example: 'RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED'
    examples:
      - 'RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm( handle, opa, opb)`'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_INTERNAL_ERROR'
      - 'E cuda_dnn.cc:329] Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR'
      - 'RuntimeError: cuFFT error: CUFFT_EXEC_FAILED'
      - 'RuntimeError: cusolver error: CUSOLVER_STATUS_INTERNAL_ERROR'
    near_misses:
      - 'CUBLAS_WORKSPACE_CONFIG=:4096:8'

  - id: cufft-cannot-plan
    cause: version_mismatch
    when: {exception: 'Error$', message: 'cuFFT error: CUFFT_INTERNAL_ERROR'}
    title: cuFFT could not plan a transform
    explanation: cuFFT failed with an internal error[[ at {place}]]. Builds for CUDA 11.7 and older fail this way on Ada GPUs (RTX 40 series, L4, L40).[[ This job has PyTorch {torch_version}.]]
    fix:
      - If `torch.version.cuda` is below 11.8, install a build for CUDA 11.8 or later, or run this one transform on the CPU.
      - With a newer build, the GPU is probably full. Lower the batch size, and check `nvidia-smi` for other processes.
    retry: after_fix
    fix_by: user
    situations:
      - when: {torch_version: 'cu(?:118|12|13)|^2\.[2-9]|^2\.1\d'}
        cause: gpu_oom
        explanation: cuFFT failed with an internal error[[ at {place}]]. With a recent CUDA, that usually means that no GPU memory was left for its workspace.
        fix:
          - Lower {batch_setting|the batch size}, and check `nvidia-smi` for other processes on the GPU.
          - If memory is free, take other CUDA copies off `LD_LIBRARY_PATH`.
        example: |
          torch version: 2.4.1+cu121
          RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR
    examples:
      - 'RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR'
    near_misses:
      - 'RuntimeError: cuFFT error: CUFFT_INVALID_SIZE'

  - id: cusolver-decomposition-failed
    cause: numerical
    when: {exception: 'Error$', message: 'cusolver error.*(?:NaN|cusolverDn\w*(?:syev|heev|gesvd|potrf))'}
    title: A matrix decomposition failed on the GPU
    explanation: cuSOLVER could not decompose a matrix[[ at {place}]]. It fails so when the matrix holds NaN or infinity, or is very large.
    fix:
      - Check the matrix with `torch.isfinite(x).all()` just before the call.
      - If it is finite, decompose it on the CPU, or call `torch.backends.cuda.preferred_linalg_library("magma")`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: cusolver error: CUSOLVER_STATUS_EXECUTION_FAILED, when calling `cusolverDnXsyevd(handle)`. This error may appear if the input matrix contains NaN.'
    near_misses:
      - 'RuntimeError: cusolver error: CUSOLVER_STATUS_INTERNAL_ERROR, when calling `cusolverDnCreate(handle)`'

  - id: cuda-bad-launch-size
    cause: user_code
    patterns:
      - 'invalid configuration argument'
      - 'too many resources requested for launch'
      - 'canUse32BitIndexMath\('
      - 'input tensor must fit into 32-bit index math'
      - 'Triton Error \[CUDA\]: invalid argument'
    title: A GPU kernel was given an impossible size
    explanation: A tensor[[ at {place}]] was empty, or too large for the kernel that handles it.
    fix:
      - when: {line: '32-?[Bb]it'}
        step: This kernel takes at most 2^31 elements. Lower the batch size or resolution, or run the operation on chunks of the batch.
      - when: {not line: '32-?[Bb]it', traceback: 'attention|attn|transformer\.py'}
        step: Fused attention takes at most 65,535 rows in the batch dimension, which is easily passed when pixels or windows are folded into it. Split that dimension into chunks.
      - when: {line: 'too many resources'}
        step: If the kernel is your own, launch fewer threads in each block, or add `__launch_bounds__`.
      - when: {not line: '32-?[Bb]it'}
        step: Print the shapes going into [[`{code}`, ]]the failing operation. Skip it when a dimension is 0, and split a batch dimension of over 65,535.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: CUDA error: invalid configuration argument'
      - 'RuntimeError: CUDA error: too many resources requested for launch'
      - 'RuntimeError: Expected canUse32BitIndexMath(input) to be true, but got false.'
      - 'RuntimeError: input tensor must fit into 32-bit index math'
      - 'RuntimeError: Triton Error [CUDA]: invalid argument'
    near_misses:
      - 'Launch configuration: 8 processes'

  - id: cuda-after-fork
    cause: user_code
    patterns:
      - 'Cannot re-initialize CUDA in forked subprocess'
      - 'CUDA error: initialization error'
      - 'Lightning can''t create new processes if CUDA is already initialized'
    title: CUDA was used in a forked process
    explanation: A child process used the GPU[[ at {place}]] after its parent had started CUDA, which does not survive a fork.
    fix:
      - Start the children with `spawn`, as in `multiprocessing.set_start_method("spawn")` under `if __name__ == "__main__":`.
      - Or make no CUDA call in the parent before it forks, and keep datasets and collate functions on the CPU.
      - {when: {framework: vllm}, step: 'For vLLM, set `VLLM_WORKER_MULTIPROC_METHOD=spawn`.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {traceback: 'packages/vllm/'}
        fix:
          - Set `VLLM_WORKER_MULTIPROC_METHOD=spawn`, and create the engine under `if __name__ == "__main__":`.
          - Or make no CUDA call, not even `torch.cuda.is_available()` or `manual_seed_all`, before the engine starts.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/vllm/worker/worker.py", line 140, in init_device
              torch.cuda.set_device(self.device)
          RuntimeError: Cannot re-initialize CUDA in forked subprocess.
      - when: {nearby: 'DataLoader worker|_utils/worker\.py'}
        explanation: A data loader worker used the GPU[[ at {place}]]. Workers are forked, and CUDA does not survive a fork.
        fix:
          - Keep the dataset and the collate function on the CPU (load tensors with `map_location="cpu"`), and move each batch to the GPU in the training loop.
          - If they need the GPU, set `num_workers=0`, or pass `multiprocessing_context="spawn"` to the `DataLoader`.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/utils/data/_utils/worker.py", line 308, in _worker_loop
              data = fetcher.fetch(index)
          RuntimeError: Cannot re-initialize CUDA in forked subprocess.
      - when: {traceback: 'packages/datasets/'}
        explanation: A function given to `Dataset.map` used the GPU[[ at {place}]] in a forked worker, where CUDA does not work.
        fix:
          - Drop `num_proc`, or call `multiprocess.set_start_method("spawn")` under `if __name__ == "__main__":`. Datasets uses `multiprocess`, not `multiprocessing`.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/datasets/arrow_dataset.py", line 3552, in _map_single
              batch = apply_function(batch)
          RuntimeError: Cannot re-initialize CUDA in forked subprocess.
    examples:
      - 'RuntimeError: Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the ''spawn'' start method'
      - 'RuntimeError: CUDA error: initialization error'
      - 'RuntimeError: Lightning can''t create new processes if CUDA is already initialized.'
    near_misses:
      - 'multiprocessing start method: fork'

  - id: cublas-divides-by-zero
    cause: version_mismatch
    patterns:
      - 'Floating point exception'
      - 'Signal 8 \(SIGFPE\) received'
      - 'SIGFPE received at time'
    near:
      - '\bH20\b|libcublas|cublasLt'
      - 'File "\S+/(?:linear|vocab_parallel_embedding|logits_processor)\.py", line \d+ in '
    <<: &cublas_on_h20
      title: cuBLAS crashed in a matrix multiplication
      explanation: The process died of a floating point exception (SIGFPE). The cuBLAS that comes with PyTorch's CUDA 12.1 builds is known to divide by zero on H20 GPUs, in fp16 and bf16.[[ This job has PyTorch {torch_version}.]]
      fix:
        - If `nvidia-smi` shows an H20, run `pip install nvidia-cublas-cu12==12.4.5.8`, or install a PyTorch build for CUDA 12.4 or later.
        - Keep older copies of cuBLAS off `LD_LIBRARY_PATH`, so that the new one is loaded.
      retry: after_fix
      fix_by: user
    examples:
      - |
        GPU 0: NVIDIA H20
        Floating point exception (core dumped)
      - |
        Fatal Python error: Floating point exception
        Stack (most recent call first):
          File "/env/site-packages/torch/nn/modules/linear.py", line 117 in forward
      - |
        device name: NVIDIA H20
        traceback : Signal 8 (SIGFPE) received by PID 5120
      - |
        device name: NVIDIA H20
        *** SIGFPE received at time=1700000000 on cpu 3 ***
    near_misses:
      - |
        GPU 0: NVIDIA H200
        Floating point exception (core dumped)

  - id: gpu-job-arithmetic-fault
    cause: unknown
    patterns:
      - 'Floating point exception'
    near:
      - '(?i)cuda|torch|Loading checkpoint shards|it/s\]|s/it\]|python'
    title: The program divided by zero in native code
    explanation: The process died of a floating point exception (SIGFPE), which is an integer division by zero in compiled code, not a NaN.
    fix:
      - when: {not gpu_name: '.'}
        step: If the GPU is an H20, this is a known fault of cuBLAS 12.1. Run `pip install nvidia-cublas-cu12==12.4.5.8`, or install a PyTorch build for CUDA 12.4 or later.
      - Run with `PYTHONFAULTHANDLER=1` to see the call, and check it for an empty tensor or batch.
    situations:
      - when: {gpu_name: '^H20$'}
        cause: version_mismatch
        <<: *cublas_on_h20
        example:
          log: "GPU 0: NVIDIA H20\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\nfit.sh: line 4: 311 Floating point exception(core dumped) python fit.py"
    examples:
      - 'fit.sh: line 4: 311 Floating point exception(core dumped) python fit.py'
    near_misses:
      - 'numpy: floating point exceptions are ignored'

  - id: cuda-expandable-segments
    cause: config
    when: {exception: 'Error$', message: 'CUDA driver error: (?:operation not supported|invalid argument)|block->expandable_segment_'}
    title: PyTorch's expandable segments failed
    explanation: The job stopped on `{error}`[[, raised from {place}]]. This usually comes from the allocator's `expandable_segments` mode, which virtual GPUs, some drivers and `max_split_size_mb` do not support.
    fix:
      - {when: {message: 'expandable_segment_'}, step: 'Remove `max_split_size_mb` from `PYTORCH_CUDA_ALLOC_CONF`; the two settings do not work together.'}
      - If `PYTORCH_CUDA_ALLOC_CONF` has `expandable_segments:True`, set it to `False`. Some libraries, such as Unsloth, turn it on when they are imported.
      - {when: {message: 'invalid argument'}, step: 'If it is off already, run once with `CUDA_LAUNCH_BLOCKING=1` to find the failing operation.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'invalid argument', not log: '(?i)expandable_segments.{1,3}True|unsloth'}
        title: The CUDA driver refused a call
        cause: unknown
        explanation: 'The job stopped on `{error}`[[, raised from {place}[[ (`{code}`)]]]]. The log does not show why. A common cause is the allocator''s `expandable_segments` mode, when GPU memory is short.'
        example: 'RuntimeError: CUDA driver error: invalid argument'
    examples:
      - 'RuntimeError: CUDA driver error: operation not supported'
      - 'RuntimeError: !block->expandable_segment_ INTERNAL ASSERT FAILED at "../c10/cuda/CUDACachingAllocator.cpp":2549'
    near_misses:
      - 'RuntimeError: CUDA driver error: out of memory'

  - id: cuda-graph-capture-failed
    refines: errno-permission
    cause: user_code
    when: {exception: 'Error$', message: 'operation not permitted when stream is capturing|operation failed due to a previous error during capture'}
    weight: decisive
    title: An operation cannot be recorded in a CUDA graph
    explanation: While a CUDA graph was being captured, the code[[ at {place}]] did something that waits for the GPU, such as `.item()`, a copy to the CPU or a branch on a tensor's value.
    fix:
      - {when: {framework: 'vllm|verl'}, step: 'Set `enforce_eager=True`, which runs without CUDA graphs.'}
      - {when: {not framework: 'vllm|verl'}, step: 'Move that operation out of the captured code, or run without graphs; for `torch.compile`, drop `mode="reduce-overhead"` or `"max-autotune"`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: CUDA error: operation not permitted when stream is capturing'
    near_misses:
      - 'Capturing CUDA graphs: 100%'

  - id: bitsandbytes-call-failed
    cause: version_mismatch
    weight: generic
    patterns:
      - 'Error (?P<reason>invalid argument|invalid configuration argument|operation not supported) at line \d+ in file (?P<source>\S*csrc/(?:pythonInterface|ops)\.\w+)'
    title: A CUDA call in bitsandbytes failed
    explanation: bitsandbytes got "{reason}" from CUDA in `{source}`, and ended the process without a traceback.
    fix:
      - when: {source: pythonInterface}
        step: That file handles the unified memory of paged optimizers, which WSL and some virtual GPUs lack. Use one that is not paged, such as `adamw_8bit` or `adamw_torch`.
      - when: {source: 'ops\.'}
        step: Check that no empty tensor reaches a quantized layer or the optimizer, as can happen when weights are sharded.
      - Upgrade bitsandbytes, and check it on that GPU with `python -m bitsandbytes`.
    retry: after_fix
    fix_by: user
    examples:
      - 'Error operation not supported at line 351 in file /src/csrc/pythonInterface.cpp'
    near_misses:
      - 'Error invalid argument at line 12 in file solver.cu'

  - id: bitsandbytes-kernel-failed
    cause: version_mismatch
    patterns:
      - 'cublasLt ran into an error'
      - 'Error named symbol not found at line \d+ in file'
    title: bitsandbytes has no working kernel for this GPU
    explanation: A bitsandbytes kernel failed on this GPU[[, the {gpu_name}]]. Releases before 0.45 cannot multiply in 8 bits on the H100, and each build covers only some GPU models.
    fix:
      - Upgrade bitsandbytes, and run `python -m bitsandbytes` on a GPU node to check it.
      - {when: {line: cublasLt}, step: 'Or load the model in 4 bits or bf16 in place of `load_in_8bit=True`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'Exception: cublasLt ran into an error!'
      - 'Error named symbol not found at line 74 in file /src/csrc/ops.cu'
    near_misses:
      - 'CUDA SETUP: Loading binary libbitsandbytes_cuda118_nocublaslt.so'

  - id: cudnn-part-missing
    refines: shared-library-missing
    cause: missing_dependency
    weight: decisive
    patterns:
      - 'Could not load library (?P<file>libcudnn\w*\.so\.(?P<major>\d+))\. Error: (?P<absent>lib\S+): cannot open'
      - 'Unable to load any of \{(?P<file>libcudnn\w*\.so\.(?P<major>\d+))'
    title: A part of cuDNN could not be loaded
    explanation: cuDNN {major} loads `{file}` at its first use, and the loader did not find {absent|it}.
    fix:
      - when: {absent: 'libcuda\.so|libnvrtc'}
        step: Add a link named `{absent}` to the versioned file of that name, in a folder on `LD_LIBRARY_PATH`, or upgrade PyTorch.
      - when: {not absent: 'libcuda\.so|libnvrtc'}
        step: Install cuDNN {major} (`pip install "nvidia-cudnn-cu12=={major}.*"`), and put its `nvidia/cudnn/lib` folder on `LD_LIBRARY_PATH`.
      - when: {major: '= 8', not absent: 'libcuda\.so|libnvrtc'}
        step: If PyTorch is 2.4 or later, it needs cuDNN 9, so upgrade the package that wants 8 instead (CTranslate2 uses 9 from version 4.5).
    retry: after_fix
    fix_by: user
    examples:
      - 'Could not load library libcudnn_ops_infer.so.8. Error: libcudnn_ops_infer.so.8: cannot open shared object file: No such file or directory'
      - 'Unable to load any of {libcudnn_cnn.so.9.1.0, libcudnn_cnn.so.9.1, libcudnn_cnn.so.9, libcudnn_cnn.so}'
    near_misses:
      - 'Successfully opened dynamic library libcudnn.so.8'

clues:
  # A kernel's failed check breaks every later CUDA call, and may be printed far from the traceback.
  - when: {log: 'thread: \[[\d,]+\] Assertion `(?P<failed_check>[^`]+)` failed'}
