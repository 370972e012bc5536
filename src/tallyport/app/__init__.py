"""The application: storage, stages, actions and the queue. The only code that knows Django."""
