version: 1
rules:
  - id: cuda-oom
    cause: gpu_oom
    patterns:
      - 'CUDA out of memory'
      - 'HIP out of memory'
      - 'torch\.(?:cuda\.)?OutOfMemoryError: '
      - 'Allocation on device \d+ would exceed allowed memory'
      - 'cupy\.cuda\.memory\.OutOfMemoryError'
      - 'std::bad_alloc: (?:out_of_memory|CUDA error)'
      - 'XPU out of memory'
      - 'NPU out of memory'
      - 'MPS backend out of memory'
      - 'Out of memory error on GPU'
    unless:
      - '(?i)\b(?:if you (?:\w+ ){1,3}|to avoid |to prevent |in case of )(?:an? )?["''`]?CUDA out of memory'
      - '(?i)skipping (?:this |the )?batch|attempting to recover'
    details:
      - 'Tried to allocate:? (?P<wanted>(?:more than )?[\d.]+ ?\w+)'
      - 'total capaci?ty of (?P<total>[\d.]+ \w+)'
      - '(?P<total>[\d.]+ \w+) total capacity'
      - 'of which (?P<free>[\d.]+ \w+) is free'
      - '(?P<free>[\d.]+ \w+) free;'
      - '(?P<allocated>[\d.]+ \w+) is allocated by PyTorch'
      - '(?P<unused>[\d.]+ \w+) is reserved by PyTorch but unallocated'
      - '(?P<in_tensors>[\d.]+ \w+) already allocated;.* (?P<reserved>[\d.]+ \w+) reserved in total'
      - 'Requested +: (?P<wanted>[\d.]+ \w+)'
      - 'Device limit +: (?P<total>[\d.]+ \w+)'
    title: GPU out of memory
    explanation: The job ran out of GPU memory[[ in {memory_site}]][[ at {place}]].[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
    fix:
      - &stray_contexts
        when: {line: 'GPU 0 .*(?:Process \d+ has [2-9]\d\d\.\d+ MiB memory in use\. .*){3}'}
        step: Several other processes each hold a CUDA context on GPU 0. If they are your ranks, call `torch.cuda.set_device(local_rank)` first, and load checkpoints with `map_location="cpu"`.
      - &mig_slice
        when: {log: '\bMIG (?P<slice>\dg\.\d+gb)'}
        step: If the job runs on the MIG slice that the log lists ({slice}), it has only that part of the GPU. Ask for a larger slice or a whole GPU.
      - &defragment
        when: {is_fragmented: 'yes', not framework: 'vllm|verl'}
        step: 'Set `{allocator_setting|PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True}`: PyTorch held {unused|much memory} in pieces too small to reuse.'
      - when: {not batch_size: '= 1', not framework: 'verl|megatron|torchtitan'}
        step: Halve {batch_setting|the micro batch size}[[ (now {batch_size})]], and double {accumulation_setting|gradient accumulation} to keep the same total batch.
      - when: {not batch_size: '= 1', framework: 'verl|megatron|torchtitan'}
        step: Halve {batch_setting|the micro batch size}[[ (now {batch_size})]].
      - &share_with_vllm
        when: {framework: transformers, log: 'Initializing an? (?:V\d )?LLM engine'}
        step: If vLLM shares this GPU, lower its share (`vllm_gpu_memory_utilization` in TRL), or run it as a server on a GPU of its own.
      - when: {traceback: ' in forward:', not during: '.', not has_no_grad: '.'}
        step: If this pass is not for training, run it under `torch.no_grad()`; `model.eval()` alone still keeps every activation.
      - when: {traceback: 'parallel/data_parallel\.py'}
        step: '`DataParallel` gathers every output on the first GPU. Start one process for each GPU with `torchrun` and use `DistributedDataParallel`.'
      - &smaller_logits
        when: {memory_site: logits, framework: transformers, not log: 'use_liger_kernel=True|liger_kernel/'}
        step: The logits grow with batch × sequence length × vocabulary. Lower {length_setting|the maximum sequence length}[[ (now {sequence_length})]], or set `use_liger_kernel=True` if Liger supports the model.
      - &fused_attention
        when: {memory_site: attention, not traceback: 'flash_attn|scaled_dot_product|xformers'}
        step: This attention stores a score for every pair of tokens. Use `scaled_dot_product_attention` (`attn_implementation="sdpa"` for a Hugging Face model), or shorter inputs.
      - when: {not precision: '.', not framework: 'transformers|megatron|torchtitan|verl', not uses_deepspeed: '.'}
        step: If the job runs in fp32, switch to mixed precision ({bf16_setting|`torch.autocast`}), which about halves the activations.
      - &recompute
        when: {not uses_checkpointing: '.'}
        step: Turn on gradient checkpointing[[ ({checkpointing_setting})]], which frees most activations at the cost of slower steps.
      - when: {uses_checkpointing: 'yes', not memory_site: 'logits'}
        step: Gradient checkpointing is already on, so lower {length_setting|the sequence length or input size}[[ (now {sequence_length})]] next.
      - when: {not precision: '.', not gpu_lacks_bf16: '.', framework: 'transformers|megatron', not uses_deepspeed: '.'}
        step: If the job trains in fp32, switch to mixed precision[[ ({bf16_setting})]].
      - &zero_three
        when: {zero_stage: '< 3'}
        step: ZeRO stage {zero_stage} keeps all the weights on every GPU. Set `zero_optimization.stage` to 3.
      - &offload
        when: {zero_stage: '= 3'}
        step: The job already uses ZeRO-3. Spread it over more GPUs, or set `offload_optimizer` to `cpu` if it is not yet.
      - &more_shards
        when: {uses_fsdp: 'yes'}
        step: The job already uses FSDP. Check that its `auto_wrap_policy` wraps each layer, then add GPUs or turn on CPU offload.
    retry: after_fix
    fix_by: user
    action: smaller_batch
    situations:
      # The managed platforms come first, because their users cannot change the training code.
      - when: {platform: nemo}
        fix:
          - Shorten the longest training examples, or train a LoRA adapter instead of all weights.
          - Ask the administrator to lower `micro_batch_size` in this model's training options; it multiplies the memory that each GPU needs.
          - If ordinary jobs keep failing this way, the administrator should raise `num_gpus` or `num_nodes` for the model.
        fix_by: admin
        example: {platform: nemo, log: 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.00 GiB.'}
      - when: {platform: pharia}
        fix:
          - Lower the batch size or the sequence length, or train a LoRA adapter instead of all weights.
          - For a large model, ask the administrator to give the workers in the worker pool more GPU memory.
        example: {platform: pharia, log: 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.00 GiB.'}

      - when: {line: '(?P<allowed>[\d.]+ \w+) allowed;', free: '> wanted', allowed: '< 90% of total'}
        title: The job has capped its own GPU memory
        explanation: The GPU still had {free} free[[ of {total}]], but a memory fraction allows this process only {allowed}.[[ It reached that cap when it asked for {wanted}[[ at {place}]].]]
        fix:
          - Remove the call to `torch.cuda.set_per_process_memory_fraction`, or raise the fraction to 1.0.
          - If your code has no such call, search your libraries for it, and look for `per_process_memory_fraction` in `PYTORCH_CUDA_ALLOC_CONF`.
        action: null
        example: 'RuntimeError: CUDA out of memory. Tried to allocate 64.00 MiB (GPU 0; 39.41 GiB total capacity; 9.80 GiB already allocated; 28.50 GiB free; 9.85 GiB allowed; 9.82 GiB reserved in total by PyTorch)'
      - when: {traceback: ' in (?P<call>(?:all_gather|gather)_object|(?:broadcast|scatter)_object_list):', line: 'allocate (?:more than 1EB|\d{3,}\.\d+ GiB)'}
        title: Ranks exchanged a corrupt object size
        cause: collective
        explanation: '`{call}` asked for {wanted|an impossible amount} of GPU memory[[, at {place}]]. It read data from another collective as its size, so the ranks are out of step. Memory is not short.'
        fix:
          - Make every rank reach this call after the same collectives. Look for a rank that skips a batch, a metric or a logging call, or has fewer batches.
          - Call `torch.cuda.set_device(local_rank)` before it, and print each rank's step just before this call to see which one differs.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/distributed_c10d.py", line 2451, in all_gather_object
              input_tensor.resize_(max_object_size)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate more than 1EB memory.
      - when: {is_beyond_gpu: 'yes'}
        title: One tensor is larger than the whole GPU
        explanation: One operation[[ in {memory_site}]] asked for {wanted|more memory than exists}[[ on a GPU of {total}]][[, at {place}]]. Freeing memory cannot help; that tensor must be smaller.
        fix:
          - *fused_attention
          - when: {memory_site: 'attention|logits'}
            step: Truncate the inputs[[ with {length_setting}]], since one very long sample is enough to cause this, and lower the batch size.
          - when: {not memory_site: 'attention|logits'}
            step: Print the shapes going into [[`{code}`, ]]the failing line. Look for an unintended broadcast, such as (N, 1) with (N,), or a whole dataset passed as one batch.
          - when: {not memory_site: 'attention|logits'}
            step: If the size is intended, compute the result in chunks, or lower the batch size or input resolution.
        action: null
        example: 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 596.05 GiB. GPU 0 has a total capacity of 79.15 GiB of which 77.31 GiB is free.'
      - when: {framework: verl, traceback: 'vllm|sglang|sharding_manager|generate_sequences'}
        title: GPU out of memory in the rollout
        explanation: The rollout engine ran out of GPU memory, which it shares with the actor's weights and optimiser.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - Lower `actor_rollout_ref.rollout.gpu_memory_utilization`, for example to 0.5.
          - Set `param_offload=True` and `optimizer_offload=True` for the actor, or raise `rollout.tensor_model_parallel_size`.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/verl/workers/fsdp_workers.py", line 512, in generate_sequences
              output = self.rollout.generate_sequences(prompts=prompts)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.16 GiB.
      - when: {framework: verl, not during: 'loading|saving', not memory_site: 'optimiser'}
        fix:
          - when: {log: 'use_dynamic_bsz.?[:=] ?True'}
            step: With `use_dynamic_bsz`, the micro batch size is ignored. Lower `ppo_max_token_len_per_gpu` and `log_prob_max_token_len_per_gpu` instead.
          - when: {not log: 'use_dynamic_bsz.?[:=] ?True', traceback: 'compute_(?:ref_)?log_prob'}
            step: Halve `log_prob_micro_batch_size_per_gpu` for the rollout and the reference model.
          - when: {not log: 'use_dynamic_bsz.?[:=] ?True', not traceback: 'compute_(?:ref_)?log_prob', not batch_size: '= 1'}
            step: Halve `ppo_micro_batch_size_per_gpu`[[ (now {batch_size})]].
          - Lower `actor_rollout_ref.rollout.gpu_memory_utilization` or set `rollout.free_cache_engine=True`, since the rollout engine holds memory on the same GPUs.
          - Lower `data.max_response_length`, or split long sequences with `ulysses_sequence_parallel_size`.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/verl/workers/actor/dp_actor.py", line 301, in update_policy
              loss.backward()
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 9.27 GiB.
      - when: {gpu_is_shared: 'yes', line: '\[rank[1235-7]\].*GPU 0\b|GPU 0 .*(?:Process \d+ has [\d.]+ GiB memory in use\. .*){3}'}
        title: Several processes are crowded on GPU 0
        explanation: GPU 0 ran out of memory with only {allocated|a part}[[ of its {total}]] allocated by this process[[, at {place}]]. Other processes hold the rest, probably the job's own ranks.
        fix:
          - Call `torch.cuda.set_device(local_rank)` before loading anything, and replace any fixed `cuda:0` or `device_map="auto"` with the rank's own GPU.
          - Load checkpoints with `map_location="cpu"`, or every rank restores them to the GPU that saved them.
          - If `nvidia-smi` shows that the processes belong to another job, use a free GPU.
        action: null
        example: '[rank2]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 172.00 MiB. GPU 0 has a total capacity of 39.39 GiB of which 90.00 MiB is free. Of the allocated memory 9.20 GiB is allocated by PyTorch, and 1.50 MiB is reserved by PyTorch but unallocated.'
      - when: {gpu_is_shared: 'yes', line: 'this process has (?P<own>[\d.]+ GiB)', own: '> 70% of total', log: 'tensorflow/|\bjax\b'}
        title: TensorFlow or JAX has reserved the GPU's memory
        explanation: This process holds {own}[[ of the GPU's {total}]], but PyTorch has only {allocated|a small part} of it. The log shows TensorFlow or JAX, which reserve most of a GPU when they first use it.
        fix:
          - If TensorFlow only loads data or writes logs, call `tf.config.set_visible_devices([], "GPU")` first. Otherwise set `TF_FORCE_GPU_ALLOW_GROWTH=true`.
          - For JAX, set `XLA_PYTHON_CLIENT_PREALLOCATE=false`.
        action: null
        example: |
          I tensorflow/core/common_runtime/gpu/gpu_device.cc:1929] Created device /device:GPU:0 with 21459 MB memory
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 96.00 MiB. GPU 0 has a total capacity of 23.65 GiB of which 41.25 MiB is free. Including non-PyTorch memory, this process has 23.60 GiB memory in use. Of the allocated memory 1.41 GiB is allocated by PyTorch, and 90.12 MiB is reserved by PyTorch but unallocated.
      - when: {gpu_is_shared: 'yes'}
        title: Another process is using the GPU's memory
        explanation: The job could not get {wanted|more memory}[[ at {place}]], although it held only [[{allocated}]][[{reserved}]] of the GPU's {total|memory}[[ and {free} was free]]. Another process[[ ({other_pid}, with {other_memory})]] or library holds the rest.
        fix:
          - Run `nvidia-smi` on {node|the node}. Stop the other process if it is left over from a run of yours, or move to a free GPU.
          - *share_with_vllm
          - when: {log: 'tensorflow/(?:core|stream_executor|compiler)|jax\._src', not framework: 'vllm'}
            step: If TensorFlow or JAX is also imported, it reserves most of the GPU. Set `TF_FORCE_GPU_ALLOW_GROWTH=true` or `XLA_PYTHON_CLIENT_PREALLOCATE=false`.
          - when: {not during: 'loading', not batch_size: '= 1', free: '< 50% of total'}
            step: If the GPU has to be shared, lower {batch_setting|the batch size} to fit in what is left.
        action: null
        example: 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 96.00 MiB. GPU 0 has a total capacity of 79.15 GiB of which 41.25 MiB is free. Process 5120 has 71.02 GiB memory in use. Including non-PyTorch memory, this process has 8.07 GiB memory in use. Of the allocated memory 7.41 GiB is allocated by PyTorch, and 90.12 MiB is reserved by PyTorch but unallocated.'
      - when: {wanted: '< 50% of free', free: '> 2 GiB'}
        title: GPU memory was refused although some is free
        explanation: The driver refused {wanted}[[ at {place}]] while reporting {free} free[[ of {total}]]. That points to a limit outside PyTorch, or to another process that has just released memory.
        fix:
          - Check `ulimit -v` in the job and the host's free memory. CUDA maps GPU memory into the process's address space, so that limit should be `unlimited`.
          - If this cluster shares GPUs, check `nvidia-smi` for other processes and `CUDA_MPS_PINNED_DEVICE_MEM_LIMIT` for a cap, and ask for a whole GPU.
        action: null
        example: 'RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB (GPU 0; 23.70 GiB total capacity; 1.20 GiB already allocated; 20.91 GiB free; 1.25 GiB reserved in total by PyTorch)'
      - when: {in_vllm: 'yes', nearby: ' in (?:load_model|create_weights)\b|Failed to load model'}
        title: The model's weights do not fit on the GPU
        explanation: vLLM ran out of GPU memory while loading the weights, before it made any cache.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - Split the model over more GPUs with `--tensor-parallel-size`, or use a GPU with more memory. Weights in bf16 take 2 GB for each billion parameters.
          - Or load a quantized checkpoint (AWQ, GPTQ or FP8), or a smaller model.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/vllm/worker/model_runner.py", line 1110, in load_model
              self.model = get_model(vllm_config=self.vllm_config)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 462.00 MiB.
      - when: {in_vllm: 'yes'}
        explanation: vLLM ran out of GPU memory beside its weights and key-value cache.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - Lower `gpu_memory_utilization`, for example to 0.8, to leave room outside the cache.
          - Lower `max_num_seqs`, `max_num_batched_tokens` or `max_model_len`.
          - when: {traceback: 'capture|cuda_?graph'}
            step: It failed while capturing CUDA graphs, which `enforce_eager=True` skips.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/vllm/v1/sample/sampler.py", line 61, in forward
              logits = logits.to(torch.float32)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.16 GiB.
      - when: {traceback: 'torch/serialization\.py in _?load:|optim/optimizer\.py in load_state_dict:'}
        title: GPU out of memory while loading a checkpoint
        explanation: The GPU filled up while a checkpoint was being restored[[, at {place}]]. `torch.load` puts each tensor on the GPU that saved it, beside the model's own copy.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - Load it with `map_location="cpu"`, and delete the loaded dictionary after `load_state_dict`. The batch size makes no difference here.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/serialization.py", line 1025, in load
              return _load(opened_zipfile, map_location, pickle_module)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 224.00 MiB.
      - when: {memory_site: optimiser}
        title: GPU out of memory in the optimiser
        explanation: The optimiser ran out of GPU memory[[ at {place}]]. Adam keeps two more copies of every trained weight, whatever the batch size.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - *defragment
          - when: {function: '^_multi_tensor_adam'}
            step: Pass `fused=True` or `foreach=False` to the optimiser. Its default mode makes one more temporary copy of all the weights.
          - when: {not uses_deepspeed: '.', not framework: 'verl|megatron', not traceback: 'bitsandbytes'}
            step: Use an optimiser with less state, such as bitsandbytes' `AdamW8bit` or Adafactor.
          - when: {framework: verl}
            step: Set `optimizer_offload=True` for the actor, or add GPUs.
          - when: {framework: megatron}
            step: Add `--use-distributed-optimizer`, or raise `--tensor-model-parallel-size`.
          - when: {uses_deepspeed: 'yes'}
            step: Set `zero_optimization.offload_optimizer.device` to `cpu`, or add GPUs so that each holds a smaller share.
          - *zero_three
          - when: {not uses_deepspeed: '.', not uses_fsdp: '.', not framework: 'verl|megatron'}
            step: Or shard the optimiser over several GPUs with FSDP or ZeRO. Plain data parallelism keeps all of it on each GPU.
          - &train_less
            when: {not uses_lora: '.', not framework: 'megatron|torchtitan'}
            step: If you are fine-tuning, train a LoRA adapter instead of all the weights.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/optim/adamw.py", line 128, in _init_group
              state["exp_avg_sq"] = torch.zeros_like(p)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 172.00 MiB.
      - when: {during: loading}
        title: GPU out of memory while loading the model
        explanation: The GPU filled up while the model was being set up[[, at {place}]], so the batch size makes no difference.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - *mig_slice
          - when: {traceback: 'parallel/distributed\.py in __init__:'}
            step: '`DistributedDataParallel` needs a second copy of the trained weights on each GPU. Shard the model with FSDP or ZeRO instead.'
          - when: {traceback: 'prepare_model_for_kbit_training'}
            step: '`prepare_model_for_kbit_training` converts every unquantized weight to fp32. Replace it with `model.enable_input_require_grads()`.'
          - when: {traceback: 'fsdp/'}
            step: Build the model on the CPU or the meta device, and give FSDP an `auto_wrap_policy`, so that it moves and shards one layer at a time.
          - *zero_three
          - when: {zero_stage: '= 3', not traceback: 'partition_parameters'}
            step: Create the training arguments before `from_pretrained`, and drop `device_map` and `.to(device)`, so that ZeRO-3 shards the weights as they load.
          - *offload
          - when: {uses_deepspeed: 'yes', not zero_stage: '.'}
            step: Use ZeRO stage 3, the only stage that shards the weights, and create the training arguments before `from_pretrained`.
          - when: {not is_quantized: '.', not precision: '.'}
            step: If the weights load in fp32, which is the usual default, load them in half precision (`torch_dtype=torch.bfloat16`, or `float16` before Ampere).
          - when: {not uses_deepspeed: '.', not uses_fsdp: '.'}
            step: Use a GPU with more memory, or spread the model over several (`device_map="auto"` for inference, FSDP or ZeRO-3 for training).
          - when: {not is_quantized: '.'}
            step: For inference or LoRA, quantize the weights (`load_in_4bit=True`), and free any model that was loaded earlier.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/nn/modules/module.py", line 927, in _apply
              param_applied = fn(param)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 172.00 MiB.
      - when: {during: saving}
        title: GPU out of memory while saving
        explanation: The GPU filled up while the weights were being gathered or copied for saving[[, at {place}]]. The batch size is not the cause.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - when: {uses_fsdp: 'yes'}
            step: Save with `SHARDED_STATE_DICT`, or gather on the host with `FullStateDictConfig(offload_to_cpu=True, rank0_only=True)`.
          - when: {zero_stage: '= 3'}
            step: Set `stage3_gather_16bit_weights_on_model_save` to false, and merge the shards afterwards with `zero_to_fp32.py`.
          - when: {not uses_fsdp: '.', not zero_stage: '= 3'}
            step: Move the weights to the CPU before copying, merging or saving them.
          - Free the gradients first, with `optimizer.zero_grad(set_to_none=True)` and `torch.cuda.empty_cache()`.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/transformers/trainer.py", line 3801, in save_model
              state_dict = self.accelerator.get_state_dict(self.model)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.96 GiB.
      - when: {traceback: ' in (?:nested_concat|torch_pad_and_concatenate):'}
        title: GPU out of memory collecting evaluation results
        explanation: The Trainer keeps the logits of the whole evaluation set on the GPU for `compute_metrics`, and they outgrew it. A smaller batch does not shrink them.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - Pass `preprocess_logits_for_metrics` to keep only what the metric needs, such as the argmax.
          - Set `eval_accumulation_steps=1`, which moves the results to the host after each batch.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/transformers/trainer_pt_utils.py", line 99, in torch_pad_and_concatenate
              return torch.cat((tensor1, tensor2), dim=0)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 21.40 GiB.
      - when: {during: evaluation}
        title: GPU out of memory in evaluation
        explanation: The job ran out of GPU memory in evaluation or inference[[, in {memory_site}]][[, at {place}]].[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - *defragment
          - when: {not has_no_grad: '.'}
            step: If the loop is not under `torch.no_grad()`, put it there; `model.eval()` alone still keeps every activation.
          - Lower {eval_batch_setting|the batch size used for evaluation}.
          - *fused_attention
          - when: {not framework: 'transformers'}
            step: Move the outputs that you collect off the GPU, with `.cpu()` or `.item()`.
          - when: {framework: transformers}
            step: Truncate the evaluation samples as the training samples are, and set `eval_accumulation_steps=1`.
        action: null
        example: |
          Traceback (most recent call last):
            File "/home/ana/fit.py", line 61, in validate
              scores = model(images)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.53 GiB.
      - when: {during: generation, not traceback: 'training_step'}
        title: GPU out of memory while generating
        explanation: The job ran out of GPU memory while generating[[, in {memory_site}]][[, at {place}]].[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - *defragment
          - when: {traceback: 'diffusers/'}
            step: Lower the batch size, resolution or number of frames, or call `pipe.enable_model_cpu_offload()` and `pipe.vae.enable_tiling()`.
          - when: {not traceback: 'diffusers/'}
            step: Generate a smaller batch of prompts at a time, and lower `num_beams` or `num_return_sequences` if they are set.
          - *fused_attention
          - when: {not traceback: 'diffusers/'}
            step: Truncate long prompts and lower `max_new_tokens`; the key-value cache grows with every token.
        action: null
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/transformers/generation/utils.py", line 3206, in _sample
              outputs = self(**model_inputs, return_dict=True)
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.31 GiB.
      - when: {batch_size: '= 1'}
        explanation: The job ran out of GPU memory[[ in {memory_site}]][[ at {place}]], with a batch size that is already 1.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        fix:
          - *stray_contexts
          - *mig_slice
          - *defragment
          - *share_with_vllm
          - *smaller_logits
          - *fused_attention
          - *recompute
          - when: {not memory_site: 'logits'}
            step: Lower {length_setting|the sequence length or input size}[[ (now {sequence_length})]].
          - *zero_three
          - *offload
          - *more_shards
          - when: {uses_lora: 'yes', not is_quantized: '.'}
            step: Load the frozen base model in 4 bits (QLoRA), or use a GPU with more memory.
          - when: {not uses_deepspeed: '.', not uses_fsdp: '.', not framework: 'megatron|torchtitan'}
            step: Shard the model over several GPUs with FSDP or ZeRO-3, or use a GPU with more memory.
          - when: {framework: megatron}
            step: Raise `--tensor-model-parallel-size` or `--context-parallel-size`.
          - *train_less
        action: null
        example: |
          Instantaneous batch size per device = 1
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.
      - when: {during: first step}
        explanation: The job ran out of GPU memory in its first step[[, in {memory_site}]][[, at {place}]], so these settings cannot fit.[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]]
        example: |
          0%|          | 0/750 [00:00<?, ?it/s]
          Traceback (most recent call last):
            File "/home/ana/fit.py", line 74, in train_epoch
              loss.backward()
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.
      - when: {step: '>= 50'}
        explanation: The job ran out of GPU memory[[ in {memory_site}]][[ at {place}]].[[ It asked for {wanted}[[ with {free} free]][[ on a GPU of {total}]].]] Earlier steps fitted, so this batch was larger than most, or memory use has crept up.
        fix:
          - *defragment
          - when: {not batch_size: '= 1'}
            step: If samples vary in size, cap {length_setting|their length}, or halve {batch_setting|the micro batch size}[[ (now {batch_size})]] so that the largest batch fits.
          - when: {not framework: 'transformers|megatron|torchtitan'}
            step: If `torch.cuda.memory_allocated()` rises from step to step, a tensor is being kept with its graph. Store `loss.item()` or `.detach()` in totals and lists.
          - *smaller_logits
          - *recompute
        example: |
          step 398/900 loss 1.31
          step 399/900 loss 1.30
          step 400/900 loss 1.29
          torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.
    examples:
      - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 6.25 GiB. GPU 0 has a total capacity of 79.15 GiB of which 1.31 GiB is free.'
      - 'torch.cuda.OutOfMemoryError: Allocation on device'
      - 'RuntimeError: Allocation on device 0 would exceed allowed memory. (out of memory)'
      - 'cupy.cuda.memory.OutOfMemoryError: Out of memory allocating 4,000,000,000 bytes'
      - 'MemoryError: std::bad_alloc: out_of_memory: RMM failure'
      - 'RuntimeError: XPU out of memory. Tried to allocate 1.00 GiB'
      - 'RuntimeError: NPU out of memory. Tried to allocate 1.00 GiB'
      - 'RuntimeError: MPS backend out of memory (MPS allocated: 17.9 GB)'
      - 'ResourceExhaustedError: Out of memory error on GPU 0. Cannot allocate 1.1GB memory on GPU 0'
      - 'RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB (GPU 0; 10.76 GiB total capacity; 9.71 GiB already allocated; 5.56 MiB free; 9.82 GiB reserved in total by PyTorch)'
      - 'torch.OutOfMemoryError: HIP out of memory. Tried to allocate 1.50 GiB. GPU 0 has a total capacity of 63.98 GiB of which 512.00 MiB is free.'
    near_misses:
      - 'Reduce the batch size if you run out of memory'
      - 'Tip: if you see CUDA out of memory, lower --batch-size'

clues:
  # Where the memory ran out, from the last few frames.
  - when: {traceback: '(?:torch/optim/|transformers/optimization\.py|bitsandbytes/optim/|(?:ops/adam|apex/optimizers)/)[^\n]*$| in (?:initialize_optimizer_states|_create_fp32_partitions):|zero/stage_1_and_2\.py in (?:__init__|step):'}
    set: {memory_site: the optimiser}
  - when: {traceback: '(?:logits|lm_head|cross_entropy|log_softmax|ForCausalLMLoss)[^\n]*$|lm_head\([^\n]*(?:\n[^\n]*(?:nn/modules/|accelerate/hooks)[^\n]*)+$'}
    set: {memory_site: the logits and loss}
  - when: {traceback: '(?i)(?:\b(?:attn|att|attention)(?:_(?:weights?|scores?|probs))? [+*]?= .*(?:softmax|matmul|bmm|einsum|@|dropout|mask|\.to\()|scaled_dot_product_attention\(|softmax\((?:attn|attention)|in eager_attention_forward:)[^\n]*(?:\n[^\n]*torch/nn/functional\.py[^\n]*)?$'}
    set: {memory_site: attention}
  - when: {traceback: 'torch/autograd/\S+ in (?:backward|_engine_run_backward):'}
    set: {memory_site: the backward pass}
  - when: {traceback: 'decorate_context|prediction_step|validation_step'}
    set: {has_no_grad: 'yes'}
  - when: {traceback: 'packages/vllm/'}
    set: {in_vllm: 'yes'}
  - when: {line: 'Failed to load model - not enough GPU memory'}
    set: {in_vllm: 'yes'}

  # What the allocator's figures show.
  - when: {wanted: '> total'}
    set: {is_beyond_gpu: 'yes'}
  - when: {wanted: 'more than 1EB|\d{4}\.\d+ GiB'}
    set: {is_beyond_gpu: 'yes'}
  - when: {unused: '> 8% of total', wanted: '< unused'}
    set: {is_fragmented: 'yes'}
  # The unused and the free memory would together have been enough.
  - when: {unused: '> 8% of total', wanted: '< 200% of unused', free: '> 50% of wanted'}
    set: {is_fragmented: 'yes'}
  - when: {unused: '> 8% of total', wanted: '< 125% of unused', free: '> 20% of wanted'}
    set: {is_fragmented: 'yes'}
  - when: {in_tensors: '< 80% of reserved', reserved: '> 60% of total', wanted: '< 20% of reserved'}
    set: {is_fragmented: 'yes'}
  - when: {line: 'HIP out of memory.*max_split_size_mb'}
    set: {allocator_setting: 'PYTORCH_HIP_ALLOC_CONF=max_split_size_mb:128'}
  - when: {line: 'HIP out of memory'}
    set: {allocator_setting: 'PYTORCH_HIP_ALLOC_CONF=expandable_segments:True'}
  - when: {reserved: '.'}
    set: {allocator_setting: 'PYTORCH_CUDA_ALLOC_CONF=max_split_size_mb:128'}
  # In a container the job's own process is listed by number too, so a listed process is another's
  # only if "this process" is listed beside it. Otherwise a fifth of the GPU must be unaccounted for.
  - when: {line: 'this process has', message: 'Process (?P<other_pid>\d+) has (?P<other_memory>[\d.]+ GiB)', other_memory: '> 20% of total'}
    set: {gpu_is_shared: 'yes'}
  - when: {allocated: '< 60% of total', unused: '< 10% of total', free: '< 10% of total'}
    set: {gpu_is_shared: 'yes'}
  - when: {allocated: '< 30% of total', unused: '< 10% of total', free: '< 40% of total'}
    set: {gpu_is_shared: 'yes'}
  - when: {reserved: '< 60% of total', free: '< 15% of total'}
    set: {gpu_is_shared: 'yes'}
