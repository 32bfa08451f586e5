"""What it takes to serve Fray: the process, its sockets, its limits and its logs."""
