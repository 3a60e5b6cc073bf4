"""What a study's set-up probably lacks. Each is only proposed: none counts until a person says yes."""
