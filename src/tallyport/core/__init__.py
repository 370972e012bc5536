"""Pure rules and shapes: no Django, disk, network or clock."""
