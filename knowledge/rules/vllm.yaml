# Starting vLLM and SGLang: memory, GPUs and settings.
version: 1
rules:
  - id: vllm-kv-cache
    cause: gpu_oom
    patterns:
      - 'is larger than the maximum number of tokens that can be stored in KV cache'
      - 'is larger than the available KV cache memory'
      - 'No available memory for the cache blocks'
      - 'Not enough memory\. Please try to increase --mem-fraction-static'
    details:
      - 'max seq len \((?P<length>\d+)\)'
      - '(?:stored in KV cache \(|estimated maximum model length is )(?P<fits>\d+)'
      - '(?P<needed>[\d.]+ GiB) KV cache is needed.*cache memory \((?P<left>[\d.]+ GiB)'
    title: The KV cache does not fit on the GPU
    explanation: After loading the weights, too little GPU memory is left for the key-value cache of one full-length sequence[[ ({length} tokens)]].[[ It needs {needed}, and {left} is left.]][[ There is room for {fits} tokens.]]
    fix:
      - Set {vllm_length_setting|`max_model_len`} to {fits|the length that you need}[[ or less, in place of {length}]].
      - {when: {not vllm_share: '>= 0.9'}, step: 'Or raise {vllm_memory_setting|`gpu_memory_utilization`}[[ from {vllm_share}]], if nothing else needs that GPU''s memory.'}
      - If you need the full length, spread the model over more GPUs with {vllm_parallel_setting|`tensor_parallel_size`}.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'mem-fraction-static'}
        explanation: The weights alone fill the share of GPU memory that SGLang may use, which leaves nothing for the key-value cache.
        fix: ['Raise `--mem-fraction-static`, or spread the model over more GPUs with `--tp`.']
        example: 'RuntimeError: Not enough memory. Please try to increase --mem-fraction-static.'
      - when: {line: 'No available memory'}
        explanation: The weights[[ ({vllm_weights})]] and working memory fill the share of the GPU that vLLM may use[[ ({vllm_share})]], which leaves nothing for the key-value cache.
        fix:
          - {when: {not vllm_share: '>= 0.9'}, step: 'Raise {vllm_memory_setting|`gpu_memory_utilization`}, and check that no other process holds memory on that GPU.'}
          - Spread the model over more GPUs with {vllm_parallel_setting|`tensor_parallel_size`}, or use a quantized one.
          - If it nearly fits, lower `max_num_seqs` and `max_model_len`, which set the working memory.
        example: 'ValueError: No available memory for the cache blocks.'
    examples:
      - 'ValueError: The model''s max seq len (131072) is larger than the maximum number of tokens that can be stored in KV cache (41200).'
      - 'ValueError: To serve at least one request with the models''s max seq len (131072), 16.00 GiB KV cache is needed, which is larger than the available KV cache memory (4.1 GiB).'
      - 'ValueError: No available memory for the cache blocks.'
      - 'RuntimeError: Not enough memory. Please try to increase --mem-fraction-static.'
    near_misses:
      - 'GPU KV cache size: 412,000 tokens'

  - id: vllm-gpu-occupied
    cause: gpu_oom
    patterns:
      - 'on startup is less than desired GPU memory utilization'
      - 'Error in memory profiling'
      - 'The memory capacity is unbalanced'
    details:
      - 'Free memory on device (?:\S+ )?\((?P<free>[\d.]+)/(?P<capacity>[\d.]+) GiB\).*utilization \((?P<share>[\d.]+), (?P<wanted>[\d.]+) GiB'
    title: Too little GPU memory was free when vLLM started
    explanation: Something else is using the GPU, such as a trainer or an earlier engine.[[ Only {free} of its {capacity} GiB were free, and vLLM wants {wanted} GiB, a share of {share}.]]
    fix:
      - {when: {free: '> 75% of capacity'}, step: 'Lower {vllm_memory_setting|`gpu_memory_utilization`} to 0.7, which fits in what is free.'}
      - Find the other process with `nvidia-smi`. Stop it if it is yours, such as a leftover `VLLM::EngineCore`, or choose a free GPU with `CUDA_VISIBLE_DEVICES`.
      - {when: {free: '<= 75% of capacity', share_that_fits: '.'}, step: 'If the GPU must be shared, lower {vllm_memory_setting|`gpu_memory_utilization`} to {share_that_fits}. It is a share of the whole GPU, not of what is free.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Error in memory profiling'}
        title: GPU memory changed while vLLM was measuring it
        explanation: Another process on the same GPU released memory while vLLM was measuring its own use. The GPU was not full.
        fix: ['Start engines one after another, once earlier processes have exited, or give each its own GPU with `CUDA_VISIBLE_DEVICES`.']
        retry: helps
        example: 'AssertionError: Error in memory profiling. Initial free memory 41 GiB, current free memory 45 GiB.'
      - when: {line: unbalanced}
        title: SGLang's GPUs have unequal free memory
        explanation: One of the engine's GPUs has much less free memory than the others, so another process is using it.
        fix: ['Find that process with `nvidia-smi`, and stop it if it is yours, or choose free GPUs with `CUDA_VISIBLE_DEVICES`.']
        example: 'ValueError: The memory capacity is unbalanced. Some GPUs may be occupied by other processes.'
    examples:
      - 'ValueError: Free memory on device (10.2/79.1 GiB) on startup is less than desired GPU memory utilization (0.9, 71.2 GiB).'
      - 'AssertionError: Error in memory profiling. Initial free memory 41, current free memory 45.'
      - 'RuntimeError: The memory capacity is unbalanced. Some GPUs may be occupied by other processes.'
    near_misses:
      - 'gpu_memory_utilization=0.9'

  - id: vllm-too-few-gpus
    cause: config
    patterns:
      - 'The number of required GPUs exceeds the total number of available GPUs'
      - '(?i)World size \(\d+\) is larger than the number of available GPUs'
      - 'please set tensor_parallel_size (?:\(\d+\) )?to less than max local gpu count'
    near:
      - 'Error'
    details:
      - '(?:[Ww]orld size \(|tensor_parallel_size \(|Required number of devices: )(?P<wanted>\d+)'
      - '(?:available GPUs \(|gpu count \(|Total number of devices: )(?P<visible>\d+)'
    title: vLLM needs more GPUs than the job has
    explanation: Tensor parallel size times pipeline parallel size[[ ({wanted})]] is more than the GPUs that are visible[[ ({visible})]].
    fix:
      - Lower `tensor_parallel_size`[[ to {visible}]], or request {wanted|that many} GPUs and check that `CUDA_VISIBLE_DEVICES` lists them all.
      - To span nodes, start a Ray cluster on them first, and pass `--distributed-executor-backend ray`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: The number of required GPUs exceeds the total number of available GPUs in the placement group.'
      - 'ValueError: World size (4) is larger than the number of available GPUs (2) in this node.'
      - 'AssertionError: please set tensor_parallel_size to less than max local gpu count'
    near_misses:
      - 'tensor_parallel_size=4'

  - id: vllm-no-device
    cause: gpu_unavailable
    patterns:
      - 'Failed to infer device type'
    title: vLLM found no accelerator
    explanation: vLLM could not detect a GPU of the kind that it was built for.
    fix:
      - Run it on a GPU node, not a login node. Check that the job asks for a GPU and that `nvidia-smi` works inside it.
      - If `nvidia-smi` works, set `VLLM_LOGGING_LEVEL=DEBUG`, which prints why each platform was rejected.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Failed to infer device type, please set the environment variable `VLLM_LOGGING_LEVEL=DEBUG`'
    near_misses:
      - 'Automatically detected platform cuda.'

  - id: vllm-heads-indivisible
    refines: parallel-sizes-indivisible
    cause: config
    when: {message: 'Total number of attention heads \((?P<heads>\d+)\) must be divisible by tensor parallel size \((?P<size>\d+)\)'}
    title: The attention heads cannot be split over these GPUs
    explanation: The model has {heads} attention heads, which do not divide by the tensor parallel size, {size}.
    fix:
      - Set {vllm_parallel_setting|`tensor_parallel_size`} to a divisor of {heads}[[, such as {divisors}]].
      - To use the remaining GPUs, add `pipeline_parallel_size` or `data_parallel_size`.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Total number of attention heads (28) must be divisible by tensor parallel size (8).']
    near_misses: ['Total number of attention heads: 28']

  - id: vllm-model-lacks-feature
    cause: version_mismatch
    when:
      exception: '^(?:Value|NotImplemented|Assertion)Error$'
      message: 'does not support (?:tensor parallel|pipeline parallel|LoRA) yet|run tensor parallelization but the model does not|^Pipeline parallelism is (?:not supported for this model|only supported for the following)|Transformers implementation (?:of \S+ )?is not compatible with vLLM'
      not traceback: '/peft/|/transformers/\S+ in [^\n]*$'
    title: This vLLM cannot run the model in this way
    explanation: 'The job stopped on `{error}`.[[ The installed vLLM[[ {vllm_version}]] has no code of its own for `{generic_architecture}`, so it tried the more limited code in Transformers.]]'
    fix:
      - Upgrade vLLM and Transformers to releases that list {generic_architecture|the model} among their supported models.
      - {when: {message: 'tensor parallel'}, step: 'Or set {vllm_parallel_setting|`tensor_parallel_size`} to 1, if the model fits on one GPU.'}
      - {when: {message: '(?i)pipeline parallel'}, step: 'Or set `pipeline_parallel_size` to 1, and split the model with {vllm_parallel_setting|`tensor_parallel_size`}.'}
      - {when: {message: 'LoRA'}, step: 'Or merge the adapter into the model with PEFT''s `merge_and_unload`, and serve that without `enable_lora`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: <class ''loom.LoomModel''> does not support tensor parallel yet!'
      - 'NotImplementedError: Pipeline parallelism is not supported for this model.'
      - 'ValueError: LoomForCausalLM does not support LoRA yet.'
      - 'ValueError: LoomForCausalLM has no vLLM implementation and the Transformers implementation is not compatible with vLLM.'
    near_misses: ['LoomForCausalLM has no vLLM implementation, falling back to Transformers implementation.']

  - id: vllm-quantized-shards-misaligned
    cause: config
    when: {exception: ValueError, message: 'size is not aligned with the quantized weight shape|is not divisible by (?:weight quantization block|min_thread_[kn])'}
    title: The quantized weights cannot be split over these GPUs
    explanation: Tensor parallelism cuts a layer into pieces that are not a multiple of the quantization's group size.
    fix:
      - Lower `tensor_parallel_size`, and use `pipeline_parallel_size` for the other GPUs.
      - For a mixture-of-experts model, add `--enable-expert-parallel`, which keeps each expert whole.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: The input size is not aligned with the quantized weight shape. This can be caused by too large tensor parallel size.']
    near_misses: ['ValueError: The input size is not aligned']

  - id: vllm-quantization-conflict
    cause: config
    when: {message: 'Quantization method specified in the model config \((?P<saved>[\w-]+)\) does not match|Cannot find the config file for (?P<asked>awq|gptq)\b'}
    title: The quantization setting does not match the model
    explanation: The `quantization` argument[[ (`{asked}`)]] is not how this checkpoint was saved[[ (`{saved}`)]]. It describes existing weights, and does not convert them.
    fix: ['Remove `quantization`, since vLLM reads it from the model''s config, or load a checkpoint that was quantized that way.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Cannot find the config file for awq']
    near_misses: ['Cannot find the config file for logging']

  - id: vllm-dtype-unsupported
    cause: config
    when: {message: '(?P<dtype>torch\.\w+) is not supported for quantization method (?P<method>\w+)|model type .(?P<kind>\w+). does not support float16'}
    title: The model cannot run in this data type
    explanation: vLLM refuses {dtype|float16} for [[{method} weights]][[{kind} models]].
    fix:
      - {when: {method: .}, step: 'Pass `--dtype float16`.'}
      - {when: {kind: .}, step: 'Pass `--dtype bfloat16`. On a GPU older than the A100, use `float32`.'}
    retry: after_fix
    fix_by: user
    examples: ['ValueError: torch.bfloat16 is not supported for quantization method awq. Supported dtypes: [torch.float16]']
    near_misses: ['Casting torch.bfloat16 to torch.float16.']

  - id: vllm-expandable-segments
    cause: config
    when: {exception: 'AssertionError|RuntimeError', message: 'Expandable segments are not compatible with memory pool|TorchMemorySaver is disabled .*expandable_segments'}
    title: Sleep mode cannot be used with expandable segments
    explanation: The inference engine's sleep mode, which frees the GPU for training, does not work with `expandable_segments:True`.
    fix: ['Remove `expandable_segments:True` from `PYTORCH_CUDA_ALLOC_CONF`, in the job script and in any Ray `runtime_env`.']
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: Expandable segments are not compatible with memory pool.']
    near_misses: ['PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True']

  - id: vllm-warm-up-oom
    refines: cuda-oom
    cause: gpu_oom
    weight: decisive
    when: {exception: RuntimeError, message: 'out of memory occurred when warming up \w+ with (?P<requests>\d+) dummy requests'}
    title: vLLM ran out of GPU memory while warming up
    explanation: The weights loaded, but sampling for {requests} sequences at once did not fit in the memory that was left.
    fix: ['Lower `max_num_seqs` from {requests}, or lower {vllm_memory_setting|`gpu_memory_utilization`}, which leaves more memory outside the cache.']
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: CUDA out of memory occurred when warming up sampler with 1024 dummy requests. Please try lowering `max_num_seqs`']
    near_misses: ['Warming up sampler with 1024 dummy requests']

  - id: vllm-batched-tokens-too-few
    cause: config
    when: {message: 'max_num_batched_tokens (?:\((?P<tokens>\d+)\) )?is smaller than max_model_len(?: \((?P<length>\d+)\))?'}
    title: max_num_batched_tokens is below the longest sequence
    explanation: '`max_num_batched_tokens`[[ ({tokens})]] is smaller than the longest sequence that the engine must accept[[ ({length})]].'
    fix:
      - {when: {framework: verl}, step: 'Set `actor_rollout_ref.rollout.max_num_batched_tokens` to at least `data.max_prompt_length` plus `data.max_response_length`.'}
      - {when: {not framework: 'verl'}, step: 'Raise it to {length|`max_model_len`}, or lower `max_model_len`.'}
    retry: after_fix
    fix_by: user
    examples: ['ValueError: max_num_batched_tokens (2048) is smaller than max_model_len (32768).']
    near_misses: ['Chunked prefill is enabled with max_num_batched_tokens=2048.']

  - id: vllm-lora-rank
    cause: config
    when: {message: 'LoRA rank (?P<rank>\d+) is greater than max_lora_rank (?P<most>\d+)'}
    title: The adapter's rank is above vLLM's limit
    explanation: The adapter has rank {rank}, and the engine was started with `max_lora_rank` {most}.
    fix: ['Start it with `--max-lora-rank {rank}`, or `max_lora_rank={rank}` in Python.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: LoRA rank 64 is greater than max_lora_rank 16.']
    near_misses: ['max_lora_rank=16']

  - id: vllm-weights-do-not-fit-model
    refines: checkpoint-model-mismatch
    cause: checkpoint
    when:
      exception: 'ValueError|KeyError'
      message: 'There is no module or parameter named ''(?P<name>[\w.]+)|Following weights were not initialized from checkpoint: \{''(?P<missing>[\w.]+)'
    title: The checkpoint's weights do not match vLLM's model
    explanation: The checkpoint [[has a weight `{name}` that vLLM's model lacks]][[lacks weights that vLLM's model needs, such as `{missing}`]].
    fix:
      - {when: {name: 'base_model|base_layer|lora_'}, step: 'It was saved with its PEFT wrapper. Call `merge_and_unload()` and save the result, or serve the base model with `--enable-lora`.'}
      - {when: {not name: 'base_model|base_layer|lora_'}, step: 'Save the whole, unwrapped model with `save_pretrained`, and check that `architectures` in `config.json` names its class.'}
      - {when: {not name: 'base_model|base_layer|lora_'}, step: 'If a newer Transformers saved it, upgrade vLLM, since the names of weights change between releases.'}
    retry: after_fix
    fix_by: user
    examples: ["ValueError: There is no module or parameter named 'base_model' in Qwen2ForCausalLM"]
    near_misses: ["ValueError: There is no column named 'text'"]

  - id: vllm-model-path-invalid
    cause: not_found
    when: {message: '(?:Invalid repository ID or local directory specified: ''|No supported config format found in )(?P<path>[^\s'']*[^\s''.])'}
    title: vLLM found no model at that path
    explanation: '`{path}` is neither a folder with a `config.json` nor a repository that vLLM could read on the Hub.'
    fix:
      - Give the absolute path of the folder that holds `config.json`, and check that it is mounted in any container.
      - If it holds only a LoRA adapter or a sharded training checkpoint, merge that into a full model first.
      - If it is a Hub name, check its spelling, `HF_TOKEN` and the node's access to the Hub.
    retry: after_fix
    fix_by: user
    examples: ["ValueError: Invalid repository ID or local directory specified: 'runs/sft'."]
    near_misses: ['Invalid repository name']

  - id: vllm-model-not-inspected
    cause: version_mismatch
    role: symptom
    when: {message: 'Model architectures \[''(?P<architecture>\w+)''\] failed to be inspected'}
    title: vLLM could not import its code for the model
    explanation: vLLM supports `{architecture}`, but importing that code in a subprocess failed. The usual cause is a NumPy, flash-attn or PyTorch that does not match this vLLM.
    fix:
      - Install vLLM into a fresh environment, and let it choose PyTorch and NumPy.
      - The import's own error is printed earlier, after "Error in inspecting model architecture".
    retry: after_fix
    fix_by: user
    examples: ["ValueError: Model architectures ['LlamaForCausalLM'] failed to be inspected. Please check the logs for more details."]
    near_misses: ['Resolved architecture: LlamaForCausalLM']

  - id: vllm-engine-version-forced
    cause: config
    when: {message: 'VLLM_USE_V1=1 is not supported with (?P<feature>[^\n]*[^.\n])|Using V[01] \w+, but envs\.VLLM_USE_V1='}
    title: VLLM_USE_V1 conflicts with the job's settings
    explanation: '`VLLM_USE_V1` selects an engine that does not fit this job[[, because of {feature}]].'
    fix:
      - {when: {message: 'Using V1'}, step: 'Export `VLLM_USE_V1=1`, for Ray''s workers too, and unset `VLLM_ATTENTION_BACKEND`.'}
      - {when: {not message: 'Using V1'}, step: 'Unset `VLLM_USE_V1`, so that vLLM chooses the engine.'}
    retry: after_fix
    fix_by: user
    examples: ['NotImplementedError: VLLM_USE_V1=1 is not supported with Compute Capability < 8.0.']
    near_misses: ['VLLM_USE_V1=1']

  - id: sglang-graph-capture-failed
    refines: cuda-oom
    cause: gpu_oom
    when: {message: 'Capture cuda graph failed: .*out of memory'}
    weight: decisive
    title: SGLang ran out of GPU memory capturing CUDA graphs
    explanation: The weights and the key-value cache left too little GPU memory for the CUDA graphs.
    fix: ['Lower `--mem-fraction-static` to 0.8 or 0.7, or lower `--cuda-graph-max-bs`.']
    retry: after_fix
    fix_by: user
    examples: ['Exception: Capture cuda graph failed: CUDA out of memory. Tried to allocate 96.00 MiB.']
    near_misses: ['Capture cuda graph begin. This can take up to several minutes.']

  - id: vllm-kv-heads-indivisible
    cause: config
    when: {exception: AssertionError, last_code: 'assert (?:self\.total_num_(?:kv_)?heads % tp_size|tp_size % self\.total_num_kv_heads)'}
    title: The attention heads cannot be split over these GPUs
    explanation: The model's attention or key-value heads cannot be shared out evenly at this tensor parallel size.
    fix: ['Set {vllm_parallel_setting|`tensor_parallel_size`} to a divisor of `num_key_value_heads` in the model''s `config.json`, usually 2, 4 or 8.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/vllm/model_executor/models/qwen2.py", line 118, in __init__
            assert tp_size % self.total_num_kv_heads == 0
        AssertionError
    near_misses: ['AssertionError: heads']

  - id: vllm-rope-format-unknown
    cause: version_mismatch
    when: {exception: 'KeyError|AssertionError', last_code: 'rope_scaling\["(?:type|factor)"\]|"factor" in rope_scaling'}
    title: The model's rope_scaling is newer than this code
    explanation: The model's `rope_scaling` is in a newer format than the installed {library|model code} reads.
    fix: ['Upgrade {library|that code} and Transformers to the releases that the model card names. Editing `rope_scaling` by hand can change the model''s output.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/vllm/config.py", line 1650, in _get_and_verify_max_len
            assert "factor" in rope_scaling
        AssertionError
    near_misses: ["KeyError: 'type'"]

  - id: vllm-compile-cache-damaged
    refines: data-pickle-corrupt
    cause: config
    when:
      exception: 'FileNotFoundError|JSONDecodeError|UnpicklingError|EOFError|SyntaxError|RuntimeError'
      message: 'torch_compile_cache|^Expecting value|^Extra data|Ran out of input|pickle data was truncated|checksum does not match'
      traceback: 'vllm/compilation/'
    title: vLLM's compile cache is damaged
    explanation: The job stopped on `{error}` while reading vLLM's compile cache. Engines that start together overwrite each other's files there.
    fix:
      - Delete `~/.cache/vllm/torch_compile_cache`, which vLLM rebuilds.
      - Give each engine its own `VLLM_CACHE_ROOT` on a local disk, or set `VLLM_DISABLE_COMPILE_CACHE=1`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/vllm/compilation/backends.py", line 131, in load
        EOFError: Ran out of input
    near_misses: ['EOFError: Ran out of input']

  - id: vllm-socket-path-too-long
    cause: config
    when: {exception: ZMQError, message: 'ipc path "(?P<path>[^"]+)" is longer than (?P<limit>\d+) characters'}
    title: The temporary folder's path is too long for a socket
    explanation: The socket `{path}` has a longer path than the {limit} characters that Linux allows.
    fix: ['Set `TMPDIR`, or for vLLM `VLLM_RPC_BASE_PATH`, to a short path such as `/tmp`.']
    retry: after_fix
    fix_by: user
    examples: ['zmq.error.ZMQError: ipc path "/scratch/projects/language/ana/tmp/5f2c" is longer than 107 characters (sizeof(sockaddr_un.sun_path)).']
    near_misses: ['zmq.error.ZMQError: Address already in use']

clues:
  - {when: {free: '> 71% of capacity'}, set: {share_that_fits: '0.7'}}
  - {when: {free: '> 61% of capacity'}, set: {share_that_fits: '0.6'}}
  - {when: {free: '> 51% of capacity'}, set: {share_that_fits: '0.5'}}
  - {when: {free: '> 41% of capacity'}, set: {share_that_fits: '0.4'}}
  - {when: {free: '> 36% of capacity'}, set: {share_that_fits: '0.35'}}
  - {when: {free: '> 31% of capacity'}, set: {share_that_fits: '0.3'}}
  - {when: {free: '> 26% of capacity'}, set: {share_that_fits: '0.25'}}
  - {when: {free: '> 21% of capacity'}, set: {share_that_fits: '0.2'}}
  - {when: {free: '> 16% of capacity'}, set: {share_that_fits: '0.15'}}
  - {when: {free: '> 11% of capacity'}, set: {share_that_fits: '0.1'}}
  - when: {log: '(?P<generic_architecture>\w+) has no vLLM implementation'}
  - when: {log: '(?:LLM engine \(v|vLLM API server version )(?P<vllm_version>\d[\w.]*)'}
  - when: {log: 'gpu_memory_utilization''?[=: (]+(?P<vllm_share>[01]\.\d+)'}
  - when: {log: '(?:Model loading|Loading model weights) took (?P<vllm_weights>[\d.]+ ?Gi?B)'}
  - {when: {heads: '^(?:12|20|28|36)$'}, set: {divisors: 2 or 4}}
  - {when: {heads: '^(?:16|24|32|40|48|56|64|96|128)$'}, set: {divisors: '2, 4 or 8'}}

  # What the trainers that embed vLLM call its settings.
  - when: {framework: verl}
    set:
      vllm_memory_setting: '`actor_rollout_ref.rollout.gpu_memory_utilization`'
      vllm_length_setting: '`actor_rollout_ref.rollout.max_model_len`'
      vllm_parallel_setting: '`actor_rollout_ref.rollout.tensor_model_parallel_size`'
  - when: {log: 'trl/trainer/\w+_trainer\.py|openrlhf/'}
    set:
      vllm_memory_setting: '`vllm_gpu_memory_utilization`'
      vllm_parallel_setting: '`vllm_tensor_parallel_size`'
