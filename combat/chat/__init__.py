"""Reads what people type in the chat box. Plain Python: it throws no die and sends nothing."""
