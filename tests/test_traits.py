import pytest
from xdsl.traits import Commutative, Pure

from tf_translate.dialect.ir import traits
from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.ir.tf import op_class
from tf_translate.dialect.ir.traits import Effect, HasEffect, MayAlias, Variable, ops_with


def test_the_table_names_only_ops_that_exist():
    assert ops_with(traits.OpTrait) - set(builtin_names()) == set()


def test_no_op_with_an_effect_is_pure():
    classes = map(op_class, builtin_names())
    effects = {cls.get_trait(HasEffect).effect for cls in classes if cls.has_trait(Pure)}
    assert effects == {Effect.PURE}


@pytest.mark.parametrize("name", ["Copy", "DTensorAllReduce", "Assert", "PartitionedCall", "Nope"])
def test_xdsl_does_not_take_these_for_pure(name):
    assert not op_class(name).has_trait(Pure)


def test_commutativity():
    names = "AddV2", "Maximum", "Sub", "Add"  # Add also joins strings.
    assert [op_class(name).has_trait(Commutative) for name in names] == [True, True, False, False]


def test_names_by_kind_of_trait_or_by_one_trait():
    assert ops_with(Variable(is_ref=True)) == {"Variable", "VariableV2"}
    assert {"Identity", "Reshape"} <= ops_with(MayAlias)
