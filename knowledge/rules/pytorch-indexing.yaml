# Tensors and arrays that are indexed or reduced in a way that their size does not allow.
version: 1
rules:
  - id: nothing-to-join
    cause: user_code
    when:
      exception: '^(?:RuntimeError|ValueError|IndexError)$'
      message: 'expected a non-empty list of Tensors|stack expects a non-empty TensorList|Expected reduction dim.*(?:numel\(\) == 0|non-zero size)|cannot reshape tensor of 0 elements|zero-size array to reduction|attempt to get arg(?:max|min) of an empty|There were no tensor arguments to this function|received an empty list of sequences'
    title: An empty list or tensor was reduced
    explanation: 'The job stopped on `{error}`. Nothing had been collected or selected at this point.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - 'If a loop fills it, the loop ran zero times: check what it loops over.'
      - when: {traceback: '(?i) in \w*(?:train|eval|valid|test|epoch|predict)\w*:[^\n]*$'}
        step: 'If that is a data loader, check that the data path matches files, and that every rank gets at least one batch.'
      - If a mask or threshold selects it, skip the samples for which nothing is selected.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: torch.cat(): expected a non-empty list of Tensors'
      - 'ValueError: zero-size array to reduction operation maximum which has no identity'
    near_misses:
      - 'ValueError: expected a list of Tensors'

  - id: tensor-not-a-scalar
    cause: user_code
    when:
      exception: '^(?:RuntimeError|ValueError|TypeError)$'
      message: 'Boolean value of Tensor with (?:more than one value|no values)|a Tensor with \d+ elements cannot be converted to Scalar|only (?:one element|integer) tensors (?:of a single element )?can be converted|grad can be implicitly created only for scalar outputs'
    title: A tensor was used as a single value
    explanation: 'The job stopped on `{error}`. The code needs one number here, and the tensor holds several.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Reduce it first with `.mean()` or `.sum()`, or use `.tolist()`. To combine a list of tensors, use `torch.stack`, not `torch.tensor`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'grad can be implicitly'}
        explanation: '`backward()` was called on a loss with more than one element, as from `reduction="none"` or from `DataParallel`, which returns one for each GPU.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Call `loss.mean().backward()`.
        example: 'RuntimeError: grad can be implicitly created only for scalar outputs'
      - when: {message: 'Tensor with [2-8] elements|only one element', last_code: '(?i)loss', log: '\bDataParallel\(|but all input tensors were scalars'}
        explanation: 'Under `DataParallel`, the loss has one value for each GPU, and the code needs one number.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Reduce the loss with `.mean()` as soon as the model returns it.
        example: |
          UserWarning: Was asked to gather along dimension 0, but all input tensors were scalars
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 31, in <module>
              history.append(loss.item())
          RuntimeError: a Tensor with 4 elements cannot be converted to Scalar
      - when: {message: 'Boolean value'}
        explanation: 'A tensor that does not hold exactly one element was used as true or false.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {traceback: 'modules/loss\.py in __init__'}
            step: 'Create the loss before calling it: `nn.CrossEntropyLoss()(output, target)`.'
          - when: {not traceback: 'modules/loss\.py in __init__'}
            step: Use `.any()` or `.all()`, `x is not None` to test for presence, and `&` or `|` in place of `and` or `or`.
        example: 'RuntimeError: Boolean value of Tensor with more than one value is ambiguous'
    examples:
      - 'RuntimeError: a Tensor with 4 elements cannot be converted to Scalar'
    near_misses:
      - 'RuntimeError: Boolean flag expected'

  - id: tensor-has-no-dimensions
    cause: user_code
    when:
      exception: '^(?:TypeError|IndexError|RuntimeError|ValueError)$'
      message: 'iteration over a 0-d (?:tensor|array)|len\(\) of (?:a 0-d tensor|unsized object)|invalid index of a 0-dim tensor|zero-dimensional (?:tensor .*|arrays )cannot be concatenated|[Dd]imension specified as -?\d+ but tensor has no dimensions|invalid index to scalar variable'
    title: A scalar was used as a sequence
    explanation: 'The job stopped on `{error}`. The value is a single number, with no dimensions to loop over, index or join.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'concatenated'}
        step: Join scalars with `stack`, not `cat` or `concatenate`.
      - when: {message: 'invalid index of'}
        step: Read it with `.item()` in place of `[0]` or `.data[0]`.
      - when: {last_code: '^\w+, *\w+.* ='}
        step: The call returns one tensor, and this line unpacks several. Return a tuple from it, or assign to one name.
      - If a bare `squeeze()` made it from a batch of one, name the dimension, as in `squeeze(-1)`, or use `reshape(-1)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: iteration over a 0-d tensor'
    near_misses:
      - 'TypeError: iteration over a closed file'

  - id: array-index-out-of-bounds
    cause: user_code
    when:
      exception: '^(?:IndexError|RuntimeError)$'
      message: '(?:^| )index (?P<index>-?\d+) is out of bounds for (?P<axis>(?:axis|dimension) \d+) with size (?P<size>\d+)'
    title: An index is outside the array
    explanation: 'The code asked for index {index} in {axis}, which has only {size} entries.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {index: '= size'}
        step: The index is one too high. Positions count from 0, so either it counts from 1, or its range was made for more than {size} entries.
      - when: {index: '>= size', function: '^__getitem__$', last_code: '\[(?:i|idx|index|item)\b'}
        step: Make the dataset's `__len__` return the length of the array that this line reads.
      - when: {not index: '= size'}
        step: 'Check that the indices were made for this array: not for the data before a filter or split, for another axis, or for more classes.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {size: '= 0', axis: '^dimension 0$', last_code: '(?i)weight|\bparam|\.bias\b|\binit\.', zero_stage: '= 3'}
        title: A sharded weight was used without being gathered
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. ZeRO-3 splits every weight over the ranks, and leaves an empty tensor in its place outside its own layer''s forward call.'
        fix:
          - Put the code that reads or changes the weight[[, at {place},]] inside `with deepspeed.zero.GatheredParameters(params, modifier_rank=0):`, on every rank.
          - Or use ZeRO stage 2, which keeps the weights whole.
        example: |
          Detected DeepSpeed ZeRO-3: activating zero.init() for this model
          Traceback (most recent call last):
            File "grow.py", line 31, in add_tokens
              table.weight.data[pad].zero_()
          IndexError: index 0 is out of bounds for dimension 0 with size 0
      - when: {size: '= 0'}
        title: An empty array was indexed
        explanation: 'The code asked for index {index} in {axis}, which is empty. The search, filter or file before it gave nothing.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Handle the case of no match before indexing. If there should always be one, check the key, threshold or input file that selects it.
        example: 'IndexError: index 0 is out of bounds for dimension 0 with size 0'
    examples:
      - 'IndexError: index 10 is out of bounds for axis 0 with size 10'
    near_misses:
      - 'IndexError: list index out of range'

  - id: array-too-few-dimensions
    cause: user_code
    when:
      exception: '^(?:IndexError|AxisError|ValueError)$'
      message: 'too many indices for (?:tensor|array)|axis -?\d+ is out of bounds for array of dimension|axes don''t match array'
    title: An array has fewer dimensions than the code uses
    explanation: 'The job stopped on `{error}`. The array lacks a dimension that the code expects.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Restore that dimension. A bare `squeeze()` drops a batch of one, a greyscale image has no channel axis, and an empty list becomes a one-dimensional array.
    retry: after_fix
    fix_by: user
    examples:
      - 'IndexError: too many indices for array: array is 1-dimensional, but 2 were indexed'
    near_misses:
      - 'IndexError: too many workers'

  - id: random-range-empty
    cause: user_code
    when:
      exception: '^(?:ValueError|RuntimeError)$'
      message: '^(?:low >= high|high <= 0|random_ expects ''from'' to be less than ''to''|''?a''? cannot be empty unless no samples|a must be greater than 0 unless)'
    title: A random position was drawn from an empty range
    explanation: 'The job stopped on `{error}`. There is nothing to choose from.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {traceback: '(?i)crop|patch|window|segment|chunk|seq_?len|block_size'}
        step: 'Pad or skip the samples that are no longer than the piece that is cut from them.'
      - 'Handle the case in which the range or the list[[ from {variables}]] is empty, or correct the code that fills it.'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: low >= high'
    near_misses:
      - 'ValueError: low memory'

  - id: top-k-too-large
    cause: user_code
    when:
      exception: '^RuntimeError$'
      message: 'selected index k out of range|k not in range for dimension'
    title: '`topk` asked for more entries than there are'
    explanation: '`topk` was given a `k` larger than the dimension that it searches, as with top-5 accuracy on fewer than five classes.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Limit it with `k = min(k, x.shape[-1])`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: selected index k out of range'
    near_misses:
      - 'RuntimeError: selected device is busy'
