# Guesses from the words of a message that someone wrote for people. The first that holds answers.
version: 1
rules:
  - id: guess-gpu-memory
    cause: gpu_oom
    weight: generic
    when:
      error: '(?i)out of (?:gpu |device )?memory.*\b(?:cuda|gpu|hbm)\b|\b(?:cuda|gpu)\b.*\boom\b|\b(?:cuda|gpu|xla|hbm)\b.*out of memory|(?:enough|insufficient) (?:gpu mem|vram)'
    title: GPU out of memory
    explanation: &quoted '[[The job stopped on `{error}`[[, raised {site}]].]][[The job logged the error "{logged_error}".]]'
    fix:
      - Lower {batch_setting|the batch size}, or use GPUs with more memory.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: not enough VRAM for the loom'
    near_misses:
      - 'RuntimeError: not enough spools'

  - id: guess-host-memory
    cause: host_oom
    weight: generic
    when:
      error: '(?i)\bout of (?:heap )?memory|OutOfMemory|(?:not enough|insufficient) (?:free |available |system )?(?:memory|ram)\b|\bmemory (?:limit|budget)\b[^.]{0,30} (?:exceeded|reached)|\bexceed\w* (?:the |its )?memory (?:limit|budget)'
      not message: &of-a-device '(?i)cuda|gpu|\bcu[bdfps][a-z]+|\b(?:hip|xla|hbm|[ntx]pu|mps|vram|device|vulkan|opencl|metal|triton|shared memory)\b|RESOURCE_EXHAUSTED|ResourceExhausted|torch\.|cupy|jax|tensorrt|warp'
      not exception_type: *of-a-device
      not library: *of-a-device
    title: Memory ran out
    explanation: *quoted
    fix:
      - when: {message: '(?i:increas|rais|adjust|set)\w* (?:the )?\W?(?P<memory_setting>[a-z][\w.]*(?:mem|heap)\w*[._][\w.]*\w|[a-z][\w.]*[._](?:mem|heap)\w*)'}
        step: Raise `{memory_setting}`, as the message says. That limit is the program's or the server's own, so more memory for the job does not lift it.
      - Work on less at a time, for example with smaller batches or a query that is read in pages.
      - when: {not message: '(?i:increas|rais|adjust|set)\w* (?:the )?\W?[a-z][\w.]*(?:(?:mem|heap)\w*[._]\w|[._](?:mem|heap))'}
        step: If {library|the program} has a memory limit of its own, or passes on a server's error, raise that limit. Otherwise ask for more memory for the job.
    retry: after_fix
    fix_by: user
    examples:
      - 'loomdb.QueryError: not enough memory for the join, try increasing loom.heap.limit'
      - 'loomkit.SolverError: the memory limit of 4 GB was exceeded'
    near_misses:
      - 'loomkit.SolverError: insufficient memory on device 0'
      - 'ValueError: the memory limit must be positive'

  - id: guess-no-gpu
    cause: gpu_unavailable
    weight: generic
    when:
      error: '(?i)\b(?:cuda|gpus?|accelerators?)(?: devices?| driver)? (?:is |are |was )?(?:not |un)(?:available|found|detected)|\bno (?:\w+ )?\b(?:cuda|gpus?|accelerators?)(?: devices?| driver)? (?:is |are )?(?:available|found|detected|visible)|(?:requires|needs?) (?:an? |at least \w+ )?\b(?:cuda|gpus?|accelerators?)(?: devices?| driver)?(?:\.|$| to | for )|\b(?:only|found|but|have|got) 0 (?:gpus?|cuda devices?)\b'
    title: The job found no GPU to use
    explanation: *quoted
    fix:
      - when: {platform: slurm}
        step: Ask for a GPU with `--gres=gpu:1`, on a partition that has them.
      - when: {not platform: slurm}
        step: Check that the job asks for a GPU.
      - Run `nvidia-smi` inside the job. If it lists a GPU, the framework is a CPU-only build, or `CUDA_VISIBLE_DEVICES` hides the GPU.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: the loom needs a GPU to run'
    near_misses:
      - 'RuntimeError: the loom needs a spool to run'

  - id: guess-too-few-gpus
    cause: config
    weight: generic
    when: {error: '(?i)\b(?:requir|request|need|expect)\w* (?:at least )?(?P<wanted>\d+) gpus?\b.*\b(?:but|only)\b'}
    title: The job has fewer GPUs than it is set to use
    explanation: *quoted
    fix:
      - Ask for {wanted} GPUs (on Slurm, `--gres=gpu:{wanted}`), or lower the number in the job's settings to what it is given.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: the loom needs 4 GPUs, but has 2'
    near_misses:
      - 'ValueError: the loom needs 4 spools, but has 2'

  - id: guess-checksum
    cause: bad_data
    weight: generic
    when: {error: '(?i)\b(?:hash|checksum|sha-?256|md5)(?: value| sum)? (?:mismatch|does not(?: not)? match|check failed)|\binvalid (?:hash value|checksum)'}
    title: A file does not have the checksum that it should
    explanation: *quoted
    fix:
      - Delete the file or its cached copy, and download it again. An interrupted or blocked download is the usual reason.
      - If the compute nodes cannot reach the internet, download it on a login node first.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: the loom pattern has a checksum mismatch'
      - 'RuntimeError: invalid hash value (expected "0a1b", got "e3b0")'
    near_misses:
      - 'RuntimeError: the loom pattern has a colour mismatch'

  - id: guess-credentials
    cause: credentials
    weight: generic
    when:
      error: '(?i)(?:api[ _-]?key|(?:access|auth|api|hf|hub)[ _]token|credentials)\b.*\b(?:not (?:set|found|provided)|missing|invalid|expired|required|must be set)|\b(?:no|missing|invalid|incorrect|set|provide)\b.{0,30}(?:api[ _-]?key|(?:access|auth|api|hf|hub)[ _]token|credentials)\b'
    title: A key or token is missing or was refused
    explanation: *quoted
    fix:
      - Export the key in the job's script or pass it as a secret, since a job may not inherit your shell's variables. Check that it is still valid.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: LOOM_API_KEY is not set'
    near_misses:
      - 'ValueError: the key of the map is odd'

  - id: guess-version
    cause: version_mismatch
    weight: generic
    when:
      error: '(?i)version (?:mismatch|conflict)|(?:incompatible|unsupported) \w* ?version|please (?:upgrade|downgrade)|requires? \S+ ?(?:version )?[>=]= ?\d+\.\d|\bversion\b.*\bor (?:higher|newer|later|above)\b'
    title: An installed version does not fit
    explanation: *quoted
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - Install the version that the message asks for in the job's environment[[, `{env_path}`]]. If it names none, install those that the project pins.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: weaving requires loomkit>=2.1'
    near_misses:
      - 'RuntimeError: weaving requires 2 spools'

  - id: guess-not-installed
    cause: missing_dependency
    weight: generic
    when: {error: '(?i)(?:\bnot|n''t|\bbe) installed|please install|requires the \S+ (?:package|library|module)\b|\b(?:pip|conda) install'}
    title: Something that the job needs is not installed
    explanation: *quoted
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - 'Install what the message names in the job''s environment[[, `{env_path}`]]. If it is there already, import it by hand: a failed import is often reported as a missing package.'
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: loomkit must be installed for weaving'
    near_misses:
      - 'RuntimeError: the hook was installed twice'

  - id: guess-not-finite
    cause: numerical
    weight: generic
    when: {error: '(?i)\b(?:nans?|non-?finite|not finite|diverged)\b'}
    title: A value became NaN or infinite
    explanation: *quoted
    fix:
      - If this came at the first step, look for NaN in the inputs and labels, and for a log or a division of zero.
      - If it came later, lower the learning rate, clip the gradients and use bf16 in place of fp16.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: the weave has diverged'
    near_misses:
      - 'ValueError: the nanny is late'

  - id: guess-not-a-choice
    cause: config
    weight: generic
    when:
      error: '(?i)(?:select|choose|use|be|expected) (?:one of|from) ?[:\[({''"]|valid (?:options|choices|values)|(?:available|supported) (?:options|choices|\w+s)(?: are)?: '
    title: A setting has a value that is not on offer
    explanation: *quoted
    fix:
      - Change the setting to one of the values that the message lists, with the same spelling and case.
      - '[[If the value that you want is not among them, it may need a newer {library}.]]'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: weave must be one of [''plain'', ''twill'']'
    near_misses:
      - 'ValueError: one of the spools is odd'

  - id: guess-variable-unset
    cause: config
    weight: generic
    when:
      error: '(?i)environment variable.*\b(?:not set|must be set|required|missing|not defined)|\bset\b.*environment variable'
    title: An environment variable is not set
    explanation: *quoted
    fix:
      - Export the variable[[ `{unset_variable}`]] in the job's script or its spec, before the program starts. A job may not read `.bashrc`, and a container does not inherit your shell's variables.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: environment variable LOOM_HOME is not set'
    near_misses:
      - 'RuntimeError: the environment is odd'

  - id: guess-checkpoint
    cause: checkpoint
    weight: generic
    when:
      error: '(?i)\b(?:error|fail)\S* (?:in |while |to )?load(?:ing)? (?:the )?\b(?:checkpoints?|ckpt|state.dict|safetensors|pretrained weights)\b for\b|\b(?:checkpoints?|ckpt|state.dict|safetensors|pretrained weights)\b.*\b(?:corrupt|mismatch|incompatible|not match|missing keys?)|\b(?:corrupt\w*|mismatch\w*|incompatible|missing keys?)\b.*\b(?:checkpoints?|ckpt|state.dict|safetensors|pretrained weights)\b'
    title: A checkpoint could not be loaded
    explanation: *quoted
    fix:
      - Build the model with the settings that the checkpoint was saved with, such as its size, vocabulary and adapters, or point to the checkpoint that belongs to this config.
      - If the job that wrote it was cut short, use the checkpoint before it.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: the checkpoint is incompatible with this loom'
    near_misses:
      - 'ValueError: the spool is odd'

  - id: guess-data-empty
    cause: bad_data
    weight: generic
    when:
      error: '(?i)\b(?:data ?sets?|data ?loader|(?:train\w*|validation|eval\w*) (?:data|set|split)|jsonl?|csv)\b.*\b(?:empty|too (?:small|few)|no (?:samples|examples))|\bempty \b(?:data ?sets?|data ?loader|(?:train\w*|validation|eval\w*) (?:data|set|split)|jsonl?|csv)\b|\b(?:no|0|zero) (?:\w+ )?(?:samples|examples)\b|\bno (?:\w+ )?(?:labels|images|data) (?:in|found|available|left)\b'
    title: The data is empty or too small
    explanation: *quoted
    fix:
      - Print the number of samples after loading and after each filter or split. A wrong path or file pattern, or a filter that drops everything, is the usual reason.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: the training set is empty'
    near_misses:
      - 'ValueError: the spool is empty'

  - id: guess-data
    cause: bad_data
    weight: generic
    when:
      error: '(?i)\b(?:data ?sets?|data ?loader|(?:train\w*|validation|eval\w*) (?:data|set|split)|jsonl?|csv)\b.*\b(?:malformed|corrupt)|\b(?:data ?sets?|data ?loader|(?:train\w*|validation|eval\w*) (?:data|set|split)|jsonl?|csv)\b.*\b(?:must|should|does not) (?:have|contain|include)\b|\b(?:malformed|corrupt\w*) \b(?:data ?sets?|data ?loader|(?:train\w*|validation|eval\w*) (?:data|set|split)|jsonl?|csv)\b|missing (?:required )?columns?\b|\bcolumns?\b.*(?:not found|missing)'
    title: The data is not as the job expects
    explanation: *quoted
    fix:
      - Print the first record as the job loads it, and rename or add fields until it has what the message asks for. If only some records are wrong, filter them out.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: the dataset must have a weft field'
    near_misses:
      - 'ValueError: the loom must have a weft'

  - id: guess-not-found
    cause: not_found
    weight: generic
    when:
      error: '(?i)(?:\b(?:file|path|dir|directory|folder|data ?set|checkpoint|weights|model|bucket)s?\b|\w/[\w.-]+|\w\.(?:pth?|ckpt|json|ya?ml|csv|txt|bin|pkl|npy|h5)\b)\S*(?: \S+){0,3} (?:not found|(?:does ?n[o'']t|do not|not) exists?|(?:could ?n[o'']t|can ?not) be found)|(?:could ?n[o'']t|can ?not|can''t|unable to) (?:find|locate|open)(?: \S+){0,3} \S*(?:\b(?:file|path|dir|directory|folder|data ?set|checkpoint|weights|model|bucket)s?\b|\w/[\w.-]+|\w\.(?:pth?|ckpt|json|ya?ml|csv|txt|bin|pkl|npy|h5)\b)|\bno (?:[\w.*]+ ){0,2}(?:\b(?:file|path|dir|directory|folder|data ?set|checkpoint|weights|model|bucket)s?\b|\w/[\w.-]+|\w\.(?:pth?|ckpt|json|ya?ml|csv|txt|bin|pkl|npy|h5)\b) (?:was |were )?found|not a valid (?:file|dir|path)|\bno (?:[\w.*]+ ){0,2}(?:file|checkpoint|weight)s? (?:in|at|under)\b'
      not error: '(?i)\s(?:plugin|symbol|command|kernel|attribute|parameter)s? '
      not line: '(?i)(?:found|exists?) in (?:the )?(?:model|reg|conf|dict)'
    title: Something that the job reads does not exist
    explanation: *quoted
    fix:
      - when: {remedy: '.'}
        step: 'Do as the message goes on to say: "{remedy}"'
      - when: {named_path: '^[^/~]'}
        step: '`{named_path}` is a relative path, so it starts at the job''s working directory. Start the job from the folder that holds it, or give the path in full.'
      - when: {named_path: '^[/~]'}
        step: Check `{named_path}` with `ls` from where the job runs, and correct it in the config or command if it is wrong.
      - when: {not named_path: '.', line: '(?i)\w/[\w.-]|\w\.[a-z]\w{1,10}\b|\b(?:file|path|dir|directory|folder)s?\b'}
        step: 'Check the path''s spelling, and that it exists where the job runs. A relative path starts from the job''s working directory, so give it in full.'
      - when: {not line: '(?i)\w/[\w.-]|\w\.[a-z]\w{1,10}\b|\b(?:file|path|dir|directory|folder)s?\b'}
        step: 'Check the spelling of the name that the job was given for it.'
      - If an earlier step should have written or downloaded it, check that this step succeeded.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: the folder spools does not exist'
      - 'ERROR: the folder spools does not exist'
    near_misses:
      - 'ValueError: model twill not found in the registry'
      - 'loom: error: cannot find a plugin for weave/twill'

  - id: guess-restore-misfit
    cause: checkpoint
    weight: generic
    when:
      error: '(?i)structure|shape|mismatch|\bkeys?\b|not match'
      traceback: '(?i) in \w*(?:load|restore|resume)\w*_(?:checkpoint|ckpt|weights|state_dict|params|pretrained)\w*:'
    title: A checkpoint does not fit the model
    explanation: The job stopped on `{error}`[[, raised {site}]]. It came while saved weights were being loaded.
    fix:
      - Build the model with the settings that the checkpoint was saved with, such as its size, vocabulary and adapters, or point to the checkpoint that belongs to this config.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in restore_params
            check(options)
        ValueError: the trees differ in structure
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        ValueError: the trees differ in structure
