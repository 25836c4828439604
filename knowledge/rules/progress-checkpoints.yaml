# How trainers say that they save a checkpoint or resume from one.
version: 1
progress:
  - id: megatron-saved
    shows: saved
    pattern: 'successfully saved checkpoint (?:at|from) iteration +(?P<step>\d+) to (?P<checkpoint>\S+)'
    landmarks: [successfully saved checkpoint]
    examples:
      - {log: '  successfully saved checkpoint from iteration    2000 to /ckpt/gpt [ t 1/2, p 1/1 ]', reads: {last_checkpoint: /ckpt/gpt, checkpoint_step: 2000}}
  - id: megatron-saving
    shows: saving
    pattern: 'saving checkpoint at iteration +(?P<step>\d+) to (?P<checkpoint>\S+)'
    examples:
      - {log: 'saving checkpoint at iteration    2000 to /ckpt/gpt in torch_dist format', reads: {last_checkpoint: null, last_activity: saving}}
  - id: megatron-resumed
    shows: resumed
    pattern: 'successfully loaded checkpoint from (?P<checkpoint>\S+) .*at iteration +(?P<step>[1-9]\d*)'
    examples:
      - {log: "  successfully loaded checkpoint from /ckpt/gpt [ t 1/1, p 1/1 ] at iteration 2000\nstep 2010 loss 2.1", reads: {steps_lost: 10}}
  - id: nemo-saved
    shows: saved
    pattern: 'Async checkpoint save for step (?P<step>\d+) \((?P<checkpoint>\S+)\) finalized successfully'
    landmarks: [Async checkpoint save for step]
    examples:
      - {log: '[NeMo I 2025-03-01 10:00:00 model_checkpoint:522] Async checkpoint save for step 200 (/out/gpt-last.ckpt) finalized successfully.', reads: {last_checkpoint: /out/gpt-last.ckpt}}
  - id: fairseq-saved
    shows: saved
    pattern: 'Saved checkpoint (?P<checkpoint>\S+) \(epoch \d+ @ (?P<step>\d+) updates'
    examples:
      - {log: 'Saved checkpoint out/checkpoint3.pt (epoch 3 @ 1500 updates, score 4.1) (writing took 2.1 seconds)', reads: {checkpoint_step: 1500}}
  - id: torchtitan-saved
    shows: saved
    pattern: 'Finished saving the checkpoint'
    landmarks: [Finished saving the checkpoint]
    examples:
      - {log: "step: 500  loss: 4.1\nFinished saving the checkpoint in 9.1 seconds.", reads: {checkpoint_after: step 500}}
  - id: lightning-saving
    shows: saving
    pattern: 'global step (?P<step>\d+): .*saving model to ["''](?P<checkpoint>[^"'']+)'
    examples:
      - log: |
          Epoch 1, global step 1000: 'val_loss' reached 0.41 (best 0.41), saving model to '/out/epoch=1-step=1000.ckpt' as top 1
          Epoch 2:   2%|▏         | 10/500 [00:02<01:38,  5.00it/s]
          Epoch 2:   4%|▍         | 20/500 [00:04<01:36,  5.00it/s]
        reads: {last_checkpoint: /out/epoch=1-step=1000.ckpt}
  # Transformers, DeepSpeed and verl report each file of a checkpoint, and never the whole.
  - id: file-of-a-checkpoint
    shows: saving
    pattern: '(?:[Ss]av(?:ed|ing)\b.*|local_global_step_folder:) (?P<checkpoint>\S*?(?:checkpoint-\d+|global_step_?\d+))/\w'
    landmarks: ['Saving model checkpoint', 'Saved model to']
    examples:
      - {log: "step 30 loss 2.0\n[Rank 0] Saved model to /out/global_step_30/actor/model_world_size_4_rank_0.pt", reads: {last_checkpoint: null, last_activity: saving}}
      - {log: "[Torch] Saved out/checkpoint-30/global_step30/mp_rank_00_model_states.pt.\nstep 35 loss 2.0", reads: {last_checkpoint: out/checkpoint-30, steps_lost: 5}}
  - id: plain-saved
    shows: saved
    pattern: '(?:(?:[Ss]aved|Finished saving|[Ww]rote) (?:(?:a|the|new|best|latest|last|final|model|training) )*(?:[Cc]heckpoint|ckpt|model|state)|(?:[Cc]heckpoint|ckpt|[Mm]odel) (?:(?:was|is|has been|successfully) )*(?:[Ss]aved|written))(?: successfully)?(?: (?:at|for) (?:step (?P<step>\d+)|epoch \d+))?(?: to| at| in| as| ->)?:? +["''`]?(?P<checkpoint>[^\s"''`,()]*(?:/[^\s"''`,()]+|\.(?:pth?|ckpt|tar|safetensors|bin|h5|keras|pkl)\b))'
    landmarks: [Saved checkpoint, saved checkpoint, heckpoint saved, Saved state to, Model saved]
    examples:
      - {log: 'Saved checkpoint runs/7/checkpoint-400.pt', reads: {last_checkpoint: runs/7/checkpoint-400.pt, checkpoint_step: 400}}
      - {log: 'Checkpoint saved at ./out/last.pth.', reads: {last_checkpoint: ./out/last.pth}}
      - log: |
          Saving checkpoint to runs/7/checkpoint-40.pt
          Saved checkpoint runs/7/checkpoint-40.pt
          step 60/100 loss 2.0
          Saving checkpoint to runs/7/checkpoint-60.pt
        reads: {last_checkpoint: runs/7/checkpoint-40.pt, steps_lost: 20, last_activity: saving}
    near_misses: ['Model summary saved to logs/model.txt', 'Checkpoints will be saved to /out/run', 'wandb: Run data is saved locally in /out/wandb']
  - id: plain-saving
    shows: saving
    pattern: '[Ss]aving (?:(?:a|the|new|best|latest|last|final|model|current|training) )*(?:[Cc]heckpoint|ckpt|model|state)(?: (?:at|for) (?:(?:step|iteration) (?P<step>\d+)|epoch \d+))?(?: to| at| in| as)?:? +["''`]?(?P<checkpoint>[^\s"''`,()]*(?:/[^\s"''`,()]+|\.(?:pth?|ckpt|tar|safetensors|bin|h5|keras|pkl)\b))'
    landmarks: [Saving checkpoint, saving checkpoint, saving model to, Saving current state to]
    examples:
      - {log: "Saving model checkpoint to out/checkpoint-500\nstep 510 loss 1.1", reads: {last_checkpoint: out/checkpoint-500}}
      - {log: "step 500 loss 1.1\nSaving model checkpoint to out/checkpoint-500", reads: {last_checkpoint: null}}
      - {log: "Epoch 1/3\nEpoch 1: saving model to out/weights.01.h5\nEpoch 2/3", reads: {last_checkpoint: out/weights.01.h5}}
  - id: saving-with-no-name
    shows: saving
    pattern: '[Ss]aving (?:the |a full )?checkpoint(?: at step (?P<step>\d+)| at \d+ (?:epochs|iterations)| to \w+$|\.*$| \(or staging)'
    examples:
      - {log: "Saving checkpoint at step 200\nstep 210 loss 2.0", reads: {steps_lost: 10, last_checkpoint: null}}
  - id: plain-resumed
    shows: resumed
    pattern: '(?:[Rr]esum(?:ed|ing)(?: training)?(?: from| at)?(?: the)?(?: latest| last)?(?: checkpoint)?|Restored all states from the checkpoint(?: file)? at|Load from checkpoint folder):? +["''`]?(?P<checkpoint>[^\s"''`,()]*(?:/[^\s"''`,()]+|\.(?:pth?|ckpt|tar)\b|checkpoint-\d+))(?:.* step (?P<step>\d+))?'
    unless: ['(?i)download|\bnot\b|fail']
    examples:
      - {log: "Resuming from checkpoint runs/7/checkpoint-100\nstep 130/700 loss 2.0", reads: {last_checkpoint: runs/7/checkpoint-100, steps_lost: 30}}
      - {log: 'Resuming from checkpoint runs/7/checkpoint-100', reads: {last_checkpoint: null, last_activity: loading}}
      - {log: "Resuming training from /models/base.pt\nstep 10 loss 2.0\nstep 20 loss 1.9", reads: {last_checkpoint: null}}
      - {log: "Resuming from /models/checkpoint-9000\nstep 20 loss 1.9", reads: {last_checkpoint: null}}
      - {log: "Resuming from out/last.pt\nstep 510 loss 2.0\nstep 520 loss 1.9", reads: {last_checkpoint: out/last.pt}}
      - {log: "Resuming from out/last.pt\nEpoch 7/9 loss 2.0", reads: {last_checkpoint: out/last.pt}}
    near_misses: ['Not resuming from runs/7/last.pt']
