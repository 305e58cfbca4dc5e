"""GraphDefs to the tf dialects."""
