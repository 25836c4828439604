# What to install for a module that cannot be imported.
version: 1
clues:
  # These need more than a plain `pip install`.
  - when: {missing_module: '^flash_attn(?:_2_cuda)?$'}
    set: {install_step: 'Run `pip install flash-attn --no-build-isolation` where PyTorch and `nvcc` are installed, or turn FlashAttention off in the model''s settings.'}
  - when: {missing_module: '^(?:flash_attn_interface|flash_attn_3)\b'}
    set: {install_step: 'This is FlashAttention 3, which the `flash-attn` package lacks. Build and install it from the `hopper` folder of the flash-attention repository.'}
  - when: {missing_module: '^(?:apex|amp_C|fused_(?:layer_norm|weight_gradient_mlp|adam)_cuda|scaled_\w*softmax_cuda)$'}
    set: {install_step: 'Build and install NVIDIA''s Apex from its repository with its C++ and CUDA extensions, or use an NGC PyTorch image. The `apex` on PyPI is an unrelated package.'}
  - when: {missing_module: '^transformer_engine(?:_torch|_extensions)?$'}
    set: {install_step: 'Run `pip install --no-build-isolation "transformer_engine[pytorch]"` where PyTorch, `nvcc` and cuDNN are installed, or use an NGC PyTorch image.'}
  - when: {missing_module: '^(?:mamba_ssm|causal_conv1d|selective_scan_cuda|causal_conv1d_cuda)$'}
    set: {install_step: 'Run `pip install --no-build-isolation causal-conv1d mamba-ssm` where PyTorch and `nvcc` are installed.'}
  - when: {missing_module: '^torch_(?:scatter|sparse|cluster|spline_conv)$'}
    set: {install_step: 'Install the wheel for your exact PyTorch and CUDA, by adding `-f https://data.pyg.org/whl/torch-VERSION+CUDA.html` to `pip install`.'}
  - when: {missing_module: '^(?:detectron2|pytorch3d|nvdiffrast|tinycudann)$'}
    set: {install_step: 'Install it from its own repository with `pip install --no-build-isolation .`, where PyTorch and `nvcc` are installed.'}
  - when: {missing_module: '^mmcv(?:\._ext)?$'}
    set: {install_step: 'Install the build with compiled operators for your PyTorch: `pip install openmim`, then `mim install mmcv` (`mmcv-full` for 1.x projects).'}
  - when: {missing_module: '^clip$'}
    set: {install_step: 'Run `pip install git+https://github.com/openai/CLIP.git`. The `clip` on PyPI is an unrelated package.'}
  - when: {missing_module: '^pkg_resources$'}
    set: {install_step: 'Run `pip install "setuptools<81"`. New environments have no setuptools, and its latest releases have dropped `pkg_resources`.'}
  - when: {missing_module: '^google(?:\.protobuf)?$'}
    set: {install_step: 'Run `pip install protobuf` for `google.protobuf`. Google''s other libraries each have a package, such as `google-cloud-storage`.'}
  - when: {missing_module: '^pip$'}
    set: {install_step: 'Install pip with `python -m ensurepip --upgrade`, or use `uv pip` if uv made the environment.'}
  - when: {missing_module: '^megatron$'}
    set: {install_step: 'Add your Megatron-LM checkout to `PYTHONPATH`. If only `megatron.core` is needed, run `pip install megatron-core`.'}
  - when: {missing_module: '^vllm\._C$'}
    set: {install_step: 'Run from outside vLLM''s source folder, which hides the installed package. If you work on that source, build and install it with `pip install -e .`.'}

  # These are published under another name than the one that is imported.
  - when: {missing_module: '^cv2\b'}
    set: {pip_name: 'opencv-python-headless'}
  - when: {missing_module: '^sklearn\b'}
    set: {pip_name: 'scikit-learn'}
  - when: {missing_module: '^skimage\b'}
    set: {pip_name: 'scikit-image'}
  - when: {missing_module: '^yaml\b'}
    set: {pip_name: 'PyYAML'}
  - when: {missing_module: '^PIL\b'}
    set: {pip_name: 'Pillow'}
  - when: {missing_module: '^bs4\b'}
    set: {pip_name: 'beautifulsoup4'}
  - when: {missing_module: '^dotenv\b'}
    set: {pip_name: 'python-dotenv'}
  - when: {missing_module: '^dateutil\b'}
    set: {pip_name: 'python-dateutil'}
  - when: {missing_module: '^hydra\b'}
    set: {pip_name: 'hydra-core'}
  - when: {missing_module: '^absl\b'}
    set: {pip_name: 'absl-py'}
  - when: {missing_module: '^attr\b'}
    set: {pip_name: 'attrs'}
  - when: {missing_module: '^git\b'}
    set: {pip_name: 'GitPython'}
  - when: {missing_module: '^jwt\b'}
    set: {pip_name: 'PyJWT'}
  - when: {missing_module: '^Bio\b'}
    set: {pip_name: 'biopython'}
  - when: {missing_module: '^Crypto\b'}
    set: {pip_name: 'pycryptodome'}
  - when: {missing_module: '^OpenGL\b'}
    set: {pip_name: 'PyOpenGL'}
  - when: {missing_module: '^OpenSSL\b'}
    set: {pip_name: 'pyOpenSSL'}
  - when: {missing_module: '^zmq\b'}
    set: {pip_name: 'pyzmq'}
  - when: {missing_module: '^fitz\b'}
    set: {pip_name: 'PyMuPDF'}
  - when: {missing_module: '^docx\b'}
    set: {pip_name: 'python-docx'}
  - when: {missing_module: '^serial\b'}
    set: {pip_name: 'pyserial'}
  - when: {missing_module: '^faiss\b'}
    set: {pip_name: 'faiss-cpu'}
  - when: {missing_module: '^umap\b'}
    set: {pip_name: 'umap-learn'}
  - when: {missing_module: '^imblearn\b'}
    set: {pip_name: 'imbalanced-learn'}
  - when: {missing_module: '^open_clip\b'}
    set: {pip_name: 'open_clip_torch'}
  - when: {missing_module: '^whisper\b'}
    set: {pip_name: 'openai-whisper'}
  - when: {missing_module: '^pynvml\b'}
    set: {pip_name: 'nvidia-ml-py'}
  - when: {missing_module: '^ruamel\b'}
    set: {pip_name: 'ruamel.yaml'}
  - when: {missing_module: '^tree\b'}
    set: {pip_name: 'dm-tree'}
  - when: {missing_module: '^haiku\b'}
    set: {pip_name: 'dm-haiku'}
  - when: {missing_module: '^orbax\b'}
    set: {pip_name: 'orbax-checkpoint'}
  - when: {missing_module: '^pywt\b'}
    set: {pip_name: 'PyWavelets'}
  - when: {missing_module: '^ot\b'}
    set: {pip_name: 'POT'}
  - when: {missing_module: '^ignite\b'}
    set: {pip_name: 'pytorch-ignite'}
  - when: {missing_module: '^swift\b'}
    set: {pip_name: 'ms-swift'}
  - when: {missing_module: '^nemo\b'}
    set: {pip_name: 'nemo_toolkit'}
  - when: {missing_module: '^taming\b'}
    set: {pip_name: 'taming-transformers-rom1504'}
  - when: {missing_module: '^mpl_toolkits\b'}
    set: {pip_name: 'matplotlib'}
  - when: {missing_module: '^IPython\b'}
    set: {pip_name: 'ipython'}
  - when: {missing_module: '^pytorch_lightning\b'}
    set: {pip_name: 'pytorch-lightning'}

  # These are published under the name that is imported.
  - when: {missing_module: '^(?P<pip_name>torch|torchvision|torchaudio|torchmetrics|torchinfo|torchsummary|torchdata|torchtext|torch_geometric|lightning|timm|einops|triton|xformers|deepspeed|fairscale|kornia|lpips|monai)\b'}
  - when: {missing_module: '^(?P<pip_name>transformers|tokenizers|datasets|accelerate|peft|trl|diffusers|evaluate|safetensors|sentencepiece|tiktoken|bitsandbytes|huggingface_hub|sentence_transformers|vllm|sglang|unsloth|liger_kernel|qwen_vl_utils|lm_eval)\b'}
  - when: {missing_module: '^(?P<pip_name>numpy|scipy|pandas|matplotlib|seaborn|plotly|h5py|pyarrow|polars|numba|sympy|networkx|xarray|netCDF4|zarr|joblib|statsmodels|xgboost|lightgbm|optuna|rdkit|mpi4py)\b'}
  - when: {missing_module: '^(?P<pip_name>tensorflow|tensorflow_datasets|tf_keras|keras|jax|jaxlib|flax|optax|chex|ml_collections|gym|gymnasium|mujoco|stable_baselines3|ray|wandb|tensorboard|tensorboardX|mlflow)\b'}
  - when: {missing_module: '^(?P<pip_name>albumentations|imageio|decord|av|librosa|soundfile|nibabel|SimpleITK|pydicom|open3d|trimesh|pycocotools|ultralytics|moviepy|mediapy|nltk|spacy|sacrebleu|rouge_score|jiwer|ftfy|regex|webdataset|lmdb)\b'}
  - when: {missing_module: '^(?P<pip_name>tqdm|rich|click|typer|fire|tyro|omegaconf|yacs|easydict|loguru|termcolor|tabulate|psutil|requests|httpx|aiohttp|boto3|openai|anthropic|pydantic|fastapi|uvicorn|flask|gradio|jsonlines|six|packaging|setuptools|wheel|typing_extensions|ninja|pytest|dill)\b'}
  - when: {not missing_module: '.', distribution: '(?P<pip_name>.+)'}
  - when: {not missing_module: '.', suggested_package: '(?P<pip_name>.+)'}
  - when: {line: 'Unable to find a usable engine'}
    set: {pip_name: 'pyarrow'}
  - when: {missing_module: '(?P<missing_package>.+)'}
  - when: {pip_name: '(?P<missing_package>.+)'}

  # How to get a program that is not on the PATH.
  - when: {line: '\b(?:torchrun|accelerate|deepspeed|wandb|tensorboard|jupyter|vllm|ray|llamafactory-cli|pip3?)\W+(?:[Cc]ommand )?(?:not found|No such)'}
    set: {program_hint: 'It comes with a Python package, so it is on the `PATH` only once that environment is activated.'}
  - when: {line: '\bpython\W+(?:[Cc]ommand )?(?:not found|No such)|''python'''}
    set: {program_hint: 'Without an environment, many systems have only `python3`.'}
  - when: {line: '\bnvcc\b'}
    set: {program_hint: 'It is part of the CUDA toolkit: load the CUDA module, or use a `devel` image.'}
  - when: {line: '\bnvidia-smi\b'}
    set: {program_hint: 'It comes with the GPU driver, so check that the job asks for a GPU and that its container is given one.'}
  - when: {line: '\bmpi(?:run|exec|cc)\b'}
    set: {program_hint: 'It comes with MPI, usually as a module such as `openmpi`.'}
  - when: {line: '\bff(?:mpeg|probe)\b'}
    set: {program_hint: 'Without root, `conda install -c conda-forge ffmpeg` provides it.'}
  - when: {line: '''ninja''|\bninja:'}
    set: {program_hint: '`pip install ninja` provides it.'}
  - when: {line: '\buv:'}
    set: {program_hint: 'uv installs itself in `~/.local/bin`, which batch shells often leave off the `PATH`.'}
  - when: {line: '\bhuggingface-cli:'}
    set: {program_hint: 'Since huggingface_hub 1.0 the command is `hf`.'}
  - when: {line: '\bsource: not found'}
    set: {program_hint: '`source` is part of Bash, so start the script with `#!/bin/bash` and do not run it with `sh`.'}
  - when: {line: '\b(?:sbatch|srun|scontrol|squeue): (?:command )?not found'}
    set: {program_hint: 'Slurm''s commands exist only on the cluster''s own hosts, and not inside containers.'}

  # Which Python ran.
  - when: {traceback: '(?P<python_env>/\S+)/lib(?:64)?/python[\d.]+/site-packages', not python_env: '/\.local$'}
  - when: {line: '(?P<python_env>/\S+)/bin/python[\d.]*:'}
  - when: {line: '/\.local/lib/python'}
    set: {uses_user_site: 'yes'}
  - when: {traceback: '/\.local/lib/python'}
    set: {uses_user_site: 'yes'}
  - when: {log: '(?P<activation_error>Could not find conda environment: \S+|Not a conda environment: \S+|Run .(?:conda|mamba) init. before .\w+ activate.|shell has not been properly configured|(?:conda|module): command not found|(?:line \d+: )?[^\s:]*(?:activate|conda\.sh): No such file or directory|Unable to locate a modulefile for \S+|module\(s\) are unknown: \S+)'}

  # The installed package whose code raised the error, unless it only reports a name that it lacks.
  - when: {not function: '^__getattr__$', library: '(?P<asking_package>.+)'}
