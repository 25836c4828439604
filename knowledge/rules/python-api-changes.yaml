# Names and arguments that libraries added or removed, with what to do about each.
version: 1
clues:
  # A name that is missing from the installed release.
  - when: {line: '''cached_download'''}
    set:
      api_history: huggingface_hub 0.26 removed it.
      api_fix: Upgrade the package that imports it, usually diffusers or sentence-transformers, or run `pip install "huggingface_hub<0.26"`. In your own code, use `hf_hub_download`.
  - when: {line: '''(?:HfFolder|Repository)'' from ''huggingface_hub'}
    set:
      api_history: huggingface_hub 1.0 removed it.
      api_fix: Upgrade the package that imports it, or run `pip install "huggingface_hub<1"`.
  - when: {line: '''huggingface_hub\.utils\._errors'''}
    set:
      api_history: huggingface_hub 0.25 removed that private module.
      api_fix: Import the same names from `huggingface_hub.utils`, or run `pip install "huggingface_hub<0.25"`. If a package imports it, upgrade that package instead.
  - when: {line: '''split_torch_state_dict_into_shards''|''huggingface_hub\.errors'''}
    set:
      api_history: The installed huggingface_hub is too old to have it.
      api_fix: Run `pip install -U "huggingface_hub<1"`.
  - when: {line: '''AdamW'' from ''transformers|''transformers'' has no attribute ''AdamW'}
    set:
      api_history: transformers 4.50 removed it.
      api_fix: Use `from torch.optim import AdamW` instead, without `correct_bias`, or pin `transformers<4.50`.
  - when: {line: '''(?:EncoderDecoderCache|Cache|DynamicCache)'' from ''transformers'}
    set:
      api_history: It was added in a later release.
      api_fix: Run `pip install "transformers>=4.43"`. If the project pins an older transformers, install a peft of the same age, such as `peft==0.10.0`.
  - when: {line: '''HybridCache'' from ''transformers'}
    set:
      api_history: transformers 5 removed it.
      api_fix: Upgrade the package that imports it (`peft>=0.18`, `liger-kernel>=0.6.5`), or pin `transformers<5`.
  - when: {line: '''AutoModelForVision2Seq'''}
    set:
      api_history: transformers 5 removed it.
      api_fix: Use `AutoModelForImageTextToText` instead, or pin `transformers<5`.
  - when: {line: '''transformers\.deepspeed''|''deepspeed'' from ''transformers'''}
    set:
      api_history: It has moved.
      api_fix: Import from `transformers.integrations.deepspeed` instead, or pin `transformers<4.46`.
  - when: {line: '''top_k_top_p_filtering'''}
    set:
      api_history: transformers 4.39 removed it.
      api_fix: Upgrade trl if it is what imports the name, or pin `transformers<4.39`.
  - when: {line: '''shard_checkpoint'''}
    set:
      api_history: transformers 4.47 removed it.
      api_fix: Upgrade the package that imports it, or pin `transformers==4.46.3`.
  - when: {line: '''(?:_expand_mask|_make_causal_mask)'''}
    set:
      api_history: It was a private helper of older transformers.
      api_fix: Install the transformers that the project pins, or `transformers<4.35`.
  - when: {line: '''\w+(?:FlashAttention2|SdpaAttention)'' from ''transformers'}
    set:
      api_history: From 4.48, transformers merged each model's attention classes into one.
      api_fix: Pin `transformers<4.48`, or use the model's plain attention class with `attn_implementation`.
  - when: {line: '''is_torch_tpu_available'''}
    set:
      api_history: transformers renamed it.
      api_fix: Use `is_torch_xla_available` instead, or upgrade the package that imports it.
  - when: {line: '''(?:apply_chunking_to_forward|prune_linear_layer|Conv1D)'' from ''transformers\.modeling_utils'}
    set:
      api_history: It has moved.
      api_fix: Import it from `transformers.pytorch_utils` instead.
  - when: {line: '''[A-Z]\w+(?:For[A-Z]\w+|Processor|Config|Tokenizer|Model)'' from ''transformers''|named ''transformers\.models\.\w+'''}
    set:
      api_history: A model's classes arrive in the release that adds the model, so this one is probably too old.
      api_fix: Run `pip install -U transformers`, or install the version that the model's card names.
  - when: {line: 'attribute ''get_max_length'''}
    set:
      api_history: transformers had removed it by 4.49.
      api_fix: Call `get_max_cache_shape()` instead, or pin `transformers<4.48`. If transformers now includes this model, load it without `trust_remote_code`.
  - when: {line: 'attribute ''(?:seen_tokens|get_usable_length)'''}
    set:
      api_history: Newer transformers removed it from its caches.
      api_fix: Call `get_seq_length()` instead, or pin `transformers<4.54`. If transformers now includes this model, load it without `trust_remote_code`.
  - when: {line: '''clear_device_cache''|''AdamW'' object has no attribute ''train'''}
    set:
      api_history: The installed accelerate is too old for peft or transformers.
      api_fix: Run `pip install -U accelerate`, or install the peft and transformers that the project pins.
  - when: {line: '''prepare_model_for_int8_training'''}
    set:
      api_history: peft 0.10 removed it.
      api_fix: Use `prepare_model_for_kbit_training` instead.
  - when: {line: '''(?:load_metric|list_metrics)'''}
    set:
      api_history: datasets 3 removed it.
      api_fix: Run `pip install evaluate` and call `evaluate.load`, or pin `datasets<3`.
  - when: {line: '''DataCollatorForCompletionOnlyLM'''}
    set:
      api_history: trl 0.20 removed it.
      api_fix: Use a prompt-completion dataset with `completion_only_loss=True` in `SFTConfig`, or pin `trl<0.20`.
  - when: {line: '''(?:GRPO(?:Config|Trainer)|SFTConfig|DPOConfig)'' from ''trl'''}
    set:
      api_history: The installed trl is too old to have it.
      api_fix: Run `pip install -U trl`. GRPO needs at least 0.14.
  - when: {line: '''torch\._six''|attribute ''_six'''}
    set:
      api_history: PyTorch 2.0 removed `torch._six`.
      api_fix: Upgrade the package that imports it, often deepspeed, timm or apex. In your own code, use `math.inf`, `str` and `collections.abc` instead.
  - when: {line: 'torchvision\.transforms\.functional_tensor'}
    set:
      api_history: torchvision 0.17 removed it.
      api_fix: Change the import to `torchvision.transforms.functional`, also if it is inside basicsr or pytorchvideo, or pin `torchvision<0.17` with its PyTorch.
  - when: {line: '''(?:log|_get_socket_with_port)'' from ''torch\.distributed\.elastic'}
    set:
      api_history: PyTorch 2.4 removed it, and older DeepSpeed still imports it.
      api_fix: Run `pip install -U deepspeed`, or pin `torch<2.4`.
  - when: {line: 'module ''torch[\w.]*'' has no attribute ''(?:register_pytree_node|compiler?|uint(?:16|32|64)|float8_\w+|get_default_device|custom_op|register_fake|GradScaler|xpu|mps|RMSNorm|scaled_dot_product_attention|LRScheduler|rms_norm|add_safe_globals|accelerator|int1)'''}
    set:
      api_history: The installed PyTorch is too old to have it.
      api_fix: Upgrade torch together with torchvision, or install an older release of the package that uses the name.
  - when: {line: '''triton\.ops'''}
    set:
      api_history: Triton 3.2 removed it.
      api_fix: Upgrade the package that imports it, usually with `pip install -U bitsandbytes`.
  - when: {line: '''numpy'' has no attribute ''(?:float|int|bool|object|str|complex|long)'''}
    set:
      api_history: NumPy 1.24 removed these aliases of Python's own types.
      api_fix: Use the plain type, such as `float` for `np.float`. If a library uses the alias, upgrade it or pin `numpy<1.24`.
  - when: {line: '''PIL\.Image'' has no attribute ''(?:ANTIALIAS|LINEAR|CUBIC)'''}
    set:
      api_history: Pillow 10 removed it.
      api_fix: Use `Image.LANCZOS`, `BILINEAR` or `BICUBIC` instead, or pin `Pillow<10`.
  - when: {line: 'from ''collections''|module ''collections'' has no'}
    set:
      api_history: Python 3.10 removed the abstract classes from `collections`.
      api_fix: Import it from `collections.abc`, or upgrade the package that uses it.
  - when: {line: '''(?:getargspec|formatargspec)'''}
    set:
      api_history: Python 3.11 removed it.
      api_fix: Use `inspect.getfullargspec` or `inspect.signature`, or upgrade the package that uses it.
  - when: {line: '''ImpImporter'''}
    set:
      api_history: Python 3.12 removed it, and old setuptools still uses it.
      api_fix: Run `pip install -U pip setuptools`. If pip was building an old pinned package, use Python 3.11 or loosen that pin.
  - when: {line: 'from ''typing''|module ''typing'' has no'}
    set:
      api_history: This Python is too old to have it.
      api_fix: Use a newer Python, or import the name from `typing_extensions`.
  - when: {line: 'from ''typing_extensions'''}
    set:
      api_history: The installed typing_extensions is too old to have it.
      api_fix: Run `pip install -U typing_extensions`.
  - when: {line: '''distutils'' has no attribute ''version'''}
    set:
      api_history: Old PyTorch relies on a side effect that setuptools 59.6 ended.
      api_fix: Upgrade PyTorch to 1.11 or later, or run `pip install setuptools==59.5.0`.
  - when: {line: '''packaging'' from ''pkg_resources'''}
    set:
      api_history: setuptools 70 removed it.
      api_fix: Run `pip install "setuptools<70"`, or import `packaging` directly.
  - when: {line: '(?:field_validator|model_validator|ConfigDict|TypeAdapter|computed_field)'' from ''pydantic'}
    set:
      api_history: It belongs to pydantic 2, and pydantic 1 is installed.
      api_fix: Run `pip install -U "pydantic>=2"`.
  - when: {line: '`BaseSettings` has been moved'}
    set:
      api_history: pydantic 2 moved it to a package of its own.
      api_fix: Run `pip install pydantic-settings` and import it from `pydantic_settings`, or pin `pydantic<2`.
  - when: {line: '''(?:builder|runtime_version)'' from ''google\.protobuf'}
    set:
      api_history: The installed protobuf is older than the generated code.
      api_fix: Run `pip install -U protobuf`. If another package holds it back, `builder` needs only `protobuf==3.20.3`.
  - when: {line: '''triu'' from ''scipy'}
    set:
      api_history: SciPy 1.13 removed it.
      api_fix: Upgrade gensim if it is what imports the name, or pin `scipy<1.13`.
  - when: {line: '''(?:imread|imsave|imresize|toimage)'' from ''scipy|''scipy\.misc'' has no'}
    set:
      api_history: SciPy no longer has image functions.
      api_fix: Use `imageio.imread`, `imageio.imwrite` or Pillow's `resize` instead.
  - when: {line: '''sklearn\.(?:cross_validation|grid_search)''|''joblib'' from ''sklearn'}
    set:
      api_history: scikit-learn removed it long ago.
      api_fix: Import splitters and searches from `sklearn.model_selection`, and `joblib` directly.
  - when: {line: '''DataFrame'' object has no attribute ''append''|attribute ''iteritems'''}
    set:
      api_history: pandas 2 removed `append` and `iteritems`, and Python 3's dicts have no `iteritems` either.
      api_fix: Use `pd.concat([frame, rows])` for `append`, and `items()` for `iteritems()`.
  - when: {line: '''PyExtensionType'''}
    set:
      api_history: pyarrow 21 removed it, and old datasets still uses it.
      api_fix: Run `pip install -U datasets`, or pin `pyarrow<21`.
  - when: {line: '''soft_unicode'''}
    set:
      api_history: MarkupSafe 2.1 removed it.
      api_fix: Run `pip install -U jinja2`, or pin `markupsafe==2.0.1`.
  - when: {line: '''tensorflow[\w.]*'' has no attribute ''(?:Session|placeholder|contrib|ConfigProto|GPUOptions|get_variable|variable_scope|set_random_seed|reset_default_graph|get_default_graph|app|flags|logging|gfile|\w+Optimizer)'''}
    set:
      api_history: It belongs to TensorFlow 1.
      api_fix: Use `import tensorflow.compat.v1 as tf` and `tf.disable_v2_behavior()`. Code that needs `tf.contrib` runs only on TensorFlow 1.15.
  - when: {line: '''jax[\w.]*'' has no attribute ''(?:tree_\w+|KeyArray|DeviceArray|ShapedArray|linear_util)'''}
    set:
      api_history: Newer JAX removed it.
      api_fix: Upgrade flax, optax and chex together with jax, or install the jax that the project pins. In your own code, use `jax.tree_util` and `jax.Array`.
  - when: {line: 'module ''cv2[\w.]*'' has no attribute ''(?:DictValue|gapi_\w+|_registerMatType)'''}
    set:
      api_history: This happens when several OpenCV packages overwrite each other.
      api_fix: Uninstall every `opencv-*` package in `pip list`, then install only `opencv-python-headless`.

  # An argument that the installed release does not take.
  - when: {line: 'LoraConfig\.__init__'}
    set:
      api_history: The adapter was probably saved by a newer peft than this one.
      api_fix: Run `pip install -U peft`, or remove that key from `adapter_config.json` if it has its default value.
  - when: {line: 'argument ''(?:dispatch_batches|split_batches|even_batches)'''}
    set:
      api_history: accelerate 1.0 removed it, and older transformers still passes it.
      api_fix: Upgrade transformers, or pin `accelerate<1`.
  - when: {line: 'argument ''(?:use_seedable_sampler|keep_torch_compile)'''}
    set:
      api_history: The installed accelerate and transformers are of different ages.
      api_fix: Run `pip install -U accelerate transformers`, or install the pair that the project pins.
  - when: {line: 'argument ''use_auth_token'''}
    set:
      api_history: Hugging Face's libraries now call it `token`.
      api_fix: Pass `token=` instead. If a library passes it, upgrade that library or pin `huggingface_hub<1`.
  - when: {line: 'argument ''proxies'''}
    set:
      api_history: httpx 0.28 removed it, and older API clients still pass it.
      api_fix: Upgrade the client, as in `pip install -U openai`, or pin `httpx<0.28`.
  - when: {line: 'argument ''(?:weights_only|enable_gqa|use_reentrant|label_smoothing|capturable)'''}
    set:
      api_history: The installed PyTorch is probably too old to have it.
      api_fix: Upgrade torch, or install an older release of the package that passes the argument.
  - when: {line: '(?:LR\w*|Restarts)\.__init__.* argument ''verbose'''}
    set:
      api_history: PyTorch 2.7 removed it from the schedulers.
      api_fix: Remove `verbose` from the call, and log `scheduler.get_last_lr()` instead.
  - when: {line: 'OneHotEncoder.* argument ''sparse'''}
    set:
      api_history: scikit-learn 1.4 removed it.
      api_fix: Pass `sparse_output` instead.
  - when: {line: 'argument: ''Loader'''}
    set:
      api_history: PyYAML 6 made the `Loader` argument compulsory.
      api_fix: Call `yaml.safe_load(file)` instead.
