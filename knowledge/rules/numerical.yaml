# NaN and infinite values. What helps depends on when they began, and on the precision.
version: 1
clues:
  - when: {framework: tensorflow}
    set: {nan_tracer: '`tf.debugging.enable_check_numerics()`'}
  - when: {framework: jax}
    set: {nan_tracer: '`JAX_DEBUG_NANS=1`'}
  - when: {first_nan: '.', not last_finite: '.', first_nan_step: '<= 50'}
    set: {nan_onset: at once}
  - when: {not first_nan: '.', step: '<= 1'}
    set: {nan_onset: at once}
  - when: {lowest_loss: '> 0', last_finite_loss: '> 300% of lowest_loss'}
    set: {nan_onset: after rising}
  - when: {last_finite: '.'}
    set: {nan_onset: suddenly}

rules:
  # Each spelling has its own literal, because "loss" alone is on nearly every line of a healthy log.
  - id: loss-is-nan
    cause: numerical
    weight: generic
    patterns:
      - '(?i)loss: nan\b'
      - '(?i)loss: -nan\b'
      - '(?i)loss:  +-?nan\b'
      - '(?i)loss:\t?nan\b'
      - '(?i)loss= ?nan\b'
      - '(?i)loss'': ''?nan\b'
      - '(?i)loss": ?"?nan\b'
      - '(?i)loss nan\b'
      - '(?i)loss  +(?:[=:|] *)?nan\b'
      - '(?i)loss = *nan\b'
      - '(?i)loss : *nan\b'
      - '(?i)loss \| *nan\b'
      - '(?i)loss[''"]?: tensor\(nan\b'
      - '(?i)loss: inf\b'
      - '(?i)loss=inf\b'
      - '(?i)loss'': inf\b'
      - 'loss_(?:step|epoch)=nan'
    unless:
      - '(?i)(?:best|min|lowest|prev|previous|last|initial)[\w /-]{0,14}loss[''"]?\s*[:=]?\s*(?:inf|nan)'
      - '(?i)(?:val|valid|validation|eval|test|dev)[_/ -]?loss[''"]?\s*[:=]?\s*[''"]?(?:nan|inf)'
      - '(?i)loss nan\w*(?: \w+)?\s*[:=]\s*(?:false|0)\b|skipping'
      - &scale-still-falling 'loss scale: +(?:[2-9]|\d\d).*number of skipped iterations: +[1-9]'
    title: The loss became NaN or infinite
    explanation: The loss became NaN or infinite[[ by {first_nan}]].[[ It was still {last_finite_loss} at {last_finite}.]] Once NaN reaches the weights, later steps and checkpoints are useless.
    fix: &nan-steps
      - &leave-fp16
        when: {precision: fp16, not gpu_lacks_bf16: '.'}
        step: The job uses fp16, which overflows above 65,504. Switch to bf16[[ with {bf16_setting}]], or to fp32 on GPUs older than the A100.
      - &no-bf16
        when: {precision: fp16, gpu_lacks_bf16: '.'}
        step: The job uses fp16, which overflows above 65,504, and the {gpu_name|GPU} has no bf16. Train in fp32, or move to an A100 or newer and use bf16.
      - when: {nan_onset: at once}
        step: Check the first batch for NaN inputs and for examples whose labels are all masked, and the loaded weights for NaN. {nan_tracer|In PyTorch, `torch.autograd.set_detect_anomaly(True)`} names the operation.
      - &go-back
        when: {not nan_onset: 'at once'}
        step: Resume from a checkpoint from before the NaN[[ (`{last_good_checkpoint}`)]], with a lower learning rate, warm-up and gradient clipping.
      - when: {not nan_onset: 'at once|after rising'}
        step: If it recurs at the same step, check that batch for NaN inputs, fully masked labels, log(0) or division by zero. {nan_tracer|In PyTorch, `torch.autograd.set_detect_anomaly(True)`} names the operation.
      - &maybe-fp16
        when: {not precision: '.'}
        step: If the job uses fp16, switch to bf16[[ with {bf16_setting}]] or to fp32.
      - when: {nan_onset: at once, log: '(?i)loss\W{1,5}\d', not step: '= 0'}
        step: If the very first loss is finite, lower the learning rate, and add warm-up and gradient clipping.
    retry: after_fix
    fix_by: user
    situations:
      - when: {several_runs: 'yes', not first_nan: '.'}
        explanation: The loss became NaN or infinite in one of the job's several training runs. That usually comes from the settings of that run, such as a high learning rate.
        fix:
          - Discard that run's result, and narrow the range of the learning rate or add gradient clipping.
        example: "Trial 0 pruned.\nEpoch 1/2 loss: nan\nTrial 1 failed with value nan."
      - when: {nan_onset: at once}
        explanation: The loss was NaN from the first time that it was printed[[, at {first_nan}]]. That points to the data, the weights or the precision, more than to the learning rate.
        example: 'step 1/500 loss nan'
      - when: {nan_onset: after rising, lowest_loss: '.', last_finite_loss: '.'}
        explanation: Training diverged. The loss rose from {lowest_loss} to {last_finite_loss}, and became NaN[[ by {first_nan}]]. Checkpoints from after that are useless.
        example: "step 10 loss 2.0\nstep 20 loss 31.5\nstep 30 loss nan"
    examples:
      - 'Epoch 3 step 410 loss: nan'
      - 'Epoch 3 Loss:nan'
      - 'Epoch 3:  40%|####      | 410/1000 [01:02<01:30, loss=nan]'
      - '{''loss'': nan, ''learning_rate'': 0.0001, ''epoch'': 0.4}'
      - '{"step": 410, "train_loss": NaN}'
      - '| epoch 3 | loss nan | ppl nan'
      - 'step 4 loss: tensor(nan, device=''cuda:0'')'
      - 'step 410 loss: inf'
      - 'step 410 loss=inf'
      - '{''loss'': inf, ''epoch'': 0.4}'
      - 'Epoch 3: 40%, v_num=1, train_loss_step=nan.0'
    near_misses:
      - 'best_loss: inf'
      - 'step 410 loss: 0.31 nan_count: 0'
      - 'loss: info_nce'

  - id: loss-check-failed
    cause: numerical
    patterns:
      - '(?i)Loss is (?:nan|inf|-inf|infinite), stop'
      - '(?i)Error: [\w ]*loss (?:is|became|was|contains|has become) (?:nan|inf|infinite|not finite|non-finite)\b'
      - '(?i)Error: (?:Found |Detected |Encountered |Got )?(?:NaN|non-finite|nonfinite)(?:/Inf| or Inf)? (?:loss|gradient|detected|encountered|in |values? )'
      - 'Loss became infinite or NaN'
      - 'Predicted boxes or scores contain Inf/NaN'
      - 'gradients are Nan/Inf'
      - 'returned nan values in its'
      - 'is non-finite, so it cannot be clipped'
      - 'found (?:NaN|Inf) in local (?:forward loss|grad norm)'
      - 'Invalid loss, terminating training'
      - 'NaN loss during training'
      - 'Tensor had (?:NaN|Inf) values'
      - 'invalid value \(nan\) encountered in'
      - 'is not finite\. Previous best value was'
    title: Training stopped on a NaN or infinite value
    explanation: A check found a loss or gradient that is NaN or infinite[[, at step {bad_step}]].
    fix: *nan-steps
    retry: after_fix
    fix_by: user
    details:
      - '(?:at iteration[= ]#?|at step |Batch )(?P<bad_step>\d+)(?:!|:| invocation|$)'
    situations:
      - when: {line: 'Function .(?P<operation>\w+?)Backward\d*. returned nan'}
        explanation: Anomaly detection found the first NaN in the gradient of `{operation}`. The forward traceback that is printed above the error shows the line that called it.
        fix:
          - when: {operation: '^(?:Sqrt|Pow|Norm|LinalgVectorNorm|Std|Log|Log2|Log10|Div|Acos|Asin|Atan2|Rsqrt)$'}
            step: Its gradient is infinite at the edge of its range, such as at 0. Clamp its input or add a small epsilon. Masking the result with `torch.where` does not help.
          - when: {not operation: '^(?:Sqrt|Pow|Norm|LinalgVectorNorm|Std|Log|Log2|Log10|Div|Acos|Asin|Atan2|Rsqrt)$'}
            step: Its input was probably NaN or infinite already. Check the batch and the model's outputs with `torch.isfinite`, and look for rows that are fully masked.
          - when: {precision: fp16}
            step: Under fp16 a few overflowing steps are normal, and the loss scaler skips them. Turn anomaly detection off, or debug in fp32.
          - If the loss had been rising, lower the learning rate and clip the gradients.
        example: 'RuntimeError: Function ''SqrtBackward0'' returned nan values in its 0th output.'
      - when: {line: 'found (?:NaN|Inf) in local (?P<quantity>forward loss|grad norm)'}
        explanation: Megatron stopped because one rank's {quantity} was NaN or infinite[[ at step {bad_step}]].
        fix:
          - *leave-fp16
          - Resume from the last checkpoint[[ (`{last_checkpoint}`)]]. If it fails at the same step again, the cause is that batch (such as one with every token masked) or too high a learning rate.
          - If it fails at different steps but always on the same node, suspect that GPU, and run without the node.
        retry: null
        example: 'AssertionError: Rank 3: found NaN in local grad norm in backwards pass. Device: 3, node: n7'
      - when: {line: 'Monitored metric (?P<metric>\S+) = \S+ is not finite'}
        explanation: Early stopping ended the run, because `{metric}` was NaN or infinite.
        example: 'Monitored metric val_loss = nan is not finite. Previous best value was 0.412.'
    examples:
      - 'Loss is nan, stopping training'
      - 'ValueError: Error: loss is NaN'
      - 'RuntimeError: Error: NaN loss at step 41'
      - 'FloatingPointError: Loss became infinite or NaN at iteration=410!'
      - 'FloatingPointError: Predicted boxes or scores contain Inf/NaN. Training has diverged.'
      - 'FloatingPointError: gradients are Nan/Inf'
      - 'RuntimeError: Function ''LogSoftmaxBackward0'' returned nan values in its 0th output.'
      - 'RuntimeError: The total norm of order 2.0 for gradients from `parameters` is non-finite, so it cannot be clipped.'
      - 'AssertionError: Rank 3: found NaN in local forward loss calculation.'
      - 'Batch 41: Invalid loss, terminating training'
      - 'NanLossDuringTrainingError: NaN loss during training.'
      - 'InvalidArgumentError: LossTensor is inf or nan : Tensor had NaN values'
      - 'FloatingPointError: invalid value (nan) encountered in jit(div)'
      - 'Monitored metric val_loss = nan is not finite. Previous best value was 0.412. Signaling Trainer to stop.'
    near_misses:
      - 'check_for_nan_in_loss_and_grad .................. True'

  - id: nan-reported
    cause: numerical
    weight: generic
    patterns:
      - '(?i)loss is nan\b'
      - '(?i)NaN loss (?:detected|encountered|at )'
      - '(?i)NaN detected in'
      - '(?i)loss: nan\b.*loss: nan\b'
      - '(?i)loss=nan\b.*loss=nan\b'
    unless:
      - '(?i)\b(?:if|whether|no|when)\b|skip|nan\??\s*[:=]\s*false'
    title: The loss became NaN or infinite
    explanation: The job reported NaN values[[, and its loss was NaN by {first_nan}]], so training has probably diverged.
    fix: *nan-steps
    retry: after_fix
    fix_by: user
    examples:
      - 'step 41: loss is nan'
      - 'step 41: NaN loss detected'
      - 'step 41: NaN detected in loss'
      - '100/100 - 4s - loss: nan - accuracy: 0.1 - val_loss: nan'
      - 'Epoch 3: train_loss=nan, val_loss=nan'
    near_misses:
      - 'Training stops if loss is NaN'

  - id: loss-scale-exhausted
    cause: numerical
    weight: decisive
    patterns:
      - 'Current loss scale already at minimum'
      - 'Minimum loss scale reached'
      - 'reducing loss scale to (?:0\.0\s|[\d.]+e-\d\d)'
    title: The fp16 loss scale fell to its minimum
    explanation: Gradients overflowed fp16 on step after step, however far the loss was scaled down. A model that was pretrained in bf16 often does this.
    fix:
      - when: {not gpu_lacks_bf16: '.'}
        step: Train in bf16 instead of fp16[[, with {bf16_setting}]], if the GPUs are A100s or newer.
      - when: {gpu_lacks_bf16: '.'}
        step: The {gpu_name|GPU} has no bf16, so train in fp32, or move to an A100 or newer and use bf16.
      - when: {line: 'already at minimum'}
        step: 'Change it in the DeepSpeed config too: `"bf16": {"enabled": true}` turns bf16 on, and `"fp16": {"enabled": false}` turns fp16 off.'
      - If you must keep fp16, resume from an earlier checkpoint with a lower learning rate and a longer warm-up.
    retry: after_fix
    fix_by: user
    examples:
      - 'Exception: Current loss scale already at minimum - cannot decrease scale anymore. Exiting run.'
      - 'FloatingPointError: Minimum loss scale reached (0.0001). Your loss is probably exploding.'
      - 'Gradient overflow.  Skipping step, loss scaler 0 reducing loss scale to 5e-324'
    near_misses:
      - 'Gradient overflow.  Skipping step, loss scaler 0 reducing loss scale to 32768.0'

  - id: nan-in-outputs
    cause: numerical
    patterns:
      - 'probability tensor contains either `inf`, `nan`'
      - 'but found invalid values'
      - 'matrix contains invalid numeric entries'
      - 'cannot convert float NaN to integer'
      - 'array must not contain infs or NaNs'
      - 'Input contains (?:NaN|infinity)'
      - 'autodetected range of \[nan, nan\] is not finite'
      - 'input_val >= zero && input_val <= one'
    title: NaN values reached a later step
    explanation: A computation[[, called from {place},]] received NaN or infinite values. In training, that usually means that the model had already diverged.[[ The loss was NaN by {first_nan}.]]
    fix:
      - *leave-fp16
      - *no-bf16
      - Find the first step with a bad loss, and resume from before it[[ (`{last_good_checkpoint}`)]] with a lower learning rate and gradient clipping.
      - If the loss is fine, check the inputs for missing values.
      - *maybe-fp16
    retry: after_fix
    fix_by: user
    situations:
      - when: {first_nan: '.'}
        title: Training diverged, and NaN values broke a later step
        explanation: The loss was NaN from {first_nan} on[[, after {last_finite_loss} at {last_finite}]], so the weights from then on are useless. The error that ended the job[[, at {place},]] only followed from that.
        fix: *nan-steps
        example: "step 80 loss 1.2\nstep 90 loss nan\nRuntimeError: probability tensor contains either `inf`, `nan` or element < 0"
      - when: {line: 'probability tensor contains'}
        title: The model produced NaN while generating
        explanation: Sampling failed, because the model's logits were NaN or infinite. That is most often an overflow in fp16, or weights that diverged in training.
        fix:
          - If the model is loaded in fp16, load it with `torch_dtype=torch.bfloat16`, or in fp32 on GPUs older than the A100.
          - If it was fine-tuned, check its weights with `torch.isfinite`. If they hold NaN, go back to an earlier checkpoint and lower the learning rate.
          - If it fails only in batches, pad on the left and pass `attention_mask`. For greedy decoding use `do_sample=False`, not a tiny temperature.
        example: 'RuntimeError: probability tensor contains either `inf`, `nan` or element < 0'
      - when: {line: 'autodetected range of'}
        explanation: A histogram could not be made, because its values were NaN. If it logs weights or gradients, as `wandb.watch` does, the model had already diverged.
        example: 'ValueError: autodetected range of [nan, nan] is not finite'
      - when: {line: 'input_val >= zero'}
        explanation: '`BCELoss` received a value that is NaN or lies outside 0 to 1.'
        fix:
          - Pass raw logits to `BCEWithLogitsLoss` instead, and drop the final sigmoid.
          - If the outputs are NaN, the model has diverged. Lower the learning rate, clip the gradients and check the inputs.
        example: 'Loss.cu:94: operator(): block: [0,0,0], thread: [0,0,0] Assertion `input_val >= zero && input_val <= one` failed.'
      - when: {nearby: 'Expected parameter (?P<parameter>\w+) .*of distribution (?P<distribution>\w+)'}
        explanation: The `{parameter}` of a `{distribution}` distribution was NaN or out of range[[, at {place}]]. If a network produces it, its inputs held NaN or its weights had diverged.
        fix:
          - Check the inputs (in reinforcement learning, the observations and rewards) with `torch.isfinite`, and normalise them.
          - Lower the learning rate and clip the gradients.
          - when: {parameter: 'scale|concentration|rate'}
            step: Keep `{parameter}` above zero, with a softplus and a small epsilon.
        example: 'ValueError: Expected parameter scale (Tensor of shape (8,)) of distribution Normal(loc: torch.Size([8])) to satisfy the constraint GreaterThan(lower_bound=0.0), but found invalid values:'
      - when: {line: 'matrix contains invalid numeric'}
        explanation: The cost matrix of `linear_sum_assignment` held NaN. In a detector's matcher, that means that the model's predictions had diverged, or that a box has no area.
        example: 'ValueError: matrix contains invalid numeric entries'
      - when: {line: 'Input contains (?:NaN|infinity)'}
        explanation: scikit-learn was given NaN or infinite values[[, at {place}]].
        fix:
          - If they are a model's predictions, it has diverged. Lower the learning rate, clip the gradients, and use bf16 or fp32 instead of fp16.
          - If they are features or labels, find them with `np.isfinite`, and drop or fill them (`SimpleImputer`).
        example: 'ValueError: Input contains NaN.'
    examples:
      - 'RuntimeError: probability tensor contains either `inf`, `nan` or element < 0'
      - |
        ValueError: Expected parameter loc (Tensor of shape (64, 4)) of distribution Normal to satisfy the constraint Real(), but found invalid values:
        tensor([[nan, nan, nan, nan]])
      - 'ValueError: matrix contains invalid numeric entries'
      - 'ValueError: cannot convert float NaN to integer'
      - 'ValueError: array must not contain infs or NaNs'
      - 'ValueError: Input contains NaN.'
      - 'ValueError: autodetected range of [nan, nan] is not finite'
      - 'Loss.cu:94: operator(): block: [0,0,0], thread: [0,0,0] Assertion `input_val >= zero && input_val <= one` failed.'
    near_misses:
      - 'Input contains 4096 rows'

  - id: sampling-parameter-invalid
    cause: numerical
    when:
      exception: '^(?:Runtime|Value)Error$'
      message: '^normal_? expects (?:all elements of )?std >=? 0|invalid multinomial distribution \((?:sum|encountering)|^probabilities contain NaN|^scale < 0$|^Expected p_in >= 0'
    title: A distribution got a NaN or negative parameter
    explanation: 'The job stopped on `{error}`[[, raised {site}]]. The probabilities to sample from are NaN, negative or all zero.'
    fix:
      - If a mask sets them to zero, or their logits to `-inf`, make sure that every row keeps at least one choice.
      - If a network produces them, check its inputs with `torch.isfinite`. If those are fine it has diverged, so lower the learning rate and clip the gradients.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: '^normal|^scale'}
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. The standard deviation is NaN or negative. In a policy, that usually means that an update diverged.'
        fix:
          - Check the observations, rewards and losses with `torch.isfinite`, and bound any that can grow very large. One NaN there reaches every weight.
          - If `std` is learned directly, learn its logarithm or pass it through a softplus, and clamp it to a small positive minimum.
          - Resume from an earlier checkpoint with a lower learning rate and gradient clipping.
        example: 'RuntimeError: normal expects std >= 0.0, but found std -0.2'
    examples:
      - 'RuntimeError: invalid multinomial distribution (sum of probabilities <= 0)'
      - 'ValueError: probabilities contain NaN'
    near_misses:
      - 'RuntimeError: invalid multinomial distribution (with replacement=False, not enough non-negative category to sample)'

  - id: matrix-ill-conditioned
    cause: numerical
    patterns:
      - 'The factorization could not be completed because the input is not positive-definite'
      - 'LinAlgError: (?:Singular matrix|SVD did not converge|Matrix is not positive definite)'
      - 'Matrix not positive definite after repeatedly adding jitter'
      - 'The algorithm failed to converge because the input matrix'
    title: A matrix could not be factorized
    explanation: The matrix is singular, nearly so, or holds NaN values.[[ The call is in {place}.]]
    fix:
      - Check it for NaN, add a small value to its diagonal, and do this step in float64.
    retry: after_fix
    fix_by: user
    examples:
      - 'torch._C._LinAlgError: linalg.cholesky: The factorization could not be completed because the input is not positive-definite'
      - 'numpy.linalg.LinAlgError: Singular matrix'
      - 'NotPSDError: Matrix not positive definite after repeatedly adding jitter'
      - '_LinAlgError: linalg.svd: The algorithm failed to converge because the input matrix is ill-conditioned'
    near_misses:
      - 'Cholesky jitter: 1e-6'

  - id: gradient-norm-nan
    cause: numerical
    weight: generic
    patterns:
      - '''loss'': 0\.0, ''grad_norm'': nan'
      - '''loss'': ''0'', ''grad_norm'': ''nan'''
    title: The gradients are NaN and the loss is zero
    explanation: The Trainer shows a NaN loss as 0.0, so together with a NaN gradient norm this means that training had diverged[[ by {first_nan}]].
    fix:
      - *leave-fp16
      - *no-bf16
      - *go-back
      - Check that truncation does not leave samples with every label masked.
      - *maybe-fp16
      - when: {nan_onset: at once}
        step: If the batches are padded, try `attn_implementation="eager"`, since some attention kernels give NaN for a fully masked row.
    retry: after_fix
    fix_by: user
    examples:
      - '{''loss'': 0.0, ''grad_norm'': nan, ''learning_rate'': 0.0001, ''epoch'': 0.4}'
      - '{''loss'': ''0'', ''grad_norm'': ''nan'', ''learning_rate'': ''0.0001'', ''epoch'': ''0.4''}'
    near_misses:
      - '{''loss'': 2.31, ''grad_norm'': nan, ''learning_rate'': 0.0, ''epoch'': 0.01}'

  - id: gradients-stay-nan
    cause: numerical
    weight: generic
    patterns:
      - 'grad[ _]norm''?: nan'
      - 'Attempted loss scale: 1(?:\.0)?, reducing to 1\b'
    unless:
      - '''loss'': 0\.0, '
      # In fp16 the first steps overflow and are skipped, until the loss scale is low enough.
      - *scale-still-falling
      - 'learning_rate.: .?0(?:\.0)?.?, .*epoch.: .?0(?:\.0\d*)?.?\}'
    when: {not nearby: 'Attempted loss scale: \d{3,}|[Ll]oss scale:? \d{3,}, but hysteresis'}
    near:
      - '(?:(?:grad[ _]norm''?: nan|reducing to 1\b).*\n.*){2}(?:grad[ _]norm''?: nan|reducing to 1\b)'
    title: The gradients are NaN on step after step
    explanation: The gradient norm stayed NaN, so the model is no longer learning, even if the loss looks normal.
    fix:
      - *leave-fp16
      - *no-bf16
      - *go-back
      - If the loss is finite, look for an operation with an infinite gradient at zero, such as a square root or a norm, and add a small epsilon.
      - *maybe-fp16
    retry: after_fix
    fix_by: user
    examples:
      - "iteration 7 | grad norm: nan\niteration 8 | grad norm: nan\niteration 9 | grad norm: nan"
      - "OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 1, reducing to 1\nOVERFLOW! Rank 0 Skipping step. Attempted loss scale: 1, reducing to 1\nOVERFLOW! Rank 0 Skipping step. Attempted loss scale: 1, reducing to 1"
    near_misses:
      - 'iteration 7 | lm loss: 2.1 | grad norm: nan'
      - |
        iteration 1 | loss scale: 65536.0 | grad norm: nan | number of skipped iterations:   1 |
        iteration 2 | loss scale: 32768.0 | grad norm: nan | number of skipped iterations:   1 |
        iteration 3 | loss scale: 16384.0 | grad norm: nan | number of skipped iterations:   1 |
      - |
        {'loss': 2.1, 'grad_norm': nan, 'learning_rate': 0.0, 'epoch': 0.0}
        {'loss': 2.2, 'grad_norm': nan, 'learning_rate': 0.0, 'epoch': 0.0}
        {'loss': 2.1, 'grad_norm': nan, 'learning_rate': 0.0, 'epoch': 0.01}
      - |
        OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768
        step 1 | grad_norm: nan
        step 2 | grad_norm: nan
        step 3 | grad_norm: nan

  - id: validation-loss-nan
    cause: numerical
    role: warning
    patterns:
      - '(?i)val_loss[''"]?\s*[:=]\s*nan\b'
      - '(?i)val(?:id|idation)? loss\s*[:=]\s*nan\b'
    unless:
      - '(?i)loss(?:: |=)nan\b.*loss(?:: |=)nan\b'
    title: The validation loss is NaN
    explanation: Evaluation produced NaN, so choosing the best checkpoint and early stopping will not work.
    fix:
      - Check the validation set for empty batches or samples with every label masked, and check the training loss too.
    fix_by: user
    examples:
      - '{''eval_loss'': nan, ''eval_runtime'': 4.1}'
      - 'Validation loss: nan'
    near_misses:
      - 'val_loss: 0.412'
