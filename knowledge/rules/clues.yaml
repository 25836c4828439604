# Values that any rule can ask about or show. The first clue that gives a name decides its value.
version: 1
clues:
  # Where the job ran, if the platform is not known otherwise.
  - when: {log: 'slurmstepd|srun: |sbatch: |SLURM_JOB_?ID|/slurm_script'}
    set: {platform: slurm}
  - when: {log: '=>> PBS: |PBS_JOBID|/mom_priv/jobs/'}
    set: {platform: pbs}
  - when: {log: '(?s:.*)(?:\*\*\* (?:JOB|STEP) |StepId=|/spool/\S*/job0*|SLURM_JOB_?ID[=:] ?|\bJobId=)(?P<slurm_job>\d+)'}
  - when: {platform: slurm}
    set: {scheduler_name: Slurm}
  - when: {platform: pbs}
    set: {scheduler_name: PBS}

  # The trainer. A package counts if the error passed through it or it printed its own progress.
  # An import, a warning or a list of installed packages does not show that it is in use.
  - when: {log: 'verl/(?:trainer|workers)/|actor_rollout_ref'}
    set: {framework: verl}
  - when: {log: 'megatron/training(?:/training)?\.py|consumed samples: '}
    set: {framework: megatron}
  - when: {log: 'torchtitan/train\.py|\[titan\] '}
    set: {framework: torchtitan}
  - when: {traceback: 'lightning/(?:pytorch/)?trainer/\S+ in [^<]'}
    set: {framework: lightning}
  - when: {traceback: '(?:transformers/trainer|trl/trainer/\w+)\.py in [^<]'}
    set: {framework: transformers}
  # Scripts with a loop of their own copy the Trainer's banner, but not these lines.
  - when: {log: 'transformers/trainer\.py", line \d+, in [^<]|\|trainer\.py:\d+\]|TrainingArguments\(|Total optimization steps = .*\n.*Number of trainable|\{.(?:eval_|train_)?(?:loss|runtime).: .*.epoch.: |--per_device_train_batch_size|\bper_device_train_batch_size=\d+,\n'}
    set: {framework: transformers}
  # These are built on the Trainer, and say so before it starts.
  - when: {log: '\] llamafactory\.\w| - llamafactory\.\w|llamafactory/train/|\[axolotl\.\w|\[INFO:swift\]'}
    set: {framework: transformers}
  - when: {log: 'lightning/(?:pytorch/)?trainer/\S+", line \d+, in [^<]|GPU available: \w+.*used: '}
    set: {framework: lightning}
  - when: {log: 'packages/vllm/\S+", line \d+, in [^<]|vLLM API server|Initializing an? (?:V\d )?LLM engine'}
    set: {framework: vllm}
  - when: {traceback: 'packages/torch/'}
    set: {framework: pytorch}
  - when: {traceback: 'packages/(?:jax|flax)/'}
    set: {framework: jax}
  - when: {exception_type: '^torch\.'}
    set: {framework: pytorch}
  - when: {log: 'packages/(?:tensorflow|keras|tf_keras)/\S+", line \d+, in [^<]|tensorflow\.python\.framework\.errors|\d+/\d+ (?:\[[=>.]{20,}\]|━{10,}) .*(?:ETA|/step)'}
    set: {framework: tensorflow}
  - when: {log: 'packages/(?:jax|flax)/\S+", line \d+, in [^<]|jaxlib\.\S+Error'}
    set: {framework: jax}
  - when: {log: 'packages/torch/|\btorch\.\w'}
    set: {framework: pytorch}

  # Each trainer's names for common settings.
  - when: {framework: verl}
    set:
      batch_setting: '`ppo_micro_batch_size_per_gpu`'
      eval_batch_setting: '`log_prob_micro_batch_size_per_gpu`'
      length_setting: '`data.max_response_length`'
      checkpointing_setting: '`model.enable_gradient_checkpointing=True`'
      resume_setting: '`trainer.resume_mode=auto`'
  - when: {framework: megatron}
    set:
      batch_setting: '`--micro-batch-size`'
      length_setting: '`--seq-length`'
      checkpointing_setting: '`--recompute-granularity full`'
      bf16_setting: '`--bf16`'
      resume_setting: '`--load`'
  - when: {framework: torchtitan}
    set:
      batch_setting: '`training.local_batch_size`'
      length_setting: '`training.seq_len`'
      checkpointing_setting: '`activation_checkpoint.mode = "full"`'
  - when: {framework: transformers, log: 'llamafactory|llmtuner'}
    set: {length_setting: '`cutoff_len`'}
  - when: {framework: transformers, traceback: '(?:grpo|rloo)_trainer\.py'}
    set: {length_setting: '`max_completion_length`'}
  - when: {framework: transformers, traceback: 'trl/trainer/'}
    set: {length_setting: '`max_length`'}
  - when: {framework: transformers, log: 'axolotl[/.]'}
    set:
      batch_setting: '`micro_batch_size`'
      eval_batch_setting: '`eval_batch_size`'
      length_setting: '`sequence_len`'
  - when: {framework: transformers}
    set:
      batch_setting: '`per_device_train_batch_size`'
      eval_batch_setting: '`per_device_eval_batch_size`'
      accumulation_setting: '`gradient_accumulation_steps`'
      checkpointing_setting: '`gradient_checkpointing=True`'
      bf16_setting: '`bf16=True`'
      resume_setting: '`resume_from_checkpoint`'
  - when: {framework: lightning}
    set:
      accumulation_setting: '`accumulate_grad_batches`'
      bf16_setting: '`precision="bf16-mixed"`'
      resume_setting: '`trainer.fit(ckpt_path=...)`'

  # What the job was doing: import, loading, data, first step, training, evaluation, saving or generation.
  - when: {exception: '^(?:Import|ModuleNotFound)Error$'}
    set: {during: import}
  - when: {traceback: ' in _?(?:save|save_(?:checkpoint|model|pretrained|state|file|fsdp_\w+|16bit_model)|get_state_dict|merge_and_unload|zero3_consolidated_16bit_state_dict):|: torch\.save\(|modules/module\.py in state_dict:'}
    set: {during: saving}
  - when: {traceback: ' in _?(?:from_pretrained|from_config|load_(?:model|checkpoint|state_dict|weights|from_checkpoint|state|pretrained\w*)|(?:init|build|create)_model|move_model_to_device|model_to_device|prepare_model\w*|get_peft_model):|modules/module\.py in _apply:|torch/serialization\.py in _?load:|deepspeed/__init__\.py in initialize:|(?:parallel/distributed|fully_sharded_data_parallel)\.py in __init__:'}
    set: {during: loading}
  # Ranks that print at once shred a traceback, but its lines are still there.
  - when: {not traceback: 'forward|backward', nearby: 'modules/module\.py", line \d+, in (?:convert|_apply)\b'}
    set: {during: loading}
  - when: {traceback: 'torch/utils/data/|packages/datasets/\S+ in [^<]| in (?:load_dataset|\w*collate\w*):'}
    set: {during: data}
  - when: {traceback: ' in (?:evaluation_loop|prediction_step|validation_step|_run_evaluate|_run_sanity_check):'}
    set: {during: evaluation}
  - when: {traceback: 'transformers/generation/\S+ in [^<]| in generate(?:_sequences)?:|pipelines/\S*pipeline_\w+\.py in __call__:'}
    set: {during: generation}
  - when: {training_frame: '.', step: '= 0'}
    set: {during: first step}
  - when: {training_frame: '.', not step: '.', nearby: '\b0%\|[^|]*\| 0/\d+ \[', not log: '\| [1-9]\d*/\d+ \[[^\]]*loss|.loss.: \d'}
    set: {during: first step}
  - when: {training_frame: 'backward|training_step|optim'}
    set: {during: training}
  - when: {traceback: ' in (?:\w+_)?(?:eval|evaluate|evaluation|validate|validation|valid|val|test|predict|infer|inference)(?:_(?:step|loop|epoch|one_epoch|model|batch|fn))?:'}
    set: {during: evaluation}
  - when: {training_frame: '.'}
    set: {during: training}
  - when: {traceback: ' in <module>: (?:import|from \S+ import) '}
    set: {during: import}
  - when: {last_activity: training, step: '= 0'}
    set: {during: first step}
  # A traceback would have shown loading, saving or data, so the last lines count for those only without one.
  - when: {last_activity: '(?P<during>training|evaluation)'}
  - when: {not traceback: '.', last_activity: '(?P<during>.+)'}
  - when: {traceback: '(?P<training_frame>\.backward\(| in (?:backward|training_step)\b|torch/optim/\S+ in (?:step|wrapper)\b)'}
  - when: {traceback: ' in (?P<training_frame>_inner_training_loop|_?train_(?:step|batch|(?:one_|an_)?epoch|loop)|update_policy):'}
  - when: {traceback: '(?s) in (?P<training_frame>train|fit):.* in forward:'}

  # The training batch of one device. Evaluation and global batches have other names.
  # A sweep prints several. The error's own line decides, and then the last one, which `(?s:.*)` finds.
  - when: {line: '(?i)(?:^|[\s(\[,])(?:--)?(?:batch[_ -]size|bsz?)(?: ?[=:] ?| )(?P<batch_size>[1-9]\d*)\b', not line: '(?i)(?:global|total|effective|eval\w*|val\w*) batch'}
  - when: {log: '(?s:.*)Instantaneous batch size per device = (?P<batch_size>\d+)'}
  - when: {log: 'ppo_micro_batch_size_per_gpu.?[:=] ?(?P<batch_size>[1-9]\d*)\b'}
  - when: {not framework: 'verl', log: '(?s:.*)(?:per_(?:device|gpu)_train_batch_size|\btrain_micro_batch_size_per_gpu|\bmicro[_-](?:train_)?batch[_-]size|\blocal_batch_size|\bbatch_size_per_(?:gpu|device))["'']?[ .:=,]+["'']?(?P<batch_size>[1-9]\d*)\b'}
  - when: {not framework: 'verl|megatron|vllm|transformers', log: '(?m)(?s:.*)(?:--batch[_-]size["'']?[ =,]+["'']?|Namespace\((?:.*, )?batch_size=|^batch_size ?= ?)(?P<batch_size>[1-9]\d*)\b'}
  # In a dump of a config, the training section comes before those for evaluation.
  - when: {not framework: 'verl|megatron|vllm|transformers', log: '(?m)^(?:wandb:)?\s*["'']?batch_size["'']?\s*[:=] ?(?P<batch_size>[1-9]\d*)\b'}
  - when: {line: '\b(?:max_)?seq(?:uence)?[_ -]len(?:gth)?(?: ?[=:] ?| )(?P<sequence_length>[1-9]\d{1,5})\b'}
  - when: {log: '(?m)(?s:.*)(?:--|^)(?:cutoff_len|max_seq_len(?:gth)?|seq[_-]length)[ =](?P<sequence_length>[1-9]\d{1,5})\b'}
  - when: {log: '\b(?:cutoff_len|max_seq_len(?:gth)?|seq[_-]length|sequence_len|max_response_length|max_completion_length)["'']?[ .:=,]+["'']?(?P<sequence_length>[1-9]\d{1,5})\b'}

  # Ways of saving memory that are already in use.
  - when: {log: 'deepspeed/runtime/\S+", line \d+, in [^<]|DeepSpeed info: version|DeepSpeedEngine configuration|Detected DeepSpeed ZeRO|ZeRO [Ss]tage \d|TorchBackend in DeepSpeed|\[partition_parameters\.py:\d+:|--deepspeed(?:_config)?["'']?[ =,]+["'']?\S+\.json|\bdeepspeed=\S+\.json|DistributedType\.DEEPSPEED'}
    set: {uses_deepspeed: 'yes'}
  - when: {traceback: 'zero/(?:stage3|partition_parameters|partitioned_param_coordinator|parameter_offload)\.py in [^<]'}
    set: {zero_stage: '3'}
  - when: {log: '\[partition_parameters\.py:\d+:\w+\]'}
    set: {zero_stage: '3'}
  - when: {log: '(?:ZeRO [Ss]tage |Detected DeepSpeed ZeRO-|zero_optimization_stage \.+ |"zero_optimization": \{\s*"stage": |.zero_optimization.: \{.stage.: |--zero_stage[ =])(?P<zero_stage>[0-3])\b'}
  - when: {uses_deepspeed: 'yes', log: '(?:zero_?|_z|stage_?)(?P<zero_stage>[0-3])\w*\.json'}
  - when: {log: 'distributed/(?:_composable/)?fsdp/\S+(?:", line \d+, in [^<]|:\d+: \w*Warning)|Applied [FH]SDP|DistributedType\.FSDP|\bfsdp=\[<|--fsdp[ =]+["'']?(?:full_shard|shard_grad_op|hybrid)|.strategy.: .fsdp2?.'}
    set: {uses_fsdp: 'yes'}
  - when: {log: 'peft/(?:tuners/lora/\w+|peft_model)\.py", line \d+, in [^<]|Fine-tuning method: [LD]oRA|\(lora_A\): |trainable%: [0-4]\.|(?:use_lora|lora_enable|use_peft)["'']?[ :=,]+["'']?[Tt]rue|finetuning_type["'']?[ :=,]+["'']?lora'}
    set: {uses_lora: 'yes'}
  - when: {log: 'bitsandbytes/(?:nn|autograd)/\S+", line \d+, in [^<]|load_in_[48]bit["'']?[ :=]+[Tt]rue|Quantizing model to \d bit'}
    set: {is_quantized: 'yes'}
  - when: {log: 'torch/utils/checkpoint\.py(?:", line \d+, in [^<]|:\d+: )|[Gg]radient checkpointing enabled|incompatible with gradient checkpointing|gradient_checkpointing["'']?[ :=,]+["'']?[Tt]rue|--gradient_checkpointing +--|recompute_granularity \.+ full|Applied full activation checkpointing'}
    set: {uses_checkpointing: 'yes'}
  - when: {traceback: '(?:activation_checkpointing/checkpointing|tensor_parallel/random|checkpoint_activations|gradient_checkpointing)\.py in (?:forward|backward):'}
    set: {uses_checkpointing: 'yes'}
  - when: {log: '\b(?P<precision>bf16|fp16)["'']?(?:=|: | \.+ |, | )["'']?[Tt]rue'}
  - when: {log: '(?m)(?: --|--mixed_precision[ =]|Mixed precision type: )(?P<precision>bf16|fp16)(?: +--|$)'}
  - when: {log: 'Using bfloat16 Automatic Mixed|Creating torch\.bfloat16 ZeRO|default dtype torch\.bfloat16|--mixed_precision[ =]bf16'}
    set: {precision: bf16}
  - when: {log: 'Using 16bit (?:native )?Automatic Mixed|Creating (?:torch\.float16|fp16) ZeRO|amp/grad_scaler\.py|scaler\.scale\(|--mixed_precision[ =]fp16'}
    set: {precision: fp16}

  # The hardware and the versions.
  - when: {log: '\b(?:NVIDIA|Tesla|Quadro|Instinct) (?:GeForce )?(?P<gpu_name>(?:RTX|GTX) (?:PRO )?A?\d{3,4}(?: Ti| Ada)?|(?:G?[ABH]|[KLMPTV])\d{1,3}[SG]?|TITAN \w+|MI\d{2,3}[XA]?)\b'}
  - when: {gpu_name: '^(?:[KMPV]\d|T4|GTX|TITAN|RTX (?:20\d0|[568]000$))'}
    set: {gpu_lacks_bf16: 'yes'}
  - when: {log: '(?m)(?:\b(?:Py)?[Tt]orch(?:[ _]version|\.__version__)["'']?[ .:=]+["'']?|load_entry_point\(.torch==|(?:^|[\s(])(?:Py[Tt]|t)orch:? +)(?P<torch_version>[12]\.\d{1,2}\.\d(?:\+(?:cu\d+|cpu|rocm[\d.]*\d))?)'}
  - when: {traceback: '/python(?P<python_version>[23]\.\d+)/'}
  - when: {log: '(?:/lib(?:64)?/python|\bPython(?: version)?:? )(?P<python_version>[23]\.\d+)[/.]'}
  - when: {log: '(?i)(?:\b|dist_|distributed_)(?:world[_ ]size|nranks)["'']?(?: ?[:=] ?| \.+ | )(?P<world_size>[1-9]\d*)\b'}
  - when: {log: '(?:Starting with|--num_processes[ =]) ?(?P<world_size>[1-9]\d*)(?: processes| --)'}
