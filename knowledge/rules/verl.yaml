# verl, and the trainers that are forks of it.
version: 1
rules:
  - id: verl-too-few-gpus
    cause: config
    when: {exception: ValueError, message: 'Total available GPUs (?P<available>\d+)\S* is less than total desired GPUs (?P<wanted>\d+)'}
    title: verl asks for more GPUs than Ray has
    explanation: '`trainer.n_gpus_per_node` × `trainer.nnodes` is {wanted}, and Ray has {available} free.'
    fix:
      - Set those two to match the job's GPUs, or request {wanted} and check that `CUDA_VISIBLE_DEVICES` lists them.
      - With several nodes, wait until `ray status` shows them all before starting the trainer.
    retry: after_fix
    fix_by: user
    situations:
      - when: {available: '= 0'}
        cause: gpu_unavailable
        title: Ray sees no free GPU
        explanation: verl needs {wanted} GPUs, and the Ray cluster that it joined has none free.
        fix:
          - Check that the job has GPUs and that `CUDA_VISIBLE_DEVICES` is not empty where Ray starts.
          - Run `ray status`. If it joined an old cluster of yours, stop that with `ray stop`. If Ray missed the GPUs, start it with `--num-gpus`.
        example: 'ValueError: Total available GPUs 0 is less than total desired GPUs 8'
    examples: ['ValueError: Total available GPUs 4.0 is less than total desired GPUs 8']
    near_misses: ['Total available GPUs: 8']

  - id: verl-batch-indivisible
    cause: config
    when: {exception: 'AssertionError|ValueError', message: 'real_train_batch_size \((?P<batch>\d+)\) must be divisible by [^(]*\((?P<divisor>\d+)\)'}
    title: verl's batch does not divide over the GPUs
    explanation: '`data.train_batch_size` × `actor_rollout_ref.rollout.n` is {batch}, which is not a multiple of {divisor}.'
    fix: ['Change either so that their product is a multiple of {divisor}, or change `trainer.n_gpus_per_node`.']
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: real_train_batch_size (20) must be divisible by minimal possible batch size (8)']
    near_misses: ['train_batch_size: 20']

  - id: verl-mini-batch-invalid
    cause: config
    when:
      exception: 'AssertionError|ValueError'
      message: 'ppo_mini_batch_size (?P<mini>\d+) should be (?:divisible by|larger than) (?:ppo_micro_batch_size_per_gpu (?P<micro>\d+)|0 after)'
    title: verl's mini batch does not fit its micro batch
    explanation: Each GPU gets `ppo_mini_batch_size` × `rollout.n` ÷ GPUs samples, here {mini}. That must be a positive multiple of `ppo_micro_batch_size_per_gpu`[[, which is {micro}]].
    fix:
      - {when: {mini: '> 0'}, step: 'Set `ppo_micro_batch_size_per_gpu` to a divisor of {mini}.'}
      - Raise `actor_rollout_ref.actor.ppo_mini_batch_size` if each GPU should get more, keeping it at most `data.train_batch_size`.
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: normalized ppo_mini_batch_size 6 should be divisible by ppo_micro_batch_size_per_gpu 4'
      - 'AssertionError: ppo_mini_batch_size 0 should be larger than 0 after normalization'
    near_misses: ['ppo_mini_batch_size: 6']

  - id: verl-mini-batch-over-batch
    cause: config
    when: {exception: 'AssertionError|ValueError', nearby: 'assert config\.data\.train_batch_size >= |train_batch_size \(\d+\) must be >= \S*ppo_mini_batch_size'}
    title: verl's mini batch is larger than its batch
    explanation: '`ppo_mini_batch_size` is a part of `data.train_batch_size`, so it cannot be the larger of the two.'
    fix: ['Lower `actor_rollout_ref.actor.ppo_mini_batch_size` to a divisor of `data.train_batch_size`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: train_batch_size (64) must be >= actor.ppo_mini_batch_size (256)']
    near_misses: ['ValueError: train_batch_size must be positive']

  - id: verl-unequal-chunks
    cause: config
    when: {exception: AssertionError, message: 'only support equal chunk\. Got size of DataProto (?P<rows>\d+) and chunk (?P<parts>\d+)'}
    title: A verl batch cannot be split evenly
    explanation: A batch of {rows} samples must be split into {parts} equal parts, one for each worker or mini batch.
    fix:
      - Make `data.train_batch_size` and `data.val_batch_size` multiples of {parts}. For agent loops, the divisor is `rollout.agent.num_workers`.
      - If your code filters samples, pad the batch with `pad_dataproto_to_divisor`.
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: only support equal chunk. Got size of DataProto 30 and chunk 8.']
    near_misses: ['AssertionError: chunk is empty']

  - id: verl-micro-batch-setting
    cause: config
    when: {exception: 'ValueError|AssertionError', message: '(?:Please set at least one of|You have set both) ''(?P<setting>[\w.]*micro_batch_size)'''}
    title: A verl micro batch size is missing or set twice
    explanation: verl needs exactly one of `{setting}` and `{setting}_per_gpu`.
    fix: ['Set `{setting}_per_gpu`, and leave out the older `{setting}`.']
    retry: after_fix
    fix_by: user
    examples: ["ValueError: [actor_rollout_ref.ref] Please set at least one of 'actor_rollout_ref.ref.log_prob_micro_batch_size' or 'actor_rollout_ref.ref.log_prob_micro_batch_size_per_gpu'."]
    near_misses: ["ValueError: Please set at least one of 'train' or 'test'."]

  - id: verl-rollout-parallel-size
    cause: config
    when: {exception: 'AssertionError|ValueError', message: 'rollout world_size: (?P<gpus>\d+) is not divisible by infer_\w+: (?P<size>\d+)'}
    title: The rollout's parallel size does not fit the GPUs
    explanation: The job's GPU count, {gpus}, is not a multiple of the rollout's tensor parallel size, {size}. verl's default is 2.
    fix: ['Set `actor_rollout_ref.rollout.tensor_model_parallel_size` to 1, or to another divisor of {gpus}.']
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: rollout world_size: 1 is not divisible by infer_tp: 2']
    near_misses: ['rollout world_size: 8']

  - id: verl-prompt-too-long
    cause: config
    when:
      exception: 'NotImplementedError|RuntimeError'
      message: '(?:sequence_length ?= ?|Prompt length )(?P<length>\d+) is (?:larger|longer) than (?:max_length ?= ?)?(?P<limit>\d+)'
    title: A prompt is longer than verl's limit
    explanation: A prompt has {length} tokens, the limit is {limit}, and `data.truncation` is set to raise an error.
    fix:
      - Raise `data.max_prompt_length` (`data.max_length` for SFT) to at least {length}.
      - Or drop such prompts with `data.filter_overlong_prompts=True`, or cut them with `data.truncation=left`.
    retry: after_fix
    fix_by: user
    examples:
      - 'NotImplementedError: sequence_length=713 is larger than max_length=512'
      - 'RuntimeError: Prompt length 713 is longer than 512.'
    near_misses: ['prompt_length/max:713']

  - id: verl-token-budget-too-small
    cause: config
    when: {exception: AssertionError, message: 'max_token_len must be greater than the sequence length\. Got max_token_len=(?P<budget>\d+) and max_seq_len=(?P<length>\d+)'}
    title: A sequence is longer than verl's token budget
    explanation: With `use_dynamic_bsz`, a micro batch holds at most {budget} tokens, and one sequence has {length}.
    fix:
      - Raise `ppo_max_token_len_per_gpu` and `log_prob_max_token_len_per_gpu` to at least {length}.
      - If that does not fit in memory, raise `ulysses_sequence_parallel_size` or lower `data.max_response_length`.
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: max_token_len must be greater than the sequence length. Got max_token_len=16384 and max_seq_len=18432']
    near_misses: ['ppo_max_token_len_per_gpu: 16384']

  - id: verl-context-too-short
    cause: config
    when: {exception: AssertionError, message: 'model context length should be greater than total sequence length'}
    title: The prompt and response exceed the model's context
    explanation: '`data.max_prompt_length` plus `data.max_response_length` is more than `max_position_embeddings` in the model''s config.'
    fix: ['Lower those two, or use a model with a longer context. Qwen2.5-Math, for one, has only 4,096 tokens.']
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: model context length should be greater than total sequence length']
    near_misses: ['model context length: 4096']

  - id: verl-dataloader-empty
    cause: bad_data
    when: {exception: AssertionError, message: '(?P<split>Train|Validation) dataloader is empty!'}
    title: verl has too few prompts for one batch
    explanation: The dataset does not fill one batch. verl drops prompts longer than `data.max_prompt_length`, and then the last incomplete batch.
    fix:
      - {when: {log: 'filter dataset len: 0\b'}, step: 'Raise `data.max_prompt_length`, since the filter left no prompt at all.'}
      - {when: {split: Train, not log: 'filter dataset len: 0\b'}, step: 'Lower `data.train_batch_size` to at most the number of prompts, or raise `data.max_prompt_length`.'}
      - Check that `data.train_files` and `data.val_files` hold the rows that you expect.
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: Train dataloader is empty!']
    near_misses: ['Size of train dataloader: 58']

  - id: verl-reward-unknown
    cause: config
    when: {exception: NotImplementedError, nearby: 'Reward function is not implemented for data_source=.?(?P<source>[\w./-]+)|in _select_rm_score_fn\b.*\n.*raise NotImplementedError'}
    title: verl has no reward function for this dataset
    explanation: verl picks the reward function by each row's `data_source`, and has none for the value in this dataset[[, `{source}`]].
    fix: ['Set `custom_reward_function.path` and `custom_reward_function.name` to your own, or give the rows a `data_source` that verl knows, such as `openai/gsm8k`.']
    retry: after_fix
    fix_by: user
    examples:
      - "NotImplementedError: Reward function is not implemented for data_source='acme/puzzles'"
      - |
        Traceback (most recent call last):
          File "/home/ana/verl/trainer/main_ppo.py", line 31, in _select_rm_score_fn
            raise NotImplementedError
        NotImplementedError
    near_misses: ['NotImplementedError']

  - id: verl-groups-all-filtered
    cause: config
    when: {exception: ValueError, message: 'num_gen_batches=\d+ >= max_num_gen_batches=(?P<most>\d+)'}
    title: Dynamic sampling could not fill a batch
    explanation: After {most} rounds of generation, too few prompts had rewards that differ. The prompts are too hard or too easy, or the reward function gives every reply the same score.
    fix:
      - Check on a few replies that the reward function can parse them, and that `data.max_response_length` does not cut them off.
      - Otherwise raise `algorithm.filter_groups.max_num_gen_batches`.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: num_gen_batches=10 >= max_num_gen_batches=10. Generated too many. Please check if your data are too difficult.']
    near_misses: ['num_gen_batches=3. Keep generating...']

  - id: verl-vllm-unsupported
    cause: version_mismatch
    when: {exception: ValueError, message: 'vllm version (?P<version>\S+) not supported'}
    title: This verl does not support the installed vLLM
    explanation: This verl works with only certain releases of vLLM, and found {version}.
    fix:
      - {when: {message: '(?i)supported versions are (?P<supported>[^\n]*[^.\n])'}, step: 'Install one that it supports ({supported}), in a fresh environment, since vLLM pins its own PyTorch.'}
      - Use the vLLM version or the container image that the project pins.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: vllm version 0.8.5 not supported. Currently supported versions are 0.5.4 and 0.6.3.']
    near_misses: ['vllm version 0.8.5']

  - id: reward-parser-noise
    role: harmless
    patterns:
      - '(?:Error|Timeout) during comparison\s*$'
    title: Math-Verify could not compare one answer
    examples: ['(TaskRunner pid=4121) ERROR:2026-01-05 10:00:00,100:Error during comparison']
    near_misses: ['RuntimeError: Error during comparison of the two checkpoints']

  # Math-Verify logs what it catches, so such a traceback starts in its own frame.
  - id: reward-parser-traceback
    role: harmless
    weight: decisive
    when: {traceback: '^\S*math_verify/(?:grader|parser)\.py in '}
    title: An exception that Math-Verify caught
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/math_verify/grader.py", line 809, in compare_single_extraction_wrapper
        TypeError: cannot determine truth value of Relational
    near_misses: ['TypeError: cannot determine truth value of Relational']

  - id: verl-sample-mentions-error
    role: harmless
    weight: decisive
    when: {not traceback: '.', nearby: '\[response\] (?:[^\n]*\n)*?[^\n]*(?:Error|Exception)(?:[^\n]*\n)+?[^\n]*\[ground_truth\](?:[^E]|E[^r])*$'}
    title: An error that a printed sample quotes
    examples:
      - |
        [response] Running it gives
        ZeroDivisionError: division by zero
        [ground_truth] 4
    near_misses:
      - |
        [response] Running it gives
        ZeroDivisionError: division by zero
        [ground_truth] 4
        KeyError: 'score'
