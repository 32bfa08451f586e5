"""Settings, routes and the server: how Fray is put together and hosted."""
