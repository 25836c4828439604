# What the names of a run's settings and packages mean. docs/changes.md describes how this is used.
# Patterns ignore case and spaces. They see a name with `_` between its words, and must match whole words.

# These differ from run to run without making a difference.
noise: >-
  seeds? | random_state | date | datetime | timestamp | (start|end|current|create|launch)_?time | started | created
  | (job|run|task|array|step|trial|exp|experiment|session|rdzv|group|proc|node|local|process|worker|gpu|device|container)_?(id|ids|idx|index|uuid)
  | jobid | pid | ppid | uid | uuid | id$ | (local|global|node|world|machine|parallel|dp|tp|pp)_?rank | ^rank$ | ^task$ | ^gpu$
  | host | hosts | hostname | hostfile | node$ | nodename | node_?list | ip | addr | address | port | endpoint | master | dist_url | init_method | world_info
  | exit_?code | traceback$ | error_file | (template|revision)_hash
  | visible_devices | ^slurm | ^pbs | ^ssh | ^conda | ^ce | ^ps1 | ^pwd | oldpwd | cwd | shlvl | ^user$ | ^home$
  | (out|output|outputs|save|saving|log|logs|logging|result|results|work|working|run|exp|experiment|job|tmp|temp|scratch|ckpt|checkpoint|checkpoints|snapshot|tb|summary|export|local|root)_?(dir|directory|folder|root)
  | (out|output|outputs|save|log|logging|result|results|run|exp|tmp)_?(path|file|filename|name|prefix|to) | ^(out|output|save|log|error|name)$
  | (run|exp|experiment|job|project|trial|task|pod|group)_name | ^(run|exp|experiment|job|project|group)$ | hub_model_id | suffix | comment | notes | tags? | description
  | tensorboard | wandb | mlflow | comet | neptune | swanlab | tmpdir | ^(warning|note|info|hint|status|example|sample|prompt|response|question|answer|text|input_ids|labels)$
secret: >-
  (?<!pad_)(?<!eos_)(?<!bos_)token$ | password | passwd | secret | credentials? | auth$ | authorization | cookies? | ^key$
  | (api|access|private|auth|license|signing|encryption|client|app|account|session)_?key

# A number under one of these names was measured, and not chosen.
measured: >-
  (loss|losses|acc|acc1|acc5|accuracy|ppl|perplexity|f1|auc|bleu|wer|mse|mae|rmse|precision_at|recall|score|reward|(?<!max_)(?<!clip_)grad_norm|mean|std|avg
  |(?<!max_)(?<!wall_)time|runtime|elapsed|duration|took|eta|seconds|speed|throughput|per_s|per_sec|per_second|mfu|tflops|flos|latency|bandwidth
  |used|usage|free|available|allocated|reserved|peak|util|(?<!gpu_memory_)utilization|percent|rss|temp|best|progress|done)(_(s|ms|gb|mb|\d+))?$
  | ^(global_|current_|cur_|start_|last_)?(step|iter|iteration|epoch|it|batch_idx)$

# These say how often a job reports or saves, which seldom breaks it.
routine: (log|logging|print|display|report|eval|val|test|save)_(steps|interval|every|freq|frequency) | steps_per_print | verbose | log_level

# Such a name before any number like 2.4 is a version. Other names need more of a cue.
packages: >-
  python torch torchvision torchaudio torchtune numpy scipy pandas scikit-learn transformers tokenizers datasets accelerate peft trl
  deepspeed lightning pytorch-lightning flash-attn xformers bitsandbytes triton vllm sglang ray jax jaxlib flax tensorflow keras
  diffusers timm pyarrow protobuf pydantic pillow huggingface-hub safetensors megatron-core transformer-engine apex unsloth
  cuda cudnn nccl rocm driver gcc glibc openmpi
aliases:
  {pytorch: torch, np: numpy, pd: pandas, tf: tensorflow, sklearn: scikit-learn, pil: pillow, cv2: opencv-python, yaml: pyyaml,
   python3: python, cudatoolkit: cuda, nvidia-driver: driver}
spellings: {python: Python, cuda: CUDA, cudnn: cuDNN, nccl: NCCL, rocm: ROCm, driver: NVIDIA driver}

# The platform's facts that describe a job's set-up, and what to call them.
facts:
  {job_image: image, gpus: GPUs, job_gpus: GPUs, node_count: nodes, cpus: CPUs, job_memory: memory limit, memory_limit: memory limit,
   time_limit: time limit, partition: partition}

