"""What `verify` checks. Each check yields its faults, and may run beside other work."""
