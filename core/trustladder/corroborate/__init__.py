"""Looking for the sources that a stored run's findings lack: among its snapshots, then on the web."""
