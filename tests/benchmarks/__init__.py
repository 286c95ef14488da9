"""How fast Pavor is in a real terminal, beside a bare Textual app: `python -m tests.benchmarks`."""
