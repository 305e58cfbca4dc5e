"""The shipped data is what the generator makes from the TensorFlow that the project names."""

from tensorflow.python.framework import versions

from tf_translate.dialect.ir.conventions import GRAPH_VERSION
from tf_translate.dialect.ir.schema.table import TABLE
from tf_translate.tools import generate_data
from tf_translate.translate import protos


def test_op_table_is_current():
    assert generate_data.op_table().splitlines() == TABLE.read_text(encoding="utf-8").splitlines()


def test_descriptors_are_current():
    assert generate_data.descriptors() == protos.DESCRIPTORS.read_bytes()


def test_graph_version_is_current():
    assert versions.GRAPH_DEF_VERSION == GRAPH_VERSION
