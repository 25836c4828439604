# A GPU, a driver, a CUDA library and a build that do not suit each other.
version: 1
rules:
  - id: cuda-driver-too-old
    cause: version_mismatch
    patterns:
      - 'The NVIDIA driver on your system is too old'
      - 'CUDA driver version is insufficient for CUDA runtime version'
      - 'the provided PTX was compiled with an unsupported toolchain'
      - 'CUDA_ERROR_UNSUPPORTED_PTX_VERSION'
      - '\(cudaErrorInsufficientDriver\)'
      - 'API call is not supported in the installed CUDA driver'
      - 'device kernel image is invalid'
      - 'This container was built for NVIDIA Driver Release'
    details:
      - 'Driver Release (?P<needed>[\d.]*\d) or later, but\s+version (?P<found>[\d.]*\d)'
    title: The NVIDIA driver is too old for this CUDA build
    explanation: The job's packages[[ (PyTorch {torch_version})]] were built for a newer CUDA than the node's driver supports[[, which is CUDA {driver_cuda_major}.{driver_cuda_minor}]].[[ The image needs driver {needed}, and the node has {found}.]]
    fix:
      - when: {driver_build: '.'}
        step: Install a build for that CUDA version, such as PyTorch's `{driver_build}` wheels. Loading a CUDA module does not change the driver.
      - when: {not driver_build: '.'}
        step: Use a build or image for the CUDA version that `nvidia-smi` shows on the compute node, or an older one.
      - when: {line: 'insufficient for CUDA runtime'}
        step: If `nvidia-smi` fails inside the job, no driver is visible at all, which gives the same message. Ask for a GPU, and pass it into any container.
      - Otherwise use nodes with a newer driver, or ask an administrator to upgrade it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Triton Error'}
        explanation: The driver refused a kernel that Triton compiled. Triton brings its own `ptxas`, whose CUDA version is probably newer than the node's driver supports.
        fix:
          - Set `TRITON_PTXAS_PATH` to the `ptxas` of a toolkit no newer than the CUDA version that `nvidia-smi` shows, and delete ~/.triton/cache.
          - Otherwise use nodes with a newer driver, or ask an administrator to upgrade it.
        example: 'RuntimeError: Triton Error [CUDA]: device kernel image is invalid'
      - when: {line: 'PTX'}
        explanation: A kernel[[ in {library}]] came as PTX from a newer CUDA toolkit than the node's driver can compile. Even a newer minor version is too new for this.
        fix:
          - Install or rebuild that package for the CUDA version that `nvidia-smi` shows, with this GPU in `TORCH_CUDA_ARCH_LIST`.
          - Otherwise ask for a newer driver, or on data-centre GPUs put NVIDIA's `cuda-compat` libraries on `LD_LIBRARY_PATH`.
        example: 'RuntimeError: CUDA error: the provided PTX was compiled with an unsupported toolchain.'
    examples:
      - 'CUDA error at sum.cu:12 code=35(cudaErrorInsufficientDriver) "cudaSetDevice(0)"'
      - 'RuntimeError: The NVIDIA driver on your system is too old (found version 11040).'
      - 'RuntimeError: CUDA error: CUDA driver version is insufficient for CUDA runtime version'
      - 'RuntimeError: CUDA error: the provided PTX was compiled with an unsupported toolchain.'
      - 'CudaAPIError: [222] Call to cuLinkAddData results in CUDA_ERROR_UNSUPPORTED_PTX_VERSION'
      - 'RuntimeError: CUDA error: API call is not supported in the installed CUDA driver'
      - 'RuntimeError: Triton Error [CUDA]: device kernel image is invalid'
      - 'ERROR: This container was built for NVIDIA Driver Release 545.23 or later, but version 470.82 was detected'
    near_misses:
      - 'CUDA driver version: 12020'

  - id: cuda-driver-library-mismatch
    cause: version_mismatch
    patterns:
      - 'Driver/library version mismatch'
      - 'system has unsupported display driver / cuda driver combination'
      - 'forward compatibility was attempted on non supported HW'
      - 'CUDA_ERROR_(?:SYSTEM_DRIVER_MISMATCH|COMPAT_NOT_SUPPORTED_ON_DEVICE)'
      - 'kernel version \S+ does not match DSO version'
    details:
      - 'NVML library version: (?P<libraries>[\d.]*\d)'
      - 'kernel version (?P<module>[\d.]*\d) does not match DSO version (?P<libraries>[\d.]*\d)'
    title: The NVIDIA driver and its libraries disagree
    explanation: The loaded kernel module[[ ({module})]] and the driver libraries[[ ({libraries})]] are different versions. Usually the driver was upgraded with no reboot.
    fix:
      - Run the job on another node, and ask an administrator to reboot {node|this one}, which loads the new module.
      - If it fails only in a container, the image brings driver libraries of its own. Remove them, and take CUDA's `compat` folder off `LD_LIBRARY_PATH`.
    fix_by: admin
    action: avoid_node
    situations:
      - when: {line: 'forward compatibility|COMPAT_NOT_SUPPORTED'}
        explanation: The job loaded a newer `libcuda` than the node's kernel module (error 804). That works only on data-centre GPUs[[, and this one is the {gpu_name}]].
        fix:
          - In a container, remove the `cuda-compat` package or /usr/local/cuda/compat, or use an image for the CUDA version that `nvidia-smi` shows on the host.
          - If `nvidia-smi` fails on the host too, the driver was upgraded with no reboot. Ask an administrator to reboot {node|the node}.
        fix_by: null
        example: 'RuntimeError: Error 804: forward compatibility was attempted on non supported HW'
      - when: {line: 'unsupported display driver|SYSTEM_DRIVER_MISMATCH'}
        explanation: The `libcuda` that the job loaded does not match the node's kernel module (error 803). Often an image's `cuda-compat` copy is older than the host's driver and is found first.
        fix:
          - In a container, take /usr/local/cuda/compat off `LD_LIBRARY_PATH` and out of /etc/ld.so.conf.d, or put the host driver's folder (often /usr/lib/x86_64-linux-gnu) first.
          - If `nvidia-smi` fails on the host too, the driver was upgraded with no reboot. Use another node, and ask an administrator to reboot {node|this one}.
        fix_by: null
        example: 'RuntimeError: Error 803: system has unsupported display driver / cuda driver combination'
    examples:
      - 'Failed to initialize NVML: Driver/library version mismatch'
      - 'RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 803: system has unsupported display driver / cuda driver combination'
      - 'RuntimeError: Error 804: forward compatibility was attempted on non supported HW'
      - 'failed call to cuInit: CUDA_ERROR_SYSTEM_DRIVER_MISMATCH'
      - 'E cuda_diagnostics.cc:313] kernel version 470.57.2 does not match DSO version 470.63.1'
    near_misses:
      - 'kernel version seems to match DSO: 470.57.2'

  - id: cuda-architecture-unsupported
    cause: version_mismatch
    patterns:
      - 'no kernel image is available for execution'
      - 'invalid device function'
      - 'CUDA_ERROR_NO_BINARY_FOR_GPU'
      - 'Unsupported gpu architecture'
      - 'Unknown CUDA arch \('
      - 'invalid value for --gpu-architecture'
      - 'is not defined for option ''gpu-name'''
      - 'CUDNN_STATUS_(?:NOT_SUPPORTED_)?ARCH_MISMATCH'
      - 'too old to be supported by the triton GPU compiler'
      - 'is not compatible with the current PyTorch installation'
    unless:
      - 'HIP error: invalid device function'
    title: This build has no code for this GPU model
    explanation: PyTorch[[ {torch_version}]] or an extension[[ called at {place}]] has no kernels for this GPU[[, the {gpu_name}]][[ (sm_{capability})]].[[ PyTorch's build covers {built_for}.]]
    fix:
      - when: {first_cuda: '12\.[89]'}
        step: Blackwell GPUs need PyTorch 2.7 or later, built for CUDA 12.8 or later (`cu128`). Reinstall or rebuild extensions such as flash-attn to match.
      - when: {first_cuda: '^11', built_for: '.'}
        step: Install a PyTorch build for CUDA {first_cuda} or later. Loading a newer CUDA module does not change the wheel's kernels.
      - when: {capability: '^[5-7]\d$'}
        step: Newer builds have dropped this GPU. Install a PyTorch build for CUDA 12.6 or older (`cu126`), or ask for a newer GPU model.
      - when: {capability: '^3\d$'}
        step: Current PyTorch builds have no code for Kepler GPUs. Ask for a newer GPU model.
      - when: {not built_for: '.', not library: '^(?:torch)?$', raised_in: library}
        step: Reinstall {library|the extension} from a wheel that supports this GPU, or delete its old build and rebuild it with this GPU in `TORCH_CUDA_ARCH_LIST`.
      - when: {not built_for: '.', not last_code: '\bF\.|\btorch\.', not raised_in: 'library'}
        step: If the failing call is in a compiled extension, rebuild it with this GPU in `TORCH_CUDA_ARCH_LIST`, after deleting its old build. By default it is built only for the GPU that was present.
      - when: {not built_for: '.', not first_cuda: '12\.[89]'}
        step: Otherwise compare `torch.cuda.get_device_capability()` with `torch.cuda.get_arch_list()`, and install a build or ask for a GPU model so that they match.
      - when: {built_for: '.', not first_cuda: '.', not capability: '^[3-7]\d$'}
        step: Install a PyTorch build that lists this GPU in `torch.cuda.get_arch_list()`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {not exception: '.', line: 'no kernel image|invalid device function', not log: '(?i)torch|\.py\b|tensorflow|jax', nearby: '\w\.cu\b'}
        explanation: The program was compiled for other GPU models than this one[[, the {gpu_name}]].
        fix:
          - Rebuild it with this GPU in nvcc's `-arch` or `-gencode`, or in `CMAKE_CUDA_ARCHITECTURES`. `nvidia-smi --query-gpu=compute_cap --format=csv` on the node gives the number.
        example: 'GPUassert: invalid device function sum.cu 12'
      - when: {line: 'too old to be supported by the triton'}
        title: This GPU is too old for torch.compile
        explanation: '`torch.compile` generates Triton kernels, which need compute capability 7.0 or later. This GPU[[, the {gpu_name},]] is older.'
        fix:
          - Set `TORCHDYNAMO_DISABLE=1` to run uncompiled, or ask for a newer GPU model.
        example: 'RuntimeError: Found Tesla P40 which is too old to be supported by the triton GPU compiler'
      - when: {line: 'gpu-name'}
        title: The PTX assembler does not know this GPU
        explanation: The `ptxas` in use is older than this GPU[[ (sm_{capability})]]. Triton and JAX bring or find a copy of their own.
        fix:
          - Upgrade PyTorch with its Triton, or JAX, to a build for a newer CUDA[[ ({first_cuda} or later)]].
          - For Triton, you can instead set `TRITON_PTXAS_PATH` to the `ptxas` of a newer toolkit.
        example: "ptxas fatal   : Value 'sm_121a' is not defined for option 'gpu-name'"
      - when: {line: 'nvrtc|Unknown CUDA arch'}
        explanation: PyTorch[[ {torch_version}]] compiles some kernels as it runs, and its CUDA version is older than this GPU[[, the {gpu_name}]].
        fix:
          - Install a PyTorch build for a newer CUDA. The RTX 40 series, L40 and H100 need 11.8 or later, and Blackwell needs 12.8.
        example: 'RuntimeError: nvrtc: error: invalid value for --gpu-architecture (-arch)'
      - when: {line: 'Unsupported gpu architecture'}
        title: The CUDA compiler does not know this GPU
        explanation: The `nvcc` that the build found cannot compile for {compile_target|this GPU}.
        fix:
          - when: {first_cuda: '.'}
            step: Load or install CUDA toolkit {first_cuda} or later, and point `CUDA_HOME` and `PATH` at it; `nvcc --version` shows which is in use.
          - when: {not first_cuda: '.'}
            step: Remove that architecture from the build's flags or `TORCH_CUDA_ARCH_LIST`, or use a toolkit that supports it. New toolkits drop old GPUs.
        example: "nvcc fatal   : Unsupported gpu architecture 'compute_90'"
    examples:
      - 'RuntimeError: CUDA error: no kernel image is available for execution on the device'
      - 'RuntimeError: CUDA error: invalid device function'
      - 'InternalError: CUDA_ERROR_NO_BINARY_FOR_GPU'
      - 'nvcc fatal   : Unsupported gpu architecture ''compute_89'''
      - 'ValueError: Unknown CUDA arch (8.9) or GPU not supported'
      - 'RuntimeError: nvrtc: error: invalid value for --gpu-architecture (-arch)'
      - 'ptxas fatal   : Value ''sm_120'' is not defined for option ''gpu-name'''
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_ARCH_MISMATCH'
      - 'RuntimeError: Found Tesla P100 which is too old to be supported by the triton GPU compiler'
      - 'RuntimeError: NVIDIA A100 with CUDA capability sm_80 is not compatible with the current PyTorch installation.'
    near_misses:
      - 'TORCH_CUDA_ARCH_LIST=8.0;9.0'

  - id: gpu-too-old-for-feature
    cause: version_mismatch
    patterns:
      - 'data type is not supported on CUDA arch < '
      - 'FlashAttention only supports Ampere GPUs'
      - 'Bfloat16 is only supported on GPUs with compute capability'
      - 'Your setup doesn''t support bf16'
      - 'Current CUDA Device does not support bfloat16'
      - '--tf32 requires Ampere'
      - 'requires \.target sm_'
      - 'is not supported for the current GPU'
      - 'required for FP8 execution'
      - 'type fp8e4nv not supported in this architecture'
      - 'Expected is_sm80'
      - 'layout conversion is only supported on Ampere'
      - 'Unsupported conversion from bf16 to'
      - 'Cannot select: intrinsic %llvm\.nvvm\.shfl'
    details:
      - '(?:Minimum capability: |requires \.target sm_)(?P<needed>\d+)'
    title: This GPU is too old for a feature that the job uses
    explanation: The job uses a kernel or data type that this GPU[[, the {gpu_name},]] lacks[[ (it needs compute capability {needed})]].
    fix:
      - Ask for a newer GPU model, such as an A100 or H100.
      - Or turn off the option that needs it, such as bf16, a quantized format or a fused kernel.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'FlashAttention'}
        title: This GPU is too old for FlashAttention
        explanation: FlashAttention 2 needs an Ampere GPU or newer (A100, RTX 30 series). This one[[, the {gpu_name},]] is older.
        fix:
          - Load the model with `attn_implementation="sdpa"`, or turn off its own FlashAttention option. Use fp16 in place of bf16 on this GPU too.
          - Or ask for an Ampere or newer GPU.
        example: 'RuntimeError: FlashAttention only supports Ampere GPUs or newer.'
      - when: {line: '(?i)fp8'}
        title: This GPU is too old for FP8
        explanation: The job uses FP8, which needs compute capability 8.9 or later (L40, RTX 40 series, H100). This GPU[[, the {gpu_name},]] is older; even the A100 lacks it.
        fix:
          - Turn FP8 off, or load a bf16, AWQ or GPTQ checkpoint in place of the FP8 one.
          - Or ask for an Ada or Hopper GPU.
        example: 'ValueError: type fp8e4nv not supported in this architecture.'
      - &start_failed
        when: {start_problem: 'Fabric Manager|could not open', start_fix: '.'}
        cause: gpu_unavailable
        title: CUDA could not start on this node
        explanation: PyTorch saw no GPU because CUDA failed to start, as an earlier warning says. {start_problem}
        fix:
          - '{start_fix}'
        fix_by: null
        example: |
          UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              args = TrainingArguments("out", bf16=True)
          ValueError: Your setup doesn't support bf16/gpu.
      - <<: *start_failed
        when: {start_problem: '.', start_fix: '.'}
        cause: version_mismatch
        example: |
          UserWarning: CUDA initialization: Unexpected error from cudaGetDeviceCount(). Error 804: forward compatibility was attempted on non supported HW
          Traceback (most recent call last):
            File "/work/fit.py", line 9, in <module>
              args = TrainingArguments("out", bf16=True)
          ValueError: Your setup doesn't support bf16/gpu.
      - when: {line: 'Your setup doesn|tf32', not gpu_lacks_bf16: '.'}
        title: The job has no GPU that supports bf16 or TF32
        explanation: Transformers found no Ampere or newer GPU for bf16 or TF32. It says the same when the job sees no GPU at all.
        fix:
          - Check `nvidia-smi` and `torch.cuda.is_available()` inside the job. If there is no GPU, ask for one.
          - On a V100, T4 or older GPU, set `bf16=False`, `tf32=False` and `fp16=True`, or ask for an A100 or newer.
        example: "ValueError: Your setup doesn't support bf16/gpu."
      - when: {line: '(?i)bf16|bfloat16|tf32'}
        title: This GPU is too old for bf16
        explanation: The job uses bf16 or TF32, which need an Ampere GPU or newer (compute capability 8.0). This one[[, the {gpu_name},]] is older.
        fix:
          - {when: {framework: vllm}, step: 'Pass `--dtype half`, or `dtype="float16"` to `LLM`.'}
          - {when: {framework: transformers}, step: 'Set `bf16=False`, `tf32=False` and `fp16=True`.'}
          - {when: {not framework: 'vllm|transformers'}, step: 'Use `float16` in place of `bfloat16`, or `float32` if the model overflows.'}
          - Or ask for an Ampere or newer GPU, such as an A100.
        example: 'ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0.'
      - when: {line: 'is_sm80'}
        explanation: This version of PyTorch has the backward pass of its fused attention, for heads larger than 64, only for the A100 and H100.
        fix:
          - Upgrade PyTorch to 2.1 or later, or call `torch.backends.cuda.enable_flash_sdp(False)`.
        example: 'RuntimeError: Expected is_sm80 to be true, but got false.'
    examples:
      - 'AssertionError: fp8e4nv data type is not supported on CUDA arch < 89'
      - 'RuntimeError: FlashAttention only supports Ampere GPUs or newer.'
      - 'ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0.'
      - 'ValueError: Your setup doesn''t support bf16/gpu.'
      - 'RuntimeError: Current CUDA Device does not support bfloat16. Please switch dtype to float16.'
      - 'ValueError: --tf32 requires Ampere or a newer GPU arch'
      - 'ptxas error   : Feature ''.bf16'' requires .target sm_80 or higher'
      - 'ValueError: The quantization method awq is not supported for the current GPU. Minimum capability: 75.'
      - 'AssertionError: Device compute capability 8.9 or higher required for FP8 execution.'
      - 'ValueError: type fp8e4nv not supported in this architecture.'
      - 'RuntimeError: Expected is_sm80 || is_sm90 to be true, but got false.'
      - 'python: Allocation.cpp:43: Assertion `!(srcMmaLayout && dstMmaLayout) && "mma -> mma layout conversion is only supported on Ampere"'' failed.'
      - 'Unsupported conversion from bf16 to f16'
      - 'LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.shfl.sync.bfly.i32'
    near_misses:
      - 'bf16=True, tf32=True'

  - id: torch-cpu-build
    cause: version_mismatch
    patterns:
      - 'Torch not compiled with CUDA enabled'
      - 'module ''torch\._C'' has no attribute ''_cuda_'
      - 'Distributed package doesn''t have NCCL built'
      - 'PyTorch is not linked with support for cuda devices'
      - 'Could not run ''torchvision::\S+'' with arguments from the ''CUDA'' backend'
      - 'Error: Not compiled with (?:GPU|CUDA) support'
    title: PyTorch was installed without GPU support
    explanation: The job uses a GPU[[ at {place}]], but the PyTorch[[ {torch_version}]] in its environment is a CPU-only build.
    fix:
      - Uninstall `torch` and reinstall it with pip from the CUDA index that pytorch.org gives, then check that `torch.version.cuda` is not None.
      - {when: {traceback: 'conda|mamba|miniforge'}, step: 'Conda can pick the CPU build on a login node with no GPU. Remove `cpuonly`, and set `CONDA_OVERRIDE_CUDA` when you install.'}
      - If the machine has no NVIDIA GPU, select the CPU in place of `cuda`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Not compiled with', traceback: '-packages/(?P<extension>torch_(?:scatter|sparse|cluster|spline_conv))/'}
        title: An extension was built without GPU support
        explanation: PyTorch can use the GPU, but the installed `{extension}` is a CPU-only build.
        fix:
          - Uninstall it, then run `pip install --no-cache-dir {extension} -f https://data.pyg.org/whl/torch-{torch_build|VERSION}.html`. The version in that address must be your `torch.__version__`, with its `+cu` tag.
        example: |
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/torch_cluster/knn.py", line 12, in knn
              return torch.ops.torch_cluster.knn(x, y, k)
          RuntimeError: Not compiled with CUDA support
      - when: {line: 'torchvision::'}
        title: torchvision was installed without GPU support
        explanation: PyTorch can use the GPU, but the installed torchvision is a CPU-only build.
        fix:
          - Reinstall `torch` and `torchvision` in one command from the same CUDA index, so that both versions end in the same `+cu` tag.
        example: "NotImplementedError: Could not run 'torchvision::roi_align' with arguments from the 'CUDA' backend."
      - when: {line: 'Not compiled with'}
        title: An extension was built without GPU support
        explanation: The extension[[ in {extension_package}]][[ called at {place}]] has no GPU code, because no GPU or CUDA toolkit was visible when it was built.
        fix:
          - Delete its build folder, and reinstall it on a GPU node with `CUDA_HOME` set, or with `FORCE_CUDA=1` and `pip install --no-cache-dir`.
        example: 'RuntimeError: Not compiled with CUDA support'
      - when: {line: 'NCCL built'}
        explanation: This build of PyTorch has no NCCL. It is a CPU-only build, or one for Windows, macOS or Jetson.
        fix:
          - On Linux with NVIDIA GPUs, reinstall `torch` as a CUDA build. Elsewhere, use `backend="gloo"`.
        example: "RuntimeError: Distributed package doesn't have NCCL built in"
    examples:
      - 'AssertionError: Torch not compiled with CUDA enabled'
      - 'AttributeError: module ''torch._C'' has no attribute ''_cuda_setDevice'''
      - 'RuntimeError: Distributed package doesn''t have NCCL built-in'
      - 'RuntimeError: PyTorch is not linked with support for cuda devices'
      - 'NotImplementedError: Could not run ''torchvision::nms'' with arguments from the ''CUDA'' backend.'
      - 'RuntimeError: Error: Not compiled with GPU support'
    near_misses:
      - 'torch 2.3.1+cu121'

  - id: cuda-toolkit-mismatch
    cause: version_mismatch
    patterns:
      - 'The detected CUDA version \(\S+\) mismatches'
      - 'does not match the version torch was compiled with'
      - 'Cuda extensions are being compiled with a version of Cuda that does not match'
      - 'were compiled with different CUDA'
      - 'FlashAttention is only supported on CUDA'
    unless:
      - '(?i)accepting this combination'
    details:
      - 'detected CUDA version \((?P<toolkit>[\d.]+)\)'
      - 'PyTorch \((?P<built>[\d.]+)\)'
      - 'Installed CUDA version (?P<toolkit>[\d.]*\d) does not match the version torch was compiled with (?P<built>[\d.]*\d)'
      - 'binaries were compiled with Cuda (?P<built>[\d.]*\d)'
      - 'Cuda compilation tools, release (?P<toolkit>[\d.]*\d)'
      - 'PyTorch has CUDA [Vv]ersion[= ](?P<built>[\d.]*\d) and \w+ has CUDA [Vv]ersion[= ](?P<other>[\d.]*\d)'
    title: The CUDA toolkit does not match PyTorch's
    explanation: The job compiles an extension with a CUDA toolkit[[ ({toolkit})]] that does not suit the CUDA version of PyTorch's build[[ ({built})]].
    fix:
      - Load or install the toolkit for {built|the version in `torch.version.cuda`}, and point `CUDA_HOME` and `PATH` at it.
      - '[[Or install a PyTorch build for CUDA {toolkit}.]]'
      - {when: {line: 'Installed CUDA version'}, step: 'If only the minor versions differ, `DS_SKIP_CUDA_CHECK=1` lets DeepSpeed build anyway.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'PyTorch and (?P<package>\w+) were compiled with different'}
        title: Two packages were built for different CUDA versions
        explanation: PyTorch[[ (CUDA {built})]] and {package}[[ (CUDA {other})]] come from builds for different CUDA versions.
        fix:
          - Reinstall `torch` and {package} in one command from the same index, so that both versions end in the same `+cu` tag.
        example: 'RuntimeError: Detected that PyTorch and torchvision were compiled with different CUDA major versions. PyTorch has CUDA Version=12.1 and torchvision has CUDA Version=11.8.'
    examples:
      - 'RuntimeError: The detected CUDA version (12.1) mismatches the version that was used to compile PyTorch (11.7).'
      - 'CUDAMismatchException: Installed CUDA version 11.8 does not match the version torch was compiled with 12.1'
      - 'RuntimeError: Cuda extensions are being compiled with a version of Cuda that does not match the version used to compile Pytorch binaries.'
      - 'RuntimeError: Detected that PyTorch and torchvision were compiled with different CUDA major versions.'
      - 'RuntimeError: FlashAttention is only supported on CUDA 11.6 and above.'
    near_misses:
      - 'Installed CUDA version 12.2 does not match the version torch was compiled with 12.1 but since the APIs are compatible, accepting this combination'

  - id: cudnn-version-mismatch
    cause: version_mismatch
    patterns:
      - 'cuDNN version incompatibility'
      - 'Loaded runtime CuDNN library'
      - 'CUDNN_STATUS_(?:SUBLIBRARY_)?VERSION_MISMATCH'
      - 'CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED'
      - 'was unable to find an engine to execute this computation'
      - 'Could not load library libcudnn.*undefined symbol'
    details:
      - 'compiled +against \((?P<major>\d+), (?P<minor>\d+), \d+\)'
      - 'runtime version \((?P<found_major>\d+), (?P<found_minor>\d+), \d+\)'
      - 'CuDNN library: (?P<found_major>\d+)\.(?P<found_minor>\d+)\S* but source was compiled with: (?P<major>\d+)\.(?P<minor>\d+)'
      - '(?P<file>/\S+/libcudnn\w*\.so[.\d]*): undefined symbol'
    title: The wrong cuDNN version was loaded
    explanation: The cuDNN found at run time[[ ({found_major}.{found_minor})]][[, {file},]] is not the one that the framework was built for[[ ({major}.{minor})]]. A module or `LD_LIBRARY_PATH` often puts another copy first.
    fix:
      - Unload the cuDNN and CUDA modules, or take them off `LD_LIBRARY_PATH`, so that the copy in the Python environment is used.
      - If that copy is missing or was replaced, install the matching `nvidia-cudnn-cu*` package[[ (version {major}.{minor})]].
      - when: {line: 'find an engine'}
        step: 'If the versions are right, try a smaller batch: cuDNN also finds no engine when GPU memory is short.'
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: cuDNN version incompatibility: PyTorch was compiled against (8, 9, 2) but found runtime version (8, 5, 0).'
      - 'E cuda_dnn.cc:447] Loaded runtime CuDNN library: 8.1.0 but source was compiled with: 8.6.0.'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH'
      - 'RuntimeError: cuDNN error: CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED'
      - 'RuntimeError: GET was unable to find an engine to execute this computation'
      - 'Could not load library libcudnn_cnn_train.so.8. Error: undefined symbol: _ZN5cudnn3cnn'
    near_misses:
      - 'Loaded cuDNN version 8902'

clues:
  # PyTorch's version with its CUDA tag, and the extension that the job called.
  - when: {log: '(?i:torch)\W{1,3}(?:version\W{1,3})?(?P<torch_build>\d\.\d+\.\d+\+cu\d+)'}
  - when: {not library: '^torch$', library: '(?P<extension_package>.+)'}
  - when: {not called_library: '^torch$', called_library: '(?P<extension_package>.+)'}
  # The driver writes CUDA 11.4 as 11040.
  - when: {log: 'driver on your system is too old \(found version (?P<driver_cuda_major>\d\d?)0(?P<driver_cuda_minor>\d)0\)'}
  - when: {driver_cuda_major: '= 11'}
    set: {driver_build: cu118}
  - when: {driver_cuda_major: '= 12'}
    set: {driver_build: cu126}

  - when: {line: '(?P<compile_target>(?:compute|sm)_(?P<capability>\d+))'}
  - when: {log: 'with CUDA capability sm_(?P<capability>\d+)'}
  - when: {log: 'Unsupported gpu architecture .compute_(?P<capability>\d+)'}
  - when: {log: 'PyTorch install supports CUDA capabilities (?P<built_for>sm_\d+(?: sm_\d+a?)*)'}
  # The first CUDA toolkit that can compile for a GPU.
  - when: {capability: '^(?:103|121)$'}
    set: {first_cuda: '12.9'}
  - when: {capability: '>= 100'}
    set: {first_cuda: '12.8'}
  - when: {capability: '>= 89'}
    set: {first_cuda: '11.8'}
  - when: {capability: '>= 80'}
    set: {first_cuda: '11.1'}
  - when: {gpu_name: '^(?:G?B\d|RTX 50[5-9]0|RTX PRO)'}
    set: {first_cuda: '12.8'}
