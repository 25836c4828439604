# docs/ranks.md lists the values that describe the ranks, such as `collective_pattern`.
version: 1
clues:
  # What the job's last lines say that it was doing when the ranks began to wait.
  - when: {last_output: '(?i)(?:\bsaved\b|done saving|finished saving|saving (?:done|complete))[^\n]*$'}
    set: {has_just_saved: 'yes'}
  - when: {last_output: '(?i)\b(?:upload(?:ing)?|push(?:ing)?[ _]to[ _](?:the )?hub|syncing to)\b|\.(?:safetensors|bin|pt): +\d+%.*B/s\]$'}
    set: {held_up_by: transferring files}
  - when: {last_output: '(?i)\bsaving\b|\bwriting (?:the )?(?:checkpoint|model)|\bsave_(?:state|model|checkpoint|pretrained)|gathering (?:the )?(?:full )?state', not has_just_saved: '.'}
    set: {held_up_by: saving a checkpoint}
  - when: {last_output: '(?i)tokeni[sz](?:ing|er on|ation)|\b(?:Map|Filter)(?: \(num_proc=\d+\))?: |examples/s|Generating \w+ split|\b(?:pre-?processing|packing|grouping texts|converting format)|\b(?:building|creating|preparing|caching|indexing|scanning) [\w -]{0,20}(?:data|index|indices|latents|cache|features|labels)'}
    set: {held_up_by: preparing the data}
  - when: {last_output: '(?i)\b(?:generating|sampling|rendering|rollouts?)\b'}
    set: {held_up_by: generating samples}
  - when: {last_output: '(?i)\b(?:evaluating|validating|testing|(?:running|starting|start|begin) (?:\w+ )?(?:eval|valid|test|infer|predict)\w*|(?:computing|calculating) (?:the )?(?:metrics?|fid|bleu|map|wer|scores?))\b|(?m:^\W*(?:eval\w*|val\w*|test|predict\w*)\b[^|\n]*\d%\|)'}
    set: {held_up_by: evaluating}
  - when: {last_output: '(?i)\b(?:downloading|fetching \d+ files)\b'}
    set: {held_up_by: downloading}
  - when: {last_output: '(?i)\bloading (?:the )?(?:checkpoint|model|weights|pretrained)[^\n]*$'}
    set: {held_up_by: loading the model}
  - when: {last_output: '(?i)\b(?:compiling|building extension|autotun\w+)\b'}
    set: {held_up_by: compiling}
  - when: {collective_pattern: 'alone|operations|sizes', nearby: 'ALLGATHER', log: 'train_runtime|Training completed'}
    set: {held_up_by: saving the final model}
  - when: {collective_pattern: 'alone|operations', nearby: 'Trainer\.fit. stopped'}
    set: {held_up_by: saving or testing the final model}
  - when: {not held_up_by: '.', last_output: '(?i)\b(?:99|100)%\|[^\n]*$|end of (?:the )?epoch|epoch \S+ (?:is )?(?:done|finished|complete|ended)|(?:finished|completed) epoch|\bexhausted\b|(?:ran )?out of (?:data|batches|samples)|no more (?:data|batches)|StopIteration'}
    set: {at_epoch_end: 'yes'}

  # Models and data that send ranks down different paths.
  - when: {log: '(?i)[a-z\d]VLFor|\d-VL\b|\b(?:llava|internvl|paligemma|idefics|mllama|pixtral|minicpm-?v)|vision[_ ](?:tower|encoder|model)|mm_projector|multi-?modal|image_processor|pixel_values'}
    set: {model_branches_on: images}
  - when: {log: '(?i:mixtral|deepseek-?v[23]|gpt[-_]?oss|num_(?:local_)?experts\W+[1-9]|n_routed_experts|\bmoe\b|\dB-A\d+B)|[a-z\d]Mo[eE][A-Z]'}
    set: {model_branches_on: experts}
  - when: {log: 'IterableDataset|(?i:streaming\W{1,4}true|--streaming|webdataset|split_dataset_by_node)|\| \d+/\? \['}
    set: {streams_data: 'yes'}
  - when: {zero_stage: '= 3'}
    set: {sharded_by: ZeRO-3}
  - when: {log: '\bFSDP|FullyShardedDataParallel|distributed/fsdp/'}
    set: {sharded_by: FSDP}
  - when: {log: 'Saving DeepSpeed Model'}
    set: {sharded_by: DeepSpeed}
  - when: {uses_deepspeed: 'yes'}
    set: {sharded_by: DeepSpeed}

  # Each trainer's names for its timeout and for the call that saves.
  - when: {framework: verl}
    set: {timeout_setting: '`actor_rollout_ref.nccl_timeout`, in seconds'}
  - when: {framework: megatron, log: 'megatron/|distributed_timeout_minutes'}
    set: {timeout_setting: '`--distributed-timeout-minutes`'}
  - when: {framework: torchtitan}
    set: {timeout_setting: '`comm.train_timeout_seconds`, or `comm.init_timeout_seconds` before the first step'}
  - when: {framework: lightning}
    set:
      timeout_setting: '`DDPStrategy(timeout=timedelta(hours=2))`, or the same argument of your strategy'
      collective_save: '`trainer.save_checkpoint()`'
  - when: {framework: transformers}
    set:
      timeout_setting: '`ddp_timeout` in the training arguments, such as 7200 (seconds)'
      collective_save: '`trainer.save_model()`'
  - when: {log: 'accelerate[./](?:accelerator|commands|checkpointing)|bin/accelerate|Distributed environment: '}
    set:
      timeout_setting: '`Accelerator(kwargs_handlers=[InitProcessGroupKwargs(timeout=timedelta(hours=2))])`'
      collective_save: '`accelerator.save_state()` or `get_state_dict()`'
  - when: {log: 'RayTrainWorker'}
    set: {timeout_setting: '`TorchConfig(timeout_s=7200)`'}
  - when: {uses_deepspeed: 'yes'}
    set:
      timeout_setting: '`deepspeed.init_distributed(timeout=timedelta(hours=2))`, or `ddp_timeout` if the Hugging Face Trainer starts it'
      collective_save: '`engine.save_checkpoint()`'
  - when: {collective_pattern: '.'}
    set:
      timeout_setting: '`init_process_group(timeout=timedelta(hours=2))`, or `InitProcessGroupKwargs(timeout=...)` if you use Accelerate'
      collective_save: '`state_dict()`, `save_state()` or `save_checkpoint()`'

  # Whether the GPUs talk across nodes.
  - when: {node_count: '> 1'}
    set: {spans: nodes}
  - when: {log: ' via NET/|\bnNodes (?:[2-9]|\d\d)|nnodes[ =](?:[2-9]|\d\d)'}
    set: {spans: nodes}
  - when: {node_count: '= 1'}
    set: {spans: one node}
