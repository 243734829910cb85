"""What a failed request means: stop the run, try again, or fail this application."""

import os
import re

from pydantic_ai import exceptions as ai

from vouched.schemas.errors import CannotRun, InvalidAnswer, ModelFailure, Outage, TransientModelFailure, VouchedError
from vouched.tasks.llm.models import NamedModel

OUTCOMES: dict[type[Exception], str] = {
    ai.ModelAuthenticationError: "wrong_key",
    ai.ModelQuotaExceededError: "no_credit",
    ai.ModelNotFoundError: "unknown_model",
    ai.ModelContextWindowExceededError: "too_long",
    ai.ModelRateLimitError: "rate_limited",
    ai.ModelTimeoutError: "timeout",
    TimeoutError: "timeout",
    ai.ModelConnectionError: "connection_lost",
    ai.ModelUnavailableError: "server_error",
    ai.ModelServerError: "server_error",
    ai.ModelEmptyResponseError: "bad_reply",
    ai.ModelInvalidResponseError: "bad_reply",
}
# Refusals whose HTTP status misleads: llama.cpp's 400, OpenAI's 429 and Google's 429.
OUTCOMES_BY_WORDS = {
    "exceeds the available context": "too_long",
    "request too large": "too_large",
    "credits are depleted": "no_credit",
}
TOO_BIG = ("too_long", "too_large")
# The provider may have done the work, and charged for it.
MAYBE_CHARGED = ("timeout", "connection_lost", "bad_reply")
SHORTEST_KEY = 8
NAMES_A_FORM = re.compile(r"response_format|json_schema|grammar|tool_choice|\btools\b|function.call", re.IGNORECASE)


class FormRefused(ModelFailure):
    """The model or its server cannot be asked for JSON in this way."""


class Unreachable(TransientModelFailure):
    """No connection could be made, so nothing was sent."""


def outcome_of(error: BaseException) -> str:
    if isinstance(error, ai.ModelHTTPError):
        for words, outcome in OUTCOMES_BY_WORDS.items():
            if words in _reply(error).lower():
                return outcome
        if error.status_code == 403:  # The cause may be the country, the project's rights or this one request's text.
            return "forbidden"
    return next((outcome for kind, outcome in OUTCOMES.items() if isinstance(error, kind)), "error")


def was_sent(error: BaseException) -> bool:
    """pydantic-ai raises a `UserError` for a request that it will not send."""
    if isinstance(error, ai.UserError):
        return isinstance(error, ai.ModelHTTPError)
    return not (isinstance(error, ai.ModelConnectionError) and error.phase in ("pool", "connect"))


def explain(error: Exception, role: str, model: NamedModel) -> VouchedError:
    where = f"{model.name} at {model.host}"
    failed = f"The {role} failed"
    if _refuses_the_form(error):
        return FormRefused(f"{model.name} cannot be used this way. Try another --output-mode. {_reply(error)}")
    if isinstance(error, ai.UserError):
        return CannotRun(f"{model.name} cannot be used this way. {_reply(error)}")
    if not was_sent(error):
        return Unreachable(f"{where} cannot be reached. Check the address, and that the server is running.")
    if isinstance(error, ai.OutputTokenLimitExceeded):
        return ModelFailure(f"{failed}: {model.name} ran out of room before it finished. It needs a larger context.")
    if isinstance(error, ai.ContentFilterError):
        return ModelFailure(f"{failed}: {model.name} refused to answer.")
    if isinstance(error, ai.UnexpectedModelBehavior) and not isinstance(error, ai.ModelAPIError):
        return InvalidAnswer(
            f"{failed}: {model.name} kept answering in the wrong form. Try a more capable model, a larger "
            "context, or another --output-mode."
        )
    match outcome_of(error):
        case "wrong_key":  # The reply is left out: some providers repeat the key in it.
            return CannotRun(f"{where} refused the API key. Check the key, and that it may use this model.")
        case "no_credit":
            return CannotRun(f"The account for {where} is out of credit or quota.")
        case "unknown_model":
            hint = " A chat-completions server needs openai-chat:NAME." if model.name.startswith("openai:") else ""
            return CannotRun(f"{model.host} does not know the model {model.name}. Check its name.{hint}")
        case "too_long":
            return ModelFailure(
                f"{failed}: the documents do not fit the context of {model.name}. It needs a larger one."
            )
        case "too_large":
            return ModelFailure(
                f"{failed}: the request is larger than your account may send. {where} said {_reply(error)}"
            )
        case "timeout":
            return TransientModelFailure(f"{failed}: {where} took more than {model.timeout:g} s. Raise --timeout.")
        case "rate_limited":
            return Outage(f"{failed} after pauses: {where} said {_reply(error)}")
        case "error" if model.is_flex and re.search(r"service.?tier|\bflex\b", _reply(error), re.IGNORECASE):
            return CannotRun(f"--economy cannot be used for {model.name}. Leave it out. {_reply(error)}")
        case "error" | "forbidden":
            return ModelFailure(f"{failed}: {where} said {_reply(error)}")
        case _:
            return TransientModelFailure(f"{failed} after retries: {where} said {_reply(error)}")


def refuses_the_cap(error: Exception) -> bool:
    """An older model may write fewer tokens than the budget allowed it, and a small context may lack room for them."""
    is_rejected = isinstance(error, ai.ModelHTTPError) and error.status_code in (400, 413, 422)
    names_the_cap = re.search(r"max_?(?:completion_?|output_?|new_?)?tokens", _reply(error), re.IGNORECASE)
    return outcome_of(error) in TOO_BIG or (is_rejected and bool(names_the_cap))


def _refuses_the_form(error: Exception) -> bool:
    if isinstance(error, ai.ModelFeatureUnsupportedError | ai.ModelSchemaTooComplexError):
        return True
    is_rejected = isinstance(error, ai.ModelHTTPError) and error.status_code in (400, 422, 501)
    return is_rejected and outcome_of(error) != "too_long" and bool(NAMES_A_FORM.search(_reply(error)))


def _reply(error: Exception) -> str:
    if not isinstance(error, ai.AgentRunError | ai.UserError):
        return f"something that could not be understood ({type(error).__name__})."
    if not isinstance(error, ai.ModelHTTPError):
        return str(error)[:300]
    body = error.body.get("error", error.body) if isinstance(error.body, dict) else error.body
    message = str(body.get("message", body) if isinstance(body, dict) else body)
    for name, key in os.environ.items():  # Some providers repeat the key.
        if name.endswith("_API_KEY") and len(key) >= SHORTEST_KEY:
            message = message.replace(key, name)
    return f"HTTP {error.status_code}: {message[:300]}"
