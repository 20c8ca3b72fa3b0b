"""What the coordinator asks of the sites. It holds no path, and is sent as JSON."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

ModelName = Literal["lr", "rf", "mlp"]
MODELS: tuple[ModelName, ...] = get_args(ModelName)
EXTRAS = ("pooled", "unseen", "epsilon", "attack")  # What only the local engine can add.
MAX_ROUNDS, MAX_EPOCHS = 10_000, 1_000
# Under a privacy budget every further step needs more noise, so the default is shorter.
PRIVATE_SCHEDULE = {"rounds": 20, "local_epochs": 1}


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    contract_sha256: str
    seed: int = Field(ge=0)
    models: tuple[ModelName, ...] = Field(default=MODELS, min_length=1)
    rounds: int = Field(default=50, ge=1, le=MAX_ROUNDS)
    local_epochs: int = Field(default=5, ge=1, le=MAX_EPOCHS)
    proximal: float = Field(default=0, ge=0, le=10)  # FedProx's μ.
    server_optimiser: Literal["average", "momentum", "adam"] = "average"
    leave_out: tuple[str, ...] = ()

    # The coordinator fills these in once it has audited the sites.
    id: str = ""
    releases: dict[str, str] = Field(default_factory=dict)  # Each site's, by the time of its run.
    private: bool = False  # Whether any site has a privacy budget.