topics:
  batch: (?<!global_)(batch_?size|batch|bsz|bs|mbs) | num_generations | num_beams | rollout_n
  length: (seq|sequence|context|ctx|prompt|response|source|target|model|cutoff|max)_?(len|length) | block_size | max_(new_)?tokens | positions? | position_embeddings | (image|img|crop|input)_size | resolution | num_frames
  size: hidden | d_model | n_embd | dim | width | depth | layers? | heads? | experts | lora_(r|rank) | ^r$ | intermediate_size | channels
  vocabulary: vocab | vocab_size | tokenizer | (num|n)_(classes|labels)
  model: ^model$ | model_(name|path|id|type|size) | arch | architectures? | backbone | pretrained | base_model
  precision: fp16 | bf16 | fp8 | fp32 | tf32 | dtype | precision | amp | loss_scale | load_in_[48]bit | quantization
  saving_memory: (gradient|activation)_checkpointing | recompute | offload | zero | stage | fsdp | flash | attn_implementation
  memory_share: memory_utilization | mem_fraction
  parallelism: parallel_size | tp | pp | world_size | nproc | nnodes | n_gpus? | num_(gpus|processes|nodes) | ^gpus$ | ^nodes$
  workers: workers | prefetch | num_proc | buffer_size
  rate: lr | learning_rate
  stability: warmup | clip | max_grad_norm | eps | epsilon | optim | optimizer | beta[12]? | momentum
  data: data | dataset | datasets | (train|val|valid|eval|test)_(file|files|path|dir|split) | columns? | split
  checkpoint: resume | checkpoint | ckpt | ^load$ | init_from
  duration: epochs | (max|train|total|num|training)_(steps|iters|samples) | accumulation
  saves: save_(steps|interval|every|total_limit)
  communication: timeout | backend | ^nccl | ^gloo | find_unused_parameters
  memory: memory_limit | ^mem$ | mem_per
  time: time_limit | ^time$
  hardware: gpu_type | ^partition$
  gpu_software: ^(torch|jax|jaxlib|tensorflow|cuda|cudnn|nccl|rocm|nvidia_driver|triton)$
  environment: ^image$ | ^python$
  code: ^commit$

# These topics are also switched on and off, which counts as a rise or a fall.
switches: [saving_memory, precision]
switched_off: ["false", "no", none, not set, eager, fp32, float32, torch.float32, "32", 32-true]

# The topics that can bring each cause about, likeliest first. With + only a rise can, and with - only a fall.
causes:
  gpu_oom: [batch+, length+, size+, saving_memory-, precision-, model, memory_share, parallelism-, hardware]
  host_oom: [memory-, workers+, batch+, length+, data, model, size+]
  shared_memory: [workers+, batch+, length+]
  os_limit: [workers+]
  disk_full: [saves, model, data]
  numerical: [rate+, precision, stability, data]
  time_limit: [time-, duration+, parallelism-, length+, size+, model, data, hardware, workers-]
  collective: [communication, parallelism, gpu_software]
  gpu_unavailable: [gpu_software, environment, parallelism, hardware]
  version_mismatch: [environment]
  missing_dependency: [environment]
  image: [environment]
  container_runtime: [environment]
  capacity: [parallelism+, memory+, time+, hardware]
  checkpoint: [checkpoint, model, size, vocabulary]
  bad_data: [data, vocabulary]
  user_code: [code]

# These bring the cause about only now and then, so going back is merely worth a try.
seldom: {host_oom: [batch+, length+]}

# The topics for words in the error, whatever its cause.
errors:
  index out of (range|bounds)|out of bounds|srcIndex|device-side assert: [length+, vocabulary]
  size mismatch|must match the size|shapes? .*(multiplied|invalid|broadcast|mismatch): [length, size, vocabulary, batch, model]
  divisible: [size, parallelism, batch]
  dtype|scalar type|\bHalf\b|BFloat16|unscale FP16: [precision]
  cuda|cudnn|cublas|nccl|kernel image|undefined symbol: [gpu_software, hardware]

# These errors name a setting, but no other value of it would help.
whatever_the_value: 'command not found|: --[\w-]+=\S*: No such file|unrecognized arguments|unexpected keyword'

# No change to a job brings these about, so none is advised against.
outside_the_job: [gpu_hardware, node_failure, preempted, cancelled, platform, rate_limited, volume, queued, none]
# For these, another day's data or another run's checkpoint is worth showing.
of_the_input: [bad_data, checkpoint, numerical]
# For these, a package or a number that the error names is a suspect. For a lack of memory, it is not.
in_the_code: [version_mismatch, missing_dependency, user_code, config, unknown, checkpoint, bad_data, gpu_unavailable]
