# Kernels that are compiled as the job runs: Triton and C++ extensions.
version: 1
rules:
  - id: cuda-toolkit-missing
    cause: missing_dependency
    weight: decisive
    patterns:
      - 'CUDA_HOME environment variable is not set'
      - 'CUDA_HOME does not exist'
      - 'No such file or directory: ''\S*nvcc'''
      - 'Could not find nvcc'
      - 'fatal error: (?:cuda\w*|cublas\w*|cusparse|cudnn|nccl)\.h: No such file'
      - 'cannot find -lcu'
      - 'libdevice not found at'
      - 'Couldn''t (?:invoke|find a suitable version of) ptxas'
    unless:
      - 'torch c dlpack extension'
    details:
      - 'fatal error: (?P<missing>\w+\.h): No such'
      - 'cannot find (?P<missing>-lcu\w+)'
    title: The CUDA toolkit is not available
    explanation: The job compiles GPU code as it runs[[, in {library}]], and cannot find {missing|the CUDA compiler or its files}. Python wheels and `runtime` images do not include the toolkit.
    fix:
      - Load the CUDA module, install conda's `cuda-toolkit` or use a `devel` image, in the CUDA version that the framework was built for.
      - {when: {not line: 'libdevice|ptxas'}, step: 'Set `CUDA_HOME` to that toolkit, the folder that holds `bin/nvcc`.'}
      - {when: {line: 'libdevice|ptxas'}, step: 'Set `XLA_FLAGS=--xla_gpu_cuda_data_dir=` to that toolkit, the folder that holds `bin/ptxas` and `nvvm/libdevice`.'}
      - {when: {missing: '^-l'}, step: 'If the library is in `lib` and the build looks in `lib64`, as with conda, add its folder to `LIBRARY_PATH`.'}
      - {when: {during: import, library: deepspeed}, step: 'If the job does not use DeepSpeed, uninstall it; other libraries import it whenever it is installed.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'cannot find -lcuda\b'}
        title: The linker cannot find libcuda.so
        <<: &no_libcuda
          explanation: The job builds a small GPU module as it runs, and the linker needs `libcuda.so`. The node or container has only `libcuda.so.1`, or has it in another folder.
          fix:
            - Add the toolkit's `lib64/stubs` folder to `LIBRARY_PATH` (not `LD_LIBRARY_PATH`).
            - Or link `libcuda.so` to the driver's `libcuda.so.1` in a folder of yours, and set `TRITON_LIBCUDA_PATH` to that folder.
        example: '/usr/bin/ld: cannot find -lcuda: No such file or directory'
    examples:
      - 'OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.'
      - 'MissingCUDAException: CUDA_HOME does not exist, unable to compile CUDA op(s)'
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''/usr/local/cuda/bin/nvcc'''
      - 'RuntimeError: Could not find nvcc and default cuda_home=''/usr/local/cuda'' doesn''t exist'
      - 'ext.h:4:10: fatal error: cuda_runtime.h: No such file or directory'
      - '/usr/bin/ld: cannot find -lcurand'
      - 'InternalError: libdevice not found at ./libdevice.10.bc'
      - 'XlaRuntimeError: FAILED_PRECONDITION: Couldn''t invoke ptxas'
    near_misses:
      - 'CUDA_HOME=/usr/local/cuda'
      - 'UserWarning: Failed to load torch c dlpack extension: CUDA_HOME environment variable is not set.'

  - id: kernel-toolchain-missing
    cause: missing_dependency
    patterns:
      - 'Ninja is required to load C\+\+ extensions'
      - 'Failed to find C compiler'
      - 'No working C\+\+ compiler found'
      - 'Cannot find a working triton installation'
      - 'libcuda\.so cannot found'
    title: A tool for compiling kernels is missing
    explanation: Triton, `torch.compile` or an extension builds code at run time, and part of the toolchain is not available on the compute node.
    fix:
      - {when: {line: Ninja}, step: 'Run `pip install ninja`, and activate the environment so that its `bin` folder is on `PATH`.'}
      - {when: {line: 'compiler'}, step: 'Load a GCC module or install `gcc` and `g++` (`build-essential` in an image), and set `CC` and `CXX` if they have other names.'}
      - {when: {line: 'working triton'}, step: 'Install the `triton` version that this PyTorch requires; reinstalling `torch` with pip on Linux brings it.'}
      - {when: {line: libcuda}, step: 'Set `TRITON_LIBCUDA_PATH` to the folder that holds the driver''s `libcuda.so.1` (/.singularity.d/libs in Apptainer), or run `ldconfig` in the container.'}
      - {when: {traceback: '_dynamo|_inductor'}, step: 'Or set `TORCHDYNAMO_DISABLE=1` to run the job uncompiled.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: 'WON''T CONVERT'}
        title: torch.compile fell back to eager mode
        explanation: Part of the toolchain that `torch.compile` needs is not on the compute node, so the model runs uncompiled, which may be slower.
        example: |
          WON'T CONVERT forward net.py line 12
          RuntimeError: Failed to find C compiler. Please specify via CC environment variable.
    examples:
      - 'RuntimeError: Ninja is required to load C++ extensions'
      - 'RuntimeError: Failed to find C compiler. Please specify via CC environment variable.'
      - 'InvalidCxxCompiler: No working C++ compiler found in torch._inductor.config.cpp.cxx'
      - 'RuntimeError: Cannot find a working triton installation.'
      - 'AssertionError: libcuda.so cannot found!'
    near_misses:
      - 'ninja: no work to do.'

  - id: extension-build-failed
    cause: missing_dependency
    weight: generic
    patterns:
      - 'Error building extension'
      - 'Error compiling objects for extension'
      - 'Unable to JIT load the \S+ op'
      - '''DeepSpeedCPUAdam'' object has no attribute ''ds_opt_adam'''
    details:
      - 'building extension ''(?P<extension>\w+)'''
    title: A compiled extension could not be built
    explanation: The job could not compile {extension|a C++ or CUDA extension}.[[ The compiler said "{compiler_error}".]]
    fix:
      - {when: {line: async_io}, step: 'Install `libaio-dev` (or conda''s `libaio`), and add its folders to `CFLAGS` and `LDFLAGS`.'}
      - Check that `nvcc`, `g++` and `ninja` are available on the compute node, and that `nvcc --version` matches `torch.version.cuda`.
      - Then build again into an empty folder by setting `TORCH_EXTENSIONS_DIR`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {log: 'Unsupported gpu architecture .(?P<target>\w+)'}
        title: The CUDA compiler does not know this GPU
        cause: version_mismatch
        explanation: The job could not compile {extension|a CUDA extension}, because the `nvcc` that it found does not support `{target}`.
        fix:
          - Load or install a CUDA toolkit that supports the GPU[[ ({first_cuda} or later)]] and matches `torch.version.cuda`, and point `CUDA_HOME` and `PATH` at it.
          - Or set `TORCH_CUDA_ARCH_LIST` to an architecture that this toolkit knows, such as `"8.0+PTX"`.
        example: |
          nvcc fatal   : Unsupported gpu architecture 'compute_89'
          Traceback (most recent call last):
            File "/env/site-packages/torch/utils/cpp_extension.py", line 2112, in _run_ninja_build
              raise RuntimeError(message) from e
          RuntimeError: Error building extension 'warp_ops'
      - when: {log: 'gcc versions later than (?P<newest>\d+) are not supported'}
        title: GCC is too new for this CUDA toolkit
        cause: version_mismatch
        explanation: The job could not compile {extension|a CUDA extension}, because this `nvcc` supports GCC only up to version {newest}.
        fix:
          - Load or install GCC {newest} or older, and point `CC` and `CXX` at it. Then delete the failed build.
        example: |
          host_config.h:132:2: error: #error -- unsupported GNU version! gcc versions later than 11 are not supported!
          RuntimeError: Error building extension 'warp_ops'
      - when: {log: 'too old version of GCC|C\+\+17 or later compatible compiler is required|unrecognized command.line option .{1,3}std=c\+\+1[47]'}
        title: GCC is too old for this PyTorch
        cause: version_mismatch
        explanation: The job could not compile {extension|an extension}, because PyTorch's headers need a newer C++ compiler than the default on this node.
        fix:
          - Load or install GCC 9 or later, and point `CC` and `CXX` at it. Then delete the failed build.
        example: |
          C++17.h:16:2: error: #error "You're trying to build PyTorch with a too old version of GCC. We need GCC 9 or later."
          RuntimeError: Error building extension 'warp_ops'
      - when: {log: 'fatal error: THC/(?P<header>\w+\.h)'}
        title: An extension uses headers that PyTorch removed
        cause: version_mismatch
        explanation: The extension includes `THC/{header}`, which PyTorch removed in version 1.11.
        fix:
          - Use a newer version of the extension, replace its THC calls with ATen's, or build it with PyTorch 1.10 or older.
        example: |
          src/pool.cu:5:10: fatal error: THC/THC.h: No such file or directory
          RuntimeError: Error compiling objects for extension
    examples:
      - 'RuntimeError: Error building extension ''fused_adam'''
      - 'RuntimeError: Error compiling objects for extension'
      - 'RuntimeError: Unable to JIT load the async_io op due to it not being compatible due to hardware/software issue.'
      - 'AttributeError: ''DeepSpeedCPUAdam'' object has no attribute ''ds_opt_adam'''
    near_misses:
      - 'Building extension module fused_adam...'

  - id: triton-kernel-too-large
    cause: config
    patterns:
      - 'out of resource: shared memory'
    unless:
      - 'Ignoring this choice'
    details:
      - 'Required: (?P<needed>\d+), Hardware limit: (?P<limit>\d+)'
    title: A Triton kernel is too large for this GPU
    explanation: The kernel needs more on-chip memory[[ ({needed} bytes)]] than this GPU model has[[ ({limit})]]. This has nothing to do with /dev/shm or free GPU memory.
    fix:
      - {when: {traceback: flex_attention}, step: 'Pass smaller `BLOCK_M` and `BLOCK_N` (and `BLOCK_M1`, `BLOCK_N1`, `BLOCK_M2`, `BLOCK_N2`) in FlexAttention''s `kernel_options`.'}
      - Lower the kernel's block size or `num_stages`. A smaller head size or half-precision inputs help too; a smaller batch does not.
      - Or turn that kernel off, or use the GPU that it was tuned for. The A100 and H100 have far more of this memory than other models.
    retry: after_fix
    fix_by: user
    examples:
      - 'triton.runtime.errors.OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376.'
    near_misses:
      - 'Triton autotuning took 3.1s'

  - id: python-headers-missing
    refines: build-tool-missing
    cause: missing_dependency
    weight: decisive
    patterns:
      - 'fatal error: Python\.h: No such file'
    <<: &no_python_headers
      title: Python's header files are not installed
      explanation: The job compiles a C module, as Triton and `torch.compile` do at run time, and `Python.h` is missing for its Python[[ {python_version}]].
      fix:
        - Install the headers in the image or on the compute nodes (`python{python_version|3}-dev` on Debian and Ubuntu, `python{python_version|3}-devel` on Red Hat).
        - Without root, build the environment on a Python from conda or uv, which includes them.
    retry: after_fix
    fix_by: user
    examples:
      - '/tmp/tmpq1/main.c:5:10: fatal error: Python.h: No such file or directory'
    near_misses:
      - 'checking for Python.h... yes'

  - id: triton-module-build-failed
    cause: missing_dependency
    when: {exception: 'CalledProcessError|InductorError|BackendCompilerFailed', nearby: 'Command .*(?:cuda_utils|hip_utils|__triton_launcher|/main\.c.*-lcuda)'}
    weight: decisive
    title: Triton could not build its helper module
    explanation: Triton compiles a small C module when it first runs, and the compiler failed. It needs Python's headers, the C library's headers and `libcuda.so`.
    fix:
      - Install `python{python_version|3}-dev` and `build-essential` in the image, or use a Python from conda or uv, which includes its headers.
      - If they are there, set `TRITON_LIBCUDA_PATH` to a folder that holds the driver's `libcuda.so`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {log: 'Python\.h: No such file'}
        <<: *no_python_headers
        example: |
          /tmp/tmpq1/main.c:5:10: fatal error: Python.h: No such file or directory
          Traceback (most recent call last):
            File "/env/site-packages/triton/runtime/build.py", line 48, in _build
              ret = subprocess.check_call(cc_cmd)
          subprocess.CalledProcessError: Command '['gcc', '/tmp/tmpq1/main.c', '-lcuda']' returned non-zero exit status 1.
      - when: {log: 'cannot find -lcuda\b'}
        <<: *no_libcuda
        example: |
          /usr/bin/ld: cannot find -lcuda
          Traceback (most recent call last):
            File "/env/site-packages/triton/runtime/build.py", line 48, in _build
              ret = subprocess.check_call(cc_cmd)
          subprocess.CalledProcessError: Command '['gcc', '/tmp/tmpq1/main.c', '-lcuda']' returned non-zero exit status 1.
    examples:
      - "subprocess.CalledProcessError: Command '['/usr/bin/gcc', '/tmp/tmpq1/cuda_utils.c', '-O3']' returned non-zero exit status 1."
    near_misses:
      - "subprocess.CalledProcessError: Command '['gcc', 'src/main.c']' returned non-zero exit status 1."

  - id: kernel-cache-race
    refines: stale-file-handle
    cause: volume
    weight: decisive
    when:
      exception: 'Error$|BackendCompilerFailed'
      nearby: 'Stale file handle|No such file or directory: .\S*(?:triton.?cache|\.triton/|torchinductor|torch_compile_cache)|Device or resource busy|Directory not empty|Expecting value: line 1 column 1|Extra data: line|file too short|pickle data was truncated|Ran out of input'
      traceback: '(?:triton/(?:runtime/(?:cache|build)|compiler/compiler|backends/\w+/driver)|_inductor/(?:codecache|remote_cache|runtime/\w+))\.py'
    title: Ranks clashed in the cache of compiled kernels
    explanation: The job stopped on `{error}` in the cache of Triton or `torch.compile`. This happens when several processes write to one cache on a shared filesystem.
    fix:
      - Set `TRITON_CACHE_DIR` and `TORCHINDUCTOR_CACHE_DIR` to a folder on the node's local disk, with one for each job or rank.
      - Delete the old cache (by default ~/.triton/cache), which may hold a half-written file.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/triton/compiler/compiler.py", line 331, in __init__
            metadata = json.loads(metadata_path.read_text())
        OSError: [Errno 116] Stale file handle
      - |
        Traceback (most recent call last):
          File "/env/site-packages/triton/runtime/cache.py", line 109, in put
            os.replace(temp_path, filepath)
        FileNotFoundError: [Errno 2] No such file or directory: '/home/ana/.triton/cache/9f2c/norm.cubin.tmp.pid_41'
    near_misses:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/triton/runtime/cache.py", line 107, in put
            f.write(data)
        OSError: [Errno 122] Disk quota exceeded

  - id: triton-version-mismatch
    refines: library-name-missing
    cause: version_mismatch
    weight: decisive
    when: {exception: 'Error$|BackendCompilerFailed', message: 'cannot import name .\w+. from .triton\.|No module named .triton\.(?:ops|common|backends)'}
    title: The installed Triton does not suit its caller
    explanation: The job stopped on `{error}`. Triton moves its internals in each release, and {library|the package that uses it} was written for another one.
    fix:
      - {when: {message: 'triton\.ops'}, step: 'Triton 3.2 removed `triton.ops`. If bitsandbytes imports it, upgrade bitsandbytes to 0.45.1 or later; otherwise upgrade the importer.'}
      - Install the `triton` version that your PyTorch requires, which `pip check` names, and do not upgrade it by itself.
    retry: after_fix
    fix_by: user
    examples:
      - "ImportError: cannot import name 'triton_key' from 'triton.compiler.compiler'"
      - "ModuleNotFoundError: No module named 'triton.ops'"
    near_misses:
      - "ModuleNotFoundError: No module named 'triton'"

  - id: triton-tensor-elsewhere
    cause: user_code
    when: {exception: 'Error$', message: 'cannot be accessed from Triton \(cpu tensor'}
    title: A Triton kernel got a tensor from another device
    explanation: A Triton kernel[[ called from {place}]] got a tensor that is on the CPU, or on a GPU other than the current one. Triton always launches on the current GPU.
    fix:
      - Call `torch.cuda.set_device` for the GPU that holds the model, or choose the GPU with `CUDA_VISIBLE_DEVICES` in place of `cuda:1`.
      - If the model was loaded with `device_map="auto"` or offloading, keep it on one GPU for each process, or turn off the Triton kernels.
      - Check that the model and every input were moved to the GPU.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Pointer argument (at 0) cannot be accessed from Triton (cpu tensor?)'
    near_misses:
      - 'Triton kernels enabled'

  - id: extension-built-without-gpu
    cause: gpu_unavailable
    weight: decisive
    when: {exception: IndexError, function: '^_get_cuda_arch_flags$'}
    title: An extension was built where no GPU is visible
    explanation: PyTorch looks at the visible GPUs to choose what to compile for. It found none, so its list of architectures was empty.
    fix:
      - Set `TORCH_CUDA_ARCH_LIST` to the GPUs that will run the code, such as `"8.0;9.0"` for the A100 and H100, or build on a GPU node.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/utils/cpp_extension.py", line 1984, in _get_cuda_arch_flags
            arch_list[-1] += '+PTX'
        IndexError: list index out of range
    near_misses:
      - 'IndexError: list index out of range'

  - id: nvrtc-builtins-missing
    cause: missing_dependency
    patterns:
      - 'nvrtc: error: failed to open (?P<file>libnvrtc-builtins\.so\.(?P<version>\d+\.\d+))'
    title: CUDA's run-time compiler is incomplete
    explanation: PyTorch compiles some kernels as it runs, and its compiler cannot find `{file}`.
    fix:
      - Put the folder that holds it on `LD_LIBRARY_PATH`; look under `site-packages/nvidia`. If it is not there, install NVRTC for CUDA {version}.
    retry: after_fix
    fix_by: user
    examples:
      - 'nvrtc: error: failed to open libnvrtc-builtins.so.12.4.'
    near_misses:
      - 'Loaded libnvrtc-builtins.so.12.4'

clues:
  - when: {log: '\.(?:cu|cuh|cpp|cc|c|h|hpp)(?::\d+:\d+|\(\d+\)): (?:fatal )?error: (?P<compiler_error>[^\n]{5,120})'}
