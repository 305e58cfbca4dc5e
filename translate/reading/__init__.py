"""Files to protos. What a file is follows from its content, never from its name."""

from typing import TYPE_CHECKING

from tf_translate.dialect.support.lazy import lazy_names

if TYPE_CHECKING:
    from tf_translate.translate.reading.foreign import looks_like_ir
    from tf_translate.translate.reading.models import Model, read_message, read_model
    from tf_translate.translate.reading.sources import Source, read_source
else:  # Reading IR needs no protobuf.
    __getattr__ = lazy_names(
        __name__,
        {
            "foreign": "looks_like_ir",
            "models": "Model read_message read_model",
            "sources": "Source read_source",
        },
    )

__all__ = ["Model", "Source", "looks_like_ir", "read_message", "read_model", "read_source"]
