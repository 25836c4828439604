# Megatron-LM, NeMo and Transformer Engine.
version: 1
rules:
  - id: parallel-sizes-indivisible
    cause: config
    patterns:
      - 'is not divisible by (?:total_model_size|tensor[ _-]|pipeline[ _-]|expert_|model[ _]parallel)'
      - 'is not divisible by micro batch size'
      - 'must be a multiple of tensor_model_parallel_size'
      - 'must be divisible by tensor parallel size'
      - 'num_layers (?:must|should) be divisible by'
      - 'AssertionError: \d+ is not divisible by \d+'
      - 'RuntimeError: world_size \(\d+\) is not divisible by'
    details:
      - '(?P<complaint>[^:]*(?:divisible by|multiple of)[^:]*[\w)])'
    title: The parallel sizes do not fit the GPUs or the model
    explanation: 'The settings ask for a split that does not come out even[[: {complaint}]].'
    fix:
      - Choose a tensor parallel size that divides the attention heads, the key-value heads, the hidden size and the padded vocabulary.
      - Make the GPU count a multiple of tensor x pipeline x context parallel size, and the global batch a multiple of micro batch x data parallel size.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'global batch size \((?P<total>\d+)\) is not divisible by micro batch size \((?P<micro>\d+)\) times data parallel size \((?P<replicas>\d+)\)'}
        explanation: The global batch size of {total} is not a multiple of the micro batch size, {micro}, times the data parallel size, {replicas}. That size grows with the number of GPUs.
        fix: ['Set the global batch size to a multiple of {micro} x {replicas}, or lower the micro batch size until it divides.']
        example: 'AssertionError: global batch size (48) is not divisible by micro batch size (2) times data parallel size (16)'
      - when: {line: 'world.size \((?P<ranks>\d+)\) is not divisible by'}
        explanation: 'The job has a world size of {ranks}, which the model parallel sizes do not divide[[: {complaint}]].'
        fix:
          - when: {ranks: '= 1'}
            step: Only one process was started. Start one for each GPU, with `torchrun --nproc_per_node` or `srun`.
          - when: {line: expert}
            step: Make expert x expert tensor x pipeline parallel size divide {ranks}.
          - when: {not line: 'expert'}
            step: Make tensor x pipeline x context parallel size divide {ranks}, or use a number of GPUs that is a multiple of that product.
        example: 'RuntimeError: world_size (12) is not divisible by 8'
      - when: {line: 'heads|query_groups'}
        fix: ['Choose a tensor parallel size that divides both the attention heads and the key-value heads (query groups). Use the other GPUs for pipeline or data parallelism.']
        example: 'ValueError: num_query_groups (2) must be a multiple of tensor_model_parallel_size (4).'
      - when: {line: 'num_layers'}
        fix: ['Choose a pipeline parallel size that divides the layers. In Megatron, `--decoder-first-pipeline-num-layers` and `--decoder-last-pipeline-num-layers` allow an uneven split.']
        example: 'AssertionError: num_layers should be divisible by pipeline_model_parallel_size'
    examples:
      - 'AssertionError: world size (6) is not divisible by total_model_size (4)'
      - 'AssertionError: global batch size (100) is not divisible by micro batch size (4) times data parallel size (8)'
      - 'ValueError: num_attention_heads (14) must be a multiple of tensor_model_parallel_size (4).'
      - 'AssertionError: num_layers must be divisible by transformer_pipeline_model_parallel_size'
      - 'AssertionError: 50257 is not divisible by 4'
      - 'RuntimeError: world_size (6) is not divisible by 4'
    near_misses:
      - 'using world size: 8, data-parallel size: 2, tensor-model-parallel size: 4'

  - id: megatron-max-connections
    cause: config
    patterns:
      - 'environment variable CUDA_DEVICE_MAX_CONNECTIONS to 1'
    title: Megatron needs CUDA_DEVICE_MAX_CONNECTIONS=1
    explanation: Tensor and sequence parallelism rely on the order in which kernels start, which this variable fixes.
    fix:
      - Export `CUDA_DEVICE_MAX_CONNECTIONS=1` on every rank, before Python starts. Pass it with `mpirun -x`, or in Ray's `runtime_env`, if you use those.
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: Using sequence parallelism requires setting the environment variable CUDA_DEVICE_MAX_CONNECTIONS to 1'
    near_misses:
      - '+ export CUDA_DEVICE_MAX_CONNECTIONS=1'

  - id: megatron-fsdp-max-connections
    cause: config
    when: {message: 'FSDP (?:always )?requires CUDA_DEVICE_MAX_CONNECTIONS'}
    title: Megatron's FSDP needs several CUDA connections
    explanation: '`CUDA_DEVICE_MAX_CONNECTIONS` is 1, as scripts for tensor parallelism set it. FSDP needs more, to overlap its transfers with computation.'
    fix: ['Remove `export CUDA_DEVICE_MAX_CONNECTIONS=1` from the job script, or unset the variable.']
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: FSDP always requires CUDA_DEVICE_MAX_CONNECTIONS value large than one']
    near_misses: ['AssertionError: FSDP requires a GPU']

  - id: megatron-sequence-parallel
    cause: config
    when: {message: 'use sequence parall?ell?ism without tensor parallelism|MoE and tensor parallelism ?are enabled without also enabling sequence|When using expert parallelism and tensor parallelism, sequence'}
    title: Sequence and tensor parallelism do not go together here
    explanation: Sequence parallelism needs a tensor parallel size above 1, and a mixture-of-experts model with tensor parallelism needs sequence parallelism.
    fix:
      - when: {message: 'without tensor parallelism'}
        step: Remove `--sequence-parallel` (`sequence_parallel=False`), or raise the tensor parallel size.
      - when: {not message: 'without tensor parallelism'}
        step: Add `--sequence-parallel` (`sequence_parallel=True`).
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Cannot use sequence parallelism without tensor parallelism'
      - 'ValueError: During training, performance may degrade if MoE and tensor parallelismare enabled without also enabling sequence parallelism.'
    near_misses: ['WARNING: Disabling sequence parallelism to avoid a change in numerics']

  - id: megatron-data-prefix
    cause: not_found
    patterns:
      - 'One or both of the \.idx and \.bin files cannot be found'
      - 'Path should be a basename that both \.idx and \.bin can be appended'
    details: ['at the path prefix (?P<prefix>\S+)']
    title: Megatron cannot find its indexed dataset
    explanation: The data path must be the prefix that a `.bin` and an `.idx` file share.[[ `{prefix}.bin` or `{prefix}.idx` does not exist.]]
    fix:
      - Give the path without its extension, including the `_text_document` suffix, and check that every node can read it.
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: One or both of the .idx and .bin files cannot be found at the path prefix data/corpus'
      - 'Path should be a basename that both .idx and .bin can be appended to get full filenames.'
    near_misses:
      - '> loading indexed mapping from data/corpus_text_document.idx'

  - id: megatron-index-cache-missing
    refines: errno-no-such-file
    cause: not_found
    when: {exception: FileNotFoundError, message: '(?P<folder>[^\s''"]*)/[^/]*(?:(?:document|sample|shuffle)_index|_(?:doc|sample|shuffle)_idx)\.npy'}
    title: This node cannot see Megatron's index cache
    explanation: Only global rank 0 builds the dataset's index files, and this rank did not find them in `{folder}`. That folder is probably not shared between the nodes, or the file system shows new files late.
    fix:
      - Set `--data-cache-path` to a folder that all nodes share, or copy rank 0's files to the same path on each.
      - If it is already shared, run again. The files exist by now.
    fix_by: user
    examples: ['FileNotFoundError: [Errno 2] No such file or directory: ''/data/web/cache/GPTDataset_indices/9c1e-GPTDataset-train-document_index.npy''']
    near_misses: ['FileNotFoundError: [Errno 2] No such file or directory: ''/data/web/labels.npy''']

  - id: megatron-index-cache-unwritable
    refines: errno-read-only
    cause: permission
    weight: decisive
    when: {exception: 'PermissionError|OSError', message: 'Errno (?:13|30)\].*: .(?P<folder>[^\s''"]+)', traceback: 'megatron/core/datasets/'}
    title: Megatron cannot write its index cache
    explanation: Megatron writes index files beside the dataset unless told otherwise, and the job may not write to `{folder}`.
    fix: ['Set `--data-cache-path` (`index_mapping_dir` in NeMo) to a folder that you can write to and that all nodes share.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/opt/megatron/core/datasets/gpt_dataset.py", line 440, in _build_document_sample_shuffle_indices
            os.makedirs(path_to_cache, exist_ok=True)
        OSError: [Errno 30] Read-only file system: '/data/web/cache'
    near_misses: ['OSError: [Errno 30] Read-only file system: ''/data/web/cache''']

  - id: megatron-helpers-not-built
    cause: missing_dependency
    patterns:
      - 'Failed to compile the C\+\+ dataset helper functions'
      - 'Making C\+\+ dataset helpers module failed'
      - 'No module named ''megatron\.(?:core\.datasets|data)\.helpers'
      - 'cannot import name ''helpers(?:_cpp)?'' from ''megatron'
    when: {line: '(?i)helper'}
    title: Megatron's dataset helpers are not compiled
    explanation: Megatron compiles a small C++ module for its datasets, on rank 0 only. That build failed, or this node or this Python cannot see the result.
    fix:
      - Install `pybind11`, `make`, `g++` and Python's headers, and run `make` in `megatron/core/datasets` (`megatron/data` in older versions) with the job's Python.
      - If the nodes do not share that folder, or it is read-only, build it into the image.
    retry: after_fix
    fix_by: user
    examples:
      - 'ERROR:megatron.core.datasets.utils:Failed to compile the C++ dataset helper functions'
      - 'Making C++ dataset helpers module failed, exiting.'
      - 'ModuleNotFoundError: No module named ''megatron.core.datasets.helpers_cpp'''
      - 'ImportError: cannot import name ''helpers'' from ''megatron.data'''
    near_misses: ['>>> done with dataset index builder. Compilation time: 0.1 seconds']

  - id: megatron-samples-exhausted
    cause: config
    patterns:
      - 'no samples left to consume'
    details: ['to consume: (?P<consumed>\d+), (?P<available>\d+)']
    title: The run has used up its samples
    explanation: The checkpoint has already consumed as many samples as this run's settings provide[[ ({consumed} of {available})]].
    fix:
      - Raise the number of training steps or samples. To start a new phase from these weights, use `--finetune`.
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: no samples left to consume: 1024000, 1024000'
    near_misses:
      - 'consumed samples: 1024000'

  - id: megatron-extension-missing
    cause: missing_dependency
    patterns:
      - 'fused_weight_gradient_mlp_cuda module is not found'
      - 'No module named ''(?:amp_C|fused_layer_norm_cuda|scaled_\w*softmax_cuda|transformer_engine_torch)'''
      - 'Error: (?:Apex|megatron-core) was not found'
      - 'Found empty `transformer-engine` meta package'
    unless:
      - 'Warning|(?i:falling back|fall back)'
    title: Apex or Transformer Engine is not fully installed
    explanation: The job needs compiled kernels that a plain install leaves out.
    fix:
      - when: {line: fused_weight_gradient}
        step: Pass `--no-gradient-accumulation-fusion` (`gradient_accumulation_fusion=False`), which runs without that kernel.
      - when: {line: 'scaled_\w*softmax'}
        step: Pass `--no-masked-softmax-fusion`, which runs without that kernel.
      - when: {line: 'transformer.engine'}
        step: Run `pip install --no-build-isolation "transformer_engine[pytorch]"`, with the CUDA toolkit and cuDNN available.
      - when: {not line: 'transformer.engine'}
        step: Build NVIDIA's Apex from source with `APEX_CPP_EXT=1 APEX_CUDA_EXT=1 pip install --no-build-isolation .`. The `apex` on PyPI is another project.
      - Or use NVIDIA's PyTorch or NeMo container, which has these kernels.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: ColumnParallelLinear was called with gradient_accumulation_fusion set to True but the custom CUDA extension fused_weight_gradient_mlp_cuda module is not found.'
      - 'ModuleNotFoundError: No module named ''amp_C'''
      - 'ImportError: Error: Apex was not found. Please see the NeMo README for installation instructions'
      - 'RuntimeError: Found empty `transformer-engine` meta package installed.'
    near_misses:
      - 'Apex is not installed. Falling back to Torch Norm'

  - id: transformer-engine-no-attention
    cause: config
    when: {message: 'No dot product attention (?:backend is available|support) for the provided inputs'}
    title: Transformer Engine has no attention kernel for this job
    explanation: Every attention backend is turned off or does not support these inputs. Packed sequences and context parallelism need FlashAttention or cuDNN's fused kernel, in bf16 or fp16.
    fix:
      - Use `--attention-backend auto`, unset `NVTE_FLASH_ATTN` and `NVTE_FUSED_ATTN`, and install a `flash-attn` version that this Transformer Engine supports.
      - Run with `NVTE_DEBUG=1 NVTE_DEBUG_LEVEL=2`, which prints why each backend was ruled out.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: No dot product attention backend is available for the provided inputs.']
    near_misses: ['ValueError: No attention mask was given']

  - id: megatron-attention-variable
    cause: config
    when: {message: '(?P<variable>NVTE_\w+) set to (?P<given>\w+), but expected (?P<wanted>\w+) for attention backend'}
    title: An NVTE variable conflicts with the attention backend
    explanation: '`{variable}` is {given}, but the chosen attention backend needs {wanted}. A container, a script or a model built earlier in this process set it.'
    fix: ['Unset `NVTE_FLASH_ATTN`, `NVTE_FUSED_ATTN` and `NVTE_UNFUSED_ATTN`, and choose with `--attention-backend` alone, the same for every model.']
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: NVTE_FUSED_ATTN set to 0, but expected 1 for attention backend type auto.']
    near_misses: ['AssertionError: NVTE_FUSED_ATTN is not a number']

  - id: transformer-engine-fp8-shape
    cause: config
    when: {message: 'FP8 execution requires .*divisible by'}
    details: ['(?:dims=|shape=)(?P<shape>\[[\d, ]+\])']
    title: A tensor's shape does not suit FP8
    explanation: FP8 kernels need the number of tokens to be a multiple of 8, and the width a multiple of 16[[, but got {shape}]].
    fix: ['Pad sequences to a multiple of 16, as with `pad_to_multiple_of=16`. Keep layers of other widths, such as a small output head, out of FP8.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: FP8 execution requires the product of all dimensions except the last to be divisible by 8 and the last dimension to be divisible by 16, but got tensor with dims=[1, 77, 768]']
    near_misses: ['ValueError: FP8 is turned off']

  - id: megatron-result-rejected
    refines: loss-check-failed
    cause: numerical
    when: {message: 'Rank (?P<bad_rank>\d+), node (?P<bad_node>\S+), device (?P<bad_gpu>\d+), iteration #?(?P<iteration>\d+): Unexpected result (?P<result>\S+) \(message=.(?P<check>.*).\)'}
    title: Megatron's check found a bad loss or gradient
    explanation: At iteration {iteration}, rank {bad_rank} (GPU {bad_gpu} of {bad_node}) got {result}, and Megatron reported "{check}". Divergence, a bad batch or a faulty GPU can each do this.
    fix:
      - Resume from the last checkpoint. If it fails at the same iteration, lower the learning rate, use bf16 instead of fp16 or FP8, and check that batch for samples with no unmasked tokens.
      - If it fails at other iterations but always on {bad_node}, exclude that node. `--rerun-mode validate_results` repeats the step to tell the two apart.
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: Rank 9, node gpu12, device 1, iteration 733: Unexpected result nan (message=''found NaN in local grad norm for bucket #0 in backward pass before data-parallel communication collective'')']
    near_misses: ['RuntimeError: Unexpected result from the server']

  - id: megatron-result-not-reproduced
    cause: gpu_hardware
    patterns: ['Possible (?P<kind>transient|persistent) error!']
    when: {line: 'Rank \d+, node (?P<bad_node>\S+), device (?P<bad_gpu>\d+)'}
    title: A GPU gave a result that could not be reproduced
    explanation: Megatron repeated a step whose result looked wrong, and got a different one. It suspects a {kind} fault of GPU {bad_gpu} on {bad_node}, although kernels that are not deterministic can also do this.
    fix:
      - Resume from the last checkpoint without {bad_node}.
      - Ask an administrator to run `dcgmi diag -r 3` on that node.
    retry: helps
    fix_by: admin
    examples: ['ERROR:megatron.core.rerun_state_machine:Rank 9, node gpu12, device 1, iteration #733: Possible transient error!!']
    near_misses: ['Retrying after a possible transient error']

  - id: megatron-checkpoint-layout
    cause: checkpoint
    when: {message: '(?P<folder>\S+) is not a distributed checkpoint|Global shape mismatch for loaded|value from checkpoint \(.*\) is not equal to the input argument|\(TP, PP\) mismatch after resume'}
    title: The checkpoint does not fit this Megatron run
    explanation: Megatron stopped on `{error}`. The checkpoint was saved with other model or parallel settings.
    fix:
      - when: {message: 'embedding|output_layer|vocab'}
        step: Match the checkpoint's padded vocabulary, which depends on the tokenizer, `--make-vocab-size-divisible-by` and the tensor parallel size.
      - when: {message: 'TP, PP|parallel_size'}
        step: Resume with the saved parallel sizes. To change them, use the `torch_dist` format, with `--no-load-optim --no-load-rng` if need be.
      - when: {not message: 'TP, PP|parallel_size'}
        step: Use the model settings of the run that saved it; `--use-checkpoint-args` reads them from the checkpoint.
    retry: after_fix
    fix_by: user
    situations:
      - when: {folder: '.'}
        explanation: '`{folder}` has no `metadata.json`, so it is not a distributed checkpoint. It is the wrong folder or another format, or its save never finished.'
        fix:
          - Point at the folder that holds the `.distcp` files (`iter_NNNNNNN` or `weights`), or at an earlier, complete checkpoint.
          - Convert a Hugging Face or legacy `torch` checkpoint first.
        example: 'megatron.core.dist_checkpointing.core.CheckpointingException: /ckpt/run3 is not a distributed checkpoint'
    examples: ['megatron.core.dist_checkpointing.core.CheckpointingException: Global shape mismatch for loaded (torch.Size([50304, 1024])) and expected ((50688, 1024)) tensor for key embedding.word_embeddings.weight']
    near_misses: ['RuntimeError: Global shape is unknown']

  - id: nemo-experiment-setup
    cause: config
    patterns:
      - '(?:Logger|Checkpoint)MisconfigurationError: '
      - 'Error: There (?:was no checkpoint folder|were no checkpoints found)'
    title: NeMo's experiment settings conflict
    explanation: '`exp_manager` handles logging, checkpoints and resuming, and the settings do not let it.'
    fix:
      - when: {line: LoggerMis}
        step: Set `trainer.logger=false`, so that `exp_manager` can add its own loggers.
      - when: {line: CheckpointMis}
        step: Set `trainer.enable_checkpointing=false`, or `exp_manager.create_checkpoint_callback=false` to keep your own.
      - when: {line: 'There (?:was|were) no checkpoint'}
        step: For a first run, set `exp_manager.resume_ignore_no_checkpoint=true`. To resume, use the earlier run's `exp_dir` and `name`.
    retry: after_fix
    fix_by: user
    examples:
      - 'nemo.utils.exp_manager.LoggerMisconfigurationError: The pytorch lightning trainer that was passed to exp_manager contained a logger'
      - 'nemo.utils.exp_manager.NotFoundError: Error: There was no checkpoint folder at checkpoint_dir :out. Cannot resume.'
    near_misses:
      - '[NeMo I exp_manager:396] Experiments will be logged at out'

  - id: megatron-overlap-needs-multicast
    cause: config
    when:
      message: 'userbuffers\S* in function \w+: CUDA Error|does not support comm\+GEMM overlap with CUDA Multicast'
    title: Tensor-parallel overlap could not set up its buffers
    explanation: Transformer Engine overlaps communication through CUDA multicast, which needs NVSwitch and driver 535 or later. It failed on this node.
    fix:
      - Set `UB_SKIPMC=1`, which uses CUDA IPC instead, or drop `--tp-comm-overlap`.
      - Keep each tensor-parallel group within one node.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: userbuffers-host.cpp:208 in function create_communicator_grouped2: CUDA Error: operation not supported'
    near_misses:
      - '!!! [UB] Register UBuf 1'

  - id: megatron-metadata-dropped
    cause: version_mismatch
    when:
      exception: 'AttributeError'
      message: 'Metadata. object has no attribute .mcore_data'
    title: This Megatron is too old for PyTorch 2.9
    explanation: Megatron adds `mcore_data` to a distributed checkpoint's metadata, and PyTorch 2.9 drops it when saving. The checkpoint is not truncated.
    fix:
      - Upgrade Megatron Core, or install `torch<2.9`. Then save or convert the checkpoint again.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''Metadata'' object has no attribute ''mcore_data'''
    near_misses:
      - 'AttributeError: ''Metadata'' object has no attribute ''name'''
