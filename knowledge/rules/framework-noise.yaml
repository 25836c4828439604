version: 1
rules:
  - id: cuda-debug-hints
    role: harmless
    patterns:
      - 'CUDA kernel errors might be asynchronously reported'
      - 'For debugging consider passing CUDA_LAUNCH_BLOCKING'
      - 'Compile with `TORCH_USE_CUDA_DSA` to enable'
    unless:
      - 'CUDA error|Error: '
    title: Debugging hints that follow every CUDA error
    examples:
      - 'CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.'
      - 'For debugging consider passing CUDA_LAUNCH_BLOCKING=1.'
      - 'Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.'
    near_misses:
      - 'RuntimeError: CUDA error: out of memory CUDA kernel errors might be asynchronously reported at some other API call'

  - id: nccl-optional-parts
    role: harmless
    patterns:
      - 'NCCL INFO (?:NET|TUNER|PROFILER|ENV)/Plugin'
      - 'NCCL INFO NET/IB : No device found'
      - 'Failed to open libibverbs\.so'
      - 'NCCL INFO comm .* - (?:Abort|Destroy) COMPLETE'
    title: NCCL looking for optional plugins and adapters
    examples:
      - 'gpu1:41:41 [0] NCCL INFO NET/Plugin : Plugin load (libnccl-net.so) returned 2 : libnccl-net.so: cannot open shared object file: No such file or directory'
      - 'gpu1:41:41 [0] NCCL INFO NET/IB : No device found.'
      - 'gpu1:41:41 [0] misc/ibvwrap.cc:63 NCCL WARN Failed to open libibverbs.so[.1]'
      - 'gpu1:41:41 [0] NCCL INFO comm 0x55 rank 0 nranks 8 - Abort COMPLETE'
    near_misses:
      - 'NCCL WARN Bootstrap : no socket interface found'

  - id: c10d-address-probing
    role: harmless
    patterns:
      - '\[c10d\] The (?:client|server) socket .* \(errno: 97'
      - '\[c10d\] The hostname of the client socket cannot be retrieved'
    title: PyTorch trying IPv6 before IPv4
    examples:
      - '[W socket.cpp:601] [c10d] The client socket cannot be initialized to connect to [localhost]:29500 (errno: 97 - Address family not supported by protocol).'
      - '[W socket.cpp:697] [c10d] The hostname of the client socket cannot be retrieved. err=-3'
    near_misses:
      - 'RuntimeError: Address already in use'

  - id: torch-routine-warnings
    role: harmless
    patterns:
      - 'Setting OMP_NUM_THREADS environment variable for each process'
      - 'destroy_process_group\(\) was not called before program exit'
      - 'process group has NOT been destroyed before we destruct ProcessGroupNCCL'
      - 'Failed to load image Python extension'
      - 'You are using `torch\.load` with `weights_only=False`'
      - 'resource_tracker: There appear to be \d+ leaked'
      - 'This DataLoader will create \d+ worker processes in total'
      - 'Plan failed with a cudnnException'
      - 'Could not initialize NNPACK'
      - 'Error in cpuinfo: '
    title: Routine PyTorch warnings
    examples:
      - 'Setting OMP_NUM_THREADS environment variable for each process to be 1 in default, to avoid your system being overloaded'
      - 'WARNING: destroy_process_group() was not called before program exit, which can leak resources.'
      - 'WARNING: process group has NOT been destroyed before we destruct ProcessGroupNCCL.'
      - 'UserWarning: Failed to load image Python extension: libjpeg.so.9: cannot open shared object file: No such file or directory'
      - 'FutureWarning: You are using `torch.load` with `weights_only=False` (the current default value)'
      - 'UserWarning: resource_tracker: There appear to be 6 leaked semaphore objects to clean up at shutdown'
      - 'UserWarning: This DataLoader will create 16 worker processes in total.'
      - 'UserWarning: Plan failed with a cudnnException: CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR: cudnnFinalize Descriptor Failed cudnn_status: CUDNN_STATUS_NOT_SUPPORTED'
      - '[W NNPACK.cpp:64] Could not initialize NNPACK! Reason: Unsupported hardware.'
      - 'Error in cpuinfo: failed to parse the list of present processors'
    near_misses:
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Killed.'

  - id: compiler-autotuning-noise
    role: harmless
    patterns:
      - 'for benchmark choice TritonTemplateCaller'
      - 'select_algorithm\.py:\d+\] .*(?:Runtime error during autotuning|No valid triton configs|Ignoring this choice)'
      - 'Delay kernel timed out: measured time has sub-optimal accuracy'
      - 'buffer_comparator\.cc:\d+\] Difference at'
      - 'Results do not match the reference\. This is likely a bug/unexpected loss of precision'
      - 'hlo_lexer\.cc:\d+\] Failed to parse int literal'
    title: A compiler passing over a kernel while it tunes
    examples:
      - 'E0301 10:00:00.100000 41 torch/_inductor/select_algorithm.py:1477] [0/0] Exception out of resource: shared memory, Required: 131072, Hardware limit: 101376. for benchmark choice TritonTemplateCaller(/tmp/a.py)'
      - 'E0301 10:00:00.100000 41 torch/_inductor/select_algorithm.py:1477] [0/0] No valid triton configs. OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376.'
      - 'E0301 10:00:00.100000 41 cuda_timer.cc:86] Delay kernel timed out: measured time has sub-optimal accuracy.'
      - 'E0301 10:00:00.100000 41 buffer_comparator.cc:157] Difference at 16: 0.1, expected 31.2'
      - 'E0301 10:00:00.100000 41 gemm_fusion_autotuner.cc:1137] Results do not match the reference. This is likely a bug/unexpected loss of precision.'
      - 'E0301 10:00:00.100000 41 hlo_lexer.cc:443] Failed to parse int literal: 894515288310727292233'
    near_misses:
      - 'triton.runtime.errors.OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376.'

  - id: loss-scale-adjusting
    role: harmless
    patterns:
      - 'OVERFLOW! Rank \d+ Skipping step'
      - 'Gradient overflow\.\s+Skipping step, loss scaler \d+ reducing loss scale to [1-9]\d*\.\d\b'
      - 'gradient overflow detected, ignoring gradient'
    unless:
      - 'loss scale: 1(?:\.0)?, reducing to 1\b'
    title: The fp16 loss scale finding its level
    examples:
      - '[deepspeed] OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768'
      - 'Gradient overflow.  Skipping step, loss scaler 0 reducing loss scale to 32768.0'
      - 'NOTE: gradient overflow detected, ignoring gradient, setting loss scale to: 64.0'
    near_misses:
      - 'Exception: Current loss scale already at minimum - cannot decrease scale anymore. Exiting run.'

  - id: deepspeed-optional-ops
    role: harmless
    patterns:
      - 'async_io requires the dev libaio'
      - 'cannot find -l(?:aio|cufile)\b'
      - 'libcufile\.so: undefined reference to'
      - 'df: \S*/\.triton/autotune''?: No such file'
      - 'Unable to find hostfile, will proceed with training'
    title: DeepSpeed checking for optional parts
    examples:
      - ' [WARNING]  async_io requires the dev libaio .so object and headers but these were not found.'
      - '/env/compiler_compat/ld: cannot find -laio: No such file or directory'
      - '/env/compiler_compat/ld: /usr/local/cuda/lib64/libcufile.so: undefined reference to `dlopen'''
      - 'df: /home/ana/.triton/autotune: No such file or directory'
      - '[WARNING] [runner.py:202:fetch_hostfile] Unable to find hostfile, will proceed with training with local resources only.'
    near_misses:
      - 'RuntimeError: Error building extension ''async_io'''

  - id: deepspeed-linker-probe
    role: harmless
    patterns: ['collect2: error: ld returned 1']
    when:
      nearby: '(?:cannot find -l(?:aio|cufile)\b|libcufile\.so: undefined reference to).*\n.*collect2: '
      not nearby: 'Error building extension|ninja: build stopped|make(?:\[\d+\])?: \*\*\*'
    title: DeepSpeed testing whether optional libraries link
    examples:
      - |
        /usr/bin/ld: cannot find -laio: No such file or directory
        collect2: error: ld returned 1 exit status
    near_misses:
      - |
        /usr/bin/ld: cannot find -lcurand: No such file or directory
        collect2: error: ld returned 1 exit status

  - id: tensorflow-startup-noise
    role: harmless
    patterns:
      - 'Unable to register cu(?:DNN|FFT|BLAS) factory'
      - 'TF-TRT Warning: Could not find TensorRT'
      - 'successful NUMA node read from SysFS had negative value'
      - 'computation placer already registered'
      - 'The caller indicates that this is not a failure'
      - 'Local rendezvous is aborting with status: OUT_OF_RANGE'
      - 'Unable to initialize backend ''(?:tpu|rocm|tpu_driver|plugin)'''
      - '''MessageFactory'' object has no attribute ''GetPrototype'''
    unless:
      - 'RuntimeError'
    title: Routine TensorFlow and JAX start-up messages
    examples:
      - 'E external/local_xla/xla/stream_executor/cuda/cuda_dnn.cc:9261] Unable to register cuDNN factory: Attempting to register factory for plugin cuDNN when one has already been registered'
      - 'W tensorflow/compiler/tf2tensorrt/utils/py_utils.cc:38] TF-TRT Warning: Could not find TensorRT'
      - 'I cuda_gpu_executor.cc:937] successful NUMA node read from SysFS had negative value (-1)'
      - 'W computation_placer.cc:177] computation placer already registered.'
      - 'W bfc_allocator.cc:245] Allocator (GPU_0_bfc) ran out of memory trying to allocate 2.1GiB. The caller indicates that this is not a failure'
      - 'W local_rendezvous.cc:404] Local rendezvous is aborting with status: OUT_OF_RANGE: End of sequence'
      - 'INFO:jax._src.xla_bridge:Unable to initialize backend ''tpu'': INTERNAL: Failed to open libtpu.so: libtpu.so: cannot open shared object file: No such file or directory'
      - 'AttributeError: ''MessageFactory'' object has no attribute ''GetPrototype'''
    near_misses:
      - 'RuntimeError: Unable to initialize backend ''tpu'': ABORTED: The TPU is already in use by process with pid 4121.'

  - id: huggingface-routine-warnings
    role: harmless
    patterns:
      - 'huggingface/tokenizers: The current process just got forked'
      - 'Token indices sequence length is longer than the specified maximum'
      - 'Some weights of .* were not (?:used|initialized)'
      - 'is below the recommended minimum of'
      - 'Could not cache non-existence of file\. Will ignore error'
    title: Routine Hugging Face warnings
    examples:
      - 'huggingface/tokenizers: The current process just got forked, after parallelism has already been used. Disabling parallelism to avoid deadlocks...'
      - 'Token indices sequence length is longer than the specified maximum sequence length for this model (600 > 512). Running this sequence through the model will result in indexing errors'
      - 'Some weights of the model checkpoint at bert-base-uncased were not used when initializing BertModel'
      - 'Detected kernel version 4.18.0, which is below the recommended minimum of 5.5.0; this can cause the process to hang.'
      - 'Could not cache non-existence of file. Will ignore error and continue. Error: [Errno 13] Permission denied: ''/cache/x'''
    near_misses:
      - 'RuntimeError: Error(s) in loading state_dict for BertModel:'

  - id: mpi-routine-warnings
    role: harmless
    patterns:
      - 'There was an error initializing an OpenFabrics device'
      - 'No OpenFabrics connection schemes reported that they were able to be'
      - 'libibverbs: Warning: couldn''t (?:load driver|open config directory)'
      - 'PMIX ERROR: \S+ in file \S*gds_ds'
    title: Open MPI passing over a transport
    examples:
      - 'WARNING: There was an error initializing an OpenFabrics device.'
      - 'No OpenFabrics connection schemes reported that they were able to be used on a specific port.'
      - 'libibverbs: Warning: couldn''t load driver ''libmlx4-rdmav34.so'': libmlx4-rdmav34.so: cannot open shared object file: No such file or directory'
      - '[n1:77] PMIX ERROR: ERROR in file gds_ds12_lock_pthread.c at line 168'
    near_misses:
      - 'MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD'

  - id: side-feature-noise
    role: harmless
    patterns:
      - 'VllmWorkerProcess pid \d+ died, exit code: -15'
      - 'wandb: ERROR Failed to (?:sample|serialize) metric'
      - 'Failed to detect the name of this notebook'
      - 'COMET ERROR: (?:Failed to log|Error logging|Error exporting)'
      - 'Could not estimate the number of tokens of the input'
      - 'slow_operation_alarm\.cc'
      - '\[nltk_data\] '
      - 'XDG_RUNTIME_DIR (?:not set|is invalid or not set) in the env'
      - 'ALSA lib \S+\.c:'
      - 'libEGL warning: '
      - 'mmco: unref short failure'
      - '\] error while decoding MB '
      - 'wandb: ERROR (?:Unable to save notebook session|The nbformat package)'
      - '\[src/libmpg123/'
      - 'Error fetching version info'
      - 'Unable to init server: Could not connect'
      - 'gdk_cursor_new_for_display: assertion'
      - 'Unable to read Intel RAPL files'
      - 'async_logging_queue: Run Id'
    title: A side feature failed, which the job does not need
    examples:
      - 'ERROR 03-01 12:00:00 [multiproc_worker_utils.py:120] Worker VllmWorkerProcess pid 3 died, exit code: -15'
      - 'wandb: ERROR Failed to sample metric: Not Supported'
      - 'wandb: ERROR Failed to detect the name of this notebook'
      - 'COMET ERROR: Failed to log git patch'
      - 'Could not estimate the number of tokens of the input'
      - 'E0301 12:00:00.100000 7 slow_operation_alarm.cc:65] Constant folding an instruction is taking > 1s'
      - '[nltk_data] Error loading punkt: <urlopen error [Errno -3] Temporary failure in name resolution>'
      - 'error: XDG_RUNTIME_DIR not set in the environment.'
      - 'ALSA lib confmisc.c:767:(parse_card) cannot find card ''0'''
      - 'libEGL warning: failed to open /dev/dri/renderD128: Permission denied'
      - '[h264 @ 0x55] mmco: unref short failure'
      - '[h264 @ 0x55] error while decoding MB 1 2'
      - 'wandb: ERROR Unable to save notebook session history.'
      - '[src/libmpg123/layer3.c:INT123_do_layer3():1801] error: dequantization failed!'
      - 'Error fetching version info <urlopen error [Errno 101] Network is unreachable>'
      - 'Unable to init server: Could not connect: Connection refused'
      - '(train.py:41): Gdk-CRITICAL **: 10:00:00.100: gdk_cursor_new_for_display: assertion ''GDK_IS_DISPLAY (display)'' failed'
      - '[codecarbon ERROR @ 10:00:00] Unable to read Intel RAPL files for CPU power: [Errno 13] Permission denied: ''/sys/class/powercap/intel-rapl'''
      - '2025/03/01 10:00:00 ERROR mlflow.utils.async_logging.async_logging_queue: Run Id 41ab: Failed to log run data: Exception: Changing param values is not allowed.'
    near_misses:
      - 'wandb: ERROR api_key not configured'

  - id: dataset-mirror-skipped
    role: harmless
    patterns:
      - 'Failed to download \(trying next\)'
      - 'HTTP Error (?:403|404|503): '
      - '<urlopen error '
    when:
      line: '^(?:HTTP Error|<urlopen error)|trying next'
      nearby: 'Failed to download \(trying next\):\n(?:HTTP Error|<urlopen error)'
    title: torchvision moving on to a dataset's next mirror
    examples:
      - |
        Failed to download (trying next):
        HTTP Error 403: Forbidden
      - |
        Failed to download (trying next):
        <urlopen error [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired>
    near_misses:
      - 'urllib.error.HTTPError: HTTP Error 403: Forbidden'

  - id: library-survived-exception
    role: harmless
    weight: decisive
    when:
      exception: '^(?:KeyError|AttributeError|ModuleNotFoundError|ImportError)$'
      traceback: '^\S*(?:multiprocessing/resource_tracker\.py in main|/site\.py in addpackage|xformers/__init__\.py in _is_triton_available):'
    title: A traceback that a library prints and then ignores
    examples:
      - |
        Traceback (most recent call last):
          File "/usr/lib/python3.11/multiprocessing/resource_tracker.py", line 41, in main
            cache[rtype].remove(name)
        KeyError: '/mp-k2x9'
      - |
        Traceback (most recent call last):
          File "/env/site-packages/xformers/__init__.py", line 41, in _is_triton_available
            import triton
        ModuleNotFoundError: No module named 'triton'
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 41, in <module>
            import triton
        ModuleNotFoundError: No module named 'triton'
