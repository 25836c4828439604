"""NVIDIA NeMo Customizer."""
