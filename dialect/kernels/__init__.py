"""Kernels: each takes NumPy arrays, and gives the arrays that TensorFlow's CPU kernel gives."""

from tf_translate.dialect.kernels.arrays import Array, KernelError
from tf_translate.dialect.kernels.registry import KERNELS, PreparedKernel, kernel

__all__ = ["KERNELS", "Array", "KernelError", "PreparedKernel", "kernel"]
