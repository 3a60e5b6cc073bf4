"""One file a guard, named for the label that it decides. Each has a `fit` with the one signature."""

from importlib import import_module
from pkgutil import iter_modules

from trustladder.rules.binding.question import BindingGuard

GUARDS: dict[str, BindingGuard] = {
    each.name: import_module(f"{__name__}.{each.name}").fit for each in iter_modules(__path__)
}
