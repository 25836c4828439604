# Loading models and tokenizers with Transformers, and generating with them.
version: 1
rules:
  - id: hf-model-too-new
    cause: version_mismatch
    patterns:
      - 'but Transformers does not recognize this architecture'
      - '`rope_scaling` must be a dictionary with'
      - 'data did not match any variant of untagged enum'
      - 'Tokenizer class \S+ does not exist or is not currently imported'
      - 'KeyError: ''(?:llama|mistral|mixtral|qwen\d\w*|gemma\w*|phi\d?|llava\w*)'''
      - 'Model architectures \[\S+\] are not supported for now'
      - 'Feature type ''\S+'' not found'
    near:
      - 'configuration_auto\.py|ValueError: |Exception: '
    details:
      - 'has model type `(?P<kind>[\w-]+)`'
      - 'KeyError: ''(?P<kind>[\w-]+)'''
    title: The installed library does not know this model
    explanation: The installed Transformers does not know the model's type[[, `{kind}`]], which is newer than it.
    fix:
      - {when: {transformers_needed: .}, step: 'Upgrade to `transformers>={transformers_needed}`, the first release that has it.'}
      - {when: {not transformers_needed: '.'}, step: 'Run `pip install -U transformers`, or install the version on the model card. A very new model may need Transformers from its Git repository.'}
      - {when: {kind: 'llava_\w+', not transformers_needed: '.'}, step: 'If this checkpoint comes from a research repository, load it with that repository''s own model class, since no release has this type.'}
      - {when: {traceback: 'vllm/|sglang/'}, step: 'Upgrade vLLM or SGLang with it, since the engine needs its own code for the model.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: rope_scaling}
        explanation: The model's `rope_scaling` has the format that Llama 3.1 introduced, and the installed Transformers is too old to read it.
        fix: ['Upgrade to `transformers>=4.43.1`. Do not edit `rope_scaling` in `config.json`, because that changes the model''s output.']
        example: 'ValueError: `rope_scaling` must be a dictionary with two fields, `type` and `factor`'
      - when: {line: 'untagged enum'}
        title: The tokenizer file is newer than the library
        explanation: The model's `tokenizer.json` was saved by a newer `tokenizers` than the installed one, which cannot parse it. The file is probably not damaged.
        fix:
          - Upgrade to `tokenizers>=0.20` and `transformers>=4.45`, which go together.
          - If you must keep these versions and the model has a `tokenizer.model`, load it with `use_fast=False`.
        example: 'Exception: data did not match any variant of untagged enum ModelWrapper at line 757443 column 3'
      - when: {line: 'class LLaMATokenizer'}
        explanation: The model's `tokenizer_config.json` names `LLaMATokenizer`, a spelling that no release of Transformers has.
        fix: ['Change it to `LlamaTokenizer` in `tokenizer_config.json`, or use a newer conversion of the model.']
        example: 'ValueError: Tokenizer class LLaMATokenizer does not exist or is not currently imported.'
      - when: {line: 'class TokenizersBackend'}
        explanation: The tokenizer was saved by Transformers 5, as `TokenizersBackend`, and the installed Transformers 4 has no such class.
        fix: ['Upgrade to `transformers>=5`, or set `tokenizer_class` to `PreTrainedTokenizerFast` in `tokenizer_config.json`.']
        example: 'ValueError: Tokenizer class TokenizersBackend does not exist or is not currently imported.'
      - when: {line: 'Tokenizer class (?P<tokenizer>\w+)'}
        explanation: The model names the tokenizer `{tokenizer}`, which the installed Transformers does not have.
        fix:
          - Run `pip install -U transformers sentencepiece`.
          - If the model ships its own `tokenization_*.py` and you trust it, pass `trust_remote_code=True`.
        example: 'ValueError: Tokenizer class Qwen2Tokenizer does not exist or is not currently imported.'
      - when: {line: 'Model architectures \[.(?P<architecture>\w+)'}
        title: This vLLM does not support the model
        explanation: The installed vLLM[[ {vllm_version}]] has no code for the architecture `{architecture}`, which the model's `config.json` names.
        fix:
          - {when: {architecture: '^FSDP(?P<plain>\w+)'}, step: 'Change `architectures` in `config.json` to `{plain}`. The prefix comes from saving a model that FSDP had wrapped.'}
          - {when: {not architecture: '^FSDP'}, step: 'Upgrade vLLM to a release that lists `{architecture}` among its supported models.'}
          - {when: {not architecture: '^FSDP'}, step: 'If this is your own fine-tuned model, check that `architectures` in its `config.json` matches the base model''s.'}
        example: "ValueError: Model architectures ['Glm4ForCausalLM'] are not supported for now."
      - when: {line: 'Feature type .(?P<feature>\w+)'}
        title: The dataset was saved by a newer datasets
        explanation: The dataset or its cache uses the feature type `{feature}`, which the installed `datasets` is too old to know.
        fix:
          - Upgrade to `datasets>=4`.
          - If you must keep this version, point `HF_DATASETS_CACHE` at a new folder, since a newer version may have written the cache.
        example: "ValueError: Feature type 'List' not found. Available feature types: ['Value']"
    examples:
      - 'ValueError: The checkpoint you are trying to load has model type `qwen3` but Transformers does not recognize this architecture.'
      - 'ValueError: `rope_scaling` must be a dictionary with two fields, `type` and `factor`'
      - 'Exception: data did not match any variant of untagged enum ModelWrapper at line 1251003 column 3'
      - 'ValueError: Tokenizer class LLaMATokenizer does not exist or is not currently imported.'
      - |
        Traceback (most recent call last):
          File "/env/transformers/models/auto/configuration_auto.py", line 710, in __getitem__
        KeyError: 'mistral'
      - 'ValueError: Model architectures [''Qwen3ForCausalLM''] are not supported for now.'
      - 'ValueError: Feature type ''List'' not found. Available feature types: [''Value'']'
    near_misses:
      - '"model_type": "qwen3",'

  - id: hf-backend-missing
    cause: missing_dependency
    patterns:
      - 'requires the \S+ library but it was not found'
      - 'the package flash_attn seems to be not installed'
      - 'Using the `Trainer` with `PyTorch` requires `accelerate'
      - 'Using `(?:bitsandbytes|load_in_8bit=True|low_cpu_mem_usage=True)` .*requires'
      - 'This modeling file requires the following packages that were not found'
      - 'you need to install the following dependencies'
      - 'make sure you have sentencepiece installed'
      - 'Callback requires \S+ to be installed'
      - 'DeepSpeed is not installed'
      - 'Fast download using ''hf_transfer'' is enabled'
    details:
      - '(?P<package>[\w-]+) (?:library but it was not found|seems to be not installed|to be installed)'
      - 'make sure you have (?P<package>[\w-]+) installed'
      - 'requires `(?P<package>accelerate[>=\d.]*)'
      - 'not found in your environment: (?P<package>[\w-]+(?:, [\w-]+)*)'
      - 'following dependencies\[.(?P<package>[\w-]+)'
      - '(?:requires|and) (?P<package>[Aa]ccelerate)\b'
      - '(?P<package>bitsandbytes|hf_transfer|DeepSpeed)\W.*(?:requires|is enabled|not installed)'
    title: An optional package that the job needs is missing
    explanation: A feature that the job uses needs {package|a package}, which is absent from its environment, or too old.
    fix:
      - {when: {package: '^[^,]+$'}, step: 'Run `pip install -U "{package}"` in the job''s environment.'}
      - {when: {not package: '^[^,]+$'}, step: 'Install {package|the package that the error names} into the job''s environment.'}
      - {when: {line: 'Callback requires'}, step: 'Or set `report_to="none"` in the training arguments, if you do not need that tracker.'}
      - {when: {package: hf_transfer}, step: 'Or set `HF_HUB_ENABLE_HF_TRANSFER=0`.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {package: '^flash_attn$'}
        explanation: The model is loaded with FlashAttention 2, and the package `flash_attn` is not in the job's environment.
        fix:
          - Run `pip install flash-attn --no-build-isolation`, or install a prebuilt wheel for your PyTorch and CUDA.
          - Or load the model with `attn_implementation="sdpa"`, which needs no other package.
        example: 'ImportError: FlashAttention2 has been toggled on, but it cannot be used due to the following error: the package flash_attn seems to be not installed.'
      - when: {package: '^PyTorch$'}
        explanation: Transformers found no PyTorch that it can use. It also says this when the installed PyTorch is older than it supports.
        fix: ['Install or upgrade `torch` in the job''s environment. To keep an old PyTorch, install an older Transformers.']
        example: 'ImportError: AutoModel requires the PyTorch library but it was not found in your environment.'
    examples:
      - 'LlamaTokenizer requires the SentencePiece library but it was not found in your environment.'
      - 'ImportError: FlashAttention2 has been toggled on, but it cannot be used due to the following error: the package flash_attn seems to be not installed.'
      - 'ImportError: Using the `Trainer` with `PyTorch` requires `accelerate>=0.26.0`'
      - 'ImportError: Using `bitsandbytes` 4-bit quantization requires the latest version of bitsandbytes'
      - 'ImportError: This modeling file requires the following packages that were not found in your environment: einops.'
      - 'ImportError: To be able to use evaluate-metric/rouge, you need to install the following dependencies[''rouge_score'']'
      - 'ValueError: Cannot instantiate this tokenizer from a slow version. If it''s based on sentencepiece, make sure you have sentencepiece installed.'
      - 'RuntimeError: WandbCallback requires wandb to be installed.'
      - 'ImportError: DeepSpeed is not installed => run `pip3 install deepspeed`'
      - 'ValueError: Fast download using ''hf_transfer'' is enabled (HF_HUB_ENABLE_HF_TRANSFER=1) but ''hf_transfer'' package is not available'
      - 'RuntimeError: TensorBoardCallback requires tensorboard to be installed.'
    near_misses:
      - 'Requirement already satisfied: sentencepiece'

  - id: hf-remote-code
    cause: config
    weight: decisive
    patterns:
      - 'contains custom code which must be executed'
      - 'requires you to execute the (?:configuration|modeling|tokenizer) file in that repo'
    near:
      - 'Error(?:: |, )(?:The repository|Loading )'
    details: ['(?:repository (?:for )?|Loading )(?P<repo>\S+) (?:contains custom|requires you)']
    title: The model needs permission to run its own code
    explanation: The repository[[ `{repo}`]] ships Python code, and a batch job cannot answer the prompt that asks whether to run it.
    fix:
      - Read that code. If you trust it, pass `trust_remote_code=True`[[ in {place}]] and pin a `revision`.
      - {when: {traceback: 'vllm/entrypoints/(?:cli|openai)|sglang/'}, step: 'For a server, the flag is `--trust-remote-code`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: The repository for org/model contains custom code which must be executed to correctly load the model.'
      - 'ValueError: Loading org/model requires you to execute the configuration file in that repo on your local machine.'
    near_misses:
      - 'trust_remote_code=True'
      - |
        The repository for org/model contains custom code which must be executed to correctly load the model.
        KeyError: 'depth'

  - id: hf-tokenizer-setup
    cause: config
    patterns:
      - 'Asking to pad but the tokenizer does not have a padding token'
      - 'Cannot handle batch sizes > 1 if no padding token is defined'
      - 'because tokenizer\.chat_template is not set'
      - 'default chat template is no longer allowed'
    title: The tokenizer has no padding token
    explanation: The job pads its batches, and the tokenizer[[ of {hf_model}]] has no `pad_token`, as is usual for GPT and Llama models.
    fix: ['Set `tokenizer.pad_token = tokenizer.eos_token` right after loading the tokenizer.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'batch sizes > 1'}
        title: The model's config has no padding token
        explanation: The classifier reads each sequence's last real token, and needs `pad_token_id` in the model's config to find it. Setting it on the tokenizer alone is not enough.
        fix: ['Set `model.config.pad_token_id = tokenizer.pad_token_id`, after `tokenizer.pad_token = tokenizer.eos_token` if the tokenizer has none.']
        example: 'ValueError: Cannot handle batch sizes > 1 if no padding token is defined.'
      - when: {line: 'chat.template'}
        title: The tokenizer has no chat template
        explanation: The job formats conversations, and the tokenizer[[ of {hf_model}]] has no `chat_template`. Base models usually have none.
        fix:
          - Use the instruction-tuned model, or copy its template to `tokenizer.chat_template`. A vLLM server takes `--chat-template`.
          - If the model's folder has a `chat_template.jinja`, upgrade Transformers, since old releases do not read that file.
        example: 'ValueError: Cannot use chat template functions because tokenizer.chat_template is not set and no template argument was passed!'
    examples:
      - 'ValueError: Asking to pad but the tokenizer does not have a padding token.'
      - 'ValueError: Cannot handle batch sizes > 1 if no padding token is defined.'
      - 'ValueError: Cannot use chat template functions because tokenizer.chat_template is not set and no template argument was passed!'
    near_misses:
      - 'Setting `pad_token_id` to `eos_token_id`:50256 for open-end generation.'

  - id: hf-wrong-model-class
    cause: config
    patterns:
      - 'Unrecognized configuration class'
      - 'Unrecognized model in \S+\. Should have a `model_type` key'
    details:
      - 'configuration class <class .[\w.-]*?(?P<config>\w+).>'
      - 'kind of AutoModel: (?P<auto>\w+)'
    title: The model does not suit the class that loads it
    explanation: '`{auto|The Auto class}` cannot load a model with this config[[, `{config}`]].'
    fix:
      - {when: {config: 'T5|Bart|Marian|M2M|Pegasus'}, step: 'Load it with `AutoModelForSeq2SeqLM`[[ in {place}]], since it is an encoder-decoder model.'}
      - {when: {config: 'VL|Llava|Gemma3|Mistral3|Idefics|Mllama|PaliGemma'}, step: 'Load it with `AutoModelForImageTextToText`[[ in {place}]], since it is a vision-language model.'}
      - {when: {not config: 'T5|Bart|Marian|M2M|Pegasus|Llava'}, step: 'Use the class that the model card shows. For a model with its own code, that is one in `auto_map` in its `config.json`.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Unrecognized model in (?P<folder>\S+)\. '}
        title: The model's folder has no usable config
        explanation: '`{folder}` has no `config.json` with a `model_type`, so it is not a complete Transformers model.'
        fix:
          - Point at the folder that holds `config.json` and the weights, such as a `checkpoint-N` or `snapshots/HASH` subfolder.
          - If it holds a LoRA adapter or a sharded training checkpoint, merge that into a full model first.
        example: 'ValueError: Unrecognized model in runs/sft. Should have a `model_type` key in its config.json'
    examples:
      - 'ValueError: Unrecognized configuration class <class ''T5Config''> for this kind of AutoModel: AutoModelForCausalLM.'
      - 'ValueError: Unrecognized model in out/final. Should have a `model_type` key in its config.json'
    near_misses:
      - 'Model config T5Config {'

  - id: hf-image-tokens-mismatch
    cause: config
    when:
      exception: 'ValueError|RuntimeError'
      message: '(?P<medium>Image|Video) features and \w+ tokens do not match[:,] tokens: (?P<tokens>\d+), features:? (?P<features>\d+)'
    title: The image tokens do not match the image features
    explanation: A batch has {tokens} placeholder tokens for {features} visual features. Truncating the text to its maximum length has probably cut off some of the placeholders.
    fix:
      - Raise the length limit (`cutoff_len`, `max_length` or `max_prompt_length`) well above {features}. In TRL, `max_length=None` turns truncation off.
      - Or lower `max_pixels`, or the number of images or frames in an example.
    retry: after_fix
    fix_by: user
    situations:
      - when: {tokens: '= 0'}
        cause: bad_data
        explanation: A batch has {features} visual features, but its text has no placeholder token for them.
        fix:
          - Build the prompt with `processor.apply_chat_template`, with one image entry or `<image>` tag for each image, and use this model's own template.
          - Check that truncation does not remove the start of the prompt.
        example: 'ValueError: Image features and image tokens do not match: tokens: 0, features 391'
      - when: {tokens: '> features'}
        cause: bad_data
        explanation: A batch has {tokens} placeholder tokens, but only {features} visual features, so the text has placeholders that no image accounts for.
        fix:
          - {when: {features: '> 98% of tokens'}, step: 'If the text includes the model''s own rollouts, it generated an image token. Ban that token in sampling, or strip it from the responses.'}
          - Check that each example has as many `<image>` tags as images, and that the text and pixels come from one processor with the same `max_pixels`.
        example: 'ValueError: Image features and image tokens do not match, tokens: 1201, features: 1200'
    examples: ['ValueError: Image features and image tokens do not match: tokens: 2010, features 3588']
    near_misses: ['ValueError: The image sizes do not match']

  - id: hf-image-tokens-truncated
    cause: config
    when: {exception: ValueError, message: 'Mismatch in `\w+` token count between text and `input_ids`|is too short and causes image placeholder tokens'}
    title: Truncation cut off an image's tokens
    explanation: An image expands to hundreds or thousands of tokens, and `max_length` is too short to hold them.
    fix: ['Raise `max_length`, or set it to None to turn truncation off. Smaller images, through `max_pixels`, also help.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Mismatch in `image` token count between text and `input_ids`. Got ids=[1020] and text=[2340].']
    near_misses: ['ValueError: Mismatch in token count']

  - id: hf-prompt-exceeds-max-length
    cause: config
    when: {exception: ValueError, message: 'Input length of \w+ is (?P<length>\d+), but `max_length` is set to (?P<limit>\d+)'}
    title: The prompt is longer than generate's max_length
    explanation: '`max_length` is {limit} and counts the prompt too, which already has {length} tokens.'
    fix: ['Pass `max_new_tokens` to `generate()` in place of `max_length`[[ in {place}]].']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Input length of input_ids is 312, but `max_length` is set to 20. This can lead to unexpected behavior.']
    near_misses: ['UserWarning: Input length of input_ids is 312, but `max_length` is set to 20.']

  - id: hf-generate-arguments
    cause: config
    when: {exception: ValueError, message: '`model_kwargs` are not used by the model: \[(?P<unused>[^\]]+)'}
    title: generate got an argument that the model does not use
    explanation: '`generate()` was given {unused}, which neither it nor this model''s `forward` takes.'
    fix:
      - {when: {unused: token_type_ids}, step: 'Tokenize with `return_token_type_ids=False`.'}
      - {when: {not unused: 'token_type_ids'}, step: 'Remove {unused} from the call[[ in {place}]], or correct the spelling. If the model should take it, check its class and the Transformers version.'}
    retry: after_fix
    fix_by: user
    examples: ["ValueError: The following `model_kwargs` are not used by the model: ['token_type_ids'] (note: typos in the generate arguments will also show up in this list)"]
    near_misses: ['The following generation flags are not valid and may be ignored: top_p']

  - id: hf-generation-config-invalid
    cause: config
    when: {exception: ValueError, message: 'GenerationConfig is invalid|generation config instance is invalid'}
    title: The model cannot be saved with its generation config
    explanation: Transformers checks `generation_config` when it saves a model. This one has settings that conflict, usually `temperature` or `top_p` with `do_sample=False`.
    fix: ['Before training, set `model.generation_config.do_sample = True`, or set its `temperature` and `top_p` to None.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: The generation config instance is invalid -- `.validate()` throws warnings and/or exceptions.']
    near_misses: ['Generate config GenerationConfig {']

  - id: hf-decoded-id-out-of-range
    cause: user_code
    when: {exception: '^OverflowError$', message: '^out of range integral type conversion|^can''t convert negative int to unsigned', traceback: 'decode'}
    title: The tokenizer was asked to decode a negative id
    explanation: 'The ids to decode hold a value that is no token, usually the -100 with which the Trainer pads labels and predictions.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Replace it in both the predictions and the labels first, with `np.where(ids != -100, ids, tokenizer.pad_token_id)`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in compute_metrics
            texts = tokenizer.batch_decode(predictions)
        OverflowError: out of range integral type conversion attempted
    near_misses: ['OverflowError: out of range integral type conversion attempted']

  - id: hf-right-padding-in-generation
    cause: config
    when: {exception: ValueError, message: 'batched generation with padding_side=.right'}
    title: FlashAttention needs left padding to generate
    explanation: The batch is padded on the right while the key-value cache is on, which this model refuses with FlashAttention.
    fix:
      - {when: {not traceback: 'in generate\b'}, step: 'If this is training or evaluation, set `model.config.use_cache = False`.'}
      - To generate, load the tokenizer with `padding_side="left"`.
    retry: after_fix
    fix_by: user
    examples: ["ValueError: You are attempting to perform batched generation with padding_side='right' this may lead to unexpected behaviour for Flash Attention version of Qwen2."]
    near_misses: ['A decoder-only architecture is being used, but right-padding was detected!']

  - id: hf-vocabulary-file-missing
    cause: not_found
    when:
      exception: 'TypeError|AttributeError'
      message: '^not a string|not NoneType|NoneType. object has no attribute .endswith'
      traceback: 'transformers/(?:models/\w+/tokenization_\w+|convert_slow_tokenizer)\.py in (?:__init__|get_spm_processor|convert_slow_tokenizer|load_vocab)'
    title: The model's folder has no tokenizer files
    explanation: The job stopped on `{error}` because the tokenizer found no vocabulary file, such as `tokenizer.model` or `vocab.json`[[, in {hf_model}]]. Checkpoints are often saved without them.
    fix:
      - Load the tokenizer from the base model[[ in {place}]], or copy the base model's tokenizer files into the folder.
      - If the folder has only `tokenizer.json`, use `AutoTokenizer` with `use_fast=True`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/models/qwen2/tokenization_qwen2.py", line 172, in __init__
        TypeError: expected str, bytes or os.PathLike object, not NoneType
    near_misses: ['TypeError: not a string']

  - id: diffusers-components-missing
    cause: not_found
    when: {exception: ValueError, message: 'Pipeline <class .[\w.]*?(?P<pipeline>\w+).> expected .* but only|load (?:the )?model files of the `variant=(?P<variant>\w+)`'}
    title: The model lacks files that the pipeline needs
    explanation: The model does not have every component that `{pipeline|the pipeline}` needs[[ in the variant `{variant}`]].
    fix:
      - {when: {variant: .}, step: 'Remove `variant="{variant}"`, and choose the precision with `torch_dtype` alone.'}
      - {when: {pipeline: .}, step: 'Load it with `DiffusionPipeline.from_pretrained`, which picks the class in `model_index.json`, and check that the download is complete.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: You are trying to load the model files of the `variant=fp16`, but no such modeling files are available.'
      - "ValueError: Pipeline <class 'diffusers.StableDiffusionXLPipeline'> expected {'vae', 'unet', 'text_encoder_2'}, but only {'vae', 'unet'} were passed."
    near_misses: ['Loading pipeline components...: 100%']

  - id: diffusers-sdxl-mismatch
    cause: config
    when: {exception: TypeError, message: 'NoneType. is not iterable', last_code: 'in added_cond_kwargs'}
    title: An SDXL model was used as an older Stable Diffusion
    explanation: The UNet is an SDXL one, which needs `added_cond_kwargs`, and the script or pipeline passed none.
    fix: ['Use the SDXL version of the script or pipeline, such as `StableDiffusionXLPipeline`, or switch to a Stable Diffusion 1.5 model.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/diffusers/models/unets/unet_2d_condition.py", line 970, in get_aug_embed
            if "text_embeds" not in added_cond_kwargs:
        TypeError: argument of type 'NoneType' is not iterable
    near_misses: ["TypeError: argument of type 'NoneType' is not iterable"]

  - id: hf-config-from-other-release
    cause: version_mismatch
    when:
      exception: 'AttributeError|ValueError'
      message: '.dict. object has no attribute .(?P<attribute>to_dict|model_type)|size must contain .shortest_edge. and .longest_edge'
      traceback: 'transformers/(?:generation/configuration_utils|tokenization_utils_base|models/qwen2\w*/image_processing\w*)\.py in [^\n]*$'
    title: This Transformers cannot read the model's config
    explanation: The job stopped on `{error}` while Transformers read the model's settings. This comes from the installed release, not from your code.
    fix:
      - {when: {attribute: model_type}, step: 'Install `transformers==4.57.3`. Release 4.57.2 has this bug when it loads a tokenizer from a folder.'}
      - {when: {not attribute: 'model_type'}, step: 'Load the checkpoint with the Transformers release that saved it, which is `transformers_version` in its `config.json`.'}
      - {when: {not attribute: 'model_type'}, step: 'Or copy `config.json` and `preprocessor_config.json` from the base model into the checkpoint.'}
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/generation/configuration_utils.py", line 1282, in from_model_config
        AttributeError: 'dict' object has no attribute 'to_dict'
    near_misses: ["AttributeError: 'dict' object has no attribute 'to_dict'"]

  - id: hf-chat-format-wrong
    cause: bad_data
    when: {exception: UndefinedError, message: '.(?P<kind>\w+) object. has no attribute .(?P<key>role|content)'}
    title: The messages are not in the chat template's format
    explanation: The chat template needs a list of dictionaries with `role` and `content`, and got a `{kind}` with no `{key}`.
    fix:
      - {when: {kind: dict}, step: 'Rename the keys before `apply_chat_template`. In ShareGPT data, `from` becomes `role` and `value` becomes `content`.'}
      - {when: {not kind: 'dict'}, step: 'Pass `apply_chat_template` a list of such dictionaries[[ in {place}]]. If the column holds JSON text, parse it first.'}
    retry: after_fix
    fix_by: user
    examples: ["jinja2.exceptions.UndefinedError: 'dict object' has no attribute 'content'"]
    near_misses: ["jinja2.exceptions.UndefinedError: 'dict object' has no attribute 'title'"]

  - id: hf-encoding-passed-as-tensor
    cause: user_code
    when:
      exception: 'AttributeError|KeyError'
      traceback: 'transformers/generation/utils\.py in generate[^\n]*\n(?:[^\n]*\n)?\S*transformers/(?:tokenization_utils_base|feature_extraction_utils)\.py in __getattr__'
    title: generate got the tokenizer's whole output as one tensor
    explanation: '`generate()` was given the dictionary that the tokenizer returns, where it expects a tensor of token ids. Since Transformers 5, `apply_chat_template` returns such a dictionary too.'
    fix: ['Unpack it, as `model.generate(**inputs)`[[ in {place}]], or pass `inputs["input_ids"]`.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/generation/utils.py", line 2380, in generate
            batch_size = inputs_tensor.shape[0]
          File "/env/site-packages/transformers/tokenization_utils_base.py", line 277, in __getattr__
            raise AttributeError
        AttributeError
    near_misses: ["AttributeError: 'list' object has no attribute 'shape'"]

clues:
  # The model that the job loads.
  - when: {log: '(?:\bmodel_name_or_path[ =:]+|actor_rollout_ref\.model\.path=|LLM engine .{0,30}with config: model=)[''"]?(?P<hf_model>[\w.~-]*/[\w./-]*\w)'}

  # The first release of Transformers that has the model type `kind`.
  - {when: {kind: '^(?:llama)$'}, set: {transformers_needed: '4.28'}}
  - {when: {kind: '^(?:mistral)$'}, set: {transformers_needed: '4.34'}}
  - {when: {kind: '^(?:mixtral|llava)$'}, set: {transformers_needed: '4.36'}}
  - {when: {kind: '^(?:qwen2)$'}, set: {transformers_needed: '4.37'}}
  - {when: {kind: '^(?:gemma)$'}, set: {transformers_needed: '4.38'}}
  - {when: {kind: '^(?:qwen2_moe)$'}, set: {transformers_needed: '4.40'}}
  - {when: {kind: '^(?:phi3)$'}, set: {transformers_needed: '4.41'}}
  - {when: {kind: '^(?:gemma2)$'}, set: {transformers_needed: '4.42'}}
  - {when: {kind: '^(?:qwen2_vl|mllama)$'}, set: {transformers_needed: '4.45'}}
  - {when: {kind: '^(?:modernbert)$'}, set: {transformers_needed: '4.48'}}
  - {when: {kind: '^(?:qwen2_5_vl)$'}, set: {transformers_needed: '4.49'}}
  - {when: {kind: '^(?:gemma3|gemma3_text|mistral3)$'}, set: {transformers_needed: '4.50'}}
  - {when: {kind: '^(?:qwen3|qwen3_moe|llama4)$'}, set: {transformers_needed: '4.51'}}
  - {when: {kind: '^(?:gpt_oss)$'}, set: {transformers_needed: '4.55'}}
  - {when: {kind: '^(?:qwen3_vl|qwen3_vl_moe|qwen3_next)$'}, set: {transformers_needed: '4.57'}}
  - {when: {kind: '^(?:qwen3_5|qwen3_5_moe)$'}, set: {transformers_needed: '5.2'}}
