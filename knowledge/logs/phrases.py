"""Lists the phrases that give a log its structure, such as progress lines. Rules name the causes.

The expressions under PHRASES are RE2, and see a line without its prefixes.
"""

from __future__ import annotations

from enum import IntEnum, auto


class Tag(IntEnum):  # an Enum is slow to hash
    PROGRESS = auto()
    """The job is doing its work."""
    BAR = auto()
    UNBUFFERED = auto()
    """The line is a bar or a logger's progress, which no buffer holds back."""
    RESULT = auto()
    """The line gives a result, which only a program that got to its end prints."""
    TRANSFER = auto()
    """The line is a bar that counts bytes, or an upload's or a copy's."""
    FINITE_LOSS = auto()
    RETROSPECT = auto()
    """The line gives the best or the mean of a whole run, not how the run ended."""
    COMPLETED = auto()
    """The work is said to be done. Scripts say so after a crash too."""
    RUN_START = auto()
    START_UP = auto()
    """A program is starting, and says so on standard error, which no buffer holds back."""
    LAUNCHER_END = auto()
    """A launcher reports that its processes have gone."""
    WAITING = auto()
    """The platform says why the job waits, which no longer matters once it starts."""
    PLACED = auto()
    STARTED = auto()
    EVENT = auto()
    """The line is a Kubernetes event."""
    SUCCEEDED = auto()
    """The platform says that the job succeeded."""
    TEARDOWN = auto()
    """A tracker or Python is tidying up, which may look like a program that starts or works."""
    ORDINARY = auto()
    """The line is the program's own output, and no error. No phrase gives this tag."""
    FAILURE = auto()
    """The line begins an error that shows a failure. No phrase gives this tag."""
    REPORT = auto()
    """The line is a summary, a table or teardown, which is printed whatever happened."""
    ECHO = auto()
    """The line shows code, rather than something that happened."""
    SAMPLE = auto()
    """The line is a model's input or output, which may say anything."""
    METRIC = auto()
    """The line uses "error" or "failed" as the name of a measurement, or in a setting."""
    TOOL = auto()
    """The shell or an installer printed the line, not the job's program."""
    HOUSEKEEPING = auto()
    """A job script is setting up or cleaning up, which often fails with no harm done."""
    PYTHON = auto()
    """The line shows that the job's program is running."""
    TROUBLE = auto()
    """The words are too common to mean anything, except in a few pasted lines."""
    ERROR = auto()
    GRAVE = auto()
    """These words make a warning the likely reason for a crash that follows it."""
    CRASH = auto()
    STOP_SIGNAL = auto()
    IGNORED = auto()
    """The line announces a traceback that does not end the program."""
    FATAL = auto()
    """The line announces a traceback that ends the program."""
    REFUSAL = auto()
    """Python or argparse refuses the command line, and exits."""
    THREAD = auto()
    CHAIN_CAUSE = auto()
    CHAIN_HANDLING = auto()
    OTHER_PROGRAM = auto()
    """Another program printed the line, so it cannot be part of an exception's message."""


_NUMBER = r"-?\d+(\.\d+)?(e[-+]?\d+)?"

