"""Turn a plain function into a route that `act` in `static/actions.js` can call."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from vouched.schemas.errors import VouchedError, message_of

Asked = TypeVar("Asked", bound=BaseModel)


class Nothing(BaseModel):
    """What an action takes if it needs no details."""


def action(
    name: str, asked: type[Asked], work: Callable[[Asked], object], afterwards: Callable[[], object] | None = None
) -> Route:
    """`POST actions/NAME` takes `asked` as JSON, and answers with what `work` returns, or with `{"error": …}`.

    `work` runs on a thread, and must have its change on disk when it returns. `afterwards` is for what is slow and
    can be made again, and runs once the answer has gone.
    """

    async def endpoint(request: Request) -> Response:
        try:
            given = asked.model_validate_json(await request.body())
        except ValidationError as error:
            problems = (": ".join([*map(str, problem["loc"]), problem["msg"]]) for problem in error.errors())
            return JSONResponse({"error": f"That cannot be used. {'; '.join(problems)}."}, 422)
        try:
            answer = await run_in_threadpool(work, given)
        except VouchedError as error:
            return JSONResponse({"error": error.message}, 409)
        except OSError as error:
            return JSONResponse({"error": f"That was not saved ({error}). Put that right, and try again."}, 409)
        except Exception as error:
            return JSONResponse({"error": message_of(error)}, 500)
        return JSONResponse(to_jsonable_python(answer), background=BackgroundTask(afterwards) if afterwards else None)

    return Route(f"/actions/{name}", endpoint, methods=["POST"])
