"""The C printer. Nothing else turns the IR into C."""
