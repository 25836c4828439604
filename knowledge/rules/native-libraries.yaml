# Shared libraries and compiled extensions that are missing or do not fit.
version: 1
rules:
  - id: extension-abi
    cause: version_mismatch
    patterns:
      - '(?:ImportError|OSError|RuntimeError|NotFoundError): .*undefined symbol: '
      - 'operator torchvision::nms does not exist'
      - 'Couldn''t load custom C\+\+ ops'
      - 'partially initialized module ''torchvision'' has no attribute ''extension'''
    unless:
      - 'Warning'
    details:
      - '(?P<binary>[\w+-]+)(?:\.[\w-]+)*\.so[\d.]*: undefined symbol: (?P<symbol>\w+)'
    title: A compiled package does not match its libraries
    explanation: The binary {binary|in the traceback} needs a symbol[[, `{symbol}`,]] that the loaded libraries lack. It was built against other versions of them.
    fix:
      - Reinstall {extension_package|its package} in this environment. From source, use `pip install --force-reinstall --no-deps --no-build-isolation --no-cache-dir`.
      - Run `ldd` on the file, and remove any module or `LD_LIBRARY_PATH` entry that puts another copy of a library first.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'torchvision::nms|custom C\+\+ ops|module ''torchvision'''}
        title: torchvision does not match PyTorch
        explanation: torchvision's compiled operators did not load. Each torchvision works with one PyTorch release and one kind of build, CPU or CUDA.
        fix:
          - 'Reinstall both in one command, from the same index: `pip install --force-reinstall torch torchvision`. To keep your torch 2.N, choose torchvision 0.(N+15), as in 2.6 with 0.21.'
        example: 'RuntimeError: operator torchvision::nms does not exist'
      - when: {symbol: '^_ZN?K?(?:3c10|2at|5torch|6caffe2)|^_ZT[IVS]N(?:3c10|2at|5torch)|^THP'}
        title: An extension was built for another PyTorch
        explanation: '`{binary|The extension}` needs a symbol from PyTorch''s C++ library that the installed torch[[ {torch_version}]] lacks. It was compiled for another release, as happens when torch is upgraded afterwards.'
        fix:
          - when: {line: 'torch_extensions'}
            step: Delete its folder under `~/.cache/torch_extensions` (or `TORCH_EXTENSIONS_DIR`), so that the next run rebuilds it.
          - when: {extension_package: '^(?:torchvision|torchaudio|torchtext|vllm|xformers)$'}
            step: Install the {extension_package} release that was made for your torch, or reinstall the two in one pip command so that they match.
          - when: {not extension_package: '^(?:torchvision|torchaudio|torchtext|vllm|xformers)$', not line: 'torch_extensions'}
            step: 'Rebuild it for this torch: `pip install --force-reinstall --no-deps --no-build-isolation --no-cache-dir {extension_package|PACKAGE}`.'
          - when: {extension_package: 'flash-attn'}
            step: If that fetches the same wheel, set `FLASH_ATTENTION_FORCE_BUILD=TRUE`, or pick the wheel that matches your torch, CUDA and `torch._C._GLIBCXX_USE_CXX11_ABI`.
        example: 'ImportError: /env/lib/python3.11/site-packages/flash_attn_2_cuda.cpython-311-x86_64-linux-gnu.so: undefined symbol: _ZN2at4_ops5zeros4callEv'
      - when: {symbol: '^_Z(?:T[IVST])?N?K?S[ts]|^__cxa_'}
        title: The C++ runtime is older than the compiler
        explanation: '`{binary|The extension}` was compiled with a newer GCC than the libstdc++ that the job loads, which is often conda''s or the system''s.'
        fix:
          - Load the same compiler module in the job as for the build, or update the runtime with `conda install -c conda-forge libstdcxx-ng`.
          - when: {line: 'torch_extensions'}
            step: Then delete its folder under `~/.cache/torch_extensions` (or `TORCH_EXTENSIONS_DIR`), so that it is rebuilt.
          - when: {not line: 'torch_extensions'}
            step: Or rebuild {extension_package|its package} with the system's own `g++`.
        example: 'ImportError: /home/ana/.cache/torch_extensions/py311_cu121/cpu_adam/cpu_adam.so: undefined symbol: _ZSt28__throw_bad_array_new_lengthv'
      - when: {symbol: '^iJIT_'}
        title: MKL is too new for this PyTorch
        explanation: conda's PyTorch needs `{symbol}`, which MKL 2024.1 dropped.
        fix:
          - Run `conda install "mkl<2024.1"`, or install PyTorch with pip.
        example: 'ImportError: /env/lib/libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent'
      - when: {symbol: '(?i)nvJitLink|^_*(?:cu(?:da|blas|dnn|sparse|solver|pti|fft)|nvrtc)|cudnn'}
        title: CUDA libraries of different versions are mixed
        explanation: '`{binary|A library}` needs `{symbol}`. An older CUDA library, usually the system''s, was loaded in place of the one that pip installed.'
        fix:
          - Unload the CUDA module, or take its `lib64` out of `LD_LIBRARY_PATH` in the job. PyTorch's wheels bring their own CUDA libraries.
          - If you need that toolkit for compiling, load the version that `torch.version.cuda` shows.
        example: 'ImportError: /env/lib/libcusparse.so.12: undefined symbol: __nvJitLinkComplete_12_4, version libnvJitLink.so.12'
      - when: {symbol: '^_?Py'}
        title: An extension was built for another Python
        explanation: '`{binary|The extension}` needs `{symbol}`, which this Python does not have.'
        fix:
          - Reinstall {extension_package|its package} with this Python, and remove other Pythons' folders from `PYTHONPATH`.
        example: 'ImportError: /opt/tools/fastio.so: undefined symbol: _PyGen_Send'
    examples:
      - 'ImportError: /env/flash_attn_2_cuda.cpython-310-x86_64-linux-gnu.so: undefined symbol: _ZN3c104cuda9SetDeviceEi'
      - 'RuntimeError: operator torchvision::nms does not exist'
      - 'RuntimeError: Couldn''t load custom C++ ops. This can happen if your PyTorch and torchvision versions are incompatible'
      - 'AttributeError: partially initialized module ''torchvision'' has no attribute ''extension'''
    near_misses:
      - 'UserWarning: Failed to load image Python extension: image.so: undefined symbol: _ZN3c10'

  - id: shared-library-missing
    cause: missing_dependency
    patterns: ['cannot open shared object file']
    unless: ['dlerror|Could not load dynamic library|LD_PRELOAD|NCCL INFO|\(ignored\)', 'libcuda\.so|libnvidia-ml\.so', '(?i)warn']
    details:
      - '(?P<shared_library>[\w.+-]+\.so[\d.]*): cannot open'
    title: A shared library is missing
    explanation: The loader cannot find {shared_library|a library that the program needs}[[, which `{library}` needs]].
    fix:
      - Load the module or activate the environment that provides it, in the job script itself.
      - If it is installed, add its folder to `LD_LIBRARY_PATH`. Otherwise install that exact version.
    retry: after_fix
    fix_by: user
    situations:
      - when: {shared_library: '^lib(?:GL|gthread-2|glib-2|SM|Xrender|Xext|xcb)\.'}
        explanation: '`{shared_library}` is a desktop library that servers and slim images lack. It is usually OpenCV that asks for it.'
        fix:
          - 'Replace OpenCV with its headless build: `pip uninstall opencv-python`, then `pip install --force-reinstall opencv-python-headless`.'
          - Or install it in the image. On Debian and Ubuntu, `libgl1` and `libglib2.0-0` are the usual packages.
        example: 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
      - when: {shared_library: '^lib(?:cudnn|nccl|cusparseLt|cupti|nvshmem|nvJitLink)'}
        explanation: The loader cannot find `{shared_library}`. With pip, it comes in one of the `nvidia-*` packages that are installed beside the framework.
        fix:
          - Reinstall the framework with its dependencies, as in `pip install --force-reinstall torch`, without `--no-deps`.
          - If the file is under `site-packages/nvidia` or in a module, add its folder to `LD_LIBRARY_PATH`. The number after `.so` must match.
        example: 'ImportError: libcudnn.so.9: cannot open shared object file: No such file or directory'
      - when: {shared_library: '^lib(?:cudart|cublas|cublasLt|cusparse|curand|cufft|cusolver|nvrtc)\.so'}
        explanation: '{library|A package} was built for the CUDA release that has `{shared_library}`, and the job has another CUDA or none.'
        fix:
          - Install the build of {library|that package} for your CUDA version, which `torch.version.cuda` shows for PyTorch.
          - Or load the CUDA module that has `{shared_library}` in the job script, so that its `lib64` is in `LD_LIBRARY_PATH`.
        example: 'ImportError: libcudart.so.11.0: cannot open shared object file: No such file or directory'
      - when: {shared_library: '^lib(?:torch|c10)'}
        explanation: An extension needs PyTorch's `{shared_library}`. It was loaded before torch, or built for another PyTorch than the installed one.
        fix:
          - Put `import torch` before the extension's import. If it is there already, rebuild the extension for this PyTorch, which must be a CUDA build for CUDA code.
        example: 'ImportError: libtorch_cuda_cu.so: cannot open shared object file: No such file or directory'
      - when: {shared_library: '^libpython'}
        explanation: The program needs `{shared_library}`, from the Python that its environment was made with.
        fix:
          - Load that Python's module in the job script before you activate the environment. With conda, add `$CONDA_PREFIX/lib` to `LD_LIBRARY_PATH`.
        example: 'python: error while loading shared libraries: libpython3.10.so.1.0: cannot open shared object file: No such file or directory'
      - when: {shared_library: '^libmpi'}
        explanation: The program was built with an MPI that has `{shared_library}`, and the job has not loaded that one.
        fix:
          - Load the same MPI module in the job script as for the build, or rebuild with the one that is loaded.
        example: 'ImportError: libmpi.so.40: cannot open shared object file: No such file or directory'
    examples: ['./solver: error while loading shared libraries: libhdf5.so.103: cannot open shared object file: No such file or directory']
    near_misses: ["ERROR: ld.so: object 'libx.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored."]

  - id: glibc-too-old
    cause: version_mismatch
    weight: decisive
    patterns: ['version .(?P<symbol>(GLIBC|GLIBCXX|CXXABI|GOMP|GCC|OPENSSL)_[\w.]+). not found', 'FATAL: kernel too old']
    unless: ['(?i)warn']
    details:
      - 'required by (?P<binary>[^\s)]+)'
    title: A system library is too old for this program
    explanation: '{binary|The program} was built on a newer system[[ and needs {symbol}, which the loaded library lacks]].'
    fix:
      - Load the module that it was built with, or rebuild it on this system.
    retry: after_fix
    fix_by: user
    situations:
      - when: {symbol: '^GLIBC_'}
        explanation: '{binary|The program} needs {symbol}, and this node''s C library is older.'
        fix:
          - Run the job in a container with a newer OS, or build {extension_package|the program} from source on this system. Never replace the system's glibc.
          - when: {line: '-packages/'}
            step: Or install an older version of {extension_package|the package}, whose wheel was made for older systems. `ldd --version` shows this node's glibc.
        example: 'ImportError: /lib64/libc.so.6: version `GLIBC_2.34'' not found (required by /env/lib/python3.11/site-packages/fastio/_C.so)'
      - when: {symbol: '^(?:GLIBCXX|CXXABI|GCC|GOMP)_', line: '(?P<runtime>[^\s:]+): version'}
        explanation: '{binary|The program} needs {symbol}, and the `{runtime}` that was loaded is from an older GCC.'
        fix:
          - when: {runtime: '^/(?:usr/)?lib'}
            step: 'Load a newer GCC module in the job script. With conda, put the environment''s copy first: `export LD_LIBRARY_PATH=$CONDA_PREFIX/lib:$LD_LIBRARY_PATH`.'
          - when: {not runtime: '^/(?:usr/)?lib'}
            step: Update that copy, with `conda install -c conda-forge libstdcxx-ng libgcc-ng` if it is conda's, or load the GCC module that built the program.
        example: 'ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29'' not found (required by /env/lib/libarrow.so)'
    examples: ["./train: /lib64/libc.so.6: version `GLIBC_2.32' not found (required by ./train)", 'FATAL: kernel too old']
    near_misses: ['GLIBCXX_3.4.29']

  - id: symbol-lookup
    cause: version_mismatch
    patterns: ['symbol lookup error: ', 'relocation error: ', 'wrong ELF class: ELFCLASS']
    unless: ['LD_PRELOAD']
    details:
      - '(?:lookup|relocation) error: (?P<binary>[^\s:]+)'
      - 'undefined symbol: (?P<symbol>\w+)'
    title: The wrong version of a library was loaded
    explanation: '{binary|The program} was built against a different version of a shared library from the one found at run time[[, which lacks `{symbol}`]].'
    fix: ['See which copy it picks with `ldd`. Use the modules that it was built with, and clear stray entries from `LD_LIBRARY_PATH`.']
    retry: after_fix
    fix_by: user
    examples:
      - 'git: symbol lookup error: /lib64/libk5crypto.so.3: undefined symbol: EVP_KDF_ctrl'
      - 'solver: relocation error: /lib64/libnss_files.so.2: symbol __libc_readline_unlocked not defined'
      - 'error while loading shared libraries: libz.so.1: wrong ELF class: ELFCLASS32'
    near_misses: ['bash: libtinfo.so.6: no version information available (required by bash)']

  - id: library-load-conflict
    cause: version_mismatch
    weight: decisive
    patterns: ['cannot allocate memory in static TLS block', 'OMP: Error #15: Initializing', 'MKL_THREADING_LAYER=INTEL is incompatible with']
    details:
      - 'Initializing (?P<second>\S+), but found (?P<first>\S+) already'
    title: Two native libraries conflict
    explanation: The process loaded runtime libraries, usually OpenMP ones, that cannot work together in this order.[[ It loaded `{second}` after `{first}`.]]
    fix:
      - when: {line: '(?P<preload>[^\s:]+): cannot allocate memory in static TLS'}
        step: Load the library first, with `export LD_PRELOAD={preload}` in the job script.
      - when: {line: 'MKL_THREADING'}
        step: Set `MKL_THREADING_LAYER=GNU` in the job script, or import numpy before torch.
      - Install NumPy and the framework from one source, all pip or all conda, so that they share one OpenMP library.
    retry: after_fix
    fix_by: user
    examples:
      - 'ImportError: libgomp.so.1: cannot allocate memory in static TLS block'
      - 'OMP: Error #15: Initializing libiomp5.so, but found libomp.so already initialized.'
      - 'Error: mkl-service + Intel(R) MKL: MKL_THREADING_LAYER=INTEL is incompatible with libgomp.so.1 library.'
    near_misses: ['MKL_THREADING_LAYER=GNU']

  - id: shared-library-damaged
    cause: missing_dependency
    when: {exception: '^(?:ImportError|OSError)$', message: '(?P<binary>[^\s:]+\.so[\d.]*): (?:file too short|invalid ELF header|cannot read file data)'}
    title: A compiled library is damaged
    explanation: '`{binary}` is not a complete library for this system. It was cut short, is still being written, or comes from another OS.'
    fix:
      - when: {binary: 'torch_extensions|\.triton|torchinductor'}
        step: Ranks probably compiled into one cache at once. Delete that file's folder, and build it once with a single process.
      - when: {not binary: 'torch_extensions|\.triton|torchinductor'}
        step: Reinstall {extension_package|its package} on this system with `--force-reinstall --no-cache-dir`, after checking that your disk quota has room.
    retry: after_fix
    fix_by: user
    examples:
      - 'ImportError: /env/lib/python3.11/site-packages/fastio/_C.so: file too short'
    near_misses:
      - 'ImportError: /env/lib/python3.11/site-packages/fastio/_C.so: undefined symbol: fastio_open'

clues:
  # The package that an extension belongs to, by its name for pip.
  - when: {line: 'flash_attn\w*[./]'}
    set: {extension_package: 'flash-attn'}
  - when: {line: 'selective_scan_cuda'}
    set: {extension_package: 'mamba-ssm'}
  - when: {line: 'causal_conv1d_cuda'}
    set: {extension_package: 'causal-conv1d'}
  - when: {line: 'transformer_engine'}
    set: {extension_package: 'transformer_engine_torch'}
  - when: {line: 'amp_C|fused_layer_norm_cuda'}
    set: {extension_package: './apex'}
  - when: {line: '.*-packages/(?P<extension_package>\w+)/'}
