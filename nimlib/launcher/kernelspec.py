"""Run notebooks with the Python that nimlib is installed in."""

from jupyter_client.kernelspec import KernelSpecManager


class ThisPython(KernelSpecManager):
    """Ignores registered kernels: another project's "python3" would not have nimlib."""

    def _kernel_dirs_default(self) -> list[str]:
        return []  # Jupyter then falls back on this interpreter's ipykernel
