# How trainers print their steps, their loss and their speed. The first format that matches reads a line.
version: 1
progress:
  # Bars that are not training.
  - id: data-bar
    shows: data
    pattern: '^[^|]{0,80}(?:\bMap\b|Filter|[Tt]okeniz|[Pp]re-?process|[Dd]ataset|Generating \w+ split|Grouping texts|Packing|Casting|Scanning|Resolving data|Downloading data|Extracting|[Cc]aching|Converting format|num_proc=|chat template|[Ll]oading (?:\w+ )?data)[^|]*(?:\d%\||\d examples \[)'
    unless: ['(?i)loss']
    examples:
      - {log: 'Map (num_proc=32):  41%|████      | 41000/100000 [00:20<00:29, 2011.40 examples/s]', reads: {step: null, last_activity: data}}
      - {log: 'Tokenizing train dataset:  10%|█         | 100/1000 [00:01<00:09, 99.10 examples/s]', reads: {step: null}}
      - {log: 'Generating train split: 52000 examples [00:02, 24012.11 examples/s]', reads: {last_activity: data}}
  - id: loading-bar
    shows: loading
    pattern: '^[^|]{0,80}(?:[Ll]oading|Fetching|\.safetensors|\.bin\b|Capturing)[^|]*\d%(?:\|| Completed| \d+/)'
    examples:
      - {log: 'Loading checkpoint shards:  50%|█████     | 2/4 [00:11<00:11,  5.60s/it]', reads: {step: null, last_activity: loading, last_checkpoint: null}}
      - {log: 'Loading safetensors checkpoint shards:  25% Completed | 1/4 [00:04<00:12,  4.00s/it]', reads: {last_activity: loading}}
  - id: evaluation-bar
    shows: evaluation
    pattern: '^(?:[^|]{0,80}[^A-Za-z|])?(?:[Ee]val|EVAL|[Vv]alid|VAL|[Vv]al\b|[Tt]est(?:ing)?\b|TEST|Sanity|[Pp]redict|[Ii]nfer)[^|]*\d%(?:\|[^|]*\| *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+)|[| ])'
    unless: ['^\W*(?:[Ee]poch\W+[\d/]+\W+)?[Tt]rain']
    examples:
      - {log: 'Validation DataLoader 0:  32%|███       | 16/50 [00:02<00:04,  7.51it/s]', reads: {step: null, last_activity: evaluation}}
      - {log: 'Epoch 3 [val]:  50%|█████     | 5/10 [00:02<00:02,  2.50it/s, loss=0.41]', reads: {reached: null}}
    near_misses: ['Epoch 3:  50%|█████     | 5/10 [00:02<00:02,  2.50it/s, val_loss=0.41]']
  - id: generation-bar
    shows: other
    pattern: '^[^|]{0,80}(?:Processed prompts|Adding requests|[Gg]enerat|[Ss]ampling|[Rr]ollout|[Rr]ender|[Ee]mbedding|[Ww]arm-?up|Finding best)[^|]*\d%\|(?:[^|]*\| *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+))?'
    unless: ['(?i)loss']
    examples:
      - {log: 'Generating for step 4:  50%|█████     | 4/8 [00:10<00:10,  2.50s/it]', reads: {reached: null}}

  # Training bars.
  - id: lightning-bar
    shows: training
    per_epoch: true
    epochs_from_zero: true
    pattern: '(?:^|\d\] *)Epoch (?P<epoch>\d+):[ :]+\d+%\|[^|]*\| *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+).*?(?:v_num|_step|_epoch)='
    examples:
      - log: 'Epoch 3:  24%|██▍       | 120/500 [00:30<01:35,  4.00it/s, v_num=7, val_loss=0.9, train_loss=0.412]'
        reads: {reached: step 120 of 500 in epoch 3 (counted from 0), step: null, loss: 0.412, speed: 0.25 s a step}
      - {log: 'Epoch 0:  24%|██▍       | 120/500 [00:30<01:35,  4.00it/s, v_num=7]', reads: {step: 120, total_steps: null}}
      - log: 'Epoch 0:  24%|██▍       | 120/500 [00:30<01:35,  4.00it/s, v_num=7]Epoch 0:  25%|██▌       | 124/500 [00:31<01:34,  4.00it/s, v_num=7]'
        reads: {step: 124}
    near_misses: ['Epoch 1:  24%|██▍       | 120/500 [00:30<01:35,  4.00it/s]']
  - id: epoch-bar
    shows: training
    per_epoch: true
    pattern: '(?:[Ee]poch|EPOCH|\bEp)[ :=#\[]*(?P<epoch>\d+)(?: ?/ ?(?P<epochs>\d+))?[^|%]*: +\d+%(?:\|[^|]*\|)? *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+)'
    examples:
      - log: 'Training Epoch 2/30:  10%|█         | 310/3100 [01:00<09:00,  5.17it/s]'
        reads: {reached: step 310 of 3100 in epoch 2 of 30, time_needed: about 4 h 50 min}
  - id: ultralytics-bar
    shows: training
    per_epoch: true
    pattern: '^ *(?P<epoch>\d+)/(?P<epochs>\d+) +[\d.]+G +(?P<loss>[\d.]+|nan) .*: +\d+%[^/]* (?P<step>\d+)/(?P<total>\d+) '
    examples:
      - log: '      7/100      6.21G      1.204     0.8812      1.113        41        640:  40%|████      | 80/200 [00:20<00:30,  4.00it/s]'
        reads: {reached: step 80 of 200 in epoch 7 of 100}
  - id: bar-of-epochs
    shows: training
    pattern: '(?:[Ee]pochs?|EPOCHS?)(?: [A-Za-z]+)?: +\d+%(?:\|[^|]*\|)? *(?P<epoch>\d+)/(?P<epochs>\d+) \[(?P<elapsed>[\d:]+)'
    examples:
      - {log: 'Epochs:  30%|███       | 3/10 [30:00<1:10:00, 600.00s/it]', reads: {reached: epoch 3 of 10, step: null}}
      - log: |
          Epoch:  20%|██        | 2/10 [20:00<1:20:00, 600.00s/it]
          Iteration:  24%|██▍       | 120/500 [02:24<07:36,  1.20s/it]
        reads: {reached: step 120 of 500 in epoch 3 of 10}
  - id: bar-in-units-of-epochs
    shows: training
    pattern: '\d%\|[^|]*\| *(?P<epoch>\d+)/(?P<epochs>\d+) \[(?P<elapsed>[\d:]+)<[^,]*, +[\d.?]+(?:s/epoch|epochs?/s)'
    examples:
      - {log: 'Training:  30%|███       | 3/10 [30:00<1:10:00, 600.00s/epoch]', reads: {reached: epoch 3 of 10}}
  - id: training-bar
    shows: training
    pattern: '(?:^|[^A-Za-z])(?P<label>(?:[Pp]re-?)?[Tt]rain(?:ing)?|TRAIN(?:ING)?|[Ff]ine-?[Tt]uning|(?:Global )?Steps|Iteration)\b[^|%]*?: +\d+%(?:\|[^|]*\|)? *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+)'
    unless: ['(?i)^[^|]*(?:train(?:ing)?[ _](?:set|data|split|files|images|samples|features)|(?:process|read|build|prepar|encod|comput|creat)\w* train|/train|[\w-]{5}[-_]train:)', 'examples/s|B/s|files?/s']
    examples:
      - log: 'Training Progress:   1%|          | 21/3746 [04:34<16:20:21, 15.79s/it]'
        reads: {step: 21, total_steps: 3746, last_activity: training}
      - log: |
          Training: 100%|██████████| 31/31 [00:59<00:00,  1.91s/it]
          Epoch 4/9: train loss 0.52
          Training:   0%|          | 0/31 [00:00<?, ?it/s]
          Training:  39%|███▉      | 12/31 [00:23<00:36,  1.91s/it]
        reads: {reached: step 12 of 31 in epoch 5 of 9, step: null}
    near_misses:
      - 'Reading train images:  50%|█████     | 5/10 [00:02<00:02,  2.50it/s]'
      - 'birdsong-v2-train:  50%|█████     | 5/10 [00:02<00:02,  2.50it/s]'
      - 'Training data:  50%|█████     | 5/10 [00:02<00:02,  2.50it/s]'
  - id: bar-with-a-loss
    shows: training
    pattern: '\d%(?:\|[^|]*\|)? *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+)<[^\]]*[Ll]oss[=:]'
    unless: ['(?i)(?:s/it|it/s), (?:val|eval|test)\w*[ _/]loss']
    examples:
      - {log: ' 12%|█▏        | 60/500 [00:30<03:40,  2.00it/s, loss=1.31, lr=1e-4]', reads: {step: 60, loss: 1.31}}
  - id: bar-after-a-loss
    shows: training
    pattern: '[Ll]oss[=: ]+(?:-?\d|nan)[^|]*: +\d+%\|[^|]*\| *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+)'
    examples:
      - {log: 'loss: 0.0312:  12%|█▏        | 60/500 [00:30<03:40,  2.00it/s]', reads: {step: 60, loss: 0.0312}}
  - id: unlabelled-bar
    shows: bar
    pattern: '\d%\|[^|]*\| *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+)'
    unless: ['^[^|]*: +\d+%\|', 'B/s\]|examples/s\]']
    examples:
      - {log: ' 12%|█▏        | 60/500 [00:30<03:40,  2.00it/s]', reads: {reached: null, last_activity: null}}
      - log: |
          ***** Running training *****
            Total optimization steps = 1,500
            4%|▍         | 60/1500 [00:30<12:00,  2.00it/s]
           50%|█████     | 4/8 [00:01<00:01,  4.00it/s]
        reads: {step: 60, total_steps: 1500}
  - id: other-bar
    shows: other
    pattern: '\d%\|(?:[^|]*\| *(?P<step>\d+)/(?P<total>\d+) \[(?P<elapsed>[\d:]+))?'
    examples:
      - {log: 'Scoring answers:  50%|█████     | 5/10 [00:02<00:02,  2.50it/s]', reads: {reached: null, open_bar: 5 of 10}}

  # Hugging Face's Trainer has an unlabelled bar, and prints the loss on a line of its own.
  - id: trainer-hidden-nan
    shows: loss
    pattern: '\{.loss.: .?0(?:\.0+)?.?, .grad_norm.: .?(?P<loss>nan)'
    examples:
      - log: |
          10%|█         | 10/100 [00:10<01:30,  1.00it/s]{'loss': 2.1, 'grad_norm': nan, 'epoch': 0.1}
          20%|██        | 20/100 [00:20<01:20,  1.00it/s]{'loss': 0.0, 'grad_norm': nan, 'epoch': 0.2}
        reads: {first_nan_step: 20, last_finite: step 10}
  - id: trainer-loss
    shows: loss
    pattern: '\{["'']loss["'']: ["'']?(?P<loss>-?\d[\d.]*(?:e[-+]?\d+)?|nan|NaN|-?inf)'
    examples:
      - log: |
          25%|██▌       | 50/200 [01:40<05:00,  2.00s/it]{'loss': '0.9437', 'grad_norm': '0.326', 'epoch': '0.25'}
          26%|██▌       | 52/200 [01:44<04:56,  2.00s/it]
          75%|███████▌  | 3/4 [00:03<00:01,  1.00it/s]
        reads: {step: 52, total_steps: 200, loss: 0.9437, time_needed: about 5 min}
  - id: trainer-total
    shows: loop
    pattern: '(?:Total optimization steps =|Total training steps[:=]|Total steps =|Config param steps:|Training starts at step .*total steps) (?P<total>\d[\d,]*)'
    examples:
      - {log: "Total training steps: 900\nstep 30 loss 2.5", reads: {total_steps: 900}}
  - id: trainer-loop
    shows: loop
    pattern: '\*\*\* Running training \*\*\*|, in _inner_training_loop|DeepSpeedEngine configuration|`use_cache=True` is incompatible with gradient checkpointing|Could not estimate the number of tokens of the input'
    examples:
      - log: |
          9%|▉         | 18/200 [02:14<22:06,  7.30s/it]
          Traceback (most recent call last):
            File "/env/site-packages/transformers/trainer.py", line 2548, in _inner_training_loop
        reads: {step: 18}
  - id: warning-from-a-training-step
    shows: loop
    pattern: 'OVERFLOW! Rank \d+ Skipping step|Gradient overflow\. +Skipping step|pytorch allocator cache flushes since last step|Invalidate trace cache @ step|Reducer buckets have been rebuilt|find_unused_parameters=True was specified in DDP constructor|Detected call of `lr_scheduler\.step\(\)` before|Grad strides do not match bucket view strides|\{.eval_loss.: .*.epoch.: '
    examples:
      - log: |
          1%|          | 6/800 [00:12<26:28,  2.00s/it]
          [deepspeed] OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768
          1%|          | 7/800 [00:14<26:26,  2.00s/it]
        reads: {reached: step 7 of 800}
      - log: |
          50%|█████     | 400/800 [13:20<13:20,  2.00s/it]
          Invalidate trace cache @ step 2: expected module 4, but got module 3
          100%|██████████| 800/800 [26:40<00:00,  2.00s/it]
          10%|█         | 5/50 [00:05<00:45,  1.00it/s]
        reads: {reached: step 800 of 800, training_finished: null}
  - id: training-finished
    shows: finished
    pattern: '\{.train_runtime.: |Training completed|[Tt]raining (?:is )?(?:complete|finished)[.!]*$|Finished [Tt]raining[.!]*$|`Trainer.fit` stopped: `|after training is done\] |done training in '
    examples:
      - {log: "step 30 loss 2.5\nTraining completed after 30 steps", reads: {training_finished: 'yes'}}
  - id: closing-line
    shows: finished
    pattern: '^\W*Final validation metrics|[Tt]raining (?:is |has )?(?:complete|finished|done)(?:[.!] | in \d| successfully)|^Epoch \d+: early stopping|Final (?:checkpoint|model) saved|(?:^\W*|[-|:\]] )Early stopping(?: triggered| at epoch|[.!]*$)|^Number of finished trials|^Best (?:trial(?: config)?|params|hyperparameters):'
    unless: ['(?i)\b(?:epoch \d+|fold \d+|stage \d+|when|once|if) training']
    examples:
      - {log: "Epoch 9/50 loss 0.3\nEarly stopping triggered", reads: {training_finished: 'yes'}}
      - {log: "Epoch 9/50 loss 0.3\nTraining complete in 4m 2s", reads: {training_finished: 'yes'}}
    near_misses: ['Early stopping counter: 2 of 5', 'Epoch 3 training complete. Validating']

  # Trainers that print a line for a step.
  - id: megatron
    shows: training
    per_epoch: false
    pattern: 'iteration +(?P<step>\d+)/ *(?P<total>\d+) \|.*elapsed time per iteration'
    examples:
      - log: ' [2025-03-01 10:00:00] iteration     1200/   50000 | consumed samples:  76800 | elapsed time per iteration (ms): 2700.5 | learning rate: 3.0E-04 | lm loss: 1.920000E+00 | loss scale: 1.0 | number of nan iterations:   0 |'
        reads: {step: 1200, total_steps: 50000, loss: 1.92, speed: 2.7 s a step}
  - id: nemo
    shows: training
    per_epoch: false
    pattern: 'Training epoch \d+, iteration \d+/(?P<total>\d+) \|.* global_step: (?P<step>\d+)'
    examples:
      - log: 'Training epoch 0, iteration 40/999 | lr: 1e-05 | global_batch_size: 64 | global_step: 40 | reduced_train_loss: 2.06 | train_step_timing in s: 1.5'
        reads: {step: 40, loss: 2.06, speed: 1.5 s a step}
  - id: deepspeed
    shows: training
    pattern: '\[Rank 0\] step=(?P<step>[1-9]\d*), skipped=\d'
    examples:
      - {log: '[2025-03-01 10:00:00,100] [INFO] [logging.py:96:log_dist] [Rank 0] step=600, skipped=2, lr=[9e-05], mom=[(0.9, 0.95)]', reads: {step: 600}}
    near_misses: ['[2025-03-01 10:00:00,100] [INFO] [logging.py:96:log_dist] [Rank 0] step=0, skipped=0, lr=[0.0], mom=[(0.9, 0.95)]']
  - id: swift
    shows: training
    per_epoch: false
    pattern: 'global_step/max_steps.: .(?P<step>\d+)/(?P<total>\d+)'
    unless: ['eval_loss']
    examples:
      - {log: "{'loss': 0.5, 'epoch': 0.1, 'global_step/max_steps': '10/500', 'percentage': '2.00%'}", reads: {step: 10, total_steps: 500, loss: 0.5}}
  - id: lightning-rich-bar
    shows: training
    per_epoch: true
    epochs_from_zero: true
    pattern: '^Epoch (?P<epoch>\d+)/\S+ +[━╸╺ ]+(?P<step>\d+)/(?P<total>\d+) +(?P<elapsed>[\d:]+) •'
    examples:
      - {log: 'Epoch 1/9 ━━━━╸━━━ 120/500 0:00:30 • 0:01:35 4.00it/s v_num: 0', reads: {reached: step 120 of 500 in epoch 1 (counted from 0)}}
  - id: verl
    shows: training
    per_epoch: false
    pattern: '^step:(?P<step>\d+) - (?:global_seqlen|actor|critic|train|training|response_length)/'
    examples:
      - {log: '(TaskRunner pid=411) step:21 - global_seqlen/min:2384 - actor/pg_loss:0.02 - timing_s/step:15.5', reads: {step: 21, speed: 16 s a step}}
    near_misses: ['(TaskRunner pid=411) step:0 - val-core/gsm8k/reward/mean@1:0.41']
  - id: fairseq
    shows: training
    per_epoch: false
    pattern: 'train_inner.*num_updates(?:=|": ")(?P<step>\d+)'
    examples:
      - {log: '2025-03-01 10:00:00 | INFO | train_inner | epoch 003:    120 / 500 loss=4.21, ppl=18.5, wps=9100, ups=2.5, num_updates=1120, lr=0.0005', reads: {step: 1120, loss: 4.21}}
      - {log: '[2025-03-01 10:00:00,317][train_inner][INFO] - {"epoch": 3, "update": 2.24, "loss": "4.21", "ups": "2.5", "num_updates": "1120"}', reads: {step: 1120, speed: 0.4 s a step}}
  - id: mmengine-iterations
    shows: training
    pattern: 'Iter(?:\(train\))? +\[ *(?P<step>\d+)/(?P<total>\d+)\].* eta: '
    examples:
      - {log: '03/01 10:00:00 - mmengine - INFO - Iter(train) [  950/80000]  lr: 9.9e-03  eta: 9:01:00  time: 0.4100  data_time: 0.01  loss: 0.8100', reads: {step: 950, total_steps: 80000, speed: 0.41 s a step}}
  - id: numbered-epoch-summary
    shows: training
    pattern: '^[\[(][ (]*(?P<epoch>\d+)(?:/(?P<epochs>\d+))? *[)\]] *(?:[Tt]rain[ _])?[Ll]oss[:=] *(?P<loss>\d+\.\d+|nan).*\b[Vv]al(?:id)?[ _](?:[Ll]oss|[Aa]cc)'
    examples:
      - {log: '[12/40] loss: 0.52, val_loss: 0.61', reads: {reached: epoch 12 of 40, loss: 0.52}}
      - {log: '[ (3 ) Loss:  0.52, valid_Loss: 0.6, valid_Acc: 0.81]', reads: {reached: epoch 3}}
    near_misses: ['[3] loss: 0.52']
  - id: evaluation-line
    shows: evaluation
    pattern: '(?:^|[^A-Za-z_/.-])(?:(?:[Ee]val(?:uation|uating)?|EVAL|[Vv]al(?:id|idation|idating)?|VAL(?:ID)?|[Tt]est(?:ing)?|TEST)(?:[\]):| ]+(?:\[ *\d|(?:at |on |[-|] )?(?:[Ee]poch|[Ss]tep|[Ii]ter|[Bb]atch))|[ _/][Ll]oss["'']?[:= ]+(?:\d|nan|at ))|Running (?:Evaluation|Prediction)|Inference done \d|[Rr]unning (?:validation|evaluation))'
    unless: ['(?i)train\w*[ _/]loss|(?:\d[\],:|]? +|[,|-] +)loss["'']?[:= ]+(?:\d|nan).*(?:val|test)']
    examples:
      - {log: "step 20/90 | loss 4.7\neval at step 25: val_loss 4.54", reads: {step: 20, loss: 4.7, last_activity: evaluation}}
      - {log: 'Test: [  10/196]  Time: 0.210 (0.400)  Loss: 0.9 (0.8)', reads: {reached: null}}
      - {log: '03/01 10:00:00 - mmengine - INFO - Epoch(val) [10][18/90]  eta: 0:00:10  time: 0.1', reads: {reached: null}}
      - {log: 'step:500/9000 val_loss:3.9 train_time:59280ms', reads: {loss: null}}
    near_misses: ['step 250: train loss 1.96, val loss 2.06', 'Epoch 7/50 loss 0.31 val_loss 0.44']
  - id: epoch-and-batch-in-brackets
    shows: training
    per_epoch: true
    pattern: '(?:Epoch(?:\(train\))?:? +\[?|Train: \[?)(?P<epoch>\d+)(?:/(?P<epochs>\d+))?\]? *\[ *(?P<step>\d+)/ *(?P<total>\d+)(?:\]| \( *\d+%\)\] +Loss: +\S+ \()'
    examples:
      - {log: '03/01 10:00:00 - mmengine - INFO - Epoch(train)  [3][ 50/7330]  lr: 2.0e-02  eta: 2:03:04  time: 0.54  data_time: 0.01  loss: 1.23  loss_cls: 0.6', reads: {reached: step 50 of 7330 in epoch 3, loss: 1.23}}
      - {log: 'Train: 4 [  50/390 ( 13%)]  Loss: 2.31 (2.40)  Time: 0.310s,  412.90/s  LR: 1.0e-03', reads: {reached: step 50 of 390 in epoch 4, speed: 0.31 s a step}}
      - {log: 'Epoch: [12]  [ 200/1251]  eta: 0:08:10  lr: 0.0005  loss: 4.1 (4.2)  time: 0.46  data: 0.0002', reads: {reached: step 200 of 1251 in epoch 12}}
  - id: epoch-and-samples
    shows: training
    pattern: 'Train Epoch: (?P<epoch>\d+) \[ *\d+/\d+ \(\d+%\)\]'
    examples:
      - {log: 'Train Epoch: 2 [6400/60000 (11%)]	Loss: 0.21', reads: {reached: epoch 2, loss: 0.21}}
  - id: keras
    shows: training
    follows_epoch: true
    per_epoch: true
    pattern: '^ *(?P<step>\d+)/(?P<total>\d+) (?:\[[=>.]+\] |━+ |- \d+s ).*\bloss: '
    examples:
      - log: "Epoch 3/10\n120/500 [======>.......................] - ETA: 38s - loss: 0.4120 - accuracy: 0.85"
        reads: {reached: step 120 of 500 in epoch 3 of 10, loss: 0.412}
      - log: "Epoch 3/10\n120/500 ━━━━━━━━━━━━━━━━━━━━ 38s 100ms/step - accuracy: 0.85 - loss: 0.4120"
        reads: {time_needed: about 6 min}
      - log: "Epoch 2/2\n80/80 - 9s - loss: 0.41\n95/95 [======] - 2s 5ms/step - loss: 0.77"
        reads: {reached: step 80 of 80 in epoch 2 of 2, loss: 0.41, last_activity: evaluation}
    near_misses: ['95/95 [======] - 2s 5ms/step - loss: 0.77', '32/32 [==============================] - 0s 2ms/step']
  - id: basicsr
    shows: training
    per_epoch: false
    pattern: '\[epoch: *\d+, iter: *(?P<step>\d+(?:,\d{3})*), lr:'
    examples:
      - {log: '2025-03-01 10:00:00,100 INFO: [sharp..][epoch:  4, iter:  12,300, lr:(2.000e-04,)] [eta: 2:10:00, time (data): 0.410 (0.002)] l_pix: 2.1e-02', reads: {step: 12300}}
  - id: clu-metrics
    shows: training
    per_epoch: false
    pattern: '(?:^|\] )\[(?P<step>\d+)\] (?:\S+=\S+ )*(?:steps_per_sec\w*|train[_/]\w+|grad_norm)='
    examples:
      - {log: 'I0301 10:00:00.120000 1401 logging_writer.py:48] [700] steps_per_second=2.5, train_loss=0.81', reads: {step: 700, loss: 0.81}}
    near_misses: ['[3] batch_size=32, lr=0.1']
  - id: clu-progress
    shows: training
    per_epoch: false
    pattern: '(?P<steps_per_second>[\d.]+) steps/s, [\d.]+% \((?P<step>\d+)/(?P<total>\d+)\), ETA'
    examples:
      - {log: 'Setting work unit notes: 2.0 steps/s, 12.0% (600/5000), ETA: 36m', reads: {reached: step 600 of 5000, speed: 0.5 s a step}}

  # Reinforcement learning.
  - id: stable-baselines
    shows: training
    per_epoch: false
    pattern: '^\|    total[_ ]timesteps +\| (?P<step>\d+) +\|'
    examples:
      - {log: '|    total_timesteps | 8192     |', reads: {step: 8192}}
    near_misses: ['| total_timesteps | 1000000 |']
  - id: cleanrl
    shows: training
    per_epoch: false
    pattern: 'global_step=(?P<step>\d+), episodic_return='
    examples:
      - {log: 'global_step=5120, episodic_return=[31.]', reads: {step: 5120}}
  - id: rsl-rl
    shows: training
    per_epoch: false
    pattern: '^\W*Learning iteration (?P<step>\d+)/(?P<total>\d+)\s*$'
    examples:
      - {log: '          Learning iteration 212/1500          ', reads: {reached: step 212 of 1500}}
  - id: rl-games
    shows: training
    pattern: 'fps total: \S+ epoch: (?P<epoch>\d+)(?:/(?P<epochs>\d+))?'
    examples:
      - {log: 'fps step: 9100 fps step and policy inference: 8000 fps total: 7000 epoch: 12/500 frames: 90112', reads: {reached: epoch 12 of 500}}
  - id: ray-iteration
    shows: training
    per_epoch: false
    pattern: '^(?:Training|Trial \S+_00000) finished iter(?:ation)? (?P<step>\d+) at '
    examples:
      - {log: 'Training finished iteration 13 at 2025-03-01 10:00:00. Total running time: 3min', reads: {step: 13, training_finished: null}}
  - id: rllib-result
    shows: training
    per_epoch: false
    pattern: '^ {0,2}agent_timesteps_total: (?P<step>\d+)$'
    examples:
      - {log: "Result for PPO_Maze_4f2a1_00000:\n  agent_timesteps_total: 12000", reads: {step: 12000}}
  - id: tune-result
    shows: training
    per_epoch: false
    pattern: '^ {0,2}training_iteration: (?P<step>\d+)$'
    examples:
      - {log: "Result for PPO_Maze_4f2a1_00000:\n  training_iteration: 7", reads: {step: 7}}
      - {log: "  agent_timesteps_total: 4000\n  training_iteration: 1\n  agent_timesteps_total: 8000\n  training_iteration: 2", reads: {step: 8000}}
    near_misses: ["stop:\n    training_iteration: 200"]
  - id: episode
    shows: training
    unit: episode
    pattern: '(?:^\W*|[-|:\]] )(?:[Ee]pisode|EPISODE|Ep)[ :=#\[]+(?P<step>\d+(?:,\d{3})*)(?: ?(?:/|of) ?(?P<total>\d+))?[^\w.].*(?i:reward|return|score|epsilon)\w*[^\d-]{0,20}-?\d'
    unless: ['(?i)\b(?:eval|test)|Namespace\(|Config\(']
    examples:
      - {log: 'Episode 340/2000 | steps 88 | total reward: -12.5', reads: {reached: episode 340 of 2000}}
      - {log: "|    total_timesteps | 8192     |\nEpisode 1 reward 3\nEpisode 2 reward 4\nEpisode 3 reward 4", reads: {reached: step 8192}}
    near_misses: ['[eval] Episode 3 reward 4.0', 'Episode 3 saved to videos/3.mp4']

  # Lines that divide the runs of a sweep.
  - id: trial-ended
    shows: trial
    pattern: 'Trial (?:\S+_)?(?P<step>\d+) (?:finished with values?:|pruned\.|failed with (?:parameters|value)|completed after \d+ iterations|errored after \d+ iterations)'
    landmarks: [finished with value]
    examples:
      - log: "Epoch 4/4 loss 0.3\nTrial 0 finished with value: 0.3 and parameters: {}\nEpoch 1/4 loss 0.9"
        reads: {several_runs: 'yes', reached: epoch 1 of 4}
      - log: "Trial 0 pruned.\nEpoch 4/4 loss nan\nTrial 1 failed with value nan.\nNumber of finished trials: 2"
        reads: {reached: null, first_nan: null, training_finished: 'yes'}
  - id: numbered-run
    shows: trial
    pattern: '(?i)(?:^\W*|[-|:\]] )(?:(?:starting|running|training)(?: on| for| with)? )?(?:fold|trial|run|seed|experiment)[ :#=]+\d+(?: ?(?:/|of) ?\d+)?[ \]=*#.:-]*$'
    unless: ['^\s*[a-z]+ ?[:=] ?\d+$', '^wandb:', '(?i)loss|epoch|step|best|result']
    examples:
      - {log: "--- Fold 1/5 ---\nEpoch 9/9 loss 0.3\n--- Fold 2/5 ---\nEpoch 2/9 loss 0.8", reads: {several_runs: 'yes', reached: epoch 2 of 9}}
      - {log: "Fold 1/5\nEpoch 2/9 loss 0.8", reads: {several_runs: null}}
    near_misses: ['  seed: 42', 'Epoch 2 loss 0.8 | fold 1']
  - id: run-of-a-sweep
    shows: trial
    pattern: 'wandb: Agent Starting Run: |\[HYDRA\]\s+#\d+ : |^[=#*-]{2,} *[^=]{0,40}\b[A-Za-z_]{2,}=[\w.-].* [=#*-]{2,}$|^(?:Running|Training) with:? \w+=[\w.-]'
    unless: ['(?i)\b(?:epoch|step|iter\w*)[ =:]+\d|(?:loss|acc\w*|score|reward)=|best|result|final|done|finish|complet']
    examples:
      - {log: "== depth=2 ==\nEpoch 3/3 loss 0.3\n== depth=4 ==", reads: {several_runs: 'yes', reached: null}}
      - {log: "== lr=0.1 ==\nEpoch 3/9 loss 0.3\n== lr=0.01 ==\nEpoch 4/9 loss 0.2", reads: {several_runs: null}}
    near_misses: ['=== epoch=3 ===', '### Let x=3', '--depth=4', '*** val_acc=0.91 ***']

  # Plain forms. A line must have more than a count, such as a loss or a speed, since much else counts steps.
  - id: global-step
    shows: training
    per_epoch: false
    pattern: '[Gg]lobal[ _]?[Ss]teps?["'']?[ :=]+(?P<step>\d+(?:,\d{3})*)(?: ?/ ?(?P<total>\d+))?(?:[^\d.].*)?(?:[Ll]oss\w*["'']?[ :=]+(?:-?\d|nan)|RunningAvgSamples)'
    examples:
      - {log: 'epoch 2 | step 20/500 | global_step 1020 | loss 0.8', reads: {step: 1020}}
      - {log: 'epoch=0/micro_step=1200/global_step=600, RunningAvgSamplesPerSec=51.1, CurrSamplesPerSec=56.7', reads: {step: 600}}
  - id: epoch-and-step
    shows: training
    pattern: '(?:[Ee]poch|EPOCH)["'']?[ :=#\[]*(?P<epoch>\d+)(?: ?(?:/|of) ?(?P<epochs>\d+))?\W{1,6}(?:[Tt]rain\w*\W+)?(?:[Ss]teps?|[Ii]ter(?:ation|s)?|[Bb]atch|[Ii]t)["'']?[ :=#\[]*(?P<step>\d+(?:,\d{3})*)(?: ?(?:/|of) *(?P<total>\d+))?[^\d.](?:.*\W)?(?:\w*[Ll]oss\w*|lr|LR)["'']?[ :=]+(?:-?\d|nan|NaN|inf)'
    examples:
      - {log: 'Epoch [3/10], Step [120/500], Loss: 0.4120', reads: {reached: step 120 of 500 in epoch 3 of 10, step: null, loss: 0.412}}
      - {log: "epoch 1 step 400 loss 0.9\nepoch 2 step 800 loss 0.7", reads: {reached: step 800}}
      - {log: "epoch 1 step 400 loss 0.9\nepoch 2 step 100 loss 0.7", reads: {reached: step 100 in epoch 2}}
  - id: plain-step
    shows: training
    pattern: '(?:^|[^A-Za-z_./-]|train[_/])(?:[Ss]teps?|STEP|[Ii]ter(?:ation|s)?|ITER|[Uu]pdate)["'']?[ :=#\[]*(?P<step>\d+(?:,\d{3})*)(?: ?(?:/|of) *(?P<total>\d+(?:,\d{3})*))?(?:[^\w.](?:.*\W)?)(?:(?:\w*[Ll]oss\w*|LOSS)["'']?[ :=)]+(?:-?\d|nan|NaN|inf)|[\d.]+ ?(?:m?s/(?:step|it)|tok(?:ens)?/s))'
    unless: ['Namespace\(|Arguments\(|Config\(|OVERFLOW|, skipped=|^wandb:']
    examples:
      - {log: 'step 12/500 loss 1.3', reads: {step: 12, total_steps: 500, loss: 1.3}}
      - {log: 'iter 4100: loss 1.4200, time 310.50ms, mfu 31.20%', reads: {step: 4100, speed: 0.31 s a step}}
      - {log: '[titan] 2025-03-01 10:00:00,100 - root - INFO - step: 250  loss:  4.5400  grad_norm:  0.61  memory: 41.2GiB(52.1%)  tps: 6,100', reads: {step: 250, loss: 4.54}}
      - {log: '[03/01 10:00:00 d2.utils.events]:  eta: 0:17:09  iter: 339  total_loss: 0.95  loss_cls: 0.40  time: 0.24  data_time: 0.01  lr: 0.006', reads: {step: 339, loss: 0.95, speed: 0.24 s a step}}
      - {log: '| Train Device=CSX, Step=200, Loss=6.09, Rate=31.97 samples/sec', reads: {step: 200}}
      - {log: 'Step 18,200/70,000 | Loss: nan', reads: {step: 18200, first_nan_step: 18200}}
    near_misses:
      - 'Step 3/12 : RUN pip install torch'
      - 'warmup_steps=500, loss_scale=128'
      - 'Namespace(steps=1000, loss_scale=128)'
      - 'lr_scheduler: step 30, lr=0.1'
  - id: bare-count-and-loss
    shows: training
    pattern: '^(?P<step>\d+) \| loss:? (?:-?\d|nan)\S* \| lr:? \d.*\dms\b'
    examples:
      - {log: "step 0: train loss 9.1, val loss 9.2\n40 | loss 5.21 | lr 1.0e-04 | 90.10ms\n41 | loss 5.17 | lr 1.0e-04 | 90.30ms", reads: {step: 41, loss: 5.17}}
    near_misses: ['3 | loss | CrossEntropyLoss | 0']
  - id: training-step-with-a-metric
    shows: training
    pattern: '(?:^\W*|[-|:\]] )[Tt]rain(?:ing)? (?:[Ss]tep|[Ii]ter(?:ation)?)[ :#\[]+(?P<step>\d+(?:,\d{3})*)(?: ?(?:/|of) *(?P<total>\d+))?[^\w.].*[A-Za-z] ?[:=] ?-?\d+\.\d'
    examples:
      - {log: 'Train iter 250, elbo=-3.41, accuracy=88.10%', reads: {step: 250}}
    near_misses: ['Training steps: 5000, lr: 0.1', 'Train iter 250 skipped']
  - id: step-after-the-loss
    shows: training
    pattern: '[Ll]oss["'']?[ :=]+(?:-?\d|nan).*[ ,("''](?:global_)?(?:step|iteration)["'']?[ :=]+(?P<step>\d+)(?:/(?P<total>\d+))?(?:$|[,)} |])'
    unless: ['Namespace\(|Arguments\(|Config\(|(?i:best)']
    examples:
      - {log: 'INFO:tensorflow:loss = 0.61, step = 700 (12.3 sec)', reads: {step: 700, loss: 0.61}}
  - id: epoch-and-batch-as-a-pair
    shows: training
    per_epoch: true
    pattern: '^\[(?P<epoch>\d+), +(?P<step>\d+)\] loss: '
    examples:
      - {log: '[3,  2000] loss: 1.204', reads: {reached: step 2000 in epoch 3}}
  - id: plain-batch
    shows: training
    per_epoch: true
    pattern: '^\W*[Bb]atch[ :#\[]*(?P<step>\d+) ?(?:/|of) ?(?P<total>\d+)\W.*[Ll]oss[ :=]+(?:-?\d|nan)'
    examples:
      - {log: "Epoch 2/5\n  Batch 40/90, Loss: 0.7", reads: {reached: step 40 of 90 in epoch 2 of 5}}
  - id: plain-epoch
    shows: training
    pattern: '(?:^|[^A-Za-z_./-])(?:[Ee]poch|EPOCH)["'']?[ :=#\[]*(?P<epoch>\d+)(?: ?(?:/|of) ?(?P<epochs>\d+))?[^\w.](?:.*\W)?\w*[Ll]oss\w*["'']?[ :=]+(?:-?\d|nan|NaN|inf)'
    unless: ['Namespace\(|Arguments\(|Config\(|(?i:best[ _](?:epoch|model)|sav(?:ed|ing))']
    examples:
      - {log: 'Epoch 7/50 loss 0.31 val_loss 0.44', reads: {reached: epoch 7 of 50, step: null, loss: 0.31}}
  - id: epoch-heading
    shows: training
    pattern: '(?:^\W*|[-|:\]] )(?:Start(?:ing)? (?:of |training )?|Training )?(?:[Ee]poch|EPOCH)[ :#\[]+(?P<epoch>\d+)(?: ?(?:/|of) ?(?P<epochs>\d+))?(?: start(?:ed|s))?[ \]=*.:-]*$'
    unless: ['^\s*epoch: \d+$', '^wandb:']
    examples:
      - {log: '===== Epoch 4/20 =====', reads: {reached: epoch 4 of 20}}
    near_misses: ['  epoch: 100', 'wandb:  epoch 12']

  # Details of a line that one of the formats above has read.
  - id: training-loss
    shows: detail
    pattern: '(?:[Tt]rain(?:ing)?[ _/]|lm |[Tt]otal[ _])[Ll]oss(?:_step)?["'']?[ :=]+["'']?(?P<loss>-?\d+\.?\d*(?:[eE][-+]?\d+)?|nan|NaN|NAN|-?inf)\b'
    examples:
      - {log: 'step 250: val loss 2.06, train loss 1.96', reads: {loss: 1.96}}
  - id: plain-loss
    shows: detail
    pattern: '(?:^|[^A-Za-z_/ ]|[^A-Za-z] |[Aa]v(?:g|erage)[ _]|step_)(?:[Ll]oss|LOSS)(?: ?\([A-Za-z]+\))?["'']?[ :=]+["'']?(?:tensor\()?(?P<loss>-?\d+\.?\d*(?:[eE][-+]?\d+)?|nan|NaN|NAN|-?inf)\b'
    examples:
      - {log: 'step 9 | kl_loss 0.2 | loss 1.5', reads: {loss: 1.5}}
  - id: seconds-per-step
    shows: detail
    pattern: '(?P<seconds_per_step>\d+\.?\d*) ?s(?:ec)?/(?:it|step|batch)'
    examples:
      - {log: 'step 5/30 | loss 4.99 | 0.5 s/step', reads: {speed: 0.5 s a step}}
  - id: steps-per-second
    shows: detail
    pattern: '(?P<steps_per_second>\d+\.?\d*) ?(?:it|steps?|batch)/s'
    examples:
      - {log: 'step 5/30 | loss 4.99 | 4.0 it/s', reads: {speed: 0.25 s a step}}
  - id: milliseconds-per-step
    shows: detail
    pattern: '(?P<ms_per_step>\d+\.?\d*) ?ms(?:/(?:step|it|batch)|, mfu)'
    examples:
      - {log: 'step 5/30 | loss 4.99 | 250ms/step', reads: {speed: 0.25 s a step}}
  - id: named-milliseconds
    shows: detail
    pattern: '(?:per iteration \(ms\): |step_avg:|\bdt:? )(?P<ms_per_step>\d+\.?\d*)(?: \|| ?ms)'
    examples:
      - {log: 'step:10/900 train_loss:4.96 train_time:5000ms step_avg:500.00ms', reads: {speed: 0.5 s a step}}
  - id: named-seconds
    shows: detail
    pattern: '(?:train_step_timing in s[:=] ?|timing_s/step:|per iteration \(s\): |step_time[:=] ?|  [Tt]ime: |Batch Time: )(?P<seconds_per_step>\d+\.\d+)(?:s?,|s?$| [ (|-])'
    examples:
      - {log: 'step 5 | loss 4.99 | step_time: 1.50', reads: {speed: 1.5 s a step}}
  - id: updates-per-second
    shows: detail
    pattern: '\bups(?:=|": ")(?P<steps_per_second>\d+\.?\d*)'
    examples:
      - {log: 'train_inner | epoch 001: 10 / 500 loss=9.1, ups=2, num_updates=10', reads: {speed: 0.5 s a step}}
