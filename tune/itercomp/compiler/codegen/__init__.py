"""The back end: schedules become the lowered IR, passes work on that, and it is printed as C."""
