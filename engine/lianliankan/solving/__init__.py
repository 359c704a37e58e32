"""The kernels of the two exact solvers, behind `engine.lianliankan.solver`."""
