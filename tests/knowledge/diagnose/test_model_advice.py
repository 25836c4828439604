"""Advice about models and data names its subject, and leaves out what the log rules out."""

import pytest

from tests.knowledge.stories import diagnose, traceback

STATE_DICT = "RuntimeError: Error(s) in loading state_dict for Net:\n\t"


def advice(log):
    answer = diagnose(log)
    return " ".join((answer.explanation, *answer.fix))


def graph_error(reason):
    stack = '  File "/env/site-packages/keras/training.py", line 9, in step\n\n' * 20
    heading = "InvalidArgumentError: Graph execution error:\n\nDetected at node loss defined at:"
    return traceback(heading) + stack + reason + "\n\t [[{{node loss}}]] [Op:__inference_step_1]\n"


@pytest.mark.parametrize(
    ("error", "said", "unsaid"),
    [
        (
            "RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x512 and 768x10)",
            "`in_features=512`",
            "transposed",
        ),
        (
            "RuntimeError: mat1 and mat2 shapes cannot be multiplied (768x32 and 768x10)",
            "transposed",
            "sharded",
        ),
        (
            "RuntimeError: expected target dtype to be Long or Byte, but got Float",
            "`labels.long()`",
            "mask",
        ),
        (
            "ValueError: perplexity (30.0) must be less than n_samples (4)",
            "below the number of samples",
            "`fit`",
        ),
        (
            STATE_DICT + 'Unexpected key(s) in state_dict: "_orig_mod.stem.weight".',
            'k.replace("_orig_mod."',
            "architecture",
        ),
        (
            STATE_DICT + "size mismatch for lm_head.weight: copying a param with shape "
            "torch.Size([501, 8]) from checkpoint, the shape in current model is "
            "torch.Size([500, 8]).",
            "resize_token_embeddings",
            "number of classes",
        ),
    ],
)
def test_the_message_chooses_the_fix(error, said, unsaid):
    text = advice(traceback(error))
    assert said in text
    assert unsaid not in text


def test_a_device_side_assert_is_explained_by_the_kernels_own_assertion():
    assertion = "Loss.cu:250: thread: [0,0,0] Assertion `t >= 0 && t < n_classes` failed.\n"
    text = advice(
        assertion * 64 + traceback("RuntimeError: CUDA error: device-side assert triggered")
    )
    assert "ignore_index" in text
    assert "embedding" not in text


def test_a_tensorflow_graph_error_gives_the_reason_below_its_stack():
    assert "Cast string to float" in advice(graph_error("Cast string to float is not supported"))


def test_a_known_reason_beats_the_graph_error_that_reports_it():
    answer = diagnose(graph_error("Unknown image file format. One of JPEG, PNG, GIF required."))
    assert answer.rule == "data-media-unreadable"
