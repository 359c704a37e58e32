import ast
import importlib
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import engine
from engine.jit.kernels import Kernel

ROOT = Path(engine.__file__).parents[1]


def kernels_that_python_calls():
    """Those that are named in a function which is no kernel itself."""
    for found in pkgutil.walk_packages(engine.__path__, "engine."):
        module = importlib.import_module(found.name)
        for function in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(function, ast.FunctionDef) and not any(
                "kernel" in ast.unparse(each) for each in function.decorator_list
            ):
                names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
                yield from (
                    each for name in names if isinstance(each := vars(module).get(name), Kernel)
                )


def test_the_warm_up_reaches_every_kernel_that_python_calls():
    """In a process of its own, since other tests have used the kernels of this one."""
    script = f"""
from engine.warmup import warm_up
from {__name__} import kernels_that_python_calls
shares = list(warm_up())
kernels = set(kernels_that_python_calls())
assert shares == sorted(shares) and len(kernels) > 20
print([each.__name__ for each in kernels if not each.compiled or len(each.compiled.signatures) > 1])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "[]\n"