PHRASES: dict[Tag, tuple[str, ...]] = {
    Tag.PROGRESS: (
        r"(?i)(^|[^a-z_.-])(global[_ ])?(epoch|step|iter|iteration|update|episode|round)"
        r"['\"]?[ :=#\[(]+\d+($|[^\d.]|\.(\d{1,4}\b|\D|$)).*\d",
        r"(?i)^\W*(train\w* |starting |finished |end of )?(epoch|step|iteration)[ :#\[]+\d",
        r"(?i)\b(entering|running|completed|finished|starting) (epoch|step|iteration) \d",
        r"(?i)^\W*(batch|chunk|fold|sample|shard|trial)[ :#\[]+\d+ ?(/|of) ?\d+",
        r"(?i)(^|[^a-z])(acc|accuracy|ppl|perplexity|reward|bleu|wer|f1|auc|psnr)"
        r"['\"]?[ :=]+\d+\.\d",
        r"(?i)\d ?(tokens|samples|images|examples|steps|toks)(/| per )s(ec|econd)?\b",
        r"(?i)\b(processed|processing|completed|evaluated|generated) \d+ ?(/|of) ?\d+",
        r"(?i)\b(saving|saved) (the |a |best |new |final )*(model|checkpoint)|checkpoint saved",
        r"\"(GET|POST) /\S* HTTP/[\d.]+\" 200|Application startup complete",
        r"\bTrial \d+ (finished with value|pruned)|\bTrial \S+ completed after",
        r"(?i)^(train(ing)?|val(id\w*)?)[ _]loss: \d",
        r"\d+/\d+ (\[=*>?\.*\]|━+) ",
    ),
    Tag.BAR: (r"\b[1-9][\d.]*[kMG]?(/[\d.]+[kMG]?|it) \[[\d:]+[<,]", r"\b[1-9]\d*%\|"),
    Tag.TRANSFER: (r"(?i)(upload|sync|copy|push)[^|]*%\||%\|.*\d ?[kMG]?i?B/s",),
    Tag.FINITE_LOSS: (rf"(?i)loss(/\w+)?['\"]?[ :=]+(tensor\()?{_NUMBER}",),
    Tag.RETROSPECT: (r"(?i)\b(best|lowest|min|minimum)[ _](\w+[ _])?loss|\btrain_runtime\b",),
    Tag.COMPLETED: (
        r"(?i)\b(training|fine-?tuning|evaluation|inference) (is |has )?(complete|finished|done)",
        r"(?i)\b(completed|finished|exits|exited) successfully|successfully (completed|finished)",
        r"(?i)\bfinished training|`Trainer.fit` stopped: `|\btrain_runtime\b|Job '\S+' succeeded",
    ),
    Tag.RESULT: (
        r"\bpass@\d+\W+\d|\bBest trial( config)?:|Final validation metrics",
        r"(?i)\b(results?|predictions) (are |were )?(saved|written) (to|in|at)\b",
        r"(?i)\b(final |final test |test )(accuracy|acc|results?)\W+\d",
        r"^=+ \d+ passed(, \d+ (skipped|xfailed|deselected|warnings?))* in ",
    ),
    Tag.RUN_START: (
        r"Setting OMP_NUM_THREADS environment variable for each process",
        r"runner\.py:\d+:main\] cmd = ",
        r"(?i)will restart worker group|\brestarting (the )?(worker|job|training|run|from)",
        r"(?i)\b(resuming|resumed|restoring states) (training )?from",
        r"(?i)^\W*(slurm )?(job|run|attempt)( \S+)? (re)?(started|starting|starts)\b",
        r"(?i)^\W*(re)?(starting|launching) (a |the |new |slurm )*(job|run|attempt|experiment)\b",
        r"(?i)^[=#*-]{2,} ?(run|attempt|restart) #?\d+",
        r"wandb: Tracking run with wandb",
        r"Started a local Ray instance|^cpu-bind=MASK|^The output \(if any\) is above",
        r"GPU available: \w+.*used: |vLLM API server version",
    ),
    Tag.START_UP: (
        r"\.py:\d+: (Future|User|\w*Deprecation)Warning: ",
        r"\| +0/\d+ \[00:00<\?, \?it/s\]|^wandb: Currently logged in|\b[Ss]eed set to \d",
        r"cpu_feature_guard\.cc|Unable to register cu\w+ factory|Setting ds_accelerator to",
        r"^usage: \S+ .*\[-|^\++ (\S*/)?(python[\d.]*|torchrun|deepspeed|accelerate) ",
        r"^Device set to use |^Setting `pad_token_id`|^Some weights of |^Special tokens have been",
        r"^The following have been reloaded|^Loading (requirement|checkpoint shards): ",
    ),
    Tag.LAUNCHER_END: (
        r"ChildFailedError|Root Cause \(first observed failure\)",
        r"srun: error: \S+ tasks? [\d,-]+: ",
        r"exits with return code = ",
        r"mpirun (detected that one or more|noticed that process)|BAD TERMINATION OF ONE OF YOUR",
        r"CalledProcessError: Command .*returned non-zero",
        r"=>> PBS: job killed|Detected \d+ oom.kill event",
        r"\*\*\* JOB \S+ ON \S+ CANCELLED",
    ),
    Tag.WAITING: (
        r"\bFailed(Scheduling|Mount|AttachVolume|Create|CreatePodSandBox|Binding)\b",
        r"\bWarning\s+(Failed|Unschedulable|ProvisioningFailed)\s|Back-off pulling image",
    ),
    Tag.PLACED: (
        r"Successfully assigned \S+ to ",
        r"has been allocated resources|Granted job allocation|Step created for",
        r"\bNormal\s+(SuccessfulCreate|Admitted|Resumed)\s",
    ),
    Tag.STARTED: (
        r"\bNormal\s+Started\s|Started container ",
        r"TrainingJob(Running|Completed)",
        r"(?i)current job status: (running|scheduled)|ingress is ready",
    ),
    Tag.EVENT: (r"\bWarning\s+[A-Z]\w+\s",),
    Tag.SUCCEEDED: (
        r"\bNormal\s+(Completed|\w*Succeeded|SuccessCriteriaMet)\s",
        r"^\s*(Status|Phase):\s+Succeeded$",
    ),
    Tag.TEARDOWN: (r"^\s*wandb:|resource_tracker",),
    Tag.REPORT: (
        r"^\s*(wandb|COMET \w+|\[neptune\]|mlflow|ClearML \w+):? ?",
        r"^[^A-Za-z0-9]*$",
        r"^\s*[|│┃+]",
        r"^\s*(- )?[A-Za-z][\w ()/.-]{0,32}\s*:(\s{2,}\S|\s*$)",
        r"^\s*[A-Z][\w ()/-]{0,32}: \S+( \S+){0,5}$",
        r"^\s+\S+\s*[:=]",
        r"NCCL INFO|destroy_process_group|resource_tracker|leaked (semaphore|shared_memory)",
        r"(?i)^\W*(all )?(done|finished|job (finished|ended|done|complete))\b",
        r"^\s*\d+(_\d+)?\.(batch|extern|\d+)\s",
    ),
    Tag.ECHO: (
        r"^\++ \S",
        r"^\s*raise [\w.]+(\(|\s*$| from )",
        r"^\s+(warnings\.warn|rank_zero_warn|warn|logger\.\w+|print)\(",
        r"^\s*frame #\d+: |^Extension modules: ",
    ),
    Tag.SAMPLE: (
        r"(?i)^\W*(sample|prompt|question|answer|completion|prediction|reference|hypothesis"
        r"|generated( text)?|model (output|response)|assistant)( #?\d+)?\W?: +['\"]?[a-z]",
        r"<\|(im_start|im_end|eot_id)\|>|^\S+::\S+.* (PASSED|SKIPPED|XFAIL)\b|^(SKIPPED|XFAIL) ",
        r"^\s*\{.*['\"](prompt|completion|instruction|question|generated_text)['\"]: ['\"]",
    ),
    Tag.METRIC: (
        r"(?i)\b(test|train(ing)?|val(id(ation)?)?|top.?\d|l\d|mean|max|avg|average|absolute"
        r"|relative|squared?|rms|reconstruction|prediction|final|best)"
        r" error[\s:=\[(]+(tensor\()?\d",
        r"\b(FAILED|ERROR)S?[:=] *0\s*($|[,|)])|(^|, )0 (FAILED|ERROR)",
        r"(?i)\berrors?: *((tensor\(|\[)? *-?\d*\.\d+(e[-+]?\d+)?($|[ ,)\]])|[\d.]+ ?%)",
        r"(?i)\berrors?: (none|null)$",
        r"(?i)(log\w*|\w*level|verbosity)['\"]? ?[:=] ?['\"]?(ERROR|FATAL|CRITICAL)['\",]*$",
    ),
    Tag.TOOL: (
        r"^\S+: line \d+: |^(-?bash|mkdir|cp|mv|rm|ln|chmod|tar|unzip|g?make(\[\d+\])?): ",
        r"^ERROR: (Could not (find a version|open requirements|install|build)|No matching dist"
        r"|Failed (building|to build)|Cannot (un)?install|ResolutionImpossible)",
    ),
    Tag.HOUSEKEEPING: (
        r"\b(module|ml|conda|mamba|source|activate|deactivate|#?SBATCH|nvidia-smi|nvcc|git): "
        r"(command )?not found",
        r"(activate|conda\.sh|\.env|\.bashrc|modules\.sh): No such file|\bline \d+: cd: ",
        r"Lmod has detected|module\(s\) (are unknown|or extension)|Unable to locate a modulefile",
        r"^(CommandNotFound|Conda)Error: |^Environment(Name|Location)NotFound",
        r"Could not find conda environment|^CondaValueError: prefix already exists",
        r"when evaluating modulefile|No rule to make target .(dist)?clean\b",
        r"^(\S*/)?((cp|mv|cat|ls|du|tail|grep): .*No such file|(rm|rmdir|chmod|chown): )",
    ),
    Tag.PYTHON: (r"\.py:\d+: \w*Warning: |\bINFO\b|^wandb: |^GPU available: |\| +0/\d+ \[00:00",),
    Tag.TROUBLE: (
        r"(?i)\b(failed|failure|cannot|could not|couldn't|unable to|denied|refused|evicted)( \D|$)",
    ),
    Tag.ERROR: (
        r"\b(ERROR|FATAL|CRITICAL)\b|\bPANIC[:\]]",
        r"(^|[\s\[])([Ee]rror|[Ff]atal|[Ff]atal error|panic)( in \S+)?[:\]!]"
        r" *([^\d\s]|\d+[^.\d]|$)",
        r"\bFAILED\b|level=(error|fatal)|^Error (in|executing|while) ",
        r"(?i)\b(exit|return) ?(code|status)[ :=]+-?[1-9]|non-zero exit",
        r"(?i)\b(job|training|run|task|step|command) (\S+ )?(has )?failed\b",
        r"\bWarning\s+(Evicted|FailedScheduling|FailedCreate\w*|UnexpectedAdmissionError)\s",
        r"^\S*python[\d.]*: (Error|can't)\b|\bcommand not found|\bNVRM: Xid ",
        r"^g?make(\[\d+\])?: \*\*\* ",
        r"^Execution halted|^terminate called|^panic: |^Exception in thread \"main\"",
    ),
    Tag.GRAVE: (
        r"(?i)driver .*too old|CUDA initialization|\b(401|403|429)\b|unauthorized|gated",
        r"(?i)out of memory|no space left|quota exceeded|name resolution|\bnan\b",
    ),
    Tag.STOP_SIGNAL: (r"SIGTERM|Terminated|signal:? 15|Job step aborted",),
    Tag.CRASH: (
        r"Segmentation fault|core dumped|Fatal Python error|Illegal instruction|Bus error",
        r"(^|[Ss]ignal\W+(\d+\W+)?|[*:] |[(.])SIGSEGV|SIGSEGV (received|\()",
        r"(^|\d+ +|tasks? [\d,-]+: |\])Killed($|  )",
        r"failed \(exitcode: -(9|11|7|4|8)\)|exits with return code = -(9|11|7|4|8)\b",
    ),
    Tag.IGNORED: (
        r"Exception ignored (in|on|while)|Error in (atexit\.|sys\.excepthook)",
        r"--- Logging error ---",
        r"Exception in thread (ChkStopThr|NetStatThr|IntMsgThr|SystemMonitor)",
        r"fits failed with the following error|FitFailedWarning: |UserWarning: Scoring failed",
        r"in (_run_finalizers|__del__|_exitfunc|_run_exitfuncs)\s*$",
    ),
    Tag.FATAL: (r"^Error executing job with overrides|\bUncaught (exception|\w+Error)",),
    Tag.REFUSAL: (
        r"^\S+: error: (unrecognized arguments|argument \S+|the following arguments are required):",
        r"^\S*python[\d.]*: can't open file",
    ),
    Tag.THREAD: (r"Exception in thread |Task exception was never retrieved",),
    Tag.CHAIN_CAUSE: (r"The above exception was the direct cause of",),
    Tag.CHAIN_HANDLING: (r"During handling of the above exception",),
    Tag.OTHER_PROGRAM: (
        r"^Set the environment variable HYDRA_FULL_ERROR",
        r"^(srun|sbatch|slurmstepd\S*|wandb|mpirun): ",
        r"^(cp|mv|rm|cat|ls|mkdir|tar|-?bash|\S*python[\d.]*): ",
        r"^\S+: line \d+: |^=>> PBS|^Killed|^\[?\d{4}-\d\d-\d\d|NCCL (INFO|WARN)",
    ),
}

