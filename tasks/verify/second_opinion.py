"""Have the fact-checker judge what code left open in a document."""

import asyncio

from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.errors import ModelFailure, OutOfBudget
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.fact_checker import fact_checker_question, objections

CLAIMS_PER_CALL = 25


async def fact_checked(check: DocumentCheck, gateway: Gateway) -> list[CheckedClaim]:
    """The claims of a call that fails, or that the budget refuses, stay `unchecked`, with the cause."""
    claims, indexes = list(check.claims), list(check.waiting)

    async def judge(batch: list[int]) -> None:
        question = fact_checker_question([check.waiting[index] for index in batch], check.sources, with_whole_cv=True)
        try:
            found = objections(await gateway.ask(question))
        except (ModelFailure, OutOfBudget) as error:
            for index in batch:
                claims[index] = claims[index].having(reason=error.message)
            return
        for index, objection in zip(batch, found, strict=True):
            claims[index] = claims[index].having(
                status="unsupported" if objection else "supported", reason=objection or ""
            )

    batches = (indexes[start : start + CLAIMS_PER_CALL] for start in range(0, len(indexes), CLAIMS_PER_CALL))
    await asyncio.gather(*map(judge, batches))
    return claims
