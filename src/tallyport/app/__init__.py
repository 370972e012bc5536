"""The Django application: storage, stages, actions and the queue."""