RETRY_NOTICE = (
    r"(?i)\bretrying\b|\bwill (be )?(retr(y|ied)|try)|\bretry(ing)? (in|after) \d|\btrying again\b"
    r"|\bretry #?\d+ ?(/|of)|\bfall(ing|s)? back\b|\bbacking off\b|\bskipping\b|\bignoring\b"
    r"|\btrying (another|the next)\b"
    r"|\bcontinuing\b|\bnon-?fatal\b|\b(reducing|halving) (the )?batch"
)
GAVE_UP = r"(?i)\b(not|no longer|stop(ped)?|after) (be )?retr|\bgiving up\b|\b(aborting|exiting)\b"

OPTIONAL_SCRIPTS = (
    r"(?i)(^|[_-])(upload|sync|push|publish|notify|slack|e?mail|plot|visuali[sz]e|report"
    r"|summari[sz]e|clean(up)?|monitor|check|probe)"
)
"""A job can do without a script that has such a name."""
LATER_TRAINING = r"(?i)(^|[_-])(fine[_-]?tun|sft|dpo|ppo|grpo|rlhf|distill|(stage|phase)[_-]?[2-9])"
"""A script that has such a name trains on from what an earlier one made."""
HELPERS = r"(?i)\b(tensorboard|nvidia-smi|dcgmi|monitor\w*|\w*server|serve|sleep|tail|watch)\b"
"""A job's script starts such a command in the background, and kills it at the end."""
PLANNED_STOP = r"User defined signal|exit code 124\b|got signal: 15|(15|SIGTERM) death signal"
"""A program ends so when `timeout`, or a signal ahead of the time limit, stops it."""
SAVING_CODE = r"^_?save(_(model|pretrained|checkpoint|state|weights))?$"
TRAINING_CODE = r"(?i)(^|_)(train(ing)?|fit|forward|backward|step)($|_)"
TEARDOWN_CODE = r"_?(destroy_process_group|clean_?up|tear_?down|shutdown|finish|end_run)"
"""These three match the names of functions in a traceback."""

SAYS_NOTHING = (
    r"^[\W\d]*$|NCCL (INFO|version \d)|Warning: |warnings\.warn|slurmstepd|srun: Job step aborted"
    r"|nitializing distributed|extensions root|\| 0/\d+ \["
)
"""A job that is about to hang, or whose other ranks are catching up, still prints these."""

OUTPUT_OF_A_RUN = (
    r"(?i)checkpoint|ckpt|\b(out(put)?s?|results?|runs?|saved?\w*)/|\b(best|last|final)[\w-]*\."
)
"""A missing file with such a name was probably to be written by an earlier program."""
