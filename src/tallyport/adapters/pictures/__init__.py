"""Pictures for the public: cut from a page, or uploaded and encoded afresh."""
