import gc
import traceback
import weakref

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


class Evidence:
    pass


def test_mapped_results_come_in_order_and_do_not_stay_in_memory(prefect_server, tmp_path):
    from prefect import flow

    from vouched.flows.runtime.stages import stage
    from vouched.flows.runtime.workers import in_chunks, map_chunks, workers_for

    screen = stage("screen")(lambda chunk: [chunk.span, Evidence()])

    @flow
    def spans_and_what_is_left():
        with workers_for(None, tmp_path) as workers:
            chunks = in_chunks(list("abcde"), 2, lambda _: None, before=10)
            seen = [(span, weakref.ref(evidence)) for span, evidence in map_chunks(workers, screen, chunks)]
        gc.collect()
        return [(span, evidence()) for span, evidence in seen]

    assert spans_and_what_is_left() == [("11-12", None), ("13-14", None), ("15-15", None)]
