"""Help with a half-typed line: menus, odds, usage and near misses."""
