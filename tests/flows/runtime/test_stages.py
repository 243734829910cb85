import traceback

import pytest

from vouched.schemas.errors import CannotRun


@pytest.mark.parametrize("error", [OSError(28, "No space left", "Ada Quill.pdf"), KeyError("Ada Quill")])
def test_a_stage_that_fails_gives_prefect_no_word_of_the_users(prefect_server, error):
    from vouched.flows.runtime.stages import stage

    def work():
        raise error

    with pytest.raises(CannotRun) as failure:
        stage("read inputs")(work).fn()

    assert "Quill" not in "".join(traceback.format_exception(failure.value))
    assert ("No space left" if isinstance(error, OSError) else "KeyError in test_stages.py") in failure.value.message
