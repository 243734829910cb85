"""What a run can be told, and by whom: flags, then `VOUCHED_*` variables, then `vouched.toml`."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import Setting
from vouched.schemas.sheets import PageStyle, Paper, StyleChoice

SETTINGS_FILE = "vouched.toml"

# A folder may come from someone else, so its own file cannot say where documents or results go.
FOLDER_MAY_SET = (
    *("top", "only", "rounds", "threshold", "write_attempts", "concurrency", "timeout", "refresh_hours"),
    *("style", "paper", "pages", "budget", "monthly_budget", "min_score"),
)

LOOP_SETTINGS = (
    *("rounds", "threshold", "write_attempts", "quality_gate", "gate_threshold", "source_tokens"),
    *("specialists", "chunk_tokens"),
)
AGENTS = (
    *("parser", "analyst", "surveyor", "matcher", "writer", "fact_checker"),
    *("reviewer", "coordinator", "compressor", "quality_gate"),
    *("technical", "risk", "cost", "timeline"),
)
USUAL_RETRIES = 2
USUAL_BUDGET = 5.0
FLEX_PROVIDERS = ("openai", "openai-responses", "openai-chat", "google")

Tier = Literal["fast", "strong"]
OutputMode = Literal["auto", "tool", "native", "prompted"]


class Settings(BaseSettings):
    """Every setting of every command. `vouched COMMAND --help` describes each."""

    model_config = SettingsConfigDict(env_prefix="VOUCHED_", env_ignore_empty=True, frozen=True)

    out: Path | None = None
    model: str | None = None
    fast_model: str | None = None
    top: int = Field(default=10, ge=0)
    min_score: float | None = Field(default=None, ge=0, le=100)
    """None leaves out the weak pairs, unless the folder has only one pair."""
    only: str | None = None
    rewrite: bool = False
    """Whether the shortlist is written again although nothing has changed."""
    budget: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """None is `USUAL_BUDGET` for a model whose price is known, and a cap in tokens for any other."""
    monthly_budget: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    price: str | None = None
    fast_price: str | None = None
    """USD per million tokens, as "3,15" or, with that of cached input, "3,15,0.3"."""
    economy: bool = False
    rounds: int = Field(default=3, ge=1, le=10)
    threshold: int = Field(default=75, ge=0, le=100)
    write_attempts: int = Field(default=3, ge=1, le=10)
    quality_gate: bool = False
    gate_threshold: int = Field(default=6, ge=0, le=10)
    style: StyleChoice | None = None
    paper: Paper | None = None
    pages: int | None = Field(default=None, ge=0)
    """0 is no limit."""
    feedback_tokens: int = Field(default=1000, ge=1)
    source_tokens: int = Field(default=6000, ge=1)
    specialists: bool = False
    """Whether jobs are analysed as tenders and grants are."""
    chunk_tokens: int = Field(default=60_000, ge=500)
    """A longer brief is split for the specialists."""
    retries: str = ""
    """Such as "writer=3,fact_checker=1". A number by itself is for every agent that is not named."""
    request_limit: int = Field(default=50, ge=1)
    concurrency: int = Field(default=8, ge=1, le=256)
    timeout: float | None = Field(default=None, gt=0)
    """None is 10 minutes, or 15 on the flex tier."""
    output_mode: OutputMode = "auto"
    refresh_hours: float = Field(default=72, ge=0)
    allow_private: str = ""
    """Hosts, with commas between them, that may be fetched although their addresses are not public."""
    browser: Path | None = None
    embedding_model: Path | None = None
    """A copy of the embedding model, for a machine that cannot reach the model hub."""
    cluster: str | None = None
    """A Dask scheduler's address, or a number of worker processes to start on this machine."""
    guard: bool = False
    guard_model: str = "meta-llama/Llama-Prompt-Guard-2-86M"

    @model_validator(mode="after")
    def _fast_model_needs_model(self) -> Self:
        if self.fast_model and not self.model:
            raise ValueError("--fast-model sets the cheaper tier, so it needs --model too")
        return self

    @field_validator("style", "paper", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("price", "fast_price")
    @classmethod
    def _price_is_two_or_three_numbers(cls, price: str | None) -> str | None:
        number = r"\s*(?:[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)\s*"
        if price and not re.fullmatch(rf"{number}(?:,{number}){{1,2}}", price):
            raise ValueError("write it like 3,15 or 0.25,2,0.03: USD per million tokens in, out and from the cache")
        return price

    @field_validator("retries")
    @classmethod
    def _retries_name_agents(cls, retries: str) -> str:
        one = rf"\s*(?:(?:{'|'.join(AGENTS)})\s*=\s*)?[0-9]\s*"
        if retries and not re.fullmatch(rf"{one}(?:,{one})*", retries):
            raise ValueError(f"write it like writer=3,fact_checker=1, with 0 to 9 for any of {', '.join(AGENTS)}")
        return retries

    def retries_of(self, agent: str) -> int:
        """How often an agent's invalid answer goes back to it."""
        given = dict(re.findall(r"(?:([a-z_]+)\s*=\s*)?([0-9])", self.retries))
        return int(given.get(agent, given.get("", USUAL_RETRIES)))

    @property
    def may_send(self) -> bool:
        """A budget of 0 forbids even requests that cost nothing."""
        return 0 not in (self.budget, self.monthly_budget)

    def uses_flex(self, model: str) -> bool:
        return self.economy and model.partition(":")[0] in FLEX_PROVIDERS and not is_self_hosted(model)

    @property
    def economy_notice(self) -> str | None:
        """What to tell a user who asked for a cheaper tier that a model does not have."""
        models = filter(None, dict.fromkeys([self.model, self.fast_model]))
        if self.economy and (without := " and ".join(model for model in models if not self.uses_flex(model))):
            return f"--economy cannot be used for {without}, which has no flex tier. Its usual price applies."
        return None

    @property
    def loop(self) -> str | None:
        """What decides a model's documents, apart from the inputs and the models."""
        changed = self.model_dump(include=set(LOOP_SETTINGS), exclude_defaults=True) if self.model else {}
        changed |= {"threshold": self.threshold} if self.model else {}
        return " ".join(f"{name}={value}" for name, value in changed.items()) or None

    def has_loop(self, stored: str | None) -> bool:
        """Whether a stored result was written with these settings. Before 0.4.0 the threshold was stored only if it
        was not 85, and a new default alone must not have anything written again."""
        wanted, found = (dict(item.split("=") for item in (loop or "").split()) for loop in (self.loop, stored))
        if self.model:
            found.setdefault("threshold", "85" if "threshold" in self.model_fields_set else wanted["threshold"])
        return wanted == found

    def analyses(self, setting: Setting) -> bool:
        return setting != "job" or self.specialists

    def page_style(self, earlier: PageStyle) -> PageStyle:
        """`earlier`, with whatever these settings say of style, paper and pages."""
        pages = earlier.pages if self.pages is None else self.pages
        chosen = PageStyle(style=earlier.style, is_own=earlier.is_own, paper=self.paper or earlier.paper, pages=pages)
        if self.style == "own":
            return chosen.having(is_own=True)
        return chosen.having(style=self.style, is_own=False) if self.style else chosen

    def results_folder(self, folder: Path) -> Path:
        return (self.out or folder / "results").expanduser().absolute()


def is_self_hosted(model: str) -> bool:
    return model.startswith("ollama:") or (model.startswith("openai-chat:") and "OPENAI_BASE_URL" in os.environ)


class _FolderBudget(BaseModel):
    """Reads the budget in a folder's file as `Settings` would, so that "9" cannot pass for less than 5."""

    budget: float = 0


def load_settings(folder: Path | None, **flags: Any) -> Settings:
    """A flag whose value is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**((_folder_settings(folder) if folder else {}) | EnvSettingsSource(Settings)() | given))
    except ValidationError as error:
        problems = (
            ": ".join([*map(str, problem["loc"]), problem["msg"].removeprefix("Value error, ")])
            for problem in error.errors()
        )
        raise CannotRun(f"A setting is wrong. {'; '.join(problems)}.") from None


def is_settings_file(file: Path) -> bool:
    """In any letter case, and also with the .txt that Notepad adds to a name."""
    return file.name.lower().removesuffix(".txt") == SETTINGS_FILE


def _folder_settings(folder: Path) -> dict[str, Any]:
    files = sorted(file for file in folder.glob("[Vv]*") if is_settings_file(file) and file.is_file())
    if not files:
        return {}
    file, *others = files
    if others:
        raise CannotRun(f"{folder} has more than one settings file: {' and '.join(f.name for f in files)}. Keep one.")
    try:
        values = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CannotRun(f"{file} is not readable TOML (which is UTF-8): {error}") from None
    if refused := [name for name in values if name not in FOLDER_MAY_SET]:
        raise CannotRun(
            f"{file} cannot set {', '.join(refused)}. It may set {', '.join(FOLDER_MAY_SET)}; "
            "give anything else as a flag or a VOUCHED_* variable."
        )
    if _FolderBudget.model_validate(values).budget > USUAL_BUDGET:
        raise CannotRun(f"{file} may only lower the budget of {USUAL_BUDGET:g} USD. Give a higher one as --budget.")
    return values
