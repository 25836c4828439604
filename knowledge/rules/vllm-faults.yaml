# vLLM's errors whose message points away from the cause.
version: 1
rules:
  - id: vllm-custom-all-reduce-failed
    cause: config
    patterns:
      - 'custom_all_reduce\.cuh:\d+ ''(?:invalid|peer access|operation not)'
    title: vLLM's own all-reduce failed
    explanation: vLLM's custom all-reduce shares GPU buffers between its workers, and CUDA refused. It cannot share memory from PyTorch's expandable segments, and it needs working GPU-to-GPU transfers.
    fix:
      - Remove `expandable_segments:True` from `PYTORCH_CUDA_ALLOC_CONF`, if it is set.
      - Or pass `--disable-custom-all-reduce` (`disable_custom_all_reduce=True`), which uses NCCL instead.
    retry: after_fix
    fix_by: user
    examples:
      - 'Failed: Cuda error /src/csrc/custom_all_reduce.cuh:310 ''invalid argument'''
    near_misses:
      - 'Failed: Cuda error /src/csrc/custom_all_reduce.cuh:310 ''out of memory'''

  - id: vllm-node-addresses-clash
    cause: network
    when:
      message: 'Every node should have a unique IP address'
    title: vLLM and Ray disagree on the nodes' addresses
    explanation: vLLM counted a different number of addresses than Ray has nodes. One `VLLM_HOST_IP` was copied to all of them, or a node has several network interfaces.
    fix:
      - On each node, set `VLLM_HOST_IP` to that node's own address before `ray start`, and pass the same one as `--node-ip-address`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Every node should have a unique IP address. Got 2 nodes with node ids [1, 2] and 1 unique IP addresses'
    near_misses:
      - 'Every node has joined'

  - id: port-variable-set-by-service
    cause: config
    weight: decisive
    when:
      exception: 'ValueError'
      message: 'invalid literal for int\(\) with base 10: .tcp://|VLLM_PORT .* appears to be a URI'
    title: A Kubernetes Service overwrote a port variable
    explanation: Kubernetes gives every pod a variable `NAME_PORT=tcp://...` for each Service. A Service named `vllm` thus sets `VLLM_PORT`, and one named `master` sets `MASTER_PORT`, where a number is expected.
    fix:
      - 'Set `enableServiceLinks: false` in the pod''s spec, or rename the Service.'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: invalid literal for int() with base 10: ''tcp://10.0.0.7:8000'''
    near_misses:
      - 'ValueError: invalid literal for int() with base 10: ''tcp'''

  - id: vllm-gpus-hidden-by-ray
    cause: gpu_unavailable
    when:
      message: 'CUDA_VISIBLE_DEVICES is set to empty string'
    title: vLLM runs in a process that was given no GPU
    explanation: '`CUDA_VISIBLE_DEVICES` is empty. Ray sets it so in any task or actor that asks for no GPU.'
    fix:
      - Give the actor that creates the engine `num_gpus=1`. For tensor parallelism on Ray, delete the variable from `os.environ` inside the actor, before importing vLLM.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: CUDA_VISIBLE_DEVICES is set to empty string, which means GPU support is disabled.'
    near_misses:
      - 'CUDA_VISIBLE_DEVICES is set to 0'

  - id: vllm-second-engine
    cause: user_code
    when:
      message: 'model parallel group (?:is )?already initialized|Sleep mode can only be used for one instance per process'
      traceback: 'vllm/'
    title: A second vLLM engine was started in one process
    explanation: vLLM keeps its process groups and memory pool for the life of the process, so a second engine[[ at {place}]] clashes with the first.
    fix:
      - Create the engine once and reuse it, or run each engine in a process of its own. In a notebook, restart the kernel.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/vllm/distributed/parallel_state.py", line 84, in initialize_model_parallel
        AssertionError: tensor model parallel group is already initialized
    near_misses:
      - 'AssertionError: data parallel group is already initialized'

  - id: vllm-output-not-json
    cause: user_code
    when:
      exception: 'TypeError'
      message: 'Object of type (?P<kind>(?:Request|Completion)Output|Logprob) is not JSON serializable'
    title: vLLM's result objects were written as JSON
    explanation: The code[[ at {place}]] writes a `{kind}`, which is vLLM's record of a result and not a plain value. Generation itself had worked.
    fix:
      - when: {kind: 'Request'}
        step: Store `output.outputs[0].text` for each result, and `output.prompt` if you need it.
      - when: {kind: 'Completion'}
        step: Store its `.text`.
      - when: {kind: 'Logprob'}
        step: Store its `.logprob` and `.decoded_token`.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: Object of type RequestOutput is not JSON serializable'
    near_misses:
      - 'TypeError: Object of type Tensor is not JSON serializable'

  - id: extension-frees-none
    cause: version_mismatch
    weight: decisive
    patterns:
      - 'Fatal Python error: (?:none_dealloc: )?deallocating None'
    title: A compiled extension miscounted references to None
    explanation: An extension drops a reference to `None` on each call, so Python aborts after many steps. vLLM's sleep mode is known to do this in long RL runs. Memory is not short.
    fix:
      - Use Python 3.12 or later, where `None` cannot be freed.
      - when: {log: '(?i)vllm'}
        step: Or upgrade vLLM, or turn off its sleep mode (`free_cache_engine=False` in verl).
      - Until then, resume from the last checkpoint each time.
    retry: after_fix
    fix_by: user
    examples:
      - 'Fatal Python error: none_dealloc: deallocating None: bug likely caused by a refcount error in a C extension'
    near_misses:
      - 'deallocating buffers'
