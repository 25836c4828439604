# Tensors whose shapes do not fit an operation.
version: 1
rules:
  - id: matmul-shape-mismatch
    refines: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'mat1 and mat2 shapes cannot be multiplied'
      - 'mat1 dim 1 must match mat2 dim 0'
      - 'size mismatch, (?:m1|got)'
      - 'Given normalized_shape='
      - 'input\.size\(-1\) must be equal to input_size'
    unless:
      - '(?i)state_dict|checkpoint'
    near:
      - '(?:Error|Exception)\b'
    title: A layer got the wrong number of features
    explanation: '[[The job stopped on `{error}`. ]]The input''s last dimension is not the size that the layer was built for.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Set the layer's input size to the width of what it receives, or flatten or transpose the input so that its features come last.
    retry: after_fix
    fix_by: user
    situations:
      - when:
          line: 'multiplied \((?P<left>\d+x\d+) and (?P<right>[01]x\d+|\d+x[01])\)'
          log: '(?i)bitsandbytes|4bit|fsdp|zero.?3'
          right: '^1x\d{6,}|^0x|x0$'
        title: A layer's weights are packed or sharded
        explanation: 'A {left} input met a weight of {right}, which is no real layer''s shape. The weight is still packed in 4 bits, or sharded over the ranks.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Call the wrapped model, not its inner layers. With 4-bit weights, do not cast or copy the model, and merge adapters into an unquantized copy.
        example: |
          Loading in 4bit
          RuntimeError: mat1 and mat2 shapes cannot be multiplied (512x4096 and 1x8388608)
      - when: {line: 'multiplied \((?P<rows>\d+)x(?P<given>\d+) and (?P<wanted>\d+)x(?P<outputs>\d+)\)'}
        explanation: 'A {rows}x{given} input was multiplied by a {wanted}x{outputs} matrix: it has {given} features where {wanted} are expected.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {rows: '= wanted'}
            step: The input has {rows} rows, so it may be transposed. Put the batch first and the features last.
          - Build that layer with `in_features={given}`, or give it {wanted} features. After convolutions the number depends on the image size; after an encoder, on its hidden size.
        example: 'RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x512 and 768x10)'
      - when: {line: 'normalized_shape=(?P<wanted>\[[\d, ]+\]).*input of size ?(?P<given>\[[\d, ]+\])'}
        explanation: 'A LayerNorm over {wanted} got an input of shape {given}, whose last dimensions differ.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Build the LayerNorm with the input's last dimension, or `permute` the input so that its channels come last.
        example: 'RuntimeError: Given normalized_shape=[768], expected input with shape [*, 768], but got input of size[8, 768, 196]'
      - when: {line: 'input_size\. Expected (?P<wanted>\d+), got (?P<given>\d+)'}
        explanation: 'A recurrent layer with `input_size={wanted}` got {given} features for each time step.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Set `input_size={given}`, or arrange the input as (batch, time, features) with `batch_first=True`.
        example: 'RuntimeError: input.size(-1) must be equal to input_size. Expected 10, got 12'
    examples:
      - 'RuntimeError: mat1 dim 1 must match mat2 dim 0'
      - 'RuntimeError: size mismatch, m1: [32 x 512], m2: [768 x 10]'
      - 'RuntimeError: Given normalized_shape=[768], expected input with shape [*, 768]'
    near_misses:
      - 'in_features: 768'

  - id: convolution-input-mismatch
    refines: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'Given groups=\d+, weight of size'
      - 'Expected .* \(batched\) input to'
      - 'Expected \d+-dimensional input for'
    near:
      - '(?:Error|Exception)\b'
    title: A convolution got an input of the wrong shape
    explanation: '[[The job stopped on `{error}`. ]]A convolution takes (batch, channels, height, width), with the channels that it was built for.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Add a missing batch or channel dimension with `unsqueeze`, or merge an extra one into the batch with `flatten(0, 1)`.
    retry: after_fix
    fix_by: user
    situations:
      - when:
          line: 'expected input ?(?P<shape>\[[\d, ]+, (?P<last>\d+)\]) to have (?P<wanted>\d+) channels'
          last: '= wanted'
        title: The input's channels are in the wrong place
        explanation: 'A convolution wants {wanted} channels in dimension 1, and the input of shape {shape} has them last.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Move the channels forward: `x.permute(0, 3, 1, 2)` for images, or `x.transpose(1, 2)` for sequences.'
        example: 'RuntimeError: Given groups=1, weight of size [64, 3, 7, 7], expected input[8, 224, 224, 3] to have 3 channels, but got 224 channels instead'
      - when: {line: 'expected input ?(?P<shape>\[[\d, ]+\]) to have (?P<wanted>\d+) channels, but got (?P<given>\d+)'}
        explanation: 'A convolution built for {wanted} channels got {given}, in an input of shape {shape}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {wanted: '= 3', given: '^[14]$'}
            step: Load the images with `.convert("RGB")`, since these are greyscale or have an alpha channel.
          - Build that layer with `in_channels={given}`, or give it {wanted} channels, in the order (batch, channels, ...).
        example: 'RuntimeError: Given groups=1, weight of size [64, 3, 7, 7], expected input[8, 1, 224, 224] to have 3 channels, but got 1 channels instead'
    examples:
      - 'RuntimeError: Given groups=1, weight of size [64, 3, 7, 7], expected input[8, 1, 224, 224] to have 3 channels'
      - 'RuntimeError: Expected 3D (unbatched) or 4D (batched) input to conv2d, but got input of size: [32, 784]'
      - 'RuntimeError: Expected 4-dimensional input for 4-dimensional weight [64, 3, 7, 7]'
    near_misses:
      - 'Conv2d(3, 64, kernel_size=(7, 7), groups=1)'

  - id: layer-input-too-small
    cause: user_code
    when:
      exception: '^(?:RuntimeError|ValueError)$'
      message: 'Kernel size can''t be greater than actual input|Output size is too small|Padding size should be less than|smaller than kernel size|Expected more than 1 spatial element'
    title: The input is too small for the network
    explanation: 'The job stopped on `{error}`. By this layer, the input has shrunk below the kernel or padding.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Resize or pad the inputs to the size that the network was designed for, or remove a stride or pooling stage.
      - If only some batches fail, filter out the very short clips or very small images.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Calculated padded input size per channel: (2 x 2). Kernel size: (3 x 3). Kernel size can''t be greater than actual input size'
      - 'RuntimeError: Given input size: (512x1x1). Calculated output size: (512x0x0). Output size is too small'
    near_misses:
      - 'RuntimeError: the output is too small to plot'

  - id: layer-rank-or-channels
    cause: user_code
    when:
      exception: '^(?:RuntimeError|ValueError|AssertionError)$'
      message: 'running_mean should contain \d+ elements|expected \dD (?:or \dD )?input \(got|Expected (?:weight to be a vector of size equal|number of channels in input)|Expected hidden\S* size|For (?:un)?batched \d-D (?:input|`query`)|Expected input to be \dD or|was expecting embedding dimension of|shape of the [23]D attn_mask is|key_padd\w+ ?(?:shape|mask\.shape)|Input and output must have the same number of spatial|Input (?:image )?(?:height|width|size) \(.*\) doesn''t match model|Given transposed=1|batch[12] must be a 3D tensor|Expected size for first two dimensions of batch2|must be a matrix|einsum\(\): '
    title: A layer got an input of the wrong shape
    explanation: 'The job stopped on `{error}`. The layer was built for another shape than it received.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Give the layer the shape that the message asks for. Look for a `squeeze()` that dropped a batch of one, or dimensions in the wrong order.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'running_mean should contain (?P<given>\d+) elements not (?P<wanted>\d+)'}
        explanation: 'A BatchNorm built for {wanted} channels got {given} in dimension 1.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Build it with `num_features={given}`, to match the layer before it, or move the channels to dimension 1.
        example: 'RuntimeError: running_mean should contain 128 elements not 64'
      - when: {message: 'Expected hidden|attn_mask|key_padd'}
        explanation: 'The job stopped on `{error}`. The mask or hidden state does not match this batch''s size or length.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Build it from the current input's shape, since the last batch is smaller. Set `batch_first=True` on the layer if the batch comes first.
        example: 'RuntimeError: Expected hidden[0] size (2, 17, 256), got [2, 32, 256]'
      - when: {message: 'doesn''t match model'}
        explanation: 'The job stopped on `{error}`. This vision transformer has position embeddings for one image size.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Resize the images to the model''s size, or build it for yours: `img_size=` in timm, or `interpolate_pos_encoding=True` in Transformers.'
        example: 'AssertionError: Input height (256) doesn''t match model (224).'
    examples:
      - 'ValueError: expected 4D input (got 3D input)'
      - 'RuntimeError: einsum(): subscript d has size 64 for operand 1 which does not broadcast with previously seen size 32'
    near_misses:
      - 'ValueError: expected a path as input'

  - id: reshape-size-mismatch
    refines: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'is invalid for input of size'
      - 'cannot reshape array of size'
    unless:
      - '(?i)state_dict|checkpoint'
    near:
      - '(?:Error|Exception)\b'
    title: A tensor cannot take the requested shape
    explanation: '[[The job stopped on `{error}`. ]]The new shape does not hold the same number of elements.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Take the sizes from the tensor itself, as in `x.reshape(x.shape[0], -1)`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?:input|array) of size 0\b'}
        title: An empty tensor was reshaped
        explanation: '[[The job stopped on `{error}`. ]]The tensor has no elements at all.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Skip empty samples or selections before this line. If it is a weight under ZeRO-3 or FSDP, it is sharded: use it only within its module''s `forward`.'
        example: 'RuntimeError: shape ''[4096, 1024]'' is invalid for input of size 0'
      - when: {line: 'shape ''(?P<shape>\[.*?\])'' is invalid for input of size (?P<size>\d+)'}
        explanation: 'A tensor of {size} elements cannot be viewed as {shape}. One of those sizes does not fit this input.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Take the sizes from the tensor, as in `x.reshape(x.shape[0], -1)`. A fixed batch size breaks on the last, smaller batch, and a fixed width on another input size.
          - when: {traceback: '(?i)attn|attention'}
            step: In attention, check that the hidden size, head size and numbers of query and key-value heads in the config agree.
        example: 'RuntimeError: shape ''[32, 3, 64]'' is invalid for input of size 4096'
      - when: {line: 'array of size (?P<size>\d+) into shape (?P<shape>\(.*?\))'}
        explanation: 'An array of {size} elements cannot be reshaped to {shape}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {traceback: 'read_array'}
            step: The `.npy` file is shorter than its header says. Write or copy it again.
          - when: {not traceback: 'read_array'}
            step: Take the sizes from the array, or use `-1` for one. If it was read from raw bytes, check the `dtype` and that the file is complete.
        example: 'ValueError: cannot reshape array of size 100 into shape (3,32,32)'
    examples:
      - 'ValueError: cannot reshape array of size 100 into shape (3,32,32)'
    near_misses:
      - 'reshaping the inputs to (32, 3, 64)'

  - id: view-not-contiguous
    cause: user_code
    when:
      exception: '^RuntimeError$'
      message: 'view size is not compatible with input tensor''s size and stride'
    title: '`view` was used on a non-contiguous tensor'
    explanation: 'After a transpose, permute or slice, a tensor''s memory is no longer in the order that `.view()` needs.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Replace `.view(...)` with `.reshape(...)`, or call `.contiguous()` first.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: view size is not compatible with input tensor''s size and stride (at least one dimension spans across two contiguous subspaces). Use .reshape(...) instead.'
    near_misses:
      - 'RuntimeError: view name is not known'

  - id: concatenation-mismatch
    refines: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'Sizes of tensors must match except in dimension'
      - 'Tensors must have same number of dimensions'
    near:
      - '(?:Error|Exception)\b'
    title: Tensors of different shapes were joined
    explanation: '[[The job stopped on `{error}`. ]]`torch.cat` needs every dimension to agree but the one that it joins along.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Give the parts the same number of dimensions with `unsqueeze`, pad or crop them to one size, and check that `dim` is the axis you mean.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'except in dimension (?P<axis>\d+)\. Expected size (?P<wanted>\d+) but got size (?P<given>\d+)'}
        explanation: '`torch.cat` along dimension {axis} got tensors that differ in another dimension: {wanted} against {given}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {traceback: '(?i)unet|skip|decoder|upsampl|\bup\d'}
            step: If this joins a skip connection, make the input's height and width multiples of the total stride, such as 32, or interpolate to the skip's size.
          - Pad, crop or expand the parts to agree outside dimension {axis}, or join along the dimension in which they differ.
          - when: {not axis: '= 0'}
            step: If they differ in the batch dimension, take its size from the current input, since the last batch can be smaller.
        example: 'RuntimeError: Sizes of tensors must match except in dimension 1. Expected size 24 but got size 25 for tensor number 1 in the list.'
    examples:
      - 'RuntimeError: Sizes of tensors must match except in dimension 1.'
      - 'RuntimeError: Tensors must have same number of dimensions: got 2 and 3'
    near_misses:
      - 'Sizes of the splits: 800, 100, 100'

  - id: loss-target-mismatch
    refines: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'Expected input batch_size \(\d+\) to match target'
      - 'must be the same as input size'
      - '0D or 1D target tensor expected'
    near:
      - '(?:Error|Exception)\b'
    title: The loss got targets of the wrong shape
    explanation: '[[The job stopped on `{error}`. ]]The labels do not have the shape that this loss needs.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - 'For cross entropy, pass logits as (batch, classes, ...) and class indices as (batch, ...), with no class dimension: `squeeze(1)` the labels, or `argmax` one-hot ones.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'input batch_size \((?P<given>\d+)\) to match target batch_size \((?P<wanted>\d+)\)'}
        explanation: 'The loss got {given} predictions and {wanted} labels.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {traceback: 'transformers/'}
            step: For a language model, `labels` must be as long as `input_ids`, with -100 where there is no loss. For one label a sample, use a sequence classification model.
          - when: {not traceback: 'transformers/'}
            step: Look for a `view(-1, n)` in the model that changes the batch size, and use `flatten(1)`. For sequences, flatten the logits and the labels alike.
        example: 'ValueError: Expected input batch_size (32) to match target batch_size (16).'
      - when: {line: '[Tt]arget size \(torch\.Size\((?P<wanted>\[.*?\])\)\).*input size \(torch\.Size\((?P<given>\[.*?\])'}
        explanation: 'A binary cross-entropy loss got predictions of shape {given} and labels of shape {wanted}, and needs them equal.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - If they differ by a dimension of 1, `squeeze` it or `unsqueeze` the other. If each label is a class index, use `CrossEntropyLoss` with `long` labels.
        example: 'ValueError: Target size (torch.Size([8])) must be the same as input size (torch.Size([8, 1]))'
    examples:
      - 'RuntimeError: 0D or 1D target tensor expected, multi-target not supported'
    near_misses:
      - 'target size: 224'

  - id: loss-target-shape
    cause: user_code
    when:
      exception: '^(?:RuntimeError|ValueError)$'
      message: 'Using a target size .* that is different to the input size|only batches of spatial targets supported|Expected target size \[|input and target batch or spatial sizes don''t match|weight tensor should be defined either for all|multi-target not supported at|size mismatch \(got input: '
    title: The loss got targets of the wrong shape
    explanation: 'The job stopped on `{error}`. The labels do not line up with the predictions.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'Using a target size'}
        step: Give both the same shape, for example with `labels.view_as(output)` if they differ by a dimension of 1.
      - when: {message: 'weight tensor'}
        step: Give the loss one `weight` for each of the model's output classes, even those absent from this split.
      - when: {not message: 'Using a target size|weight tensor'}
        step: 'Pass logits as (batch, classes, ...) and labels as (batch, ...): `squeeze(1)` masks, `transpose(1, 2)` sequence logits, and resize the output to the labels'' size.'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Using a target size (torch.Size([16])) that is different to the input size (torch.Size([16, 1])) is deprecated.'
      - 'RuntimeError: Expected target size [8, 5000], got [8, 128]'
    near_misses:
      - 'UserWarning: Using a target size (torch.Size([16])) that is different to the input size (torch.Size([16, 1])).'

  - id: einops-pattern-mismatch
    refines: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'EinopsError: '
    near:
      - '(?:Error|Exception)\b'
    details:
      - '-reduction pattern "(?P<pattern>[^"]+)"'
      - 'Input tensor shape: (?:torch\.Size\()?(?P<shape>[\[(][\d, ]*[\])])'
      - '(?P<reason>Shape mismatch, .+|Wrong shape: .+|[Ee]xpected \d+ dimensions.*)'
    title: A tensor does not fit its einops pattern
    explanation: 'einops could not apply its pattern[[ `{pattern}`]] to a tensor[[ of shape {shape}]].[[ It says `{reason}`.]][[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Name every dimension of the input on the pattern's left, and make each grouped one divisible by its factors, such as an image by its patch size.
    retry: after_fix
    fix_by: user
    examples:
      - 'einops.EinopsError:  Error while processing rearrange-reduction pattern'
    near_misses:
      - 'einops 0.8.0'

  - id: tensor-shape-mismatch
    cause: user_code
    patterns:
      - 'must match the size of tensor b'
      - 'The expanded size of the tensor'
      - 'Dimension out of range \(expected to be in range'
      - 'operands could not be broadcast together'
      - 'could not broadcast input array from shape'
      - 'The shape of the mask .* at index'
    unless:
      - '(?i)state_dict|checkpoint'
    near:
      - '(?:Error|Exception)\b'
    title: Tensor shapes do not match
    explanation: '[[The job stopped on `{error}`. ]]An operation received tensors whose sizes do not fit together.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Make the two shapes agree from the last dimension backwards; each pair of sizes must be equal, or one of them 1.
    retry: after_fix
    fix_by: user
    situations:
      - when:
          line: '(?:tensor a|expanded size of the tensor) \((?P<given>\d+)\) must match the (?:size of tensor b|existing size) \((?P<limit>77|512|514|1024|2048)\) at non-singleton dimension [01]'
          given: '> limit'
          traceback: '(?i)position|pos_emb|\bpe\b|token_type_ids'
        title: A sequence is longer than the model allows
        explanation: 'A sequence of {given} positions met a position table of {limit}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Truncate the inputs to the model's limit, for example with `truncation=True` and `max_length` in the tokenizer, or use a model with more positions.
        example: |
          Traceback (most recent call last):
            File "model.py", line 41, in forward
              x = x + self.position_embeddings
          RuntimeError: The size of tensor a (730) must match the size of tensor b (512) at non-singleton dimension 1
      - when:
          line: 'tensor a \((?P<left>\d+)\) must match the size of tensor b \((?P<right>\d+)\)'
          traceback: 'torch/optim/\w+\.py in _\w+:[^\n]*$'
        title: The optimizer's state does not fit a parameter
        explanation: 'The optimizer holds state of size {left} for a parameter or gradient of size {right}. The parameters changed after that state was made.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Create the optimizer after resizing or replacing layers. When resuming, use the same parameters in the same order, or load only the model's weights.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/optim/adam.py", line 41, in _single_tensor_adam
              exp_avg.lerp_(grad, 1 - beta1)
          RuntimeError: The size of tensor a (10) must match the size of tensor b (12) at non-singleton dimension 0
      - when:
          line: 'tensor a \((?P<left>[2-8])\) must match the size of tensor b \((?P<right>[2-8])\) at non-singleton dimension 0'
          nearby: '(?i)\+=.*loss|loss\w* *\+='
          not traceback: ' in forward:'
          log: '\bDataParallel\(|parallel/data_parallel\.py|but all input tensors were scalars'
        title: DataParallel returned one loss for each GPU
        explanation: 'Under `DataParallel`, the loss has one value for each GPU that got samples. A small last batch fills fewer GPUs, so {left} values met {right}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Reduce the loss with `.mean()` before you add it to a total or compute anything from it.
        example: |
          UserWarning: Was asked to gather along dimension 0, but all input tensors were scalars
          Traceback (most recent call last):
            File "/home/ana/lab/evaluate.py", line 31, in <module>
              total += model(**batch).loss
          RuntimeError: The size of tensor a (8) must match the size of tensor b (3) at non-singleton dimension 0
      - when: {line: '(?:tensor a|expanded size of the tensor) \((?P<left>\d+)\) must match the (?:size of tensor b|existing size) \((?P<right>\d+)\) at non-singleton dimension (?P<axis>\d+)'}
        explanation: 'Two tensors that are combined element by element differ in dimension {axis}: {left} against {right}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {traceback: '(?i:normalize)', line: '\([14]\).*\(3\)|\(3\).*\([14]\)'}
            step: 'Load the images with `.convert("RGB")`: `Normalize` has three channels, and this image is greyscale or has an alpha channel.'
          - when: {axis: '= 0', traceback: '(?i)batch|loss| in forward:'}
            step: If dimension 0 is the batch, size everything from the current input with `x.shape[0]`, since the last batch is smaller, or set `drop_last=True`.
          - when: {last_code: '(?i)mask'}
            step: Build the mask from this input's length, after any padding, truncation or added prefix tokens.
          - when: {last_code: '(?i)pos_?(?:ition)?_?emb'}
            step: Use the input size that the position embeddings were made for, or interpolate them to the new one.
          - 'Bring both to one size in dimension {axis}, where they have {left} and {right}. If they are different axes, add the missing one with `unsqueeze`: shapes are aligned from the right.'
        example: 'RuntimeError: The size of tensor a (128) must match the size of tensor b (64) at non-singleton dimension 1'
      - when: {line: 'Dimension out of range \(expected to be in range of \[-(?P<count>\d+), \d+\], but got (?P<axis>-?\d+)'}
        title: A tensor has too few dimensions
        explanation: 'The code asked for dimension {axis} of a tensor that has only {count}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Keep the batch dimension: give `squeeze` an explicit dimension, since a bare one drops a batch of one, and `unsqueeze(0)` a single sample.'
        example: 'IndexError: Dimension out of range (expected to be in range of [-1, 0], but got 1)'
      - when: {line: 'broadcast together with (?:remapped )?shapes (?P<shapes>\(.*\))'}
        explanation: 'NumPy cannot combine arrays of shapes {shapes} element by element.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Bring them to one length, or add the missing axis with `[:, None]`: shapes are aligned from the right. For a matrix product, use `@`.'
        example: 'ValueError: operands could not be broadcast together with shapes (3,) (4,)'
      - when: {line: 'input array from shape (?P<given>\(.*?\)) into shape (?P<wanted>\(.*?\))', traceback: '(?i) in _save_obs:|(?:buf_obs|observations)\[[^\n]*$'}
        title: An observation does not fit its declared space
        explanation: 'The environment returned an observation of shape {given}, and its `observation_space` declares {wanted}.'
        fix:
          - 'Make `reset()` and `step()` return observations of shape {wanted}, or declare {given} in `observation_space`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              agent.learn(1000)
            File "/opt/env/lib/python3.11/site-packages/stable_baselines3/common/vec_env/dummy_vec_env.py", line 57, in _save_obs
              store(obs)
          ValueError: could not broadcast input array from shape (6,) into shape (8,)
      - when: {line: 'input array from shape (?P<given>\(.*?\)) into shape (?P<wanted>\(.*?\))'}
        explanation: 'An array of shape {given} was assigned to a slot of shape {wanted}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Make the assigned array {wanted}, or size the slot from the array.'
          - when: {last_code: '(?i)batch'}
            step: 'The last batch can be smaller than the others, so take the size from the batch itself.'
          - when: {traceback: '(?i)crop|patch|tile'}
            step: 'A crop at an edge can be smaller than the others, so pad it.'
        example: 'ValueError: could not broadcast input array from shape (3,) into shape (4,)'
      - when: {line: 'The shape of the mask (?P<mask>\[.*?\]).*indexed tensor (?P<shape>\[.*?\])'}
        explanation: 'A boolean mask of shape {mask} was used to index a tensor of shape {shape}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Build the mask from the same tensor, and shift, pad or filter both alike. To mask a later dimension, write `x[:, mask]`.
        example: 'IndexError: The shape of the mask [4, 8] at index 0 does not match the shape of the indexed tensor [3, 8] at index 0'
    examples:
      - 'RuntimeError: The expanded size of the tensor (600) must match the existing size (512)'
      - 'IndexError: The shape of the mask [4, 8] at index 0 does not match the shape of the indexed tensor'
    near_misses:
      - 'input shape: torch.Size([32, 3, 224, 224])'

  - id: tensor-broadcast-mismatch
    cause: user_code
    when:
      exception: '^(?:RuntimeError|IndexError)$'
      message: 'output with shape \[.*\] doesn''t match the broadcast shape|shape mismatch: (?:value|indexing) (?:tensor|array)|Index tensor must have the same number of dimensions|Size does not match at dimension|number of dim\w+ (?:in the tensor input does not|don''t) match|the number of sizes provided|split_with_sizes expects|Number of dimensions of repeat dims|Expected index \[.*\] to be'
    title: Tensor shapes do not match
    explanation: 'The job stopped on `{error}`. The operation''s arguments disagree in size or in their number of dimensions.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'shape \[1, \d+, \d+\] doesn''t match the broadcast shape \[3,'}
        step: 'Load the images with `.convert("RGB")`, or give `Normalize` one mean and one deviation: this image is greyscale.'
      - when: {message: 'permute'}
        step: Give `permute` one index for each dimension that the tensor has. A greyscale image or a single sample has one fewer.
      - when: {not message: 'permute|shape \[1, \d+, \d+\] doesn''t match the broadcast shape \[3,'}
        step: Derive both from the same tensor's shape, and use `unsqueeze` or `expand` to give them the same dimensions.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: output with shape [1, 28, 28] doesn''t match the broadcast shape [3, 28, 28]'
      - 'RuntimeError: Index tensor must have the same number of dimensions as input tensor'
    near_misses:
      - 'RuntimeError: output is missing'
