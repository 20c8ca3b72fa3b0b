"""Training a model by its name."""

from federation.inputs import Layout, Parts
from federation.learning.fedavg import fit_mlp
from federation.learning.forest import fit_forest
from federation.learning.logistic import fit_logistic
from federation.models import Model
from federation.operations import Program
from federation.plan import ModelName, Plan
from federation.scaling import agree_scaling


def fit(name: ModelName, parts: Parts, layout: Layout, plan: Plan) -> Program[Model]:
    scaling = yield from agree_scaling(parts.train, layout)
    if name == "lr":
        return (yield from fit_logistic(parts, scaling))
    if name == "rf":
        return (yield from fit_forest(parts, scaling, plan.seed))
    return (yield from fit_mlp(parts, scaling, plan, stage=f"{name} federated"))
