"""Records and tables as files. Each format's library is imported only when it is asked for."""

TEXT_FORMATS = ("jsonl", "csv")
FORMATS = (*TEXT_FORMATS, "xlsx", "parquet")
