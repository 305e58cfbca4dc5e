"""SavedModels, and graphs with a checkpoint: import them with their weights, or freeze them."""

from tf_translate.translate.saved_model.freezing import FrozenGraph, freeze
from tf_translate.translate.saved_model.opening import import_saved_model

__all__ = ["FrozenGraph", "freeze", "import_saved_model"]
